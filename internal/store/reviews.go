package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"larkgate/internal/console/review"
	"larkgate/internal/trace"
)

// SaveReview implements review.Store.
func (db *DB) SaveReview(ctx context.Context, r review.Review, workspace []byte) error {
	return db.write(ctx, func(tx *Tx) error {
		err := tx.saveReview(ctx, r)
		if err == nil && workspace != nil {
			err = tx.exec(ctx, `INSERT INTO snapshots (hash, body) VALUES ($1, $2) ON CONFLICT (hash) DO UPDATE SET hash = excluded.hash`, r.Snapshot, string(workspace))
		}
		if err != nil {
			return err
		}
		// A rating that has come since r.Turn was read is still to be looked at.
		turn, err := body[trace.Turn](ctx, tx, nil, `SELECT body FROM turns WHERE id = $1 {lock}`, r.Turn.ID)
		if err != nil {
			return err
		}
		return tx.exec(ctx, `UPDATE listing SET score = $2, private = private AND $3, reopened = $4 WHERE seq = (SELECT seq FROM turns WHERE id = $1)`,
			r.Turn.ID, int(r.Score), r.Private, turn.Shared() && turn.RatedAt().After(r.Turn.RatedAt()))
	})
}

// SaveAccepted implements review.Store.
func (db *DB) SaveAccepted(ctx context.Context, r review.Review) error {
	return db.write(ctx, func(tx *Tx) error {
		if err := tx.saveReview(ctx, r); err != nil {
			return err
		}
		return errors.Join(
			tx.exec(ctx, `UPDATE baseline_results SET accepted = $3 WHERE run = $1 AND turn = $2`, r.Accepted.Run, r.Turn.ID, jsonOf(&r.Accepted.Stamp)),
			tx.exec(ctx, `UPDATE listing SET score = $2 WHERE seq = (SELECT seq FROM turns WHERE id = $1)`, r.Turn.ID, int(r.Score)))
	})
}

func (tx *Tx) saveReview(ctx context.Context, r review.Review) error {
	revision, err := tx.next(ctx, "review") // which also has saves take turns
	if err != nil {
		return err
	}
	stored, err := one[int64](ctx, tx, `SELECT COALESCE((SELECT revision FROM reviews WHERE turn = $1), 0)`, r.Turn.ID)
	if err != nil || stored != r.Revision {
		return cmp.Or(err, review.ErrChanged)
	}
	only, all := scopeColumns(r.Scope)
	err = errors.Join(
		tx.exec(ctx, `INSERT INTO reviews (turn, at, project_id, projects, private, person, verdict, snapshot, body, revision)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT (turn) DO UPDATE SET at = excluded.at, project_id = excluded.project_id,
			projects = excluded.projects, private = excluded.private, verdict = excluded.verdict, snapshot = excluded.snapshot, body = excluded.body,
			revision = excluded.revision`,
			r.Turn.ID, r.At.UnixMilli(), only, all, r.Private, r.Turn.Person, r.Verdict, r.Snapshot, jsonOf(&r), revision),
		tx.exec(ctx, `DELETE FROM review_speakers WHERE turn = $1`, r.Turn.ID))
	for _, speaker := range r.Speakers {
		err = errors.Join(err, tx.exec(ctx, `INSERT INTO review_speakers (turn, person) VALUES ($1, $2) ON CONFLICT DO NOTHING`, r.Turn.ID, speaker))
	}
	return err
}

// ClaimTurn implements review.Store.
func (db *DB) ClaimTurn(ctx context.Context, holder, turn string, now, until time.Time) (claimed bool, err error) {
	err = db.write(ctx, func(tx *Tx) error {
		if err := tx.exec(ctx, `DELETE FROM review_claims WHERE holder = $1 OR expires_at <= $2`, holder, now.UnixMilli()); err != nil {
			return err
		}
		claimed, err = tx.changes(ctx, `INSERT INTO review_claims (holder, turn, expires_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, holder, turn, until.UnixMilli())
		return err
	})
	return claimed, err
}

// ReleaseTurn implements review.Store.
func (db *DB) ReleaseTurn(ctx context.Context, holder string) error {
	return db.write(ctx, func(tx *Tx) error { return tx.exec(ctx, `DELETE FROM review_claims WHERE holder = $1`, holder) })
}

// each runs statements that take the same one argument.
func (tx *Tx) each(ctx context.Context, arg any, statements ...string) error {
	for _, statement := range statements {
		if err := tx.exec(ctx, statement, arg); err != nil {
			return err
		}
	}
	return nil
}

func reviewedBy(a review.Audience) *conditions {
	var where conditions
	where.and(where.reviewedBy(a))
	return &where
}

// Review implements review.Store.
func (db *DB) Review(ctx context.Context, a review.Audience, turn string) (review.Review, error) {
	where := reviewedBy(a)
	where.and("turn = " + where.arg(storable(turn)))
	found, err := rows(ctx, db.searcher(), reviewColumns, `SELECT body, revision FROM reviews WHERE `+where.String(), where.args...)
	return first(found, err, review.ErrNotFound)
}

func reviewColumns(r *review.Review) []any { return []any{jsonOf(r), &r.Revision} }

// ListReviews implements review.Store.
func (db *DB) ListReviews(ctx context.Context, a review.Audience, verdicts []review.Verdict, offset, limit int) ([]review.Review, error) {
	where := reviewedBy(a)
	var wanted []string
	for _, verdict := range verdicts {
		wanted = append(wanted, where.arg(string(verdict)))
	}
	where.andIf(len(wanted) > 0, "verdict IN ("+strings.Join(wanted, ", ")+")")
	return rows(ctx, db.searcher(), reviewColumns,
		fmt.Sprintf(`SELECT body, revision FROM reviews WHERE %s ORDER BY at DESC, turn LIMIT %d OFFSET %d`, where, limit, offset), where.args...)
}

// CountReviews implements review.Store.
func (db *DB) CountReviews(ctx context.Context, a review.Audience) (map[review.Verdict]int, error) {
	type row struct {
		verdict review.Verdict
		n       int
	}
	where := reviewedBy(a)
	found, err := rows(ctx, db.searcher(), func(r *row) []any { return []any{&r.verdict, &r.n} },
		`SELECT verdict, count(*) FROM reviews WHERE `+where.String()+` GROUP BY verdict`, where.args...)
	counts := map[review.Verdict]int{}
	for _, r := range found {
		counts[r.verdict] = r.n
	}
	return counts, err
}

// DropReview implements review.Store.
func (db *DB) DropReview(ctx context.Context, turn string) error {
	return db.write(ctx, func(tx *Tx) error {
		return tx.each(ctx, turn, `DELETE FROM reviews WHERE turn = $1`, `UPDATE listing SET score = -1, reopened = FALSE WHERE seq = (SELECT seq FROM turns WHERE id = $1)`)
	})
}

// Snapshot implements review.Store.
func (db *DB) Snapshot(ctx context.Context, hash string) ([]byte, error) {
	found, err := column[[]byte](ctx, db.reader(), `SELECT body FROM snapshots WHERE hash = $1`, hash)
	return first(found, err, review.ErrNotFound)
}
