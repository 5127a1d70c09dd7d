package store

import (
	"context"
	"maps"
	"slices"

	"larkgate/internal/project"
)

// AddCalls adds to a day's counts of calls to Feishu, which are by API.
func (db *DB) AddCalls(ctx context.Context, day project.Date, calls map[string]int64) error {
	return db.write(ctx, func(tx *Tx) error {
		for _, api := range slices.Sorted(maps.Keys(calls)) { // in one order, so that two instances cannot deadlock
			err := tx.exec(ctx, `INSERT INTO api_calls (day, api, count) VALUES ($1, $2, $3)
				ON CONFLICT (day, api) DO UPDATE SET count = api_calls.count + excluded.count`, day, api, calls[api])
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// CallsSince counts the calls to Feishu from the start of a day until now.
func (db *DB) CallsSince(ctx context.Context, day project.Date) (int64, error) {
	return one[int64](ctx, db.reader(), `SELECT CAST(COALESCE(sum(count), 0) AS BIGINT) FROM api_calls WHERE day >= $1`, day)
}
