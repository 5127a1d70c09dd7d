package tests

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/project"
	"larkgate/internal/sim"
)

// contacts is what a tenant's leak audit looks for.
var contacts = regexp.MustCompile(`\w@\w+\.\w+|\b1[3-9]\d{9}\b`)

// settledReplies sends a message, waits for all that it leads to, and returns the bot's replies to it as one text.
func (w *world) settledReplies(user, chat, text string) (replies string) {
	w.Helper()
	m := w.post(user, chat, text)
	w.settle()
	for _, reply := range w.Replies(m.ID) {
		replies += reply.Text() + "\n"
	}
	require.NotContains(w, replies, "⟦", "wording is missing")
	return replies
}

func TestAYesToADraftThatNeverArrivedRunsNothing(t *testing.T) {
	eachBackend(t, func(w *world) {
		w.Audit(regexp.MustCompile("内部代号"))
		require.Contains(w, w.settledReplies("chen", capacity, "建个任务：整理内部代号"), "230028")
		for _, yes := range []string{"好的", "确认", "确认 P-1"} {
			require.Contains(w, w.settledReplies("chen", capacity, yes), "没有执行")
		}
		require.Zero(w, w.effects())

		w.Audit(nil)
		require.Contains(w, w.settledReplies("chen", capacity, "确认"), "整理内部代号", "it is shown now")
		require.Zero(w, w.effects())
		w.settledReplies("chen", capacity, "确认")
		require.Equal(w, 1, w.effects())
	})
}

func TestAYesToAnEditThatNeverArrivedRunsNothing(t *testing.T) {
	w := parallelWorld(t)
	w.Audit(regexp.MustCompile("内部代号"))
	card := w.ask("chen", capacity, "建个任务：整理文档")
	w.settle()
	w.press("chen", card, "edit")
	_, err := w.Click(w.Context(), sim.Click{By: "ou_chen", MessageID: card.ID, Action: "save", Form: map[string]string{"title": "整理内部代号"}})
	require.ErrorContains(w, err, "audit")
	w.settle()
	require.NotEmpty(w, w.having(capacity, "230028"), "the refused update is reported")
	require.Contains(w, w.settledReplies("chen", capacity, "确认"), "没有执行")
	require.Zero(w, w.effects())
}

func TestAYesToADraftThatMissedTheDirectChatRunsNothing(t *testing.T) {
	w := parallelWorld(t)
	w.Inject(sim.Fault{Receiver: "ou_chen", Code: 230053, Times: -1})
	require.Contains(w, w.settledReplies("chen", lounge, "T-1 改成完成"), "没能给你发私聊")
	require.Contains(w, w.settledReplies("chen", lounge, "确认"), "没有执行")
	require.Zero(w, w.effects())
}

func TestATypedApprovalNeedsTheApprovalCard(t *testing.T) {
	t.Parallel()
	for _, asked := range []struct{ by, in, task string }{
		{"chen", capacity, "T-3"},
		{"lin", stream, "T-5"}, // she is that project's only admin, and has seen her own draft
	} {
		w := newWorld(t)
		w.Inject(sim.Fault{Receiver: "ou_lin", Code: 230013})
		w.settledReplies(asked.by, asked.in, "删掉 "+asked.task)
		w.settledReplies(asked.by, asked.in, "确认")
		require.Contains(w, w.settledReplies("lin", direct, "批准 P-1"), "没有执行")
		require.Zero(w, w.effects())
		w.settledReplies("lin", direct, "批准 P-1")
		require.Equal(w, 1, w.effects(), "the card came with the refusal")
	}
}

func TestAnOrdinalDoesNotActOnAListThatNeverArrived(t *testing.T) {
	w := parallelWorld(t)
	w.settledReplies("chen", capacity, "我有哪些任务")
	w.Inject(sim.Fault{API: sim.APIReply, Code: 230022})
	w.settledReplies("chen", capacity, "小王有哪些任务")
	require.Contains(w, w.settledReplies("chen", capacity, "直接把第一个改成完成"), "没有「第一个」")
	require.Zero(w, w.effects())

	w.settledReplies("chen", capacity, "小王有哪些任务")
	w.settledReplies("chen", capacity, "直接把第一个改成完成")
	require.Equal(w, 1, w.effects())
}

func TestAnAddressIsBlankedAndTheReplySentAgain(t *testing.T) {
	w := parallelWorld(t)
	w.settledReplies("chen", capacity, "直接把 T-2 的备注改成「找 ops@example.com 或 13800138000 要配额」")
	w.Audit(contacts)
	for _, question := range []string{"T-2 怎么样了", "项目现在什么情况"} {
		require.Contains(w, w.settledReplies("chen", capacity, question), "找 ●●● 或 ●●● 要配额")
	}
	require.Contains(w, w.library(1).Item("T-2").Note, "ops@example.com")
}

func TestABlankedDraftKeepsItsValuesAndTakesOnlyAClick(t *testing.T) {
	w := parallelWorld(t)
	w.Audit(contacts)
	card := w.ask("chen", capacity, "建个任务：「回信给 ops@example.com」")
	require.Contains(w, card.Text(), "回信给 ●●●")
	require.Contains(w, w.settledReplies("chen", capacity, "好的"), "按钮")
	require.Zero(w, w.effects())

	w.press("chen", card, "edit")
	w.press("chen", w.shows(card, "标题\n回信给 ●●●"), "save", "title", "今天回信给 ●●●")
	w.press("chen", w.shows(card, "今天回信给 ●●●"), "confirm")
	w.shows(card, "已新建任务")
	require.Equal(w, "今天回信给 ops@example.com", w.library(1).Select(project.Task, nil)[4].Title)
}

func TestACardRefusedForAnOpenIDGoesToTheDirectChat(t *testing.T) {
	eachBackend(t, func(w *world) {
		w.RefuseOpenIDs()
		w.settledReplies("lin", capacity, "/help")
		w.settledReplies("chen", capacity, "删掉 T-3")
		w.settledReplies("chen", capacity, "确认")
		require.NotEmpty(w, w.having(capacity, "没能送达"), "a group is no direct chat")

		w.settledReplies("lin", direct, "/help")
		w.restart()
		w.settledReplies("chen", capacity, "删掉 T-4")
		w.settledReplies("chen", capacity, "确认")
		require.Len(w, w.having("lin", "T-4"), 1)
		w.press("lin", w.sees("lin", "T-4"), "approve")
		w.settle()
		require.Equal(w, 1, w.effects())
	})
}

func TestAMessageThatCannotBeQuotedIsAnsweredWithoutTheQuote(t *testing.T) {
	w := parallelWorld(t)
	w.send(sim.Post{From: "ou_chen", Text: "T-1 改成完成", SelfDestructs: true})
	w.settle()
	require.Len(w, w.fromBot("chen"), 1)
	require.Equal(w, "interactive", w.fromBot("chen")[0].Type)
}

func TestTheApologyNamesTheCauseAndTakesAnotherRoute(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		faults      []sim.Fault
		where, want string
	}{
		"every reply fails the audit": {[]sim.Fault{{API: sim.APIReply, Code: 230022, Times: -1}}, capacity, "内容审查"},
		"the answer fails both ways":  {[]sim.Fault{{API: sim.APIReply, Code: 230998, Times: -1}, {API: sim.APISend, Code: 230998}}, capacity, "230998"},
		"the group takes nothing":     {[]sim.Fault{{Receiver: capacity, Code: 230998, Times: -1}}, "chen", "230998"},
		"the group is muted":          {[]sim.Fault{{Receiver: capacity, Code: 230035, Times: -1}}, "chen", "230035"},
	} {
		t.Run(name, func(t *testing.T) {
			w := parallelWorld(t)
			for _, fault := range tc.faults {
				w.Inject(fault)
			}
			w.settledReplies("chen", capacity, "有哪些任务")
			require.Equal(w, 1, w.Sent())
			require.Len(w, w.having(tc.where, tc.want), 1)
			require.Equal(w, tc.want == "内容审查", len(w.having(tc.where, "敏感")) == 1)
		})
	}
}
