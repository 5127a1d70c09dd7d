package console

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"larkgate/internal/action"
	"larkgate/internal/console/review"
	"larkgate/internal/project"
	"larkgate/internal/replay"
	"larkgate/internal/text/fold"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
)

// maxOffered is how many values a field's pick-list offers.
const maxOffered = 200

// readingForm is the pick-lists from which a reviewer builds the steps that a turn should have had.
type readingForm struct {
	Steps []stepForm
	Most  int
}

// stepForm has every operation's fields. The page shows those of the one that is picked.
type stepForm struct {
	Operation  string
	Operations []choice
	Fields     []fieldForm
}

type fieldForm struct {
	Slot  action.Slot
	Value string
	// For lists the operations that take it, and Shown is set if the step's does.
	For   string
	Shown bool
	// Input is the type of its input, if it has no Choices.
	Input   string
	Choices []choice
}

// pickable lists the fields of an operation that a person's words fill.
func pickable(code action.Code) []action.Slot {
	spec := code.Spec()
	return slices.DeleteFunc(spec.Slots(), func(slot action.Slot) bool {
		f, said := project.FieldOf(slot), slot == spec.Target || slot == project.ItemSlot || slot == project.PersonSlot || slot == project.InteractionSlot
		return f.Fixed && !said || f.Type == project.RepeatType
	})
}

// sentSteps reads the pick-lists. Each step sends every field, so a value's place says whose it is.
func (v *visit) sentSteps() (steps []action.Step) {
	for i, code := range v.r.PostForm["operations"] {
		if code == "" {
			continue
		}
		step := action.Step{Operation: action.Code(code), Slots: action.Slots{}}
		for _, slot := range pickable(step.Operation) {
			if values := v.r.PostForm["slot."+string(slot)]; i < len(values) {
				step.Slots = step.Slots.With(slot, slotValue(slot, values[i]))
			}
		}
		steps = append(steps, step)
	}
	return steps
}

// slotValue returns a list that was typed with commas as it is stored.
func slotValue(slot action.Slot, typed string) string {
	if !slot.IsList() {
		return strings.TrimSpace(typed)
	}
	return strings.Join(strings.FieldsFunc(listSeparators.Replace(strings.TrimSpace(typed)), func(r rune) bool { return r == '\n' }), "\n")
}

var listSeparators = strings.NewReplacer(", ", "\n", ",", "\n", "，", "\n", "、", "\n")

// expectedSteps returns the steps that an expectation checks.
func expectedSteps(e *replay.Expect) (steps []action.Step) {
	for i, code := range e.Operations {
		steps = append(steps, action.Step{Operation: code, Slots: action.Slots{}})
		if i < len(e.Slots) && e.Slots[i] != nil {
			steps[i].Slots = action.Slots(e.Slots[i])
		}
	}
	return steps
}

// expectSteps has an expectation check the steps, or returns the key of what is wrong with them.
func expectSteps(e *replay.Expect, steps []action.Step) (problem string) {
	if len(steps) > action.MaxSteps {
		return "review.many_steps"
	}
	for _, step := range steps {
		if _, known := action.Lookup(step.Operation); !known {
			return "review.bad_operation"
		}
		for slot, value := range step.Slots {
			if !fits(project.FieldOf(slot), value) {
				return "review.bad_field"
			}
		}
		e.Operations, e.Slots = append(e.Operations, step.Operation), append(e.Slots, replay.Slots(step.Slots))
	}
	return ""
}

func fits(f project.Field, value string) bool {
	switch {
	case f.Clears && value == action.Cleared:
		return true
	case f.Type == project.ChoiceType:
		return slices.Contains(f.Choices, value)
	case f.Type == project.DateType:
		_, err := time.Parse(time.DateOnly, value)
		return err == nil
	}
	return utf8.RuneCountInString(value) <= project.MaxText
}

// readingOf draws the steps, or one empty step, with the values that the turn's projects offer.
func (v *visit) readingOf(steps []action.Step, e review.Entry) readingForm {
	codes, libraries := action.Codes(), v.reviewed(e.Scope)
	for _, offer := range v.Bot.Tools.Offers() {
		if slices.ContainsFunc(libraries.IDs(), offer.In) {
			codes = append(codes, offer.Code)
		}
	}
	// What people ask for most comes first.
	rank := func(c action.Code) int {
		return -slices.IndexFunc([]string{"reminder.", "role_message.", "requirement.", "item.", "task.", "query."}, func(family string) bool { return strings.HasPrefix(string(c), family) })
	}
	slices.SortStableFunc(codes, func(a, b action.Code) int { return rank(a) - rank(b) })
	var operations []choice
	for _, code := range codes {
		operations = append(operations, choice{string(code), v.operationName(code)})
	}
	fields := v.fieldsOf(codes, libraries, e.Text)

	form := readingForm{Most: action.MaxSteps}
	if len(steps) == 0 {
		steps = []action.Step{{}}
	}
	for _, step := range steps[:min(len(steps), action.MaxSteps+1)] {
		drawn := stepForm{Operation: string(step.Operation), Operations: including(operations, string(step.Operation)), Fields: slices.Clone(fields)}
		for i := range drawn.Fields {
			f := &drawn.Fields[i]
			f.Value, f.Shown = strings.Join(step.Slots.List(f.Slot), ", "), slices.Contains(pickable(step.Operation), f.Slot)
			if f.Input == "" {
				f.Choices = including(f.Choices, f.Value)
			}
		}
		form.Steps = append(form.Steps, drawn)
	}
	return form
}

// operationName is the operation's subject, unless that cannot stand without its item.
func (v *visit) operationName(code action.Code) string {
	if key := "reading.operation." + string(code); v.hasText(key) {
		return v.say(key)
	}
	return capitalised(v.word(code.Subject()))
}

// usualFields are what most messages change, the commonest last.
var usualFields = []action.Slot{project.TitleSlot, project.PrioritySlot, project.DueSlot, project.AssigneeSlot, project.StatusSlot}

// fieldsOf lists the operations' fields, each once: the items that they act on, the usual fields, and the rest.
func (v *visit) fieldsOf(codes []action.Code, libraries project.Projects, said string) []fieldForm {
	var targets, others []fieldForm
	for _, code := range codes {
		for _, slot := range pickable(code) {
			if slices.ContainsFunc(slices.Concat(targets, others), func(f fieldForm) bool { return f.Slot == slot }) {
				continue
			}
			takers := slices.DeleteFunc(slices.Clone(codes), func(c action.Code) bool { return !c.Takes(slot) || !slices.Contains(pickable(c), slot) })
			f := fieldForm{Slot: slot, For: join(takers, " ")}
			f.Input, f.Choices = v.valuesOf(slot, code.Spec(), libraries, said)
			if slot == code.Spec().Target || slot == project.ItemSlot {
				targets = append(targets, f)
			} else {
				others = append(others, f)
			}
		}
	}
	slices.SortStableFunc(others, func(a, b fieldForm) int { return slices.Index(usualFields, b.Slot) - slices.Index(usualFields, a.Slot) })
	return append(targets, others...)
}

// valuesOf returns a field's pick-list, or else the type of its input.
func (v *visit) valuesOf(slot action.Slot, spec action.Spec, libraries project.Projects, said string) (input string, choices []choice) {
	f := project.FieldOf(slot)
	var values []string
	switch {
	case f.Many:
		return "text", nil
	case slot == project.InteractionSlot:
		for _, saying := range spec.Says {
			if kind := saying.Sets[slot]; kind != "" && !slices.ContainsFunc(choices, func(c choice) bool { return c.Value == kind }) {
				choices = append(choices, choice{kind, v.word(phrase.Of("interaction." + kind))})
			}
		}
		return "", choices
	case f.Type == project.ItemRef:
		if slot != spec.Target {
			spec.Acts = ""
		}
		return "", itemChoices(libraries, spec.Acts, said)
	case f.Type == project.ChoiceType:
		values = f.Choices
	case f.Type == project.PersonType, f.Type == project.RoleType, f.Type == project.NameType:
		values = namesIn(libraries, f.Type)
	case f.Type == project.DateType:
		return "date", nil
	case f.Type == project.MomentType:
		return "datetime-local", nil
	default:
		return "text", nil
	}
	for _, value := range values[:min(len(values), maxOffered)] {
		choices = append(choices, choice{value, v.word(f.Show(value, v.People))})
	}
	if f.Clears {
		choices = append(choices, choice{action.Cleared, v.say("reading.cleared")})
	}
	return "", choices
}

// namesIn lists the projects' members, roles or milestones.
func namesIn(libraries project.Projects, of project.FieldType) (names []string) {
	for _, library := range libraries {
		switch of {
		case project.PersonType:
			for _, member := range library.Members() {
				names = append(names, string(member))
			}
		case project.RoleType:
			for role := range library.Roles {
				names = append(names, string(role))
			}
		case project.NameType:
			for _, milestone := range library.Milestones {
				names = append(names, milestone.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// itemChoices offers the items that a message names, and then the newest. No kind means tasks and requirements.
func itemChoices(libraries project.Projects, kind project.Kind, said string) []choice {
	var named, rest []choice
	said = strings.ToUpper(fold.String(said))
	for _, library := range libraries {
		for _, item := range slices.Backward(library.Items) {
			switch {
			case item.Kind != kind && (kind != "" || item.Kind == project.Source):
			case namesID(said, item.ID):
				named = append(named, choice{string(item.ID), item.Label()})
			case len(rest) < maxOffered:
				rest = append(rest, choice{string(item.ID), item.Label()})
			}
		}
	}
	slices.Reverse(rest)
	return append(named, rest...)
}

func namesID(text string, id project.ItemID) bool {
	_, after, found := strings.Cut(text, string(id))
	return found && (after == "" || after[0] < '0' || after[0] > '9' || namesID(after, id))
}

// including keeps a stored value that is no longer on offer.
func including(choices []choice, value string) []choice {
	if value == "" || slices.ContainsFunc(choices, func(c choice) bool { return c.Value == value }) {
		return choices
	}
	return append(slices.Clip(choices), choice{value, value})
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// reviewed returns those of the projects that the visitor reviews.
func (v *visit) reviewed(ids []project.ID) (libraries project.Projects) {
	for _, library := range v.Libraries {
		if slices.Contains(ids, library.ID) && !library.Archived && v.audience.Covers(trace.Scope{library.ID}) {
			libraries = append(libraries, library)
		}
	}
	return libraries
}
