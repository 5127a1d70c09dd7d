package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// A backup's pages are followed by a seal, which SQLite ignores. SQLite's own
// check sees damage to the structure only, not to a row's text.

// sealOf reads the pages, and returns their seal.
func sealOf(pages io.Reader) ([]byte, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, pages)
	return fmt.Appendf(nil, "larkgate backup, sha256 %x\n", hash.Sum(nil)), err
}

// seal finishes a backup, and puts it on disk.
func seal(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	seal, err := sealOf(file)
	if err == nil {
		_, err = file.Write(seal)
	}
	return errors.Join(err, file.Chmod(0o600), file.Sync(), file.Close())
}

// unseal copies a backup into a folder as its database, unless it is damaged.
// A database's own file will do as well, though it has no seal.
func unseal(ctx context.Context, backup *os.File, size int64, dir string) (sealed bool, err error) {
	var header [18]byte
	if _, err := backup.ReadAt(header[:], 0); err != nil || !bytes.HasPrefix(header[:], []byte("SQLite format 3\x00")) {
		return false, errors.New("it does not start as one")
	}
	pageSize := max(int64(binary.BigEndian.Uint16(header[16:])), 512)
	end := size - size%pageSize

	out, err := os.Create(filepath.Join(dir, FileName))
	if err != nil {
		return false, err
	}
	want, copyErr := sealOf(io.TeeReader(io.LimitReader(backup, end), out))
	got, err := io.ReadAll(backup)
	if err := errors.Join(copyErr, err, out.Close()); err != nil {
		return false, err
	}
	if len(got) > 0 && !bytes.Equal(got, want) {
		return false, errors.New("it was cut short or changed after it was written")
	}
	return len(got) > 0, checkWhole(ctx, dir)
}

// checkWhole refuses a file that lacks pages, or that opening would turn into an empty database.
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
