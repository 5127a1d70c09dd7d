package feishu

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	larkevent "github.com/larksuite/oapi-sdk-go/v3/event"
	"github.com/larksuite/oapi-sdk-go/v3/event/dispatcher"
	"github.com/larksuite/oapi-sdk-go/v3/event/dispatcher/callback"
	"github.com/larksuite/oapi-sdk-go/v3/ws"
)

// MaxDelivery is the most bytes that one delivery may have.
const MaxDelivery = 1 << 20

// subscribed lists the events handled, and those that apps commonly subscribe
// to as well: over a long connection, an event with no handler comes back.
var subscribed = []string{
	eventMessage, eventRecalled, eventBotAdded, eventJoined, eventResigned,
	"im.message.message_read_v1", "im.message.reaction.created_v1", "im.message.reaction.deleted_v1",
	"im.chat.access_event.bot_p2p_chat_entered_v1", "im.chat.member.user.deleted_v1", "im.chat.member.bot.deleted_v1",
	"im.chat.updated_v1", "im.chat.disbanded_v1", "application.bot.menu_v6", "p2p_chat_create",
}

// Listen holds a long connection until ctx ends, reconnecting as need be. It
// returns an error only if the first attempt shows that the settings are wrong.
func (c *Client) Listen(ctx context.Context, to Receiver, connected func(bool)) error {
	const firstWait, longestWait = 500 * time.Millisecond, time.Minute
	everConnected := false
	for wait := firstWait; ; wait = min(2*wait, longestWait) {
		// The SDK's own reconnection waits two minutes between tries.
		client := ws.NewClient(c.app.ID, c.app.Secret,
			ws.WithDomain(c.app.BaseURL), ws.WithHttpClient(c.http), ws.WithLogger(silent{}), ws.WithAutoReconnect(false),
			ws.WithEventHandler(c.dispatcher(to)),
			ws.WithOnReady(func() {
				everConnected, wait = true, firstWait
				connected(true)
				c.log.Info("long connection open")
			}))
		c.count("connect")
		err := client.Start(ctx)
		if connected(false); ctx.Err() != nil {
			return nil
		}
		if refused, ok := errors.AsType[*ws.ClientError](err); ok && !everConnected {
			return explain(refused)
		}
		c.log.Warn("long connection lost", "retry_in", wait, "error", err)
		select {
		case <-time.After(wait + rand.N(wait/2)):
		case <-ctx.Done():
			return nil
		}
	}
}

func explain(refused *ws.ClientError) error {
	if refused.Code == codeWrongDomain {
		return fmt.Errorf("LARKGATE_DOMAIN: the app is on the other platform (code %d); set it to lark for Lark, or feishu for Feishu", refused.Code)
	}
	return fmt.Errorf("the long connection was refused (%w): check LARKGATE_APP_ID and LARKGATE_APP_SECRET, and that the app has under 50 connections", refused)
}

func (c *Client) dispatcher(to Receiver) *dispatcher.EventDispatcher {
	deliver := func(ctx context.Context, body []byte) (Response, error) {
		var e Envelope
		var response Response
		err := ErrMalformed
		if len(body) <= MaxDelivery && json.Unmarshal(body, &e) == nil {
			response, err = e.Deliver(ctx, to, c.now())
		}
		if err != nil {
			c.log.Warn("delivery not taken", "event", e.Header.EventType, "error", err)
		}
		if errors.Is(err, ErrMalformed) {
			return response, nil // it would be no better next time
		}
		return response, err
	}
	d := dispatcher.NewEventDispatcher("", "")
	d.InitConfig(larkevent.WithLogger(silent{}))
	for _, eventType := range subscribed {
		d.OnCustomizedEvent(eventType, func(ctx context.Context, req *larkevent.EventReq) error {
			_, err := deliver(ctx, req.Body)
			return err
		})
	}
	return d.OnP2CardActionTrigger(func(ctx context.Context, event *callback.CardActionTriggerEvent) (*callback.CardActionTriggerResponse, error) {
		response, err := deliver(ctx, event.Body)
		answer := &callback.CardActionTriggerResponse{}
		if toast := response.Toast; toast != nil {
			answer.Toast = &callback.Toast{Type: string(toast.Tone), Content: toast.Text}
		}
		return answer, err
	})
}
