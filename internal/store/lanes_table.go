package store

import (
	"cmp"
	"context"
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
		lanes, err := rows(ctx, tx, func(l *queue.Lease) []any { return []any{&l.Lane, &l.Fence} },
			`WITH due AS MATERIALIZED (SELECT lane FROM lanes WHERE queue = $1 AND due_at <= {now} ORDER BY due_at LIMIT $2 FOR UPDATE SKIP LOCKED)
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
			SELECT (SELECT id FROM jobs WHERE queue = $1 AND lane = claimed.name AND state = 'waiting' ORDER BY queue, lane, id LIMIT 1)
			FROM unnest($2::text[]) AS claimed (name))
		RETURNING lane, id, key, payload, attempts, failure, ({now} - claimed_at) * 1000000`, name, lanes)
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
	err := s.db.write(ctx, func(tx *Tx) error {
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
		s.wakeups.in(after, lease.Queue)
	}
	return err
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
	return errors.Join(tx.exec(ctx, presumeTried), tx.exec(ctx, `INSERT INTO lanes (queue, lane, due_at, touched_at)
		SELECT DISTINCT queue, lane, {now}, {now} FROM jobs WHERE state = 'waiting'`+ifIdle))
}
