package store

import (
	"context"
	"time"

	"larkgate/internal/auth"
	"larkgate/internal/console/review"
	"larkgate/internal/queue"
)

// DeadLetters implements review.Store.
func (db *DB) DeadLetters(ctx context.Context, offset, limit int) ([]review.DeadLetter, error) {
	type row struct {
		review.DeadLetter
		at  int64
		job queue.Job
	}
	found, err := rows(ctx, db.reader(), func(r *row) []any {
		return []any{&r.ID, &r.Queue, &r.Key, &r.Failure, &r.Attempts, &r.at, &r.job.Lane, &r.job.Payload}
	},
		`SELECT id, queue, key, failure, attempts, created_at, lane, payload FROM jobs WHERE state = 'dead' ORDER BY created_at DESC, id DESC LIMIT $1 OFFSET $2`, limit, offset)
	letters := make([]review.DeadLetter, len(found))
	for i, r := range found {
		letters[i] = r.DeadLetter
		letters[i].At, letters[i].Failure = time.UnixMilli(r.at), auth.Redact(r.Failure)
		db.reader().addAffected(ctx, &letters[i], r.job)
	}
	return letters, err
}

// RetryDeadLetter implements review.Store. The job goes back to the head of its
// lane under its old key, so a send keeps its uuid.
func (db *DB) RetryDeadLetter(ctx context.Context, id int64) error {
	return db.write(ctx, func(tx *Tx) error {
		found, err := rows(ctx, tx, func(j *queue.Job) []any { return []any{&j.Queue, &j.Lane, &j.Key} },
			`UPDATE jobs SET state = 'waiting', attempts = 0, failure = '', claimed_at = NULL WHERE id = $1 AND state = 'dead' RETURNING queue, lane, key`, id)
		job, err := first(found, err, review.ErrNotFound)
		if err == nil {
			db.revive(tx, id, job)
		}
		return err
	})
}
