package console

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"larkgate/internal/console/review"
	"larkgate/internal/project"
)

type lessonListView struct {
	Projects project.Projects
	Lessons  []lessonRow
	Pager    pager
}

type lessonRow struct {
	project.Lesson
	Project project.ID
	Meaning string
	// Lapse is the key of why it is not in force, as when a file brought it.
	Lapse string
}

// chosenProjects returns all that the visitor reviews, and the one that they picked or else all again.
func (v *visit) chosenProjects() (all, chosen project.Projects) {
	all = v.reviewed(v.audience.Projects)
	if only := project.ID(number(v.field("project"))); only != 0 {
		return all, v.reviewed([]project.ID{only})
	}
	return all, all
}

func (v *visit) lessonList() error {
	all, chosen := v.chosenProjects()
	var rows []lessonRow
	for _, library := range chosen {
		for _, l := range slices.Backward(library.Lessons) {
			rows = append(rows, lessonRow{Lesson: l, Project: library.ID, Meaning: v.meaningOf(l)})
		}
	}
	slices.SortStableFunc(rows, func(a, b lessonRow) int { return b.At.Compare(a.At) })
	view := lessonListView{Projects: all}
	view.Lessons, view.Pager = paged(rows[min(v.offset(), len(rows)):], v.offset())
	for i, row := range view.Lessons {
		err := v.Bot.Planner.CheckLesson(v.saying("", project.Projects{all.Project(row.Project)}), row.Lesson)
		if refused, ok := errors.AsType[refusal](lessonRefusal(err)); ok {
			view.Lessons[i].Lapse = refused.key
		}
	}
	return show(v, http.StatusOK, "lessons", "lessons", view)
}

func (v *visit) withdrawLesson() error {
	id := project.ID(number(v.r.PathValue("project")))
	if v.reviewed([]project.ID{id}) == nil {
		return review.ErrNotFound
	}
	err := v.changeLessons(id, func(p *project.Project) error {
		if !p.Unlearn(v.field("word")) {
			return review.ErrNotFound
		}
		return nil
	})
	if err != nil {
		return err
	}
	v.Log.Info("a lesson was withdrawn", "project", id, "by", v.person.ID)
	return v.redirect(fmt.Sprint("/console/lessons", v.with("done", "withdrawn")))
}

// changeLessons changes the stored project, which every instance reads again before its next turn.
func (v *visit) changeLessons(id project.ID, change func(*project.Project) error) error {
	return v.write(func(tx Tx) error {
		p, err := tx.Project(v.ctx(), id)
		if err == nil {
			err = change(&p)
		}
		if err != nil {
			return err
		}
		return tx.SaveProject(v.ctx(), &p)
	})
}
