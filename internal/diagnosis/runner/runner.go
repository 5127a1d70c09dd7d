// Package runner works on investigations, as leased jobs: it gives each its
// project's tools and a driver, and stores how far it has come.
package runner

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"larkgate/internal/diagnosis"
	"larkgate/internal/diagnosis/sources"
	"larkgate/internal/handoff"
	"larkgate/internal/project"
	"larkgate/internal/queue"
	"larkgate/internal/queue/fair"
	"larkgate/internal/signal"
	"larkgate/internal/tools"
	"larkgate/internal/trace"
	"larkgate/internal/txn"
	"larkgate/render"
	"larkgate/render/phrase"
)

// Sources are what the settings let one project's diagnoses read.
type Sources struct {
	Documents string
	Logs      []string
	// Database is nil if there is none.
	Database *sources.SQL
}

// Tx is what this package uses of a transaction.
type Tx interface {
	diagnosis.Repo
	// RecentMessages and RecentEntries read a project's latest n, the newest first.
	RecentMessages(ctx context.Context, in project.ID, n int) ([]*handoff.Message, error)
	RecentEntries(ctx context.Context, in project.ID, n int) ([]handoff.Entry, error)
	ModelCalls(ctx context.Context, turn string) ([]trace.ModelCall, error)
	Signals(ctx context.Context, in project.ID, since time.Time, n int) ([]signal.Signal, error)
}

// Runner is the run queue's handler. A lane is a run.
type Runner struct {
	project.Snapshots
	Store   txn.Store[Tx]
	Tools   tools.Box
	Wording *render.Catalog
	Sources map[project.ID]Sources
	// Model is nil when there is none.
	Model diagnosis.Driver
	Log   *slog.Logger

	// gates holds a *fair.Gate for each read tool, and one for all other runs.
	gates sync.Map
}

// errOver ends work on a run that has been stopped, or whose asker has left the project.
var errOver = errors.New("the run is over")

// Handle implements queue.Handler.
func (r *Runner) Handle(ctx context.Context, lease queue.Lease) error {
	id, _ := diagnosis.ParseID(lease.Lane)
	leave, err := r.admit(ctx, id)
	if err == nil {
		defer leave()
		err = r.work(ctx, lease, id)
	}
	if errors.Is(err, errOver) {
		return r.end(ctx, lease, &diagnosis.Tracker{}, diagnosis.Answer{Outcome: diagnosis.Cancelled})
	}
	return err
}

func (r *Runner) work(ctx context.Context, lease queue.Lease, id diagnosis.ID) error {
	m, run, err := r.load(ctx, id)
	if err != nil {
		return err
	}
	loop := &diagnosis.Loop{Progress: run.Progress, Turn: run.Turn, For: partyOf(run), Open: run.Open, Now: r.Clock}
	loop.Save = func(ctx context.Context) error { return r.save(ctx, lease, loop.Progress) }

	working, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go r.watch(working, stop, id)
	unusable := r.setUpLoop(working, m, run, loop)
	answer, err := loop.Run(working)
	answer.Limitations = append(answer.Limitations, unusable...)
	if errors.Is(errors.Join(loop.Faults...), fair.ErrBusy) {
		answer.Limitations = append(answer.Limitations, phrase.Of("notice.model_busy"))
	}
	if errors.Is(cmp.Or(context.Cause(working), err), errOver) {
		answer, err = diagnosis.Answer{Outcome: diagnosis.Cancelled}, nil
	}
	if err != nil {
		return err
	}
	for _, fault := range loop.Faults {
		r.Log.Warn("a call failed during an investigation", "turn", run.Turn, "run", id.String(), "error", fault)
	}
	return r.end(ctx, lease, loop.Tracker, answer)
}

// GiveUp implements queue.Handler. The person gets a plain notice.
func (r *Runner) GiveUp(ctx context.Context, lease queue.Lease) error {
	return r.end(ctx, lease, &diagnosis.Tracker{Stop: diagnosis.Faulted}, diagnosis.Answer{Outcome: diagnosis.FailedClosed})
}

func (r *Runner) load(ctx context.Context, id diagnosis.ID) (m project.Snapshot, run *diagnosis.Run, err error) {
	m, err = r.Begin(ctx)
	if err != nil {
		return m, nil, err
	}
	run, err = txn.Get(ctx, r.Store, func(tx Tx) (*diagnosis.Run, error) { return liveRun(ctx, tx, id) })
	if err == nil && m.VisibleTo(run.Asker).Project(run.Project) == nil {
		err = errOver
	}
	return m, run, err
}

// liveRun returns errOver for a run that has ended or been erased.
func liveRun(ctx context.Context, tx Tx, id diagnosis.ID) (*diagnosis.Run, error) {
	run, err := tx.Run(ctx, id)
	if errors.Is(err, diagnosis.ErrNotFound) || err == nil && run.Answer != nil {
		return nil, errOver
	}
	return run, err
}

// watch cuts a call short when the run is stopped, which may be on another instance.
func (r *Runner) watch(ctx context.Context, stop context.CancelCauseFunc, id diagnosis.ID) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(500 * time.Millisecond):
		}
		if _, _, err := r.load(ctx, id); errors.Is(err, errOver) {
			stop(err)
		}
	}
}

func (r *Runner) save(ctx context.Context, lease queue.Lease, progress *diagnosis.Progress) error {
	return r.Store.Write(ctx, func(tx Tx) error {
		tx.Hold(lease)
		run, err := liveRun(ctx, tx, progress.Tracker.Run)
		if err != nil {
			return err
		}
		run.Progress, run.Trace.Steps = progress, progress.Tracker.Steps
		return run.Save(ctx, tx)
	})
}

// end releases the answer, if the asker may still see it and has not stopped
// the run, and closes the trace either way.
func (r *Runner) end(ctx context.Context, lease queue.Lease, tracker *diagnosis.Tracker, answer diagnosis.Answer) error {
	id, _ := diagnosis.ParseID(lease.Lane)
	m, err := r.Begin(ctx)
	if err != nil {
		return err
	}
	return r.Store.Write(ctx, func(tx Tx) error {
		tx.Finish(lease)
		run, err := tx.Run(ctx, id)
		if errors.Is(err, diagnosis.ErrNotFound) {
			return nil // its asker's data has been erased
		}
		if err != nil {
			return err
		}
		stop := tracker.Stop
		if answer.Outcome == diagnosis.Cancelled || m.VisibleTo(run.Asker).Project(run.Project) == nil {
			answer, stop = diagnosis.Answer{Outcome: diagnosis.Cancelled}, diagnosis.StoppedByPerson
		}
		if run.End(answer, stop, m.Now) && answer.Outcome != diagnosis.Cancelled {
			r.propose(tx, m, run, tracker.Proposals)
		}
		if tracker.Steps != nil {
			run.Trace.Steps = tracker.Steps
		}
		ledger, err := tx.ModelCalls(ctx, run.Turn)
		if err != nil {
			return err
		}
		run.Trace.Reconcile(id, ledger)
		return run.Save(ctx, tx)
	})
}
