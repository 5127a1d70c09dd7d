package tests

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
	"larkgate/internal/trace"
)

const thumbsUp, thumbsDown = "THUMBSUP", "ThumbsDown"

func (w *world) react(user, turn, emoji string) {
	w.Helper()
	require.NoError(w, w.React(w.patient(), "ou_"+user, w.replyTo(turn).ID, emoji))
	w.settle()
}

func (w *world) unreact(user, turn, emoji string) {
	w.Helper()
	require.NoError(w, w.Unreact(w.patient(), "ou_"+user, w.replyTo(turn).ID, emoji))
	w.settle()
}

func TestTheAskersThumbRatesATurnUntilItIsTakenOff(t *testing.T) {
	check := func(w *world) {
		wrong, good, typed := w.exchange("chen", capacity, "有哪些任务"), w.exchange("wang", capacity, "建个任务：整理评论"), w.exchange("sun", capacity, "谁比较有空")
		zhou := w.login("zhou")
		zhou.score(wrong, "9.5")
		w.settle()
		sent := w.Sent()
		w.react("wang", good, thumbsUp)
		w.react("sun", wrong, thumbsDown)
		w.react("chen", wrong, "SMILE")
		require.NoError(w, w.React(w.patient(), "ou_chen", wrong, thumbsDown), "on their own message")
		w.settle()
		require.Equal(w, good, zhou.next())

		require.NoError(w, w.gateway.Store.IndexReplies(w.Context())) // a reply is found before this and after it
		w.react("chen", wrong, thumbsDown)
		w.react("chen", wrong, thumbsUp)
		require.Equal(w, wrong, zhou.next())
		require.Contains(w, zhou.open(turnAt(wrong)).text(), "陈立: Wrong answer")
		w.unreact("chen", wrong, thumbsDown)
		w.unreact("wang", good, thumbsUp)
		require.Equal(w, typed, zhou.next(), "nothing that is rated waits")
		require.Equal(w, sent, w.Sent(), "in a group the bot says nothing to a reaction")

		w.exchange("sun", capacity, "答错了，漏了人")
		w.react("sun", typed, thumbsDown)
		w.unreact("sun", typed, thumbsDown)
		require.Regexp(w, `Wrong answer\s*漏了人`, zhou.open(turnAt(typed)).text())

		require.NotEmpty(w, w.holders(`"reactions":`))
		for _, person := range []string{"chen", "wang", "sun"} {
			w.operator().submit("/console/privacy/erase", "person", person, "sure", "1")
		}
		require.Empty(w, w.holders(`"reactions":`))
	}
	t.Run("webhook", func(t *testing.T) { eachBackend(t, check, withConsole) })
	t.Run("long connection", func(t *testing.T) { check(parallelWorld(t, withConsole, longConnection)) })
}

func TestOnlyAThumbsDownSharesADirectChatAndTheBotSaysSo(t *testing.T) {
	w := parallelWorld(t, withConsole)
	turn, zhou := w.exchange("chen", direct, "T-1 怎么样了"), w.login("zhou")
	w.react("chen", turn, thumbsUp)
	require.Equal(t, http.StatusNotFound, zhou.status(turnAt(turn)))
	w.react("chen", turn, thumbsDown)
	w.sees("chen", "评审人员会看到")
	require.Equal(t, turn, zhou.next())
	w.unreact("chen", turn, thumbsDown)
	require.Equal(t, http.StatusNotFound, zhou.status(turnAt(turn)))

	// Feishu may deliver the older of two events last.
	w.advance(-time.Minute)
	w.react("chen", turn, thumbsDown)
	require.Equal(t, trace.ThumbsUp, w.trace(sim.Message{ID: turn}).Rated().Rating)
	require.Len(t, w.having("chen", "评审人员会看到"), 1)
}

func TestNoKindOfRatingSharesTheWordsOfADocument(t *testing.T) {
	w := parallelWorld(t, withConsole)
	turn := w.exchange("chen", direct, "把纪要里的待办建成任务 "+w.docx("周会", secretMinutes, "chen"))
	chen, operator := w.login("chen"), w.operator()
	w.react("chen", turn, thumbsDown)
	w.sees("chen", "没有把它转给")
	require.Equal(t, http.StatusForbidden, chen.submit(turnAt(turn)+"/rate", "rating", "down").status)
	require.Contains(t, chen.open(turnAt(turn)).text(), "暗号")
	require.NotContains(t, chen.open(turnAt(turn)).html, "/rate")
	require.Equal(t, http.StatusNotFound, operator.status(turnAt(turn)))
	require.Empty(t, operator.listed("q=暗号"))
}
