//go:build linux

package bench

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
	"larkgate/internal/testenv"
)

// target is a running program under test.
type target struct {
	testenv.Process
	url, profiler string
	client        *http.Client
	// servers are the processes that work for it.
	servers  []int
	answered int
	profiled []string
}

func launch(b *testing.B, f *feishu, program string, settings []string) *target {
	address, profiler := "127.0.0.1:"+testenv.FreePort(b), "127.0.0.1:"+testenv.FreePort(b)
	t := &target{url: "http://" + address, profiler: "http://" + profiler}
	t.client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: connections}}
	t.Process = testenv.Process{Path: program, Args: []string{"serve"}, Dir: b.TempDir()}
	t.Env = append(append(settings, f.settings...), "LARKGATE_LISTEN="+address, "PROFILE_LISTEN="+profiler)
	t.Start(b)
	b.Cleanup(t.Kill)
	testenv.Eventually(b, "the program to be ready", func() bool { return testenv.Ready(b.Context(), t.url) })
	return t
}

// flood sends a round as fast as it is acknowledged, and times it to the last reply.
func (t *target) flood(b *testing.B, f *feishu) round {
	signed, answered := f.prepare(b, *requests)
	defer f.tally.Store(nil)
	runtime.GC()
	start, own, servers := time.Now(), cpu(t.PID()), cpu(t.servers...)
	var next atomic.Int64
	var senders sync.WaitGroup
	for range connections {
		senders.Go(func() {
			for i := int(next.Add(1)); i <= len(signed) && !b.Failed(); i = int(next.Add(1)) {
				assert.NoError(b, t.post(b, signed[i-1]))
			}
		})
	}
	senders.Wait()
	if b.Failed() {
		b.FailNow()
	}
	select {
	case err := <-answered:
		require.NoError(b, err)
	case <-time.After(5 * testenv.Patience):
		b.Fatal("some requests got no reply")
	}
	t.answered += len(signed)
	n := time.Duration(len(signed))
	return round{float64(n) / time.Since(start).Seconds(), (cpu(t.PID()) - own) / n, (cpu(t.servers...) - servers) / n}
}

func (t *target) post(b *testing.B, r sim.Request) error {
	req, err := http.NewRequestWithContext(b.Context(), http.MethodPost, t.url+"/feishu/events", bytes.NewReader(r.Body))
	if err != nil {
		return err
	}
	req.Header = r.Header
	resp, err := t.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if body, err := io.ReadAll(resp.Body); err != nil || resp.StatusCode != http.StatusOK {
		return fmt.Errorf("HTTP %d: %s: %w", resp.StatusCode, body, err)
	}
	return nil
}

// steadily makes calls at the fixed rate. A call's time runs from when it was
// due, so a stall is charged to every call that it holds up.
func steadily(call func(i int, due time.Time)) {
	var calls sync.WaitGroup
	start := time.Now()
	for i := range samples() {
		due := start.Add(time.Duration(i) * time.Second / time.Duration(*rate))
		time.Sleep(time.Until(due))
		calls.Go(func() { call(i, due) })
	}
	calls.Wait()
}

func samples() int { return int(paced.Seconds() * float64(*rate)) }

// converse measures how long requests for advice wait for their acknowledgement and their reply.
func (t *target) converse(b *testing.B, f *feishu) (acks, replies []time.Duration) {
	f.SetWebhook(t.url+"/feishu/events", t.url+"/feishu/cards")
	acks, said := make([]time.Duration, samples()), make([]sim.Message, samples())
	runtime.GC()
	steadily(func(i int, due time.Time) {
		var err error
		said[i], err = f.Say(b.Context(), sim.Post{From: person(i), Text: advice, CreatedAt: due})
		acks[i] = time.Since(due)
		assert.NoError(b, err)
	})
	for _, m := range said {
		replies = append(replies, f.answerTo(b, m).CreatedAt.Sub(m.CreatedAt))
	}
	t.answered += len(said)
	return acks, replies
}

// click measures confirmations, each of a draft of its own, while their plans run and their cards are patched.
func (t *target) click(b *testing.B, f *feishu) []time.Duration {
	clicks, drafts := make([]time.Duration, samples()), make([]sim.Message, samples())
	steadily(func(i int, _ time.Time) {
		var err error
		drafts[i], err = f.Say(b.Context(), sim.Post{From: clicker(i), Text: fmt.Sprintf("建个任务：job-%06d", t.answered+i)})
		assert.NoError(b, err)
	})
	for i, m := range drafts {
		drafts[i] = f.answerTo(b, m)
	}
	runtime.GC()
	defer t.profile(b, "clicks")()
	steadily(func(i int, due time.Time) {
		result, err := f.Click(b.Context(), sim.Click{By: clicker(i), MessageID: drafts[i].ID, Action: "confirm"})
		clicks[i] = time.Since(due)
		assert.NoError(b, err)
		assert.Equal(b, "success", result.ToastType, result.Toast)
	})
	t.answered += len(drafts)
	f.settled()
	return clicks
}

func (f *feishu) answerTo(b *testing.B, m sim.Message) sim.Message {
	testenv.Eventually(b, "a reply", func() bool { return len(f.Replies(m.ID)) > 0 })
	return f.Replies(m.ID)[0]
}

// profile takes a CPU profile of the next seconds, if one is wanted and none has been taken of this work.
func (t *target) profile(b *testing.B, work string) (wait func()) {
	var taking sync.WaitGroup
	if *profiles != "" && !slices.Contains(t.profiled, work) {
		t.profiled = append(t.profiled, work)
		taking.Go(func() {
			req, _ := http.NewRequestWithContext(b.Context(), http.MethodGet, t.profiler+"/debug/pprof/profile?seconds=10", nil)
			if resp, err := http.DefaultClient.Do(req); assert.NoError(b, err) {
				defer resp.Body.Close()
				data, err := io.ReadAll(resp.Body)
				assert.NoError(b, err)
				assert.NoError(b, os.WriteFile(filepath.Join(*profiles, b.Name()+"-"+work+".pprof"), data, 0o600))
			}
		})
	}
	return taking.Wait
}

func proc(pid int, file string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file)) // a process that has ended uses nothing
	return string(text)
}

// memory returns a figure of /proc/PID/status in MB. It includes the pages of the program itself.
func (t *target) memory(figure string) float64 {
	kB, _ := strconv.ParseFloat(regexp.MustCompile(figure + `:\s*(\d+)`).FindStringSubmatch(proc(t.PID(), "status"))[1], 64)
	return kB * 1024 / 1e6
}

// cpu returns the time used so far by these processes and their children.
func cpu(pids ...int) (used time.Duration) {
	const tick = 10 * time.Millisecond
	for _, pid := range pids {
		if _, stat, found := strings.Cut(proc(pid, "stat"), ") "); found {
			for _, field := range strings.Fields(stat)[11:15] { // user and system: its own, and its ended children's
				ticks, _ := strconv.Atoi(field)
				used += time.Duration(ticks) * tick
			}
		}
		for _, field := range strings.Fields(proc(pid, fmt.Sprintf("task/%d/children", pid))) {
			child, _ := strconv.Atoi(field)
			used += cpu(child)
		}
	}
	return used
}
