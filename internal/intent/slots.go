package intent

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/intent/dates"
	"larkgate/internal/project"
	"larkgate/session"
)

// value is some words that give a field its value.
type value struct {
	field *field
	words tokens
	// sets is the saying's own, if it has any.
	sets action.Slots
	edit action.Edit
}

// given returns the token that is the value, or nil if the words hold none.
func (v value) given() *token { return v.words.only(v.field.values...).last() }

// gives reports whether the words hold a value, and do not only name the field.
func (v value) gives() bool { return v.sets == nil || v.sets[v.field.Slot] != "" }

// takeValues reads the phrases that fill any of the fields, the longest first.
// With alone, a value needs no label if it is all that is left.
func (r *reader) takeValues(ts tokens, fields []*field, w write, alone bool) (values []value) {
	present := ts.sketch()
	for {
		var best match
		var v value
		for _, f := range fields {
			for i := range f.sayings {
				s := &f.sayings[i]
				if m := s.patterns.findIn(ts, &present); len(m.took) > 0 && m.better(best) && r.takes(w, f) {
					if said := (value{f, m.took, s.Sets, s.Edit}); !takesFormer(w, said) {
						best, v = m, said
					}
				}
			}
		}
		if !best.found() {
			break
		}
		best.took.mark(true)
		values = append(values, v)
	}
	return append(values, r.takeLoneValues(ts, fields, w, alone, values)...)
}

// takes keeps a message's words from being read as its fields: "周五前要" is for its recipient.
func (r *reader) takes(w write, f *field) bool {
	remarks := w.saying.Remarks != "" || w.op == nil && r.lastRequest() != nil && r.lastRequest().remarks != ""
	return !remarks || f.Type == project.LinkType || f.Type == project.RoleType || f.Type == project.PersonType
}

func (r *reader) takeLoneValues(ts tokens, fields []*field, w write, alone bool, said []value) (values []value) {
	if w.op != nil && w.op.Tool != "" || w.op == nil && len(fields) > 0 && fields[0].argument != nil {
		return takeLoneArguments(ts, fields, w.trigger, said)
	}
	terse := len(ts.bare().without("colon", "then")) == 2 && ts.bare().without("then").at(0).is("item") && !ts.has("question_mark", "particle", "cancel") // "T-1 done"
	lone := map[*token]*field{}
	for _, t := range ts.free() {
		i := slices.IndexFunc(fields, func(f *field) bool {
			needed := w.op != nil && slices.Contains(w.op.Required, f.Slot) || w.op == nil && r.lastRequest() != nil && r.lastRequest().asks(f.Slot)
			// A link or a priority can be nothing else.
			plain := f.Type == project.LinkType || f.Ranked && (w.trigger.found() || len(said) > 0 || ts.has("item"))
			plain = plain || t == ts[0] && t.is("person") && w.op != nil && w.op.code.Makes() // "@小王 建个任务"
			return t.is(f.values...) && (!t.is("me") || len(ts.bare()) == 1 || t == ts[0] && ts[1].spaced && !t.latin) && r.takes(w, f) && (needed || terse && f.Slot == project.StatusSlot || f.Alone && (alone || plain))
		})
		if i >= 0 {
			lone[t] = fields[i]
		}
	}
	rest := ts.unread().where(func(t *token) bool { return lone[t] == nil && !t.is("item", "it", "ordinal", "wrong", "set", "step") })
	for _, t := range ts {
		f := lone[t]
		repeats := f != nil && !f.Many && slices.ContainsFunc(slices.Concat(said, values), func(v value) bool { return v.field == f && v.given() != nil })
		if f != nil && !repeats && (len(rest) == 0 || w.trigger.found() || f.Type == project.LinkType && w.op == nil) {
			t.read = true
			values = append(values, value{field: f, words: tokens{t}})
		}
	}
	return values
}

// fill gives a request one value, or a question where the words do not settle it.
func (r *reader) fill(req *request, v value) {
	slot, t := req.slotFor(v.field.Slot), v.given()
	if v.sets == nil { // a second value must not settle a question about the first
		defer func() { req.said = append(req.said, slot) }()
	}
	switch {
	case v.sets != nil:
		if r.clearsAnother(req, v) {
			r.leave(tokens{v.given()})
			req.askRemainder()
		}
		for _, slot := range slices.Sorted(maps.Keys(v.sets)) {
			r.fillFixed(req, slot, v.sets[slot])
		}
	case v.field.argument != nil:
		r.put(req, slot, r.argument(v))
	case t == nil && v.field.Type == project.PersonType:
		req.ask(session.Question{About: session.WhoIs, Slot: slot, Words: r.words(v.words.only("word"))})
	case t == nil && v.field.Type == project.RoleType:
		r.put(req, slot, r.words(v.words.only("word", "quoted")))
	case t == nil:
		req.ask(session.Question{About: session.UnreadableSlot, Slot: slot, Words: r.words(v.words.only("word", "number"))})
	case v.field.Type == project.ItemRef, v.field.Type == project.NameType:
		r.fillLinks(req, v)
	case v.field.Type == project.MomentType:
		r.fillWhen(req, v.words)
	case v.field.Type == project.DateType:
		r.noteTimeOfDay(t)
		r.fillDate(req, slot, v.words)
	case v.field.Type == project.PersonType && len(t.people) > 1:
		req.namesakes = t.people
		req.ask(session.Question{About: session.WhoIs, Slot: slot, Words: r.words(tokens{t})})
	case t.role == "reviewer": // no role of its own: the project's routing picks one
		req.reroute()
	default:
		r.put(req, slot, r.valueOf(v.field, t))
	}
}

// valueOf returns what a token gives a field.
func (r *reader) valueOf(f *field, t *token) string {
	switch f.Type {
	case project.ChoiceType:
		return f.Choices[slices.IndexFunc(f.values, func(p part) bool { return t.is(p) })]
	case project.PersonType:
		return string(r.personOf(t))
	case project.RoleType:
		return string(t.role)
	case project.NumberType:
		return cmp.Or(t.name, strconv.Itoa(t.n))
	case project.NameType:
		return t.name
	case project.ItemRef:
		return string(t.items[0])
	default:
		return r.words(tokens{t})
	}
}

// personOf returns whom a name, or a word for the speaker, stands for.
func (r *reader) personOf(t *token) chat.PersonID {
	if len(t.people) == 0 {
		return r.in.Speaker
	}
	return t.people[0]
}

// fillFixed sets a slot as a saying does. "状态改一下" takes the value that the message told of before.
func (r *reader) fillFixed(req *request, slot action.Slot, fixed string) {
	if fixed != "" {
		r.put(req, slot, fixed)
		return
	}
	if req.Slots[slot] != "" && !req.inherited {
		return
	}
	if !r.fillAsTold(req, r.fields[slot]) {
		req.ask(missing(slot))
	}
}

// fillAsTold takes a choice from a remark such as "T-1 做完了", and reports whether there is one.
func (r *reader) fillAsTold(req *request, f *field) bool {
	for _, other := range r.others {
		told := other.ts.only(f.values...)
		if len(told) == 1 && f.Type == project.ChoiceType && !other.ts.has("not") && toldOf(req, certain(other.refs)) {
			r.put(req, f.Slot, r.valueOf(f, told[0]))
			return true
		}
	}
	return false
}

// toldOf reports whether a remark about these items, or about none, takes in the request's own.
func toldOf(req *request, refs []reference) bool {
	return len(refs) == 0 || slices.ContainsFunc(refs, func(ref reference) bool { return req.about([]reference{ref}) })
}

func (r *reader) fillDate(req *request, slot action.Slot, words tokens) {
	t := words.first("date")
	if from, to, ok := r.spanOf(t); ok && req.field(project.StartSlot) != nil { // "1月11日到24日"
		r.put(req, project.StartSlot, string(project.DateOf(from)))
		r.put(req, project.DueSlot, string(project.DateOf(to)))
		return
	}
	if day, ok := t.date().Day(); ok {
		if due, has := project.Date(req.Slots[slot]).Time(); has && req.inherited && strings.HasSuffix(string(r.folded[t.start:t.end]), " later") {
			day = due.AddDate(0, 0, project.DateOf(day).DaysSince(project.DateOf(r.in.Now))) // later than the draft's day
		}
		r.put(req, slot, string(project.DateOf(day)))
		return
	}
	if !t.is("duration") || !words.has("postpone", "advance", "later", "earlier", "give", "for") {
		req.ask(session.Question{About: session.UnreadableSlot, Slot: slot, Words: r.words(tokens{t})})
		return
	}
	from, sign := cmp.Or(project.Date(req.Slots[slot]), r.storedDay(req, slot)), 1
	if words.has("advance", "earlier") {
		sign = -1
	}
	switch day, ok := from.Time(); {
	case ok:
		req.set(slot, string(project.DateOf(t.date().After(day, sign))))
	case req.Bulk:
		req.undated = true
	default:
		req.ask(missing(slot))
	}
}

var spanMark = regexp.MustCompile(` (?:to|through|until) |[到至~]| - `)

// spanOf returns the first and the last day of an expression that gives both.
func (r *reader) spanOf(t *token) (from, to time.Time, ok bool) {
	ends := spanMark.Split(strings.TrimPrefix(strings.TrimPrefix(string(r.folded[t.start:t.end]), "从"), "from "), 2)
	from, ok = dates.Parse(ends[0], r.in.Now)
	return from, t.date().To, ok && len(ends) == 2 && !t.date().To.IsZero()
}

// storedDay returns the day that the request's item or milestone has now, if it has one.
func (r *reader) storedDay(req *request, slot action.Slot) project.Date {
	if item := r.in.Projects.Item(req.Target()); item != nil {
		return project.Date(project.FieldOf(slot).Get(item))
	}
	library := r.in.Projects.Project(r.likelyProject())
	if library == nil || req.field(project.StartSlot) == nil {
		return ""
	}
	switch i := library.FindMilestone(req.Slots[project.NameSlot]); {
	case i < 0:
		return ""
	case slot == project.StartSlot:
		return library.Milestones[i].Start
	default:
		return library.Milestones[i].Due
	}
}

// put sets a slot. Two values for one slot are asked about, unless the second is a correction.
func (r *reader) put(req *request, slot action.Slot, value string) {
	old := req.Slots[slot]
	refines := slot == project.StatusSlot && old == string(project.Todo) || // "重新打开，改成进行中"
		slot == project.DueSlot && old == "" && r.all.only("date").at(0).is("question") // "宽限几天，改到周五"
	if slices.Contains(req.said, slot) && old != value && !refines && !slot.IsList() && !r.all.has("retract", "misspoke") {
		req.ask(req.askAgain(slot))
		return
	}
	if req.inherited && (slot == project.ToRoleSlot || slot == project.PersonSlot) {
		req.reroute()
	}
	if value == action.Cleared && req.Operation.Makes() {
		value = ""
	}
	req.said = append(req.said, slot)
	req.set(slot, value)
}

func missing(slot action.Slot) session.Question {
	return session.Question{About: session.MissingSlot, Slot: slot}
}

// clearsAnother reports whether a value takes an item out of a milestone, or from under a parent, that is not the one it has.
func (r *reader) clearsAnother(req *request, v value) bool {
	named, item := v.given(), r.in.Projects.Item(req.Target())
	if named == nil || item == nil || v.sets[v.field.Slot] != action.Cleared {
		return false
	}
	held := v.field.Get(item)
	return held != "" && named.name != held && !slices.Contains(named.items, project.ItemID(held))
}
