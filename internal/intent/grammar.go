package intent

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"larkgate/internal/action"
	"larkgate/internal/project"
)

// grammar is the vocabulary and the declarations, made ready for matching.
type grammar struct {
	words      *trie
	parts      []string
	nameStarts string
	phrases    map[phraseName]patterns
	operations []*operation
	fields     map[action.Slot]*field
	// filters are the ways to ask about any field.
	filters []filter
}

// phraseName is a key of data/phrases.yaml.
type phraseName string

// saying is one of a declaration's sayings, compiled.
type saying struct {
	action.Saying
	patterns patterns
}

// operation is an operation as the rules know it.
type operation struct {
	action.Spec
	code    action.Code
	sayings []saying
	fields  []*field
}

// field is a field with all the ways to speak of it.
type field struct {
	project.Field
	// values are the parts that can be its value, and label those that name it.
	values, label []part
	// sayings give it a value, wherever they stand. openings come before its free text.
	sayings  []saying
	openings patterns
	// argument is set for a field of a team's tool.
	argument *action.Argument
}

type filter struct {
	action.Asking
	field    *field
	patterns patterns
}

// compiler gathers errors, so that a declaration compiles in one expression.
type compiler struct {
	*grammar
	// words takes the words that patterns give in quotes.
	words *trie
	err   error
}

func newGrammar(extra []Vocabulary) (*grammar, error) {
	var builtIn Vocabulary
	var phrases map[phraseName][]string
	err := errors.Join(yaml.Unmarshal(wordsFile, &builtIn), yaml.Unmarshal(phrasesFile, &phrases))
	g := &grammar{words: &trie{}, parts: slices.Sorted(maps.Keys(builtIn.Words)), phrases: map[phraseName]patterns{}, fields: map[action.Slot]*field{}}
	c := compiler{grammar: g, words: g.words, err: err}
	for _, v := range append([]Vocabulary{builtIn}, extra...) {
		c.err = errors.Join(c.err, g.learn(v))
	}
	for name, sources := range phrases {
		g.phrases[name] = c.patterns(sources...)
	}
	for _, declared := range project.Fields {
		f := c.field(declared)
		g.fields[f.Slot] = f
		for _, asking := range slices.Concat(declared.Asks, usualAskings(f)) {
			g.filters = append(g.filters, filter{asking, f, c.patterns(f.spell(asking.As)...)})
		}
	}
	for _, code := range action.Codes() {
		op := &operation{Spec: code.Spec(), code: code, sayings: c.sayings(code.Spec().Says, nil)}
		for _, slot := range slices.Concat(op.Required, op.Optional) {
			op.fields = append(op.fields, g.fields[slot])
		}
		g.operations = append(g.operations, op)
	}
	return g, c.err
}

func (c *compiler) patterns(sources ...string) (ps patterns) {
	for _, source := range sources {
		p, err := compile(source, c.knows)
		ps, c.err = append(ps, p), errors.Join(c.err, err)
	}
	return ps
}

// knows reports whether a part exists. A word in quotes is a part of its own.
func (c *compiler) knows(p part) bool {
	if word, quoted := strings.CutPrefix(string(p), "'"); quoted {
		c.words.meaning(strings.ReplaceAll(strings.TrimSuffix(word, "'"), "␣", " ")).add(p)
		return true
	}
	return slices.Contains(c.parts, string(p)) || slices.Contains(lexerParts, p)
}

func (c *compiler) sayings(declared []action.Saying, f *field) (compiled []saying) {
	for _, s := range declared {
		compiled = append(compiled, saying{s, c.patterns(f.spell(s.As)...)})
	}
	return compiled
}

// valueParts are the parts that give a value of each type.
var valueParts = map[project.FieldType]string{
	project.PersonType: "person|me|to_me|mine", project.RoleType: "role", project.DateType: "date",
	project.NumberType: "number", project.LinkType: "url", project.ItemRef: "item", project.MomentType: "time|date",
}

func (c *compiler) field(declared project.Field) *field {
	declared.Words = cmp.Or(declared.Words, valueParts[declared.Type])
	f := &field{Field: declared, values: partsOf(declared.Words), label: partsOf(declared.Label)}
	if f.isText() {
		f.openings = c.patterns(f.spell(slices.Concat(usualOpenings, declared.Opens))...)
	}
	f.sayings = c.sayings(slices.Concat(declared.Says, usualSayings(f)), f)
	return f
}

func partsOf(alternatives string) (parts []part) {
	for name := range strings.FieldsFuncSeq(alternatives, func(r rune) bool { return r == '|' }) {
		parts = append(parts, part(name))
	}
	return parts
}

func (f *field) isText() bool { return len(f.values) == 0 }

// spell puts the field's own parts in place of LABEL and VALUE. It leaves out
// a pattern that needs one which the field lacks.
func (f *field) spell(sources []string) (spelt []string) {
	if f == nil {
		return sources
	}
	value := f.Words
	if f.Type == project.ItemRef {
		value += "!lower_item"
	}
	own := strings.NewReplacer("LABEL", f.Label, "VALUE", value)
	for _, source := range sources {
		if (f.Label != "" || !strings.Contains(source, "LABEL")) && (f.Words != "" || !strings.Contains(source, "VALUE")) {
			spelt = append(spelt, own.Replace(source))
		}
	}
	return spelt
}

var usualOpenings = []string{
	"set? LABEL set|is|colon|named|using|attach colon|to|is?",
	"attach|set LABEL colon|to|is|named",
	"attach LABEL &word|quoted",
	"attach LABEL $",
	"^ &item? LABEL &word|quoted",
}

// usualSayings are the ways to set, clear or leave alone any field.
func usualSayings(f *field) []action.Saying {
	sayings := []action.Saying{
		{As: []string{"LABEL neg|not set|run", "neg set LABEL", "LABEL unchanged", "unchanged LABEL"}, Sets: action.Slots{}},
		{As: []string{"set LABEL $", "LABEL back? set set? $"}, Sets: action.Slots{f.Slot: ""}},
	}
	switch {
	case f.Many && f.Clears: // its own sayings tell adding from replacing
	case f.Type == project.ItemRef:
		sayings = slices.Insert(sayings, 0, action.As("set|attach? LABEL set|colon|named|attach|give|for? VALUE $", "set &item LABEL to VALUE", "set LABEL &item to VALUE")...)
	default:
		sayings = slices.Insert(sayings, 0, action.As("set|attach? LABEL set|colon|named|attach|give|for? VALUE", "set? VALUE is LABEL")...)
	}
	if f.Type == project.ChoiceType {
		sayings = append(sayings, action.Saying{As: []string{"set|turn_into back? VALUE LABEL?", "VALUE LABEL"}})
	}
	if f.Clears {
		sayings = append(sayings, action.Saying{
			As:   []string{"clear|neg|not set? LABEL $", "LABEL clear|neg|cancel set? $", "set? LABEL set? empty"},
			Sets: action.Slots{f.Slot: action.Cleared},
		})
	}
	return sayings
}

// usualAskings are the ways to filter, sort and group by any field of an item.
func usualAskings(f *field) []action.Asking {
	if f.Get == nil {
		return nil
	}
	askings := []action.Asking{
		{As: []string{"not|needless|lack have|attach|link|set|create|create_weak|turn_into|put|give? anything? LABEL", "LABEL empty", "empty LABEL", "LABEL not attach|set|tagging"}, Test: action.Empty},
		{As: []string{"have LABEL de", "have LABEL &task|bug", "with det LABEL"}, Test: action.Empty, Not: true},
		{As: []string{"per|by LABEL sort", "sort by|per LABEL"}, Sort: &action.Order{Field: f.Slot, Descending: f.Ranked}},
		{As: []string{"per|by|each LABEL tally|grouped", "tally|grouped by|per LABEL", "each LABEL", "LABEL tally? grouped"}, Groups: true},
	}
	if f.Ranked || f.Type == project.DateType || f.Type == project.NumberType {
		askings[2].As = append(askings[2].As, "by|per LABEL")
	} else {
		askings[3].As = append(askings[3].As, "by|per LABEL")
	}
	if f.Type != project.DateType && f.Type != project.ItemRef && f.Type != project.LinkType {
		askings = append(askings, action.Asking{As: []string{"VALUE", "LABEL VALUE", "attach|with? le? VALUE LABEL", "with LABEL VALUE", "VALUE number LABEL"}, Test: action.Is})
	}
	if f.Ranked || f.Type == project.NumberType {
		askings = append(askings,
			action.Asking{As: []string{"VALUE and|or? or_more", "LABEL VALUE and|or? or_more", "at_least VALUE", "LABEL at_least VALUE"}, Test: action.AtLeast},
			action.Asking{As: []string{"VALUE and|or? or_less", "LABEL VALUE and|or? or_less", "at_most VALUE", "LABEL at_most VALUE"}, Test: action.AtMost},
			action.Asking{As: []string{"above VALUE", "LABEL above VALUE", "than VALUE higher", "LABEL than VALUE higher"}, Test: action.Above},
			action.Asking{As: []string{"below VALUE", "LABEL below VALUE", "than VALUE lower", "LABEL than VALUE lower"}, Test: action.Below},
			action.Asking{As: []string{"LABEL highest", "highest LABEL"}, Sort: &action.Order{Field: f.Slot, Descending: true}, Top: true},
			action.Asking{As: []string{"LABEL lowest", "lowest LABEL"}, Sort: &action.Order{Field: f.Slot}, Top: true})
	}
	return askings
}
