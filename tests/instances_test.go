package tests

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"larkgate/internal/app"
	"larkgate/internal/queue"
	"larkgate/internal/sim"
	"larkgate/internal/store"
	"larkgate/internal/testenv"
)

// twoInstances starts a second gateway on the same stores. Deliveries go to
// whichever is named to the function that it returns.
func twoInstances(t *testing.T, options ...option) (*world, [2]*app.App, func(int)) {
	w := parallelWorld(t, append(options, on(postgres(t)))...)
	first, firstURL := w.gateway, w.url
	w.start()
	urls := []string{firstURL, w.url}
	return w, [2]*app.App{first, w.gateway}, func(i int) { w.SetWebhook(urls[i%2]+"/feishu/events", urls[i%2]+"/feishu/cards") }
}

func TestInstancesShareOneOrderAndOneSendBudget(t *testing.T) {
	w, _, deliverTo := twoInstances(t, realRates)
	var asked []string
	for i := range 25 {
		deliverTo(i)
		asked = append(asked, w.post("chen", capacity, "你好").ID)
		if i < 15 {
			w.until("the reply", func() bool { return w.Sent() > i }) // so that the instances take turns to send
		}
	}
	w.settle()
	var answered []string
	for _, m := range w.fromBot(capacity) {
		answered = append(answered, m.ParentID)
	}
	require.Equal(t, asked, answered)
	// A call that a busy machine holds up may land in the next second. Each pacing itself, they draw more refusals than this.
	require.LessOrEqual(t, w.Calls()[sim.APIReply], len(asked)+1, "calls that Feishu refused")
}

func TestAScheduledJobRunsOnceHoweverManyInstancesSweep(t *testing.T) {
	w, gateways, _ := twoInstances(t)
	for i := range 10 {
		w.ask("chen", capacity, fmt.Sprint("建个任务：没人管-", i))
	}
	for range 2 {
		w.advance(17 * time.Hour)
		var sweeps sync.WaitGroup
		for i := range 6 {
			sweeps.Go(func() { assert.NoError(t, gateways[i%2].Sweep(t.Context())) })
		}
		sweeps.Wait()
		w.settle()
	}
	require.Len(t, w.having(capacity, "还在等你确认"), 10)
	require.Len(t, w.having(capacity, "已过期，没执行的步骤不会再执行"), 10)
}

func TestAJobThatAlwaysFailsIsSetAsideAndBlocksNothing(t *testing.T) {
	eachBackend(t, func(w *world) {
		require.NoError(w, w.gateway.Store.Write(w.Context(), func(tx *store.Tx) error {
			tx.Enqueue(queue.Job{Queue: queue.Inbox, Lane: capacity + "@ou_chen", Key: "poison", Payload: []byte("{")})
			return nil
		}))
		behind := w.post("chen", capacity, "T-1 怎么样了")
		w.ask("wang", direct, "T-2 怎么样了")
		require.Contains(w, w.answerTo(behind).Text(), "进行中")

		_, metrics := w.request(http.MethodGet, "/metrics", "", "Authorization", "Bearer "+w.settings.MetricsToken)
		require.Contains(w, metrics, `larkgate_dead_letters{queue="inbox"} 1`)
		require.Contains(w, metrics, `larkgate_retries_total{queue="inbox"} 6`)
		require.Contains(w, metrics, `larkgate_turns_total{level="status",outcome="answer"} 2`)
	})
}

func TestOneFloodingChatStarvesNobodyAndDelaysNoApproval(t *testing.T) {
	eachBackend(t, func(w *world) {
		const flood = 400 // 80 seconds of replies, at the 5 a second that a chat may have
		for i := range flood {
			w.send(sim.Post{From: "ou_sun", ChatID: capacity, Text: "T-1 怎么样了", MentionBot: true, ThreadID: []string{"", fmt.Sprint("omt_", i)}[i%2]})
		}
		w.ask("wang", stream, "T-5 怎么样了")
		own := w.ask("chen", direct, "直接删掉 T-4")
		w.press("lin", w.sees("lin", "请你审批"), "approve")
		w.shows(own, "林悦 已批准")
		w.sees("sun", "移除了")
		require.Less(w, len(w.fromBot(capacity)), flood, "all of that overtook the flood")
	}, realRates)
}

func TestSIGTERMFinishesWhatWasAcknowledged(t *testing.T) {
	t.Parallel()
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		p := serveProgram(t, b)
		p.Inject(sim.Fault{API: sim.APIReply, Delay: 500 * time.Millisecond})
		const n = 5
		for range n {
			p.post("chen", direct, "T-1 怎么样了")
		}
		require.NoError(t, p.cmd.Process.Signal(syscall.SIGTERM))
		require.NoError(t, p.cmd.Wait())
		require.Len(t, p.fromBot("chen"), n)
	})
}

func TestTheLogFollowsATurnAndHoldsNoneOfItsWords(t *testing.T) {
	w := parallelWorld(t)
	w.Inject(sim.Fault{API: sim.APIReply, HTTPStatus: http.StatusBadGateway})
	m := w.post("chen", capacity, "建个任务：机密事项")
	w.answerTo(m)
	w.stop()
	var trail string
	for line := range strings.Lines(w.logs.String()) {
		if strings.Contains(line, m.ID) {
			trail += line
		}
	}
	for _, step := range []string{
		`msg=turn .*person=chen intent=task.create level=draft outcome=draft subject=P-1`,
		`"job done" queue=inbox`, `"job failed" queue=outbox .*attempt=1 .*HTTP 502`, `"job done" queue=outbox .*attempt=2`,
	} {
		require.Regexp(t, step, trail)
	}
	require.NotContains(t, w.logs.String(), "机密")
}
