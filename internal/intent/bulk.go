package intent

import (
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/session"
)

// bulkVerbs are those of which a clause must have one to change many items.
var bulkVerbs = slices.Concat(changeVerbs, []part{"call_off", "put", "tagging", "advance", "reopen", "resume", "suspend", "unassign", "urgent", "clear", "for", "let", "follow", "give_short", "schedule"})

// selectMany puts one token in place of the words that pick tasks out by a filter, as in
// "把小王的逾期任务都推到周五". The rest of the clause must be a write with nothing unread.
func (r *reader) selectMany(c clause) clause {
	narrowsList := c.ts.bare().at(0).is("except") && c.ts.bare().last().is("de") // "去掉小王的"
	if !c.ts.has(bulkVerbs...) || c.ts.without("ma").has("question", "why") || narrowsList {
		return c
	}
	n := len(r.others) - 1 // "没人负责的任务，都分给小王"
	if n >= 0 && c.gap <= commaGap && !c.ts.has("item") && r.all.between(r.others[n].ts.last(), c.ts[0]).all("comma") && !r.asks(r.others[n].ts) {
		earlier := r.others[n]
		if selected, ok := r.selectIn(clause{ts: slices.Concat(earlier.ts, c.ts), gap: earlier.gap}); ok {
			r.others = r.others[:n]
			return selected
		}
	}
	selected, _ := r.selectIn(c)
	return selected
}

func (r *reader) selectIn(c clause) (clause, bool) {
	ts := c.ts
	if !ts.has("task", "bug", "requirement", "de", "all", "work") {
		return c, false
	}
	defer ts.mark(false)
	if opening, opens := r.opening(ts); opening.found() && opens == nil && opening.took.has("create", "create_weak", "new", "remind", "nudge") && !ts.has("label_field", "comment") {
		return c, false
	}
	for _, from := range filterStarts(ts) {
		for to := len(ts); to > from; to-- {
			if !endsFilter(ts, from, to) {
				continue
			}
			many := r.selection(ts[from:to])
			if many == nil {
				continue
			}
			selected := clause{ts: slices.Concat(ts[:from], tokens{many}, ts[to:]), gap: c.gap}
			if r.changesThem(selected) {
				r.guessed = true
				return selected, true
			}
		}
	}
	return c, false
}

// filterStarts lists where a filter may start: after the words that only open a request, and after its verb.
func filterStarts(ts tokens) (starts []int) {
	from := 0
	for from < len(ts) && ts[from].is("polite", "direct", "then", "for", "muse", "filler", "to_me", "you", "want") && !ts[from].is("all") {
		from++
	}
	afterTo := slices.Index(ts, ts.only("to", "from").where(func(t *token) bool { return t.latin && ts.before(t).has("label", "label_field") }).last()) + 1 // "add the label x to all bugs"
	for _, start := range []int{ts.index("ba") + 1, from, ts.without("for").indexIn(ts, bulkVerbs...) + 1, afterTo} {
		if (start > 0 || start == from) && !slices.Contains(starts, start) {
			starts = append(starts, start)
		}
	}
	return starts
}

// endsFilter reports whether a filter may end here: Chinese ends with its noun or 的, and English anywhere after its noun.
func endsFilter(ts tokens, from, to int) bool {
	last, words := ts[to-1], ts[from:to]
	if words.without("filler", "these", "relative").has("it", "that", "ordinal", "quoted") && !words.has("among", "keyword", "contain", "related") || words[0].is("det") {
		return false
	}
	if words.has("ba", "neg", "needless", "is_not", "if", "say", "muse") && !words.has("cancelled") && !words.first("needless").isLatin() || ts.after(last).has("ba") {
		return false // "别把没人管的都给小王": these words are about the change
	}
	if words.has("item") && !words.has("except", "besides", "under", "subtask", "depend", "waiting", "task", "bug", "blocks") {
		return false
	}
	if len(words.bare()) == 1 && !words.has("all") || ts.at(from-1).is("set", "give") && !ts[from-1].latin { // "改成待办" picks nothing out
		return false
	}
	if ts.first(bulkVerbs...).isLatin() && !slices.ContainsFunc(ts, func(t *token) bool { return !t.latin && t.is("de", "all") }) {
		return words.has("task", "bug", "requirement", "work", "all") && !last.glue && ts[:from].has(bulkVerbs...)
	}
	if last.is("work") && !ts.at(to).is("all") {
		return false
	}
	ownField := last.is("de") && !ts.has("all") && ts.at(to).is("due_field", "start_field", "time_field", "priority_field", "status_field", "assignee_field") // "Sprint 13 的结束日期"
	ends := last.is("task", "bug", "requirement", "de", "work", "these") || last.is("p0", "p1", "p2", "p3", "item", "besides") && ts.at(to).is("all")
	return !ownField && ends && !ts.at(to).is("task", "bug", "requirement", "item")
}

// selection reads words as a list, and returns a token for its items. It returns nil unless all of them are read.
func (r *reader) selection(words tokens) *token {
	q := r.readQuestion(words)
	if q.query == nil || q.query.Topic != action.List || len(q.left) > 0 || len(q.refs) > 0 || q.query.AsFile || q.query.Group != "" {
		return nil
	}
	if words.has("look", "among") && !words.has("inside", "these") || words.has(changeVerbs...) && !words.has("overdue", "assignee_field", "did", "mine", "de") {
		return nil
	}
	if words[0].is("these", "among") {
		r.narrow(q)
	}
	if len(q.query.Where) == 0 && q.query.Top == 0 && (!words.has("all") || words.has("these")) {
		return nil // "任务" alone picks nothing out
	}
	in := r.likelyProject()
	if t := words.first("named_project"); t != nil {
		in = t.project
	}
	libraries := r.in.Projects
	if library := libraries.Project(in); library != nil && !words.has("everywhere") {
		libraries = project.Projects{library}
	}
	t := &token{start: words[0].start, end: words.last().end, spaced: words[0].spaced, latin: words[0].latin}
	t.meaning = playing("item", "many")
	t.items = r.selected(libraries, *q.query, words.has("including"))
	if unknown := unknownMilestone(words); unknown != nil {
		t.items, t.name = nil, unknown.name
	}
	return t
}

// selected lists the items that a change by filter takes: the open ones, unless it asks about finished ones.
func (r *reader) selected(libraries project.Projects, q action.Query, finishedToo bool) (ids []project.ItemID) {
	q.All = finishedToo
	asksStatus := slices.ContainsFunc(q.Where, func(c action.Condition) bool {
		return !c.Not && (c.Field == project.StatusSlot || c.Field == project.CompletedSlot)
	})
	if !finishedToo && !asksStatus {
		closed := []string{string(project.Done), string(project.Cancelled)}
		q.Where = append(slices.Clip(q.Where), action.Condition{Field: project.StatusSlot, Test: action.Is, Values: closed, Not: true})
	}
	found, _ := libraries.Select(q, project.DateOf(r.in.Now)) // a query that is refused finds nothing
	for _, item := range found.Items {
		ids = append(ids, item.ID)
	}
	slices.SortFunc(ids, project.ItemID.Compare)
	return ids
}

// changesThem reports whether a clause is wholly a change to the items that it names.
func (r *reader) changesThem(c clause) bool {
	s := r.analyse(c)
	pad(s.ts, s.cues)
	r.takePhrase("second_verb", s.ts)
	s.ts.take("together", "at_once", "in_bulk")
	shows := !s.ts.has("all") && s.ts.has("to_me") && !s.ts.has("give", "set") // "把逾期的任务给我" may want a list
	changes := s.op != nil && s.op.Target != "" && (!s.op.Amends || slices.ContainsFunc(s.values, value.gives) || s.opens != nil)
	return changes && s.saying.Remarks == "" && s.ts.has(bulkVerbs...) && len(s.ts.unread()) == 0 && !shows
}

// many resolves a token that stands for several items.
func (r *reader) many(t *token) (refs []reference) {
	switch {
	case t.name != "":
		return []reference{{question: session.Question{About: session.NoMilestone, Words: t.name}}}
	case len(t.items) == 0:
		return []reference{{question: session.Question{About: session.NoneMatch, Words: r.words(tokens{t})}}}
	case len(t.items) > action.MaxBulk:
		return []reference{{item: r.in.Projects.Item(t.items[0]), bulk: true, among: len(t.items)}}
	}
	for _, id := range t.items {
		refs = append(refs, reference{item: r.in.Projects.Item(id), bulk: true})
	}
	return refs
}

// shown resolves 这几个 and "all of them". "All" reaches the pages that were not shown yet.
func (r *reader) shown(words tokens) (refs []reference) {
	r.guessed = true
	list := r.in.Pending.Shown
	for i := range list.Entries {
		ref := r.listed(list.First+i, r.words(words))
		ref.bulk = true
		refs = append(refs, ref)
	}
	last := r.in.Pending.Last
	if last == nil || len(last.Steps) != 1 || last.Steps[0].Query == nil || last.Steps[0].Query.Topic != action.List || refs[0].item == nil {
		return refs
	}
	libraries := r.in.Projects
	if library := libraries.Project(last.Steps[0].Project); library != nil {
		libraries = project.Projects{library}
	}
	found, _ := libraries.Select(*last.Steps[0].Query, project.DateOf(r.in.Now)) // it has been answered before
	if len(found.Items) <= len(refs) || words.has("these") {
		return refs
	}
	t := &token{}
	for _, item := range found.Items {
		t.items = append(t.items, item.ID)
	}
	return r.many(t)
}

// asked counts the message's requests, with a change in bulk as one.
func (r *reader) asked() (n int) {
	for i, req := range r.requests {
		if !req.Bulk || i == 0 || !r.requests[i-1].Bulk {
			n++
		}
	}
	return n
}

// settleBulk leaves a change in bulk the items that it would change, in order of ID.
func (r *reader) settleBulk() {
	if !slices.ContainsFunc(r.requests, func(req *request) bool { return req.Bulk }) {
		return
	}
	r.guessed = true
	for _, refused := range r.refused { // a prohibition beats a request
		forbids := func(req *request) bool {
			return req.Bulk && req.Operation == refused.Operation && req.Target() != "" && req.Target() == refused.Target()
		}
		if refused.op.Amends && refused.Target() == "" {
			r.note(Span{Words: refused.mused})
			r.requests[0].askRemainder()
		}
		if kept := slices.DeleteFunc(slices.Clone(r.requests), forbids); len(kept) > 0 && !r.amending {
			r.requests = kept
		}
	}
	if kept := slices.DeleteFunc(slices.Clone(r.requests), r.changesNothing); len(kept) > 0 && !r.amending {
		r.requests = kept
	}
	for from := 0; from < len(r.requests) && !r.amending; from++ {
		to := from
		for to < len(r.requests) && r.requests[to].Bulk && r.requests[to].Operation == r.requests[from].Operation {
			to++
		}
		slices.SortStableFunc(r.requests[from:to], func(a, b *request) int { return a.Target().Compare(b.Target()) })
		from = max(from, to-1)
	}
}

// takeException reads a clause that leaves items out of the change before it: "T-2 除外", "别动 T-2".
func (r *reader) takeException(c clause) bool {
	if len(r.current) < 2 || r.amending {
		return false
	}
	named := c.ts.only("item")
	m := r.takePhrase("spares", c.ts)
	named.mark(true)
	spared := func(req *request) bool {
		return slices.Contains(r.current, req) && slices.ContainsFunc(named, func(t *token) bool { return slices.Contains(t.items, req.Target()) })
	}
	kept := slices.DeleteFunc(slices.Clone(r.current), spared)
	if !m.found() || len(c.ts.unread()) > 0 || len(kept) == 0 || len(kept) == len(r.current) {
		c.ts.mark(false)
		return false
	}
	r.requests, r.current = slices.DeleteFunc(r.requests, spared), kept
	return true
}

// mayExcept reports whether a remark beside a change in bulk could leave some of its items out.
func (r *reader) mayExcept(ts tokens) bool {
	inBulk := slices.ContainsFunc(r.requests, func(req *request) bool { return req.Bulk && req.op.Target != "" })
	return inBulk && (ts.has("neg", "except", "besides", "unchanged", "skip_it") || ts.has("not") && ts.has("item", "de"))
}

// changesNothing reports whether a step of a change in bulk would leave its item as it is.
func (r *reader) changesNothing(req *request) bool {
	item := r.in.Projects.Item(req.Target())
	if !req.Bulk || item == nil || !req.op.Amends || len(req.questions) > 0 || req.ChangesNothing() && !req.undated {
		return false
	}
	after := *item
	return !slices.ContainsFunc(project.Fields, func(f project.Field) bool {
		if req.Slots[f.Slot] == "" || f.Set == nil {
			return false
		}
		f.Write(&after, req.Slots[f.Slot])
		return f.Get == nil || f.Get(&after) != f.Get(item)
	})
}

// shareAnswer gives the other steps of a change in bulk the value that its first was asked for.
func (r *reader) shareAnswer(answered *request, v value) {
	for _, req := range r.requests {
		if answered.Bulk && req.Bulk && req != answered && req.Operation == answered.Operation {
			req.set(v.field.Slot, "")
			r.fill(req, v)
		}
	}
}

// settleNumbers reads "1和3给小陈" as places in the list last shown.
func (l *lexer) settleNumbers(ts tokens) {
	from := 0
	for ts.at(from).is("ba", "polite") {
		from++
	}
	to := from
	for ts.at(to).is("number") && ts[to].latin && ts[to].end-ts[to].start <= 2 || to > from && ts.at(to).is("and") {
		to++
	}
	if len(l.in.Pending.Shown.Entries) > 1 && len(ts[from:to].only("number")) > 1 && (ts.at(to).is(bulkVerbs...) || ts.at(to).is("all")) {
		for _, t := range ts[from:to].only("number") {
			t.meaning = meaning{parts: []part{"ordinal"}, n: t.n}
		}
	}
}
