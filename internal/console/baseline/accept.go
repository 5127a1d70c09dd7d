package baseline

import (
	"context"
	"encoding/json"
	"errors"

	"larkgate/internal/console/review"
	"larkgate/internal/replay"
)

// ErrOutdated refuses a result that no longer says what its case does.
var ErrOutdated = errors.New("the run is outdated")

// Result is one case of a run, and what has become of it.
type Result struct {
	replay.Comparison
	Run      int64
	Standing review.Standing
	// Accepted is set if it was made the baseline.
	Accepted *review.Stamp
	revision int64
}

// Changed reports whether an admitted case went differently, which Accept can agree to.
func (r Result) Changed() bool { return r.Finding == replay.Wording || r.Finding == replay.Behaviour }

// Mended reports whether a known failure went differently, which Promote can agree to.
func (r Result) Mended() bool { return r.Finding == replay.Fixed || r.Finding == replay.Moved }

// Open reports whether it can be made the baseline.
func (r Result) Open() bool { return (r.Changed() || r.Mended()) && r.Standing == review.Current }

// Results returns a run's cases that have this finding.
func (svc *Service) Results(ctx context.Context, by review.Audience, run int64, finding replay.Finding) ([]Result, error) {
	stored, err := svc.Reviews.Results(ctx, by, run, string(finding))
	results := make([]Result, len(stored))
	for i := 0; err == nil && i < len(stored); i++ {
		results[i] = Result{Run: run, Standing: stored[i].Standing, Accepted: stored[i].Accepted, revision: stored[i].Revision}
		err = json.Unmarshal(stored[i].Comparison, &results[i].Comparison)
	}
	return results, err
}

// Accept makes a changed result its case's baseline. The score stays its reviewer's.
func (svc *Service) Accept(ctx context.Context, by review.Audience, result Result) error {
	r, err := svc.rebased(ctx, by, result)
	if err != nil {
		return err
	}
	return svc.Reviews.SaveAccepted(ctx, r)
}

// Promote admits a mended failure with the run's result as its baseline. The score is for that result.
func (svc *Service) Promote(ctx context.Context, by review.Audience, result Result, score review.Score) error {
	r, err := svc.rebased(ctx, by, result)
	if err != nil {
		return err
	}
	r.Should = result.Note
	r.Earlier = supersede(r)
	r.Opinion = review.Opinion{Score: score, Verdict: score.Verdict(false), Stamp: r.Accepted.Stamp}
	return svc.Reviews.SaveAccepted(ctx, r)
}

// rebased returns the review with the result as its baseline. It plays the case once
// more, since the version, a setting or a text may have changed after the run.
func (svc *Service) rebased(ctx context.Context, by review.Audience, result Result) (review.Review, error) {
	if !result.Open() {
		return review.Review{}, ErrOutdated
	}
	r, err := svc.Reviews.Review(ctx, by, result.ID)
	if err != nil {
		return r, err
	}
	replayed, err := svc.again(ctx, r)
	if err != nil {
		return r, err
	}
	c, now := replayed.Case, replayed.result.Observed()
	// A model words its answer anew each time.
	reworded := now.Words() != result.New.Words() && !replayed.result.Modelled
	if r.Revision != result.revision || reworded || len(result.New.Changes(now)) > 0 {
		return r, ErrOutdated
	}
	baseline := result.New
	baseline.Shape, err = svc.Runner.Shape(ctx, c)
	if err != nil {
		return r, err
	}
	c.Baseline, c.Turns[len(c.Turns)-1].Expect = &baseline, expectation(baseline)
	c.Failing, c.Note, c.Workspace = false, "", nil
	read := replayed.result.Turn
	r.Accepted = &review.Acceptance{
		Stamp: review.Stamp{By: by.Person, At: svc.Clock()}, Run: result.Run, Workflows: read.Workflows, Control: read.Control, Cues: read.Cues,
	}
	r.Output, r.Drifted = baseline.Distinct().Text(), false
	r.Case, err = json.Marshal(c)
	return r, err
}
