package render

import (
	"maps"
	"slices"
	"strconv"

	"larkgate/internal/action"
	"larkgate/internal/phrase"
	"larkgate/internal/project"
	"larkgate/internal/reply"
)

// Unset is the choice in an editing form that leaves a slot empty.
const Unset = "unset"

// maxChoices keeps a list of people within a card's limit on nodes.
const maxChoices = 80

// editor is the form for one step's slots.
func (c planCard) editor() reply.Form {
	step := c.Step(c.Editing)
	var form reply.Form
	if len(c.Steps) > 1 {
		form = append(form, reply.Text(strconv.Itoa(c.Editing)+". "+c.Say(step.Preview.Headline)))
	}
	form = append(form, c.arguments(step)...)
	for _, slot := range step.Operation.Spec().Editable() {
		label, value := c.Say(slot.Label()), step.Slots[slot]
		if options := c.choices(slot, value); options != nil {
			if value == "" {
				value = Unset
			}
			form = append(form, reply.Select{Name: string(slot), Label: label, Value: value, Options: options})
			continue
		}
		if runes := []rune(value); len(runes) > action.MaxText {
			continue // too long for an input, so it stays as it is
		}
		input := reply.Input{Name: string(slot), Label: label, Value: value, Long: !slices.Contains(oneLine, slot)}
		if slot == action.Due {
			input.Hint = c.word("card.due_hint")
		}
		for _, change := range step.Preview.Changes {
			if change.Slot == slot && value == "" {
				input.Hint = c.Say(change.After)
			}
		}
		form = append(form, input)
	}
	save := c.button("save", reply.Primary)
	save.Value.N = strconv.Itoa(c.Editing)
	return append(form, reply.Buttons{save, c.button("back", reply.Plain)})
}

var oneLine = []action.Slot{action.Title, action.Name, action.Due, action.URL, action.Role}

// choices lists a slot's values, or nil if it is free text.
func (c planCard) choices(slot action.Slot, current string) []reply.Option {
	options := []reply.Option{{Label: c.word("card.unset"), Value: Unset}}
	add := func(label phrase.Phrase, value string) {
		options = append(options, reply.Option{Label: c.Say(label), Value: value})
	}
	switch slot {
	case action.Status:
		for _, status := range project.Statuses {
			add(phrase.Of("status."+string(status)), string(status))
		}
	case action.Priority:
		for _, priority := range project.Priorities {
			add(phrase.Text(priority), string(priority))
		}
	case action.Assignee:
		members := c.people.Present(c.project.Members())
		for _, id := range members[:min(len(members), maxChoices)] {
			add(phrase.Text(c.people.Name(id)), string(id))
		}
	case action.ToRole:
		for _, role := range slices.Sorted(maps.Keys(c.project.Roles)) {
			add(role.Label(), string(role))
		}
	default:
		return nil
	}
	if current != "" && !slices.ContainsFunc(options, func(o reply.Option) bool { return o.Value == current }) {
		add(phrase.Text(c.people.Name(project.PersonID(current))), current)
	}
	return options
}
