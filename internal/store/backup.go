package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A backup is an embedded database, whichever kind it was taken from. So one
// that an older version wrote is brought up to date as any database is.

// Backup writes all that is stored at one moment to a new file. It works while
// the gateway serves. The file appears only once it is complete.
func Backup(ctx context.Context, from Options, path string) (rows int64, err error) {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return 0, errors.Join(fmt.Errorf("%s is in the way: name a new file", path), err)
	}
	scratch, err := os.MkdirTemp(filepath.Dir(path), ".larkgate-backup-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	if rows, err = transfer(ctx, from, Options{Dir: scratch}); err != nil {
		return 0, err
	}
	written := filepath.Join(scratch, FileName)
	if err := os.Chmod(written, 0o600); err != nil {
		return 0, err
	}
	return rows, os.Rename(written, path)
}

// Restore fills an empty database from a backup, wholly or not at all.
func Restore(ctx context.Context, path string, to Options) (int64, error) {
	scratch, err := os.MkdirTemp("", "larkgate-restore-") // the backup itself is never written to
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	if err := copyFile(path, filepath.Join(scratch, FileName)); err != nil {
		return 0, err
	}
	if err := checkWhole(ctx, scratch); err != nil {
		return 0, fmt.Errorf("%s is not a whole backup: %w", path, err)
	}
	to.Serving = true
	return transfer(ctx, Options{Dir: scratch, Throwaway: true}, to)
}

// Move copies the embedded database, which must not be serving, into an empty
// PostgreSQL one. It leaves the first as it was.
func Move(ctx context.Context, dir, url string) (int64, error) {
	return transfer(ctx, Options{Dir: dir, Serving: true}, Options{URL: url})
}

func transfer(ctx context.Context, from, to Options) (rows int64, err error) {
	if _, err := os.Stat(filepath.Join(from.Dir, FileName)); from.URL == "" && err != nil {
		return 0, fmt.Errorf("there is no database in LARKGATE_DATA_DIR: %w", err)
	}
	source, err := Open(ctx, from)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	target, err := Open(ctx, to)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, target.Close()) }()
	return target.fillFrom(ctx, source)
}

func copyFile(from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}

// checkWhole refuses a file that is damaged, or that opening would turn into an empty database.
func checkWhole(ctx context.Context, dir string) error {
	pool, err := sql.Open("sqlite", fileURL(dir, nil))
	if err != nil {
		return err
	}
	defer pool.Close()
	var verdict string
	err = pool.QueryRowContext(ctx, `SELECT integrity_check FROM pragma_integrity_check, counters LIMIT 1`).Scan(&verdict)
	if err == nil && verdict != "ok" {
		return errors.New(verdict)
	}
	return err
}
