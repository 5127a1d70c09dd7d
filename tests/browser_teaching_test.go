package tests

import (
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
)

// pickOption picks, in the last pick-list that matches, the option that starts with these words.
func (p page) pickOption(selector, words string) {
	p.Helper()
	p.until("[...document.querySelectorAll(" + strconv.Quote(selector) + ")].slice(-1).some(e => e.checkVisibility() && [...e.options].some(o => o.text.startsWith(" +
		strconv.Quote(words) + ") && (o.selected = true, e.dispatchEvent(new Event('input', {bubbles: true})))))")
}

func TestAnUnknownWordIsTaughtFromTheQueueAndThenUnderstood(t *testing.T) {
	t.Parallel()
	p := openDemo(t)
	p.become("ou_chen", capacity)
	p.say("把 T-3 核销了")
	p.shows("T-3 核销」")
	p.say("答错了，核销就是做完了")
	p.until(`[...document.querySelectorAll(".lark-bubble")].at(-1).innerText.includes("评审")`)

	p.do(chromedp.Navigate(p.url + "console/review?lang=en"))
	p.shows("核销就是做完了")
	p.fill("#score", "3")
	p.pickOption("[name=operations]", "Changing the task")
	p.pickOption(`[name="slot.task"]`, "T-3 失败用例自动归因")
	p.pickOption(`[name="slot.status"]`, "done")
	p.pickOption("[name=level]", "Show a draft")
	p.click(".teaches")

	p.until(`document.querySelector("#word")?.value === "核销" && document.querySelector('[name="slot.status"]').value === "done"`)
	p.pickOption("[name=meaning]", "Delete")
	p.click("[value=preview]")
	p.until(`document.querySelector('[data-result="differs"]')`)
	p.pickOption("[name=meaning]", "Mark as done")
	p.until(`!document.querySelector("[value=save]")`)
	p.click("[value=preview]")
	p.until(`document.querySelector('[data-result="matches"]') && document.querySelector(".preview-of-lesson").innerText.includes("修改任务：T-3")`)
	p.click("[value=save]")

	p.until(`document.querySelector('.comparison[data-finding="fixed"] h3')?.innerText === "把 T-3 核销了"`)
	p.until(`!document.querySelector('[data-finding="behaviour"], [data-finding="broken"]')`)
	p.click(".promote button")
	p.shows("Promoted")
	p.do(chromedp.Navigate(p.url + "console/baseline?verdict=contract"))
	p.shows("把 T-3 核销了")

	p.do(chromedp.Navigate(p.url + "?lang=zh#user=ou_wang&chat=" + capacity))
	p.until(`document.body.dataset.viewer === "ou_wang" && document.body.dataset.openChat === "` + capacity + `"`)
	p.say("T-14 可以核销了")
	p.shows("修改任务：T-14")
	p.click(`[data-action="confirm"]`)
	p.until(`/已修改.*T-14/.test(document.body.innerText)`)
}
