package intent

import (
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/intent/tag"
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
	libraryWords = []tag.Tag{tag.Task, tag.Requirement, tag.Project, tag.Chain, tag.Unassigned, tag.Everywhere, tag.NamedProject, tag.Person}
	// everydayWords do so unless the clause is mostly about something else.
	everydayWords = []tag.Tag{tag.Source, tag.Work, tag.Team, tag.Progress, tag.Overdue, tag.Blocked, tag.Doing, tag.Todo, tag.Open, tag.DueField, tag.Capacity, tag.Risk, tag.Slow}
)

// topical reports whether the clause is about the project library at all.
func (f *facts) topical() bool {
	ts := f.ts
	if len(f.items) > 0 || f.onTopic || f.signals || f.fault || ts.has(libraryWords...) || asksWhoHolds(ts) {
		return true
	}
	signs := len(ts.only(everydayWords...))
	if ts.has(tag.Source, tag.Overdue, tag.Blocked, tag.We, tag.Why) && signs > 0 {
		signs += 2
	}
	if f.asked && ts.has(tag.Date) && ts.has(tag.Deliver) {
		signs += 2
	}
	if signs == 1 && ts.has(tag.Open) && ts[0].is(tag.Word) {
		return false // "年假还剩几天"
	}
	if f.asked && (ts.has(tag.Done, tag.Next, tag.P0, tag.P1, tag.P2, tag.P3, tag.Deliver) && (ts.has(tag.Done, tag.Next) || f.strangeness() == 0) || ts.has(tag.Why) && (signs > 0 || ts.has(tag.We) || f.strangeness() < 2)) || ts.has(tag.Mine) && !ts.has(tag.Word) {
		signs += 1 + len(ts.only(tag.We))
	}
	return signs > 0 && f.strangeness() <= 2*signs
}

// asksWhoHolds reports whether the words ask who has a role: "产品是谁", "谁负责审核".
func asksWhoHolds(ts tokens) bool {
	return ts.has(tag.Role) && ts.has(tag.Who, tag.Look) || ts.has(tag.Review) && ts.has(tag.Who)
}

// strangeness measures the unknown text: 1 for a Chinese character, 2 for a Latin word.
func (f *facts) strangeness() int {
	n := 0
	for _, t := range f.ts.only(tag.Word) {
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
	if len(f.items) == 1 && f.items[0].doubt.About == session.WhichItem && len(f.items[0].doubt.Options) == 0 && !ts.idle(tag.It, tag.Question, tag.Progress, tag.Look, tag.Task) {
		f.items = nil // an "it" with nothing to refer to, in a clause about something else
	}
	if len(f.items) == 0 && (len(p.focus) > 0 || p.in.Pending.Focus != "" && len(p.clauses) == 1) && ts.has(tag.Question) && ts.has(tag.Do, tag.AssigneeField, tag.DueField) &&
		ts.idle(tag.Who, tag.Look, tag.Do, tag.AssigneeField, tag.DueField, tag.When) {
		f.items = p.implied() // "谁负责" follows on from the item just shown
	}
	if ts.has(tag.Why) && ts.has(tag.Alert) && !ts.has(tag.Item) {
		f.items = nil // "这个告警" is no item with that word in its title
	}
	f.ts = slices.Clip(ts)
	f.questioned = c.asks || ts.has(tag.Question, tag.Why, tag.How) || ts.at(0).is(tag.Auxiliary) || ts.last().is(tag.Not)
	look := ts.index(tag.Look)
	f.asked = f.questioned || look >= 0 && !ts.at(look+1).is(tag.Le, tag.Beyond) && !ts.at(look-1).is(tag.Neg) // "我看过了" only tells
	f.asked = f.asked || ts.has(tag.Item) && ts.last().is(tag.Progress) && ts.idle(tag.Item, tag.Progress)
	f.signals, f.fault = p.asksForSignals(f), p.reportsFault(ts)
	return f
}

// asksForSignals tells "最近有什么告警" from a question about the sources
// themselves, or about a task that has such a word in its title.
func (p *parser) asksForSignals(f *facts) bool {
	ts, recent := f.ts, p.has(tag.Recent) || f.ts.has(tag.New, tag.Date)
	if ts.has(tag.Connect, tag.Task, tag.Requirement, tag.How, tag.Neg) || slices.ContainsFunc(f.items, func(r reference) bool { return r.kind() != project.Source }) {
		return false
	}
	named := ts.has(tag.Alert) && (recent || !ts.has(tag.Source)) ||
		recent && (ts.has(tag.Signal) || (len(f.items) > 0 || ts.has(tag.Source)) && ts.has(tag.Recent))
	if !f.asked {
		return named && ts.idle(tag.Alert, tag.Signal, tag.Recent, tag.New, tag.Listing, tag.Date, tag.NamedProject)
	}
	const aside = 6 // as much unknown text as says which alerts
	return named && (&facts{ts: ts.without(tag.Recent)}).strangeness() <= aside
}

// readFacts takes a clause that asks for no write. It returns its part if it
// has a subject of its own, apart from the writes before it.
func (p *parser) readFacts(c clause, ts tokens, found cues) []*part {
	f := p.factsIn(c, ts)
	f.advice = found.has(boundary.Musing, boundary.AdviceOnly)
	if t := ts.first(tag.Elaborate); t != nil && ts.has(tag.Ordinal) && p.followsAdvice() {
		f.advice, p.cues = true, append(p.cues, boundary.Cue{Kind: boundary.Musing, Words: p.value(t)})
	}
	write := p.lastWrite()
	ownSubject := f.topical() && (write == nil || c.joined && !c.contrast || c.lead == afterBullet ||
		len(f.items) > 0 && !sameItem(f.items, write) && c.ts.has(tag.Item))
	if len(f.items) > 0 && f.items[0].doubt.About != session.WhichItem {
		p.focus = f.items
	}
	if !f.asked && len(found) == 0 && !c.ts.idle() {
		if p.aside = &c; len(c.ts.only(tag.Item)) == 1 && c.ts.has(statusTags...) && !c.ts.has(tag.Not) {
			p.news = append(p.news, c)
		}
	}
	if len(found) == 0 && (!f.asked || !f.topical() || commandsChange(c)) && !c.ts.idle() {
		p.noteLeftover(c)
	}

	pt := p.lastPart()
	if told := len(p.news) > 0 && p.news[len(p.news)-1].start == c.start; told && p.has(tag.Set) && pt != nil && pt.facts != nil && pt.facts.asked {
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
	if f.ts.has(tag.It) {
		return false
	}
	return f.signals || len(f.items) > 0 && f.ts.has(tag.Item) || f.ts.has(tag.Task, tag.Requirement, tag.Source, tag.Overdue, tag.Blocked, tag.Team, tag.DueField, tag.Work, tag.Open, tag.NamedProject)
}

// standsBesideWrite reports whether the clause is a step of its own in a message with a write.
func (f *facts) standsBesideWrite() bool {
	if f.ts.has(tag.Why) && f.ts.has(tag.Create) && !f.fault {
		return false // "怎么还没人建任务" wants no cause
	}
	return f.topical() && (f.hasSubject() || f.fault || f.afterwards || f.ts.has(tag.It, tag.Progress))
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
	if f.ts.has(tag.Why) {
		return nil
	}
	if t := f.ts.first(tag.Capacity, tag.Risk); t != nil && f.topical() {
		return t
	}
	if t := f.ts.first(tag.Next); t != nil && f.questioned && len(f.items) == 0 && !f.ts.before(t).last().is(tag.Not) && !f.ts.has(priorityTags...) && f.topical() {
		return t
	}
	if t := f.ts.first(tag.How); t != nil && !f.ts.has(tag.Why, tag.Progress, tag.Question) && (f.topical() || f.ts.has(tag.We)) {
		return t
	}
	return nil
}

// query turns what was mentioned into a question for the library.
func (p *parser) query(f *facts, advice bool) *action.Query {
	ts := f.ts
	q := &action.Query{Everywhere: ts.has(tag.Everywhere)}
	for _, ref := range f.items {
		if ref.item != nil {
			q.Items = append(q.Items, ref.item.ID)
		}
	}
	for _, t := range ts.only(tag.Person) {
		q.People = append(q.People, t.people...)
	}
	if n := ts.first(tag.Number); n != nil && advice {
		q.Count = n.n
	}
	if advice {
		q.Topic = adviceTopic(f, q)
		return q
	}

	mine := ts.has(tag.Mine) || speaksOfSelf(ts)
	if mine && len(q.People) == 0 {
		q.People = []project.PersonID{p.in.Speaker}
		q.Everywhere = q.Everywhere || p.in.Group == "" && p.named == nil
	}
	filtered := p.filter(q, ts)
	switch {
	case ts.has(tag.Why):
		q.Topic = action.Cause
	case f.signals:
		q.Topic = action.Signals
	case len(q.Items) > 0 && ts.has(tag.Chain, tag.Review, tag.SendReview):
		q.Topic = action.Chain
	case len(q.Items) > 0:
		q.Topic = action.OneItem
	case ts.has(tag.Source):
		q.Topic = action.Sources
	case ts.has(tag.Requirement):
		q.Topic = action.Requirements
	case !ts.has(tag.Task) && (!filtered || ts.has(tag.Review)) && (ts.has(tag.Team, tag.RoleWord) || asksWhoHolds(ts)):
		if q.Topic, q.Role = action.Team, p.roleIn(ts.without(tag.Team)); ts.has(tag.Review, tag.SignOff) && !q.Role.Reviews() {
			q.Role = "reviewer" // "谁审开发" does not ask for the developers
		}
	case ts.has(tag.Project, tag.Everywhere) && !ts.has(tag.That, tag.Progress, tag.Task, tag.NamedProject) && !filtered && f.asked && ts.without(tag.Project).idle(tag.Question, tag.Look, tag.Mine, tag.Everywhere, tag.Word):
		q.Topic = action.Projects
	case filtered || len(q.People) > 0 || ts.has(tag.Work) || ts.has(tag.Task) && !ts.has(tag.Progress):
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
		if t.is(tag.Me) && (before.is(tag.Give, tag.To) || !before.is(tag.For, tag.Let, tag.Look, tag.Notify) &&
			!after.is(tag.Want, tag.Look, tag.Ask, tag.Past, tag.Only) && (!after.is(tag.Date) || !ts.has(tag.Create)) && (!after.is(tag.For, tag.And) || i > 0)) {
			return ts.has(tag.Task, tag.Work, tag.Overdue, tag.Blocked, tag.DueField, tag.Open, tag.Do, tag.Give, tag.Deliver)
		}
	}
	return false
}

// filter narrows a list of tasks, and reports whether it did.
func (p *parser) filter(q *action.Query, ts tokens) bool {
	for i, t := range ts {
		negated := ts.at(i-1).is(tag.Not, tag.Neg)
		if t.latin && t.is(statusTags...) { // "haven't been started", "hasn't Ada finished"
			negated = negated || ts.at(i-2).is(tag.Not) && !ts[i-1].is(statusTags...)
		}
		switch {
		case negated && t.is(tag.Doing) && string(p.folded[t.start:t.end]) == "started":
			q.Status = project.Todo
		case t.is(tag.Open), t.is(tag.Done) && negated, t.is(tag.Todo) && t.is(tag.Task):
			q.Open = true
		case t.is(tag.Doing) && len(q.People) > 0 && ts.at(i+1).is(tag.Question):
			q.Open = true // "小王在做什么" wants all that is on their plate
		case t.is(tag.Overdue) && negated:
			q.OnTime = true
		case t.is(tag.Overdue), t.is(tag.DueField) && ts.at(i-1).is(tag.Beyond):
			q.Overdue = true
		case t.is(tag.Unassigned):
			q.Unassigned = true
		case t.is(tag.Done) && ts.at(i-1).is(tag.Want, tag.Before, tag.Date) && ts.has(tag.Date):
			q.Open = true
		case t.is(statusTags...) && !negated:
			q.Status = statusOf(t)
		case t.is(priorityTags...) && (p.folded[t.start] == 'p' || t.is(tag.P0) || ts.has(tag.PriorityField)):
			q.Priority = priorityOf(t)
		case t.is(tag.Date) && !t.is(tag.Person) && !t.date.To.IsZero() && ts.has(tag.DueField, tag.Deliver, tag.Before, tag.By, tag.Task, tag.Work):
			q.DueFrom, q.DueTo = project.DateOf(t.date.From), project.DateOf(t.date.To)
			if ts.at(i+1).is(tag.Before) || ts.at(i-1).is(tag.By) && p.folded[ts[i-1].start] != 'o' {
				q.DueFrom = ""
			}
		}
	}
	if q.DueTo != "" && q.DueTo < project.DateOf(p.in.Now) && !ts.has(tag.DueField) {
		q.DueFrom, q.DueTo = "", "" // "我昨天建的任务" is about when it was made
	}
	if ts.has(tag.DueField) && q.DueTo == "" && !q.Overdue {
		q.DueFrom = project.DateOf(p.in.Now)
		q.DueTo = q.DueFrom.Plus(soon)
	}
	return q.Open || q.Overdue || q.OnTime || q.Unassigned || q.Status != "" || q.Priority != "" || q.DueTo != ""
}

// soon is how many days ahead "what is coming due" looks.
const soon = 7

func adviceTopic(f *facts, q *action.Query) action.Topic {
	switch ts := f.ts; {
	case ts.has(tag.Source, tag.Connect) && len(q.Items) == 0:
		return action.AdviseSources
	case ts.has(tag.Who) || len(q.People) > 1 || ts.has(tag.Capacity) && !ts.has(tag.Next):
		return action.AdviseCapacity
	case len(q.Items) > 0:
		return action.AdviseItem
	case ts.has(tag.Risk):
		return action.AdviseRisk
	}
	return action.AdviseNext
}
