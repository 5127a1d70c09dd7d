package trace

import (
	"slices"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/chat"
)

// Scope is the projects that a turn touched, in order of ID. Whoever reviews
// the turn must review them all.
type Scope []action.ProjectID

// With returns the scope with these projects too.
func (s Scope) With(ids ...action.ProjectID) Scope {
	all := slices.DeleteFunc(slices.Concat(s, ids), func(id action.ProjectID) bool { return id <= 0 })
	slices.Sort(all)
	return slices.Compact(all)
}

// Rating is what the asker thought of an answer.
type Rating int

// The ratings.
const (
	ThumbsDown Rating = -1
	ThumbsUp   Rating = 1
)

// MaxNote is the most characters of a rating's note that are kept.
const MaxNote = 1000

// Feedback is a rating, with the asker's own words.
type Feedback struct {
	Rating Rating    `json:"rating"`
	Note   string    `json:"note,omitempty"`
	At     time.Time `json:"at"`
}

// Reaction is the last that was heard of one thumb of the asker's on one reply.
type Reaction struct {
	Message chat.MessageID `json:"message"`
	Rating  Rating         `json:"rating"`
	Removed bool           `json:"removed,omitempty"`
	At      time.Time      `json:"at"`
}

// React notes a reaction, unless a later word on the same thumb has overtaken it.
func (t *Turn) React(r Reaction) {
	i := slices.IndexFunc(t.Reactions, func(old Reaction) bool { return old.Message == r.Message && old.Rating == r.Rating })
	switch {
	case i < 0:
		t.Reactions = append(t.Reactions, r)
	case !r.At.Before(t.Reactions[i].At):
		t.Reactions[i] = r
	}
}

// Rated returns the rating that counts, or nil. Of the typed one and the reactions
// that stand, a complaint outranks praise. The typed note goes with any.
func (t Turn) Rated() *Feedback {
	var rated Feedback
	if t.Feedback != nil {
		rated = *t.Feedback
	}
	for _, r := range t.Reactions {
		outranks := rated.Rating == 0 || r.Rating < rated.Rating || r.Rating == rated.Rating && r.At.After(rated.At)
		if !r.Removed && outranks {
			rated.Rating, rated.At = r.Rating, r.At
		}
	}
	if rated.Rating == 0 {
		return nil
	}
	return &rated
}

// RatedAt returns when the turn was given the rating that counts, if it has one.
func (t Turn) RatedAt() time.Time {
	if rated := t.Rated(); rated != nil {
		return rated.At
	}
	return time.Time{}
}

// Shared reports whether a rating opens the turn to its reviewers. A 👍 reaction
// does not, since people also use it to say no more than "seen".
func (t Turn) Shared() bool {
	rated := t.Rated()
	return t.Feedback != nil || rated != nil && rated.Rating == ThumbsDown
}

// Aside reports whether the turn has nothing of its own to review.
func (t Turn) Aside() bool { return t.Led != "" || t.Errand || t.Deferred }

// Unshared reports whether the turn is for its author alone, until they share it.
func (t Turn) Unshared() bool { return t.Conversation.Direct || t.Confided }

// Measure is something that happened to a plan, for the charts.
type Measure struct {
	// Key makes a repeat count once.
	Key     string
	At      time.Time
	Project action.ProjectID
	// Name is a batch.Measure, or Approval.
	Name   string
	Amount int64
}

// Approval measures the milliseconds that an approver took to decide.
const Approval = "approval"
