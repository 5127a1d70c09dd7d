package console

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"time"
	"unicode/utf8"

	"larkgate/boundary"
	"larkgate/internal/chat"
	"larkgate/internal/console/review"
	"larkgate/internal/project"
	"larkgate/internal/trace"
)

var (
	levels   = []boundary.Level{boundary.Status, boundary.Recommendation, boundary.Draft, boundary.Execute}
	outcomes = []trace.Outcome{
		trace.Answered, trace.Clarify, trace.Drafted, trace.AwaitingApproval, trace.Executed, trace.Cancelled, trace.Denied, trace.Unchanged,
	}
)

// maxSearch is the most characters that a search may have.
const maxSearch = 200

type turnListView struct {
	review.Page
	// Filtered is set when the list leaves turns out, and Short when older ones have yet to be looked through.
	Filtered, Short bool
	Projects        project.Projects
	People          []chat.PersonID
	Levels          []boundary.Level
	Outcomes        []trace.Outcome
}

func (v *visit) turnList() error {
	f, err := v.filter()
	if err != nil {
		return err
	}
	view := turnListView{Filtered: f != review.Filter{}, Projects: v.visible(), Levels: levels, Outcomes: outcomes}
	f.Limit, f.Before = pageSize, number(v.r.FormValue("before"))
	if f.Text != "" {
		if _, err := v.entry(f.Text); err == nil {
			f.ID, f.Text = f.Text, ""
		} else if !errors.Is(err, review.ErrNotFound) {
			return err
		}
	}
	view.Page, err = v.Store.ListTurns(v.ctx(), v.audience, f)
	if err != nil {
		return err
	}
	view.Short = view.Next != 0 && len(view.Entries) < pageSize
	if v.access >= Reviewer {
		view.People = v.colleagues()
	}
	return show(v, http.StatusOK, "turns", "turns", view)
}

func (v *visit) filter() (review.Filter, error) {
	set := func(name string) bool { return v.r.FormValue(name) != "" }
	f := review.Filter{
		Text: v.field("q"), Project: project.ID(number(v.field("project"))), Person: chat.PersonID(v.field("person")),
		Level: v.field("level"), Outcome: v.field("outcome"),
		Downgraded: set("downgraded"), AskedBack: set("asked"), ThumbsDown: set("down"), Unreviewed: set("unreviewed"),
	}
	var fromErr, untilErr error
	if set("since") {
		f.From, fromErr = time.ParseInLocation(time.DateOnly, v.field("since"), v.Now.Location())
	}
	if set("until") {
		f.Until, untilErr = time.ParseInLocation(time.DateOnly, v.field("until"), v.Now.Location())
		f.Until = f.Until.AddDate(0, 0, 1)
	}
	switch {
	case fromErr != nil || untilErr != nil:
		return f, refusal{http.StatusBadRequest, "refused.date"}
	case utf8.RuneCountInString(f.Text) > maxSearch:
		return f, refusal{http.StatusBadRequest, "refused.search"}
	}
	return f, nil
}

// colleagues lists, by name, the people whom the visitor can know of.
func (v *visit) colleagues() []chat.PersonID {
	var ids []chat.PersonID
	visible := v.visible()
	for _, person := range v.People.All() {
		shares := slices.ContainsFunc(visible, func(l *project.Library) bool { return l.HasMember(person.ID) })
		if !person.Agent && (shares || v.access >= Owner) {
			ids = append(ids, person.ID)
		}
	}
	slices.SortFunc(ids, func(a, b chat.PersonID) int { return cmp.Compare(v.name(a), v.name(b)) })
	return ids
}
