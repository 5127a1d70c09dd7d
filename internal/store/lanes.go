package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"larkgate/internal/event"
	"larkgate/internal/queue"
)

// ending is what becomes of a lease at the commit. With no state it is only held.
type ending struct {
	lease          queue.Lease
	state, failure string
}

// Enqueue implements queue.Tx.
func (tx *Tx) Enqueue(job queue.Job) { tx.jobs = append(tx.jobs, job) }

// Hold implements queue.Tx.
func (tx *Tx) Hold(lease queue.Lease) { tx.endings = append(tx.endings, ending{lease: lease}) }

// Finish implements queue.Tx.
func (tx *Tx) Finish(lease queue.Lease) {
	tx.endings = append(tx.endings, ending{lease: lease, state: "done"})
}

// Bury implements queue.Tx.
func (tx *Tx) Bury(lease queue.Lease, cause string) {
	tx.endings = append(tx.endings, ending{lease: lease, state: "dead", failure: cause})
}

// Publish implements event.Publisher.
func (tx *Tx) Publish(e event.Event) {
	tx.Enqueue(queue.NewJob(queue.Events, e.Subject, fmt.Sprintf("%s/%d/%s/%d", e.Subject, e.Sequence, e.Type, e.Step), e))
}

func (tx *Tx) flush(ctx context.Context) error {
	type task struct {
		queue.Job
		do func() error
	}
	var tasks []task
	for _, e := range tx.endings {
		tasks = append(tasks, task{e.lease.Job, func() error { return tx.end(ctx, e) }})
	}
	for _, job := range tx.jobs {
		tasks = append(tasks, task{job, func() error { return tx.insert(ctx, job) }})
	}
	slices.SortStableFunc(tasks, func(a, b task) int { return cmp.Or(cmp.Compare(a.Queue, b.Queue), cmp.Compare(a.Lane, b.Lane)) })
	for _, t := range tasks {
		if err := t.do(); err != nil {
			return err
		}
	}
	return nil
}

// insert takes the lane first, so its jobs get their IDs in the order that they commit.
func (tx *Tx) insert(ctx context.Context, job queue.Job) error {
	err := tx.exec(ctx, `INSERT INTO lanes (queue, lane, due_at, touched_at) VALUES ($1, $2, {now} + $3, {now})
		ON CONFLICT (queue, lane) DO UPDATE SET due_at = COALESCE(lanes.due_at, excluded.due_at), touched_at = excluded.touched_at`,
		job.Queue, job.Lane, job.Delay.Milliseconds())
	if err == nil {
		err = tx.exec(ctx, `INSERT INTO jobs (queue, lane, key, payload, created_at) VALUES ($1, $2, $3, $4, {now})
			ON CONFLICT (queue, key) DO NOTHING`, job.Queue, job.Lane, job.Key, string(job.Payload))
	}
	if err != nil {
		return fmt.Errorf("queueing in the %s: %w", job.Queue, err)
	}
	return nil
}

// hold takes the lane's row, if the lease still stands.
func (tx *Tx) hold(ctx context.Context, lease queue.Lease) error {
	held, err := column[int](ctx, tx, `SELECT 1 FROM lanes WHERE queue = $1 AND lane = $2 AND fence = $3 AND leased AND due_at > {now} {lock}`,
		lease.Queue, lease.Lane, lease.Fence)
	_, err = first(held, err, queue.ErrLeaseLost)
	return err
}

func (tx *Tx) end(ctx context.Context, e ending) error {
	err := tx.hold(ctx, e.lease)
	switch {
	case err != nil || e.state == "":
		return err
	case e.state == "done":
		// The key stays, to know a repeat. The text has no more use.
		err = tx.exec(ctx, `UPDATE jobs SET state = 'done', payload = '' WHERE id = $1`, e.lease.ID)
	default:
		err = tx.exec(ctx, `UPDATE jobs SET state = 'dead', failure = $2 WHERE id = $1`, e.lease.ID, storable(e.failure))
	}
	if err != nil {
		return err
	}
	return tx.free(ctx, e.lease)
}

// free sends the lane to the back of the queue, or to rest if it is empty.
func (tx *Tx) free(ctx context.Context, lease queue.Lease) error {
	return tx.exec(ctx, `UPDATE lanes SET leased = FALSE, due_at = CASE
			WHEN EXISTS (SELECT 1 FROM jobs WHERE queue = $1 AND lane = $2 AND state = 'waiting') THEN {now} END
		WHERE queue = $1 AND lane = $2`, lease.Queue, lease.Lane)
}

func storable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text[:min(len(text), 2000)], "\x00", ""), "")
}

// Claim implements queue.Store.
func (db *DB) Claim(ctx context.Context, name queue.Name, n int, term time.Duration) ([]queue.Lease, error) {
	// Most polls find nothing, and need not queue for the writer to learn that.
	due, err := column[int](ctx, db.reader(), `SELECT 1 FROM lanes WHERE queue = $1 AND due_at <= {now} LIMIT 1`, name)
	if err != nil || len(due) == 0 {
		return nil, err
	}
	var leases []queue.Lease
	err = db.write(ctx, func(tx *Tx) error {
		lanes, err := rows(ctx, tx, func(l *queue.Lease) []any { return []any{&l.Queue, &l.Lane, &l.Fence} },
			`WITH due AS MATERIALIZED (SELECT lane FROM lanes WHERE queue = $1 AND due_at <= {now} ORDER BY due_at LIMIT $2 {skip})
			UPDATE lanes SET fence = fence + 1, leased = TRUE, due_at = {now} + $3
			WHERE queue = $1 AND lane IN (SELECT lane FROM due) RETURNING queue, lane, fence`, name, n, term.Milliseconds())
		if err != nil {
			return err
		}
		for _, lane := range lanes {
			heads, err := rows(ctx, tx, func(l *queue.Lease) []any {
				*l = lane
				return []any{&l.ID, &l.Key, &l.Payload, &l.Attempt, &l.Failure, &l.Age}
			}, `UPDATE jobs SET attempts = attempts + 1, claimed_at = COALESCE(claimed_at, {now})
				WHERE id = (SELECT id FROM jobs WHERE queue = $1 AND lane = $2 AND state = 'waiting' ORDER BY id LIMIT 1)
				RETURNING id, key, payload, attempts, failure, ({now} - claimed_at) * 1000000`, lane.Queue, lane.Lane)
			if err == nil && len(heads) == 0 {
				err = tx.free(ctx, lane) // only a repeat woke it
			}
			if err != nil {
				return err
			}
			leases = append(leases, heads...)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return leases, nil
}

// Renew implements queue.Store.
func (db *DB) Renew(ctx context.Context, lease queue.Lease, term time.Duration) error {
	return db.write(ctx, func(tx *Tx) error {
		if err := tx.hold(ctx, lease); err != nil {
			return err
		}
		return tx.exec(ctx, `UPDATE lanes SET due_at = {now} + $3 WHERE queue = $1 AND lane = $2`, lease.Queue, lease.Lane, term.Milliseconds())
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
