package intent

import (
	"cmp"
	"maps"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/intent/tag"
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
	statusTags   = []tag.Tag{tag.Todo, tag.Doing, tag.Blocked, tag.Done}
	priorityTags = []tag.Tag{tag.P0, tag.P1, tag.P2, tag.P3}
	fieldSlots   = labels{
		{tag.Rename, action.Title}, {tag.TitleField, action.Title}, {tag.AssigneeField, action.Assignee},
		{tag.DueField, action.Due}, {tag.PriorityField, action.Priority}, {tag.NoteField, action.Note},
		{tag.DescriptionField, action.Description}, {tag.SummaryField, action.Summary},
	}
)

// labels say which slot a word introduces. The first that fits counts.
type labels []struct {
	word tag.Tag
	slot action.Slot
}

func (ls labels) of(t *token) action.Slot {
	for _, l := range ls {
		if t.is(l.word) {
			return l.slot
		}
	}
	return ""
}

func statusOf(t *token) project.Status {
	if i := slices.IndexFunc(statusTags, func(s tag.Tag) bool { return t.is(s) }); i >= 0 {
		return project.Statuses[i]
	}
	return ""
}

func priorityOf(t *token) project.Priority {
	if i := slices.IndexFunc(priorityTags, func(s tag.Tag) bool { return t.is(s) }); i >= 0 {
		return project.Priorities[i]
	}
	return ""
}

func slotOf(t *token) action.Slot { return fieldSlots.of(t) }

// attributesIn reads "due Friday", "给小王" and the like. When lax, a bare name,
// day or priority counts too, as in the list after a new task's title.
func (p *parser) attributesIn(ts tokens, lax bool) attributes {
	a := attributes{slots: action.Slots{}}
	_, a.rest = p.take("place", slices.DeleteFunc(slices.Clone(ts), func(t *token) bool { return t.is(tag.Polite, tag.Direct) && !t.is(tag.Let) }))

	for _, match := range p.takeStated("clear", &a) {
		a.slots[slotOf(match.first(fields...))] = action.Cleared
	}
	for _, match := range p.takeStated("priority", &a) {
		a.slots[action.Priority] = string(cmp.Or(priorityOf(match.only(priorityTags...).last()), project.Priorities[0]))
	}
	for _, match := range p.takeStated("due", &a) {
		p.readDue(&a, match.first(tag.Date), match.has(tag.Advance), match.has(tag.Postpone, tag.Advance, tag.Back))
	}
	for _, match := range p.takeStated("status", &a) {
		a.slots[action.Status] = string(statusOf(match.only(statusTags...).last()))
	}
	for _, match := range p.takeStated("assignee", &a) {
		p.readAssignee(&a, match.first(tag.Person, tag.Me, tag.ToMe, tag.Mine))
	}
	if i := a.rest.index(tag.Or); i >= 0 && a.rest.at(i+1).is(tag.Date) && a.slots[action.Due] != "" {
		delete(a.slots, action.Due) // "周五或者下周一" is for the person to settle
		a.doubts = append(a.doubts, missing(action.Due))
	}
	p.readUnknowns(&a)
	for _, link := range a.rest.only(tag.URL) {
		a.slots = a.slots.Adding(action.Evidence, p.value(link))
	}
	if a.rest.has(tag.URL) {
		a.rest = a.rest.without(tag.URL, tag.EvidenceField, tag.URLField, tag.Attach)
	}
	if lax && a.rest.idle(tag.Person, tag.Mine, tag.Date, tag.P0, tag.P1, tag.P2, tag.P3, tag.Deliver, tag.Do, tag.Before, tag.By) {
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
		if after.is(tag.De) || p.spares(before, match) {
			return nil
		}
	}
	a.rest = rest
	return found
}

// spares reports whether a match is ruled out for the write before it: "别给小王".
func (p *parser) spares(before *token, match tokens) bool {
	last := p.lastWrite()
	return before.is(tag.Neg, tag.Not) && last != nil && last.Operation.Makes() && !match.has(tag.Item)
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
	if !t.is(tag.Person) {
		a.people = []project.PersonID{p.in.Speaker}
	}
}

// readUnknowns notices a person or a day that was given but cannot be read.
func (p *parser) readUnknowns(a *attributes) {
	who := func(t *token) {
		a.doubts = append(a.doubts, session.Question{About: session.WhoIs, Slot: action.Assignee, Words: p.value(t)})
	}
	for _, match := range p.takeStated("unknown_assignee", a) {
		who(match.first(tag.Word))
	}
	for i, t := range a.rest {
		before, after := a.rest.at(i-1), a.rest.at(i+1)
		if p.looksLikeName(t) && (before.is(tag.For, tag.Let, tag.Give) && !after.is(tag.Word, tag.De) || before == nil && after.is(tag.Do)) {
			who(t)
			a.rest = a.rest.cut(i, i+1).without(tag.Give, tag.Do)
			break
		}
	}
	if from, to, ok := p.find("unreadable_due", a.rest); ok && a.slots[action.Due] == "" {
		if !a.rest[from].is(tag.Word) {
			to = len(a.rest)
		}
		words := p.words(a.rest[from:to].trim(tag.Set, tag.DueField, tag.Is, tag.To, tag.By, tag.Deliver, tag.Colon))
		a.doubts = append(a.doubts, session.Question{About: session.UnreadableSlot, Slot: action.Due, Words: words})
		a.rest = a.rest.cut(from, to)
	}
}

func (p *parser) readBare(a *attributes) {
	for _, t := range a.rest {
		switch {
		case (t.is(tag.Person, tag.Mine) || t.is(tag.Me) && t == a.rest.last() && p.standsApart(t)) && len(a.people) == 0:
			p.readAssignee(a, t)
		case t.is(tag.Date):
			p.readDue(a, t, false, false)
		case t.is(priorityTags...) && !t.is(tag.Inside):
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
	return (a.found() || ts.has(tag.NamedProject)) && a.rest.idle(tag.CreateAlone, tag.Set)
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
