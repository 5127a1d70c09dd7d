package trace

import (
	"slices"
	"time"

	"larkgate/internal/action"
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

// The ratings. Either one shares the turn with its reviewers.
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

// RatedAt returns when the turn was last rated, if it was.
func (t Turn) RatedAt() time.Time {
	if t.Feedback == nil {
		return time.Time{}
	}
	return t.Feedback.At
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
