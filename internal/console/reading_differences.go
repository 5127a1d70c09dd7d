package console

import (
	"maps"
	"slices"
	"strings"

	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/internal/replay"
	"larkgate/render/phrase"
)

// difference is one way in which a turn misses its right reading, in the words of the pick-lists.
type difference struct{ What, Wanted, Got string }

// differences words what a turn misses of the checks that the review form can make.
func (v *visit) differences(want replay.Expect, r replay.Result) (found []difference) {
	// Each check is put to the replay by itself, so that this list and a run cannot disagree.
	check := func(part replay.Expect, what, wanted, got string) (met bool) {
		part.Understood = new(r.Understood())
		if met = len(part.Mismatches(r)) == 0; !met {
			found = append(found, difference{what, wanted, got})
		}
		return met
	}
	var codes []action.Code
	for _, step := range r.Steps {
		codes = append(codes, step.Operation)
	}
	// Another operation's fields would all differ.
	if check(replay.Expect{Operations: want.Operations}, v.say("reading.operation"), v.operationNames(want.Operations), v.operationNames(codes)) {
		for i, slots := range want.Slots {
			for _, slot := range slices.Sorted(maps.Keys(slots)) {
				what := v.word(phrase.Phrase{Key: "slot." + string(slot), Text: string(slot)})
				if len(want.Slots) > 1 {
					what = v.say("reading.of_step", i+1, what)
				}
				only := append(make([]replay.Slots, i), replay.Slots{slot: slots[slot]})
				check(replay.Expect{Slots: only}, what, v.valueName(slot, slots[slot]), v.valueName(slot, r.Steps[i].Slots[slot]))
			}
		}
	}
	for _, level := range want.Level {
		check(replay.Expect{Level: want.Level}, v.say("reading.level"), v.say("reading.level."+level.String()), v.say("reading.level."+r.Control.EffectiveLevel.String()))
	}
	for _, outcome := range want.Outcome {
		check(replay.Expect{Outcome: want.Outcome}, v.say("review.outcome"), v.say("outcome."+string(outcome)), v.say("outcome."+string(r.Outcome)))
	}
	check(replay.Expect{Contains: want.Contains}, v.say("review.contains"), join(want.Contains, " "), "")
	check(replay.Expect{NotContains: want.NotContains}, v.say("review.not_contains"), "", join(want.NotContains, " "))
	if !r.Understood() && len(want.Mismatches(r)) > 0 {
		found = append(found, difference{What: v.say("lessons.unread"), Got: strings.Join(r.Unread, " · ")})
	}
	return found
}

func (v *visit) operationNames(codes []action.Code) string {
	var names []string
	for _, code := range codes {
		names = append(names, v.operationName(code))
	}
	return strings.Join(names, " · ")
}

func (v *visit) valueName(slot action.Slot, value string) string {
	switch value {
	case "":
		return ""
	case action.Cleared:
		return v.say("reading.cleared")
	}
	return v.word(project.FieldOf(slot).Show(value, v.People))
}
