package tests

import (
	"encoding/csv"
	"html"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/console/baseline"
	"larkgate/internal/sim"
	"larkgate/internal/store"
	"larkgate/internal/trace"
)

func TestATurnShowsTheBytesThatWereSentAndWhyItStopped(t *testing.T) {
	eachBackend(t, func(w *world) {
		advised, drafted := w.exchange("chen", capacity, adviseOnly), w.exchange("chen", capacity, upgrade)
		sent := w.replyTo(drafted)
		w.press("chen", sent, "confirm")
		w.press("gao", w.sees("gao", "请你审批"), "reject", "reason", "<b>太早了</b>")
		diagnosed := w.exchange("chen", capacity, "为什么 T-2 延期了")
		zhou := w.login("zhou")

		page := zhou.open(turnAt(advised))
		require.Contains(w, page.html, "<mark>别出草稿</mark>")
		require.Regexp(w, `(?s)Draft → Recommend.*Blocked\s*signal_source_flow:onboard.*Delivered.*No model was called`, page.text())

		page = zhou.open(turnAt(drafted))
		require.Equal(w, sent.Content, html.UnescapeString(regexp.MustCompile(`data-content="([^"]*)"`).FindStringSubmatch(page.html)[1]))
		require.Regexp(w, `(?s)Plan P-1.*Rejected.*陈立 confirmed.*高远 rejected\s*<b>太早了</b>`, page.text())
		require.NotContains(w, page.html, "<b>太早了")
		require.Regexp(w, `(?s)等待机器配额审批.*Diagnosis D-1\s*Finished.*Looked in`, zhou.open(turnAt(diagnosed)).text())
		require.Regexp(w, `(?s)Downgrades.*?1 20% of all turns.*Mean time to approval\s*\d.*stop reason\s*1`, w.operator().open("/console/?days=7&project=1").text())
	}, withConsole)
}

func TestConversationsCanBeSearchedAndFiltered(t *testing.T) {
	eachBackend(t, func(w *world) {
		old := w.exchange("wang", stream, "建个任务：100% Done_ok")
		w.advance(48 * time.Hour)
		downgraded, asked, wrong := w.exchange("chen", capacity, adviseOnly), w.exchange("chen", capacity, "建个任务"), w.exchange("sun", capacity, "有哪些任务")
		w.exchange("sun", capacity, "答错了")
		operator := w.operator()
		operator.score(asked, "5")
		for query, want := range map[string][]string{
			"":                                  {wrong, asked, downgraded, old},
			"q=建个":                              {asked, old},
			"q=ＤＯＮＥ+建個":                         {old},
			"q=%25":                             {old},
			"q=任_":                              {},
			"q='+OR+1=1+--":                     {},
			"project=2":                         {old},
			"person=chen":                       {asked, downgraded},
			"since=2026-12-24":                  {wrong, asked, downgraded},
			"since=2026-12-23&until=2026-12-23": {old},
			"level=recommendation":              {downgraded},
			"outcome=draft":                     {old},
			"downgraded=1":                      {downgraded},
			"asked=1":                           {asked},
			"down=1":                            {wrong},
			"unreviewed=1&person=chen":          {downgraded},
			"before=2":                          {old},
		} {
			require.Equal(w, want, operator.listed(query), query)
		}
		for _, query := range []string{"since=yesterday", "q=%00", "q=%ff", "q=" + strings.Repeat("x", 201)} {
			require.Equal(w, http.StatusBadRequest, operator.status("/console/turns?"+query), query)
		}
	}, withConsole)
}

func TestARatingInChatQueuesTheLastAnswerAndACorrectionDoesNot(t *testing.T) {
	w := parallelWorld(t)
	feedbackOn := func(turn string) *trace.Feedback { return w.trace(sim.Message{ID: turn}).Feedback }
	require.Contains(t, w.ask("chen", capacity, "👎").Text(), "还没有")
	for text, want := range map[string]*trace.Feedback{
		"👍🏻":              {Rating: trace.ThumbsUp},
		"[赞]":             {Rating: trace.ThumbsUp},
		"回答得很好！":          {Rating: trace.ThumbsUp},
		"Good answer":     {Rating: trace.ThumbsUp},
		"/good":           {Rating: trace.ThumbsUp},
		"答錯了":             {Rating: trace.ThumbsDown},
		"That was wrong.": {Rating: trace.ThumbsDown},
		"不对，应该更简短":        {Rating: trace.ThumbsDown, Note: "应该更简短"},
		"/wrong Too LONG": {Rating: trace.ThumbsDown, Note: "Too LONG"},
		"答错了，我问的是 T-2":    {Rating: trace.ThumbsDown, Note: "我问的是 T-2"},
		"不对，是直播复盘":        nil,
		"建个任务：答错了的题目整理":            nil,
		"回答错误率的任务有哪些":              nil,
		"wrong answers are rising": nil,
	} {
		answered := w.exchange("chen", capacity, "有哪些任务")
		w.exchange("chen", capacity, text)
		got := feedbackOn(answered)
		if got != nil {
			got.At = time.Time{}
		}
		require.Equal(t, want, got, text)
	}

	first, second := w.exchange("wang", capacity, "有哪些任务"), w.exchange("wang", capacity, "谁比较有空")
	require.Contains(t, w.answerTo(w.send(sim.Post{From: "ou_sun", ChatID: capacity, Text: "👎", MentionBot: true, ParentID: w.replyTo(first).ID})).Text(), "还没有")
	w.answerTo(w.send(sim.Post{From: "ou_wang", ChatID: capacity, Text: "👎", MentionBot: true, ParentID: w.replyTo(first).ID}))
	require.NotNil(t, feedbackOn(first))
	require.Nil(t, feedbackOn(second))

	draft := w.ask("wang", capacity, "把 T-3 删掉")
	w.exchange("wang", capacity, "你理解错了")
	w.shows(draft, "已取消")
}

func TestTheQueueTakesRatedTurnsFirstAndScoresSetVerdicts(t *testing.T) {
	w := parallelWorld(t, withConsole)
	var turns []string
	for _, user := range []string{"chen", "wang", "sun", "zhao", "lin", "gao"} {
		turns = append(turns, w.exchange(user, capacity, "有哪些任务"))
	}
	w.exchange("wang", capacity, "答错了")
	gao := w.login("gao")
	for _, form := range [][]string{
		{"score", ""}, {"score", "10.1"}, {"score", "9.25"}, {"score", "-1"}, {"score", "NaN"}, {"score", "3", "operations", "task.explode"},
		{"score", "3", "outcome", "answer"}, {"score", "3", "reason", strings.Repeat("长", 2001)},
	} {
		page := gao.submit(turnAt(turns[0])+"/review", append(form, "remark", "kept as typed")...)
		require.Equal(t, http.StatusUnprocessableEntity, page.status, form)
		require.Contains(t, page.html, "kept as typed")
	}

	next := "/console/review"
	for _, step := range []struct{ turn, score, should, verdict string }{
		{turns[1], "9.0", "只列未完成的", "known_failing"}, {turns[5], "9", "", "not_admitted"}, {turns[4], "９．２", "", "contract"},
		{turns[3], "9,3", "", "main_path"}, {turns[2], "9.5", "", "main_path"}, {turns[0], "9.6", "", "key_evidence"},
	} {
		path, query, _ := strings.Cut(gao.call(http.MethodGet, next).header.Get("Location"), "?")
		require.Equal(t, turnAt(step.turn), path)
		next = gao.must(path+"/review?"+query, "score", step.score, "should", step.should)
		require.Contains(t, next, "done="+step.verdict)
	}
	require.Contains(t, gao.open(next).text(), "end of the queue")

	gao.must("/console/baseline/" + turns[0] + "/drop")
	require.Contains(t, gao.call(http.MethodGet, "/console/review").header.Get("Location"), turns[0])
}

func TestEveryKindOfTurnReplaysTrulyLongAfterItsProjectMovedOn(t *testing.T) {
	eachBackend(t, func(w *world) {
		w.exchange("sun", stream, "直接建个任务：先占一个编号，不用确认")
		w.exchange("chen", capacity, adviseOnly)
		w.press("chen", w.replyTo(w.exchange("chen", capacity, upgrade)), "confirm", "reason", "需要告警")
		w.press("gao", w.sees("gao", "请你审批"), "approve")
		status, _ := w.deliver(signalPath.FindString(w.sees("chen", "/signals/").Text()), quotaAlert)
		require.Equal(w, http.StatusAccepted, status)
		w.exchange("zhou", capacity, "为什么 T-2 延期了")

		w.exchange("wang", capacity, "给@{ou_chen} 建个任务：清理镜像，周五前")
		w.exchange("lin", capacity, "直接把 T-3 改成进行中，不用确认")
		w.exchange("wang", capacity, "确认 P-3")
		w.exchange("sun", capacity, "有哪些任务")
		w.exchange("sun", capacity, "第二个是谁的")
		w.press("chen", w.replyTo(w.exchange("chen", capacity, "T-1 提交审核")), "confirm")
		w.press("zhao", w.sees("zhao", "审核请求"), "return", "reason", "缺少截图")
		w.settle()
		w.exchange("lin", capacity, "T-1 到哪一步了")
		w.press("wang", w.replyTo(w.exchange("wang", direct, "有哪些任务")), "choose")
		w.settle()
		w.answerTo(w.send(sim.Post{From: "ou_gao", ChatID: capacity, Text: "直接把 T-2 标完成，不用确认", MentionBot: true, CreatedAt: w.now().Add(-time.Hour)}))
		w.exchange("zhao", lounge, "今天天气怎么样")
		w.exchange("he", capacity, "有哪些任务")
		turns := w.operator().listed("")

		w.advance(20 * 24 * time.Hour)
		w.sweep() // or else the expiries would be sent at any moment
		w.settle()
		w.exchange("lin", capacity, "直接把 T-1 改名为全新的名字，不用确认")
		w.exchange("lin", capacity, "直接建个任务：后来的任务，不用确认")
		operator := w.operator()
		var drifted []string
		for _, turn := range turns {
			if operator.score(turn, "10") != "key_evidence" {
				drifted = append(drifted, baseline.Input(w.trace(sim.Message{ID: turn})))
			}
		}
		require.Empty(w, drifted)
		calls, effects := w.Sent(), w.effects()
		ran, findings := operator.runBaseline()
		require.Equal(w, map[string]string{"same": "20"}, findings, strings.Join(strings.Fields(operator.open(ran).text()), " "))
		require.Equal(w, []int{calls, effects}, []int{w.Sent(), w.effects()}, "a run changes and sends nothing")

		cases := operator.open("/console/baseline/export/jsonl").html
		require.NotContains(w, cases, "后来的任务")
		replay := program(w.T, "replay", "--report", "report.html", "--report-lang", "en", "--public-url", w.settings.PublicURL, "-")
		replay.Stdin = strings.NewReader(cases)
		_, stderr, code := run(w.T, replay)
		require.Zero(w, code, stderr)
		report, err := os.ReadFile(filepath.Join(replay.Dir, "report.html"))
		require.NoError(w, err)
		require.Equal(w, findings, findingsIn(string(report)))
	}, withConsole, func(w *world) { w.settings.ReviewDirectChats = true })
}

func TestARunTellsWordingFromBehaviour(t *testing.T) {
	w := parallelWorld(t, withConsole)
	const two = "T-1 标完成，T-3 改成进行中"
	answer, planned, question := w.exchange("chen", capacity, "有哪些任务逾期了"), w.exchange("wang", capacity, two), w.exchange("sun", capacity, "建个任务")
	unwanted, hopeless := w.exchange("zhao", capacity, "T-2 标完成，T-4 改成进行中"), w.exchange("lin", capacity, "写一份周报")
	zhou := w.login("zhou")
	for _, turn := range []string{answer, planned, question} {
		zhou.score(turn, "9.4")
	}
	zhou.score(unwanted, "2", "operations", "task.update")
	zhou.score(hopeless, "2", "contains", "本周完成")
	_, findings := zhou.runBaseline()
	require.Equal(t, map[string]string{"same": "3", "failing": "2"}, findings)

	zhou.must("/console/wording/texts/footer.library", "project", "1", "language", "zh", "text", "依据：项目库")
	w.settings.Batch.Tier = "legacy" // as a new version might, it now takes one request at a time
	w.restart()
	run, findings := zhou.runBaseline()
	require.Equal(t, map[string]string{"same": "1", "wording": "1", "behaviour": "1", "fixed": "1", "failing": "1"}, findings)
	require.Regexp(t, `(?s)<mark>来源</mark>：项目库.*<mark>依据</mark>：项目库`, zhou.open(run+"?show=wording").html)
	require.Regexp(t, `(?s)`+two+`.*Steps\s*task.update [^;]*; task.update`, zhou.open(run).text())
	require.Equal(t, findings, findingsIn(zhou.open(run+"/report").html))

	zhou.must(run + "/accept")
	run, findings = zhou.runBaseline()
	require.Equal(t, map[string]string{"same": "2", "behaviour": "1", "fixed": "1", "failing": "1"}, findings)
	zhou.must(run+"/accept", "turn", planned)
	_, findings = zhou.runBaseline()
	require.Equal(t, "3", findings["same"])
	require.Equal(t, "key_evidence", zhou.score(planned, "9.9"))
	_, findings = zhou.runBaseline()
	require.Equal(t, "3", findings["same"], "a new score keeps the accepted baseline")
}

func TestOtherFactsInTheSameWordsAreAChangeOfBehaviour(t *testing.T) {
	w := parallelWorld(t, withConsole)
	operator := w.operator()
	operator.score(w.exchange("chen", capacity, "T-2 谁在跟"), "9.5")
	cases := operator.open("/console/baseline/export/jsonl").html
	changed := strings.Replace(cases, `"assignee":"wang"`, `"assignee":"sun"`, 1)
	require.NotEqual(t, cases, changed)
	replay := program(t, "replay", "--report", "report.html", "-")
	replay.Stdin = strings.NewReader(changed)
	_, stderr, code := run(t, replay)
	require.Equal(t, 1, code)
	require.Contains(t, stderr, "other facts")
	report, err := os.ReadFile(filepath.Join(replay.Dir, "report.html"))
	require.NoError(t, err)
	require.Equal(t, map[string]string{"behaviour": "1"}, findingsIn(string(report)))
}

func TestAReviewSheetHasEveryFieldAsText(t *testing.T) {
	w := parallelWorld(t, withConsole)
	const input = "=1+1 <script>alert(1)</script> 别出草稿，要不要把 T-3 删掉"
	turn, zhou := w.exchange("chen", capacity, input), w.login("zhou")
	zhou.score(turn, "9.3", "point", "boundary", "remark", "@all", "reason", "[x](http://example.com)")

	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(zhou.open("/console/baseline/export/csv").html, "\ufeff"))).ReadAll()
	require.NoError(t, err)
	require.Equal(t, []string{"Case", "Input", "Recognised workflow", "Boundary", "Final output", "Pass points", "Score", "Verdict", "Reason", "Should have", "Reviewer"}, rows[0])
	require.Contains(t, rows[1][3], "recommendation; lowered from draft; blocked task_flow:delete; “别出草稿”")
	rows[1][3] = ""
	require.Equal(t, []string{
		turn, "'" + input, "query_flow:answer (query.answer)", "", w.replyTo(turn).Text(), "Right level; '@all", "9.3", "Proves the main path", "[x](http://example.com)", "", "周宁",
	}, rows[1])

	sheet := zhou.open("/console/baseline/export/md").html
	require.Contains(t, sheet, `- **Input**: =1+1 \<script\>`)
	require.Contains(t, sheet, `- **Reason**: \[x\](http://example.com)`)
	for _, path := range []string{"/console/turns", turnAt(turn), "/console/baseline"} {
		require.NotContains(t, zhou.open(path).html, "<script>alert", path)
	}
}

func TestTryingAMessageChangesNothing(t *testing.T) {
	w := parallelWorld(t, withConsole)
	gao := w.login("gao")
	w.settle()
	sent, turns := w.Sent(), gao.listed("")
	page := gao.submit("/console/try", "person", "chen", "project", "1", "text", "给@王小川 建个任务：试一下\r\n[confirm]\r\n直播复盘有哪些任务")
	require.Equal(t, http.StatusOK, page.status)
	require.Regexp(t, `(?s)草稿待确认.*负责人：王小川.*已完成.*Executed`, page.text())
	require.NotContains(t, page.html, "评论关键词聚类", "gao is not in that project, though chen is")
	require.Equal(t, []any{sent, turns, 0}, []any{w.Sent(), gao.listed(""), w.effects()})
	require.Equal(t, http.StatusUnprocessableEntity, gao.submit("/console/try", "text", strings.Repeat("你好\n", 9)).status)
}

func TestATriedChangeSeesTheRealItemsAndLeavesThemAlone(t *testing.T) {
	eachBackend(t, func(w *world) {
		before := w.library(1).Item("T-1").Encode()
		page := w.login("gao").submit("/console/try", "person", "lin", "project", "1", "text", "直接把T-1的标题改成试一下\n直接建个任务：新来的\n有哪些任务")
		require.Equal(w, http.StatusOK, page.status)
		require.Regexp(w, `(?s)回归用例分层.*新来的.*T-1 试一下`, page.text())
		require.Contains(w, page.text(), w.library(1).Item("T-2").Label(), "the new task did not take a real one's ID")
		require.Equal(w, before, w.library(1).Item("T-1").Encode())
	}, withConsole)
}

func TestADeadLetterIsShownAndRetried(t *testing.T) {
	eachBackend(t, func(w *world) {
		owner := w.login("he")
		w.settle()
		w.Inject(sim.Fault{API: sim.APIReply, Code: 230002, Times: 1})
		m := w.post("chen", capacity, "有哪些任务")
		w.settle()
		require.Empty(w, w.Replies(m.ID))
		require.Regexp(w, `(?s)Not delivered.*230002`, w.operator().open(turnAt(m.ID)).text())

		page := owner.open("/console/dead-letters")
		require.Contains(w, page.text(), "230002")
		require.NotContains(w, page.text(), "回归用例分层", "an owner is not shown another project's words")
		retry := regexp.MustCompile(`/console/dead-letters/\d+/retry`).FindString(page.html)
		owner.must(retry)
		require.Contains(w, w.answerTo(m).Text(), "回归用例分层")
		require.Equal(w, http.StatusNotFound, owner.submit(retry).status)
		require.Contains(w, owner.open("/console/dead-letters").text(), "No dead letters")
	}, withConsole)
}

func TestTheChartsCountPlansTokensAndCalls(t *testing.T) {
	eachBackend(t, func(w *world) {
		w.press("chen", w.ask("chen", capacity, "T-1 标完成，T-3 改成进行中"), "confirm")
		draft := w.ask("wang", stream, "T-5 标完成，再建个任务：整理评论")
		turn := w.exchange("wang", stream, "建个任务：整理评论")
		w.press("wang", draft, "cancel")
		w.settle()
		require.NoError(w, w.gateway.Store.Write(w.Context(), func(tx *store.Tx) error {
			return tx.AddModelCall(w.Context(), trace.ModelCall{Purpose: trace.Purpose{Turn: turn, Component: trace.Phrasing}, Tokens: trace.Tokens{Prompt: 1200, Completion: 34}, At: w.now()})
		}))
		require.NoError(w, w.gateway.Tally(w.Context()))

		all := w.operator().open("/console/").text()
		require.Regexp(w, `(?s)Turns by level\s*5.*Adopted 50%\s*Abandoned 50%.*Re-sent 50%.*Phrasing 1,234.*Reply \d`, all)
		own := w.login("gao").open("/console/").text()
		require.Regexp(w, `(?s)Turns by level\s*2.*Adopted 100%.*Model tokens\s*0`, own)
		require.NotContains(w, own, "API calls")
		require.Contains(w, w.operator().open(turnAt(turn)).text(), "1200 in, 34 out")
	}, withConsole)
}
