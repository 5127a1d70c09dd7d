package tests

import (
	"context"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/cards"
	"larkgate/config"
	"larkgate/internal/app"
	"larkgate/internal/chat"
	"larkgate/internal/outbox"
	"larkgate/internal/project"
	"larkgate/internal/project/files"
)

// lastSent stands in for Feishu, so that a benchmark measures the gateway alone.
type lastSent struct {
	app.Platform
	content string
}

func (l *lastSent) Send(_ context.Context, _ chat.Address, m cards.Message, _ string) (outbox.Posted, error) {
	l.content = m.Content
	return outbox.Posted{ID: "om_reply"}, nil
}

func (*lastSent) ClockLead() time.Duration { return 0 }

// BenchmarkStatusAnswer takes a whole turn in a project of 10,000 tasks: the
// message is stored, understood, answered, traced and sent.
func BenchmarkStatusAnswer(b *testing.B) {
	now, platform := time.Date(2026, 12, 23, 2, 0, 0, 0, time.UTC), &lastSent{}
	gateway, err := app.New(b.Context(), app.Options{
		Settings: config.Settings{DataDir: b.TempDir()}, Platform: platform,
		Clock: func() time.Time { return now }, Log: slog.New(slog.DiscardHandler),
	})
	require.NoError(b, err)
	defer gateway.Close()
	f := team(b)
	for i := len(f.Projects[0].Tasks); i < 10_000; i++ {
		f.Projects[0].Tasks = append(f.Projects[0].Tasks, files.Item{
			ID: project.ItemID(fmt.Sprint("T-", 100+i)), Title: fmt.Sprintf("整理第 %d 批样本", i), Assignee: f.People[i%7].ID,
			Status: project.Statuses[i%4], Priority: project.Priorities[i/4%4], Due: project.DateOf(now).Plus(i*7%90 - 30),
		})
	}
	_, err = gateway.Importer().Import(b.Context(), f)
	require.NoError(b, err)

	turns := 0
	ask := func(b *testing.B, text string) {
		turns++
		require.NoError(b, gateway.Bot.Receive(b.Context(), chat.Event{
			Kind: chat.Said, ID: fmt.Sprint("om_", turns), Sender: "ou_chen", At: now, Text: text, Conversation: chat.Conversation{Chat: "oc_chen", Direct: true},
		}))
		require.NoError(b, gateway.Drain(b.Context()))
	}
	for _, tc := range []struct{ name, text, want string }{
		{"overview", "产能警告现在进度怎么样", "10000"},
		{"overdue", "产能警告有哪些任务逾期了", "已逾期"},
		{"one_person", "产能警告里小王手上有什么", "王小川"},
		{"by_title", "扩容测试执行机现在什么状态", "等待机器配额审批"},
	} {
		b.Run(tc.name, func(b *testing.B) {
			ask(b, tc.text) // the first turn reads the library into memory
			for b.Loop() {
				ask(b, tc.text)
			}
			require.Contains(b, platform.content, tc.want)
		})
	}
}
