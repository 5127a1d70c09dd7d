package intent

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"larkgate/internal/intent/tag"
)

func vocabulary(t *testing.T, text string) (v Vocabulary) {
	t.Helper()
	require.NoError(t, yaml.Unmarshal([]byte(text), &v))
	return v
}

func TestATeamsFileExtendsTheVocabulary(t *testing.T) {
	builtIn, extended := newPlanner(t), newPlanner(t, vocabulary(t, `
words:
  task: 锅，story
  close: [核销]
roles:
  developer: 攻城狮
signs:
  deferral: 从长计议
`))
	for text, want := range map[string]string{
		"建个锅：补文档":           "draft task.create[title:补文档]",
		"add a Story: docs": "draft task.create[title:docs]",
		"核销T-1":             "draft task.update[status:done task:T-1]",
		"让林悦当攻城狮":           "draft role.grant[person:lin role:developer]",
		"T-1标完成，从长计议":       "recommendation !task.update",
	} {
		require.Equal(t, want, converse(extended, text), text)
		require.NotEqual(t, want, converse(builtIn, text), text)
	}
	require.Equal(t, "draft task.create[title:补文档]", converse(extended, "建个任务：补文档"), "the built-in words stay")
}

func TestATeamsFileAddsPatterns(t *testing.T) {
	extended := newPlanner(t, vocabulary(t, "patterns: {go_ahead: ['^ urgent urgent $']}"))
	require.Equal(t, "execute task.update[status:done task:T-1]", converse(extended, "T-1标完成，加急加急"))
}

func TestAFaultyVocabularyIsRefusedByName(t *testing.T) {
	for text, complaint := range map[string]string{
		"words: {tsak: 锅}":                    `no part called "tsak"`,
		"signs: {later: 改日}":                  `no sign called "later"`,
		"patterns: {forbid: [neg draft]}":     `no pattern called "forbid"`,
		"patterns: {musing: [neg drfat]}":     `no part called "drfat"`,
		"patterns: {musing: [neg ~20 draft]}": "a gap is ~1 to ~9",
		"patterns: {musing: ['neg? draft?']}": "not optional",
	} {
		_, err := NewPlanner(vocabulary(t, text))
		require.ErrorContains(t, err, complaint, text)
	}
}

func TestEveryListedTagHasItsList(t *testing.T) {
	words, err := data.ReadFile("data/words.yaml")
	require.NoError(t, err)
	require.Equal(t, tag.Listed.Names(), slices.Sorted(maps.Keys(vocabulary(t, string(words)).Words)))
	signs, err := data.ReadFile("data/signs.yaml")
	require.NoError(t, err)
	require.Equal(t, tag.Sign.Names(), slices.Sorted(maps.Keys(vocabulary(t, string(signs)).Signs)))
}
