package bot

import (
	"context"
	"slices"
	"time"

	"larkgate/internal/plan"
	"larkgate/internal/plan/rollout"
)

const (
	// resentWithin is how soon a lone request must follow a multi-step draft, or its
	// cancelling, to count as that draft sent again in pieces.
	resentWithin = 10 * time.Minute
	// maxOffered is how many of a person's multi-step drafts are watched for that.
	maxOffered = 5
)

// watchOffer remembers that this turn offers a multi-step plan, if it does.
func (t *turn) watchOffer(plans []*plan.Plan) {
	if slices.ContainsFunc(plans, func(p *plan.Plan) bool { return len(p.Steps) > 1 }) {
		t.state.Offered = append(t.state.Offered[max(0, len(t.state.Offered)-maxOffered+1):], t.event.ID)
	}
}

// countResent counts, once, each watched plan of which the request is one step.
func (t *turn) countResent(ctx context.Context, asked []*plan.Plan) error {
	if len(t.state.Offered) == 0 || len(asked) != 1 || len(asked[0].Steps) != 1 {
		return nil
	}
	piece := asked[0].Steps[0].Step
	var watched []string
	err := t.read(ctx, func(tx Tx) error {
		for _, turn := range t.state.Offered {
			p, since, err := unconfirmed(ctx, tx, turn)
			if err != nil {
				return err
			}
			if p == nil {
				continue
			}
			fresh := t.Now.Sub(since) < resentWithin
			holds := slices.ContainsFunc(p.Steps, func(own plan.Step) bool { return own.Project == piece.Project && own.Resembles(piece) })
			if fresh && holds {
				t.then(func(ctx context.Context) error { return t.count(ctx, p, rollout.Resent) })
			} else if fresh || p.State == plan.Draft {
				watched = append(watched, turn)
			}
		}
		return nil
	})
	t.state.Offered = watched
	return err
}

// unconfirmed returns a turn's multi-step plan, unless it was confirmed, and when it was last drafted, edited or cancelled.
func unconfirmed(ctx context.Context, tx Tx, turn string) (p *plan.Plan, since time.Time, err error) {
	plans, err := tx.PlansOfTurn(ctx, turn)
	i := slices.IndexFunc(plans, func(p *plan.Plan) bool { return len(p.Steps) > 1 })
	if err != nil || i < 0 {
		return nil, since, err
	}
	p, since = plans[i], plans[i].CreatedAt
	decisions, err := tx.Decisions(ctx, p.ID)
	for _, d := range decisions {
		if d.Kind != plan.Edit && d.Kind != plan.Cancel {
			return nil, since, err
		}
		since = d.At
	}
	return p, since, err
}
