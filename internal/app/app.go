// Package app is the one place that wires the gateway together.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"larkgate/bot"
	"larkgate/config"
	"larkgate/internal/api"
	"larkgate/internal/console/baseline"
	"larkgate/internal/diagnosis/runner"
	"larkgate/internal/feishu"
	"larkgate/internal/llm"
	"larkgate/internal/material"
	"larkgate/internal/outbox"
	"larkgate/internal/outbox/livecard"
	"larkgate/internal/outbox/pace"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/project/feishutasks"
	"larkgate/internal/project/files"
	"larkgate/internal/queue"
	"larkgate/internal/signal/intake"
	"larkgate/internal/store"
	"larkgate/internal/tools"
	"larkgate/internal/txn"
	"larkgate/render/phrase"
	"larkgate/session"
)

// Platform is Feishu as the gateway uses it.
type Platform interface {
	bot.Directory
	material.Reader
	outbox.Platform
	outbox.Uploader
}

// Options say how to build the gateway.
type Options struct {
	Settings config.Settings
	Log      *slog.Logger
	// Clock is the time that people see. It defaults to the real one.
	Clock func() time.Time
	// Serving is set when the process will work the queues.
	Serving bool
	// Existing refuses to make a database where there is none.
	Existing bool
	// Platform stands in for Feishu, in a replay. The store is then a throwaway one.
	Platform Platform
	// Demo opens the console to every visitor.
	Demo bool
	// Parts are loaded from the settings unless given.
	Parts *Parts
	// Model stands in for the one that the settings name. Whoever gives it meters it.
	Model *llm.Model

	// gates are given to the console's replays, whose model calls count with the gateway's.
	gates *bot.Gates
}

// App is a wired gateway.
type App struct {
	Bot    *bot.Bot
	Store  *store.DB
	API    api.Service
	Intake *intake.Service
	// Mirror is nil in a replay.
	Mirror *feishutasks.Mirror

	options      Options
	snapshots    project.Snapshots
	feishu       *feishu.Client
	redis        redis.UniversalClient
	hints        *api.Hints
	metrics      *metrics
	quota        quota
	workers      []*queue.Worker
	tools        tools.Box
	investigator *runner.Runner
	closers      []io.Closer
	// baselines is nil in a replay.
	baselines *baseline.Service
	// chores run beside the workers, once Serve is called.
	chores []func(context.Context)
}

// New opens the stores and wires everything. Nothing runs until Serve or Drain.
func New(ctx context.Context, o Options) (a *App, err error) {
	s := o.Settings
	if o.Clock == nil {
		o.Clock = time.Now
	}
	if o.Parts == nil {
		o.Parts, err = LoadParts(s)
		if err != nil {
			return nil, err
		}
	}
	if o.gates == nil {
		o.gates = new(bot.NewGates(cmp.Or(s.LLMConcurrency, 1), s.LLMTimeout))
	}
	a = &App{options: o}
	a.quota.limit = int64(s.MonthlyQuota)
	if s.RedisURL != "" {
		a.redis, err = openRedis(s.RedisURL)
		if err != nil {
			return nil, err
		}
	}
	a.Store, err = store.Open(ctx, store.Options{URL: s.DatabaseURL, Dir: s.DataDir, Serving: o.Serving, Existing: o.Existing, Throwaway: o.Platform != nil})
	if err != nil {
		setting := "LARKGATE_DATA_DIR"
		if s.DatabaseURL != "" {
			setting = "LARKGATE_DATABASE_URL"
		}
		return nil, errors.Join(fmt.Errorf("%s: %w", setting, err), a.Close())
	}
	a.hints, a.metrics = &api.Hints{Redis: a.redis}, newMetrics(a.Store, &a.quota, o.Log)
	if err := a.wire(ctx); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *App) wire(ctx context.Context) error {
	if err := a.openTools(ctx); err != nil {
		return err
	}
	o, s, parts := a.options, a.options.Settings, a.options.Parts
	a.snapshots = project.Snapshots{Load: a.Store.Workspace, Staff: parts.Staff, Clock: o.Clock, Zone: parts.Zone}
	platform := o.Platform
	if platform == nil {
		a.feishu = feishu.NewClient(feishu.App{ID: s.AppID, Secret: s.AppSecret, BaseURL: s.BaseURL()}, o.Log, o.Clock, a.countCall)
		platform = a.feishu
	}

	a.API = api.Service{
		Snapshots: a.snapshots, Store: txn.As(a.transactions(), func(tx transaction) api.Tx { return tx }),
		Wording: parts.Wording, Tools: a.tools, Batch: parts.Batch, Hints: a.hints,
	}
	a.Bot = &bot.Bot{
		Snapshots: a.snapshots, Store: txn.As(a.transactions(), func(tx transaction) bot.Tx { return tx }),
		Batch: parts.Batch, Tools: a.tools, Feishu: platform, Material: platform, Gates: *o.gates, Planner: parts.Planner, Sources: parts.Sources, Wording: parts.Wording,
		Topics: a.topics(), Sessions: session.Embedded{Now: o.Clock}, Replaying: o.Platform != nil, Observe: a.metrics.countTurn, Log: o.Log,
	}
	announcer := &livecard.Service{
		Store: txn.As(a.transactions(), func(tx transaction) livecard.Tx { return tx }),
		Work:  txn.As(workStore{a}, a.liveCards),
		Words: func(lang phrase.Lang, p phrase.Phrase) string {
			return parts.Wording.Voice(lang, nil, o.Clock()).Say(p)
		},
		Hint: a.hints.Send,
	}
	sender := &outbox.Sender{Platform: platform, CardKit: a.feishu, Uploader: platform, Subjects: announcer, Pacer: &pace.Local{}, Now: o.Clock, Log: o.Log}
	if a.redis != nil {
		pipelined, _ := a.redis.AutoPipeline() // it refuses only wrong options, and is given none
		a.Bot.Sessions, sender.Pacer = session.Redis{Client: pipelined, Earlier: session.Embedded{Now: o.Clock}}, &pace.Shared{Client: a.redis}
	}
	if !s.SendLimit {
		sender.Pacer = nil
	}

	a.wireOutside()
	if err := a.wireEvidence(); err != nil {
		return err
	}
	a.Bot.Commands, a.Bot.Relays = a.commands(), a.backends()
	a.wireWorkers(announcer, sender)
	return a.wireConsole(ctx)
}

// wireWorkers lists the workers, upstream first, which is the order of a drain.
func (a *App) wireWorkers(announcer, sender queue.Handler) {
	asPlans := func(w work) plan.Work { return plan.Work{Service: w.tx.Plans(w.Now), Jobs: w.tx, People: w.People} }
	plans := plan.Runner{Store: txn.As(workStore{a}, asPlans), Outside: a.tools}
	// On PostgreSQL each plan or event takes a connection that a click may need.
	// On SQLite they take turns with messages, and too few would fall behind a flood.
	writers := 64
	if a.options.Settings.DatabaseURL != "" {
		writers = 2
	}
	// A turn gives up within seconds, since someone is waiting. A send keeps
	// trying for about two hours.
	a.workers = []*queue.Worker{
		{Queue: queue.Inbox, Handler: a.Bot, Lanes: 128, Attempts: 6, Backoff: 100 * time.Millisecond},
		{Queue: queue.Plans, Handler: plans, Lanes: writers, Attempts: 10, Backoff: 100 * time.Millisecond},
		// Calls have workers of their own, so that a tool that hangs holds no other plan up.
		{Queue: queue.Calls, Handler: plans, Lanes: 64, Attempts: 30, Backoff: 20 * time.Millisecond},
		{Queue: queue.Mirror, Handler: a.Mirror, Lanes: 1, Attempts: 8, Backoff: 500 * time.Millisecond},
		{Queue: queue.Runs, Handler: a.investigator, Lanes: 16, Attempts: 3, Backoff: time.Second},
		a.relayWorker(),
		{Queue: queue.Feeds, Handler: intake.Feeds{Service: a.Intake}, Lanes: 4, Attempts: 3, Backoff: time.Second},
		{Queue: queue.Events, Handler: announcer, Lanes: writers, Attempts: 20, Backoff: 100 * time.Millisecond},
		{Queue: queue.Outbox, Handler: sender, Lanes: 128, Attempts: 32, Backoff: 200 * time.Millisecond},
	}
	a.workers = slices.DeleteFunc(a.workers, func(w *queue.Worker) bool { return w.Queue == queue.Mirror && a.Mirror == nil })
	for _, w := range a.workers {
		w.Store, w.Failed, w.Log = a.Store, a.metrics.countRetry, a.options.Log
	}
}

// Importer returns an importer that can look people up, if there is an app to ask.
func (a *App) Importer() files.Importer {
	importer := files.Importer{Clock: a.options.Clock, Load: a.Store.Workspace, Store: txn.As(a.transactions(), func(tx transaction) files.Tx { return tx })}
	if s := a.options.Settings; a.feishu != nil && s.AppID != "" && s.AppSecret != "" {
		importer.Finder = a.feishu
	}
	return importer
}

// Close releases the stores.
func (a *App) Close() error {
	var errs []error
	for _, closer := range a.closers {
		errs = append(errs, closer.Close())
	}
	if a.feishu != nil {
		a.feishu.Close()
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		if err := a.storeCalls(ctx); err != nil {
			a.options.Log.Warn("the last calls go uncounted", "error", err)
		}
	}
	if a.redis != nil {
		errs = append(errs, a.redis.Close())
	}
	if a.Store != nil {
		errs = append(errs, a.Store.Close())
	}
	return errors.Join(errs...)
}
