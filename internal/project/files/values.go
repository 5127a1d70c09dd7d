package files

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"go.yaml.in/yaml/v3"

	"larkgate/internal/action"
	"larkgate/internal/intent/dates"
	"larkgate/internal/project"
	"larkgate/internal/text/fold"
)

// Value is what a file gives for one of an item's plain fields.
type Value struct {
	Text string
	line int
	// compound is set for a list or a mapping, which no plain field takes.
	compound bool
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (v *Value) UnmarshalYAML(node *yaml.Node) error {
	*v = Value{Text: strings.TrimSpace(node.Value), line: node.Line, compound: node.Kind != yaml.ScalarNode}
	return nil
}

// read forgives the ways that people write a day or a number.
func (v Value) read(f project.Field) string {
	switch f.Type {
	case project.DateType:
		return string(storedDay(project.Date(v.Text)))
	case project.NumberType, project.ChoiceType:
		return fold.String(v.Text)
	default:
		return v.Text
	}
}

func (i Item) checkValues() error {
	for _, key := range slices.Sorted(maps.Keys(i.Values)) {
		f, value := project.FieldOf(action.Slot(key)), i.Values[key]
		fits := !value.compound && (value.Text == "" || f.Check(value.read(f)).IsZero())
		switch {
		case f.On == nil && value.line == 0: // a key with no value
			return fmt.Errorf("%s: there is no key %q", i.ID, key)
		case f.On == nil:
			return fmt.Errorf("line %d: there is no key %q", value.line, key)
		case !fits && f.Type == project.NumberType:
			return fmt.Errorf("line %d: %s is a number from 0 to %d with no unit, not %q", value.line, key, project.MaxNumber, value.Text)
		case !fits:
			return fmt.Errorf("line %d: %q is not a value of %s", value.line, value.Text, key)
		}
	}
	return nil
}

func exportedValues(stored action.Slots) map[string]Value {
	values := map[string]Value{}
	for slot, text := range stored {
		values[string(slot)] = Value{Text: text}
	}
	return values
}

// MarshalJSON writes the plain fields beside the other keys.
func (i Item) MarshalJSON() ([]byte, error) {
	type fixed Item
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(fixed(i))
	data := bytes.TrimSuffix(out.Bytes(), []byte("}\n"))
	for _, key := range slices.Sorted(maps.Keys(i.Values)) {
		value := []byte(i.Values[key].Text)
		if project.FieldOf(action.Slot(key)).Type != project.NumberType || !json.Valid(value) {
			value, _ = json.Marshal(i.Values[key].Text) // a text always encodes
		}
		data = fmt.Appendf(data, ",%q:%s", key, value)
	}
	return append(data, '}'), err
}

// UnmarshalJSON reads what MarshalJSON writes, as a replay case holds it.
func (i *Item) UnmarshalJSON(data []byte) error {
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(data, &keys); err != nil {
		return err
	}
	i.Values = map[string]Value{}
	for key, raw := range keys {
		if project.FieldOf(action.Slot(key)).On == nil {
			continue
		}
		var text string
		if json.Unmarshal(raw, &text) != nil {
			text = string(raw) // a number
		}
		i.Values[key] = Value{Text: text}
		delete(keys, key)
	}
	type fixed Item
	rest, _ := json.Marshal(keys) // it was just decoded
	decoder := json.NewDecoder(bytes.NewReader(rest))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode((*fixed)(i)); err != nil {
		return err
	}
	if i.ID == "" {
		return errors.New("an item has no id")
	}
	return i.checkValues()
}

// Key folds a header or a value for looking it up: no case, spaces or decoration.
func Key(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, fold.String(text))
}

// timeOfDay ends a date in a file. The day is taken as written, whatever the zone.
var timeOfDay = regexp.MustCompile(`(?i)[T ] ?(?:[上下]午)?\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[+-]\d\d:?\d\d)?$|\s*[(（]?(?:周|星期).[)）]?$`)

// ReadDate reads one day in any usual spelling.
func ReadDate(text string, now time.Time) (project.Date, bool) {
	day, ok := dates.Parse(timeOfDay.ReplaceAllString(strings.TrimSpace(text), ""), now)
	return project.DateOf(day), ok
}
