package intent

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/intent/dates"
	"larkgate/internal/project"
)

// soon is how many days ahead "what is coming due" looks.
const soon = 7

// filtered is a condition with the place of its words.
type filtered struct {
	action.Condition
	from, to int
}

// takeConditions reads the phrases that filter a list, and puts on the query those that sort or group it.
func (r *reader) takeConditions(ts tokens, query *action.Query) []action.Condition {
	var found []filtered
	present := ts.sketch()
	for {
		var best match
		var by *filter
		for i := range r.filters {
			f := &r.filters[i]
			if m := f.patterns.findIn(ts, &present); len(m.took) > 0 && m.better(best) && r.plainly(f, m, ts) {
				best, by = m, f
			}
		}
		if by == nil {
			break
		}
		best.took.mark(true)
		switch {
		case by.Sort != nil:
			query.Sort = *by.Sort
			ts.take("sort", "in_order")
			if ts.has("topmost") && by.field.Type == project.NumberType {
				query.Sort.Descending = true
			}
			ts.take("descending", "ascending")
			if t := ts.first("descending", "ascending"); t != nil {
				query.Sort.Descending = t.is("descending")
			}
			if by.Sort.Field == project.CompletedSlot { // only what is done has such a day
				found = append(found, filtered{action.Condition{Field: project.StatusSlot, Test: action.Is, Values: []string{string(project.Done)}}, best.from, best.to})
			}
			if by.Top && !ts.has("sort", "in_order", "descending", "ascending") {
				query.Top = 1
			}
		case by.Groups:
			query.Group, query.All = by.field.Slot, query.All || by.field.Slot == project.StatusSlot
			ts.take("grouped")
		default:
			if c, ok := r.condition(by, &best, ts); ok {
				found = append(found, filtered{c, best.from, best.to})
			}
		}
	}
	if t := ts.free().first("date"); t != nil && len(found) == 0 && r.phrase("follows_on", ts).found() {
		m := match{took: tokens{t}}
		if c := (action.Condition{Field: r.lastDateField(), Test: action.Between}); c.Field != "" && r.dateTest(&c, &m, ts) {
			found = append(found, filtered{Condition: c}) // "那本周呢"
		}
	}
	slices.SortFunc(found, func(a, b filtered) int { return a.from - b.from })
	return combine(ts, found)
}

// lastDateField returns the date that the last list was filtered by, or "".
func (r *reader) lastDateField() action.Slot {
	if last := r.in.Pending.Last; last != nil && len(last.Steps) == 1 && last.Steps[0].Query != nil {
		for _, c := range last.Steps[0].Query.Where {
			if project.FieldOf(c.Field).Type == project.DateType && c.Test != action.Overdue {
				return c.Field
			}
		}
	}
	return ""
}

// plainly leaves out a lone word that more likely means something else.
func (r *reader) plainly(f *filter, m match, ts tokens) bool {
	t, next := m.took[0], ts.at(m.to)
	switch {
	case f.field.Slot == project.ParentSlot && m.took.all("item", "inside") && !m.took.has("under"): // only a requirement's tasks need no word for it
		item := r.in.Projects.Item(t.items[0])
		return item != nil && item.Kind == project.Requirement && !t.is("described") && !ts.has("depend", "waiting", "blocks", "related", "and")
	case f.field.Slot == project.IDSlot && t.is("delete"): // "去掉 T-3 的…" leaves T-3 out only of a list
		return r.asks(r.all) || r.all.has("task", "bug") || r.in.Pending.Last != nil && len(ts.unread()) == len(m.took)
	case f.Test == action.Empty && m.took.has("milestone"): // "不在当前迭代" names one
		return false
	case len(m.took) > 1 || f.field.Slot == project.IDSlot || m.text != nil:
		return true
	case t.is("task") && t.is("todo"): // 待办 is a noun first
		return next.is("de") || !ts.has("person", "me", "mine", "to_me", "open", "date")
	case t.is("doing"): // "在做什么" wants all that is on their plate
		asked := ts[m.to:].without("det")
		return (!asked.at(0).is("wh", "which") || asked.at(1).is("task", "bug")) && !t.is("work")
	}
	return (f.field.Type != project.NumberType || t.is("points")) && (f.field.Type != project.NameType || !t.is("role") || f.Values != nil || !ts.has("who"))
}

// condition turns a filter's words into a test. Words that settle none are left unread.
func (r *reader) condition(f *filter, m *match, ts tokens) (action.Condition, bool) {
	c := action.Condition{Field: f.field.Slot, Test: f.Test, Values: f.Values, Not: f.Not}
	date := m.took.first("date")
	switch {
	case f.Values != nil || f.Test == action.Empty:
	case m.text != nil:
		if end := m.text[1:].index("then", "related", "is_not", "or"); end >= 0 {
			m.text = m.text[:end+1]
		}
		text := m.text
		ts.after(text.last())[:min(len(ts.after(text.last())), 1)].take("related")
		for len(text) > 1 && (text[0].harmless || text[0].is("question", "look", "task", "contain", "search")) {
			text = text[1:]
		}
		if n := len(text) - 1; text[n].latin && text[n].is("title_field", "note_field") && text.has("at", "inside") { // "Unity in the title"
			text = text[:max(text.index("at", "inside"), 1)]
		}
		for len(text) > 1 && (text.last().harmless || text.last().is("question", "look", "characters")) {
			text = text[:len(text)-1]
		}
		m.text.mark(true)
		m.to = slices.Index(ts, m.text.last()) + 1
		c.Values = []string{r.words(text)}
	case f.Test == action.Overdue && date != nil:
		c.Values = []string{strconv.Itoa(date.date().Days + len(m.took.only("above")))}
	case f.Test == action.Overdue:
	case f.field.Type == project.DateType:
		ok := r.dateTest(&c, m, ts)
		if !ok {
			date.read, date.barred = false, true // no other filter is to try it
		}
		return c, ok
	case f.Test == action.Between, f.field.Slot == project.IDSlot:
		for _, t := range m.took.only(f.field.values...) {
			c.Values = append(c.Values, r.valueOf(f.field, t))
		}
	default:
		t := cmp.Or(m.took.only(f.field.values...).last(), m.took[0]) // 我的
		c.Values = []string{r.valueOf(f.field, t)}
	}
	return c, true
}

// dateTest reads a day or a span, with any "before", "after" or "until" beside it.
func (r *reader) dateTest(c *action.Condition, m *match, ts tokens) bool {
	today, t := project.DateOf(r.in.Now), m.took.first("date")
	switch {
	case t == nil:
		c.Values = []string{string(today), string(today.Plus(soon))}
		return true
	case c.Test == action.AtMost && (t.is("duration") || project.DateOf(t.date().To) > today): // untouched for so long, or "in 20 days"
		days := cmp.Or(t.date().Days, project.DateOf(t.date().To).DaysSince(today))
		c.Values = []string{string(today.Plus(-days - len(m.took.only("above"))))}
		return true
	}
	span := func(t *token) (string, string, bool) {
		from, to, ok := dates.Span(r.folded[t.start:t.end], r.in.Now, c.Field != project.DueSlot)
		return from.Format(time.DateOnly), to.Format(time.DateOnly), ok
	}
	first, last := slices.Index(ts, t), slices.Index(ts, t)
	if ts.at(first-1).is("through", "and") && ts.at(first-2).is("date") {
		first -= 2
	} else if ts.at(last+1).is("through", "and") && ts.at(last+2).is("date") {
		last += 2
	}
	from, _, ok := span(ts[first])
	_, to, lastOK := span(ts[last])
	if !ok || !lastOK || from > to {
		return false
	}
	ts[first : last+1].mark(true)
	before, after := ts.at(first-1), ts.at(last+1)
	switch {
	case c.Test == action.AtMost: // untouched since then
		c.Test, c.Values = action.Below, []string{from}
	case after.is("since"), before.is("since"):
		c.Test, c.Values = action.AtLeast, []string{from}
	case after.is("after"), before.is("after"):
		c.Test, c.Values = action.Above, []string{to}
	case after.is("before") && !after.is("within"), before.is("by") && !before.is("at"):
		c.Test, c.Values = action.AtMost, []string{to}
	case after.is("within") && from == to, before.is("within") && from == to:
		c.Values = []string{string(today), to}
	default:
		c.Values = []string{from, to}
	}
	ts[max(first-1, 0):min(last+2, len(ts))].take("since", "after", "before", "by", "within", "between")
	if c.Field == project.CompletedSlot && from > string(today) {
		c.Field = project.DueSlot // what is to be finished next week
	}
	return true
}

// combine applies the "not", "and" and "or" that stand between the conditions.
func combine(ts tokens, found []filtered) (where []action.Condition) {
	end := 0
	for i, f := range found {
		next := len(ts)
		if i+1 < len(found) {
			next = max(found[i+1].from, f.to)
		}
		between, after := ts[min(end, f.from):f.from], ts[f.to:next]
		between.take(partsOf(project.FieldOf(f.Field).Label)...) // "优先级不是 P1"
		negated := negates(between, after, i == len(found)-1)
		f.Not = f.Not != negated
		listed := i > 0 && between.has("and", "or") && len(between.unread().without("or", "task")) == 0
		either := between.take("or").has("or") || listed && !between.first("and").is("then")
		end = f.to

		same := slices.IndexFunc(where, func(c action.Condition) bool {
			return c.Field == f.Field && c.Test == action.Is && f.Test == action.Is && (c.Not == f.Not || listed && !negated)
		})
		switch {
		case same >= 0 && f.Field == project.AssigneeSlot && !listed && actsOnPerson(ts[:f.to]):
			ts[f.from:f.to].mark(false)
		case same >= 0 && (!project.FieldOf(f.Field).Many || !ts.has("both")) && (listed || len(where[same].Values)+len(f.Values) <= 2 || f.Not || len(between) == 0 && f.Field != project.StatusSlot):
			where[same].Values = slices.Concat(where[same].Values, f.Values)
		case i > 0 && either && !ts.has("both"):
			if between.has("de") && len(found) > 2 { // two whole descriptions, which one "or" cannot hold
				ts[f.from:].mark(false)
				return where
			}
			last := &where[len(where)-1]
			if last.Any == nil {
				*last = action.Condition{Any: []action.Condition{*last}}
			}
			last.Any = append(last.Any, f.Condition)
		default:
			where = append(where, f.Condition)
		}
	}
	ts.take("both")
	return where
}

// negates reads the "not" before a condition, or the "以外" after it.
func negates(before, after tokens, last bool) bool {
	left, right := before.unread().without("among", "suffix"), after.unread().without("task", "do", "chatter", "thereupon")
	leads := left.last().is("not", "is_not", "except", "neg")
	if leads {
		left.last().read = true
	}
	if right.at(0).is("besides") {
		right[0].read = true
		return true
	}
	unseen := right.at(0).is("neg", "not", "except") && (right.at(1).is("look") || after.has("de") && right.at(1).is("create", "create_weak", "count_as"))
	unwanted := len(right) == 1 && (right[0].is("except") || right[0].is("neg", "skip_it"))
	if (last || before.has("ba")) && (unseen || unwanted) && !leads {
		right[:min(len(right), 2)].mark(true) // "P3 的不用列"
		return true
	}
	return leads
}

// narrow joins a follow-up's conditions to those of the list last asked for: "其中 P0 的呢".
func (r *reader) narrow(q question) {
	last := r.in.Pending.Last
	if last == nil || len(last.Steps) != 1 || last.Steps[0].Query == nil || q.query.Topic != action.List || len(r.requests) > 0 {
		return
	}
	earlier, within := *last.Steps[0].Query, q.ts.has("among", "narrow")
	elliptical := r.phrase("follows_on", q.ts).found() || !q.ts.has("task", "requirement", "source", "work") && r.phrase("elliptical", q.ts).found()
	if earlier.Topic != action.List || !within && !elliptical || q.query.Kind != "" && q.query.Kind != project.KindListed(earlier) {
		return
	}
	kept := slices.DeleteFunc(slices.Clone(earlier.Where), func(old action.Condition) bool {
		return !within && slices.ContainsFunc(q.query.Where, func(c action.Condition) bool { return c.Field == old.Field && !c.Not })
	})
	q.query.Where, q.query.Kind = slices.Concat(kept, q.query.Where), earlier.Kind
	q.query.All, q.query.Everywhere = q.query.All || earlier.All, q.query.Everywhere || earlier.Everywhere
	if r.named == nil && last.Steps[0].Project != 0 {
		r.named = &token{meaning: meaning{project: last.Steps[0].Project}}
	}
}
