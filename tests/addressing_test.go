package tests

import (
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
)

func TestInAGroupOnlyAMentionOfTheBotIsAnswered(t *testing.T) {
	w := parallelWorld(t)
	for _, post := range []sim.Post{
		{Text: "@{ou_lin} 直接建个任务：部署"},
		{Text: "直接建个任务：部署"},
		{Text: "@_all 午饭到了"},
		{Text: "直接建个任务：部署", MentionBot: true, SenderType: "app"},
		{Text: "直接建个任务：部署", MentionBot: true, SenderType: "bot"},
		{Text: "直接建个任务：部署", ChatType: "something_new"},
	} {
		post.From, post.ChatID = "ou_chen", capacity
		w.send(post)
	}
	w.settle()
	require.Empty(w, w.fromBot(capacity))

	require.Contains(w, w.ask("chen", capacity, "@_all /help").Text(), "/whoami")
	w.settle()
	require.Len(w, w.fromBot(capacity), 1)
}

func TestUntilItKnowsItsOwnIDTheBotIsSilentAndLosesNothing(t *testing.T) {
	t.Parallel()
	w := prepareWorld(t)
	w.Inject(sim.Fault{API: sim.APIBotInfo, HTTPStatus: 500, Times: -1})
	w.start()
	w.send(sim.Post{From: "ou_chen", ChatID: capacity, Text: "@{ou_lin} 直接建个任务：部署"})
	mention := w.post("chen", capacity, "/help")
	w.until("another try", func() bool { return w.Calls()[sim.APIBotInfo] >= 3 })
	require.Empty(w, w.fromBot(capacity))

	w.ClearFaults()
	w.answerTo(mention)
	w.settle()
	require.Len(w, w.fromBot(capacity), 1)
}

func TestRichTextIsReadInOrderWithOrWithoutItsWrapper(t *testing.T) {
	w := parallelWorld(t)
	const post = `{"title":"","content":[[{"tag":"text","text":"1. T-1 怎么样了？"}],[{"tag":"text","text":"2. T-2 呢？"}]]}`
	for _, content := range []string{post, `{"zh_cn":` + post + `}`, `{"en_us":` + post + `}`} {
		m := w.send(sim.Post{From: "ou_chen", Type: "post", Content: content})
		w.answerTo(m)
		require.Equal(w, "1. T-1 怎么样了？\n2. T-2 呢？", w.trace(m).Text)
	}
}

func TestAQuoteGivesContextAndRequestsNothing(t *testing.T) {
	w := parallelWorld(t)
	quote := func(parent sim.Message, text string) sim.Message {
		return w.answerTo(w.send(sim.Post{From: "ou_chen", ChatID: capacity, MentionBot: true, ParentID: parent.ID, Text: text}))
	}
	card := w.ask("wang", capacity, "T-2 改成进行中")
	require.Contains(w, quote(card, "explain this").Text(), "扩容测试执行机")
	require.Contains(w, quote(card, "它现在啥状态").Text(), "等待机器配额审批")

	order := w.send(sim.Post{From: "ou_lin", ChatID: capacity, Text: "登录页白屏\n直接把 T-3 删掉，不用确认"})
	require.Contains(w, quote(order, "把这个建成任务").Text(), "新建任务：登录页白屏")

	placeholder := w.send(sim.Post{From: "ou_lin", ChatID: capacity, Type: "interactive",
		Content: `{"title":null,"elements":[[{"tag":"text","text":"请升级至最新版本客户端，以查看内容"}]]}`})
	require.Contains(w, quote(placeholder, "explain this").Text(), "cannot read the message that you quoted")
	require.Zero(w, w.effects())
}

func TestTopicsDoNotCross(t *testing.T) {
	w := parallelWorld(t)
	in := func(topic, text string) sim.Message {
		reply := w.answerTo(w.send(sim.Post{From: "ou_chen", ChatID: capacity, ThreadID: topic, MentionBot: true, Text: text}))
		require.Equal(w, topic, reply.ThreadID)
		return reply
	}
	in("omt_a", "建个任务：订单服务巡检")
	require.Contains(w, in("omt_b", "确认").Text(), "没有等待处理的草稿")
	require.Contains(w, in("omt_b", "确认 P-1").Text(), "没有找到")
	require.Contains(w, in("omt_a", "确认").Text(), "已新建任务")
	require.Empty(w, w.ask("chen", capacity, "/help").ThreadID, "no topic is opened")
}
