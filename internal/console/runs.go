package console

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"larkgate/internal/console/baseline"
	"larkgate/internal/console/review"
	"larkgate/internal/replay"
)

type runView struct {
	review.Run
	progress
	Tallies []tally
}

type progress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
	// Running and Interrupted are both unset once every case is done.
	Running     bool `json:"running"`
	Interrupted bool `json:"-"`
}

type tally struct {
	Finding replay.Finding
	Count   int
}

func viewOf(run review.Run) runView {
	view := runView{Run: run}
	for _, finding := range replay.Findings {
		if n := run.Findings[string(finding)]; n > 0 {
			view.Tallies, view.Done = append(view.Tallies, tally{finding, n}), view.Done+n
		}
	}
	view.Total, view.Interrupted = view.Done+run.Findings[review.Pending], baseline.Interrupted(run)
	view.Running = view.Done < view.Total && !view.Interrupted
	return view
}

type runListView struct {
	Runs  []runView
	Cases int
}

func (v *visit) runList() error {
	runs, err := v.Store.ListRuns(v.ctx(), v.audience)
	counts, countErr := v.Store.CountReviews(v.ctx(), v.audience)
	if err := errors.Join(err, countErr); err != nil {
		return err
	}
	var view runListView
	for _, run := range runs {
		view.Runs = append(view.Runs, viewOf(run))
	}
	for verdict, n := range counts {
		if verdict != review.NotAdmitted {
			view.Cases += n
		}
	}
	return show(v, http.StatusOK, "runs", "runs", view)
}

func (v *visit) startRun() error {
	id, err := v.Baseline.Start(v.ctx(), v.audience)
	switch {
	case errors.Is(err, baseline.ErrNoCases):
		return refusal{http.StatusConflict, "refused.no_cases"}
	case errors.Is(err, baseline.ErrBusy):
		return refusal{http.StatusConflict, "refused.busy"}
	case err != nil:
		return err
	}
	return v.redirect(fmt.Sprintf("/console/runs/%d", id))
}

func (v *visit) run() (runView, error) {
	runs, err := v.Store.ListRuns(v.ctx(), v.audience)
	if err != nil {
		return runView{}, err
	}
	i := slices.IndexFunc(runs, func(r review.Run) bool { return r.ID == number(v.r.PathValue("run")) })
	if i < 0 {
		return runView{}, review.ErrNotFound
	}
	return viewOf(runs[i]), nil
}

func (v *visit) runProgress() error {
	run, err := v.run()
	if err != nil {
		return err
	}
	return answer(v, http.StatusOK, run.progress)
}

type runPageView struct {
	runView
	// Shown is the finding whose cases are listed.
	Shown replay.Finding
	Cases []resultView
	Pager pager
	// Open is set if any case with that finding can be made the baseline.
	Open bool
}

type resultView struct {
	baseline.Result
	Sides sides
}

func (v *visit) runPage() error {
	run, err := v.run()
	if err != nil {
		return err
	}
	view := runPageView{runView: run}
	if len(run.Tallies) > 0 && !run.Running {
		view.Shown = run.Tallies[max(0, slices.IndexFunc(run.Tallies, func(t tally) bool { return string(t.Finding) == v.field("show") }))].Finding
		results, err := v.Baseline.Results(v.ctx(), v.audience, run.ID, view.Shown)
		if err != nil {
			return err
		}
		view.Open = slices.ContainsFunc(results, baseline.Result.Open)
		results, view.Pager = paged(results[min(v.offset(), len(results)):], v.offset())
		for _, r := range results {
			view.Cases = append(view.Cases, resultView{r, sidesOf(r.Comparison)})
		}
	}
	return show(v, http.StatusOK, "runs", "run", view)
}

// results returns the run that is asked for, with all its cases.
func (v *visit) results() (run runView, all []baseline.Result, err error) {
	run, err = v.run()
	for _, t := range run.Tallies {
		some, err := v.Baseline.Results(v.ctx(), v.audience, run.ID, t.Finding)
		if err != nil {
			return run, nil, err
		}
		all = append(all, some...)
	}
	return run, all, err
}

func (v *visit) runReport() error {
	run, all, err := v.results()
	if err != nil {
		return err
	}
	report := Report{Lang: v.lang, At: run.At.In(v.Now.Location()), Version: run.Version}
	for _, r := range all {
		report.Cases = append(report.Cases, r.Comparison)
	}
	v.download(fmt.Sprintf("larkgate-run-%d.html", run.ID), "text/html")
	return WriteReport(v.w, v.texts, report)
}

var errOutdated = refusal{http.StatusConflict, "refused.outdated"}

func outdated(err error) bool {
	return errors.Is(err, baseline.ErrOutdated) || errors.Is(err, review.ErrChanged)
}

// accept takes what a run saw as the baseline: of one case, or of all whose wording alone changed.
func (v *visit) accept() error {
	run, all, err := v.results()
	if err != nil {
		return err
	}
	turn := v.field("turn")
	chosen := slices.DeleteFunc(all, func(r baseline.Result) bool {
		if turn != "" {
			return r.ID != turn || !r.Changed()
		}
		return r.Finding != replay.Wording || r.Accepted != nil
	})
	if len(chosen) == 0 {
		return review.ErrNotFound
	}
	done, left := "accepted", 0
	for _, r := range chosen {
		if err := v.Baseline.Accept(v.ctx(), v.audience, r); outdated(err) {
			done, left = "accepted_some", left+1
		} else if err != nil {
			return err
		}
	}
	if left == len(chosen) {
		return errOutdated
	}
	return v.redirect(fmt.Sprintf("/console/runs/%d%s", run.ID, v.with("done", done)))
}

// promote admits a known failure that a run found mended.
func (v *visit) promote() error {
	run, all, err := v.results()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(all, func(r baseline.Result) bool { return r.ID == v.field("turn") && r.Mended() })
	if i < 0 {
		return review.ErrNotFound
	}
	score, _ := review.ParseScore(v.field("score"))
	if !score.Admitted() || score > 100 {
		return refusal{http.StatusUnprocessableEntity, "refused.promote_score"}
	}
	if err := v.Baseline.Promote(v.ctx(), v.audience, all[i], score); outdated(err) {
		return errOutdated
	} else if err != nil {
		return err
	}
	return v.redirect(fmt.Sprintf("/console/runs/%d%s", run.ID, v.with("done", "promoted")))
}
