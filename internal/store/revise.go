package store

import (
	"context"

	"larkgate/internal/trace"
)

// ReviseTurn implements txn.Tx.
func (tx *Tx) ReviseTurn(ctx context.Context, revised trace.Turn) error {
	turn, err := body[trace.Turn](ctx, tx, trace.ErrNotFound, `SELECT body FROM turns WHERE id = $1 {lock}`, revised.ID)
	if err != nil {
		return err
	}
	turn.Report, turn.Plan, turn.Subject, turn.Options = revised.Report, revised.Plan, revised.Subject, revised.Options
	turn.Confided = turn.Confided || revised.Confided
	seq, err := one[int64](ctx, tx, `UPDATE turns SET body = $2 WHERE id = $1 RETURNING seq`, turn.ID, redacted(&turn))
	if err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE listing SET downgraded = $2, level = $3, outcome = $4, read_by = $6, private = private OR $5 WHERE seq = $1`,
		seq, turn.Control.DowngradedFrom != 0, turn.Control.EffectiveLevel.String(), string(turn.Outcome), revised.Confided && !turn.Shared(), string(turn.ReadBy()))
}
