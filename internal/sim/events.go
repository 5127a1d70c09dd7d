package sim

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	cardAction      = "card.action.trigger"
	messageReceived = "im.message.receive_v1"
)

type envelope struct {
	Schema string      `json:"schema"`
	Header eventHeader `json:"header"`
	Event  any         `json:"event"`
}

type eventHeader struct {
	EventID    string `json:"event_id"`
	EventType  string `json:"event_type"`
	CreateTime string `json:"create_time"`
	Token      string `json:"token"`
	AppID      string `json:"app_id"`
	TenantKey  string `json:"tenant_key"`
}

// userID has no user_id, which takes a scope of its own.
type userID struct {
	OpenID  string `json:"open_id"`
	UnionID string `json:"union_id"`
}

func identify(openID string) userID {
	return userID{OpenID: openID, UnionID: "on_" + strings.TrimPrefix(openID, "ou_")}
}

func (s *Server) envelop(eventType, createTime string, event any) []byte {
	return encode(envelope{Schema: "2.0", Event: event, Header: eventHeader{
		EventID: s.newID("ev"), EventType: eventType, CreateTime: createTime,
		Token: s.opts.VerificationToken, AppID: s.opts.AppID, TenantKey: s.opts.TenantKey,
	}})
}

// deliver hands the app one event and returns its answer. It does not retry.
func (s *Server) deliver(ctx context.Context, eventType, createTime string, event any) ([]byte, error) {
	payload := s.envelop(eventType, createTime, event)
	ctx, cancel := context.WithTimeout(ctx, s.opts.AckTimeout)
	defer cancel()

	var answer []byte
	var err error
	if url := s.webhookFor(eventType); url != "" {
		answer, err = s.postWebhook(ctx, url, payload, signed)
	} else {
		answer, err = s.pushOverLink(ctx, payload)
	}
	if err != nil {
		return nil, fmt.Errorf("delivering %s: %w", eventType, err)
	}
	return answer, nil
}

func (s *Server) announce(ctx context.Context, eventType string, event any) error {
	_, err := s.deliver(ctx, eventType, millis(s.opts.Now()), event)
	return err
}

// Emit delivers an event of any type, with nothing in it.
func (s *Server) Emit(ctx context.Context, eventType string) error {
	return s.announce(ctx, eventType, struct{}{})
}

// callbackTime is in microseconds, where events use milliseconds.
func (s *Server) callbackTime() string { return strconv.FormatInt(s.opts.Now().UnixMicro(), 10) }

// Recall withdraws a message and tells the app.
func (s *Server) Recall(ctx context.Context, messageID string) error {
	done := s.change()
	r, ok := s.messages[messageID]
	if ok {
		r.Recalled = true
	}
	done()
	if !ok {
		return fmt.Errorf("no message %q", messageID)
	}
	return s.announce(ctx, "im.message.recalled_v1", struct {
		MessageID string `json:"message_id"`
		ChatID    string `json:"chat_id"`
		Time      string `json:"recall_time"`
		Type      string `json:"recall_type"`
	}{r.ID, r.ChatID, millis(s.opts.Now()), "message_owner"})
}

// React tells the app that a user has put an emoji on a message, such as "THUMBSUP" or "ThumbsDown".
func (s *Server) React(ctx context.Context, openID, messageID, emoji string) error {
	return s.announceReaction(ctx, "im.message.reaction.created_v1", openID, messageID, emoji)
}

// Unreact tells the app that they have taken it off again.
func (s *Server) Unreact(ctx context.Context, openID, messageID, emoji string) error {
	return s.announceReaction(ctx, "im.message.reaction.deleted_v1", openID, messageID, emoji)
}

// announceReaction names no chat, as the platform's event does not.
func (s *Server) announceReaction(ctx context.Context, eventType, openID, messageID, emoji string) error {
	type reaction struct {
		Emoji string `json:"emoji_type"`
	}
	return s.announce(ctx, eventType, struct {
		MessageID string   `json:"message_id"`
		Reaction  reaction `json:"reaction_type"`
		Operator  string   `json:"operator_type"`
		User      userID   `json:"user_id"`
		Time      string   `json:"action_time"`
	}{messageID, reaction{emoji}, "user", identify(openID), millis(s.opts.Now())})
}

type membershipEvent struct {
	ChatID    string     `json:"chat_id"`
	Name      string     `json:"name"`
	Operator  userID     `json:"operator_id"`
	TenantKey string     `json:"operator_tenant_key"`
	External  bool       `json:"external"`
	Users     []newcomer `json:"users,omitempty"`
}

type newcomer struct {
	Name      string `json:"name"`
	ID        userID `json:"user_id"`
	TenantKey string `json:"tenant_key"`
}

// AddBot tells the app that a group's owner has added its bot.
func (s *Server) AddBot(ctx context.Context, chatID string) error {
	event, err := s.addMembers(chatID)
	if err != nil {
		return err
	}
	return s.announce(ctx, "im.chat.member.bot.added_v1", event)
}

// Join adds a user to a group and tells the app.
func (s *Server) Join(ctx context.Context, chatID, openID string) error {
	event, err := s.addMembers(chatID, openID)
	if err != nil {
		return err
	}
	return s.announce(ctx, "im.chat.member.user.added_v1", event)
}

func (s *Server) addMembers(chatID string, openIDs ...string) (membershipEvent, error) {
	defer s.change()()
	c, ok := s.chats[chatID]
	if !ok || c.peer != "" {
		return membershipEvent{}, fmt.Errorf("no group %q", chatID)
	}
	event := membershipEvent{ChatID: c.ID, Name: c.Name, Operator: identify(c.owner()), TenantKey: s.opts.TenantKey}
	for _, id := range openIDs {
		if s.users[id] == nil {
			return membershipEvent{}, fmt.Errorf("no user %q", id)
		}
		if !slices.Contains(c.Members, id) {
			c.Members = append(c.Members, id)
		}
		event.Users = append(event.Users, newcomer{s.nameOf(id), identify(id), s.opts.TenantKey})
	}
	return event, nil
}

// Resign takes a user out of every group and tells the app. Messages to them
// are refused from then on.
func (s *Server) Resign(ctx context.Context, openID string) error {
	type person struct {
		userID
		Name string `json:"name"`
	}
	name, err := s.removeUser(openID)
	if err != nil {
		return err
	}
	return s.announce(ctx, "contact.user.deleted_v3", struct {
		Object person `json:"object"`
	}{person{identify(openID), name}})
}

func (s *Server) removeUser(openID string) (name string, err error) {
	defer s.change()()
	u, ok := s.users[openID]
	if !ok {
		return "", fmt.Errorf("no user %q", openID)
	}
	u.Resigned = true
	for _, c := range s.groups {
		c.Members = slices.DeleteFunc(c.Members, func(id string) bool { return id == openID })
	}
	return u.Name, nil
}
