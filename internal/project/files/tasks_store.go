package files

import (
	"context"
	"reflect"
	"slices"

	"larkgate/internal/project"
	"larkgate/internal/txn"
	"larkgate/render/phrase"
)

// Store has the import's effect, in the transaction that worked it out. It leaves each task as it was stored.
func (m *Merged) Store(ctx context.Context, tx TableTx, origin project.Origin) error {
	ids, err := m.number(ctx, tx)
	if err != nil {
		return err
	}
	m.encode(ids, origin)
	return m.write(ctx, tx)
}

// Commit has the effect of an import that was worked out by a reader. It may return [project.ErrMoved].
func (m *Merged) Commit(ctx context.Context, store txn.Store[Tx], origin project.Origin) error {
	// Every project draws on the same numbers, so they are taken in a short transaction of their own.
	var ids map[project.ItemID]project.ItemID
	err := store.Write(ctx, func(tx Tx) (err error) {
		ids, err = m.number(ctx, tx)
		return err
	})
	if err != nil {
		return err
	}
	m.encode(ids, origin)
	return store.Write(ctx, func(tx Tx) error {
		p, err := tx.Project(ctx, m.Project.ID)
		if err != nil {
			return err
		}
		if !slices.Equal(p.Milestones, m.Project.Milestones) {
			return project.ErrMoved
		}
		m.Project = p
		if _, err := m.catchUp(ctx, tx, func(at int, now *project.Item) error { return m.remerge(at, now, ids, origin) }); err != nil {
			return err
		}
		return m.write(ctx, tx)
	})
}

// number gives each stand-in its ID before any task is stored, since a row may link to a later one.
func (m *Merged) number(ctx context.Context, tx TableTx) (map[project.ItemID]project.ItemID, error) {
	var given, standIns []project.ItemID
	for i := range m.Tasks {
		switch task := &m.Tasks[i]; {
		case IsStandIn(task.After.ID):
			standIns = append(standIns, task.After.ID)
		case task.Before == nil:
			given = append(given, task.After.ID)
		}
	}
	if err := tx.ClaimItemIDs(ctx, given); err != nil {
		return nil, err
	}
	numbers, err := tx.NewItemIDs(ctx, project.Task, len(standIns))
	ids := make(map[project.ItemID]project.ItemID, len(numbers))
	for i, id := range numbers {
		ids[standIns[i]] = id
	}
	return ids, err
}

// IsStandIn reports whether an ID only stands for a row whose task is yet to be stored.
func IsStandIn(id project.ItemID) bool { return id != "" && id[0] == '#' }

func (m *Merged) encode(ids map[project.ItemID]project.ItemID, origin project.Origin) {
	m.saves, m.records = make([]project.Save, len(m.Tasks)), map[string]string{}
	for i := range m.Tasks {
		task := &m.Tasks[i]
		relink(&task.now.Item, ids)
		m.saves[i] = task.encode(ids, origin)
		task.now.key, task.now.text = string(task.After.ID), task.now.encode()
		if task.was != nil {
			task.now.key = task.was.key
		}
		if task.rerecorded() {
			m.records[recordsOf(m.Project.ID)+task.now.key] = task.now.text
		}
	}
}

func (t *MergedTask) encode(ids map[project.ItemID]project.ItemID, origin project.Origin) (s project.Save) {
	relink(&t.After, ids)
	if t.borrowed {
		return s
	}
	if t.Before == nil || t.Edited {
		s = project.SaveOf(t.found.item, &t.After, origin)
	}
	origin.By = "" // the words are the table's
	for _, text := range t.Comments {
		s.Comments = append(s.Comments, commentOn(&t.After, origin, text).Encode())
	}
	return s
}

// remerge merges a row with its task as someone has changed it meanwhile. The row's record stays as it is.
func (m *Merged) remerge(at int, now *project.Item, ids map[project.ItemID]project.ItemID, origin project.Origin) error {
	task := &m.Tasks[at]
	if task.Before == nil || task.Before.Deleted != now.Deleted {
		return project.ErrMoved
	}
	task.found.item = now
	again := Merged{overwrite: m.overwrite}
	merged := again.merge(task.row, task.found)
	if len(again.Problems) > 0 {
		return project.ErrMoved
	}
	for _, note := range again.Notes {
		if !slices.ContainsFunc(m.Notes, func(said phrase.Phrase) bool { return reflect.DeepEqual(said, note) }) {
			m.Notes = append(m.Notes, note)
		}
	}
	task.Before, task.After, task.Edited = merged.Before, merged.After, merged.Edited
	m.saves[at] = task.encode(ids, origin)
	return nil
}

func (m *Merged) write(ctx context.Context, tx TableTx) error {
	if len(m.Milestones) > 0 {
		m.Project.Milestones = slices.Concat(m.Project.Milestones, m.Milestones)
		if err := tx.SaveProject(ctx, &m.Project); err != nil {
			return err
		}
	}
	if err := tx.ImportItems(ctx, m.Project.ID, m.saves); err != nil {
		return err
	}
	if err := tx.SetValues(ctx, m.records); err != nil {
		return err
	}
	return SaveTableRules(ctx, tx, m.Project.ID, m.Rules)
}

// rerecorded reports whether a stored task's record is another than before.
func (t *MergedTask) rerecorded() bool {
	return !t.borrowed && (t.was == nil || t.was.text != t.now.text)
}
