package project

import (
	"cmp"
	"slices"
	"strings"

	"larkgate/internal/text/fold"
)

// MaxMilestones is the most that a project may have.
const MaxMilestones = 500

// Milestone is a named span of days, such as a sprint.
type Milestone struct {
	Name  string `json:"name" yaml:"name"`
	Start Date   `json:"start,omitempty" yaml:"start"`
	Due   Date   `json:"due,omitempty" yaml:"due"`
}

// FindMilestone returns the place of the milestone with this name, whatever its case and spaces, or -1.
func (p *Project) FindMilestone(name string) int {
	key := func(name string) string { return strings.ReplaceAll(fold.String(name), " ", "") }
	sought := key(name)
	return slices.IndexFunc(p.Milestones, func(m Milestone) bool { return key(m.Name) == sought })
}

// SetMilestone adds a milestone, or replaces the one of its name.
func (p *Project) SetMilestone(m Milestone) {
	p.Milestones = slices.Clone(p.Milestones)
	if i := p.FindMilestone(m.Name); i >= 0 {
		p.Milestones[i] = m
	} else {
		p.Milestones = append(p.Milestones, m)
	}
	slices.SortStableFunc(p.Milestones, func(a, b Milestone) int { return cmp.Compare(cmp.Or(a.Start, a.Due), cmp.Or(b.Start, b.Due)) })
}

// SprintOn returns the place of the milestone that holds a day, or -1. Of
// several it is the shortest, since a sprint lies within a release.
func (p *Project) SprintOn(day Date) int {
	return p.firstMilestone(func(m Milestone) bool { return m.Start != "" && m.Start <= day && day <= m.Due }, shorter)
}

// SprintAfter returns the place of the next milestone to start, or -1. One with no start counts by its end.
func (p *Project) SprintAfter(day Date) int {
	if i := p.firstMilestone(func(m Milestone) bool { return m.Start > day }, func(a, b Milestone) int { return cmp.Or(cmp.Compare(a.Start, b.Start), shorter(a, b)) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(p.Milestones, func(m Milestone) bool { return m.Start == "" && m.Due >= day })
}

// SprintBefore returns the place of the last milestone to have ended, or -1.
func (p *Project) SprintBefore(day Date) int {
	return p.firstMilestone(func(m Milestone) bool { return m.Due != "" && m.Due < day }, func(a, b Milestone) int { return cmp.Or(cmp.Compare(b.Due, a.Due), shorter(a, b)) })
}

func shorter(a, b Milestone) int {
	return cmp.Compare(a.Due.DaysSince(a.Start), b.Due.DaysSince(b.Start))
}

func (p *Project) firstMilestone(fits func(Milestone) bool, order func(a, b Milestone) int) int {
	best := -1
	for i, m := range p.Milestones {
		if fits(m) && (best < 0 || order(m, p.Milestones[best]) < 0) {
			best = i
		}
	}
	return best
}
