package intent

import (
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/session"
)

// markOpen notes a message about something that the library does not know, and
// holds it to advice if any of its words may rule a change out.
func (p *parser) markOpen(b *Bundle) {
	if p.told || b.Inert || b.Replaces || b.Limits.Lasting || len(p.all.without(tagQuoted, tagStop, tagAsks)) == 0 {
		return
	}
	asks := p.has(tagAsks, "question", "look", "how", "why") || b.Limits.Said(boundary.Musing, boundary.AdviceOnly)
	switch b.Act {
	case OffTopic:
		b.Open = true
	case Limit:
		b.Open = asks && p.has(tagWord)
	case Request:
		b.Open = len(b.Steps) == 1 && p.foreign(b.Steps[0]) && !slices.ContainsFunc(b.Questions, offersItems)
	default:
	}
	if !b.Open || slices.ContainsFunc(b.Steps, writes) { // the words around a write have been weighed
		return
	}
	signs := p.passage(0, p.folded).signs
	heard := b.Limits.Said(boundary.ForbidExecute, boundary.WantDraft, boundary.GoAhead)
	if signs.has("deferral", "frame") || signs.at(0).is("condition") || p.has("if") || p.prohibits() && (!heard || asks && !p.has("first_see", "draft")) {
		b.Limits = b.Limits.Cap(boundary.Recommendation)
	}
}

// prohibits reports whether the message has a "don't". "用不着了" is none.
func (p *parser) prohibits() bool {
	for i, t := range p.all {
		if t.is("neg") && !p.all.at(i+1).is("le") {
			return true
		}
	}
	return false
}

func offersItems(q session.Question) bool { return q.About == session.WhichItem && len(q.Options) > 0 }

// foreign reports whether a step is only the grammar's nearest fit: a general
// answer, or a change to an item that does not exist.
func (p *parser) foreign(step action.Step) bool {
	if step.Query != nil {
		return p.offTopic
	}
	unaimed := step.Operation.Spec().Target != "" && step.Target() == "" && !p.has(tagItem, tagOrdinal)
	return unaimed && p.has(tagWord, tagNumber, tagQuoted)
}

// speaksOfOtherThings reports whether a reading part's words are neither the library's nor the project's.
func (p *parser) speaksOfOtherThings(pt *part) bool {
	f := pt.facts
	if f == nil {
		return false
	}
	// A command may name a person or a delay in passing: "等小王批了再…", "把超时改成5".
	inPassing := !f.asked && len(f.items) == 0 && !(&facts{ts: f.ts.without(tagPerson, "overdue")}).topical()
	// "定时器是做什么的" asks nothing about anyone's work.
	nobodysWork := f.ts.has("work") && !f.ts.has("me", "mine", "we") && len(f.items) == 0 && !f.ts.has(libraryWords...)
	return (!f.topical() || nobodysWork || inPassing && (f.strangeness() > 2 || f.ts.has("ba"))) && f.ts.has(tagWord) && !f.ts.has("we", "next") && !p.echoesProject(f.ts)
}

// reportsFault reports whether a clause asks for a diagnosis outright, or why something fails.
func (p *parser) reportsFault(ts tokens) bool {
	i := ts.index("why")
	if i < 0 || slices.ContainsFunc(ts[:i], func(t *token) bool { return t.is("neg", "past") }) {
		return false
	}
	return ts.has("diagnose", "alert") || p.mentionsFailure()
}
