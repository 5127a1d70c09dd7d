package replay

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"larkgate/internal/action"
)

// Mismatches lists each way that the results differ from what was expected, turn by turn.
func (c Case) Mismatches(results []Result) []string {
	var found []string
	for i, result := range results {
		for _, mismatch := range c.Turns[i].Expect.Mismatches(result) {
			found = append(found, fmt.Sprintf("turn %d: %s", i+1, mismatch))
		}
	}
	return found
}

// Mismatches lists each way that a result differs from what was expected.
func (e *Expect) Mismatches(r Result) []string {
	if e == nil {
		return nil
	}
	var found []string
	differ := func(format string, args ...any) { found = append(found, fmt.Sprintf(format, args...)) }
	if len(e.Outcome) > 0 && !slices.Contains(e.Outcome, r.Outcome) {
		differ("outcome is %s, want %v", r.Outcome, e.Outcome)
	}
	if len(e.Level) > 0 && !slices.Contains(e.Level, r.Control.EffectiveLevel) {
		differ("level is %s, want %v", r.Control.EffectiveLevel, e.Level)
	}
	if id, _ := json.Marshal(r.ProjectID); e.ProjectID != nil && strings.Trim(string(e.ProjectID), `"`) != string(id) {
		differ("project_id is %s, want %s", id, e.ProjectID)
	}
	var operations []action.Code
	for _, step := range r.Steps {
		operations = append(operations, step.Operation)
	}
	if e.Operations != nil && !slices.Equal(e.Operations, operations) {
		differ("operations are %v, want %v", operations, e.Operations)
	}
	for i, slots := range e.Slots {
		for _, slot := range slices.Sorted(maps.Keys(slots)) {
			var got action.Slots
			if i < len(r.Steps) {
				got = r.Steps[i].Slots
			}
			if !fits(slot, got, slots) {
				differ("step %d has %s %q, want %q", i+1, slot, got[slot], slots[slot])
			}
		}
	}
	for _, workflow := range e.BlockedWorkflows {
		if !slices.Contains(r.Control.BlockedWorkflows, workflow) {
			differ("%s is not blocked", workflow)
		}
	}
	if e.Writes != nil && *e.Writes != r.Writes {
		differ("writes is %d, want %d", r.Writes, *e.Writes)
	}

	holds := func(text string, groupsOnly bool) bool {
		return slices.ContainsFunc(r.Replies, func(reply Reply) bool { return (reply.inGroup || !groupsOnly) && strings.Contains(reply.Text, text) })
	}
	for _, text := range e.Contains {
		if !holds(text, false) {
			differ("no reply contains %q", text)
		}
	}
	for _, text := range e.NotContains {
		if holds(text, false) {
			differ("a reply contains %q", text)
		}
	}
	for _, text := range e.NotInGroup {
		if holds(text, true) {
			differ("a reply to a group contains %q", text)
		}
	}
	return found
}

func fits(slot action.Slot, got, want action.Slots) bool {
	switch {
	case slot == action.Title || slot == action.Name:
		return strings.Contains(got[slot], want[slot])
	case slot.IsList():
		return !slices.ContainsFunc(want.List(slot), func(v string) bool { return !slices.Contains(got.List(slot), v) })
	}
	return got[slot] == want[slot]
}
