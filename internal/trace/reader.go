package trace

import (
	"slices"
	"strings"
)

// Reader is who made sense of a message.
type Reader string

// The readers. Nobody did where the reply says that some words were not understood.
const (
	Rules  Reader = "rules"
	Model  Reader = "model"
	Nobody Reader = "nobody"
)

// ReadBy returns "" for what needs no reading: a click, a command, a program's proposal, or what was passed to an agent.
func (t Turn) ReadBy() Reader {
	switch {
	case t.Text == "" || t.Click != "" || t.Proposed || strings.HasPrefix(t.Text, "/") || t.relayed():
		return ""
	case len(t.Unread) > 0:
		return Nobody
	case t.ByModel, len(t.Strange) > 0 && t.Presentation != nil && t.Presentation.Variant == "tool_loop":
		return Model
	}
	return Rules
}

func (t Turn) relayed() bool { return t.Presentation != nil && t.Presentation.Variant == "relay" }

// Unexplained returns the stretches of the person's own text that the rules did not read.
func (t Turn) Unexplained() []string {
	if t.relayed() {
		return nil
	}
	all := slices.Concat(t.Strange, t.Unread)
	return slices.DeleteFunc(all, func(words string) bool { return !strings.Contains(t.Text, words) })
}
