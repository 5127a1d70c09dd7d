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
	"larkgate/internal/usage"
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
const maxAnswer = 512 << 10

// Options say which model to use.
type Options struct {
	BaseURL, APIKey, Model string
	Timeout                time.Duration
	// Meter is told of every call.
	Meter func(context.Context, usage.Purpose, usage.Tokens)
}

// Model implements bot.Model and diagnosis.Driver.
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
func (m *Model) Suggest(ctx context.Context, purpose usage.Purpose, message string, facts []string) (intent.Suggestion, error) {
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
		if answer, err = m.complete(ctx, purpose, request); errors.Is(err, errRefused) {
			m.schemaless.Store(true)
			purpose.Round++
		}
	}
	if answer == "" && m.schemaless.Load() {
		request.ResponseFormat = openai.ChatCompletionNewParamsResponseFormatUnion{OfJSONObject: &shared.ResponseFormatJSONObjectParam{}}
		answer, err = m.complete(ctx, purpose, request)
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
func (m *Model) Phrase(ctx context.Context, purpose usage.Purpose, question string, facts []string, lang phrase.Lang, grew func(string)) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, m.options.Timeout)
	defer cancel()
	language := "Answer in Chinese."
	if lang == phrase.English {
		language = "Answer in English."
	}
	request := m.request(phrasePrompt+language, question, facts)
	if grew != nil {
		if answer, err := m.stream(ctx, purpose, request, grew); !errors.Is(err, errUnstreamed) {
			return answer, err
		}
		purpose.Round++
	}
	return m.complete(ctx, purpose, request)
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
	errTooLong = fmt.Errorf("the model's answer is over %d KiB", maxAnswer>>10)
	// reasoning matches a model's thoughts, also when a tag is missing at either end.
	reasoning = regexp.MustCompile(`(?s)^.*</think(?:ing)?>|<think(?:ing)?>.*$`)
	// openTag matches the end of a text that may be about to start a thought.
	openTag = regexp.MustCompile(`</?[a-z]*$`)
)

// spoken returns what a model said, without its thoughts.
func spoken(content string) string { return strings.TrimSpace(reasoning.ReplaceAllString(content, "")) }

func (m *Model) complete(ctx context.Context, purpose usage.Purpose, request openai.ChatCompletionNewParams) (string, error) {
	message, _, err := m.call(ctx, purpose, request)
	answer := spoken(message.Content)
	if err == nil && answer == "" {
		err = errors.New("the model's answer is empty")
	}
	return answer, err
}

// call makes one request and meters it, however it ends.
func (m *Model) call(ctx context.Context, purpose usage.Purpose, request openai.ChatCompletionNewParams) (message openai.ChatCompletionMessage, tokens usage.Tokens, err error) {
	completion, err := m.completions.New(ctx, request)
	if completion == nil {
		completion = &openai.ChatCompletion{}
	}
	tokens = tokensOf(completion.Usage)
	switch m.options.Meter(ctx, purpose, tokens); {
	case err != nil:
		return message, tokens, explain(err)
	case len(completion.Choices) == 0:
		return message, tokens, errors.New("the model's response has no choices")
	case len(completion.Choices[0].Message.RawJSON()) > maxAnswer:
		return message, tokens, errTooLong
	}
	return completion.Choices[0].Message, tokens, nil
}

func tokensOf(u openai.CompletionUsage) usage.Tokens {
	if u.PromptTokens <= 0 && u.CompletionTokens <= 0 {
		return usage.Tokens{Missing: 1}
	}
	return usage.Tokens{Prompt: max(u.PromptTokens, 0), Completion: max(u.CompletionTokens, 0)}
}

// explain keeps only the status of a provider's error, whose body can quote the message.
func explain(err error) error {
	failed, ok := errors.AsType[*openai.Error](err)
	switch {
	case !ok:
		return fmt.Errorf("calling the model: %w", err)
	case failed.StatusCode == http.StatusBadRequest || failed.StatusCode == http.StatusUnprocessableEntity:
		return fmt.Errorf("%w (HTTP %d)", errRefused, failed.StatusCode)
	}
	return fmt.Errorf("HTTP %d from the provider", failed.StatusCode)
}
