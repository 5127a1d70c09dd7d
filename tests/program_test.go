package tests

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/project/files"
	"larkgate/internal/sim"
	"larkgate/internal/testenv"
)

// program returns a command that runs larkgate in an empty folder.
func program(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Larkgate(t), args...)
	cmd.Dir, cmd.Env = t.TempDir(), []string{"TMPDIR=" + t.TempDir()}
	return cmd
}

func absolute(t *testing.T, path string) string {
	path, err := filepath.Abs(path)
	require.NoError(t, err)
	return path
}

func run(t *testing.T, cmd *exec.Cmd) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs strings.Builder
	cmd.Stdout, cmd.Stderr = &out, &errs
	_ = cmd.Run() // the status says how it went
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

func TestEveryCaseReplaysAsExpected(t *testing.T) {
	t.Parallel()
	teams, err := filepath.Glob("cases/*/workspace.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, teams)
	for _, team := range append(teams, teamFile) {
		folder := filepath.Dir(team)
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			files, err := filepath.Glob(filepath.Join(folder, "*.jsonl"))
			require.NoError(t, err)
			require.NotEmpty(t, files)
			var cases bytes.Buffer
			for _, file := range files {
				data, err := os.ReadFile(file)
				require.NoError(t, err)
				cases.Write(data)
			}
			cmd := program(t, "replay", "--workspace", absolute(t, team), "--now", "2026-12-23T10:00:00+08:00", "-")
			cmd.Stdin = &cases
			stdout, stderr, status := run(t, cmd)
			require.Zero(t, status, stderr)
			require.NotContains(t, stderr, "WARN")
			require.False(t, strings.Contains(stdout, "⟦"), "wording is missing")
		})
	}
}

func TestReplayFailsOnAMismatchAndOnAMisspeltExpectation(t *testing.T) {
	t.Parallel()
	for expect, complaint := range map[string]string{
		`{"outcome":"executed"}`:              "outcome is draft, want [executed]",
		`{"project_id":null}`:                 "project_id is 1, want null",
		`{"slots":[{"assignee":"wang"}]}`:     `step 1 has assignee ""`,
		`{"not_in_group":["补文档"],"writes":0}`: "a reply to a group contains",
		`{"outcom":"draft"}`:                  `line 1: json: unknown field "outcom"`,
	} {
		cmd := program(t, "replay", "-")
		cmd.Stdin = strings.NewReader(`{"id":"a","turns":[{"user":"chen","chat":"oc_capacity","text":"建个任务：补文档","expect":` + expect + `}]}`)
		_, stderr, status := run(t, cmd)
		require.Equal(t, 1, status)
		require.Contains(t, stderr, complaint)
	}
}

func TestReplayScoresByClassAndPassesNothingThatItDidNotCheck(t *testing.T) {
	t.Parallel()
	const says = `"turns":[{"user":"chen","chat":"oc_capacity","text":"建个任务：补文档"`
	cmd := program(t, "replay", "--report", "report.html", "-")
	cmd.Stdin = strings.NewReader(`{"id":"work-1",` + says + `,"expect":{"outcome":"draft"}}]}
		{"id":"work-2",` + says + `}]}
		{"id":"hold-1",` + says + `,"expect":{"outcome":"answer"}}]}`)
	stdout, stderr, status := run(t, cmd)
	require.Equal(t, 1, status)
	require.Contains(t, stdout, `"items":[],"understood":true,"read_by":"rules"`)
	require.Contains(t, stderr, "hold-1 (too far), turn 1: outcome is draft")
	require.Regexp(t, `work +1 +1 \(100.0%\) +0 +0 +0 +1\ntotal +2 +1 \(50.0%\) +0 +0 +1 \(50.0%\) +1\n`, stderr)
	report, err := os.ReadFile(filepath.Join(cmd.Dir, "report.html"))
	require.NoError(t, err)
	require.Equal(t, map[string]string{"same": "1", "unscored": "1", "behaviour": "1"}, findingsIn(string(report)))
}

func TestWrongArgumentsFailWithTheCommandsUsage(t *testing.T) {
	t.Parallel()
	for args, complaint := range map[string]string{
		"backup":           "an argument is missing; usage: larkgate backup FILE",
		"agent remove":     "an argument is missing; usage: larkgate agent remove NAME",
		"export team.json": `"team.json" is not expected; usage: larkgate export`,
		"try-model a b":    `"b" is not expected; usage: larkgate try-model [CASES.jsonl]`,
		"agent delete ci":  `unknown command "delete" for "larkgate agent"`,
	} {
		_, stderr, status := run(t, program(t, strings.Fields(args)...))
		require.Equal(t, 1, status, args)
		require.Contains(t, stderr, complaint)
	}
}

func TestAWrongSettingStopsTheStartWithItsNameAndTheFix(t *testing.T) {
	t.Parallel()
	for args, complaint := range map[string]string{
		"":                 "LARKGATE_APP_SECRET",
		"--transport smtp": "LARKGATE_TRANSPORT (transport in larkgate.yaml): use websocket or webhook",
		"--app-id a --app-secret hunter2 --transport webhook":                                              "a webhook needs this or LARKGATE_VERIFICATION_TOKEN",
		"--app-id a --app-secret s --database-url postgres://u:hunter2@" + testenv.Broken(t) + "/larkgate": "LARKGATE_DATABASE_URL",
	} {
		_, stderr, status := run(t, program(t, strings.Fields("serve "+args)...))
		require.Equal(t, 1, status)
		require.Contains(t, stderr, complaint)
		require.NotContains(t, stderr, "hunter2")
	}
	stdout, _, _ := run(t, program(t, "version"))
	require.Regexp(t, `^larkgate \S+`, stdout)
}

// served is the built program, serving a world's Feishu.
type served struct {
	*world
	env []string
	cmd *exec.Cmd
}

func serveProgram(t *testing.T, b testenv.Backend, env ...string) *served {
	w := prepareWorld(t, on(b))
	w.ahead.Store(0)
	s, address := w.settings, "127.0.0.1:"+testenv.FreePort(t)
	w.url = "http://" + address
	w.SetWebhook(w.url+"/feishu/events", w.url+"/feishu/cards")
	p := &served{world: w, env: env}
	for name, value := range map[string]string{
		"APP_ID": s.AppID, "APP_SECRET": s.AppSecret, "ENCRYPT_KEY": s.EncryptKey, "DOMAIN": s.Domain, "TRANSPORT": "webhook", "LISTEN": address,
		"DATA_DIR": s.DataDir, "DATABASE_URL": s.DatabaseURL, "REDIS_URL": s.RedisURL, "WORKSPACE": absolute(t, teamFile), "SEND_LIMIT": "off",
	} {
		p.env = append(p.env, "LARKGATE_"+name+"="+value)
	}
	p.launch()
	return p
}

func (p *served) command(args ...string) *exec.Cmd {
	cmd := program(p.T, args...)
	cmd.Env = append(cmd.Env, p.env...)
	return cmd
}

func (p *served) launch() {
	cmd := p.command("serve")
	cmd.Stdout, cmd.Stderr, p.cmd = &p.logs, &p.logs, cmd
	require.NoError(p, cmd.Start())
	p.Cleanup(func() { _ = cmd.Wait() }) // the test's end kills it
	testenv.Eventually(p, "the program to be ready", func() bool {
		req, _ := http.NewRequestWithContext(p.Context(), http.MethodGet, p.url+"/readyz", nil)
		resp, err := http.DefaultClient.Do(req)
		return err == nil && resp.Body.Close() == nil && resp.StatusCode == http.StatusOK
	})
}

func (p *served) export() (f files.File) {
	stdout, stderr, status := run(p.T, p.command("export"))
	require.Zero(p, status, stderr)
	require.NoError(p, json.Unmarshal([]byte(stdout), &f))
	return f
}

func TestKillingItInMidTrafficLosesNothingAndDoublesNothing(t *testing.T) {
	t.Parallel()
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		p := serveProgram(t, b)
		users := []string{"chen", "wang", "lin", "gao", "zhou", "sun"}
		const each = 25
		sent := make([][]string, len(users))
		var speakers sync.WaitGroup
		for u, user := range users {
			speakers.Go(func() {
				for i := range each {
					text := fmt.Sprintf("在产能警告直接建个任务：%s-%d", user, i)
					m, err := p.Say(t.Context(), sim.Post{From: "ou_" + user, Text: text})
					for err != nil && t.Context().Err() == nil { // as Feishu does, only sooner
						time.Sleep(20 * time.Millisecond)
						err = p.Redeliver(t.Context(), m.ID)
					}
					sent[u] = append(sent[u], m.ID)
					time.Sleep(10 * time.Millisecond)
				}
			})
		}
		kills := map[bool]int{true: 3, false: 1}[b.URL == ""] // on PostgreSQL each kill waits a lease out
		random := rand.New(rand.NewPCG(1, 2))
		for range kills {
			target := p.Sent() + 5 + random.IntN(20)
			p.until("traffic", func() bool { return p.Sent() >= min(target, len(users)*each) })
			require.NoError(t, p.cmd.Process.Kill())
			_ = p.cmd.Wait() // it was killed
			p.launch()
		}
		speakers.Wait()

		for u, user := range users {
			p.until("every task", func() bool { return len(p.having(user, "已新建任务")) >= each })
			var answered []string
			for _, m := range p.fromBot(user) {
				answered = append(answered, m.ParentID)
			}
			require.Equal(t, sent[u], answered, "one reply each, in order")
		}
		require.Len(t, p.export().Projects[0].Tasks, 4+len(users)*each, "export works while it serves")
		require.NotContains(t, p.logs.String(), "建个任务")

		require.NoError(t, p.cmd.Process.Signal(syscall.SIGTERM))
		require.NoError(t, p.cmd.Wait(), "SIGTERM is a clean stop")
	})
}

func TestImportsShowInChatAtOnceAndUndoNothingAtTheNextStart(t *testing.T) {
	t.Parallel()
	p := serveProgram(t, testenv.Backend{})
	require.Regexp(t, `/claim \w{12}\n`, p.logs.String())
	_, stderr, _ := run(t, p.command("serve"))
	require.Contains(t, stderr, "another larkgate is serving")

	table := filepath.Join(t.TempDir(), "tasks.csv")
	require.NoError(t, os.WriteFile(table, []byte("任务,负责人,截止日期\n导入的任务,小王,2027/1/5\n"), 0o600))
	for _, want := range []string{"1 added, 0 changed, 0 unchanged", "0 added, 0 changed, 1 unchanged"} {
		stdout, stderr, _ := run(t, p.command("import", "--project", "1", table))
		require.Contains(t, stdout, want, stderr)
	}
	require.Contains(t, p.ask("wang", direct, "我的任务").Text(), "T-8 导入的任务")
	require.NoError(t, os.WriteFile(table, []byte("ID,任务,负责人\nT-8,改了名,小王\n,导入的任务,陈立\n"), 0o600))
	stdout, stderr, _ := run(t, p.command("import", "--project", "1", "--dry-run", table))
	require.Contains(t, stdout, "row 2 renames T-8 from “导入的任务” to “改了名”", stderr)

	p.shows(p.ask("chen", capacity, "T-1 直接改成完成"), "已修改任务")
	before := p.export()
	require.NoError(t, p.cmd.Process.Signal(syscall.SIGTERM))
	require.NoError(t, p.cmd.Wait())
	p.launch()
	require.Equal(t, before, p.export())
}
