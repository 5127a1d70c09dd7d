package store

import (
	"context"

	"larkgate/internal/console/review"
	"larkgate/internal/intent"
	"larkgate/internal/project"
)

// maxExampleCases is how many of a project's newest cases a model's examples are chosen from.
const maxExampleCases = 200

// Examples implements bot.Tx. They are read from the reviews each time, so they go when a case is removed or erased.
func (tx *Tx) Examples(ctx context.Context, in project.ID) (examples []intent.Example, err error) {
	reviews, err := bodies[review.Review](ctx, tx,
		`SELECT body FROM reviews WHERE project_id = $1 AND NOT private AND snapshot <> '' ORDER BY at DESC, turn LIMIT $2`, in, maxExampleCases)
	for _, r := range reviews {
		if e, ok := r.Example(); ok {
			examples = append(examples, e)
		}
	}
	return examples, err
}

// StrangeTurns implements review.Store.
func (db *DB) StrangeTurns(ctx context.Context, a review.Audience, f review.Filter) ([]review.Entry, error) {
	var where conditions
	where.and("strange")
	where.filter(a, f)
	return db.entries(ctx, &where, f.Limit)
}
