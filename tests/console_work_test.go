package tests

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/store"
)

const markup = `<img src=x onerror="document.title='run'">`

// sampleTask is the n-th of any number of fictional tasks in project 1.
func sampleTask(n int) project.Item {
	const today = project.Date("2026-12-23")
	return project.Item{
		ID: project.ItemID(fmt.Sprint("T-", n)), Project: 1, Kind: project.Task, Title: fmt.Sprintf("%s（第 %d 批）", []string{"清理过期镜像", "补齐登录用例", "修复排队统计"}[n%3], n),
		Status: project.Statuses[n%5], Assignee: []chat.PersonID{"wang", "chen", "sun", ""}[n%4], Priority: []project.Priority{"P0", "P1", ""}[n%3],
		Type: []project.Type{project.Bug, "", "", "", "", "", project.Bug}[n%7], Due: today.Plus(n%11 - 6), Created: today.Plus(-n % 2),
		Labels: [][]string{{"后端", "a,b"}, {"empty"}, nil}[n/2%3], Milestone: []string{"Sprint 7", "SPRINT 7", "Sprint 8", ""}[n/3%4],
	}
}

// addWork gives project 1 milestones, T-10 with all that a task can have, and T-100 to T-219.
func (w *world) addWork() {
	w.changeProject(1, func(p *project.Project) {
		p.Milestones = []project.Milestone{
			{Name: "Sprint 6", Start: "2026-11-30", Due: "2026-12-13"}, {Name: "Sprint 7", Start: "2026-12-14", Due: "2026-12-27"}, {Name: "Sprint 8", Start: "2026-12-28", Due: "2027-01-10"},
		}
	})
	items := []project.Item{
		{
			ID: "T-10", Project: 1, Kind: project.Task, Title: "排队告警误报 " + markup, Note: "夜间批量任务触发误报。\n" + markup, Status: project.Doing, Assignee: "wang",
			Type: project.Bug, Priority: "P0", Due: "2026-12-21", Labels: []string{"告警", "<b>后端</b>"}, Parent: "R-1", DependsOn: []project.ItemID{"T-2", "T-5", "T-7"},
			Milestone: "Sprint 7", Values: action.Slots{project.EstimateSlot: "3"}, Evidence: []string{"https://git.example.com/pull/7", "javascript:alert(1)"},
		},
		{ID: "T-11", Project: 1, Kind: project.Task, Title: "过滤夜间批量任务", Status: project.Done, Parent: "T-10"},
		{ID: "T-12", Project: 1, Kind: project.Task, Title: "告警上线", Status: project.Todo, DependsOn: []project.ItemID{"T-10"}},
		{ID: "T-13", Project: 3, Kind: project.Task, Title: "发放调薪", Status: project.Todo, DependsOn: []project.ItemID{"T-10"}},
	}
	for n := 100; n < 220; n++ {
		items = append(items, sampleTask(n))
	}
	require.NoError(w, w.gateway.Store.Write(w.Context(), func(tx *store.Tx) (err error) {
		for i := 0; err == nil && i < len(items); i++ {
			err = tx.SaveItem(w.Context(), &items[i], project.Origin{At: w.now(), Via: project.ViaImport})
		}
		return err
	}))
}

// matches returns what the pattern's group holds, wherever the page has it.
func (p webPage) matches(pattern string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(p.html, -1) {
		found = append(found, html.UnescapeString(match[1]))
	}
	return found
}

func (p webPage) items() []string { return p.matches(`data-item="([^"]+)"`) }

// section returns the part of the page that has this attribute.
func (p webPage) section(attribute string) webPage {
	_, rest, _ := strings.Cut(p.html, attribute)
	p.html, _, _ = strings.Cut(rest, "</section>")
	return p
}

// allItems follows a list through its pages.
func (v *visitor) allItems(path string) (ids []string) {
	for {
		page := v.open(path)
		ids = append(ids, page.items()...)
		next := page.matches(`href="([^"]+)">Next<`)
		if next == nil {
			return ids
		}
		path = strings.Split(path, "?")[0] + next[0]
	}
}

func asking(words string) string { return "/console/projects/1?q=" + url.QueryEscape(words) }

func TestTheConsoleListsWhatTheChatDoes(t *testing.T) {
	w := parallelWorld(t, withConsole)
	w.addWork()
	chen := w.login("chen")
	for _, words := range []string{"小王逾期的P0 bug", "overdue P0 bugs", "逾期的 P0 bug", "我的任务", "所有任务", "最早到期的3个任务", "有哪些需求", "孙可取消的P3任务"} {
		m := w.post("chen", capacity, words)
		reply := w.answerTo(m).Text()
		heading := chen.open(asking(words) + "&lang=" + string(w.trace(m).Lang)).matches(`data-total="\d+">([^<]+)`)
		require.Len(t, heading, 1, words)
		require.Contains(t, reply, heading[0])
		require.Equal(t, fmt.Sprint(w.trace(m).Items), fmt.Sprint(chen.allItems(asking(words)+"&lang=en")), words)
	}

	picked := "/console/projects/1?assignee=wang&due=overdue&priority=P0&type=bug"
	require.Equal(t, []string{"T-10", "T-132"}, chen.open(picked).items()[:2])
	require.Equal(t, chen.open(picked).items(), chen.open(asking("小王的bug")+"&due=overdue&priority=P0&status=").items())
	require.Equal(t, []string{"bug", "wang", "overdue", "P0"}, chen.open(picked).matches(`value="([^"]+)" selected`))
	require.Equal(t, "T-3", chen.open("/console/projects/1?sort=-due").items()[0])
	require.Equal(t, []string{"T-4"}, chen.open(asking("T-4")).items())
	require.Contains(t, chen.open("/console/projects/1?parent=R-1").html, `value="R-1" checked data-submits>Parent is R-1<`, "the form keeps what it has no list for")
	require.Contains(t, chen.open("/console/projects/1?all=1&from=9999").text(), "101 to 127 of 127")

	require.NotContains(t, chen.open(picked).html, `<option value="8">`)
	w.exchange("chen", capacity, "直接把 T-1 估点改成 8")
	require.Contains(t, chen.open(picked).html, `<option value="8">`, "the pick-lists follow a change")
}

func TestTheConsoleListsNothingForWhatItCannotRead(t *testing.T) {
	w := parallelWorld(t, withConsole)
	chen := w.login("chen")
	for path, says := range map[string]string{
		asking("小王的紫色任务"):                                           "Could not understand “紫色”",
		asking(markup):                                              "so nothing is listed",
		asking("你好"):                                                "Could not understand “你好”",
		asking("直接把T-2标完成"):                                         "Nothing was changed",
		asking("谁比较有空"):                                             "not a list on this page",
		asking("任务和信号源都列一下"):                                        "one at a time",
		asking("直播复盘有哪些任务"):                                         "other projects",
		asking("T-7"):                                               "T-7",
		asking(strings.Repeat("多", 201)):                            "200",
		"/console/projects/1?due=tomorrow":                          "“tomorrow” is not a condition that Due can take",
		"/console/projects/1?due=between:2026-12-01":                "is not a condition that Due can take",
		"/console/projects/1?sort=note":                             "cannot be sorted by “note”",
		"/console/projects/1?items=people":                          "“people” is not a kind of item",
		"/console/projects/1?" + strings.Repeat("status=todo&", 21): "at most 20 conditions",
	} {
		page := chen.open(path)
		require.Contains(t, strings.Join(page.matches(`role="alert">([^<]+)`), ""), says, path)
		require.Empty(t, page.items(), path)
		require.NotRegexp(t, `data-total|<img src=x|调薪|评论关键词`, page.html, path)
	}
	require.Contains(t, w.operator().open(asking("我的任务")).text(), "The console token is nobody")
	search := chen.open(asking("配额")).matches(`href="([^"]+)">Search titles`)
	require.Equal(t, []string{"T-2"}, chen.open(search[0]).items())
	require.Empty(t, chen.cards())
	w.settle()
	require.Zero(t, w.effects())
}

func TestEveryCountInTheConsoleLeadsToThatManyItems(t *testing.T) {
	w := parallelWorld(t, withConsole)
	w.addWork()
	lin, checked := w.login("lin"), map[string]int{}
	for _, path := range []string{
		"/console/", "/console/projects", "/console/projects/1?view=board", "/console/projects/1?view=board&all=1&labels=is:empty",
		"/console/projects/1?view=board&status=doing", "/console/projects/1?view=board&items=requirement", asking("最早到期的30个任务") + "&view=board",
		asking("按负责人统计任务"), asking("按标签统计任务") + "&labels=后端", asking("按状态统计任务"), "/console/items/T-10", "/console/items/R-1",
	} {
		page := lin.open(path)
		require.NotContains(t, page.html, `role="alert"`, path)
		links, counts := page.matches(`href="([^"]+)" data-count`), page.matches(`data-count="(\d+)"`)
		require.NotEmpty(t, links, path)
		for i, link := range links {
			if _, seen := checked[link]; !seen {
				checked[link] = len(lin.allItems(link))
			}
			require.Equal(t, counts[i], strconv.Itoa(checked[link]), "%s on %s", link, path)
		}
	}
	require.Greater(t, len(checked), 40)
	require.Contains(t, lin.open("/console/projects/1").section(`id="milestones"`).text(), "Sprint 7 Current")
	require.Equal(t, []string{"todo", "doing", "blocked"}, lin.open("/console/projects/1?view=board").matches(`data-column="(\w+)"`))
	require.Contains(t, lin.open("/console/projects/1?view=board&all=1").section(`data-column="done"`).text(), "See all 26")
}

func TestAnItemsPageShowsItAllToMembersOnly(t *testing.T) {
	eachBackend(t, func(w *world) {
		w.addWork()
		w.press("wang", w.ask("wang", capacity, "T-10 提交审核"), "confirm")
		w.settle()
		chen := w.login("chen")
		page := chen.open("/console/items/t-10")
		for _, text := range []string{"排队告警误报 " + markup, "夜间批量任务触发误报。\n" + markup, "<b>后端</b>", "Estimate3", "Creatednot recorded", "Sprint 7 Current"} {
			require.Contains(w, page.text(), text)
		}
		for _, field := range project.Fields {
			if field.On != nil {
				require.Contains(w, page.html, `data-field="`+string(field.Slot)+`"`)
			}
		}
		for relation, id := range map[string]string{"parent": "R-1", "parent_of": "T-11", "depends_on": "T-2", "depends_on_of": "T-12"} {
			require.Equal(w, []string{id}, page.section(`data-relation="`+relation+`"`).items())
		}
		require.Equal(w, []string{"https://git.example.com/pull/7"}, page.section(`data-field="evidence"`).matches(`href="([^"]+)"`))
		require.Regexp(w, `王小川 → .*赵敏`, page.section(`id="hand-offs"`).text())

		// T-5 is in chen's other project, and T-7 and T-13 are in one that is not his.
		require.Contains(w, page.html, `<a href="/console/items/T-5">T-5</a>`)
		require.NotRegexp(w, `评论关键词|调薪|T-13|items/T-7|<img src=x`, page.html)
		for _, id := range []string{"T-7", "T-999", "S-1"} {
			require.Equal(w, http.StatusNotFound, chen.status("/console/items/"+id))
		}
		require.Equal(w, http.StatusNotFound, w.login("he").status("/console/items/T-10"))
		w.changeProject(1, func(p *project.Project) { p.Revoke("chen", "developer") })
		require.Equal(w, http.StatusNotFound, chen.status("/console/items/T-10"))
	}, withConsole)
}

func (w *world) commentOn(id project.ItemID, by chat.PersonID, text string) {
	item := *w.library(1).Item(id)
	require.NoError(w, w.gateway.Store.Write(w.Context(), func(tx *store.Tx) error {
		return tx.AddComment(w.Context(), item, text, project.Origin{By: by, At: w.now()})
	}))
}

func TestAnItemsHistoryLinksOnlyToWhatTheViewerMaySee(t *testing.T) {
	eachBackend(t, func(w *world) {
		inGroup := w.exchange("chen", capacity, "直接把 T-3 改成进行中")
		inDirect := w.exchange("wang", direct, "直接把 T-3 改成阻塞")
		w.commentOn("T-3", "sun", markup)
		plans := []string{"/console/plans/P-1", "/console/plans/P-2"}
		for user, c := range map[string]struct {
			v     *visitor
			links []string
		}{
			"chen": {w.login("chen"), []string{plans[0], turnAt(inGroup)}}, "wang": {w.login("wang"), []string{plans[1], turnAt(inDirect)}},
			"an admin": {w.login("lin"), []string{turnAt(inGroup)}}, "a member": {w.login("zhao"), nil}, "the operator": {w.operator(), []string{plans[0], turnAt(inGroup)}},
		} {
			history := c.v.open("/console/items/T-3").section(`id="history"`)
			require.Regexp(w, `(?s)孙可 commented.*`+regexp.QuoteMeta(markup)+`.*王小川 changed it.*in progress → blocked.*陈立 changed it.*to do → in progress`, history.text())
			require.NotContains(w, history.html, "<img")
			require.Equal(w, c.links, history.matches(`href="([^"]+)"`), user)
			for _, path := range append(plans, turnAt(inGroup), turnAt(inDirect)) {
				require.Equal(w, slices.Contains(c.links, path), c.v.status(path) == http.StatusOK, "%s: %s", user, path)
			}
		}
	}, withConsole)
}

func TestASharedLinkOpensAfterLoggingIn(t *testing.T) {
	w := parallelWorld(t, withConsole)
	var v *visitor
	for _, path := range []string{"/console/items/T-2", asking("逾期的任务"), "/console/turns/om_1?queue=rest-1", "/console/turns?down=1", "/console/runs/3", "/console/?days=7"} {
		v = w.stranger()
		require.Equal(t, http.StatusSeeOther, v.status(path))
		require.Equal(t, path, v.must("/console/login", "token", consoleToken))
	}
	require.Equal(t, "/console/", v.must("/console/login", "token", consoleToken), "only once")
	expired := w.stranger()
	expired.headers["Referer"] = w.url + "/console/turns/om_1"
	require.Equal(t, http.StatusUnauthorized, expired.submit("/console/turns/om_1/review", "score", "9").status)
	require.Equal(t, "/console/turns/om_1", expired.must("/console/login", "token", consoleToken), "a form leads back to its page")
	for _, outside := range []string{
		"//elsewhere.example.com", "https://elsewhere.example.com/console/", "/console/items/../../healthz", `/console/..\..\elsewhere.example.com`, "/console/.\t./x",
	} {
		v.headers["Cookie"] = "larkgate_next=" + url.QueryEscape(outside)
		require.Equal(t, "/console/", v.must("/console/login", "token", consoleToken))
	}
}

func TestATaskIsFoundAndOpenedInABrowser(t *testing.T) {
	w := parallelWorld(t, withConsole)
	w.addWork()
	p := openBrowser(t, w.url+"/console/login?lang=en&code="+w.loginCode("chen"))
	p.click("form button")
	p.click(`.side [href="/console/projects"]`)
	p.click(`[href="/console/projects/1?due=overdue"]`)
	p.fill("[name=q]", "小王的bug")
	p.do(chromedp.KeyEvent("\r"))
	p.shows("Type is bug")
	p.until(`[document.querySelector("[name=priority]")].some(e => (e.value = "P0", e.dispatchEvent(new Event("change"))))`)
	p.until(`decodeURIComponent(location.search) === "?q=小王的bug&due=overdue&priority=P0"`)

	const fits = ` && document.documentElement.scrollWidth === document.documentElement.clientWidth && document.title !== "run"`
	p.do(chromedp.EmulateViewport(390, 800))
	p.click(`.switch [href*="view=board"]`)
	p.until(`document.querySelector('[data-column="doing"] [data-item="T-10"]')` + fits)
	p.click(`[data-item="T-10"]`)
	p.until(`document.querySelector("h1").innerText.includes("排队告警误报 <img")` + fits)
}
