package demo

import (
	"log/slog"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"larkgate/config"
	"larkgate/internal/action"
	"larkgate/internal/app"
	"larkgate/internal/chat"
	"larkgate/internal/replay"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
)

func TestEverySuggestionIsUnderstoodAlikeInBothLanguagesAndAnsweredInItsOwn(t *testing.T) {
	parts, err := app.LoadParts(config.Settings{})
	require.NoError(t, err)
	runner := app.NewRunner(app.Options{Parts: parts, Log: slog.New(slog.DiscardHandler)})
	runner.Now = time.Date(2027, time.March, 1, 2, 0, 0, 0, time.UTC)
	runner.Workspace, err = Team(runner.Now)
	require.NoError(t, err)
	asked := map[phrase.Lang][]string{}
	for lang, hasHan := range map[phrase.Lang]bool{phrase.Chinese: true, phrase.English: false} {
		for _, where := range []chat.ID{"oc_capacity", "oc_stream", lounge, ""} {
			var c replay.Case
			for _, s := range worded(suggestions(string(where)), lang == phrase.English) {
				assert.Equal(t, hasHan, han.MatchString(s.Label), s.Label)
				if text := strings.ReplaceAll(s.Text, "@{ou_", "@{"); !s.Triggers {
					c.Turns = append(c.Turns, replay.Turn{User: "chen", Chat: where, Text: &text})
				}
			}
			results, err := runner.Run(t.Context(), c)
			require.NoError(t, err)
			for i, result := range results {
				assert.True(t, result.Understood() && result.Outcome != trace.Clarify, "%s: %v", *c.Turns[i].Text, result.Replies)
				assert.Equal(t, lang, result.Turn.Lang, *c.Turns[i].Text)
				asked[lang] = append(asked[lang], requests(result.Steps)...)
			}
		}
	}
	assert.Equal(t, asked[phrase.Chinese], asked[phrase.English])
}

// requests names each step's operation and, for a question, its topic.
func requests(steps []action.Step) (names []string) {
	for _, step := range steps {
		name := string(step.Operation)
		if step.Query != nil {
			name += " " + string(step.Query.Topic)
		}
		names = append(names, name)
	}
	return names
}

var han = regexp.MustCompile(`\p{Han}`)
