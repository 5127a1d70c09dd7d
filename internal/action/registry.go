// Package action says what an operation is: its declaration, its slots, and what
// it must provide to be previewed and run. Each operation is declared by the
// package that carries it out.
package action

import (
	"maps"
	"slices"
	"strings"

	"larkgate/boundary"
	"larkgate/render/phrase"
)

// Code identifies an operation.
type Code string

// The two ways to read.
var (
	QueryAnswer  = Declare("query.answer", Spec{Workflow: boundary.Answer, About: "answer a question or give advice; needs a query"})
	DiagnosisRun = Declare("diagnosis.run", Spec{Workflow: boundary.Diagnose, About: "find why something is late, stuck or failing; query.items may name the item"})
)

// Risk decides who must say yes.
type Risk int

// The risks, from least to most.
const (
	Read   Risk = iota
	Low         // the requester confirms, or asks for it at execute
	Medium      // the requester confirms
	High        // the requester confirms, then an admin approves
)

func (r Risk) String() string { return [...]string{"read", "low", "medium", "high"}[r] }

// Spec is an operation's entry in the registry.
type Spec struct {
	Workflow boundary.Workflow
	Risk     Risk
	// Target is the slot that names the item acted on, if there is one.
	Target Slot
	// Required and Optional are the other slots, in the order shown.
	Required, Optional []Slot
	// Acts is the kind of item that the operation acts on or makes.
	Acts ItemKind
	// Amends is set when at least one optional slot must be given.
	Amends       bool
	Irreversible bool
	// About explains it to a model. Says are the ways to ask for it; one that
	// Amends is also asked for by giving any of its fields.
	About string
	Says  []Saying
	// Internal operations come from a button or a command, never from words or a model.
	Internal bool
	// Identity are the slots that tell two steps on one target apart, or two that each make a thing.
	Identity []Slot
	// Standalone is set where a second request is another thing, and never a change to the first one's draft.
	Standalone bool
	// Lengthy is set where one step can write so much that a click must not wait for it.
	Lengthy bool
	// Public is set where a step reveals nothing of a project, so that any chat may show it.
	Public bool
	// Private is set where a step shows what only its requester may see, so that no group may.
	Private bool
	// Personal is set where a step is its requester's own affair. It is in nobody
	// else's way, and erasing their words takes its words too, even once it has run.
	Personal bool
	// MakesProject is set where a step belongs to no project yet.
	MakesProject bool
	// Typed are the slots that a form offers no list for, since they may take a new value.
	Typed []Slot
	// Raises, if set, reports whether the slots make the step's risk high.
	Raises func(Slots) bool
	// Derive, if set, fills the slots that follow from others.
	Derive func(Slots) Slots
	// Undo is the operation that reverses this one.
	Undo Code
	// Tool names the team's tool that the operation calls, which checks its own slots.
	Tool string
	// Outside is set where the effect is not in our database, and so cannot commit with its receipt.
	Outside bool
}

// The declarations are made as the program starts, and never change.
var (
	registry = map[Code]Spec{}
	families = map[string]func(name string) Spec{}
)

// Declare enters an operation in the registry.
func Declare(code Code, spec Spec) Code {
	if _, taken := registry[code]; taken {
		panic("the operation " + code + " is declared twice")
	}
	registry[code] = spec
	return code
}

// DeclareFamily enters the operations that the settings name, such as a team's
// tools. A stored plan may outlive its setting, so every name has an entry.
func DeclareFamily(family string, spec func(name string) Spec) func(name string) Code {
	families[family] = spec
	return func(name string) Code { return Code(family + "." + name) }
}

// Codes lists the operations that words can ask for, in order.
func Codes() []Code {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(registry)), func(c Code) bool { return registry[c].Internal })
}

// Lookup returns an operation's entry, and whether there is one.
func Lookup(code Code) (Spec, bool) {
	if spec, ok := registry[code]; ok {
		return spec, true
	}
	family, name, _ := strings.Cut(string(code), ".")
	if spec := families[family]; spec != nil && name != "" {
		return spec(name), true
	}
	return Spec{}, false
}

// Spec returns the entry of a code that is known to be registered.
func (c Code) Spec() Spec {
	spec, _ := Lookup(c)
	return spec
}

// Writes reports whether the operation changes anything.
func (c Code) Writes() bool { return c.Spec().Workflow.Writes() }

// Tool returns the name of the team's tool that the operation calls, or "".
func (c Code) Tool() string { return c.Spec().Tool }

// Outside reports whether the operation has its effect outside our database.
func (c Code) Outside() bool { return c.Spec().Outside }

// Subject names the operation for a reader.
func (c Code) Subject() phrase.Phrase {
	if c.Tool() != "" {
		return phrase.Of("tool.subject").With("tool", c.Tool())
	}
	return phrase.Of("subject." + string(c))
}

// Makes reports whether the operation creates an item.
func (c Code) Makes() bool { return c.Spec().Acts != "" && c.Spec().Target == "" }

// Flow splits the workflow's name into its type and its action.
func (s Spec) Flow() (flowType, flowAction string) {
	flowType, flowAction, _ = strings.Cut(string(s.Workflow), ":")
	return flowType, flowAction
}

// Slots lists every slot that the operation takes, its target first.
func (s Spec) Slots() []Slot {
	var slots []Slot
	if s.Target != "" {
		slots = append(slots, s.Target)
	}
	return append(append(slots, s.Required...), s.Optional...)
}

// Takes reports whether the operation has the slot.
func (c Code) Takes(slot Slot) bool { return slices.Contains(c.Spec().Slots(), slot) }

// Editable lists the slots that a card's form may change.
func (s Spec) Editable() []Slot {
	return slices.DeleteFunc(slices.Concat(s.Required, s.Optional), func(slot Slot) bool { return slotRules[slot].Fixed })
}

// Saying is a way to ask for an operation, or to give a field its value.
type Saying struct {
	// As are patterns of words, in the notation of internal/intent/data/phrases.yaml.
	// In a field's, LABEL stands for its Label and VALUE for a value of its type.
	As []string
	// Sets are the slots that the words themselves fill. In a field's saying, nil
	// takes the VALUE, no slots leave the field as it is, and an empty value is asked for.
	Sets Slots
	// Text is the slot for the free text that follows, or that "..." holds.
	Text Slot
	// Subject is the slot for the item or the milestone that the clause names, where that is not the operation's target.
	Subject Slot
	// Edit is what a field's saying does to a list.
	Edit Edit
	// Remarks is the slot for whatever else the message says about the request.
	Remarks Slot
	// After are parts of which one must be in the clause or before it.
	After string
	// Reports is set where the words tell of a result, and so may be in the past.
	Reports bool
}

// Edit is what is done to a list with the values said.
type Edit int

// The edits.
const (
	Adds Edit = iota
	Removes
	Replaces
	Swaps // the first value goes, and the others come
)

// Asking is a way to filter, sort or group a list by a field.
type Asking struct {
	As []string
	// Test holds the field against Values, or else against the VALUE said.
	Test   Test
	Values []string
	Not    bool
	// Sort orders the list, and with Top only its head is wanted.
	Sort        *Order
	Top, Groups bool
}

// As returns one saying with these patterns.
func As(patterns ...string) []Saying { return []Saying{{As: patterns}} }
