// Package tests drives the whole gateway: the real SDK against the simulator,
// on real databases, and the built program in a real browser.
package tests

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/config"
	"larkgate/internal/app"
	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/sim"
	"larkgate/internal/store"
	"larkgate/internal/testenv"
	"larkgate/internal/trace"
)

func TestMain(m *testing.M) { os.Exit(testenv.Main(m)) }

const (
	capacity   = "oc_capacity"
	stream     = "oc_stream"
	lounge     = "oc_lounge" // bound to no project
	direct     = ""
	adviseOnly = "先别出草稿，只按当前项目情况推荐几个最值得接的外部信号源。"
	upgrade    = "可以，把第一个整理成接入草稿给我看。"
	teamFile   = "cases/workspace.yaml"
)

// world is a running gateway with its simulated Feishu.
type world struct {
	*testing.T
	*sim.Server
	settings config.Settings
	gateway  *app.App
	url      string
	stop     func()
	logs     lockedBuffer
	// ahead is how far the shared clock is from the real one.
	ahead atomic.Int64
	// wrongBy is how far the gateway's clock is ahead of that.
	wrongBy time.Duration

	empty      bool
	simOptions sim.Options
	stopRedis  func()
}

type option func(*world)

func on(b testenv.Backend) option {
	return func(w *world) {
		w.settings.DatabaseURL = b.URL
		if b.URL != "" {
			w.settings.RedisURL, w.stopRedis = testenv.Redis(w)
		}
	}
}

func longConnection(w *world) { w.settings.Transport = "websocket" }
func emptyDatabase(w *world)  { w.empty = true }
func realRates(w *world)      { w.settings.SendLimit, w.simOptions.NoRateLimits = true, false }

var sharedParts = sync.OnceValues(func() (*app.Parts, error) { return app.LoadParts(config.Settings{}) })

// newWorld starts a gateway on Wednesday 2026-12-23, with the team of the cases.
func newWorld(t *testing.T, options ...option) *world {
	t.Helper()
	w := prepareWorld(t, options...)
	w.start()
	return w
}

func prepareWorld(t *testing.T, options ...option) *world {
	t.Helper()
	w := &world{T: t}
	w.ahead.Store(int64(time.Until(time.Date(2026, 12, 23, 2, 0, 0, 0, time.UTC))))
	w.settings = config.Settings{
		AppID: "cli_test", AppSecret: "app-secret-value", VerificationToken: "verification-token-value", EncryptKey: "encrypt-key-value",
		Transport: "webhook", DataDir: t.TempDir(), MetricsToken: "metrics-token-value", LLMTimeout: 30 * time.Second, LLMConcurrency: 16,
	}
	w.simOptions = sim.Options{NoRateLimits: true, AckTimeout: testenv.Patience, Now: w.now}
	for _, option := range options {
		option(w)
	}
	o, s := w.simOptions, w.settings
	o.AppID, o.AppSecret, o.VerificationToken, o.EncryptKey = s.AppID, s.AppSecret, s.VerificationToken, s.EncryptKey
	w.Server = sim.New(o)
	feishu := httptest.NewServer(w.Server)
	w.settings.Domain = feishu.URL
	t.Cleanup(func() {
		w.Close()
		feishu.Close()
		if t.Failed() {
			t.Log(w.logs.String())
		}
	})

	var everyone []string
	for _, person := range team(t).People {
		w.AddUser(sim.User{OpenID: string(person.OpenID), Name: person.Name, Email: string(person.ID) + "@example.com"})
		everyone = append(everyone, string(person.OpenID))
	}
	for _, id := range []string{capacity, stream, lounge} {
		w.AddChat(sim.Chat{ID: id, Name: id, Members: everyone})
	}
	return w
}

func team(t testing.TB) files.File {
	f, err := files.Read(teamFile)
	require.NoError(t, err)
	return f
}

func (w *world) now() time.Time          { return time.Now().Add(time.Duration(w.ahead.Load())) }
func (w *world) advance(d time.Duration) { w.ahead.Add(int64(d)) }

func (w *world) start() {
	w.Helper()
	o := app.Options{Settings: w.settings, Clock: func() time.Time { return w.now().Add(w.wrongBy) }, Serving: true}
	o.Log = slog.New(slog.NewTextHandler(&w.logs, &slog.HandlerOptions{Level: slog.LevelDebug}))
	var err error
	if s := w.settings; s.Batch.Projects == nil && s.Owners == "" {
		o.Parts, err = sharedParts()
		require.NoError(w, err)
	}
	w.gateway, err = app.New(w.Context(), o)
	require.NoError(w, err)
	if !w.empty {
		_, err = w.gateway.Importer().Import(w.Context(), team(w))
		require.NoError(w, err)
	}
	listener, err := new(net.ListenConfig).Listen(w.Context(), "tcp", "127.0.0.1:0")
	require.NoError(w, err)
	w.url = "http://" + listener.Addr().String()

	ctx, cancel := context.WithCancel(context.Background())
	served, gateway := make(chan error, 1), w.gateway
	go func() { served <- gateway.Serve(ctx, listener, nil) }()
	w.stop = sync.OnceFunc(func() {
		cancel()
		require.NoError(w, <-served)
		require.NoError(w, gateway.Close())
	})
	w.Cleanup(w.stop)
	if w.settings.Transport == "webhook" {
		w.SetWebhook(w.url+"/feishu/events", w.url+"/feishu/cards")
	} else {
		require.NoError(w, w.WaitConnected(w.patient()))
	}
}

func (w *world) restart() {
	w.stop()
	w.start()
}

func (w *world) patient() context.Context {
	ctx, cancel := context.WithTimeout(w.Context(), testenv.Patience)
	w.Cleanup(cancel)
	return ctx
}

func (w *world) until(what string, holds func() bool) {
	w.Helper()
	require.NoError(w, w.Wait(w.patient(), holds), "waiting for %s", what)
}

// post sends a message, mentioning the bot in a group, and does not wait for an answer.
func (w *world) post(user, chat, text string) sim.Message {
	w.Helper()
	return w.send(sim.Post{From: "ou_" + user, ChatID: chat, Text: text, MentionBot: chat != direct})
}

func (w *world) send(p sim.Post) sim.Message {
	w.Helper()
	m, err := w.Say(w.Context(), p)
	// A busy machine can miss Feishu's deadline, and Feishu then delivers the message again.
	for tries := 0; err != nil && m.ID != "" && tries < 4; tries++ {
		err = w.Redeliver(w.Context(), m.ID)
	}
	require.NoError(w, err)
	return m
}

// ask sends a message and returns the first reply to it.
func (w *world) ask(user, chat, text string) sim.Message {
	w.Helper()
	return w.answerTo(w.post(user, chat, text))
}

func (w *world) answerTo(m sim.Message) sim.Message {
	w.Helper()
	w.until("a reply to "+m.Text(), func() bool { return len(w.realReplies(m)) > 0 })
	reply := w.realReplies(m)[0]
	require.NotContains(w, reply.Text(), "⟦", "wording is missing")
	return reply
}

// realReplies leaves out the sign of life, which comes or not as the machine is busy.
func (w *world) realReplies(m sim.Message) []sim.Message {
	return slices.DeleteFunc(w.Replies(m.ID), func(reply sim.Message) bool { return strings.HasPrefix(reply.Text(), "正在想") })
}

// fromBot lists the bot's messages in a group, or in a person's direct chat.
func (w *world) fromBot(chatOrUser string) []sim.Message {
	if !strings.HasPrefix(chatOrUser, "oc_") {
		chatOrUser = w.DirectChat("ou_" + chatOrUser)
	}
	return slices.DeleteFunc(w.Messages(chatOrUser), func(m sim.Message) bool { return !m.FromBot })
}

func (w *world) having(chatOrUser, text string) []sim.Message {
	return slices.DeleteFunc(w.fromBot(chatOrUser), func(m sim.Message) bool { return !strings.Contains(m.Text(), text) })
}

// sees waits for a message with this text, and returns the newest.
func (w *world) sees(chatOrUser, text string) sim.Message {
	w.Helper()
	var found []sim.Message
	w.until(chatOrUser+" to see "+text, func() bool {
		found = w.having(chatOrUser, text)
		return len(found) > 0
	})
	require.NotContains(w, found[len(found)-1].Text(), "⟦", "wording is missing")
	return found[len(found)-1]
}

// shows waits until a card has this text.
func (w *world) shows(card sim.Message, text string) sim.Message {
	w.Helper()
	w.until("the card to show "+text, func() bool {
		card, _ = w.Message(card.ID)
		return strings.Contains(card.Text(), text)
	})
	require.NotContains(w, card.Text(), "⟦", "wording is missing")
	return card
}

// press clicks a button. The form is names and values in turn.
func (w *world) press(user string, card sim.Message, action string, form ...string) sim.ClickResult {
	w.Helper()
	click := sim.Click{By: "ou_" + user, MessageID: card.ID, Action: action, Form: map[string]string{}}
	for pair := range slices.Chunk(form, 2) {
		click.Form[pair[0]] = pair[1]
	}
	// A busy machine can miss Feishu's deadline. The toast then asks for another click, and a person would give it.
	var result sim.ClickResult
	testenv.Eventually(w, "the click to be taken", func() bool {
		var err error
		result, err = w.Click(w.Context(), click)
		require.NoError(w, err, card.Text())
		return !strings.Contains(result.Toast, "请再点一次")
	})
	require.NotContains(w, result.Toast, "⟦", "wording is missing")
	return result
}

// settle waits until every queue is empty, so that what has not happened never will.
func (w *world) settle() {
	w.Helper()
	testenv.Eventually(w, "the queues to empty", func() bool {
		backlogs, err := w.gateway.Store.Backlogs(w.Context())
		return err == nil && !slices.ContainsFunc(backlogs, func(b store.Backlog) bool { return b.Waiting > 0 })
	})
}

func (w *world) library(id project.ID) *project.Library {
	w.Helper()
	stored, err := w.gateway.Store.Workspace(w.Context())
	require.NoError(w, err)
	return project.Projects(stored.Libraries).Project(id)
}

func (w *world) effects() int {
	n, err := w.gateway.Store.Effects(w.Context())
	require.NoError(w, err)
	return n
}

func (w *world) trace(m sim.Message) (turn trace.Turn) {
	w.Helper()
	require.NoError(w, w.gateway.Store.Read(w.Context(), func(tx *store.Tx) (err error) {
		turn, err = tx.Turn(w.Context(), m.ID)
		return err
	}))
	return turn
}

func (w *world) sweep() { require.NoError(w, w.gateway.Sweep(w.Context())) }

// request calls the gateway. The headers are names and values in turn.
func (w *world) request(method, path, body string, headers ...string) (int, string) {
	w.Helper()
	req, err := http.NewRequestWithContext(w.Context(), method, w.url+path, strings.NewReader(body))
	require.NoError(w, err)
	for pair := range slices.Chunk(headers, 2) {
		req.Header.Set(pair[0], pair[1])
	}
	resp, err := http.DefaultClient.Do(req)
	require.NoError(w, err)
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	require.NoError(w, err)
	return resp.StatusCode, string(answer)
}

func get[T any](w *world, token, path string) (out T) {
	w.Helper()
	status, body := w.request(http.MethodGet, path, "", "Authorization", "Bearer "+token)
	require.Equal(w, http.StatusOK, status, body)
	require.NoError(w, json.Unmarshal([]byte(body), &out))
	return out
}

type lockedBuffer struct {
	mu sync.Mutex
	b  bytes.Buffer
}

func (l *lockedBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.Write(p)
}

func (l *lockedBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.String()
}

func eachBackend(t *testing.T, test func(*world), options ...option) {
	t.Helper()
	t.Parallel()
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) { test(newWorld(t, append(options, on(b))...)) })
}

func parallelWorld(t *testing.T, options ...option) *world {
	t.Helper()
	t.Parallel()
	return newWorld(t, options...)
}

func postgres(t *testing.T) testenv.Backend { return testenv.Backend{URL: testenv.Postgres(t)} }
