package outbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"larkgate/cards"
	"larkgate/internal/queue"
)

// settling is how long a card waits for a subject that is about to change.
const settling = time.Second

func (s *Sender) draw(ctx context.Context, key CardKey) (card Card, drawing Drawing, err error) {
	card, err = s.Subjects.Card(ctx, key)
	if err == nil {
		drawing, err = s.Subjects.Draw(ctx, card)
	}
	return card, drawing, err
}

// cards builds both forms of the card, or neither.
func (d Drawing) cards() (whole, masked cards.Message, err error) {
	whole, wholeErr := cards.Card(d.Reply)
	masked, maskedErr := cards.Card(d.Masked())
	if err := errors.Join(wholeErr, maskedErr); err != nil {
		return cards.Message{}, cards.Message{}, err
	}
	return whole, masked, nil
}

func (s *Sender) sendCard(ctx context.Context, lease queue.Lease, d Delivery) error {
	card, drawing, err := s.draw(ctx, d.Card)
	if err != nil {
		return err
	}
	if drawing.Fleeting && lease.Age < settling {
		return queue.Later(20 * time.Millisecond)
	}
	d.Message, d.masked, _ = drawing.cards() // one that is too large goes as text
	d.Fallback, d.Lang = cards.Plain(drawing.Reply), drawing.Lang
	arrived, err := s.deliver(ctx, lease, d)
	if err != nil {
		return err
	}
	card.Message, card.Frozen = arrived.id, !arrived.isCard()
	s.drawn(&card, drawing, arrived)
	if lease.Attempt > 1 {
		card.Version = 0 // an earlier try may be what arrived, so any redraw must go ahead
	}
	// That try may even have shown an earlier revision. Only a patch makes sure.
	unsure := lease.Attempt > 1 && drawing.Revision > 1
	if unsure {
		card.Revision = 0
	}
	return s.Subjects.Commit(ctx, &Ending{Card: card}, func(repo Repo) error {
		repo.Finish(lease)
		if unsure {
			repo.Enqueue(queue.NewJob(queue.Outbox, card.String(), lease.Key+"/mend", Delivery{Card: d.Card, Task: mend}))
		}
		return errors.Join(repo.Record(ctx, *s.sent(lease, d, arrived)), repo.SaveCard(ctx, card))
	})
}

func (s *Sender) drawn(card *Card, drawing Drawing, arrived arrival) {
	asksAnew := card.Decides && card.Nonce != drawing.Nonce
	showsOther := card.Revision != drawing.Revision || card.Blanked != arrived.blanked
	if card.ShownAt.IsZero() || showsOther || asksAnew {
		card.ShownAt = cmp.Or(arrived.at, s.Now().Add(s.Platform.ClockLead()))
	}
	card.Version, card.Revision, card.Nonce, card.Blanked = drawing.Version, drawing.Revision, drawing.Nonce, arrived.blanked
}

func (s *Sender) updateCard(ctx context.Context, lease queue.Lease, d Delivery) (failure error) {
	card, err := s.Subjects.Card(ctx, d.Card)
	switch {
	case err != nil:
		return err
	case card.Frozen:
		return s.finish(ctx, lease, nil, nil)
	case card.Message == "":
		return queue.Later(min(max(lease.Age/2, 20*time.Millisecond), time.Minute)) // it has yet to be sent
	case time.Until(card.QuietUntil) > 0:
		return queue.Later(time.Until(card.QuietUntil))
	}
	trusted := d.Task != mend && lease.Attempt == 1 && !card.raced()
	if trusted && (d.Task == review || d.Version != 0 && card.Version == d.Version) {
		return s.finish(ctx, lease, nil, nil)
	}

	drawing, err := s.Subjects.Draw(ctx, card)
	switch {
	case err != nil:
		return err
	case trusted && card.Version == drawing.Version:
		return s.finish(ctx, lease, nil, nil)
	case drawing.Fleeting && lease.Age < settling && card.QuietUntil.IsZero(): // a click's quiet was wait enough
		return queue.Later(20 * time.Millisecond)
	}

	answeredAt, err := s.answeredAt(ctx, card, drawing)
	if err != nil {
		return err
	}
	answered := !answeredAt.IsZero()

	var arrived arrival
	m, masked, err := drawing.cards()
	if answered && trusted && err == nil && card.Revision == drawing.Revision { // it awaits others, and the answer has shown that
		return s.updated(ctx, lease, card, drawing, arrival{id: card.Message, messages: []cards.Message{m}})
	}
	if err == nil {
		if err = s.wait(ctx, "patch", string(card.Message)); err == nil {
			defer func() { failure = s.mendIfStale(ctx, lease, d.Card, failure) }()
			arrived, err = passAudit(m, masked, func(m cards.Message) (Posted, error) {
				return Posted{ID: card.Message}, s.Platform.Patch(ctx, card.Message, m)
			})
		}
	}
	// Content that fails the audit will fail again, but a refused message gets its apology.
	if errors.Is(err, cards.ErrTooLarge) || callsFor(err, Repost) || callsFor(err, SendPlain) || callsFor(err, Blank) {
		return s.repost(ctx, lease, card)
	}
	if err != nil {
		return err
	}
	card.DrawnAt, card.Outwaited = time.Now(), card.QuietUntil
	if card.Version == drawing.Version && lease.Attempt == 1 {
		return s.finish(ctx, lease, &card, nil) // this very drawing is on record
	}
	if answered && !arrived.blanked {
		arrived.at = answeredAt // the patch has proved that Feishu takes what the answer carried
	}
	return s.updated(ctx, lease, card, drawing, arrived)
}

// updated records that a card shows a new drawing.
func (s *Sender) updated(ctx context.Context, lease queue.Lease, card Card, drawing Drawing, arrived arrival) error {
	s.drawn(&card, drawing, arrived)
	sent := s.sent(lease, Delivery{About: card.Subject, To: card.To}, arrived)
	sent.Update = true
	return s.finish(ctx, lease, &card, sent)
}

// mendIfStale has a card drawn once more if a patch went out after its lease
// had ended, since it may have covered the next worker's newer one.
func (s *Sender) mendIfStale(ctx context.Context, lease queue.Lease, card CardKey, failure error) error {
	leaseEnded := errors.Is(failure, queue.ErrLeaseLost) || ctx.Err() != nil
	if failure == nil || !leaseEnded {
		return failure
	}
	return errors.Join(failure, s.Subjects.Commit(context.WithoutCancel(ctx), nil, func(repo Repo) error {
		repo.Enqueue(queue.NewJob(queue.Outbox, card.String(), fmt.Sprintf("%s/stale/%d", lease.Key, lease.Fence), Delivery{Card: card, Task: mend}))
		return nil
	}))
}

// repost shows the present state in a new message, since the old one cannot take it.
func (s *Sender) repost(ctx context.Context, lease queue.Lease, card Card) error {
	return s.Subjects.Commit(ctx, nil, func(repo Repo) error {
		repo.Finish(lease)
		fresh := Card{CardKey: CardKey{Subject: card.Subject, Copy: card.Copy + "+"}, To: card.To, Viewer: card.Viewer, Decides: card.Decides}
		card.Frozen = true
		return errors.Join(repo.SaveCard(ctx, card), Post(ctx, repo, fresh, nil))
	})
}
