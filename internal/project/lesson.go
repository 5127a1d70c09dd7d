package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"larkgate/internal/chat"
	"larkgate/internal/text/fold"
)

// Lesson says what a word of the team's own means in one project.
type Lesson struct {
	Word string     `json:"word" yaml:"word"`
	Kind LessonKind `json:"kind" yaml:"kind"`
	// Means is one of Verbs, a status, a person's ID or a label. A filler has none.
	Means string `json:"means,omitempty" yaml:"means"`
	// By is empty for the operator.
	By chat.PersonID `json:"by,omitempty" yaml:"by"`
	At time.Time     `json:"at,omitzero" yaml:"at"`
}

// LessonKind is what sort of word a lesson teaches.
type LessonKind string

// The kinds of lesson.
const (
	VerbLesson   LessonKind = "verb"
	StatusLesson LessonKind = "status"
	PersonLesson LessonKind = "person"
	LabelLesson  LessonKind = "label"
	FillerLesson LessonKind = "filler"
)

// Verbs are what a taught verb can mean, each named as its part of the vocabulary.
// None of them decides on a plan, or says how far to go.
var Verbs = []string{
	"close", "call_off", "suspend", "resume", "reopen", "create", "set", "give", "postpone", "advance", "delete",
	"comment", "follow", "nudge", "send_review", "look",
}

// Limits on lessons. A word of one character would be found inside too many others.
const (
	MaxLessons    = 200
	MinLessonWord = 2
	MaxLessonWord = 20
)

// What can be wrong with a lesson.
var (
	ErrLessonWord     = fmt.Errorf("its word needs %d to %d characters: letters, with digits, spaces, hyphens or apostrophes among them", MinLessonWord, MaxLessonWord)
	ErrLessonMeaning  = errors.New("its meaning is not one of its kind")
	ErrTaught         = errors.New("the word has a lesson already")
	ErrTooManyLessons = fmt.Errorf("a project can have %d lessons", MaxLessons)
)

// Check returns what is wrong with the lesson's form.
func (l Lesson) Check() error {
	length := utf8.RuneCountInString(l.Word)
	stray := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" -'", r)
	}
	if length < MinLessonWord || length > MaxLessonWord || strings.ContainsFunc(l.Word, stray) ||
		!strings.ContainsFunc(l.Word, unicode.IsLetter) || strings.Trim(l.Word, " -'") != l.Word {
		return ErrLessonWord
	}
	var fits bool
	var wants string
	switch l.Kind {
	case VerbLesson:
		fits, wants = slices.Contains(Verbs, l.Means), "a verb means one of "+strings.Join(Verbs, ", ")
	case StatusLesson:
		fits, wants = slices.Contains(Statuses, Status(l.Means)), "a status means one of "+strings.Join(texts(Statuses), ", ")
	case PersonLesson:
		fits, wants = l.Means != "", "a person means someone's id"
	case LabelLesson:
		fits = l.Means != "" && utf8.RuneCountInString(l.Means) <= MaxTitle && !strings.ContainsFunc(l.Means, unicode.IsControl)
		wants = fmt.Sprintf("a label means one line of up to %d characters", MaxTitle)
	case FillerLesson:
		fits, wants = l.Means == "", "a filler means nothing"
	default:
		wants = "the kinds are verb, status, person, label and filler"
	}
	if !fits {
		return fmt.Errorf("%w: %s", ErrLessonMeaning, wants)
	}
	return nil
}

// FindLesson returns the place of a word's lesson, whatever its case, width or script, or -1.
func FindLesson(lessons []Lesson, word string) int {
	word = fold.String(word)
	return slices.IndexFunc(lessons, func(l Lesson) bool { return fold.String(l.Word) == word })
}

// Learn adds a lesson. It never replaces one, so nobody undoes another's unawares.
func (p *Project) Learn(l Lesson) error {
	switch err := l.Check(); {
	case err != nil:
		return err
	case FindLesson(p.Lessons, l.Word) >= 0:
		return ErrTaught
	case len(p.Lessons) >= MaxLessons:
		return ErrTooManyLessons
	}
	p.Lessons = append(slices.Clip(p.Lessons), l)
	return nil
}

// Unlearn withdraws a word's lesson, and reports whether it had one.
func (p *Project) Unlearn(word string) bool {
	i := FindLesson(p.Lessons, word)
	if i >= 0 {
		p.Lessons = slices.Delete(slices.Clone(p.Lessons), i, i+1)
	}
	return i >= 0
}
