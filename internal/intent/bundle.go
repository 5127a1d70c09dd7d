package intent

import (
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/phrase"
	"larkgate/internal/project"
	"larkgate/session"
)

// Act is the kind of thing that a message does.
type Act int

// The acts.
const (
	Request  Act = iota // asks for the bundle's steps
	Decide              // confirms, cancels, approves or rejects a plan
	Limit               // only sets or lifts a limit, or rules a write out
	Drop                // takes back the request that the bot was asking about
	Stop                // asks to stop what is running, such as a diagnosis
	Hesitate            // comes near a yes, and is not one
	TooMany             // asks for more steps than one plan may have
	Outside             // comes from someone who has no project here
	Greet
	Thank
	Help
	OffTopic
)

// Bundle is what the planner recognised, writes included. Only [Resolve] makes
// it something to act on.
type Bundle struct {
	Act       Act
	Lang      phrase.Lang
	Steps     []action.Step
	Questions []session.Question
	Decision  Decision
	// Limits are the message's own, and Standing the lasting ones after it.
	Limits, Standing boundary.Limits
	Diagnostics      Diagnostics

	// Replaces is set when the previous request's draft is to be withdrawn,
	// and Amends when the steps are that draft's, changed.
	Replaces, Amends bool
	// Insists is set when the person has been told of a collision and goes on.
	Insists bool
	// Why is a remark beside the request, such as "nobody reads it".
	Why string
	// Inert is set when a write was passed over as quoted, reported or past.
	Inert bool
	// Unsure is set when the rules could not place the message.
	Unsure bool
	// Open is set when the message asks for no write of ours, and is about
	// something that the library does not know. Its limits hold as usual.
	Open bool
	// Aliases are the names that the message taught the bot.
	Aliases []Alias
	// Project is the project in hand, whether or not a step is about it.
	Project project.ID

	// guarded is set when the message rules a write out or only tells of one.
	guarded bool
}

// Diagnostics carries the boundary from the planner to the stored trace.
type Diagnostics struct {
	Boundary *boundary.Interaction `json:"interaction_boundary,omitempty"`
	Control  *boundary.Control     `json:"answer_control,omitempty"`
}

// Alias is one more thing that a person is called.
type Alias struct {
	Person project.PersonID
	Name   string
}

// Decision is a typed word on a plan.
type Decision struct {
	// Action is a button's action, such as "confirm", or "show".
	Action string
	// Plan is the plan's number, or 0 for the speaker's one live draft.
	Plan   int64
	Reason string
	// Casual is set on an "ok" that is consent only right after the draft.
	Casual bool
	// Undoes is set on a cancel whose word also means taking back what has run.
	Undoes bool
}

// Resolved is a bundle with the boundary's verdict applied.
type Resolved struct {
	Boundary boundary.Interaction
	Control  boundary.Control
	// Steps may go ahead. Blocked writes are replaced by advice on them.
	Steps   []action.Step
	Blocked []action.Step
	// Questions are those that concern Steps.
	Questions []session.Question
}

// Resolve applies a bundle's verdict. A bundle with no verdict passes through
// as a draft.
func Resolve(b Bundle) Resolved {
	var r Resolved
	if b.Diagnostics.Boundary != nil && b.Diagnostics.Control != nil {
		r.Boundary, r.Control = *b.Diagnostics.Boundary, *b.Diagnostics.Control
	} else {
		r.Boundary, r.Control = boundary.Decide(boundary.Limits{Ceiling: boundary.Draft}, requestOf(b.Steps, 1))
	}

	renumbered := make([]int, len(b.Steps)) // a step's new number, or 0 if it is blocked
	for i, step := range b.Steps {
		orphan := step.TargetFrom > 0 && renumbered[step.TargetFrom-1] == 0
		if step.Operation.Writes() && (orphan || !r.Control.Allows(step.Operation.Spec().Workflow)) {
			r.Blocked = append(r.Blocked, step)
			continue
		}
		if step.TargetFrom > 0 {
			step.TargetFrom = renumbered[step.TargetFrom-1]
		}
		r.Steps = append(r.Steps, step)
		renumbered[i] = len(r.Steps)
	}

	advises := len(r.Blocked) > 0 && !slices.ContainsFunc(r.Steps, func(s action.Step) bool { return s.Operation.Writes() })
	if advises {
		r.Steps = append(r.Steps, adviceOn(r.Blocked))
	}
	for _, q := range b.Questions {
		switch {
		case q.Step < len(renumbered) && renumbered[q.Step] > 0:
			q.Step = renumbered[q.Step] - 1
		case advises && (q.About == session.WhichProject || q.About == session.UnknownProject):
			q.Step = len(r.Steps) - 1 // advice needs no title, but it does need a project
		default:
			continue
		}
		r.Questions = append(r.Questions, q)
	}
	return r
}

func adviceOn(blocked []action.Step) action.Step {
	query := &action.Query{Topic: action.AdviseWrite, Writes: blocked}
	if first := blocked[0]; len(blocked) == 1 && first.Operation == action.SourceOnboard && first.Slots[action.Name] == "" {
		query = &action.Query{Topic: action.AdviseSources}
	}
	return action.Step{Operation: action.QueryAnswer, Project: blocked[0].Project, Slots: action.Slots{}, Query: query}
}

func requestOf(steps []action.Step, confidence float64) boundary.Request {
	req := boundary.Request{Confidence: confidence}
	for _, step := range steps {
		req.Workflows = append(req.Workflows, step.Operation.Spec().Workflow)
		req.AboutProject = req.AboutProject || step.Project != 0
	}
	return req
}

// bound decides the bundle's boundary.
func (b *Bundle) bound(in Input) {
	heard := b.Limits
	if !slices.ContainsFunc(b.Steps, writes) { // speaking of drafts is not asking for one
		heard.Cues = slices.DeleteFunc(slices.Clone(heard.Cues), func(c boundary.Cue) bool { return c.Kind == boundary.WantDraft })
	}
	b.Standing = in.Standing.After(heard)
	limits := b.Limits.Under(b.Standing).Cap(in.Ceiling)

	req := requestOf(b.Steps, b.confidence())
	if len(req.Workflows) == 0 {
		req.Workflows = []boundary.Workflow{boundary.Answer}
	}
	// Asking which source to add is a request to add one, held back at advice.
	onlySources := len(b.Steps) == 1 && b.Steps[0].Query != nil && b.Steps[0].Query.Topic == action.AdviseSources
	if onlySources {
		req.Workflows = []boundary.Workflow{action.SourceOnboard.Spec().Workflow}
		limits = limits.Cap(boundary.Recommendation)
	}
	// A lasting "advice only" does not turn a question of fact into advice.
	if !slices.ContainsFunc(req.Workflows, boundary.Workflow.Writes) {
		limits.Cues = b.Limits.Cues
	}
	interaction, control := boundary.Decide(limits, req)
	b.Diagnostics = Diagnostics{Boundary: &interaction, Control: &control}
}

// confidence is a rough grade of the reading, not a probability.
func (b *Bundle) confidence() float64 {
	switch {
	case b.Unsure:
		return 0.3
	case len(b.Questions) > 0:
		return 0.6
	}
	return 0.9
}
