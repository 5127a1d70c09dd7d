package intent

import (
	"slices"
	"strings"

	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/session"
)

// part is a step while the message is still being read.
type part struct {
	action.Step
	doubts []session.Question
	// from is the earlier part whose result this one acts on.
	from *part
	// people are the possible readings of the name called; the project picks one.
	people []project.PersonID
	called string
	shift  int

	// awaiting is the slot that the next clause fills, if it asks for nothing
	// else, and announced is set when a colon has promised that it does.
	awaiting  action.Slot
	announced bool
	// open is the slot whose text, begun at openAt, the next clause may continue.
	open   action.Slot
	openAt int
	// siblings counts the further items promised by "two tasks".
	siblings int
	// listed is set when its title was an entry of a list, as the next entry's may be.
	listed bool
	// assignedInTitle is set when that entry named the assignee, who is then not the next one's.
	assignedInTitle bool

	// mused holds the cues that make this part a matter for advice.
	mused cues
	// inherited is set on a part taken over from the previous request.
	inherited bool
	// facts is what a reading part mentions.
	facts *facts
}

func (pt *part) writes() bool { return pt.Operation.Writes() }

// hasSubject tells a step from a passing word, such as the "好的" before a change.
func (pt *part) hasSubject() bool { return pt.facts == nil || pt.facts.topical() }

// stalls reports whether the part blocks or postpones an item. A nil part does not.
func (pt *part) stalls() bool {
	return pt != nil && pt.Operation.Spec().Amends && (pt.Slots[action.Status] == string(project.Blocked) || pt.Slots[action.Due] != "" || pt.shift > 0)
}

func (pt *part) takes(slot action.Slot) bool {
	return slices.Contains(pt.Operation.Spec().Slots(), slot)
}

// kindred lists the slots that stand in for one that an operation lacks.
var kindred = map[action.Slot][]action.Slot{
	action.Title:       {action.Name},
	action.Note:        {action.Description, action.Summary, action.Background},
	action.Description: {action.Note, action.Summary, action.Background},
	action.Summary:     {action.Description, action.Note},
	action.Evidence:    {action.URL},
}

// slotFor returns the operation's own slot for this kind of value, or "".
func (pt *part) slotFor(slot action.Slot) action.Slot {
	for _, candidate := range append([]action.Slot{slot}, kindred[slot]...) {
		if pt.takes(candidate) {
			return candidate
		}
	}
	return ""
}

// set fills a slot and settles any doubt about it.
func (pt *part) set(slot action.Slot, value string) {
	if slot = pt.slotFor(slot); slot == "" || value == "" {
		return
	}
	if slot.IsList() {
		pt.Slots = pt.Slots.Adding(slot, strings.Split(value, "\n")...)
	} else {
		pt.Slots = pt.Slots.With(slot, value)
	}
	if pt.awaiting == slot {
		pt.awaiting = ""
	}
	pt.doubts = slices.DeleteFunc(pt.doubts, func(q session.Question) bool { return q.Slot == slot })
}

// append adds text to a slot that may already hold some.
func (pt *part) append(slot action.Slot, text string) {
	if old := pt.Slots[pt.slotFor(slot)]; old != "" {
		separator := "，"
		if text != "" && text[0] < 0x80 && old[len(old)-1] < 0x80 {
			separator = ", "
		}
		text = old + separator + text
	}
	pt.set(slot, text)
}

// aim points the part at an item, or records why it cannot be.
func (pt *part) aim(r reference) {
	slot := pt.Operation.Spec().Target
	switch {
	case r.from != nil:
		pt.from = r.from
	case r.item != nil:
		pt.Project = r.item.Project
		pt.set(slot, string(r.item.ID))
	default:
		r.doubt.Slot = slot
		pt.doubts = append(pt.doubts, r.doubt)
	}
}
