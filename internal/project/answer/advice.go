package answer

import (
	"cmp"
	"slices"

	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/signal"
	"larkgate/render/phrase"
	"larkgate/session"
)

// usualCount is how many points advice has unless a number is asked for.
const usualCount = 3

func (v view) count() int { return min(cmp.Or(v.Count, usualCount), 2*PageSize) }

func (v view) adviseSources() Answer {
	fits, _ := page(v, v.Catalog.Rank(v.library), v.count())
	if len(fits) == 0 {
		return Answer{Lead: phrase.Of("answer.no_more")}
	}
	a := Answer{Lead: phrase.Of("advice.sources").Count("n", len(fits)), First: v.Offset + 1}
	if v.Offset > 0 {
		a.Lead = phrase.Of("advice.more_sources")
	}
	for _, fit := range fits {
		name := fit.Name.In(v.Lang)
		a.Points = append(a.Points, Point{Title: phrase.Text(name), Detail: v.reasonFor(fit)})
		a.Entries = append(a.Entries, session.Entry{Candidate: name, Project: v.library.ID})
	}
	if len(fits) < v.Count {
		a.Tail = append(a.Tail, phrase.Of("advice.all_sources"))
	}
	return a
}

func (v view) reasonFor(fit signal.Fit) phrase.Phrase {
	var words []phrase.Phrase
	for _, word := range fit.Words[:min(len(fit.Words), 3)] {
		words = append(words, phrase.Of("value.quoted").With("text", word))
	}
	reason := phrase.Of("why.source_general")
	switch {
	case len(words) > 0:
		reason = phrase.Of("why.source_words").Nest("words", words...)
	case fit.Explains != nil:
		reason = phrase.Of("why.source_companion").With("other", fit.Explains.Name.In(v.Lang))
	}
	return reason.With("gives", fit.Gives.In(v.Lang))
}

func (v view) openTasks() []*project.Item {
	return v.byUrgency(v.library.Select(project.Task, func(task *project.Item) bool {
		return task.Open() && (len(v.People) == 0 || slices.Contains(v.People, task.Assignee))
	}))
}

func (v view) adviseNext() Answer {
	tasks := v.openTasks()
	if len(tasks) == 0 {
		return Answer{Lead: v.say("advice.nothing_open")}
	}
	// The advice is the few that come first, not the whole backlog.
	return v.list(phrase.Of("advice.next"), tasks[:min(len(tasks), v.Offset+v.count())], v.count(), v.nextMove)
}

// nextMove says what a task needs, and why.
func (v view) nextMove(task *project.Item) phrase.Phrase {
	days := task.Due.DaysSince(v.today)
	key := "why.not_urgent"
	switch {
	case task.Status == project.Cancelled:
		key = "why.cancelled"
	case task.Status == project.Done:
		key = "why.done"
	case task.Status == project.Blocked && task.Overdue(v.today):
		key = "why.blocked_overdue"
	case task.Status == project.Blocked:
		key = "why.blocked"
	case task.Overdue(v.today):
		key = "why.overdue"
	case task.Assignee == "":
		key = "why.unassigned"
	case task.Due != "" && days <= near && task.Status == project.Todo:
		key = "why.due_not_started"
	case task.Due == v.today:
		key = "why.due_today"
	case task.Due != "" && days <= near:
		key = "why.due_soon"
	case task.Priority == "P0" || task.Priority == "P1":
		key = "why.priority"
	case task.Due == "":
		key = "why.no_due"
	}
	return phrase.Of(key).Count("days", max(days, -days)).With("due", string(task.Due)).Nest("owner", v.owner(task)).
		With("priority", string(task.Priority)).Nest("note", noteOf(task))
}

func noteOf(task *project.Item) phrase.Phrase {
	if task.Note == "" {
		return phrase.Of("fact.no_reason")
	}
	return phrase.Text(task.Note)
}

func (v view) atRisk(task *project.Item) bool {
	pressing := task.Due != "" && task.Due <= v.today.Plus(near)
	return task.Status == project.Blocked || pressing || task.Assignee == "" && task.Due != ""
}

func (v view) adviseRisk() Answer {
	tasks := slices.DeleteFunc(v.openTasks(), func(task *project.Item) bool { return !v.atRisk(task) })
	if len(tasks) == 0 {
		return Answer{Lead: v.say("advice.no_risk").Count("days", near)}
	}
	return v.list(phrase.Of("advice.risk").Count("n", len(tasks)), tasks, cmp.Or(v.Count, PageSize), v.nextMove)
}

func (v view) adviseItem() Answer {
	items := v.items()
	if len(items) != 1 {
		return v.list(phrase.Of("advice.next"), v.byUrgency(items), PageSize, v.nextMove)
	}
	item := items[0]
	a := Answer{Lead: phrase.Of("advice.item").With("item", item.Label()), Focus: item.ID, Result: ids(items)}
	if item.Kind == project.Source {
		a.Points = v.onRemovingSource(item)
		return a
	}
	a.Points = []Point{{Title: phrase.Of("point.next_move"), Detail: v.nextMove(item)}}
	if item.Open() && item.Assignee != "" {
		a.Points = append(a.Points, v.onLoad(item.Assignee, item))
	}
	a.Points = append(a.Points, v.onEvidence(item))
	return a
}

// load is what one person has on their plate in the project.
type load struct {
	person         chat.PersonID
	open, pressing int
}

func (l load) weight() int { return l.open + l.pressing }

// loads lists the people who do the project's work, the freest first. Given a
// task, it lists those who share a role with its assignee.
func (v view) loads(like *project.Item) []load {
	counted := map[chat.PersonID]bool{}
	for role, holders := range v.library.Roles {
		works := role != project.Admin && !role.Reviews()
		if like != nil && like.Assignee != "" {
			works = works && v.library.Holds(like.Assignee, role)
		}
		for _, id := range v.Directory.Present(holders) {
			if person, _ := v.Directory.Get(id); works && !person.Agent && len(v.People) < 2 || slices.Contains(v.People, id) {
				counted[id] = true
			}
		}
	}
	var loads []load
	for id := range counted {
		loads = append(loads, v.loadOf(id))
	}
	slices.SortFunc(loads, func(a, b load) int { return cmp.Or(a.weight()-b.weight(), cmp.Compare(a.person, b.person)) })
	return loads
}

func (v view) loadOf(id chat.PersonID) load {
	l, nearing := load{person: id}, v.today.Plus(near)
	for _, task := range v.library.Items {
		if task.Assignee == id && task.Kind == project.Task && task.Open() {
			l.open++
			if task.Due != "" && task.Due <= nearing {
				l.pressing++
			}
		}
	}
	return l
}

func (v view) describe(l load) phrase.Phrase {
	if l.open == 0 {
		return phrase.Of("why.no_load").With("person", v.Directory.Name(l.person))
	}
	return phrase.Of("why.load").With("person", v.Directory.Name(l.person)).Count("open", l.open).Count("pressing", l.pressing).Count("days", near)
}

func (v view) adviseCapacity() Answer {
	var like *project.Item
	a := Answer{Lead: phrase.Of("advice.capacity"), First: v.Offset + 1}
	if items := v.items(); len(items) > 0 {
		like, a.Focus = items[0], items[0].ID
		a.Lead = phrase.Of("advice.capacity_for").With("item", like.Label())
	}
	loads, _ := page(v, v.loads(like), cmp.Or(v.Count, PageSize))
	if len(loads) == 0 {
		return Answer{Lead: v.say("advice.nobody")}
	}
	for _, l := range loads {
		a.Points = append(a.Points, Point{Title: phrase.Text(v.Directory.Name(l.person)), Detail: v.describe(l)})
	}
	return a
}

// onLoad weighs one person's load against the freest of their peers.
func (v view) onLoad(id chat.PersonID, like *project.Item) Point {
	own := v.loadOf(id)
	if peers := v.loads(like); len(peers) > 0 && peers[0].weight()+1 < own.weight() {
		return Point{
			Title:  phrase.Of("point.share_load").With("person", v.Directory.Name(peers[0].person)),
			Detail: phrase.Of("why.both").Nest("first", v.describe(own)).Nest("second", v.describe(peers[0])),
		}
	}
	return Point{Title: phrase.Of("point.has_room").With("person", v.Directory.Name(id)), Detail: v.describe(own)}
}

func (v view) onEvidence(item *project.Item) Point {
	if len(item.Evidence) == 0 {
		return Point{Title: phrase.Of("point.add_evidence"), Detail: phrase.Of("why.no_evidence")}
	}
	return Point{Title: phrase.Of("point.has_evidence"), Detail: phrase.Of("why.evidence").Count("n", len(item.Evidence))}
}
