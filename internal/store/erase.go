package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"larkgate/internal/chat"
	"larkgate/internal/console/erasure"
	"larkgate/internal/console/review"
	"larkgate/internal/outbox"
	"larkgate/internal/plan"
	"larkgate/internal/trace"
)

// eraser is one erasure under way.
type eraser struct {
	db *DB
	review.Erasure
	*erasure.Search
	// plans lose their words, and reasoned are those on which the person gave a reason.
	plans, reasoned []plan.ID
	// others are the other people's turns that hold the words.
	others []string
	// unsent are the cards whose deliveries were dropped.
	unsent []outbox.CardKey
	turns  int
}

// Erase implements review.Store. The person's own turns lead to all the rest,
// so they go last, and an erasure that fails can be run again.
func (db *DB) Erase(ctx context.Context, request review.Erasure) (review.Erased, error) {
	e := &eraser{db: db, Erasure: request, Search: erasure.For(request.Person)}
	for _, stage := range []func(context.Context) error{
		e.dropMessages,
		e.findPlans, e.findReminders, e.findComments, e.findReasons, e.findOwn, e.findTurns,
		e.forgetMemories,
		e.erasePlans, e.eraseReasons, e.dropDeliveries, e.dropReplies, e.dropReviews, e.dropResults,
		e.eraseOthers, e.dropReminders, e.dropFiles, e.eraseComments, e.dropTurns, e.freezeUnsent,
		db.compact,
	} {
		if err := stage(ctx); err != nil {
			return review.Erased{}, fmt.Errorf("erasing: %w", err)
		}
	}
	return review.Erased{Turns: e.turns, Doubtful: slices.Sorted(maps.Keys(e.Doubtful))}, nil
}

// Heard implements review.Store.
func (db *DB) Heard(ctx context.Context, id chat.OpenID) (bool, error) {
	found, err := column[int](ctx, db.reader(), `SELECT 1 FROM listing WHERE person = $1
		UNION ALL SELECT 1 FROM review_speakers WHERE person = $1
		UNION ALL SELECT 1 FROM jobs WHERE state <> 'done' AND payload LIKE $2 ESCAPE '\'
		UNION ALL SELECT 1 FROM turns WHERE body LIKE $3 ESCAPE '\'
		UNION ALL SELECT 1 FROM baseline_results WHERE review LIKE $3 ESCAPE '\' OR review LIKE $4 ESCAPE '\' LIMIT 1`,
		string(id), withField("sender", id), withField("quoted_from", id), withField("user", id))
	return len(found) > 0, err
}

func (e *eraser) forgetMemories(ctx context.Context) error {
	if e.Forget == nil {
		return nil
	}
	return e.Forget(ctx, func(turn string) bool { return e.Turns[turn] != erasure.Clear })
}

func (e *eraser) erasePlans(ctx context.Context) error {
	for _, id := range e.plans {
		err := e.db.write(ctx, func(tx *Tx) error { return plan.Service{Repo: tx, Now: e.Now}.Erase(ctx, id) })
		if err != nil {
			return err
		}
	}
	return nil
}

// eraseReasons is the one change that a decision can have. Who decided what, and when, stays.
func (e *eraser) eraseReasons(ctx context.Context) error {
	for _, id := range e.reasoned {
		err := e.db.write(ctx, func(tx *Tx) error {
			records, err := tx.Decisions(ctx, id)
			if err != nil {
				return err
			}
			afterwards, err := tx.suspendTriggers(ctx, []table{{name: "decisions"}})
			for _, record := range records {
				if slices.Contains(e.IDs(), record.By) {
					record.Reason = ""
					err = errors.Join(err, tx.exec(ctx, `UPDATE decisions SET body = $3 WHERE plan_id = $1 AND nonce = $2`, int64(id), record.Seen.Nonce, jsonOf(&record)))
				}
			}
			tx.pending = append(tx.pending, afterwards...)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// dropReplies deletes what showed the person's plans and reminders, whichever turn it is filed under.
func (e *eraser) dropReplies(ctx context.Context) error {
	return e.db.scan(ctx, "replies", "seq", "%-%", func(seq int64, body string) error {
		if !e.Mentions(body) {
			return nil
		}
		return e.db.write(ctx, func(tx *Tx) error { return tx.exec(ctx, `DELETE FROM replies WHERE seq = $1`, seq) })
	})
}

func (e *eraser) dropReviews(ctx context.Context) error {
	turns, err := column[string](ctx, e.db.reader(), `SELECT turn FROM reviews`)
	if err != nil {
		return err
	}
	for _, turn := range turns {
		r, reviewErr := body[review.Review](ctx, e.db.reader(), nil, `SELECT body FROM reviews WHERE turn = $1`, turn)
		spoke, err := column[chat.PersonID](ctx, e.db.reader(), `SELECT person FROM review_speakers WHERE turn = $1`, turn)
		if err := errors.Join(reviewErr, err); err != nil {
			return err
		}
		theirs := slices.ContainsFunc(spoke, func(id chat.PersonID) bool { return slices.Contains(e.IDs(), id) })
		switch {
		case theirs || e.InReview(r):
			err = e.db.DropReview(ctx, turn)
		case e.Judged(r):
			r = e.WithoutReasons(r)
			err = e.db.write(ctx, func(tx *Tx) error {
				return tx.exec(ctx, `UPDATE reviews SET body = $2 WHERE turn = $1`, turn, jsonOf(&r))
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// dropResults does the same for past runs, each of which keeps the reviews that it played.
func (e *eraser) dropResults(ctx context.Context) error {
	type key struct {
		run  int64
		turn string
	}
	keys, err := rows(ctx, e.db.reader(), func(k *key) []any { return []any{&k.run, &k.turn} }, `SELECT run, turn FROM baseline_results`)
	for i := 0; err == nil && i < len(keys); i++ {
		err = e.dropResult(ctx, keys[i].run, keys[i].turn)
	}
	return err
}

func (e *eraser) dropResult(ctx context.Context, run int64, turn string) error {
	const this = ` WHERE run = $1 AND turn = $2`
	r, err := e.db.Played(ctx, run, turn)
	switch {
	case errors.Is(err, review.ErrNotFound):
		return nil
	case err != nil:
		return err
	case e.InReview(r):
		return e.db.write(ctx, func(tx *Tx) error { return tx.exec(ctx, `DELETE FROM baseline_results`+this, run, turn) })
	case !e.Judged(r):
		return nil
	}
	return e.db.write(ctx, func(tx *Tx) error {
		comparison, err := body[json.RawMessage](ctx, tx, nil, `SELECT body FROM baseline_results`+this, run, turn)
		if err != nil {
			return err
		}
		if slices.Contains(e.IDs(), r.By) {
			comparison = erasure.WithoutNote(comparison)
		}
		return tx.exec(ctx, `UPDATE baseline_results SET body = $3, review = $4`+this, run, turn, string(comparison), jsonOf(new(e.WithoutReasons(r))))
	})
}

func (e *eraser) eraseOthers(ctx context.Context) error {
	for _, id := range e.others {
		err := e.db.write(ctx, func(tx *Tx) error { return tx.eraseFromTurn(ctx, id, e.Search) })
		if err != nil && !errors.Is(err, trace.ErrNotFound) {
			return err
		}
	}
	return nil
}

func (tx *Tx) eraseFromTurn(ctx context.Context, id string, search *erasure.Search) error {
	turn, err := body[trace.Turn](ctx, tx, trace.ErrNotFound, `SELECT body FROM turns WHERE id = $1 {lock}`, id)
	if err != nil {
		return err
	}
	turn = search.Without(turn)
	if err := tx.exec(ctx, `UPDATE turns SET body = $2 WHERE id = $1`, id, redacted(&turn)); err != nil {
		return err
	}
	if search.Turns[id] >= erasure.Repeats {
		if err := tx.each(ctx, id, `DELETE FROM replies WHERE turn = $1`, `DELETE FROM runs WHERE turn = $1`, `DELETE FROM exchanges WHERE turn = $1`); err != nil {
			return err
		}
	}
	return tx.clearRequest(ctx, turn)
}

func (e *eraser) dropTurns(ctx context.Context) error {
	for _, id := range e.IDs() {
		if err := e.db.write(ctx, func(tx *Tx) error { return tx.clearStates(ctx, id) }); err != nil {
			return err
		}
		n, err := e.db.forgetTurns(ctx, `SELECT seq FROM listing WHERE person = $1`, string(id))
		e.turns += n
		if err != nil {
			return err
		}
	}
	return e.db.write(ctx, func(tx *Tx) error { return tx.tidy(ctx) })
}
