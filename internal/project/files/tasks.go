package files

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/internal/text/fold"
	"larkgate/render/phrase"
)

// Table is tasks of which only some fields are known.
type Table struct {
	Rows []Row
	// Milestones are those that the rows name and the project lacks.
	Milestones []project.Milestone
	// IDColumn is the heading of the rows' IDs.
	IDColumn string
}

// Row is one task of a table.
type Row struct {
	// Number is the row's, as the person's program shows it.
	Number int
	// Task links to another row by [Table.Ref].
	Task project.Item
	// Fields names those that the row speaks for, by a file's keys. The other fields of a stored task are left alone.
	Fields []string
	// Count is an ID that may only count the rows, and so proves nothing by itself.
	Count string
	// Unique is set where no other table would have the same source's ID.
	Unique bool
	Heading
	// Rest is what has no field.
	Rest []Remark
}

// Heading is what a table's header says of where its rows come from.
type Heading struct {
	// Form is the same for the same headings.
	Form string `json:"form,omitempty"`
	// Sort is what the titles are said to be of, if anything: stories, bugs or tasks. A tracker numbers each apart.
	Sort string `json:"sort,omitempty"`
}

// Ref returns the ID of the i-th row's task or, where that is not known yet, a stand-in.
func (t Table) Ref(i int) project.ItemID {
	return cmp.Or(t.Rows[i].Task.ID, project.ItemID("#"+strconv.Itoa(t.Rows[i].Number)))
}

// Values reads what earlier imports have left.
type Values interface {
	// ValuesUnder returns those whose keys start with the prefix, by the rest of their keys.
	ValuesUnder(ctx context.Context, prefix string) (map[string]string, error)
}

// TableTx is what the import of a table uses of a transaction.
type TableTx interface {
	project.Repo
	// Mark says how far a project has come. It is zero for one that does not exist.
	Mark(ctx context.Context, in project.ID) (project.Mark, error)
	// ItemsSince holds a project, and lists the items that have changed since the mark.
	// If another import has been stored since, it returns [project.ErrMoved].
	ItemsSince(ctx context.Context, mark project.Mark) ([]*project.Item, error)
	// ItemsNamed returns those that are stored, in any project, deleted or not.
	ItemsNamed(ctx context.Context, ids []project.ItemID) ([]*project.Item, error)
	// NewItemIDs hands out the next IDs of a kind, and ClaimItemIDs makes sure that it never hands out these.
	NewItemIDs(ctx context.Context, kind project.Kind, n int) ([]project.ItemID, error)
	ClaimItemIDs(ctx context.Context, ids []project.ItemID) error
	// ImportItems stores items whose IDs were handed out or claimed. Followers hear of the changes, but not of the comments.
	ImportItems(ctx context.Context, in project.ID, saves []project.Save) error
	Values
	SetValue(ctx context.Context, key, value string) error
	SetValues(ctx context.Context, values map[string]string) error
}

// Merged is what importing a table would do. Nothing is stored until [Merged.Store] or [Merged.Commit].
type Merged struct {
	Project project.Project
	// Tasks has one entry for each row.
	Tasks []MergedTask
	// Milestones are those that would be added.
	Milestones []project.Milestone
	// Notes say which changes are not taken. Problems are reasons not to store any.
	Notes, Problems []phrase.Phrase
	// Unsure names each row that is added though it may be a stored task.
	Unsure []phrase.Phrase
	// Clashes is set where a row's ID is that of something else.
	Clashes bool
	// Kept is set where overwriting would take more of the table.
	Kept bool
	// Rules are what the project is to remember of how its tables are read.
	Rules []string

	overwrite bool
	// The batch's saves, one for each task, and the records are set once it is encoded.
	batch
	records map[string]string
}

// MergedTask is what would become of one row.
type MergedTask struct {
	Row int
	// Before is nil for a new task, which has a stand-in for its ID unless the row gave one.
	Before *project.Item
	After  project.Item
	// Edited is set where a stored task's fields change.
	Edited   bool
	Comments []string

	row   *Row
	found match
	// was is the row's last record, if it has one, and now its next.
	was, now *record
	// borrowed is set where the task is not the table's, and so gets no record.
	borrowed bool
}

// Changed reports whether a stored task is edited or gets a comment.
func (t MergedTask) Changed() bool { return t.Before != nil && (t.Edited || len(t.Comments) > 0) }

// Renamed names each stored task that gets another title.
func (m *Merged) Renamed() (lines []phrase.Phrase) {
	for _, t := range m.Tasks {
		if t.Before != nil && t.Before.Title != t.After.Title {
			lines = append(lines, t.named("table.renamed").With("now", phrase.Clip(t.After.Title, 40)))
		}
	}
	return lines
}

// Reopened names each finished task that is open again.
func (m *Merged) Reopened() (lines []phrase.Phrase) {
	for _, t := range m.Tasks {
		if t.Before != nil && !t.Before.Open() && t.After.Open() {
			lines = append(lines, t.named("table.reopened"))
		}
	}
	return lines
}

func (t MergedTask) named(key string) phrase.Phrase {
	return phrase.Of(key).Count("row", t.Row).With("item", string(t.Before.ID)).With("title", phrase.Clip(t.Before.Title, 40))
}

// Report counts the tasks.
func (m *Merged) Report() (r Report) {
	for _, task := range m.Tasks {
		switch {
		case task.Before == nil:
			r.Added++
		case task.Changed():
			r.Changed++
		default:
			r.Unchanged++
		}
	}
	return r
}

// MergeTable works out the import of a table into a project, whose living items were read after the mark. It only reads.
func MergeTable(ctx context.Context, tx TableTx, p project.Project, mark project.Mark, stored []*project.Item, table Table, overwrite bool) (*Merged, error) {
	matches, err := matchRows(ctx, tx, p.ID, stored, table)
	if err != nil {
		return nil, err
	}
	m := &Merged{Project: p, Tasks: make([]MergedTask, 0, len(table.Rows)), overwrite: overwrite, batch: batch{mark: mark, stored: stored}}
	comments := sync.OnceValues(func() (map[project.ItemID][]project.Change, error) { return commentsIn(ctx, tx, p.ID) })
	ids := map[project.ItemID]project.ItemID{}
	for i, found := range matches {
		if found.item != nil {
			ids[table.Ref(i)] = found.item.ID
		}
	}
	for i, row := range table.Rows {
		row.Task.ID, row.Task.Project, row.Task.Kind = table.Ref(i), p.ID, project.Task
		relink(&row.Task, ids)
		task := m.merge(&row, matches[i])
		if err := task.remark(comments); err != nil {
			return nil, err
		}
		m.Tasks = append(m.Tasks, task)
	}
	m.Milestones = slices.DeleteFunc(slices.Clone(table.Milestones), func(milestone project.Milestone) bool {
		return !slices.ContainsFunc(m.Tasks, func(t MergedTask) bool { return t.After.Milestone == milestone.Name })
	})
	after := make([]*project.Item, len(m.Tasks))
	for i := range m.Tasks {
		after[i] = &m.Tasks[i].After
	}
	m.Problems = append(m.Problems, cycles(stored, after)...)
	return m, nil
}

// relink replaces stand-ins with the IDs that are known by now.
func relink(item *project.Item, ids map[project.ItemID]project.ItemID) {
	item.ID, item.Parent = cmp.Or(ids[item.ID], item.ID), cmp.Or(ids[item.Parent], item.Parent)
	item.DependsOn = slices.Clone(item.DependsOn)
	for i, id := range item.DependsOn {
		item.DependsOn[i] = cmp.Or(ids[id], id)
	}
}

func (m *Merged) merge(row *Row, found match) MergedTask {
	file, stored, overwrite := row.Task, found.item, m.overwrite
	task := MergedTask{Row: row.Number, row: row, found: found, After: file, was: found.record, now: &record{Item: file, origin: origin{Table: found.table, Count: row.Count, Keyed: found.keyed, Heading: row.Heading, Follows: found.follows}}}
	at := func(why phrase.Phrase) phrase.Phrase {
		return phrase.Of("table.problem.row").Count("row", row.Number).Nest("why", why)
	}
	var base project.Item
	if found.record != nil {
		base, task.now.Table, task.now.Follows = found.record.Item, found.record.Table, found.record.Follows
	}
	switch {
	case stored == nil && found.doubt.item != nil:
		other := found.doubt.item
		m.Unsure = append(m.Unsure, at(phrase.Of(found.doubt.why).With("item", string(other.ID)).With("title", phrase.Clip(other.Title, 40))))
	case stored == nil:
	case stored.Project != file.Project || stored.Kind != project.Task:
		m.Problems, m.Clashes = append(m.Problems, at(phrase.Of("table.problem.taken").With("item", string(stored.ID)))), true
	case found.record != nil && found.record.Undone:
		task.After.Version = stored.Version // its ID is free for it again
	case (found.record == nil || found.foreign) && !overwrite && titleKey(stored.Title) != titleKey(file.Title) && found.keyed:
		m.Problems, m.Clashes = append(m.Problems, at(phrase.Of("table.problem.other_title").With("item", string(stored.ID)).With("title", phrase.Clip(stored.Title, 40)))), true
	case found.borrowed:
		task.Before, task.After, task.borrowed = stored, *stored, true
	default:
		fields := merge{overwrite: overwrite, fields: row.Fields}
		task.Before, task.After = stored, fields.item(*stored, base, file)
		task.After.SourceID = cmp.Or(stored.SourceID, file.SourceID)
		m.Kept = m.Kept || task.After.Deleted || len(fields.kept) > 0
		if task.After.Deleted {
			task.After = *stored
			m.Notes = append(m.Notes, at(phrase.Of("table.note.deleted").With("item", string(stored.ID))))
		} else if len(fields.kept) > 0 {
			kept := phrase.Each(fields.kept, func(name string) phrase.Phrase { return action.Slot(name).Label() })
			m.Notes = append(m.Notes, at(phrase.Of("table.note.kept").With("item", string(stored.ID)).Nest("fields", kept...)))
		}
		task.Edited = differ(stored, &task.After)
		if found.record != nil { // remember what earlier tables said of the other fields
			task.now.Item = (&merge{overwrite: true, fields: row.Fields}).item(base, base, file)
			task.now.SourceID = task.After.SourceID
		}
	}
	return task
}

func titleKey(title string) string { return strings.Join(strings.Fields(fold.String(title)), " ") }

// cycles follows the links of a project's items as they would be once some are changed or added.
func cycles(stored, changed []*project.Item) (found []phrase.Phrase) {
	items := byID(slices.Concat(stored, changed))
	var problems Problems
	_ = walkLinks(changed, func(id project.ItemID) (*project.Item, error) { // only this could fail
		if items[id] == nil {
			return nil, project.ErrNotFound
		}
		return items[id], nil
	}, &problems)
	for _, problem := range problems {
		if c, ok := errors.AsType[cycle](problem); ok {
			found = append(found, phrase.Of("table.problem.cycle").Nest("field", action.Slot(c.key).Label()).Nest("path", phrase.Texts(c.path)...))
		}
	}
	return found
}

// Digest covers all that would be stored, and the versions that it would replace.
func (m *Merged) Digest() string {
	var parts []string
	for _, task := range m.Tasks {
		if task.Before == nil || task.Changed() {
			parts = append(append(parts, string(task.After.Encode())), task.Comments...)
		}
	}
	for _, milestone := range m.Milestones {
		parts = append(parts, milestone.Name)
	}
	return digest(parts...)
}
