package tests

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
	"larkgate/internal/testenv"
)

func TestAWrongClockNeitherRefusesAGoodYesNorTakesAnEarlyOne(t *testing.T) {
	for _, wrongBy := range []time.Duration{10 * time.Second, -10 * time.Second, 9 * time.Hour, -time.Hour} {
		t.Run(wrongBy.String(), func(t *testing.T) {
			w := parallelWorld(t, func(w *world) { w.wrongBy = wrongBy })
			testenv.Eventually(w, "the gateway to call Feishu", func() bool { return w.gateway.Bot.Feishu.KnownSelf() != "" })
			// say's message is dated by the simulator, or at the given time.
			say := func(user, text string, at time.Time) sim.Message {
				return w.answerTo(w.send(sim.Post{From: "ou_" + user, ChatID: capacity, MentionBot: true, Text: text, CreatedAt: at}))
			}
			before := w.now().Add(-6 * time.Second)

			w.ask("wang", capacity, "建个任务：整理文档")
			require.Contains(w, w.ask("wang", capacity, "确认").Text(), "已新建任务")
			w.ask("wang", capacity, adviseOnly)
			require.Contains(w, w.ask("wang", capacity, upgrade).Text(), "草稿待确认", "the list was shown before")

			say("chen", "建个任务：补用例", before)
			require.Regexp(w, `早 \d+ 秒.*还没有看到`, say("chen", "确认", before).Text())

			edited := w.ask("lin", capacity, "建个任务：换证书")
			w.advance(time.Minute)
			before = w.now().Add(-6 * time.Second)
			w.press("lin", edited, "edit")
			w.shows(edited, "保存")
			w.press("lin", edited, "save", "priority", "P0")
			w.settle()
			require.Contains(w, say("lin", "确认", before).Text(), "还没有看到", "it was written before the edit was shown")
			require.Contains(w, w.ask("lin", capacity, "确认").Text(), "已新建任务")

			say("gao", "直接把 T-2 标完成", w.now().Add(-3*time.Minute))
			w.settle()
			require.Equal(w, 2, w.effects(), "a late message is still late")
		})
	}
}

func TestDoctorChecksTheClock(t *testing.T) {
	o := newOperator(t)
	for feishuLead, want := range map[time.Duration]string{
		0:          `ok +clock`,
		-time.Hour: `warn +clock +it is about (59m|1h).* ahead of Feishu's\n +Fix: .*synchronisation`,
		time.Hour:  `warn +clock +it is about (59m|1h).* behind`,
	} {
		o.ahead.Store(int64(feishuLead))
		output, _ := o.do(o.keys("doctor")...)
		require.Regexp(t, want, output)
	}
}
