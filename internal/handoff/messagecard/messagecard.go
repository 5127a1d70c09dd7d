// Package messagecard is a role message's live card, and the notices that go with it.
package messagecard

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"larkgate/internal/chat"
	"larkgate/internal/handoff"
	"larkgate/internal/outbox"
	"larkgate/internal/outbox/livecard"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/project/notify"
	"larkgate/internal/queue"
	"larkgate/render/phrase"
)

// Card is a role message's live card, within one transaction.
type Card struct {
	notify.Notifier
	Handoffs handoff.Service

	id handoff.ID
}

// Of implements livecard.Kind.
func (c Card) Of(subject string) (_ livecard.Card, ok bool) {
	c.id, ok = handoff.ParseID(subject)
	return c, ok
}

// Draw implements livecard.Card.
func (c Card) Draw(ctx context.Context, shown outbox.Card) (outbox.Drawing, error) {
	m, err := c.Handoffs.Repo.Message(ctx, c.id)
	if err != nil {
		return outbox.Drawing{}, err
	}
	in := &c.Project(m.Project).Project
	m.Follow(in, c.People)
	ledger, err := c.Handoffs.Repo.Entries(ctx, m.Item)
	lang := cmp.Or(shown.Lang, m.Lang)
	return outbox.Drawing{Reply: c.Voice(lang).RoleMessage(m, ledger, in, shown.Viewer), Lang: lang, Version: m.Version}, err
}

// Announce implements livecard.Card.
func (c Card) Announce(ctx context.Context, e queue.Event, key string) ([]chat.PersonID, error) {
	m, err := c.Handoffs.Repo.Message(ctx, c.id)
	if err != nil {
		return nil, err
	}
	key = messageKey(m) + "/" + key
	m.Follow(&c.Project(m.Project).Project, c.People)
	waiting := m.To
	if m.Holder != "" {
		waiting = []chat.PersonID{m.Holder}
	}
	line := func(key string) phrase.Phrase {
		return phrase.Of(key).With("message", m.ID.String()).Nest("what", m.Part(project.SummarySlot)).With("who", c.People.Name(m.From)).
			Nest("people", phrase.Texts(c.People.Names(waiting))...)
	}
	switch {
	case e.Type == handoff.SentEvent:
		unreached, err := c.Ask(ctx, e.Subject, key, slices.Concat(m.To, m.Copied))
		for _, id := range unreached {
			err = errors.Join(err, c.logDelivery(ctx, m, id, "no Feishu account is known"))
		}
		return m.To, err
	case m.State == handoff.Closed:
	case e.Type == handoff.RemindedEvent:
		c.Tell(ctx, m.Lang, key, line("notice.message_reminder"), waiting...)
	case e.Type == handoff.BlockedEvent:
		c.Tell(ctx, m.Lang, key, line("notice.message_blocked").With("item", string(m.Item)), m.From)
	case e.Type == handoff.EscalatedEvent:
		told := append(c.Deciders(m.Project), m.From)
		c.Tell(ctx, m.Lang, key, line("notice.message_escalated"), told...)
	}
	return append(slices.Clip(m.To), m.From), nil
}

// Ended implements livecard.Asking.
func (c Card) Ended(ctx context.Context, e outbox.Ending) error {
	m, err := c.Handoffs.Repo.Message(ctx, c.id)
	if err != nil {
		return err
	}
	return c.logDelivery(ctx, m, e.Card.Viewer, e.Failure)
}

// CloseThread is a plancard.Hook. It closes the messages about an item that the step has deleted.
func (c Card) CloseThread(ctx context.Context, _ string, _ *plan.Plan, step *plan.Step) error {
	if item := step.Receipt.Result.Item; item != "" {
		return c.Handoffs.CloseThread(ctx, item)
	}
	return nil
}

// messageKey is unique to a message for good, even across databases.
func messageKey(m *handoff.Message) string {
	return m.ID.String() + "@" + strconv.FormatInt(m.SentAt.UnixNano(), 36)
}

// logDelivery enters a delivery in the ledger, and tells the sender of a failed one.
func (c Card) logDelivery(ctx context.Context, m *handoff.Message, to chat.PersonID, failure string) error {
	entry := handoff.Entry{Kind: handoff.Delivered, By: to}
	if failure != "" {
		entry.Kind, entry.Text = handoff.Undeliverable, failure
		text := phrase.Of("notice.message_undelivered").With("message", m.ID.String()).Nest("what", m.Part(project.SummarySlot)).With("person", c.People.Name(to))
		c.Tell(ctx, m.Lang, messageKey(m)+"/undelivered/"+string(to), text, m.From)
	}
	return c.Handoffs.Log(ctx, m, entry)
}
