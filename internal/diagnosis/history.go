package diagnosis

import (
	"context"
	"encoding/json"
	"slices"

	"larkgate/internal/usage"
)

// Role is who speaks in a history.
type Role string

// The roles.
const (
	System    Role = "system"
	User      Role = "user"
	Assistant Role = "assistant"
	Harness   Role = "tool"
)

// Message is one entry of the conversation with a driver.
type Message struct {
	Role    Role   `json:"role"`
	Content string `json:"content,omitempty"`
	// Reasoning goes back to the provider unchanged, and nowhere else.
	Reasoning string `json:"reasoning,omitempty"`
	Calls     []Call `json:"calls,omitempty"`
	// Answers is the ID of the call that a harness's message answers.
	Answers string `json:"answers,omitempty"`
}

// Call is a driver's request to use a tool.
type Call struct {
	// ID is the provider's own.
	ID        string `json:"id"`
	Tool      string `json:"tool"`
	Arguments string `json:"arguments"`
}

// Driver picks the calls: a model, or the fixed strategy. Nothing that it returns is trusted.
type Driver interface {
	// Converse returns the next message, and what it cost if a model was called.
	Converse(ctx context.Context, purpose usage.Purpose, history []Message, tools []Spec) (Message, *usage.Tokens, error)
}

// maxHistory is the most bytes of history that a request carries.
const maxHistory = 96 << 10

// opening is how many messages start every history: the prompt and the question.
const opening = 2

// trimmed drops the oldest rounds until the history fits. A round, which is a
// message with the answers to its calls, is kept or dropped whole, and the last is always kept.
func trimmed(history []Message, limit int) []Message {
	size, from := 0, len(history)
	for i := len(history) - 1; i >= opening; i-- {
		if size += len(encode(history[i])); size > limit && from < len(history) {
			break
		}
		if history[i].Role == Assistant {
			from = i
		}
	}
	return slices.Concat(history[:opening], history[from:])
}

func encode[T any](v T) string {
	data, _ := json.Marshal(v) // plain data always encodes
	return string(data)
}
