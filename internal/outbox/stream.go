package outbox

import (
	"context"
	"errors"
	"time"

	"larkgate/cards"
	"larkgate/cards/reply"
	"larkgate/internal/chat"
	"larkgate/internal/queue"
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
// It rises in threes, since finishing takes up to three calls.
func (s Stream) Sequence() int { return 3 * (int(time.Since(s.Opened).Milliseconds()) + 1) }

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
	s.Text = pointer
	if whole {
		s.Text, last.Fallback = r.String(), cards.Plain(r)
	}
	tx.Enqueue(queue.NewJob(queue.Outbox, d.To.Receiver(), key+"/stream", last))
	if !whole {
		Say(tx, key, d, r)
	}
}

// sendStream shows a stream's card, and finishes it if the delivery has the text.
func (s *Sender) sendStream(ctx context.Context, lease queue.Lease, d Delivery) error {
	var arrived arrival
	id, err := s.showStream(ctx, d)
	if err == nil && d.Stream.Text != "" {
		arrived, err = s.endStream(ctx, *d.Stream)
	}
	refusal, _ := errors.AsType[*SendError](err)
	const patience = 3 // attempts
	mayPass := refusal == nil || refusal.Remedy == Retry
	switch {
	case err != nil && mayPass && lease.Attempt < patience:
		return err
	case len(d.Fallback) == 0:
		return s.finish(ctx, lease, nil, nil)
	case err != nil:
		s.Log.Warn("stream not finished; sending the answer as a message", "job", lease.Key, "error", err)
		return s.sendMessage(ctx, lease, d)
	}
	arrived.id = id
	return s.finish(ctx, lease, nil, s.sent(lease, d, arrived))
}

// showStream sends the card, unless it has been sent: the platform takes a
// CardKit card once, whatever the uuid. The ID is empty if its receipt was lost.
func (s *Sender) showStream(ctx context.Context, d Delivery) (chat.MessageID, error) {
	id, err := s.once(ctx, d.Stream.Key+"/message", func() (string, error) {
		posted, err := s.send(ctx, d.To, cards.Entity(d.Stream.Card), d.Stream.Key)
		return string(posted.ID), err
	})
	if callsFor(err, AlreadyShown) {
		return "", nil
	}
	return chat.MessageID(id), err
}

// endStream puts the whole text in the card.
func (s *Sender) endStream(ctx context.Context, stream Stream) (arrival, error) {
	text, sequence := stream.Text, stream.Sequence()
	err := s.CardKit.StreamText(ctx, stream.Card, text, sequence)
	if callsFor(err, Blank) && cards.BlankText(text) != text {
		text = cards.BlankText(text)
		err = s.CardKit.StreamText(ctx, stream.Card, text, sequence+1)
	}
	if err == nil {
		// The text is there. Should this fail, the platform ends the stream by itself.
		_ = s.CardKit.EndStream(ctx, stream.Card, cards.StreamEnd(text), sequence+2)
	}
	return arrival{messages: cards.Plain(reply.Say(text))}, err
}
