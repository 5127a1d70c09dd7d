package intent

import (
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/intent/tag"
	"larkgate/internal/project"
	"larkgate/session"
)

// answer reads the message as the answer to the open questions. A new request
// in place of an answer is taken as new.
func (p *parser) answer() (Bundle, bool) {
	last := p.in.Pending.Last
	if last == nil || len(last.Open) == 0 || len(last.Steps) == 0 {
		return Bundle{}, false
	}
	if len(p.clauses) > 0 && p.withdraws(p.clauses[0]) && !p.has(tag.Item, tag.Person, tag.Date, tag.NamedProject) {
		return Bundle{}, false
	}
	a := *p // read on a copy, which is dropped if the message is no answer
	a.parts = partsOf(last.Steps)
	inherited := slices.Clone(a.parts)
	for _, q := range last.Open {
		pt := a.parts[min(q.Step, len(a.parts)-1)]
		if q.About != session.WhichProject && q.About != session.UnknownProject {
			pt.doubts = append(pt.doubts, q)
		}
	}
	for _, pt := range a.parts {
		pt.inherited = true
	}

	if said := p.said(); !a.answerWithArguments(said) && !a.answerWithValues(said, last.Open) && !a.answerWithText(inherited) {
		return Bundle{}, false
	}
	a.parts, a.amends = inherited, last.Amends
	b := a.assemble()
	b.Limits = b.Limits.Under(restrictionsOf(last))
	if b.Limits.Wish != boundary.Execute {
		b.Limits.Wish = min(last.Limits.Wish, boundary.Draft)
	}
	*p = a
	return b, true
}

// answerWithValues takes an answer made of names, days and IDs. Each fills a
// slot only if exactly one open question could mean it.
func (p *parser) answerWithValues(said tokens, open []session.Question) bool {
	if len(said) == 1 && said[0].is(tag.Number, tag.Ordinal) && len(open) == 1 {
		if n, options := said[0].n, open[0].Options; n >= 1 && n <= len(options) {
			return p.answerWithValues(p.relex(options[n-1].Says), open)
		}
	}
	if said.has(tag.Yes, tag.SkipIt, tag.Confirm) && said.all(tag.Yes, tag.SkipIt, tag.Confirm, tag.It, tag.Le, tag.Polite) {
		p.insists = p.dismiss(session.Collision)
		return p.dismiss(session.Remainder, session.Report) || p.insists
	}
	if said.has(tag.Dunno) && said.idle(tag.Dunno) {
		return true // the question stays open
	}
	if i := said.index(tag.Item); said.at(i-1).is(tag.Not, tag.Neg) || said.at(i-1).is(tag.Wrong) && p.folded[said[i-1].start] == '不' {
		return true // "不是T-2" does not say which it is
	}
	if said.has(tag.Create) && said.has(nouns...) && !said.has(tag.NamedProject) {
		return false
	}
	values := []tag.Tag{tag.NamedProject, tag.Item, tag.Ordinal, tag.Candidate, tag.Person, tag.Date, tag.Role, tag.URL}
	refs, rest := p.referencesIn(said)
	if word := rest.only(tag.Word); len(word) == 1 && word[0].end-word[0].start == 1 {
		rest = rest.without(tag.Word) // a stray verb, as in "放积分商城"
	}
	if !rest.idle(slices.Concat(values, fields, priorityTags, []tag.Tag{tag.Project, tag.Wrong, tag.Before, tag.Set, tag.Give, tag.Do, tag.Named, tag.Create, tag.TurnInto, tag.Task})...) && !p.echoesName(rest, open) {
		return false
	}

	answered := false
	if p.noteProject(said); p.named != nil && slices.ContainsFunc(open, asksProject) {
		for _, pt := range p.parts {
			if pt.Target() == "" {
				pt.Project, answered = p.named.project, true
			}
		}
	}
	if pt, _ := p.only(func(pt *part, q session.Question) bool {
		return q.Slot == pt.Operation.Spec().Target && q.About != session.Remainder
	}); pt != nil && len(refs) == 1 {
		answered = p.retarget(pt, refs[0]) || answered
	}
	if pt, _ := p.only(about(action.Name)); pt != nil && len(refs) == 1 && refs[0].candidate != nil {
		pt.set(action.Name, refs[0].candidate.Candidate)
		answered = true
	}
	if pt, q := p.only(about(action.Assignee, action.Person)); pt != nil && said.has(tag.Person, tag.Me) {
		who := said.only(tag.Person, tag.Me).last()
		p.name(pt, q.Slot, who)
		if q.About == session.WhoIs && !p.knownName(q.Words) && len(who.people) <= 1 {
			p.aliases = append(p.aliases, Alias{Person: project.PersonID(pt.Slots[q.Slot]), Name: q.Words})
		}
		answered = true
	}
	if pt, _ := p.only(about(action.Due)); pt != nil && said.has(tag.Date) {
		a := attributes{slots: action.Slots{}}
		p.readDue(&a, said.first(tag.Date), false, true)
		pt.doubts = slices.DeleteFunc(pt.doubts, func(q session.Question) bool { return q.Slot == action.Due })
		pt.apply(a)
		answered = true
	}
	if pt, _ := p.only(about(action.Priority)); pt != nil && said.has(priorityTags...) {
		pt.set(action.Priority, string(priorityOf(said.first(priorityTags...))))
		answered = true
	}
	if pt, q := p.only(about(action.Role, action.ToRole)); pt != nil && said.has(tag.Role) {
		pt.set(q.Slot, string(said.first(tag.Role).role))
		answered = true
	}
	if pt, q := p.only(about(action.Evidence, action.URL)); pt != nil && said.has(tag.URL) {
		for _, link := range said.only(tag.URL) {
			pt.set(q.Slot, p.value(link))
		}
		answered = true
	}
	return answered
}

// echoesName allows "小王是@王小川", where the unknown word is the one asked about.
func (p *parser) echoesName(ts tokens, open []session.Question) bool {
	word := ts.first(tag.Word)
	return word != nil && ts.idle(tag.Word, tag.Person) &&
		slices.ContainsFunc(open, func(q session.Question) bool { return q.About == session.WhoIs && q.Words == p.value(word) })
}

func (p *parser) knownName(name string) bool {
	return slices.ContainsFunc(p.in.People.All(), func(person project.Person) bool { return slices.Contains(person.Names(), name) })
}

func (p *parser) relex(text string) tokens {
	in := p.in
	in.Text = text
	fresh := p.planner.newParser(in)
	p.text, p.folded, p.source, p.offsets = fresh.text, fresh.folded, fresh.source, fresh.offsets
	p.all, p.present, p.firsts = fresh.all, fresh.present, fresh.firsts
	return fresh.all
}

func about(slots ...action.Slot) func(*part, session.Question) bool {
	return func(_ *part, q session.Question) bool { return slices.Contains(slots, q.Slot) }
}

// only returns the one doubt that passes the test, if there is exactly one.
func (p *parser) only(test func(*part, session.Question) bool) (found *part, doubt session.Question) {
	for _, pt := range p.parts {
		for _, q := range pt.doubts {
			if !test(pt, q) {
				continue
			}
			if found != nil {
				return nil, session.Question{}
			}
			found, doubt = pt, q
		}
	}
	return found, doubt
}

func (p *parser) dismiss(kinds ...session.Doubt) bool {
	dismissed := false
	for _, pt := range p.parts {
		before := len(pt.doubts)
		pt.doubts = slices.DeleteFunc(pt.doubts, func(q session.Question) bool { return slices.Contains(kinds, q.About) })
		dismissed = dismissed || len(pt.doubts) < before
	}
	return dismissed
}

func (p *parser) retarget(pt *part, ref reference) bool {
	if ref.item == nil {
		return false
	}
	pt.doubts = slices.DeleteFunc(pt.doubts, func(q session.Question) bool { return q.Slot == pt.Operation.Spec().Target })
	switch kind := pt.Operation.Spec().Acts; {
	case pt.Query != nil:
		query := *pt.Query
		query.Items = []project.ItemID{ref.item.ID}
		if query.Topic != action.Cause && query.Topic != action.Chain {
			query.Topic = action.OneItem
		}
		pt.Query, pt.Project = &query, ref.item.Project
		return true
	case pt.Operation.Spec().Amends:
		pt.Operation = updates(ref)
	case kind != "" && kind != ref.item.Kind:
		return false
	}
	pt.aim(ref)
	return true
}

// textSlots are those that any words can fill.
var textSlots = []action.Slot{
	action.Title, action.Name, action.Summary, action.Description, action.Note,
	action.Blockers, action.Check, action.Background, action.Evidence,
}

// answerWithText reads the clauses with the open steps before them, as if the
// person had gone on writing. It reports false if they start something new.
func (p *parser) answerWithText(inherited []*part) bool {
	type gap struct {
		pt   *part
		slot action.Slot
	}
	var gaps []gap
	for _, pt := range inherited {
		for _, q := range pt.doubts {
			if slices.Contains(textSlots, q.Slot) {
				gaps = append(gaps, gap{pt, q.Slot})
			}
		}
	}
	before := stepsOf(inherited)
	for i, c := range p.clauses {
		// Several open texts are filled only by as many clauses, in order. The
		// slots of one step have an order of their own.
		oneStep := len(gaps) > 0 && gaps[0].pt == gaps[len(gaps)-1].pt
		if i < len(gaps) && (oneStep || len(gaps) == len(p.clauses)) {
			gaps[i].pt.awaiting, gaps[i].pt.inherited = gaps[i].slot, true
			p.parts = append(slices.DeleteFunc(p.parts, func(pt *part) bool { return pt == gaps[i].pt }), gaps[i].pt)
		}
		p.read(c)
	}
	for _, pt := range p.parts {
		if !slices.Contains(inherited, pt) && (pt.facts == nil || pt.facts.asked && pt.facts.topical()) {
			return false
		}
	}
	if !slices.EqualFunc(before, stepsOf(inherited), action.Step.Same) {
		p.dismiss(session.WhatChange)
		return true
	}
	// Text that fits several questions fills none; they are asked again.
	return len(gaps) > 1 && len(p.cues) == 0
}

func stepsOf(parts []*part) []action.Step {
	steps := make([]action.Step, len(parts))
	for i, pt := range parts {
		steps[i] = pt.Step
	}
	return steps
}
