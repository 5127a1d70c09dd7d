//go:build linux

package bench

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
	"larkgate/internal/testenv"
)

// twoAdmins is a fictional team.
const twoAdmins = `people:
  - {id: p0, name: 成员0, open_id: ou_p0}
  - {id: p1, name: 成员1, open_id: ou_p1}
  - {id: p2, name: 成员2, open_id: ou_p2}
projects:
  - id: 1
    name: 测试产能警告
    roles: {admin: [p0, p1], developer: [p2]}
    tasks: [{id: T-1, title: 回归用例分层, assignee: p2}]
`

// BenchmarkCalls counts what a write costs in sends and patches. Each step waits for the last one's calls, so none is saved by haste.
func BenchmarkCalls(b *testing.B) {
	f := newFeishu(b)
	f.settings = append(f.settings, "LARKGATE_WORKSPACE="+written(b, "workspace.yaml", twoAdmins))
	gateway := launch(b, f, testenv.Build(b, ".", nil), nil)
	f.SetWebhook(gateway.url+"/feishu/events", gateway.url+"/feishu/cards")
	press := func(who int, card sim.Message, action string) int {
		_, err := f.Click(b.Context(), sim.Click{By: person(who), MessageID: card.ID, Action: action})
		require.NoError(b, err)
		return f.settled()
	}
	draft := func(text string) sim.Message {
		m, err := f.Say(b.Context(), sim.Post{From: person(2), Text: text})
		require.NoError(b, err)
		return f.answerTo(b, m)
	}

	confirmed := press(2, draft("建个任务：补文档"), "confirm")
	deletion := draft("删除 T-1")
	press(2, deletion, "confirm")
	request := func(admin int) sim.Message { return f.Messages(f.DirectChat(person(admin)))[0] }
	approved := press(0, request(0), "approve") - confirmed
	for _, card := range []sim.Message{deletion, request(0), request(1)} {
		card, _ = f.Message(card.ID)
		require.Contains(b, card.Text(), "已删除")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(confirmed), "calls/confirmed")
	b.ReportMetric(float64(approved), "calls/approved")
}

// settled waits until the gateway has stopped sending and patching, and returns how often it has.
func (f *feishu) settled() int {
	count := func() int {
		calls := f.Calls()
		return calls[sim.APISend] + calls[sim.APIReply] + calls[sim.APIPatch]
	}
	for {
		before := count()
		time.Sleep(4 * time.Second) // a clicked card waits three
		if count() == before {
			return before
		}
	}
}
