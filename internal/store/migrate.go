package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

// A migration is NNN_name.sql for both databases, or a pair of
// NNN_name.sqlite.sql and NNN_name.postgres.sql where they differ.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

func (d dialect) migrations() ([]*goose.Migration, error) {
	names, err := fs.Glob(migrationFiles, "migrations/*.sql")
	if err != nil {
		return nil, err
	}
	var migrations []*goose.Migration
	for _, name := range names {
		if only := path.Ext(strings.TrimSuffix(name, ".sql")); only != "" && only != "."+d.name {
			continue
		}
		number, _, _ := strings.Cut(path.Base(name), "_")
		version, err := strconv.ParseInt(number, 10, 64)
		if err != nil {
			return nil, err
		}
		script, err := migrationFiles.ReadFile(name)
		if err != nil {
			return nil, err
		}
		migrations = append(migrations, goose.NewGoMigration(version, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, d.writing.Replace(string(script)))
			return err
		}}, nil))
	}
	return migrations, nil
}

// FormatError is returned for a database that another version of larkgate wrote.
type FormatError struct{ Stored, Known int64 }

func (e *FormatError) Error() string {
	if e.Stored < e.Known {
		return fmt.Sprintf("the database has format %d, and this larkgate would migrate it to %d", e.Stored, e.Known)
	}
	return fmt.Sprintf("the database has format %d, and this larkgate knows only up to %d: run the newer version", e.Stored, e.Known)
}

func (db *DB) migrate(ctx context.Context, keepFormat bool) error {
	migrations, err := db.dialect.migrations()
	if err != nil {
		return err
	}
	kind, options := goose.DialectSQLite3, []goose.ProviderOption{goose.WithGoMigrations(migrations...), goose.WithDisableGlobalRegistry(true)}
	if db.dialect.name == postgres.name {
		// Instances that start together take turns.
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
		if err != nil {
			return err
		}
		kind, options = goose.DialectPostgres, append(options, goose.WithSessionLocker(locker))
	}
	provider, err := goose.NewProvider(kind, db.pool, nil, options...)
	if err != nil {
		return err
	}
	if keepFormat {
		if stored, known, err := provider.GetVersions(ctx); err == nil && stored != 0 && stored != known {
			return &FormatError{stored, known}
		}
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrating the database: %w", err)
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		return &FormatError{stored, known}
	}
	return err
}
