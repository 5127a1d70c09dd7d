package feishu

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"larkgate/internal/chat"
	"larkgate/internal/quickjson"
)

// Receiver takes what Feishu delivers.
type Receiver interface {
	// Receive stores an event. The delivery is acknowledged only if it returns nil.
	Receive(ctx context.Context, e chat.Event) error
	Click(ctx context.Context, c chat.Click) chat.ClickAnswer
}

// ErrMalformed is returned for a delivery that no retry would make readable.
var ErrMalformed = errors.New("malformed delivery")

// The types of event that the gateway handles.
const (
	eventMessage   = "im.message.receive_v1"
	eventRecalled  = "im.message.recalled_v1"
	eventBotAdded  = "im.chat.member.bot.added_v1"
	eventJoined    = "im.chat.member.user.added_v1"
	eventResigned  = "contact.user.deleted_v3"
	eventReacted   = "im.message.reaction.created_v1"
	eventUnreacted = "im.message.reaction.deleted_v1"
	eventClick     = "card.action.trigger"
)

// Envelope is a delivery, decrypted but not yet understood.
type Envelope struct {
	Header struct {
		EventID    string `json:"event_id"`
		EventType  string `json:"event_type"`
		CreateTime string `json:"create_time"`
		Token      string `json:"token"`
		AppID      string `json:"app_id"`
		TenantKey  string `json:"tenant_key"`
	} `json:"header"`
	Event json.RawMessage `json:"event"`

	// The address check has no header.
	Type      string `json:"type"`
	Challenge string `json:"challenge"`
	Token     string `json:"token"`
}

// Response is the body that answers a delivery.
type Response struct {
	Challenge string      `json:"challenge,omitempty"`
	Toast     *chat.Toast `json:"toast,omitempty"`
	Card      newCard     `json:"card,omitzero"`

	// left is the click's own, and counts only before due.
	left func(context.Context)
	due  time.Time
}

// answerWithin is Feishu's three seconds for a click, less the way back.
const answerWithin = 2500 * time.Millisecond

// Sent is to be called once the response has been written whole, to a connection that was still open.
func (r Response) Sent(ctx context.Context) {
	if r.left != nil && time.Now().Before(r.due) {
		r.left(ctx)
	}
}

// newCard replaces the card that was clicked.
type newCard struct {
	Type string          `json:"type"`
	Data json.RawMessage `json:"data"`
}

type userID struct {
	OpenID chat.OpenID `json:"open_id"`
}

// payload holds the fields of every event but a click.
type payload struct {
	Sender struct {
		ID     userID `json:"sender_id"`
		Type   string `json:"sender_type"`
		Tenant string `json:"tenant_key"`
	} `json:"sender"`
	Message struct {
		ID         chat.MessageID `json:"message_id"`
		ParentID   chat.MessageID `json:"parent_id"`
		ThreadID   string         `json:"thread_id"`
		ChatID     chat.ID        `json:"chat_id"`
		ChatType   string         `json:"chat_type"`
		Type       string         `json:"message_type"`
		Content    string         `json:"content"`
		CreateTime string         `json:"create_time"`
		Mentions   []struct {
			Key  string `json:"key"`
			ID   userID `json:"id"`
			Name string `json:"name"`
		} `json:"mentions"`
	} `json:"message"`

	MessageID chat.MessageID `json:"message_id"`
	ChatID    chat.ID        `json:"chat_id"`
	Users     []struct {
		Name string `json:"name"`
		ID   userID `json:"user_id"`
	} `json:"users"`
	Object userID `json:"object"`

	Reaction struct {
		Emoji string `json:"emoji_type"`
	} `json:"reaction_type"`
	OperatorType string `json:"operator_type"`
	User         userID `json:"user_id"`
	ActionTime   string `json:"action_time"`
}

// usableID is loose about what IDs look like, but keeps them short and storable.
func usableID(id string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.:@+=-"
	return id != "" && len(id) <= 128 && strings.TrimLeft(id, allowed) == ""
}

func checkIDs(required string, optional ...string) error {
	for i, id := range append([]string{required}, optional...) {
		if (id != "" || i == 0) && !usableID(id) {
			return fmt.Errorf("%w: an ID is missing or unusable", ErrMalformed)
		}
	}
	return nil
}

// parseTime reads the seconds, milliseconds or microseconds that Feishu uses.
func parseTime(text string) time.Time {
	switch n, err := strconv.ParseInt(text, 10, 64); {
	case err != nil || n <= 0 || n >= 1e16:
		return time.Time{}
	case n >= 1e14:
		return time.UnixMicro(n)
	case n >= 1e11:
		return time.UnixMilli(n)
	default:
		return time.Unix(n, 0)
	}
}

// Deliver passes the envelope's event on. Kinds of no interest are acknowledged and dropped.
// The time is by Feishu's clock.
func (e Envelope) Deliver(ctx context.Context, to Receiver, now time.Time) (Response, error) {
	switch e.Header.EventType {
	case "":
		return Response{Challenge: e.Challenge}, nil
	case eventClick:
		click, err := e.click()
		if err != nil {
			return Response{}, err
		}
		underWay := max(now.Sub(cmp.Or(parseTime(e.Header.CreateTime), now)), 0)
		due := time.Now().Add(answerWithin - underWay)
		answer := to.Click(ctx, click)
		response := Response{Toast: &answer.Toast, left: answer.Left, due: due}
		if answer.Card != "" {
			response.Card = newCard{Type: "raw", Data: json.RawMessage(answer.Card)}
		}
		return response, nil
	case eventMessage, eventRecalled, eventBotAdded, eventJoined, eventResigned, eventReacted, eventUnreacted:
		event, err := e.event(now)
		if err != nil || event.Kind == "" {
			return Response{}, err
		}
		return Response{}, to.Receive(ctx, event)
	}
	return Response{}, nil
}

func (e Envelope) event(now time.Time) (chat.Event, error) {
	var p payload
	if quickjson.Unmarshal(e.Event, &p) != nil {
		return chat.Event{}, fmt.Errorf("%w: the event has the wrong shape", ErrMalformed)
	}
	event := chat.Event{ID: e.Header.EventID, Tenant: e.Header.TenantKey, At: now, Conversation: chat.Conversation{Chat: p.ChatID}}
	switch e.Header.EventType {
	case eventMessage:
		return p.said(event)
	case eventReacted, eventUnreacted:
		event.Thumb.Removed = e.Header.EventType == eventUnreacted
		return p.reacted(event)
	case eventRecalled:
		event.Kind, event.ID, event.Message = chat.Recalled, string(p.MessageID)+".recalled", p.MessageID
	case eventBotAdded:
		event.Kind = chat.BotAdded
	case eventJoined:
		event.Kind = chat.Joined
		for _, user := range p.Users {
			event.People = append(event.People, chat.User{OpenID: user.ID.OpenID, Name: user.Name})
		}
	case eventResigned:
		event.Kind, event.Conversation.Chat, event.People = chat.Resigned, "directory", []chat.User{{OpenID: p.Object.OpenID}}
	}
	for _, person := range event.People {
		if err := checkIDs(string(person.OpenID)); err != nil {
			return event, err
		}
	}
	return event, errors.Join(checkIDs(event.ID), checkIDs(string(event.Conversation.Chat)))
}

// maxLead is how far ahead a message may be dated. Until Feishu has answered a call, its clock
// is only guessed at; but a date far ahead would make the speaker's next messages look late.
const maxLead = 5 * time.Minute

func (p payload) said(event chat.Event) (chat.Event, error) {
	m := p.Message
	if p.Sender.Type != "user" && p.Sender.Type != "" {
		return chat.Event{}, nil // other bots are never answered, so two cannot loop
	}
	// A message comes again under a new event ID, so its own ID is the key.
	event.Kind, event.ID, event.Message, event.Sender = chat.Said, string(m.ID), m.ID, p.Sender.ID.OpenID
	// A chat of an unknown type is treated as a group, which is the cautious reading.
	event.Conversation = chat.Conversation{Chat: m.ChatID, Thread: m.ThreadID, Direct: m.ChatType == "p2p"}
	if written := parseTime(m.CreateTime); !written.IsZero() && written.Sub(event.At) < maxLead {
		event.At = written
	}
	event.Quoted, event.SenderTenant = m.ParentID, p.Sender.Tenant
	for _, mention := range m.Mentions {
		if usableID(string(mention.ID.OpenID)) {
			event.People = append(event.People, chat.User{OpenID: mention.ID.OpenID, Name: mention.Name, Key: mention.Key})
		}
	}
	var readable bool
	event.Text, readable = (reader{mentions: event.People}).read(m.Type, m.Content)
	event.Attachments, event.Forward = attachmentsOf(m.ID, m.Type, m.Content), m.Type == typeForward
	if !readable && !event.Forward && len(event.Attachments) == 0 {
		event.Unreadable = cmp.Or(m.Type, "unknown")
	}
	return event, errors.Join(checkIDs(event.ID, m.ThreadID, string(m.ParentID)), checkIDs(string(m.ChatID)), checkIDs(string(event.Sender)))
}

// reacted keeps a person's thumb, and drops any other emoji and any app's.
func (p payload) reacted(event chat.Event) (chat.Event, error) {
	event.Thumb.Down = strings.EqualFold(p.Reaction.Emoji, "ThumbsDown")
	if p.OperatorType != "user" || !event.Thumb.Down && !strings.EqualFold(p.Reaction.Emoji, "THUMBSUP") {
		return chat.Event{}, nil
	}
	// The event does not say which chat the message is in.
	event.Kind, event.Conversation.Chat, event.Message, event.Sender = chat.Reacted, "reactions", p.MessageID, p.User.OpenID
	if done := parseTime(p.ActionTime); !done.IsZero() {
		event.At = done
	}
	return event, errors.Join(checkIDs(event.ID), checkIDs(string(event.Message)), checkIDs(string(event.Sender)))
}

func (e Envelope) click() (chat.Click, error) {
	var p struct {
		Operator struct {
			userID
			Tenant string `json:"tenant_key"`
		} `json:"operator"`
		Action struct {
			Name  string                     `json:"name"`
			Value json.RawMessage            `json:"value"`
			Form  map[string]json.RawMessage `json:"form_value"`
		} `json:"action"`
		Context struct {
			Message chat.MessageID `json:"open_message_id"`
			Chat    chat.ID        `json:"open_chat_id"`
		} `json:"context"`
	}
	if quickjson.Unmarshal(e.Event, &p) != nil {
		return chat.Click{}, fmt.Errorf("%w: the callback has the wrong shape", ErrMalformed)
	}
	click := chat.Click{
		ID: cmp.Or(e.Header.EventID, rand.Text()), Tenant: e.Header.TenantKey,
		Operator: p.Operator.OpenID, OperatorTenant: p.Operator.Tenant, Chat: p.Context.Chat, Card: p.Context.Message, Form: map[string]string{},
	}
	ours := json.Unmarshal(p.Action.Value, &click.Value) == nil && click.Value.Action != ""
	if !ours {
		click.Value, ours = chat.ValueNamed(p.Action.Name)
	}
	if !ours || checkIDs(click.Value.Action, strings.ReplaceAll(click.Value.Subject, "/", "")) != nil {
		click.Value = chat.Value{Action: chat.UnknownAction}
	}
	for name, raw := range p.Action.Form {
		value := string(raw)
		if json.Unmarshal(raw, &value) == nil && string(raw) == "null" {
			continue
		}
		click.Form[name] = value
	}
	return click, checkIDs(click.ID, string(click.Operator), string(click.Chat), string(click.Card))
}
