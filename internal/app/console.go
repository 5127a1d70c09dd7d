package app

import (
	"context"
	"runtime/debug"
	"strings"
	"time"

	"larkgate/internal/console"
	"larkgate/internal/console/baseline"
	"larkgate/internal/console/review"
	"larkgate/internal/txn"
	"larkgate/session"
)

// rewordEvery is how soon an instance takes up a text that was changed on another.
const rewordEvery = 5 * time.Second

// indexEvery keeps down what a search must index before it can look.
const indexEvery = 5 * time.Minute

// wireConsole adds the console's chores.
func (a *App) wireConsole(ctx context.Context) error {
	o, s := a.options, a.options.Settings
	if s.PublicURL != "" {
		a.Bot.ConsoleURL = strings.TrimRight(s.PublicURL, "/") + "/console/"
	}
	if o.Platform != nil {
		return nil // a replay has no console, and is given its wording
	}
	reword := func(ctx context.Context) error { return console.LoadWording(ctx, a.ConsoleStore(), a.Bot.Wording) }
	a.baselines = a.Baseline(Options{Settings: s, Parts: o.Parts, Log: o.Log, gates: o.gates})
	a.baselines.Version, a.baselines.Log = buildName(), o.Log
	a.chores = append(a.chores, a.baselines.Work, a.every(rewordEvery, reword), a.every(pruneEvery, a.Retain), a.every(pruneEvery, a.SweepFiles))
	a.chores = append(a.chores, a.every(indexEvery, a.Store.IndexReplies))
	if err := a.placeOverrides(ctx); err != nil {
		return err
	}
	return reword(ctx)
}

func (a *App) consoleOptions(stopping <-chan struct{}) console.Options {
	o, s := a.options, a.options.Settings
	var forget review.Forget
	if a.redis != nil {
		forget = session.Redis{Client: a.redis}.Forget
	}
	return console.Options{
		Bot: a.Bot, Store: a.Store, Work: a.ConsoleStore(), Baseline: a.baselines, Forget: forget, Hints: a.hints, Token: s.ConsoleToken, PublicURL: s.PublicURL,
		DirectChats: s.ReviewDirectChats, RetentionDays: s.RetentionDays, Demo: o.Demo, Stopping: stopping, Log: o.Log,
	}
}

// ConsoleStore is the store as the console uses it.
func (a *App) ConsoleStore() txn.Store[console.Tx] {
	return txn.As(a.transactions(), func(tx transaction) console.Tx { return tx })
}

// Baseline returns the baseline's service, which replays its cases with these options.
func (a *App) Baseline(replays Options) *baseline.Service {
	cases := txn.As(a.transactions(), func(tx transaction) baseline.Tx { return tx })
	return &baseline.Service{Snapshots: a.snapshots, Store: cases, Reviews: a.Store, Runner: NewRunner(replays)}
}

// Retain deletes the conversations that have outlived the retention period, if there is one.
func (a *App) Retain(ctx context.Context) error {
	days := a.options.Settings.RetentionDays
	if days == 0 {
		return nil
	}
	now := a.options.Clock()
	return a.Store.Retain(ctx, now.AddDate(0, 0, -days), now)
}

// SweepFiles deletes the stored files that no draft can still need, and that were never kept.
func (a *App) SweepFiles(ctx context.Context) error {
	return a.Store.SweepFiles(ctx, a.options.Clock())
}

// buildName says which version a run of the baseline was of.
func buildName() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return ""
}
