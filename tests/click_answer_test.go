package tests

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
	"larkgate/internal/store"
)

// sends counts the calls that show somebody something.
func (w *world) sends() int {
	calls := w.Calls()
	return calls[sim.APISend] + calls[sim.APIReply] + calls[sim.APIPatch]
}

func (w *world) textOf(card sim.Message) string {
	card, _ = w.Message(card.ID)
	return card.Text()
}

// proxyClicks passes each click's answer through a function.
func (w *world) proxyClicks(modify func(*http.Response) error) {
	gateway, err := url.Parse(w.url)
	require.NoError(w, err)
	proxy := httputil.NewSingleHostReverseProxy(gateway)
	proxy.ModifyResponse = modify
	proxy.ErrorHandler = func(out http.ResponseWriter, _ *http.Request, _ error) { out.WriteHeader(http.StatusBadGateway) }
	server := httptest.NewServer(proxy)
	w.Cleanup(server.Close)
	w.SetWebhook(w.url+"/feishu/events", server.URL+"/feishu/cards")
}

// loseALateClick has a click reach the gateway after Feishu has stopped waiting for its answer.
func (w *world) loseALateClick(user string, card sim.Message, action string, form ...string) {
	gateway, err := url.Parse(w.url)
	require.NoError(w, err)
	slow := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		w.advance(5 * time.Second)
		httputil.NewSingleHostReverseProxy(gateway).ServeHTTP(httptest.NewRecorder(), in)
		out.WriteHeader(http.StatusGatewayTimeout)
	}))
	defer slow.Close()
	w.SetWebhook(w.url+"/feishu/events", slow.URL+"/feishu/cards")
	click := sim.Click{By: "ou_" + user, MessageID: card.ID, Action: action, Form: map[string]string{}}
	for pair := range slices.Chunk(form, 2) {
		click.Form[pair[0]] = pair[1]
	}
	_, err = w.Click(w.Context(), click)
	require.Error(w, err)
}

func TestAConfirmedDraftTakesTwoCalls(t *testing.T) {
	eachBackend(t, func(w *world) {
		draft := w.ask("chen", capacity, "建个任务：补文档")
		w.settle()
		w.press("chen", draft, "confirm")
		w.settle()
		require.Contains(w, w.textOf(draft), "已新建任务")
		require.Equal(w, 2, w.sends())
	})
}

func TestAnApprovalByOneOfTwoAdminsTakesSevenCalls(t *testing.T) {
	approve := func(w *world) {
		draft := w.ask("chen", capacity, "删除 T-3")
		w.settle()
		w.press("chen", draft, "confirm")
		require.Contains(w, w.textOf(draft), "等待")
		first, second := w.sees("lin", "T-3"), w.sees("gao", "T-3")
		w.settle()
		w.press("lin", first, "approve")
		w.settle()
		for _, card := range []sim.Message{draft, first, second} {
			require.Contains(w, w.textOf(card), "已删除")
		}
		require.Equal(w, 7, w.sends())
	}
	t.Parallel()
	t.Run("webhook", func(t *testing.T) { eachBackend(t, approve) })
	t.Run("long connection", func(t *testing.T) { approve(parallelWorld(t, longConnection)) })
}

func TestACardEndsUpRightThoughTheAnswerIsLostAndAPatchFails(t *testing.T) {
	w := parallelWorld(t)
	draft := w.ask("chen", capacity, "建个任务：补文档")
	w.proxyClicks(func(*http.Response) error { return errors.New("lost") })
	w.Inject(sim.Fault{API: sim.APIPatch, HTTPStatus: 504})

	_, err := w.Click(w.Context(), sim.Click{By: "ou_chen", MessageID: draft.ID, Action: "confirm"})
	require.Error(w, err)
	w.shows(draft, "已新建任务")
}

func TestAnotherClickMendsACardThatAwaitsApprovalIfTheAnswerWasLostWithoutASign(t *testing.T) {
	w := parallelWorld(t)
	draft := w.ask("chen", capacity, "删除 T-3")
	w.settle()
	w.proxyClicks(func(*http.Response) error { return errors.New("lost") })
	_, err := w.Click(w.Context(), sim.Click{By: "ou_chen", MessageID: draft.ID, Action: "confirm"})
	require.Error(w, err)

	w.proxyClicks(nil)
	w.press("chen", draft, "confirm")
	require.Contains(w, w.textOf(draft), "等待")
}

func TestACardThatAwaitsApprovalIsPatchedIfTheAnswerCameTooLate(t *testing.T) {
	w := parallelWorld(t)
	draft := w.ask("chen", capacity, "删除 T-3")
	w.settle()
	w.loseALateClick("chen", draft, "confirm")
	w.settle()
	require.Contains(w, w.textOf(draft), "等待")
}

func TestAnEditWhoseAnswerCameTooLateIsNotShownUntilItIsPatched(t *testing.T) {
	w := parallelWorld(t)
	draft := w.ask("chen", capacity, "建个任务：补文档")
	w.settle()
	w.press("chen", draft, "edit")
	w.settle()
	w.loseALateClick("chen", draft, "save", "title", "补接口文档")
	written := w.now()
	w.advance(10 * time.Second)
	w.settle()
	yes := w.send(sim.Post{From: "ou_chen", ChatID: capacity, MentionBot: true, Text: "确认", CreatedAt: written})
	require.Contains(w, w.answerTo(yes).Text(), "还没有看到")
}

func TestAPatchThatAClickUndidIsMadeAgain(t *testing.T) {
	w := parallelWorld(t)
	draft := w.ask("chen", capacity, "建个任务：补文档")
	w.settle()

	// Somebody else's click is on its way while the requester cancels in words.
	gateway, err := url.Parse(w.url)
	require.NoError(w, err)
	slow := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		w.post("chen", capacity, "取消")
		w.shows(draft, "已取消")
		httputil.NewSingleHostReverseProxy(gateway).ServeHTTP(out, in)
	}))
	defer slow.Close()
	w.SetWebhook(w.url+"/feishu/events", slow.URL+"/feishu/cards")
	_, _ = w.Click(w.Context(), sim.Click{By: "ou_wang", MessageID: draft.ID, Action: "confirm"}) // one that is too late undoes nothing

	w.settle()
	require.Contains(w, w.textOf(draft), "已取消")
}

func TestAClickIsTakenWhileItsProjectIsHeld(t *testing.T) {
	w := parallelWorld(t, on(postgres(t)))
	draft := w.ask("chen", capacity, "建个任务：补文档")
	w.settle()
	require.NoError(w, w.gateway.Store.Write(w.Context(), func(tx *store.Tx) error {
		_, err := tx.Project(w.Context(), 1)
		require.Contains(w, w.press("chen", draft, "confirm").Toast, "正在执行")
		return err
	}))
	w.shows(draft, "已新建任务")
	require.Equal(w, 1, w.effects())
}

func TestAnEditCanBeConfirmedInWordsAsSoonAsItShows(t *testing.T) {
	w := parallelWorld(t)
	draft := w.ask("chen", capacity, "建个任务：补文档")
	w.settle()
	w.press("chen", draft, "edit")
	w.press("chen", draft, "save", "title", "补接口文档")
	require.Contains(w, w.ask("chen", capacity, "确认").Text(), "已新建任务")
	w.shows(draft, "补接口文档")
}
