package tests

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/queue"
	"larkgate/internal/reminder"
	"larkgate/internal/sim"
	"larkgate/internal/store"
)

// draftReminder proposes a reminder in the first project, as a tool loop would, and
// returns the reply. The slots are names and values in turn.
func (w *world) draftReminder(user, in string, slots ...string) sim.Message {
	w.Helper()
	step := action.Step{Operation: reminder.Create, Project: 1, Slots: action.Slots{}}
	for pair := range slices.Chunk(slots, 2) {
		step.Slots[action.Slot(pair[0])] = pair[1]
	}
	m := w.post(user, in, "你好")
	w.answerTo(m)
	turn := w.trace(m)
	e := chat.Event{
		Kind: chat.Proposed, ID: m.ID + "/proposed", Conversation: turn.Conversation, Tenant: "tenant_sim",
		Sender: chat.OpenID("ou_" + user), At: w.now(), Message: turn.Message, Answers: m.ID,
	}
	require.NoError(w, w.gateway.Store.Write(w.Context(), func(tx *store.Tx) error {
		tx.Enqueue(queue.NewJob(queue.Inbox, e.Lane(), e.ID, action.Followup{Event: e, Steps: []action.Step{step}}))
		return nil
	}))
	w.until("the answer to the proposal", func() bool { return len(w.Replies(m.ID)) > 1 })
	require.NotContains(w, w.Replies(m.ID)[1].Text(), "⟦", "wording is missing")
	return w.Replies(m.ID)[1]
}

// setReminder confirms a reminder in direct chat, and returns its receipt.
func (w *world) setReminder(user string, slots ...string) sim.Message {
	w.Helper()
	draft := w.draftReminder(user, direct, slots...)
	w.press(user, draft, "confirm")
	return w.shows(draft, "RM-")
}

func (w *world) sweepAfter(d time.Duration) {
	w.advance(d)
	w.sweep()
	w.settle()
}

func TestAReminderComesOnceAndOnlyItsRecipientCanSnoozeIt(t *testing.T) {
	eachBackend(t, func(w *world) {
		draft := w.draftReminder("lin", capacity, "to", "wang", "item", "T-2", "text", "问配额", "at", "2026-12-23T15:00")
		require.Contains(w, draft.Text(), "2026-12-23 周三 15:00")
		w.shows(w.ask("chen", capacity, "直接把 T-2 改成进行中"), "已修改任务") // neither a collision, nor a cause to go stale
		w.press("lin", draft, "confirm")
		w.shows(draft, "RM-1")

		w.sweepAfter(4*time.Hour + 50*time.Minute)
		require.Empty(w, w.having("wang", "问配额"))
		w.restart()
		w.sweepAfter(10 * time.Minute)
		w.sweepAfter(time.Minute)
		require.Len(w, w.having("wang", "问配额"), 1)
		card := w.sees("wang", "林悦提醒你")
		require.Contains(w, card.Text(), "T-2 扩容测试执行机")

		for _, value := range []string{`{"action":"snooze","subject":"RM-1.1","n":"1"}`, `{"action":"stop","subject":"RM-1.0"}`} {
			result, err := w.Click(w.Context(), sim.Click{By: "ou_chen", MessageID: card.ID, Value: json.RawMessage(value)})
			require.NoError(w, err)
			require.Contains(w, result.Toast, "没有找到")
		}
		require.Contains(w, w.press("lin", card, "snooze").Toast, "没有找到")
		require.Contains(w, w.press("wang", card, "snooze").Toast, "已推迟到")
		w.shows(card, "已推迟到")
		w.sweepAfter(10 * time.Minute)
		w.sweepAfter(24 * time.Hour)
		require.Len(w, w.having("wang", "问配额"), 2)
	})
}

func TestInstancesFireEachReminderOnceAndMissedRepeatsAsOne(t *testing.T) {
	w, gateways, deliverTo := twoInstances(t)
	for i, user := range []string{"lin", "chen", "zhou"} {
		deliverTo(i)
		w.setReminder(user, "to", "wang", "text", "看监控", "repeat", "30 10 * * *")
	}
	for round, wait := range []time.Duration{time.Hour, 5 * 24 * time.Hour} {
		w.advance(wait)
		var sweeps sync.WaitGroup
		for i := range 6 {
			sweeps.Go(func() { assert.NoError(t, gateways[i%2].Sweep(t.Context())) })
		}
		sweeps.Wait()
		w.settle()
		require.Len(t, w.having("wang", "看监控"), 3*(round+1))
	}
	require.Contains(t, w.sees("wang", "陈立提醒你").Text(), "来晚了，原定 2026-12-24")

	older := w.having("wang", "陈立提醒你")[0]
	require.Contains(t, w.press("wang", older, "snooze").Toast, "最新的那张")
	w.press("wang", w.sees("wang", "陈立提醒你"), "stop")
	w.sees("chen", "王小川取消了你设的提醒 RM-2")
	w.sweepAfter(24 * time.Hour)
	require.Len(t, w.having("wang", "看监控"), 8)

	drafts := map[string]sim.Message{}
	for _, user := range []string{"lin", "zhou"} {
		drafts[user] = w.draftReminder(user, direct, "item", "T-1")
	}
	for i, user := range []string{"lin", "zhou"} {
		deliverTo(i)
		w.press(user, drafts[user], "confirm")
	}
	w.settle()
	require.Len(t, w.having("chen", "催你一下"), 1)
}

func TestANudgeGoesNowAndOnceAnHour(t *testing.T) {
	w := parallelWorld(t)
	w.setReminder("lin", "item", "T-2")
	w.sees("wang", "林悦催你一下")
	require.Regexp(t, `林悦 在 10:0\d 已经为 T-2 催过王小川`, w.draftReminder("chen", capacity, "item", "T-2", "to", "sun").Text())
	receipt := w.setReminder("chen", "to", "wang", "text", "交周报")
	require.Contains(t, w.draftReminder("lin", direct, "to", "wang", "text", "别的事").Text(), "同一个人一小时只催一次")

	card := w.sees("wang", "交周报")
	w.press("chen", receipt, "undo")
	require.NotContains(t, w.shows(card, "陈立撤回了").Text(), "交周报")
	w.advance(time.Hour)
	w.setReminder("chen", "item", "T-2")
}

func TestAReminderThatCannotBeSetGetsItsCause(t *testing.T) {
	w := parallelWorld(t)
	const at = "2026-12-24T09:00"
	require.NoError(t, w.gateway.Store.Write(w.Context(), func(tx *store.Tx) error {
		return tx.SavePerson(w.Context(), chat.Person{ID: "sun", Name: "孙可"})
	}))
	w.setReminder("lin", "text", "x", "at", at)
	for cause, slots := range map[string][]string{
		"已经过去了":      {"text", "x", "at", "2026-12-23T09:00"},
		"2 年以内":      {"text", "x", "at", "2030-01-01T09:00"},
		"最多每小时":      {"text", "x", "repeat", "*/5 * * * *"},
		"只留一个":       {"text", "x", "at", at, "repeat", "0 9 * * *"},
		"不是这个项目的成员":  {"text", "x", "at", at, "to", "he"},
		"孙可 的飞书账号":   {"text", "x", "at", at, "to", "sun"},
		"不再为它设提醒":    {"item", "T-4", "at", at},
		"T-7 已经不存在":  {"item", "T-7", "at", at},
		"什么事":        {"to", "wang"},
		"什么时候":       {"text", "x"},
		"同样的提醒 RM-1": {"text", "x", "at", at},
	} {
		assert.Contains(t, w.draftReminder("lin", direct, slots...).Text(), cause)
	}
	require.Len(t, w.rowsOf(`SELECT id FROM reminders`), 1)

	require.NoError(t, w.gateway.Store.Write(w.Context(), func(tx *store.Tx) (err error) {
		for i := 1; i < reminder.MaxWaiting && err == nil; i++ {
			err = tx.SaveReminder(w.Context(), &reminder.Reminder{
				Ties: reminder.Ties{Project: 1, Setter: "lin", Recipient: "wang"}, Repeat: "0 9 * * 1,3,5",
				Text: string(slices.Repeat([]rune("长"), project.MaxText)), Next: w.now().Add(time.Hour),
			})
		}
		return err
	}))
	require.Contains(t, w.draftReminder("lin", direct, "text", "y", "at", at).Text(), "50 个")
	require.Contains(t, w.press("lin", w.ask("lin", direct, "/reminders"), "stop").Toast, "已取消提醒 RM-2", "the longest list is still a card")
}

func TestRemindersStopWithTheirItemOrTheirPeopleAndTheSetterHearsOnce(t *testing.T) {
	eachBackend(t, func(w *world) {
		w.setReminder("lin", "item", "T-1", "repeat", "0 12 * * *")
		w.setReminder("lin", "text", "写总结", "to", "sun", "repeat", "0 12 * * *")
		w.setReminder("sun", "text", "看数据", "to", "wang", "repeat", "0 12 * * *")
		w.setReminder("lin", "text", "收不到", "to", "gao", "repeat", "0 12 * * *")
		w.Inject(sim.Fault{Receiver: "ou_gao", Code: 230053, Times: -1})
		w.shows(w.ask("chen", capacity, "直接把 T-1 标完成"), "已修改任务")
		require.NoError(w, w.Resign(w.Context(), "ou_sun"))
		w.settle()
		w.sweepAfter(3 * time.Hour)
		w.sweepAfter(24 * time.Hour)

		require.Len(w, w.having("lin", "T-1 已关闭"), 1)
		require.Len(w, w.having("lin", "孙可已不在项目里"), 1)
		require.Len(w, w.having("lin", "没能发给高远"), 1)
		require.Empty(w, w.having("lin", "设置于"))
		require.Empty(w, w.having("wang", "看数据"))
	})
}

func TestRemindersAreListedAndCancelledOnlyInPrivate(t *testing.T) {
	eachBackend(t, func(w *world) {
		w.setReminder("chen", "text", "去看牙医", "at", "2026-12-24T09:00")
		w.setReminder("lin", "text", "交周报", "to", "chen", "repeat", "0 17 * * 5")
		w.ask("chen", capacity, "/reminders")
		require.Contains(w, w.sees("chen", "你的提醒（2 个）").Text(), "每周五 17:00")
		w.ask("chen", capacity, "/reminders cancel")
		require.Contains(w, w.sees("chen", "要取消哪一个").Text(), "RM-1 去看牙医")
		require.Contains(w, w.ask("lin", direct, "/reminders cancel RM-1").Text(), "你没有等待中的提醒 RM-1")

		w.ask("chen", capacity, "/reminders cancel 牙医")
		draft := w.sees("chen", "取消提醒：RM-1")
		w.press("chen", draft, "confirm")
		w.shows(draft, "已取消提醒 RM-1")
		w.press("chen", w.ask("chen", direct, "/reminders cancel"), "confirm")
		w.sees("lin", "陈立取消了你设的提醒 RM-2")
		w.sweepAfter(72 * time.Hour)
		require.Empty(w, w.having("chen", "设置于"))
		require.Empty(w, w.having(capacity, "牙医"))
		require.Empty(w, w.having(capacity, "周报"))
	})
}

func TestTwoPeopleCanDraftTheSameReminderAndEditItInWords(t *testing.T) {
	w := parallelWorld(t)
	w.draftReminder("lin", capacity, "text", "写周报", "repeat", "0 9,17 * * 5")
	draft := w.draftReminder("chen", capacity, "text", "写周报", "repeat", "0 9,17 * * 5")
	for _, edit := range []struct {
		form []string
		want string
	}{
		{[]string{"text", "写月报"}, "设置提醒：写月报"},
		{[]string{"repeat", "每个工作日下午六点"}, "每个工作日 18:00"},
		{[]string{"repeat", "", "at", "明天下午3点"}, "2026-12-24 周四 15:00"},
	} {
		w.press("chen", draft, "edit")
		w.settle()
		w.press("chen", draft, "save", edit.form...)
		w.settle()
		w.shows(draft, edit.want)
	}
}

func TestRemindersSurviveABackupAndGoWithErasureAndRetention(t *testing.T) {
	eachBackend(t, func(w *world) {
		w.setReminder("chen", "text", "青金石的事", "to", "wang", "repeat", "0 11 * * *")
		w.setReminder("lin", "text", "只此一次", "at", "2026-12-23T11:00")
		w.setReminder("lin", "text", "还要再来", "repeat", "0 11 1 * *")
		w.sweepAfter(2 * time.Hour)
		w.ask("wang", direct, "/reminders")
		w.press("wang", w.sees("wang", "陈立提醒你"), "snooze")
		w.settle()

		file, dir := filepath.Join(w.TempDir(), "backup"), w.TempDir()
		_, err := store.Backup(w.Context(), store.Options{URL: w.settings.DatabaseURL, Dir: w.settings.DataDir}, file)
		require.NoError(w, err)
		_, err = store.Restore(w.Context(), file, store.Options{Dir: dir})
		require.NoError(w, err)
		restored := &world{T: w.T}
		restored.settings.DataDir = dir
		const all = `SELECT * FROM reminders ORDER BY id`
		require.Equal(w, w.rowsOf(all), restored.rowsOf(all))

		w.erase("chen")
		w.requireGone("青金石")
		require.NoError(w, w.gateway.Store.Retain(w.Context(), w.now().Add(time.Hour), w.now()))
		require.Equal(w, []string{"3"}, w.rowsOf(`SELECT id FROM reminders`))
	}, withConsole)
}
