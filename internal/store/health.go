package store

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

const (
	// probeTimeout is how long a write may hang before it counts as failing.
	probeTimeout = 15 * time.Second
	// probeRoom is what a database must take to count as well again. A full one may still take a small row.
	probeRoom = 256 << 10
)

// Health is how the database has been taking this process's writes.
type Health struct {
	// Failure is why it takes none, or nil.
	Failure error
	// Refused counts the writes that it had no room for, or could not or would not store.
	Refused int64
}

type health struct {
	mu sync.Mutex
	Health
	// probedAt is what Refused was after the last probe.
	probedAt int64
}

// Health returns what the last writes and probes have shown.
func (db *DB) Health() Health {
	db.health.mu.Lock()
	defer db.health.mu.Unlock()
	return db.health.Health
}

// note takes a write's result. One that succeeds proves nothing, since it may have needed no room.
func (h *health) note(err error) {
	if err != nil && refusesWrites(err) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.Failure = err
		h.Refused++
	}
}

// refusesWrites tells the storage's failures from those of one transaction.
func refusesWrites(err error) bool {
	if e, ok := errors.AsType[*driver.Error](err); ok {
		const primary = 0xff
		return slices.Contains([]int{codes.SQLITE_FULL, codes.SQLITE_IOERR, codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN, codes.SQLITE_CORRUPT}, e.Code()&primary)
	}
	const diskFull, readOnly, systemErrors = "53100", "25006", "58"
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (e.Code == diskFull || e.Code == readOnly || strings.HasPrefix(e.Code, systemErrors))
}

// Probe tries a write that leaves nothing behind, so that Health is true with no
// traffic too. A failure ends with a probe that succeeds, if nothing was refused since the one before.
func (db *DB) Probe(ctx context.Context) {
	var filler []byte
	if db.Health().Failure != nil {
		filler = make([]byte, probeRoom)
		_, _ = rand.Read(filler) // it never fails; PostgreSQL would compress anything else
	}
	patient, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	err := db.write(patient, func(tx *Tx) error {
		key := "probe/" + rand.Text() // its own, so that it waits for no other instance
		return errors.Join(tx.SetValue(patient, key, base64.StdEncoding.EncodeToString(filler)), tx.exec(patient, `DELETE FROM kept WHERE key = $1`, key))
	})
	h := &db.health
	h.mu.Lock()
	defer h.mu.Unlock()
	if ctx.Err() == nil && (err != nil || h.Refused == h.probedAt) {
		h.Failure = err
	}
	h.probedAt = h.Refused
}
