package bot

import (
	"cmp"
	"context"
	"time"

	"larkgate/internal/batch"
	"larkgate/internal/project"
	"larkgate/internal/trace"
)

// touches notes that the turn shows something of a project, or with private of
// any that the speaker has.
func (t *turn) touches(about project.ID) {
	if about == private {
		t.trace.Scope = t.trace.Scope.With(t.shelf.IDs()...)
	} else {
		t.trace.Scope = t.trace.Scope.With(about)
	}
}

// saveTrace completes the trace and stores it.
func (t *turn) saveTrace(ctx context.Context) error {
	if t.trace.ProjectID != nil {
		t.touches(*t.trace.ProjectID)
	}
	for _, step := range t.trace.Steps {
		t.touches(step.Project)
	}
	t.trace.Quote, t.trace.Late, t.trace.Took = t.quote, t.late, time.Since(t.started)
	if t.trace.Plan != 0 {
		t.trace.Subject = t.trace.Plan.String()
	}
	if t.trace.Subject != "" && t.trace.Outcome != trace.Denied && t.trace.Outcome != trace.Unchanged {
		if err := t.tx.Moved(ctx, t.trace.Subject, t.trace.ID); err != nil {
			return err
		}
	}
	if t.resumed {
		return t.tx.ReviseTurn(ctx, t.trace)
	}
	return t.tx.SaveTurn(ctx, t.trace)
}

// count tallies something about a multi-step plan, and dates it for the charts.
func (t *turn) count(ctx context.Context, in project.ID, m batch.Measure) error {
	measure := trace.Measure{Key: t.event.ID + "/" + string(m), At: t.Now, Project: in, Name: string(m), Amount: 1}
	return cmp.Or(t.tx.Count(ctx, in, m), t.tx.Measure(ctx, measure))
}
