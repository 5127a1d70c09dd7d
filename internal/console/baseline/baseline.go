// Package baseline turns reviewed turns into replay cases, runs them against
// the present version, and exports them.
package baseline

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/console/review"
	"larkgate/internal/diagnosis"
	"larkgate/internal/outbox"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/replay"
	"larkgate/internal/signal"
	"larkgate/internal/txn"
)

// Tx is what this package uses of a transaction.
type Tx interface {
	Plan(ctx context.Context, id plan.ID) (*plan.Plan, error)
	PlansOfTurn(ctx context.Context, turn string) ([]*plan.Plan, error)
	Replies(ctx context.Context, turn string) ([]outbox.Sent, error)
	RunsOfTurn(ctx context.Context, turn string) ([]*diagnosis.Run, error)
	Signals(ctx context.Context, in project.ID, since time.Time, n int) ([]signal.Signal, error)
}

// Service keeps the baseline.
type Service struct {
	project.Snapshots
	Store   txn.Store[Tx]
	Reviews review.Store
	Runner  replay.Runner
	// Version is the program's, for the record of a run.
	Version string
	Log     *slog.Logger

	runs runQueue
}

// Assessment is what a reviewer says of a turn.
type Assessment struct {
	Score          review.Score
	Points         []review.Point
	Remark, Reason string
	// Should is what should have happened, in words, and Expect the same as a check.
	Should string
	Expect replay.Expect
	// Replaces is the revision of the review that the reviewer saw, if the turn has one.
	Replaces int64
}

func (a Assessment) checks() bool { return !reflect.ValueOf(a.Expect).IsZero() }

var (
	// ErrAlreadyMet refuses a known failure that would not fail.
	ErrAlreadyMet = errors.New("the turn already does what is expected")
	// ErrMovedOn refuses to admit a reply that was found wrong, and that the bot no longer gives.
	ErrMovedOn = errors.New("the turn was a known failure, and now goes differently")
	// ErrCovered refuses to replace a review whose case reaches into projects that the reviewer does not review.
	ErrCovered = errors.New("the turn has a review that this reviewer may not see")
)

// Score reviews a turn, and makes it a case if the assessment calls for one.
// It returns review.ErrChanged if that would replace a review that the reviewer has not seen.
func (svc *Service) Score(ctx context.Context, by review.Audience, turn string, a Assessment) (review.Review, error) {
	e, err := svc.Reviews.Entry(ctx, turn)
	if err == nil && (!by.Reviews(e) || e.Aside()) {
		err = review.ErrNotFound
	}
	if err != nil {
		return review.Review{}, err
	}
	before, err := svc.replaced(ctx, by, e, a.Replaces)
	if err != nil {
		return before, err
	}
	seen, err := svc.recorded(ctx, e)
	if err != nil {
		return before, err
	}
	r := review.Review{
		Turn: e.Turn, Output: seen.Text(), Scope: e.Scope, Private: e.Private && !by.Wrote(e), Speakers: authors([]review.Entry{e}), Revision: before.Revision,
		Opinion: review.Opinion{
			Score: a.Score, Verdict: a.Score.Verdict(a.Should != "" || a.checks()), Points: a.Points, Remark: a.Remark, Reason: a.Reason,
			Stamp: review.Stamp{By: by.Person, At: svc.Clock()},
		},
	}
	old, err := CaseOf(before)
	if err != nil {
		return r, err
	}
	before.Should = old.Note
	r.Earlier = supersede(before)
	if e.Proposed { // no message asked for it, so there is nothing to replay
		r.Verdict = review.NotAdmitted
	}
	if r.Verdict == review.NotAdmitted {
		return r, svc.Reviews.SaveReview(ctx, r, nil)
	}

	var replayed attempt
	// A baseline that reviewers have agreed to is what the new score is about, whatever the turn once showed.
	agreed := before.Accepted != nil || before.Case != nil && before.Score.Admitted() && !before.Drifted
	if agreed {
		r.Output, r.Accepted, r.Scope, r.Speakers, r.Confidential = before.Output, before.Accepted, before.Scope, before.Speakers, before.Confidential
		replayed, err = svc.again(ctx, before)
	} else {
		replayed, err = svc.reconstruct(ctx, by, e, seen)
	}
	if err != nil {
		return r, fmt.Errorf("making a case of %s: %w", turn, err)
	}
	if !agreed {
		r.Scope, r.Speakers, r.Confidential = scopeOf(replayed.entries), authors(replayed.entries), confidential(replayed.entries)
		r.Drifted = replayed.likeness != identical
	}
	failedBefore := slices.ContainsFunc(r.Earlier, func(o review.Opinion) bool { return o.Verdict == review.KnownFailing })
	// An agreed baseline may have been found wrong too.
	movedOn := failedBefore && r.Drifted || before.Verdict == review.KnownFailing && replayed.likeness != identical
	if movedOn && a.Score.Admitted() {
		return r, ErrMovedOn
	}
	return svc.saveCase(ctx, r, replayed, a)
}

// replaced returns the review that a turn has, which must be the one that the reviewer saw.
func (svc *Service) replaced(ctx context.Context, by review.Audience, e review.Entry, seen int64) (review.Review, error) {
	r, err := svc.Reviews.Review(ctx, by, e.ID)
	switch {
	case errors.Is(err, review.ErrNotFound) && e.Score != review.Unscored:
		return r, ErrCovered
	case errors.Is(err, review.ErrNotFound):
		return r, nil
	case err == nil && r.Revision != seen:
		return r, review.ErrChanged
	}
	return r, err
}

// supersede returns all the opinions that a review holds, the newest first, for the one that replaces it.
func supersede(r review.Review) []review.Opinion {
	if r.Revision == 0 {
		return nil
	}
	all := append([]review.Opinion{r.Opinion}, r.Earlier...)
	return all[:min(len(all), review.MaxEarlier)]
}

// saveCase saves a review with its case, which expects what the assessment says.
func (svc *Service) saveCase(ctx context.Context, r review.Review, replayed attempt, a Assessment) (review.Review, error) {
	c, last := replayed.Case, &replayed.Turns[len(replayed.Turns)-1]
	c.Failing, c.Note, last.Expect = !a.Score.Admitted(), "", nil
	if !c.Failing {
		last.Expect = expectation(*c.Baseline)
	} else {
		c.Note = a.Should
	}
	if c.Failing && a.checks() {
		last.Expect = &a.Expect
		if replayed.likeness == identical && len(a.Expect.Mismatches(replayed.result)) == 0 {
			return r, ErrAlreadyMet
		}
	}
	snapshot, err := json.Marshal(c.Workspace)
	if err != nil {
		return r, err
	}
	c.Workspace, r.Snapshot = nil, fmt.Sprintf("%x", sha256.Sum256(snapshot))
	r.Case, err = json.Marshal(c)
	if err != nil {
		return r, err
	}
	return r, svc.Reviews.SaveReview(ctx, r, snapshot)
}

// expectation holds later versions to what was observed, wording apart.
func expectation(o replay.Observed) *replay.Expect {
	expect := &replay.Expect{
		ProjectID: json.RawMessage("null"), Operations: []action.Code{}, BlockedWorkflows: o.Blocked, Writes: o.Writes, Understood: new(!o.Disclaimed),
	}
	expect.Outcome, expect.Level = append(expect.Outcome, o.Outcome), append(expect.Level, o.Level)
	if o.Project != 0 {
		expect.ProjectID = fmt.Append(nil, o.Project)
	}
	for _, step := range o.Steps {
		expect.Operations, expect.Slots = append(expect.Operations, step.Operation), append(expect.Slots, replay.Slots(step.Slots))
	}
	return expect
}

// CaseOf returns a review's case without its workspace, or an empty one if it has none.
func CaseOf(r review.Review) (c replay.Case, err error) {
	if r.Case != nil {
		err = json.Unmarshal(r.Case, &c)
	}
	return c, err
}

// load returns a review's case with its workspace, which has today's lessons.
func (svc *Service) load(ctx context.Context, r review.Review) (replay.Case, error) {
	c, err := CaseOf(r)
	snapshot, snapshotErr := svc.Reviews.Snapshot(ctx, r.Snapshot)
	if err := cmp.Or(err, snapshotErr); err != nil {
		return c, fmt.Errorf("loading the case of %s: %w", r.Turn.ID, err)
	}
	c.Workspace = &files.File{}
	if err := json.Unmarshal(snapshot, c.Workspace); err != nil {
		return c, err
	}
	return c, svc.updateLessons(ctx, c, r.Scope)
}

// again plays a review's case with the present version.
func (svc *Service) again(ctx context.Context, r review.Review) (t attempt, err error) {
	t.Case, err = svc.load(ctx, r)
	if err != nil {
		return t, err
	}
	results, err := svc.Runner.Run(ctx, t.Case)
	if err != nil {
		return t, err
	}
	t.result = results[len(results)-1]
	t.likeness = likenessOf(*t.Baseline, t.result.Observed())
	return t, nil
}
