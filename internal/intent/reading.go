package intent

import (
	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/render/phrase"
	"larkgate/session"
)

// Act is the kind of thing that a message does.
type Act int

// The acts.
const (
	Request      Act = iota // asks for the reading's steps
	Decide                  // confirms, cancels, approves or rejects a plan
	Limit                   // only sets or lifts a limit, or rules a write out
	Drop                    // takes back the request that the bot was asking about
	Stop                    // asks to stop what is running, such as a diagnosis
	Hesitate                // comes near a yes, and is not one
	TooMany                 // asks for more steps than one plan may have
	TooManyItems            // would change more items than one plan may
	Summarise               // asks what some material says
	FindTasks               // asks for a task for each thing to do in some material
	Outside                 // comes from someone who has no project here
	Greet
	Thank
	Help
	OffTopic // asks for nothing that the bot can do
)

// Reading is what a message was taken to mean, writes included. The rules make
// one, and so may a model. Only [Resolve] makes it something to act on.
type Reading struct {
	Act       Act
	Lang      phrase.Lang
	Steps     []action.Step
	Questions []session.Question
	Decision  Decision
	// Items is how many a change in bulk would take, where that is too many.
	Items int
	// Unread holds every word that nothing accounted for.
	Unread []Span
	// Why is what the message tells beside its requests, which an approver reads as the reason.
	Why string
	// ByModel is set when a model made the reading.
	ByModel bool
	// Lessons are those that the reading rests on. With any, it goes no further than a draft.
	Lessons []project.Lesson
	// Limits are the message's own, and Standing the lasting ones after it.
	Limits, Standing boundary.Limits

	// Replaces is set when the previous request's draft is to be withdrawn,
	// and Amends when the steps are that draft's, changed.
	Replaces, Amends bool
	// Insists is set when the person has been told of a collision and goes on.
	Insists bool
	// Inert is set when a write was passed over as quoted, reported or past.
	Inert bool
	// Open is set when the message is about something that the library does
	// not know, and a team's tools might. Its limits hold as usual.
	Open bool
	// Points is set when a step is made of the material in view, and Borrows when that is to give it its title.
	Points, Borrows bool
	// Wanted is the material that is to be summed up or searched for tasks.
	Wanted Wanted
	// Aliases are the names that the message taught the bot.
	Aliases []Alias
	// Project is the project in hand, whether or not a step is about it.
	Project project.ID

	// literal is set by the rules alone, where they guessed at nothing.
	literal bool
	// stated are the limits that were said in so many words, without the rules' doubts.
	stated boundary.Limits
	// inert are the kinds of write that were passed over.
	inert []boundary.Workflow
	// refused are the single writes that the message rules out.
	refused []*request
	// verdict is the boundary's, once it has been asked.
	verdict *Resolved
}

// Span is a stretch of the message that was not read.
type Span struct {
	Words string
	// Aside is set where the words only tell of something, such as a reason.
	// They are said back as background, and the request stands.
	Aside bool
}

// Words lists the unread spans that are asides, or those that are not.
func (r Reading) Words(asides bool) (words []string) {
	for _, span := range r.Unread {
		if span.Aside == asides {
			words = append(words, span.Words)
		}
	}
	return words
}

// Strange lists what the rules could make nothing of: the unread words, and the names that they ask about.
func (r Reading) Strange() []string {
	words := r.Words(false)
	if r.Act == OffTopic {
		words = append(words, r.Words(true)...)
	}
	for _, q := range r.Questions {
		if q.Words != "" && (q.About == session.WhoIs || q.About == session.UnreadableSlot) {
			words = append(words, q.Words)
		}
	}
	return words
}

// Alias is one more thing that a person is called.
type Alias struct {
	Person chat.PersonID
	Name   string
}

// Decision is a typed word on a plan.
type Decision struct {
	// Action is a button's action, such as "confirm", or "show".
	Action string
	// Plan is the plan's number, or 0 for what waits for the speaker.
	Plan   int64
	Reason string
	// Casual is set on an "ok" that is consent only right after the draft.
	Casual bool
	// Undoes is set on a cancel whose word also means taking back what has run.
	Undoes bool
}

func writes(s action.Step) bool { return s.Operation.Writes() }

// whole reports whether the rules read every word, and guessed at nothing.
func (r Reading) whole() bool { return r.literal && !r.ByModel && len(r.Unread) == 0 }

// confidence is a rough grade of the reading, not a probability.
func (r Reading) confidence() float64 {
	switch {
	case len(r.Words(false)) > 0:
		return 0.3
	case len(r.Questions) > 0, r.ByModel:
		return 0.6
	}
	return 0.9
}
