package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"slices"
	"strings"

	"larkgate/internal/chat"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/queue"
)

// Tx is one transaction. It implements txn.Tx.
//
// Its statements wait until it has to read, or until its end. So one that
// never reads needs no connection, and can share another's commit.
type Tx struct {
	db *DB
	// writing is false in a Reader, whose queries each run by themselves.
	writing bool
	// adHoc, if set, is the pool on which each query runs and commits by itself.
	adHoc   *sql.DB
	pending []statement
	// link is nil until the database has been told of the transaction.
	link link
	// broken is the failure of a statement that had waited.
	broken error
	// These wait for the very end, so that every transaction takes its lanes
	// last and in one order, and none can deadlock over them.
	jobs    []queue.Job
	held    []queue.Lease
	endings []ending
	// committed runs after the commit.
	committed []func()
	// locked holds the bodies of the rows that it has locked, which nobody else can change.
	locked map[rowKey]string
	// receipts holds the last that it saved, to spare a round trip while others wait for its locks.
	receipts map[stepKey]plan.Receipt
	// topics holds those that are stored for the plans that it has locked.
	topics map[plan.ID][]plan.Topic
	// peeked is the project that it last read without a lock.
	peeked *project.Project
	// people is the directory as this transaction has read it, and
	// changedPeople is set once it has written to it.
	people        *chat.People
	changedPeople bool
}

// statement is SQL in which {now} and the like are still to be spelled out.
type statement struct {
	query string
	args  []any
	// touched, if set, is told how many rows the statement changed.
	touched func(rows int64) error
	// read, if set, is given the rows that it returns.
	read func(cursor) error
}

// cursor is what the rows of database/sql and of pgx have in common.
type cursor interface {
	Next() bool
	Scan(into ...any) error
	Err() error
}

// link is a transaction that is open in the database.
type link interface {
	send(ctx context.Context, statements []statement) error
	// One of commit and rollback ends it. After an error from commit, the outcome is unknown.
	commit(ctx context.Context, then func()) error
	rollback(ctx context.Context)
}

// exec queues a statement. Its failure shows at the next read, or at the commit.
func (tx *Tx) exec(_ context.Context, query string, args ...any) error {
	return tx.queue(statement{query: query, args: args})
}

// changes runs a statement and reports whether it touched a row.
func (tx *Tx) changes(ctx context.Context, query string, args ...any) (bool, error) {
	changed := false
	touched := func(rows int64) error {
		changed = rows > 0
		return nil
	}
	if err := tx.queue(statement{query: query, args: args, touched: touched}); err != nil {
		return false, err
	}
	err := tx.send(ctx)
	return changed, err
}

func (tx *Tx) queue(s statement) (err error) {
	if !tx.writing {
		return errReadOnly
	}
	s.args = slices.Clone(s.args)
	for i, arg := range s.args { // now, since what it points to may change
		s.args[i], err = driver.DefaultParameterConverter.ConvertValue(arg)
		if err != nil {
			return err
		}
	}
	tx.pending = append(tx.pending, s)
	return nil
}

// send opens the transaction if need be, and runs the statements that wait.
func (tx *Tx) send(ctx context.Context) error {
	if tx.link == nil && tx.broken == nil {
		tx.link, tx.broken = tx.db.begin(ctx)
	}
	if tx.broken == nil {
		tx.broken = tx.link.send(ctx, tx.pending)
		tx.pending = nil
	}
	return tx.broken
}

// finish runs all that is left to do before the commit.
func (tx *Tx) finish(ctx context.Context) error {
	if err := tx.db.settle(ctx, tx); err != nil {
		return err
	}
	return tx.send(ctx)
}

func (tx *Tx) commit(ctx context.Context) error {
	open := tx.link
	tx.link = nil
	err := open.commit(ctx, func() {
		for _, then := range tx.committed {
			then()
		}
	})
	if err != nil {
		return fmt.Errorf("committing: %w", err)
	}
	return nil
}

// afterCommit brings something in memory into line once the transaction has committed.
func (tx *Tx) afterCommit(then func()) { tx.committed = append(tx.committed, then) }

// rollback does nothing after a commit.
func (tx *Tx) rollback(ctx context.Context) {
	if tx.link != nil {
		tx.link.rollback(ctx)
		tx.link = nil
	}
}

// query runs a statement that returns rows, together with those that wait.
func (tx *Tx) query(ctx context.Context, s statement) error {
	if tx.adHoc != nil {
		return s.readAll(tx.adHoc.QueryContext(ctx, tx.db.dialect.reading.Replace(s.query), s.args...))
	}
	// A write can return rows too, and on the pool it would commit by itself.
	if !tx.writing && strings.HasPrefix(s.query, "SELECT") {
		return tx.db.query(ctx, s)
	}
	if err := tx.queue(s); err != nil {
		return err
	}
	return tx.send(ctx)
}

// run runs a statement that database/sql has prepared.
func (s statement) run(ctx context.Context, prepared *sql.Stmt) error {
	if s.read == nil {
		result, err := prepared.ExecContext(ctx, s.args...)
		if err != nil || s.touched == nil {
			return err
		}
		rows, _ := result.RowsAffected() // both databases always know
		return s.touched(rows)
	}
	return s.readAll(prepared.QueryContext(ctx, s.args...))
}

func (s statement) readAll(found *sql.Rows, err error) error {
	if err != nil {
		return err
	}
	defer found.Close()
	if err := s.read(found); err != nil {
		return err
	}
	return found.Err()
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
