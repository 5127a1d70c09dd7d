package plan

import (
	"context"
	"errors"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/chat"
)

// Principal is who reads or decides, and from where.
type Principal struct {
	Person chat.PersonID
	Tenant string
	// From is the conversation that they act in. Their direct chat, the API
	// and the plan's own cards reach all their plans, and leave it nil.
	From *chat.Conversation
}

// standing is how a principal relates to a plan.
type standing struct {
	// requester makes the requester's decisions, which on an agent's plan are the admins'. The agent only reads.
	requester, agent, approver, member bool
}

func (s Service) standingOf(ctx context.Context, p *Plan, who Principal) (standing, error) {
	var rights standing
	elsewhere := who.From != nil && !who.From.Direct && who.From.Key() != p.Conversation.Key()
	asked := who.Person == p.Requester && who.Tenant == p.Tenant && !elsewhere
	rights.requester, rights.agent = asked && !p.Proposal.ByAgent, asked && p.Proposal.ByAgent
	if p.Project == 0 || who.Person == "" {
		return rights, nil
	}
	deciders, err := s.Roster.Deciders(ctx, p.Project)
	if err != nil {
		return rights, err
	}
	if p.Proposal.ByAgent {
		rights.requester = slices.Contains(deciders, who.Person) && !elsewhere
	}
	rights.approver = slices.Contains(eligible(deciders, p.Consenter()), who.Person)
	rights.member, err = s.Roster.IsMember(ctx, p.Project, who.Person)
	return rights, err
}

// eligible leaves the requester out, unless they are the only one who can approve.
func eligible(deciders []chat.PersonID, requester chat.PersonID) []chat.PersonID {
	others := slices.DeleteFunc(slices.Clone(deciders), func(id chat.PersonID) bool { return id == requester })
	if len(others) == 0 {
		return deciders
	}
	return others
}

// mayRead admits the requester while they may still see the project, and the
// approvers once they have been asked.
func (s standing) mayRead(p *Plan) bool {
	seesProject := s.member || s.approver || p.Project == 0
	asked := s.approver && len(p.Approvers) > 0
	return ((s.requester || s.agent) && seesProject) || asked
}

func (p *Plan) asksApprovers() bool { return p.State == AwaitingApproval || p.State == Uncertain }

// View is a plan with its decisions, as one reader may see it.
type View struct {
	*Plan
	Decisions []Record
	// Approver is set when the reader is shown the plan to approve it, and Confirms when it is theirs to confirm or cancel.
	Approver, Confirms bool
}

// View returns a plan to its requester or an approver, and ErrNotFound to anyone else.
func (s Service) View(ctx context.Context, id ID, who Principal) (View, error) {
	p, err := s.Repo.Plan(ctx, id)
	if err != nil {
		return View{}, err
	}
	return s.view(ctx, p, who)
}

func (s Service) view(ctx context.Context, p *Plan, who Principal) (View, error) {
	rights, err := s.standingOf(ctx, p, who)
	if err != nil {
		return View{}, err
	}
	if !rights.mayRead(p) {
		return View{}, ErrNotFound
	}
	decisions, err := s.Repo.Decisions(ctx, p.ID)
	return View{Plan: p, Decisions: decisions, Confirms: rights.requester, Approver: rights.approver && (!rights.requester || p.asksApprovers())}, err
}

// Active lists the live plans in these projects that the principal asked for
// or is asked to confirm or approve, oldest first.
func (s Service) Active(ctx context.Context, projects []action.ProjectID, who Principal) ([]View, error) {
	topics := []Topic{askedBy(who.Person)}
	for _, id := range projects {
		topics = append(topics, forAdminsOf(id))
	}
	live, err := s.liveOn(ctx, projects, topics...)
	if err != nil {
		return nil, err
	}
	var views []View
	for _, p := range live {
		mayConcern := p.Requester == who.Person || p.Proposal.ByAgent || p.asksApprovers()
		if !mayConcern || s.overdue(p) {
			continue
		}
		switch view, err := s.view(ctx, p, who); {
		case err == nil:
			views = append(views, view)
		case !errors.Is(err, ErrNotFound):
			return nil, err
		}
	}
	return views, nil
}

// Private reports whether the plan was asked for or answered in a direct chat.
func (p *Plan) Private() bool { return p.Conversation.Direct || p.Home.User != "" }

// Personal reports whether every step is the requester's own affair.
func (p *Plan) Personal() bool {
	return !slices.ContainsFunc(p.Steps, func(step Step) bool { return !step.Operation.Spec().Personal })
}

// ShownIn reports whether everyone in this group could read the plan's card.
func (p *Plan) ShownIn(group chat.ID) bool { return !p.Private() && p.Home.Chat == group }
