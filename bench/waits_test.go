//go:build linux

package bench

import (
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
	"larkgate/internal/testenv"
)

var waiting = flag.Int("waiting", 130, "conversations that wait on the model while a plain question is timed")

const (
	// oblique is a message that the rules leave to a model.
	oblique        = "夜里那批机器老是掉线，得有人盯一盯"
	group          = "oc_waits"
	plainQuestions = 100
)

// BenchmarkWaitInAGroup times a plain question in a group where another person's message is with the model.
func BenchmarkWaitInAGroup(b *testing.B) {
	onEachStore(b, func(b *testing.B, database func() []string, _ ...int) { behindTheModel(b, database(), group, 1) })
}

// BenchmarkWaitInADirectChat times one in a direct chat, while many others wait on the model.
func BenchmarkWaitInADirectChat(b *testing.B) {
	onEachStore(b, func(b *testing.B, database func() []string, _ ...int) { behindTheModel(b, database(), "", *waiting) })
}

// behindTheModel has n people wait on a model that never answers, and one more ask plain questions.
func behindTheModel(b *testing.B, settings []string, chat string, n int) {
	var calls atomic.Int64
	model := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // or the caller's leaving would go unnoticed
		calls.Add(1)
		<-r.Context().Done()
	}))
	b.Cleanup(model.Close)

	f := newFeishu(b)
	f.settings = append(f.settings, "LARKGATE_WORKSPACE="+f.crowd(b, n+1))
	settings = append(settings, "LARKGATE_LLM_BASE_URL="+model.URL, "LARKGATE_LLM_MODEL=silent")
	gateway := launch(b, f, testenv.Build(b, ".", nil), settings)
	f.SetWebhook(gateway.url+"/feishu/events", gateway.url+"/feishu/cards")
	say := func(who int, text string) sim.Message {
		m, err := f.Say(b.Context(), sim.Post{From: fmt.Sprint("ou_w", who), ChatID: chat, Text: text, MentionBot: chat != "", CreatedAt: time.Now()})
		require.NoError(b, err)
		return m
	}

	for i := range n {
		say(1+i, oblique)
	}
	testenv.Eventually(b, "a call to the model", func() bool { return calls.Load() > 0 })
	var waits []time.Duration
	for range plainQuestions {
		asked := say(0, "T-1 怎么样了")
		answer := f.answerTo(b, asked)
		require.Contains(b, answer.Text(), "进行中")
		waits = append(waits, answer.CreatedAt.Sub(asked.CreatedAt))
		time.Sleep(40 * time.Millisecond) // so that the questions also meet the others' signs of life
	}
	b.ReportMetric(0, "ns/op")
	for unit, p := range map[string]int{"p50-ms": 50, "p99-ms": 99, "max-ms": 100} {
		b.ReportMetric(percentile(waits, p).Seconds()*1000, unit)
	}
	b.ReportMetric(float64(calls.Load()), "model-calls")
	b.ReportMetric(gateway.memory("VmHWM"), "peak-MB")
}

// crowd puts n people in one project and its group, and returns the workspace file.
func (f *feishu) crowd(b *testing.B, n int) string {
	var team strings.Builder
	var ids, members []string
	for i := range n {
		ids, members = append(ids, fmt.Sprint("w", i)), append(members, fmt.Sprint("ou_w", i))
		f.AddUser(sim.User{OpenID: members[i]})
		fmt.Fprintf(&team, "  - {id: %s, name: 成员%d, open_id: %s}\n", ids[i], i, members[i])
	}
	f.AddChat(sim.Chat{ID: group, Members: members})
	path := filepath.Join(b.TempDir(), "workspace.yaml")
	require.NoError(b, os.WriteFile(path, fmt.Appendf(nil, `people:
%sprojects:
  - id: 1
    name: 测试产能警告
    chats: [%s]
    roles: {admin: [w0], developer: [%s]}
    tasks:
      - {id: T-1, title: 回归用例分层, status: doing}
`, &team, group, strings.Join(ids, ", ")), 0o600))
	return path
}
