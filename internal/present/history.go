package present

import (
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/collab"
	"larkgate/internal/phrase"
	"larkgate/internal/project"
)

// chain shows an item's way between roles, the latest last.
func (v view) chain() Answer {
	items := v.items()
	if len(items) == 0 {
		return v.item()
	}
	item := items[0]
	a := Answer{Lead: phrase.Text(item.Label()), Focus: item.ID, Facts: []phrase.Phrase{v.details(item)}}
	if len(v.Thread) == 0 {
		a.Tail = append(a.Tail, phrase.Of("answer.no_chain"))
	}
	a.First = max(len(v.Thread)-PageSize, 0) + 1
	for _, m := range v.Thread[a.First-1:] {
		title := phrase.Of("chain.message").With("id", m.ID.String()).Nest("interaction", m.Interaction.Label()).
			With("from", v.Directory.Name(m.From)).Nest("role", m.ToRole.Label()).Nest("people", phrase.Texts(v.Directory.Names(m.To))...)
		details := []phrase.Phrase{phrase.Text(m.SentAt.In(v.Now.Location()).Format("01-02 15:04")), m.Standing(v.Directory)}
		if reason := m.Part(action.Blockers); reason.Text != "" {
			details = append(details, reason)
		}
		for _, e := range v.Ledger {
			if e.Message == m.ID && slices.Contains([]collab.EntryKind{collab.Undeliverable, collab.Escalated, collab.Blocker, collab.Note, collab.Halted}, e.Kind) {
				details = append(details, e.Line(v.Directory))
			}
		}
		a.Points = append(a.Points, Point{Title: title, Detail: joined(details...)})
	}
	return a
}

// cause reports what the library records about a delay. It reads nothing else,
// and says so.
func (v view) cause() Answer {
	tasks := v.items()
	if len(tasks) == 0 {
		tasks = slices.DeleteFunc(v.openTasks(), func(task *project.Item) bool { return task.Status != project.Blocked && !task.Overdue(v.today) })
	}
	a := Answer{Lead: v.say("cause.none")}
	if len(tasks) > 0 {
		a = v.list(phrase.Of("cause.lead"), tasks, PageSize, func(task *project.Item) phrase.Phrase {
			found := []phrase.Phrase{v.details(task)}
			if task.Status != project.Blocked || task.Note == "" {
				found = append(found, noteOf(task))
			}
			if task.Assignee != "" {
				found = append(found, v.describe(v.loadOf(task.Assignee)))
			}
			return joined(found...)
		})
	}
	a.Tail = append(a.Tail, phrase.Of("cause.limits"))
	return a
}
