package store

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"larkgate/internal/queue"
)

func storable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text[:min(len(text), 2000)], "\x00", ""), "")
}

// Claim implements queue.Store.
func (db *DB) Claim(ctx context.Context, name queue.Name, n int, term time.Duration) (leases []queue.Lease, err error) {
	// Most polls find nothing, and need not queue for the writer to learn that.
	due, err := column[int](ctx, db.reader(), `SELECT 1 FROM lanes WHERE queue = $1 AND due_at <= {now} ORDER BY due_at LIMIT 1`, name)
	if err != nil || len(due) == 0 {
		return nil, err
	}
	err = db.write(ctx, func(tx *Tx) error {
		// With a bare parameter as its limit, SQLite would plan the query anew each time.
		lanes, err := rows(ctx, tx, func(l *queue.Lease) []any { return []any{&l.Lane, &l.Fence} },
			`WITH due AS MATERIALIZED (SELECT lane FROM lanes WHERE queue = $1 AND due_at <= {now} ORDER BY due_at LIMIT $2 + 0 {skip})
			UPDATE lanes SET fence = fence + 1, leased = TRUE, due_at = {now} + $3
			WHERE queue = $1 AND lane IN (SELECT lane FROM due) RETURNING lane, fence`, name, n, term.Milliseconds())
		if err != nil || len(lanes) == 0 {
			return err
		}
		fences := make(map[string]int64, len(lanes))
		for _, lane := range lanes {
			fences[lane.Lane] = lane.Fence
		}
		if leases, err = tx.heads(ctx, name, slices.Collect(maps.Keys(fences))); err != nil {
			return err
		}
		for i, lease := range leases {
			leases[i].Queue, leases[i].Fence = name, fences[lease.Lane]
			delete(fences, lease.Lane)
		}
		for lane := range fences { // only a repeat woke it
			err = errors.Join(err, tx.exec(ctx, `UPDATE lanes SET leased = FALSE, due_at = NULL WHERE queue = $1 AND lane = $2`, name, lane))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(leases, func(a, b queue.Lease) int { return cmp.Compare(a.ID, b.ID) })
	return leases, nil
}

// heads charges an attempt to the first job of each lane, and returns those jobs.
func (tx *Tx) heads(ctx context.Context, name queue.Name, lanes []string) ([]queue.Lease, error) {
	return rows(ctx, tx, func(l *queue.Lease) []any {
		return []any{&l.Lane, &l.ID, &l.Key, &l.Payload, &l.Attempt, &l.Failure, &l.Age}
	}, `UPDATE jobs SET attempts = attempts + 1, claimed_at = COALESCE(claimed_at, {now})
		WHERE id IN (
			SELECT (SELECT id FROM jobs WHERE queue = $1 AND lane = claimed.value AND state = 'waiting' ORDER BY queue, lane, id LIMIT 1)
			FROM {elements}($2) AS claimed)
		RETURNING lane, id, key, payload, attempts, failure, ({now} - claimed_at) * 1000000`, name, jsonOf(&lanes))
}

// Renew implements queue.Store.
func (db *DB) Renew(ctx context.Context, lease queue.Lease, term time.Duration) error {
	return db.write(ctx, func(tx *Tx) error {
		held, err := tx.changes(ctx, `UPDATE lanes SET due_at = {now} + $4 WHERE queue = $1 AND lane = $2 AND `+stands("$3"),
			lease.Queue, lease.Lane, lease.Fence, term.Milliseconds())
		if err == nil && !held {
			return queue.ErrLeaseLost
		}
		return err
	})
}

// Release implements queue.Store.
func (db *DB) Release(ctx context.Context, lease queue.Lease, after time.Duration, failure error) error {
	err := db.write(ctx, func(tx *Tx) error {
		held, err := tx.changes(ctx, `UPDATE lanes SET leased = FALSE, due_at = {now} + $4 WHERE queue = $1 AND lane = $2 AND fence = $3 AND leased`,
			lease.Queue, lease.Lane, lease.Fence, after.Milliseconds())
		switch {
		case err != nil:
			return err
		case !held:
			return queue.ErrLeaseLost
		case failure == nil:
			return tx.exec(ctx, `UPDATE jobs SET attempts = attempts - 1 WHERE id = $1`, lease.ID)
		}
		return tx.exec(ctx, `UPDATE jobs SET failure = $2 WHERE id = $1`, lease.ID, storable(failure.Error()))
	})
	if err == nil {
		db.wakeups.in(after, lease.Queue)
	}
	return err
}

// Backlog is what waits in one queue.
type Backlog struct {
	Queue         queue.Name
	Waiting, Dead int64
	// Oldest is how long the oldest waiting job has waited.
	Oldest time.Duration
}

// Backlogs lists the queues that have waiting jobs or dead letters.
func (db *DB) Backlogs(ctx context.Context) ([]Backlog, error) {
	return rows(ctx, db.reader(), func(b *Backlog) []any { return []any{&b.Queue, &b.Waiting, &b.Dead, &b.Oldest} },
		`SELECT queue, sum(waiting), sum(1 - waiting), max(age) * 1000000 FROM (
			SELECT queue, 1 AS waiting, {now} - created_at AS age FROM jobs WHERE state = 'waiting'
			UNION ALL SELECT queue, 0, 0 FROM jobs WHERE state = 'dead') AS backlog GROUP BY queue`)
}

// Busy reports whether one of these queues has a job running, or all but due.
func (db *DB) Busy(ctx context.Context, names ...queue.Name) (bool, error) {
	found, err := column[int](ctx, db.reader(), `SELECT 1 FROM lanes
		WHERE queue IN (SELECT value FROM {elements}($1) AS named) AND due_at IS NOT NULL AND (leased OR due_at <= {now} + 50) LIMIT 1`, jsonOf(&names))
	return len(found) > 0, err
}

// How long finished jobs are kept. A key must outlast Feishu's retries, which
// end after about seven hours.
const (
	keepKeys        = 72 * time.Hour
	keepDeadLetters = 30 * 24 * time.Hour
)

// Prune forgets old jobs, idempotency keys and idle lanes.
func (db *DB) Prune(ctx context.Context) error {
	for more := true; more; {
		err := db.write(ctx, func(tx *Tx) (err error) {
			// IDs rise with time, so the old jobs are all near the start.
			more, err = tx.changes(ctx, `DELETE FROM jobs WHERE id IN (
					SELECT id FROM (SELECT id, created_at FROM jobs WHERE state = 'done' ORDER BY id LIMIT 1000) AS oldest
					WHERE created_at < {now} - $1)`, keepKeys.Milliseconds())
			return err
		})
		if err != nil {
			return err
		}
	}
	return db.write(ctx, func(tx *Tx) error {
		if err := tx.exec(ctx, `DELETE FROM jobs WHERE state = 'dead' AND created_at < {now} - $1`, keepDeadLetters.Milliseconds()); err != nil {
			return err
		}
		if err := tx.exec(ctx, `DELETE FROM kept WHERE key LIKE 'idempotency/%' AND saved_at < {now} - $1`, keepDeadLetters.Milliseconds()); err != nil {
			return err
		}
		return tx.exec(ctx, `DELETE FROM lanes WHERE due_at IS NULL AND touched_at < {now} - $1`, keepKeys.Milliseconds())
	})
}
