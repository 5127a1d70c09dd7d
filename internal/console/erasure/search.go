// Package erasure works out where one person's words have got to: their own
// turns and plans, and the turns, replies, cases and jobs that repeat them.
package erasure

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/console/review"
	"larkgate/internal/outbox"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/queue"
	"larkgate/internal/trace"
	"larkgate/session"
)

// Finding is how much of the person's words a turn holds.
type Finding int

// The findings, each graver than the one before.
const (
	Clear   Finding = iota
	Quotes          // in its quotation alone
	Repeats         // in its steps or its replies too
	Borrows         // and it asked for a write with them
	Own
)

// Search follows the words. It is told of the person's plans, and then of every turn, oldest first.
type Search struct {
	person chat.Person
	// Turns are those that hold any of the words.
	Turns map[string]Finding
	// Doubtful are the turns that keep a quotation whose author cannot be told.
	Doubtful map[string]bool
	// said are the lines of the person's turns, and rest what stays of each quotation of them.
	said map[string]saying
	rest map[string]string
	// drafts are the plans with steps to erase, and shown those whose cards hold any of the words.
	drafts, shown map[string]bool
	// messages are the bot's own that hold them, and runs the diagnoses.
	messages map[chat.MessageID]bool
	runs     map[string]bool
	// quotes are the quotations of them, and lastQuote each speaker's latest in each conversation.
	quotes    map[string]bool
	lastQuote map[state]quotation
	comments  []comment
}

type state struct {
	conversation string
	person       chat.PersonID
}

type quotation struct {
	texts []string
	at    time.Time
}

// For starts a search.
func For(person chat.Person) *Search {
	return &Search{
		person: person, Turns: map[string]Finding{}, Doubtful: map[string]bool{}, said: map[string]saying{}, rest: map[string]string{},
		drafts: map[string]bool{}, shown: map[string]bool{},
		messages: map[chat.MessageID]bool{}, runs: map[string]bool{}, quotes: map[string]bool{}, lastQuote: map[state]quotation{},
	}
}

// IDs lists what the person is stored under. Until they were in the directory, that was their open ID.
func (s *Search) IDs() []chat.PersonID {
	if open := chat.PersonID(s.person.OpenID); open != "" && open != s.person.ID {
		return []chat.PersonID{s.person.ID, open}
	}
	return []chat.PersonID{s.person.ID}
}

// AddPlan notes a plan whose words are to be erased.
func (s *Search) AddPlan(p *plan.Plan) {
	s.AddCard(p.ID)
	if len(p.Unrun()) > 0 {
		s.drafts[p.ID.String()] = true
	}
}

// AddCard notes a plan whose cards and notices have shown the person's words.
func (s *Search) AddCard(id plan.ID) { s.shown[id.String()] = true }

// AddReminder notes a reminder that the person set.
func (s *Search) AddReminder(id string) { s.shown[id] = true }

// AddMessage notes a reply to a turn that holds the words.
func (s *Search) AddMessage(id chat.MessageID) { s.messages[id] = true }

// AddRun notes a diagnosis, or an agent's answer, that goes with its turn.
func (s *Search) AddRun(subject string) { s.runs[subject] = true }

// AddTurn returns what a turn holds, and remembers it for the later ones.
func (s *Search) AddTurn(t trace.Turn) Finding {
	if theirs, _ := s.split(t); len(theirs) > 0 {
		s.quotes[t.Quote] = true
		s.lastQuote[state{t.Conversation.Key(), t.Person}] = quotation{theirs, t.At}
	}
	s.noteDoubt(t)
	finding := s.weigh(t)
	if finding != Clear {
		s.Turns[t.ID] = finding
		_, s.rest[t.ID] = s.split(t)
	}
	s.discount(t)
	return finding
}

func (s *Search) weigh(t trace.Turn) Finding {
	theirs, _ := s.split(t)
	quoted := len(theirs) > 0
	switch {
	case slices.Contains(s.IDs(), t.Person):
		return Own
	case s.borrowedBy(t):
		return Borrows
	case s.drafts[t.Plan.String()], quoted && answeredFreely(t):
		return Repeats
	case quoted:
		return Quotes
	}
	return Clear
}

// borrowedBy reports whether a step's text came from a quotation. That of an
// earlier turn counts for as long as the bot remembers a request.
func (s *Search) borrowedBy(t trace.Turn) bool {
	quote, found := s.lastQuote[state{t.Conversation.Key(), t.Person}]
	if !found || t.At.Sub(quote.at) > session.TTL {
		return false
	}
	for _, step := range t.Steps {
		for slot, value := range step.Slots {
			value = strings.TrimSuffix(value, "…")
			isText := project.FieldOf(slot).Type == project.LineType || project.FieldOf(slot).Type == project.TextType
			overlaps := slices.ContainsFunc(quote.texts, func(text string) bool { return strings.Contains(text, value) || strings.Contains(value, text) })
			if isText && overlaps && !strings.Contains(t.Text, value) {
				return true
			}
		}
	}
	return false
}

// freeTopics are those whose answer may put a quotation in other words.
var freeTopics = []action.Topic{action.Cause, action.OpenQuestion, action.AdviseNext, action.AdviseItem, action.AdviseWrite}

func answeredFreely(t trace.Turn) bool {
	return t.ByModel || slices.ContainsFunc(t.Steps, func(step action.Step) bool {
		return step.Query != nil && slices.Contains(freeTopics, step.Query.Topic)
	})
}

var shownID = regexp.MustCompile(`(?:^|[^A-Z])((?:P|RM)-\d+)`)

// Mentions reports whether a text names a plan or a reminder that has shown the words, or
// shows one of the comments. Whatever shows a plan or a reminder names it.
func (s *Search) Mentions(text string) bool {
	return s.showsComment(text) || slices.ContainsFunc(shownID.FindAllStringSubmatch(text, -1), func(match []string) bool { return s.shown[match[1]] })
}

// InReview reports whether a review or its case repeats the words. It outlasts its turn, so it is weighed by itself.
func (s *Search) InReview(r review.Review) bool {
	var c struct {
		Turns []struct {
			User  chat.PersonID `json:"user"`
			Quote string        `json:"quote"`
		} `json:"turns"`
	}
	_ = json.Unmarshal(r.Case, &c) // a review may have no case
	for _, turn := range c.Turns {
		if s.quotes[turn.Quote] || s.is(turn.User) {
			return true
		}
	}
	if slices.ContainsFunc(r.Speakers, s.is) {
		return true
	}
	s.noteDoubt(r.Turn)
	return s.Turns[r.Turn.ID] != Clear || s.weigh(r.Turn) != Clear || s.Mentions(r.Output) || s.Mentions(string(r.Case))
}

func (s *Search) is(id chat.PersonID) bool { return slices.Contains(s.IDs(), id) }

// Judged reports whether a review holds an opinion of the person's.
func (s *Search) Judged(r review.Review) bool {
	return s.is(r.By) || slices.ContainsFunc(r.Earlier, func(o review.Opinion) bool { return s.is(o.By) })
}

// WithoutReasons returns a review without what the person wrote as its reviewer. The scores and the case stay.
func (s *Search) WithoutReasons(r review.Review) review.Review {
	if s.is(r.By) {
		r.Reason, r.Remark, r.Case = "", "", WithoutNote(r.Case)
	}
	r.Earlier = slices.Clone(r.Earlier)
	for i := range r.Earlier {
		if o := &r.Earlier[i]; s.is(o.By) {
			o.Reason, o.Remark, o.Should = "", "", ""
		}
	}
	return r
}

// WithoutNote returns a case, or a run's comparison, without what its reviewer said should have happened.
func WithoutNote(object json.RawMessage) json.RawMessage {
	var fields map[string]json.RawMessage
	if json.Unmarshal(object, &fields) == nil { // a review may have no case
		delete(fields, "note")
		object, _ = json.Marshal(fields) // it was JSON
	}
	return object
}

// Without returns someone else's turn without the words.
func (s *Search) Without(t trace.Turn) trace.Turn {
	t.Quote = s.rest[t.ID]
	if t.Quote == "" {
		t.Quoted, t.QuotedFrom = "", ""
	}
	if s.Turns[t.ID] == Quotes {
		return t
	}
	t.Options, t.Shadow, t.Form, t.Toast = nil, nil, nil, ""
	t.Steps = slices.Clone(t.Steps)
	for i, step := range t.Steps {
		t.Steps[i] = action.Step{Operation: step.Operation, Project: step.Project, Slots: action.Slots{}}
	}
	return t
}

// Job is one that waits, or a dead letter.
type Job struct {
	queue.Job
	ID   int64
	Dead bool
}

// Sent reports whether a job of the inbox is something that the person said.
func (s *Search) Sent(job Job) bool {
	var e chat.Event
	return job.Decode(&e) == nil && e.Sender != "" && e.Sender == s.person.OpenID
}

// WouldPost reports whether a job of the outbox holds the words, or would show them.
func (s *Search) WouldPost(job Job, d outbox.Delivery) bool {
	if d.Card.Subject != "" && !job.Dead {
		return s.runs[d.Card.Subject] // any other card is drawn when it is sent, from what is left
	}
	if s.Turns[d.Turn] >= Repeats || s.Turns[string(d.To.ReplyTo)] >= Repeats || s.Mentions(string(job.Payload)) {
		return true
	}
	if d.File != nil && job.Dead {
		return true // it cannot be searched
	}
	// News of a write that ran is still owed to others, but no dead letter is.
	ledTo := slices.ContainsFunc(strings.Split(job.Key, "/"), func(turn string) bool { return s.Turns[turn] >= Repeats })
	toThem := d.To.User != "" && d.To.User == s.person.OpenID
	return job.Dead && (ledTo || toThem)
}
