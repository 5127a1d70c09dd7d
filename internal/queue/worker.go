package queue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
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
	// Lanes is how many lanes it serves at once, besides those whose job has called [StepAside].
	Lanes int
	// Attempts is how often a job is tried, the first time after Backoff and
	// then at doubling intervals.
	Attempts int
	Backoff  time.Duration
	// Failed, if set, is told of each attempt that fails.
	Failed func(Name)
	Log    *slog.Logger
}

// Run serves the queue until ctx ends, then lets the running jobs finish.
func (w *Worker) Run(ctx context.Context) {
	work, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	context.AfterFunc(ctx, func() { time.AfterFunc(drainTime, abandon) })
	jobs := newPool(w.Lanes, w.serve)
	defer jobs.close()

	ticker := time.NewTicker(poll)
	defer ticker.Stop()
	failing := false
	for ctx.Err() == nil {
		freed := jobs.freed
		if free := jobs.free(); free > 0 {
			leases, err := w.claim(work, free)
			if err != nil && !failing {
				w.Log.Error("claiming jobs", "queue", w.Queue, "error", err)
			}
			failing = err != nil
			for _, lease := range leases {
				jobs.start(work, lease)
			}
			if len(leases) < free {
				freed = nil // nothing waits for room, and the store tells of a lane's next job
			}
		}
		select {
		case <-freed:
		case <-w.Store.Wakeups(w.Queue):
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
}

// claim waits for the database no longer than a lease would last.
func (w *Worker) claim(ctx context.Context, n int) ([]Lease, error) {
	ctx, cancel := context.WithTimeout(ctx, term)
	defer cancel()
	return w.Store.Claim(ctx, w.Queue, n, term)
}

// Step serves one job that is due, and reports whether there was one.
func (w *Worker) Step(ctx context.Context) (bool, error) {
	leases, err := w.claim(ctx, 1)
	if err != nil || len(leases) == 0 {
		return false, err
	}
	w.serve(ctx, leases[0])
	return true, nil
}

func (w *Worker) serve(ctx context.Context, lease Lease) {
	jobCtx, stop := context.WithCancel(ctx)
	renewal := time.AfterFunc(term/3, func() { w.keepLease(jobCtx, stop, lease) })
	err := w.handle(jobCtx, lease)
	renewal.Stop()
	stop()
	if err == nil {
		w.Log.Debug("job done", "queue", w.Queue, "job", lease.Key, "attempt", lease.Attempt)
		return
	}

	log := w.Log.With("queue", w.Queue, "job", lease.Key, "attempt", lease.Attempt)
	if errors.Is(err, ErrLeaseLost) {
		log.Warn("another worker took the job over")
		return
	}
	wait, err := w.retry(lease, err)
	if ctx.Err() != nil {
		wait, err = 0, nil // the shutdown cut it short, through no fault of its own
	}
	if err != nil {
		log.Warn("job failed", "retry_in", wait, "error", err)
		if w.Failed != nil {
			w.Failed(w.Queue)
		}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), term/3)
	defer cancel()
	err = w.Store.Release(ctx, lease, wait, err)
	if err != nil && !errors.Is(err, ErrLeaseLost) {
		log.Error("releasing the job; its lease will run out instead", "error", err)
	}
}

// retry says when to try a job again, and returns no failure if it only asked to wait.
func (w *Worker) retry(lease Lease, err error) (wait time.Duration, failure error) {
	later, asked := errors.AsType[*LaterError](err)
	switch {
	case !asked:
		return w.backoff(lease.Attempt), err
	case later.Cause != nil:
		return max(later.After, w.backoff(lease.Attempt)), later.Cause
	}
	// A job that keeps waiting asks less often, lest it slow the work that it waits for.
	return max(later.After, min(lease.Age/2, poll)), nil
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
	ticker := time.NewTicker(term / 3)
	defer ticker.Stop()
	for ctx.Err() == nil {
		err := w.Store.Renew(ctx, lease, term)
		if errors.Is(err, ErrLeaseLost) {
			stop()
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
}

func (w *Worker) backoff(attempt int) time.Duration {
	wait := min(w.Backoff<<min(attempt-1, 20), maxBackoff)
	return wait + rand.N(wait/4+1)
}
