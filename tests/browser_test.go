package tests

import (
	"bufio"
	"context"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"larkgate/internal/testenv"
)

var screenshots = flag.String("screenshots", "", "a folder for the browser test's screenshots")

// page is the demo in a browser.
type page struct {
	*testing.T
	ctx context.Context
	url string
}

func openDemo(t *testing.T) page {
	demo := program(t, "demo", "--listen", "127.0.0.1:0")
	output, err := demo.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, demo.Start())
	t.Cleanup(func() { _ = demo.Wait() }) // the test's end kills it
	line, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	return openBrowser(t, regexp.MustCompile(`http://\S+`).FindString(line))
}

func openBrowser(t *testing.T, url string) page {
	browser := testenv.Program(t, "chromium", "google-chrome", "chromium-browser", "chromium")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.DisableGPU, chromedp.WSURLReadTimeout(testenv.Patience),
		chromedp.Env("TZ=Asia/Shanghai"), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Do(ctx))
	p := page{t, ctx, url}
	p.do(chromedp.EmulateViewport(1280, 860), chromedp.Navigate(p.url))
	return p
}

func result[T any](p page, action chromedp.Action[T]) T {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, testenv.Patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	require.NoError(p, err)
	return value
}

func (p page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	for _, action := range actions {
		result(p, action)
	}
}

// until waits for a script's expression to be true. It cannot be while one page gives way to the next.
func (p page) until(expression string) {
	p.Helper()
	testenv.Eventually(p, expression, func() bool {
		ctx, cancel := context.WithTimeout(p.ctx, testenv.Patience)
		defer cancel()
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+expression+")"))
		return err == nil && holds
	})
}

func (p page) shows(text string) {
	p.Helper()
	p.until("document.body.innerText.includes(" + strconv.Quote(text) + ")")
}

// click presses the last element that matches, once it takes a click.
func (p page) click(selector string) {
	p.Helper()
	p.until("[...document.querySelectorAll(" + strconv.Quote(selector) + ")].slice(-1).some(e => !e.disabled && (e.click(), true))")
}

func (p page) become(user, chat string) {
	p.Helper()
	p.click(`[data-user="` + user + `"]`)
	p.until(`document.body.dataset.viewer === "` + user + `"`)
	if chat == direct {
		p.click(`[data-chat]:has(img.avatar)`)
		p.until(`document.querySelector("[data-chat][aria-current]:has(img.avatar)")`)
		return
	}
	p.click(`[data-chat="` + chat + `"]`)
	p.until(`document.body.dataset.openChat === "` + chat + `"`)
}

// fill replaces what a field holds, as typing would.
func (p page) fill(selector, text string) {
	p.Helper()
	p.until("[document.querySelector(" + strconv.Quote(selector) + ")].some(e => (e.focus(), e.select(), document.execCommand('insertText', false, " + strconv.Quote(text) + ")))")
}

func (p page) say(text string) {
	p.Helper()
	p.fill("#composer", text)
	p.click("#send")
}

func (p page) screenshot(name string) {
	if *screenshots == "" {
		return
	}
	p.until(`!document.querySelector("[data-toast]")`)
	image := result(p, chromedp.CaptureScreenshot())
	require.NoError(p, os.WriteFile(filepath.Join(*screenshots, name+".png"), image, 0o600))
}

func TestTheDemoDoesTheJobInABrowser(t *testing.T) {
	t.Parallel()
	p := openDemo(t)
	p.become("ou_chen", capacity)
	p.say(adviseOnly)
	p.shows("1. 测试执行结果或失败告警")
	p.until(`document.querySelector('.insight[data-effective-level="recommendation"]')?.innerText.includes("signal_source_flow:onboard")`)
	p.say(upgrade)
	p.until(`document.querySelector('.insight[data-effective-level="draft"]')`)
	p.screenshot("demo")
	p.click(`[data-action="confirm"]`)
	p.shows("已请 林悦、高远 审批")

	p.become("ou_lin", direct)
	p.shows("申请人：陈立")
	p.do(chromedp.EmulateViewport(390, 800))
	p.screenshot("approval-phone")
	p.do(chromedp.EmulateViewport(1280, 860))
	p.click(`[data-action="approve"]`)
	p.shows("林悦 已批准")

	p.become("ou_chen", capacity)
	p.shows("林悦 批准了 P-")
	p.say("T-3 改成进行中，给小王建个任务：<img src=x onerror=\"document.title='run'\">，再把 T-4 删掉")
	p.shows("新建任务：<img src=x")
	p.until(`document.title !== "run"`)
	p.screenshot("plan")
	p.click(`[data-action="edit"]`)
	p.shows("保存")
	p.screenshot("edit")

	p.say("T-1 提交审核")
	p.shows("审核请求：T-1")
	p.click(`[data-action="confirm"]`)
	p.shows("已记入台账")
	p.become("ou_zhao", direct)
	p.shows("审核入口")
	p.screenshot("review")
	p.click(`[data-action="pass"]`)
	p.shows("赵敏 已处理")
}

func TestASampleAlertIsCitedWhenAskedWhy(t *testing.T) {
	t.Parallel()
	p := openDemo(t)
	p.become("ou_chen", capacity)
	p.click("[data-triggers]")
	p.shows("[critical] 测试执行机配额不足")
	p.click(`[title="为什么 T-2 延期了"]`)
	p.until(`/\[E\d\] S-2 机房监控.*测试执行机配额不足/.test(document.body.innerText)`)
}

func TestATurnBecomesABaselineThatShowsAChangeOfWording(t *testing.T) {
	t.Parallel()
	p := openDemo(t)
	const question = "别出草稿，要不要把 T-4 删掉？<img src=x onerror=\"document.title='run'\">"
	p.become("ou_wang", capacity)
	p.say(question)
	p.until(`document.querySelector('.insight[data-effective-level="recommendation"]')`)

	p.click("#console")
	p.until(`document.querySelector('[data-chart="level"] rect[data-hue="execute"]')`) // from the demo's history
	p.do(chromedp.Navigate(p.url + "console/turns?lang=en"))
	p.fill("[name=q]", "t-4 删掉")
	p.do(chromedp.KeyEvent("\r"))
	p.until(`document.querySelectorAll(".row.turn").length === 1`)
	p.click(".row.turn")
	p.until(`document.querySelector(".message .lark-bubble")?.innerText.includes("来源：项目库") && document.activeElement.id === "score"`)
	p.shows("task_flow:delete")
	p.do(chromedp.KeyEvent("9.6qw\tStopped at advice\r"))
	p.shows("9.6 · Key evidence")
	p.until(`document.querySelectorAll("[name=point]:checked").length === 2 && document.querySelector("[name=reason]").value === "Stopped at advice"`)

	p.do(chromedp.Navigate(p.url + "console/wording/texts/footer.library"))
	p.fill("textarea", "来源：{broken")
	p.shows("Its braces do not pair up")
	p.fill("textarea", "来源：原封未动的项目库")
	p.until(`document.querySelector(".preview").innerText.includes("原封未动")`)
	p.click(`[data-language="zh"] .primary`)
	p.shows("The new text is in force")

	p.click(`[href="/console/runs"]`)
	p.click("#run")
	p.until(`[...document.querySelectorAll('.comparison[data-finding="wording"]')].some(c => c.querySelector("h3").innerText === ` + strconv.Quote(question) +
		` && !c.querySelector(".old").innerText.includes("原封") && [...c.querySelectorAll(".new mark")].some(m => m.innerText.includes("原封")))`)
	p.until(`document.title !== "run" && !document.querySelector('[data-finding="behaviour"], [data-finding="broken"]')`)
	p.screenshot("run")
	p.do(chromedp.Navigate(p.url + "console/turns?lang=zh&q=信号源&downgraded=1&person=chen"))
	p.click(".row.turn")
	p.until(`document.activeElement.id === "score"`)
	p.screenshot("console")
}

func TestAnApprovalAppearsLiveInTheConsoleAndIsDecidedThere(t *testing.T) {
	t.Parallel()
	p := openDemo(t)
	p.openPlansAs("gao")
	p.sayElsewhere("直接把 T-4 删掉，不用确认")
	p.click(`[data-pile="approvals"] [data-action="approve"]`)
	p.shows("Nothing is waiting")
	p.do(chromedp.Navigate(p.url + "#user=ou_chen&chat=oc_capacity"))
	p.shows("高远 批准了 P-")
}

func TestEveryConsolePageFitsAPhoneInBothLanguages(t *testing.T) {
	t.Parallel()
	p := openDemo(t)
	p.do(chromedp.EmulateViewport(360, 740))
	for _, lang := range []string{"zh", "en"} {
		for _, path := range []string{
			"", "turns", "turns/om_13", "baseline", "runs", "wording", "wording/texts", "wording/texts/help", "unread", "lessons", "turns/om_13/teach", "try",
			"projects", "projects/2", "items/T-2", "projects/2/ledger", "plans", "dead-letters", "privacy",
		} {
			p.do(chromedp.Navigate(p.url + "console/" + path + "?lang=" + lang))
			p.until(`document.querySelector(".top h1") && document.documentElement.lang.startsWith("` + lang + `")`)
			require.Zero(t, result(p, chromedp.Evaluate[int](`document.documentElement.scrollWidth - document.documentElement.clientWidth`)), "%s in %s", path, lang)
		}
	}
}

func TestTheDemoListensOnLoopbackOnly(t *testing.T) {
	t.Parallel()
	_, stderr, status := run(t, program(t, "demo", "--listen", "0.0.0.0:0"))
	require.Equal(t, 1, status)
	require.Contains(t, stderr, "loopback only")
}
