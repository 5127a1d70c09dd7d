package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// An instance holds at most this many connections. Readers have their own, so
// that they get on while writers wait for a lock.
const readers, writers = 8, 16

// writerSettings do three things. Each statement sees what has committed by then,
// whatever the server's default. An instance that freezes within a transaction
// loses it, and with it the locks that others wait for. And plans stay on the
// indexes: one made while the queue was empty would scan it once it is full.
const writerSettings = `SET default_transaction_isolation = 'read committed'; SET idle_in_transaction_session_timeout = '10s';
	SET plan_cache_mode = force_generic_plan; SET jit = off;
	SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off`

// servingLock is shared by the writers of every instance that serves.
const servingLock = `hashtext('larkgate'), hashtext(current_schema())`

// excludeServers fails if an instance serves from PostgreSQL, and keeps any from starting until the end.
func (tx *Tx) excludeServers(ctx context.Context) error {
	if tx.db.dialect.name != postgres.name {
		return nil // the data folder has a lock of its own
	}
	alone, err := one[bool](ctx, tx, `SELECT pg_try_advisory_xact_lock(`+servingLock+`)`)
	if err == nil && !alone {
		return errors.New("a larkgate is serving from it: stop it first")
	}
	return err
}

func (db *DB) openPostgres(ctx context.Context, o Options) error {
	config, err := pgx.ParseConfig(o.URL)
	if err != nil {
		return err
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 10 * time.Second
	}
	pool := func(size int, options ...stdlib.OptionOpenDB) *sql.DB {
		pool := stdlib.OpenDB(*config, options...)
		pool.SetMaxOpenConns(size)
		pool.SetMaxIdleConns(size)
		db.closers = append(db.closers, pool.Close)
		return pool
	}
	writing := pool(writers, stdlib.OptionResetSession(dropIfReadOnly), stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, writerSettings)
		if err == nil && o.Serving {
			_, err = conn.Exec(ctx, `SELECT pg_advisory_lock_shared(`+servingLock+`)`)
		}
		return err
	}))
	db.dialect = postgres
	db.pool = pool(readers)
	db.lanes = tableLanes{db: db, writers: writing, wakeups: newWakeups()}
	db.begin = func(ctx context.Context) (link, error) {
		conn, err := writing.Conn(ctx)
		if err != nil {
			return nil, fmt.Errorf("starting a transaction: %w", err)
		}
		return &pipeline{conn: conn}, nil
	}
	if err := db.pool.PingContext(ctx); err != nil {
		return fmt.Errorf("reaching PostgreSQL: %w", err)
	}
	return db.migrate(ctx, o)
}

// dropIfReadOnly keeps a writer from being used again if it cannot write. It would
// stay so after the server is mended, or after its name has passed to a new primary.
func dropIfReadOnly(_ context.Context, conn *pgx.Conn) error {
	if server := conn.PgConn(); server.ParameterStatus("default_transaction_read_only") == "on" || server.ParameterStatus("in_hot_standby") == "on" {
		return driver.ErrBadConn
	}
	return nil
}

// pipeline is a transaction on PostgreSQL that sends its statements together,
// in one round trip. It implements link.
type pipeline struct {
	conn  *sql.Conn
	begun bool
}

func (p *pipeline) raw(use func(*pgx.Conn) error) error {
	return p.conn.Raw(func(conn any) error { return use(conn.(*stdlib.Conn).Conn()) })
}

func (p *pipeline) send(ctx context.Context, statements []statement) error {
	var batch pgx.Batch
	if !p.begun {
		p.begun = true
		batch.Queue("BEGIN")
	}
	for _, s := range statements {
		queued := batch.Queue(postgres.writing.Replace(s.query), s.args...)
		switch {
		case s.read != nil:
			queued.Query(func(found pgx.Rows) error { return s.read(found) })
		case s.touched != nil:
			queued.Exec(func(tag pgconn.CommandTag) error { return s.touched(tag.RowsAffected()) })
		}
	}
	if batch.Len() == 0 {
		return nil
	}
	return p.raw(func(conn *pgx.Conn) error { return conn.SendBatch(ctx, &batch).Close() })
}

func (p *pipeline) commit(ctx context.Context, then func()) error {
	err := p.end(ctx, "COMMIT")
	if err == nil {
		then()
	}
	return err
}

func (p *pipeline) rollback(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = p.end(ctx, "ROLLBACK") // dropping the connection rolls back too
}

func (p *pipeline) end(ctx context.Context, command string) error {
	defer p.conn.Close()
	err := p.raw(func(conn *pgx.Conn) error {
		tag, err := conn.Exec(ctx, command)
		if err == nil && tag.String() != command {
			return errors.New("the transaction had failed, and was rolled back")
		}
		return err
	})
	if err != nil {
		_ = p.conn.Raw(func(any) error { return driver.ErrBadConn }) // this drops it
	}
	return err
}
