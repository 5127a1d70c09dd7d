package bot

import (
	"context"
	"errors"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/intent"
	"larkgate/internal/plan"
	"larkgate/internal/plan/rollout"
	"larkgate/internal/project"
	"larkgate/internal/project/notify"
	"larkgate/internal/trace"
	"larkgate/render"
	"larkgate/render/phrase"
	"larkgate/session"
)

// prepare previews one plan for each project that the writes touch. If an
// operation refuses a step, it asks or explains, and returns none.
func (t *turn) prepare(ctx context.Context, reading intent.Reading, r intent.Resolved) ([]*plan.Plan, error) {
	t.meetSpeaker(ctx)
	steps := slices.Clone(r.Steps)
	var plans []*plan.Plan
	members := map[*plan.Plan][]int{} // the index in steps of each of a plan's writes
	for i, step := range steps {
		if !writes(step) && step.TargetFrom == 0 {
			continue
		}
		home := step.Project
		if step.TargetFrom != 0 {
			home = steps[step.TargetFrom-1].Project // a read waits with the write that it follows
		}
		at := slices.IndexFunc(plans, func(p *plan.Plan) bool { return p.Project == home })
		if at < 0 {
			at, plans = len(plans), append(plans, t.newPlan(home))
			plans[at].Unread, plans[at].Asides = clipped(reading.Words(false)), clipped(reading.Words(true))
			plans[at].Why = phrase.Clip(reading.Why, plan.MaxReason)
		}
		p := plans[at]
		steps[i].TargetFrom = slices.Index(members[p], step.TargetFrom-1) + 1
		if !writes(step) {
			p.Afterwards = append(p.Afterwards, steps[i])
			continue
		}
		members[p] = append(members[p], i)
		if step.Operation.Takes(project.EnrolSlot) {
			steps[i].Slots = t.withMembers(ctx, step.Slots)
		}
	}

	for _, p := range plans {
		var own []action.Step
		for _, i := range members[p] {
			own = append(own, steps[i])
		}
		err := t.read(ctx, func(tx Tx) error { return tx.PlansAmong(t.people, t.Now).Prepare(ctx, p, own) })
		if refused, ok := errors.AsType[*plan.StepError](err); ok {
			t.objection(r.Steps, members[p][refused.Step-1], refused.Refusal)
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		if t.withdrew != nil {
			p.Succeed(t.withdrew)
		}
		for n, i := range members[p] {
			t.trace.Steps[i].Slots = p.Steps[n].Slots // with the operation's defaults
		}
	}
	return plans, nil
}

func (t *turn) newPlan(in project.ID) *plan.Plan {
	return &plan.Plan{
		Turn: t.event.ID, Lang: t.trace.Lang, Late: t.late, Confidential: t.confidential,
		Scope: plan.Scope{Tenant: t.event.Tenant, Project: in, Conversation: t.event.Conversation, Requester: t.speaker.ID},
	}
}

// withMembers adds the group's members, whom binding offers to enrol.
func (t *turn) withMembers(ctx context.Context, slots action.Slots) action.Slots {
	members, err := through(ctx, t, t.bot.Gates.Messages, func() ([]chat.User, error) { return t.bot.Feishu.Members(ctx, chat.ID(slots[project.ChatSlot])) })
	if err != nil {
		t.bot.Log.Warn("member list not read", "turn", t.event.ID, "error", err)
		t.tell(phrase.Of("notice.members_unreadable"))
	}
	ids := make([]string, len(members))
	for i, member := range members {
		ids[i] = string(t.meet(member).ID)
	}
	return slots.Adding(project.PeopleSlot, ids...)
}

// objection passes an operation's refusal on: as a question if an answer would end it.
func (t *turn) objection(steps []action.Step, i int, refusal *action.Refusal) {
	step := steps[i]
	if refusal.Reason != action.Incomplete {
		t.refuse(step, refusal)
		if len(steps) > 1 {
			t.send(t.concerning(steps), t.voice().Text(phrase.Of("notice.none_drafted").Nest("steps", render.Gists(steps)...)))
		}
		return
	}
	t.tellAdmins(step.Project, refusal)
	for slot, value := range refusal.Settled {
		t.trace.Steps[i].Slots = t.trace.Steps[i].Slots.With(slot, value)
	}
	steps = slices.Clone(steps)
	steps[i].Slots = step.Slots.With(refusal.Slot, "")
	t.ask(steps, []session.Question{{About: session.MissingSlot, Step: i, Slot: refusal.Slot, Worded: true}}, refusal.Why)
}

func (t *turn) refuse(step action.Step, refusal *action.Refusal) {
	t.trace.Outcome = trace.Answered
	if refusal.Reason == action.Denied {
		t.trace.Outcome = trace.Denied
	}
	t.tellAdmins(step.Project, refusal)
	t.send(t.concerning([]action.Step{step}), t.voice().Text(refusal.Why))
}

// tellAdmins reports a gap in the project's set-up, at most once a day for each gap.
func (t *turn) tellAdmins(in project.ID, refusal *action.Refusal) {
	if !refusal.ForAdmins.IsZero() {
		t.then(func(ctx context.Context) error {
			notify.Notifier{Snapshot: t.Snapshot, Outbox: t.tx, Wording: t.bot.Wording}.ReportGap(ctx, t.trace.Lang, in, refusal.ForAdmins)
			return nil
		})
	}
}

// open stores the plans and shows their cards. A lone write asked for at
// execute has the requester's consent already, unless its risk is medium.
func (t *turn) open(plans []*plan.Plan, goAhead intent.GoAhead) {
	first := plans[0].Steps[0]
	lone := len(plans) == 1 && len(plans[0].Steps) == 1 && !first.Bulk // nobody has seen what a filter found
	consented := goAhead.Given() && lone && first.Risk() != action.Medium
	t.memory.Draft, t.memory.Focus = t.event.ID, ""
	if len(plans[0].Steps) == 1 {
		t.memory.Focus = first.Target()
	}
	for _, prepared := range plans {
		about := t.concerningPlan(prepared)
		prepared.Home, _ = t.addressFor(about)
		prepared.AtOnce = consented && first.Risk() == action.Low
		t.then(func(ctx context.Context) error {
			service := t.tx.Plans(t.Now)
			p, err := service.Open(ctx, prepared)
			if err == nil && len(p.Steps) > 1 {
				err = t.tx.Count(ctx, p.Project, rollout.Offered)
			}
			if err != nil {
				return err
			}
			if consented {
				ruling, err := service.Decide(ctx, p.ID, plan.Decision{Kind: plan.Confirm, By: t.principal(), Seen: p.Seen()})
				if err != nil {
					return err
				}
				p = ruling.Plan
				if ruling.Verdict == plan.Refused {
					t.send(about, t.voice().Text(ruling.Why))
				}
			}
			t.trace.Plan, t.trace.Outcome = p.ID, trace.OutcomeOf(p)
			t.show(about, p.ID.String(), false)
			return nil
		})
	}
}

// revise changes a live draft, and shows it again where the person is reading.
func (t *turn) revise(draft *plan.Plan, steps []action.Step) {
	edits := map[int]action.Slots{}
	for i, step := range steps {
		edits[i+1] = step.Slots
	}
	t.memory.Last.Turn, t.memory.Draft = draft.Turn, draft.Turn
	t.then(func(ctx context.Context) error {
		ruling, err := t.tx.Plans(t.Now).Decide(ctx, draft.ID, plan.Decision{Kind: plan.Edit, By: t.principal(), Seen: draft.Seen(), Edits: edits})
		if err != nil {
			return err
		}
		t.conclude(ruling)
		if ruling.Verdict == plan.Accepted {
			t.show(t.concerning(steps), draft.ID.String(), false)
		} else {
			t.send(t.concerning(steps), t.voice().Text(t.verdictOf(ruling, plan.Edit)))
		}
		return nil
	})
}
