package plan

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/queue"
	"larkgate/render/phrase"
)

var (
	// ErrNotFound is returned for a plan that does not exist, and for one that
	// the caller may not know of.
	ErrNotFound = errors.New("no such plan")
	// ErrConflict is returned when a turn that already has a plan asks for a different one.
	ErrConflict = errors.New("the turn already has another plan")
)

// Repo stores plans within one transaction.
type Repo interface {
	queue.Publisher
	// Plan returns a plan and, in a writing transaction, holds it until the
	// end, so that decisions on it come one at a time.
	Plan(ctx context.Context, id ID) (*Plan, error)
	PlansOfTurn(ctx context.Context, turn string) ([]*Plan, error)
	// PlansOn lists, oldest first, the plans that have one of these among their [Plan.Topics], and maybe other live ones.
	PlansOn(ctx context.Context, topics []Topic) ([]*Plan, error)
	// DuePlans lists the plans whose WakeAt has come.
	DuePlans(ctx context.Context, now time.Time) ([]ID, error)
	// SavePlan stores a plan, giving it an ID if it has none.
	SavePlan(ctx context.Context, p *Plan) error
	AppendDecision(ctx context.Context, id ID, record Record) error
	Decisions(ctx context.Context, id ID) ([]Record, error)
	// Receipt returns nil for a step that has had no effect.
	Receipt(ctx context.Context, id ID, step int) (*Receipt, error)
	// SaveReceipt fails if the step has one.
	SaveReceipt(ctx context.Context, id ID, step int, receipt Receipt) error
	// Schedule has a Runner look at the plan once the transaction has committed.
	Schedule(p *Plan)
}

// Roster says who stands where in a project, now.
type Roster interface {
	// Freeze keeps the project's roles as they are until the transaction ends.
	Freeze(ctx context.Context, id action.ProjectID) error
	IsMember(ctx context.Context, id action.ProjectID, person chat.PersonID) (bool, error)
	// Deciders lists those who may approve.
	Deciders(ctx context.Context, id action.ProjectID) ([]chat.PersonID, error)
}

// Service works on plans within one transaction, at one instant.
type Service struct {
	Repo Repo
	// Operations are all that a step may name.
	Operations []action.Provider
	Roster     Roster
	Now        time.Time
}

// Operation returns what carries a code out, or nil.
func (s Service) Operation(code action.Code) action.Operation {
	for _, provider := range s.Operations {
		if operation := provider.Operation(code); operation != nil {
			return operation
		}
	}
	return nil
}

// StepError is a refusal of one step.
type StepError struct {
	// Step counts from 1.
	Step    int
	Refusal *action.Refusal
}

func (e *StepError) Error() string { return fmt.Sprintf("step %d: %v", e.Step, e.Refusal) }
func (e *StepError) Unwrap() error { return e.Refusal }

// Prepare validates, authorizes and previews the steps of a plan that is not
// yet stored. It only reads. A refusal is a *StepError.
func (s Service) Prepare(ctx context.Context, p *Plan, steps []action.Step) error {
	p.State, p.Steps = Draft, make([]Step, len(steps))
	for i, step := range steps {
		p.Steps[i] = Step{Step: step, State: Pending}
	}
	if err := s.preview(ctx, p); err != nil {
		return err
	}
	p.Revision, p.Digest = 1, p.digest()
	p.FirstDigest = p.Digest
	return nil
}

// preview draws each pending step as it would run after the steps before it.
func (s Service) preview(ctx context.Context, p *Plan) error {
	after, allNeeds := make([]json.RawMessage, len(p.Steps)), p.Needs()
	earlier := map[action.ItemID]json.RawMessage{}
	for _, n := range p.Numbers(Pending) {
		step := p.Step(n)
		call, err := s.callFor(p, n)
		call.Earlier = earlier
		if needs := allNeeds[n]; len(needs) > 0 && after[needs[len(needs)-1]-1] != nil {
			call.Unborn, err = after[needs[len(needs)-1]-1], nil
		}
		var preview action.Prepared
		if err == nil {
			preview, err = s.Examine(ctx, call)
		}
		if refusal := action.AsRefusal(err); refusal != nil {
			return &StepError{Step: n, Refusal: step.named(refusal)}
		}
		if err != nil {
			return fmt.Errorf("previewing %s: %w", step.Operation, err)
		}
		if preview.Slots != nil {
			step.Slots = preview.Slots
			if step.TargetFrom != 0 {
				step.Slots = step.Slots.With(step.Operation.Spec().Target, "")
			}
		}
		step.Preview, after[n-1], earlier[step.Target()] = preview.Preview, preview.After, preview.After
	}
	return nil
}

// named has the refusal of one item among many say which that is. A question is about them all.
func (s Step) named(refusal *action.Refusal) *action.Refusal {
	item := string(s.Target())
	saysIt := slices.ContainsFunc(refusal.Why.Args, func(arg phrase.Arg) bool { return len(arg.Parts) == 1 && arg.Parts[0].Text == item })
	if !s.Bulk || item == "" || saysIt || refusal.Reason == action.Incomplete {
		return refusal
	}
	named := *refusal
	named.Why = phrase.Of("refusal.of_item").With("item", item).Nest("why", refusal.Why)
	return &named
}

// Examine asks the registry, then the operation.
func (s Service) Examine(ctx context.Context, call action.Call) (action.Prepared, error) {
	if err := call.Validate(); err != nil {
		return action.Prepared{}, err
	}
	operation := s.Operation(call.Operation)
	if operation == nil {
		return action.Prepared{}, fmt.Errorf("operation %s is not registered", call.Operation)
	}
	if err := operation.Authorize(ctx, call); err != nil {
		return action.Prepared{}, err
	}
	return operation.Prepare(ctx, call)
}

// Open stores a prepared plan. Opening the same turn again returns the plan
// that it already has, or ErrConflict if that was a different one.
func (s Service) Open(ctx context.Context, prepared *Plan) (*Plan, error) {
	existing, err := s.Repo.PlansOfTurn(ctx, prepared.Turn)
	if err != nil {
		return nil, err
	}
	for _, p := range existing {
		if p.Project != prepared.Project {
			continue
		}
		if p.FirstDigest != prepared.FirstDigest {
			return nil, ErrConflict
		}
		return p, nil
	}
	p := *prepared
	p.Steps = slices.Clone(prepared.Steps)
	p.CreatedAt, p.RevisedAt = s.Now, s.Now
	s.enter(&p, Draft)
	return &p, s.save(ctx, &p)
}

// enter moves the plan to a state, with a fresh nonce and that state's deadline.
func (s Service) enter(p *Plan, state State) {
	move(planMoves, &p.State, state)
	p.Nonce, p.Editing = newNonce(), 0
	p.Deadline, p.RemindAt = time.Time{}, time.Time{}
	if state.Waiting() {
		term := DraftTerm
		if state == AwaitingApproval {
			term = ApprovalTerm
		}
		p.Deadline, p.RemindAt = s.Now.Add(term), s.Now.Add(term*2/3)
	}
}

func newNonce() string { return rand.Text()[:16] }

// save stores the plan and announces what happened to it.
func (s Service) save(ctx context.Context, p *Plan, events ...queue.EventType) error {
	p.Version++
	if err := s.Repo.SavePlan(ctx, p); err != nil {
		return fmt.Errorf("saving plan: %w", err)
	}
	for _, t := range events {
		s.Repo.Publish(p.event(t))
	}
	return nil
}

func (p *Plan) event(t queue.EventType) queue.Event {
	return queue.NewEvent(t, p.ID.String(), p.Version, string(p.State))
}

// Due lists the plans that are due a reminder or their expiry.
func (s Service) Due(ctx context.Context) ([]ID, error) { return s.Repo.DuePlans(ctx, s.Now) }

// Tick sends the plan's reminder, or expires it, if the time has come.
func (s Service) Tick(ctx context.Context, id ID) error {
	p, err := s.Repo.Plan(ctx, id)
	switch {
	case err != nil:
		return err
	case s.overdue(p):
		return s.expire(ctx, p)
	case !p.RemindAt.IsZero() && !s.Now.Before(p.RemindAt):
		p.RemindAt = time.Time{}
		return s.save(ctx, p, RemindedEvent)
	}
	return nil
}

func (s Service) overdue(p *Plan) bool { return p.State.Waiting() && !s.Now.Before(p.Deadline) }

func (s Service) expire(ctx context.Context, p *Plan) error {
	if err := s.Repo.AppendDecision(ctx, p.ID, Record{Kind: Expire, Seen: p.Seen(), At: s.Now}); err != nil {
		return err
	}
	p.moveSteps(p.Numbers(Pending, Unapproved), Dropped)
	s.enter(p, Expired)
	return s.save(ctx, p, SettledEvent)
}
