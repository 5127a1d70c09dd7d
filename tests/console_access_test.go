package tests

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/auth"
	"larkgate/internal/chat"
	"larkgate/internal/console"
	"larkgate/internal/project"
	"larkgate/internal/sim"
	"larkgate/internal/sim/cardjson"
	"larkgate/internal/store"
)

func (w *world) changeProject(id project.ID, change func(*project.Project)) {
	require.NoError(w, w.gateway.Store.Write(w.Context(), func(tx *store.Tx) error {
		p, err := tx.Project(w.Context(), id)
		if err != nil {
			return err
		}
		change(&p)
		return tx.SaveProject(w.Context(), &p)
	}))
}

func (w *world) resign(id chat.PersonID) {
	require.NoError(w, w.gateway.Store.Write(w.Context(), func(tx *store.Tx) error {
		return tx.SavePerson(w.Context(), chat.Person{ID: id, OpenID: "ou_" + chat.OpenID(id), Left: true})
	}))
}

func TestEveryConsoleRouteRefusesEachKindOfOutsider(t *testing.T) {
	eachBackend(t, func(w *world) {
		// All that is to be kept from outsiders is project 2's, and holds these words.
		const secret = "绝密计划"
		w.changeProject(2, func(p *project.Project) { p.Revoke("chen", "developer") })
		turn := w.exchange("wang", stream, "建个任务："+secret)
		lin := w.login("lin")
		lin.score(turn, "9.5", "reason", secret)
		run, _ := lin.runBaseline()
		w.exchange("wang", stream, "答错了 "+secret)

		expired := w.login("zhou")
		w.advance(auth.SessionLife + time.Minute)
		resigned, loggedOut, forger, holder := w.login("zhao"), w.login("lin"), w.stranger(), w.stranger()
		w.resign("zhao")
		loggedOut.headers["Cookie"] = sessionOf(loggedOut)
		loggedOut.must("/console/logout")
		forger.headers["Cookie"] = "larkgate_session=" + w.loginCode("lin") // a link's code is no session
		holder.headers["Cookie"] = "larkgate_session=" + regexp.MustCompile(`lg_\w+`).FindString(w.ask("lin", direct, "/token").Text())

		fill := strings.NewReplacer("{$}", "", "{turn}", turn, "{run}", strings.TrimPrefix(run, "/console/runs/"), "{key}", "help", "{project}", "2", "{item}", "T-5", "{plan}", "P-1", "{letter}", "1", "{format}", "jsonl")
		form := []string{"score", "1", "rating", "up", "person", "wang", "sure", "1", "language", "xx", "value", "{}", "form", "{}", "project", "2", "text", "有哪些任务"}
		for name, nobody := range map[string]*visitor{
			"a stranger": w.stranger(), "an expired session": expired, "someone who resigned": resigned, "a session that logged out": loggedOut,
			"a link as a cookie": forger, "an API token as a cookie": holder,
		} {
			for _, route := range append(console.Routes(), console.Route{Method: http.MethodGet, Path: "/console/no-such-page", Needs: console.Member}) {
				page := nobody.call(route.Method, fill.Replace(route.Path), form...)
				require.NotRegexp(w, secret+`|直播复盘|林悦|data-csrf`, page.html, "%s: %s", name, route.Path)
				switch {
				case route.Needs == console.Anyone:
				case route.Method == http.MethodGet:
					require.Equal(w, "/console/login", page.header.Get("Location"), "%s: %s", name, route.Path)
				default:
					require.Equal(w, http.StatusUnauthorized, page.status, "%s: %s", name, route.Path)
				}
			}
		}

		for user, standing := range map[string]console.Access{"chen": console.Member, "gao": console.Reviewer, "he": console.Owner} {
			outsider := w.login(user)
			for _, route := range console.Routes() {
				if route.Needs == console.Anyone || route.Path == "/console/logout" || route.Path == "/console/privacy/erase" && standing == console.Owner {
					continue
				}
				page := outsider.call(route.Method, fill.Replace(route.Path), form...)
				require.NotRegexp(w, secret+`|直播复盘|评论关键词`, page.html, "%s: %s", user, route.Path)
				switch {
				case route.Needs > standing || route.Path == "/console/privacy/erase":
					require.Equal(w, http.StatusForbidden, page.status, "%s: %s", user, route.Path)
				case regexp.MustCompile(`\{(turn|run|project|item|plan)\}|/as$`).MatchString(route.Path):
					require.Equal(w, http.StatusNotFound, page.status, "%s: %s", user, route.Path)
				default:
					require.Less(w, page.status, http.StatusInternalServerError, "%s: %s", user, route.Path)
				}
			}
		}
		require.Regexp(w, `(?s)`+secret+`.*9\.5 · Proves the main path|9\.5 · Proves the main path.*`+secret, w.login("lin").open(turnAt(turn)).text(), "nothing was changed")
	}, withConsole)
}

func sessionOf(v *visitor) string {
	request, _ := http.NewRequestWithContext(v.Context(), http.MethodGet, v.url+"/console/", nil)
	return v.client.Jar.Cookies(request.URL)[0].String()
}

func TestWhoSeesWhichTurn(t *testing.T) {
	eachBackend(t, func(w *world) {
		viewers := map[string]*visitor{"operator": w.operator()}
		for _, user := range []string{"chen", "wang", "gao", "lin", "zhou", "he"} {
			viewers[user] = w.login(user)
		}
		seenBy := func(turn string, users ...string) {
			w.Helper()
			var byPage, byList []string
			for user, v := range viewers {
				if v.status(turnAt(turn)) == http.StatusOK {
					byPage = append(byPage, user)
				}
				if strings.Contains(strings.Join(v.listed(""), " ")+" ", turn+" ") {
					byList = append(byList, user)
				}
			}
			require.ElementsMatch(w, users, byPage)
			require.ElementsMatch(w, users, byList)
		}
		seenBy(w.exchange("chen", capacity, "有哪些任务"), "chen", "gao", "lin", "zhou", "operator")
		seenBy(w.exchange("chen", stream, "有哪些任务"), "chen", "lin", "zhou", "operator")
		both := w.exchange("chen", capacity, "T-1 标完成，T-5 标完成")
		seenBy(both, "chen") // the draft of T-5 went to direct chat
		w.exchange("chen", capacity, "👍")
		seenBy(both, "chen", "lin", "zhou", "operator")
		seenBy(w.exchange("chen", lounge, "/help"), "chen", "he", "operator")

		unshared, flagged := w.exchange("wang", direct, "T-2 谁在跟"), w.exchange("wang", direct, "T-1 谁在跟")
		seenBy(flagged, "wang")
		w.exchange("wang", direct, "👎")
		seenBy(flagged, "wang", "gao", "lin", "zhou", "operator")
		seenBy(unshared, "wang")
		require.NotContains(w, viewers["gao"].open(turnAt(flagged)).text(), "T-2 谁在跟")

		viewers["gao"].score(flagged, "9.1")
		require.Empty(w, viewers["gao"].open("/console/baseline/export/jsonl").html, "its lead-up was not shared")
		_, findings := viewers["gao"].runBaseline()
		require.Equal(w, map[string]string{"same": "1"}, findings)

		w.changeProject(1, func(p *project.Project) { p.Revoke("gao", project.Admin) })
		seenBy(flagged, "wang", "lin", "zhou", "operator")

		w.settings.ReviewDirectChats = true
		w.restart()
		seenBy(unshared, "wang", "lin", "zhou", "operator")
	}, withConsole)
}

func TestALoginLinkWorksOnceAndSoon(t *testing.T) {
	w := parallelWorld(t, withConsole)
	require.NotContains(t, w.ask("chen", capacity, "/console").Text(), "code=")
	code := loginCode.FindStringSubmatch(w.sees("chen", "http://bot.example.com/console/login").Text())[1]
	w.stranger().open("/console/login?code=" + code) // as a link's preview would

	page := w.stranger().submit("/console/login", "code", code)
	require.Regexp(t, `^larkgate_session=\w+; Path=/console; Max-Age=43200; HttpOnly; SameSite=Lax$`, page.header.Get("Set-Cookie"))
	require.Contains(t, page.header.Get("Content-Security-Policy"), "default-src 'none'; script-src 'self'")
	require.Equal(t, http.StatusUnauthorized, w.stranger().submit("/console/login", "code", code).status)

	late := w.loginCode("chen")
	w.advance(auth.LinkLife + time.Second)
	require.Contains(t, w.stranger().submit("/console/login", "code", late).text(), "has expired")

	w.settings.PublicURL = "https://bot.example.com"
	w.restart()
	require.Contains(t, w.stranger().submit("/console/login", "code", w.loginCode("chen")).header.Get("Set-Cookie"), "; Secure")
	w.settings.PublicURL = ""
	w.restart()
	require.Contains(t, w.ask("chen", direct, "/console").Text(), "LARKGATE_PUBLIC_URL")
}

func TestTheConsoleTokenCannotBeGuessedAndEndsWhenChanged(t *testing.T) {
	w := parallelWorld(t, withConsole)
	operator, script := w.operator(), w.stranger()
	script.headers["Authorization"] = "Bearer " + consoleToken
	script.open("/console/baseline/export/csv")

	guesses := 0
	for ; w.stranger().submit("/console/login", "token", "guess").status == http.StatusUnauthorized; guesses++ {
		require.Less(t, guesses, 100)
	}
	require.GreaterOrEqual(t, guesses, 10)
	operator.open("/console/turns")

	w.settings.ConsoleToken = ""
	w.restart()
	require.Equal(t, http.StatusSeeOther, operator.status("/console/turns"))
	require.Equal(t, http.StatusUnauthorized, w.stranger().submit("/console/login", "token", "").status)
}

// postedValue returns the value of a card's button, as the page's script posts it.
func postedValue(w *world, card consoleCard, action string) string {
	for _, button := range cardjson.Buttons(card.Message.Content) {
		if strings.Contains(string(button.Value), `"action":"`+action+`"`) {
			return string(button.Value)
		}
	}
	w.Fatalf("%s has no %s button", card.Subject, action)
	return ""
}

func TestAPlanIsDecidedInTheConsoleAsOnItsCard(t *testing.T) {
	eachBackend(t, func(w *world) {
		chen, wang, gao, operator := w.login("chen"), w.login("wang"), w.login("gao"), w.operator()
		card := w.replyTo(w.exchange("chen", capacity, "把 T-3 删掉"))
		click := func(v *visitor, value string, form ...string) webPage {
			return v.submit("/console/plans/click", append(form, "value", value, "form", `{"reason":"不再需要"}`)...)
		}
		require.Empty(w, wang.cards())
		require.Empty(w, gao.cards())
		confirm := postedValue(w, chen.cards()[0], "confirm")
		require.Contains(w, click(wang, confirm).html, `"warning"`)

		var value struct{ Nonce string }
		require.NoError(w, json.Unmarshal([]byte(confirm), &value))
		for _, csrf := range []string{"", value.Nonce, wang.csrf} {
			require.Equal(w, http.StatusForbidden, click(chen, confirm, "csrf", csrf).status)
		}
		for header, value := range map[string]string{"Origin": "https://elsewhere.example.com", "Sec-Fetch-Site": "cross-site"} {
			chen.headers[header] = value
			require.Equal(w, http.StatusForbidden, click(chen, confirm).status)
			delete(chen.headers, header)
		}
		require.Contains(w, click(chen, confirm).html, `"success"`)
		w.shows(card, "等待管理员审批")

		require.Equal(w, "approvals", gao.cards()[0].Pile)
		approve := postedValue(w, gao.cards()[0], "approve")
		require.Len(w, operator.cards(), 1)
		require.Equal(w, http.StatusForbidden, click(operator, approve).status)
		require.Contains(w, click(chen, approve).html, `"warning"`)
		require.Zero(w, w.effects())
		require.Contains(w, click(gao, approve).html, `"success"`)
		w.shows(card, "高远 已批准")
		require.Contains(w, click(gao, approve).html, `"warning"`)
		w.settle()
		require.Equal(w, 1, w.effects())
		require.Empty(w, chen.cards())
	}, withConsole)
}

func TestSecretsAreNotKeptForReview(t *testing.T) {
	w := parallelWorld(t, withConsole, func(w *world) { w.settings.ReviewDirectChats = true })
	issued := w.exchange("chen", direct, "/token")
	secret := regexp.MustCompile(`lg_\w+`).FindString(w.replyTo(issued).Text())
	w.exchange("chen", capacity, "我的令牌是 "+secret)
	code, address := w.loginCode("chen"), w.webhook()
	w.settle()

	operator := w.operator()
	var all string
	for _, turn := range operator.listed("") {
		operator.score(turn, "10")
		all += operator.open(turnAt(turn)).html
	}
	all += operator.open("/console/baseline/export/jsonl").html + operator.open("/console/baseline/export/md").html + operator.open("/console/projects/1").html
	require.Contains(t, all, "lg_••••••")
	for _, kept := range []string{secret, code, strings.TrimPrefix(address, "/signals/")} {
		require.NotContains(t, all, kept)
	}
}

func TestOnePersonsConversationsCanBeErasedAndOldOnesGo(t *testing.T) {
	eachBackend(t, func(w *world) {
		w.exchange("chen", capacity, "接下来都只给建议")
		erased, diagnosed, kept := w.exchange("chen", capacity, "有哪些任务逾期了"), w.exchange("chen", capacity, "为什么 T-2 延期了"), w.exchange("wang", capacity, "谁比较有空")
		lin := w.login("lin")
		lin.score(erased, "9.9")
		lin.score(kept, "9.9")
		run, _ := lin.runBaseline()
		leftOf := func(turn string) (n int) {
			require.NoError(w, w.gateway.Store.Read(w.Context(), func(tx *store.Tx) error {
				replies, _ := tx.Replies(w.Context(), turn)
				runs, err := tx.RunsOfTurn(w.Context(), turn)
				n = len(replies) + len(runs)
				return err
			}))
			return n
		}
		require.GreaterOrEqual(w, leftOf(diagnosed), 2)

		chen := w.login("chen")
		require.Equal(w, http.StatusBadRequest, chen.submit("/console/privacy/erase", "person", "chen").status)
		require.Equal(w, "/console/privacy?erased=4", chen.must("/console/privacy/erase", "person", "chen", "sure", "1"))
		require.Empty(w, chen.listed(""))
		require.Zero(w, leftOf(erased)+leftOf(diagnosed))
		for _, path := range []string{"/console/turns", "/console/baseline", "/console/baseline/export/jsonl", run + "/report"} {
			require.NotContains(w, lin.open(path).html, "有哪些任务逾期了", path)
			require.Contains(w, lin.open(path).html, "谁比较有空", path)
		}
		require.Contains(w, w.ask("chen", capacity, "T-1 标完成").Text(), "恢复正常", "a lasting limit stands")

		w.settle()
		w.advance(31 * 24 * time.Hour)
		recent := w.exchange("wang", capacity, "有哪些任务")
		require.NoError(w, w.gateway.Retain(w.Context()))
		operator := w.operator()
		require.Equal(w, []string{recent}, operator.listed(""))
		require.Zero(w, leftOf(kept))
		_, findings := operator.runBaseline()
		require.Equal(w, map[string]string{"same": "1"}, findings, "a case outlasts its turn")
	}, withConsole)
}

func TestTheWelcomeSaysThatRepliesAreReviewed(t *testing.T) {
	w := parallelWorld(t)
	w.AddChat(sim.Chat{ID: "oc_new", Name: "new", Members: []string{"ou_chen"}})
	require.NoError(t, w.AddBot(w.Context(), "oc_new"))
	w.sees("oc_new", "评审")
}
