package store

import (
	"context"
	"fmt"
	"time"

	"larkgate/internal/console/review"
	"larkgate/internal/project"
)

// Counts implements review.Store. Direct chats count too, since a number shows nothing of them.
func (db *DB) Counts(ctx context.Context, a review.Audience, only project.ID, from time.Time) ([]review.Count, error) {
	var all []review.Count
	for _, count := range []func(context.Context, countScope) ([]review.Count, error){db.countTurns, db.countMeasures, db.countRuns, db.countTokens, db.countCalls} {
		some, err := count(ctx, countScope{a, only, from})
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

type countScope struct {
	review.Audience
	only project.ID
	from time.Time
}

// day is the number of the day that the column at falls on.
func (s countScope) day() string {
	return fmt.Sprintf("(at - %d) / %d", s.from.UnixMilli(), (24 * time.Hour).Milliseconds())
}

// where picks the rows that have the columns at, project_id and projects.
func (s countScope) where() *conditions {
	var where conditions
	where.and("at >= " + where.arg(s.from.UnixMilli()))
	where.and(where.covers(s.Audience))
	if s.only != 0 {
		where.and(where.touches(s.only))
	}
	return &where
}

func (db *DB) counts(ctx context.Context, query string, where *conditions) ([]review.Count, error) {
	return rows(ctx, db.searcher(), func(c *review.Count) []any { return []any{&c.Day, &c.Chart, &c.Series, &c.Value} }, fmt.Sprintf(query, where), where.args...)
}

func (db *DB) countTurns(ctx context.Context, s countScope) ([]review.Count, error) {
	return db.counts(ctx, `WITH days AS MATERIALIZED (
			SELECT `+s.day()+` AS day, level, count(*) AS turns, count(*) FILTER (WHERE downgraded) AS downgraded,
				count(*) FILTER (WHERE outcome = 'clarify') AS asked, count(*) FILTER (WHERE read_by = 'rules') AS by_rules,
				count(*) FILTER (WHERE read_by = 'model') AS by_model, count(*) FILTER (WHERE read_by = 'nobody') AS by_nobody
			FROM listing WHERE %s AND NOT aside GROUP BY 1, 2)
		SELECT day, 'level', level, turns FROM days
		UNION ALL SELECT day, 'downgraded', level, downgraded FROM days
		UNION ALL SELECT day, 'read_by', 'rules', by_rules FROM days
		UNION ALL SELECT day, 'read_by', 'model', by_model FROM days
		UNION ALL SELECT day, 'read_by', 'nobody', by_nobody FROM days
		UNION ALL SELECT day, 'asked', 'asked', asked FROM days`, s.where())
}

func (db *DB) countMeasures(ctx context.Context, s countScope) ([]review.Count, error) {
	return db.counts(ctx, `WITH days AS MATERIALIZED (
			SELECT `+s.day()+` AS day, name, count(*) AS n, CAST(sum(amount) AS BIGINT) AS total
			FROM (SELECT *, '' AS projects FROM measures) AS measures WHERE %s GROUP BY 1, 2)
		SELECT day, 'measure', name, n FROM days UNION ALL SELECT day, 'amount', name, total FROM days`, s.where())
}

func (db *DB) countRuns(ctx context.Context, s countScope) ([]review.Count, error) {
	return db.counts(ctx, `SELECT `+s.day()+`, 'stops', stop_reason, count(*)
		FROM (SELECT at, project_id, stop_reason, '' AS projects FROM runs) AS runs WHERE %s AND stop_reason <> '' GROUP BY 1, 3`, s.where())
}

func (db *DB) countTokens(ctx context.Context, s countScope) ([]review.Count, error) {
	return db.counts(ctx, `SELECT `+s.day()+`, 'tokens', component, CAST(sum(tokens) AS BIGINT) FROM (
			SELECT model_calls.at, component, prompt_tokens + completion_tokens AS tokens, project_id, projects
			FROM model_calls JOIN turns ON turns.id = model_calls.turn JOIN listing ON listing.seq = turns.seq) AS calls
		WHERE %s GROUP BY 1, 3`, s.where())
}

// countCalls is the whole installation's, so only those who run it see it.
func (db *DB) countCalls(ctx context.Context, s countScope) ([]review.Count, error) {
	if !s.Unplaced {
		return nil, nil
	}
	type row struct {
		review.Count
		date project.Date
	}
	found, err := rows(ctx, db.reader(), func(r *row) []any { return []any{&r.date, &r.Series, &r.Value} },
		`SELECT day, api, count FROM api_calls WHERE day >= $1`, project.DateOf(s.from))
	counts := make([]review.Count, len(found))
	for i, r := range found {
		counts[i] = review.Count{Day: r.date.DaysSince(project.DateOf(s.from)), Chart: "calls", Series: r.Series, Value: r.Value}
	}
	return counts, err
}
