package llm

import (
	"cmp"
	"context"
	"errors"

	"larkgate/internal/diagnosis"
	"larkgate/internal/usage"
)

// Converse implements diagnosis.Driver.
func (m *Model) Converse(ctx context.Context, purpose usage.Purpose, history []diagnosis.Message, tools []diagnosis.Spec) (diagnosis.Message, *usage.Tokens, error) {
	ctx, cancel := context.WithTimeout(ctx, m.options.Timeout)
	defer cancel()
	var r request
	for _, message := range history {
		wire := wireMessage{Role: message.Role, Content: message.Content, Reasoning: message.Reasoning, Answers: message.Answers}
		for _, call := range message.Calls {
			wire.Calls = append(wire.Calls, wireTool{call.ID, "function", wireFunction{Name: call.Tool, Arguments: &call.Arguments}})
		}
		r.Messages = append(r.Messages, wire)
	}
	for _, tool := range tools {
		r.Tools = append(r.Tools, wireTool{Type: "function", Function: wireFunction{Name: tool.Name, Description: tool.Description, Parameters: tool.Schema}})
	}

	answer, tokens, err := m.call(ctx, purpose, r)
	message := diagnosis.Message{Content: spoken(answer.Content), Reasoning: answer.Reasoning}
	for _, call := range answer.Calls {
		message.Calls = append(message.Calls, diagnosis.Call{ID: call.ID, Tool: call.Function.Name, Arguments: *cmp.Or(call.Function.Arguments, new("{}"))})
	}
	if err == nil && message.Content == "" && len(message.Calls) == 0 {
		err = errors.New("the model neither answered nor called a tool")
	}
	return message, &tokens, err
}
