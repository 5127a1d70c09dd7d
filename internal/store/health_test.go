package store

import (
	"database/sql"
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/testenv"
)

func keep(t *testing.T, db *DB, key string, size int) error {
	return db.Write(t.Context(), func(tx *Tx) error { return tx.SetValue(t.Context(), key, strings.Repeat("x", size)) })
}

func TestAFullDatabaseIsIllUntilItHasRoomThoughSmallWritesSucceed(t *testing.T) {
	db := open(t, testenv.Backend{Dir: t.TempDir()})
	limit := func(pages int) {
		require.NoError(t, db.alone(t.Context(), func(conn *sql.Conn) error {
			_, err := conn.ExecContext(t.Context(), `PRAGMA max_page_count = `+strconv.Itoa(pages))
			return err
		}))
	}
	limit(1) // SQLite raises it to the present size
	require.Error(t, keep(t, db, "large", 100_000))
	require.NoError(t, keep(t, db, "small", 1))
	for range 3 {
		require.ErrorContains(t, db.Health().Failure, "full")
		db.Probe(t.Context())
	}
	limit(1 << 20)
	db.Probe(t.Context())
	require.Equal(t, Health{Refused: 1}, db.Health())
	left, err := db.reader().ValuesUnder(t.Context(), "probe/")
	require.NoError(t, err)
	require.Empty(t, left)
}

func TestPostgresIsIllForAsLongAsOneTableCannotGrow(t *testing.T) {
	db := open(t, testenv.Backend{URL: testenv.Postgres(t)})
	_, err := db.pool.ExecContext(t.Context(), `
		CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
		CREATE TRIGGER no_room BEFORE INSERT ON kept FOR EACH ROW WHEN (NEW.key = 'large') EXECUTE FUNCTION no_room()`)
	require.NoError(t, err)
	for range 2 {
		require.Error(t, keep(t, db, "large", 1))
		db.Probe(t.Context())
		require.ErrorContains(t, db.Health().Failure, "disk_full")
	}
	db.Probe(t.Context())
	require.Equal(t, Health{Refused: 2}, db.Health())
}

func TestATransactionsOwnFailureIsNoIllness(t *testing.T) {
	each(t, func(t *testing.T, db *DB) {
		require.Error(t, db.Write(t.Context(), func(*Tx) error { return errors.New("refused") }))
		require.Error(t, db.Write(t.Context(), func(tx *Tx) error { return tx.exec(t.Context(), `INSERT INTO kept (key) VALUES ('no value')`) }))
		require.Zero(t, db.Health())
	})
}
