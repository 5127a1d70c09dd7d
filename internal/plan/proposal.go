package plan

import (
	"context"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/render/phrase"
)

// Proposal is what a plan keeps of the program that asked for it with a token.
// Its steps run as the token's holder, who is the requester.
type Proposal struct {
	// Request tells a repeat of the call from another call under the same key.
	Request string `json:"request"`
	Reason  string `json:"reason,omitempty"`
	// Client is what a program with a person's token calls itself. Nothing vouches for it.
	Client string `json:"client,omitempty"`
	// ByAgent is set when the holder is an agent. It decides nothing, so the project's
	// admins take the requester's part, and Sponsor is the one who last consented.
	ByAgent bool          `json:"by_agent,omitempty"`
	Sponsor chat.PersonID `json:"sponsor,omitempty"`
	// OwnStep is set when the program asks for nothing but a yes, and then acts itself.
	OwnStep bool `json:"own_step,omitempty"`
}

// Proposed reports whether a program asked for the plan.
func (p *Plan) Proposed() bool { return p.Proposal.Request != "" }

// Consenter is who gave the first yes, and so may not give the second.
func (p *Plan) Consenter() chat.PersonID {
	if p.Proposal.Sponsor != "" {
		return p.Proposal.Sponsor
	}
	return p.Requester
}

// AskedIn reports whether the plan belongs to this conversation. A proposal belongs to the direct chats that show it.
func (p *Plan) AskedIn(c chat.Conversation) bool {
	return p.Conversation.Key() == c.Key() || p.Proposed() && c.Direct
}

// Submit puts an agent's own step before the admins. It has no draft, since the
// approval is all that is asked for. A refusal is an *action.Refusal.
func (s Service) Submit(ctx context.Context, p *Plan) error {
	if !p.Proposal.OwnStep || p.Risk(p.Numbers(Pending)) < action.High {
		panic("plan: only a step that needs an approval can be submitted")
	}
	if err := s.consent(ctx, p, p.Numbers(Pending)); err != nil {
		return err
	}
	return s.save(ctx, p, ApprovalEvent)
}

// OpenProposals lists a holder's proposals in these projects that wait for someone.
func (s Service) OpenProposals(ctx context.Context, projects []action.ProjectID, holder chat.PersonID) ([]*Plan, error) {
	live, err := s.liveOn(ctx, projects, askedBy(holder))
	return slices.DeleteFunc(live, func(p *Plan) bool {
		return !p.Proposed() || p.Requester != holder || !p.State.Waiting() || s.overdue(p)
	}), err
}

// WithdrawProposals cancels a holder's proposals to which nobody has said yes, and returns how many.
func (s Service) WithdrawProposals(ctx context.Context, projects []action.ProjectID, holder chat.PersonID, by Principal) (int, error) {
	open, err := s.OpenProposals(ctx, projects, holder)
	if err != nil {
		return 0, err
	}
	withdrawn := 0
	for _, p := range open {
		submitted := p.Proposal.ByAgent && p.Proposal.OwnStep
		if p.State != Draft && !submitted {
			continue
		}
		ruling, err := s.Decide(ctx, p.ID, Decision{Kind: Cancel, By: by, Seen: p.Seen()})
		if err != nil {
			return 0, err
		}
		if ruling.Verdict == Accepted {
			withdrawn++
		}
	}
	return withdrawn, nil
}

// checkSponsor refuses an agent's step once the admin who confirmed it is one no longer.
func (s Service) checkSponsor(ctx context.Context, p *Plan) error {
	if p.Proposal.Sponsor == "" {
		return nil
	}
	deciders, err := s.Roster.Deciders(ctx, p.Project)
	if err == nil && !slices.Contains(deciders, p.Proposal.Sponsor) {
		return action.Refuse(action.Denied, phrase.Of("proposal.sponsor_gone"))
	}
	return err
}
