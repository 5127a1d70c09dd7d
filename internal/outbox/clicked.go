package outbox

import (
	"context"
	"time"

	"larkgate/cards"
	"larkgate/internal/queue"
	"larkgate/internal/txn"
)

// ClickDeadline is how long the platform waits for a click's answer. It undoes
// a patch that comes meanwhile, so a clicked card is left alone for that long.
const ClickDeadline = 3 * time.Second

// Click is a press on one copy of a live card.
type Click struct {
	ID   string
	Card Card
	// Drawing is the card as the click leaves it. It is nil if the answer is not to carry one.
	Drawing *Drawing
	// Moved is set if the click made the Drawing's version, and announced it.
	Moved bool
}

// Answer is the card that a click's answer carries, if it carries one.
type Answer struct {
	cards.Message
	// Receipt is set where it matters whether the answer left in time, and is then for [Answered].
	Receipt string
}

// Clicked returns what the click's answer is to carry. An answer can be lost
// without a sign, so a change is patched too, after the deadline. That call is spared
// only if the answer left in time, and another person's decision will bring one.
func Clicked(ctx context.Context, repo Repo, c Click) (Answer, error) {
	card, answer := c.Card, Answer{Message: c.carries()}
	key, d := card.String()+"/click/"+c.ID, Delivery{Card: card.CardKey, Task: review}
	if c.Moved && answer.IsCard() {
		key, d.Task = card.versionKey(c.Drawing.Version), redraw // the redraw that the change leads to is then a repeat
		answer.Receipt = card.receipt(*c.Drawing)
	}
	job := queue.NewJob(queue.Outbox, card.String(), key, d)
	job.Delay = ClickDeadline
	repo.Enqueue(job)
	return answer, repo.Hush(ctx, card.CardKey, time.Now().Add(ClickDeadline))
}

// Answered notes that an answer left in time, at this moment by the platform's clock.
func Answered(ctx context.Context, repo Repo, receipt string, at time.Time) error {
	return repo.SetValue(ctx, receipt, at.Format(time.RFC3339Nano))
}

// receipt is where Answered keeps its note on this drawing, or "" if nothing would rest on one.
// It is not kept with the card, since that has one writer.
func (c Card) receipt(d Drawing) string {
	if c.Decides || !d.AwaitsOthers && c.Revision == d.Revision {
		return ""
	}
	return txn.Expiring + "answered/" + c.versionKey(d.Version)
}

// answeredAt returns when a click's answer left with this drawing, or zero if none is known to have.
func (s *Sender) answeredAt(ctx context.Context, card Card, d Drawing) (time.Time, error) {
	receipt := card.receipt(d)
	if receipt == "" || card.QuietUntil.IsZero() {
		return time.Time{}, nil
	}
	text, err := s.value(ctx, receipt)
	if err != nil || text == "" {
		return time.Time{}, err
	}
	return time.Parse(time.RFC3339Nano, text)
}

// carries leaves to the patch a card that is too large, or that the audit may refuse, since a patch can try again.
func (c Click) carries() cards.Message {
	if c.Drawing == nil || c.Card.Blanked {
		return cards.Message{}
	}
	card, err := cards.Card(c.Drawing.Reply)
	if err != nil || c.Card.Revision != c.Drawing.Revision && cards.Blank(card) != card {
		return cards.Message{}
	}
	return card
}

// raced reports whether the last patch may have met a click, which was under way for some time before it arrived.
func (c Card) raced() bool {
	return c.DrawnAt.After(c.QuietUntil.Add(-2*ClickDeadline)) && !c.Outwaited.Equal(c.QuietUntil)
}
