package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"larkgate/internal/console/review"
)

// keepRuns is how many runs of the baseline are kept.
const keepRuns = 30

// OpenRun implements review.Store.
func (db *DB) OpenRun(ctx context.Context, a review.Audience, run *review.Run) ([]string, error) {
	where := reviewedBy(a)
	turns, err := column[string](ctx, db.searcher(), `SELECT turn FROM reviews WHERE snapshot <> '' AND `+where.String()+` ORDER BY at, turn`, where.args...)
	if err != nil || len(turns) == 0 {
		return nil, err
	}
	return turns, db.write(ctx, func(tx *Tx) (err error) {
		run.ID, err = tx.next(ctx, "baseline_run")
		if err != nil {
			return err
		}
		err = tx.exec(ctx, `INSERT INTO baseline_runs (id, touched_at, body) VALUES ($1, {now}, $2)`, run.ID, jsonOf(run))
		for _, turn := range turns {
			err = errors.Join(err, tx.exec(ctx, `INSERT INTO baseline_results (run, turn, finding, project_id, projects, private, person, revision, body, review)
				SELECT $1, turn, $3, project_id, projects, private, person, revision, '{}', body FROM reviews WHERE turn = $2 AND snapshot <> ''`, run.ID, turn, review.Pending))
		}
		if err != nil {
			return err
		}
		return tx.exec(ctx, `DELETE FROM baseline_runs WHERE id <= $1`, run.ID-keepRuns)
	})
}

// Played implements review.Store.
func (db *DB) Played(ctx context.Context, run int64, turn string) (review.Review, error) {
	return body[review.Review](ctx, db.reader(), review.ErrNotFound, `SELECT review FROM baseline_results WHERE run = $1 AND turn = $2`, run, turn)
}

// SaveResult implements review.Store.
func (db *DB) SaveResult(ctx context.Context, run int64, r review.Result) error {
	return db.write(ctx, func(tx *Tx) error {
		if err := tx.exec(ctx, `UPDATE baseline_runs SET touched_at = {now} WHERE id = $1`, run); err != nil {
			return err
		}
		return tx.exec(ctx, `UPDATE baseline_results SET finding = $3, body = $4 WHERE run = $1 AND turn = $2`, run, r.Turn, r.Finding, string(r.Comparison))
	})
}

// ListRuns implements review.Store.
func (db *DB) ListRuns(ctx context.Context, a review.Audience) ([]review.Run, error) {
	runs, err := rows(ctx, db.reader(), func(r *review.Run) []any { return []any{jsonOf(r), &r.Idle} },
		`SELECT body, ({now} - touched_at) * 1000000 FROM baseline_runs ORDER BY id DESC`)
	if err != nil {
		return nil, err
	}
	type tally struct {
		run     int64
		finding string
		n       int
	}
	where := reviewedBy(a)
	tallies, err := rows(ctx, db.searcher(), func(t *tally) []any { return []any{&t.run, &t.finding, &t.n} },
		`SELECT run, finding, count(*) FROM baseline_results WHERE `+where.String()+` GROUP BY run, finding`, where.args...)
	for i := range runs {
		runs[i].Findings = map[string]int{}
		for _, t := range tallies {
			if t.run == runs[i].ID {
				runs[i].Findings[t.finding] = t.n
			}
		}
	}
	return slices.DeleteFunc(runs, func(r review.Run) bool { return len(r.Findings) == 0 }), err
}

// Results implements review.Store.
func (db *DB) Results(ctx context.Context, a review.Audience, run int64, finding string) ([]review.Result, error) {
	where := reviewedBy(a)
	where.and("run = " + where.arg(run) + " AND finding = " + where.arg(finding))
	query := fmt.Sprintf(`SELECT turn, finding, body, revision, accepted, CASE
			WHEN NOT EXISTS (SELECT 1 FROM reviews WHERE turn = this.turn AND snapshot <> '') THEN '%s'
			WHEN revision <> (SELECT revision FROM reviews WHERE turn = this.turn) THEN '%s'
			WHEN EXISTS (SELECT 1 FROM baseline_results WHERE turn = this.turn AND run > this.run AND finding <> '%s') THEN '%s'
			ELSE '%s' END
		FROM baseline_results AS this WHERE %s ORDER BY turn`, review.Removed, review.Rescored, review.Pending, review.Superseded, review.Current, where)
	return rows(ctx, db.searcher(), func(r *review.Result) []any {
		return []any{&r.Turn, &r.Finding, (*[]byte)(&r.Comparison), &r.Revision, jsonOf(&r.Accepted), &r.Standing}
	}, query, where.args...)
}
