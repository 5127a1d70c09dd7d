package render

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/cards"
	"larkgate/internal/phrase"
	"larkgate/internal/sim/cardjson"
)

func freshCatalog(t *testing.T) *Catalog {
	c, err := Load()
	require.NoError(t, err)
	return c
}

func TestABrokenOverrideIsRefusedWithItsFault(t *testing.T) {
	c := freshCatalog(t)
	const list = "plans.list" // "{n} {n|plan concerns|plans concern} you:"
	for _, test := range []struct {
		key, text string
		fault     Fault
	}{
		{list, "Yours: {n}", ""},
		{list, "{n} {n|plan|plans}\nfor you", ""},
		{"separator.list", " ", ""},
		{"no.such.key", "text", NoSuchText},
		{"option.drop.says", "forget it", FixedText},
		{list, " \n", Blank},
		{list, "{n}" + strings.Repeat("字", MaxText), TooLong},
		{list, "{n}\x1b[31m", ControlCharacter},
		{list, "{n", UnbalancedBraces},
		{list, "{n}}", UnbalancedBraces},
		{list, "{{n}}", UnbalancedBraces},
		{list, "{n} {count}", UnknownPlaceholder},
		{list, "{n} {}", UnknownPlaceholder},
		{list, "{n} {n|one}", BadPlaceholder},
		{list, "{n*help}", BadPlaceholder},
		{list, "Some {n|plan|plans}", MissingPlaceholder},
	} {
		err := c.Check(Override{Lang: phrase.English, Key: test.key, Text: test.text})
		if test.fault == "" {
			require.NoError(t, err, test.text)
			continue
		}
		var refused *TemplateError
		require.ErrorAs(t, err, &refused, test.text)
		require.Equal(t, test.fault, refused.Fault, test.text)
	}
}

func TestEveryBuiltInTextWouldPassAsAnOverride(t *testing.T) {
	c := freshCatalog(t)
	for _, lang := range languages {
		for _, key := range c.Keys() {
			if _, text := c.Text(lang, key); !Fixed(key) {
				require.NoError(t, c.Check(Override{Lang: lang, Key: key, Text: text}), key)
			}
			require.NotContains(t, c.Sample(lang, key).String(), "⟦", key)
		}
	}
}

func TestOverridesApplyToOneLanguageAndCanBeTakenBack(t *testing.T) {
	c := freshCatalog(t)
	say := func(c *Catalog, lang phrase.Lang) string {
		return c.Voice(lang, nil, time.Time{}).word("button.confirm")
	}
	c.SetOverrides([]Override{{phrase.English, "button.confirm", "Go"}, {phrase.Chinese, "button.confirm", "{broken"}})
	preview := c.With(Override{phrase.Chinese, "button.confirm", "好"})
	require.Equal(t, []string{"Go", "确认", "Go", "好"}, []string{say(c, phrase.English), say(c, phrase.Chinese), say(preview, phrase.English), say(preview, phrase.Chinese)})
	require.Equal(t, "button.confirm", say(c.Bare(), phrase.English))
	c.SetOverrides(nil)
	require.Equal(t, "Confirm", say(c, phrase.English))
}

func TestTheGalleryHasEveryStateAsAMessageThatFeishuTakes(t *testing.T) {
	c := freshCatalog(t)
	for _, lang := range languages {
		used := map[string]bool{}
		for _, s := range c.Gallery(lang) {
			parts := cards.Build(s.Reply)
			require.Len(t, parts, 1, s.Name)
			require.NotContains(t, parts[0].Content, "⟦", s.Name)
			if parts[0].IsCard() {
				require.NoError(t, cardjson.Validate([]byte(parts[0].Content)), s.Name)
			}
			for _, key := range s.Keys {
				used[key] = true
			}
		}
		for _, key := range c.Keys() {
			for _, title := range []string{"plan.", "interaction.", "run.title.", "footer."} {
				require.True(t, used[key] || !strings.HasPrefix(key, title), "no specimen shows %s", key)
			}
		}
	}
}
