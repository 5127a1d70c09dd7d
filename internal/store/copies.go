package store

import (
	"context"

	"larkgate/internal/project"
)

// Copies implements project.Copies.
func (tx *Tx) Copies(ctx context.Context, in project.ID) ([]project.Copy, error) {
	return bodies[project.Copy](ctx, tx, `SELECT body FROM mirrored_tasks WHERE project_id = $1 ORDER BY item`, in)
}

// SaveCopy implements project.Copies.
func (tx *Tx) SaveCopy(ctx context.Context, c project.Copy) error {
	return tx.exec(ctx, `INSERT INTO mirrored_tasks (item, project_id, body) VALUES ($1, $2, $3)
		ON CONFLICT (item) DO UPDATE SET body = excluded.body`, c.Item, c.Project, jsonOf(&c))
}
