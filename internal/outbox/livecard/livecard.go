// Package livecard keeps cards in step with what they show. It passes each
// committed event to the card's own code, and has every copy drawn again.
package livecard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"larkgate/cards/reply"
	"larkgate/internal/chat"
	"larkgate/internal/outbox"
	"larkgate/internal/queue"
	"larkgate/internal/trace"
	"larkgate/internal/txn"
	"larkgate/render/phrase"
)

// Kind is one kind of live card, within one transaction.
type Kind interface {
	// Of returns the card of a subject such as "P-12", and whether the subject is of this kind.
	Of(subject string) (Card, bool)
}

// Card is the live card of one subject.
type Card interface {
	// Announce passes an event on, and returns the people whose open pages it changes.
	// The key is unique to the event for good, and so can key what it sends.
	Announce(ctx context.Context, e queue.Event, key string) ([]chat.PersonID, error)
	// Draw returns one copy as it should look now.
	Draw(ctx context.Context, shown outbox.Card) (outbox.Drawing, error)
}

// Asking is a Card that is sent to people for their decision.
type Asking interface {
	// Ended hears whether such a copy arrived.
	Ended(ctx context.Context, e outbox.Ending) error
}

// Tx is what this package uses of a transaction.
type Tx interface {
	outbox.Repo
	Turn(ctx context.Context, id string) (trace.Turn, error)
	// DirectChat returns the ID of the person's chat with the bot, or "" if they have not written there.
	DirectChat(ctx context.Context, person chat.PersonID) (chat.ID, error)
}

// Work is a transaction with the people and every kind of card.
type Work struct {
	Tx
	People *chat.People
	Kinds  []Kind
}

func (w Work) cardOf(subject string) (Card, error) {
	for _, kind := range w.Kinds {
		if card, ok := kind.Of(subject); ok {
			return card, nil
		}
	}
	return nil, fmt.Errorf("no card can show %q", subject)
}

// Draw returns one copy of a card as it should look now.
func (w Work) Draw(ctx context.Context, shown outbox.Card) (outbox.Drawing, error) {
	card, err := w.cardOf(shown.Subject)
	if err != nil {
		return outbox.Drawing{}, err
	}
	return card.Draw(ctx, shown)
}

// Service is the event queue's handler, and the outbox's Subjects.
type Service struct {
	// Store is the cheaper of the two, for what needs neither people nor cards.
	Store txn.Store[Tx]
	Work  txn.Store[Work]
	// Words says a phrase in a language.
	Words func(phrase.Lang, phrase.Phrase) string
	// Hint tells whoever is watching that something of these people's has changed.
	Hint func(people ...chat.PersonID)
}

// Handle implements queue.Handler.
func (s *Service) Handle(ctx context.Context, lease queue.Lease) error {
	var e queue.Event
	err := lease.Decode(&e)
	if err == nil {
		err = e.Check()
	}
	if err != nil {
		return fmt.Errorf("reading event: %w", err)
	}
	var concerned []chat.PersonID
	err = s.Work.Write(ctx, func(w Work) error {
		card, err := w.cardOf(e.Subject)
		if err != nil {
			return err
		}
		w.Finish(lease)
		if err := outbox.Redraw(ctx, w.Tx, e.Subject, e.Sequence); err != nil {
			return err
		}
		concerned, err = card.Announce(ctx, e, lease.Key)
		return err
	})
	if err == nil {
		s.Hint(concerned...)
	}
	return err
}

// GiveUp implements queue.Handler.
func (s *Service) GiveUp(ctx context.Context, lease queue.Lease) error {
	return txn.Bury(ctx, s.Store, lease)
}

// Card implements outbox.Subjects.
func (s *Service) Card(ctx context.Context, key outbox.CardKey) (outbox.Card, error) {
	copies, err := txn.Get(ctx, s.Store, func(tx Tx) ([]outbox.Card, error) { return tx.Cards(ctx, key.Subject) })
	i := slices.IndexFunc(copies, func(c outbox.Card) bool { return c.CardKey == key })
	if err != nil || i < 0 {
		return outbox.Card{}, fmt.Errorf("finding card %s: %w", key, cmp.Or(err, errors.New("it is not on record")))
	}
	return copies[i], nil
}

// Draw implements outbox.Subjects.
func (s *Service) Draw(ctx context.Context, shown outbox.Card) (outbox.Drawing, error) {
	drawing, err := txn.Get(ctx, s.Work, func(w Work) (outbox.Drawing, error) { return w.Draw(ctx, shown) })
	if err == nil && drawing.Masked == nil {
		drawing.Masked = func() reply.Reply {
			masked, warning := drawing.Reply, reply.Warning(s.Words(drawing.Lang, phrase.Of("card.masked")))
			masked.Blocks = slices.Concat([]reply.Block{warning}, masked.Blocks)
			return masked
		}
	}
	return drawing, err
}

// Commit implements outbox.Subjects.
func (s *Service) Commit(ctx context.Context, ended *outbox.Ending, finish func(outbox.Repo) error) error {
	if ended == nil || !ended.Card.Decides {
		return s.Store.Write(ctx, func(tx Tx) error { return finish(tx) })
	}
	return s.Work.Write(ctx, func(w Work) error {
		card, err := w.cardOf(ended.Card.Subject)
		if asking, ok := card.(Asking); ok {
			err = asking.Ended(ctx, *ended)
		}
		if err != nil {
			return err
		}
		return finish(w.Tx)
	})
}

// Say implements outbox.Subjects.
func (s *Service) Say(lang phrase.Lang, p phrase.Phrase) string { return s.Words(lang, p) }

// DirectChat implements outbox.Subjects.
func (s *Service) DirectChat(ctx context.Context, user chat.OpenID) (chat.ID, error) {
	return txn.Get(ctx, s.Work, func(w Work) (chat.ID, error) {
		person, _ := w.People.Identify(user)
		return w.DirectChat(ctx, person.ID)
	})
}

// Asker implements outbox.Subjects.
func (s *Service) Asker(ctx context.Context, turnID string) (chat.OpenID, error) {
	return txn.Get(ctx, s.Work, func(w Work) (chat.OpenID, error) {
		turn, err := w.Turn(ctx, turnID)
		person, _ := w.People.Get(turn.Person)
		return person.OpenID, err
	})
}
