package plan

import (
	"context"
	"errors"
	"slices"
	"time"
	"unicode/utf8"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/render/phrase"
)

// Kind is a kind of decision. Those that a button makes are named as its action is.
type Kind string

// The decisions. Only Expire is nobody's.
const (
	Confirm Kind = "confirm"
	Cancel  Kind = "cancel"
	Edit    Kind = "edit"
	Retry   Kind = "retry"
	Close   Kind = "close"
	Undo    Kind = "undo"
	Approve Kind = "approve"
	Reject  Kind = "reject"
	Expire  Kind = "expire"
	// Happened and NotHappened settle a step of unknown outcome.
	Happened    Kind = "happened"
	NotHappened Kind = "not_happened"
)

// OfApprover reports whether the decision is an approver's to make, and not the requester's.
func (k Kind) OfApprover() bool {
	return k == Approve || k == Reject || k == Happened || k == NotHappened
}

// Runs reports whether the decision sets steps running, once it has all the consent that they need.
func (k Kind) Runs() bool { return k == Confirm || k == Approve || k == Undo }

// MaxReason is the most characters that a decision's reason may have.
const MaxReason = 500

// Seen identifies the plan as the person saw it when they decided.
type Seen struct {
	Revision int    `json:"revision"`
	Digest   string `json:"digest"`
	Nonce    string `json:"nonce"`
}

// Seen identifies the plan as it stands.
func (p *Plan) Seen() Seen { return Seen{Revision: p.Revision, Digest: p.Digest, Nonce: p.Nonce} }

// Decision is what a person wants done with a plan.
type Decision struct {
	Kind Kind
	By   Principal
	Seen Seen
	// Select lists the steps that a confirmation is for; nil means those that are
	// ticked. The others stay pending, unless Exclusive cancels them.
	Select    []int
	Exclusive bool
	// Edits are the new slots of the steps that an edit changes, by number.
	Edits  map[int]action.Slots
	Reason string
	// Typed is where to answer a decision that came in words, not from a card.
	Typed *chat.Address
	// RunWithin, if set, has a short plan run in the decision's own transaction, which fails if that takes longer.
	RunWithin time.Duration
}

// Record is a decision as it is kept, for good.
type Record struct {
	Kind   Kind          `json:"kind"`
	By     chat.PersonID `json:"by,omitempty"`
	Seen   Seen          `json:"seen"`
	Steps  []int         `json:"steps,omitempty"`
	Reason string        `json:"reason,omitempty"`
	// SelfApproved is set when the project's only admin approved their own request.
	SelfApproved bool      `json:"self_approved,omitempty"`
	At           time.Time `json:"at"`
}

// Verdict is what became of a decision.
type Verdict int

// The verdicts. All but Accepted and Lapsed leave the plan as it was.
const (
	Accepted Verdict = iota
	Hidden           // there is no such plan, as far as this person may know
	NotYours         // it is someone else's to make
	Outdated         // the plan has moved on since they saw it
	Lapsed           // the deadline had passed; the plan has now expired
	Refused          // it cannot be done as asked; see Why
)

// Ruling is the answer to a decision.
type Ruling struct {
	Verdict Verdict
	// Plan is nil when it is hidden.
	Plan *Plan
	Why  phrase.Phrase
}

// Decide makes a decision, if it is this person's to make and the plan is
// still what they saw. Of several at once, exactly one finds it so.
func (s Service) Decide(ctx context.Context, id ID, decision Decision) (Ruling, error) {
	p, ruling, err := s.admit(ctx, id, decision)
	if p == nil {
		return ruling, err
	}
	record := Record{Kind: decision.Kind, By: decision.By.Person, Seen: p.Seen(), Reason: decision.Reason, At: s.Now}
	before := p.State
	changed := *p
	changed.Steps = slices.Clone(p.Steps)
	if p.Proposal.ByAgent && slices.Contains([]Kind{Confirm, Retry, Undo}, decision.Kind) {
		changed.Proposal.Sponsor = decision.By.Person
	}
	err = s.carryOut(ctx, &changed, decision, &record)
	if refusal := action.AsRefusal(err); refusal != nil {
		return Ruling{Verdict: Refused, Plan: p, Why: refusal.Why}, nil
	}
	if errors.Is(err, errNotNow) {
		return Ruling{Verdict: Outdated, Plan: p}, nil
	}
	if err != nil {
		return Ruling{}, err
	}

	p = &changed
	p.Announce = decision.Kind.OfApprover()
	if !p.Announce && decision.Typed != nil && p.State == Running {
		p.Announce, p.Home = true, *decision.Typed
	}
	if err := s.Repo.AppendDecision(ctx, p.ID, record); err != nil {
		return Ruling{}, err
	}
	if decision.RunWithin > 0 && p.State == Running && p.quick() {
		ctx, cancel := context.WithTimeout(ctx, decision.RunWithin)
		defer cancel()
		return Ruling{Verdict: Accepted, Plan: p}, s.run(ctx, p, p.Numbers(Ready))
	}
	announcement := ChangedEvent
	switch {
	case p.State == AwaitingApproval && before != AwaitingApproval:
		announcement = ApprovalEvent
	case !p.State.Live() || decision.Kind == Reject || decision.Kind == NotHappened:
		announcement = SettledEvent
	}
	if err := s.save(ctx, p, announcement); err != nil {
		return Ruling{}, err
	}
	if p.State == Running {
		s.Repo.Schedule(p)
	}
	return Ruling{Verdict: Accepted, Plan: p}, nil
}

// admit returns the plan if the decision may be heard, and otherwise the ruling.
func (s Service) admit(ctx context.Context, id ID, decision Decision) (*Plan, Ruling, error) {
	p, ruling, err := s.entitle(ctx, id, decision.Kind, decision.By)
	if p != nil && decision.Seen != p.Seen() {
		return nil, Ruling{Verdict: Outdated, Plan: p}, nil
	}
	return p, ruling, err
}

// entitle returns the plan if such a decision is this person's, and not too late.
func (s Service) entitle(ctx context.Context, id ID, kind Kind, by Principal) (*Plan, Ruling, error) {
	p, err := s.Repo.Plan(ctx, id)
	if errors.Is(err, ErrNotFound) {
		return nil, Ruling{Verdict: Hidden}, nil
	}
	if err == nil && kind.OfApprover() {
		err = s.Roster.Freeze(ctx, p.Project) // a rejection or a verdict on a call has no later check
	}
	if err != nil {
		return nil, Ruling{}, err
	}
	rights, err := s.standingOf(ctx, p, by)
	entitled := rights.requester
	if kind.OfApprover() {
		entitled = rights.approver && len(p.Approvers) > 0
	}
	switch {
	case err != nil:
		return nil, Ruling{}, err
	case !entitled && !rights.mayRead(p):
		return nil, Ruling{Verdict: Hidden}, nil
	case !entitled:
		return nil, Ruling{Verdict: NotYours, Plan: p}, nil
	case s.overdue(p):
		return nil, Ruling{Verdict: Lapsed, Plan: p}, s.expire(ctx, p)
	}
	return p, Ruling{}, nil
}

// ShowForm has the card show the form for step n, or no form if n is 0. That
// decides nothing, so it leaves no record.
func (s Service) ShowForm(ctx context.Context, id ID, by Principal, seen Seen, n int) (Ruling, error) {
	p, ruling, err := s.admit(ctx, id, Decision{Kind: Edit, By: by, Seen: seen})
	if p == nil {
		return ruling, err
	}
	if n != 0 && !slices.Contains(p.Numbers(Pending), n) {
		return Ruling{Verdict: Outdated, Plan: p}, nil
	}
	p.Editing = n
	return Ruling{Verdict: Accepted, Plan: p}, s.save(ctx, p, ChangedEvent)
}

var errNotNow = errors.New("the plan's state does not allow that decision")

func (s Service) carryOut(ctx context.Context, p *Plan, decision Decision, record *Record) error {
	if utf8.RuneCountInString(decision.Reason) > MaxReason {
		return action.Refuse(action.Invalid, phrase.Of("refusal.too_long").Nest("slot", phrase.Of("card.reason")).Count("limit", MaxReason))
	}
	open := p.State == Draft || p.State == Partial
	switch kind := decision.Kind; {
	case kind == Confirm && open && p.Has(Pending):
		return s.confirm(ctx, p, decision, record)
	case kind == Edit && p.State.Waiting():
		return s.edit(ctx, p, decision.Edits, record)
	case kind == Retry && p.State == Partial && p.Has(Failed):
		return s.retry(ctx, p, record)
	case (kind == Happened || kind == NotHappened) && p.State == Uncertain:
		return s.resolve(ctx, p, kind == Happened, record)
	case kind == Undo && p.Undoable(s.Now):
		return s.undo(ctx, p, record)
	case (kind == Cancel || kind == Close) && p.State.Waiting():
		record.Steps = p.Numbers(Pending, Unapproved)
		p.moveSteps(record.Steps, Dropped)
		s.end(p, Cancelled)
	case kind == Approve && p.State == AwaitingApproval:
		record.Steps, record.SelfApproved = p.Numbers(Unapproved), decision.By.Person == p.Consenter()
		for _, n := range record.Steps {
			p.Step(n).Approver = decision.By.Person
		}
		p.moveSteps(record.Steps, Ready)
		s.enter(p, Running)
	case kind == Reject && p.State == AwaitingApproval:
		record.Steps = p.Numbers(Unapproved)
		p.moveSteps(record.Steps, Dropped)
		if p.Has(Pending, Failed) {
			s.enter(p, Partial)
		} else {
			s.end(p, Rejected)
		}
	default:
		return errNotNow
	}
	return nil
}

// end finishes a plan. One that has had an effect is closed, not cancelled.
func (s Service) end(p *Plan, state State) {
	if p.Has(Applied) {
		state = Closed
	}
	s.enter(p, state)
}

func (s Service) confirm(ctx context.Context, p *Plan, decision Decision, record *Record) error {
	pending, selected := p.Numbers(Pending), decision.Select
	if selected == nil {
		selected = p.Ticked()
	}
	selected = slices.Compact(slices.Sorted(slices.Values(selected)))
	if len(selected) == 0 || slices.ContainsFunc(selected, func(n int) bool { return !slices.Contains(pending, n) }) {
		return action.Refuse(action.Invalid, phrase.Of("refusal.select_a_step"))
	}
	needs := p.Needs()
	for _, n := range selected {
		if p.Step(n).Preview.Unready {
			return action.Refuse(action.Incomplete, phrase.Of("refusal.unready"))
		}
		for _, need := range needs[n] {
			if p.Step(need).State != Applied && !slices.Contains(selected, need) {
				return action.Refuse(action.Invalid, phrase.Of("refusal.needs_step").Count("step", n).Count("need", need))
			}
		}
	}
	record.Steps = selected
	for _, n := range pending {
		p.Step(n).Unticked = !slices.Contains(selected, n)
	}
	if decision.Reason != "" && !p.Proposed() { // a proposal's card shows it beside the decision
		p.Why = decision.Reason
	}
	if err := s.consent(ctx, p, selected); err != nil {
		return err
	}
	if decision.Exclusive {
		p.moveSteps(p.Numbers(Pending), Dropped)
	}
	return nil
}

// consent sends steps on their way. They carry the risk of their highest, so
// none of them runs before all the consent is in.
func (s Service) consent(ctx context.Context, p *Plan, steps []int) error {
	if p.Risk(steps) < action.High {
		p.moveSteps(steps, Ready)
		s.enter(p, Running)
		return nil
	}
	deciders, err := s.Roster.Deciders(ctx, p.Project)
	if err != nil {
		return err
	}
	p.Approvers = eligible(deciders, p.Consenter())
	if len(p.Approvers) == 0 {
		return action.Refuse(action.Denied, phrase.Of("refusal.no_approver"))
	}
	p.moveSteps(steps, Unapproved)
	s.enter(p, AwaitingApproval)
	return nil
}

// edit makes a new revision. Consent to the old one is void.
func (s Service) edit(ctx context.Context, p *Plan, edits map[int]action.Slots, record *Record) error {
	p.moveSteps(p.Numbers(Unapproved), Pending)
	for _, n := range p.Numbers(Pending) {
		if slots, ok := edits[n]; ok {
			p.Step(n).Slots, record.Steps = slots, append(record.Steps, n)
		}
	}
	if len(record.Steps) == 0 {
		return errNotNow
	}
	if err := s.revise(ctx, p); err != nil {
		return err
	}
	if p.Has(Applied, Failed, Skipped, Dropped) {
		s.enter(p, Partial)
	} else {
		s.enter(p, Draft)
	}
	return nil
}

func (s Service) revise(ctx context.Context, p *Plan) error {
	if err := s.preview(ctx, p); err != nil {
		return err
	}
	s.renew(p)
	return nil
}

func (s Service) renew(p *Plan) {
	p.Revision, p.Digest, p.RevisedAt = p.Revision+1, p.digest(), s.Now
}

// retry looks at the failed steps afresh. If they would do just what was
// agreed, they go on; otherwise the requester sees the new revision first.
func (s Service) retry(ctx context.Context, p *Plan, record *Record) error {
	record.Steps = p.Numbers(Failed)
	agreed := p.Digest
	for _, n := range record.Steps {
		p.Step(n).Failure, p.Step(n).Approver = nil, ""
	}
	p.moveSteps(record.Steps, Pending)
	if err := s.revise(ctx, p); err != nil {
		return err
	}
	if p.Digest != agreed {
		s.enter(p, Partial)
		return nil
	}
	return s.consent(ctx, p, record.Steps)
}
