package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"

	"larkgate/internal/chat"
	"larkgate/internal/project"
)

// Project implements project.Repo.
func (tx *Tx) Project(ctx context.Context, id project.ID) (project.Project, error) {
	return lockedBody[project.Project](ctx, tx, rowKey{"projects", int64(id)}, project.ErrNotFound)
}

// PeekProject implements txn.Tx.
func (tx *Tx) PeekProject(ctx context.Context, id project.ID) (project.Project, error) {
	if _, held := tx.locked[rowKey{"projects", int64(id)}]; held {
		return tx.Project(ctx, id)
	}
	if tx.peeked != nil && tx.peeked.ID == id {
		return *tx.peeked, nil
	}
	p, err := body[project.Project](ctx, tx, project.ErrNotFound, `SELECT body FROM projects WHERE id = $1`, id)
	if err == nil {
		tx.peeked = &p
	}
	return p, err
}

// Projects implements project.Repo.
func (tx *Tx) Projects(ctx context.Context) ([]project.Project, error) {
	if _, err := one[int64](ctx, tx, `SELECT value FROM counters WHERE name = 'project' {lock}`); err != nil {
		return nil, err
	}
	return bodies[project.Project](ctx, tx, `SELECT body FROM projects ORDER BY id`)
}

// SaveProject implements project.Repo.
func (tx *Tx) SaveProject(ctx context.Context, p *project.Project) error {
	if p.ID == 0 {
		id, err := tx.next(ctx, "project")
		if err != nil {
			return err
		}
		p.ID = project.ID(id)
	}
	body, err := newBody(tx, rowKey{"projects", int64(p.ID)}, p)
	if err != nil {
		return err
	}
	revision, err := one[int64](ctx, tx, `INSERT INTO projects (id, revision, body) VALUES ($1, 1, $2)
		ON CONFLICT (id) DO UPDATE SET revision = projects.revision + 1, body = excluded.body RETURNING revision`, p.ID, body)
	if err != nil || revision > 1 {
		return err
	}
	return tx.reach(ctx, "project", int64(p.ID))
}

// Item implements project.Repo.
func (tx *Tx) Item(ctx context.Context, id project.ItemID) (project.Item, error) {
	item, err := tx.storedItem(ctx, id)
	if item == nil {
		return project.Item{}, cmp.Or(err, project.ErrNotFound)
	}
	return *item, nil
}

// storedItem returns nil for an item that was never stored.
func (tx *Tx) storedItem(ctx context.Context, id project.ItemID) (*project.Item, error) {
	item, err := body[*project.Item](ctx, tx, nil, `SELECT body FROM items WHERE id = $1`, id)
	if item != nil || err != nil {
		return item, err
	}
	if lent := tx.db.borrowed.Item(id); lent != nil {
		copied, err := project.Decode(lent.Encode()) // the caller may change its lists
		return &copied, err
	}
	return nil, nil
}

// SaveItem implements project.Repo.
func (tx *Tx) SaveItem(ctx context.Context, item *project.Item, origin project.Origin) error {
	item.Version++
	return tx.changeItem(ctx, item, origin)
}

// SetReview implements project.Repo.
func (tx *Tx) SetReview(ctx context.Context, item project.Item, review string, origin project.Origin) error {
	item.Review, item.Updated = review, project.DateOf(origin.At)
	return tx.changeItem(ctx, &item, origin)
}

// AddComment implements project.Repo.
func (tx *Tx) AddComment(ctx context.Context, item project.Item, text string, origin project.Origin) error {
	item.Updated = project.DateOf(origin.At)
	c, _ := project.ChangeOf(&item, &item, origin)
	c.Kind, c.Comment = project.Commented, text
	if err := tx.storeItem(ctx, &item); err != nil {
		return err
	}
	return tx.recordChange(ctx, c)
}

// changeItem stores an item, and records how it differs from what was stored. So no caller can forget to.
func (tx *Tx) changeItem(ctx context.Context, item *project.Item, origin project.Origin) error {
	if origin.At.IsZero() {
		return fmt.Errorf("the change to %s has no time", item.Label())
	}
	before, err := tx.storedItem(ctx, item.ID)
	if err == nil {
		err = tx.storeItem(ctx, item)
	}
	if err != nil {
		return err
	}
	c, changed := project.ChangeOf(before, item, origin)
	if !changed {
		return nil
	}
	return tx.recordChange(ctx, c)
}

func (tx *Tx) raiseRevision(ctx context.Context, in project.ID) (int64, error) {
	revision, err := one[int64](ctx, tx, `UPDATE projects SET revision = revision + 1 WHERE id = $1 RETURNING revision`, in)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, fmt.Errorf("project %d: %w", in, project.ErrNotFound)
	}
	return revision, err
}

func (tx *Tx) storeItem(ctx context.Context, item *project.Item) error {
	revision, err := tx.raiseRevision(ctx, item.Project)
	if err == nil && item.Version == 1 {
		err = tx.number(ctx, item)
	}
	if err == nil {
		err = tx.keepEvidence(ctx, item)
	}
	if err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO items (id, project_id, revision, body) VALUES ($1, $2, $3, $4)
		ON CONFLICT (id) DO UPDATE SET revision = excluded.revision, body = excluded.body`, item.ID, item.Project, revision, jsonOf(item))
}

// number gives a new item its ID, or keeps the counter clear of the one that it has.
func (tx *Tx) number(ctx context.Context, item *project.Item) error {
	if item.ID != "" {
		return tx.ClaimItemIDs(ctx, []project.ItemID{item.ID})
	}
	ids, err := tx.NewItemIDs(ctx, item.Kind, 1)
	item.ID = ids[0]
	return err
}

// People implements project.Repo.
func (tx *Tx) People(ctx context.Context) (*chat.People, error) {
	if tx.people != nil {
		return tx.people, nil
	}
	revision, err := one[int64](ctx, tx, `SELECT value FROM counters WHERE name = 'directory'`)
	if err != nil {
		return nil, err
	}
	cached := tx.db.cache.current.Load()
	upToDate := cached != nil && cached.revisions[directory] == revision
	if upToDate && !tx.changedPeople {
		tx.people = cached.workspace.People
		return tx.people, nil
	}
	all, err := bodies[chat.Person](ctx, tx, `SELECT body FROM people ORDER BY id`)
	if err != nil {
		return nil, err
	}
	tx.people = chat.NewPeople(all)
	return tx.people, nil
}

// SavePerson implements project.Repo.
func (tx *Tx) SavePerson(ctx context.Context, person chat.Person) error {
	tx.people, tx.changedPeople = nil, true
	if _, err := tx.next(ctx, "directory"); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO people (id, open_id, body) VALUES ($1, $2, $3)
		ON CONFLICT (id) DO UPDATE SET open_id = excluded.open_id, body = excluded.body`,
		person.ID, sql.NullString{String: string(person.OpenID), Valid: person.OpenID != ""}, jsonOf(&person))
}

const zoneKey = "timezone"

// SaveZone implements project.Repo.
func (tx *Tx) SaveZone(ctx context.Context, name string) error {
	if _, err := tx.next(ctx, "directory"); err != nil {
		return err
	}
	return tx.SetValue(ctx, zoneKey, name)
}
