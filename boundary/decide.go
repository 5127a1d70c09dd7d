package boundary

import (
	"encoding/json"
	"slices"
)

// Request is what a message asks for, before any limit applies.
type Request struct {
	Workflows []Workflow
	// AboutProject is set when the request was placed in a project.
	AboutProject bool
	// Confidence is how sure the reading of the message is, from 0 to 1.
	Confidence float64
}

// CorrectionTarget is a part of a request that a follow-up can replace.
type CorrectionTarget string

// The parts that a person can correct.
const (
	CorrectProject CorrectionTarget = "project"
	CorrectLevel   CorrectionTarget = "level"
)

// Interaction is the boundary that the person set.
type Interaction struct {
	RequestedLevel      Level              `json:"requested_level"`
	ForbiddenLevels     []Level            `json:"forbidden_levels"`
	AllowStatus         bool               `json:"allow_status"`
	AllowRecommendation bool               `json:"allow_recommendation"`
	AllowDraft          bool               `json:"allow_draft"`
	AllowExecute        bool               `json:"allow_execute"`
	CorrectionTargets   []CorrectionTarget `json:"correction_targets"`
	Confidence          float64            `json:"confidence"`
}

// Control is the verdict: the only part of a request that the rest of the
// program acts on.
type Control struct {
	EffectiveLevel   Level      `json:"effective_level"`
	BlockedLevels    []Level    `json:"blocked_levels"`
	BlockedWorkflows []Workflow `json:"blocked_workflows"`
	AllowedWorkflows []Workflow `json:"allowed_workflows"`
	// DowngradedFrom is the level that the request would have reached without
	// its limits, or zero if they cost it nothing.
	DowngradedFrom Level `json:"downgraded_from"`
}

// Allows reports whether the workflow may go ahead.
func (c Control) Allows(w Workflow) bool { return slices.Contains(c.AllowedWorkflows, w) }

// MarshalJSON writes an absent downgrade as null.
func (c Control) MarshalJSON() ([]byte, error) {
	type plain Control
	out := struct {
		plain
		DowngradedFrom *Level `json:"downgraded_from"`
	}{plain: plain(c)}
	if c.DowngradedFrom != 0 {
		out.DowngradedFrom = &c.DowngradedFrom
	}
	return json.Marshal(out)
}

// Decide holds a request against its limits. A write that may not go ahead
// becomes an answer about that write.
func Decide(limits Limits, req Request) (Interaction, Control) {
	writes := slices.ContainsFunc(req.Workflows, Workflow.Writes)
	unlimited := Status
	switch {
	case writes:
		unlimited = max(Draft, limits.Wish)
	case limits.Said(Musing, AdviceOnly):
		unlimited = Recommendation
	}

	ceiling := limits.Cap(Execute).Ceiling
	control := Control{
		EffectiveLevel:   min(unlimited, ceiling),
		BlockedLevels:    []Level{},
		BlockedWorkflows: []Workflow{},
		AllowedWorkflows: []Workflow{},
	}
	for _, w := range req.Workflows {
		list := &control.AllowedWorkflows
		if w.Writes() && (ceiling < Draft || slices.Contains(limits.Forbidden, w)) {
			list = &control.BlockedWorkflows
		}
		if !slices.Contains(*list, w) {
			*list = append(*list, w)
		}
	}
	if writes && !slices.ContainsFunc(control.AllowedWorkflows, Workflow.Writes) {
		ceiling = min(ceiling, Recommendation)
		control.EffectiveLevel = ceiling
		if !control.Allows(Answer) {
			control.AllowedWorkflows = append(control.AllowedWorkflows, Answer)
		}
	}
	if control.EffectiveLevel < unlimited {
		control.DowngradedFrom = unlimited
		control.BlockedLevels = ceiling.above()
	}
	return describe(control.EffectiveLevel, ceiling, req), control
}

func describe(level, ceiling Level, req Request) Interaction {
	targets := []CorrectionTarget{}
	if req.AboutProject {
		targets = append(targets, CorrectProject)
	}
	if level > Status {
		targets = append(targets, CorrectLevel)
	}
	return Interaction{
		RequestedLevel:      level,
		ForbiddenLevels:     ceiling.above(),
		AllowStatus:         level >= Status,
		AllowRecommendation: level >= Recommendation,
		AllowDraft:          level >= Draft,
		AllowExecute:        level >= Execute,
		CorrectionTargets:   targets,
		Confidence:          req.Confidence,
	}
}
