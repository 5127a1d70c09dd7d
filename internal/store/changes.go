package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"larkgate/internal/chat"
	"larkgate/internal/project"
)

// AddPastChange adds to an item's history what is past: it changes no item, and tells no follower.
func (tx *Tx) AddPastChange(ctx context.Context, c project.Change) error {
	return tx.exec(ctx, `INSERT INTO changes (project_id, item, person, kind, at, body) VALUES ($1, $2, $3, $4, $5, $6)`, appendChange(nil, c.Project, c.Encode())...)
}

// recordChange adds to an item's history, and to what its followers are to hear. The
// caller holds the project, so the item's last change is this one.
func (tx *Tx) recordChange(ctx context.Context, c project.Change) error {
	if err := tx.AddPastChange(ctx, c); err != nil || c.Begins() {
		return err
	}
	by := c.By
	if c.Via != "" {
		by = "" // it only ran as them
	}
	return tx.exec(ctx, `INSERT INTO unheard (person, change, lang, at)
		SELECT person, (SELECT max(seq) FROM changes WHERE item = $1), lang, $3 FROM followers WHERE item = $1 AND person <> $2`, c.Item, by, c.At.UnixMilli())
}

// Changes implements project.History. It asks once for each item and person,
// so that every query reads one stretch of one index.
func (tx *Tx) Changes(ctx context.Context, f project.ChangeFilter) ([]project.Change, error) {
	var all []project.Change
	for _, item := range eachOrAny(f.Items) {
		for _, person := range eachOrAny(f.People) {
			query, args := changesQuery(f, item, person)
			some, err := rows(ctx, tx, intoChange, query, args...)
			if err != nil {
				return nil, err
			}
			all = append(all, some...)
		}
	}
	if len(f.Items) > 1 || len(f.People) > 1 {
		slices.SortFunc(all, project.NewestFirst)
	}
	all = all[min(max(f.Offset, 0), len(all)):]
	return all[:min(cmp.Or(max(f.Limit, 0), len(all)), len(all))], nil
}

func intoChange(c *project.Change) []any { return []any{jsonOf(c), &c.Seq} }

// eachOrAny returns each value once, or a nil that stands for any.
func eachOrAny[S ~string](values []S) []*S {
	if len(values) == 0 {
		return []*S{nil}
	}
	var each []*S
	for _, value := range slices.Compact(slices.Sorted(slices.Values(values))) {
		each = append(each, new(S(storable(string(value)))))
	}
	return each
}

func changesQuery(f project.ChangeFilter, item *project.ItemID, person *chat.PersonID) (string, []any) {
	var args []any
	arg := func(value any) string {
		args = append(args, value)
		return fmt.Sprint("$", len(args))
	}
	query := `SELECT body, seq FROM changes WHERE project_id = ` + arg(int64(f.Project))
	if item != nil {
		query += ` AND item = ` + arg(string(*item))
	}
	switch {
	case person != nil && item != nil: // an expression keeps SQLite off the person's index, whose stretch is far longer
		query += ` AND person || '' = ` + arg(string(*person))
	case person != nil:
		query += ` AND person = ` + arg(string(*person))
	}
	if !f.From.IsZero() {
		query += ` AND at >= ` + arg(f.From.UnixMilli())
	}
	if !f.Until.IsZero() {
		query += ` AND at < ` + arg(f.Until.UnixMilli())
	}
	if len(f.Kinds) > 0 {
		var kinds []string
		for _, kind := range eachOrAny(f.Kinds) {
			kinds = append(kinds, arg(string(*kind)))
		}
		query += ` AND kind IN (` + strings.Join(kinds, ", ") + `)`
	}
	if f.Field != "" {
		query += ` AND body LIKE ` + arg(withField("field", f.Field)) + ` ESCAPE '\'`
	}
	query += ` ORDER BY at DESC, seq DESC`
	if f.Limit > 0 {
		query += ` LIMIT ` + arg(max(f.Offset, 0)+f.Limit)
	}
	return query, args
}
