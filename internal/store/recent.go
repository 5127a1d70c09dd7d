package store

import (
	"context"

	"larkgate/internal/collab"
	"larkgate/internal/project"
)

// RecentMessages implements collab.History.
func (tx *Tx) RecentMessages(ctx context.Context, in project.ID, n int) ([]*collab.Message, error) {
	return bodies[*collab.Message](ctx, tx, `SELECT body FROM role_messages WHERE project_id = $1 ORDER BY id DESC LIMIT $2`, in, n)
}

// RecentEntries implements collab.History.
func (tx *Tx) RecentEntries(ctx context.Context, in project.ID, n int) ([]collab.Entry, error) {
	return bodies[collab.Entry](ctx, tx, `SELECT body FROM ledger WHERE project_id = $1 ORDER BY seq DESC LIMIT $2`, in, n)
}
