package fair

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// full returns a gate whose one place is taken.
func full(t *testing.T, patience time.Duration) *Gate {
	g := &Gate{Places: 1, Patience: patience}
	_, err := g.Enter(t.Context(), Party{})
	require.NoError(t, err)
	return g
}

func TestProjectsTakeTurnsAndSoDoTheirPeople(t *testing.T) {
	g := full(t, time.Hour)
	var waiters []*waiter
	for _, who := range []Party{{1, "chatty"}, {1, "chatty"}, {1, "chatty"}, {1, "quiet"}, {2, "other"}, {2, "other"}} {
		waiters = append(waiters, g.join(who))
	}
	var order []int
	for range waiters {
		g.leave()
		i := slices.IndexFunc(waiters, func(w *waiter) bool { return len(w.verdict) > 0 })
		require.NoError(t, <-waiters[i].verdict)
		order = append(order, i)
	}
	require.Equal(t, []int{0, 4, 3, 5, 1, 2}, order)
	g.leave()
	require.Zero(t, g.taken)
}

func TestAFullLineTurnsAwayWhoeverAsksTheMost(t *testing.T) {
	g := full(t, time.Hour)
	var newest *waiter
	for range MaxWaiting {
		newest = g.join(Party{1, "chatty"})
	}
	quiet := g.join(Party{1, "quiet"})
	require.ErrorIs(t, <-newest.verdict, ErrBusy)
	require.ErrorIs(t, <-g.join(Party{1, "chatty"}).verdict, ErrBusy)
	require.Equal(t, MaxWaiting, g.Waiting())
	g.leave()
	g.leave()
	require.NoError(t, <-quiet.verdict)
}

func TestOneWhoStopsWaitingTakesNoPlace(t *testing.T) {
	g := full(t, 0)
	_, err := g.Enter(t.Context(), Party{})
	require.ErrorIs(t, err, ErrBusy)

	g.Patience = time.Hour
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = g.Enter(ended, Party{})
	require.ErrorIs(t, err, context.Canceled)

	g.leave()
	require.Zero(t, g.taken)
	require.Zero(t, g.Waiting())
}
