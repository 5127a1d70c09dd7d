// Package remindercard brings reminders to people: the sweep that fires them,
// the card that each arrives as, its buttons, and a person's list.
package remindercard

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"larkgate/cards/reply"
	"larkgate/internal/chat"
	"larkgate/internal/outbox"
	"larkgate/internal/outbox/livecard"
	"larkgate/internal/project"
	"larkgate/internal/project/notify"
	"larkgate/internal/queue"
	"larkgate/internal/reminder"
	"larkgate/render"
	"larkgate/render/phrase"
)

// Card is the live card of one firing, within one transaction.
type Card struct {
	notify.Notifier
	Reminders reminder.Service

	firing reminder.Firing
}

// Of implements livecard.Kind.
func (c Card) Of(subject string) (_ livecard.Card, ok bool) {
	c.firing, ok = reminder.ParseFiring(subject)
	return c, ok
}

// reminder returns nil for one that erasure or retention has deleted.
func (c Card) reminder(ctx context.Context) (*reminder.Reminder, error) {
	r, err := c.Reminders.Repo.Reminder(ctx, c.firing.Reminder)
	if errors.Is(err, reminder.ErrNotFound) {
		return nil, nil
	}
	return r, err
}

// Announce implements livecard.Card.
func (c Card) Announce(ctx context.Context, e queue.Event, _ string) ([]chat.PersonID, error) {
	r, err := c.reminder(ctx)
	switch {
	case r == nil || err != nil:
	case e.Type == reminder.FiredEvent && r.Stopped != reminder.Withdrawn:
		var unreached []chat.PersonID
		unreached, err = c.Ask(ctx, e.Subject, keyOf(r), []chat.PersonID{r.Recipient})
		if len(unreached) > 0 {
			err = errors.Join(err, c.undelivered(ctx, r))
		}
	case e.Type == reminder.CancelledEvent && r.StoppedBy != r.Setter:
		c.Tell(ctx, r.Lang, keyOf(r)+"/cancelled", c.about(r, "reminder.notice_cancelled"), r.Setter)
	}
	return nil, err
}

// Ended implements livecard.Asking.
func (c Card) Ended(ctx context.Context, e outbox.Ending) error {
	if e.Failure == "" {
		return nil
	}
	r, err := c.reminder(ctx)
	if r == nil || err != nil {
		return err
	}
	return c.undelivered(ctx, r)
}

// undelivered tells the setter, the first time only.
func (c Card) undelivered(ctx context.Context, r *reminder.Reminder) error {
	if r.Undelivered || r.Setter == r.Recipient {
		return nil
	}
	r.Undelivered = true
	c.Tell(ctx, r.Lang, keyOf(r)+"/undelivered", c.about(r, "reminder.notice_undelivered"), r.Setter)
	return c.Reminders.Repo.SaveReminder(ctx, r)
}

// keyOf is unique to a reminder for good, even across databases.
func keyOf(r *reminder.Reminder) string {
	return r.ID.String() + "@" + strconv.FormatInt(r.SetAt.UnixNano(), 36)
}

// about fills a text that names the reminder or its people.
func (c Card) about(r *reminder.Reminder, key string) phrase.Phrase {
	return phrase.Of(key).With("reminder", r.ID.String()).With("what", r.Gist()).With("item", string(r.Item)).
		With("who", c.People.Name(r.Setter)).With("to", c.People.Name(r.Recipient)).With("by", c.People.Name(r.StoppedBy))
}

// Draw implements livecard.Card.
func (c Card) Draw(ctx context.Context, shown outbox.Card) (outbox.Drawing, error) {
	r, err := c.reminder(ctx)
	if err != nil {
		return outbox.Drawing{}, err
	}
	if r == nil {
		return outbox.Drawing{Reply: c.emptied(c.Voice(shown.Lang), phrase.Of("reminder.deleted")), Version: shown.Version + 1}, nil
	}
	lang := cmp.Or(shown.Lang, r.Lang)
	voice := c.Voice(lang).In(r.Project)
	card := c.emptied(voice, c.about(r, "reminder.stop.withdrawn"))
	if r.Stopped != reminder.Withdrawn {
		card = c.whole(voice, r)
	}
	return outbox.Drawing{Reply: card, Lang: lang, Version: r.Version}, nil
}

func (c Card) emptied(v render.Voice, why phrase.Phrase) reply.Reply {
	return reply.Reply{Title: v.Say(phrase.Of("reminder.title.own")), Subtitle: c.firing.Reminder.String(), Tone: reply.Over, Blocks: []reply.Block{reply.Text(v.Say(why))}}
}

func (c Card) whole(v render.Voice, r *reminder.Reminder) reply.Reply {
	title := "reminder.title.from"
	if r.Nudge {
		title = "reminder.title.nudge"
	} else if r.Setter == r.Recipient {
		title = "reminder.title.own"
	}
	card := reply.Reply{Title: v.Say(c.about(r, title)), Subtitle: r.ID.String(), Tone: reply.Asking}
	card.Preview = v.Say(phrase.Of("value.field").With("label", card.Title).With("value", r.Gist()))
	if r.Text != "" {
		card.Blocks = append(card.Blocks, reply.Heading(r.Text))
	}
	// The item is shown as it is now, and so only to one who may still see it.
	if library := c.VisibleTo(r.Recipient).Project(r.Project); library != nil {
		card.Subtitle += v.Say(phrase.Of("separator.details")) + library.Name
		if item := library.Item(r.Item); item != nil {
			card.Blocks = append(card.Blocks, reply.Text(v.Say(c.describe(item))))
		}
	}
	if outcome := c.outcome(r); !outcome.IsZero() {
		card.Tone, card.Blocks = reply.Over, append(card.Blocks, reply.Text(v.Say(outcome)))
	}
	card.Blocks = append(card.Blocks, reply.Note(v.Say(c.origin(r))))
	if buttons := c.buttons(v, r); len(buttons) > 0 {
		card.Blocks = append(card.Blocks, buttons)
	}
	if r.Repeat != "" {
		card.Typed = v.Say(c.about(r, "reminder.typed"))
	}
	return card
}

func (c Card) describe(item *project.Item) phrase.Phrase {
	var details []phrase.Phrase
	for _, field := range []project.Field{project.FieldOf(project.StatusSlot), project.FieldOf(project.AssigneeSlot), project.FieldOf(project.DueSlot)} {
		if value := field.Get(item); value != "" {
			details = append(details, phrase.Of("value.field").Nest("label", field.Slot.Label()).Nest("value", field.Show(value, c.People)))
		}
	}
	return phrase.Of("reminder.item").With("item", item.Label()).Nest("details", details...)
}

// outcome says what has become of this firing, or nothing while it waits for its recipient.
func (c Card) outcome(r *reminder.Reminder) phrase.Phrase {
	switch {
	case r.Stopped != "":
		return phrase.Of("reminder.stopped").Nest("why", c.about(r, "reminder.stop."+string(r.Stopped)))
	case c.firing.N < r.Fired:
		return phrase.Of("reminder.superseded")
	case r.Snoozed:
		return phrase.Of("reminder.snoozed").Nest("at", c.moment(r.Next))
	}
	return phrase.Phrase{}
}

// lateAfter is how far behind its time a reminder must be to say so.
const lateAfter = 5 * time.Minute

// origin is the small print: who set the reminder, and for when.
func (c Card) origin(r *reminder.Reminder) phrase.Phrase {
	details := []phrase.Phrase{c.about(r, "reminder.set_by").With("at", r.SetAt.In(c.Now.Location()).Format("01-02 15:04"))}
	if r.Repeat != "" {
		details = append(details, r.Repeat.Show())
	}
	if c.firing.N == r.Fired && r.FiredAt.Sub(r.DueAt) > lateAfter {
		details = append(details, phrase.Of("reminder.late").Nest("at", c.moment(r.DueAt)))
	}
	return phrase.Of("value.details").Nest("details", details...)
}

func (c Card) moment(t time.Time) phrase.Phrase {
	return project.MomentOf(t.In(c.Now.Location())).Show()
}

func (c Card) buttons(v render.Voice, r *reminder.Reminder) (row reply.Buttons) {
	if c.outcome(r).IsZero() {
		for i, snooze := range snoozes {
			value := chat.Value{Action: snoozeAction, Subject: c.firing.String(), N: strconv.Itoa(i + 1)}
			row = append(row, reply.Button{Label: v.Say(phrase.Of(snooze.label)), Value: value})
		}
	}
	if r.Waiting() && c.firing.N == r.Fired {
		row = append(row, reply.Button{Label: v.Say(phrase.Of("reminder.button.stop")), Style: reply.Danger, Value: chat.Value{Action: stopAction, Subject: c.firing.String()}})
	}
	return row
}
