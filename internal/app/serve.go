package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"larkgate/handlers"
	"larkgate/internal/console"
	"larkgate/internal/feishu"
	"larkgate/internal/queue"
	"larkgate/internal/store"
)

const (
	sweepEvery  = 15 * time.Second
	pruneEvery  = time.Hour
	quietWithin = 5 * time.Second
)

// Serve runs the gateway until ctx ends, and then drains: it takes nothing new,
// and finishes what it has acknowledged as far as time allows. A page, if there
// is one, serves the paths that the gateway has no route for.
func (a *App) Serve(ctx context.Context, listener net.Listener, page http.Handler) error {
	s, log := a.options.Settings, a.options.Log
	group, ctx := errgroup.WithContext(ctx)
	spawn := func(run func(context.Context)) {
		group.Go(func() error {
			run(ctx)
			return nil
		})
	}
	draining, drained := context.WithCancel(context.WithoutCancel(ctx))
	for _, w := range a.workers {
		if slices.Contains(replyPath, w.Queue) {
			spawn(func(context.Context) { w.Run(draining) })
		} else {
			spawn(w.Run)
		}
	}
	for _, chore := range a.chores {
		spawn(chore)
	}
	spawn(a.hints.Run)
	spawn(a.every(sweepEvery, a.Sweep))
	spawn(a.every(pruneEvery, a.Store.Prune))
	spawn(a.every(tallyEvery, a.Tally))
	spawn(a.watchWrites)
	spawn(a.checkNeighbours)
	spawn(a.checkOwners)

	var connected atomic.Bool
	connected.Store(s.Transport == "webhook")
	if !connected.Load() {
		group.Go(func() error { return a.feishu.Listen(ctx, receiver{a}, connected.Store) })
	}

	routes := handlers.Routes{
		Webhook:  feishu.Webhook{AppID: s.AppID, Token: s.VerificationToken, EncryptKey: s.EncryptKey},
		Receiver: receiver{a}, API: a.API, Hints: a.hints, Intake: a.Intake, Page: page,
		Metrics: a.metrics.handler(a.feishu.ClockLead), MetricsToken: cmp.Or(s.MetricsToken, s.ConsoleToken),
		Now: a.feishu.Now, Stopping: ctx.Done(), Log: log,
		Ready: func(ctx context.Context) error {
			if err := a.databaseReady(ctx); err != nil {
				return err
			}
			if !connected.Load() {
				return errors.New("the long connection is not open")
			}
			return nil
		},
	}
	if a.baselines != nil {
		routes.Console = console.New(a.consoleOptions(routes.Stopping))
	}
	server := &http.Server{Handler: routes.Handler(), ReadHeaderTimeout: 5 * time.Second, ReadTimeout: 15 * time.Second, IdleTimeout: 2 * time.Minute}
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return fmt.Errorf("serving HTTP: %w", err)
		}
		return nil
	})
	spawn(func(ctx context.Context) {
		<-ctx.Done()
		log.Info("stopping, once the work in hand is done")
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
		defer cancel()
		if server.Shutdown(grace) != nil {
			_ = server.Close() // only idle or streaming connections are left
		}
		a.awaitQuiet(draining)
		drained()
	})
	return group.Wait()
}

// replyPath lists the queues between a message and its reply.
var replyPath = []queue.Name{queue.Inbox, queue.Plans, queue.Events, queue.Outbox}

// awaitQuiet waits until no reply is on its way, or for quietWithin. What is
// left then is safe in the database, for another instance or the next start.
func (a *App) awaitQuiet(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, quietWithin)
	defer cancel()
	for busy := true; busy && ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		busy, _ = a.Store.Busy(ctx, replyPath...) // an error ends the wait
	}
}

// checkNeighbours says at once what cannot be reached. The gateway runs on, and tries again when it needs them.
func (a *App) checkNeighbours(ctx context.Context) {
	if _, err := a.feishu.Self(ctx); err != nil && ctx.Err() == nil {
		a.options.Log.Warn("the bot's own ID is not known yet; group messages wait until it is", "error", err)
	}
	// A ping would go to every master of a cluster, replaced ones too.
	if a.redis != nil && a.redis.Exists(ctx, "larkgate:doctor").Err() != nil && ctx.Err() == nil {
		a.options.Log.Warn("LARKGATE_REDIS_URL does not answer; the bot will forget open questions until it does")
	}
}

func (a *App) every(interval time.Duration, chore func(context.Context) error) func(context.Context) {
	return func(ctx context.Context) {
		for ctx.Err() == nil {
			if err := chore(ctx); err != nil && ctx.Err() == nil {
				a.options.Log.Error("background chore failed", "error", err)
			}
			select {
			case <-time.After(interval):
			case <-ctx.Done():
			}
		}
	}
}

// Drain works the queues one job at a time, upstream first, until they are
// empty. It stands in for Serve where the order must be repeatable.
func (a *App) Drain(ctx context.Context) error {
	for ctx.Err() == nil {
		busy := false
		for _, w := range a.workers {
			var err error
			busy, err = w.Step(ctx)
			if err != nil {
				return err
			} else if busy {
				break
			}
		}
		if busy {
			continue
		}
		backlogs, err := a.Store.Backlogs(ctx)
		if err != nil || !slices.ContainsFunc(backlogs, func(b store.Backlog) bool { return b.Waiting > 0 }) {
			return err
		}
		time.Sleep(5 * time.Millisecond) // a job is waiting for its time
	}
	return ctx.Err()
}
