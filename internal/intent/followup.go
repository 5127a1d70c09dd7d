package intent

import (
	"slices"
	"strings"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/session"
)

// wholeMessage reads the messages that count only when they say nothing else:
// a yes, a no, a word on a numbered plan, "stop" and "more".
func (p *parser) wholeMessage() (Bundle, bool) {
	said := p.all.without("filler", "particle", "thanks", tagComma, tagStop, tagParen)
	if plan := said.first(tagPlan); plan != nil {
		return p.decisionOn(plan, said)
	}
	ts := said.without("polite", "le", "me", "or")
	last := p.in.Pending.Last
	open := last != nil && len(last.Open) > 0
	// "我确认一下" means "let me check", and "ok…" is no plain yes.
	hesitant := p.has("briefly") && !ts.has("yes") || strings.Contains(p.in.Text, "…") || strings.Contains(p.in.Text, "..") ||
		p.has("not", "wavering") || said.last().is("or")
	switch {
	case len(ts) == 0:
		return Bundle{}, false
	case p.matches("stop", ts) && !ts.has("ma"):
		return Bundle{Act: Stop}, true
	case (ts.has("more") || p.matches("what_else", ts.without(tagAsks))) && ts.without(tagAsks).idle("more", "not", "several", "question", "recommend", "advice", "look", "create", "say", tagNumber) && last != nil && len(p.in.Draft) == 0 && !open:
		return p.more(last, ts)
	case ts.has("undo") && ts.all("undo", "cancel", "it", "that", "past", "de", "ba", "run") && !open:
		return Bundle{Act: Decide, Decision: Decision{Action: "cancel", Undoes: true}}, true
	case ts.has("cancel") && ts.all("cancel", "draft", "it", "that", "yes", "neg"),
		len(p.in.Draft) > 0 && ts.has("neg") && ts.all("neg", "confirm", "create", "delete", "set", "send", "connect", "run") && !ts.has("needless") &&
			(!p.has("wavering") || !ts.has("run", "confirm")): // "先别执行" leaves the draft standing
		if open {
			return Bundle{Act: Drop}, true
		}
		return Bundle{Act: Decide, Decision: Decision{Action: "cancel"}}, true
	case hesitant, open && (!ts.all("confirm") || slices.ContainsFunc(last.Open, takesAYes)):
		return Bundle{}, false
	case ts.has("confirm") && ts.all("confirm", "yes", "it", "that", "draft", "create_alone", "run"):
		return Bundle{Act: Decide, Decision: Decision{Action: "confirm"}}, true
	case ts.all("yes"), len(p.in.Draft) > 0 && ts.all("yes", "go", "create_alone", "send", "direct", "it"):
		return Bundle{Act: Decide, Decision: Decision{Action: "confirm", Casual: true}}, true
	}
	return Bundle{}, false
}

func takesAYes(q session.Question) bool { return slices.Contains(yesOrNo, q.About) }

var yesOrNo = []session.Doubt{session.Remainder, session.Report, session.Collision}

// decisionOn reads "批准 P-12". Anything less plain only shows the plan.
func (p *parser) decisionOn(plan *token, said tokens) (Bundle, bool) {
	d := Decision{Action: "show", Plan: int64(plan.n)}
	ts := said.without("polite", "le", "me", "ba", "yes", tagPlan)
	i := slices.Index(said, plan)
	for _, word := range []struct {
		part   tag
		action string
	}{{"approve", "approve"}, {"confirm", "confirm"}, {"undo", "cancel"}, {"cancel", "cancel"}, {"retry", "retry"}, {"proceed", "confirm"}, {"close", "close"}} {
		if said.has(word.part) && ts.all(word.part) && len(said.only(tagPlan)) == 1 {
			d.Action, d.Undoes = word.action, word.part == "undo"
			break
		}
	}
	if verb := said.index("reject"); verb >= 0 && verb <= 2 && said[:max(i, verb)+1].all("reject", "polite", "me", tagPlan) && !said.has(tagAsks) {
		d.Action = "reject"
		if reason := said[max(i, verb)+1:].trim("reason_field", tagColon, "is"); len(reason) > 0 {
			d.Reason = p.span(reason[0].start, len(p.text))
		}
	}
	return Bundle{Act: Decide, Decision: d}, d.Action != "show" || said.idle(tagPlan, "look", "question", "progress", "approve", "confirm", "neg", tagAsks)
}

// more repeats the last request from where its list ended, under its limits.
func (p *parser) more(last *session.Request, ts tokens) (Bundle, bool) {
	b := Bundle{Steps: slices.Clone(last.Steps), Limits: restrictionsOf(last)}
	if len(b.Steps) == 0 || p.in.Shelf.Project(b.Steps[0].Project) == nil && b.Steps[0].Project != 0 {
		return b, false
	}
	if slices.ContainsFunc(b.Steps, writes) {
		b.Limits = b.Limits.Cap(boundary.Recommendation)
		b.Steps = []action.Step{{Operation: action.QueryAnswer, Project: b.Steps[0].Project, Query: &action.Query{Topic: action.AdviseNext}}}
		b.Limits.Cues = append(b.Limits.Cues, boundary.Cue{Kind: boundary.Musing, Words: p.words(ts)})
		if last.Steps[0].Operation != action.SourceOnboard {
			return b, true
		}
		b.Steps[0].Query.Topic = action.AdviseSources
	}
	step := b.Steps[len(b.Steps)-1]
	query := *step.Query
	query.Offset = max(p.in.Pending.Shown.First-1, 0) + len(p.in.Pending.Shown.Entries)
	if n := ts.first(tagNumber); n != nil {
		query.Count = n.n
	}
	step.Query = &query
	b.Steps, b.Project = []action.Step{step}, step.Project
	return b, true
}

func writes(s action.Step) bool { return s.Operation.Writes() }

// restrictionsOf carries a request's limits into its follow-up. A go-ahead is
// not carried: it was given for the request as it then stood.
func restrictionsOf(last *session.Request) boundary.Limits {
	limits := boundary.Limits{}.Under(last.Limits)
	limits.Cues = slices.DeleteFunc(limits.Cues, func(c boundary.Cue) bool {
		return c.Kind == boundary.GoAhead || c.Kind == boundary.Lasting || c.Kind == boundary.Lift
	})
	return limits
}

// followUp reads a message with no subject of its own as a correction of the
// previous request's project or level.
func (p *parser) followUp() (Bundle, bool) {
	last := p.in.Pending.Last
	if last == nil || len(last.Steps) == 0 || p.amends || p.cues.has(boundary.Lasting) {
		return Bundle{}, false
	}
	var said tokens
	bareVerb := false
	for _, pt := range p.parts {
		switch {
		case pt.facts != nil:
			said = append(said, pt.facts.ts...)
		case p.restates(pt, last):
			bareVerb = true
		default:
			return Bundle{}, false
		}
	}
	hadWrite := slices.ContainsFunc(last.Steps, writes)

	if p.named != nil && (said.has("wrong", "is", "ma") || p.has("wrong", "retract")) && said.idle(tagProject, "project", "group", "send", "it", "wrong", "ask", "say", "look", "not", "neg", "set", "retract", "create", "turn_into", tagWord) {
		return p.redo(last, restrictionsOf(last), true)
	}
	if p.cues.has(boundary.AdviceOnly, boundary.ForbidDraft) && len(p.in.Draft) > 0 && !(&facts{ts: said}).topical() && !said.has(tagItem) && !p.has("next") {
		said = nil // whatever else it says, it takes the draft back
	}
	if !hadWrite || !said.idle(slices.Concat(asideWords, []tag{"neg", "not", "wrong", "it", "turn_into", "per", "connect", "retract", "task", "requirement"})...) {
		return Bundle{}, false
	}
	p.cues = append(p.cues, p.prohibitionCues()...)
	limits := boundary.Read(p.cues)
	switch {
	case limits.Ceiling == boundary.Recommendation && limits.Said(boundary.AdviceOnly, boundary.ForbidDraft), len(limits.Forbidden) > 0:
		return p.redo(last, limits, true)
	case limits.Ceiling == boundary.Recommendation:
		return p.redo(last, limits, false) // asking what the bot thinks of a draft leaves it standing
	case limits.Wish != 0 || bareVerb:
		return p.redo(last, limits, false)
	}
	return Bundle{}, false
}

// restates reports whether a part only repeats the last request's verb: "那就建吧".
func (p *parser) restates(pt *part, last *session.Request) bool {
	same := len(last.Steps) == 1 && last.Steps[0].Operation == pt.Operation
	named := p.has(tagItem, tagOrdinal, tagCandidate, "det") && !p.has("draft") || p.has(tagItem, tagOrdinal)
	return same && !named && pt.Operation.Tool() == "" && len(pt.Slots) <= 1 && pt.Slots[pt.slotFor(action.Title)] == "" && pt.Operation != action.TaskUpdate && len(p.in.Draft) == 0
}

// redo asks the previous request again, under other limits or in another project.
func (p *parser) redo(last *session.Request, limits boundary.Limits, replaces bool) (Bundle, bool) {
	p.parts, p.cues, p.prohibitions, p.leftovers, p.margins = partsOf(last.Steps), nil, nil, nil, nil
	for _, pt := range p.parts {
		if p.named == nil || pt.Project == p.named.project {
			continue
		}
		pt.Project = p.named.project
		if pt.Query != nil {
			query := *pt.Query
			query.Offset, query.Everywhere = 0, false
			pt.Query = &query
		}
		if item := p.in.Shelf.Item(pt.Target()); item != nil && item.Project != pt.Project {
			pt.Slots = pt.Slots.With(pt.Operation.Spec().Target, "")
		}
	}
	b := p.assemble()
	if slices.ContainsFunc(last.Steps, func(s action.Step) bool { return s.Operation.Outside() }) {
		limits = limits.Cap(boundary.Draft) // arguments from an earlier message are shown before they are used
	}
	b.Limits, b.Replaces = limits, replaces
	return b, true
}
