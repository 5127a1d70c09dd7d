package replay

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"larkgate/boundary"
	"larkgate/cards"
	"larkgate/internal/action"
	"larkgate/internal/auth"
	"larkgate/internal/project"
	"larkgate/internal/trace"
)

// Observed is what a turn did and showed, in the form that versions are compared in.
type Observed struct {
	Outcome trace.Outcome       `json:"outcome"`
	Level   boundary.Level      `json:"level"`
	Project project.ID          `json:"project_id,omitempty"`
	Steps   []action.Step       `json:"steps"`
	Blocked []boundary.Workflow `json:"blocked_workflows,omitempty"`
	Replies []Shown             `json:"replies"`
	// Disclaimed is set where the reply said that something was not understood.
	Disclaimed bool `json:"disclaimed,omitempty"`
	// Writes and Shape are known only of a replay. Shape is a hash of the replies
	// with each text's key in place of its words, so no rewording changes it.
	Writes *int   `json:"writes,omitempty"`
	Shape  string `json:"shape,omitempty"`
}

// Shown is a reply with the bytes that it was sent as.
type Shown struct {
	Reply
	Message cards.Message `json:"message,omitzero"`
}

// Observe returns what a report says was done.
func Observe(r trace.Report) Observed {
	o := Observed{Outcome: r.Outcome, Level: r.Control.EffectiveLevel, Blocked: r.Control.BlockedWorkflows, Disclaimed: len(r.Unread) > 0}
	if r.ProjectID != nil {
		o.Project = *r.ProjectID
	}
	for _, step := range r.Steps {
		o.Steps = append(o.Steps, action.Step{Operation: step.Operation, Slots: step.Slots})
	}
	return o
}

// Observed returns the result without its secrets, and each card as it was last drawn.
func (r Result) Observed() Observed {
	o := Observe(r.Report)
	o.Writes = &r.Writes
	for i, reply := range r.Replies {
		if reply.number != 0 && slices.ContainsFunc(r.Replies[i+1:], func(later Reply) bool { return later.number == reply.number }) {
			continue
		}
		reply.Text, reply.message.Content = auth.Redact(reply.Text), auth.Redact(reply.message.Content)
		o.Replies = append(o.Replies, Shown{Reply: reply, Message: reply.message})
	}
	// Lanes race, so only the order in which messages were first sent to one reader means anything.
	slices.SortStableFunc(o.Replies, func(a, b Shown) int {
		return cmp.Or(cmp.Compare(min(a.number, 1), min(b.number, 1)), cmp.Compare(a.To, b.To), a.number-b.number)
	})
	return o
}

// Distinct returns o with one of each card, since a chat can hold several copies of it.
func (o Observed) Distinct() Observed {
	all := o.Replies
	o.Replies = nil
	for i, reply := range all {
		if !slices.ContainsFunc(all[i+1:], func(later Shown) bool {
			return reply.Kind == "card" && later.To == reply.To && later.Text == reply.Text
		}) {
			o.Replies = append(o.Replies, reply)
		}
	}
	return o
}

// digest matches a plan's, which depends on the chat's and the tenant's IDs.
var digest = regexp.MustCompile(`\b[0-9a-f]{24}\b`)

// Words returns the reply's text without what differs from run to run.
func (s Shown) Words() string { return digest.ReplaceAllString(s.Text, "…") }

// Words returns Text without what differs from run to run.
func (o Observed) Words() string { return digest.ReplaceAllString(o.Text(), "…") }

// Text returns all that was shown.
func (o Observed) Text() string {
	texts := make([]string, len(o.Replies))
	for i, reply := range o.Replies {
		texts[i] = reply.Text
	}
	return strings.Join(texts, "\n\n")
}

// Shape plays a case without wording, and returns its last turn's Observed.Shape.
func (r Runner) Shape(ctx context.Context, c Case) (string, error) {
	r.Wording = r.Wording.Bare()
	results, err := r.Run(ctx, c)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(results[len(results)-1].Observed().Words()))
	return fmt.Sprintf("%x", sum[:8]), nil
}

// Change is one way in which behaviour differs.
type Change struct {
	Aspect string `json:"aspect"`
	Old    string `json:"old,omitempty"`
	New    string `json:"new,omitempty"`
}

func (c Change) String() string {
	switch c.Aspect {
	case "content":
		return "the reply has other facts or sentences than its baseline"
	case "reply":
		return "the reply differs from its baseline, which has no shape to show that only the wording does"
	}
	return fmt.Sprintf("%s: %q in the baseline, %q now", c.Aspect, c.Old, c.New)
}

// Changes lists how now's behaviour differs from o's, where both know of it.
func (o Observed) Changes(now Observed) []Change {
	all := []Change{
		{"outcome", string(o.Outcome), string(now.Outcome)},
		{"level", o.Level.String(), now.Level.String()},
		{"project", fmt.Sprint(o.Project), fmt.Sprint(now.Project)},
		{"steps", o.steps(), now.steps()},
		{"blocked", joined(o.Blocked), joined(now.Blocked)},
	}
	if o.Writes != nil && now.Writes != nil {
		all = append(all, Change{"writes", strconv.Itoa(*o.Writes), strconv.Itoa(*now.Writes)}, Change{"replies", o.routes(), now.routes()})
	}
	all = slices.DeleteFunc(all, func(c Change) bool { return c.Old == c.New })
	reshaped := o.Shape != "" && now.Shape != "" && o.Shape != now.Shape
	if len(all) == 0 && reshaped {
		return []Change{{Aspect: "content"}}
	}
	return all
}

func joined[S ~string](values []S) string { return strings.Trim(fmt.Sprint(values), "[]") }

func (o Observed) steps() string {
	var steps []string
	for _, step := range o.Steps {
		text := string(step.Operation)
		for _, slot := range slices.Sorted(maps.Keys(step.Slots)) {
			text += fmt.Sprintf(" %s=%q", slot, step.Slots[slot])
		}
		steps = append(steps, text)
	}
	return strings.Join(steps, "; ")
}

func (o Observed) routes() string {
	var routes []string
	for _, reply := range o.Replies {
		routes = append(routes, reply.Kind+" → "+reply.To)
	}
	return strings.Join(routes, ", ")
}

// Finding is what a run makes of one case.
type Finding string

// The findings, those that most need a look first.
const (
	Broken    Finding = "broken" // it could not be played
	Behaviour Finding = "behaviour"
	Fixed     Finding = "fixed" // a known failure now meets its expectation
	Moved     Finding = "moved" // a known failure with no expectation has changed
	Wording   Finding = "wording"
	Failing   Finding = "failing"  // a known failure, still
	Unchecked Finding = "unscored" // nothing was expected of it
	Same      Finding = "same"
)

// Findings lists them in that order.
var Findings = []Finding{Broken, Behaviour, Fixed, Moved, Wording, Failing, Unchecked, Same}

// Comparison is a case's last turn, then and now.
type Comparison struct {
	ID      string  `json:"id"`
	Input   string  `json:"input"`
	Note    string  `json:"note,omitempty"`
	Finding Finding `json:"finding"`
	// Old is nil for a case that has no baseline.
	Old        *Observed `json:"old,omitempty"`
	New        Observed  `json:"new"`
	Changes    []Change  `json:"changes,omitempty"`
	Mismatches []string  `json:"mismatches,omitempty"`
	// Failure is why a broken case could not be played.
	Failure string `json:"failure,omitempty"`
}

// Compare holds a case's results against its baseline and its expectations.
// Without results, it plays the case first.
func (r Runner) Compare(ctx context.Context, c Case, results []Result) Comparison {
	out := Comparison{ID: c.ID, Input: c.Turns[len(c.Turns)-1].Input(), Note: c.Note, Old: c.Baseline}
	if err := r.compare(ctx, c, results, &out); err != nil {
		out.Finding, out.Failure = Broken, err.Error()
		return out
	}
	reworded := out.Old != nil && out.Old.Words() != out.New.Words()
	checked := c.scored()
	switch {
	case c.Failing && checked && len(out.Mismatches) == 0:
		out.Finding = Fixed
	case c.Failing && !checked && len(out.Changes) > 0:
		out.Finding = Moved
	case c.Failing:
		out.Finding = Failing
	case len(out.Changes)+len(out.Mismatches) > 0:
		out.Finding = Behaviour
	case reworded:
		out.Finding = Wording
	case !checked:
		out.Finding = Unchecked
	default:
		out.Finding = Same
	}
	return out
}

func (r Runner) compare(ctx context.Context, c Case, results []Result, out *Comparison) (err error) {
	if results == nil {
		results, err = r.Run(ctx, c)
		if err != nil {
			return err
		}
	}
	out.New, out.Mismatches = results[len(results)-1].Observed(), c.Mismatches(results)
	if c.Baseline == nil {
		return nil
	}
	out.New.Shape = c.Baseline.Shape
	reworded := c.Baseline.Words() != out.New.Words()
	if reworded {
		out.New.Shape, err = r.Shape(ctx, c)
	}
	out.Changes = c.Baseline.Changes(out.New)
	// Only a shape can show that the facts are the same, and a case that never replayed truly has none.
	if reworded && len(out.Changes) == 0 && c.Baseline.Shape == "" {
		out.Changes = []Change{{Aspect: "reply"}}
	}
	return err
}
