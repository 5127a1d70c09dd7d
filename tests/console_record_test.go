package tests

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const twoUpdates = "T-1 标完成，T-3 改成进行中"

// upgradeToOneAtATime changes what the bot does with twoUpdates, as a new version might.
func (w *world) upgradeToOneAtATime() {
	w.settings.Batch.Tier = "legacy"
	w.restart()
}

// next returns the turn that the review queue gives the visitor, or "" at its end.
func (v *visitor) next() string {
	path, _, _ := strings.Cut(v.call(http.MethodGet, "/console/review").header.Get("Location"), "?")
	return strings.TrimPrefix(path, "/console/turns/")
}

var hiddenField = regexp.MustCompile(`type="hidden" name="(revision|rated)" value="([^"]*)"`)

// drawn returns what a page's review form says that it was drawn from.
func (p webPage) drawn(more ...string) (form []string) {
	for _, field := range hiddenField.FindAllStringSubmatch(p.html, -1) {
		form = append(form, field[1], field[2])
	}
	return append(form, more...)
}

func TestAFixedCaseIsPromotedAndItsOldAnswerNeverBecomesTheBaseline(t *testing.T) {
	eachBackend(t, func(w *world) {
		turn, zhou, gao := w.exchange("wang", capacity, twoUpdates), w.login("zhou"), w.login("gao")
		zhou.score(turn, "2", "operations", "task.update", "should", "一次只改一个")
		w.upgradeToOneAtATime()
		run, findings := gao.runBaseline()
		require.Equal(w, map[string]string{"fixed": "1"}, findings)

		refused := zhou.submit(turnAt(turn)+"/review", "score", "9.5")
		require.Equal(w, http.StatusConflict, refused.status)
		require.Contains(w, refused.text(), "Promote the new reply")
		for _, score := range []string{"", "9", "10.1"} {
			require.Equal(w, http.StatusUnprocessableEntity, gao.submit(run+"/promote", "turn", turn, "score", score).status, score)
		}
		gao.must(run+"/promote", "turn", turn, "score", "9.3")
		require.Contains(w, gao.open(run).text(), "Promoted by 高远")
		require.NotContains(w, gao.open(run).html, "/promote")
		require.Equal(w, http.StatusConflict, gao.submit(run+"/promote", "turn", turn, "score", "9.9").status)

		page := zhou.open(turnAt(turn))
		require.Regexp(w, `(?s)9.3 · Proves the main path.*this reply from run 1.*Earlier reviews.*周宁 · 2.0 · Known failing.*一次只改一个`, page.text())
		require.Equal(w, "key_evidence", zhou.score(turn, "9.8", page.drawn()...))
		_, findings = gao.runBaseline()
		require.Equal(w, map[string]string{"same": "1"}, findings)
		require.NotContains(w, gao.open("/console/baseline/export/jsonl").html, `"failing"`)
	}, withConsole)
}

func TestAnAcceptedReplyThatWasFoundWrongIsNotAdmittedOnceItIsFixed(t *testing.T) {
	w := parallelWorld(t, withConsole)
	turn, zhou, tier := w.exchange("wang", capacity, twoUpdates), w.login("zhou"), w.settings.Batch.Tier
	zhou.score(turn, "9.4")
	w.upgradeToOneAtATime()
	run, _ := zhou.runBaseline()
	zhou.must(run+"/accept", "turn", turn)
	zhou.score(turn, "2", "should", "两个都要改")
	require.Equal(t, "main_path", zhou.score(turn, "9.4"), "while the bot gives that reply, a reviewer may think again")
	zhou.score(turn, "2", "should", "两个都要改")

	w.settings.Batch.Tier = tier
	w.restart()
	require.Equal(t, http.StatusConflict, zhou.submit(turnAt(turn)+"/review", "score", "9.5").status)
	run, _ = zhou.runBaseline()
	zhou.must(run+"/promote", "turn", turn, "score", "9.5")
	_, findings := zhou.runBaseline()
	require.Equal(t, map[string]string{"same": "1"}, findings)
}

func TestOtherFactsAreNoMereWordingInACaseThatReplayedDifferently(t *testing.T) {
	w := parallelWorld(t, withConsole)
	// A case holds no other person's live plan, so it replays without this one.
	w.sendMessage("chen", "T-1 提交审核")
	w.settle()
	turn, operator := w.exchange("zhao", capacity, "有什么在等我审核"), w.operator()
	require.Equal(t, "drifted", operator.score(turn, "9.5"))
	run, findings := operator.runBaseline()
	require.Equal(t, map[string]string{"behaviour": "1"}, findings)
	require.Contains(t, operator.open(run).text(), "nothing shows that only the words changed")
	require.Equal(t, 1, replayStatus(operator))

	operator.must(run+"/accept", "turn", turn)
	require.Zero(t, replayStatus(operator))
	operator.must("/console/wording/texts/footer.library", "project", "1", "language", "zh", "text", "依据：项目库")
	_, findings = operator.runBaseline()
	require.Equal(t, map[string]string{"wording": "1"}, findings, "an accepted result can tell them apart")
}

// replayStatus returns the exit status of `larkgate replay` on the visitor's exported cases.
func replayStatus(v *visitor) int {
	replay := program(v.T, "replay", "-")
	replay.Stdin = strings.NewReader(v.open("/console/baseline/export/jsonl").html)
	_, _, code := run(v.T, replay)
	return code
}

func TestAComplaintAboutAScoredTurnIsQueuedAheadOfPraise(t *testing.T) {
	eachBackend(t, func(w *world) {
		scored, praised, zhou := w.exchange("chen", capacity, "有哪些任务"), w.exchange("wang", capacity, "有哪些任务"), w.login("zhou")
		zhou.score(scored, "9.5")
		page := zhou.open(turnAt(scored))
		w.advance(time.Minute)
		w.exchange("chen", capacity, "答错了，少了一个")
		w.exchange("wang", capacity, "👍")
		require.Equal(w, scored, zhou.next())

		page = zhou.submit(turnAt(scored)+"/review", page.drawn("score", "9.6")...)
		require.Equal(w, http.StatusConflict, page.status, "the complaint was not on the page")
		require.Regexp(w, `(?s)Since the review\s*少了一个`, page.text())
		zhou.score(scored, "5", page.drawn()...)
		require.Equal(w, praised, zhou.next())
	}, withConsole)
}

func TestTwoReviewersGetDifferentTurnsAndNeitherDestroysTheOthersReview(t *testing.T) {
	eachBackend(t, func(w *world) {
		older, newer := w.exchange("chen", capacity, "有哪些任务"), w.exchange("wang", capacity, "有哪些任务")
		zhou, gao, lin := w.login("zhou"), w.login("gao"), w.login("lin")
		require.Equal(w, []string{newer, older, newer, ""}, []string{zhou.next(), gao.next(), zhou.next(), lin.next()})
		w.advance(11 * time.Minute)
		require.Equal(w, newer, gao.next())

		page := gao.open(turnAt(newer))
		zhou.score(newer, "3", "reason", "漏了一条", "should", "全部列出")
		require.Equal(w, http.StatusConflict, gao.submit(turnAt(newer)+"/review", "score", "9.7").status)
		page = gao.submit(turnAt(newer)+"/review", page.drawn("score", "9.7", "reason", "kept as typed")...)
		require.Equal(w, http.StatusConflict, page.status)
		require.Regexp(w, `(?s)Nothing was saved.*周宁 · 3.0 · Known failing.*漏了一条.*value="kept as typed"`, page.html)
		require.Contains(w, gao.open("/console/baseline").text(), "Reviewed by 周宁")

		gao.score(newer, "9.7", page.drawn()...)
		require.Regexp(w, `(?s)9.7 · Key evidence.*Earlier reviews.*周宁 · 3.0.*漏了一条.*全部列出`, zhou.open(turnAt(newer)).text())
	}, withConsole)
}

func TestTheLastTurnOfTheQueueIsFreeOnceItIsSkipped(t *testing.T) {
	eachBackend(t, func(w *world) {
		turn, zhou, gao := w.exchange("chen", capacity, "有哪些任务"), w.login("zhou"), w.login("gao")
		_, place, _ := strings.Cut(zhou.call(http.MethodGet, "/console/review").header.Get("Location"), "queue=")
		require.Empty(w, gao.next())
		zhou.open("/console/review?after=" + place)
		require.Equal(w, turn, gao.next())
	}, withConsole)
}

func TestAcceptingKeepsTheReviewerUpdatesTheSheetAndNeedsAFreshRun(t *testing.T) {
	eachBackend(t, func(w *world) {
		planned, answer := w.exchange("wang", capacity, "T-1 标完成，再建个任务：整理评论"), w.exchange("chen", capacity, "有哪些任务逾期了")
		zhou, gao := w.login("zhou"), w.login("gao")
		zhou.score(planned, "9.4")
		zhou.score(answer, "9.4")
		reword := func(text string) {
			zhou.must("/console/wording/texts/footer.library", "project", "1", "language", "zh", "text", text)
		}
		require.Contains(w, gao.open("/console/baseline/export/csv").html, "task.create")
		reword("依据：项目库")
		w.upgradeToOneAtATime()
		first, _ := gao.runBaseline()
		second, _ := gao.runBaseline()
		require.Equal(w, http.StatusConflict, gao.submit(first+"/accept", "turn", planned).status)
		require.Contains(w, gao.open(first).text(), "A later run has played it")
		require.NotContains(w, gao.open(first+"?show=wording").html, "/accept")
		reword("出处：项目库")
		require.Equal(w, http.StatusConflict, gao.submit(second+"/accept").status, "the text has changed again")

		gao.must(second+"/accept", "turn", planned)
		require.Contains(w, gao.open(second).text(), "Accepted by 高远")
		require.NotContains(w, gao.open(second).html, "/accept")
		sheet := gao.open("/console/baseline/export/csv").html
		require.NotContains(w, sheet, "task.create")
		require.Equal(w, 2, strings.Count(sheet, ",周宁\r\n"), "the reviewer is the last field")
	}, withConsole)
}

func TestAnAcceptedResultBringsItsBoundaryToTheSheetAndItsReplyToTheTurn(t *testing.T) {
	w := parallelWorld(t, withConsole)
	// The limit is too far back for the case to hold it, so the case replays as a draft.
	w.exchange("chen", capacity, "接下来都只给建议")
	for range 5 {
		w.exchange("chen", capacity, "谁比较有空")
	}
	turn, operator := w.exchange("chen", capacity, "T-3 标完成"), w.operator()
	require.Equal(t, "drifted", operator.score(turn, "9.5"))
	require.Contains(t, operator.open("/console/baseline/export/md").html, "**Boundary**: recommendation")
	run, _ := operator.runBaseline()
	operator.must(run+"/accept", "turn", turn)
	require.Contains(t, operator.open("/console/baseline/export/md").html, "**Boundary**: draft\n")

	page := operator.open(turnAt(turn))
	require.Regexp(t, `(?s)href="#accepted".*id="accepted".*草稿待确认`, page.html)
	require.NotContains(t, page.text(), "in direct chat", "it went to the group")
}

func TestPastRunsOutlastTheirCasesButNotAnErasure(t *testing.T) {
	eachBackend(t, func(w *world) {
		removed, rescored := w.exchange("chen", capacity, "建个任务：zebracorn"), w.exchange("wang", capacity, "有哪些任务")
		zhou, owner := w.login("zhou"), w.login("he")
		zhou.score(removed, "9.4")
		zhou.score(rescored, "3", "should", "quokkafish")
		run, findings := zhou.runBaseline()
		zhou.must("/console/baseline/" + removed + "/drop")
		zhou.score(rescored, "4")
		require.Equal(w, findings, findingsIn(zhou.open(run).html))
		require.Regexp(w, `(?s)zebracorn.*Removed from the baseline since`, zhou.open(run+"?show=same").text())
		require.Equal(w, http.StatusNotFound, owner.status(run), "it is of a project that the owner does not review")

		owner.submit("/console/privacy/erase", "person", "zhou", "sure", "1")
		require.Empty(w, w.holders("quokkafish"))
		require.Equal(w, findings, findingsIn(zhou.open(run).html))
		owner.submit("/console/privacy/erase", "person", "chen", "sure", "1")
		require.Empty(w, w.holders("zebracorn"))
	}, withConsole)
}

func TestARemovedCaseLeavesPastRunsWithItsTurn(t *testing.T) {
	eachBackend(t, func(w *world) {
		removed, kept, operator := w.exchange("chen", capacity, "zebracorn"), w.exchange("wang", capacity, "有哪些任务"), w.operator()
		operator.score(removed, "9.4")
		operator.score(kept, "9.4")
		run, _ := operator.runBaseline()
		operator.must("/console/baseline/" + removed + "/drop")
		require.NoError(w, w.gateway.Retain(w.Context()))
		require.Equal(w, map[string]string{"same": "2"}, findingsIn(operator.open(run).html))

		w.advance(31 * 24 * time.Hour)
		require.NoError(w, w.gateway.Retain(w.Context()))
		require.Equal(w, map[string]string{"same": "1"}, findingsIn(w.operator().open(run).html))
		require.NotContains(w, w.holders("zebracorn"), "baseline_results")
	}, withConsole)
}
