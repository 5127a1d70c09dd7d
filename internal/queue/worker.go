package queue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"time"
)

const (
	// term is how long a dead worker keeps its lanes from the others.
	term = 15 * time.Second
	// poll finds the work that no wake-up announced.
	poll       = 250 * time.Millisecond
	maxBackoff = 5 * time.Minute
	// drainTime is how long running jobs get to finish at shutdown.
	drainTime = 10 * time.Second
)

// Worker serves one queue.
type Worker struct {
	Queue   Name
	Store   Store
	Handler Handler
	// Lanes is how many lanes it serves at once.
	Lanes int
	// Attempts is how often a job is tried, the first time after Backoff and
	// then at doubling intervals.
	Attempts int
	Backoff  time.Duration
	Log      *slog.Logger
}

// Run serves the queue until ctx ends, then lets the running jobs finish.
func (w *Worker) Run(ctx context.Context) {
	work, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	var running sync.WaitGroup
	done := make(chan struct{}, w.Lanes)
	ticker := time.NewTicker(poll)
	defer ticker.Stop()

	failing := false
	for free := w.Lanes; ctx.Err() == nil; {
		if free > 0 {
			leases, err := w.Store.Claim(work, w.Queue, free, term)
			if err != nil && !failing {
				w.Log.Error("claiming jobs", "queue", w.Queue, "error", err)
			}
			failing = err != nil
			for _, lease := range leases {
				free--
				running.Go(func() {
					w.serve(work, lease)
					done <- struct{}{}
				})
			}
		}
		select {
		case <-done:
			free++
		case <-w.Store.Wakeups(w.Queue):
		case <-ticker.C:
		case <-ctx.Done():
		}
		for range len(done) {
			<-done
			free++
		}
	}
	defer time.AfterFunc(drainTime, abandon).Stop()
	running.Wait()
}

// Step serves one job that is due, and reports whether there was one.
func (w *Worker) Step(ctx context.Context) (bool, error) {
	leases, err := w.Store.Claim(ctx, w.Queue, 1, term)
	if err != nil || len(leases) == 0 {
		return false, err
	}
	w.serve(ctx, leases[0])
	return true, nil
}

func (w *Worker) serve(ctx context.Context, lease Lease) {
	jobCtx, stop := context.WithCancel(ctx)
	w.keepLease(jobCtx, stop, lease)
	err := w.handle(jobCtx, lease)
	stop()
	if err == nil {
		return
	}

	log := w.Log.With("queue", w.Queue, "job", lease.Key, "attempt", lease.Attempt)
	if errors.Is(err, ErrLeaseLost) {
		log.Warn("another worker took the job over")
		return
	}
	wait := w.backoff(lease.Attempt)
	if later, ok := errors.AsType[*LaterError](err); ok {
		if err = later.Cause; err == nil || later.After > wait {
			wait = later.After
		}
	}
	if err != nil {
		log.Warn("job failed", "retry_in", wait, "error", err)
	}
	if err := w.Store.Release(ctx, lease, wait, err); err != nil && !errors.Is(err, ErrLeaseLost) {
		log.Error("releasing the job; its lease will run out instead", "error", err)
	}
}

func (w *Worker) handle(ctx context.Context, lease Lease) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v\n%s", r, debug.Stack())
		}
	}()
	if lease.Attempt > w.Attempts {
		w.Log.Error("setting a job aside", "queue", w.Queue, "job", lease.Key)
		return w.Handler.GiveUp(ctx, lease)
	}
	return w.Handler.Handle(ctx, lease)
}

// keepLease renews the lease until ctx ends, and stops the job if it is lost.
func (w *Worker) keepLease(ctx context.Context, stop func(), lease Lease) {
	timer := time.AfterFunc(term/3, func() {
		if err := w.Store.Renew(ctx, lease, term); errors.Is(err, ErrLeaseLost) {
			stop()
		} else if ctx.Err() == nil {
			w.keepLease(ctx, stop, lease)
		}
	})
	context.AfterFunc(ctx, func() { timer.Stop() })
}

func (w *Worker) backoff(attempt int) time.Duration {
	wait := min(w.Backoff<<min(attempt-1, 20), maxBackoff)
	return wait + rand.N(wait/4+1)
}
