package tests

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
)

func TestSearchFindsRepliesAndATurnsID(t *testing.T) {
	eachBackend(t, func(w *world) {
		listed, drafted, private := w.exchange("chen", capacity, "有哪些任务"), w.exchange("wang", capacity, "把 T-4 删掉"), w.exchange("sun", direct, "T-1 怎么样了")
		w.exchange("wang", capacity, "确认")
		operator, wang := w.operator(), w.login("wang")
		for query, want := range map[string][]string{
			"回归用例分層": {listed}, "哪些 回归用例": {listed}, "草稿待确认": {drafted}, "plain_text": {}, listed: {listed}, " " + drafted: {drafted}, private: {},
		} {
			require.Equal(w, want, operator.listed("q="+url.QueryEscape(query)), query)
		}
		require.Empty(w, wang.listed("q=请你审批"), "what the admins were told is not shown to wang")
		require.Contains(w, w.holders("回归用例分层"), "reply_index")
		operator.submit("/console/privacy/erase", "person", "wang", "sure", "1")
		require.Empty(w, w.holders("草稿待确认"))
	}, withConsole)
}

func TestSearchDoesNotTellWhatOthersWereToldOfAClickInTheConsole(t *testing.T) {
	eachBackend(t, func(w *world) {
		wang := w.login("wang")
		w.exchange("wang", capacity, "把 T-4 删掉")
		wang.submit("/console/plans/click", "value", postedValue(w, wang.cards()[0], "confirm"), "form", "{}")
		w.sees("gao", "请你审批")
		w.settle()
		require.Empty(w, wang.listed("q=请你审批"))

		w.exchange("wang", direct, "把 T-3 改成 P0")
		confirmed := w.exchange("wang", direct, "确认")
		require.Equal(w, []string{confirmed}, wang.listed("q=已修改任务"), "news to the author is theirs to find")
	}, withConsole)
}

func TestAPressedButtonIsNamedByItsLabel(t *testing.T) {
	w := parallelWorld(t, withConsole)
	w.press("chen", w.ask("chen", capacity, "T-3 怎么样了"), "item_start")
	w.toggle("wang", w.ask("wang", capacity, "建个任务：甲；建个任务：乙"), "untick", 2)
	w.settle()
	operator := w.operator()
	require.Regexp(t, `(?s)Pressed Leave step 2 out.*Pressed Start`, operator.open("/console/turns").text())
	tried := operator.submit("/console/try", "person", "chen", "project", "1", "text", "T-3 改成进行中，再建个任务：整理评论\n[untick P-1 1]")
	require.Contains(t, tried.text(), "Pressed Leave step 1 out")
}

func TestACardWithSeveralCopiesIsDrawnOnce(t *testing.T) {
	w := parallelWorld(t, withConsole)
	lines := []string{"建个任务：整理评论", "截止改成周五", "确认"}
	var turns []string
	for _, line := range lines {
		turns = append(turns, w.exchange("chen", capacity, line))
	}
	zhou := w.login("zhou")
	cardsOn := func(p webPage) int { return strings.Count(p.html, `data-type="interactive"`) }
	for i, turn := range turns {
		require.Equal(t, 1, cardsOn(zhou.open(turnAt(turn))), lines[i])
	}
	require.Equal(t, 3, cardsOn(zhou.submit("/console/try", "person", "chen", "project", "1", "text", strings.Join(lines, "\n"))))
	require.Equal(t, "main_path", zhou.score(turns[2], "9.5"))
	require.Contains(t, zhou.open("/console/baseline/export/md").html, "**Final output**: 已新建任务")
	run, _ := zhou.runBaseline()
	require.Equal(t, 2, cardsOn(zhou.open(run)), "the old and the new")
}

func TestSavingOneLanguageKeepsTheEditInTheOther(t *testing.T) {
	w := parallelWorld(t, withConsole)
	zhou, gao := w.login("zhou"), w.login("gao")
	form := func(zh, en string, button ...string) []string {
		return append(button, "project", "1", "language", "zh", "shown", "来源：项目库", "text", zh, "language", "en", "shown", "Source: project library", "text", en)
	}
	refused := zhou.submit(footerText, form("依据：项目库", "From {nowhere}", "save", "zh")...)
	require.Equal(t, http.StatusUnprocessableEntity, refused.status)
	require.Regexp(t, `(?s)>依据：项目库</textarea>.*>From \{nowhere\}</textarea>`, refused.html)
	require.Contains(t, zhou.open("/console/wording/texts?changed=1&project=1").text(), "Texts: 0")

	zhou.must(footerText, form("依据：项目库", "From the library", "save", "zh")...)
	require.Contains(t, w.ask("chen", capacity, "What is overdue?").Text(), "From the library")
	gao.must(footerText, form("来源：项目库", "Out of the library", "save", "en")...)
	require.Contains(t, w.ask("chen", capacity, "有哪些任务").Text(), "依据：项目库", "gao's old page left that language alone")
	zhou.must(footerText, form("来源：项目库", "By the library", "restore", "zh")...)
	require.Regexp(t, `(?s)>来源：项目库</textarea>.*>By the library</textarea>`, zhou.open(footerText+"?project=1").html)
}

func TestAPlanThatIsCancelledAndSentInPiecesCountsOnceAsResent(t *testing.T) {
	w := parallelWorld(t, withConsole)
	both := func(n string) sim.Message {
		return w.ask("chen", capacity, "建个任务：甲"+n+"；建个任务：乙"+n)
	}
	alone := func(title string) { w.press("chen", w.ask("chen", capacity, "建个任务："+title), "cancel") }
	draft := both("1")
	w.advance(15 * time.Minute)
	w.press("chen", draft, "cancel")
	alone("别的事")
	alone("甲1")
	alone("乙1")

	w.press("chen", both("2"), "cancel")
	w.advance(11 * time.Minute)
	alone("甲2")
	w.press("chen", both("3"), "confirm")
	w.press("chen", w.ask("chen", capacity, twoUpdates), "confirm")
	w.settle()
	w.ask("chen", capacity, "T-3 标完成")
	w.settle()
	require.Contains(t, w.operator().open("/console/").text(), "Re-sent 25%")
}

func TestADeadLetterSaysWhomItAffects(t *testing.T) {
	eachBackend(t, func(w *world) {
		owner := w.login("he")
		draft := w.ask("wang", capacity, "把 T-4 删掉")
		w.settle()
		w.Inject(sim.Fault{API: sim.APIReply, Code: 230002, Times: 1})
		w.post("chen", capacity, "有哪些任务")
		w.settle()
		w.Inject(sim.Fault{API: sim.APISend, Code: 230013, Times: 2})
		w.press("wang", draft, "confirm")
		w.settle()
		w.Inject(sim.Fault{API: sim.APIReply, Code: 230002, Times: 1})
		w.post("sun", direct, "T-1 怎么样了")
		w.settle()
		page := w.operator().open("/console/dead-letters").text()
		require.Regexp(w, `Affects 孙可\s*\n`, page, "a direct chat is no group")
		for _, affected := range []string{"陈立 · the group of 测试产能警告", "高远 P-1", "林悦 P-1"} {
			require.Contains(w, page, "Affects "+affected)
		}
		require.Contains(w, owner.open("/console/dead-letters").text(), "Affects 陈立 · the group of project 1")
	}, withConsole)
}

// openConsole returns a browser of a small laptop's size, logged in on the way to a page.
func (w *world) openConsole(path string) page {
	p := openBrowser(w.T, w.url+path)
	p.do(chromedp.EmulateViewport(1366, 660))
	p.fill("[name=token]", consoleToken)
	p.click(".operator button")
	p.until(`document.querySelector(".top h1")`)
	return p
}

func TestAComplaintIsReviewedOnASmallLaptop(t *testing.T) {
	w := parallelWorld(t, withConsole)
	w.exchange("chen", capacity, "有哪些任务")
	w.exchange("chen", capacity, "答错了，少了一个")
	p := w.openConsole("/console/turns?down=1&q=任务&lang=en")
	p.click(".row.turn")
	p.fill("#score", "3")
	p.until(`document.querySelector("#review output").value === "Not admitted"`)
	p.fill("[name=should]", "全部列出")
	p.until(`document.querySelector("#review output").value === "Known failing"`)
	p.until(`scrollTo(0, 0) ?? [document.querySelector(".feedback")].every(e => {
		const box = e.getBoundingClientRect();
		return e.contains(document.elementFromPoint(box.x + 20, box.bottom - 5)) &&
			document.querySelector("#review").getBoundingClientRect().top >= document.querySelector(".chat").getBoundingClientRect().bottom;
	})`)
	p.click("#review .primary")
	p.shows("3.0 · Known failing")
	p.click("a.back")
	p.until(`document.querySelector("[name=q]")?.value === "任务" && document.querySelector("[name=down]").checked`)

	p.do(chromedp.Navigate(w.url + footerText))
	p.fill(`[data-language="zh"] textarea`, "依据：项目库")
	p.fill(`[data-language="en"] textarea`, "From the library")
	p.click(`[data-language="zh"] .primary`)
	p.until(`[...document.querySelectorAll("textarea")].map(e => e.defaultValue).join() === "依据：项目库,From the library"`)
}

// inView waits until the whole of an element is in the window.
func (p page) inView(selector string) {
	p.Helper()
	p.until(`[document.querySelector(` + strconv.Quote(selector) + `).getBoundingClientRect()].every(box => box.top >= 0 && box.bottom <= innerHeight)`)
}

func TestOnASmallLaptopARefusedReviewAndTheWholeMenuAreInView(t *testing.T) {
	w := parallelWorld(t, withConsole)
	turn := w.exchange("chen", capacity, "把 T-4 删掉")
	p := w.openConsole(turnAt(turn) + "?lang=en")
	p.inView(".side .links")
	w.login("zhou").score(turn, "3", "reason", "不该删")
	p.fill("#score", "9.5")
	p.click("#review .primary")
	p.shows("Nothing was saved")
	p.inView("#review [role=alert]")
}

func TestAnAcceptedResultLosesItsButtonsAtOnce(t *testing.T) {
	w := parallelWorld(t, withConsole)
	operator := w.operator()
	operator.score(w.exchange("chen", capacity, "有哪些任务"), "9.5")
	operator.must(footerText, "project", "1", "language", "zh", "text", "依据：项目库")
	run, _ := operator.runBaseline()
	p := w.openConsole(run + "?lang=en")
	p.until(`document.querySelectorAll('form[action*="/accept"]').length === 2`)
	p.click(".comparison button")
	p.until(`!document.querySelector('form[action*="/accept"]') && document.querySelector(".comparison .tag").innerText === "Accepted"`)
}

func TestTheButtonsOfTryItWork(t *testing.T) {
	w := parallelWorld(t, withConsole)
	p := w.openConsole("/console/try?person=chen&project=1&lang=en")
	p.fill("textarea", "把 T-4 删掉\n建个任务：试一下")
	p.click("#try .primary")
	p.until(`document.querySelectorAll(".split").length === 2`)
	p.click(`.split:nth-of-type(1) [data-action="confirm"]`)
	p.shows("请你审批")
	p.fill(`[data-presser="gao"] [name=reason]`, "还要用")
	p.click(`[data-presser="gao"] [data-action="reject"]`)
	p.until(`/高远[^]*Pressed[^]*还要用/.test(document.querySelector(".split:nth-of-type(4)")?.innerText)`)
	p.until(`[...document.querySelectorAll(".split:nth-of-type(1) button")].every(e => e.disabled)`)
	require.Zero(t, w.effects())
	require.Equal(t, http.StatusUnprocessableEntity, w.operator().submit("/console/try", "text", "[confirm @nobody]").status)
}
