package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // registers "sqlite"
)

// FileName is the SQLite database's name within the data folder.
const FileName = "larkgate.db"

func (db *DB) openSQLite(ctx context.Context, o Options) error {
	db.dialect = sqlite
	dir, err := filepath.Abs(o.Dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return fmt.Errorf("making the data folder: %w", err)
	}
	if o.Serving {
		lock := flock.New(filepath.Join(dir, "serve.lock"))
		db.closers = append(db.closers, lock.Close)
		if locked, err := lock.TryLock(); err != nil || !locked {
			return errors.Join(fmt.Errorf("another larkgate is serving from %s: stop it first; several instances need PostgreSQL", dir), err)
		}
	}
	synchronous := "FULL"
	if o.Throwaway {
		synchronous = "OFF"
	}
	source := fileURL(dir, url.Values{
		"_txlock": {"immediate"},
		"_pragma": {"busy_timeout(10000)", "journal_mode(WAL)", "synchronous(" + synchronous + ")", "foreign_keys(1)", "temp_store(MEMORY)"},
	})
	if db.pool, err = sql.Open("sqlite", source); err != nil {
		return err
	}
	db.closers = append(db.closers, db.pool.Close)
	db.pool.SetMaxOpenConns(5) // the writer's, and four readers
	db.pool.SetMaxIdleConns(5)
	if err := db.migrate(ctx); err != nil {
		return err
	}
	w, err := newWriter(ctx, db.pool)
	if err != nil {
		return err
	}
	sole := o.Serving || o.Throwaway
	db.begin, db.closers = w.begin, append(db.closers, w.close)
	db.lanes, db.seats.on = &memoryLanes{db: db, sole: sole, roster: newRoster()}, sole
	if !sole {
		return nil
	}
	return db.write(ctx, func(tx *Tx) error { return db.inherit(ctx, tx) })
}

func fileURL(dir string, options url.Values) string {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(dir, FileName)), "/")
	return (&url.URL{Scheme: "file", Path: path, RawQuery: options.Encode()}).String()
}
