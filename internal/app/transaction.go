package app

import (
	"context"
	"time"

	"larkgate/internal/chat"
	"larkgate/internal/handoff"
	"larkgate/internal/outbox"
	"larkgate/internal/outbox/livecard"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/project/ops"
	"larkgate/internal/store"
	"larkgate/internal/txn"
)

// transaction is what every package is handed, each through its own interface:
// the store's methods, and the services that act within them.
type transaction struct {
	*store.Tx
	app *App
}

func (a *App) transactions() txn.Store[transaction] {
	return txn.As(a.Store, func(tx *store.Tx) transaction { return transaction{tx, a} })
}

func (tx transaction) Handoffs(now time.Time) handoff.Service {
	return handoff.Service{Repo: tx.Tx, Ops: ops.Service{Repo: tx.Tx, Staff: tx.app.snapshots.Staff}, Now: now}
}

func (tx transaction) Click(ctx context.Context, m project.Snapshot, press livecard.Press) (livecard.Response, error) {
	return tx.app.liveCards(work{m, tx}).Click(ctx, press)
}

func (tx transaction) Draw(ctx context.Context, m project.Snapshot, shown outbox.Card) (outbox.Drawing, error) {
	return tx.app.liveCards(work{m, tx}).Draw(ctx, shown)
}

func (tx transaction) Plans(now time.Time) plan.Service { return tx.plansOver(tx.Tx, now) }

func (tx transaction) PlansAmong(people *chat.People, now time.Time) plan.Service {
	return tx.plansOver(withPeople{tx.Tx, people}, now)
}

func (tx transaction) plansOver(projects ops.Peeker, now time.Time) plan.Service {
	staff := tx.app.snapshots.Staff
	operations := tx.operations(ops.Service{Repo: projects, Staff: staff}, now)
	return plan.Service{Repo: tx.Tx, Operations: operations, Roster: ops.NewRoster(projects, staff), Now: now}
}

// withPeople gives a transaction another directory than the stored one.
type withPeople struct {
	*store.Tx
	people *chat.People
}

func (w withPeople) People(context.Context) (*chat.People, error) { return w.people, nil }

// work is a transaction with the snapshot that was taken just before it.
type work struct {
	project.Snapshot
	tx transaction
}

// workStore is the txn.Store of work.
type workStore struct{ app *App }

func (s workStore) Read(ctx context.Context, read func(work) error) error {
	m, err := s.app.snapshots.Begin(ctx)
	if err != nil {
		return err
	}
	return s.app.transactions().Read(ctx, func(tx transaction) error { return read(work{m, tx}) })
}

func (s workStore) Write(ctx context.Context, write func(work) error) error {
	m, err := s.app.snapshots.Begin(ctx)
	if err != nil {
		return err
	}
	return s.app.transactions().Write(ctx, func(tx transaction) error { return write(work{m, tx}) })
}
