package bot

import (
	"cmp"
	"context"
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/intent"
	"larkgate/internal/plan"
	"larkgate/internal/plan/rollout"
	"larkgate/internal/project"
	"larkgate/internal/trace"
	"larkgate/render"
	"larkgate/render/phrase"
	"larkgate/session"
)

func writes(step action.Step) bool { return step.Operation.Writes() }

// request carries out what the boundary allows of a message.
func (t *turn) request(ctx context.Context, reading intent.Reading, r intent.Resolved) error {
	t.memory.Last = &session.Request{Turn: t.event.ID, Steps: reading.Steps, Limits: reading.Limits, Amends: reading.Amends, Confidential: t.confidential}
	if t.visible.Project(reading.Project) != nil {
		t.memory.Project = reading.Project
	}
	if !reading.Amends {
		if admitted := t.admit(&r); !admitted {
			return nil
		}
	}
	if refused, err := t.forbidden(ctx, r.Steps); refused || err != nil {
		return err
	}
	if len(r.Questions) > 0 {
		t.ask(r.Steps, r.Questions, slices.Concat(t.takeRemarks(), t.notUnderstood(reading, r))...)
		if len(r.Blocked) > 0 && !slices.ContainsFunc(r.Steps, writes) {
			t.memory.Last.Steps = reading.Steps // the answer places the write that is to be advised on
		}
		return nil
	}

	notes := t.heldBack(reading, r)
	if !slices.ContainsFunc(r.Steps, writes) {
		return t.answer(ctx, r.Steps, slices.Concat(unreadNotes(reading), notes))
	}
	if reading.Amends && t.draft != nil {
		if lines := unreadNotes(reading); len(lines) > 0 {
			t.send(t.concerning(r.Steps), t.voice().Text(lines...))
		}
		t.revise(t.draft, r.Steps)
		return nil
	}
	r.Steps = t.withEvidence(ctx, reading, r.Steps)
	notes = slices.Concat(notes, taughtNotes(reading, r), t.takeRemarks())
	plans, err := t.prepare(ctx, reading, r)
	if err != nil || plans == nil {
		return err
	}
	now := slices.DeleteFunc(slices.Clone(r.Steps), func(step action.Step) bool { return writes(step) || step.TargetFrom != 0 })
	if err := t.answer(ctx, now, []phrase.Phrase{phrase.Of("notice.before_changes")}); err != nil {
		return err
	}
	if err := t.countResent(ctx, plans); err != nil {
		return err
	}
	if met, err := t.collide(ctx, reading, r, plans); met || err != nil {
		return err
	}
	t.open(plans, r.GoAhead)
	t.watchOffer(plans)
	if len(notes) > 0 {
		t.send(plans[0].Project, t.voice().Text(notes...))
	}
	return nil
}

func (t *turn) withdrawDraft() {
	id, about := t.draft.ID, t.concerningPlan(t.draft)
	t.withdrew, t.draft, t.memory.Draft = t.draft, nil, ""
	t.then(func(ctx context.Context) error {
		ruling, err := t.cancel(ctx, id, t.principal())
		if ruling.Verdict == plan.Accepted && err == nil {
			t.send(about, t.voice().Text(t.verdictOf(ruling, plan.Cancel)))
		}
		return err
	})
}

// admit applies the project's roll-out tier, and reports whether anything is
// left. Steps that it leaves out are named, not dropped.
func (t *turn) admit(r *intent.Resolved) bool {
	n := t.bot.Batch.Admit(r.Steps)
	if n >= len(r.Steps) {
		return true
	}
	about := r.Steps[0].Project
	if t.bot.Batch.Of(about).Tier == rollout.Shadow {
		t.trace.Shadow = r.Steps
		t.then(func(ctx context.Context) error { return t.tx.Count(ctx, about, rollout.Shadowed) })
	}
	if n == 0 {
		t.send(t.concerning(r.Steps), t.voice().Text(phrase.Of("notice.no_bulk").Nest("steps", render.Gists(r.Steps)...)))
		return false
	}
	t.send(t.concerning(r.Steps), t.voice().Text(phrase.Of("notice.one_at_a_time").Nest("rest", render.Gists(r.Steps[n:])...)))
	r.Steps = r.Steps[:n]
	r.Questions = slices.DeleteFunc(r.Questions, func(q session.Question) bool { return q.Step >= n })
	t.memory.Last.Steps = r.Steps
	t.trace.Describe(r.Steps)
	return true
}

// concerning returns the one project that the steps are about, else private.
func (t *turn) concerning(steps []action.Step) project.ID {
	revealing := slices.DeleteFunc(slices.Clone(steps), func(s action.Step) bool { return s.Operation.Spec().Public })
	if len(revealing) == 0 {
		return 0
	}
	about := revealing[0].Project
	if about == 0 || slices.ContainsFunc(revealing, func(s action.Step) bool { return s.Project != about || s.Operation.Spec().Private }) {
		return private
	}
	return about
}

// concerningPlan is [turn.concerning] for a stored plan.
func (t *turn) concerningPlan(p *plan.Plan) project.ID {
	if p.Confidential {
		t.confidential = true // the turn's record will hold its steps
		return private
	}
	return t.concerning(p.Asked())
}

// forbidden refuses a write that the speaker may not make, before any question about its details.
func (t *turn) forbidden(ctx context.Context, steps []action.Step) (refused bool, err error) {
	for _, request := range action.Requests(steps) {
		step := request[0] // each of the others is authorized when it is previewed
		makesProject := step.Operation.Spec().MakesProject
		unplaced := step.Project == 0 && !makesProject
		if !writes(step) || unplaced {
			continue
		}
		if makesProject && t.Staff.MayCreate(t.speaker) {
			t.meetSpeaker(ctx)
			continue // the settings may name someone who is not stored yet
		}
		err := t.read(ctx, func(tx Tx) error {
			return tx.PlansAmong(t.people, t.Now).Operation(step.Operation).Authorize(ctx, action.Call{Step: step, Actor: t.speaker.ID, Now: t.Now})
		})
		if refusal := action.AsRefusal(err); refusal != nil {
			t.refuse(step, refusal)
			return true, nil
		}
		if err != nil {
			return false, err
		}
	}
	return false, nil
}

// heldBack says what the limits kept from happening, where that is not plain from the answer.
func (t *turn) heldBack(reading intent.Reading, r intent.Resolved) []phrase.Phrase {
	var notes []phrase.Phrase
	if reading.Inert && len(r.Blocked) == 0 {
		notes = append(notes, phrase.Of("notice.not_a_request"))
	}
	if len(r.Blocked) == 0 {
		return notes
	}
	if slices.ContainsFunc(r.Steps, writes) {
		notes = append(notes, phrase.Of("notice.left_out").Nest("steps", render.Gists(r.Blocked)...))
	} else {
		notes = append(notes, phrase.Of("notice.nothing_changed"))
	}
	if standing := reading.Standing; standing.Ceiling == boundary.Recommendation || len(standing.Forbidden) > 0 {
		notes = append(notes, phrase.Of("limit.how_to_lift"))
	}
	return notes
}

// ask puts all the open questions at once. With several steps it lists them
// too, so that none is lost.
func (t *turn) ask(steps []action.Step, questions []session.Question, lines ...phrase.Phrase) {
	t.trace.Outcome = trace.Clarify
	t.memory.Last.Steps, t.memory.Last.Open = steps, questions
	requests := action.Requests(steps)
	if len(steps) > 1 && !slices.ContainsFunc(questions, isRemainder) {
		lines = append([]phrase.Phrase{phrase.Of("ask.understood").Nest("steps", render.Gists(steps)...)}, lines...)
	}
	about := t.concerning(steps)
	questions = distinct(steps, questions)
	for _, q := range questions {
		ownWordsOnly := len(q.Options) == 0 && len(steps) == 1 && q.About != session.Remainder && !steps[0].Operation.Spec().Private && !t.confidential
		if q.About == session.WhichProject || q.About == session.UnknownProject {
			about, t.trace.ProjectID = private, nil
		} else if about == private && ownWordsOnly {
			about = 0 // it shows nothing but the speaker's own words
		}
		if q.Worded || q.About == session.Remainder {
			continue
		}
		line := render.Ask(q, steps[q.Step])
		if len(requests) > 1 && q.About != session.WhichProject && q.About != session.WhichStep {
			line = phrase.Of("ask.for_step").Count("step", len(action.Requests(steps[:q.Step+1]))).Nest("question", line)
		}
		lines = append(lines, line)
	}
	if len(questions) == 1 {
		t.trace.Options = t.optionsFor(questions[0], steps[questions[0].Step])
	}
	t.send(about, t.voice().Question(lines, t.trace.Options, t.event.ID, !t.event.Conversation.Direct))
}

// distinct leaves one of the questions that the steps of a change in bulk share.
func distinct(steps []action.Step, questions []session.Question) []session.Question {
	var kept []session.Question
	for _, q := range questions {
		repeats := slices.ContainsFunc(kept, func(k session.Question) bool {
			return steps[k.Step].Bulk && steps[q.Step].Bulk && k.About == q.About && k.Slot == q.Slot && k.Words == q.Words
		})
		if !repeats {
			kept = append(kept, q)
		}
	}
	return kept
}

// outline words one request. A change in bulk is named by its first few items.
func (t *turn) outline(request []action.Step) phrase.Phrase {
	if len(request) > 1 {
		return render.Gists(request)[0]
	}
	return t.presenter().Outline(request[0])
}

func (t *turn) optionsFor(q session.Question, step action.Step) []session.Option {
	option := func(name string, args ...phrase.Arg) session.Option {
		return session.Option{
			Label: t.voice().Say(phrase.Phrase{Key: "option." + name, Args: args}),
			Says:  t.voice().Say(phrase.Phrase{Key: "option." + name + ".says", Args: args}),
		}
	}
	switch q.About {
	case session.Remainder:
		return []session.Option{option("nearest", phrase.Arg{Name: "reading", Parts: phrase.Each(action.Requests(t.memory.Last.Steps), t.outline)}), option("drop")}
	case session.Collision:
		return []session.Option{option("anyway"), option("drop")}
	case session.Report:
		options := []session.Option{option("update")}
		if step.Slots[project.StatusSlot] == string(project.Done) {
			options = append(options, option("notify", phrase.Arg{Name: "item", Parts: []phrase.Phrase{phrase.Text(step.Target())}}))
		}
		return append(options, option("drop"))
	default:
		return q.Options
	}
}

// propose drafts steps that a command or a tool loop asked for, as far as the
// limits and the speaker's lasting ones allow.
func (t *turn) propose(ctx context.Context, limits boundary.Limits, steps ...action.Step) error {
	reading := intent.Proposal(steps, limits, t.state.Standing)
	reading.Lang = cmp.Or(t.trace.Lang, phrase.Chinese)
	resolved := intent.Resolve(reading)
	t.record(reading, resolved)
	if slices.ContainsFunc(resolved.Steps, writes) {
		return t.request(ctx, reading, resolved)
	}
	t.memory.Last = &session.Request{Turn: t.event.ID, Steps: steps, Limits: limits}
	t.send(reading.Project, t.voice().Text(append([]phrase.Phrase{phrase.Of("tool.held_back").Nest("steps", render.Gists(steps)...)}, t.heldBack(reading, resolved)...)...))
	return nil
}
