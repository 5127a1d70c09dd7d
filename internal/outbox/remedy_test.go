package outbox_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/cards"
	"larkgate/cards/reply"
	"larkgate/internal/chat"
	"larkgate/internal/outbox"
	"larkgate/internal/queue"
)

// try is one call to the platform.
type try struct {
	to      chat.Address
	message cards.Message
	uuid    string
}

// refusing gives its refusals in turn, and then takes whatever it is sent.
type refusing struct {
	outbox.Platform
	refusals []outbox.SendError
	tries    []try
}

func (r *refusing) Send(_ context.Context, to chat.Address, m cards.Message, uuid string) (outbox.Posted, error) {
	r.tries = append(r.tries, try{to, m, uuid})
	if len(r.tries) <= len(r.refusals) {
		return outbox.Posted{}, &r.refusals[len(r.tries)-1]
	}
	return outbox.Posted{ID: "om_sent"}, nil
}

var inTopic = chat.Address{Chat: "oc_team", ReplyTo: "om_asked", InThread: true}

func deliver(t *testing.T, d outbox.Delivery, refusals ...outbox.SendError) ([]try, error) {
	platform := &refusing{refusals: refusals}
	sender := outbox.Sender{Platform: platform, Subjects: keysAsWords{}, Now: time.Now, Log: slog.New(slog.DiscardHandler)}
	err := sender.Handle(t.Context(), queue.Lease{Job: queue.NewJob(queue.Outbox, d.To.Receiver(), "om_asked/1", d), Attempt: 1})
	return platform.tries, err
}

func TestAReplyGivesUpItsTopicAndThenItsQuoteUnderOneUUID(t *testing.T) {
	tries, err := deliver(t, outbox.Text(inTopic, "答"), outbox.SendError{Remedy: outbox.Unthread}, outbox.SendError{Remedy: outbox.Unquote})
	require.NoError(t, err)
	first := tries[0]
	require.Equal(t, []try{
		{inTopic, first.message, first.uuid},
		{chat.Address{Chat: "oc_team", ReplyTo: "om_asked"}, first.message, first.uuid},
		{chat.Address{Chat: "oc_team"}, first.message, first.uuid},
	}, tries)
}

func TestARefusedCardGoesAsTextUnderAnotherUUID(t *testing.T) {
	r := reply.Reply{Title: "草稿", Blocks: []reply.Block{reply.Text("补文档")}}
	card, err := cards.Card(r)
	require.NoError(t, err)
	tries, err := deliver(t, outbox.Delivery{To: inTopic, Message: card, Fallback: cards.Plain(r)}, outbox.SendError{Remedy: outbox.SendPlain})
	require.NoError(t, err)
	require.Len(t, tries, 2)
	require.Equal(t, cards.Plain(r)[0], tries[1].message)
	require.NotEqual(t, tries[0].uuid, tries[1].uuid)
}

func TestContentThatFailsTheAuditGoesAgainOnlyIfSomethingCanBeMasked(t *testing.T) {
	audit := outbox.SendError{Remedy: outbox.Blank}
	tries, err := deliver(t, outbox.Text(inTopic, "找 lin@example.com"), audit)
	require.NoError(t, err)
	require.Len(t, tries, 2)
	require.Contains(t, tries[1].message.Content, "找 "+cards.Mask)

	tries, err = deliver(t, outbox.Text(inTopic, "找林悦"), audit)
	require.NoError(t, err)
	require.Len(t, tries, 1)
}

func TestARateLimitPostponesTheJobForAsLongAsThePlatformAsks(t *testing.T) {
	tries, err := deliver(t, outbox.Text(inTopic, "答"), outbox.SendError{Remedy: outbox.Retry, Wait: time.Minute})
	require.Len(t, tries, 1)
	var later *queue.LaterError
	require.ErrorAs(t, err, &later)
	require.Equal(t, time.Minute, later.After)
}
