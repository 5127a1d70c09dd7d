package outbox

import (
	"context"
	"errors"
	"time"

	"larkgate/cards"
	"larkgate/internal/queue"
	"larkgate/internal/reply"
)

// CardKit holds cards whose text can grow. A refusal is a *SendError.
type CardKit interface {
	CreateCard(ctx context.Context, card string) (id string, err error)
	// StreamText and EndStream need a sequence above any that the card has had.
	StreamText(ctx context.Context, id, text string, sequence int) error
	EndStream(ctx context.Context, id, settings string, sequence int) error
}

// Stream is a card that an answer grows in. Only its frames are sent directly:
// it is shown and finished through the outbox, so the answer arrives whatever happens to them.
type Stream struct {
	Card string `json:"card"`
	// Key is the delivery's that shows the card.
	Key    string    `json:"key"`
	Opened time.Time `json:"opened"`
	// Text is set on the delivery that finishes it.
	Text string `json:"text,omitempty"`
}

// Sequence comes from the clock, so that whoever takes the stream over can go on with it.
func (s Stream) Sequence() int { return 2 * (int(time.Since(s.Opened).Milliseconds()) + 1) }

// Open queues the message that shows the card.
func (s Stream) Open(tx queue.Tx, d Delivery) {
	d.Stream = &s
	tx.Enqueue(queue.NewJob(queue.Outbox, d.To.Receiver(), s.Key, d))
}

// Finish queues the whole reply. One that the card cannot hold follows it, and
// the card says only the pointer.
func (s Stream) Finish(tx queue.Tx, key string, d Delivery, r reply.Reply, pointer string) {
	last := d
	last.Stream = &s
	whole := !r.IsCard() && cards.StreamFits(r.String())
	if s.Text = pointer; whole {
		s.Text, last.Fallback = r.String(), cards.Plain(r)
	}
	tx.Enqueue(queue.NewJob(queue.Outbox, d.To.Receiver(), key+"/stream", last))
	if !whole {
		Say(tx, key, d, r)
	}
}

// sendStream shows a stream's card, or finishes it. To finish, it sends the card
// again under the same uuid, which shows nothing new unless the first never arrived.
func (s *Sender) sendStream(ctx context.Context, lease queue.Lease, d Delivery) error {
	stream := d.Stream
	id, err := s.send(ctx, d.To, cards.Entity(stream.Card), stream.Key)
	if err == nil && stream.Text != "" {
		if err = s.CardKit.StreamText(ctx, stream.Card, stream.Text, stream.Sequence()); err == nil {
			// The text is there. Should this fail, the platform ends the stream by itself.
			_ = s.CardKit.EndStream(ctx, stream.Card, cards.StreamEnd(stream.Text), stream.Sequence()+1)
		}
	}
	refusal, _ := errors.AsType[*SendError](err)
	const patience = 3 // attempts
	switch {
	case err != nil && (refusal == nil || refusal.Remedy == Retry) && lease.Attempt < patience:
		return err
	case len(d.Fallback) == 0:
		return s.finish(ctx, lease, nil, nil, nil)
	case err != nil:
		s.Log.Warn("stream not finished; sending the answer as a message", "job", lease.Key, "error", err)
		return s.sendMessage(ctx, lease, d)
	}
	return s.finish(ctx, lease, nil, nil, s.sent(lease, d, id, false))
}
