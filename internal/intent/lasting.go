package intent

import (
	"cmp"
	"slices"

	"larkgate/boundary"
)

// lastingIn reports whether a clause makes the message's limits last. The
// word must stand with the limit, or alone: "后面的验证" is about something else.
func lastingIn(ts tokens, restricts bool) *token {
	i := ts.index("lasting")
	if i < 0 && ts.has(tagDate) && (ts.all("until", tagDate) && len(ts) > 1 || restricts && ts.trim("at", "until").at(0).is(tagDate) && !ts.has(slices.Concat(nouns, targets)...)) {
		return ts.first(tagDate) // a limit "until Friday" is kept until it is lifted
	}
	if i < 0 || ts.at(i+1).is("de") || !restricts && !ts.idle() {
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
	case first.is("afterwards"): // nothing came before this "之后"
		scope = first
	case p.has("lasting") && p.has("me") && p.has("you") && p.has("only", "neg") && !p.has(tagAsks, tagColon, tagItem, "muse", "wh"):
		scope = p.first("lasting") // "以后我让你建任务，你也只给建议"
	case requested || p.has(tagItem) || p.cues.has(boundary.Lift, boundary.GoAhead):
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
	scope := cmp.Or(p.first("lasting"), signs.first("scope"))
	// "接下来出出主意" asks what to do next, unless more is said to narrow it.
	firm := scope != nil && (p.has("only", "suffice", "neg") || scope.is("lasting", "mode") && !scope.is("next"))
	counsel, say := signs.first("counsel"), signs.first("oversight")
	switch {
	case !firm:
	case counsel != nil && !p.has("first_see"), scope.is("mode") && p.has("advice"):
		p.cues = append(p.cues, boundary.Cue{Kind: boundary.AdviceOnly, Words: p.value(cmp.Or(counsel, scope))})
	case say != nil && p.has("me") && p.has("run", "set", "draft"), p.cues.has(boundary.WantDraft):
		p.cues = append(p.cues, boundary.Cue{Kind: boundary.ForbidExecute, Words: p.value(cmp.Or(say, scope))})
	}
	if scope == nil && p.cues.has(boundary.ForbidDraft) && !p.has("advice", "muse", "look") && len(p.in.Draft) == 0 {
		// Nothing is asked for, so a word of time is about the limit.
		return cmp.Or(p.first("again"), p.first(tagDate))
	}
	return scope
}
