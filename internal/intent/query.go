package intent

import (
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/session"
)

// facts is what a clause that asks for no write mentions.
type facts struct {
	ts    tokens
	items []reference
	// asked is set when it asks to be told something, and questioned when it
	// does so with a question.
	asked, questioned bool
	advice            bool
	afterwards        bool
	// signals is set when it asks what the sources have sent.
	signals bool
	// fault is set when it asks for a diagnosis, whatever of.
	fault bool
	// onTopic is set when one of its clauses is a question for the library, whatever the others say.
	onTopic bool
}

var (
	// libraryWords put a clause on topic by themselves.
	libraryWords = []tag{"task", "requirement", "project", "chain", "unassigned", "everywhere", tagProject, tagPerson}
	// everydayWords do so unless the clause is mostly about something else.
	everydayWords = []tag{"source", "work", "team", "progress", "overdue", "blocked", "doing", "todo", "open", "due_field", "capacity", "risk", "slow"}
)

// topical reports whether the clause is about the project library at all.
func (f *facts) topical() bool {
	ts := f.ts
	if len(f.items) > 0 || f.onTopic || f.signals || f.fault || ts.has(libraryWords...) || ts.has(tagRole) && ts.has("who", "look") {
		return true
	}
	signs := len(ts.only(everydayWords...))
	if ts.has("source", "overdue", "blocked", "we", "why") && signs > 0 {
		signs += 2
	}
	if f.asked && ts.has(tagDate) && ts.has("deliver") {
		signs += 2
	}
	if signs == 1 && ts.has("open") && ts[0].is(tagWord) {
		return false // "年假还剩几天"
	}
	if f.asked && (ts.has("done", "next", "p0", "p1", "p2", "p3", "deliver") && (ts.has("done", "next") || f.strangeness() == 0) || ts.has("why") && (signs > 0 || ts.has("we") || f.strangeness() < 2)) || ts.has("mine") && !ts.has(tagWord) {
		signs += 1 + len(ts.only("we"))
	}
	return signs > 0 && f.strangeness() <= 2*signs
}

// strangeness measures the unknown text: 1 for a Chinese character, 2 for a Latin word.
func (f *facts) strangeness() int {
	n := 0
	for _, t := range f.ts.only(tagWord) {
		if t.latin {
			n += 2
		} else {
			n += t.end - t.start
		}
	}
	return n
}

func (p *parser) factsIn(c clause, ts tokens) *facts {
	f := &facts{afterwards: c.afterwards}
	f.items, _ = p.referencesIn(ts)
	if len(f.items) == 1 && f.items[0].doubt.About == session.WhichItem && len(f.items[0].doubt.Options) == 0 && !ts.idle("it", "question", "progress", "look", "task") {
		f.items = nil // an "it" with nothing to refer to, in a clause about something else
	}
	if len(f.items) == 0 && (len(p.focus) > 0 || p.in.Pending.Focus != "" && len(p.clauses) == 1) && ts.has("question") && ts.has("do", "assignee_field", "due_field") &&
		ts.idle("who", "look", "do", "assignee_field", "due_field", "when") {
		f.items = p.implied() // "谁负责" follows on from the item just shown
	}
	if ts.has("why") && ts.has("alert") && !ts.has(tagItem) {
		f.items = nil // "这个告警" is no item with that word in its title
	}
	f.ts = slices.Clip(ts)
	f.questioned = c.asks || ts.has("question", "why", "how") || ts.at(0).is("auxiliary") || ts.last().is("not")
	look := ts.index("look")
	f.asked = f.questioned || look >= 0 && !ts.at(look+1).is("le", "beyond") && !ts.at(look-1).is("neg") // "我看过了" only tells
	f.asked = f.asked || ts.has(tagItem) && ts.last().is("progress") && ts.idle(tagItem, "progress")
	f.signals, f.fault = p.asksForSignals(f), p.reportsFault(ts)
	return f
}

// asksForSignals tells "最近有什么告警" from a question about the sources
// themselves, or about a task that has such a word in its title.
func (p *parser) asksForSignals(f *facts) bool {
	ts, recent := f.ts, p.has("recent") || f.ts.has("new", tagDate)
	if ts.has("connect", "task", "requirement", "how", "neg") || slices.ContainsFunc(f.items, func(r reference) bool { return r.kind() != project.Source }) {
		return false
	}
	named := ts.has("alert") && (recent || !ts.has("source")) ||
		recent && (ts.has("signal") || (len(f.items) > 0 || ts.has("source")) && ts.has("recent"))
	if !f.asked {
		return named && ts.idle("alert", "signal", "recent", "new", "listing", tagDate, tagProject)
	}
	const aside = 6 // as much unknown text as says which alerts
	return named && (&facts{ts: ts.without("recent")}).strangeness() <= aside
}

// readFacts takes a clause that asks for no write. It returns its part if it
// has a subject of its own, apart from the writes before it.
func (p *parser) readFacts(c clause, ts tokens, found cues) []*part {
	f := p.factsIn(c, ts)
	f.advice = found.has(boundary.Musing, boundary.AdviceOnly)
	if t := ts.first("elaborate"); t != nil && ts.has(tagOrdinal) && p.followsAdvice() {
		f.advice, p.cues = true, append(p.cues, boundary.Cue{Kind: boundary.Musing, Words: p.value(t)})
	}
	write := p.lastWrite()
	ownSubject := f.topical() && (write == nil || c.joined && !c.contrast || c.lead == afterBullet ||
		len(f.items) > 0 && !sameItem(f.items, write) && c.ts.has(tagItem))
	if len(f.items) > 0 && f.items[0].doubt.About != session.WhichItem {
		p.focus = f.items
	}
	if !f.asked && len(found) == 0 && !c.ts.idle() {
		if p.aside = &c; len(c.ts.only(tagItem)) == 1 && c.ts.has(statusTags...) && !c.ts.has("not") {
			p.news = append(p.news, c)
		}
	}
	if len(found) == 0 && (!f.asked || !f.topical() || commandsChange(c)) && !c.ts.idle() {
		p.noteLeftover(c)
	}

	pt := p.lastPart()
	if told := len(p.news) > 0 && p.news[len(p.news)-1].start == c.start; told && p.has("set") && pt != nil && pt.facts != nil && pt.facts.asked {
		return nil // it is for a later "改下状态", not for the question before it
	}
	separate := pt == nil || pt.facts == nil ||
		f.asked && f.topical() && pt.facts.asked && pt.facts.topical() && (c.lead >= afterComma || c.joined) && f.hasSubject() && pt.facts.hasSubject()
	if separate {
		pt = p.addPart(action.QueryAnswer)
		pt.facts = f
	} else {
		pt.facts.absorb(f)
		if p.named != nil {
			pt.Project = p.named.project
		}
	}
	if !ownSubject {
		return nil
	}
	return []*part{pt}
}

// followsAdvice reports whether the previous request was one for advice.
func (p *parser) followsAdvice() bool {
	last := p.in.Pending.Last
	return last != nil && last.Limits.Ceiling == boundary.Recommendation
}

// hasSubject reports whether the clause could be asked on its own.
func (f *facts) hasSubject() bool {
	if f.ts.has("it") {
		return false
	}
	return f.signals || len(f.items) > 0 && f.ts.has(tagItem) || f.ts.has("task", "requirement", "source", "overdue", "blocked", "team", "due_field", "work", "open", tagProject)
}

// standsBesideWrite reports whether the clause is a step of its own in a message with a write.
func (f *facts) standsBesideWrite() bool {
	if f.ts.has("why") && f.ts.has("create") && !f.fault {
		return false // "怎么还没人建任务" wants no cause
	}
	return f.topical() && (f.hasSubject() || f.fault || f.afterwards || f.ts.has("it", "progress"))
}

// maxFacts bounds the tokens kept of a long passage, which every later clause
// looks back at. Half of the room is saved for its questions.
const maxFacts = 4 * maxClause

func (f *facts) absorb(other *facts) {
	f.onTopic = f.onTopic || f.asked && f.topical() || other.asked && other.topical()
	if len(f.ts) < maxFacts/2 || len(f.ts) < maxFacts && other.asked && other.topical() {
		f.ts = append(f.ts, other.ts...)
	}
	for _, ref := range other.items {
		if !slices.ContainsFunc(f.items, func(own reference) bool { return own.item == ref.item }) {
			f.items = append(f.items, ref)
		}
	}
	f.asked, f.questioned, f.advice = f.asked || other.asked, f.questioned || other.questioned, f.advice || other.advice
	f.signals, f.fault = f.signals || other.signals, f.fault || other.fault
}

// seeksJudgement returns the word that makes a question one for advice: "谁有空".
func (f *facts) seeksJudgement() *token {
	if f.ts.has("why") {
		return nil
	}
	if t := f.ts.first("capacity", "risk"); t != nil && f.topical() {
		return t
	}
	if t := f.ts.first("next"); t != nil && f.questioned && len(f.items) == 0 && !f.ts.before(t).last().is("not") && !f.ts.has(priorityTags...) && f.topical() {
		return t
	}
	if t := f.ts.first("how"); t != nil && !f.ts.has("why", "progress", "question") && (f.topical() || f.ts.has("we")) {
		return t
	}
	return nil
}

// query turns what was mentioned into a question for the library.
func (p *parser) query(f *facts, advice bool) *action.Query {
	ts := f.ts
	q := &action.Query{Everywhere: ts.has("everywhere")}
	for _, ref := range f.items {
		if ref.item != nil {
			q.Items = append(q.Items, ref.item.ID)
		}
	}
	for _, t := range ts.only(tagPerson) {
		q.People = append(q.People, t.people...)
	}
	if n := ts.first(tagNumber); n != nil && advice {
		q.Count = n.n
	}
	if advice {
		q.Topic = adviceTopic(f, q)
		return q
	}

	mine := ts.has("mine") || speaksOfSelf(ts)
	if mine && len(q.People) == 0 {
		q.People = []project.PersonID{p.in.Speaker}
		q.Everywhere = q.Everywhere || p.in.Group == "" && p.named == nil
	}
	filtered := p.filter(q, ts)
	switch {
	case ts.has("why"):
		q.Topic = action.Cause
	case f.signals:
		q.Topic = action.Signals
	case len(q.Items) > 0 && ts.has("chain", "review", "send_review"):
		q.Topic = action.Chain
	case len(q.Items) > 0:
		q.Topic = action.OneItem
	case ts.has("source"):
		q.Topic = action.Sources
	case ts.has("requirement"):
		q.Topic = action.Requirements
	case !ts.has("task") && !filtered && (ts.has("team") || ts.has(tagRole) && ts.has("who", "look") || ts.has("role_word")):
		q.Topic, q.Role = action.Team, p.roleIn(ts.without("team"))
	case ts.has("project", "everywhere") && !ts.has("that", "progress", "task", tagProject) && !filtered && f.asked && ts.without("project").idle("question", "look", "mine", "everywhere", tagWord):
		q.Topic = action.Projects
	case filtered || len(q.People) > 0 || ts.has("work") || ts.has("task") && !ts.has("progress"):
		q.Topic = action.Tasks
		q.Open = q.Open || len(q.People) > 0 && q.Status == ""
	case q.Everywhere:
		q.Topic = action.Projects
	default:
		q.Topic = action.Overview
	}
	if q.Topic != action.Tasks && q.Topic != action.Projects {
		q.Everywhere = false
	}
	return q
}

// speaksOfSelf tells "我还有哪些任务" from "给我看看任务".
func speaksOfSelf(ts tokens) bool {
	for i, t := range ts {
		before, after := ts.at(i-1), ts.at(i+1)
		if t.is("me") && (before.is("give", "to") || !before.is("for", "let", "look", "notify") &&
			!after.is("want", "look", "ask", "past", "only") && (!after.is(tagDate) || !ts.has("create")) && (!after.is("for", "and") || i > 0)) {
			return ts.has("task", "work", "overdue", "blocked", "due_field", "open", "do", "give", "deliver")
		}
	}
	return false
}

// filter narrows a list of tasks, and reports whether it did.
func (p *parser) filter(q *action.Query, ts tokens) bool {
	for i, t := range ts {
		negated := ts.at(i-1).is("not", "neg")
		switch {
		case t.is("open"), t.is("done") && negated, t.is("todo") && t.is("task"):
			q.Open = true
		case t.is("doing") && len(q.People) > 0 && ts.at(i+1).is("question"):
			q.Open = true // "小王在做什么" wants all that is on their plate
		case t.is("overdue") && negated:
			q.OnTime = true
		case t.is("overdue"), t.is("due_field") && ts.at(i-1).is("beyond"):
			q.Overdue = true
		case t.is("unassigned"):
			q.Unassigned = true
		case t.is("done") && ts.at(i-1).is("want", "before", tagDate) && ts.has(tagDate):
			q.Open = true
		case t.is(statusTags...) && !negated:
			q.Status = statusOf(t)
		case t.is(priorityTags...) && (p.folded[t.start] == 'p' || t.is("p0") || ts.has("priority_field")):
			q.Priority = priorityOf(t)
		case t.is(tagDate) && !t.is(tagPerson) && !t.date.To.IsZero() && ts.has("due_field", "deliver", "before", "by", "task", "work"):
			q.DueFrom, q.DueTo = project.DateOf(t.date.From), project.DateOf(t.date.To)
			if ts.at(i+1).is("before") || ts.at(i-1).is("by") && p.folded[ts[i-1].start] != 'o' {
				q.DueFrom = ""
			}
		}
	}
	if q.DueTo != "" && q.DueTo < project.DateOf(p.in.Now) && !ts.has("due_field") {
		q.DueFrom, q.DueTo = "", "" // "我昨天建的任务" is about when it was made
	}
	if ts.has("due_field") && q.DueTo == "" && !q.Overdue {
		q.DueFrom = project.DateOf(p.in.Now)
		q.DueTo = q.DueFrom.Plus(soon)
	}
	return q.Open || q.Overdue || q.OnTime || q.Unassigned || q.Status != "" || q.Priority != "" || q.DueTo != ""
}

// soon is how many days ahead "what is coming due" looks.
const soon = 7

func adviceTopic(f *facts, q *action.Query) action.Topic {
	switch ts := f.ts; {
	case ts.has("source", "connect") && len(q.Items) == 0:
		return action.AdviseSources
	case ts.has("who") || len(q.People) > 1 || ts.has("capacity") && !ts.has("next"):
		return action.AdviseCapacity
	case len(q.Items) > 0:
		return action.AdviseItem
	case ts.has("risk"):
		return action.AdviseRisk
	}
	return action.AdviseNext
}
