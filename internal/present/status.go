package present

import (
	"cmp"
	"maps"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/phrase"
	"larkgate/internal/project"
)

func status(s project.Status) phrase.Phrase { return phrase.Of("status." + string(s)) }

// details sums an item up in one line.
func (v view) details(item *project.Item) phrase.Phrase {
	var parts []phrase.Phrase
	if v.Everywhere {
		parts = append(parts, phrase.Text(v.Shelf.Project(item.Project).Name))
	}
	if item.Kind == project.Source {
		return joined(phrase.Of("source_kind." + string(item.SourceKind)))
	}
	if item.Status != "" {
		parts = append(parts, status(item.Status))
	}
	parts = append(parts, v.owner(item))
	if item.Priority != "" {
		parts = append(parts, phrase.Text(item.Priority))
	}
	if item.Overdue(v.today) {
		parts = append(parts, phrase.Of("fact.overdue").With("due", string(item.Due)).Count("days", v.today.DaysSince(item.Due)))
	} else if item.Due != "" {
		parts = append(parts, phrase.Of("fact.due").With("due", string(item.Due)))
	}
	if item.Review != "" {
		parts = append(parts, phrase.Of("review."+item.Review))
	}
	if item.Status == project.Blocked && item.Note != "" {
		parts = append(parts, phrase.Text(item.Note))
	}
	return joined(parts...)
}

func (v view) owner(item *project.Item) phrase.Phrase {
	if item.Assignee == "" {
		return phrase.Of("fact.unassigned")
	}
	return phrase.Text(v.Directory.Name(item.Assignee))
}

func (v view) overview() Answer {
	counts, overdue := map[project.Status]int{}, 0
	tasks := v.library.Select(project.Task, nil)
	for _, task := range tasks {
		if counts[task.Status]++; task.Overdue(v.today) {
			overdue++
		}
	}
	lead := v.say("answer.overview").Count("total", len(tasks)).Count("overdue", overdue)
	for _, s := range project.Statuses {
		lead = lead.Count(string(s), counts[s])
	}
	if len(tasks) == 0 {
		lead = v.say("answer.overview_empty")
	}
	a := v.list(lead, v.byUrgency(v.library.Select(project.Task, (*project.Item).Open)), PageSize, v.details)
	if v.library.Summary != "" && v.Offset == 0 {
		a.Facts = []phrase.Phrase{phrase.Of("fact.summary").With("summary", v.library.Summary)}
	}
	return a
}

func (v view) wanted(item *project.Item) bool {
	switch {
	case len(v.People) > 0 && !slices.Contains(v.People, item.Assignee),
		v.Status != "" && item.Status != v.Status,
		v.Priority != "" && item.Priority != v.Priority,
		v.Open && !item.Open(),
		v.Overdue && !item.Overdue(v.today),
		v.OnTime && item.Overdue(v.today),
		v.Unassigned && (item.Assignee != "" || !item.Open()),
		v.DueTo != "" && (item.Due == "" || item.Due < v.DueFrom || item.Due > v.DueTo):
		return false
	}
	return true
}

// filters says back what was asked for, so that a misreading shows.
func (v view) filters() phrase.Phrase {
	parts := phrase.Texts(v.Directory.Names(v.People))
	for _, filter := range []struct {
		on   bool
		says phrase.Phrase
	}{
		{v.Status != "", status(v.Status)},
		{v.Open && !v.Overdue, phrase.Of("filter.open")},
		{v.Overdue, phrase.Of("filter.overdue")},
		{v.OnTime, phrase.Of("filter.on_time")},
		{v.Unassigned, phrase.Of("fact.unassigned")},
		{v.Priority != "", phrase.Text(v.Priority)},
		{v.DueTo != "" && v.DueFrom == "", phrase.Of("filter.due_by").With("to", string(v.DueTo))},
		{v.DueTo != "" && v.DueFrom == v.DueTo, phrase.Of("fact.due").With("due", string(v.DueTo))},
		{v.DueFrom != "" && v.DueFrom != v.DueTo, phrase.Of("filter.due_between").With("from", string(v.DueFrom)).With("to", string(v.DueTo))},
	} {
		if filter.on {
			parts = append(parts, filter.says)
		}
	}
	if len(parts) == 0 {
		return phrase.Of("filter.all")
	}
	return joined(parts...)
}

func (v view) tasks() Answer {
	where, shelf := phrase.Of("value.quoted").With("text", v.library.Name), project.Shelf{v.library}
	if v.Everywhere {
		where, shelf = phrase.Of("filter.everywhere"), v.Shelf
	}
	var tasks []*project.Item
	for _, library := range shelf {
		tasks = append(tasks, library.Select(project.Task, v.wanted)...)
	}
	lead := phrase.Of("answer.tasks").Count("n", len(tasks))
	if len(tasks) == 0 {
		lead = phrase.Of("answer.no_tasks")
	}
	return v.list(lead.Nest("where", where).Nest("filters", v.filters()), tasks, PageSize, v.details)
}

func (v view) requirements() Answer { return v.ofKind(project.Requirement) }
func (v view) sources() Answer      { return v.ofKind(project.Source) }

func (v view) ofKind(kind project.Kind) Answer {
	items := v.library.Select(kind, nil)
	if len(items) == 0 {
		return Answer{Lead: v.say("answer.none." + string(kind))}
	}
	return v.list(v.say("answer.list."+string(kind)).Count("n", len(items)), items, PageSize, v.details)
}

func (v view) item() Answer {
	items := v.items()
	switch len(items) {
	case 0:
		return Answer{Lead: phrase.Of("answer.gone")}
	case 1:
	default:
		return v.list(phrase.Of("answer.items").Count("n", len(items)), items, PageSize, v.details)
	}
	item := items[0]
	a := Answer{Lead: phrase.Text(item.Label()), Focus: item.ID, Facts: []phrase.Phrase{v.details(item)}}
	field := func(slot action.Slot, values ...string) {
		if len(values) > 0 && values[0] != "" {
			a.Facts = append(a.Facts, phrase.Of("value.field").Nest("label", slot.Label()).Nest("value", phrase.Texts(values)...))
		}
	}
	if item.Kind == project.Requirement {
		field(action.Description, item.Note)
	} else if item.Status != project.Blocked {
		field(action.Note, item.Note)
	}
	field(action.Evidence, item.Evidence...)
	field(action.URL, item.URL)
	return a
}

func (v view) team() Answer {
	a := Answer{Lead: v.say("answer.team")}
	for _, role := range slices.Sorted(maps.Keys(v.library.Roles)) {
		holders := v.Directory.Present(v.library.Roles[role])
		if len(holders) > 0 && (v.Role == "" || v.Role == role || v.Role == "reviewer" && role.Reviews()) {
			a.Facts = append(a.Facts, phrase.Of("value.field").Nest("label", role.Label()).Nest("value", phrase.Texts(v.Directory.Names(holders))...))
		}
	}
	if len(a.Facts) == 0 {
		a.Lead = v.say("answer.no_holder").Nest("role", v.Role.Label())
	}
	return a
}

func (v view) projects() Answer {
	a := Answer{Lead: phrase.Of("answer.projects").Count("n", len(v.Shelf))}
	for _, library := range v.Shelf {
		open := len(library.Select(project.Task, (*project.Item).Open))
		a.Facts = append(a.Facts, phrase.Of("fact.project").With("project", library.Name).Count("id", int(library.ID)).Count("open", open))
	}
	return a
}

// byUrgency orders tasks by how soon they need attention.
func (v view) byUrgency(tasks []*project.Item) []*project.Item {
	type ranked struct {
		item    *project.Item
		urgency int
	}
	all := make([]ranked, len(tasks))
	nearing := v.today.Plus(near)
	for i, task := range tasks {
		all[i] = ranked{task, urgency(task, v.today, nearing)}
	}
	slices.SortFunc(all, func(a, b ranked) int {
		if a.urgency != b.urgency {
			return b.urgency - a.urgency
		}
		if order := cmp.Compare(cmp.Or(a.item.Due, "9"), cmp.Or(b.item.Due, "9")); order != 0 {
			return order
		}
		return a.item.ID.Compare(b.item.ID)
	})
	for i, r := range all {
		tasks[i] = r.item
	}
	return tasks
}

// near is how many days ahead a due date starts to press.
const near = 3

func urgency(task *project.Item, today, nearing project.Date) int {
	score := 0
	switch {
	case task.Overdue(today):
		score += 4
	case task.Due != "" && task.Due <= nearing:
		score += 3
	}
	if task.Status == project.Blocked {
		score += 2
	}
	switch task.Priority {
	case "P0":
		score += 5
	case "P1":
		score += 2
	case "P3":
		score--
	}
	return score
}
