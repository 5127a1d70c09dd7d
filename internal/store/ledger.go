package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"larkgate/internal/collab"
	"larkgate/internal/project"
)

// Message implements collab.Repo.
func (tx *Tx) Message(ctx context.Context, id collab.ID) (*collab.Message, error) {
	return body[*collab.Message](ctx, tx, collab.ErrNotFound, `SELECT body FROM role_messages WHERE id = $1`, int64(id))
}

// Thread implements collab.Repo.
func (tx *Tx) Thread(ctx context.Context, item project.ItemID) ([]*collab.Message, error) {
	return bodies[*collab.Message](ctx, tx, `SELECT body FROM role_messages WHERE item = $1 ORDER BY id`, item)
}

// OpenMessages implements collab.Repo.
func (tx *Tx) OpenMessages(ctx context.Context, projects []project.ID) ([]*collab.Message, error) {
	all, err := ofProjects[*collab.Message](ctx, tx, `SELECT body FROM role_messages WHERE live AND project_id = $1`, projects)
	slices.SortFunc(all, func(a, b *collab.Message) int { return cmp.Compare(a.ID, b.ID) })
	return all, err
}

// DueMessages implements collab.Repo.
func (tx *Tx) DueMessages(ctx context.Context, now time.Time) ([]collab.ID, error) {
	return column[collab.ID](ctx, tx, `SELECT id FROM role_messages WHERE wake_at <= $1 ORDER BY wake_at LIMIT 500`, now.UnixMilli())
}

// SaveMessage implements collab.Repo.
func (tx *Tx) SaveMessage(ctx context.Context, m *collab.Message) error {
	if m.ID == 0 {
		id, err := tx.next(ctx, "role_message")
		if err != nil {
			return err
		}
		m.ID = collab.ID(id)
	}
	return tx.exec(ctx, `INSERT INTO role_messages (id, project_id, item, live, wake_at, body) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (id) DO UPDATE SET live = excluded.live, wake_at = excluded.wake_at, body = excluded.body`,
		int64(m.ID), m.Project, m.Item, m.State != collab.Closed, millis(m.WakeAt), jsonOf(m))
}

// AppendEntry implements collab.Repo.
func (tx *Tx) AppendEntry(ctx context.Context, e collab.Entry) error {
	return tx.exec(ctx, `INSERT INTO ledger (project_id, item, body) VALUES ($1, $2, $3)`, e.Project, e.Item, jsonOf(&e))
}

// Entries implements collab.Repo.
func (tx *Tx) Entries(ctx context.Context, item project.ItemID) ([]collab.Entry, error) {
	return bodies[collab.Entry](ctx, tx, `SELECT body FROM ledger WHERE item = $1 ORDER BY seq`, item)
}

// RecentMessages implements collab.History.
func (tx *Tx) RecentMessages(ctx context.Context, in project.ID, n int) ([]*collab.Message, error) {
	return bodies[*collab.Message](ctx, tx, `SELECT body FROM role_messages WHERE project_id = $1 ORDER BY id DESC LIMIT $2`, in, n)
}

// RecentEntries implements collab.History.
func (tx *Tx) RecentEntries(ctx context.Context, in project.ID, n int) ([]collab.Entry, error) {
	return tx.ledger(ctx, in, "", 0, n)
}

// Ledger implements review.Store.
func (db *DB) Ledger(ctx context.Context, in project.ID, item project.ItemID, offset, limit int) ([]collab.Entry, error) {
	return db.reader().ledger(ctx, in, item, offset, limit)
}

func (tx *Tx) ledger(ctx context.Context, in project.ID, item project.ItemID, offset, limit int) ([]collab.Entry, error) {
	return bodies[collab.Entry](ctx, tx, `SELECT body FROM ledger WHERE project_id = $1 AND (item = $2 OR $2 = '') ORDER BY seq DESC LIMIT $3 OFFSET $4`,
		in, storable(string(item)), limit, offset)
}
