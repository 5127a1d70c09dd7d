package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"larkgate/internal/diagnosis"
	"larkgate/internal/fetch"
	"larkgate/internal/usage"
)

// The parts of /chat/completions in use. OpenAI's own SDK has no
// reasoning_content, and would add a quarter to the gateway's idle memory.
type (
	request struct {
		Model         string         `json:"model"`
		Messages      []wireMessage  `json:"messages"`
		Tools         []wireTool     `json:"tools,omitempty"`
		Format        format         `json:"response_format,omitzero"`
		Stream        bool           `json:"stream,omitempty"`
		StreamOptions *streamOptions `json:"stream_options,omitempty"`
	}
	format struct {
		Type   string       `json:"type"`
		Schema *namedSchema `json:"json_schema,omitempty"`
	}
	namedSchema struct {
		Name   string          `json:"name"`
		Schema json.RawMessage `json:"schema"`
	}
	streamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	}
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
	// response is a whole answer, or one chunk of a streamed one.
	response struct {
		Choices []struct {
			Message  wireMessage `json:"message"`
			Delta    wireMessage `json:"delta"`
			Finished string      `json:"finish_reason"`
		} `json:"choices"`
		Usage wireUsage `json:"usage"`
	}
	wireUsage struct {
		Prompt     int64 `json:"prompt_tokens"`
		Completion int64 `json:"completion_tokens"`
	}
)

func (u wireUsage) tokens() usage.Tokens {
	if u.Prompt <= 0 && u.Completion <= 0 {
		return usage.Tokens{Missing: 1}
	}
	return usage.Tokens{Prompt: max(u.Prompt, 0), Completion: max(u.Completion, 0)}
}

// maxAnswer is the most bytes of an answer that are read.
const maxAnswer = 512 << 10

var (
	errRefused = errors.New("the provider refused the request")
	errTooLong = fmt.Errorf("the model's answer is over %d KiB", maxAnswer>>10)
)

// post returns the body of a successful response. Of any other it keeps only
// the status, since a provider's error can quote the message.
func (m *Model) post(ctx context.Context, r request) (io.ReadCloser, error) {
	r.Model = m.options.Model
	body, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimRight(m.options.BaseURL, "/")+"/chat/completions", bytes.NewReader(body))
	if err != nil {
		return nil, errors.New("the model's address is not a URL")
	}
	if req.Header.Set("Content-Type", "application/json"); m.options.APIKey != "" {
		req.Header.Set("Authorization", "Bearer "+m.options.APIKey)
	}
	resp, err := http.DefaultClient.Do(req)
	switch {
	case err != nil:
		return nil, fmt.Errorf("calling the model: %w", fetch.WithoutAddress(err))
	case resp.StatusCode == http.StatusOK:
		return resp.Body, nil
	case resp.StatusCode == http.StatusBadRequest || resp.StatusCode == http.StatusUnprocessableEntity:
		err = fmt.Errorf("%w (HTTP %d)", errRefused, resp.StatusCode)
	default:
		err = fmt.Errorf("HTTP %d from the provider", resp.StatusCode)
	}
	return nil, errors.Join(err, resp.Body.Close())
}

// call makes one request and meters it, however it ends.
func (m *Model) call(ctx context.Context, purpose usage.Purpose, r request) (message wireMessage, tokens usage.Tokens, err error) {
	var answer response
	defer func() {
		tokens = answer.Usage.tokens()
		m.options.Meter(ctx, purpose, tokens)
	}()
	body, err := m.post(ctx, r)
	if err != nil {
		return message, tokens, err
	}
	defer body.Close()
	switch data, err := io.ReadAll(io.LimitReader(body, maxAnswer+1)); {
	case err != nil:
		return message, tokens, fmt.Errorf("reading the model's answer: %w", err)
	case len(data) > maxAnswer:
		return message, tokens, errTooLong
	case json.Unmarshal(data, &answer) != nil || len(answer.Choices) == 0:
		return message, tokens, errors.New("the provider's response holds no answer")
	}
	return answer.Choices[0].Message, tokens, nil
}
