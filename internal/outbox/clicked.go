package outbox

import (
	"context"
	"time"

	"larkgate/cards"
	"larkgate/internal/queue"
)

// ClickDeadline is how long the platform waits for a click's answer. It undoes
// a patch that comes meanwhile, so a clicked card is left alone for that long.
const ClickDeadline = 3 * time.Second

// Click is a press on one copy of a live card.
type Click struct {
	ID   string
	Card Card
	At   time.Time
	// Drawing is the card as the click leaves it. It is nil if the answer is not to carry one.
	Drawing *Drawing
	// Moved is set if the click made the Drawing's version, and announced it.
	Moved bool
}

// Clicked returns the card for the click's answer to carry, or none. An answer
// can be lost without a sign, so a change is patched too, after the deadline.
// That call is spared only where another person's decision will bring one.
func Clicked(ctx context.Context, repo Repo, c Click) (carried cards.Message, err error) {
	card, drawing, carried := c.Card, c.Drawing, c.carries()
	key, d := card.String()+"/click/"+c.ID, Delivery{Card: card.CardKey, Task: review}
	if c.Moved && carried.IsCard() {
		key = card.versionKey(drawing.Version) // the redraw that the change leads to is then a repeat
		if drawing.AwaitsOthers && !card.Decides && card.Revision == drawing.Revision {
			err = repo.Record(ctx, Sent{Cause: c.ID, Subject: card.Subject, To: card.To, Messages: []cards.Message{carried}, ID: card.Message, Update: true, At: c.At, Attempts: 1})
		} else {
			d.Task = redraw
		}
		if err == nil && card.Revision != drawing.Revision {
			card.Carried, card.CarriedAt = drawing.Revision, c.At
			err = repo.SaveCard(ctx, card)
		}
	}
	if err != nil {
		return cards.Message{}, err
	}
	job := queue.NewJob(queue.Outbox, card.String(), key, d)
	job.Delay = ClickDeadline
	repo.Enqueue(job)
	return carried, repo.Hush(ctx, card.CardKey, time.Now().Add(ClickDeadline))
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
