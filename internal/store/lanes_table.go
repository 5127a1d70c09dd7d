package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"maps"
	"slices"
	"time"

	"larkgate/internal/queue"
)

// tableLanes keep each lane in a row of PostgreSQL, where every instance can claim it.
type tableLanes struct {
	db *DB
	wakeups
}

// stands is the fence: the condition on a lane under which a lease may commit.
// The subtraction keeps the planner off the index of due times.
func stands(fence string) string {
	return `lanes.fence = ` + fence + ` AND lanes.leased AND lanes.due_at - {now} > 0`
}

// Claim implements queue.Store.
func (s tableLanes) Claim(ctx context.Context, name queue.Name, n int, term time.Duration) (leases []queue.Lease, err error) {
	// Most polls find nothing, and need no transaction to learn that.
	due, err := column[int](ctx, s.db.reader(), `SELECT 1 FROM lanes WHERE queue = $1 AND due_at <= {now} ORDER BY due_at LIMIT 1`, name)
	if err != nil || len(due) == 0 {
		return nil, err
	}
	err = s.db.write(ctx, func(tx *Tx) error {
		claimed, err := rows(ctx, tx, func(c *claimedLane) []any { return []any{&c.name, &c.fence, &c.abandoned} },
			`WITH due AS MATERIALIZED (
				SELECT lane, leased, due_at FROM lanes WHERE queue = $1 AND due_at <= {now} ORDER BY due_at LIMIT $2 FOR UPDATE SKIP LOCKED)
			UPDATE lanes SET fence = fence + 1, leased = TRUE, due_at = {now} + $3 FROM due WHERE queue = $1 AND lanes.lane = due.lane
			RETURNING lanes.lane, fence, CASE WHEN due.leased THEN due.due_at - $3 END`, name, n, term.Milliseconds())
		if err != nil || len(claimed) == 0 {
			return err
		}
		leases, err = tx.heads(ctx, name, claimed)
		return err
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(leases, func(a, b queue.Lease) int { return cmp.Compare(a.ID, b.ID) })
	return leases, nil
}

type claimedLane struct {
	name  string
	fence int64
	// abandoned is when its last holder was last heard from, if their lease ran out.
	abandoned sql.NullInt64
}

// headOf finds the first job of a lane in queue $1.
func headOf(lane string) string {
	return `FROM jobs WHERE queue = $1 AND lane = ` + lane + ` AND state = 'waiting' ORDER BY queue, lane, id LIMIT 1`
}

// heads returns a lease on the first job of each lane. A job's row counts only
// the attempts that are over, so that the usual claim need not write to it.
func (tx *Tx) heads(ctx context.Context, name queue.Name, claimed []claimedLane) (leases []queue.Lease, err error) {
	fences := make(map[string]int64, len(claimed))
	for _, c := range claimed {
		if fences[c.name] = c.fence; c.abandoned.Valid {
			err = errors.Join(err, tx.exec(ctx, `UPDATE jobs SET attempts = attempts + 1, claimed_at = COALESCE(claimed_at, $3)
				WHERE id = (SELECT id `+headOf("$2")+`)`, name, c.name, c.abandoned))
		}
	}
	if err != nil {
		return nil, err
	}
	names := slices.Collect(maps.Keys(fences))
	leases, err = rows(ctx, tx, func(l *queue.Lease) []any {
		return []any{&l.Lane, &l.ID, &l.Key, &l.Payload, &l.Attempt, &l.Failure, (*int64)(&l.Age)}
	}, `SELECT lane, id, key, payload, attempts + 1, failure, COALESCE({now} - claimed_at, 0) * 1000000
		FROM json_array_elements_text($2) AS claimed (name), LATERAL (SELECT * `+headOf("claimed.name")+`) AS head`, name, jsonOf(&names))
	for i, lease := range leases {
		leases[i].Queue, leases[i].Fence = name, fences[lease.Lane]
		delete(fences, lease.Lane)
	}
	for lane := range fences { // only a repeat woke it
		err = errors.Join(err, tx.exec(ctx, `UPDATE lanes SET leased = FALSE, due_at = NULL WHERE queue = $1 AND lane = $2`, name, lane))
	}
	return leases, err
}

// Renew implements queue.Store.
func (s tableLanes) Renew(ctx context.Context, lease queue.Lease, term time.Duration) error {
	return s.db.write(ctx, func(tx *Tx) error {
		held, err := tx.changes(ctx, `UPDATE lanes SET due_at = {now} + $4 WHERE queue = $1 AND lane = $2 AND `+stands("$3"),
			lease.Queue, lease.Lane, lease.Fence, term.Milliseconds())
		if err == nil && !held {
			return queue.ErrLeaseLost
		}
		return err
	})
}

// Release implements queue.Store.
func (s tableLanes) Release(ctx context.Context, lease queue.Lease, after time.Duration, failure error) error {
	return s.db.write(ctx, func(tx *Tx) error {
		held, err := tx.changes(ctx, `UPDATE lanes SET leased = FALSE, due_at = {now} + $4 WHERE queue = $1 AND lane = $2 AND fence = $3 AND leased`,
			lease.Queue, lease.Lane, lease.Fence, after.Milliseconds())
		if err != nil || !held {
			return cmp.Or(err, queue.ErrLeaseLost)
		}
		tx.afterCommit(func() { s.in(after, lease.Queue) })
		return tx.recordAttempt(ctx, released(lease, failure))
	})
}

func (s tableLanes) Busy(ctx context.Context, names ...queue.Name) (bool, error) {
	found, err := column[int](ctx, s.db.reader(), `SELECT 1 FROM lanes
		WHERE queue IN (SELECT json_array_elements_text($1)) AND due_at IS NOT NULL AND (leased OR due_at <= {now} + $2) LIMIT 1`, jsonOf(&names), allButDue.Milliseconds())
	return len(found) > 0, err
}

func (tableLanes) revive(tx *Tx, _ int64, job queue.Job) {
	tx.Enqueue(job) // dropped as a repeat, but it wakes the lane
}

func (tableLanes) inherit(ctx context.Context, tx *Tx) error {
	return errors.Join(tx.presumeTried(ctx), tx.exec(ctx, `INSERT INTO lanes (queue, lane, due_at, touched_at)
		SELECT DISTINCT queue, lane, {now}, {now} FROM jobs WHERE state = 'waiting'`+ifIdle))
}
