package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"larkgate/boundary"
	"larkgate/internal/chat"
	"larkgate/internal/console/baseline"
	"larkgate/internal/console/review"
	"larkgate/internal/intent"
	"larkgate/internal/project"
	"larkgate/internal/replay"
	"larkgate/internal/text/fold"
)

// usualScore is what the teaching page suggests for a turn that was misread.
const usualScore = "5"

type teachView struct {
	review.Entry
	Verdict verdict
	// Replies are what the turn showed.
	Replies []delivery
	Form    *reviewForm
	// Revision and Rated are the review and the rating that the reviewer has seen. Saving stops at a newer one.
	Revision, Rated int64

	Projects project.Projects
	Project  project.ID
	// Words are those of the message that could be taught, and Word the one that is marked.
	Words         []string
	Word, Meaning string
	Meanings      []meanings
	Problem       string
	Preview       *previewView
}

// meanings are what a word of one kind can mean.
type meanings struct {
	Kind    project.LessonKind
	Choices []choice
}

type previewView struct {
	baseline.Preview
	Verdict verdict
	Replies []replay.Shown
	// Meaning words what the lesson says.
	Meaning string
	// Used is set if the turn was read with the lesson, and Checked if there is a right reading to hold it to.
	Used, Checked bool
	Differences   []difference
	Sides         []sides
	// Proof lets this lesson, and no other, be saved.
	Proof string
}

// teachable reports whether the visitor can teach a word of the turn.
func (v *visit) teachable(e review.Entry) bool {
	return e.ReadBy() != "" && v.audience.Reviews(e) && len(v.reviewed(e.Scope)) > 0
}

// teach shows the form, previews the lesson in it, or saves one that was previewed.
func (v *visit) teach() error {
	view, err := v.teachView()
	if err != nil {
		return err
	}
	status := http.StatusOK
	if step := v.r.PostFormValue("do"); step != "" {
		next, err := v.takeLesson(&view, step == "save")
		if refused, ok := errors.AsType[refusal](err); ok {
			status, view.Problem = refused.status, refused.key
			view.noteSeen()
		} else if err != nil {
			return err
		} else if next != "" {
			return v.redirect(next)
		}
	}
	view.Verdict.Said = highlight(view.Text, []boundary.Cue{{Words: view.Word}})
	return show(v, status, "lessons", "teach", view)
}

// noteSeen lets the next save go past the review or the rating that the page now warns of.
func (view *teachView) noteSeen() {
	switch view.Problem {
	case "review.changed":
		view.Revision = view.Form.Revision()
	case "review.rated_since":
		view.Rated = view.RatedAt().UnixMilli()
	}
}

func (v *visit) teachView() (view teachView, err error) {
	view.Entry, err = v.entry(v.r.PathValue("turn"))
	switch {
	case err != nil:
		return view, err
	case !v.audience.Reviews(view.Entry):
		return view, refusal{http.StatusForbidden, "refused.standing"}
	case !v.teachable(view.Entry):
		return view, refusal{http.StatusConflict, "refused.unteachable"}
	}
	view.Form, err = v.storedForm(view.ID)
	if err != nil {
		return view, err
	}
	if stored := view.Form.Stored; v.r.Method == http.MethodPost {
		view.Form = v.sentForm()
		view.Form.Stored = stored
	}
	view.Revision, view.Rated = view.Form.Revision(), view.RatedAt().UnixMilli()
	if v.r.PostForm.Has("revision") {
		view.Revision = number(v.field("revision"))
	}
	if v.r.PostForm.Has("rated") {
		view.Rated = number(v.field("rated"))
	}
	view.Form.Score = cmp.Or(view.Form.Score, usualScore)
	view.Verdict, view.Projects = verdictOf(view.Turn), v.reviewed(view.Scope)
	view.Project = cmp.Or(project.ID(number(v.field("project"))), view.Projects[0].ID)
	view.Words, view.Meanings = v.wordsToTeach(view.Turn, view.Projects), v.meaningsIn(view.Projects)
	view.Word, view.Meaning = strings.Join(strings.Fields(v.field("word")), " "), v.field("meaning")
	if !v.r.Form.Has("word") && len(view.Words) > 0 {
		view.Word = view.Words[0]
	}
	shown := turnView{Entry: view.Entry}
	err = v.read(func(tx Tx) error { return v.addReplies(tx, &shown) })
	view.Replies = shown.Replies
	return view, err
}

// meaningsIn offers each meaning as its kind, a colon and what it means.
func (v *visit) meaningsIn(libraries project.Projects) (all []meanings) {
	var labels []string
	for _, library := range libraries {
		for _, item := range library.Items {
			labels = append(labels, item.Labels...)
		}
	}
	slices.Sort(labels)
	offer := func(kind project.LessonKind, values ...string) {
		group := meanings{Kind: kind}
		for _, value := range values {
			group.Choices = append(group.Choices, choice{string(kind) + ":" + value, v.meaningOf(project.Lesson{Kind: kind, Means: value})})
		}
		if len(values) > 0 {
			all = append(all, group)
		}
	}
	offer(project.VerbLesson, project.Verbs...)
	offer(project.StatusLesson, project.FieldOf(project.StatusSlot).Choices...)
	offer(project.PersonLesson, namesIn(libraries, project.PersonType)...)
	offer(project.LabelLesson, slices.Compact(labels)...)
	offer(project.FillerLesson, "")
	return all
}

// takeLesson previews the form's lesson, or saves it and returns where to go next.
func (v *visit) takeLesson(view *teachView, save bool) (next string, err error) {
	kind, means, _ := strings.Cut(view.Meaning, ":")
	lesson := project.Lesson{Word: view.Word, Kind: project.LessonKind(kind), Means: means, By: v.person.ID, At: v.Now}
	lessons, err := v.withLesson(*view, lesson)
	if err != nil {
		return "", err
	}
	a, problem := view.Form.assessment()
	if problem == "" && a.Score.Admitted() && len(view.Form.Steps) > 0 {
		problem = "review.teach_score"
	}
	if problem != "" {
		return "", refusal{http.StatusUnprocessableEntity, problem}
	}
	proof := sign(v.secret, fmt.Sprintf("lesson %q %d %q %q", view.ID, view.Project, view.Word, view.Meaning))
	var stopped error
	if save && v.field("previewed") != proof {
		stopped = refusal{http.StatusConflict, "review.teach_unseen"}
	} else if save {
		next, stopped = v.saveLesson(view, lesson, a)
		// After a conflict the preview is drawn again, since it has the button to save.
		if refused, ok := errors.AsType[refusal](stopped); !ok || refused.status != http.StatusConflict {
			return next, stopped
		}
	}
	view.Preview, err = v.previewLesson(*view, lessons, a)
	if err != nil {
		return "", err
	}
	view.Preview.Proof = proof
	return "", stopped
}

// withLesson returns the lessons that the project would have, or refuses this one.
func (v *visit) withLesson(view teachView, l project.Lesson) ([]project.Lesson, error) {
	library := view.Projects.Project(view.Project)
	if library == nil {
		return nil, refusal{http.StatusUnprocessableEntity, "refused.form"}
	}
	p := library.Project
	if err := cmp.Or(v.Bot.Planner.CheckLesson(v.saying("", project.Projects{library}), l), p.Learn(l)); err != nil {
		return nil, lessonRefusal(err)
	}
	offered := slices.ContainsFunc(v.meaningsIn(project.Projects{library}), func(m meanings) bool {
		return slices.ContainsFunc(m.Choices, func(c choice) bool { return c.Value == view.Meaning })
	})
	switch {
	case !offered:
		return nil, lessonRefusal(project.ErrLessonMeaning)
	case !strings.Contains(fold.String(view.Text), fold.String(l.Word)):
		return nil, refusal{http.StatusUnprocessableEntity, "refused.lesson_absent"}
	}
	return p.Lessons, nil
}

// lessonProblems has the key of the words for each thing that can be wrong with a lesson.
var lessonProblems = map[error]string{
	project.ErrLessonWord: "refused.lesson_word", project.ErrLessonMeaning: "refused.lesson_meaning", project.ErrTaught: "refused.lesson_taught",
	project.ErrTooManyLessons: "refused.lesson_limit", intent.ErrForbids: "refused.lesson_forbids", intent.ErrConsents: "refused.lesson_consents",
	intent.ErrKnown: "refused.lesson_known",
}

// lessonRefusal returns any other error as it is.
func lessonRefusal(err error) error {
	for cause, key := range lessonProblems {
		if errors.Is(err, cause) {
			return refusal{http.StatusUnprocessableEntity, key}
		}
	}
	return err
}

func (v *visit) previewLesson(view teachView, lessons []project.Lesson, a baseline.Assessment) (*previewView, error) {
	ctx, cancel := context.WithTimeout(v.ctx(), tryTimeout)
	defer cancel()
	played, err := whenFree(ctx, v, func() (baseline.Preview, error) {
		return v.Baseline.Preview(ctx, v.audience, view.Entry, view.Project, lessons)
	})
	if ctx.Err() != nil {
		return nil, refusal{http.StatusServiceUnavailable, "refused.lesson_slow"}
	} else if err != nil {
		return nil, err
	}
	p := previewView{Preview: played}
	p.Verdict, p.Replies = verdictOf(p.Turn.Turn), p.Turn.Observed().Replies
	p.Meaning = v.meaningOf(lessons[len(lessons)-1])
	p.Used, p.Checked, p.Differences = slices.Contains(p.Turn.Turn.Taught, view.Word), !reflect.ValueOf(a.Expect).IsZero(), v.differences(a.Expect, p.Turn)
	for _, c := range p.Changed {
		p.Sides = append(p.Sides, sidesOf(c))
	}
	return &p, nil
}

// saveLesson keeps the turn as a known failure if it has a right reading, stores the lesson, and runs the baseline.
func (v *visit) saveLesson(view *teachView, l project.Lesson, a baseline.Assessment) (next string, err error) {
	done := "taught"
	failing, err := v.saveReading(view, a)
	if refused, ok := errors.AsType[refusal](err); ok && refused.key == "review.already_met" {
		done = "taught_no_case" // as when a model read it rightly, and the lesson saves asking it
	} else if err != nil {
		return "", err
	}
	if err := v.changeLessons(view.Project, func(p *project.Project) error { return p.Learn(l) }); err != nil {
		return "", lessonRefusal(err)
	}
	v.Log.Info("a lesson was taught", "project", view.Project, "kind", l.Kind, "by", l.By, "turn", view.ID)
	if failing {
		run, err := v.Baseline.Start(v.ctx(), v.audience)
		if err == nil {
			return fmt.Sprintf("/console/runs/%d?show=%s&done=taught", run, replay.Fixed), nil
		}
		v.Log.Info("no run follows the lesson", "error", err)
		done = "taught_no_run"
	}
	return fmt.Sprintf("/console/lessons?project=%d&done=%s", view.Project, done), nil
}

// saveReading reports whether the turn is now a known failure. A review that the form leaves as it was stays its author's.
func (v *visit) saveReading(view *teachView, a baseline.Assessment) (failing bool, err error) {
	stored, err := v.storedForm(view.ID)
	if err != nil {
		return false, err
	}
	failing = stored.Stored != nil && stored.Stored.Verdict == review.KnownFailing
	if was, _ := stored.assessment(); reflect.DeepEqual(was, a) || reflect.ValueOf(a.Expect).IsZero() && a.Should == "" {
		return failing, nil
	}
	r, err := v.save(view.Entry, a)
	if err != nil {
		return failing, err
	}
	view.Form.Stored, view.Revision = &r, r.Revision
	return r.Verdict == review.KnownFailing, nil
}

// saying is a text as the rules would get it from a member of these projects.
func (v *visit) saying(text string, in project.Projects) intent.Input {
	return intent.Input{Text: text, Now: v.Now, WrittenAt: v.Now, People: v.People, Projects: in}
}

// meaningOf words what a lesson means.
func (v *visit) meaningOf(l project.Lesson) string {
	switch l.Kind {
	case project.VerbLesson:
		return v.say("verb." + l.Means)
	case project.StatusLesson:
		return capitalised(v.word(project.FieldOf(project.StatusSlot).Show(l.Means, v.People)))
	case project.PersonLesson:
		return v.People.Name(chat.PersonID(l.Means))
	case project.FillerLesson:
		return v.say("teach.nothing")
	}
	return l.Means
}
