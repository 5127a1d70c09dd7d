// Package chat holds what comes in from a chat and where replies go, free of
// any platform's wire format.
package chat

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
)

// MaxMessage is the most characters that a message may have.
const MaxMessage = 8000

// ID is Feishu's ID of a chat.
type ID string

// MessageID is Feishu's ID of a message.
type MessageID string

// Conversation is a chat, or one topic in it.
type Conversation struct {
	Chat   ID     `json:"chat"`
	Thread string `json:"thread,omitempty"`
	Direct bool   `json:"direct,omitempty"`
}

// Key identifies the conversation.
func (c Conversation) Key() string {
	if c.Thread == "" {
		return string(c.Chat)
	}
	return string(c.Chat) + "/" + c.Thread
}

// Kind tells incoming events apart.
type Kind string

// The kinds. Chosen, Pressed, Deferred and Proposed come from the bot itself.
const (
	Said     Kind = "message"
	Recalled Kind = "recalled"
	BotAdded Kind = "bot_added"
	Joined   Kind = "joined"
	Resigned Kind = "resigned"
	Reacted  Kind = "reacted"
	Chosen   Kind = "chosen"   // a button that stands for a message was clicked
	Pressed  Kind = "pressed"  // a button that stands for a step was clicked; Text is its action
	Proposed Kind = "proposed" // a tool loop has called for writes
	Deferred Kind = "deferred" // the writes that a question waited for are done
)

// Event is something that happened in a conversation.
type Event struct {
	Kind Kind `json:"kind"`
	// ID is the same for every delivery of the event.
	ID           string       `json:"id"`
	Tenant       string       `json:"tenant,omitempty"`
	Conversation Conversation `json:"conversation"`
	Sender       OpenID       `json:"sender,omitempty"`
	At           time.Time    `json:"at"`
	// SenderTenant is the sender's own organisation, where Tenant is the app's.
	SenderTenant string `json:"sender_tenant,omitempty"`

	// Message is the one said, recalled, or to be answered.
	Message MessageID `json:"message,omitempty"`
	// Quoted is the message that it replies to. In a topic, that is always the root.
	Quoted MessageID `json:"quoted,omitempty"`
	// Text holds each mention's key in place of the name.
	Text string `json:"text,omitempty"`
	// Attachments are the message's pictures and files, and Forward is set if it is a merged forward.
	Attachments []Attachment `json:"attachments,omitempty"`
	Forward     bool         `json:"forward,omitempty"`
	// Unreadable names the type of a message that has none of these, such as "audio".
	Unreadable string `json:"unreadable,omitempty"`
	// People are those mentioned, or those who joined or resigned.
	People []User `json:"people,omitempty"`

	// Thumb is the reaction to Message.
	Thumb Thumb `json:"thumb,omitzero"`

	// Answers is the turn whose button was chosen, or whose tool loop has ended.
	Answers string `json:"answers,omitempty"`
}

// Thumb is a 👍 or a 👎 that was put on a message, or taken off it.
type Thumb struct {
	Down    bool `json:"down,omitempty"`
	Removed bool `json:"removed,omitempty"`
}

// User is someone as Feishu presents them.
type User struct {
	OpenID OpenID `json:"open_id"`
	Name   string `json:"name,omitempty"`
	// Key stands for them in a message's text.
	Key string `json:"key,omitempty"`
}

// Lane names the events that must be handled in order: one person's, in one conversation.
func (e Event) Lane() string { return e.Conversation.Key() + "@" + string(e.Sender) }

// Mentions reports whether the event names this user.
func (e Event) Mentions(id OpenID) bool {
	return id != "" && slices.ContainsFunc(e.People, func(p User) bool { return p.OpenID == id })
}

// TextFor returns the text as the bot should read it: without its own mention,
// and with "@" and a name for each other one.
func (e Event) TextFor(bot OpenID) string {
	if len(e.People) == 0 && !strings.Contains(e.Text, "@_all") {
		return strings.TrimSpace(e.Text)
	}
	// "@_user_10" must be tried before "@_user_1".
	people := slices.SortedFunc(slices.Values(e.People), func(a, b User) int { return cmp.Compare(len(b.Key), len(a.Key)) })
	var pairs []string
	for _, person := range people {
		switch {
		case person.Key == "":
		case person.OpenID == bot:
			pairs = append(pairs, person.Key, "")
		default:
			pairs = append(pairs, person.Key, "@"+person.Name)
		}
	}
	return strings.TrimSpace(strings.NewReplacer(append(pairs, "@_all", "")...).Replace(e.Text))
}

// Address is where a reply goes: to a chat, or to one person's direct chat.
type Address struct {
	Chat ID     `json:"chat,omitempty"`
	User OpenID `json:"user,omitempty"`
	// ReplyTo quotes a message, and keeps the reply in its topic.
	ReplyTo  MessageID `json:"reply_to,omitempty"`
	InThread bool      `json:"in_thread,omitempty"`
}

// Receiver is whom the platform counts the message against.
func (a Address) Receiver() string { return cmp.Or(string(a.User), string(a.Chat)) }

// Unquoted is the same chat, without the quote or its topic.
func (a Address) Unquoted() Address { return Address{Chat: a.Chat, User: a.User} }

// ReplyAddress is where an answer to the event belongs.
func (e Event) ReplyAddress() Address {
	a := Address{Chat: e.Conversation.Chat, ReplyTo: e.Message, InThread: e.Conversation.Thread != ""}
	if e.Conversation.Direct {
		a.User = e.Sender
	}
	return a
}

// Click is a press of a card's button. Only Operator is vouched for.
type Click struct {
	ID       string
	Tenant   string
	Operator OpenID
	Chat     ID
	Card     MessageID
	Value    Value
	// OperatorTenant is the operator's own organisation.
	OperatorTenant string
	// Form holds a form's fields.
	Form map[string]string
	// Console is set for a click in the console, whose cards are in no chat.
	Console bool
}

// ClickAnswer is what a click is answered with.
type ClickAnswer struct {
	Toast
	// Card, if it is not empty, is the JSON that replaces the clicked card.
	Card string
	// Left, if it is set, is to be called once the answer has been sent, unless that was too late.
	Left func(context.Context)
}

// Toast is the brief answer to a click.
type Toast struct {
	Tone ToastTone `json:"type"`
	Text string    `json:"content"`
	// Translations are shown in place of Text by a client that is set to their language.
	Translations Translations `json:"i18n,omitzero"`
}

// Translations is one text in each language.
type Translations struct {
	Chinese string `json:"zh_cn"`
	English string `json:"en_us"`
}

// ToastTone is how a toast looks.
type ToastTone string

// The tones.
const (
	Info    ToastTone = "info"
	Success ToastTone = "success"
	Warning ToastTone = "warning"
	Failure ToastTone = "error"
)

// HoldsNUL reports whether a value of the form has that character, which no field takes.
func (c Click) HoldsNUL() bool {
	for _, value := range c.Form {
		if strings.Contains(value, "\x00") {
			return true
		}
	}
	return false
}
