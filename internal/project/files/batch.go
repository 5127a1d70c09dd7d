package files

import (
	"context"
	"errors"
	"slices"

	"larkgate/internal/project"
)

// attempts is how often an import is worked out before it gives way to those that keep changing what it reads.
const attempts = 3

// Retry runs an import again for as long as it ends in [project.ErrMoved].
func Retry(attempt func() error) (err error) {
	for range attempts {
		err = attempt()
		if !errors.Is(err, project.ErrMoved) {
			break
		}
	}
	return err
}

// batch is what an import writes to one project's items. It is worked out while
// nothing is held, since that takes far longer than storing it, and people go on working meanwhile.
type batch struct {
	mark project.Mark
	// stored are the project's living items, as they were read.
	stored []*project.Item
	saves  []project.Save
}

// catchUp holds the project, and takes in what has changed since the mark. An item that
// the import edits is merged again by remerge, which is given its place among the saves.
func (b *batch) catchUp(ctx context.Context, tx TableTx, remerge func(at int, now *project.Item) error) ([]*project.Item, error) {
	changed, err := tx.ItemsSince(ctx, b.mark)
	if err != nil || len(changed) == 0 {
		return nil, err
	}
	fresh := byID(changed)
	var saved []*project.Item
	for at := range b.saves {
		s := &b.saves[at]
		if s.Item == nil {
			continue
		}
		now := fresh[s.Item.ID]
		if now != nil && s.New {
			return nil, project.ErrMoved
		}
		if now != nil {
			if err := remerge(at, now); err != nil {
				return nil, err
			}
		}
		switch {
		case s.Item == nil:
		case now != nil:
			fresh[now.ID] = s.Item
		default:
			saved = append(saved, s.Item)
		}
	}
	for i, item := range changed {
		changed[i] = fresh[item.ID]
	}
	// Each side's links were checked without the other's.
	if len(cycles(slices.Concat(b.stored, saved), changed)) > 0 {
		return nil, project.ErrMoved
	}
	return changed, nil
}

func (b *batch) empty() bool {
	return !slices.ContainsFunc(b.saves, func(s project.Save) bool { return s.Item != nil || len(s.Comments) > 0 })
}

func byID(items []*project.Item) map[project.ItemID]*project.Item {
	found := make(map[project.ItemID]*project.Item, len(items))
	for _, item := range items {
		found[item.ID] = item
	}
	return found
}

// findOthers adds to the known items those of these IDs that are stored, though deleted or in another project.
func findOthers(ctx context.Context, tx TableTx, known map[project.ItemID]*project.Item, ids []project.ItemID) error {
	unknown := slices.DeleteFunc(slices.Clone(ids), func(id project.ItemID) bool { return id == "" || known[id] != nil })
	others, err := tx.ItemsNamed(ctx, unknown)
	for _, item := range others {
		known[item.ID] = item
	}
	return err
}
