package llm

import (
	"context"
	"errors"
	"strings"

	"github.com/openai/openai-go/v3"

	"larkgate/internal/usage"
)

// errUnstreamed is returned when the provider sent no part of a stream.
var errUnstreamed = errors.New("the provider does not stream")

// stream makes one metered request, and passes on all that has been said so far as it grows.
func (m *Model) stream(ctx context.Context, purpose usage.Purpose, request openai.ChatCompletionNewParams, grew func(string)) (string, error) {
	request.StreamOptions.IncludeUsage = openai.Bool(true)
	chunks := m.completions.NewStreaming(ctx, request)
	defer chunks.Close()
	var content strings.Builder
	var used openai.CompletionUsage
	defer func() { m.options.Meter(ctx, purpose, tokensOf(used)) }()

	finished, passed := false, 0
	for chunks.Next() {
		chunk := chunks.Current()
		if chunk.JSON.Usage.Valid() {
			used = chunk.Usage
		}
		for _, choice := range chunk.Choices[:min(len(chunk.Choices), 1)] {
			content.WriteString(choice.Delta.Content)
			finished = finished || choice.FinishReason != ""
		}
		if content.Len() > maxAnswer {
			return "", errTooLong
		}
		// Looking for thoughts costs the whole text, so a long one is looked at less often.
		if content.Len() > passed+passed/32 {
			passed = content.Len()
			grew(strings.TrimRight(spoken(openTag.ReplaceAllString(content.String(), "")), "\uFFFD"))
		}
	}
	switch answer, err := spoken(content.String()), chunks.Err(); {
	case content.Len() == 0 && (err == nil || errors.Is(explain(err), errRefused)):
		return "", errUnstreamed
	case err != nil:
		return "", explain(err)
	case !finished || answer == "":
		return "", errors.New("the model's answer broke off")
	default:
		return answer, nil
	}
}
