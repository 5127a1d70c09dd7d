package intent

import (
	"cmp"
	"maps"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/session"
)

// attributes are the slot values found in some tokens.
type attributes struct {
	slots  action.Slots
	doubts []session.Question
	// shift moves the due date by that many days.
	shift int
	// people are the assignee's possible readings.
	people []project.PersonID
	// words are what the assignee was called.
	words string
	rest  tokens
	// implied is set when no known verb or field stated the value.
	implied bool
	// fromNews is set when the status is one that an earlier clause told of.
	fromNews bool
}

func (a attributes) found() bool {
	return len(a.slots) > 0 || len(a.doubts) > 0 || a.shift != 0 || len(a.people) > 0
}

var (
	statusTags   = []tag{"todo", "doing", "blocked", "done"}
	priorityTags = []tag{"p0", "p1", "p2", "p3"}
	fieldSlots   = map[tag]action.Slot{
		"title_field": action.Title, "rename": action.Title, "note_field": action.Note,
		"description_field": action.Description, "summary_field": action.Summary,
		"due_field": action.Due, "assignee_field": action.Assignee, "priority_field": action.Priority,
	}
)

func statusOf(t *token) project.Status {
	if i := slices.IndexFunc(statusTags, func(s tag) bool { return t.is(s) }); i >= 0 {
		return project.Statuses[i]
	}
	return ""
}

func priorityOf(t *token) project.Priority {
	if i := slices.IndexFunc(priorityTags, func(s tag) bool { return t.is(s) }); i >= 0 {
		return project.Priorities[i]
	}
	return ""
}

func slotOf(t *token) action.Slot {
	if t == nil {
		return ""
	}
	for _, own := range t.tags {
		if slot, ok := fieldSlots[own]; ok {
			return slot
		}
	}
	return ""
}

// attributesIn reads "due Friday", "给小王" and the like. When lax, a bare name,
// day or priority counts too, as in the list after a new task's title.
func (p *parser) attributesIn(ts tokens, lax bool) attributes {
	a := attributes{slots: action.Slots{}}
	_, a.rest = p.take("place", slices.DeleteFunc(slices.Clone(ts), func(t *token) bool { return t.is("polite", "direct") && !t.is("let") }))

	for _, match := range p.takeStated("clear", &a) {
		a.slots[slotOf(match.first(fields...))] = action.Cleared
	}
	for _, match := range p.takeStated("priority", &a) {
		a.slots[action.Priority] = string(cmp.Or(priorityOf(match.only(priorityTags...).last()), project.Priorities[0]))
	}
	for _, match := range p.takeStated("due", &a) {
		p.readDue(&a, match.first(tagDate), match.has("advance"), match.has("postpone", "advance", "back"))
	}
	for _, match := range p.takeStated("status", &a) {
		a.slots[action.Status] = string(statusOf(match.only(statusTags...).last()))
	}
	for _, match := range p.takeStated("assignee", &a) {
		p.readAssignee(&a, match.first(tagPerson, "me", "to_me", "mine"))
	}
	if i := a.rest.index("or"); i >= 0 && a.rest.at(i+1).is(tagDate) && a.slots[action.Due] != "" {
		delete(a.slots, action.Due) // "周五或者下周一" is for the person to settle
		a.doubts = append(a.doubts, missing(action.Due))
	}
	p.readUnknowns(&a)
	for _, link := range a.rest.only(tagURL) {
		a.slots = a.slots.Adding(action.Evidence, p.value(link))
	}
	if a.rest.has(tagURL) {
		a.rest = a.rest.without(tagURL, "evidence_field", "url_field", "attach")
	}
	if lax && a.rest.idle(tagPerson, "mine", tagDate, "p0", "p1", "p2", "p3", "deliver", "do", "before", "by") {
		p.readBare(&a)
	}
	return a
}

// takeStated removes the matches that state a value. One followed by 的 only
// describes something: "小王负责的任务".
func (p *parser) takeStated(name string, a *attributes) []tokens {
	found, rest := p.take(name, a.rest)
	for _, match := range found {
		before, after := a.rest.at(slices.Index(a.rest, match[0])-1), a.rest.at(slices.Index(a.rest, match.last())+1)
		if after.is("de") || p.spares(before, match) {
			return nil
		}
	}
	a.rest = rest
	return found
}

// spares reports whether a match is ruled out for the write before it: "别给小王".
func (p *parser) spares(before *token, match tokens) bool {
	last := p.lastWrite()
	return before.is("neg", "not") && last != nil && last.Operation.Makes() && !match.has(tagItem)
}

func (p *parser) readDue(a *attributes, t *token, earlier, relative bool) {
	day, exact := t.date.Day()
	switch {
	case exact:
		a.slots[action.Due] = string(project.DateOf(day))
	case t.date.Days > 0 && earlier:
		a.shift = -t.date.Days
	case t.date.Days > 0 && relative:
		a.shift = t.date.Days
	case !t.date.To.IsZero() && t.end < len(p.folded) && p.folded[t.end] == '内':
		a.slots[action.Due] = string(project.DateOf(t.date.To))
	default:
		a.doubts = append(a.doubts, session.Question{About: session.UnreadableSlot, Slot: action.Due, Words: p.value(t)})
	}
}

func (p *parser) readAssignee(a *attributes, t *token) {
	a.people, a.words = t.people, p.value(t)
	if !t.is(tagPerson) {
		a.people = []project.PersonID{p.in.Speaker}
	}
}

// readUnknowns notices a person or a day that was given but cannot be read.
func (p *parser) readUnknowns(a *attributes) {
	who := func(t *token) {
		a.doubts = append(a.doubts, session.Question{About: session.WhoIs, Slot: action.Assignee, Words: p.value(t)})
	}
	for _, match := range p.takeStated("unknown_assignee", a) {
		who(match.first(tagWord))
	}
	for i, t := range a.rest {
		before, after := a.rest.at(i-1), a.rest.at(i+1)
		if p.looksLikeName(t) && (before.is("for", "let", "give") && !after.is(tagWord, "de") || before == nil && after.is("do")) {
			who(t)
			a.rest = a.rest.cut(i, i+1).without("give", "do")
			break
		}
	}
	if from, to, ok := p.find("unreadable_due", a.rest); ok && a.slots[action.Due] == "" {
		if !a.rest[from].is(tagWord) {
			to = len(a.rest)
		}
		words := p.words(a.rest[from:to].trim("set", "due_field", "is", "to", "by", "deliver", tagColon))
		a.doubts = append(a.doubts, session.Question{About: session.UnreadableSlot, Slot: action.Due, Words: words})
		a.rest = a.rest.cut(from, to)
	}
}

func (p *parser) readBare(a *attributes) {
	for _, t := range a.rest {
		switch {
		case (t.is(tagPerson, "mine") || t.is("me") && t == a.rest.last() && p.standsApart(t)) && len(a.people) == 0:
			p.readAssignee(a, t)
		case t.is(tagDate):
			p.readDue(a, t, false, false)
		case t.is(priorityTags...) && !t.is("inside"):
			a.slots[action.Priority] = string(priorityOf(t))
		}
	}
	if a.found() {
		a.rest = nil
	}
}

// standsApart reports whether a token has a comma or a Chinese space before it.
func (p *parser) standsApart(t *token) bool {
	return t.spaced && !t.latin || slices.Contains(p.folded[max(t.start-2, 0):t.start], ',')
}

// onlyAttributes reports whether the tokens give slot values and nothing else.
func (p *parser) onlyAttributes(ts tokens, lax bool) bool {
	a := p.attributesIn(ts, lax)
	return (a.found() || ts.has(tagProject)) && a.rest.idle("create_alone", "set")
}

// apply gives a step the attributes that its operation has a slot for.
func (pt *part) apply(a attributes) {
	for _, slot := range slices.Sorted(maps.Keys(a.slots)) {
		pt.set(slot, a.slots[slot])
	}
	if len(a.people) > 0 && pt.takes(action.Assignee) {
		pt.people, pt.called = a.people, a.words
		pt.set(action.Assignee, string(a.people[0]))
	}
	for _, doubt := range a.doubts {
		if pt.takes(doubt.Slot) {
			pt.Slots = pt.Slots.With(doubt.Slot, "")
			pt.doubts = append(pt.doubts, doubt)
		}
	}
	pt.shift += a.shift
}
