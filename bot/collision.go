package bot

import (
	"context"
	"maps"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/intent"
	"larkgate/internal/plan"
	"larkgate/internal/queue"
	"larkgate/internal/trace"
	"larkgate/render"
	"larkgate/render/phrase"
	"larkgate/session"
)

// collide looks for a live plan in the way, and reports whether it dealt with
// the request. Nothing makes a twin: the speaker's own draft is shown again or
// changed, and any other plan is shown beside the new request, if its readers may see it.
func (t *turn) collide(ctx context.Context, reading intent.Reading, r intent.Resolved, plans []*plan.Plan) (bool, error) {
	if reading.Insists {
		return false, nil
	}
	var p, other *plan.Plan
	err := t.read(ctx, func(tx Tx) (err error) {
		p, other, err = t.inTheWay(ctx, tx, plans)
		return err
	})
	if err != nil {
		return false, err
	}
	if other == nil {
		t.keepClear(plans)
		return false, nil
	}
	own := other.Requester == t.speaker.ID && other.Conversation.Key() == t.event.Conversation.Key()
	t.meetPlan(r, p, other, own && len(plans) == 1 && len(p.Afterwards) == 0)
	return true, nil
}

// inTheWay returns the first of the plans that a live one collides with, and that one.
func (t *turn) inTheWay(ctx context.Context, tx Tx, plans []*plan.Plan) (p, other *plan.Plan, err error) {
	live, err := tx.Plans(t.Now).Nearby(ctx, t.visible.IDs(), plans)
	if err != nil {
		return nil, nil, err
	}
	live = slices.DeleteFunc(live, func(other *plan.Plan) bool { return other.Personal() && other.Requester != t.speaker.ID })
	for _, p := range plans {
		for _, other := range live {
			replaced := t.withdrew != nil && t.withdrew.ID == other.ID
			hidden := other.Project == 0 && other.Requester != t.speaker.ID
			if !replaced && !hidden && len(other.Collisions(p.Asked())) > 0 {
				return p, other, nil
			}
		}
	}
	return nil, nil, nil
}

// keepClear looks again as the turn commits, since a group's people are answered
// side by side. If somebody has just asked for the same, the turn starts over and meets their plan.
func (t *turn) keepClear(plans []*plan.Plan) {
	if t.event.Conversation.Direct {
		return
	}
	t.then(func(ctx context.Context) error {
		if _, err := t.tx.Value(ctx, "drafting/"+string(t.event.Conversation.Chat)); err != nil {
			return err
		}
		_, other, err := t.inTheWay(ctx, t.tx, plans)
		if other != nil {
			return queue.Later(0)
		}
		return err
	})
}

func (t *turn) meetPlan(r intent.Resolved, p, other *plan.Plan, own bool) {
	twin := slices.EqualFunc(p.Asked(), other.Asked(), action.Step.Same)
	step, earlier := p.Steps[0], other.Steps[0]
	single := len(p.Steps) == 1 && len(other.Steps) == 1 && other.State == plan.Draft
	consented := r.GoAhead.Given() && step.Risk() != action.Medium
	amends := step.Operation == earlier.Operation && !step.Operation.Spec().Standalone
	switch {
	case own && twin && single && consented:
		t.rule(other, plan.Decision{Kind: plan.Confirm, Seen: other.Seen()})
	case own && twin:
		t.trace.Plan, t.trace.Outcome = other.ID, trace.OutcomeOf(other)
		t.memory.Last.Turn, t.memory.Draft = other.Turn, other.Turn
		t.show(t.concerningPlan(other), other.ID.String(), false)
	case own && single && amends:
		merged := step.Step
		merged.Slots = maps.Clone(earlier.Slots)
		maps.Copy(merged.Slots, step.Slots)
		t.revise(other, []action.Step{merged})
	case !t.mayQuote(other):
		t.ask(r.Steps, []session.Question{{About: session.Collision, Worded: true}},
			somebodyWaits(p, other), phrase.Of("ask.collision_new").Nest("what", render.Outline(p)), phrase.Of("ask.collision"))
	default:
		lines := []phrase.Phrase{
			phrase.Of("ask.collision_live").With("plan", other.ID.String()).With("who", t.people.Name(other.Requester)).
				Nest("state", phrase.Of("plan."+string(other.State))).Nest("what", render.Outline(other)),
			phrase.Of("ask.collision_new").Nest("what", render.Outline(p)),
		}
		if twin {
			t.send(p.Project, t.voice().Text(append(lines, phrase.Of("notice.twin"))...))
			return
		}
		if render.Listed(p) || render.Listed(other) {
			lines = append(lines, phrase.Of("ask.collision_shared").Nest("what", render.Gists(other.Collisions(p.Asked()))...))
		}
		t.ask(r.Steps, []session.Question{{About: session.Collision, Worded: true}}, append(lines, phrase.Of("ask.collision"))...)
	}
}

// mayQuote reports whether all who read a reply here could read the plan already.
func (t *turn) mayQuote(p *plan.Plan) bool {
	here := t.event.Conversation
	if p.Requester == t.speaker.ID && (here.Direct || !t.showsHere(p.Project)) {
		return true
	}
	return p.ShownIn(here.Chat)
}

// somebodyWaits tells of the other plan only what the speaker's own names.
func somebodyWaits(p, other *plan.Plan) phrase.Phrase {
	if item := other.Collisions(p.Asked())[0].Target(); item != "" {
		return phrase.Of("ask.collision_item").With("item", string(item))
	}
	return phrase.Of("ask.collision_like")
}
