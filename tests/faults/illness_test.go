//go:build unix

package faults

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
	"larkgate/internal/testenv"
)

func (r *rig) makeReadOnly(on bool) { r.postgres.SetReadOnly(r, r.database, on) }

func TestAReadOnlyPostgresShowsAndPasses(t *testing.T) {
	t.Parallel()
	r := newRig(t, testenv.Larkgate(t), shared)
	r.fallIllAndRecover(r.makeReadOnly)
}

// fallIllAndRecover requires an instance to notice both changes with no traffic to tell it.
func (r *rig) fallIllAndRecover(failWrites func(bool)) {
	in, c := r.instances[0], r.conversation(0)
	failWrites(true)
	testenv.Eventually(r, "the metrics to show a database that answers and takes no writes", func() bool {
		metrics := r.metrics()
		return strings.Contains(metrics, "larkgate_database_up 1") && strings.Contains(metrics, "larkgate_database_writable 0")
	})
	require.False(r, testenv.Ready(r.Context(), in.url.String()))

	var refused []string
	testenv.Eventually(r, "a refused write to be counted", func() bool {
		m, err := r.Say(r.Context(), sim.Post{From: c.user, Text: advice})
		require.Error(r, err, "what is not stored is not acknowledged")
		refused = append(refused, m.ID)
		return !strings.Contains(r.metrics(), "larkgate_database_writes_refused_total 0")
	})

	failWrites(false)
	r.awaitReady(in)
	require.Contains(r, r.metrics(), "larkgate_database_writable 1")
	for _, id := range refused {
		r.deliver(id)
		r.record.acknowledged(r.DirectChat(c.user), id)
	}
	require.Empty(r, r.verdict())
}
