package console

import (
	"net/http"
	"slices"

	"larkgate/internal/chat"
	"larkgate/internal/console/review"
	"larkgate/internal/project"
)

type deadLettersView struct {
	Letters []letterRow
	Pager   pager
}

type letterRow struct {
	review.DeadLetter
	// Affects names who waits for it.
	Affects []string
}

func (v *visit) deadLetters() error {
	letters, err := v.Store.DeadLetters(v.ctx(), v.offset(), pageSize+1)
	if err != nil {
		return err
	}
	var view deadLettersView
	letters, view.Pager = paged(letters, v.offset())
	for _, letter := range letters {
		view.Letters = append(view.Letters, letterRow{letter, v.affected(letter.Affected)})
	}
	return show(v, http.StatusOK, "letters", "letters", view)
}

func (v *visit) affected(a review.Affected) (names []string) {
	for _, id := range a.People {
		if person, known := v.People.Identify(chat.OpenID(id)); known {
			id = person.ID
		}
		if !slices.Contains(names, v.name(id)) {
			names = append(names, v.name(id))
		}
	}
	// An owner is not told the names of other people's projects.
	nameOf := func(id project.ID) string {
		if v.visible().Project(id) == nil {
			return v.say("letters.project_id", id)
		}
		return v.projectName(id)
	}
	switch library := v.BoundTo(a.Group); {
	case a.Group != "" && library != nil:
		names = append(names, v.say("letters.group_of", nameOf(library.ID)))
	case a.Group != "":
		names = append(names, v.say("letters.group", a.Group))
	case a.Project != 0:
		names = append(names, nameOf(a.Project))
	}
	return names
}

func (v *visit) retry() error {
	if err := v.Store.RetryDeadLetter(v.ctx(), number(v.r.PathValue("letter"))); err != nil {
		return err
	}
	return v.redirect("/console/dead-letters?done=retried")
}
