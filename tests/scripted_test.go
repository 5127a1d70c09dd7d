package tests

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"unicode/utf8"

	"larkgate/internal/diagnosis"
)

// exchange is one request to a scripted model that has tools.
type exchange struct {
	raw      string
	Messages []struct {
		Role, Content string
		Reasoning     string `json:"reasoning_content"`
		Calls         []any  `json:"tool_calls"`
	}
	Tools []struct{ Function struct{ Name string } }
	// views are the harness's answers so far, and last the newest.
	views []diagnosis.View
	last  diagnosis.View
}

// agent scripts a model's tool calls. Its verdict on a conclusion is always that the evidence supports it.
type agent func(exchange) (int, string)

func (a agent) script(_ bool, request string) (int, string) {
	e := exchange{raw: request}
	if err := json.Unmarshal([]byte(request), &e); err != nil {
		return http.StatusBadRequest, "{}"
	}
	for _, m := range e.Messages {
		if len(m.Calls) > 0 && m.Reasoning != "thinking it over" {
			return http.StatusBadRequest, `{"error":{"message":"reasoning_content must be passed back"}}`
		}
		if m.Role == "tool" {
			e.last = diagnosis.View{}
			_ = json.Unmarshal([]byte(m.Content), &e.last)
			e.views = append(e.views, e.last)
		}
	}
	if strings.Contains(request, "supported") {
		return says(fmt.Sprintf("```json\n{\"supported\": %t}\n```", !strings.Contains(request, "离职")))
	}
	return a(e)
}

// calls answers with one tool call. It counts a character as a token.
func (e exchange) calls(tool, arguments string) (int, string) {
	quoted, _ := json.Marshal(arguments)
	return http.StatusOK, fmt.Sprintf(`{"choices":[{"message":{"content":null,"reasoning_content":"thinking it over",
		"tool_calls":[{"id":"call%d","type":"function","function":{"name":%q,"arguments":%s}}]}}],"usage":{"prompt_tokens":%d,"completion_tokens":%d}}`,
		len(e.Messages), tool, quoted, utf8.RuneCountInString(e.raw), utf8.RuneCountInString(arguments))
}

// uses calls a tool as the protocol asks, with this rating for the last result if one is due.
func (e exchange) uses(tool, input string, gain diagnosis.Gain) (int, string) {
	rating := ""
	if e.last.RateNext != "" {
		rating = fmt.Sprintf(`,"previous_observation":{"call_id":%q,"information_gain":%q}`, e.last.RateNext, gain)
	}
	return e.calls(tool, `{"input":`+input+rating+`}`)
}

func (e exchange) reports(report string) (int, string) { return e.calls(diagnosis.ReportTool, report) }

func withAgent(t *testing.T, a agent, options ...option) (*world, *scripted) {
	return withModel(t, a.script, options...)
}
