package bot

import (
	"cmp"
	"context"
	"errors"
	"time"

	"larkgate/internal/material"
	"larkgate/internal/project"
	"larkgate/internal/queue/fair"
	"larkgate/internal/trace"
)

// Gates bound what turns fetch from outside. Each kind has its own, so that a
// quoted message waits for nobody's file.
type Gates struct {
	// Messages is for messages and names, Files for attachments, documents and tables, and Web for outside evidence.
	Messages, Files, Web *fair.Gate
	// Model is entered by the model's adapter, since diagnoses share it.
	Model *fair.Gate
}

// NewGates returns the gates of one instance.
func NewGates(modelCalls int, modelWait time.Duration) Gates {
	const patience = 30 * time.Second
	return Gates{
		Messages: &fair.Gate{Places: 128, Patience: patience},
		Files:    &fair.Gate{Places: 16, Patience: patience},
		Web:      &fair.Gate{Places: 64, Patience: patience},
		Model:    &fair.Gate{Places: modelCalls, Patience: modelWait},
	}
}

// through makes a call that may be slow, in its turn at the gate. No other lane of the inbox waits for it.
func through[T any](ctx context.Context, t *turn, gate *fair.Gate, call func() (T, error)) (none T, err error) {
	leave, err := gate.Enter(ctx, t.party(0))
	if errors.Is(err, fair.ErrBusy) {
		return none, material.Refuse("material.busy")
	}
	if err != nil {
		return none, err
	}
	defer leave()
	return call()
}

// party is whose share a slow call comes out of. If its project is not known, that is the chat's or the speaker's first.
func (t *turn) party(in project.ID) fair.Party {
	if bound := t.BoundTo(t.event.Conversation.Chat); bound != nil {
		in = cmp.Or(in, bound.ID)
	}
	if len(t.visible) > 0 {
		in = cmp.Or(in, t.visible[0].ID)
	}
	return fair.Party{Project: int64(in), Person: string(t.speaker.ID)}
}

// askModel calls the model. Once that has been too busy, the turn does not wait for it again.
func askModel[T any](t *turn, in project.ID, purpose trace.Purpose, call func(trace.Purpose) (T, error)) (answer T, err error) {
	if t.modelBusy {
		return answer, fair.ErrBusy
	}
	purpose.Turn, purpose.For = t.event.ID, t.party(in)
	answer, err = call(purpose)
	t.modelBusy = errors.Is(err, fair.ErrBusy)
	return answer, err
}
