package plan

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/chat"
)

// Topic is something by which live plans are looked up, so that nobody's request has to read them all.
type Topic string

func askedBy(person chat.PersonID) Topic { return Topic("by/" + digestOf(person)) }

func forAdminsOf(in action.ProjectID) Topic { return Topic(fmt.Sprint("admins/", in)) }

// topicOf is the same for any two steps that can collide. It follows [action.Step.Resembles].
func topicOf(step action.Step) Topic {
	parts := []string{string(step.Target())}
	if step.Target() == "" {
		slots := slices.Sorted(maps.Keys(step.Slots))
		if step.Operation.Makes() {
			slots = step.Operation.Spec().Identity
		}
		parts = append(parts, string(step.Operation))
		for _, slot := range slots {
			parts = append(parts, step.Slots[slot])
		}
	}
	return Topic(fmt.Sprint(step.Project, "/", digestOf(parts)))
}

// Topics lists the plan's, in order. One that is not live has none.
func (p *Plan) Topics() []Topic {
	if !p.State.Live() {
		return nil
	}
	topics := []Topic{askedBy(p.Requester)}
	if p.Proposal.ByAgent || p.asksApprovers() {
		topics = append(topics, forAdminsOf(p.Project))
	}
	for _, step := range p.Steps {
		topics = append(topics, topicOf(step.Step))
	}
	slices.Sort(topics)
	return slices.Compact(topics)
}

// Nearby lists, oldest first, the live plans in these projects or in none that may collide with any of the plans.
func (s Service) Nearby(ctx context.Context, projects []action.ProjectID, plans []*Plan) ([]*Plan, error) {
	var topics []Topic
	for _, p := range plans {
		for _, step := range p.Steps {
			topics = append(topics, topicOf(step.Step))
		}
	}
	return s.liveOn(ctx, projects, topics...)
}

// liveOn lists the live plans in these projects or in none that may have one of the topics.
func (s Service) liveOn(ctx context.Context, projects []action.ProjectID, topics ...Topic) ([]*Plan, error) {
	live, err := s.Repo.PlansOn(ctx, topics)
	return slices.DeleteFunc(live, func(p *Plan) bool { return p.Project != 0 && !slices.Contains(projects, p.Project) }), err
}
