// Package replay runs conversations through the real pipeline, each on a
// throwaway store, and holds the results against what was expected.
package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/internal/textfile"
	"larkgate/internal/trace"
)

// Case is one conversation.
type Case struct {
	ID    string `json:"id"`
	Turns []Turn `json:"turns"`
}

// Turn is one message or click.
type Turn struct {
	User  project.PersonID `json:"user"`
	Chat  project.ChatID   `json:"chat"`
	Text  *string          `json:"text"`
	Click string           `json:"click"`
	// Form holds what was entered on the card before the click.
	Form   map[string]string `json:"form"`
	Expect *Expect           `json:"expect"`
}

// Expect is what a turn should come to. What it leaves out is not checked.
type Expect struct {
	Outcome OneOf[trace.Outcome]  `json:"outcome"`
	Level   OneOf[boundary.Level] `json:"level"`
	// ProjectID is a number, or null for no project.
	ProjectID        json.RawMessage          `json:"project_id"`
	Operations       []action.Code            `json:"operations"`
	Slots            []action.Slots           `json:"slots"`
	BlockedWorkflows OneOf[boundary.Workflow] `json:"blocked_workflows"`
	Writes           *int                     `json:"writes"`
	Contains         OneOf[string]            `json:"contains"`
	NotContains      OneOf[string]            `json:"not_contains"`
	NotInGroup       OneOf[string]            `json:"not_in_group"`
}

// UnmarshalJSON refuses unknown keys: a misspelt expectation would never fail.
func (e *Expect) UnmarshalJSON(data []byte) error {
	type plain Expect
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode((*plain)(e))
}

// OneOf is a list, or a single value in place of one.
type OneOf[T any] []T

// UnmarshalJSON implements json.Unmarshaler.
func (o *OneOf[T]) UnmarshalJSON(data []byte) error {
	if data[0] != '[' && data[0] != 'n' {
		data = []byte("[" + string(data) + "]")
	}
	return json.Unmarshal(data, (*[]T)(o))
}

var commentLine = regexp.MustCompile(`(?m)^[ \t]*(?:#|//).*$`)

// Parse reads cases: one a line, or spread over lines, or in one array.
func Parse(text string) ([]Case, error) {
	text = commentLine.ReplaceAllString(textfile.Unfence(text), "")
	var cases []Case
	for rest := text; ; {
		rest = strings.TrimLeft(rest, " \t\n\u00a0\u3000[],")
		line := 1 + strings.Count(text[:len(text)-len(rest)], "\n")
		decoder := json.NewDecoder(strings.NewReader(rest))
		var c Case
		err := decoder.Decode(&c)
		if errors.Is(err, io.EOF) {
			break
		}
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%s cannot be a %s", wrong.Field, wrong.Value)
		}
		if err == nil {
			err = c.check()
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		if c.ID == "" {
			c.ID = fmt.Sprintf("line-%d", line)
		}
		cases, rest = append(cases, c), rest[decoder.InputOffset():]
	}
	if len(cases) == 0 {
		return nil, errors.New("it holds no conversation")
	}
	return cases, nil
}

func (c Case) check() error {
	if len(c.Turns) == 0 {
		return errors.New(`a conversation needs "turns"`)
	}
	for i := range c.Turns {
		turn := &c.Turns[i]
		turn.User, turn.Chat = project.PersonID(strings.TrimSpace(string(turn.User))), project.ChatID(strings.TrimSpace(string(turn.Chat)))
		if turn.User == "" || (turn.Text == nil) == (turn.Click == "") {
			return fmt.Errorf(`turn %d needs a "user", and either a "text" or a "click"`, i+1)
		}
	}
	return nil
}
