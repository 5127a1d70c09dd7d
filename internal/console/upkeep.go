package console

import (
	"net/http"
	"strconv"

	"larkgate/internal/project"
	"larkgate/internal/review"
)

type deadLettersView struct {
	Letters []review.DeadLetter
	Pager   pager
}

func (v *visit) deadLetters() error {
	letters, err := v.Store.DeadLetters(v.ctx(), v.offset(), pageSize+1)
	if err != nil {
		return err
	}
	var view deadLettersView
	view.Letters, view.Pager = paged(letters, v.offset())
	return show(v, http.StatusOK, "letters", "letters", view)
}

func (v *visit) retry() error {
	if err := v.Store.RetryDeadLetter(v.ctx(), number(v.r.PathValue("letter"))); err != nil {
		return err
	}
	return v.redirect("/console/dead-letters?done=retried")
}

type privacyView struct {
	RetentionDays int
	DirectChats   bool
	// A steward picks from People. Anyone else erases only Self.
	Steward bool
	People  []project.PersonID
	Self    project.PersonID
	Erased  string
}

func (v *visit) privacyPage() error {
	view := privacyView{RetentionDays: v.RetentionDays, DirectChats: v.DirectChats, Steward: v.standing >= Steward, Self: v.person.ID}
	if view.Steward {
		view.People = v.colleagues()
	}
	if erased := v.field("erased"); erased != "" {
		view.Erased = v.say("privacy.erased", number(erased))
	}
	return show(v, http.StatusOK, "privacy", "privacy", view)
}

// erase deletes the visitor's own conversations, or for a steward anyone's.
func (v *visit) erase() error {
	id := project.PersonID(v.field("person"))
	person, known := v.People.Get(id)
	if !known {
		person, _ = v.People.Identify(project.OpenID(id)) // an outsider has only an open ID
	}
	switch {
	case id == "" || v.field("sure") == "":
		return refusal{http.StatusBadRequest, "refused.form"}
	case person.ID != v.person.ID && v.standing < Steward:
		return refusal{http.StatusForbidden, "refused.standing"}
	}
	n, err := v.Store.Erase(v.ctx(), person)
	if err != nil {
		return err
	}
	v.Log.Info("conversations erased", "person", person.ID, "turns", n, "by", v.person.ID)
	return v.redirect("/console/privacy?erased=" + strconv.Itoa(n))
}
