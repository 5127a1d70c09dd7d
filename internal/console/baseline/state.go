package baseline

import (
	"context"
	"fmt"
	"slices"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/console/review"
	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/signal"
)

// workspaceAt returns what the turns touched, as it stood when the turn numbered seq began.
func (svc *Service) workspaceAt(ctx context.Context, seq int64, entries []review.Entry) (*files.File, error) {
	m, err := svc.Begin(ctx)
	if err != nil {
		return nil, err
	}
	libraries, err := svc.Reviews.LibrariesAt(ctx, seq, scopeOf(entries))
	people := speakers(entries)
	for _, e := range entries {
		for _, mention := range e.Mentions {
			people = append(people, mention.Person)
		}
	}
	// Whether the speaker has one project or several decides what the bot must ask.
	speaker := entries[len(entries)-1].Person
	for _, id := range m.VisibleTo(speaker).IDs() {
		if !slices.Contains(scopeOf(entries), id) {
			roles := map[project.Role][]chat.PersonID{project.Admin: {speaker}}
			libraries = append(libraries, &project.Library{Project: project.Project{ID: id, Name: fmt.Sprintf("withheld-%d", id), Roles: roles}})
		}
	}
	return Excerpt(m, libraries, people), err
}

// Excerpt returns a workspace file of these projects, with their people and
// these others, and nobody's email or mobile number.
func Excerpt(m project.Snapshot, libraries []*project.Library, others []chat.PersonID) *files.File {
	return new(files.Export(&project.Workspace{People: peopleOf(m, libraries, others), Libraries: libraries, Zone: m.Now.Location()}))
}

// Outline is an [Excerpt] without the items.
func Outline(m project.Snapshot, libraries []*project.Library, others []chat.PersonID) *files.File {
	w := &project.Workspace{People: peopleOf(m, libraries, others), Zone: m.Now.Location()}
	for _, library := range libraries {
		w.Libraries = append(w.Libraries, &project.Library{Project: library.Project})
	}
	return new(files.Export(w))
}

func peopleOf(m project.Snapshot, libraries []*project.Library, others []chat.PersonID) *chat.People {
	ids := slices.Clone(others)
	for _, library := range libraries {
		ids = append(ids, library.Members()...)
		for _, l := range library.Lessons {
			if l.Kind == project.PersonLesson {
				ids = append(ids, chat.PersonID(l.Means))
			}
		}
		for _, item := range library.Items {
			ids = append(ids, item.Assignee, item.Reviewer)
		}
	}
	slices.Sort(ids)
	var people []chat.Person
	for _, id := range slices.Compact(ids) {
		person, known := m.People.Get(id)
		if !known {
			person.OpenID = chat.OpenID(id) // someone first met in Feishu
		}
		person.Email, person.Mobile, person.Owner = "", "", m.Staff.Owns(person)
		if id != "" {
			people = append(people, person)
		}
	}
	return chat.NewPeople(people)
}

func readsSignals(e review.Entry) bool {
	return slices.ContainsFunc(e.Steps, func(step action.Step) bool {
		return step.Query != nil && slices.Contains([]action.Topic{action.Signals, action.Cause, action.OpenQuestion}, step.Query.Topic)
	})
}

// A case keeps up to maxSignals of a project's, from the signalSpan before it.
const (
	maxSignals = 200
	signalSpan = 30 * 24 * time.Hour
)

// SignalsAt returns, oldest first, the newest signals that the projects had at a time.
func (svc *Service) SignalsAt(ctx context.Context, projects []project.ID, at time.Time) (all []signal.Signal, err error) {
	err = svc.Store.Read(ctx, func(tx Tx) error {
		for _, id := range projects {
			signals, err := tx.Signals(ctx, id, at.Add(-signalSpan), 25*maxSignals)
			if err != nil {
				return err
			}
			signals = slices.DeleteFunc(signals, func(s signal.Signal) bool { return s.Received.After(at) })
			all = append(all, signals[:min(len(signals), maxSignals)]...)
		}
		return nil
	})
	slices.Reverse(all)
	return all, err
}
