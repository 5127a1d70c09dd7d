package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"larkgate/internal/action"
	"larkgate/render/phrase"
)

// ErrFenced is returned to a worker whose claim on a step has been taken over.
var ErrFenced = errors.New("the step has a newer claim")

// Claim is the right to apply one step. A call outside commits its claim, its
// attempt, its answer and [Service.Settle] one by one: a crash between any two is mended by the next claim.
type Claim struct {
	Plan      ID
	Step      int
	Fence     int64
	Operation action.Code
}

// Advance runs the plan's next steps, and reports whether there is more to do. A
// step outside the gateway cannot share a transaction, so it is only claimed.
//
// The plan is loaded and saved whole, so a long one takes several steps at a
// time. That keeps its cost linear, and lets other writers in between.
func (s Service) Advance(ctx context.Context, id ID) (outside *Claim, more bool, err error) {
	p, err := s.Repo.Plan(ctx, id)
	if err != nil || p.State != Running {
		return nil, false, err
	}
	next := p.Numbers(Claimed, Ready)
	if p.Step(next[0]).Operation.Outside() {
		return new(p.claim(next[0])), true, s.save(ctx, p)
	}
	share := (p.Size() + action.MaxSteps - 1) / action.MaxSteps
	err = s.run(ctx, p, next[:min(len(next), share)])
	return nil, err == nil && p.State == Running, err
}

// run applies the steps, as far as the first that is outside the gateway.
func (s Service) run(ctx context.Context, p *Plan, numbers []int) error {
	needs := p.Needs()
	for _, n := range numbers {
		if p.Step(n).Operation.Outside() {
			break
		}
		p.claim(n)
		if err := s.apply(ctx, p, n, needs[n]); err != nil {
			return err
		}
		if err := s.conclude(ctx, p, n); err != nil {
			return err
		}
	}
	return s.report(ctx, p)
}

// quick reports whether the plan is short enough to run while somebody waits.
func (p *Plan) quick() bool {
	slow := func(s Step) bool { return s.Operation.Outside() || s.Operation.Spec().Lengthy }
	return p.Size() <= action.MaxSteps && !slices.ContainsFunc(p.Steps, slow)
}

// claim takes step n, raising its fence.
func (p *Plan) claim(n int) Claim {
	p.moveSteps([]int{n}, Claimed)
	p.Step(n).Fence++
	return Claim{Plan: p.ID, Step: n, Fence: p.Step(n).Fence, Operation: p.Step(n).Operation}
}

func (s Service) claimed(ctx context.Context, c Claim) (*Plan, error) {
	p, err := s.Repo.Plan(ctx, c.Plan)
	if err != nil {
		return nil, err
	}
	if step := p.Step(c.Step); step.State != Claimed || step.Fence != c.Fence {
		return nil, ErrFenced
	}
	return p, nil
}

// unsettled returns the plan if the claim stands and the step has neither a receipt nor a failure.
func (s Service) unsettled(ctx context.Context, c Claim) (*Plan, error) {
	p, err := s.claimed(ctx, c)
	if err != nil {
		return nil, err
	}
	if ended, err := s.ended(ctx, p, c.Step); err != nil || ended {
		return nil, err
	}
	return p, nil
}

func (s Service) ended(ctx context.Context, p *Plan, n int) (bool, error) {
	receipt, err := s.Repo.Receipt(ctx, p.ID, n)
	return receipt != nil || p.Step(n).Failure != nil, err
}

// apply has step n's effect, unless it already has a receipt. The fence, the
// permissions, the effect and the receipt share this one transaction.
func (s Service) apply(ctx context.Context, p *Plan, n int, needs []int) error {
	if ended, err := s.ended(ctx, p, n); err != nil || ended {
		return err
	}
	var result action.Result
	_, prepared, err := s.recheck(ctx, p, n, needs)
	if err == nil {
		result, err = prepared.Store(ctx)
	}
	if refusal := action.AsRefusal(err); refusal != nil {
		p.Step(n).Failure = refusal
		return nil
	}
	if err != nil {
		return fmt.Errorf("applying step %d of %s: %w", n, p.ID, err)
	}
	return s.Repo.SaveReceipt(ctx, p.ID, n, Receipt{Result: result, Ref: newRef(p, n, result), At: s.Now})
}

// recheck prepares step n afresh, and refuses it unless all that it was agreed on still holds.
func (s Service) recheck(ctx context.Context, p *Plan, n int, needs []int) (call action.Call, now action.Prepared, err error) {
	version, err := p.expectedVersion(n, needs)
	if err == nil {
		call, err = s.callFor(p, n)
	}
	if err == nil {
		now, err = s.Examine(ctx, call)
	}
	if err == nil {
		err = p.unchanged(n, call.Target(), version, now.Preview)
	}
	if err == nil {
		err = s.checkSponsor(ctx, p)
	}
	if err == nil {
		err = s.checkApprover(ctx, p, p.Step(n))
	}
	return call, now, err
}

// expectedVersion is the version that step n's target should have, after the steps that it depends on.
func (p *Plan) expectedVersion(n int, needs []int) (int64, error) {
	step := p.Step(n)
	expected := step.Preview.Version
	for _, need := range needs {
		earlier := p.Step(need)
		if earlier.State != Applied {
			return 0, action.Refuse(action.Stale, phrase.Of("refusal.need_failed").Count("need", need))
		}
		if step.TargetFrom != 0 || expected < earlier.Receipt.Result.Version {
			expected = earlier.Receipt.Result.Version
		}
	}
	return expected, nil
}

// unchanged refuses step n if its target, the message that it answers or its tool is not what was shown.
func (p *Plan) unchanged(n int, target action.ItemID, version int64, now action.Preview) error {
	agreed := p.Step(n).Preview
	overtaken := now.Answers != agreed.Answers
	if agreed.Answers == "" { // format 8 did not keep it
		overtaken = now.AnswersAt.After(p.RevisedAt)
	}
	switch {
	case target != "" && now.Version != version:
		return changed(target)
	case overtaken:
		return action.Refuse(action.Stale, phrase.Of("refusal.overtaken").With("item", string(target)))
	case agreed.Contract != nil && (now.Contract.Digest != agreed.Contract.Digest || now.Contract.Risk != agreed.Contract.Risk):
		return action.Refuse(action.Stale, phrase.Of("tool.changed"))
	}
	return nil
}

func changed(item action.ItemID) error {
	return action.Refuse(action.Stale, phrase.Of("refusal.changed").With("item", string(item)))
}

func (s Service) checkApprover(ctx context.Context, p *Plan, step *Step) error {
	if step.Approver == "" && step.Risk() < action.High {
		return nil
	}
	deciders, err := s.Roster.Deciders(ctx, p.Project)
	if err == nil && !slices.Contains(eligible(deciders, p.Consenter()), step.Approver) {
		return action.Refuse(action.Denied, phrase.Of("refusal.approver_gone"))
	}
	return err
}

// callFor makes step n a call by the requester, following its reference if it has one.
func (s Service) callFor(p *Plan, n int) (action.Call, error) {
	step := p.Step(n)
	call := action.Call{Step: step.Step, Actor: p.Requester, Now: s.Now, Lang: p.Lang}
	if p.ID != 0 {
		call.Plan = p.ID.String()
	}
	if step.TargetFrom == 0 {
		return call, nil
	}
	unusable := action.Refuse(action.Invalid, phrase.Of("refusal.need_failed").Count("need", step.TargetFrom))
	if step.TargetFrom < 0 || step.TargetFrom >= n || p.Step(step.TargetFrom).Receipt == nil {
		return call, unusable
	}
	receipt, spec := p.Step(step.TargetFrom).Receipt, step.Operation.Spec()
	ref := receipt.Ref
	// The undo of a step that wrote to many items has no one target.
	intact := (ref.Item != "" || spec.Target == "" && p.Reverses(n)) && ref.Digest == ref.digest()
	kindFits := spec.Acts == "" || ref.Type == spec.Acts
	if !intact || !kindFits || ref.Sensitivity != step.Project {
		return call, unusable
	}
	call.Slots, call.Restore = step.Slots.With(spec.Target, string(ref.Item)), receipt.Result.Before
	return call, nil
}

// Settle records how the step ended, from its receipt, and ends the run after
// the last step.
func (s Service) Settle(ctx context.Context, c Claim) error {
	p, err := s.claimed(ctx, c)
	if err != nil {
		return err
	}
	return s.settle(ctx, p, []int{c.Step})
}

// Abandon ends a run that keeps failing for no fault of the request. The
// requester can retry it.
func (s Service) Abandon(ctx context.Context, id ID) error {
	p, err := s.Repo.Plan(ctx, id)
	if err != nil || p.State != Running {
		return err
	}
	return s.settle(ctx, p, p.Numbers(Claimed, Ready))
}

func (s Service) settle(ctx context.Context, p *Plan, numbers []int) error {
	for _, n := range numbers {
		if err := s.conclude(ctx, p, n); err != nil {
			return err
		}
	}
	return s.report(ctx, p)
}

// conclude gives step n the state that it has ended in. One item among many that
// is refused is skipped, so that the plan does not wait for a retry.
func (s Service) conclude(ctx context.Context, p *Plan, n int) (err error) {
	step, state := p.Step(n), Failed
	step.Receipt, err = s.Repo.Receipt(ctx, p.ID, n)
	switch {
	case err != nil:
		return err
	case step.Receipt != nil:
		state, step.Run = Applied, p.Nonce
	case step.Unanswered > 0:
		state = Unknown
		if step.Failure != nil && step.Failure.Reason != action.Unsure {
			step.Failure = nil // it is about a later attempt, and says nothing of this
		}
	case step.Failure == nil:
		step.Failure = action.Refuse(action.Invalid, phrase.Of("refusal.fault"))
	case step.Bulk || p.Reverses(n):
		state = Skipped
	}
	p.moveSteps([]int{n}, state)
	return nil
}

// report saves the plan, and ends its run if no step is left. Only the end is
// announced, with a step of the run, unless a tool may keep people waiting.
func (s Service) report(ctx context.Context, p *Plan) error {
	ran := 1 + slices.IndexFunc(p.Steps, func(step Step) bool { return step.Run == p.Nonce })
	event := SettledEvent
	switch {
	case p.Has(Unknown):
		event = UnknownEvent
		if err := s.doubt(ctx, p); err != nil {
			return err
		}
	case !p.Has(Ready):
		s.finish(p)
	case p.Outside() && p.Size() <= action.MaxSteps:
		return s.save(ctx, p, StepDoneEvent)
	default:
		return s.save(ctx, p)
	}
	if err := s.save(ctx, p); err != nil {
		return err
	}
	e := p.event(event)
	e.Step = ran
	s.Repo.Publish(e)
	return nil
}

func (s Service) finish(p *Plan) {
	if p.Has(Pending, Failed) {
		s.enter(p, Partial)
	} else {
		s.enter(p, Done)
	}
}
