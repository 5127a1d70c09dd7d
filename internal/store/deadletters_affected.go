package store

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"larkgate/internal/chat"
	"larkgate/internal/console/review"
	"larkgate/internal/diagnosis"
	"larkgate/internal/handoff"
	"larkgate/internal/outbox"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/queue"
	"larkgate/internal/relay"
	"larkgate/internal/reminder"
)

// addAffected works out whom a dead letter leaves waiting. What cannot be read may be
// the very reason that the job failed, so it only leaves the letter without them.
func (tx *Tx) addAffected(ctx context.Context, letter *review.DeadLetter, job queue.Job) {
	switch letter.Queue {
	case queue.Inbox:
		var e chat.Event
		_ = job.Decode(&e)
		letter.People = append(letter.People, chat.PersonID(e.Sender))
		if e.Kind == chat.Joined || e.Kind == chat.Resigned {
			for _, user := range e.People {
				letter.People = append(letter.People, chat.PersonID(user.OpenID))
			}
		}
		if !e.Conversation.Direct && e.Kind != chat.Resigned && e.Kind != chat.Reacted {
			letter.Group = e.Conversation.Chat
		}
	case queue.Outbox:
		var d outbox.Delivery
		_ = job.Decode(&d)
		letter.Subject, letter.Affected = d.Card.Subject, tx.readersOf(ctx, d)
	case queue.Mirror:
		id, _ := strconv.ParseInt(job.Lane, 10, 64)
		letter.Project = project.ID(id)
	case queue.Relays:
		letter.Subject, letter.Affected = letter.Key, tx.concernedWith(ctx, letter.Key)
	default:
		letter.Affected = tx.concernedWith(ctx, job.Lane)
		if letter.People != nil {
			letter.Subject = job.Lane
		}
	}
	letter.People = slices.DeleteFunc(letter.People, func(id chat.PersonID) bool { return id == "" })
}

// readersOf returns whom a delivery is for. In a group, that is above all the person who asked.
func (tx *Tx) readersOf(ctx context.Context, d outbox.Delivery) review.Affected {
	var asker chat.PersonID
	copies, _ := tx.Cards(ctx, d.Card.Subject)
	if i := slices.IndexFunc(copies, func(c outbox.Card) bool { return c.CardKey == d.Card }); i >= 0 {
		d.To, asker = copies[i].To, copies[i].Viewer
	} else if turn, err := tx.Turn(ctx, cmp.Or(d.Turn, string(d.To.ReplyTo))); err == nil {
		asker = turn.Person
	}
	if d.To.User != "" {
		return review.Affected{People: []chat.PersonID{chat.PersonID(d.To.User)}}
	}
	return review.Affected{People: []chat.PersonID{asker}, Group: d.To.Chat}
}

// concernedWith returns whose plan, role message, diagnosis, agent's answer, reminder or source something is.
func (tx *Tx) concernedWith(ctx context.Context, subject string) review.Affected {
	if id, ok := plan.ParseID(subject); ok {
		if p, err := tx.Plan(ctx, id); err == nil {
			return review.Affected{People: []chat.PersonID{p.Requester}, Project: p.Project}
		}
	}
	if id, ok := handoff.ParseID(subject); ok {
		if m, err := tx.Message(ctx, id); err == nil {
			return review.Affected{People: append([]chat.PersonID{m.From}, m.To...), Project: m.Project}
		}
	}
	if id, ok := diagnosis.ParseID(subject); ok {
		if run, err := tx.Run(ctx, id); err == nil {
			return review.Affected{People: []chat.PersonID{run.Asker}, Project: run.Project}
		}
	}
	if id, ok := relay.ParseID(subject); ok {
		if x, err := tx.Exchange(ctx, id); err == nil {
			return review.Affected{People: []chat.PersonID{x.Asker}}
		}
	}
	if id, ok := reminder.ParseID(subject); ok {
		if r, err := tx.Reminder(ctx, id); err == nil {
			return review.Affected{People: []chat.PersonID{r.Setter, r.Recipient}}
		}
	}
	source := subject[strings.LastIndex(subject, ":")+1:] // a burst of signals ends in its source
	in, _ := one[project.ID](ctx, tx, `SELECT project_id FROM items WHERE id = $1`, source)
	return review.Affected{Project: in}
}
