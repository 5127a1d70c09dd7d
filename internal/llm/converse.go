package llm

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"larkgate/internal/diagnosis"
	"larkgate/internal/trace"
)

// ErrCallInText is returned where the server has not turned a model's markup into a tool call.
var ErrCallInText = errors.New("the model wrote a tool call as text, which its server did not parse")

// Converse implements diagnosis.Driver.
func (m *Model) Converse(ctx context.Context, purpose trace.Purpose, history []diagnosis.Message, tools []diagnosis.Spec) (diagnosis.Message, *trace.Tokens, error) {
	ctx, done, err := m.begin(ctx, purpose)
	if err != nil {
		return diagnosis.Message{}, nil, err
	}
	defer done()
	history = diagnosis.Fitted(history, func(shorter []diagnosis.Message) bool { return m.fits(conversation(shorter, tools)) })
	answer, err := m.call(ctx, purpose, conversation(history, tools))
	tokens := answer.Usage.tokens()
	if err != nil {
		return diagnosis.Message{}, &tokens, err
	}

	said := m.splitReply(answer.text())
	message := diagnosis.Message{Content: said.text, Verbatim: answer.first().Message.raw}
	for _, call := range answer.first().Message.calls() {
		tool, arguments := strings.TrimPrefix(call.Function.Name, "functions."), call.Function.arguments()
		if tool == diagnosis.ReportTool {
			arguments = spokenReport(arguments)
		}
		message.Calls = append(message.Calls, diagnosis.Call{ID: call.ID, Tool: tool, Arguments: arguments})
	}
	switch {
	case len(message.Calls) > 0:
	case said.calledInText:
		err = ErrCallInText
	case said.text == "":
		err = errors.New("the model neither answered nor called a tool")
	}
	return message, &tokens, err
}

// spokenReport takes the markup out of a report's texts, which people will read.
func spokenReport(arguments string) string {
	var report diagnosis.Report
	if json.Unmarshal([]byte(arguments), &report) != nil {
		return arguments
	}
	before := string(jsonOf(report))
	report.Conclusion, report.Summary = readSpeech(report.Conclusion).text, readSpeech(report.Summary).text
	for _, lines := range [][]string{report.Missing, report.Next} {
		for i, line := range lines {
			lines[i] = readSpeech(line).text
		}
	}
	if after := string(jsonOf(report)); after != before {
		return after
	}
	return arguments
}

func conversation(history []diagnosis.Message, tools []diagnosis.Spec) request {
	var r request
	for _, message := range history {
		wire := wireMessage{Role: message.Role, Content: message.Content, Answers: message.Answers}
		if message.Role == diagnosis.Assistant {
			wire.verbatim = echo(message)
		}
		r.Messages = append(r.Messages, wire)
	}
	for _, tool := range tools {
		r.Tools = append(r.Tools, wireTool{Type: "function", Function: wireFunction{Name: tool.Name, Description: tool.Description, Parameters: tool.Schema}})
	}
	return r
}

// fields is a JSON object that may hold more than we know of.
type fields map[string]json.RawMessage

func fieldsOf(object json.RawMessage) fields {
	var f fields
	if json.Unmarshal(object, &f) != nil || f == nil {
		return fields{}
	}
	return f
}

// echo returns a model's message as it came, since providers sign parts of it
// or want its reasoning back. Only the calls are put in their standard form,
// and those that the harness passed over are left out.
func echo(message diagnosis.Message) json.RawMessage {
	own := fieldsOf(message.Verbatim)
	own["role"] = jsonOf(diagnosis.Assistant)
	if own["content"] == nil {
		own["content"] = jsonOf(message.Content)
	}
	var came []json.RawMessage
	_ = json.Unmarshal(own["tool_calls"], &came) // there may be none
	delete(own, "tool_calls")
	delete(own, "function_call")

	var calls []fields
	for i, call := range message.Calls {
		wire := fields{}
		if i < len(came) {
			wire = fieldsOf(came[i])
		}
		function := fieldsOf(wire["function"])
		function["name"], function["arguments"] = jsonOf(call.Tool), jsonOf(call.Arguments)
		wire["id"], wire["type"], wire["function"] = jsonOf(call.ID), jsonOf("function"), jsonOf(function)
		calls = append(calls, wire)
	}
	if len(calls) > 0 {
		own["tool_calls"] = jsonOf(calls)
	}
	return jsonOf(own)
}

func jsonOf[T any](v T) json.RawMessage {
	data, _ := json.Marshal(v) // plain data always encodes
	return data
}
