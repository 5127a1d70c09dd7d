package intent

import (
	"cmp"
	"slices"
	"strings"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/internal/signal"
	"larkgate/session"
)

// stance is how a clause stands to the write that it names.
type stance int

const (
	asked   stance = iota
	told           // someone else's words, or the past
	refused        // "don't"
	doubted        // a condition, a hedge or a question
)

// holdWords keep a write from being a plain request, if no rule has read them.
var holdWords = []part{"if", "condition", "sequel", "doubt", "deferral", "waive", "withdrawal", "is_not", "oneself", "draft", "ma"}

// stanceOf goes by the words that the write itself left unread.
func (r *reader) stanceOf(s *sense) stance {
	verb := s.verb()
	left, before := s.ts.unread(), s.ts.unread().before(verb)
	if s.saying.Remarks != "" { // the rest is its text, but for "审核通过后…"
		left = slices.Concat(before, s.ts[s.trigger.to:min(len(s.ts), s.trigger.to+1)].unread().only("sequel", "ma", "if"))
	}
	negated := s.ts.unread().before(cmp.Or(s.trigger.took.last(), verb)).has("neg") || s.trigger.took.has("neg") && !s.trigger.took.has("follow", "remind", "notify")
	replaced := before.last().is("is_not") && r.all.after(s.ts.last()).without("comma").at(0).is("is", "but") // "不是提需求，是建任务"
	denied := slices.ContainsFunc(left.only("not"), func(t *token) bool { return t.end == verb.start || t.start == verb.end || t.latin })
	hedged := denied || r.phrase("only_when", s.ts).found() || s.ts.free().has("oneself") && !s.saying.Reports || len(before.without("sequel")) > 0 && s.ts.free().before(verb).has("sequel")
	happened := s.op != nil && s.op.code.Tool() != "" && s.ts.has("le") && !s.ts.has("neg", "ba", "polite", "particle", "direct") // "重启服务失败了"
	happened = happened || s.ts.has("le") && slices.ContainsFunc(before, r.isBygone)                                              // "两周前就改了"
	past := happened || before.has("past", "nearly", "did") || verb.is("did") && !s.trigger.took.has("want") || r.phrase("past", s.ts).found()
	switch {
	case r.reporting, before.has("say", "hearsay", "frame") && !has(s.cues, boundary.Musing), r.phrase("reported", s.ts.before(verb)).found(), past && !s.saying.Reports:
		return told
	case replaced, negated && !has(s.cues, boundary.GoAhead), r.phrase("refusal", s.ts).found() && !s.saying.Reports:
		return refused
	case hedged, left.has(holdWords...), left.has("neg"), s.ts.has("question_mark") && !r.all.has("polite") && s.saying.Remarks == "" && (s.op == nil || s.op.code.Writes()):
		return doubted
	}
	return asked
}

// readWrite takes a clause that names a write, and reports whether it asks for or against it.
func (r *reader) readWrite(s *sense) bool {
	if r.all.has("polite") || s.op != nil && !s.op.code.Writes() {
		s.ts.take("ma")
	}
	pad(s.ts, s.cues)
	if s.ts.at(s.ts.index("lasting") - 1).is("item") { // "T-1 以后让小王负责"
		s.ts.take("lasting")
	}
	if s.saying.Remarks != "" && !s.ts[:s.trigger.to].has("muse", "advice") && !s.ts[s.trigger.to:].has("you") && (s.ts.has("role", "person", "colon") || !s.ts.has("muse")) { // that is for its recipient to weigh
		s.cues = slices.DeleteFunc(s.cues, isMusing)
	}
	how := r.stanceOf(s)
	switch {
	case how == told:
		if s.op != nil {
			r.inert = append(r.inert, s.op.Workflow)
		}
		s.reported, s.cues = true, nil
		return false
	case how == refused:
		return r.refuse(s)
	case r.foreign(s):
		return false
	}

	r.correct(s)
	requests := r.requestsFor(s)
	r.noteCues(slices.DeleteFunc(slices.Clone(s.cues), isMusing))
	r.noteHaste(s.ts)
	r.guessed = r.guessed || s.ts.has("question_mark")
	if i := slices.IndexFunc(s.cues, isMusing); i >= 0 {
		for _, req := range requests {
			req.mused = s.cues[i].Words
		}
	} else if how == doubted {
		r.doubts = append(r.doubts, r.words(s.ts))
	}
	r.fillAll(s, requests)
	for _, req := range requests {
		if status := req.field(project.StatusSlot); status != nil && len(s.values) == 0 && s.opens == nil && req.ChangesNothing() {
			r.fillAsTold(req, status)
		}
	}
	r.noteForMe(s.ts)
	r.settleLeftovers(s, requests)
	r.openText(s, requests)
	return true
}

func isMusing(c boundary.Cue) bool { return c.Kind == boundary.Musing }

// foreign reports whether a verb of ours is said of something else: "把定时器删掉".
func (r *reader) foreign(s *sense) bool {
	if s.op == nil {
		return s.ts.unread().has("word") && len(s.refs) == 0 && s.opens == nil && !s.ts.bare().at(0).read
	}
	strange := s.ts.unread().has("word", "number", "quoted")
	if s.op.Amends && len(s.values) == 0 && s.opens == nil && (strange || len(s.ts.unread()) > 0 && len(s.refs) == 0) { // "方案定了"
		return true
	}
	if s.saying.Remarks != "" && r.phrase("asks_the_bot", s.ts).found() && !s.ts.has("send", "send_review", "role", "person") {
		return true
	}
	fieldBefore := !s.ts.has("item", "ordinal") && nounKind(s.ts) == "" && r.all.before(s.ts[0]).has(clearable...)
	if s.op.Risk == action.High && s.op.Target != "" && (s.ts.unread().has(clearable...) || fieldBefore) { // "去掉 T-1 的标签" deletes no task
		return true
	}
	if t := s.ts.first("item"); s.op.Risk == action.High && t.is("former") && !t.is("many") { // "从 T-1 删掉 T-3" keeps T-1
		return true
	}
	if s.op.Target == "" || len(certain(s.refs)) > 0 || s.opens != nil {
		return false
	}
	if s.saying.Remarks != "" {
		return strange && len(r.focus) == 0 && !r.all.has("item") && !s.ts.has("role")
	}
	return strange || len(r.focus) == 0 && r.all.after(s.ts.last()).without("title").has("item") // "不得不延期了，T-2 改到…"
}

// refuse notes a write that the message says not to make.
func (r *reader) refuse(s *sense) bool {
	if s.op == nil {
		return r.refuseValues(s)
	}
	req, refs := r.newRequest(s.op.code, s.ts[0].start), certain(s.refs)
	if len(refs) == 0 && nounKind(s.ts) == "" {
		refs = r.focus
	}
	if len(refs) > 0 && s.op.Target != "" {
		req.aim(refs[0])
		r.focus = refs
	}
	for _, v := range s.values {
		r.fill(req, v)
	}
	req.mused = r.words(s.ts)
	r.refused = append(r.refused, req)
	r.noteCues(s.cues)
	s.ts.take("neg", "not", "is_not", "lasting", "anything")
	r.setUnreadAside(s.ts)
	if len(s.tail) > 0 {
		r.readClause(clause{ts: s.tail}) // it is no title
	}
	return true
}

// refuseValues takes "别给小王" off the live draft, and asks what goes in its place.
func (r *reader) refuseValues(s *sense) bool {
	if len(r.in.Draft) == 0 || len(r.current) > 0 && !r.amending || len(s.values) == 0 {
		return false
	}
	s.ts.take("neg", "not")
	for _, req := range r.requestsFor(s) {
		for _, v := range s.values {
			req.set(v.field.Slot, "")
			req.ask(missing(v.field.Slot))
		}
	}
	r.leaveUnread(s.ts)
	return true
}

// correct lets a write after "on second thought" take the place of the one before.
func (r *reader) correct(s *sense) {
	if r.retraction == nil {
		return
	}
	if s.op != nil && !r.amending {
		r.requests = slices.DeleteFunc(r.requests, func(req *request) bool { return slices.Contains(r.current, req) })
		r.current = nil
	}
	r.retract()
}

// requestsFor returns the requests that a clause is about, making those that are new.
func (r *reader) requestsFor(s *sense) (requests []*request) {
	if s.op == nil {
		if len(r.current) == 0 {
			r.amendDraft(s)
		}
		return r.current
	}
	refs := s.refs
	switch {
	case s.op.Target == "":
		refs = []reference{{}}
	case len(refs) == 0 && len(r.focus) == 0 && s.saying.Remarks != "" && r.all.has("item"):
		refs = r.references(r.all.only("item")[:1]) // "回复开发：R-1…" names its item late
	case len(refs) == 0:
		refs = r.implied()
	}
	if refs[0].compared && !slices.ContainsFunc(r.current, func(req *request) bool { return req.about(refs[:1]) }) && !s.ts.has("all", "these", "together") { // "T-3 跟 T-1 重复，取消掉" means one of them
		refs = []reference{{question: session.Question{About: session.WhichItem}}}
	}
	for _, ref := range refs {
		if ref.faint && slices.ContainsFunc(s.values, func(v value) bool { return v.field.Type == project.ChoiceType || v.words.has(v.field.label...) }) {
			ref.faint, r.guessed = false, true // only an item has such a field
		}
		req := r.newRequest(s.op.code, s.ts[0].start)
		i := slices.IndexFunc(r.requests, func(earlier *request) bool { return earlier.op == s.op && earlier.repeatedBy(s, ref) })
		if i >= 0 {
			req = r.requests[i]
		} else {
			r.requests = append(r.requests, req)
		}
		if s.op.Target != "" && i < 0 {
			req.aim(ref)
			req.Bulk, r.tooMany = ref.bulk || len(refs) > action.MaxSteps, max(r.tooMany, ref.among)
		}
		if s.project != nil && req.Project == 0 {
			req.Project = s.project.project
		}
		requests = append(requests, req)
	}
	if s.op.Target != "" {
		r.focus = refs
	} else if s.op.code.Makes() {
		r.focus = []reference{{from: requests[0]}}
	}
	r.current = requests
	return requests
}

// repeatedBy reports whether a clause goes on with this request: "提个需求，帮我建一下需求".
func (req *request) repeatedBy(s *sense, ref reference) bool {
	if req.field(project.AtSlot) != nil { // "…，帮我设个提醒"
		return !s.joined() && !s.trigger.took.has("person", "me", "nudge") && len(s.tail) == 0 || s.gap <= commaGap && req.Slots[project.TextSlot] == "" && req.Slots[project.ItemSlot] == ""
	}
	if req.op.Target == "" {
		return req.Operation.Makes() && len(req.Missing()) > 0 && !s.joined() && s.gap < bulletGap
	}
	sameKind := req.Slots[project.InteractionSlot] == s.saying.Sets[project.InteractionSlot]
	hasText := req.Slots[project.TextSlot] != ""
	return sameKind && !hasText && (ref.item != nil || ref.from != nil) && req.about([]reference{ref})
}

func (r *reader) fillAll(s *sense, requests []*request) {
	for _, req := range requests {
		for slot, fixed := range s.saying.Sets {
			req.set(slot, fixed)
			req.said = append(req.said, slot)
		}
		if t := r.all.only("candidate").last(); t != nil && req.Operation == signal.SourceOnboard && s.saying.Text == "" {
			r.all.take("candidate")
			req.set(project.NameSlot, t.entry().Candidate)
			req.Project = t.entry().Project
		}
		r.fillImplied(req)
		if s.saying.Subject == project.ItemSlot {
			r.fillReminder(s, req)
		} else if s.saying.Subject != "" {
			r.fillSubject(s, req)
		}
		req.remarks = cmp.Or(s.saying.Remarks, req.remarks)
		for _, v := range s.values {
			r.fill(req, v)
		}
	}
}

// settleLeftovers deals with the words of a write's own clause that nothing read.
// They may change or forbid it, so the bot asks before it drafts.
func (r *reader) settleLeftovers(s *sense, requests []*request) {
	r.noteStranger(s.ts)
	r.takePhrase("second_verb", s.ts)
	s.ts.take("misspoke", "step", "at_once", "lasting", "haste", "together", "it", "project", "new", "role_word", "number_of", "in_bulk")
	if len(s.ts.unread()) == 0 || r.onlyTellsWhy(s, requests[0]) {
		return
	}
	switch last := requests[len(requests)-1]; {
	case last.remarks != "":
		for _, req := range requests {
			r.addRemark(req, s.ts)
		}
	case s.ts.unread().all("emoji", "joking"):
		r.setUnreadAside(s.ts)
	case r.halfDate(s, requests):
	default:
		r.question(last, s.ts)
	}
}

// onlyTellsWhy sets aside what dictated text says of an item before the request: "T-3 都过期了帮我催一下".
func (r *reader) onlyTellsWhy(s *sense, req *request) bool {
	left := s.ts.unread()
	next := s.ts.after(left.last()).at(0)
	finished := next.is("le") || strings.HasSuffix(r.words(left), "了") || next.is("polite") && !next.latin && req.Operation.Makes()
	mayMatter := left.has(holdWords...) || left.has("neg", "person", "third", "p0", "p1", "p2", "p3", "done", "say", "waiting", "time") || left.last().is("date")
	if !finished || mayMatter || left.last().start > s.verb().start || req.remarks != "" || req.op.Risk == action.High {
		return false
	}
	r.setAside(left)
	return true
}

// halfDate asks for the day again where unread words stand against a date: "周五那一周".
func (r *reader) halfDate(s *sense, requests []*request) bool {
	for _, v := range s.values {
		if v.field.Type != project.DateType || v.sets != nil {
			continue
		}
		left := s.ts.unread()
		start, end := min(v.words[0].start, left[0].start), max(v.words.last().end, left.last().end)
		words := s.ts.where(func(t *token) bool { return t.start >= start && t.end <= end })
		if words.has("item", "person") || left[0].start < v.words[0].start && v.words[0].is("set", "postpone") {
			return false
		}
		for _, req := range requests {
			req.ask(session.Question{About: session.UnreadableSlot, Slot: v.field.Slot, Words: r.words(words)})
		}
		return true
	}
	return false
}

// question leaves a clause's unread words unread, and has the bot ask before it goes on without them.
func (r *reader) question(req *request, ts tokens) {
	r.leaveUnread(ts)
	req.askRemainder()
}

func (req *request) askRemainder() {
	if !slices.ContainsFunc(req.questions, func(q session.Question) bool { return q.About == session.Remainder }) {
		req.ask(session.Question{About: session.Remainder})
	}
}

// absorbs makes a clause part of the message before it, unless it speaks to the bot.
func (r *reader) absorbs(s *sense) bool {
	req := r.lastRequest()
	if req == nil || req.remarks == "" || r.interrupts(s, req) {
		return false
	}
	ts := slices.Concat(s.ts, s.tail)
	for _, req := range r.current {
		for _, link := range ts.only("url") {
			req.set(project.EvidenceSlot, r.words(tokens{link}))
		}
		ts.mark(false)
		r.addRemark(req, ts)
	}
	return true
}

// addRemark keeps a clause as a message's text, if it says more than who gets it.
func (r *reader) addRemark(req *request, ts tokens) {
	if t := ts.first("date"); t != nil && !t.is("duration") && req.Slots[project.InteractionSlot] == "self_message" {
		r.fillDate(req, project.DueSlot, tokens{t})
	}
	says := ts.unread().without("url", "evidence_field", "send", "send_back", "review", "role", "notify", "item", "escalate", "look", "info")
	if len(says) == 0 || len(says) == 1 && ts.has("url") {
		return
	}
	slot := req.remarks
	switch {
	case ts.has("until"):
		slot = project.CheckSlot
	case req.Slots[project.InteractionSlot] == "collaboration_request" && ts.at(0).is("role", "person", "me", "third") && !ts[0].read:
		slot = project.ExpectedSlot // each side's part
	}
	for ts[0].read || ts[0].is("colon") {
		ts = ts[1:]
	}
	req.add(slot, r.words(ts))
}
