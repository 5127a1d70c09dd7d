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
}

func openDemo(t *testing.T) page {
	browser := testenv.Program(t, "chromium", "google-chrome", "chromium-browser", "chromium")
	demo := program(t, "demo", "--listen", "127.0.0.1:0")
	output, err := demo.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, demo.Start())
	t.Cleanup(func() { _ = demo.Wait() }) // the test's end kills it
	line, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.DisableGPU, chromedp.WSURLReadTimeout(testenv.Patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Do(ctx))
	p := page{t, ctx}
	p.do(chromedp.EmulateViewport(1280, 860), chromedp.Navigate(regexp.MustCompile(`http://\S+`).FindString(line)))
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

// until waits for a script's expression to be true.
func (p page) until(expression string) {
	p.Helper()
	testenv.Eventually(p, expression, func() bool { return result(p, chromedp.Evaluate[bool]("Boolean("+expression+")")) })
}

func (p page) shows(text string) {
	p.Helper()
	p.until("document.body.innerText.includes(" + strconv.Quote(text) + ")")
}

// click presses the last element that matches, once there is one.
func (p page) click(selector string) {
	p.Helper()
	p.until("[...document.querySelectorAll(" + strconv.Quote(selector) + ")].slice(-1).some(e => (e.click(), true))")
}

func (p page) become(user, chat string) {
	p.Helper()
	p.click(`[data-user="` + user + `"]`)
	p.until(`document.body.dataset.viewer === "` + user + `"`)
	if chat == direct {
		p.click(`[data-chat]:has(img.avatar)`)
		return
	}
	p.click(`[data-chat="` + chat + `"]`)
	p.until(`document.body.dataset.openChat === "` + chat + `"`)
}

func (p page) say(text string) {
	p.Helper()
	p.until("(document.querySelector('#composer').focus(), document.execCommand('insertText', false, " + strconv.Quote(text) + "))")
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
	p.shows("林悦 批准了 P-1")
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
	p.shows("M-1 已记入台账")
	p.become("ou_zhao", direct)
	p.shows("审核入口")
	p.screenshot("review")
	p.click(`[data-action="pass"]`)
	p.shows("赵敏 已处理")
}

func TestTheDemoListensOnLoopbackOnly(t *testing.T) {
	t.Parallel()
	_, stderr, status := run(t, program(t, "demo", "--listen", "0.0.0.0:0"))
	require.Equal(t, 1, status)
	require.Contains(t, stderr, "loopback only")
}
