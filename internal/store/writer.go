package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
)

// maxBatch bounds how many transactions share one commit, and so how long the
// first of them waits.
const maxBatch = 128

// writer is SQLite's single writer. Flushing to disk costs far more than a
// transaction's statements, so it commits whatever has queued up together,
// each under a savepoint of its own.
type writer struct {
	conn       *sql.Conn
	dialect    dialect
	statements map[string]*sql.Stmt
	requests   chan request
	stop, done chan struct{}
}

type request struct {
	body   func(runner) error
	result chan error
}

var errClosed = errors.New("the database is closed")

func newWriter(ctx context.Context, db *DB) (*writer, error) {
	conn, err := db.pool.Conn(ctx)
	if err != nil {
		return nil, err
	}
	w := &writer{
		conn: conn, dialect: db.dialect, statements: map[string]*sql.Stmt{},
		requests: make(chan request), stop: make(chan struct{}), done: make(chan struct{}),
	}
	go w.run(context.WithoutCancel(ctx))
	return w, nil
}

func (w *writer) do(ctx context.Context, body func(runner) error) error {
	r := request{body: body, result: make(chan error, 1)}
	select {
	case w.requests <- r:
		return <-r.result
	case <-w.stop:
		return errClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *writer) close() error {
	select {
	case <-w.stop:
		return nil
	default:
	}
	close(w.stop)
	<-w.done
	var errs []error
	for _, stmt := range w.statements {
		errs = append(errs, stmt.Close())
	}
	return errors.Join(append(errs, w.conn.Close())...)
}

func (w *writer) run(ctx context.Context) {
	defer close(w.done)
	for {
		select {
		case r := <-w.requests:
			w.commit(ctx, r)
		case <-w.stop:
			return
		}
	}
}

// commit runs the request and those that arrive meanwhile, then answers them all.
func (w *writer) commit(ctx context.Context, r request) {
	var batch []request
	var results []error
	_, broken := w.exec(ctx, "BEGIN IMMEDIATE", nil)
	for more := true; more; {
		var result error
		if broken == nil {
			result, broken = w.isolate(ctx, r.body)
		}
		batch, results, more = append(batch, r), append(results, result), false
		if broken == nil && len(batch) < maxBatch {
			select {
			case r, more = <-w.requests:
			default:
			}
		}
	}
	if broken == nil {
		_, broken = w.exec(ctx, "COMMIT", nil)
	}
	if broken != nil {
		_, _ = w.exec(ctx, "ROLLBACK", nil) // SQLite may have rolled back already
		broken = fmt.Errorf("committing: %w", broken)
	}
	for i, r := range batch {
		r.result <- errors.Join(results[i], broken)
	}
}

// isolate returns the body's own error, and any that spoils the whole batch.
func (w *writer) isolate(ctx context.Context, body func(runner) error) (result, broken error) {
	if _, broken = w.exec(ctx, "SAVEPOINT one", nil); broken != nil {
		return nil, broken
	}
	defer func() {
		if r := recover(); r != nil {
			result = fmt.Errorf("panic: %v\n%s", r, debug.Stack())
		}
		if result != nil {
			_, broken = w.exec(ctx, "ROLLBACK TO one", nil)
		}
		if broken == nil {
			_, broken = w.exec(ctx, "RELEASE one", nil)
		}
	}()
	return body(w), nil
}

func (w *writer) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if stmt, ok := w.statements[query]; ok {
		return stmt, nil
	}
	stmt, err := w.conn.PrepareContext(ctx, w.dialect.writing.Replace(query))
	if err == nil {
		w.statements[query] = stmt
	}
	return stmt, err
}

// exec and query ignore cancellation: interrupting one caller's statement would
// roll back the others' work too.
func (w *writer) exec(ctx context.Context, query string, args []any) (sql.Result, error) {
	ctx = context.WithoutCancel(ctx)
	stmt, err := w.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	return stmt.ExecContext(ctx, args...)
}

func (w *writer) query(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	ctx = context.WithoutCancel(ctx)
	stmt, err := w.prepare(ctx, query)
	if err != nil {
		return nil, err
	}
	return stmt.QueryContext(ctx, args...)
}
