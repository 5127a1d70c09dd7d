package intent

import (
	"slices"
	"strings"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/fold"
	"larkgate/internal/intent/tag"
	"larkgate/internal/project"
)

// Suggestion is a model's reading of a message. It is untrusted.
type Suggestion struct {
	// Level is how far the model thinks the person wants to go.
	Level string `json:"level"`
	// Pieces are the message's separate requests, word for word.
	Pieces []string `json:"pieces"`
	Steps  []struct {
		Operation action.Code  `json:"operation"`
		Slots     action.Slots `json:"slots"`
	} `json:"steps"`
}

// Consults reports whether a model may be asked about the message. One that
// forbids or merely reports a write is for the rules alone.
func (b Bundle) Consults() bool { return b.Unsure && !b.guarded }

// Adopt returns the bundle that a suggestion leads to, or the rules' own if the
// suggestion does not hold up. The message's limits stand, the model may only
// tighten them, and nothing it proposes goes past a draft.
func (p *Planner) Adopt(in Input, rules Bundle, s Suggestion) Bundle {
	if !rules.Consults() {
		return rules
	}
	b, ok := p.resplit(in, s.Pieces)
	if !ok && rules.Act == OffTopic {
		b, ok = p.vet(in, rules, s)
	}
	if !ok {
		return rules
	}
	var level boundary.Level
	if level.UnmarshalText([]byte(s.Level)) != nil {
		level = boundary.Draft
	}
	b.Limits = b.Limits.Under(rules.Limits).Cap(boundary.Draft).Cap(max(level, boundary.Recommendation))
	b.Limits.Wish, b.Limits.Lasting, b.Limits.Lifts = min(b.Limits.Wish, boundary.Draft), rules.Limits.Lasting, rules.Limits.Lifts
	b.Lang, b.Unsure = rules.Lang, false
	b.bound(in)
	return b
}

// resplit breaks the message where the pieces start and reads it again. No word
// is added or left out, so every piece meets the same rules.
func (p *Planner) resplit(in Input, pieces []string) (Bundle, bool) {
	if len(pieces) < 2 || len(pieces) > action.MaxSteps {
		return Bundle{}, false
	}
	var text strings.Builder
	rest := in.Text
	for _, piece := range pieces {
		before, after, found := strings.Cut(rest, piece)
		if !found || piece == "" {
			return Bundle{}, false
		}
		text.WriteString(before + "\n- " + piece)
		rest = after
	}
	in.Text = text.String() + rest
	b := p.Plan(in)
	return b, b.Act == Request && !b.Unsure && !b.guarded && !b.Amends && !b.Replaces
}

// vet takes suggested steps through the registry and the workspace.
func (p *Planner) vet(in Input, rules Bundle, s Suggestion) (Bundle, bool) {
	b := Bundle{Limits: rules.Limits, Project: rules.Project}
	ps := p.newParser(in)
	for _, suggested := range s.Steps {
		step := action.Step{Operation: suggested.Operation, Project: rules.Project, Slots: suggested.Slots}
		spec, known := action.Lookup(step.Operation)
		if !known || spec.Internal || spec.Acts == "" && step.Operation != action.QueryAnswer {
			return b, false
		}
		if step.Operation == action.QueryAnswer {
			step.Slots, step.Query = action.Slots{}, &action.Query{Topic: action.OpenQuestion}
		}
		if target := step.Target(); target != "" {
			item := in.Shelf.Item(target)
			if item == nil || item.Kind != spec.Acts || !ps.alludesTo(item) {
				return b, false
			}
			step.Project = item.Project
		}
		if step.Project == 0 || step.Validate() != nil {
			return b, false
		}
		b.Steps = append(b.Steps, step)
	}
	return b, len(b.Steps) > 0 && len(b.Steps) <= action.MaxSteps
}

// alludesTo reports whether the message could be about the item, so that a
// model cannot pick a target of its own.
func (p *parser) alludesTo(item *project.Item) bool {
	named := slices.ContainsFunc(p.all, func(t *token) bool { return slices.Contains(t.items, item.ID) })
	echoed := slices.ContainsFunc(fold.Fragments(fold.String(item.Title)), func(piece string) bool { return fold.Contains(string(p.folded), piece) })
	return named || echoed || p.in.Pending.Focus == item.ID && p.has(tag.It, tag.That)
}
