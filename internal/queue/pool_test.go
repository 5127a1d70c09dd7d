package queue

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAPoolRunsItsJobsSideBySideAndReusesItsGoroutines(t *testing.T) {
	const size = 3
	started, finish := make(chan int64), make(chan struct{})
	p := newPool(size, func(_ context.Context, lease Lease) {
		started <- lease.ID
		<-finish
	})
	defer p.close()
	for range 2 {
		for id := range int64(size) {
			p.start(t.Context(), Lease{ID: id})
		}
		require.ElementsMatch(t, []int64{0, 1, 2}, []int64{<-started, <-started, <-started})
		require.Zero(t, p.free())
		for range size {
			finish <- struct{}{}
		}
		for p.free() < size {
			<-p.freed
		}
	}
	require.EqualValues(t, size, p.goroutines.Load())
}

func TestJobsThatStepAsideLeaveTheirPlaceToOthers(t *testing.T) {
	started, finish := make(chan int64), make(chan struct{})
	p := newPool(1, func(ctx context.Context, lease Lease) {
		StepAside(ctx)
		StepAside(ctx)
		started <- lease.ID
		<-finish
	})
	for id := range int64(5) {
		p.start(t.Context(), Lease{ID: id})
		require.Equal(t, id, <-started)
		require.Equal(t, 1, p.free())
	}
	close(finish)
	p.close()
	require.Equal(t, 1, p.free())
}
