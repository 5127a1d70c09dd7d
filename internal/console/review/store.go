package review

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"larkgate/internal/chat"
	"larkgate/internal/handoff"
	"larkgate/internal/project"
	"larkgate/internal/queue"
	"larkgate/internal/trace"
)

// ErrNotFound is returned for what does not exist, and alike for what the audience may not see.
var ErrNotFound = errors.New("not found")

// ErrChanged refuses a save over a review, or a rating, that its author has not seen.
var ErrChanged = errors.New("the review has changed meanwhile")

// Entry is a stored turn.
type Entry struct {
	trace.Turn
	// Seq rises with each turn.
	Seq int64
	// Private is set for a turn that was asked or answered in a direct chat, until its author shares it.
	Private bool
	Score   Score
	// Reopened is set while it has a rating that came after its review.
	Reopened bool
}

// Filter picks turns. Empty fields pick all.
type Filter struct {
	// Text is words that were said or answered, and ID one turn's.
	Text, ID       string
	Project        project.ID
	Person         chat.PersonID
	From, Until    time.Time
	Level, Outcome string

	Downgraded, AskedBack, ThumbsDown, Unreviewed bool
	// Queued picks one part of the review queue, and Reviewable leaves out what
	// the audience sees only because they wrote it.
	Queued     Part
	Reviewable bool

	// Before is where an earlier page ended.
	Before int64
	Limit  int
}

// Part is a part of the review queue.
type Part string

// The parts.
const (
	Complaints Part = "complaints"
	Praise     Part = "praise"
	Rest       Part = "rest"
)

// Parts lists them in the queue's order.
var Parts = []Part{Complaints, Praise, Rest}

// Page is some turns, the newest first.
type Page struct {
	Entries []Entry
	// Next is the Before of the next page, or 0 if there is none.
	Next int64
}

// Run is one run of the baseline.
type Run struct {
	ID      int64         `json:"id"`
	By      chat.PersonID `json:"by,omitempty"`
	At      time.Time     `json:"at"`
	Version string        `json:"version"`
	// Findings counts the cases that the audience may see. Those yet to be played are Pending.
	Findings map[string]int `json:"-"`
	// Idle is how long ago it last made progress.
	Idle time.Duration `json:"-"`
}

// Pending is the finding of a case that has not been played.
const Pending = "pending"

// Result is one case of a run.
type Result struct {
	Turn, Finding string
	Comparison    json.RawMessage
	// Revision is that of the review that was played.
	Revision int64
	Standing Standing
	// Accepted is set if this result was made the baseline.
	Accepted *Stamp
}

// Standing is whether a result still says something about its case.
type Standing string

// The standings.
const (
	Current    Standing = "current"
	Superseded Standing = "superseded" // a later run has played the case
	Rescored   Standing = "rescored"   // the review has changed since
	Removed    Standing = "removed"
)

// DeadLetter is a job that was set aside. Its payload stays in the store.
type DeadLetter struct {
	ID       int64
	Queue    queue.Name
	Key      string
	Failure  string
	Attempts int
	At       time.Time
	// Subject is the plan or the like that it is about, if it is about one.
	Subject string
	Affected
}

// Affected is who waits in vain for a job: some people, a group, or a whole project.
type Affected struct {
	// People holds an open ID where the job knows someone by no other.
	People  []chat.PersonID
	Group   chat.ID
	Project project.ID
}

// Count is how much of one thing a day had.
type Count struct {
	// Day counts from the first that was asked for.
	Day int
	// Chart and Series say what was counted, such as "level" and "draft".
	Chart, Series string
	Value         int64
}

// Store is all that the console reads and writes, apart from what turns do.
type Store interface {
	ListTurns(ctx context.Context, a Audience, f Filter) (Page, error)
	// StrangeTurns lists, newest first, the turns with words that the rules did not read.
	StrangeTurns(ctx context.Context, a Audience, f Filter) ([]Entry, error)
	// Entry returns a turn whoever asks.
	Entry(ctx context.Context, id string) (Entry, error)
	// Earlier lists, newest first, its speaker's turns before e, and those that wrote to its projects.
	Earlier(ctx context.Context, e Entry, since time.Time) ([]Entry, error)
	// Waiting counts the rated turns that the audience has yet to review.
	Waiting(ctx context.Context, a Audience) (int, error)
	// LibrariesAt returns the projects as they stood when a turn began.
	LibrariesAt(ctx context.Context, seq int64, ids []project.ID) ([]*project.Library, error)

	// ClaimTurn gives a turn to a holder until a time, in place of their last, unless another has it.
	ClaimTurn(ctx context.Context, holder, turn string, now, until time.Time) (bool, error)
	// ReleaseTurn frees the turn that a holder has, if any.
	ReleaseTurn(ctx context.Context, holder string) error

	// SaveReview replaces the review that has r.Revision, or returns ErrChanged. The
	// workspace is the one that r.Snapshot names, if it is new.
	SaveReview(ctx context.Context, r Review, workspace []byte) error
	// SaveAccepted is SaveReview for a review that has just taken a run's result.
	SaveAccepted(ctx context.Context, r Review) error
	Review(ctx context.Context, a Audience, turn string) (Review, error)
	// ListReviews lists the newest first. No verdicts means all.
	ListReviews(ctx context.Context, a Audience, verdicts []Verdict, offset, limit int) ([]Review, error)
	CountReviews(ctx context.Context, a Audience) (map[Verdict]int, error)
	DropReview(ctx context.Context, turn string) error
	Snapshot(ctx context.Context, hash string) ([]byte, error)

	// OpenRun gives the run its ID, and a pending result for each case of the audience's. It returns their turns.
	OpenRun(ctx context.Context, a Audience, run *Run) ([]string, error)
	// Played returns a review as it stood when a run began.
	Played(ctx context.Context, run int64, turn string) (Review, error)
	SaveResult(ctx context.Context, run int64, r Result) error
	// ListRuns lists, newest first, those in which the audience may see a case.
	ListRuns(ctx context.Context, a Audience) ([]Run, error)
	Results(ctx context.Context, a Audience, run int64, finding string) ([]Result, error)

	// Ledger lists a project's newest entries, newest first.
	Ledger(ctx context.Context, in project.ID, item project.ItemID, offset, limit int) ([]handoff.Entry, error)
	DeadLetters(ctx context.Context, offset, limit int) ([]DeadLetter, error)
	RetryDeadLetter(ctx context.Context, id int64) error
	// Counts covers the audience's projects, or only one of them, from a day's start.
	Counts(ctx context.Context, a Audience, only project.ID, from time.Time) ([]Count, error)

	// Heard reports whether any words of someone outside the directory are stored.
	Heard(ctx context.Context, id chat.OpenID) (bool, error)
	// Erase deletes a person's words wherever they have had no effect.
	Erase(ctx context.Context, e Erasure) (Erased, error)
}

// Erasure says whose words are to go.
type Erasure struct {
	Person chat.Person
	Now    time.Time
	// Forget is nil where the database holds everything.
	Forget Forget
}

// Erased is how an erasure went.
type Erased struct {
	// Turns counts the person's own.
	Turns int
	// Doubtful are others' turns that keep a quotation whose author cannot be told.
	Doubtful []string
}

// Forget deletes the requests of the chosen turns from wherever else they are remembered.
type Forget func(ctx context.Context, chosen func(turn string) bool) error
