package tests

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/auth"
	"larkgate/internal/project/files"
	"larkgate/internal/sim"
)

func TestANULGetsAClearRefusalOnEveryWayIn(t *testing.T) {
	eachBackend(t, func(w *world) {
		token := w.enlist("coder", "developer", auth.Send, auth.Note)
		call := func(method, path, body string) (int, string) {
			return w.request(method, "/api/v1"+path, body, "Authorization", "Bearer "+token, "Idempotency-Key", "k")
		}
		for _, c := range [][2]string{
			{"/plans/P-1%00"}, {"/plans/%00/status"}, {"/items/T-1%00"}, {"/items/T-%ff/ledger"}, {"/projects/1%00"},
			{"/projects/1/query", `{"kind":"task\u0000"}`},
			{"/messages", `{"action":"send","item":"T-1\u0000","interaction":"handoff"}`},
			{"/messages", `{"action":"note","message":"M-1","text":"a\\\u0000"}`},
			{"/approvals", `{"project_id":1,"title":"a\u0000"}`},
			{"/proposals", `{"project_id":1,"reason":"r","steps":[{"operation":"task.create","slots":{"title":"a","labels":["\u0000"]}}]}`},
			{"/proposals", `{"project_id":1,"reason":"r","steps":[{"operation":"task.create","slots":{"\u0000":"a"}}]}`},
		} {
			method := http.MethodPost
			if c[1] == "" {
				method = http.MethodGet
			}
			status, body := call(method, c[0], c[1])
			require.Equal(w, http.StatusUnprocessableEntity, status, c)
			require.Contains(w, body, "NUL", c)
		}
		status, body := call(http.MethodPost, "/approvals", `{"project_id":1,"title":"a\\u0000"}`)
		require.Equal(w, http.StatusOK, status, "a backslash and five characters are no NUL: %s", body)
		require.Contains(w, w.connect(token).refusal("get_item", `{"id":"T-1\u0000"}`), "not_text")
		status, _ = w.request(http.MethodPost, "/signals/a%00", `{"title":"a"}`)
		require.Equal(w, http.StatusNotFound, status)
		require.Equal(w, http.StatusBadRequest, w.operator().submit("/console/try", "text", "a\x00").status)

		for _, text := range []string{"直接建个任务：a\x00b", "/reminders cancel \x00", "\x00"} {
			require.Contains(w, w.ask("chen", capacity, text).Text(), "NUL", text)
		}
		draft := w.ask("chen", capacity, "建个任务：整理文档")
		w.press("chen", draft, "edit")
		w.shows(draft, "保存")
		require.Contains(w, w.press("chen", draft, "save", "title", "a\x00b").Toast, "NUL")
		require.Contains(w, w.draftImport("chen", "任务,负责人\na\x00b,小王\n").Text(), "文本")
		w.settle()
		require.Zero(w, w.effects())

		// What is only pointed at is not the speaker's to mend.
		quoted := w.send(sim.Post{From: "ou_wang", ChatID: capacity, Text: "导出\x00按钮没有反应"})
		card := w.answerTo(w.quote("lin", quoted, "把这个建成任务"))
		w.press("lin", card, "confirm")
		require.NotContains(w, w.shows(card, "已新建任务").Text(), "\x00")
		w.settle()
		require.NotContains(w, w.logs.String(), "job failed")
	}, withConsole)
}

func TestAWorkspaceFileCannotSpellANUL(t *testing.T) {
	const file = `{"people":[{"id":"a","name":"Ann?"}]}`
	for _, escape := range []string{`\0`, `\x00`, `\u0000`, `\U00000000`} {
		_, err := files.Parse(strings.Replace(file, "?", escape, 1))
		require.ErrorContains(t, err, `NUL, after`, escape)
		require.ErrorContains(t, err, `Ann`, escape)
	}
	_, err := files.Parse(strings.Replace(file, "?", `\\0`, 1))
	require.NoError(t, err)
}
