package bot

import (
	"context"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/diagnosis"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/render/phrase"
)

// notice handles the events that are not something said to the bot.
func (t *turn) notice(ctx context.Context, e action.Followup) error {
	switch e.Kind {
	case chat.BotAdded:
		t.tell(phrase.Of("welcome"))
	case chat.Recalled:
		t.then(t.withdrawRecalled)
	case chat.Reacted:
		return t.react(ctx)
	case chat.Joined:
		t.enrol()
	case chat.Resigned:
		for _, gone := range e.People {
			if person, known := t.people.Identify(gone.OpenID); known {
				t.then(func(ctx context.Context) error {
					return t.amend(ctx, person.ID, func(p *chat.Person) { p.Left = true })
				})
			}
		}
	case chat.Proposed:
		return t.takeUp(ctx, e)
	case chat.Pressed:
		return t.pressed(ctx, e)
	case chat.Deferred:
		if err := t.loadState(ctx); err != nil {
			return err
		}
		t.trace.Deferred = true
		t.trace.Describe(e.Steps)
		return t.answer(ctx, e.Steps, nil)
	default:
	}
	return nil
}

// withdrawRecalled cancels what a recalled message asked for, as its author would.
func (t *turn) withdrawRecalled(ctx context.Context) error {
	runs, err := t.tx.RunsOfTurn(ctx, string(t.event.Message))
	if err != nil {
		return err
	}
	for _, run := range runs {
		if _, err := diagnosis.Cancel(ctx, t.tx, run.ID, run.Asker, t.Now); err != nil {
			return err
		}
	}
	plans, err := t.tx.PlansOfTurn(ctx, string(t.event.Message))
	if err != nil {
		return err
	}
	for _, p := range plans {
		if _, err := t.cancel(ctx, p.ID, plan.Principal{Person: p.Requester, Tenant: p.Tenant}); err != nil {
			return err
		}
	}
	return nil
}

// cancel withdraws a plan at whatever revision it has reached.
func (t *turn) cancel(ctx context.Context, id plan.ID, by plan.Principal) (plan.Ruling, error) {
	p, err := t.tx.Plan(ctx, id)
	if err != nil {
		return plan.Ruling{}, err
	}
	return t.tx.Plans(t.Now).Decide(ctx, id, plan.Decision{Kind: plan.Cancel, By: by, Seen: p.Seen()})
}

// enrol makes those who join a group members, if its project chose that.
func (t *turn) enrol() {
	group := t.event.Conversation.Chat
	library := t.BoundTo(group)
	if library == nil || !slices.Contains(library.EnrolChats, group) {
		return
	}
	var joiners []chat.PersonID
	for _, seen := range t.event.People {
		person := t.meet(seen)
		t.learn(person)
		joiners = append(joiners, person.ID)
	}
	t.then(func(ctx context.Context) error {
		p, err := t.tx.Project(ctx, library.ID)
		if err != nil || !slices.Contains(p.EnrolChats, group) {
			return err
		}
		for _, id := range joiners {
			if !p.HasMember(id) {
				p.Grant(id, project.Member)
			}
		}
		return t.tx.SaveProject(ctx, &p)
	})
}
