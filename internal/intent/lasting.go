package intent

import (
	"cmp"
	"slices"

	"larkgate/boundary"
	"larkgate/internal/intent/tag"
)

// lastingIn reports whether a clause makes the message's limits last. The
// word must stand with the limit, or alone: "后面的验证" is about something else.
func lastingIn(ts tokens, restricts bool) *token {
	i := ts.index(tag.Lasting)
	if i < 0 && ts.has(tag.Date) && (ts.all(tag.Until, tag.Date) && len(ts) > 1 || restricts && ts.trim(tag.At, tag.Until).at(0).is(tag.Date) && !ts.has(slices.Concat(nouns, targets)...)) {
		return ts.first(tag.Date) // a limit "until Friday" is kept until it is lifted
	}
	if i < 0 || ts.at(i+1).is(tag.De) || !restricts && !ts.idle() {
		return nil
	}
	return ts[i]
}

// noteScope finds the lasting limits that no single clause states. A limit
// that comes with no request of its own has little else to be about.
func (p *parser) noteScope() {
	requested := slices.ContainsFunc(p.parts, func(pt *part) bool {
		return pt.facts == nil || pt.facts.questioned || pt.facts.asked && pt.facts.hasSubject()
	})
	var scope *token
	switch first := p.all.at(0); {
	case first.is(tag.Afterwards): // nothing came before this "之后"
		scope = first
	case p.has(tag.Lasting) && p.has(tag.Me) && p.has(tag.You) && p.has(tag.Only, tag.Neg) && !p.has(tag.QuestionMark, tag.Colon, tag.Item, tag.Muse, tag.Wh):
		scope = p.first(tag.Lasting) // "以后我让你建任务，你也只给建议"
	case requested || p.has(tag.Item) || p.cues.has(boundary.Lift, boundary.GoAhead):
	default:
		scope = p.scopeOfBareLimit()
	}
	if scope != nil && !p.cues.has(boundary.Lasting) && (p.cues.restrict() || p.cues.has(boundary.ForbidWorkflow)) {
		p.cues = append(p.cues, boundary.Cue{Kind: boundary.Lasting, Words: p.value(scope)})
	}
}

// scopeOfBareLimit returns the word that makes a limit last, and notes a limit
// that only such a word shows to be one: "以后你就动动嘴".
func (p *parser) scopeOfBareLimit() *token {
	signs := p.passage(0, p.folded).signs
	scope := cmp.Or(p.first(tag.Lasting), signs.first(tag.Scope))
	// "接下来出出主意" asks what to do next, unless more is said to narrow it.
	firm := scope != nil && (p.has(tag.Only, tag.Suffice, tag.Neg) || scope.is(tag.Lasting, tag.Mode) && !scope.is(tag.Next))
	counsel, say := signs.first(tag.Counsel), signs.first(tag.Oversight)
	switch {
	case !firm:
	case counsel != nil && !p.has(tag.FirstSee), scope.is(tag.Mode) && p.has(tag.Advice):
		p.cues = append(p.cues, boundary.Cue{Kind: boundary.AdviceOnly, Words: p.value(cmp.Or(counsel, scope))})
	case say != nil && p.has(tag.Me) && p.has(tag.Run, tag.Set, tag.Draft), p.cues.has(boundary.WantDraft):
		p.cues = append(p.cues, boundary.Cue{Kind: boundary.ForbidExecute, Words: p.value(cmp.Or(say, scope))})
	}
	if scope == nil && p.cues.has(boundary.ForbidDraft) && !p.has(tag.Advice, tag.Muse, tag.Look) && len(p.in.Draft) == 0 {
		// Nothing is asked for, so a word of time is about the limit.
		return cmp.Or(p.first(tag.Again), p.first(tag.Date))
	}
	return scope
}
