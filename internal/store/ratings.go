package store

import (
	"context"

	"larkgate/internal/trace"
)

// Rate implements trace.Repo.
func (tx *Tx) Rate(ctx context.Context, id string, feedback trace.Feedback) error {
	return tx.rate(ctx, id, true, func(turn *trace.Turn) { turn.Feedback = &feedback })
}

// React implements trace.Repo. Only a complaint puts a scored turn back in the queue.
func (tx *Tx) React(ctx context.Context, id string, reaction trace.Reaction) error {
	return tx.rate(ctx, id, reaction.Rating == trace.ThumbsDown && !reaction.Removed, func(turn *trace.Turn) { turn.React(reaction) })
}

func (tx *Tx) rate(ctx context.Context, id string, reopens bool, change func(*trace.Turn)) error {
	turn, err := body[trace.Turn](ctx, tx, trace.ErrNotFound, `SELECT body FROM turns WHERE id = $1 {lock}`, id)
	if err != nil {
		return err
	}
	change(&turn)
	seq, err := one[int64](ctx, tx, `UPDATE turns SET body = $2 WHERE id = $1 RETURNING seq`, id, redacted(&turn))
	if err != nil {
		return err
	}
	var rating trace.Rating
	if rated := turn.Rated(); rated != nil {
		rating = rated.Rating
	}
	// Taking a complaint back takes the turn back too, unless it has a review by now.
	return tx.exec(ctx, `UPDATE listing SET rating = $2, private = NOT $3 AND (private OR $4 AND score < 0), reopened = $3 AND (reopened OR $5 AND score >= 0) WHERE seq = $1`,
		seq, int(rating), turn.Shared(), turn.Unshared(), reopens)
}
