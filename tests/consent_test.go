package tests

import (
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"larkgate/internal/app"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/sim"
	"larkgate/internal/sim/cardjson"
)

// awaitApproval has chen ask to delete T-4, and returns his card and lin's.
func awaitApproval(w *world) (own, approval sim.Message) {
	w.Helper()
	return w.ask("chen", capacity, "直接删掉 T-4"), w.sees("lin", "请你审批")
}

func buttonOf(w *world, card sim.Message, action string) json.RawMessage {
	w.Helper()
	for _, button := range cardjson.Buttons(card.Content) {
		if button.Action == action {
			return button.Value
		}
	}
	require.Failf(w, "no button", "%s on %s", action, card.Text())
	return nil
}

func TestOnlyAnotherAdminApproves(t *testing.T) {
	w := parallelWorld(t)
	_, approval := awaitApproval(w)
	value := buttonOf(w, approval, "approve")
	toasts := map[string]string{}
	for _, by := range []string{"ou_he", "ou_wang", "ou_chen", ""} {
		result, err := w.Click(w.Context(), sim.Click{By: by, MessageID: approval.ID, Value: value})
		require.NoError(w, err)
		require.Equal(w, "warning", result.ToastType)
		toasts[by] = result.Toast
	}
	none, err := w.Click(w.Context(), sim.Click{By: "ou_he", MessageID: approval.ID, Value: json.RawMessage(`{"action":"approve","subject":"P-404"}`)})
	require.NoError(w, err)
	require.Equal(w, none.Toast, toasts["ou_he"], "an outsider cannot tell that the plan exists")
	require.Contains(w, w.ask("wang", direct, "批准 P-1").Text(), none.Toast)
	require.Zero(w, w.effects())

	require.Contains(w, w.ask("gao", direct, "批准 P-1").Text(), "已批准 P-1", "typing works where callbacks are not set up")
	w.shows(approval, "高远 已批准")
	w.sees("sun", "移除了「测试产能警告」里你负责的 T-4")
}

func TestTheOnlyAdminApprovesTheirOwnRequestOnTheRecord(t *testing.T) {
	w := parallelWorld(t)
	own := w.ask("lin", stream, "直接移除客服工单信号源")
	w.press("lin", w.sees("lin", "请你审批"), "approve")
	w.shows(own, "项目唯一的管理员")
}

func TestFiftyClicksAtOnceGiveOneEffect(t *testing.T) {
	eachBackend(t, func(w *world) {
		_, approval := awaitApproval(w)
		cards := map[string]sim.Message{"ou_lin": approval, "ou_gao": w.sees("gao", "请你审批")}
		var accepted atomic.Int32
		var clicks sync.WaitGroup
		for i := range 50 {
			by := []string{"ou_lin", "ou_gao"}[i%2]
			value := buttonOf(w, cards[by], "approve")
			clicks.Go(func() {
				result, err := w.Click(w.Context(), sim.Click{By: by, MessageID: cards[by].ID, Value: value})
				if assert.NoError(w, err) && result.ToastType == "success" {
					accepted.Add(1)
				}
			})
		}
		clicks.Wait()
		w.settle()
		require.EqualValues(w, 1, accepted.Load())
		require.Equal(w, 1, w.effects())
		w.shows(approval, "已删除任务 T-4")
	})
}

func TestAShortPlanRunsWithinItsClick(t *testing.T) {
	w := parallelWorld(t)
	_, approval := awaitApproval(w)
	w.settle()
	w.stop()

	// This gateway answers clicks, but has no worker, so no patch follows until the next one starts.
	idle, err := app.New(w.Context(), app.Options{Settings: w.settings, Clock: w.now, Serving: true, Log: slog.New(slog.DiscardHandler)})
	require.NoError(w, err)
	click := chat.Click{Operator: "ou_lin", Card: chat.MessageID(approval.ID)}
	require.NoError(w, json.Unmarshal(buttonOf(w, approval, "approve"), &click.Value))
	for _, tone := range []chat.ToastTone{chat.Success, chat.Warning} {
		click.ID = string(tone)
		require.Equal(w, tone, idle.Bot.Click(w.Context(), click).Tone)
	}
	effects, err := idle.Store.Effects(w.Context())
	require.NoError(w, errors.Join(err, idle.Close()))
	require.Equal(w, 1, effects)

	w.start()
	w.shows(approval, "已删除任务 T-4")
	w.settle()
	require.Equal(w, 1, w.effects())
}

func TestARejectionCarriesItsReasonAndNothingRuns(t *testing.T) {
	w := parallelWorld(t)
	own, approval := awaitApproval(w)
	w.press("lin", approval, "reject", "reason", "看板还要用")
	require.Contains(w, w.sees(capacity, "驳回了 P-1").Text(), "看板还要用")
	w.shows(own, "没有执行任何操作")
	require.NotNil(w, w.library(1).Item("T-4"))
}

func TestAnApprovalOutlivesARestartButNotItsDeadline(t *testing.T) {
	eachBackend(t, func(w *world) {
		_, approval := awaitApproval(w)
		w.restart()
		w.press("lin", approval, "approve")
		w.sees(capacity, "已删除任务 T-4")

		w.ask("chen", capacity, "直接删掉 T-3")
		approval = w.sees("lin", "删除任务：T-3")
		w.advance(72 * time.Hour)
		require.Contains(w, w.press("lin", approval, "approve").Toast, "过期")
		w.shows(approval, "已过期")
		require.Equal(w, 1, w.effects())
	})
}

func TestAnUnansweredRequestGetsOneReminderThenExpires(t *testing.T) {
	w := parallelWorld(t)
	draft := w.ask("wang", capacity, "建个任务：没人管")
	require.Contains(w, draft.Text(), "12-24 10:00 过期")
	own, _ := awaitApproval(w)
	require.Contains(w, own.Text(), "已请 林悦、高远 审批")

	for range 8 {
		w.advance(10 * time.Hour)
		w.sweep()
		w.settle()
	}
	require.Len(w, w.having(capacity, "还在等你确认"), 1)
	require.Len(w, w.having("gao", "还在等你审批"), 1)
	require.Len(w, w.having(capacity, "已过期，没执行的步骤不会再执行"), 2)
	w.shows(draft, "已过期")
	w.shows(own, "已过期")
	require.Zero(w, w.effects())
}

func TestTheRequesterHearsOfAnUndeliveredCardAndCanWithdraw(t *testing.T) {
	w := parallelWorld(t)
	w.Inject(sim.Fault{Receiver: "ou_gao", Code: 230053, Times: -1})
	own, approval := awaitApproval(w)
	w.sees(capacity, "审批卡片没能送达 高远")
	w.press("chen", own, "cancel")
	w.shows(approval, "陈立 已取消")
}

func TestADraftIsEditedOnItsCardAndOldConsentIsVoid(t *testing.T) {
	w := parallelWorld(t)
	draft := w.ask("chen", capacity, "T-3 转给小王")
	require.Contains(w, draft.Text(), "负责人：陈立 → 王小川")
	stale := buttonOf(w, draft, "confirm")

	w.press("chen", draft, "edit")
	w.shows(draft, "保存")
	require.Contains(w, w.press("chen", draft, "save", "due", "改天").Toast, "不能是「改天」")
	w.press("chen", draft, "save", "due", "下周一", "priority", "P1")
	require.Contains(w, w.shows(draft, "截止：2027-01-08 → 2026-12-28").Text(), "优先级：无 → P1")

	result, err := w.Click(w.Context(), sim.Click{By: "ou_chen", MessageID: draft.ID, Value: stale})
	require.NoError(w, err)
	require.Contains(w, result.Toast, "没有变化")

	require.Contains(w, w.ask("chen", capacity, "截止改成下周三").Text(), "2026-12-30")
	w.press("chen", w.shows(draft, "2026-12-30"), "confirm")
	w.sees("wang", "交给了你，截止：2026-12-30")
	require.Equal(w, project.Priority("P1"), w.library(1).Item("T-3").Priority)
}

func TestAWriteThatRanAtOnceCanBeUndoneUnlessTheTaskMovedOn(t *testing.T) {
	w := parallelWorld(t)
	created := w.shows(w.ask("chen", capacity, "直接建个任务：手滑"), "已新建任务 T-8")
	require.Equal(w, "warning", w.press("lin", created, "undo").ToastType)
	w.press("chen", created, "undo")
	w.shows(created, "已撤销对 T-8")
	require.Nil(w, w.library(1).Item("T-8"))

	changed := w.shows(w.ask("chen", capacity, "T-1 直接改成完成"), "已修改任务")
	w.press("chen", changed, "undo")
	w.shows(changed, "已撤销对 T-1")
	require.Equal(w, project.Doing, w.library(1).Item("T-1").Status)

	changed = w.shows(w.ask("chen", capacity, "T-3 直接改成进行中"), "已修改任务")
	w.shows(w.ask("wang", capacity, "T-3 直接改成完成"), "已修改任务")
	require.Contains(w, w.press("chen", changed, "undo").Toast, "被改过")
}

func TestRecallingAMessageWithdrawsItsDraft(t *testing.T) {
	w := parallelWorld(t)
	m := w.post("chen", capacity, "建个任务：发错了")
	draft := w.answerTo(m)
	require.NoError(w, w.Recall(w.Context(), m.ID))
	w.shows(draft, "已取消")
}

func TestTheAPIShowsPlansOnlyToThoseConcerned(t *testing.T) {
	eachBackend(t, func(w *world) {
		chen, lin, wang := w.tokenOf("chen"), w.tokenOf("lin"), w.tokenOf("wang")
		req, err := http.NewRequestWithContext(w.patient(), http.MethodGet, w.url+"/api/v1/events", nil)
		require.NoError(w, err)
		req.Header.Set("Authorization", "Bearer "+lin)
		hints, err := http.DefaultClient.Do(req)
		require.NoError(w, err)
		defer hints.Body.Close()

		type list struct{ Plans []struct{ ID, State string } }
		draft := w.ask("chen", capacity, "删掉 T-4")
		require.Len(w, get[list](w, chen, "/api/v1/plans").Plans, 1)
		require.Empty(w, get[list](w, lin, "/api/v1/plans").Plans, "a draft is its requester's alone")

		w.press("chen", draft, "confirm")
		const hint = "event: changed\ndata: {}\n\n"
		frames := make([]byte, 2*len(hint)) // one on connecting, and one for the change
		_, err = io.ReadFull(hints.Body, frames)
		require.NoError(w, err)
		require.Equal(w, hint+hint, string(frames))
		require.Equal(w, "awaiting_approval", get[list](w, lin, "/api/v1/plans").Plans[0].State)
		require.Equal(w, "Delete task: T-4 排队时长看板", get[struct{ Headline string }](w, lin, "/api/v1/plans/P-1").Headline)

		status, hidden := w.request(http.MethodGet, "/api/v1/plans/P-1", "", "Authorization", "Bearer "+wang)
		_, absent := w.request(http.MethodGet, "/api/v1/plans/P-404", "", "Authorization", "Bearer "+wang)
		require.Equal(w, http.StatusNotFound, status)
		require.Equal(w, absent, hidden)
		status, _ = w.request(http.MethodGet, "/api/v1/plans", "", "Authorization", "Bearer lg_guess")
		require.Equal(w, http.StatusUnauthorized, status)
	})
}

func (w *world) tokenOf(user string) string {
	w.Helper()
	text := w.ask(user, direct, "/token").Text()
	return text[strings.LastIndex(text, "lg_"):]
}
