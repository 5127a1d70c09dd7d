package bot

import (
	"cmp"
	"context"
	"slices"
	"time"

	"larkgate/internal/intent"
	"larkgate/internal/plan"
	"larkgate/internal/plan/rollout"
	"larkgate/internal/project"
	"larkgate/internal/trace"
)

// record puts the verdict on the trace, and keeps what must outlast the turn.
func (t *turn) record(reading intent.Reading, resolved intent.Resolved) {
	t.trace.Lang, t.trace.Cues = reading.Lang, reading.Limits.Cues
	t.trace.Unread, t.trace.ByModel = reading.Words(false), reading.ByModel
	t.trace.Taught = taughtWords(reading)
	t.trace.Boundary, t.trace.Control = resolved.Boundary, resolved.Control
	if len(resolved.Steps) > 0 {
		t.trace.Describe(resolved.Steps)
	}
	if t.visible.Project(reading.Project) != nil {
		t.trace.About(reading.Project)
	}
	// A late message may not undo a limit that was set after it was written.
	if !t.late || !t.state.Standing.Restricts() {
		t.state.Standing = reading.Standing
	}
	for _, alias := range reading.Aliases {
		person, _ := t.people.Get(alias.Person)
		person.Aliases = append(slices.Clip(person.Aliases), alias.Name)
		t.learn(person)
	}
}

// touches notes that the turn shows something of a project, or with private of
// any that the speaker has.
func (t *turn) touches(about project.ID) {
	if about == private {
		t.trace.Scope = t.trace.Scope.With(t.visible.IDs()...)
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
	t.trace.Confidential = t.confidential
	if t.trace.Plan != 0 {
		t.trace.Subject = t.trace.Plan.String()
	}
	if t.moved || t.trace.Subject != "" && t.trace.Outcome != trace.Denied && t.trace.Outcome != trace.Unchanged {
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
func (t *turn) count(ctx context.Context, p *plan.Plan, m rollout.Measure) error {
	measure := trace.Measure{Key: p.ID.String() + "/" + string(m), At: t.Now, Project: p.Project, Name: string(m), Amount: 1}
	return cmp.Or(t.tx.Count(ctx, p.Project, m), t.tx.Measure(ctx, measure))
}
