package intent

import (
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/internal/project/ops"
	"larkgate/session"
)

// freeText is a title, a note or the like, while its end is still sought.
type freeText struct {
	requests []*request
	slot     action.Slot
	pieces   []clause
	// announced is set when a colon or a label has said that text follows.
	announced bool
	// adds is set when the text goes after what the item has: "描述里再加一句".
	adds bool
	// listed is set when each clause is the title of one more item.
	listed bool
}

// openText starts the free text that a clause leads to, if it leads to any.
func (r *reader) openText(s *sense, requests []*request) {
	slot := s.saying.Text
	if s.opens != nil {
		slot = requests[0].slotFor(s.opens.Slot)
	}
	if slot == "" {
		return
	}
	adds := s.opens != nil && (s.ts.has("append") || s.trigger.took.at(0).is("attach") && project.FieldOf(slot).Type == project.TextType)
	if s.opens != nil && s.opens.Slot == project.NoteSlot && requests[0].op.Amends && (adds || s.ts.last().is("note_field") && s.tail.at(0).is("briefly")) {
		requests, slot, adds = r.asComments(requests), project.TextSlot, false
	}
	for slot == project.TextSlot && len(s.tail) > 1 && s.tail[0].is("briefly") && !s.tail[0].is("det") {
		s.tail = s.tail[1:]
	}
	r.guessed = r.guessed || s.opens == nil && s.saying.Subject != project.ItemSlot && slot != project.TextSlot && nounKind(s.ts) == "" && len(s.tail) == 0 // "建一个，…" does not say what
	if nounKind(s.ts) == "" && s.opens == nil && s.tail.at(0).is("task") && (len(s.tail) == 1 || s.tail[1].is("quoted")) {
		s.tail[0].read, s.tail = true, s.tail[1:] // "建：任务「…」"
	}
	if s.tail.at(0).is("instead_of") && !s.ts.last().is("colon") { // "加评论而不是改状态" gives no text
		r.leave(s.tail)
		requests[0].askRemainder()
		return
	}
	if r.makesSomethingElse(s) {
		r.leave(s.tail)
		requests[0].askRemainder()
	}
	r.points = r.points || s.trigger.took.has("turn_into") && s.ts.has("that", "it") && len(s.trigger.text) == 0 && len(s.tail) > 0
	count := s.trigger.took.first("number", "several")
	r.pending = &freeText{
		requests: requests, slot: slot, announced: s.opens != nil || s.ts.last().is("colon") || slot == project.TextSlot && len(s.tail) > 0,
		adds:   adds,
		listed: count.is("several") || count != nil && count.n > 1 || count == nil && s.trigger.took.has("split") && !s.ts.has("det"),
	}
	switch {
	case len(s.trigger.text) > 0:
		r.pending.pieces = []clause{{ts: s.trigger.text}}
		r.closeText()
	case len(s.tail) > 0:
		r.startText(clause{ts: s.tail})
	}
	if r.pending != nil && len(r.pending.pieces) == 0 && s.trigger.took.has("turn_into") {
		r.borrowText(requests[0], slot)
	}
}

// asComments returns a comment for each item that 加备注 is said of. It takes the place of an update that has no other change.
func (r *reader) asComments(updates []*request) (comments []*request) {
	for _, update := range updates {
		comment := r.newRequest(ops.ItemComment, update.at)
		comment.Project, comment.Bulk, comment.from, comment.mused = update.Project, update.Bulk, update.from, update.mused
		comment.set(project.ItemSlot, string(update.Target()))
		if update.ChangesNothing() && !slices.ContainsFunc(update.questions, func(q session.Question) bool { return q.Slot != update.op.Target && q.Slot != "" }) {
			for _, q := range update.questions {
				if q.Slot != "" {
					q.Slot = project.ItemSlot
				}
				comment.ask(q)
			}
			r.requests[slices.Index(r.requests, update)] = comment
		} else {
			r.requests = append(r.requests, comment)
		}
		comments = append(comments, comment)
	}
	r.current = comments
	return comments
}

// makesSomethingElse reports whether the words after "创建一个" may name a kind of thing, as 播放列表 does, and not a task.
func (r *reader) makesSomethingElse(s *sense) bool {
	if s.op == nil || s.op.Acts != project.Task || s.opens != nil || !s.ts.last().is("det", "new") {
		return false
	}
	if s.tail.at(1).is("colon") && !s.tail[0].is("task", "bug", "person", "named", "title_field") { // "建个里程碑：…"
		return true
	}
	return len(s.tail) > 0 && !s.tail[0].spaced && !r.all.has("task", "bug", "person", "colon", "quoted", "named")
}

// borrowText gives "建成任务" the clause before it, or the quoted message, as its title.
func (r *reader) borrowText(req *request, slot action.Slot) {
	r.guessed = true
	if n := len(r.others); n > 0 && r.others[n-1].ts.has("word", "title", "quoted") {
		c := r.others[n-1].clause
		r.others = r.others[:n-1]
		r.startText(c)
		r.closeText()
	} else if r.in.Quote != "" || r.in.Source != "" {
		r.pending = nil
	}
	r.points = r.points || req.Slots[slot] == ""
}

// startText passes over what only leads to the text: "给小王：", "叫".
func (r *reader) startText(c clause) {
	text, ts := r.pending, c.ts
	for ts.at(0).is("particle") {
		ts = ts[1:]
	}
	text.announced = text.announced || ts.at(0).is("colon")
	if !text.announced || text.listed && ts.has("person", "me", "to_me", "date", "colon", "p0", "p1", "p2", "p3") {
		for end := min(len(ts), maxEdge); end > 0; end-- {
			if r.leadsIn(ts[:end], ts.at(end)) {
				r.readEdge(ts[:end])
				text.announced = text.announced || ts[:end].has("colon", "title_field")
				ts = ts[end:]
				break
			}
		}
	}
	for ts.at(0).is("colon") || ts.at(0).is("named") && c.gap > noGap && len(ts) > 1 {
		ts = ts[1:]
	}
	if len(ts) > 0 {
		text.pieces = []clause{{ts: ts, gap: c.gap}}
	}
}

// continuesText gives a clause to the pending text, and reports whether it did.
func (r *reader) continuesText(c clause) bool {
	text := r.pending
	if text == nil {
		return false
	}
	req, isLine := text.requests[0], project.FieldOf(text.slot).Type == project.LineType
	if len(text.pieces) == 0 {
		labelled := c.ts.at(1).is("colon") || c.ts.has("item") && c.gap == bulletGap
		if text.remindsOf(c) {
			text.announced = true
		} else if (!text.announced || labelled || !slices.Contains(r.requests, req)) && r.standsAlone(c, req) {
			return false
		}
		if !slices.Contains(r.requests, req) { // the next of a list
			r.requests, r.current = append(r.requests, req), text.requests
		}
		text.listed = text.listed || c.gap == bulletGap && req.Operation.Makes()
		if c.gap == bulletGap && req.shared == nil { // an entry's own assignee is not the next one's
			req.shared = append([]action.Slot{}, req.said...)
		}
		r.startText(c)
		return true
	}
	quoted := len(text.pieces) == 1 && text.pieces[0].ts[0].is("quoted") && (len(text.pieces[0].ts) == 1 || !text.announced)
	alone := r.standsAlone(c, req) && !r.completes(text, c) && !text.remindsOf(c)
	if !alone && !quoted && !text.listed && (c.gap < stopGap || c.gap == stopGap && !isLine) {
		text.pieces = append(text.pieces, c)
		return true
	}
	r.closeText()
	if !text.listed {
		return false
	}
	r.pending = &freeText{requests: []*request{r.sibling(req)}, slot: text.slot, announced: true, listed: true}
	return !alone && r.continuesText(c)
}

// completes reports whether a clause that could be a slot or a limit is rather the end of the
// text: "配置修改后，立即生效" and "小额退款，无需审批" are titles.
func (r *reader) completes(text *freeText, c clause) bool {
	last := text.pieces[len(text.pieces)-1].ts.last()
	if c.gap == spaceGap && last.is("and") { // "TLS 1.0 和 1.1"
		return true
	}
	if c.gap != commaGap || c.ts.has("me", "you", "to_me", "direct", "polite", "provisional", "only") {
		return false
	}
	c.ts.mark(false)
	if !has(r.takeCues(c.ts), boundary.GoAhead) {
		return false
	}
	return last.is("sequel", "after", "before") || c.ts.has("approve", "review", "sign_off")
}

// sibling is one more request like this one.
func (r *reader) sibling(req *request) *request {
	next := r.newRequest(req.Operation, req.at)
	next.Project, next.mused, next.shared = req.Project, req.mused, req.shared
	next.set(project.ParentSlot, req.Slots[project.ParentSlot])
	for _, slot := range req.shared {
		next.set(slot, req.Slots[slot])
	}
	return next
}

// standsAlone reports whether a clause after free text is a slot, a limit or a
// request of its own. Otherwise it is more of the text.
func (r *reader) standsAlone(c clause, req *request) bool {
	s := r.analyse(c)
	pad(s.ts, s.cues)
	r.takePhrase("echo", s.ts)
	left := s.ts.unread()
	ownItem := s.ts.without("title").has("item", "ordinal") || c.joined() && len(s.refs) > 0
	switch {
	case s.opens != nil:
		return len(left) == 0 && (s.ts.has("colon", "set", "is", "named") || ownItem || c.ts.at(s.trigger.to).is("quoted"))
	case s.op != nil && s.op.Target == "" && req.remarks == "":
		return len(left.without("neg", "waive")) == 0 && (s.ts.has("det", "neg", "waive") || c.joined() || c.gap >= stopGap || s.tail.at(0).is("colon") || s.op.code.Tool() != "" && c.joined())
	case s.op != nil && s.op.Amends && len(s.values) == 0 && len(left) == 0 && has(s.cues, boundary.GoAhead): // "…，直接改"
		return true
	case s.op != nil && (ownItem || c.joined() && len(left) == 0):
		return len(left.without("neg")) == 0 || c.joined() || ownItem && c.gap >= commaGap
	case s.op == nil && len(s.values) > 0 && len(left) == 0:
		return len(s.values) > 1 || len(s.values[0].words) > 1 || !c.ts.has("duration") // "保留 30 天" is no deadline
	case s.op == nil && len(s.values) > 0 && len(s.values[0].words) > 1 && r.startsWithLabel(s):
		return true
	case len(left) == 0 && s.op == nil && (s.project != nil || len(s.cues) > 0 || c.ts.has("polite", "thanks", "direct") || len(c.ts.bare()) == 0):
		return !has(s.cues, boundary.Musing, boundary.WantDraft) || len(c.ts) > 1
	}
	return r.interrupts(s, req)
}

func (r *reader) startsWithLabel(s *sense) bool {
	first := s.ts.bare().at(0)
	return first.is("due_field", "assignee_field", "priority_field") && first.read
}

// interrupts reports whether a clause turns from the text to the bot.
func (r *reader) interrupts(s *sense, req *request) bool {
	pad(s.ts, s.cues)
	wholly := len(s.ts.unread()) == 0
	limits := has(s.cues, boundary.ForbidDraft, boundary.ForbidExecute, boundary.AdviceOnly, boundary.GoAhead)
	switch {
	case limits && (wholly || s.ts.has("draft") && r.addressesBot(s.ts)), wholly && len(s.cues) > 0 && r.addressesBot(s.ts):
		return true
	case req.remarks != "" && (has(s.cues, boundary.ForbidDraft) || has(s.cues, boundary.AdviceOnly) && s.gap >= stopGap):
		return true // a message's text runs on with no colon, so a prohibition is never taken for it
	case req.Slots[project.InteractionSlot] == "review_feedback": // which may well say "先别上线"
		return false
	case len(s.cues) > 0 && s.ts.has("you", "me", "polite", "but", "to_me") && (req.remarks == "" || s.ts.without("mere_talk").has("you", "advice")):
		return true
	case s.ts.at(0).is("because") && r.pending != nil && !r.pending.announced, r.phrase("holds_back", s.ts).found(), s.joined() && s.ts.has("polite"), s.ts.has(changeVerbs...) && s.ts.has("task") && s.ts.bare()[0].is("then", "have"):
		return true
	}
	q := r.readQuestion(slices.Concat(s.ts, s.tail))
	return q.asked && q.query != nil && len(q.left) == 0 &&
		(s.joined() && (q.query.Topic != action.Cause || s.ts.has("item", "question_mark")) || req.remarks == "" && (s.ts.without("title").has("item") || q.query.Topic != action.Cause && s.ts.has("question_mark", "look")))
}

func (r *reader) addressesBot(ts tokens) bool {
	return ts.has("you", "me", "to_me", "provisional", "only", "polite", "but", "particle", "suffice")
}

// closeText ends the pending text, and fills its slot.
func (r *reader) closeText() {
	text := r.pending
	if text == nil || len(text.pieces) == 0 {
		return
	}
	r.pending, r.current = nil, text.requests
	if text.listed && text.requests[0].shared == nil {
		text.requests[0].shared = append([]action.Slot{}, text.requests[0].said...)
	}
	last := &text.pieces[len(text.pieces)-1]
	last.ts = r.takeTrailing(text, last.ts)
	var ts tokens
	for _, piece := range text.pieces {
		ts = append(ts, piece.ts...)
	}
	ts.mark(false)
	if req := text.requests[0]; req.field(project.AtSlot) != nil {
		ts = r.takeReminderText(req, ts)
	}
	if len(ts) == 0 || !text.announced && ts.size() < 2 || !ts.has("word", "quoted", "title") && (ts.has("unsaid", "dunno") || ts.has("deferral", "later") && ts.unread().all("deferral", "later")) {
		return // "名字我还没想好" gives none
	}
	if !text.announced && len(ts) == 1 && ts[0].is("ordinal") { // it points at a list, and names nothing
		ts.mark(true)
		if ref := r.listed(ts[0].n, r.words(ts)); ref.item == nil {
			ref.question.Slot = text.slot
			text.requests[0].ask(ref.question)
		}
		return
	}
	if !ts[0].is("quoted") || len(ts) > 1 {
		ts = r.weighText(text, ts)
	}
	for _, t := range ts {
		t.read, t.inText = true, true
	}
	for i, words := range r.titlesIn(text, ts) {
		requests := text.requests
		if i > 0 {
			requests = []*request{r.sibling(requests[0])}
			r.requests, r.current = append(r.requests, requests...), append(r.current, requests...)
		}
		for _, req := range requests {
			req.set(text.slot, r.kept(text, req))
			req.add(text.slot, uncited(ts, words))
		}
	}
}

// kept returns what new text goes after, if it adds to a slot and does not replace it.
func (r *reader) kept(text *freeText, req *request) string {
	item := r.in.Projects.Item(req.Target())
	switch {
	case !text.adds:
		return ""
	case req.Slots[text.slot] != "" || item == nil || !req.op.Amends:
		return req.Slots[text.slot]
	case text.slot == project.TitleSlot:
		r.guessed = true // at which end is not said
		return item.Title
	}
	return item.Note
}

// titlesIn returns the text, or where a list was promised, each entry of "甲、乙、丙".
func (r *reader) titlesIn(text *freeText, ts tokens) (titles []string) {
	from := 0
	for i, t := range ts {
		parts := t.is("another") || t.is("and") && (r.folded[t.start] == '、' || ts.at(i+1).is("quoted"))
		switch {
		case !text.listed || text.pieces[0].gap == bulletGap || i == from:
		case parts:
			titles, from = append(titles, r.words(ts[from:i])), i+1
		case t.is("quoted") && ts[i-1].is("quoted"):
			titles, from = append(titles, r.words(ts[from:i])), i
		}
	}
	return append(titles, r.closed(ts[from:]))
}

// closed returns the words with the bracket that closes one of theirs.
func (r *reader) closed(ts tokens) string {
	if len(ts) == 0 || len(ts) == 1 && ts[0].is("quoted") {
		return r.words(ts)
	}
	start, end := ts[0].start, ts.last().end
	inner := r.folded[start:end]
	if closes, opens := slices.Index(inner, ')'), slices.Index(inner, '('); closes >= 0 && (opens < 0 || opens > closes) && start > 0 && r.folded[start-1] == '(' {
		start--
	}
	if slices.Contains(inner, '(') && end < len(r.folded) && r.folded[end] == ')' {
		end++
	}
	return r.words(tokens{{start: start, end: end}})
}

// spokenWords belong to talk more than to a title. Text that holds one never runs at once.
var spokenWords = []part{
	"me", "to_me", "you", "we", "third", "neg", "retract", "deferral", "withdrawal", "misspoke", "joking", "if", "condition", "waiting", "doubt", "emoji",
	"but", "question", "question_mark", "provisional", "later", "wavering", "particle", "interjection", "hearsay", "frame", "dunno", "waive",
	"skip_it", "approve",
}

// weighText looks for words of the boundary in text that no quotes enclose. Its
// end is a guess, so they may be meant for the bot. It returns what is text.
func (r *reader) weighText(text *freeText, ts tokens) tokens {
	ts.mark(false)
	cues := r.takeCues(ts)
	spoken := len(cues) > 0 || ts.has(spokenWords...) || ts.last().is("cancel", "undo")
	inPieces := text.listed || ts.has("quoted") || slices.ContainsFunc(text.pieces[1:], func(c clause) bool { return c.gap > noGap })
	r.guessed = r.guessed || spoken || inPieces
	if last := text.pieces[len(text.pieces)-1]; text.slot == project.TextSlot && last.gap > noGap && len(text.pieces) > 1 && r.phrase("unsays", last.ts).found() {
		r.doubts = append(r.doubts, r.words(last.ts))
	}
	if project.FieldOf(text.slot).Type != project.LineType {
		return ts
	}
	if !text.announced && r.phrase("wonders", r.all.after(ts[0])).found() && !r.all.has("polite") {
		r.doubts = append(r.doubts, r.words(ts))
	}
	firm := has(cues, boundary.ForbidDraft, boundary.AdviceOnly)
	if cue := ts.where(func(t *token) bool { return t.read }).at(0); firm && !text.announced && cue != ts[0] {
		r.noteCues(cues)
		r.setUnreadAside(ts.after(cue))
		return ts.before(cue)
	}
	ts.mark(false)
	for i, piece := range text.pieces {
		sure := text.announced && i == 0
		speaks := piece.ts.without("myself").has("you", "me", "to_me") || !sure && piece.ts.has("provisional", "only")
		suspect := piece.ts.has("draft") && (speaks || !text.announced) && (piece.ts.without("everyday").has("draft") || ts.has("neg", "not", "waive", "you")) ||
			speaks && piece.ts.has("neg", "advice", "talk_only", "muse", "deferral") ||
			!sure && r.phrase("forbids_making", piece.ts).found() ||
			!text.announced && (piece.ts.has("retract", "withdrawal", "talk_only") || i > 0 && piece.ts.has("neg", "advice"))
		if suspect {
			r.leave(piece.ts)
			text.requests[0].askRemainder()
		}
	}
	return ts
}
