package intent

import (
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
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
		b.Open = len(b.Steps) == 1 && p.foreign(b.Steps[0], b.Limits)
	default:
	}
	if !b.Open {
		return
	}
	signs := p.passage(0, p.folded).signs
	heard := b.Limits.Said(boundary.ForbidExecute, boundary.WantDraft, boundary.GoAhead)
	if signs.has("deferral", "frame") || signs.at(0).is("condition") || p.has("if") || p.has("neg") && (!heard || asks && !p.has("first_see", "draft")) {
		b.Limits = b.Limits.Cap(boundary.Recommendation)
	}
}

// foreign reports whether a step is only the grammar's nearest fit: a general
// answer, or advice on a change to an item that does not exist.
func (p *parser) foreign(step action.Step, limits boundary.Limits) bool {
	if step.Query != nil {
		return p.offTopic
	}
	unaimed := step.Operation.Spec().Target != "" && step.Target() == "" && !p.has(tagItem, tagOrdinal)
	return unaimed && limits.Ceiling == boundary.Recommendation && p.has(tagWord, tagNumber, tagQuoted)
}

// speaksOfOtherThings reports whether a reading part's words are neither the library's nor the project's.
func (p *parser) speaksOfOtherThings(pt *part) bool {
	f := pt.facts
	if f == nil {
		return false
	}
	onlyByName := !f.asked && len(f.items) == 0 && !(&facts{ts: f.ts.without(tagPerson)}).topical() // "等小王批了再…"
	return (!f.topical() || onlyByName && f.strangeness() > 2) && f.ts.has(tagWord) && !f.ts.has("we", "next") && !p.echoesProject(f.ts)
}

// reportsFault reports whether a clause asks for a diagnosis outright, or why something fails.
func (p *parser) reportsFault(ts tokens) bool {
	i := ts.index("why")
	if i < 0 || slices.ContainsFunc(ts[:i], func(t *token) bool { return t.is("neg", "past") }) {
		return false
	}
	return ts.has("diagnose") || p.mentionsFailure()
}
