package store

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"larkgate/internal/event"
	"larkgate/internal/queue"
)

// ending is what becomes of a leased job at the commit.
type ending struct {
	queue.Lease
	state, failure string
}

// Enqueue implements queue.Tx.
func (tx *Tx) Enqueue(job queue.Job) { tx.jobs = append(tx.jobs, job) }

// Hold implements queue.Tx.
func (tx *Tx) Hold(lease queue.Lease) { tx.held = append(tx.held, lease) }

// Finish implements queue.Tx.
func (tx *Tx) Finish(lease queue.Lease) { tx.endings = append(tx.endings, ending{lease, "done", ""}) }

// Bury implements queue.Tx.
func (tx *Tx) Bury(lease queue.Lease, cause string) {
	tx.endings = append(tx.endings, ending{lease, "dead", storable(cause)})
}

// Publish implements event.Publisher.
func (tx *Tx) Publish(e event.Event) {
	tx.Enqueue(queue.NewJob(queue.Events, e.Subject, fmt.Sprintf("%s/%d/%s/%d", e.Subject, e.Sequence, e.Type, e.Step), e))
}

// stands is the fence: the condition on a lane under which a lease may commit.
// The subtraction keeps both planners off the index of due times.
func stands(fence string) string {
	return `lanes.fence = ` + fence + ` AND lanes.leased AND lanes.due_at - {now} > 0`
}

// bulk is a statement for many rows. SQLite runs each once a row. PostgreSQL,
// where a statement costs more than a row, runs all once, on arrays.
type bulk struct{ each, all string }

var (
	// On PostgreSQL this locks the lanes that it leaves unchanged, too.
	wakeLanes = bulk{
		`INSERT INTO lanes (queue, lane, due_at, touched_at) VALUES ($1, $2, {now} + $3, {now})` + ifIdle,
		`INSERT INTO lanes (queue, lane, due_at, touched_at) SELECT queue, lane, {now} + delay, {now}
		FROM unnest($1::text[], $2::text[], $3::bigint[]) AS r (queue, lane, delay)` + ifIdle,
	}
	// A finished job's key stays, to know a repeat. Its text has no more use.
	endJobs = bulk{
		`UPDATE jobs SET state = $2, failure = $3, payload = CASE $2 WHEN 'dead' THEN payload ELSE '' END WHERE id = $1`,
		`UPDATE jobs SET state = r.state, failure = r.failure, payload = CASE r.state WHEN 'dead' THEN payload ELSE '' END
		FROM unnest($1::bigint[], $2::text[], $3::text[]) AS r (id, state, failure) WHERE jobs.id = r.id`,
	}
	// A lane goes to the back of the queue, waits for the job about to be added, or rests.
	freeLanes = bulk{
		`UPDATE lanes SET leased = FALSE, touched_at = {now}, due_at = {now} + CASE
			WHEN EXISTS (SELECT 1 FROM jobs WHERE queue = $1 AND lane = $2 AND state = 'waiting') THEN 0 WHEN $4 >= 0 THEN $4 END
		WHERE queue = $1 AND lane = $2 AND ` + stands("$3"),
		`UPDATE lanes SET leased = FALSE, touched_at = {now}, due_at = {now} + COALESCE(
			(SELECT 0 FROM jobs WHERE queue = r.queue AND lane = r.lane AND state = 'waiting' ORDER BY queue, lane, id LIMIT 1), NULLIF(r.delay, -1))
		FROM unnest($1::text[], $2::text[], $3::bigint[], $4::bigint[]) AS r (queue, lane, fence, delay)
		WHERE lanes.queue = r.queue AND lanes.lane = r.lane AND ` + stands("r.fence"),
	}
	addJobs = bulk{
		`INSERT INTO jobs (queue, lane, key, payload, created_at) VALUES ($1, $2, $3, $4, {now}) ON CONFLICT (queue, key) DO NOTHING`,
		`INSERT INTO jobs (queue, lane, key, payload, created_at) SELECT *, {now}
		FROM unnest($1::text[], $2::text[], $3::text[], $4::text[]) ON CONFLICT (queue, key) DO NOTHING`,
	}
	holdLane = `UPDATE lanes SET leased = TRUE WHERE queue = $1 AND lane = $2 AND ` + stands("$3")
)

const ifIdle = ` ON CONFLICT (queue, lane) DO UPDATE SET due_at = excluded.due_at WHERE lanes.due_at IS NULL`

type lane struct {
	queue queue.Name
	name  string
}

// noJob stands for the delay of a lane that gets no new job.
const noJob = -1

// settleLanes queues what the transaction does to jobs and lanes. It takes every
// lane first, so a lane's jobs get their IDs in the order that they commit, and
// none can slip in while the lane is being freed.
func (tx *Tx) settleLanes() {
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
	for _, l := range slices.SortedFunc(maps.Keys(delays), func(a, b lane) int { return cmp.Or(cmp.Compare(a.queue, b.queue), cmp.Compare(a.name, b.name)) }) {
		if delays[l] != noJob || tx.db.dialect.name == postgres.name {
			woken = append(woken, []any{string(l.queue), l.name, delays[l]})
		}
	}
	for _, e := range tx.endings {
		ended = append(ended, []any{e.ID, e.state, e.failure})
		freed = append(freed, []any{string(e.Queue), e.Lane, e.Fence, delays[lane{e.Queue, e.Lane}]})
	}
	for _, job := range tx.jobs {
		added = append(added, []any{string(job.Queue), job.Lane, job.Key, string(job.Payload)})
	}

	tx.bulk(wakeLanes, woken, nil)
	for _, lease := range tx.held {
		tx.pending = append(tx.pending, statement{holdLane, []any{string(lease.Queue), lease.Lane, lease.Fence}, fenced(1)})
	}
	tx.bulk(endJobs, ended, nil)
	tx.bulk(freeLanes, freed, fenced)
	tx.bulk(addJobs, added, nil)
}

// fenced fails a statement that found fewer lanes than it has leases.
func fenced(leases int) func(int64) error {
	return func(lanes int64) error {
		if lanes != int64(leases) {
			return queue.ErrLeaseLost
		}
		return nil
	}
}

// bulk queues a statement for these rows. A check, if given, is made for a number of them.
func (tx *Tx) bulk(b bulk, rows [][]any, check func(rows int) func(int64) error) {
	add := func(query string, args []any, rows int) {
		s := statement{query: query, args: args}
		if check != nil {
			s.touched = check(rows)
		}
		tx.pending = append(tx.pending, s)
	}
	if tx.db.dialect.name == sqlite.name || len(rows) == 0 {
		for _, row := range rows {
			add(b.each, row, 1)
		}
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
	add(b.all, arrays, len(rows))
}

func array[T any](rows [][]any, column int) []T {
	values := make([]T, len(rows))
	for i, row := range rows {
		values[i] = row[column].(T)
	}
	return values
}
