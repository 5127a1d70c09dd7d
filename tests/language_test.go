package tests

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
	"larkgate/internal/sim/cardjson"
)

// inEnglish has people last write to the bot in English, and somewhere else than where they will hear from it.
func (w *world) inEnglish(people ...string) {
	for _, person := range people {
		w.ask(person, direct, "我手上有哪些任务")
		w.advance(time.Second)
		w.ask(person, capacity, "Which tasks are overdue?")
	}
}

func TestEachApproverReadsTheirOwnLanguage(t *testing.T) {
	eachBackend(t, func(w *world) {
		w.inEnglish("lin")
		draft := w.ask("chen", capacity, "删掉 T-3")
		require.Contains(w, w.press("lin", draft, "confirm").Toast, "for you to decide", "on somebody else's card")
		w.press("chen", draft, "confirm")
		approval := w.sees("lin", "Approve")
		w.sees("gao", "申请人：陈立") // who has never written

		w.advance(50 * time.Hour)
		w.sweep()
		w.sees("lin", "still waits for your approval")

		clicked := w.press("lin", approval, "approve")
		require.Contains(w, clicked.Toast, "The card shows")
		require.Equal(w, clicked.Toast, clicked.Translations.English)
		require.Contains(w, clicked.Translations.Chinese, "结果见卡片")
		w.shows(approval, "林悦 approved")
		w.sees(capacity, "林悦 批准了 P-1")
	})
}

func TestAnEnglishRequestReachesAChineseReaderInChinese(t *testing.T) {
	w := parallelWorld(t)
	w.ask("lin", direct, "我手上有哪些任务")
	w.press("chen", w.ask("chen", capacity, "Please delete T-3"), "confirm")
	require.Contains(w, w.press("lin", w.sees("lin", "申请人：陈立"), "approve").Toast, "结果见卡片")
	w.sees(capacity, "林悦 approved")
}

func TestNoticesAndCardsForSomebodyElseAreInTheirLanguage(t *testing.T) {
	for kind, c := range map[string]struct {
		reader, request, sees string
		later                 time.Duration
	}{
		"an assignment":  {reader: "wang", request: "建个任务：补文档，给小王", sees: "gave you"},
		"a role message": {reader: "zhou", request: "T-1 让产品确认", sees: "From"},
		"a reminder":     {reader: "wang", request: "一小时后提醒小王看 T-2", sees: "A reminder from 陈立", later: 2 * time.Hour},
	} {
		t.Run(kind, func(t *testing.T) {
			w := parallelWorld(t)
			w.inEnglish(c.reader)
			w.press("chen", w.ask("chen", capacity, c.request), "confirm")
			w.settle()
			w.advance(c.later)
			w.sweep()
			w.sees(c.reader, c.sees)
		})
	}
}

func TestAToastInTheConsoleIsInThePagesLanguage(t *testing.T) {
	w := parallelWorld(t, withConsole)
	draft := w.ask("chen", capacity, "建个任务：补文档")
	v := w.login("chen")
	v.open("/console/plans?lang=en")
	answer := v.submit("/console/plans/click", "value", string(cardjson.Buttons(draft.Content)[0].Value), "form", "{}")
	var toast struct{ Type, Content string }
	require.NoError(t, json.Unmarshal([]byte(answer.html), &toast))
	require.Equal(t, "success", toast.Type)
	require.NotRegexp(t, `\p{Han}`, toast.Content)
}

func TestAButtonUnderSomebodyElsesAnswerSpeaksTheClickersLanguage(t *testing.T) {
	w := parallelWorld(t)
	card := w.ask("chen", capacity, "T-3 怎么样了")
	w.ask("wang", direct, "Which tasks are overdue?")
	clicked, err := w.Click(w.Context(), sim.Click{By: "ou_wang", MessageID: card.ID, Action: "item_start"})
	require.NoError(w, err)
	require.Equal(w, clicked.Translations.English, clicked.Toast)
	require.Contains(w, w.answerTo(card).Text(), "Draft")
}
