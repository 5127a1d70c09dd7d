package tests

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var publicData = flag.String("public-data", "", "a folder with offtopic.txt and dates.jsonl, as docs/chat.md describes them")

func publicLines(t *testing.T, name string) []string {
	t.Helper()
	if *publicData == "" {
		t.Skip("needs -public-data FOLDER")
	}
	text, err := os.ReadFile(filepath.Join(*publicData, name))
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

type replayedTurn struct {
	Outcome string
	Writes  int
	Steps   []struct{ Slots struct{ Due string } }
}

// replayEach sends each text as a conversation of its own, in a project's group.
func replayEach(t *testing.T, now string, texts []string) []replayedTurn {
	t.Helper()
	var cases strings.Builder
	for _, text := range texts {
		quoted, err := json.Marshal(text)
		require.NoError(t, err)
		cases.WriteString(`{"turns":[{"user":"chen","chat":"oc_capacity","text":` + string(quoted) + "}]}\n")
	}
	cmd := program(t, "replay", "--workspace", absolute(t, teamFile), "--now", now, "-")
	cmd.Stdin = strings.NewReader(cases.String())
	stdout, stderr, status := run(t, cmd)
	require.Zero(t, status, stderr)

	var turns []replayedTurn
	for line := range strings.Lines(stdout) {
		var result struct{ Turns []replayedTurn }
		require.NoError(t, json.Unmarshal([]byte(line), &result))
		turns = append(turns, result.Turns...)
	}
	require.Len(t, turns, len(texts))
	return turns
}

func TestPublicOffTopicLinesDraftNothing(t *testing.T) {
	t.Parallel()
	lines := publicLines(t, "offtopic.txt")
	outcomes := map[string]int{}
	for i, turn := range replayEach(t, "2026-12-23T10:00:00+08:00", lines) {
		outcomes[turn.Outcome]++
		assert.Contains(t, []string{"answer", "clarify"}, turn.Outcome, lines[i])
		assert.Zero(t, turn.Writes, lines[i])
	}
	t.Logf("%d lines: %v", len(lines), outcomes)
}

func TestPublicDatesAreReadAsDueDates(t *testing.T) {
	t.Parallel()
	type row struct {
		Text, Now, Date string
		english         bool
	}
	byClock := map[string][]row{}
	// The Chinese rows come first, and some of them are only digits.
	english := true
	for _, line := range slices.Backward(publicLines(t, "dates.jsonl")) {
		var r row
		require.NoError(t, json.Unmarshal([]byte(line), &r))
		english = english && utf8.RuneCountInString(r.Text) == len(r.Text)
		r.english = english
		byClock[r.Now] = append(byClock[r.Now], r)
	}

	type tally struct{ right, asked, other int }
	var zh, en tally
	for now, rows := range byClock {
		var texts []string
		for _, r := range rows {
			if r.english {
				texts = append(texts, "Create a task: write the report, due "+r.Text)
			} else {
				texts = append(texts, "建个任务：写报告，截止"+r.Text)
			}
		}
		for i, turn := range replayEach(t, now+"+08:00", texts) {
			count, r := &zh, rows[i]
			if r.english {
				count = &en
			}
			require.NotEmpty(t, turn.Steps, texts[i])
			switch due := turn.Steps[0].Slots.Due; {
			case turn.Outcome == "draft" && due == r.Date:
				count.right++
			case turn.Outcome == "clarify":
				count.asked++
				t.Logf("%q at %s is asked about", r.Text, now)
			default:
				count.other++
				assert.NotEmpty(t, due, "%q was left out in silence", r.Text)
				t.Logf("%q at %s is %s, not %s", r.Text, now, due, r.Date)
			}
		}
	}
	t.Logf("Chinese: %+v; English: %+v", zh, en)
	assert.GreaterOrEqual(t, 100*zh.right, 95*(zh.right+zh.asked+zh.other))
	assert.GreaterOrEqual(t, 100*en.right, 85*(en.right+en.asked+en.other))
}
