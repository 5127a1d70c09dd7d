package intent

import (
	"cmp"
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/project"
)

// sense is what one clause says. Making one changes nothing but which of the
// clause's tokens are read, so a clause can be tried and then read another way.
type sense struct {
	// clause ends where free text starts, and tail is that text.
	clause
	tail tokens
	cues []boundary.Cue
	// leading is the first word that stands before any cue, if nothing reads it.
	leading *token
	project *token
	refs    []reference
	write
	// follows is the write before the clause, and reported is set if its words are someone else's.
	follows  *request
	reported bool
}

// write is one way to read a clause as asking for a write.
type write struct {
	// op is nil if the clause only gives values to the request before it.
	op      *operation
	saying  action.Saying
	trigger match
	values  []value
	// opens is the field whose free text follows.
	opens *field
}

func (w write) writes() bool { return w.op != nil || len(w.values) > 0 || w.opens != nil }

// verb returns the first word that asks for the write.
func (s *sense) verb() *token {
	words := slices.Clip(s.trigger.took)
	if len(words) == 0 {
		for _, v := range s.values {
			words = append(words, v.words...)
		}
	}
	if len(words) == 0 {
		return s.ts.last()
	}
	return slices.MinFunc(words, func(a, b *token) int { return a.start - b.start })
}

func (r *reader) analyse(c clause) *sense {
	c.ts.mark(false)
	s := &sense{clause: c}
	opening, opens := r.opening(c.ts)
	if opening.found() && opening.text == nil {
		cut := slices.Index(c.ts, opening.took.last()) + 1
		if opening.took.has("comment") && c.ts.at(opening.to-1).is("quoted") { // its item stands between
			cut = opening.to - 1
		}
		s.ts, s.tail = c.ts[:cut], c.ts[cut:]
	}
	opening.text.mark(true)
	if opens != nil {
		opening.took.mark(true)
	}
	s.cues = r.takeCues(s.ts)
	if first := s.ts.where(func(t *token) bool { return t.read || !t.harmless }).at(0); first != nil && !first.read && !first.is(cueWords...) {
		s.leading = first
	}
	s.project = r.takeProject(s.ts)
	free, linked := s.ts.free(), r.linked(s.ts)
	subjects := free.where(func(t *token) bool { return !slices.Contains(linked, t) })
	s.refs = r.subjects(subjects)
	r.chooseWrite(s, opens, opens == nil && (nounKind(opening.took) != "" || opening.found() && len(s.tail) > 0))
	if values := s.linkedItems(); !slices.Equal(values, linked) {
		subjects = free.where(func(t *token) bool { return !slices.Contains(values, t) })
		s.refs = r.subjects(subjects)
	}
	r.keepListed(s, subjects)
	if s.trigger.text == nil {
		s.trigger.text = opening.text
	}
	if s.opens != nil && !s.trigger.found() {
		s.trigger = opening
	}
	return s
}

// subjects resolves what a clause is about. A word that only happens to be in a title counts if nothing else is in hand.
func (r *reader) subjects(ts tokens) []reference {
	return slices.DeleteFunc(r.references(ts), func(ref reference) bool { return ref.faint && len(r.focus) > 0 })
}

// opening finds where free text starts: after "建个任务", or after a label such
// as "备注：", whose field it also returns. What follows asks for nothing.
func (r *reader) opening(ts tokens) (first match, opens *field) {
	present := ts.sketch()
	consider := func(ps patterns, f *field) {
		for i := range ps {
			if !present.meets(&ps[i].key) || !ps[i].mayMatch(&present) {
				continue
			}
			m := ps[i].find(ts)
			changesItem := m.text.without("title").has("item") && m.text.has("set") && !m.took.has("task", "bug", "requirement") // "把 T-9 的备注改成…匹配"
			if m.found() && !changesItem && (!first.found() || m.opensBefore(first)) {
				first, opens = m, f
			}
		}
	}
	for _, op := range r.operations {
		for i := range op.sayings {
			if s := &op.sayings[i]; s.Text != "" {
				consider(s.patterns, nil)
			}
		}
	}
	if r.callsTool(ts, first) {
		return match{}, nil
	}
	for i := range project.Fields {
		if f := r.fields[project.Fields[i].Slot]; r.mayOpen(f, ts) {
			consider(f.openings, f)
		}
	}
	// "备注是什么" and "有新任务吗" start no text.
	tail := ts[first.to:].bare()
	asks := tail.has("question") && (tail.all("question", "is", "have", "de", "le") || !first.took.has("create", "create_weak", "set", "attach") && (!first.took.has("remind") || !ts.has("time", "date")))
	makes := first.took.without("draft").has("create", "create_weak", "connect", "new", "split", "comment", "bug", "remind", "nudge") || first.took.has("draft") && nounKind(first.took) != ""
	heads := opens == nil && !makes && tail.without("title").has("item")                // "事项：把 T-1…" and "起草一下：T-1…"
	linksOld := len(tail) == 0 || tail.all("'of'", "item") && ts[:first.to].has("item") // "T-3 变成 T-1 的子任务" and "make T-3 a subtask of T-1"
	heads = heads || linksOld && opens == nil && first.took.has("subtask", "turn_into") && ts.has("subtask") && len(ts.without("title").only("item")) > 1
	isVerb := opens != nil && len(first.took) == 1 && ts.at(slices.Index(ts, first.took[0])-1).is("polite") // "请说明原委"
	if asks && !ts[:first.to].has("colon") || heads && first.took.has("colon", "subtask", "turn_into") || isVerb {
		return match{}, nil
	}
	return first, opens
}

// opensBefore prefers the opening that starts first. Of two that start together
// it prefers the longer, unless that takes the other's text for its own "...".
func (m match) opensBefore(other match) bool {
	switch {
	case m.from != other.from:
		return m.from < other.from
	case (m.text == nil) != (other.text == nil):
		return m.text == nil && m.took.has("task", "bug", "requirement", "source", "project") || other.text == nil && !other.took.has("task", "bug", "requirement", "source", "project")
	}
	return cmp.Or(m.took.size()-other.took.size(), m.to-other.to) > 0
}

// mayOpen reports whether a field's label can start text in this clause.
func (r *reader) mayOpen(f *field, ts tokens) bool {
	if len(f.openings) == 0 || !ts.has(f.label...) && !ts.has("rename") || r.phrase("searches", ts).found() {
		return false
	}
	if last := r.lastRequest(); last != nil && last.slotFor(f.Slot) == f.Slot && !ts.has("item") {
		return true
	}
	return slices.ContainsFunc(r.operations, func(op *operation) bool {
		if !slices.Contains(op.fields, f) {
			return false
		}
		if op.Amends {
			return op.Target != "" && (ts.has("item", "it", "ordinal") || !ts.has("project", "named_project")) || op.Target == "" && ts.has("project", "named_project")
		}
		return op.Target != "" && slices.ContainsFunc(op.sayings, func(s saying) bool { return s.patterns.find(ts).found() })
	})
}

// chooseWrite tries each operation that the clause could ask for, and keeps the
// one that leaves the least unread. Of equals, the first is the least drastic.
// Where free text follows an operation's own words, only that operation is tried.
func (r *reader) chooseWrite(s *sense, opens *field, makes bool) {
	kind := r.kindOf(s)
	free, least := s.ts.free(), 0
	var read tokens
	try := func(w write, fields []*field, alone bool) {
		w.trigger.took.mark(true)
		w.trigger.text.mark(true)
		aimed := w.op == nil || w.op.Target != ""
		if aimed {
			s.ts.without("todo", "bug", "subtask").take(nouns[kind]...)
		}
		w.values, w.opens = r.takeValues(s.ts, fields, w, alone), opens
		if aimed {
			s.ts.take("item", "ordinal", "it", "several", "number_of", "these", "all")
			s.ts.without("former").take(nouns[kind]...)
		}
		if w.saying.Subject != "" {
			s.ts.take("item", "it", "milestone", "sprint", "requirement")
		}
		asks := w.trigger.found() || len(w.values) > 0 || opens != nil
		if left := s.ts.unread().size(); asks && (!s.writes() || left < least) {
			s.write, least, read = w, left, free.where(func(t *token) bool { return t.read })
		}
		free.mark(false)
	}

	if fields := r.openFields(s, opens); fields != nil && !makes {
		try(write{}, fields, true)
	}
	for _, op := range r.operations {
		if !op.Amends || makes {
			continue
		}
		aboutProject := op.Target == "" && len(s.refs) == 0 && (s.project != nil || s.ts.has("project"))
		hasField := opens == nil || (&request{op: op}).slotFor(opens.Slot) != ""
		projectsField := opens != nil && s.ts.has("project") && len(s.refs) == 0
		ofMilestone := len(s.refs) == 0 && len(r.focus) == 0 && s.ts.has("milestone") && s.ts.has("date")
		if hasField && !ofMilestone && (op.Acts == kind && !projectsField || aboutProject && opens != nil) {
			try(write{op: op}, op.fields, false)
		}
	}
	present := s.ts.sketch()
	for _, op := range r.operations {
		for i := range op.sayings {
			say := &op.sayings[i]
			if m := say.patterns.findIn(s.ts, &present); m.found() && r.suits(op, say, m, s, kind) {
				try(write{op: op, saying: say.Saying, trigger: m}, op.fields, op.Target == "" && op.Acts == "" || say.Remarks != "")
			}
		}
	}
	read.mark(true)
}

// openFields returns the fields of the request that a clause with no subject of its own would add to.
func (r *reader) openFields(s *sense, opens *field) []*field {
	req := r.lastRequest()
	if req == nil && len(r.focus) == 0 {
		req = r.draftStep(s)
	}
	if req == nil || opens != nil && req.slotFor(opens.Slot) == "" || !s.ts.has("step") && (!req.about(s.refs) || len(s.refs) == 0 && !req.about(r.focus) && req.op.Target != "") {
		return nil
	}
	return req.op.fields
}

// suits reports whether an operation's words can mean it here.
func (r *reader) suits(op *operation, say *saying, m match, s *sense, kind project.Kind) bool {
	switch {
	case op.Target != "" && op.Acts != "" && op.Acts != kind:
		return false
	case op.Target == "" && op.Acts == "" && len(certain(s.refs)) > 0 && s.ts.has("item", "ordinal") && op.Tool == "" && say.Subject != project.ItemSlot:
		return false
	case say.Remarks != "" && s.ts.at(m.to).is("de"): // "收工的任务" describes
		return false
	case say.Text != "" && m.took.has("subtask") && len(s.tail.bare()) == 0 && len(s.ts.without("title").only("item")) > 1:
		return false
	case say.Text != "" && m.took.last().is("colon") && m.to < len(s.ts): // no text starts there
		return false
	case say.After != "" && !append(r.all.before(s.ts.last()), s.ts...).has(partsOf(say.After)...):
		return false
	case op.code.Makes() && r.callsTool(s.ts, match{to: len(s.ts)}) && len(s.tail) == 0:
		return false
	case op.code.Makes() && nounKind(s.ts) == "" && m.took.has("draft") && r.all.after(s.ts.last()).without("title").has("item"):
		return false // "起草一下：T-1 给小王" drafts that change
	case op.code.Makes() && nounKind(s.ts) == "" && say.Text != "" && !s.ts.has("connect"): // "再建一个：…" makes what was last spoken of
		return cmp.Or(nounKind(tokens{r.all.before(s.ts[0]).only("task", "bug", "requirement", "source").last()}), project.Task) == op.Acts
	case say.Reports && !s.ts.without("title").has("item", "role") && !s.joined():
		// "权限不够" is a reason for another write, where there is one.
		return r.lastRequest() == nil && !r.phrase("changes", r.all[:min(len(r.all), 4*maxClause)]).found()
	case say.Reports && !s.ts.has("role", "review") && len(s.refs) > 0: // as in "T-1 得返工，退回待办"
		rest := r.all.after(s.ts[0])
		rest = rest[:min(len(rest), maxEdge)]
		return rest.without("title").has("item") && rest.index("item") < r.phrase("changes", rest).from || !r.phrase("changes", rest).found()
	}
	return true
}

// kindOf returns the kind of item that a clause is about.
func (r *reader) kindOf(s *sense) project.Kind {
	refs := s.refs
	if len(refs) == 0 && nounKind(s.ts) == "" {
		refs = r.implied()
	}
	for _, ref := range refs {
		if kind := ref.kind(); kind != "" {
			return kind
		}
	}
	return cmp.Or(nounKind(s.ts), project.Task)
}

// isQuestion reports whether a clause asks about a write and not for one: "T-1 提交审核了吗".
func (r *reader) isQuestion(s *sense) bool {
	ts := s.ts
	if s.saying.Remarks != "" && s.trigger.took.has("ask") {
		return false
	}
	if s.saying.Remarks != "" { // its text may well hold a question for the recipient
		ts = ts[max(s.trigger.from-2, 0):min(len(ts), s.trigger.to+2)]
	}
	if r.phrase("makes_it", ts).found() {
		return true
	}
	if has(s.cues, boundary.Musing) {
		return !s.trigger.found() && len(s.refs) == 0 && len(r.focus) == 0 || ts.free().has("wh", "which", "who") && len(s.tail.bare()) == 0 && len(s.refs) == 0
	}
	asks := ts.free().without("ma", "whether").has("question", "why", "how") || ts.bare().at(0).is("auxiliary", "look") && !ts.bare()[0].read
	asks = asks || len(s.refs) == 0 && ts.has("milestone") && ts.bare().at(0).is("will")
	leavesOut := ts.bare().last().is("de", "look") || ts.bare().last().is("bug") && r.in.Pending.Last != nil && len(r.in.Draft) == 0
	asks = asks || len(s.refs) == 0 && ts.bare().at(0).is("except") && leavesOut // "去掉小王的" narrows a list
	asks = asks || len(s.refs) == 0 && r.phrase("unlisted", ts).found()
	return asks || r.phrase("asks_if_done", ts).found() || (s.op == nil || s.op.Amends) && s.opens == nil && r.onlyDescribes(s)
}

// onlyDescribes reports whether a clause's values pick tasks out, and change none: "今天到期的".
func (r *reader) onlyDescribes(s *sense) bool {
	changesThese := s.ts.has("these") && s.ts.without("did", "overdue").has(changeVerbs...) && !s.ts.has("de")
	if s.ts.unread().has("look", "search", "listing") && !s.ts.has(changeVerbs...) || r.phrase("lists", s.ts).found() && !changesThese {
		return true
	}
	if last := r.in.Pending.Last; last != nil && len(last.Steps) == 1 && last.Steps[0].Query != nil && !s.ts.has("item") && (s.ts.has("'呢'") || s.ts.has("'换成'") && s.ts.bare().last().is("look", "de")) {
		return true // "那换成小王呢"
	}
	if len(s.refs) == 0 && len(r.focus) == 0 && r.phrase("given_tasks", s.ts).found() {
		return true
	}
	asksFor := s.ts.has("question_mark") || s.ts.at(0).is("auxiliary")
	if s.op != nil && len(s.refs) == 0 && len(r.focus) == 0 && asksFor && !r.all.has("polite") && s.ts.has("give") {
		return true // "P0s assigned to Wang?"
	}
	commands := s.ts.without("did").has(changeVerbs...) || s.ts.without("polite").has("let", "clear", "call_off", "resume", "reopen", "suspend", "urgent", "unassign", "direct")
	if commands && !r.phrase("lacking", s.ts).found() && !s.ts.has("tally") || s.op == nil && r.lastRequest() != nil {
		return false
	}
	return len(s.refs) == 0 && (r.phrase("describes", s.ts).found() || s.op != nil && len(r.focus) == 0 && r.in.Pending.Focus == "") || s.ts.has("question", "question_mark") && !s.ts.has("polite")
}
