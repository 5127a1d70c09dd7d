package intent

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/session"
)

//go:embed data/instructions.txt
var instructions string

// Brief is all that a model is given to read a message. It holds no list of the
// project's items or people.
type Brief struct {
	// Instructions are the same for every message, so that a provider can cache them.
	Instructions string
	// Schema is the JSON Schema of a [Suggestion].
	Schema json.RawMessage
	// Situation is the message and what came before it, as JSON. It is data.
	Situation string
}

// Turn is an earlier message of the same person, with what came of it.
type Turn struct {
	Text    string        `json:"text"`
	Outcome string        `json:"outcome"`
	Steps   []action.Step `json:"steps,omitempty"`
}

type situation struct {
	Tools     []tool             `json:"tools,omitempty"`
	Today     string             `json:"today"`
	Speaker   chat.PersonID      `json:"speaker"`
	Projects  []string           `json:"projects"`
	Words     []gloss            `json:"team_words,omitempty"`
	Examples  []Example          `json:"examples,omitempty"`
	Recent    []Turn             `json:"recent,omitempty"`
	Shown     []session.Entry    `json:"list_shown,omitempty"`
	Focus     project.ItemID     `json:"item_shown,omitempty"`
	Draft     []action.Step      `json:"draft,omitempty"`
	Questions []session.Question `json:"open_questions,omitempty"`
	Quote     string             `json:"quoted,omitempty"`
	Message   string             `json:"message"`
}

type tool struct {
	Operation action.Code       `json:"operation"`
	Called    []string          `json:"called,omitempty"`
	Slots     []action.Argument `json:"slots,omitempty"`
}

// maxBriefed bounds the projects and list entries that a model is told of.
const maxBriefed = 30

// Brief prepares a model's reading of the message.
func (p *Planner) Brief(in Input) Brief {
	s := situation{
		Today: in.Now.Format("2006-01-02 Monday"), Speaker: in.Speaker, Recent: in.Recent, Focus: in.Pending.Focus,
		Shown: in.Pending.Shown.Entries[:min(len(in.Pending.Shown.Entries), maxBriefed)], Draft: in.Draft, Questions: in.open(), Quote: in.Quote, Message: in.Text,
		Words: glossesOf(in.Lessons), Examples: in.Examples,
	}
	for _, library := range in.Projects[:min(len(in.Projects), maxBriefed)] {
		s.Projects = append(s.Projects, library.Name)
	}
	codes := action.Codes()
	for _, offer := range in.usableTools() {
		s.Tools, codes = append(s.Tools, tool{offer.Code, offer.Triggers, offer.Fields}), append(codes, offer.Code)
	}
	data, _ := json.Marshal(s) // plain data always encodes
	return Brief{Instructions: describeDeclarations(), Schema: schemaFor(codes, in.usableTools()), Situation: string(data)}
}

type topic struct {
	name  action.Topic
	about string
}

// modelTopics are those that a model may ask about.
var modelTopics = []topic{
	{action.List, "tasks, requirements or signal sources (kind), by where, sort, top, group, tally, all, everywhere"},
	{action.OneItem, "the fields of the items named"},
	{action.Chain, "where the item named stands in reviews and hand-offs"},
	{action.History, "who changed what, and when: of the items named, else of the project. people made the changes, from and to are days, field is one field or comment"},
	{action.Impact, "what waits on the items named"},
	{action.MyWork, "what the speaker has to do"},
	{action.MyReviews, "what waits for the speaker's review or approval"},
	{action.InReview, "the items that wait for a review"},
	{action.Milestones, "the milestones and sprints"},
	{action.Reminders, "the speaker's reminders"},
	{action.StandUp, "a stand-up report, of any people named"},
	{action.Weekly, "a weekly report, of any people named, for the days from and to"},
	{action.BurnDown, "the progress of a milestone"},
	{action.Load, "a report of each person's open work"},
	{action.AdviseDeadline, "whether a milestone, or the work due by the day to, will be done in time"},
	{action.Overview, "how the project stands"},
	{action.Signals, "recent alerts"},
	{action.Team, "who has which role, or the one role"},
	{action.Projects, "the speaker's projects"},
	{action.AdviseNext, "advice on what to do, or to do first"},
	{action.AdviseItem, "advice on the items named"},
	{action.AdviseCapacity, "who has room, among any people named"},
	{action.AdviseRisk, "what is at risk"},
	{action.AdviseSources, "which signal sources to connect; count is how many"},
	{action.OpenQuestion, "any other question that the project's tasks and people can answer"},
}

// describeDeclarations writes the operations, topics and fields out for a model.
func describeDeclarations() string {
	var b strings.Builder
	b.WriteString(instructions + "\nOperations, with their slots (* is required):\n")
	for _, code := range action.Codes() {
		spec := code.Spec()
		var slots []string
		for _, slot := range modelSlots(spec) {
			name := string(slot)
			if slot == spec.Target || slices.Contains(spec.Required, slot) {
				name += "*"
			}
			if choices := choicesOf(spec, slot); len(choices) > 0 {
				name += " (" + strings.Join(choices, "|") + ")"
			}
			slots = append(slots, name)
		}
		fmt.Fprintf(&b, "- %s: %s. %s\n", code, spec.About, strings.Join(slots, ", "))
	}
	b.WriteString("\nTopics of a query:\n")
	for _, t := range modelTopics {
		fmt.Fprintf(&b, "- %s: %s\n", t.name, t.about)
	}
	b.WriteString("\nFields of a list, with their tests:\n")
	for _, f := range project.Fields {
		if f.Get != nil {
			fmt.Fprintf(&b, "- %s %v %s\n", f.Slot, f.Tests(), strings.TrimSpace(strings.Join(f.Choices, "|")+" "+f.About))
		}
	}
	return b.String()
}

// modelSlots leaves out the slots that the bot fills itself.
func modelSlots(spec action.Spec) []action.Slot {
	return slices.DeleteFunc(spec.Slots(), func(slot action.Slot) bool {
		return project.FieldOf(slot).Fixed && slot != spec.Target && slot != project.PersonSlot && slot != project.InteractionSlot && slot != project.ItemSlot
	})
}

// choicesOf lists a slot's values: its field's, or those that the operation's sayings give it.
func choicesOf(spec action.Spec, slot action.Slot) []string {
	choices := project.FieldOf(slot).Choices
	for _, saying := range spec.Says {
		if slot == project.InteractionSlot {
			choices = append(choices, saying.Sets[slot])
		}
	}
	return choices
}

type (
	schema     = jsonschema.Schema
	properties = map[string]*schema
)

func typed(name string) *schema { return &schema{Type: name} }

// The lengths of a name or a value, and of words copied from the message. A small
// model repeats itself until it times out, unless its server holds it to these.
const maxValue, maxCopied = project.MaxTitle, project.MaxText

func textOf(most int) *schema { return &schema{Type: "string", MaxLength: &most} }

func listOf(most int, item *schema) *schema {
	return &schema{Type: "array", Items: item, MaxItems: &most}
}

func oneOf[S ~string](values ...S) *schema {
	s := typed("string")
	for _, value := range values {
		s.Enum = append(s.Enum, string(value))
	}
	return s
}

// object has its required properties first, so that a model writes them first.
func object(own properties, required ...string) *schema {
	return &schema{Type: "object", Properties: own, Required: required, PropertyOrder: required, AdditionalProperties: &schema{Not: &schema{}}}
}

// schemaFor returns the JSON Schema of a [Suggestion], from the declarations.
func schemaFor(codes []action.Code, tools []action.Offer) json.RawMessage {
	slots := properties{}
	for _, code := range codes {
		for _, slot := range modelSlots(code.Spec()) {
			slots[string(slot)] = textOf(maxCopied)
		}
	}
	for _, offer := range tools {
		for _, argument := range offer.Fields {
			slots[string(argument.Slot)] = textOf(maxCopied)
		}
	}
	step := object(properties{"words": textOf(maxCopied), "operation": oneOf(codes...), "slots": object(slots), "query": querySchema()}, "words", "operation")
	spans := listOf(maxRequests, textOf(maxCopied))
	data, _ := json.Marshal(object(properties{ // plain data always encodes
		"act": oneOf(suggestedActs...), "level": oneOf("status", "recommendation", "draft"), "lasting": typed("boolean"), "project": textOf(maxValue),
		"steps": listOf(action.MaxSteps+1, step), "background": spans, "unread": spans,
	}, "act", "level", "steps"))
	return data
}

func querySchema() *schema {
	var fields []action.Slot
	for _, f := range project.Fields {
		if f.Get != nil {
			fields = append(fields, f.Slot)
		}
	}
	var topics []action.Topic
	for _, t := range modelTopics {
		topics = append(topics, t.name)
	}
	var condition func(depth int) *schema
	condition = func(depth int) *schema {
		own := properties{
			"field": oneOf(fields...), "values": listOf(project.MaxConditions, textOf(maxValue)), "not": typed("boolean"),
			"test": oneOf(action.Is, action.Empty, action.Contains, action.Between, action.Above, action.Below, action.AtLeast, action.AtMost, action.Overdue),
		}
		switch depth { // some providers refuse a schema that refers to itself
		case 1:
			own["any"] = listOf(project.MaxConditions, condition(2))
		case 2:
			own["all"] = listOf(project.MaxConditions, condition(3))
		}
		return object(own)
	}
	return object(properties{
		"topic": oneOf(topics...), "kind": oneOf(project.Task, project.Requirement, project.Source), "where": listOf(project.MaxConditions, condition(1)),
		"items": listOf(maxRequests, textOf(maxValue)), "people": listOf(maxRequests, textOf(maxValue)), "role": textOf(maxValue),
		"sort": object(properties{"field": oneOf(fields...), "descending": typed("boolean")}, "field"), "top": typed("integer"), "count": typed("integer"),
		"group": oneOf(fields...), "tally": typed("boolean"), "all": typed("boolean"), "everywhere": typed("boolean"),
		"from": textOf(maxValue), "to": textOf(maxValue), "field": oneOf(append(fields, action.Comments)...), "milestone": textOf(maxValue), "as_file": typed("boolean"),
	}, "topic")
}
