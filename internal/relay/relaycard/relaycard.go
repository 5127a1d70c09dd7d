// Package relaycard is the live card that an agent's answer grows in.
package relaycard

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"larkgate/cards/reply"
	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/outbox"
	"larkgate/internal/outbox/livecard"
	"larkgate/internal/project/answer"
	"larkgate/internal/project/notify"
	"larkgate/internal/project/ops"
	"larkgate/internal/queue"
	"larkgate/internal/relay"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
)

// Tx is what this package uses of a transaction.
type Tx interface {
	relay.Repo
	trace.Repo
}

// Card is an exchange's live card, within one transaction.
type Card struct {
	notify.Notifier
	Tx Tx

	id relay.ID
}

// Of implements livecard.Kind.
func (c Card) Of(subject string) (_ livecard.Card, ok bool) {
	c.id, ok = relay.ParseID(subject)
	return c, ok
}

func (c Card) pages(x *relay.Exchange) []reply.Reply {
	return c.Voice(x.Lang).In(x.Project).Exchange(x, phrase.Each(x.Blocked, c.outline))
}

func (c Card) outline(step action.Step) phrase.Phrase {
	if step.Operation == ops.ApprovalRequest {
		return phrase.Of("op.approval.request").With("what", step.Slots[ops.OwnStepSlot])
	}
	return answer.Presenter{Directory: c.People}.Outline(step)
}

// Draw implements livecard.Card.
func (c Card) Draw(ctx context.Context, shown outbox.Card) (outbox.Drawing, error) {
	x, err := c.Tx.Exchange(ctx, c.id)
	if errors.Is(err, relay.ErrNotFound) {
		gone := reply.Reply{Title: c.id.String(), Tone: reply.Over, Blocks: c.Voice(shown.Lang).Text(phrase.Of("relay.erased")).Blocks}
		return outbox.Drawing{Reply: gone, Lang: cmp.Or(shown.Lang, phrase.Chinese)}, nil
	}
	if err != nil {
		return outbox.Drawing{}, err
	}
	return outbox.Drawing{Reply: c.pages(x)[0], Lang: x.Lang, Version: x.Version, Fleeting: x.State.Live() && x.Answer.Text == ""}, nil
}

// Announce implements livecard.Card. When the exchange ends, it sends what the card
// has no room for, and all of it if the card went as text and so cannot change.
func (c Card) Announce(ctx context.Context, e queue.Event, _ string) ([]chat.PersonID, error) {
	if e.Type != relay.EndedEvent {
		return nil, nil
	}
	x, err := c.Tx.Exchange(ctx, c.id)
	if errors.Is(err, relay.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	copies, err := c.Outbox.Cards(ctx, e.Subject)
	if err != nil || len(copies) == 0 {
		return nil, err
	}
	stuck := true
	for _, card := range copies {
		if card.Message == "" && !card.Frozen {
			return nil, queue.Later(250 * time.Millisecond) // how the card arrives decides what must follow it
		}
		stuck = stuck && card.Frozen && card.Version < e.Sequence
	}
	for i, page := range c.pages(x) {
		if i > 0 || stuck {
			outbox.Say(c.Outbox, x.Turn+"/"+e.Subject+"/page"+strconv.Itoa(i), outbox.Delivery{To: copies[0].To, Turn: x.Turn, Lang: x.Lang}, page)
		}
	}
	return nil, nil
}

var ratings = map[string]trace.Rating{"good": trace.ThumbsUp, "wrong": trace.ThumbsDown}

// Click implements livecard.Clickable. Only the asker stops or rates an answer.
func (c Card) Click(ctx context.Context, press livecard.Press) (livecard.Response, error) {
	x, err := c.Tx.Exchange(ctx, c.id)
	if errors.Is(err, relay.ErrNotFound) || err == nil && x.Asker != press.By {
		return livecard.Response{Outcome: trace.Denied, Says: phrase.Of("relay.not_yours")}, nil
	}
	if err != nil {
		return livecard.Response{}, err
	}
	r := livecard.Response{Outcome: trace.Unchanged, Says: phrase.Of("relay.over"), Lang: x.Lang, Project: x.Project}
	rating := ratings[press.Action]
	switch {
	case press.Action == "stop" && x.State.Live():
		r.Outcome, r.Says = trace.Cancelled, phrase.Of("run.stopped")
		_, err = relay.Stop(ctx, c.Tx, c.id, press.By, c.Now)
	case rating != 0 && !x.State.Live():
		r.Outcome = trace.Answered
		r.Says, err = c.rate(ctx, x, rating)
	case press.Action != "stop":
		return livecard.Response{}, nil
	}
	return r, err
}

func (c Card) rate(ctx context.Context, x *relay.Exchange, rating trace.Rating) (phrase.Phrase, error) {
	turn, err := c.Tx.Turn(ctx, x.Turn)
	if err != nil || turn.Confidential {
		return phrase.Of("material.not_rated"), err
	}
	feedback := trace.Feedback{Rating: rating, At: c.Now}
	if turn.Feedback != nil {
		feedback.Note = turn.Feedback.Note
	}
	if err := c.Tx.Rate(ctx, x.Turn, feedback); err != nil {
		return phrase.Phrase{}, err
	}
	x.Rating = rating
	return phrase.Of("relay.rated"), x.Save(ctx, c.Tx)
}
