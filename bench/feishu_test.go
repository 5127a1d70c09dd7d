//go:build linux

package bench

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
)

const advice = "先别出草稿，只按当前项目情况推荐几个最值得接的外部信号源。"

// feishu is the simulator, with a shortcut for floods: their requests are
// signed beforehand and their replies only counted. Time spent here would
// slow both programs alike, and so flatter the slower one.
type feishu struct {
	*sim.Server
	settings []string
	tally    atomic.Pointer[tally]
}

// tally counts a flood's replies, once for each message answered.
type tally struct {
	mu      sync.Mutex
	waiting map[string]bool
	// must is text that every reply has to hold.
	must string
	done chan error
}

func newFeishu(b *testing.B) *feishu {
	o := sim.Options{AppID: "cli_bench", AppSecret: "secret", VerificationToken: "token", EncryptKey: "key", NoRateLimits: true}
	f := &feishu{Server: sim.New(o)}
	mux := http.NewServeMux()
	mux.Handle("/", f.Server)
	mux.HandleFunc("POST /open-apis/im/v1/messages/{message}/reply", f.reply)
	server := httptest.NewServer(mux)
	b.Cleanup(server.Close)

	var team, askers, others strings.Builder
	for i := range people {
		f.AddUser(sim.User{OpenID: person(i)})
		f.AddUser(sim.User{OpenID: clicker(i)})
		fmt.Fprintf(&team, "  - {id: p%d, name: 成员%d, open_id: %s}\n  - {id: c%[1]d, name: 同事%[1]d, open_id: %[4]s}\n", i, i, person(i), clicker(i))
		fmt.Fprintf(&askers, "p%d, ", i)
		if i%10 == 0 {
			fmt.Fprintf(&others, "  - id: %d\n    name: 项目%[1]d号\n    roles:\n      admin:\n", 2+i/10)
		}
		fmt.Fprintf(&others, "        - c%d\n", i)
	}
	workspace := filepath.Join(b.TempDir(), "workspace.yaml")
	require.NoError(b, os.WriteFile(workspace, fmt.Appendf(nil, `people:
%sprojects:
  - id: 1
    name: 测试产能警告
    summary: 回归测试排队变长，测试产能跟不上发布节奏，需要尽早发现产能异常。
    roles: {admin: [p0], developer: [%s]}
    tasks:
      - {id: T-1, title: 回归用例分层, assignee: p1, status: doing}
      - {id: T-2, title: 扩容测试执行机, assignee: p2, status: blocked, note: 等待机器配额审批}
      - {id: T-3, title: 失败用例自动归因, assignee: p3, status: todo}
%s`, &team, &askers, &others), 0o600))
	f.settings = []string{
		"LARKGATE_APP_ID=" + o.AppID, "LARKGATE_APP_SECRET=" + o.AppSecret, "LARKGATE_VERIFICATION_TOKEN=" + o.VerificationToken,
		"LARKGATE_ENCRYPT_KEY=" + o.EncryptKey, "LARKGATE_DOMAIN=" + server.URL, "LARKGATE_WORKSPACE=" + workspace,
		"LARKGATE_TRANSPORT=webhook", "LARKGATE_SEND_LIMIT=off",
	}
	return f
}

// A person asks for advice. A clicker creates tasks, in one of ten other projects, so that the advice stays the same.
func person(i int) string  { return fmt.Sprintf("ou_p%d", i%people) }
func clicker(i int) string { return fmt.Sprintf("ou_c%d", i%people) }

func (f *feishu) reply(w http.ResponseWriter, r *http.Request) {
	t := f.tally.Load()
	if t == nil {
		f.ServeHTTP(w, r)
		return
	}
	body, _ := io.ReadAll(r.Body) // a short one fails the check below
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, `{"code":0,"msg":"success","data":{"message_id":"om_reply"}}`)

	t.mu.Lock()
	defer t.mu.Unlock()
	var err error
	if id := r.PathValue("message"); t.waiting[id] && strings.Contains(string(body), t.must) {
		delete(t.waiting, id)
	} else {
		err = fmt.Errorf("a repeated or wrong reply to %s: %s", id, body)
	}
	if (err != nil || len(t.waiting) == 0) && len(t.done) == 0 {
		t.done <- err
	}
}

// prepare signs n requests for advice, and starts to count their replies.
func (f *feishu) prepare(b *testing.B, n int) ([]sim.Request, <-chan error) {
	t := &tally{waiting: map[string]bool{}, must: "信号源", done: make(chan error, 1)}
	signed := make([]sim.Request, n)
	for i := range signed {
		var err error
		signed[i], err = f.Prepare(sim.Post{From: person(i), Text: advice})
		require.NoError(b, err)
		t.waiting[signed[i].MessageID] = true
	}
	f.tally.Store(t)
	return signed, t.done
}
