package intent

import (
	"slices"
	"strings"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/intent/tag"
	"larkgate/session"
)

// wholeMessage reads the messages that count only when they say nothing else:
// a yes, a no, a word on a numbered plan, "stop" and "more".
func (p *parser) wholeMessage() (Bundle, bool) {
	said := p.all.without(tag.Filler, tag.Particle, tag.Thanks, tag.Comma, tag.Stop, tag.Paren)
	if plan := said.first(tag.Plan); plan != nil {
		return p.decisionOn(plan, said)
	}
	ts := said.without(tag.Polite, tag.Le, tag.Me, tag.Or)
	last := p.in.Pending.Last
	open := last != nil && len(last.Open) > 0
	// "我确认一下" means "let me check", and "ok…" is no plain yes.
	hesitant := p.has(tag.Briefly) && !ts.has(tag.Yes) || strings.Contains(p.in.Text, "…") || strings.Contains(p.in.Text, "..") ||
		p.has(tag.Not, tag.Wavering) || said.last().is(tag.Or)
	switch {
	case len(ts) == 0:
		return Bundle{}, false
	case p.matches("stop", ts) && !ts.has(tag.Ma):
		return Bundle{Act: Stop}, true
	case (ts.has(tag.More) || p.matches("what_else", ts.without(tag.QuestionMark))) && ts.without(tag.QuestionMark).idle(tag.More, tag.Not, tag.Several, tag.Question, tag.Recommend, tag.Advice, tag.Look, tag.Create, tag.Say, tag.Number) && last != nil && len(p.in.Draft) == 0 && !open:
		return p.more(last, ts)
	case ts.has(tag.Undo) && ts.all(tag.Undo, tag.Cancel, tag.It, tag.That, tag.Past, tag.De, tag.Ba, tag.Run) && !open:
		return Bundle{Act: Decide, Decision: Decision{Action: "cancel", Undoes: true}}, true
	case ts.has(tag.Cancel) && ts.all(tag.Cancel, tag.Draft, tag.It, tag.That, tag.Yes, tag.Neg),
		len(p.in.Draft) > 0 && ts.has(tag.Neg) && ts.all(tag.Neg, tag.Confirm, tag.Create, tag.Delete, tag.Set, tag.Send, tag.Connect, tag.Run) && !ts.has(tag.Needless) &&
			(!p.has(tag.Wavering) || !ts.has(tag.Run, tag.Confirm)): // "先别执行" leaves the draft standing
		if open {
			return Bundle{Act: Drop}, true
		}
		return Bundle{Act: Decide, Decision: Decision{Action: "cancel"}}, true
	case hesitant, open && (!ts.all(tag.Confirm) || slices.ContainsFunc(last.Open, takesAYes)):
		return Bundle{}, false
	case ts.has(tag.Confirm) && ts.all(tag.Confirm, tag.Yes, tag.It, tag.That, tag.Draft, tag.CreateAlone, tag.Run):
		return Bundle{Act: Decide, Decision: Decision{Action: "confirm"}}, true
	case ts.all(tag.Yes), len(p.in.Draft) > 0 && ts.all(tag.Yes, tag.Go, tag.CreateAlone, tag.Send, tag.Direct, tag.It):
		return Bundle{Act: Decide, Decision: Decision{Action: "confirm", Casual: true}}, true
	}
	return Bundle{}, false
}

func takesAYes(q session.Question) bool { return slices.Contains(yesOrNo, q.About) }

var yesOrNo = []session.Doubt{session.Remainder, session.Report, session.Collision}

// decisionOn reads "批准 P-12". Anything less plain only shows the plan.
func (p *parser) decisionOn(plan *token, said tokens) (Bundle, bool) {
	d := Decision{Action: "show", Plan: int64(plan.n)}
	ts := said.without(tag.Polite, tag.Le, tag.Me, tag.Ba, tag.Yes, tag.Plan)
	i := slices.Index(said, plan)
	for _, word := range []struct {
		part   tag.Tag
		action string
	}{{tag.Approve, "approve"}, {tag.Confirm, "confirm"}, {tag.Undo, "cancel"}, {tag.Cancel, "cancel"}, {tag.Retry, "retry"}, {tag.Proceed, "confirm"}, {tag.Close, "close"}} {
		if said.has(word.part) && ts.all(word.part) && len(said.only(tag.Plan)) == 1 {
			d.Action, d.Undoes = word.action, word.part == tag.Undo
			break
		}
	}
	if verb := said.index(tag.Reject); verb >= 0 && verb <= 2 && said[:max(i, verb)+1].all(tag.Reject, tag.Polite, tag.Me, tag.Plan) && !said.has(tag.QuestionMark) {
		d.Action = "reject"
		if reason := said[max(i, verb)+1:].trim(tag.ReasonField, tag.Colon, tag.Is); len(reason) > 0 {
			d.Reason = p.span(reason[0].start, len(p.text))
		}
	}
	return Bundle{Act: Decide, Decision: d}, d.Action != "show" || said.idle(tag.Plan, tag.Look, tag.Question, tag.Progress, tag.Approve, tag.Confirm, tag.Neg, tag.QuestionMark)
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
	if n := ts.first(tag.Number); n != nil {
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

	if p.named != nil && (said.has(tag.Wrong, tag.Is, tag.Ma) || p.has(tag.Wrong, tag.Retract)) && said.idle(tag.NamedProject, tag.Project, tag.Group, tag.Send, tag.It, tag.Wrong, tag.Ask, tag.Say, tag.Look, tag.Not, tag.Neg, tag.Set, tag.Retract, tag.Create, tag.TurnInto, tag.Word) {
		return p.redo(last, restrictionsOf(last), true)
	}
	if p.cues.has(boundary.AdviceOnly, boundary.ForbidDraft) && len(p.in.Draft) > 0 && !(&facts{ts: said}).topical() && !said.has(tag.Item) && !p.has(tag.Next) {
		said = nil // whatever else it says, it takes the draft back
	}
	if !hadWrite || !said.idle(slices.Concat(asideWords, []tag.Tag{tag.Neg, tag.Not, tag.Wrong, tag.It, tag.TurnInto, tag.Per, tag.Connect, tag.Retract, tag.Task, tag.Requirement})...) {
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
	named := p.has(tag.Item, tag.Ordinal, tag.Candidate, tag.Det) && !p.has(tag.Draft) || p.has(tag.Item, tag.Ordinal)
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
