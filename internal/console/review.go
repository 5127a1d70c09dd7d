package console

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/console/baseline"
	"larkgate/internal/console/review"
	"larkgate/internal/replay"
	"larkgate/internal/trace"
)

// maxRemark is the most characters that any text of a review may have.
const maxRemark = 2000

// reviewForm is a review as it is typed.
type reviewForm struct {
	Score, Remark, Reason, Should string
	Points                        []review.Point
	// These check what should have happened.
	Outcome, Level, Contains, NotContains string
	Steps                                 []action.Step

	// Stored is the review that the turn has, if any.
	Stored *review.Review
	// Baseline is the run's result that has replaced what the turn showed, if any has.
	Baseline *replay.Observed
	Problem  string
}

func (reviewForm) AllPoints() []review.Point    { return review.Points }
func (reviewForm) Levels() []boundary.Level     { return levels }
func (reviewForm) Outcomes() []trace.Outcome    { return outcomes }
func (f reviewForm) Ticked(p review.Point) bool { return slices.Contains(f.Points, p) }

// Revision is that of the review that a save would replace.
func (f reviewForm) Revision() int64 {
	if f.Stored == nil {
		return 0
	}
	return f.Stored.Revision
}

func (v *visit) storedForm(turn string) (*reviewForm, error) {
	r, err := v.Store.Review(v.ctx(), v.audience, turn)
	if errors.Is(err, review.ErrNotFound) {
		return &reviewForm{}, nil
	} else if err != nil {
		return nil, err
	}
	c, err := baseline.CaseOf(r)
	f := &reviewForm{Score: r.Score.String(), Remark: r.Remark, Reason: r.Reason, Should: c.Note, Points: r.Points, Stored: &r}
	if r.Accepted != nil {
		f.Baseline = c.Baseline
	}
	if c.Failing && c.Turns[len(c.Turns)-1].Expect != nil {
		expect := c.Turns[len(c.Turns)-1].Expect
		f.Outcome, f.Level, f.Steps = join(expect.Outcome, ""), join(expect.Level, ""), expectedSteps(expect)
		f.Contains, f.NotContains = join(expect.Contains, ""), join(expect.NotContains, "")
	}
	return f, err
}

func join[T any](values []T, separator string) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = fmt.Sprint(value)
	}
	return strings.Join(texts, separator)
}

func (v *visit) sentForm() *reviewForm {
	f := &reviewForm{
		Score: v.field("score"), Remark: v.field("remark"), Reason: v.field("reason"), Should: v.field("should"), Outcome: v.field("outcome"),
		Level: v.field("level"), Steps: v.sentSteps(), Contains: v.field("contains"), NotContains: v.field("not_contains"),
	}
	for _, point := range review.Points {
		if slices.Contains(v.r.PostForm["point"], string(point)) {
			f.Points = append(f.Points, point)
		}
	}
	return f
}

// assessment returns what the form says, or the key of what is wrong with it.
func (f reviewForm) assessment() (a baseline.Assessment, problem string) {
	a = baseline.Assessment{Points: f.Points, Remark: f.Remark, Reason: f.Reason, Should: f.Should}
	var ok bool
	a.Score, ok = review.ParseScore(f.Score)
	if !ok {
		return a, "review.bad_score"
	}
	if slices.ContainsFunc([]string{f.Remark, f.Reason, f.Should, f.Contains, f.NotContains}, func(text string) bool {
		return utf8.RuneCountInString(text) > maxRemark
	}) {
		return a, "review.too_long"
	}
	if a.Score.Admitted() {
		return a, ""
	}
	if i := slices.Index(outcomes, trace.Outcome(f.Outcome)); i >= 0 {
		a.Expect.Outcome = outcomes[i : i+1]
	}
	if i := slices.IndexFunc(levels, func(l boundary.Level) bool { return l.String() == f.Level }); i >= 0 {
		a.Expect.Level = levels[i : i+1]
	}
	unknownOutcome := f.Outcome != "" && a.Expect.Outcome == nil
	unknownLevel := f.Level != "" && a.Expect.Level == nil
	if unknownOutcome || unknownLevel {
		return a, "refused.form"
	}
	if problem := expectSteps(&a.Expect, f.Steps); problem != "" {
		return a, problem
	}
	if f.Contains != "" {
		a.Expect.Contains = []string{f.Contains}
	}
	if f.NotContains != "" {
		a.Expect.NotContains = []string{f.NotContains}
	}
	return a, ""
}

func (v *visit) score() error {
	e, err := v.entry(v.r.PathValue("turn"))
	if err != nil {
		return err
	}
	if !v.audience.Reviews(e) {
		return refusal{http.StatusForbidden, "refused.standing"}
	}
	form := v.sentForm()
	assessment, problem := form.assessment()
	r, err := review.Review{}, error(refusal{http.StatusUnprocessableEntity, problem})
	if problem == "" {
		r, err = v.save(e, assessment)
	}
	if refused, ok := errors.AsType[refusal](err); ok {
		stored, err := v.storedForm(e.ID)
		if err != nil {
			return err
		}
		form.Problem, form.Stored, form.Baseline = refused.key, stored.Stored, stored.Baseline
		return v.showTurn(refused.status, form)
	} else if err != nil {
		return err
	}
	done := string(r.Verdict)
	if r.Drifted {
		done = "drifted"
	}
	if place := v.r.FormValue("queue"); place != "" {
		return v.redirect("/console/review?" + url.Values{"after": {place}, "done": {done}}.Encode())
	}
	return v.redirect(turnPath(e.ID) + "?done=" + done)
}

// save stores a review, unless the turn has had a rating or another review since its form was drawn.
func (v *visit) save(e review.Entry, a baseline.Assessment) (r review.Review, err error) {
	if v.r.PostForm.Has("rated") && e.RatedAt().UnixMilli() > number(v.field("rated")) {
		return r, refusal{http.StatusConflict, "review.rated_since"}
	}
	a.Replaces, err = strconv.ParseInt(v.field("revision"), 10, 64)
	if err != nil { // a script sends no more than its score, and may replace its own
		if own, err := v.Store.Review(v.ctx(), v.audience, e.ID); err == nil && own.By == v.person.ID {
			a.Replaces = own.Revision
		}
	}
	r, err = v.Baseline.Score(v.ctx(), v.audience, e.ID, a)
	switch {
	case errors.Is(err, baseline.ErrAlreadyMet):
		err = refusal{http.StatusUnprocessableEntity, "review.already_met"}
	case errors.Is(err, baseline.ErrMovedOn):
		err = refusal{http.StatusConflict, "review.moved_on"}
	case errors.Is(err, baseline.ErrCovered):
		err = refusal{http.StatusConflict, "review.covered"}
	case errors.Is(err, review.ErrChanged):
		err = refusal{http.StatusConflict, "review.changed"}
	}
	return r, err
}
