package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"larkgate/internal/project"
)

// importsOf names the counter of a project's imports.
func importsOf(in project.ID) string { return fmt.Sprint("imports:", in) }

// Mark implements files.TableTx.
func (tx *Tx) Mark(ctx context.Context, in project.ID) (project.Mark, error) {
	found, err := rows(ctx, tx, func(m *project.Mark) []any { return []any{&m.Revision, &m.Imports} },
		`SELECT revision, COALESCE((SELECT value FROM counters WHERE name = $2), 0) FROM projects WHERE id = $1`, in, importsOf(in))
	mark, err := first(found, err, nil)
	mark.Project = in
	return mark, err
}

// ItemsSince implements files.TableTx.
func (tx *Tx) ItemsSince(ctx context.Context, mark project.Mark) ([]*project.Item, error) {
	if _, err := tx.Project(ctx, mark.Project); err != nil {
		return nil, err
	}
	now, err := tx.Mark(ctx, mark.Project)
	if err != nil {
		return nil, err
	}
	if now.Imports != mark.Imports {
		return nil, project.ErrMoved
	}
	return tx.changedItems(ctx, mark.Project, mark.Revision)
}

// ItemsNamed implements files.TableTx.
func (tx *Tx) ItemsNamed(ctx context.Context, ids []project.ItemID) ([]*project.Item, error) {
	return rowsAmong(ctx, tx, func(item **project.Item) []any { return []any{jsonOf(item)} }, `SELECT body FROM items WHERE id IN ({rows})`, ids)
}

// NewItemIDs implements files.TableTx.
func (tx *Tx) NewItemIDs(ctx context.Context, kind project.Kind, n int) ([]project.ItemID, error) {
	if n == 0 {
		return nil, nil
	}
	prefix := project.PrefixOf(kind)
	last, err := one[int](ctx, tx, `INSERT INTO counters (name, value) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET value = counters.value + excluded.value RETURNING value`, "item:"+prefix, n)
	ids := make([]project.ItemID, n)
	for i := range ids {
		ids[i] = project.ItemID(prefix + strconv.Itoa(last-n+1+i))
	}
	return ids, err
}

// ClaimItemIDs implements files.TableTx.
func (tx *Tx) ClaimItemIDs(ctx context.Context, ids []project.ItemID) (err error) {
	highest := map[string]int{}
	for _, id := range ids {
		highest[id.Prefix()] = max(highest[id.Prefix()], id.Number())
	}
	for _, prefix := range slices.Sorted(maps.Keys(highest)) {
		err = errors.Join(err, tx.reach(ctx, "item:"+prefix, int64(highest[prefix])))
	}
	return err
}

// ImportItems implements files.TableTx. The project's revision rises once for
// them all: PostgreSQL takes longer for each further change to a row in one transaction.
func (tx *Tx) ImportItems(ctx context.Context, in project.ID, saves []project.Save) error {
	revision, err := tx.raiseRevision(ctx, in)
	if err == nil {
		_, err = tx.next(ctx, importsOf(in))
	}
	if err != nil {
		return err
	}
	var added, edited, changes, comments, news []any
	for _, s := range saves {
		for _, c := range s.Comments {
			comments = appendChange(comments, in, c)
		}
		if s.Change != nil {
			changes = appendChange(changes, in, *s.Change)
		}
		switch {
		case s.Item == nil:
			continue
		case s.New:
			added = append(added, string(s.Item.ID), int64(in), revision, s.Body)
		default:
			edited = append(edited, string(s.Item.ID), int64(in), revision, s.Body)
		}
		if !s.New && s.Change != nil {
			news = append(news, string(s.Item.ID))
		}
		if err := tx.keepEvidence(ctx, s.Item); err != nil {
			return err
		}
	}
	missing := int64(len(added) / 4)
	count := func(rows int64) error {
		missing -= rows
		return nil
	}
	const items = `INSERT INTO items (id, project_id, revision, body) VALUES {rows} ON CONFLICT (id) DO `
	const history = `INSERT INTO changes (project_id, item, person, kind, at, body) VALUES {rows}`
	err = errors.Join(
		tx.execBatches(items+`NOTHING`, "(?, ?, ?, ?)", added, count),
		tx.execBatches(items+`UPDATE SET revision = excluded.revision, body = excluded.body`, "(?, ?, ?, ?)", edited, nil),
		tx.execBatches(history, "(?, ?, ?, ?, ?, ?)", changes, nil),
		// Followers hear of an item's last change, so its comments come after this.
		tx.execBatches(`INSERT INTO unheard (person, change, lang, at) SELECT followers.person, seq, lang, at FROM followers, changes
			WHERE followers.item IN ({rows}) AND seq = (SELECT max(seq) FROM changes AS own WHERE own.item = followers.item)`, "?", news, nil),
		tx.execBatches(history, "(?, ?, ?, ?, ?, ?)", comments, nil),
		tx.send(ctx),
	)
	if err == nil && missing > 0 {
		return project.ErrMoved // something else has taken one of the IDs
	}
	return err
}

func appendChange(args []any, in project.ID, c project.EncodedChange) []any {
	return append(args, int64(in), string(c.Item), string(c.By), string(c.Kind), c.At, c.Body)
}

// ValuesOf implements files.Tx.
func (tx *Tx) ValuesOf(ctx context.Context, prefix string, keys []string) (map[string]string, error) {
	whole := make([]string, len(keys))
	for i, key := range keys {
		whole[i] = prefix + key
	}
	pairs, err := rowsAmong(ctx, tx, intoPair, `SELECT key, value FROM kept WHERE key IN ({rows})`, whole)
	return afterPrefix(prefix, pairs), err
}

// SetValues implements files.TableTx.
func (tx *Tx) SetValues(_ context.Context, values map[string]string) error {
	args := make([]any, 0, 2*len(values))
	for _, key := range slices.Sorted(maps.Keys(values)) {
		args = append(args, key, values[key])
	}
	return tx.execBatches(`INSERT INTO kept (key, value, saved_at) VALUES {rows}
		ON CONFLICT (key) DO UPDATE SET value = excluded.value, saved_at = excluded.saved_at`, "(?, ?, {now})", args, nil)
}
