package sim_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"
	"github.com/larksuite/oapi-sdk-go/v3/core/httpserverext"
	larkevent "github.com/larksuite/oapi-sdk-go/v3/event"
	"github.com/larksuite/oapi-sdk-go/v3/event/dispatcher"
	"github.com/larksuite/oapi-sdk-go/v3/event/dispatcher/callback"
	larkcontact "github.com/larksuite/oapi-sdk-go/v3/service/contact/v3"
	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"
	"github.com/larksuite/oapi-sdk-go/v3/ws"
	"github.com/stretchr/testify/require"

	"larkgate/internal/sim"
)

var secured = sim.Options{VerificationToken: "token", EncryptKey: "key"}

// app receives through the SDK's own dispatcher.
type app struct {
	*dispatcher.EventDispatcher
	messages chan *larkim.P2MessageReceiveV1
	clicks   chan *callback.CardActionTriggerRequest
	answers  chan *callback.CardActionTriggerResponse
}

func newApp() *app {
	a := &app{
		EventDispatcher: dispatcher.NewEventDispatcher(secured.VerificationToken, secured.EncryptKey),
		messages:        make(chan *larkim.P2MessageReceiveV1, 8),
		clicks:          make(chan *callback.CardActionTriggerRequest, 8),
		answers:         make(chan *callback.CardActionTriggerResponse, 8),
	}
	a.OnP2MessageReceiveV1(func(_ context.Context, e *larkim.P2MessageReceiveV1) error {
		if strings.Contains(*e.Event.Message.Content, "refuse") {
			return errors.New("refused")
		}
		a.messages <- e
		return nil
	})
	a.OnP2CardActionTrigger(func(_ context.Context, e *callback.CardActionTriggerEvent) (*callback.CardActionTriggerResponse, error) {
		a.clicks <- e.Event
		return <-a.answers, nil
	})
	return a
}

func (a *app) byWebhook(tn *tenant) {
	server := httptest.NewServer(http.HandlerFunc(
		httpserverext.NewEventHandlerFunc(a.EventDispatcher, larkevent.WithLogLevel(larkcore.LogLevelError))))
	tn.t.Cleanup(server.Close)
	tn.SetWebhook(server.URL, server.URL)
	require.NoError(tn.t, tn.Challenge(tn.t.Context()))
}

func (a *app) client(tn *tenant) *ws.Client {
	return ws.NewClient(appID, appSecret, ws.WithDomain(tn.url),
		ws.WithEventHandler(a.EventDispatcher), ws.WithLogLevel(larkcore.LogLevelError))
}

func (a *app) byLongConnection(tn *tenant) {
	var running sync.WaitGroup
	running.Go(func() { _ = a.client(tn).Start(tn.t.Context()) }) // ends with the test
	tn.t.Cleanup(running.Wait)
	require.NoError(tn.t, tn.WaitConnected(tn.t.Context()))
}

func bothWays(t *testing.T, test func(*testing.T, *tenant, *app)) {
	for name, connect := range map[string]func(*app, *tenant){"webhook": (*app).byWebhook, "long connection": (*app).byLongConnection} {
		t.Run(name, func(t *testing.T) {
			tn, a := newTenant(t, secured), newApp()
			connect(a, tn)
			test(t, tn, a)
		})
	}
}

func TestMessagesAreDeliveredAndRedelivered(t *testing.T) {
	bothWays(t, func(t *testing.T, tn *tenant, a *app) {
		m, err := tn.Say(t.Context(), sim.Post{From: lin, ChatID: team, MentionBot: true, Text: "ask @{ou_wang}, not @_all"})
		require.NoError(t, err)
		require.Equal(t, "@larkgate ask @Wang, not @_all", m.Text())
		first := <-a.messages
		require.JSONEq(t, `{"text":"@_user_1 ask @_user_2, not @_all"}`, *first.Event.Message.Content)
		require.Equal(t, "ou_bot", *first.Event.Message.Mentions[0].Id.OpenId)
		require.Equal(t, lin, *first.Event.Sender.SenderId.OpenId)

		for range 2 { // the other two forms of the timestamp header
			require.NoError(t, tn.Redeliver(t.Context(), m.ID))
			again := <-a.messages
			require.Equal(t, first.Event, again.Event)
			require.NotEqual(t, first.EventV2Base.Header.EventID, again.EventV2Base.Header.EventID)
		}

		m, err = tn.Say(t.Context(), sim.Post{From: lin, Text: "refuse"})
		require.ErrorIs(t, err, sim.ErrRefused)
		require.Equal(t, tn.DirectChat(lin), m.ChatID)
	})
}

func TestAClickSubmitsTheFormAndShowsTheToast(t *testing.T) {
	bothWays(t, func(t *testing.T, tn *tenant, a *app) {
		id := tn.sendCard("draft")
		a.answers <- &callback.CardActionTriggerResponse{Toast: &callback.Toast{Type: "success", Content: "Done"}}
		result, err := tn.Click(t.Context(), sim.Click{By: wang, MessageID: id, Action: "confirm", Form: map[string]string{"notify": "true"}})
		require.NoError(t, err)
		require.Equal(t, sim.ClickResult{ToastType: "success", Toast: "Done"}, result)
		require.Zero(t, tn.patch(id, card("done")))
		require.Equal(t, "done\nAlerts\nOK", tn.message(id).Text())
		click := <-a.clicks
		require.Equal(t, wang, click.Operator.OpenID)
		require.Equal(t, map[string]any{"title": "Alerts", "notify": "true"}, click.Action.FormValue)

		a.answers <- &callback.CardActionTriggerResponse{Card: &callback.Card{Type: "raw", Data: json.RawMessage(card("again"))}}
		_, err = tn.Click(t.Context(), sim.Click{By: wang, MessageID: id, Value: []byte(`{"of":"draft","action":"confirm"}`)})
		require.NoError(t, err)
		require.Equal(t, "again\nAlerts\nOK", tn.message(id).Text(), "the answer's card replaces the clicked one")
		require.Equal(t, "ok", (<-a.clicks).Action.Name, "a stale button is still known")

		a.answers <- &callback.CardActionTriggerResponse{Card: &callback.Card{Type: "raw"}}
		_, err = tn.Click(t.Context(), sim.Click{By: wang, MessageID: id, Action: "confirm"})
		<-a.clicks
		var failure *sim.ClickError
		require.ErrorAs(t, err, &failure)
		require.Equal(t, 200673, failure.Code)

		_, err = tn.Click(t.Context(), sim.Click{By: wang, MessageID: id, Action: "approve"})
		require.ErrorIs(t, err, sim.ErrNoButton)
	})
}

func TestAPatchThatRacesAClickIsReverted(t *testing.T) {
	bothWays(t, func(t *testing.T, tn *tenant, a *app) {
		id := tn.sendCard("draft")
		clicked := make(chan error)
		go func() {
			_, err := tn.Click(t.Context(), sim.Click{By: lin, MessageID: id, Action: "confirm"})
			clicked <- err
		}()
		<-a.clicks
		require.Zero(t, tn.patch(id, card("too early")))
		a.answers <- &callback.CardActionTriggerResponse{}
		require.NoError(t, <-clicked)
		require.Equal(t, card("draft"), tn.message(id).Content)
		require.Equal(t, 1, tn.message(id).Reverted)

		require.Zero(t, tn.patch(id, card("in time")))
		require.Equal(t, card("in time"), tn.message(id).Content)
	})
}

func TestACardInAClicksAnswerReplacesTheClickedOne(t *testing.T) {
	bothWays(t, func(t *testing.T, tn *tenant, a *app) {
		id := tn.sendCard("draft")
		click := func(content string) error {
			go func() {
				<-a.clicks
				a.answers <- &callback.CardActionTriggerResponse{Card: &callback.Card{Type: "raw", Data: json.RawMessage(content)}}
			}()
			_, err := tn.Click(t.Context(), sim.Click{By: lin, MessageID: id, Action: "confirm"})
			return err
		}
		require.ErrorContains(t, click(`{"schema":"2.0","body":{"elements":[{"tag":"action"}]}}`), "200673")
		require.Equal(t, card("draft"), tn.message(id).Content)
		require.NoError(t, click(card("done")))
		require.JSONEq(t, card("done"), tn.message(id).Content)
	})
}

func TestOtherEvents(t *testing.T) {
	tn, a, ctx := newTenant(t, secured), newApp(), t.Context()
	heard := make(chan string, 1)
	hear := func(id *string) error {
		if id == nil {
			return errors.New("the event lacks its id")
		}
		heard <- *id
		return nil
	}
	a.OnP2ChatMemberBotAddedV1(func(_ context.Context, e *larkim.P2ChatMemberBotAddedV1) error { return hear(e.Event.ChatId) })
	a.OnP2ChatMemberUserAddedV1(func(_ context.Context, e *larkim.P2ChatMemberUserAddedV1) error {
		return hear(e.Event.Users[0].UserId.OpenId)
	})
	a.OnP2MessageRecalledV1(func(_ context.Context, e *larkim.P2MessageRecalledV1) error { return hear(e.Event.MessageId) })
	a.OnP2UserDeletedV3(func(_ context.Context, e *larkcontact.P2UserDeletedV3) error { return hear(e.Event.Object.OpenId) })
	a.byWebhook(tn)

	require.NoError(t, tn.AddBot(ctx, team))
	require.Equal(t, team, <-heard)
	tn.AddUser(sim.User{OpenID: "ou_new"})
	require.NoError(t, tn.Join(ctx, team, "ou_new"))
	require.Equal(t, "ou_new", <-heard)
	id := tn.sendCard("oops")
	require.NoError(t, tn.Recall(ctx, id))
	require.Equal(t, id, <-heard)
	require.NoError(t, tn.Resign(ctx, wang))
	require.Equal(t, wang, <-heard)

	require.Equal(t, []string{lin, "ou_new"}, tn.Chats()[0].Members)
	require.Equal(t, 230029, tn.greet(wang))
}

func TestLongConnectionSplitsStallsAndReconnects(t *testing.T) {
	tn, a := newTenant(t, sim.Options{FrameBytes: 1024}), newApp()
	a.byLongConnection(tn)
	tn.StallConnections()
	long := strings.Repeat("长", 400)
	m, err := tn.Say(t.Context(), sim.Post{From: lin, Text: long})
	require.ErrorIs(t, err, sim.ErrNotConnected)

	tn.DropConnections()
	require.NoError(t, tn.WaitConnected(t.Context()))
	require.NoError(t, tn.Redeliver(t.Context(), m.ID))
	require.Contains(t, *(<-a.messages).Event.Message.Content, long)
	require.Equal(t, 2, tn.Calls()[sim.APIBootstrap])
}

func TestBootstrapFaultStopsTheClient(t *testing.T) {
	tn := newTenant(t, sim.Options{})
	tn.Inject(sim.Fault{API: sim.APIBootstrap, Code: 1000040351})
	require.ErrorContains(t, newApp().client(tn).Start(t.Context()), "1000040351")
}
