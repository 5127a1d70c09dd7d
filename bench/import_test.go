//go:build linux

package bench

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/sim"
	"larkgate/internal/testenv"
)

const importedRows = 50_000

// onEachStore gives a benchmark the settings of a new database whenever it asks, and the servers behind them.
func onEachStore(b *testing.B, run func(b *testing.B, database func() []string, servers ...int)) {
	b.Run("embedded", func(b *testing.B) {
		run(b, func() []string { return []string{"LARKGATE_DATA_DIR=" + b.TempDir()} })
	})
	b.Run("postgres", func(b *testing.B) {
		postgres, redis := testenv.NewPostgres(b), testenv.NewRedis(b)
		run(b, func() []string {
			return []string{"LARKGATE_DATABASE_URL=" + postgres.Database(b), "LARKGATE_REDIS_URL=" + redis.URL}
		}, postgres.PID(), redis.PID())
	})
}

// BenchmarkImport runs `larkgate import` while the members of other projects go on working.
func BenchmarkImport(b *testing.B) {
	program := testenv.Build(b, ".", nil)
	onEachStore(b, func(b *testing.B, database func() []string, _ ...int) {
		f := newFeishu(b)
		gateway := launch(b, f, program, database())
		f.SetWebhook(gateway.url+"/feishu/events", gateway.url+"/feishu/cards")
		work := newColleagues(b, f)
		fmt.Printf("\n%s\n", b.Name())
		b.ReportMetric(0, "ns/op")
		for _, c := range []struct {
			name, says string
			args       []string
		}{
			{"a table of 10,000 rows", "10000 added", []string{"--project", "1", tableOf(b, 2_000_000, importedRows/5, 0)}},
			{"a table of 50,000", "50000 added", []string{"--project", "1", tableOf(b, 1_000_000, importedRows, 0)}},
			{"the same, every row changed", "50000 changed", []string{"--project", "1", tableOf(b, 1_000_000, importedRows, 1)}},
			{"a workspace file of 50,000", "50001 added", []string{workspaceOf(b, 1, 0)}},
			{"the same, every task changed", "50000 changed", []string{workspaceOf(b, 1, 1)}},
		} {
			command := exec.CommandContext(b.Context(), program, append([]string{"import"}, c.args...)...)
			command.Dir, command.Env = gateway.Dir, gateway.Env
			var took time.Duration
			waits := work.during(func() {
				start := time.Now()
				output, err := command.CombinedOutput()
				took = time.Since(start)
				assert.NoError(b, err, string(output))
				assert.Contains(b, string(output), c.says)
			})
			row(c.name, "%.1f s; %s", took.Seconds(), waits)
		}
	})
}

// tableOf writes a fictional table that is shaped like TAPD's. Each edition has other statuses, days and remarks.
func tableOf(b *testing.B, firstID, rows, edition int) string {
	text := bytes.NewBufferString("ID,标题,状态,处理人,优先级,迭代,父需求,标签,规模,预计结束,创建时间,创建人,需求分类,详细描述\n")
	for i := range rows {
		id, parent := firstID+i, ""
		if i%50 > 0 {
			parent = fmt.Sprint(id - i%50)
		}
		fmt.Fprintf(text, "%d,退款流程改版第%[1]d项的对账与回调,%s,成员%d,High,迭代%d,%s,支付,%d,2027-%02d-15,2026-11-02 10:00:00,成员%d,交易%d,分两期上线，先做原路退回，再做余额退回并补齐对账单\n",
			id, []string{"规划中", "实现中", "已实现"}[(i+edition)%3], i%people, i%40, parent, 1+i%8, 1+edition, i%7, edition)
	}
	return written(b, "tasks.csv", text.String())
}

// workspaceOf writes a fictional file whose projects share 50,000 tasks. Each edition has other due dates.
func workspaceOf(b *testing.B, projects, edition int) string {
	var f files.File
	var team files.List[chat.PersonID]
	for i := range 10 {
		team = append(team, chat.PersonID(fmt.Sprint("p", i)))
		f.People = append(f.People, files.Person{ID: team[i], Name: fmt.Sprint("成员", i), OpenID: chat.OpenID(person(i))})
	}
	for n := range projects {
		p := files.Project{ID: files.ID(100 + n), Name: fmt.Sprintf("结算%03d期", n), Roles: map[project.Role]files.List[chat.PersonID]{project.Admin: team[:1], "developer": team}}
		for i := n; i < importedRows; i += projects {
			p.Tasks = append(p.Tasks, files.Item{
				ID: project.ItemID(fmt.Sprint("PAY-", 1+i)), Title: fmt.Sprintf("结算流程改版第%d项的对账与回调", i), Assignee: team[i%len(team)], Status: project.Doing,
				Priority: "P1", Due: project.Date(fmt.Sprintf("2027-%02d-15", 1+edition)), Labels: []string{"支付"}, Note: "分两期上线，先做原路退回，再做余额退回并补齐对账单",
			})
		}
		f.Projects = append(f.Projects, p)
	}
	return written(b, "workspace.json", f.JSON())
}

func written(b *testing.B, name, text string) string {
	path := filepath.Join(b.TempDir(), name)
	require.NoError(b, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// colleagues ask for tasks, confirm drafts, and have tasks made at once.
type colleagues struct {
	b *testing.B
	f *feishu
	// drafts are the requests whose cards are yet to be pressed, and asked counts all requests.
	drafts chan request
	asked  int
}

type request struct {
	sim.Message
	by string
}

func newColleagues(b *testing.B, f *feishu) *colleagues {
	const ready = 50 // so that clicks go on while no new draft can be stored
	c := &colleagues{b: b, f: f, drafts: make(chan request, 10_000)}
	for ; c.asked < ready; c.asked++ {
		require.NoError(b, c.draft(c.asked))
	}
	return c
}

func (c *colleagues) draft(n int) error {
	m, err := c.f.Say(c.b.Context(), sim.Post{From: clicker(n), Text: fmt.Sprintf("建个任务：draft-%06d", n)})
	if err == nil {
		c.drafts <- request{m, clicker(n)}
	}
	return err
}

// waits are what the colleagues met.
type waits struct {
	sync.Mutex
	events, clicks, writes []time.Duration
	refused                int
}

func (w *waits) add(to *[]time.Duration, since time.Time, ok bool) {
	w.Lock()
	defer w.Unlock()
	*to = append(*to, time.Since(since))
	if !ok {
		w.refused++
	}
}

func (w *waits) String() string {
	longest := func(all []time.Duration) float64 { return slices.Max(append(all, 0)).Seconds() }
	return fmt.Sprintf("%d of %d refused; the longest wait of an event %.2f s, a click %.2f s, a write %.2f s",
		w.refused, len(w.events)+len(w.clicks)+len(w.writes), longest(w.events), longest(w.clicks), longest(w.writes))
}

// during does each of the three five times a second, until a second after the work, when the gateway has read what it stored.
func (c *colleagues) during(work func()) *waits {
	done, w := make(chan struct{}), &waits{}
	var calls sync.WaitGroup
	calls.Go(func() {
		defer close(done)
		work()
		time.Sleep(time.Second)
	})
	for ticks := time.Tick(200 * time.Millisecond); ; c.asked++ {
		select {
		case <-done:
			calls.Wait()
			return w
		case <-ticks:
		}
		n, start := c.asked, time.Now()
		calls.Go(func() { w.add(&w.events, start, c.draft(n) == nil) })
		calls.Go(func() {
			m, err := c.f.Say(c.b.Context(), sim.Post{From: clicker(n + people/2), Text: fmt.Sprintf("直接建个任务：now-%06d", n)})
			if err == nil {
				c.f.awaitText(c.b, m, "T-")
			}
			w.add(&w.writes, start, err == nil)
		})
		if len(c.drafts) > 0 {
			asked := <-c.drafts
			calls.Go(func() {
				card := c.f.answerTo(c.b, asked.Message)
				start := time.Now()
				result, err := c.f.Click(c.b.Context(), sim.Click{By: asked.by, MessageID: card.ID, Action: "confirm"})
				w.add(&w.clicks, start, err == nil && result.ToastType == "success")
			})
		}
	}
}

// awaitText waits until a reply to the message holds the text.
func (f *feishu) awaitText(b *testing.B, m sim.Message, text string) {
	testenv.Eventually(b, "a reply with "+text, func() bool {
		return slices.ContainsFunc(f.Replies(m.ID), func(reply sim.Message) bool { return strings.Contains(reply.Text(), text) })
	})
}
