package console

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"larkgate/bot"
	"larkgate/cards"
	"larkgate/internal/console/review"
	"larkgate/internal/project"
	"larkgate/internal/queue"
	"larkgate/internal/replay"
	"larkgate/internal/sim/cardjson"
	"larkgate/internal/trace"
	"larkgate/render"
	"larkgate/render/override"
	"larkgate/render/phrase"
)

func TestEveryKeyHasWordsInBothLanguages(t *testing.T) {
	var keys []string
	gather := func(source []byte, err error, pattern string) {
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(source, -1) {
			keys = append(keys, string(match[1]))
		}
	}
	pages, _ := fs.Glob(files, "pages/*.html")
	for _, page := range pages {
		source, err := files.ReadFile(page)
		gather(source, err, `[{(]t "([^"]+)"`)
	}
	sources, _ := filepath.Glob("*.go")
	for _, name := range sources {
		source, err := os.ReadFile(name)
		gather(source, err, `"((?:refused|login|review|try|plans|privacy|unit|list|item)\.[a-z_]+)"`)
	}
	for _, finding := range replay.Findings {
		keys = append(keys, "finding."+string(finding), "finding_about."+string(finding))
	}
	for _, verdict := range review.Verdicts {
		keys = append(keys, "verdict."+string(verdict), "done."+string(verdict))
	}
	for _, name := range queue.Names {
		keys = append(keys, "queue."+string(name))
	}
	catalog, err := render.Load()
	require.NoError(t, err)
	for _, s := range catalog.Gallery(phrase.Chinese) {
		keys = append(keys, "specimen."+s.Name, "gallery."+s.Group)
	}
	require.Greater(t, len(keys), 250)
	for _, key := range keys {
		for _, lang := range bothLanguages {
			text, _ := catalog.Text(lang, render.PagePrefix+key)
			require.NotEmpty(t, text, key)
		}
	}
}

func TestAPagesTextTakesItsValuesInOrder(t *testing.T) {
	catalog, err := render.Load()
	require.NoError(t, err)
	v := &visit{console: &console{Options: Options{Bot: &bot.Bot{Wording: catalog}}}, lang: phrase.English, texts: catalog}
	require.Equal(t, "1 to 2 of 5", v.say("list.range", 1, 2, 5))
	require.Equal(t, "later", v.say("entry.later"))
	require.Equal(t, "{n|x} is malformed. Write {name}, {n|one|many} or {name*separator.list}.",
		v.faultOf(override.Override{Lang: phrase.English, Key: "answer.more", Text: "{n|x}"}))
}

func TestEveryButtonOfTheGalleryHasALabelOnceItIsPressed(t *testing.T) {
	catalog, err := render.Load()
	require.NoError(t, err)
	v := &visit{console: &console{Options: Options{Bot: &bot.Bot{Wording: catalog}}}, lang: phrase.Chinese, texts: catalog}
	v.Workspace = &project.Workspace{}
	labels := map[string]string{}
	for _, s := range catalog.Gallery(phrase.Chinese) {
		for _, button := range cardjson.Buttons(cards.Build(s.Reply)[0].Content) {
			if button.Action != "" { // a link is no press
				labels[button.Action] = v.pressed(trace.Turn{Click: button.Action, N: 2})
			}
		}
	}
	require.Greater(t, len(labels), 20)
	for action, label := range labels {
		require.NotRegexp(t, `[a-z⟦]`, label, action)
	}
}

func TestAReportIsWordedWithoutAConsole(t *testing.T) {
	catalog, err := render.Load()
	require.NoError(t, err)
	var page strings.Builder
	require.NoError(t, WriteReport(&page, catalog, Report{Lang: phrase.English}))
	require.Contains(t, page.String(), "Cases: 0")
}

func textOf(spans []span, marked ...bool) string {
	var text string
	for _, s := range spans {
		if len(marked) == 0 || s.Marked == marked[0] {
			text += s.Text
		}
	}
	return text
}

func TestADiffLosesNothingAndLeavesTheSameUnmarked(t *testing.T) {
	removed, added := diff("Source: the library\n来源：项目库", "Sources: the library\n依据：项目库。")
	require.Equal(t, []string{"Source来源", "Sources依据。"}, []string{textOf(removed, true), textOf(added, true)})

	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("ab 1任务\n")), 0, 30, -1)
		before, after := text.Draw(t, "before"), text.Draw(t, "after")
		removed, added := diff(before, after)
		require.Equal(t, []string{before, after}, []string{textOf(removed), textOf(added)})
		require.Equal(t, textOf(removed, false), textOf(added, false))
	})

	removed, _ = diff("首"+strings.Repeat("甲", 3000)+"尾", "首"+strings.Repeat("乙", 3000)+"尾")
	require.Equal(t, "首尾", textOf(removed, false))
}

func TestBarsStackWithinTheirBox(t *testing.T) {
	c := draw("level", "", []string{"12-22", "12-23"}, whole, series{Label: "a", Values: []float64{1500, 0}}, series{Label: "b", Values: []float64{1200, 300}})
	require.Equal(t, "3,000", c.Top)
	require.Equal(t, []bar{{X: 8.5, Width: 33, Y: 50, Height: 50}, {X: 8.5, Width: 33, Y: 10, Height: 40}}, c.Columns[0].Bars)
	require.Equal(t, "12-23\nb 300", c.Columns[1].Title)
}
