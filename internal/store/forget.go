package store

import (
	"context"
	"fmt"
	"time"

	"larkgate/internal/console/review"
)

// forgetBatch is how many turns one transaction deletes, so that others get their turn to write.
const forgetBatch = 500

// ofTurns are the tables whose rows go with their turn.
var ofTurns = []string{"replies", "runs", "exchanges", "model_calls"}

// forgetTurns deletes the turns whose seq a query over $1 gives, and returns how many.
func (db *DB) forgetTurns(ctx context.Context, query string, arg any) (total int, err error) {
	type turn struct {
		seq int64
		id  string
	}
	for {
		batch, err := rows(ctx, db.reader(), func(t *turn) []any { return []any{&t.seq, &t.id} },
			fmt.Sprintf(`SELECT seq, id FROM turns WHERE seq IN (%s LIMIT %d)`, query, forgetBatch), arg)
		if err != nil || len(batch) == 0 {
			return total, err
		}
		err = db.write(ctx, func(tx *Tx) error {
			for _, t := range batch {
				for _, table := range ofTurns {
					if err := tx.exec(ctx, `DELETE FROM `+table+` WHERE turn = $1`, t.id); err != nil {
						return err
					}
				}
				if err := tx.each(ctx, t.seq, `DELETE FROM listing WHERE seq = $1`, `DELETE FROM turns WHERE seq = $1`); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return total, err
		}
		total += len(batch)
	}
}

// Retain deletes the conversations from before a time, and the passes that have
// expired by now. Cases stay, since reviewers chose to keep them.
func (db *DB) Retain(ctx context.Context, since, now time.Time) error {
	if _, err := db.forgetTurns(ctx, `SELECT seq FROM listing WHERE at < $1 ORDER BY seq`, since.UnixMilli()); err != nil {
		return err
	}
	return db.write(ctx, func(tx *Tx) error {
		err := tx.each(ctx, since.UnixMilli(),
			// Only news of turns that were gone already is left, and rows rise with time.
			`DELETE FROM replies WHERE seq IN (SELECT seq FROM replies ORDER BY seq LIMIT 1000) AND at < $1`,
			`DELETE FROM reminders WHERE next_at IS NULL AND changed_at < $1`,
			`DELETE FROM measures WHERE at < $1`,
			`DELETE FROM kept WHERE key LIKE '`+movedKey+`%' AND saved_at < $1`,
			`DELETE FROM reviews WHERE verdict = '`+string(review.NotAdmitted)+`' AND at < $1 AND NOT EXISTS (SELECT 1 FROM turns WHERE id = reviews.turn)`)
		if err == nil { // past runs keep a removed case no longer than its turn is kept
			err = tx.exec(ctx, `DELETE FROM baseline_results WHERE turn NOT IN (SELECT turn FROM reviews) AND NOT EXISTS (SELECT 1 FROM turns WHERE id = baseline_results.turn)`)
		}
		if err == nil {
			err = tx.exec(ctx, `DELETE FROM passes WHERE expires_at < $1`, now.UnixMilli())
		}
		if err != nil {
			return err
		}
		return tx.tidy(ctx)
	})
}

// tidy deletes what no turn or case needs any more. SQLite hands the newest
// turns' numbers out again, so history must not point past the last.
func (tx *Tx) tidy(ctx context.Context) error {
	for _, statement := range []string{
		`DELETE FROM history WHERE after_turn < COALESCE((SELECT min(seq) FROM turns), after_turn + 1)`,
		`UPDATE history SET after_turn = (SELECT max(seq) FROM turns) WHERE after_turn > (SELECT max(seq) FROM turns)`,
		`DELETE FROM snapshots WHERE hash NOT IN (SELECT snapshot FROM reviews)`,
	} {
		if err := tx.exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
