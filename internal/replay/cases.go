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
	"time"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/diagnosis"
	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/signal"
	"larkgate/internal/text/textfile"
	"larkgate/internal/trace"
)

// Suite is conversations, and where they start unless they bring their own start.
type Suite struct {
	Cases     []Case
	Workspace files.File
	Now       time.Time
}

// Case is one conversation.
type Case struct {
	ID    string `json:"id"`
	Turns []Turn `json:"turns"`
	// Failing marks a known failure, and Note says what should have happened.
	Failing bool   `json:"failing,omitempty"`
	Note    string `json:"note,omitempty"`
	// Baseline is what the last turn came to when it was reviewed.
	Baseline *Observed `json:"baseline,omitempty"`
	// Now and Workspace are where it starts, if not where the others do.
	Now       time.Time   `json:"now,omitzero"`
	Workspace *files.File `json:"workspace,omitempty"`
	// Libraries hold the items of a Workspace that lists none. They cost nothing to start from, however many they are.
	Libraries project.Projects `json:"-"`
	// Signals are what the workspace's sources have delivered by then.
	Signals []signal.Signal `json:"signals,omitempty"`
}

// Turn is one message or click.
type Turn struct {
	User   chat.PersonID `json:"user"`
	Chat   chat.ID       `json:"chat,omitempty"`
	Thread string        `json:"thread,omitempty"`
	Text   *string       `json:"text,omitempty"`
	// Quote is the message that the text replies to, and Late has it arrive too late to run at once.
	Quote string `json:"quote,omitempty"`
	Late  bool   `json:"late,omitempty"`
	Click string `json:"click,omitempty"`
	// Subject picks the card, such as "P-2", where several have that button.
	Subject string `json:"subject,omitempty"`
	// N picks among buttons with one action, counting from 1.
	N int `json:"n,omitempty"`
	// Form holds what was entered on the card before the click.
	Form map[string]string `json:"form,omitempty"`
	// At sets the clock.
	At time.Time `json:"at,omitzero"`
	// IDs are those to give what the turn makes, such as "P-12" and "T-40".
	IDs    []string `json:"ids,omitempty"`
	Expect *Expect  `json:"expect,omitempty"`
}

// Input returns what was said, or the action clicked in brackets.
func (t Turn) Input() string {
	if t.Text == nil {
		return "[" + t.Click + "]"
	}
	return *t.Text
}

// Expect is what a turn should come to. What it leaves out is not checked.
type Expect struct {
	Outcome OneOf[trace.Outcome]  `json:"outcome,omitempty"`
	Level   OneOf[boundary.Level] `json:"level,omitempty"`
	// ProjectID is a number, or null for no project.
	ProjectID        json.RawMessage          `json:"project_id,omitempty"`
	Operations       []action.Code            `json:"operations,omitzero"`
	Slots            []Slots                  `json:"slots,omitempty"`
	BlockedWorkflows OneOf[boundary.Workflow] `json:"blocked_workflows,omitempty"`
	Writes           *int                     `json:"writes,omitempty"`
	// Items are an answer's whole result, in any order. An empty list expects none.
	Items       []project.ItemID `json:"items,omitzero"`
	FirstItem   project.ItemID   `json:"first_item,omitempty"`
	Understood  *bool            `json:"understood,omitempty"`
	Contains    OneOf[string]    `json:"contains,omitempty"`
	NotContains OneOf[string]    `json:"not_contains,omitempty"`
	NotInGroup  OneOf[string]    `json:"not_in_group,omitempty"`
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

// Result is what one turn came to.
type Result struct {
	trace.Report
	// Writes is how many operations took effect in the turn.
	Writes  int     `json:"writes"`
	Replies []Reply `json:"replies"`
	// Turn is the whole trace.
	Turn trace.Turn `json:"-"`
	// Runs are the investigations that the turn started.
	Runs []*diagnosis.Run `json:"-"`
	// Modelled is set if a model was called.
	Modelled bool `json:"-"`
}

// Understood is false where the reply says that the bot did not understand, or cannot do, some of what was asked.
func (r Result) Understood() bool { return len(r.Unread) == 0 }

// MarshalJSON gives in full what a stored trace leaves out when it is empty.
func (r Result) MarshalJSON() ([]byte, error) {
	type plain Result
	out := struct {
		plain
		Items      []project.ItemID `json:"items"`
		Understood bool             `json:"understood"`
		ReadBy     string           `json:"read_by"`
	}{plain(r), append([]project.ItemID{}, r.Items...), r.Understood(), "rules"}
	if r.ByModel {
		out.ReadBy, out.ByModel = "model", false
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(out)
	return text.Bytes(), err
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
		turn.User, turn.Chat = chat.PersonID(strings.TrimSpace(string(turn.User))), chat.ID(strings.TrimSpace(string(turn.Chat)))
		if turn.User == "" || (turn.Text == nil) == (turn.Click == "") {
			return fmt.Errorf(`turn %d needs a "user", and either a "text" or a "click"`, i+1)
		}
	}
	return nil
}
