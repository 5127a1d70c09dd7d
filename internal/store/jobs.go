package store

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"larkgate/internal/queue"
	"larkgate/internal/txn"
)

// lanes say whose turn it is to work on which job. The jobs themselves are rows.
type lanes interface {
	queue.Store
	// Busy reports whether one of these queues has a job running, or all but due.
	Busy(ctx context.Context, names ...queue.Name) (bool, error)
	// settle queues what a transaction does to jobs and lanes, after all else that it does.
	settle(ctx context.Context, tx *Tx) error
	// revive puts a job that is waiting once more back in its lane.
	revive(tx *Tx, id int64, job queue.Job)
	// withdraw ends a job if it is waiting. Whoever is working on its lane loses the lease.
	withdraw(ctx context.Context, tx *Tx, id int64, job queue.Job) error
	// inherit takes over the waiting jobs that an earlier process, or a copy, has left.
	inherit(ctx context.Context, tx *Tx) error
	// rest stores what the next process should know of a clean stop.
	rest(ctx context.Context) error
}

type lane struct {
	queue queue.Name
	name  string
}

// allButDue is how soon a job must be due to count as work in hand.
const allButDue = 50 * time.Millisecond

// atRestKey is kept while the database is closed with jobs waiting, and none in mid-attempt.
const atRestKey = "lanes/at-rest"

// presumeTried counts one attempt for the first job of each lane, unless the last
// stop was clean. A crash may have cut that job short, and its message may be out already.
func (tx *Tx) presumeTried(ctx context.Context) error {
	atRest, err := tx.changes(ctx, `DELETE FROM kept WHERE key = $1`, atRestKey)
	if err != nil || atRest {
		return err
	}
	return tx.exec(ctx, `UPDATE jobs SET attempts = 1, claimed_at = COALESCE(claimed_at, created_at)
		WHERE attempts = 0 AND id IN (SELECT min(id) FROM jobs WHERE state = 'waiting' GROUP BY queue, lane)`)
}

// ending is what becomes of a leased job at the commit.
type ending struct {
	queue.Lease
	state, failure string
}

// Enqueue implements queue.Tx.
func (tx *Tx) Enqueue(job queue.Job) { tx.jobs = append(tx.jobs, job) }

// LaneOf implements bot.Tx.
func (tx *Tx) LaneOf(ctx context.Context, name queue.Name, key string) (string, error) {
	found, err := column[string](ctx, tx, `SELECT lane FROM jobs WHERE queue = $1 AND key = $2`, string(name), key)
	return first(found, err, nil)
}

// Hold implements queue.Tx.
func (tx *Tx) Hold(lease queue.Lease) { tx.held = append(tx.held, lease) }

// Finish implements queue.Tx.
func (tx *Tx) Finish(lease queue.Lease) { tx.end(ending{lease, "done", ""}) }

// Bury implements queue.Tx.
func (tx *Tx) Bury(lease queue.Lease, cause string) { tx.end(ending{lease, "dead", storable(cause)}) }

// end needs no hold as well, since an ending checks the fence.
func (tx *Tx) end(e ending) {
	tx.held = slices.DeleteFunc(tx.held, func(held queue.Lease) bool { return held.ID == e.ID && held.Fence == e.Fence })
	tx.endings = append(tx.endings, e)
}

// Publish implements queue.Publisher.
func (tx *Tx) Publish(e queue.Event) {
	tx.Enqueue(queue.NewJob(queue.Events, e.Subject, fmt.Sprintf("%s/%d/%s/%d", e.Subject, e.Sequence, e.Type, e.Step), e))
}

func storable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text[:min(len(text), 2000)], "\x00", ""), "")
}

// released is what a lease leaves on its job. Waiting costs no attempt.
func released(lease queue.Lease, failure error) queue.Lease {
	if failure == nil {
		lease.Attempt--
	} else {
		lease.Failure = storable(failure.Error())
	}
	return lease
}

func (tx *Tx) recordAttempt(ctx context.Context, lease queue.Lease) error {
	return tx.exec(ctx, `UPDATE jobs SET attempts = $2, failure = $3, claimed_at = COALESCE(claimed_at, {now} - $4)
		WHERE id = $1 AND state = 'waiting'`, lease.ID, lease.Attempt, lease.Failure, lease.Age.Milliseconds())
}

// fenced fails a statement that changed fewer rows than it has leases.
func fenced(leases int) func(int64) error {
	return func(rows int64) error {
		if rows != int64(leases) {
			return queue.ErrLeaseLost
		}
		return nil
	}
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
		if err := tx.exec(ctx, `DELETE FROM kept WHERE key LIKE '`+txn.Expiring+`%' AND saved_at < {now} - $1`, keepDeadLetters.Milliseconds()); err != nil {
			return err
		}
		return tx.exec(ctx, `DELETE FROM lanes WHERE due_at IS NULL AND touched_at < {now} - $1`, keepKeys.Milliseconds())
	})
}
