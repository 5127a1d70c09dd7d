package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"larkgate/internal/project"
	"larkgate/internal/queue"
)

// runner runs queries in which {now} and {lock} are still to be spelled out.
type runner interface {
	exec(ctx context.Context, query string, args []any) (sql.Result, error)
	query(ctx context.Context, query string, args []any) (*sql.Rows, error)
}

// poolRunner reads outside any transaction.
type poolRunner struct{ db *DB }

func (poolRunner) exec(context.Context, string, []any) (sql.Result, error) {
	return nil, errors.New("a reading transaction cannot write")
}

func (r poolRunner) query(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	cached, ok := r.db.statements.Load(query)
	if !ok {
		stmt, err := r.db.pool.PrepareContext(ctx, r.db.dialect.reading.Replace(query))
		if err != nil {
			return nil, err
		}
		if cached, ok = r.db.statements.LoadOrStore(query, stmt); ok {
			_ = stmt.Close() // another reader got there first
		}
	}
	return cached.(*sql.Stmt).QueryContext(ctx, args...)
}

// txRunner writes to PostgreSQL, whose driver keeps its own prepared statements.
type txRunner struct {
	tx      *sql.Tx
	dialect dialect
}

func (r txRunner) exec(ctx context.Context, query string, args []any) (sql.Result, error) {
	return r.tx.ExecContext(ctx, r.dialect.writing.Replace(query), args...)
}

func (r txRunner) query(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	return r.tx.QueryContext(ctx, r.dialect.writing.Replace(query), args...)
}

// Tx is one transaction. It implements work.Tx.
type Tx struct {
	db      *DB
	runner  runner
	writing bool
	// jobs and endings wait for the end, so that every transaction takes its
	// lanes last and in one order, and none can deadlock over them.
	jobs    []queue.Job
	endings []ending
	// people is the directory as this transaction has read it, and
	// changedPeople is set once it has written to it.
	people        *project.People
	changedPeople bool
}

func (tx *Tx) exec(ctx context.Context, query string, args ...any) error {
	_, err := tx.runner.exec(ctx, query, args)
	return err
}

// changes runs a statement and reports whether it touched a row.
func (tx *Tx) changes(ctx context.Context, query string, args ...any) (bool, error) {
	result, err := tx.runner.exec(ctx, query, args)
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// rows scans each row into the destinations that into gives for a new T.
func rows[T any](ctx context.Context, tx *Tx, into func(*T) []any, query string, args ...any) ([]T, error) {
	found, err := tx.runner.query(ctx, query, args)
	if err != nil {
		return nil, err
	}
	defer found.Close()
	var all []T
	for found.Next() {
		var v T
		if err := found.Scan(into(&v)...); err != nil {
			return nil, err
		}
		all = append(all, v)
	}
	return all, found.Err()
}

// column returns a query's only column.
func column[T any](ctx context.Context, tx *Tx, query string, args ...any) ([]T, error) {
	return rows(ctx, tx, func(v *T) []any { return []any{v} }, query, args...)
}

// bodies returns a query's only column, which is JSON.
func bodies[T any](ctx context.Context, tx *Tx, query string, args ...any) ([]T, error) {
	return rows(ctx, tx, func(v *T) []any { return []any{jsonOf(v)} }, query, args...)
}

func one[T any](ctx context.Context, tx *Tx, query string, args ...any) (T, error) {
	all, err := column[T](ctx, tx, query, args...)
	return first(all, err, sql.ErrNoRows)
}

// body returns the first row's JSON, or missing if there is none.
func body[T any](ctx context.Context, tx *Tx, missing error, query string, args ...any) (T, error) {
	all, err := bodies[T](ctx, tx, query, args...)
	return first(all, err, missing)
}

func first[T any](all []T, err, missing error) (T, error) {
	if err == nil && len(all) > 0 {
		return all[0], nil
	}
	var zero T
	if err == nil {
		err = missing
	}
	return zero, err
}

// jsonColumn reads and writes a value as JSON text.
type jsonColumn[T any] struct{ value *T }

func jsonOf[T any](v *T) jsonColumn[T] { return jsonColumn[T]{v} }

func (c jsonColumn[T]) Scan(src any) error {
	text, ok := src.(string)
	if !ok {
		return fmt.Errorf("a body column holds %T, not text", src)
	}
	return json.Unmarshal([]byte(text), c.value)
}

func (c jsonColumn[T]) Value() (driver.Value, error) {
	data, err := json.Marshal(c.value)
	return string(data), err
}

// millis stores a zero time as NULL.
func millis(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.UnixMilli(), Valid: !t.IsZero()}
}

// next raises a counter and returns it. In PostgreSQL it stays held until the end.
func (tx *Tx) next(ctx context.Context, name string) (int64, error) {
	return one[int64](ctx, tx, `INSERT INTO counters (name, value) VALUES ($1, 1)
		ON CONFLICT (name) DO UPDATE SET value = counters.value + 1 RETURNING value`, name)
}

// reach makes sure that a counter never hands out a number at or below n.
func (tx *Tx) reach(ctx context.Context, name string, n int64) error {
	return tx.exec(ctx, `INSERT INTO counters (name, value) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE counters.value < excluded.value`, name, n)
}
