package store

import (
	"context"
	"unicode/utf8"

	"larkgate/internal/auth"
	"larkgate/internal/chat"
	"larkgate/internal/plan/rollout"
	"larkgate/internal/project"
)

// Value implements outbox.Repo.
func (tx *Tx) Value(ctx context.Context, key string) (string, error) {
	if tx.writing {
		// A row that does not exist cannot be held, so it is made.
		return one[string](ctx, tx, `INSERT INTO kept (key, value, saved_at) VALUES ($1, '', {now})
			ON CONFLICT (key) DO UPDATE SET value = kept.value RETURNING value`, key)
	}
	values, err := column[string](ctx, tx, `SELECT value FROM kept WHERE key = $1`, key)
	return first(values, err, nil)
}

// SetValue implements outbox.Repo.
func (tx *Tx) SetValue(ctx context.Context, key, value string) error {
	return tx.exec(ctx, `INSERT INTO kept (key, value, saved_at) VALUES ($1, $2, {now})
		ON CONFLICT (key) DO UPDATE SET value = excluded.value, saved_at = excluded.saved_at`, key, value)
}

// ValuesUnder implements files.TableTx.
func (tx *Tx) ValuesUnder(ctx context.Context, prefix string) (map[string]string, error) {
	// A range of keys would depend on PostgreSQL's collation.
	pairs, err := rows(ctx, tx, intoPair,
		`SELECT key, value FROM kept WHERE substr(key, 1, $2) = $1 AND value <> ''`, prefix, utf8.RuneCountInString(prefix))
	return afterPrefix(prefix, pairs), err
}

func intoPair(p *[2]string) []any { return []any{&p[0], &p[1]} }

func afterPrefix(prefix string, pairs [][2]string) map[string]string {
	values := make(map[string]string, len(pairs))
	for _, p := range pairs {
		values[p[0][len(prefix):]] = p[1]
	}
	return values
}

// Count implements rollout.Repo.
func (tx *Tx) Count(ctx context.Context, id project.ID, m rollout.Measure) error {
	return tx.exec(ctx, `INSERT INTO tallies (project_id, measure, count) VALUES ($1, $2, 1)
		ON CONFLICT (project_id, measure) DO UPDATE SET count = tallies.count + 1`, id, m)
}

// Tallies implements rollout.Repo.
func (tx *Tx) Tallies(ctx context.Context) (map[project.ID]rollout.Tally, error) {
	type row struct {
		id      project.ID
		measure rollout.Measure
		count   int64
	}
	found, err := rows(ctx, tx, func(r *row) []any { return []any{&r.id, &r.measure, &r.count} }, `SELECT project_id, measure, count FROM tallies`)
	tallies := map[project.ID]rollout.Tally{}
	for _, r := range found {
		if tallies[r.id] == nil {
			tallies[r.id] = rollout.Tally{}
		}
		tallies[r.id][r.measure] = r.count
	}
	return tallies, err
}

// SaveGrant implements auth.Repo.
func (tx *Tx) SaveGrant(ctx context.Context, hash string, g auth.Grant) error {
	return tx.exec(ctx, `INSERT INTO grants (person, hash, body) VALUES ($1, $2, $3)
		ON CONFLICT (person) DO UPDATE SET hash = excluded.hash, body = excluded.body`, g.Person, hash, jsonOf(&g))
}

// Grant implements auth.Repo.
func (tx *Tx) Grant(ctx context.Context, hash string) (auth.Grant, error) {
	return body[auth.Grant](ctx, tx, auth.ErrUnknown, `SELECT body FROM grants WHERE hash = $1`, hash)
}

// GrantOf implements auth.Repo.
func (tx *Tx) GrantOf(ctx context.Context, person chat.PersonID) (auth.Grant, error) {
	return body[auth.Grant](ctx, tx, auth.ErrUnknown, `SELECT body FROM grants WHERE person = $1`, person)
}

// DropGrant implements auth.Repo.
func (tx *Tx) DropGrant(ctx context.Context, person chat.PersonID) error {
	return tx.exec(ctx, `DELETE FROM grants WHERE person = $1`, person)
}

// SavePass implements auth.PassRepo.
func (tx *Tx) SavePass(ctx context.Context, hash string, p auth.Pass) error {
	return tx.exec(ctx, `INSERT INTO passes (hash, expires_at, body) VALUES ($1, $2, $3)`, hash, p.Expires.UnixMilli(), jsonOf(&p))
}

// Pass implements auth.PassRepo.
func (tx *Tx) Pass(ctx context.Context, hash string) (auth.Pass, error) {
	return body[auth.Pass](ctx, tx, auth.ErrUnknown, `SELECT body FROM passes WHERE hash = $1`, hash)
}

// DropPass implements auth.PassRepo.
func (tx *Tx) DropPass(ctx context.Context, hash string) error {
	dropped, err := tx.changes(ctx, `DELETE FROM passes WHERE hash = $1`, hash)
	if err == nil && !dropped {
		return auth.ErrUnknown
	}
	return err
}
