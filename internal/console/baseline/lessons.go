package baseline

import (
	"context"
	"slices"
	"strings"

	"larkgate/internal/chat"
	"larkgate/internal/console/review"
	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/replay"
	"larkgate/internal/text/fold"
	"larkgate/internal/trace"
)

// updateLessons gives a case's projects the lessons that they have now, in place of those that they had then.
func (svc *Service) updateLessons(ctx context.Context, c replay.Case, scope trace.Scope) error {
	m, err := svc.Begin(ctx)
	if err != nil {
		return err
	}
	for _, id := range scope {
		setLessons(c.Workspace, id, m.Project(id).Lessons)
	}
	return nil
}

// setLessons leaves out the names of people whom the workspace does not have.
func setLessons(f *files.File, in project.ID, lessons []project.Lesson) {
	for i, p := range f.Projects {
		if project.ID(p.ID) != in {
			continue
		}
		f.Projects[i].Lessons = slices.DeleteFunc(slices.Clone(lessons), func(l project.Lesson) bool {
			return l.Kind == project.PersonLesson && !slices.ContainsFunc(f.People, func(p files.Person) bool { return p.ID == chat.PersonID(l.Means) })
		})
	}
}

// MaxPreviewed is how many cases a preview plays, since a reviewer waits for it.
const MaxPreviewed = 40

// Preview is what a lesson would change.
type Preview struct {
	// Turn is the turn that it is taught from, played again.
	Turn replay.Result
	// Changed are the project's cases that go differently with it.
	Changed []replay.Comparison
	// Of its other cases, Same hold the word and go as they do without the lesson,
	// Wordless do not hold it and so cannot change, and Unplayed are over MaxPreviewed.
	Same, Wordless, Unplayed int
}

// Cases counts the project's cases.
func (p Preview) Cases() int { return len(p.Changed) + p.Same + p.Wordless + p.Unplayed }

// Preview plays a turn and a project's baseline with the lessons that it would have, the last of which is new.
// It stores nothing.
func (svc *Service) Preview(ctx context.Context, by review.Audience, e review.Entry, in project.ID, lessons []project.Lesson) (p Preview, err error) {
	p.Turn, err = svc.withLessons(ctx, by, e, in, lessons)
	if err != nil {
		return p, err
	}
	word := fold.String(lessons[len(lessons)-1].Word)
	err = svc.Each(ctx, by, nil, func(r review.Review) error {
		switch {
		case r.Case == nil || !slices.Contains(r.Scope, in):
		case !strings.Contains(fold.String(string(r.Case)), word):
			p.Wordless++
		case len(p.Changed)+p.Same >= MaxPreviewed:
			p.Unplayed++
		default:
			c, err := svc.load(ctx, r)
			if err != nil {
				return err
			}
			without := svc.Runner.Compare(ctx, c, nil)
			setLessons(c.Workspace, in, lessons)
			with := svc.Runner.Compare(ctx, c, nil)
			if with.Finding == without.Finding && with.New.Disclaimed == without.New.Disclaimed && len(without.New.Changes(with.New)) == 0 {
				p.Same++
				break
			}
			with.Input = Input(r.Turn)
			p.Changed = append(p.Changed, with)
		}
		return ctx.Err()
	})
	return p, err
}

func (svc *Service) withLessons(ctx context.Context, by review.Audience, e review.Entry, in project.ID, lessons []project.Lesson) (replay.Result, error) {
	seen, err := svc.recorded(ctx, e)
	if err != nil {
		return replay.Result{}, err
	}
	best, err := svc.reconstruct(ctx, by, e, seen)
	if err == nil {
		err = svc.updateLessons(ctx, best.Case, scopeOf(best.entries))
	}
	if err != nil {
		return replay.Result{}, err
	}
	setLessons(best.Workspace, in, lessons)
	results, err := svc.Runner.Run(ctx, best.Case)
	if err != nil {
		return replay.Result{}, err
	}
	return results[len(results)-1], nil
}
