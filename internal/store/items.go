package store

import (
	"context"
	"slices"

	"larkgate/internal/project"
)

// Items implements project.Repo.
func (tx *Tx) Items(ctx context.Context, in project.ID) ([]*project.Item, error) {
	var known *project.Library
	var since int64
	if cached := tx.db.cache.current.Load(); cached != nil {
		known, since = project.Projects(cached.workspace.Libraries).Project(in), cached.revisions[in]
	}
	changed, err := tx.changedItems(ctx, in, since)
	return known.With(project.Project{}, changed).Items, err
}

// changedItems lists the items, deleted ones too, that have changed since a revision of their project.
func (tx *Tx) changedItems(ctx context.Context, in project.ID, since int64) ([]*project.Item, error) {
	return bodies[*project.Item](ctx, tx, `SELECT body FROM items WHERE project_id = $1 AND revision > $2`, in, since)
}

// Referrers implements project.Repo.
func (tx *Tx) Referrers(ctx context.Context, to project.Item) ([]project.Item, error) {
	items, err := tx.Items(ctx, to.Project)
	referrers := []project.Item{}
	for _, item := range items {
		if item.Parent == to.ID || slices.Contains(item.DependsOn, to.ID) {
			referrers = append(referrers, *item)
		}
	}
	return referrers, err
}
