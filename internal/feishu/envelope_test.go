package feishu

import (
	"context"
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/chat"
)

// heard is a Receiver that keeps what it is given.
type heard struct {
	event chat.Event
	click chat.Click
}

func (h *heard) Receive(_ context.Context, e chat.Event) error {
	h.event = e
	return nil
}

func (h *heard) Click(_ context.Context, c chat.Click) chat.ClickAnswer {
	h.click = c
	return chat.ClickAnswer{}
}

func hear(t *testing.T, eventType, event string) (h heard) {
	e := Envelope{Event: json.RawMessage(event)}
	e.Header.EventID, e.Header.EventType = "e1", eventType
	_, err := e.Deliver(t.Context(), &h, time.Unix(1700000100, 0))
	require.NoError(t, err)
	return h
}

func TestAMessageIsKeyedOnItsOwnIDAndKeepsItsMentionsApart(t *testing.T) {
	e := hear(t, eventMessage, `{"sender":{"sender_id":{"open_id":"ou_a"},"sender_type":"user"},"message":{"message_id":"om_1",
		"parent_id":"om_root","thread_id":"omt_1","chat_id":"oc_1","chat_type":"group","create_time":"1700000000000","message_type":"text",
		"content":"{\"text\":\"@_user_1 @_all 给 @_user_10\"}","mentions":[{"key":"@_user_1","id":{"open_id":"ou_bot"}},
		{"key":"@_all","id":{"open_id":""}},{"key":"@_user_10","id":{"open_id":"ou_b"},"name":"小王"}]}}`).event
	require.Equal(t, "om_1", e.ID)
	require.Equal(t, "给 @小王", e.TextFor("ou_bot"))
	require.Equal(t, chat.Conversation{Chat: "oc_1", Thread: "omt_1"}, e.Conversation)
	require.EqualValues(t, "om_root", e.Quoted)
	require.EqualValues(t, 1700000000, e.At.Unix())
}

func TestAClickCarriesItsFormAndAForeignValueIsNoAction(t *testing.T) {
	click := hear(t, eventClick, `{"operator":{"open_id":"ou_a"},"context":{"open_message_id":"om_1","open_chat_id":"oc_1"},
		"action":{"value":{"action":"confirm","subject":"P-1"},"form_value":{"reason":"因为","step1":false,"untouched":null}}}`).click
	require.Equal(t, chat.Value{Action: "confirm", Subject: "P-1"}, click.Value)
	require.Equal(t, map[string]string{"reason": "因为", "step1": "false"}, click.Form)

	named := chat.Value{Action: "ask_more", Subject: "M-12", Nonce: "ABC", Steps: "s1s3"}
	require.Equal(t, named, hear(t, eventClick, `{"action":{"name":"`+named.Name("submit1")+`","form_value":{}}}`).click.Value, "a submit with no value")

	for _, value := range []string{`"approve"`, `{"action":7}`, `null`} {
		require.Equal(t, chat.Value{Action: "unknown"}, hear(t, eventClick, `{"action":{"value":`+value+`}}`).click.Value, value)
	}
}

func TestAnEventOfNoInterestIsAcknowledgedAndDropped(t *testing.T) {
	require.Zero(t, hear(t, "im.message.message_read_v1", `[]`))
	require.Zero(t, hear(t, eventReacted, `{"message_id":"om_1","reaction_type":{"emoji_type":"THUMBSUP"},"operator_type":"app","app_id":"cli_1"}`))
	require.Zero(t, hear(t, eventReacted, `{"message_id":"om_1","reaction_type":{"emoji_type":"SMILE"},"operator_type":"user","user_id":{"open_id":"ou_a"}}`))
}
