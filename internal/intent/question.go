package intent

import (
	"cmp"
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/internal/text/search"
	"larkgate/session"
)

// question is some clauses read as a question to the library.
type question struct {
	ts   tokens
	refs []reference
	// query is nil if the words are about nothing that the library holds.
	query *action.Query
	// asked is set when the words ask to be told something.
	asked bool
	// left are the words that the query does not account for.
	left tokens
	// project is set where the question goes on with an earlier answer.
	project project.ID
}

// askingWords make a question of some words, and add nothing to what is asked.
var askingWords = []part{
	"question", "look", "listing", "auxiliary", "how", "ask", "hear", "search", "work", "do", "task", "project", "several", "chatter",
	"progress", "all", "tally", "among", "past", "anything", "third", "elaborate", "everywhere", "provisional", "it", "help", "emoji", "joking",
	"which", "which_one", "narrow", "these", "later", "dunno", "retract", "degree", "interjection", "how_is", "what_about", "each", "haste", "unable", "number_of", "recent", "'换成'", "afterwards", "misspoke",
}

// itemWords can all be answered by showing the item.
var itemWords = []part{
	"title_field", "assignee_field", "due_field", "time_field", "priority_field", "status_field", "note_field", "description_field", "evidence_field",
	"label_field", "estimate_field", "sprint", "todo", "doing", "blocked", "done", "cancelled", "open", "overdue", "unassigned", "beyond", "p0", "p1", "p2", "p3",
	"person", "bug", "deliver", "date", "not", "or", "connect", "close", "did", "about", "before", "by", "named", "create", "next", "say", "depend", "prerequisite", "attach", "create_weak", "give_short", "give", "detail", "duration", "with", "put", "going_well",
}

func (r *reader) readQuestion(ts tokens) question {
	ts.mark(false)
	cues := r.takeCues(ts)
	if has(cues, boundary.GoAhead) || has(cues, boundary.ForbidExecute) && ts.has("updated") { // in "P3 的不用看" and "一周没动" the words are part of the question
		ts.mark(false)
	}
	named := r.takeProject(ts)
	q := question{ts: ts, asked: r.asks(ts)}
	for more := true; more; {
		more = r.takePhrase("asking", ts).took != nil
	}
	query := &action.Query{Everywhere: ts.has("everywhere")}
	if r.diagnoses(ts) {
		q.refs, q.query = r.cause(ts)
		ts.mark(true) // they are the symptom to look for
		return q
	}

	query.AsFile = r.takeFile(ts)
	if r.takeNamedTopic(&q, query) {
		q.query, q.asked = query, q.asked || len(ts.unread().without(askingWords...)) == 0
	} else {
		r.readListOrItem(&q, query, named)
	}
	ts.without("neg").take(askingWords...)         // 先不 is more than "for now"
	if ts.has("ba") && !q.asked && !query.AsFile { // "把 R-1 拆成任务" asks for something to be done
		ts.only("chatter", "task").mark(false)
	}
	if t := ts.bare().at(0); t.is("attach") && t.latin && !q.asked && ts.has(linkWords...) { // so does "add a dependency to T-8"
		t.read = false
	}
	if said := ts.bare(); said.last().is("not") { // "做完了没"
		said[max(len(said)-2, 0):].take("not", "or")
	}
	if query.AsFile && (q.query == nil || !ts.has("task", "bug", "requirement") && q.query.Topic == action.List && len(q.query.Where) == 0) {
		last := r.lastAnswered()
		q.query, q.project = last.Query, last.Project
		q.query.AsFile = true
	}
	if query.AsFile && !canBeFile(q.query.Topic) {
		q.query.AsFile = false
		ts.only("export", "workbook").mark(false)
	}
	r.unreadHistory(ts, query)
	q.left = ts.unread()
	return q
}

// readListOrItem reads a question by its conditions, or by the item that it names.
func (r *reader) readListOrItem(q *question, query *action.Query, named *token) {
	ts := q.ts
	var conditions []action.Condition
	query.All = r.takePhrase("including_done", ts).found()
	unused := ts.free()
	aboutRoles := (q.asked || len(ts.unread()) == 1) && !ts.has("task", "bug", "work", "blocked", "overdue", "doing") && r.phrase("team", ts).found()
	aboutProgress := ts.has("progress") && !ts.has("empty", "task", "bug", "requirement", "person", "mine", "which", "tally", "overdue", "blocked", "date", "status_field", "not")
	byItem := r.phrase("filters_by_item", ts).found() && !r.phrase("held_by", ts).found()
	if (len(certain(r.references(ts))) == 0 || ts.has("'换成'")) && !aboutRoles && !aboutProgress || byItem {
		conditions = r.takeConditions(ts, query)
	}
	if !r.phrase("lists", ts).found() || ts.free().without("described").has("item", "ordinal") {
		q.refs = slices.DeleteFunc(r.references(ts.free()), func(ref reference) bool { return ref.pronoun && len(conditions) > 0 })
	}
	if len(q.refs) > 0 && len(conditions) > 0 { // an item is shown whole, so nothing has used those words
		unused.mark(false)
		conditions, *query = nil, action.Query{AsFile: query.AsFile}
	}
	if len(q.refs) == 0 && len(conditions) == 0 && r.phrase("about_an_item", ts).found() && (len(r.focus) > 0 || r.in.Pending.Focus != "") {
		q.refs = r.implied()
	}
	if r.takeTopic(q, query, conditions, named) {
		q.query = query
	}
}

// unreadHistory leaves unread the words that ask how an item used to be. Its card shows only how it is.
func (r *reader) unreadHistory(ts tokens, query *action.Query) {
	if query.Topic != action.OneItem || ts.has("le") {
		return
	}
	namesField := ts.has("status_field", "assignee_field", "priority_field")
	ts.where(func(t *token) bool {
		stillSo := ts.after(t).at(0).is("thereupon") // "之前就接好了"
		return t.is("formerly") && !stillSo || t.is("created") && ts.has("who") || r.isBygone(t) && namesField
	}).mark(false)
}

// isBygone reports whether a token names days that are over.
func (r *reader) isBygone(t *token) bool {
	return t.is("date") && !t.is("duration") && project.DateOf(t.date().To) < project.DateOf(r.in.Now)
}

func (r *reader) asks(ts tokens) bool {
	return r.phrase("asks", ts).found() || ts.bare().at(0).is("auxiliary", "what_about") || ts.bare().last().is("not")
}

// diagnoses reports whether the words ask why something of the project's goes wrong.
func (r *reader) diagnoses(ts tokens) bool {
	if r.asksOfAlert(ts) {
		return true
	}
	why := ts.first("why")
	if ts.has("how") && ts.has("so_much") { // "咋拖了这么久"
		why = ts.first("how")
	}
	if why == nil && ts.has("alert") { // "分析一下这个告警"
		why = ts.only("examine").first("advice")
	}
	if why == nil || ts.before(why).has("neg") || ts.has("create") && ts.has("task") && !ts.has("diagnose", "failure") {
		return false
	}
	vague := len(ts.unread().only("word")) == 0
	return ts.has("diagnose", "alert", "slow", "overdue", "blocked", "progress") || r.all.has("failure", "item") || vague || r.concernsProject(ts) || r.echoesAlert(ts)
}

// concernsProject reports whether the words name anything of the library's, or echo the project's own.
func (r *reader) concernsProject(ts tokens) bool {
	return ts.has("item", "ordinal", "candidate", "task", "bug", "requirement", "source", "project", "named_project", "we", "capacity", "risk", "overdue", "blocked", "next") || r.echoesProject(ts)
}

// takeTopic reads what the question is about, and reports whether that is anything known.
func (r *reader) takeTopic(q *question, query *action.Query, conditions []action.Condition, named *token) bool {
	ts := q.ts
	listing := len(conditions) > 0 || query.Sort.Field != "" || query.Group != ""
	if len(conditions) == 1 && !ts.has("person", "mine", "task", "bug", "requirement", "work", "do") && conditions[0].Field == project.AssigneeSlot && conditions[0].Test == action.Is {
		listing = q.asked && len(ts.unread().without(askingWords...)) == 0 // a lone "I" asks for no list
	}
	onlySources := !slices.ContainsFunc(q.refs, func(ref reference) bool { return ref.kind() != project.Source })
	switch {
	case onlySources && !ts.has("connect", "task", "requirement") && len(conditions) == 0 && r.takePhrase("signals", ts).found():
		query.Topic = action.Signals
		ts.take("item", "recent", "new", "newest", "date", "source", "signal_like", "did")
	case len(q.refs) == 1 && q.refs[0].item != nil && len(q.refs[0].item.DependsOn) > 0 && (q.asked || ts.has("prerequisite") && !ts.has("tagging", "delete", "set")) && r.takePhrase("needs", ts).found():
		query.Topic, query.Where = action.List, []action.Condition{{Field: project.IDSlot, Test: action.Is}}
		for _, id := range q.refs[0].item.DependsOn {
			query.Where[0].Values = append(query.Where[0].Values, string(id))
		}
		ts.take("item", "done", "then_start", "related", "prerequisite", "depend")
	case len(q.refs) > 0 && (len(certain(q.refs)) > 0 || !r.phrase("team", ts).found()):
		takeItem(q, query)
	case !listing && (q.asked || !ts.has("person")) && r.takePhrase("team", ts).found():
		takeTeam(q, query)
	case !listing && named == nil && r.takePhrase("projects", ts).found():
		query.Topic, query.Everywhere = action.Projects, false
	case listing || ts.has("requirement", "source", "work") || ts.has("task") && !ts.has("progress"):
		r.takeList(ts, query, conditions, named)
	case ts.has("progress", "chain") || named != nil && q.asked || ts.has("project", "we") && q.asked && !ts.has("word"):
		query.Topic = action.Overview
		if query.Everywhere {
			query.Topic, query.Everywhere = action.Projects, false
		}
		ts.take("doing", "today", "chain", "create_weak", "task", "status_field", "detail", "description_field", "done", "newest", "going_well")
	default:
		return false
	}
	return true
}

func takeItem(q *question, query *action.Query) {
	ts := q.ts
	query.Topic = action.OneItem
	if len(ts.take("chain", "review", "send_review", "send_back", "escalate", "handover")) > 0 {
		query.Topic = action.Chain
		ts.take("send", "pass", "role")
	}
	asks := q.asked && (!ts.has("ba") || ts.has("past")) // 把 starts a command
	if asks && !ts.has("who") {                          // who changed it is not on record
		ts.take("set")
	}
	ts.take("item", "ordinal")
	ts.take(nouns[cmp.Or(q.refs[0].kind(), nounKind(ts))]...)
	ts.take("detail")
	if asks { // else "T-1 加个标签" would read as done
		ts.take(itemWords...)
	}
}

func takeTeam(q *question, query *action.Query) {
	ts := q.ts
	query.Topic, q.refs = action.Team, nil
	ts.take("described")
	if t := ts.only("role").without("team").last(); t != nil {
		query.Role = t.role
	}
	if ts.has("review", "sign_off") && !query.Role.Reviews() {
		query.Role = "reviewer" // "谁审开发" does not ask for the developers
	}
	ts.take("role", "review", "sign_off", "role_word", "team", "number", "done", "person", "mine", "grant", "assignee_field", "title_field", "detail", "give", "count_as")
}

func (r *reader) takeList(ts tokens, query *action.Query, conditions []action.Condition, named *token) {
	query.Topic, query.Where, query.Kind = action.List, conditions, nounKind(ts.free())
	query.All = query.All || r.takePhrase("all_items", ts).found() && !slices.ContainsFunc(conditions, func(c action.Condition) bool { return c.Test == action.Overdue })
	query.Tally = query.Group == "" && ts.has("tally")
	if t := ts.free().first("number", "ordinal"); t != nil && (query.Sort.Field != "" || t.through > 0) {
		query.Top, t.read = max(t.n, t.through), true
		ts.before(t).take("vague_priority") // "top 2"
	}
	mine := slices.ContainsFunc(conditions, func(c action.Condition) bool {
		return c.Field == project.AssigneeSlot && !c.Not && slices.Equal(c.Values, []string{string(r.in.Speaker)})
	})
	query.Everywhere = query.Everywhere || mine && r.in.Group == "" && named == nil && r.named == nil
	r.takePhrase("with_details", ts)
	ts.take("requirement", "source", "today", "chain", "detail", "including", "each", "status_field", "doing")
	if query.Kind != project.Task && query.Kind != "" {
		ts.take("connect", "create", "using", "named", "title_field", "did", "ever", "role")
	}
}

// addQuestion makes a step of a question, or two of "任务和信号源都列一下".
func (r *reader) addQuestion(q question) {
	req := r.newRequest(action.QueryAnswer, q.ts[0].start)
	req.Query, req.Project = q.query, q.project
	if q.query.Topic == action.Cause {
		req.Operation = action.DiagnosisRun
	}
	if t := q.ts.first("named_project"); t != nil {
		req.Project = t.project
	}
	for _, ref := range q.refs {
		switch {
		case ref.item != nil && slices.Contains(q.query.Items, ref.item.ID):
		case ref.item != nil && q.query.Topic != action.List:
			req.Project, q.query.Items = ref.item.Project, append(q.query.Items, ref.item.ID)
		case ref.from != nil:
			req.from = ref.from
			q.query.Topic = action.Overview // it becomes the new item once there is one
		case ref.item == nil:
			req.ask(ref.question)
		}
	}
	if t := unknownMilestone(q.ts); t != nil && q.query.Topic == action.List {
		req.ask(session.Question{About: session.NoMilestone, Words: t.name})
	}
	earlier := r.insert(req)
	if req.from == nil && earlier > 0 && q.ts.has("afterwards") && r.requests[earlier-1].writes() {
		req.from = r.requests[earlier-1]
	}
	if len(q.left) > 0 {
		r.question(req, q.ts)
	}

	kinds := q.ts.only("task", "requirement", "source")
	if second := nounKind(kinds[min(len(kinds), 1):]); q.query.Topic == action.List && second != "" && second != q.query.Kind && q.ts.has("and") {
		also, query := *req, *q.query
		query.Kind, also.Query, also.questions = second, &query, nil
		r.requests = slices.Insert(r.requests, earlier+1, &also)
	}
}

// echoesAlert reports whether the words repeat much of a recent signal.
func (r *reader) echoesAlert(ts tokens) bool {
	hits := search.Rank(search.Parse(r.words(ts)), r.in.Alerts, func(line string) string { return line })
	_, direct, _ := search.Best(hits, 1)
	return direct
}

// asksOfAlert reports whether the words ask to look at one alert, or what to do about it.
func (r *reader) asksOfAlert(ts tokens) bool {
	asking := []part{"look", "how", "counsel", "advice", "muse"}
	points, saysNoMore := ts.has("that", "it"), len(ts.bare().without(asking...)) == 0
	named := r.in.PointsAtAlert && ts.has("alert") && (points || !ts.has("look", "which", "anything"))
	quoted := r.in.QuotesAlert && (points || saysNoMore) && !ts.has("next", "progress", "overdue", "person")
	return (named || quoted) && ts.has(asking...) && !ts.has("item", "task", "requirement", "source", "project", "connect", "neg")
}

// cause reads which items a question of cause names, and which signal it picks from a list.
func (r *reader) cause(ts tokens) ([]reference, *action.Query) {
	query := &action.Query{Topic: action.Cause}
	ordinal := ts.first("ordinal")
	switch {
	case ordinal == nil:
	case ordinal.n < 0 && ts.has("alert"): // "the last alert" needs no list
		ts = ts.without("ordinal")
	default:
		entry, _ := r.in.entry(ordinal.n)
		query.Signal = entry.Signal
	}
	return certain(r.references(ts)), query
}
