package tests

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
)

func (p page) composerHolds(text string) {
	p.Helper()
	p.until(`document.querySelector("#composer").value === ` + strconv.Quote(text))
}

// onLaptopAndPhone checks that the page fits both, and takes a screenshot of each.
func (p page) onLaptopAndPhone(name string) {
	p.Helper()
	for _, size := range [][2]int64{{390, 800}, {1366, 660}} {
		p.do(chromedp.EmulateViewport(size[0], size[1]))
		p.until(`document.documentElement.scrollWidth <= innerWidth && document.querySelector("#timeline").clientHeight > innerHeight / 2`)
		p.until(`(t => t.scrollTop = t.scrollHeight)(document.querySelector("#timeline"))`)
		p.screenshot(fmt.Sprint(name, "-", size[0]))
	}
}

func TestTheEnglishDemoSpeaksEnglish(t *testing.T) {
	t.Parallel()
	p := openDemo(t)
	p.become("ou_chen", capacity)
	p.click(`[data-suggestion="0"]`)
	p.shows("1. 测试执行结果或失败告警")
	p.click(`[data-suggestion="1"]`)
	p.shows("草稿待确认")
	p.onLaptopAndPhone("chinese")

	p.click("#language")
	p.until(`/^[ -~]+$/.test([...document.querySelectorAll("[data-suggestion]")].map(e => e.textContent + e.title.replace(/@\S+|…/g, "")).join())`)
	p.click(`[data-action="confirm"]`) // of a card in Chinese
	p.until(`document.querySelector("[data-toast]")?.innerText.includes("approve")`)

	p.until(`(document.querySelector("#timeline").scrollTop = 0) === 0`)
	p.say("Please delete T-3")
	p.shows("Delete task")
	p.until(`(t => t.scrollHeight - t.scrollTop - t.clientHeight < 2)(document.querySelector("#timeline"))`)
	p.onLaptopAndPhone("english")
	p.click(`[data-action="confirm"]`)
	p.become("ou_lin", direct)
	p.shows("Delete task") // though the sample history has her write Chinese
	p.onLaptopAndPhone("english-approval")

	p.become("ou_chen", capacity)
	p.click(`[data-suggestion][title^="Sum this up"]`)
	p.shows("needs a model")
}

func TestTheDemoKeepsUnsentTextForItsAuthorAndSaysWhenItIsOutOfReach(t *testing.T) {
	t.Parallel()
	p := openDemo(t)
	p.become("ou_chen", capacity)
	p.fill("#composer", "还没写完")
	p.become("ou_wang", capacity)
	p.composerHolds("")
	p.become("ou_chen", stream)
	p.composerHolds("")
	p.become("ou_chen", capacity)
	p.composerHolds("还没写完")

	p.until(`window.fetch = () => Promise.reject(new TypeError("Failed to fetch"))`)
	p.click("#send")
	p.until(`document.querySelector("[data-toast]")?.innerText.startsWith("连不上演示服务")`)
	p.composerHolds("还没写完")
	p.click("#language")
	p.click("#send")
	p.until(`document.querySelector("[data-toast]")?.innerText.startsWith("The demo cannot be reached")`)
}
