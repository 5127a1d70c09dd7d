package console

import (
	"net/http"
	"slices"
	"strings"

	"larkgate/internal/console/baseline"
	"larkgate/internal/console/review"
)

type caseListView struct {
	Cases    []caseRow
	Pager    pager
	Verdicts []review.Verdict
	Counts   map[review.Verdict]int
	Total    int
}

type caseRow struct {
	review.Review
	Should string
	// Turns is how many the case has, and Withheld is set if it cannot be exported.
	Turns    int
	Withheld bool
}

// verdicts returns the one that was asked for, or none for all.
func (v *visit) verdicts() []review.Verdict {
	if i := slices.Index(review.Verdicts, review.Verdict(v.field("verdict"))); i >= 0 {
		return review.Verdicts[i : i+1]
	}
	return nil
}

func (v *visit) caseList() error {
	reviews, err := v.Store.ListReviews(v.ctx(), v.audience, v.verdicts(), v.offset(), pageSize+1)
	if err != nil {
		return err
	}
	view := caseListView{Verdicts: review.Verdicts}
	reviews, view.Pager = paged(reviews, v.offset())
	for _, r := range reviews {
		c, err := baseline.CaseOf(r)
		if err != nil {
			return err
		}
		view.Cases = append(view.Cases, caseRow{r, c.Note, len(c.Turns), r.Case != nil && !baseline.Exportable(v.audience, r)})
	}
	view.Counts, err = v.Store.CountReviews(v.ctx(), v.audience)
	if err != nil {
		return err
	}
	for _, n := range view.Counts {
		view.Total += n
	}
	return show(v, http.StatusOK, "baseline", "cases", view)
}

func (v *visit) dropCase() error {
	r, err := v.Store.Review(v.ctx(), v.audience, v.r.PathValue("turn"))
	if err == nil {
		err = v.Store.DropReview(v.ctx(), r.Turn.ID)
	}
	if err != nil {
		return err
	}
	return v.redirect("/console/baseline" + v.with("done", "dropped"))
}

func (v *visit) export() error {
	format := v.r.PathValue("format")
	if format == "jsonl" {
		v.download("larkgate-cases.jsonl", "application/jsonl")
		if err := v.Baseline.WriteCases(v.ctx(), v.w, v.audience, v.verdicts()); err != nil {
			v.Log.Error("an export was cut short", "error", err)
			panic(http.ErrAbortHandler) // so that half a file does not pass for a whole one
		}
		return nil
	}
	if format != "md" && format != "csv" {
		return review.ErrNotFound
	}
	sheet, err := v.sheet()
	if err != nil {
		return err
	}
	if format == "csv" {
		v.download("larkgate-review.csv", "text/csv")
		return sheet.WriteCSV(v.w)
	}
	v.download("larkgate-review.md", "text/markdown")
	return sheet.WriteMarkdown(v.w)
}

func (v *visit) sheet() (baseline.Sheet, error) {
	sheet := baseline.Sheet{Title: v.say("sheet.title")}
	for _, field := range []string{"case", "input", "workflow", "boundary", "output", "points", "score", "verdict", "reason", "should", "reviewer"} {
		sheet.Fields = append(sheet.Fields, v.say("sheet."+field))
	}
	err := v.Baseline.Each(v.ctx(), v.audience, v.verdicts(), func(r review.Review) error {
		c, err := baseline.CaseOf(r)
		var workflows, points []string
		for _, w := range r.Reading().Workflows {
			workflows = append(workflows, w.Type+":"+w.Action+" ("+join(w.Operations, ", ")+")")
		}
		for _, point := range r.Points {
			points = append(points, v.say("point."+string(point)))
		}
		if r.Remark != "" {
			points = append(points, r.Remark)
		}
		sheet.Rows = append(sheet.Rows, []string{
			r.Turn.ID, baseline.Input(r.Turn), strings.Join(workflows, ", "), v.boundaryOf(r), r.Output, strings.Join(points, "; "),
			r.Score.String(), v.say("verdict." + string(r.Verdict)), r.Reason, c.Note, v.name(r.By),
		})
		return err
	})
	return sheet, err
}

func (v *visit) boundaryOf(r review.Review) string {
	control := r.Reading().Control
	parts := []string{control.EffectiveLevel.String()}
	if control.DowngradedFrom != 0 {
		parts = append(parts, v.say("sheet.downgraded", control.DowngradedFrom))
	}
	if len(control.BlockedWorkflows) > 0 {
		parts = append(parts, v.say("sheet.blocked", join(control.BlockedWorkflows, ", ")))
	}
	for _, cue := range r.Reading().Cues {
		parts = append(parts, "“"+cue.Words+"”")
	}
	return strings.Join(parts, "; ")
}
