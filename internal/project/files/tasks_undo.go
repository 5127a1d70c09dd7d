package files

import (
	"context"
	"slices"
	"time"

	"larkgate/internal/project"
	"larkgate/render/phrase"
)

// Receipt is what it takes to undo the import of a table.
type Receipt struct {
	Plan       string        `json:"plan"`
	At         time.Time     `json:"at"`
	Tasks      []taskReceipt `json:"tasks,omitempty"`
	Milestones []string      `json:"milestones,omitempty"`
	// Rules are the project's, as they were before.
	Rules []string `json:"rules,omitempty"`
}

type taskReceipt struct {
	ID project.ItemID `json:"id"`
	// Version is the one that the import left.
	Version int64 `json:"version"`
	Added   bool  `json:"added,omitempty"`
	// Before is set where a stored task was edited.
	Before *project.Item `json:"before,omitempty"`
	// Record is what an undo leaves under Key.
	Key    string `json:"key"`
	Record string `json:"record,omitempty"`
}

// Receipt describes an import that has been stored.
func (m *Merged) Receipt(origin project.Origin, rules []string) Receipt {
	r := Receipt{Plan: origin.Plan, At: origin.At, Rules: rules}
	for _, milestone := range m.Milestones {
		r.Milestones = append(r.Milestones, milestone.Name)
	}
	for _, task := range m.Tasks {
		if task.Before != nil && !task.Edited {
			continue
		}
		t := taskReceipt{ID: task.After.ID, Version: task.After.Version, Added: task.Before == nil, Before: task.Before, Key: task.now.key}
		// Comments stay in the history, so the record goes on saying which have been made.
		switch left := *task.now; {
		case t.Added && left.Keyed:
			left.Undone = true
			t.Record = left.encode()
		case !t.Added && task.was != nil:
			left.Item, left.Count, left.Heading = task.was.Item, task.was.Count, task.was.Heading
			t.Record = left.encode()
		}
		r.Tasks = append(r.Tasks, t)
	}
	return r
}

// Reversal is what undoing an import would do.
type Reversal struct {
	// Removed and Restored are tasks as the undo leaves them.
	Removed, Restored []*project.Item
	// Kept are those that have been changed, talked about or built on since.
	Kept []project.ItemID
	// Problems are reasons not to store it.
	Problems []phrase.Phrase

	project project.Project
	receipt Receipt
	// records holds what to leave under each key.
	records map[string]string
}

// Reverse works out an undo. It only reads.
func (r Receipt) Reverse(ctx context.Context, tx TableTx, p project.Project) (*Reversal, error) {
	stored, err := tx.Items(ctx, p.ID)
	if err != nil {
		return nil, err
	}
	since, err := tx.Changes(ctx, project.ChangeFilter{Project: p.ID, From: r.At})
	if err != nil {
		return nil, err
	}
	touched := map[project.ItemID]bool{}
	for _, c := range slices.Backward(since) {
		touched[c.Item] = c.Plan != r.Plan // what came before the import is no reason
	}
	// left holds the project's items as the undo would leave them, and leaving those that it would remove.
	left, leaving := byID(stored), map[project.ItemID]*project.Item{}
	v := &Reversal{project: p, receipt: r, records: map[string]string{}}
	for _, t := range r.Tasks {
		switch now := left[t.ID]; {
		case now == nil: // it has been deleted since
		case now.Version != t.Version, t.Added && touched[t.ID]:
			v.Kept = append(v.Kept, t.ID)
		case t.Added:
			leaving[t.ID] = new(*now)
			delete(left, t.ID)
		default:
			before := *t.Before
			before.Version, before.Review = now.Version, now.Review
			left[t.ID], v.Restored, v.records[t.Key] = &before, append(v.Restored, &before), t.Record
		}
	}
	remaining := v.keepLinked(left, leaving)
	for _, t := range r.Tasks {
		if item := leaving[t.ID]; item != nil {
			item.Deleted = true
			v.Removed, v.records[t.Key] = append(v.Removed, item), t.Record
		}
	}
	slices.SortFunc(v.Kept, project.ItemID.Compare)
	v.Problems = cycles(remaining, v.Restored)
	v.project.Milestones = slices.DeleteFunc(slices.Clone(p.Milestones), func(m project.Milestone) bool {
		untouched := m == project.Milestone{Name: m.Name} && slices.Contains(r.Milestones, m.Name)
		return untouched && !slices.ContainsFunc(remaining, func(item *project.Item) bool { return item.Milestone == m.Name })
	})
	return v, nil
}

// keepLinked spares each task that one which stays has as its parent or waits for. It returns all that stay.
func (v *Reversal) keepLinked(left, leaving map[project.ItemID]*project.Item) (remaining []*project.Item) {
	for _, item := range left {
		remaining = append(remaining, item)
	}
	for i := 0; i < len(remaining); i++ {
		for _, id := range slices.Concat(parentOf(remaining[i]), remaining[i].DependsOn) {
			if needed := leaving[id]; needed != nil {
				remaining, v.Kept = append(remaining, needed), append(v.Kept, id)
				delete(leaving, id)
			}
		}
	}
	return remaining
}

// Store has the undo's effect.
func (v *Reversal) Store(ctx context.Context, tx TableTx, origin project.Origin) error {
	for _, item := range slices.Concat(v.Restored, v.Removed) {
		if err := tx.SaveItem(ctx, item, origin); err != nil {
			return err
		}
	}
	for key, record := range v.records {
		if err := tx.SetValue(ctx, recordsOf(v.project.ID)+key, record); err != nil {
			return err
		}
	}
	if err := tx.SaveProject(ctx, &v.project); err != nil {
		return err
	}
	return SaveTableRules(ctx, tx, v.project.ID, v.receipt.Rules)
}
