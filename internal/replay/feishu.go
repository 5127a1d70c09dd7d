package replay

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"larkgate/cards"
	"larkgate/internal/chat"
	"larkgate/internal/material"
	"larkgate/internal/outbox"
	"larkgate/internal/project"
	"larkgate/internal/sim/cardjson"
)

const (
	self         chat.OpenID = "ou_replay_bot"
	directPrefix chat.ID     = "direct."
)

// Reply is something that the bot showed.
type Reply struct {
	// To is a chat's ID or a person's.
	To   string `json:"to"`
	Kind string `json:"kind"`
	// Text is all that a reader sees.
	Text    string `json:"text"`
	inGroup bool
	message cards.Message
	// number is the same for each drawing of a message, and 0 for a toast.
	number int
}

// SameMessage reports whether both are drawings of one message.
func (r Reply) SameMessage(other Reply) bool { return r.number != 0 && r.number == other.number }

// Reader returns whose direct chat the message went to, if it went to one.
func (r Reply) Reader() chat.PersonID {
	if r.inGroup || r.Kind == "toast" {
		return ""
	}
	return chat.PersonID(r.To)
}

// fakeFeishu stands in for Feishu. It reads what is sent as the simulator does, from
// the bytes. Jobs run one at a time, so it needs no lock.
type fakeFeishu struct {
	people  *chat.People
	shown   []*shown
	replies []Reply
	// quote is what the message being played replies to.
	quote string
	// uploaded is the name of the file that is about to be sent.
	uploaded string
	// present lists who has spoken in each group.
	present map[chat.ID][]chat.PersonID
}

type shown struct {
	id chat.MessageID
	Reply
	// buttons holds the newest value that the card has carried for each button.
	buttons map[button]chat.Value
}

// button names those with an action: the first of them, or with a subject the first that is about it.
type button struct{ action, subject string }

func (s *fakeFeishu) Send(_ context.Context, to chat.Address, m cards.Message, _ string) (outbox.Posted, error) {
	message := &shown{id: chat.MessageID(fmt.Sprintf("om_bot_%d", len(s.shown))), buttons: map[button]chat.Value{}}
	message.To, message.inGroup, message.number = string(to.Chat), to.User == "", len(s.shown)+1
	if person, _ := s.people.Identify(to.User); !message.inGroup {
		message.To = string(person.ID)
	}
	if err := s.draw(message, m); err != nil {
		return outbox.Posted{}, err
	}
	s.shown = append(s.shown, message)
	return outbox.Posted{ID: message.id}, nil
}

func (s *fakeFeishu) Upload(_ context.Context, file outbox.File) (string, error) {
	s.uploaded = file.Name
	return "file_replay", nil
}

func (s *fakeFeishu) Patch(_ context.Context, id chat.MessageID, m cards.Message) error {
	return s.draw(s.shown[slices.IndexFunc(s.shown, func(message *shown) bool { return message.id == id })], m)
}

func (s *fakeFeishu) draw(message *shown, m cards.Message) error {
	message.Kind = "text"
	if m.IsCard() {
		if err := cardjson.Validate([]byte(m.Content)); err != nil {
			return &outbox.SendError{Remedy: outbox.SendPlain, Cause: err.Error()}
		}
		message.Kind = "card"
		for _, drawn := range slices.Backward(cardjson.Buttons(m.Content)) {
			var value chat.Value
			if err := json.Unmarshal(drawn.Value, &value); err != nil {
				return err
			}
			message.buttons[button{action: value.Action}], message.buttons[button{value.Action, value.Subject}] = value, value
		}
	}
	message.Text, message.message = cardjson.Text(m.Type, m.Content), m
	if m.Type == "file" {
		message.Kind, message.Text = "file", s.uploaded
	}
	s.replies = append(s.replies, message.Reply)
	return nil
}

// cardWith returns the newest card that has carried such a button and that the person could see.
func (s *fakeFeishu) cardWith(wanted button, person chat.PersonID, w *project.Workspace) *shown {
	for _, message := range slices.Backward(s.shown) {
		group := chat.ID(message.To)
		bound := w.BoundTo(group)
		isMember := bound == nil || bound.HasMember(person) || slices.Contains(s.present[group], person)
		visible := message.To == string(person) || (message.inGroup && isMember)
		if _, carried := message.buttons[wanted]; carried && visible {
			return message
		}
	}
	return nil
}

func (m *shown) chat() chat.ID {
	if m.inGroup {
		return chat.ID(m.To)
	}
	return directPrefix + chat.ID(m.To)
}

func (*fakeFeishu) Self(context.Context) (chat.OpenID, error)         { return self, nil }
func (*fakeFeishu) ClockLead() time.Duration                          { return 0 }
func (*fakeFeishu) KnownSelf() chat.OpenID                            { return self }
func (*fakeFeishu) Name(context.Context, chat.OpenID) (string, error) { return "", nil }

func (s *fakeFeishu) Members(_ context.Context, group chat.ID) ([]chat.User, error) {
	var members []chat.User
	for _, id := range s.present[group] {
		person, _ := s.people.Get(id)
		members = append(members, chat.User{OpenID: person.OpenID, Name: person.Name})
	}
	return members, nil
}

// Message gives the turn's quotation. A conversation's file can hold no other material.
func (s *fakeFeishu) Message(_ context.Context, id chat.MessageID) (material.Talk, error) {
	if s.quote == "" {
		return material.Talk{}, errNoMaterial
	}
	return material.Talk{Lines: []material.Line{{Message: id, Text: s.quote}}}, nil
}

var errNoMaterial = material.Refuse("material.replay")

func (*fakeFeishu) Thread(context.Context, string) (material.Talk, error) {
	return material.Talk{}, errNoMaterial
}

func (*fakeFeishu) Download(context.Context, chat.Attachment, int64) (material.File, error) {
	return material.File{}, errNoMaterial
}

func (*fakeFeishu) Document(context.Context, material.Link, material.Asker) (material.Document, error) {
	return material.Document{}, errNoMaterial
}

func (*fakeFeishu) Bitable(context.Context, material.Link, material.Asker, *time.Location) (material.Grid, error) {
	return material.Grid{}, errNoMaterial
}
