package llm

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"

	"larkgate/internal/diagnosis"
	"larkgate/internal/usage"
)

// The SDK's own types have no reasoning_content, and would hold a schema as a map.
type (
	wireMessage struct {
		Role      diagnosis.Role `json:"role"`
		Content   string         `json:"content"`
		Reasoning string         `json:"reasoning_content,omitempty"`
		Calls     []wireTool     `json:"tool_calls,omitempty"`
		Answers   string         `json:"tool_call_id,omitempty"`
	}
	wireTool struct {
		ID       string       `json:"id,omitempty"`
		Type     string       `json:"type"`
		Function wireFunction `json:"function"`
	}
	wireFunction struct {
		Name        string          `json:"name"`
		Description string          `json:"description,omitempty"`
		Parameters  json.RawMessage `json:"parameters,omitempty"`
		Arguments   *string         `json:"arguments,omitempty"`
	}
)

// Converse implements diagnosis.Driver.
func (m *Model) Converse(ctx context.Context, purpose usage.Purpose, history []diagnosis.Message, tools []diagnosis.Spec) (diagnosis.Message, *usage.Tokens, error) {
	ctx, cancel := context.WithTimeout(ctx, m.options.Timeout)
	defer cancel()
	request := openai.ChatCompletionNewParams{Model: m.options.Model}
	for _, message := range history {
		wire := wireMessage{Role: message.Role, Content: message.Content, Reasoning: message.Reasoning, Answers: message.Answers}
		for _, call := range message.Calls {
			wire.Calls = append(wire.Calls, wireTool{call.ID, "function", wireFunction{Name: call.Tool, Arguments: &call.Arguments}})
		}
		request.Messages = append(request.Messages, param.Override[openai.ChatCompletionMessageParamUnion](wire))
	}
	for _, tool := range tools {
		wire := wireTool{Type: "function", Function: wireFunction{Name: tool.Name, Description: tool.Description, Parameters: tool.Schema}}
		request.Tools = append(request.Tools, param.Override[openai.ChatCompletionToolUnionParam](wire))
	}

	answer, tokens, err := m.call(ctx, purpose, request)
	if err != nil {
		return diagnosis.Message{}, &tokens, err
	}
	message := diagnosis.Message{Content: spoken(answer.Content)}
	if field, sent := answer.JSON.ExtraFields["reasoning_content"]; sent {
		_ = json.Unmarshal([]byte(field.Raw()), &message.Reasoning) // anything but a text is no reasoning
	}
	for _, call := range answer.ToolCalls {
		message.Calls = append(message.Calls, diagnosis.Call{ID: call.ID, Tool: call.Function.Name, Arguments: call.Function.Arguments})
	}
	if message.Content == "" && len(message.Calls) == 0 {
		err = errors.New("the model neither answered nor called a tool")
	}
	return message, &tokens, err
}
