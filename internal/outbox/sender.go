package outbox

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"time"

	"larkgate/cards"
	"larkgate/internal/chat"
	"larkgate/internal/pace"
	"larkgate/internal/phrase"
	"larkgate/internal/queue"
	"larkgate/internal/reply"
)

// uuidLife is how long a repeat is safe: the platform's hour, less a margin.
const uuidLife = 55 * time.Minute

// Drawing is a live card's subject as it stands.
type Drawing struct {
	Reply    reply.Reply
	Lang     phrase.Lang
	Version  int64
	Revision int
	// Fleeting is set when it is about to change, and not worth a call yet.
	Fleeting bool
}

// Subjects gives the sender what live cards show, and stores how their delivery went.
type Subjects interface {
	Card(ctx context.Context, key CardKey) (Card, error)
	// Draw returns the present state of a card's subject.
	Draw(ctx context.Context, card Card) (Drawing, error)
	// Commit runs finish in a transaction. If a card's first delivery has ended,
	// it also tells that card's subject how.
	Commit(ctx context.Context, ended *Ending, finish func(Repo) error) error
	Say(lang phrase.Lang, p phrase.Phrase) string
}

// Ending is how the first delivery of a live card ended.
type Ending struct {
	Card Card
	// Failure is empty if it arrived.
	Failure string
}

// Sender is the outbox's queue.Handler.
type Sender struct {
	Platform Platform
	CardKit  CardKit
	Subjects Subjects
	// Pacer is nil when pacing is off.
	Pacer pace.Pacer
	Now   func() time.Time
	Log   *slog.Logger
}

// Handle implements queue.Handler.
func (s *Sender) Handle(ctx context.Context, lease queue.Lease) error {
	var d Delivery
	if err := lease.Decode(&d); err != nil {
		return fmt.Errorf("reading delivery: %w", err)
	}
	var err error
	switch {
	case d.Stream != nil:
		err = s.sendStream(ctx, lease, d)
	case d.Card == CardKey{}:
		err = s.sendMessage(ctx, lease, d)
	case d.Task == send:
		err = s.sendCard(ctx, lease, d)
	default:
		err = s.updateCard(ctx, lease, d)
	}
	refusal, refused := errors.AsType[*SendError](err)
	switch {
	case !refused:
		return err
	case refusal.Remedy == Retry:
		return &queue.LaterError{After: refusal.Wait, Cause: err}
	case refusal.Remedy == Alert:
		s.Log.Error("Feishu refuses to send until its set-up is mended", "job", lease.Key, "error", err)
	default:
		s.Log.Warn("message not delivered", "job", lease.Key, "error", err)
	}
	return s.abandon(ctx, lease, d, refusal)
}

// GiveUp implements queue.Handler.
func (s *Sender) GiveUp(ctx context.Context, lease queue.Lease) error {
	var d Delivery
	_ = lease.Decode(&d) // an unreadable job is set aside all the same
	return s.abandon(ctx, lease, d, &SendError{Remedy: Abandon, Cause: lease.Failure})
}

func (s *Sender) sendMessage(ctx context.Context, lease queue.Lease, d Delivery) error {
	id, isCard, err := s.deliver(ctx, lease, d)
	if err != nil {
		return err
	}
	return s.finish(ctx, lease, nil, nil, s.sent(lease, d, id, isCard))
}

func (s *Sender) finish(ctx context.Context, lease queue.Lease, card *Card, ended *Ending, sent *Sent) error {
	return s.Subjects.Commit(ctx, ended, func(repo Repo) error {
		repo.Finish(lease)
		if sent != nil {
			if err := repo.Record(ctx, *sent); err != nil {
				return err
			}
		}
		if card == nil {
			return nil
		}
		return repo.SaveCard(ctx, *card)
	})
}

// abandon sets a delivery aside, and lets the person know where that is possible.
func (s *Sender) abandon(ctx context.Context, lease queue.Lease, d Delivery, refusal *SendError) error {
	var ended *Ending
	if d.Card != (CardKey{}) && d.Task == send {
		if card, drawing, err := s.draw(ctx, d.Card); err == nil {
			card.Frozen, d.Lang = true, drawing.Lang
			d.Message, _ = cards.Card(drawing.Reply) // for the record alone
			ended = &Ending{Card: card, Failure: refusal.Error()}
		}
	}
	return s.Subjects.Commit(ctx, ended, func(repo Repo) error {
		repo.Bury(lease, refusal.Error())
		if d.Message != (cards.Message{}) {
			lost := s.sent(lease, d, "", true)
			lost.Failure = refusal.Error()
			if err := repo.Record(ctx, *lost); err != nil {
				return err
			}
		}
		if d.Else != nil {
			repo.Enqueue(queue.NewJob(queue.Outbox, d.Else.To.Receiver(), lease.Key+"/else", *d.Else))
		} else if (refusal.Remedy == Apologise || refusal.Remedy == SendPlain) && d.Task == send && d.Lang != "" {
			notice := s.Subjects.Say(d.Lang, phrase.Of("notice.refused_by_platform").Count("code", refusal.Code))
			Say(repo, lease.Key+"/apology", Delivery{To: d.To}, reply.Say(notice)) // with no Lang, it gets no apology itself
		}
		if ended == nil {
			return nil
		}
		return repo.SaveCard(ctx, ended.Card)
	})
}

// deliver sends the message, or its fallback if the card is refused. It
// reports whether what arrived is a card.
func (s *Sender) deliver(ctx context.Context, lease queue.Lease, d Delivery) (chat.MessageID, bool, error) {
	key := lease.Key
	if hour := int(lease.Age / uuidLife); hour > 0 && lease.Attempt > 1 {
		// An earlier try may have arrived, and its uuid no longer protects.
		key += "/hour" + strconv.Itoa(hour)
		notice := cards.Plain(reply.Say(s.Subjects.Say(d.Lang, phrase.Of("notice.possible_repeat"))))[0]
		if _, err := s.send(ctx, d.To, notice, key+"/notice"); err != nil {
			return "", false, err
		}
	}
	var id chat.MessageID
	var err error
	if d.Message != (cards.Message{}) {
		id, err = s.send(ctx, d.To, d.Message, key)
		if refusal, ok := errors.AsType[*SendError](err); !ok || refusal.Remedy != SendPlain || len(d.Fallback) == 0 {
			return id, d.Message.IsCard(), err
		}
		s.Log.Warn("card refused; sending it as text", "job", lease.Key, "error", err)
	}
	for i, m := range d.Fallback {
		if id, err = s.send(ctx, d.To, m, key+"/plain"+strconv.Itoa(i)); err != nil {
			break
		}
	}
	return id, false, err
}

// send makes one message arrive, giving up its quote or its topic if it must.
func (s *Sender) send(ctx context.Context, to chat.Address, m cards.Message, key string) (chat.MessageID, error) {
	sum := sha256.Sum256([]byte(key))
	for {
		api := "send"
		if to.ReplyTo != "" {
			api = "reply"
		}
		if err := s.wait(ctx, api, to.Receiver()); err != nil {
			return "", err
		}
		id, err := s.Platform.Send(ctx, to, m, hex.EncodeToString(sum[:20]))
		switch refusal, _ := errors.AsType[*SendError](err); {
		case refusal != nil && refusal.Remedy == Unthread && to.InThread:
			to.InThread = false
		case refusal != nil && slices.Contains([]Remedy{Unquote, Unthread}, refusal.Remedy) && to.ReplyTo != "":
			to.ReplyTo, to.InThread = "", false
		default:
			return id, err
		}
	}
}

// wait holds a call to the platform's rates: 5 a second for a receiver, and 50
// a second and 1,000 a minute for an API.
func (s *Sender) wait(ctx context.Context, api, receiver string) error {
	for s.Pacer != nil {
		wait := s.Pacer.Take(ctx,
			pace.Limit{Key: "to:" + receiver, Calls: 5, Per: time.Second},
			pace.Limit{Key: "second:" + api, Calls: 50, Per: time.Second},
			pace.Limit{Key: "minute:" + api, Calls: 1000, Per: time.Minute})
		if wait == 0 {
			break
		}
		if wait > 2*time.Second {
			return queue.Later(wait)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
