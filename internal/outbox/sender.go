package outbox

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"larkgate/cards"
	"larkgate/cards/reply"
	"larkgate/internal/chat"
	"larkgate/internal/outbox/pace"
	"larkgate/internal/queue"
	"larkgate/internal/txn"
	"larkgate/render/phrase"
)

// Drawing is a live card's subject as it stands.
type Drawing struct {
	Reply reply.Reply
	// Masked draws the card to show instead if addresses and numbers must be masked.
	Masked   func() reply.Reply
	Lang     phrase.Lang
	Version  int64
	Revision int
	// Nonce changes with each decision on the subject.
	Nonce string
	// Fleeting is set when it is about to change, and not worth a call yet.
	Fleeting bool
	// AwaitsOthers is set when it waits for somebody else, whose answer will have every copy drawn again.
	AwaitsOthers bool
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
	// DirectChat returns the ID of a person's chat with the bot, if they have written there.
	DirectChat(ctx context.Context, user chat.OpenID) (chat.ID, error)
	// Asker returns whose turn it was, if they are known.
	Asker(ctx context.Context, turn string) (chat.OpenID, error)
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
	Uploader Uploader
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
	case d.File != nil:
		err = s.sendFile(ctx, lease, d)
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
	arrived, err := s.deliver(ctx, lease, d)
	if err != nil {
		return err
	}
	return s.finish(ctx, lease, nil, s.sent(lease, d, arrived))
}

func (s *Sender) value(ctx context.Context, key string) (value string, err error) {
	err = s.Subjects.Commit(ctx, nil, func(repo Repo) (err error) {
		value, err = repo.Value(ctx, key)
		return err
	})
	return value, err
}

// once returns what do returned on an earlier attempt, and otherwise calls it and keeps that.
func (s *Sender) once(ctx context.Context, key string, do func() (string, error)) (string, error) {
	key = txn.Expiring + key
	result, err := s.value(ctx, key)
	if err != nil || result != "" {
		return result, err
	}
	result, err = do()
	if err != nil {
		return "", err
	}
	return result, s.Subjects.Commit(ctx, nil, func(repo Repo) error { return repo.SetValue(ctx, key, result) })
}

func (s *Sender) finish(ctx context.Context, lease queue.Lease, card *Card, sent *Sent) error {
	return s.Subjects.Commit(ctx, nil, func(repo Repo) error {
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
	instead := s.apology(ctx, d, refusal)
	return s.Subjects.Commit(ctx, ended, func(repo Repo) error {
		repo.Bury(lease, refusal.Error())
		if d.Message != (cards.Message{}) {
			lost := s.sent(lease, d, arrival{messages: []cards.Message{d.Message}})
			lost.Failure = refusal.Error()
			if err := repo.Record(ctx, *lost); err != nil {
				return err
			}
		}
		if instead != nil {
			repo.Enqueue(queue.NewJob(queue.Outbox, instead.To.Receiver(), lease.Key+"/else", *instead))
		}
		if ended == nil {
			return nil
		}
		return repo.SaveCard(ctx, ended.Card)
	})
}

// Sent is what one delivery showed, kept for review.
type Sent struct {
	// Turn is set on a turn's own reply. Any other is filed under the turn that
	// last moved its Subject, else under the message that it quotes.
	Turn    string       `json:"turn,omitempty"`
	Subject string       `json:"subject,omitempty"`
	To      chat.Address `json:"to"`
	// Messages are the bytes that went out: several where a card went as text.
	Messages []cards.Message `json:"messages"`
	ID       chat.MessageID  `json:"id,omitempty"`
	// Update is set when they replaced a card.
	Update   bool      `json:"update,omitempty"`
	At       time.Time `json:"at"`
	Attempts int       `json:"attempts"`
	// Failure is why it never arrived.
	Failure string `json:"failure,omitempty"`
}

func (s *Sender) sent(lease queue.Lease, d Delivery, arrived arrival) *Sent {
	return &Sent{Turn: d.Turn, Subject: d.About, To: d.To, Messages: arrived.messages, ID: arrived.id, At: s.Now(), Attempts: lease.Attempt}
}
