// Package boundary decides how far the bot may go with a message.
//
// A grammar finds the [Cue] phrases in a message, [Read] folds them into
// [Limits], and [Decide] holds what was asked for against those limits. The
// package depends on nothing else in the program.
package boundary

import (
	"fmt"
	"slices"
)

// Level is how far the bot goes. Each level includes those below it, and the
// zero value means that no level was given.
type Level uint8

// The four levels, from least to most.
const (
	Status Level = iota + 1
	Recommendation
	Draft
	Execute
)

var levelNames = []string{"", "status", "recommendation", "draft", "execute"}

func (l Level) String() string {
	if int(l) >= len(levelNames) {
		return fmt.Sprintf("level(%d)", uint8(l))
	}
	return levelNames[l]
}

// MarshalText writes the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a level's name.
func (l *Level) UnmarshalText(text []byte) error {
	i := slices.Index(levelNames, string(text))
	if i < 0 {
		return fmt.Errorf("unknown level %q: use status, recommendation, draft or execute", text)
	}
	*l = Level(i)
	return nil
}

// above lists the levels higher than l. It is never nil, so JSON shows [].
func (l Level) above() []Level {
	levels := []Level{}
	for next := l + 1; next <= Execute; next++ {
		levels = append(levels, next)
	}
	return levels
}

// Workflow names a kind of work as "type:action", such as "task_flow:create".
type Workflow string

// The workflows that only read. Every other workflow writes.
const (
	Answer   Workflow = "query_flow:answer"
	Diagnose Workflow = "diagnosis_flow:run"
)

// Writes reports whether the workflow changes anything. An unknown one does.
func (w Workflow) Writes() bool { return w != Answer && w != Diagnose }
