package importing

import (
	"maps"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/project/files/table"
	"larkgate/render/phrase"
)

// A card has room for so many entries of one sort, and so many characters of a value.
const (
	maxNamed = 6
	maxValue = 30
)

// draft words an import.
type draft struct {
	*table.Import
	table.Options
	project   *project.Project
	people    *chat.People
	unapplied []string
}

func (d draft) counts() []action.Change {
	if len(d.Problems) > 0 {
		return nil
	}
	report := d.Merged.Report()
	counts := phrase.Of("import.counts").Count("added", report.Added).Count("changed", report.Changed).Count("unchanged", report.Unchanged).Count("left", len(d.LeftOut))
	return []action.Change{{Slot: project.TaskSlot, After: counts}}
}

func (d draft) sections() (sections []action.Section) {
	add := func(title phrase.Phrase, warns bool, lines []phrase.Phrase) {
		if len(lines) > 0 {
			sections = append(sections, action.Section{Title: title, Lines: lines, Warns: warns})
		}
	}
	notes := slices.Clone(d.AllNotes())
	for _, rule := range d.Unused {
		notes = slices.Insert(notes, 0, phrase.Of("import.unused").With("rule", phrase.Clip(rule.String(), 2*maxValue)))
	}
	add(phrase.Of("import.unapplied"), true, phrase.Each(d.unapplied, func(words string) phrase.Phrase { return phrase.Of("import.no_filter").With("words", words) }))
	add(phrase.Of("import.columns"), false, d.ColumnLines(maxNamed))
	if len(d.Problems) > 0 {
		add(phrase.Of("import.problems"), true, table.First(maxNamed, phrase.Each(d.Problems, func(p table.Problem) phrase.Phrase { return p.Why })))
		return sections
	}
	add(phrase.Of("import.values"), false, d.ValueLines(d.people, maxNamed))
	var added, changed []phrase.Phrase
	for _, task := range d.Merged.Tasks {
		if task.Before == nil {
			added = append(added, d.addition(task.After))
		} else if task.Changed() {
			changed = append(changed, d.change(task))
		}
	}
	add(phrase.Of("import.added").Count("n", len(added)), false, table.First(maxNamed, added))
	add(phrase.Of("import.edited").Count("n", len(changed)), false, table.First(maxNamed, changed))
	add(phrase.Of("import.unsure"), true, table.First(maxNamed, d.Merged.Unsure))
	add(phrase.Of("import.left_out"), false, table.First(maxNamed, d.LeftOut))
	if len(d.Merged.Milestones) > 0 {
		notes = slices.Insert(notes, 0, d.MilestoneLine(maxNamed))
	}
	add(phrase.Of("import.notes"), false, table.First(maxNamed, notes))
	return sections
}

func label(item *project.Item) phrase.Phrase {
	title := phrase.Clip(item.Title, maxValue)
	if files.IsStandIn(item.ID) {
		return phrase.Text(title)
	}
	return phrase.Text(string(item.ID) + " " + title)
}

func bullet(parts ...phrase.Phrase) phrase.Phrase {
	return phrase.Of("sheet.bullet").Nest("line", phrase.Of("value.details").Nest("details", parts...))
}

func (d draft) addition(task project.Item) phrase.Phrase {
	parts := []phrase.Phrase{label(&task)}
	for _, slot := range []action.Slot{project.AssigneeSlot, project.StatusSlot, project.DueSlot, project.PrioritySlot} {
		if f := project.FieldOf(slot); f.Get(&task) != "" {
			parts = append(parts, f.Show(f.Get(&task), d.people))
		}
	}
	return bullet(parts...)
}

func (d draft) change(task files.MergedTask) phrase.Phrase {
	c, _ := project.ChangeOf(task.Before, &task.After, project.Origin{})
	edits := phrase.Each(c.Edits, func(e project.Edit) phrase.Phrase {
		e.Old, e.New = phrase.Clip(e.Old, maxValue), phrase.Clip(e.New, maxValue)
		return e.Line(d.people)
	})
	if c.Kind == project.Restored {
		edits = slices.Insert(edits, 0, c.What(d.people))
	}
	if len(task.Comments) > 0 {
		edits = append(edits, phrase.Of("import.commented"))
	}
	if len(edits) == 0 {
		edits = append(edits, phrase.Of("import.dated"))
	}
	return bullet(slices.Insert(table.First(maxNamed/2, edits), 0, label(task.Before))...)
}

// notices gives each assignee one line for all their open tasks among these.
func (d draft) notices(call action.Call, key string, tasks []*project.Item) (notices []action.Notice) {
	theirs := map[chat.PersonID][]phrase.Phrase{}
	for _, task := range tasks {
		if task.Open() && task.Assignee != call.Actor && d.project.HasMember(task.Assignee) {
			theirs[task.Assignee] = append(theirs[task.Assignee], label(task))
		}
	}
	for _, to := range slices.Sorted(maps.Keys(theirs)) {
		text := phrase.Of(key).With("who", d.people.Name(call.Actor)).With("project", d.project.Name).Count("n", len(theirs[to]))
		notices = append(notices, action.Notice{To: to, Text: text.Nest("items", table.First(maxNamed, theirs[to])...)})
	}
	return notices
}
