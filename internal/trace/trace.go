// Package trace records what each turn recognised, how far it went, and why.
package trace

import (
	"context"
	"errors"
	"slices"
	"time"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/plan"
	"larkgate/render/phrase"
	"larkgate/session"
)

// Outcome is how a turn ended.
type Outcome string

// The outcomes.
const (
	Answered         Outcome = "answer"
	Clarify          Outcome = "clarify"
	Drafted          Outcome = "draft"
	AwaitingApproval Outcome = "awaiting_approval"
	Executed         Outcome = "executed"
	Cancelled        Outcome = "cancelled"
	Denied           Outcome = "denied"
	Unchanged        Outcome = "unchanged"
)

// OutcomeOf is what it means for a turn to have left a plan as it stands.
func OutcomeOf(p *plan.Plan) Outcome {
	switch p.State {
	case plan.Draft:
		return Drafted
	case plan.AwaitingApproval:
		return AwaitingApproval
	case plan.Running, plan.Uncertain, plan.Done:
		return Executed
	case plan.Partial:
		switch {
		case p.Has(plan.Applied):
			return Executed
		case p.Has(plan.Failed):
			return Denied
		}
		return Drafted
	default:
		return Cancelled
	}
}

// Report is a turn under the names that outside checks rely on.
type Report struct {
	Outcome         Outcome              `json:"outcome"`
	ProjectID       *action.ProjectID    `json:"project_id"`
	IntentName      string               `json:"intent_name"`
	WorkflowRoute   string               `json:"workflow_route"`
	SourceRequest   bool                 `json:"source_request"`
	Workflows       []Workflow           `json:"workflows"`
	PrimaryWorkflow string               `json:"primary_workflow"`
	Boundary        boundary.Interaction `json:"interaction_boundary"`
	Control         boundary.Control     `json:"answer_control"`
	Presentation    *Presentation        `json:"presentation,omitempty"`
	Steps           []action.Step        `json:"steps"`
	// Items are an answer's result, over all its pages.
	Items []action.ItemID `json:"items,omitempty"`
	// Unread holds the words that the reply says it did not understand or cannot act on.
	Unread []string `json:"unread,omitempty"`
	// ByModel is set when a model's reading was used in place of the rules'.
	ByModel bool `json:"by_model,omitempty"`
}

// Workflow is one kind of work that may go ahead.
type Workflow struct {
	Type       string        `json:"workflow_type"`
	Action     string        `json:"workflow_action"`
	Operations []action.Code `json:"operation_codes"`
}

// Presentation says how an answer was made.
type Presentation struct {
	Variant   string    `json:"prompt_variant_id"`
	Goal      string    `json:"recommendation_goal"`
	Retrieval Retrieval `json:"retrieval_status"`
	Impact    Impact    `json:"impact_status"`
}

// Retrieval is how the search for outside evidence went.
type Retrieval string

// The results of retrieval.
const (
	LibraryOnly     Retrieval = "library_only"
	Verified        Retrieval = "verified"
	VerifierBlocked Retrieval = "verifier_blocked"
)

// Impact is whether outside evidence bears on the answer.
type Impact string

// The impacts.
const (
	NoDirectImpact Impact = "no_direct_impact"
	DirectImpact   Impact = "direct_impact"
)

// Describe fills in all that follows from the steps.
func (r *Report) Describe(steps []action.Step) {
	r.Steps, r.Workflows, r.SourceRequest = append([]action.Step{}, steps...), []Workflow{}, false
	for i, step := range steps {
		if step.Slots == nil {
			r.Steps[i].Slots = action.Slots{}
		}
		flowType, flowAction := step.Operation.Spec().Flow()
		if !slices.ContainsFunc(r.Workflows, func(w Workflow) bool { return w.Type == flowType && w.Action == flowAction }) {
			r.Workflows = append(r.Workflows, Workflow{Type: flowType, Action: flowAction, Operations: []action.Code{step.Operation}})
		}
		r.SourceRequest = r.SourceRequest || flowType == "signal_source_flow" && flowAction == "onboard"
	}
	if len(steps) == 0 {
		return
	}
	r.PrimaryWorkflow = r.Workflows[0].Type
	r.IntentName, r.WorkflowRoute = string(steps[0].Operation), string(steps[0].Operation)
	if steps[0].Operation == action.QueryAnswer {
		r.IntentName = "query.read_only"
	}
}

// About sets the project, unless there is none.
func (r *Report) About(id action.ProjectID) {
	if id != 0 {
		r.ProjectID = &id
	}
}

// Turn is one message or click, and what came of it.
type Turn struct {
	Report
	ID           string            `json:"id"`
	At           time.Time         `json:"at"`
	Conversation chat.Conversation `json:"conversation"`
	Person       chat.PersonID     `json:"person"`
	Lang         phrase.Lang       `json:"lang,omitempty"`
	// Message and Text are what was said, and Click is the action of the button pressed.
	Message chat.MessageID `json:"message,omitempty"`
	Text    string         `json:"text,omitempty"`
	Click   string         `json:"click,omitempty"`
	// Proposed is set where a program asked with Person's token, and Text is its reason.
	Proposed bool `json:"proposed,omitempty"`
	// Cues are the words that set the boundary.
	Cues []boundary.Cue `json:"cues,omitempty"`
	// Strange are the words that the rules could not read, even if a model then did, and Taught those that lessons explained.
	Strange []string `json:"strange,omitempty"`
	Taught  []string `json:"taught,omitempty"`
	// Plan is the plan that the turn made or decided on.
	Plan plan.ID `json:"plan,omitempty"`
	// Led is the turn that a click on a question led to.
	Led string `json:"led,omitempty"`
	// Shadow is what would have been planned, had the roll-out tier allowed it.
	Shadow []action.Step `json:"shadow,omitempty"`
	// Options are what the reply's buttons stand for. A click only picks one.
	Options []session.Option `json:"options,omitempty"`

	// Mentions, Quote and Late complete what was said, and Form and N what was
	// clicked, so that the turn can be replayed.
	Mentions []Mention         `json:"mentions,omitempty"`
	Quote    string            `json:"quote,omitempty"`
	Late     bool              `json:"late,omitempty"`
	Form     map[string]string `json:"form,omitempty"`
	N        int               `json:"n,omitempty"`
	// Quoted is the message that Quote came from, and QuotedFrom its author, whose erasure takes it too.
	Quoted     chat.MessageID `json:"quoted,omitempty"`
	QuotedFrom chat.PersonID  `json:"quoted_from,omitempty"`
	// Previous is the speaker's last turn in the conversation.
	Previous string `json:"previous,omitempty"`
	// Subject is the plan or role message that the turn acted on, and Made the
	// role message that its click sent.
	Subject string `json:"subject,omitempty"`
	Made    string `json:"made,omitempty"`
	// Errand is set on a turn that only rates another or asks for a login, and
	// Deferred on one that answers an earlier turn's question.
	Errand   bool `json:"errand,omitempty"`
	Deferred bool `json:"deferred,omitempty"`

	Scope Scope `json:"scope,omitempty"`
	// Confided is set on a group's turn that was answered in direct chat, or is about a private plan.
	Confided bool `json:"confided,omitempty"`
	// Confidential is set when the turn holds words of a document, which a rating must not share.
	Confidential bool `json:"confidential,omitempty"`
	// Toast is the answer to a click.
	Toast string `json:"toast,omitempty"`
	// Took is the time from reading the message to its commit.
	Took time.Duration `json:"took,omitempty"`
	// Feedback is the rating that the asker typed, and Reactions are their thumbs on the replies.
	Feedback  *Feedback  `json:"feedback,omitempty"`
	Reactions []Reaction `json:"reactions,omitempty"`
}

// Mention is someone whom the text names as "@" and Name.
type Mention struct {
	Name   string        `json:"name"`
	Person chat.PersonID `json:"person"`
}

// ErrNotFound is returned for a turn that is not stored.
var ErrNotFound = errors.New("no such turn")

// Repo stores turns within one transaction.
type Repo interface {
	SaveTurn(ctx context.Context, turn Turn) error
	Turn(ctx context.Context, id string) (Turn, error)
	// Rate stores feedback in place of any earlier, and shares the turn with its reviewers.
	Rate(ctx context.Context, id string, feedback Feedback) error
	// React stores a reaction to one of the turn's replies.
	React(ctx context.Context, id string, reaction Reaction) error
	// TurnThatSent returns the turn that led to one of the bot's messages.
	TurnThatSent(ctx context.Context, message chat.MessageID) (Turn, error)
	// Moved files what the subject's cards show from now on under the turn.
	Moved(ctx context.Context, subject, turn string) error
	Measure(ctx context.Context, m Measure) error
}

// ChoiceID is the ID of the turn that a click on a question's button leads to.
// A question has only one.
func ChoiceID(question string) string { return question + "/chosen" }
