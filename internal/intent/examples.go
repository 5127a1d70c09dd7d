package intent

import (
	"cmp"
	"regexp"
	"slices"
	"unicode"

	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/internal/text/fold"
)

// Example is another message, with the reading that a reviewer held to be right.
type Example struct {
	Message string        `json:"message"`
	Level   string        `json:"level,omitempty"`
	Steps   []ExampleStep `json:"steps"`
}

// ExampleStep is one request of an example.
type ExampleStep struct {
	Operation action.Code   `json:"operation"`
	Slots     action.Slots  `json:"slots,omitempty"`
	Query     *action.Query `json:"query,omitempty"`
}

const (
	// maxExamples is how many a model is shown.
	maxExamples = 3
	// minLikeness is the share of their pieces that two messages must have in common.
	minLikeness = 0.2
)

// Resembling returns the few examples that are most like the text, the likest first.
func Resembling(text string, all []Example) (chosen []Example) {
	own, likeness := piecesOf(text), map[string]float64{}
	for _, e := range all {
		if _, seen := likeness[e.Message]; seen {
			continue
		}
		other, shared := piecesOf(e.Message), 0
		for piece := range other {
			if own[piece] {
				shared++
			}
		}
		likeness[e.Message] = 2 * float64(shared) / float64(max(len(own)+len(other), 1))
		if likeness[e.Message] >= minLikeness {
			chosen = append(chosen, e)
		}
	}
	slices.SortStableFunc(chosen, func(a, b Example) int { return cmp.Compare(likeness[b.Message], likeness[a.Message]) })
	return chosen[:min(len(chosen), maxExamples)]
}

// wording matches a Latin word or a run of Chinese. An ID is matched so as to be passed over.
var wording = regexp.MustCompile(`[a-z]+-?\d+|[a-z']+|\p{Han}+`)

// piecesOf cuts a text into Latin words and pairs of Chinese characters.
func piecesOf(text string) map[string]bool {
	pieces := map[string]bool{}
	for _, word := range wording.FindAllString(fold.String(text), -1) {
		runes := []rune(word)
		switch {
		case unicode.IsDigit(runes[len(runes)-1]):
		case runes[0] < unicode.MaxASCII:
			pieces[word] = true
		default:
			for i := range len(runes) - 1 {
				pieces[string(runes[i:i+2])] = true
			}
		}
	}
	return pieces
}

// gloss is a lesson as a model is told of it.
type gloss struct {
	Word  string             `json:"word"`
	Kind  project.LessonKind `json:"kind"`
	Means string             `json:"means,omitempty"`
}

func glossesOf(lessons []project.Lesson) (glosses []gloss) {
	for _, l := range lessons {
		glosses = append(glosses, gloss{l.Word, l.Kind, l.Means})
	}
	return glosses
}

// Named lists the projects that a message names, themselves or by their items, whatever else it says.
func (p *Planner) Named(in Input) (ids []project.ID) {
	for _, t := range p.newReader(in).all.without("described") {
		if t.is("named_project") && in.Projects.Project(t.project) != nil {
			ids = append(ids, t.project)
		}
		for _, id := range t.items {
			if item := in.Projects.Item(id); item != nil {
				ids = append(ids, item.Project)
			}
		}
	}
	return ids
}
