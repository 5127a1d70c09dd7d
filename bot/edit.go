package bot

import (
	"context"
	"slices"
	"strings"

	"larkgate/cards"
	"larkgate/internal/action"
	"larkgate/internal/intent/dates"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/render"
	"larkgate/render/phrase"
)

// save makes an editing form's values the step's slots. The plan service
// validates them as it would a message's.
func (c *click) save(ctx context.Context, p *plan.Plan, d plan.Decision, n int) (plan.Ruling, error) {
	if slices.Contains(p.Numbers(plan.Pending), n) {
		slots, ok := unblanked(c.edited(p, p.Step(n)), p.Step(n).Slots)
		theirs := p.Requester == d.By.Person || p.Proposal.ByAgent && slices.Contains(c.Deciders(p.Project), d.By.Person)
		if !ok && theirs {
			return plan.Ruling{Verdict: plan.Refused, Plan: p, Why: phrase.Of("refusal.masks_changed")}, nil
		}
		d.Edits = map[int]action.Slots{n: slots}
	}
	return c.decideOn(ctx, p.ID, d)
}

func (c *click) edited(p *plan.Plan, step *plan.Step) action.Slots {
	slots := step.Slots.Answered(step.Preview.Choices, c.Form)
	for i, field := range step.Fields() {
		if value, sent := c.Form[render.ArgumentName(i)]; sent && value == render.Unset {
			slots = slots.With(field.Slot, "")
		} else if sent {
			slots = slots.With(field.Slot, strings.TrimSpace(value))
		}
	}
	for _, slot := range step.Operation.Spec().Editable() {
		value, sent := c.Form[string(slot)]
		value = strings.TrimSpace(value)
		if !sent {
			continue
		}
		switch project.FieldOf(slot).Type {
		case project.ChoiceType, project.PersonType, project.RoleType:
			if value == render.Unset {
				value = ""
			}
		case project.DateType:
			if day, ok := dates.Parse(value, c.Now); ok {
				value = string(project.DateOf(day))
			}
		case project.MomentType:
			if at, ok := dates.ParseMoment(value, c.Now); ok {
				value = string(project.MomentOf(at))
			}
		case project.RepeatType:
			// The form shows a schedule in words, and not all of those can be read back.
			if shown := c.inEach(p.Project, project.Repeat(slots[slot]).Show()); value == shown.Chinese || value == shown.English {
				continue
			}
			if schedule, ok := dates.ParseRepeat(value); ok {
				value = schedule
			}
		default:
		}
		if slot == project.ToRoleSlot && value != slots[slot] {
			slots = slots.With(project.PersonSlot, "").With(project.RoutedSlot, "")
		}
		slots = slots.With(slot, value)
	}
	return action.Step{Operation: step.Operation, Slots: slots}.Derived()
}

// enrol confirms a binding together with the offer to enrol the group, which
// the card showed with everyone's name.
func (c *click) enrol(ctx context.Context, p *plan.Plan, confirm plan.Decision) (plan.Ruling, error) {
	edit := confirm
	edit.Kind, edit.Edits = plan.Edit, map[int]action.Slots{}
	if pending := p.Numbers(plan.Pending); len(pending) == 1 && p.Step(pending[0]).Operation.Takes(project.EnrolSlot) {
		edit.Edits[pending[0]] = p.Step(pending[0]).Slots.With(project.EnrolSlot, "yes")
	}
	ruling, err := c.decideOn(ctx, p.ID, edit)
	if err != nil || ruling.Verdict != plan.Accepted {
		return ruling, err
	}
	confirm.Seen = ruling.Plan.Seen()
	return c.decideOn(ctx, p.ID, confirm)
}

// unblanked restores the addresses and numbers that a form had to show masked,
// so that saving it does not store the masks. It fails if it cannot tell where each belongs.
func unblanked(edited, stored action.Slots) (action.Slots, bool) {
	restored := action.Slots{}
	for slot, value := range edited {
		var ok bool
		restored[slot], ok = cards.Unblank(value, stored[slot])
		if !ok {
			return nil, false
		}
	}
	return restored, true
}
