package store

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"larkgate/internal/handoff"
	"larkgate/internal/project"
	"larkgate/internal/quickjson"
)

// Message implements handoff.Repo.
func (tx *Tx) Message(ctx context.Context, id handoff.ID) (*handoff.Message, error) {
	return body[*handoff.Message](ctx, tx, handoff.ErrNotFound, `SELECT body FROM role_messages WHERE id = $1`, int64(id))
}

// Thread implements handoff.Repo.
func (tx *Tx) Thread(ctx context.Context, item project.ItemID) ([]*handoff.Message, error) {
	return bodies[*handoff.Message](ctx, tx, `SELECT body FROM role_messages WHERE item = $1 ORDER BY id`, item)
}

// OpenMessages implements handoff.Repo.
func (tx *Tx) OpenMessages(ctx context.Context, projects []project.ID) ([]*handoff.Message, error) {
	all, err := ofProjects[*handoff.Message](ctx, tx, `SELECT body FROM role_messages WHERE live AND project_id = $1`, projects)
	slices.SortFunc(all, func(a, b *handoff.Message) int { return cmp.Compare(a.ID, b.ID) })
	return all, err
}

// audiences lists those of a project's open messages. It steps through the index from one to the next, and so reads no more rows than it returns.
const audiences = `SELECT audience FROM (WITH RECURSIVE found (audience) AS (
		SELECT min(audience) FROM role_messages WHERE live AND project_id = $1
		UNION ALL SELECT (SELECT min(audience) FROM role_messages WHERE live AND project_id = $1 AND audience > found.audience) FROM found WHERE found.audience IS NOT NULL
	) SELECT audience FROM found) AS each_one WHERE audience IS NOT NULL`

// OpenMessagesFor implements handoff.Repo.
func (tx *Tx) OpenMessagesFor(ctx context.Context, projects []project.ID, test func(project.ID, handoff.Audience) bool) (all []*handoff.Message, err error) {
	for _, in := range slices.Compact(slices.Sorted(slices.Values(projects))) {
		texts, err := column[string](ctx, tx, audiences, in)
		if err != nil {
			return nil, err
		}
		for _, text := range texts {
			var audience handoff.Audience
			if known := quickjson.Unmarshal([]byte(text), &audience) == nil; known && !test(in, audience) {
				continue
			}
			some, err := bodies[*handoff.Message](ctx, tx, `SELECT body FROM role_messages WHERE live AND project_id = $1 AND audience = $2`, in, text)
			if err != nil {
				return nil, err
			}
			all = append(all, some...)
		}
	}
	slices.SortFunc(all, func(a, b *handoff.Message) int { return cmp.Compare(a.ID, b.ID) })
	return slices.CompactFunc(all, func(a, b *handoff.Message) bool { return a.ID == b.ID }), nil // one may have moved between two queries
}

// audienceOf is empty where it would be too long for PostgreSQL's index.
func audienceOf(m *handoff.Message) string {
	const longest = 2000
	text, _ := json.Marshal(m.Audience()) // plain data always encodes
	if len(text) > longest {
		return ""
	}
	return string(text)
}

// DueMessages implements handoff.Repo.
func (tx *Tx) DueMessages(ctx context.Context, now time.Time) ([]handoff.ID, error) {
	return column[handoff.ID](ctx, tx, `SELECT id FROM role_messages WHERE wake_at <= $1 ORDER BY wake_at LIMIT 500`, now.UnixMilli())
}

// SaveMessage implements handoff.Repo.
func (tx *Tx) SaveMessage(ctx context.Context, m *handoff.Message) error {
	if m.ID == 0 {
		id, err := tx.next(ctx, "role_message")
		if err != nil {
			return err
		}
		m.ID = handoff.ID(id)
	}
	return tx.exec(ctx, `INSERT INTO role_messages (id, project_id, item, live, wake_at, audience, body) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (id) DO UPDATE SET live = excluded.live, wake_at = excluded.wake_at, audience = excluded.audience, body = excluded.body`,
		int64(m.ID), m.Project, m.Item, m.State != handoff.Closed, millis(m.WakeAt), audienceOf(m), jsonOf(m))
}

// AppendEntry implements handoff.Repo.
func (tx *Tx) AppendEntry(ctx context.Context, e handoff.Entry) error {
	return tx.exec(ctx, `INSERT INTO ledger (project_id, item, body) VALUES ($1, $2, $3)`, e.Project, e.Item, jsonOf(&e))
}

// Entries implements handoff.Repo.
func (tx *Tx) Entries(ctx context.Context, item project.ItemID) ([]handoff.Entry, error) {
	return bodies[handoff.Entry](ctx, tx, `SELECT body FROM ledger WHERE item = $1 ORDER BY seq`, item)
}

// RecentMessages implements runner.Tx.
func (tx *Tx) RecentMessages(ctx context.Context, in project.ID, n int) ([]*handoff.Message, error) {
	return bodies[*handoff.Message](ctx, tx, `SELECT body FROM role_messages WHERE project_id = $1 ORDER BY id DESC LIMIT $2`, in, n)
}

// RecentEntries implements runner.Tx.
func (tx *Tx) RecentEntries(ctx context.Context, in project.ID, n int) ([]handoff.Entry, error) {
	return tx.ledger(ctx, in, "", 0, n)
}

// Ledger implements review.Store.
func (db *DB) Ledger(ctx context.Context, in project.ID, item project.ItemID, offset, limit int) ([]handoff.Entry, error) {
	return db.reader().ledger(ctx, in, item, offset, limit)
}

func (tx *Tx) ledger(ctx context.Context, in project.ID, item project.ItemID, offset, limit int) ([]handoff.Entry, error) {
	return bodies[handoff.Entry](ctx, tx, `SELECT body FROM ledger WHERE project_id = $1 AND (item = $2 OR $2 = '') ORDER BY seq DESC LIMIT $3 OFFSET $4`,
		in, storable(string(item)), limit, offset)
}
