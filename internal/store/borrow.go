package store

import (
	"context"
	"slices"

	"larkgate/internal/project"
)

// Borrow implements replay.Store. It gives a throwaway store's projects these libraries' items without storing
// them: they go into the cache, and an item is stored only once it changes. Nothing else may use the store meanwhile.
func (db *DB) Borrow(ctx context.Context, libraries project.Projects) error {
	if len(libraries) == 0 {
		return nil
	}
	if _, err := db.Workspace(ctx); err != nil {
		return err
	}
	cached := db.cache.current.Load()
	workspace := *cached.workspace
	workspace.Libraries = slices.Clone(workspace.Libraries)
	var ids []project.ItemID
	for i, own := range workspace.Libraries {
		if lent := libraries.Project(own.ID); lent != nil {
			workspace.Libraries[i] = &project.Library{Project: own.Project, Items: lent.Items, Keys: lent.Keys}
			for _, item := range lent.Items {
				ids = append(ids, item.ID)
			}
		}
	}
	db.borrowed = libraries
	db.cache.current.Store(&snapshot{workspace: &workspace, revisions: cached.revisions})
	return db.write(ctx, func(tx *Tx) error { return tx.ClaimItemIDs(ctx, ids) })
}
