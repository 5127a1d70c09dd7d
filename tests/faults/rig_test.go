//go:build unix

package faults

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
	"larkgate/internal/testenv"
)

type layout bool

const shared, embedded layout = true, false

// rig is the program's instances, their servers, and a simulated Feishu.
type rig struct {
	*testing.T
	*sim.Server
	postgres  *testenv.PostgresServer
	redis     *testenv.RedisServer
	instances []*instance
	record    record
	// front is the balancer's URL, and database PostgreSQL's.
	front, database string
}

type instance struct {
	testenv.Process
	url *url.URL
	// downUntil keeps the balancer from it for a while after a failure.
	downUntil atomic.Int64
}

func newRig(t *testing.T, program string, l layout) *rig {
	o := sim.Options{AppID: "cli_faults", AppSecret: "secret", EncryptKey: "key", NoRateLimits: true}
	r := &rig{T: t, Server: sim.New(o), record: newRecord()}
	feishu, balancer := httptest.NewServer(r.Server), httptest.NewServer(r.balancer())
	t.Cleanup(feishu.Close)
	t.Cleanup(balancer.Close)
	model := httptest.NewServer(http.HandlerFunc(slowModel))
	t.Cleanup(model.Close)
	r.front = balancer.URL
	r.SetWebhook(balancer.URL+"/feishu/events", balancer.URL+"/feishu/cards")

	settings := []string{
		"LARKGATE_APP_ID=" + o.AppID, "LARKGATE_APP_SECRET=" + o.AppSecret, "LARKGATE_ENCRYPT_KEY=" + o.EncryptKey, "LARKGATE_DOMAIN=" + feishu.URL,
		"LARKGATE_TRANSPORT=webhook", "LARKGATE_SEND_LIMIT=off", "LARKGATE_METRICS_TOKEN=metrics", "LARKGATE_LOG_LEVEL=debug",
		"LARKGATE_WORKSPACE=" + r.populate(), "LARKGATE_LLM_BASE_URL=" + model.URL, "LARKGATE_LLM_MODEL=slow",
	}
	count := 1
	if l == shared {
		r.postgres, r.redis, count = testenv.NewPostgres(t), testenv.NewRedis(t), 2
		r.database = r.postgres.Database(t)
		settings = append(settings, "LARKGATE_DATABASE_URL="+r.database, "LARKGATE_REDIS_URL="+r.redis.URL)
	}
	for range count {
		in := &instance{url: &url.URL{Scheme: "http", Host: "127.0.0.1:" + testenv.FreePort(t)}}
		in.Process = testenv.Process{Path: program, Args: []string{"serve"}, Dir: t.TempDir(), Env: append(slices.Clip(settings), "LARKGATE_LISTEN="+in.url.Host)}
		output, err := os.Create(filepath.Join(in.Dir, "log"))
		require.NoError(t, err)
		in.Output, r.instances = output, append(r.instances, in)
		t.Cleanup(func() {
			in.Kill()
			t.Log(troubles(in.log(t)))
			_ = output.Close()
		})
		in.Start(t) // together, so that they race to migrate and import
	}
	for _, in := range r.instances {
		r.awaitReady(in)
	}
	return r
}

func (r *rig) launch(in *instance) {
	in.Start(r)
	r.awaitReady(in)
}

func (r *rig) awaitReady(in *instance) {
	testenv.Eventually(r, "an instance to be ready", func() bool { return testenv.Ready(r.Context(), in.url.String()) })
	in.downUntil.Store(0)
}

func (in *instance) log(t testing.TB) string {
	text, err := os.ReadFile(filepath.Join(in.Dir, "log"))
	require.NoError(t, err)
	return string(text)
}

var complaint = regexp.MustCompile(`(?m)level=(?:WARN|ERROR) msg=("[^"]*")|(deadlock detected)|^(panic: .*|larkgate: .*)`)

// troubles counts a log's complaints by kind.
func troubles(log string) map[string]int {
	counts := map[string]int{}
	for line := range strings.Lines(log) {
		if !strings.Contains(line, "level=DEBUG") {
			for _, found := range complaint.FindAllStringSubmatch(line, -1) {
				counts[strings.Join(found[1:], "")]++
			}
		}
	}
	return counts
}

// balancer takes the instances in turn, as a load balancer would.
func (r *rig) balancer() http.Handler {
	var turn atomic.Int64
	transport := &http.Transport{MaxIdleConnsPerHost: 64}
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		next := func() *instance { return r.instances[int(turn.Add(1))%len(r.instances)] }
		in := next()
		if in.downUntil.Load() > time.Now().UnixMilli() {
			in = next()
		}
		proxy := httputil.ReverseProxy{
			Transport: transport, ErrorLog: log.New(io.Discard, "", 0),
			Rewrite: func(p *httputil.ProxyRequest) { p.SetURL(in.url) },
			ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) {
				in.downUntil.Store(time.Now().Add(2 * time.Second).UnixMilli())
				w.WriteHeader(http.StatusBadGateway)
			},
		}
		proxy.ServeHTTP(w, req)
	})
}

// deliver sends a message's event until it is acknowledged: as Feishu does, only sooner.
func (r *rig) deliver(id string) {
	r.persist("an acknowledgement of "+id, func() bool { return r.Redeliver(r.Context(), id) == nil })
}

// persist tries until it succeeds. Any goroutine may call it.
func (r *rig) persist(what string, try func() bool) bool {
	for deadline := time.Now().Add(3 * testenv.Patience); !r.Failed(); time.Sleep(25 * time.Millisecond) {
		if try() {
			return true
		}
		if time.Now().After(deadline) {
			r.Errorf("gave up waiting for %s", what)
		}
	}
	return false
}

var (
	waitingJobs = regexp.MustCompile(`larkgate_queue_waiting\{queue="(inbox|plans|events|outbox)"\} [1-9]`)
	deadLetters = regexp.MustCompile(`larkgate_dead_letters\{.*\} [1-9].*`)
)

func (r *rig) metrics() string {
	req, err := http.NewRequestWithContext(r.Context(), http.MethodGet, r.instances[0].url.String()+"/metrics", nil)
	require.NoError(r, err)
	req.Header.Set("Authorization", "Bearer metrics")
	resp, err := http.DefaultClient.Do(req)
	require.NoError(r, err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	require.NoError(r, err)
	require.Equal(r, http.StatusOK, resp.StatusCode)
	return string(text)
}

// command runs the program beside the first instance, and returns what it prints.
func (r *rig) command(args ...string) []byte {
	cmd := exec.CommandContext(r.Context(), r.instances[0].Path, args...)
	cmd.Dir, cmd.Env = r.instances[0].Dir, r.instances[0].Env
	output, err := cmd.Output()
	require.NoError(r, err, args)
	return output
}

// awaitReminders gives them their minute and more. One that has not come by then is the checker's to report.
func (r *rig) awaitReminders() {
	for deadline := time.Now().Add(time.Minute + testenv.Patience); !r.Failed() && time.Now().Before(deadline); time.Sleep(time.Second) {
		missing := false
		for n, came := range countNotices(&r.record, r.Messages) {
			missing = missing || came < r.record.notices[n]
		}
		if !missing {
			return
		}
	}
}

// verdict waits until the program has nothing left to do, and returns the checker's findings.
func (r *rig) verdict() []string {
	r.awaitReminders()
	r.persist("the queues to empty", func() bool {
		metrics := r.metrics()
		return strings.Contains(metrics, "larkgate_database_up 1") && !waitingJobs.MatchString(metrics)
	})
	var stored struct {
		Projects []struct{ Tasks []task }
	}
	require.NoError(r, json.Unmarshal(r.command("export"), &stored))

	seen := evidence{chats: map[string][]sim.Message{}}
	for _, p := range stored.Projects {
		seen.tasks = append(seen.tasks, p.Tasks...)
	}
	for _, user := range r.Users() {
		seen.chats[r.DirectChat(user.OpenID)] = r.Messages(r.DirectChat(user.OpenID))
	}
	for _, group := range r.Chats() {
		seen.chats[group.ID] = r.Messages(group.ID)
	}
	findings := check(&r.record, seen)
	for _, line := range deadLetters.FindAllString(r.metrics(), -1) {
		findings = append(findings, fmt.Sprint("set aside: ", line))
	}
	// A few of each kind, so that a common one hides no other.
	counts := map[string]int{}
	return slices.DeleteFunc(findings, func(finding string) bool {
		kind, _, _ := strings.Cut(finding, " ")
		counts[kind]++
		return counts[kind] > 10
	})
}
