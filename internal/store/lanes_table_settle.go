package store

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"larkgate/internal/queue"
)

// A statement costs PostgreSQL more than a row, so these take arrays.
const (
	ifIdle = ` ON CONFLICT (queue, lane) DO UPDATE SET due_at = excluded.due_at WHERE lanes.due_at IS NULL`
	// This locks the lanes that it leaves unchanged, too.
	wakeLanes = `INSERT INTO lanes (queue, lane, due_at, touched_at) SELECT queue, lane, {now} + delay, {now}
		FROM unnest($1::text[], $2::text[], $3::bigint[]) AS r (queue, lane, delay)` + ifIdle
	// A finished job's key stays, to know a repeat. Its text has no more use.
	endJobs = `UPDATE jobs SET state = r.state, failure = r.failure, attempts = r.attempts, payload = CASE r.state WHEN 'dead' THEN payload ELSE '' END
		FROM unnest($1::bigint[], $2::text[], $3::text[], $4::bigint[]) AS r (id, state, failure, attempts) WHERE jobs.id = r.id`
	addJobs = `INSERT INTO jobs (queue, lane, key, payload, created_at) SELECT *, {now}
		FROM unnest($1::text[], $2::text[], $3::text[], $4::text[]) ON CONFLICT (queue, key) DO NOTHING`
)

var (
	// A lane goes to the back of the queue, waits for the job about to be added, or rests.
	freeLanes = `UPDATE lanes SET leased = FALSE, touched_at = {now}, due_at = {now} + COALESCE(
			(SELECT 0 FROM jobs WHERE queue = r.queue AND lane = r.lane AND state = 'waiting' ORDER BY queue, lane, id LIMIT 1), NULLIF(r.delay, -1))
		FROM unnest($1::text[], $2::text[], $3::bigint[], $4::bigint[]) AS r (queue, lane, fence, delay)
		WHERE lanes.queue = r.queue AND lanes.lane = r.lane AND ` + stands("r.fence") + `
		RETURNING lanes.queue, COALESCE(due_at <= {now}, FALSE)`
	holdLane = `UPDATE lanes SET leased = TRUE WHERE queue = $1 AND lane = $2 AND ` + stands("$3")
)

// noJob stands for the delay of a lane that gets no new job.
const noJob = -1

// settle takes every lane first, so a lane's jobs get their IDs in the order
// that they commit, and none can slip in while the lane is being freed.
func (s tableLanes) settle(_ context.Context, tx *Tx) error {
	delays := map[lane]int64{}
	for _, lease := range tx.held {
		delays[lane{lease.Queue, lease.Lane}] = noJob
	}
	for _, e := range tx.endings {
		delays[lane{e.Queue, e.Lane}] = noJob
	}
	for _, job := range slices.Backward(tx.jobs) {
		delays[lane{job.Queue, job.Lane}] = max(job.Delay.Milliseconds(), 0)
	}

	var woken, ended, freed, added [][]any
	byName := func(a, b lane) int { return cmp.Or(cmp.Compare(a.queue, b.queue), cmp.Compare(a.name, b.name)) }
	for _, l := range slices.SortedFunc(maps.Keys(delays), byName) {
		woken = append(woken, []any{string(l.queue), l.name, delays[l]})
	}
	for _, e := range tx.endings {
		ended = append(ended, []any{e.ID, e.state, e.failure, int64(e.Attempt)})
		freed = append(freed, []any{string(e.Queue), e.Lane, e.Fence, delays[lane{e.Queue, e.Lane}]})
	}
	for _, job := range tx.jobs {
		added = append(added, []any{string(job.Queue), job.Lane, job.Key, string(job.Payload)})
	}

	tx.bulk(wakeLanes, woken, nil)
	for _, lease := range tx.held {
		tx.pending = append(tx.pending, statement{query: holdLane, args: []any{string(lease.Queue), lease.Lane, lease.Fence}, touched: fenced(1)})
	}
	tx.bulk(endJobs, ended, nil)
	tx.bulk(freeLanes, freed, s.wakeFreed(tx, len(freed)))
	tx.bulk(addJobs, added, nil)
	tx.afterCommit(func() {
		for _, job := range tx.jobs {
			s.in(job.Delay, job.Queue)
		}
	})
	return nil
}

// wakeFreed wakes the queue of each freed lane that has a next job. It fails unless every lease stood.
func (s tableLanes) wakeFreed(tx *Tx, leases int) func(cursor) error {
	return func(found cursor) error {
		var stood int64
		for ; found.Next(); stood++ {
			var name queue.Name
			var due bool
			if err := found.Scan(&name, &due); err != nil {
				return err
			}
			if due {
				tx.afterCommit(func() { s.in(0, name) })
			}
		}
		return cmp.Or(found.Err(), fenced(leases)(stood))
	}
}

// bulk queues a statement that takes each column of the rows as an array.
func (tx *Tx) bulk(query string, rows [][]any, read func(cursor) error) {
	if len(rows) == 0 {
		return
	}
	arrays := make([]any, len(rows[0]))
	for i, value := range rows[0] {
		if _, text := value.(string); text {
			arrays[i] = array[string](rows, i)
		} else {
			arrays[i] = array[int64](rows, i)
		}
	}
	tx.pending = append(tx.pending, statement{query: query, args: arrays, read: read})
}

func array[T any](rows [][]any, column int) []T {
	values := make([]T, len(rows))
	for i, row := range rows {
		values[i] = row[column].(T)
	}
	return values
}
