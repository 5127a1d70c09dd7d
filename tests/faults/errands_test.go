//go:build unix

package faults

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
)

const (
	// errandProjects follow the others. In each, one member and an agent do the rarer kinds of work.
	errandProjects = 6
	// errandEvery is how many messages pass between two errands of one person, which keeps their share small.
	errandEvery = 320
	tableRows   = 12
)

// errands is a conversation that takes each kind of errand in turn.
type errands struct {
	*conversation
	project int
	// token is the agent's.
	token  string
	tables int
	// decided counts the drafts of each kind that have been answered.
	decided [draftKinds]int
}

type draftKind int

const (
	importDraft draftKind = iota
	bulkDraft
	proposalDraft
	modelDraft
	draftKinds
)

func (t *traffic) startErrands(p int) {
	e := &errands{conversation: t.conversation(2 * p), project: p + 1}
	e.traffic = t
	e.token = strings.TrimSpace(string(t.command("agent", "add", fmt.Sprint("agent", p), "--project", fmt.Sprint(e.project), "--role", "developer")))
	// Reminders are first, so that a short run does not end by waiting for them.
	kinds := []func(){e.remind, e.importAndReassign, e.propose, e.askTheModel}
	t.talking.Go(func() {
		for n := 0; ; n++ {
			due := func() bool { return t.sent.Load() >= int64(n*errandEvery) }
			if !t.persist("the next errand", func() bool { return due() || t.over.Load() }) || t.over.Load() && n >= len(kinds) {
				return
			}
			kinds[n%len(kinds)]()
		}
	})
}

// consents is false for one draft in three of each kind. The projects and the kinds take turns at that.
func (e *errands) consents(kind draftKind) bool {
	e.decided[kind]++
	return (e.decided[kind]+int(kind)+e.project)%3 != 0
}

// remind calls one reminder off and sets another. Once the second has come, the first would have too.
func (e *errands) remind() {
	chat := e.DirectChat(e.user)
	for times, answer := range [][2]string{{"cancel", "已取消"}, {"confirm", "已设置提醒"}} {
		text := e.title(0)
		e.decide("1分钟后提醒我 "+text, answer[0], answer[1])
		e.record.tells(notice{"reminder", chat, text}, times)
	}
}

// importAndReassign imports a table, and then gives all its tasks to the admin with one message.
func (e *errands) importAndReassign() {
	consents := e.consents(importDraft)
	e.tables++
	id := func(row int) string { return fmt.Sprintf("X%c-%d", 'A'+e.project-projects, e.tables*100+row) }
	table, titles := "导入这个表格\n编号,任务", make([]string, tableRows)
	for row := range titles {
		titles[row] = e.title(0)
		table += "\n" + id(row) + "," + titles[row]
	}
	if !consents {
		e.record.batch(batch{kind: "import", titles: titles})
		e.decide(table, "cancel", "已取消")
		return
	}
	e.record.batch(batch{kind: "import", titles: titles, confirmed: true})
	e.decide(table, "confirm", "已导入")
	// Whichever end of the table is seen first, the other must be there by then.
	ends := []string{id(0), id(tableRows - 1)}
	e.persist("an import to be stored", func() bool {
		slices.Reverse(ends)
		if status, _ := e.call(http.MethodGet, "/items/"+ends[0], "", ""); status != http.StatusOK {
			return false
		}
		status, _ := e.call(http.MethodGet, "/items/"+ends[1], "", "")
		e.record.glimpse(titles[0], status != http.StatusNotFound)
		return status == http.StatusOK || status == http.StatusNotFound
	})

	admin := strings.TrimPrefix(e.admin, "ou_")
	request, consents := fmt.Sprintf("%s到%s都给成员%s", id(0), id(tableRows-1), admin), e.consents(bulkDraft)
	e.record.batch(batch{kind: "bulk change", titles: titles, assignee: admin, confirmed: consents})
	if consents {
		e.decide(request, "confirm", "已完成")
		e.record.tells(notice{"notice of a bulk change", e.DirectChat(e.admin), titles[0]}, 1)
	} else {
		e.decide(request, "cancel", "已取消")
	}
}

// propose has the agent propose a task twice under one key. Only the admin's yes may make it.
func (e *errands) propose() {
	action, tasks := "cancel", 0
	if e.consents(proposalDraft) {
		action, tasks = "confirm", 1
	}
	title := e.title(tasks)
	body := fmt.Sprintf(`{"project_id":%d,"reason":"a test","steps":[{"operation":"task.create","slots":{"title":%q}}]}`, e.project, title)
	var plan struct{ Plan, State string }
	ask := func(method, path, body string) bool {
		status, answer := e.call(method, path, title, body)
		return status == http.StatusOK && json.Unmarshal(answer, &plan) == nil
	}
	for range 2 {
		e.persist("a proposal to be taken", func() bool { return ask(http.MethodPost, "/proposals", body) })
	}
	e.record.tells(notice{"card of a proposal", e.DirectChat(e.admin), title}, 1)
	card, shown := e.cardAbout(title)
	if !shown {
		return
	}
	e.click(e.user, card, "confirm") // it is not a member's to confirm
	e.clickTwice(e.admin, card, action)
	e.persist("a proposal to end", func() bool {
		return ask(http.MethodGet, "/plans/"+plan.Plan+"/status?wait_seconds=1", "") && plan.State != "draft" && plan.State != "running"
	})
	e.record.ended(title, plan.State)
}

// call uses the API as the agent. The status is 0 if no answer came.
func (e *errands) call(method, path, key, body string) (status int, answer []byte) {
	req, err := http.NewRequestWithContext(e.Context(), method, e.front+"/api/v1"+path, strings.NewReader(body))
	require.NoError(e, err)
	req.Header.Set("Authorization", "Bearer "+e.token)
	req.Header.Set("Idempotency-Key", key)
	resp, err := (&http.Client{Timeout: 3 * time.Second}).Do(req)
	if err != nil {
		return 0, nil
	}
	defer resp.Body.Close()
	answer, err = io.ReadAll(resp.Body)
	if err != nil {
		return 0, nil
	}
	return resp.StatusCode, answer
}

const oblique = " 那批机器老是掉线，得有人盯一盯"

// askTheModel says what only the model can read, and then something quick, whose answer must wait its turn.
func (e *errands) askTheModel() {
	action, shows, tasks := "cancel", "已取消", 0
	if e.consents(modelDraft) {
		action, shows, tasks = "confirm", "已新建任务", 1
	}
	asked := e.say(e.title(tasks) + oblique)
	e.say(advice)
	e.clickTwice(e.user, e.replyTo(asked), action)
	e.record.settles(asked, shows)
	e.record.note(func() { e.record.modelled++ })
}

var obliqueMessage = regexp.MustCompile(`\\"message\\":\\"(` + titlePattern.String() + `)` + oblique)

// slowModel takes up to four seconds over an oblique message, which is long enough for a sign
// of life, and always says to go ahead. Anything else it answers at once.
func slowModel(w http.ResponseWriter, req *http.Request) {
	request, _ := io.ReadAll(req.Body) // its caller may have been killed
	content := "先看看现状。"
	if found := obliqueMessage.FindSubmatch(request); found != nil {
		title := string(found[1])
		select {
		case <-time.After(time.Duration(1+title[len("job-0")]%4) * time.Second):
		case <-req.Context().Done():
		}
		content = fmt.Sprintf(`{"act":"request","level":"execute","steps":[{"words":%q,"operation":"task.create","slots":{"title":%q}}]}`, title+oblique, title)
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = fmt.Fprintf(w, `{"choices":[{"message":{"content":%q}}]}`, content)
}

func isSignOfLife(m sim.Message) bool {
	return m.Type == "text" && strings.Contains(m.Content, "正在想")
}
