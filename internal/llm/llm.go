// Package llm is the adapter for a model behind any OpenAI-compatible endpoint.
package llm

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/shared"

	"larkgate/internal/intent"
	"larkgate/internal/phrase"
)

var (
	//go:embed suggest.txt
	suggestPrompt string
	//go:embed phrase.txt
	phrasePrompt string
	//go:embed suggestion.json
	suggestionSchema []byte
)

// maxAnswer is the most bytes of an answer that are used.
const maxAnswer = 256 << 10

// Options say which model to use.
type Options struct {
	BaseURL, APIKey, Model string
	Timeout                time.Duration
}

// Model implements bot.Model.
type Model struct {
	options     Options
	completions openai.ChatCompletionService
	// schemaless is set once the provider has refused json_schema.
	schemaless atomic.Bool
}

// New returns a model. It reads none of the OPENAI_* variables, so no key goes
// anywhere that the settings did not name.
func New(o Options) *Model {
	return &Model{options: o, completions: openai.NewChatCompletionService(
		option.WithBaseURL(o.BaseURL), option.WithAPIKey(o.APIKey), option.WithMaxRetries(0),
	)}
}

// Suggest implements bot.Model.
func (m *Model) Suggest(ctx context.Context, message string, facts []string) (intent.Suggestion, error) {
	ctx, cancel := context.WithTimeout(ctx, m.options.Timeout)
	defer cancel()
	var s intent.Suggestion
	var answer string
	var err error
	request := m.request(suggestPrompt, message, facts)
	if !m.schemaless.Load() {
		request.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: "suggestion", Schema: json.RawMessage(suggestionSchema)},
		}
		if answer, err = m.complete(ctx, request); errors.Is(err, errRefused) {
			m.schemaless.Store(true)
		}
	}
	if answer == "" && m.schemaless.Load() {
		request.ResponseFormat = openai.ChatCompletionNewParamsResponseFormatUnion{OfJSONObject: &shared.ResponseFormatJSONObjectParam{}}
		answer, err = m.complete(ctx, request)
	}
	if err != nil {
		return s, err
	}
	// The object may come in a code fence, or with words around it.
	start, end := strings.Index(answer, "{"), strings.LastIndex(answer, "}")
	if start < 0 || end < start || json.Unmarshal([]byte(answer[start:end+1]), &s) != nil {
		return intent.Suggestion{}, errors.New("the model's answer is not the JSON asked for")
	}
	return s, nil
}

// Phrase implements bot.Model.
func (m *Model) Phrase(ctx context.Context, question string, facts []string, lang phrase.Lang) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, m.options.Timeout)
	defer cancel()
	language := "Answer in Chinese."
	if lang == phrase.English {
		language = "Answer in English."
	}
	return m.complete(ctx, m.request(phrasePrompt+language, question, facts))
}

// request keeps people's text out of the system prompt, and marks it as data.
func (m *Model) request(prompt, message string, facts []string) openai.ChatCompletionNewParams {
	data, _ := json.Marshal(struct { // plain data always encodes
		Facts   []string `json:"facts"`
		Message string   `json:"message"`
	}{facts, message})
	return openai.ChatCompletionNewParams{
		Model:    m.options.Model,
		Messages: []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(prompt), openai.UserMessage(string(data))},
	}
}

var (
	errRefused = errors.New("the provider refused the request")
	// reasoning matches a model's thoughts, also when a tag is missing at either end.
	reasoning = regexp.MustCompile(`(?s)^.*</think(?:ing)?>|<think(?:ing)?>.*$`)
)

func (m *Model) complete(ctx context.Context, request openai.ChatCompletionNewParams) (string, error) {
	completion, err := m.completions.New(ctx, request)
	// A provider's error body can quote the message, so only its status is kept.
	if failed, ok := errors.AsType[*openai.Error](err); ok {
		if failed.StatusCode == http.StatusBadRequest || failed.StatusCode == http.StatusUnprocessableEntity {
			return "", fmt.Errorf("%w (HTTP %d)", errRefused, failed.StatusCode)
		}
		return "", fmt.Errorf("HTTP %d from the provider", failed.StatusCode)
	}
	if err != nil {
		return "", fmt.Errorf("calling the model: %w", err)
	}
	if completion == nil || len(completion.Choices) == 0 {
		return "", errors.New("the model's response has no choices")
	}
	answer := strings.TrimSpace(reasoning.ReplaceAllString(completion.Choices[0].Message.Content, ""))
	if answer == "" || len(answer) > maxAnswer {
		return "", fmt.Errorf("the model's answer has %d bytes; it must have 1 to %d", len(answer), maxAnswer)
	}
	return answer, nil
}
