package runner

import (
	"context"
	"errors"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/diagnosis"
	"larkgate/internal/queue"
	"larkgate/internal/queue/fair"
)

// MaxAtOnce is how many diagnoses and tool loops an instance works on, and how many look-ups it has with each read tool.
const MaxAtOnce = 16

// admit waits for the run's turn. Each read tool has a gate of its own, so one that hangs holds
// up no other. A run that gets no place stays in the queue, and its time has not begun.
func (r *Runner) admit(ctx context.Context, id diagnosis.ID) (leave func(), err error) {
	_, run, err := r.load(ctx, id)
	if err != nil {
		return nil, err
	}
	var tool action.Code
	if run.Lookup != nil {
		tool = run.Lookup.Operation
	}
	gate, _ := r.gates.LoadOrStore(tool, &fair.Gate{Places: MaxAtOnce, Patience: 10 * time.Minute})
	leave, err = gate.(*fair.Gate).Enter(ctx, partyOf(run))
	if errors.Is(err, fair.ErrBusy) {
		return nil, queue.Later(5 * time.Second)
	}
	return leave, err
}

func partyOf(run *diagnosis.Run) fair.Party {
	return fair.Party{Project: int64(run.Project), Person: string(run.Asker)}
}
