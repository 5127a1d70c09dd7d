package review

import (
	"encoding/json"
	"unicode/utf8"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/intent"
)

// maxExample is the most characters of a message that can be an example.
const maxExample = 300

// Example returns the review's reading for a model to learn from, if it has one that the project's
// members may all be shown. A direct chat's never is, even once its author has shared it with reviewers.
func (r Review) Example() (e intent.Example, ok bool) {
	t := r.Turn
	open := !r.Private && !r.Confidential && !t.Unshared() && !t.Confidential && len(r.Scope) == 1
	standsAlone := t.Text != "" && t.Quote == "" && utf8.RuneCountInString(t.Text) <= maxExample
	var c struct {
		Failing bool
		Turns   []struct {
			Expect struct {
				Level      []boundary.Level
				Operations []action.Code
				Slots      []action.Slots
				Understood *bool
			}
		}
	}
	if !open || !standsAlone || json.Unmarshal(r.Case, &c) != nil || len(c.Turns) == 0 {
		return e, false
	}
	expect := c.Turns[len(c.Turns)-1].Expect
	if expect.Understood != nil && !*expect.Understood { // it was right to decline, which is no reading
		return e, false
	}
	e.Message = t.Text
	if len(expect.Level) > 0 {
		e.Level = min(expect.Level[0], boundary.Draft).String() // a model can ask for no more
	}
	for i, code := range expect.Operations {
		step := intent.ExampleStep{Operation: code}
		if i < len(expect.Slots) {
			step.Slots = expect.Slots[i]
		}
		if !c.Failing && len(t.Unread) == 0 && i < len(t.Steps) && t.Steps[i].Operation == code {
			step.Query = t.Steps[i].Query
		}
		e.Steps = append(e.Steps, step)
	}
	return e, len(e.Steps) > 0
}
