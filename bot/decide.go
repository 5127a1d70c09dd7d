package bot

import (
	"context"
	"errors"
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/intent"
	"larkgate/internal/plan"
	"larkgate/internal/trace"
	"larkgate/internal/txn"
	"larkgate/render"
	"larkgate/render/phrase"
	"larkgate/session"
)

// decide carries out a typed word on a plan.
func (t *turn) decide(ctx context.Context, d intent.Decision) (err error) {
	if d.Action == "show" && d.Plan == 0 {
		return t.showWaiting(ctx)
	}
	id, kind := plan.ID(d.Plan), plan.Kind(d.Action)
	if ran := t.justRan(); id == 0 && d.Undoes && ran != nil {
		id = ran.ID
	}
	if id == 0 {
		id, err = t.onlyDraft(ctx, d)
	}
	if id == 0 {
		return err
	}
	view, err := txn.Get(ctx, t.bot.Store, func(tx Tx) (plan.View, error) { return tx.Plans(t.Now).View(ctx, id, t.principal()) })
	if errors.Is(err, plan.ErrNotFound) {
		t.trace.Outcome = trace.Denied
		t.tell(phrase.Of("verdict.hidden"))
		return nil
	}
	if err != nil {
		return err
	}

	t.trace.Confided = view.Private() // the trace will hold its steps
	about := t.concerningPlan(view.Plan)
	if d.Undoes && view.Undoable(t.Now) {
		kind = plan.Undo
	}
	consents := slices.Contains([]plan.Kind{plan.Confirm, plan.Approve, plan.Retry, plan.Undo, plan.Happened, plan.NotHappened}, kind)
	unseen, err := t.unseen(ctx, view, kind)
	if err != nil {
		return err
	}
	showInstead := func(why phrase.Phrase) {
		t.conclude(plan.Ruling{Verdict: plan.Outdated, Plan: view.Plan})
		if view.State == plan.Draft {
			t.trace.Outcome = trace.Drafted
		}
		t.tell(why)
		t.show(about, view.ID.String(), view.Approver)
	}
	standing, hasRun := t.state.Standing, !view.State.Live() && view.Has(plan.Applied)
	switch {
	case d.Action == "show":
		t.show(about, view.ID.String(), view.Approver)
	case d.Undoes && kind != plan.Undo && hasRun:
		t.conclude(plan.Ruling{Verdict: plan.Outdated, Plan: view.Plan})
		t.send(about, t.voice().Text(phrase.Of("refusal.not_undoable").With("plan", view.ID.String())))
	case (kind == plan.Confirm || kind == plan.Undo) && standing.Ceiling == boundary.Recommendation:
		t.describe(standing, view.Asked())
		t.tell(phrase.Of("notice.nothing_changed"), phrase.Of("limit.how_to_lift"))
	case consents && t.late:
		showInstead(phrase.Of("notice.late_consent"))
	case !unseen.IsZero():
		showInstead(unseen)
	default:
		t.rule(view.Plan, plan.Decision{Kind: kind, Seen: view.Seen(), Reason: d.Reason})
	}
	return nil
}

// onlyDraft returns the one plan that a bare "确认" or "取消" can mean. If there is
// not exactly one, it says so or asks, and returns 0.
func (t *turn) onlyDraft(ctx context.Context, d intent.Decision) (plan.ID, error) {
	active, err := t.activePlans(ctx, t.principal())
	if err != nil {
		return 0, err
	}
	own := slices.DeleteFunc(active, func(v plan.View) bool {
		withdrawable := d.Action == string(plan.Cancel) && v.State.Waiting()
		askedHere := v.Confirms && v.AskedIn(t.event.Conversation)
		decidable := v.State == plan.Draft || withdrawable
		return !askedHere || !decidable
	})
	if drafts := slices.DeleteFunc(slices.Clone(own), func(v plan.View) bool { return v.State != plan.Draft }); len(drafts) > 0 {
		own = drafts
	}
	justShown := t.memory.Last != nil && len(own) == 1 && t.memory.Last.Turn == own[0].Turn
	only := len(own) == 1
	if only && own[0].Proposed() {
		// They did not ask for it, so the word may well be for any other card, or for whatever was said since.
		waiting, err := t.waiting(ctx)
		if err != nil {
			return 0, err
		}
		asked := t.memory.Relay != nil && t.Now.Sub(t.memory.Relay.At) < followWithin || t.memory.Last != nil && len(t.memory.Last.Open) > 0
		latest := own[0].CreatedAt.After(t.spokeBefore) && !asked
		only = latest && !slices.ContainsFunc(waiting, func(a awaited) bool { return a.subject != own[0].ID.String() })
	}
	switch {
	case only && (!d.Casual || justShown):
		return own[0].ID, nil
	case len(own) == 0 && d.Casual:
		waiting, err := t.waiting(ctx)
		if len(waiting) > 0 {
			t.tell(phrase.Of("notice.ok_but_waiting"))
		} else {
			t.tell(phrase.Of("notice.ok"))
		}
		return 0, err
	case len(own) == 0:
		t.trace.Outcome = trace.Clarify
		t.tell(phrase.Of("ask.no_draft"))
		return 0, nil
	}

	t.trace.Outcome, t.memory.Last = trace.Clarify, &session.Request{Turn: t.event.ID}
	lines := []phrase.Phrase{phrase.Of("ask.which_draft." + d.Action)}
	about := own[0].Project
	for _, v := range own[:min(len(own), action.MaxSteps)] {
		lines = append(lines, planLine(v.Plan))
		says := t.voice().Say(phrase.Of("option."+d.Action+".says").With("plan", v.ID.String()))
		t.trace.Options = append(t.trace.Options, session.Option{Label: says, Says: says})
		if v.Project != about || v.Confidential {
			about = private
		}
	}
	t.send(about, t.voice().Question(lines, t.trace.Options, t.event.ID, !t.event.Conversation.Direct))
	return 0, nil
}

func planLine(p *plan.Plan) phrase.Phrase {
	return phrase.Of("value.details").Nest("details", phrase.Text(p.ID.String()), phrase.Of("plan."+string(p.State)), render.Headline(p))
}

// rule makes a typed decision, and answers in words unless the outcome soon will.
func (t *turn) rule(p *plan.Plan, d plan.Decision) {
	home, _ := t.addressFor(t.concerningPlan(p))
	d.By, d.Typed = t.principal(), &home
	t.then(func(ctx context.Context) error {
		ruling, err := t.decideOn(ctx, p.ID, d)
		if err != nil {
			return err
		}
		t.conclude(ruling)
		if ruling.Verdict != plan.Accepted || ruling.Plan.State != plan.Running || d.Kind == plan.Approve {
			t.send(t.concerningPlan(p), t.voice().Text(t.verdictOf(ruling, d.Kind)))
		}
		return nil
	})
}

// decideOn passes a decision to the plan service, unless the project has since
// stepped back from multi-step plans. Those can then only be read, cancelled or closed.
func (t *turn) decideOn(ctx context.Context, id plan.ID, d plan.Decision) (plan.Ruling, error) {
	service := t.tx.Plans(t.Now)
	p, err := t.tx.Plan(ctx, id)
	consents := d.Kind == plan.Confirm || d.Kind == plan.Retry || d.Kind == plan.Approve
	if err == nil && consents && t.steppedBack(p) {
		if _, err := service.View(ctx, id, d.By); err == nil { // anyone else must not learn of it
			return plan.Ruling{Verdict: plan.Refused, Plan: p, Why: phrase.Of("refusal.stepped_back")}, nil
		}
	}
	return service.Decide(ctx, id, d)
}

// conclude puts a ruling on the trace.
func (t *turn) conclude(ruling plan.Ruling) {
	t.trace.Outcome = trace.Denied
	if ruling.Verdict == plan.Hidden {
		return
	}
	p, limits := ruling.Plan, boundary.Limits{}
	switch ruling.Verdict {
	case plan.Accepted:
		t.trace.Outcome, t.moved = trace.OutcomeOf(p), true
		if p.State != plan.Draft {
			limits.Wish = boundary.Execute
		}
	case plan.Outdated, plan.Lapsed:
		t.trace.Outcome = trace.Unchanged
	default:
	}
	t.trace.Plan = p.ID
	t.describe(limits, p.Asked())
}

func (t *turn) verdictOf(ruling plan.Ruling, kind plan.Kind) phrase.Phrase {
	switch p := ruling.Plan; ruling.Verdict {
	case plan.Hidden:
		return phrase.Of("verdict.hidden")
	case plan.NotYours:
		return phrase.Of("verdict.not_yours")
	case plan.Lapsed:
		return phrase.Of("verdict.expired")
	case plan.Refused:
		return ruling.Why
	case plan.Outdated:
		if p.State == plan.Expired {
			return phrase.Of("verdict.expired")
		}
		return phrase.Of("verdict.outdated").Nest("state", phrase.Of("plan."+string(p.State)))
	default:
		if p.State == plan.AwaitingApproval {
			return phrase.Of("card.asked").Nest("people", phrase.Texts(t.people.Names(p.Approvers))...)
		}
		if kind == plan.Approve && p.Proposal.OwnStep {
			return phrase.Of("proposal.approved")
		}
		if kind.Runs() && p.State != plan.Running {
			return phrase.Of("verdict.ran."+string(kind)).With("plan", p.ID.String())
		}
		return phrase.Of("verdict."+string(kind)).With("plan", p.ID.String())
	}
}

// steppedBack reports whether a plan waits with more steps than its project now allows together.
func (t *turn) steppedBack(p *plan.Plan) bool {
	waitingBatch := len(p.Steps) > 1 && p.State.Waiting() && !p.Undone()
	return waitingBatch && t.bot.Batch.Admit(p.Asked()) < len(p.Steps)
}

// justRan returns the plan of the speaker's last request, if it has had an
// effect and they have asked for nothing since.
func (t *turn) justRan() *plan.Plan {
	if t.ran == nil || t.memory.Last == nil || t.memory.Last.Turn != t.ran.Turn {
		return nil
	}
	return t.ran
}

// tooLateToCorrect says that a correction leaves the write as it ran.
func (t *turn) tooLateToCorrect(p *plan.Plan) {
	lines := []phrase.Phrase{phrase.Of("notice.already_ran").With("plan", p.ID.String()).Nest("what", render.Headline(p))}
	if p.Undoable(t.Now) {
		lines = append(lines, phrase.Of("notice.how_to_undo").With("plan", p.ID.String()))
	}
	t.send(t.concerningPlan(p), t.voice().Text(lines...))
}
