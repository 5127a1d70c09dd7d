package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"larkgate/internal/queue"
	"larkgate/internal/testenv"
)

func run(t *testing.T, db *DB, query string) {
	require.NoError(t, db.write(t.Context(), func(tx *Tx) error { return tx.exec(t.Context(), query) }))
}

// stalledClaim starts a claim that has seen the queue as it is now, and stalls
// it before it takes any lane but its own. Resuming it gives its other leases.
func stalledClaim(t *testing.T, db *DB) (resume func() []queue.Lease) {
	enqueue(t, db, "stall", "stall")
	run(t, db, `UPDATE lanes SET due_at = 0 WHERE lane = 'stall'`)
	run(t, db, `CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END'`)
	run(t, db, `CREATE TRIGGER stall BEFORE UPDATE ON lanes FOR EACH ROW WHEN (NEW.lane = 'stall') EXECUTE FUNCTION stall()`)
	gate, err := db.pool.BeginTx(t.Context(), nil)
	require.NoError(t, err)
	_, err = gate.ExecContext(t.Context(), `SELECT pg_advisory_xact_lock(1)`)
	require.NoError(t, err)

	claimed := make(chan []queue.Lease, 1)
	go func() {
		leases, err := db.Claim(t.Context(), queue.Inbox, 10, time.Hour)
		assert.NoError(t, err)
		claimed <- leases
	}()
	testenv.Eventually(t, "the claim to stall", func() bool {
		n, _ := one[int](t.Context(), db.reader(), `SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`)
		return n > 0
	})
	return func() (others []queue.Lease) {
		require.NoError(t, gate.Rollback())
		for _, lease := range <-claimed {
			if lease.Lane != "stall" {
				others = append(others, lease)
			}
		}
		return others
	}
}

func TestASlowClaimDoesNotGiveOutAJobThatHasSinceFinished(t *testing.T) {
	db := open(t, testenv.Backend{URL: testenv.Postgres(t)})
	enqueue(t, db, "a", "first", "second")
	resume := stalledClaim(t, db)

	leases, keys := claim(t, db, time.Hour)
	require.Equal(t, []string{"first"}, keys)
	require.NoError(t, finish(t, db, leases[0]))
	run(t, db, `UPDATE lanes SET due_at = 1 WHERE lane = 'a'`) // as if within the same millisecond

	require.Empty(t, resume())
	_, keys = claim(t, db, time.Hour)
	require.Equal(t, []string{"second"}, keys)
}

func TestASlowClaimDoesNotStrandAJobThatCameToAnEmptyLane(t *testing.T) {
	db := open(t, testenv.Backend{URL: testenv.Postgres(t)})
	enqueue(t, db, "a", "first")
	leases, _ := claim(t, db, time.Hour)
	require.NoError(t, finish(t, db, leases[0]))
	enqueue(t, db, "a", "first") // a repeat wakes the lane, and adds nothing
	resume := stalledClaim(t, db)

	enqueue(t, db, "a", "second")

	require.Empty(t, resume())
	leases, keys := claim(t, db, time.Hour)
	require.Equal(t, []string{"second"}, keys)
	require.Equal(t, 1, leases[0].Attempt)
}
