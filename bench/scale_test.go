//go:build linux

package bench

import (
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"larkgate/internal/chat"
	"larkgate/internal/handoff"
	"larkgate/internal/sim"
	"larkgate/internal/store"
	"larkgate/internal/testenv"
)

// BenchmarkBacklog compares two gateways, of which one has ten times as much unanswered. They take turns, so that both meet the same machine.
func BenchmarkBacklog(b *testing.B) {
	const few, many, turns, each = 200, 2000, 5, 200
	program := testenv.Build(b, ".", nil)
	onEachStore(b, func(b *testing.B, database func() []string, servers ...int) {
		var gateways [2]*target
		var platforms [2]*feishu
		for i, backlog := range []int{few, many} {
			f, settings := newFeishu(b), database()
			gateway := launch(b, f, program, settings)
			f.SetWebhook(gateway.url+"/feishu/events", gateway.url+"/feishu/cards")
			f.askAll(b, backlog, "draft-", func(n int) sim.Post {
				return sim.Post{From: person(n), Text: fmt.Sprintf("建个任务：draft-%06d", n)}
			})
			openMessages(b, settings[0], backlog)
			gateways[i], platforms[i] = gateway, f
		}
		fmt.Printf("\n%s\n", b.Name())
		b.ReportMetric(0, "ns/op")
		for _, c := range []struct {
			name, reply string
			post        func(n int) sim.Post
		}{
			{"a write", "T-", func(n int) sim.Post {
				return sim.Post{From: person(n), Text: fmt.Sprintf("直接建个任务：now-%06d", n)}
			}},
			{"an empty /inbox", "没有", func(n int) sim.Post { return sim.Post{From: person(n % (people / 2)), Text: "/inbox"} }},
		} {
			var used [2]time.Duration
			for turn := range turns {
				for i, gateway := range gateways {
					pids := append([]int{gateway.PID()}, servers...)
					before := cpu(pids...)
					platforms[i].askAll(b, each, c.reply, func(n int) sim.Post { return c.post(turn*each + n) })
					used[i] += cpu(pids...) - before
				}
			}
			row(c.name, "%d µs of CPU with %d unanswered, %d µs with %d: %.2f times",
				used[0].Microseconds()/(turns*each), few, used[1].Microseconds()/(turns*each), many, used[1].Seconds()/used[0].Seconds())
		}
	})
}

// askAll sends n messages, a few at a time, and waits until each one's reply holds the text.
func (f *feishu) askAll(b *testing.B, n int, text string, post func(n int) sim.Post) {
	const atOnce = 10
	var askers sync.WaitGroup
	for first := range atOnce {
		askers.Go(func() {
			for i := first; i < n; i += atOnce {
				if m, err := f.Say(b.Context(), post(i)); assert.NoError(b, err) {
					f.awaitText(b, m, text)
				}
			}
		})
	}
	askers.Wait()
}

// openMessages stores requests to twenty of the first project's developers. The first half of its people get none.
func openMessages(b *testing.B, setting string, n int) {
	name, value, _ := strings.Cut(setting, "=")
	options := store.Options{URL: value}
	if name == "LARKGATE_DATA_DIR" {
		options = store.Options{Dir: value}
	}
	db, err := store.Open(b.Context(), options)
	require.NoError(b, err)
	defer db.Close()
	require.NoError(b, db.Write(b.Context(), func(tx *store.Tx) (err error) {
		for i := 0; i < n && err == nil; i++ {
			err = tx.SaveMessage(b.Context(), &handoff.Message{
				Project: 1, Item: "T-1", ItemTitle: "回归用例分层", Interaction: handoff.ConfirmationRequest, State: handoff.Open, SentAt: time.Now(),
				From: "p0", FromRole: "admin", ToRole: "developer", To: []chat.PersonID{chat.PersonID(fmt.Sprint("p", people/2+i%20))},
			})
		}
		return err
	}))
}

// BenchmarkLargeWorkspace starts a gateway whose file has 500 projects and 50,000 tasks, and tries a line in its console.
func BenchmarkLargeWorkspace(b *testing.B) {
	const token = "the-benchmark's-console-token"
	program := testenv.Build(b, ".", nil)
	onEachStore(b, func(b *testing.B, database func() []string, _ ...int) {
		f := newFeishu(b)
		f.settings = append(f.settings, "LARKGATE_WORKSPACE="+workspaceOf(b, 500, 0), "LARKGATE_CONSOLE_TOKEN="+token)
		settings := database()
		first := launch(b, f, program, settings)
		fmt.Printf("\n%s\n", b.Name())
		b.ReportMetric(0, "ns/op")
		row("the first start", "%.2f s of CPU", cpu(first.PID()).Seconds())
		require.NoError(b, first.End(syscall.SIGTERM))
		gateway := launch(b, f, program, settings)
		row("a start with the file unchanged", "%.2f s of CPU", cpu(gateway.PID()).Seconds())

		jar, err := cookiejar.New(nil)
		require.NoError(b, err)
		submit := func(path string, form url.Values) string {
			request, err := http.NewRequestWithContext(b.Context(), http.MethodPost, gateway.url+path, strings.NewReader(form.Encode()))
			require.NoError(b, err)
			request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
			response, err := (&http.Client{Jar: jar}).Do(request)
			require.NoError(b, err)
			defer response.Body.Close()
			page, err := io.ReadAll(response.Body)
			require.NoError(b, err)
			require.Equal(b, http.StatusOK, response.StatusCode, string(page))
			return string(page)
		}
		csrf := regexp.MustCompile(`data-csrf="(\w+)"`).FindStringSubmatch(submit("/console/login", url.Values{"token": {token}}))[1]
		for _, c := range []struct{ name, line, reply string }{
			{"trying a question", "结算007期有哪些任务", "PAY-8"},
			{"trying a write", "直接把PAY-8的优先级改成P0", "第7项"},
		} {
			var times, used []time.Duration
			for range 5 {
				start, before := time.Now(), cpu(gateway.PID())
				page := submit("/console/try", url.Values{"csrf": {csrf}, "person": {"p0"}, "text": {c.line}})
				times, used = append(times, time.Since(start)), append(used, cpu(gateway.PID())-before)
				require.Contains(b, page, c.reply)
			}
			row(c.name, "%.2f s, and %.2f s of CPU; the slowest of five %.2f s", percentile(times, 50).Seconds(), percentile(used, 50).Seconds(), percentile(times, 100).Seconds())
		}
	})
}
