package tests

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/config"
	"larkgate/internal/diagnosis"
	"larkgate/internal/diagnosis/runner"
	"larkgate/internal/project/files"
	"larkgate/internal/sim"
	"larkgate/internal/testenv"
)

// holdUp keeps requests waiting until a test lets them go, singly or all.
type holdUp struct {
	arrived atomic.Int64
	pass    chan struct{}
	open    func()
}

func newHoldUp() *holdUp {
	h := &holdUp{pass: make(chan struct{})}
	h.open = sync.OnceFunc(func() { close(h.pass) })
	return h
}

func (h *holdUp) wait(r *http.Request) {
	h.arrived.Add(1)
	select {
	case <-h.pass:
	case <-r.Context().Done():
	}
}

func (h *holdUp) holds(w *world, n int) {
	w.Helper()
	testenv.Eventually(w, fmt.Sprint(n, " calls to arrive"), func() bool { return h.arrived.Load() >= int64(n) })
}

// slowModel reads oblique as a new task, when it is let. It notes each message that it is asked about.
type slowModel struct {
	*holdUp
	scripted
}

func withSlowModel(t *testing.T, concurrency int) (*slowModel, option) {
	m := &slowModel{holdUp: newHoldUp()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		m.mu.Lock()
		m.requests = append(m.requests, messageIn(string(request)))
		m.mu.Unlock()
		m.wait(r)
		_, body := says(watchIt("draft"))
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	return m, func(w *world) {
		s := &w.settings
		s.LLMBaseURL, s.LLMModel, s.LLMTimeout, s.LLMConcurrency = server.URL, "scripted", 10*time.Minute, concurrency
	}
}

func behindSlowModel(t *testing.T, concurrency int, test func(*world, *slowModel)) {
	t.Parallel()
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		model, option := withSlowModel(t, concurrency)
		defer model.open()
		test(newWorld(t, option, on(b)), model)
	})
}

func (w *world) waitingForModel(n int) {
	w.Helper()
	testenv.Eventually(w, fmt.Sprint(n, " to wait for the model"), func() bool { return w.gateway.Bot.Gates.Model.Waiting() == n })
}

// inTopic starts a topic of its own, and so a conversation.
func (w *world) inTopic(user, chat, text string) sim.Message {
	w.Helper()
	root := w.send(sim.Post{From: "ou_" + user, ChatID: chat, Text: "新话题"})
	return w.send(sim.Post{From: "ou_" + user, ChatID: chat, Text: text, MentionBot: true, ParentID: root.ID, InThread: true})
}

// crowd adds n people, in a project of their own.
func (w *world) crowd(n int) (ids []string) {
	w.Helper()
	var people strings.Builder
	for i := range n {
		ids = append(ids, fmt.Sprint("crowd", i))
		w.AddUser(sim.User{OpenID: "ou_" + ids[i]})
		fmt.Fprintf(&people, "  - {id: %s, name: 路人%d号, open_id: ou_%[1]s}\n", ids[i], i)
	}
	f, err := files.Parse(fmt.Sprintf("people:\n%sprojects:\n  - {id: 90, name: 人多的项目, roles: {admin: [%s]}}\n", &people, strings.Join(ids, ", ")))
	require.NoError(w, err)
	_, err = w.gateway.Importer().Import(w.Context(), f)
	require.NoError(w, err)
	return ids
}

func TestInAGroupOnlyTheSpeakerWaitsForTheirModelCall(t *testing.T) {
	behindSlowModel(t, 1, func(w *world, model *slowModel) {
		slow, next := w.post("chen", capacity, oblique), w.post("chen", capacity, "截止改成周五")
		model.holds(w, 1)
		require.Contains(w, w.ask("wang", capacity, "T-1 怎么样了").Text(), "进行中")
		require.Contains(w, w.ask("wang", capacity, "建个任务：补文档").Text(), "草稿待确认")
		require.Empty(w, append(w.realReplies(slow), w.realReplies(next)...))

		model.open()
		revised := w.answerTo(next).Text()
		require.Regexp(w, `(?s)那批机器老是掉线.*12-25`, revised, "it changes their own draft, which came first")
		require.NotContains(w, revised, "补文档")
	})
}

func TestNoNumberOfConversationsWaitingForTheModelHoldsUpAPlainQuestion(t *testing.T) {
	behindSlowModel(t, 2, func(w *world, model *slowModel) {
		const waiting = 140 // more than the inbox has lanes
		var asked []sim.Message
		for _, person := range w.crowd(waiting) {
			asked = append(asked, w.post(person, direct, oblique))
		}
		w.waitingForModel(waiting - 2)
		require.Contains(w, w.ask("wang", direct, "T-1 怎么样了").Text(), "进行中")
		model.holds(w, 2)
		require.Len(w, model.seen(), 2)

		model.open()
		for _, m := range asked {
			require.NotContains(w, w.answerTo(m).Text(), "没有排上")
		}
	})
}

func TestAChattyPersonOrProjectGetsOnlyItsTurnAtTheModel(t *testing.T) {
	behindSlowModel(t, 1, func(w *world, model *slowModel) {
		w.inTopic("chen", capacity, oblique)
		model.holds(w, 1)
		for i, who := range [][2]string{{"chen", capacity}, {"chen", capacity}, {"chen", capacity}, {"wang", capacity}, {"chen", stream}} {
			w.inTopic(who[0], who[1], fmt.Sprint(oblique, "，记号", i))
			w.waitingForModel(i + 1)
		}
		var order []string
		for i := 1; i <= 5; i++ {
			model.pass <- struct{}{}
			model.holds(w, i+1)
			order = append(order, strings.TrimPrefix(model.seen()[i], oblique+"，记号"))
		}
		require.Equal(w, []string{"0", "4", "3", "1", "2"}, order)
	})
}

func TestSomebodyWhoGetsNoTurnAtTheModelHearsSo(t *testing.T) {
	t.Parallel()
	// A model with no places, and a wait that is over at once.
	model, option := withSlowModel(t, -1)
	w := newWorld(t, option, func(w *world) { w.settings.LLMTimeout = time.Nanosecond })
	require.Regexp(w, `(?s)那批机器.*没有排上`, w.ask("chen", capacity, oblique).Text())
	require.Regexp(w, `(?s)T-2.*没有排上`, w.ask("chen", capacity, "要不要删掉 T-2").Text(), "the rules' own points still come")
	w.ask("chen", capacity, "为什么 T-2 延期了")
	w.settle()
	require.Len(w, w.having(capacity, "没有排上"), 3)
	require.Empty(w, model.seen())
}

func TestARecallFollowsAMessageThatIsStillWithTheModel(t *testing.T) {
	behindSlowModel(t, 1, func(w *world, model *slowModel) {
		slow := w.inTopic("chen", capacity, oblique)
		model.holds(w, 1)
		require.NoError(w, w.Recall(w.Context(), slow.ID))
		w.ask("wang", capacity, "T-1 怎么样了")
		model.open()
		w.settle()
		require.Contains(w, w.ask("chen", direct, "P-1").Text(), "已取消")
	})
}

func TestTwoPeopleAskingForTheSameAtOnceGetOneDraft(t *testing.T) {
	behindSlowModel(t, 4, func(w *world, model *slowModel) {
		people := []string{"chen", "wang", "lin", "zhou"}
		for _, person := range people {
			w.post(person, capacity, oblique)
		}
		model.holds(w, len(people))
		model.open()
		w.settle()
		drafts := slices.DeleteFunc(w.fromBot(capacity), func(m sim.Message) bool { return m.Type != "interactive" })
		require.Len(w, drafts, 1)
		require.Len(w, w.having(capacity, "P-1"), len(people))
	})
}

func TestFilesThatFeishuIsSlowWithHoldNobodyElseUp(t *testing.T) {
	t.Parallel()
	w, feishu := prepareWorld(t), newHoldUp()
	defer feishu.open()
	slow := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/resources/") {
			feishu.wait(r)
		}
		w.ServeHTTP(rw, r)
	}))
	t.Cleanup(slow.Close)
	w.settings.Domain = slow.URL
	w.start()

	gate := w.gateway.Bot.Gates.Files
	for _, person := range w.crowd(140) {
		w.send(sim.Post{From: "ou_" + person, File: &sim.File{Name: "tasks.csv", Data: []byte("标题\n补文档\n")}})
		w.post(person, direct, "导入这个表")
	}
	testenv.Eventually(w, "the downloads to wait", func() bool { return gate.Waiting()+int(feishu.arrived.Load()) >= 140 })
	quoted := w.send(sim.Post{From: "ou_lin", ChatID: capacity, Text: "回归报告还缺一页"})
	asked := w.send(sim.Post{From: "ou_wang", ChatID: capacity, Text: "把这个建成任务", MentionBot: true, ParentID: quoted.ID})
	require.Contains(w, w.answerTo(asked).Text(), "回归报告还缺一页")
}

func TestAReadToolThatHangsHoldsUpNoDiagnosis(t *testing.T) {
	t.Parallel()
	tool := newHoldUp()
	defer tool.open()
	_, option := withAction(t, config.Terms{Risk: "read", Timeout: time.Minute}, func(n int, w http.ResponseWriter, r *http.Request) {
		tool.wait(r)
		restarts(n, w, r)
	})
	w := newWorld(t, option)
	people := w.crowd(runner.MaxAtOnce/diagnosis.MaxLive + 1)
	for _, person := range people {
		for range diagnosis.MaxLive {
			w.ask(person, direct, "重启 billing 服务")
		}
	}
	tool.holds(w, runner.MaxAtOnce)
	w.shows(w.ask("chen", capacity, "为什么 T-2 延期了"), "机器配额")
	require.EqualValues(w, runner.MaxAtOnce, tool.arrived.Load())
	tool.open()
	tool.holds(w, len(people)*diagnosis.MaxLive)
}
