package app

import (
	"context"
	"errors"
	"time"
)

const probeEvery = 5 * time.Second

// watchWrites keeps the store's health up to date, and logs each change of it.
func (a *App) watchWrites(ctx context.Context) {
	ill := false
	a.every(probeEvery, func(ctx context.Context) error {
		a.Store.Probe(ctx)
		failure := a.Store.Health().Failure
		switch {
		case failure != nil && !ill:
			a.options.Log.Error("the database takes no writes, so this instance is not ready", "error", failure)
		case failure == nil && ill:
			a.options.Log.Info("the database takes writes again")
		}
		ill = failure != nil
		return nil
	})(ctx)
}

// databaseReady says what is wrong in words that anybody may read. The log has the cause.
func (a *App) databaseReady(ctx context.Context) error {
	switch {
	case a.Store.Ping(ctx) != nil:
		return errors.New("the database does not answer")
	case a.Store.Health().Failure != nil:
		return errors.New("the database takes no writes: it may be full or read-only")
	}
	return nil
}
