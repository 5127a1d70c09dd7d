package baseline

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"larkgate/internal/console/review"
	"larkgate/internal/replay"
)

var (
	// ErrNoCases refuses a run of an empty baseline.
	ErrNoCases = errors.New("there is no case to run")
	// ErrBusy refuses a run while this instance has one under way.
	ErrBusy = errors.New("a run is under way")
)

// caseTimeout bounds one case, model calls included.
const caseTimeout = 2 * time.Minute

// Interrupted reports whether a run with cases pending has lost its process.
func Interrupted(run review.Run) bool {
	return run.Findings[review.Pending] > 0 && run.Idle > caseTimeout+10*time.Second
}

type job struct {
	run   int64
	turns []string
}

// runQueue hands one run at a time to Work. Its zero value is ready.
type runQueue struct {
	// busy is held from a run's start to its end.
	busy sync.Mutex
	once sync.Once
	jobs chan job
}

func (q *runQueue) channel() chan job {
	q.once.Do(func() { q.jobs = make(chan job, 1) })
	return q.jobs
}

// Start begins a run of the audience's cases, and returns its ID.
func (svc *Service) Start(ctx context.Context, by review.Audience) (int64, error) {
	if !svc.runs.busy.TryLock() {
		return 0, ErrBusy
	}
	run := review.Run{By: by.Person, At: svc.Clock(), Version: svc.Version}
	turns, err := svc.Reviews.OpenRun(ctx, by, &run)
	if err == nil && len(turns) == 0 {
		err = ErrNoCases
	}
	if err != nil {
		svc.runs.busy.Unlock()
		return 0, err
	}
	svc.runs.channel() <- job{run: run.ID, turns: turns}
	return run.ID, nil
}

// Work plays the runs that are started, until ctx ends.
func (svc *Service) Work(ctx context.Context) {
	for {
		select {
		case j := <-svc.runs.channel():
			svc.play(ctx, j)
		case <-ctx.Done():
			return
		}
	}
}

func (svc *Service) play(ctx context.Context, j job) {
	// Whoever sees the last result may start another run at once.
	release := sync.OnceFunc(svc.runs.busy.Unlock)
	defer release()
	// A text that is changed meanwhile must not split the run.
	runner := svc.Runner
	runner.Wording = runner.Wording.With()
	for i, turn := range j.turns {
		comparison := svc.compare(ctx, runner, j.run, turn)
		if ctx.Err() != nil {
			return
		}
		if i == len(j.turns)-1 {
			release()
		}
		body, err := json.Marshal(comparison)
		if err == nil {
			err = svc.Reviews.SaveResult(ctx, j.run, review.Result{Turn: turn, Finding: string(comparison.Finding), Comparison: body})
		}
		if err != nil {
			svc.Log.Error("a baseline run stopped", "run", j.run, "error", err)
			return
		}
	}
}

func (svc *Service) compare(ctx context.Context, runner replay.Runner, run int64, turn string) replay.Comparison {
	ctx, cancel := context.WithTimeout(ctx, caseTimeout)
	defer cancel()
	r, err := svc.Reviews.Played(ctx, run, turn)
	var c replay.Case
	if err == nil {
		c, err = svc.load(ctx, r)
	}
	if err != nil {
		return replay.Comparison{ID: turn, Input: r.Turn.Text, Finding: replay.Broken, Failure: err.Error()}
	}
	comparison := runner.Compare(ctx, c, nil)
	comparison.Input = Input(r.Turn)
	return comparison
}
