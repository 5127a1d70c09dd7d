package feishu

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"larkgate/internal/chat"
)

// inspector fails on anything that the store could not take as a key, or give back as it came.
type inspector struct{ *testing.T }

func (t inspector) Receive(_ context.Context, e chat.Event) error {
	require.Regexp(t, `^[!-~]{1,140}$`, e.ID)
	require.Regexp(t, `^[!-~]{1,260}$`, e.Conversation.Key())
	data, err := json.Marshal(e)
	require.NoError(t, err)
	var stored chat.Event
	require.NoError(t, json.Unmarshal(data, &stored))
	require.Equal(t, e.TextFor("ou_bot"), stored.TextFor("ou_bot"))
	return nil
}

func (t inspector) Click(_ context.Context, c chat.Click) chat.ClickAnswer {
	require.Regexp(t, `^[!-~]{1,128}$`, c.ID)
	require.Regexp(t, `^[!-~]*$`, string(c.Operator)+string(c.Chat)+string(c.Card)+c.Value.Action+c.Value.Subject)
	return chat.ClickAnswer{}
}

func FuzzEnvelope(f *testing.F) {
	for eventType, event := range map[string]string{
		eventMessage: `{"sender":{"sender_id":{"open_id":"ou_a"},"sender_type":"user"},"message":{"message_id":"om_1","thread_id":"omt_1","chat_id":"oc_1",
			"create_time":"1700000000000","message_type":"text","content":"{\"text\":\"@_user_1 你好\"}","mentions":[{"key":"@_user_1","id":{"open_id":"ou_b"},"name":"B"}]}}`,
		eventRecalled: `{"message_id":"om_1","chat_id":"oc_1"}`,
		eventBotAdded: `{"chat_id":"oc_1"}`,
		eventJoined:   `{"chat_id":"oc_1","users":[{"name":"A","user_id":{"open_id":"ou_a"}}]}`,
		eventResigned: `{"object":{"open_id":"ou_a"}}`,
		eventClick: `{"operator":{"open_id":"ou_a"},"action":{"value":{"action":"confirm","subject":"P-1"},"form_value":{"step1":true,"reason":null}},
			"context":{"open_message_id":"om_1","open_chat_id":"oc_1"}}`,
	} {
		f.Add([]byte(`{"header":{"event_id":"e1","event_type":"` + eventType + `","create_time":"1700000000000","token":"t","app_id":"cli"},"event":` + event + `}`))
	}
	f.Add([]byte(`{"type":"url_verification","challenge":"c","token":"t"}`))
	f.Add([]byte(`{"encrypt":"P37w+VZImNgPEO1RBhJ6RtKl7n6zymIbEG1pReEzghk="}`))
	now := time.Unix(1700000100, 0)
	f.Fuzz(func(t *testing.T, body []byte) {
		_, err := Webhook{AppID: "cli", Token: "t", EncryptKey: "test key"}.Open(http.Header{}, body, now)
		require.ErrorIs(t, err, ErrForged, "it is not signed")

		e, err := Webhook{AppID: "cli", Token: "t"}.Open(http.Header{}, body, now)
		if err == nil {
			require.True(t, e.Header.EventType == "" || e.Header.Token == "t" && e.Header.AppID == "cli")
			_, err = e.Deliver(t.Context(), inspector{t}, now)
		}
		require.True(t, err == nil || errors.Is(err, ErrForged) || errors.Is(err, ErrMalformed), "Feishu would send it again for %v", err)
	})
}

func FuzzContent(f *testing.F) {
	f.Add(`{"text":"@_user_1 你好"}`)
	f.Add(`{"zh_cn":{"title":"t","content":[[{"tag":"text","text":"a"},{"tag":"a","text":"b","href":"https://example.com"},{"tag":"at","user_id":"@_user_1"}]]}}`)
	f.Add(`{"content_v2":[[{"tag":"md","text":"a"}],[{"tag":"code_block","text":"x\ny"}]]}`)
	f.Add(`{"schema":"2.0","header":{"title":{"content":"告警"}},"body":{"elements":[{"tag":"div","text":{"content":"a"}}]}}`)
	f.Fuzz(func(t *testing.T, content string) {
		for _, messageType := range []string{"text", "post", "interactive"} {
			text, _ := reader{quoted: true}.read(messageType, content)
			require.True(t, utf8.ValidString(text))
			require.LessOrEqual(t, len(text), maxTableColumns*len(content), "an empty row is drawn out, and nothing grows more")
		}
		if quoted, _ := json.Marshal(content); utf8.ValidString(content) {
			text, readable := reader{}.read("text", `{"text":`+string(quoted)+`}`)
			require.True(t, readable)
			require.Equal(t, content, text)
		}
	})
}
