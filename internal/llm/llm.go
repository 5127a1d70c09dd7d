// Package llm is the adapter for a model behind any OpenAI-compatible endpoint.
package llm

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"larkgate/internal/diagnosis"
	"larkgate/internal/intent"
	"larkgate/internal/queue/fair"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
)

//go:embed phrase.txt
var phrasePrompt string

// Options say which model to use.
type Options struct {
	BaseURL, APIKey, Model string
	Timeout                time.Duration
	// Gate, if set, caps the calls that are made at once.
	Gate *fair.Gate
	// Context is how many tokens the model holds, or 0 if that is not known.
	Context int
	// ExtraBody holds the provider's own fields, for every request.
	ExtraBody map[string]json.RawMessage
	// Observe, if set, is told of every call, however it ended.
	Observe func(context.Context, Call)
}

// Model implements bot.Model and diagnosis.Driver.
type Model struct {
	options Options
	// schemaless is set once the provider has refused json_schema and taken json_object.
	schemaless atomic.Bool
	// Some servers leave out the tag that opens a thought, which then looks like an answer until it ends.
	// thinksUnmarked is set once that has been seen, and answered once a whole answer could have shown it.
	thinksUnmarked, answered atomic.Bool
}

// New returns a model. It makes no call yet.
func New(o Options) *Model {
	o.Gate = cmp.Or(o.Gate, &fair.Gate{Places: math.MaxInt})
	return &Model{options: o}
}

// begin waits for a call's turn, and only then starts its time. If no turn comes, it returns fair.ErrBusy.
func (m *Model) begin(ctx context.Context, purpose trace.Purpose) (_ context.Context, done func(), err error) {
	leave, err := m.options.Gate.Enter(ctx, purpose.For)
	if err != nil {
		return nil, nil, fmt.Errorf("waiting for the model: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, m.options.Timeout)
	return ctx, func() {
		cancel()
		leave()
	}, nil
}

// ErrNotJSON is returned where the provider took the request for a structured answer, but none came.
var ErrNotJSON = errors.New("the model's answer is not the JSON asked for")

// Suggest implements bot.Model.
func (m *Model) Suggest(ctx context.Context, purpose trace.Purpose, brief intent.Brief) (intent.Suggestion, error) {
	return structured[intent.Suggestion](ctx, m, purpose, oneTurn(brief.Instructions, brief.Situation), namedSchema{"suggestion", brief.Schema})
}

// oneTurn keeps people's text out of the system prompt.
func oneTurn(prompt, data string) request {
	return request{Messages: []wireMessage{{Role: diagnosis.System, Content: prompt}, {Role: diagnosis.User, Content: data}}}
}

// structured asks for an answer in JSON, and decodes it.
func structured[T any](ctx context.Context, m *Model, purpose trace.Purpose, r request, schema namedSchema) (T, error) {
	var none, decoded T
	ctx, done, err := m.begin(ctx, purpose)
	if err != nil {
		return none, err
	}
	defer done()
	answer, err := m.read(ctx, purpose, r, schema)
	if err != nil {
		return none, err
	}
	// Bare JSON is left alone: any tag in it is in a person's own words.
	text := unfenced(strings.TrimSpace(answer.text()))
	if !json.Valid([]byte(text)) {
		text = m.splitReply(text).text
	}
	// The object may come with words around it.
	start, end := strings.Index(text, "{"), strings.LastIndex(text, "}")
	if start < 0 || end < start || json.Unmarshal([]byte(text[start:end+1]), &decoded) != nil {
		return none, ErrNotJSON
	}
	return decoded, nil
}

// read asks for an answer that keeps to the schema, or else for any JSON object.
func (m *Model) read(ctx context.Context, purpose trace.Purpose, r request, schema namedSchema) (response, error) {
	if !m.schemaless.Load() {
		r.Format = format{"json_schema", &schema}
		answer, err := m.call(ctx, purpose, r)
		if !errors.Is(err, errRefused) {
			return answer, err
		}
		purpose.Round++
	}
	r.Format = format{Type: "json_object"}
	answer, err := m.call(ctx, purpose, r)
	if err == nil { // a request refused both ways, as for its length, says nothing of the schema
		m.schemaless.Store(true)
	}
	return answer, err
}

// Phrase implements bot.Model.
func (m *Model) Phrase(ctx context.Context, purpose trace.Purpose, question string, facts []string, lang phrase.Lang, grew func(string)) (string, error) {
	ctx, done, err := m.begin(ctx, purpose)
	if err != nil {
		return "", err
	}
	defer done()
	r := m.askWithin(phrasePrompt+answerIn(lang), question, facts)
	if grew != nil {
		if answer, err := m.stream(ctx, purpose, r, grew); !errors.Is(err, errUnstreamed) {
			return answer, err
		}
		purpose.Round++
	}
	answer, err := m.call(ctx, purpose, r)
	if err != nil {
		return "", err
	}
	return m.prose(answer.text(), answer.cut())
}

func answerIn(lang phrase.Lang) string {
	if lang == phrase.English {
		return "Answer in English."
	}
	return "Answer in Chinese."
}

// ask marks people's text as data.
func ask(prompt, message string, facts []string) request {
	data := jsonOf(struct {
		Facts   []string `json:"facts"`
		Message string   `json:"message"`
	}{facts, message})
	return oneTurn(prompt, string(data))
}

// splitReply parts a whole text from its markup, and notes how the model marks its thoughts.
func (m *Model) splitReply(content string) speech {
	said := readSpeech(content)
	if said.unopened {
		m.thinksUnmarked.Store(true)
	}
	return said
}

// prose returns what an answer says to the reader. One that was cut may end in the middle of a tag, or of a thought.
func (m *Model) prose(content string, cut bool) (string, error) {
	text := m.splitReply(content).text
	if cut {
		text = m.saidSoFar(content)
	}
	switch {
	case text == "" && cut:
		return "", errors.New("the model reached its max_tokens in what may be a thought")
	case text == "":
		return "", errors.New("the model's answer is empty")
	}
	m.answered.Store(true)
	return text, nil
}

// errOverContext is returned in place of sending what a server would cut without a word.
var errOverContext = errors.New("the request does not fit LARKGATE_LLM_CONTEXT")

// fits reports whether a request leaves room for an answer in the model's context.
func (m *Model) fits(r request) bool {
	window := m.options.Context
	return window == 0 || estimateTokens(jsonOf(r.Messages))+estimateTokens(jsonOf(r.Tools)) <= window-min(window/4, 2048)
}

// estimateTokens errs on the high side: a token for three ASCII characters, or for any other one.
func estimateTokens(text []byte) int {
	ascii := 0
	for _, b := range text {
		if b < utf8.RuneSelf {
			ascii++
		}
	}
	return ascii/3 + utf8.RuneCount(text) - ascii
}

// askWithin leaves out facts from the middle until the question fits. The first
// ones say where the question was asked, and the last what the rules found.
func (m *Model) askWithin(prompt, question string, facts []string) request {
	r, kept := ask(prompt, question, facts), slices.Clone(facts)
	for len(kept) > 2 && !m.fits(r) {
		kept = slices.Delete(kept, len(kept)/2, len(kept)/2+1)
		note := fmt.Sprintf("%d more facts are left out for lack of room, so these are not all", len(facts)-len(kept))
		r = ask(prompt, question, append([]string{note}, kept...))
	}
	return r
}
