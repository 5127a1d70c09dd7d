package intent

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/intent/dates"
	"larkgate/internal/project"
	"larkgate/session"
)

// speaksOfReminder reports whether the message, or what it may follow up, is about one. Only then are times of day read.
func (l *lexer) speaksOfReminder(ts tokens) bool {
	steps := l.in.Draft
	if len(l.in.open()) > 0 {
		steps = l.in.Pending.Last.Steps
	}
	return ts.has("remind", "nudge") || ts.has("wake") && ts.at(ts.index("wake")+1).is("me") || slices.ContainsFunc(steps, func(s action.Step) bool { return s.Operation.Takes(project.AtSlot) })
}

// readTime reads a time of day, a delay or a repetition.
func readTime(text []rune) (meaning, int) {
	clock, _ := dates.ClockAt(text)
	delay, _ := dates.DelayAt(text)
	repeat, _ := dates.RepeatAt(text)
	m := playing("time")
	if clock.Bare || clock.Rough && !clock.Dated {
		m.add("word") // 一点 and 晚上 may be no time at all
	}
	return m, max(clock.Length, delay.Length, repeat.Length)
}

// withClock returns the length of a day's expression with all of the time of day that it runs into: 周三三点一刻.
func withClock(text []rune, length int) int {
	for start := 1; start < length; start++ {
		if clock, ok := dates.ClockAt(text[start:]); ok && !clock.Bare {
			return max(length, start+clock.Length)
		}
	}
	return length
}

// when is the parts of a reminder's time that a message gives.
type when struct {
	day    time.Time
	clock  dates.Clock
	delay  dates.Delay
	repeat dates.Repeat
	// unclear is set where a part cannot be read, or is given twice.
	unclear bool
}

func (r *reader) whenOf(ts tokens) (w when) {
	setClock := func(c dates.Clock) {
		part, exact := w.clock, c
		if c.Rough && part.Length > 0 {
			part, exact = c, w.clock
		}
		if part.Rough && exact.Open { // "明天下午 3点"
			exact.Open = false
			if part.Hour >= 12 && exact.Hour < 11 {
				exact.Hour += 12
			}
		}
		if part.Dated {
			exact.Dated, exact.Days = true, part.Days
		}
		w.clock, w.unclear = exact, w.unclear || c.Invalid || part.Length > 0 && !part.Rough
	}
	for _, t := range ts {
		text := r.folded[t.start:t.end]
		repeat, _ := dates.RepeatAt(text)
		delay, _ := dates.DelayAt(text)
		clock, _ := dates.ClockAt(text)
		switch day, isDay := t.date().Day(); {
		case repeat.Length == len(text):
			w.repeat, w.unclear = repeat, w.unclear || w.repeat.Length > 0
		case delay.Length == len(text):
			w.delay, w.unclear = delay, w.unclear || delay.Wait == 0 || len(ts) > 1
		case clock.Length == len(text):
			setClock(clock)
		case isDay && w.day.IsZero():
			w.day = day
			if c, _, ok := dates.ClockIn(text); ok {
				setClock(c)
			} else if clock.Length > 0 && !clock.Bare {
				setClock(clock)
			} else if strings.ContainsAny(string(text), "点时:") {
				w.unclear = true
			}
		default:
			w.unclear = true
		}
	}
	return w
}

// fillWhen gives a reminder its time or its repetition. A follow-up may change only the day, or only the time of day.
func (r *reader) fillWhen(req *request, words tokens) {
	said := words.only("time", "date")
	if r.all.has("retract", "misspoke") {
		req.when = nil
	}
	req.when = append(req.when, said...)
	w := r.whenOf(req.when)
	earlier, err := time.Parse("2006-01-02T15:04", req.Slots[project.AtSlot])
	amends := err == nil && req.inherited
	if fields := strings.Fields(req.Slots[project.RepeatSlot]); len(fields) == 5 && req.inherited && w.repeat.Length == 0 && w.day.IsZero() && w.delay.Length == 0 {
		w.repeat = dates.Repeat{Length: 1, MonthDays: fields[2], Weekdays: fields[4]}
	}
	req.set(project.AtSlot, "")
	req.set(project.RepeatSlot, "")
	cron, repeats := w.repeat.Cron(w.clock)
	switch now := r.in.Now; {
	case w.unclear, w.repeat.Length > 0 && (!repeats || !w.day.IsZero()):
		req.ask(session.Question{About: session.UnreadableTime, Slot: project.AtSlot, Words: r.words(req.when)})
	case w.repeat.Length > 0:
		req.set(project.RepeatSlot, cron)
	case w.delay.Length > 0:
		req.set(project.AtSlot, string(project.MomentOf(now.Add(w.delay.Wait))))
	case amends && w.clock.Length == 0:
		req.set(project.AtSlot, string(project.MomentOf(dates.Clock{Hour: earlier.Hour(), Minute: earlier.Minute()}.On(w.day))))
	default:
		if amends && w.day.IsZero() && !w.clock.Dated {
			w.day = earlier
		}
		req.set(project.AtSlot, string(w.moment(now)))
	}
	r.guessed = r.guessed || w.clock.Open || w.clock.Rough
}

// usualHour is when a reminder comes if only its day is given.
const usualHour = 9

func (w when) moment(now time.Time) project.Moment {
	clock, day := w.clock.Likely(), w.day
	if w.clock.Length == 0 {
		clock = dates.Clock{Hour: usualHour}
	}
	if day.IsZero() {
		day = now.AddDate(0, 0, clock.Days)
	}
	if w.clock.Open && clock.Hour < 12 && project.MomentOf(clock.On(day)) < project.MomentOf(now) {
		clock.Hour += 12 // 9点, said at ten, is tonight's
	}
	return project.MomentOf(clock.On(day))
}

// fillReminder reads whom and what the words that ask for a reminder name.
func (r *reader) fillReminder(s *sense, req *request) {
	refs := certain(s.refs)
	if req.field(project.ReminderSlot) != nil {
		if t := s.ts.first("reminder_id", "item"); t != nil {
			req.set(project.ReminderSlot, cmp.Or(t.entry().Reminder, strings.ToUpper(r.words(tokens{t}))))
		}
		return
	}
	req.nudges = req.nudges || s.trigger.took.has("nudge", "assignee_field")
	req.forSelf = s.trigger.took.last().is("me") || s.trigger.took.has("me") && !s.trigger.took.has("person", "assignee_field", "nudge")
	switch t := s.trigger.took.first("person", "name", "we", "third"); {
	case t.is("person"):
		r.fill(req, value{field: req.field(project.ToSlot), words: tokens{t}})
	case t != nil:
		req.ask(session.Question{About: session.WhoIs, Slot: project.ToSlot, Words: r.words(tokens{t})})
	}
	if len(refs) > 1 {
		r.addItems(req, refs)
	} else if len(refs) > 0 {
		r.fillSubject(s, req)
	}
	if m := r.takePhrase("before_due", s.ts); m.found() {
		req.lead = m.took
	}
}

// remindsOf reports whether a clause says what a reminder without a subject is about, and so asks for nothing now: "明天提醒我，把 T-3 删了".
func (text *freeText) remindsOf(c clause) bool {
	req := text.requests[0]
	hasSubject := req.Slots[project.ItemSlot] != "" || slices.ContainsFunc(text.pieces, func(piece clause) bool { return !piece.ts.all("date", "time", "at") })
	return req.field(project.AtSlot) != nil && !hasSubject && c.gap < stopGap && !c.joined() && !c.ts[0].is("instead_of") && c.ts.has("item")
}

// takeReminderText takes a reminder's time and item out of its text, and returns what is left to say.
func (r *reader) takeReminderText(req *request, ts tokens) tokens {
	if m := r.phrase("for_someone", ts); m.found() && m.from == 0 && req.Slots[project.ToSlot] == "" {
		r.fill(req, value{field: req.field(project.ToSlot), words: m.took})
		ts = ts[m.to:]
	}
	for ts.at(0).is("and") && ts.at(1).is("person", "me") && !ts.at(2).is("de", "together") && req.Slots[project.ToSlot] != "" { // "提醒小王和小陈…"
		other := r.newRequest(req.Operation, req.at)
		r.fill(other, value{field: req.field(project.ToSlot), words: ts[1:2]})
		req.also, req.questions = append(req.also, other.Slots), append(req.questions, other.questions...)
		ts[:2].mark(true)
		ts = ts[2:]
	}
	if len(req.when) == 0 && req.lead == nil {
		ts = r.takeEdgeTimes(req, ts)
	}
	if ts.at(0).is("remind") && ts.at(1).is("person", "me") && len(ts) > 2 && req.Slots[project.ToSlot] == "" { // "设个提醒，周四提醒小王…"
		if ts[1].is("person") {
			r.fill(req, value{field: req.field(project.ToSlot), words: ts[1:2]})
		}
		ts[:2].mark(true)
		ts = ts[2:]
	}
	ts = r.takeTimeLimits(req, ts)
	for ts.at(0).is("colon", "lead_in", "remember", "briefly") && !ts[0].is("det") {
		ts = ts[1:]
	}
	named := ts.only("item").without("described")
	onlyItem := len(named) == 1 && len(ts.unread().without("item", "assignee_field", "about", "related", "task", "bug", "requirement")) == 0
	if len(named) > 0 && len(ts.unread().without("item")) == 0 && (len(named) > 1 || ts[0].is("and") && req.Slots[project.ItemSlot] != "") { // "催一下 T-2 和 T-3"
		r.addItems(req, r.references(named))
		ts.mark(true)
		return nil
	}
	if len(named) != 1 || req.Slots[project.ItemSlot] != "" || named[0].is("many") {
		return ts
	}
	refs := r.references(named)
	if onlyItem || refs[0].item != nil && refs[0].item.Open() && refs[0].kind() != project.Source {
		if ids, ok := r.itemsOf(req, project.ItemSlot, refs); ok {
			req.set(project.ItemSlot, ids[0])
		}
	}
	if onlyItem {
		ts.mark(true)
		return nil
	}
	return ts
}

// addItems makes a reminder one for each of these items.
func (r *reader) addItems(req *request, refs []reference) {
	ids, _ := r.itemsOf(req, project.ItemSlot, refs)
	for _, id := range ids {
		if req.Slots[project.ItemSlot] == "" {
			req.set(project.ItemSlot, id)
		} else {
			req.also = append(req.also, action.Slots{project.ItemSlot: id})
		}
	}
}

// splitReminders gives each further person or item of a reminder a step of its own.
func (r *reader) splitReminders() {
	var all []*request
	for _, req := range r.requests {
		all = append(all, req)
		for _, slots := range req.also {
			twin := *req
			twin.also, twin.questions = nil, slices.Clone(req.questions)
			for slot, value := range slots {
				twin.Slots = twin.Slots.With(slot, value)
			}
			all = append(all, &twin)
		}
		req.also = nil
	}
	r.requests = all
}

// takeTimeLimits asks for the time again where a reminder's text opens or ends with words about
// its schedule: an end, an exception, a lead or another zone. It returns the text without them.
func (r *reader) takeTimeLimits(req *request, ts tokens) tokens {
	matches := []match{r.phrase("limits_time", ts)}
	if req.Slots[project.RepeatSlot] != "" {
		matches = append(matches, r.phrase("limits_repeat", ts))
	}
	for _, m := range matches {
		if !m.found() {
			continue
		}
		limit := ts[m.from:m.to]
		apart := m.to == len(ts) && (limit[0].spaced || r.folded[limit[0].start-1] == ',')
		if m.from > 0 && !apart {
			continue
		}
		req.set(project.RepeatSlot, "")
		req.ask(session.Question{About: session.UnreadableTime, Slot: project.AtSlot, Words: r.words(limit)})
		limit.mark(true)
		return slices.Concat(ts[:m.from], ts[m.to:])
	}
	return ts
}

// takeEdgeTimes reads the time at the start of a text, or else at its end.
func (r *reader) takeEdgeTimes(req *request, ts tokens) tokens {
	timely := func(t *token) bool { return t.is("time", "date") && (t.is("time") || !t.is("duration")) }
	joins := func(t *token) bool { return t.is("at_time", "de", "sequel") }
	end := 0
	for i := 0; i < len(ts) && (timely(ts[i]) || joins(ts[i]) && !ts[i].is("de")); i++ {
		if timely(ts[i]) || end > 0 && ts[i].is("sequel") && !ts[i].is("after") {
			end = i + 1
		}
	}
	if end > 0 && !ts.at(end).is("before", "de") { // "周五前交报告" is what to say
		r.fillWhen(req, ts[:end])
		return ts[end:]
	}
	start := len(ts)
	for start > 0 && (timely(ts[start-1]) || joins(ts[start-1])) {
		start--
	}
	rest := ts[start:]
	apart := len(rest) > 0 && (rest[0].spaced || r.folded[rest[0].start-1] == ',')
	if apart && slices.ContainsFunc(rest, timely) && !ts.at(start-1).is("by", "before", "until") {
		r.fillWhen(req, rest)
		return ts[:start]
	}
	return ts
}

// completeReminder settles what follows from a reminder's item: whom a nudge is for, and "the day before it is due".
func (r *reader) completeReminder(req *request) {
	bare := req.Slots[project.ItemSlot] == "" && req.Slots[project.TextSlot] == "" && req.Slots[project.ToSlot] == ""
	named := len(r.focus) > 0 && req.Slots[project.ItemSlot] == "" // "T-3 逾期了，催一下小王"
	if refs := r.implied(); (bare || named) && !req.asks(project.ItemSlot) && len(refs) == 1 && refs[0].item != nil && refs[0].item.Open() && !r.ends(refs[0].item.ID) {
		r.guessed = true
		req.set(project.ItemSlot, string(refs[0].item.ID))
	}
	item := r.in.Projects.Item(project.ItemID(req.Slots[project.ItemSlot]))
	if item != nil && req.nudges && req.Slots[project.ToSlot] == "" && !req.asks(project.ToSlot) {
		req.set(project.ToSlot, string(item.Assignee))
	}
	timeless := req.Slots[project.AtSlot] == "" && req.Slots[project.RepeatSlot] == "" && req.lead == nil && !req.asks(project.AtSlot)
	if req.forSelf && timeless { // so that it is not taken for a nudge to the item's assignee
		req.ask(missing(project.AtSlot))
	}
	if req.lead == nil {
		return
	}
	if item == nil || item.Due == "" {
		req.ask(session.Question{About: session.UnreadableTime, Slot: project.AtSlot, Words: r.words(req.lead)})
		return
	}
	w := r.whenOf(req.when.where(func(t *token) bool { return !slices.Contains(req.lead, t) }))
	w.day, _ = item.Due.Time()
	if t := req.lead.first("duration"); t != nil {
		w.day = t.date().After(w.day, -1)
	} else if req.lead.has("day_before") {
		w.day = w.day.AddDate(0, 0, -1)
	}
	req.set(project.AtSlot, string(w.moment(r.in.Now)))
}

// ends reports whether the message closes or deletes the item, which would stop a reminder of it.
func (r *reader) ends(id project.ItemID) bool {
	return slices.ContainsFunc(r.requests, func(req *request) bool {
		return req.Target() == id && (req.op.Risk == action.High || project.Status(req.Slots[project.StatusSlot]).Finished())
	})
}

// noteTimeOfDay says back the time in "明天下午3点", since a due date has none.
func (r *reader) noteTimeOfDay(t *token) {
	if clock, start, ok := dates.ClockIn(r.folded[t.start:t.end]); ok && !clock.Rough && !clock.Bare {
		r.setAside(tokens{{start: t.start + start, end: t.end}})
	}
}
