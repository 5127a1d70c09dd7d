package intent

import (
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/intent/tag"
	"larkgate/session"
)

// markOpen notes a message about something that the library does not know, and
// holds it to advice if any of its words may rule a change out.
func (p *parser) markOpen(b *Bundle) {
	if p.told || b.Inert || b.Replaces || b.Limits.Lasting || len(p.all.without(tag.Quoted, tag.Stop, tag.QuestionMark)) == 0 {
		return
	}
	asks := p.has(tag.QuestionMark, tag.Question, tag.Look, tag.How, tag.Why) || b.Limits.Said(boundary.Musing, boundary.AdviceOnly)
	switch b.Act {
	case OffTopic:
		b.Open = true
	case Limit:
		b.Open = asks && p.has(tag.Word)
	case Request:
		b.Open = len(b.Steps) == 1 && p.foreign(b.Steps[0]) && !slices.ContainsFunc(b.Questions, offersItems)
	default:
	}
	if !b.Open || slices.ContainsFunc(b.Steps, writes) { // the words around a write have been weighed
		return
	}
	signs := p.passage(0, p.folded).signs
	heard := b.Limits.Said(boundary.ForbidExecute, boundary.WantDraft, boundary.GoAhead)
	if signs.has(tag.Deferral, tag.Frame) || signs.at(0).is(tag.Condition) || p.has(tag.If) || p.prohibits() && (!heard || asks && !p.has(tag.FirstSee, tag.Draft)) {
		b.Limits = b.Limits.Cap(boundary.Recommendation)
	}
}

// prohibits reports whether the message has a "don't". "用不着了" is none.
func (p *parser) prohibits() bool {
	for i, t := range p.all {
		if t.is(tag.Neg) && !p.all.at(i+1).is(tag.Le) {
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
	unaimed := step.Operation.Spec().Target != "" && step.Target() == "" && !p.has(tag.Item, tag.Ordinal)
	return unaimed && p.has(tag.Word, tag.Number, tag.Quoted)
}

// speaksOfOtherThings reports whether a reading part's words are neither the library's nor the project's.
func (p *parser) speaksOfOtherThings(pt *part) bool {
	f := pt.facts
	if f == nil {
		return false
	}
	// A command may name a person or a delay in passing: "等小王批了再…", "把超时改成5".
	inPassing := !f.asked && len(f.items) == 0 && !(&facts{ts: f.ts.without(tag.Person, tag.Overdue)}).topical()
	// "定时器是做什么的" asks nothing about anyone's work.
	nobodysWork := f.ts.has(tag.Work) && !f.ts.has(tag.Me, tag.Mine, tag.We) && len(f.items) == 0 && !f.ts.has(libraryWords...)
	return (!f.topical() || nobodysWork || inPassing && (f.strangeness() > 2 || f.ts.has(tag.Ba))) && f.ts.has(tag.Word) && !f.ts.has(tag.We, tag.Next) && !p.echoesProject(f.ts)
}

// reportsFault reports whether a clause asks for a diagnosis outright, or why something fails.
func (p *parser) reportsFault(ts tokens) bool {
	i := ts.index(tag.Why)
	if i < 0 || slices.ContainsFunc(ts[:i], func(t *token) bool { return t.is(tag.Neg, tag.Past) }) {
		return false
	}
	return ts.has(tag.Diagnose, tag.Alert) || p.mentionsFailure()
}
