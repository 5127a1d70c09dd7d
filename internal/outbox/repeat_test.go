package outbox_test

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/cards"
	"larkgate/internal/chat"
	"larkgate/internal/outbox"
	"larkgate/internal/queue"
	"larkgate/render/phrase"
)

// forgetful shows a uuid once an hour, as Feishu does, and can lose its answer.
type forgetful struct {
	outbox.Platform
	age    time.Duration
	silent bool
	seen   map[string]time.Duration
	shown  []string
}

func (f *forgetful) Send(_ context.Context, _ chat.Address, m cards.Message, uuid string) (outbox.Posted, error) {
	if len(uuid) > 50 {
		return outbox.Posted{}, &outbox.SendError{Code: 230001, Remedy: outbox.Abandon}
	}
	if at, ok := f.seen[uuid]; !ok || f.age-at >= time.Hour {
		f.seen[uuid], f.shown = f.age, append(f.shown, m.Content)
	}
	if f.silent {
		return outbox.Posted{}, errors.New("timed out")
	}
	return outbox.Posted{ID: "om_1"}, nil
}

type keysAsWords struct{ outbox.Subjects }

func (keysAsWords) Say(_ phrase.Lang, p phrase.Phrase) string { return p.Key }

func (keysAsWords) Commit(context.Context, *outbox.Ending, func(outbox.Repo) error) error { return nil }

func TestASendOfUnknownResultGoesAgainOnlyMarkedAsAPossibleRepeat(t *testing.T) {
	const answer, notice = `{"text":"答"}`, `{"text":"notice.possible_repeat"}`
	for name, tc := range map[string]struct {
		// tries are the minutes at which it is sent. Only the last gets an answer.
		tries []time.Duration
		shown []string
	}{
		"within the uuid's life":     {[]time.Duration{0, 1, 54}, []string{answer}},
		"after 55 minutes":           {[]time.Duration{0, 55}, []string{answer, notice, answer}},
		"the notice is shown once":   {[]time.Duration{0, 61, 62, 109}, []string{answer, notice, answer}},
		"late, but not tried before": {[]time.Duration{90}, []string{answer}},
	} {
		platform := &forgetful{seen: map[string]time.Duration{}}
		sender := outbox.Sender{Platform: platform, Subjects: keysAsWords{}, Now: time.Now, Log: slog.New(slog.DiscardHandler)}
		job := queue.NewJob(queue.Outbox, "oc_1", "om_1/1", outbox.Text(chat.Address{Chat: "oc_1"}, "答"))
		for i, minute := range tc.tries {
			platform.age, platform.silent = minute*time.Minute, i < len(tc.tries)-1
			err := sender.Handle(t.Context(), queue.Lease{Job: job, Attempt: i + 1, Age: platform.age})
			require.Equal(t, platform.silent, err != nil, name)
		}
		require.Equal(t, tc.shown, platform.shown, name)
	}
}
