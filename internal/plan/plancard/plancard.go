// Package plancard is a plan's live card, and the notices that go with it.
package plancard

import (
	"cmp"
	"context"
	"strconv"

	"larkgate/cards/reply"
	"larkgate/internal/chat"
	"larkgate/internal/outbox"
	"larkgate/internal/outbox/livecard"
	"larkgate/internal/plan"
	"larkgate/internal/plan/rollout"
	"larkgate/internal/project/notify"
	"larkgate/internal/queue"
	"larkgate/internal/trace"
)

// Tx is what the card uses of a transaction.
type Tx interface {
	rollout.Repo
	Plan(ctx context.Context, id plan.ID) (*plan.Plan, error)
	Decisions(ctx context.Context, id plan.ID) ([]plan.Record, error)
	Measure(ctx context.Context, m trace.Measure) error
}

// Hook follows up a step that has had its effect. The key is unique to that for good.
type Hook func(ctx context.Context, key string, p *plan.Plan, step *plan.Step) error

// Card is a plan's live card, within one transaction.
type Card struct {
	notify.Notifier
	Tx        Tx
	Batch     rollout.Policies
	AfterStep []Hook

	id plan.ID
	// key starts the key of each message that is sent.
	key string
}

// Of implements livecard.Kind.
func (c Card) Of(subject string) (_ livecard.Card, ok bool) {
	c.id, ok = plan.ParseID(subject)
	return c, ok
}

// Draw implements livecard.Card.
func (c Card) Draw(ctx context.Context, shown outbox.Card) (outbox.Drawing, error) {
	p, err := c.Tx.Plan(ctx, c.id)
	if err != nil {
		return outbox.Drawing{}, err
	}
	decisions, err := c.Tx.Decisions(ctx, c.id)
	view := plan.View{Plan: p, Decisions: decisions, Approver: shown.Decides}
	lang := cmp.Or(shown.Lang, p.Lang)
	voice, in := c.Voice(lang), &c.Project(p.Project).Project
	return outbox.Drawing{
		Reply: voice.Plan(view, in), Masked: func() reply.Reply { return voice.MaskedPlan(view, in) },
		Lang: lang, Version: p.Version, Revision: p.Revision, Nonce: p.Nonce,
		Fleeting: p.State == plan.Running, AwaitsOthers: p.State == plan.AwaitingApproval,
	}, err
}

// Ended implements livecard.Asking. The requester hears of an approver who was not reached.
func (c Card) Ended(ctx context.Context, e outbox.Ending) error {
	if e.Failure == "" {
		return nil
	}
	p, err := c.Tx.Plan(ctx, c.id)
	if err == nil {
		c.key = e.Card.String()
		c.tellRequester(ctx, p, "undelivered", undelivered(c.People, p, e.Card.Viewer))
	}
	return err
}

// Announce implements livecard.Card.
func (c Card) Announce(ctx context.Context, e queue.Event, key string) ([]chat.PersonID, error) {
	p, err := c.Tx.Plan(ctx, c.id)
	if err != nil {
		return nil, err
	}
	c.key = p.Turn + "/" + key
	current := e.State == string(p.State)
	switch e.Type {
	case plan.ApprovalEvent, plan.UnknownEvent:
		if current {
			var unreached []chat.PersonID
			unreached, err = c.Ask(ctx, e.Subject, c.key, p.Approvers)
			for _, id := range unreached {
				c.tellRequester(ctx, p, string(id), undelivered(c.People, p, id))
			}
		}
	case plan.RemindedEvent:
		reminder := about(p, "notice.remind."+string(p.State)).With("at", p.Deadline.In(c.Now.Location()).Format("01-02 15:04"))
		if current && p.State == plan.AwaitingApproval {
			c.Tell(ctx, p.Lang, c.key, reminder.With("who", c.People.Name(p.Requester)), p.Approvers...)
		} else if current {
			c.tellRequester(ctx, p, "reminder", reminder)
		}
	case plan.SettledEvent:
		err = c.settled(ctx, p, plan.State(e.State))
	default:
	}
	if err == nil && e.Step != 0 {
		err = c.ran(ctx, p, p.RanWith(e.Step))
	}
	if err == nil {
		err = c.count(ctx, p)
	}
	if err == nil && len(p.Approvers) > 0 {
		err = c.timeApprovals(ctx, p)
	}
	return c.concerned(p), err
}

// ran follows up the steps that had their effect in one run.
func (c Card) ran(ctx context.Context, p *plan.Plan, numbers []int) error {
	c.tellConcerned(ctx, p, numbers)
	for _, n := range numbers {
		for _, hook := range c.AfterStep {
			if err := hook(ctx, c.key+"/"+strconv.Itoa(n), p, p.Step(n)); err != nil {
				return err
			}
		}
	}
	return nil
}
