package plancard

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"larkgate/internal/plan"
	"larkgate/internal/plan/rollout"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
)

// timeApprovals measures how long each approver's decision took.
func (c Card) timeApprovals(ctx context.Context, p *plan.Plan) error {
	decisions, err := c.Tx.Decisions(ctx, p.ID)
	for i := 1; err == nil && i < len(decisions); i++ {
		if d := decisions[i]; d.Kind == plan.Approve || d.Kind == plan.Reject {
			err = c.Tx.Measure(ctx, trace.Measure{
				Key: fmt.Sprintf("%s/%d", p.ID, i), At: d.At, Project: p.Project, Name: trace.Approval, Amount: d.At.Sub(decisions[i-1].At).Milliseconds(),
			})
		}
	}
	return err
}

// count tallies a multi-step plan's first answer, and warns the admins once if
// the project has missed a threshold that it set itself.
func (c Card) count(ctx context.Context, p *plan.Plan) error {
	if p.Size() < 2 {
		return nil
	}
	decisions, err := c.Tx.Decisions(ctx, p.ID)
	first := slices.IndexFunc(decisions, func(d plan.Record) bool { return d.Kind != plan.Edit })
	if err != nil || first < 0 {
		return err
	}
	counted := "counted/" + p.ID.String()
	if done, err := c.Outbox.Value(ctx, counted); err != nil || done != "" {
		return err
	}
	measure := rollout.Abandoned
	if decisions[first].Kind == plan.Confirm {
		measure = rollout.Adopted
	}
	dated := trace.Measure{Key: counted, At: decisions[first].At, Project: p.Project, Name: string(measure), Amount: 1}
	if err := errors.Join(c.Outbox.SetValue(ctx, counted, string(measure)), c.Tx.Count(ctx, p.Project, measure), c.Tx.Measure(ctx, dated)); err != nil {
		return err
	}
	tallies, err := c.Tx.Tallies(ctx)
	missed, share := c.Batch.Of(p.Project).Missed(tallies[p.Project])
	if err != nil || missed == "" || tallies[p.Project][rollout.Warned] > 0 {
		return err
	}
	warning := phrase.Of("notice.hold_back").With("project", c.Project(p.Project).Name).Nest("measure", phrase.Of("measure."+string(missed))).Count("percent", int(share*100))
	c.Tell(ctx, p.Lang, c.key+"/hold", warning, c.Deciders(p.Project)...)
	return c.Tx.Count(ctx, p.Project, rollout.Warned)
}
