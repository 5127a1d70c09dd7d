package handoff

import (
	"context"
	"slices"

	"larkgate/internal/chat"
	"larkgate/internal/project"
)

// Audience is the part of a message that decides whom it waits for. Many messages
// share few audiences, so an inbox reads only the messages of those that include its owner.
type Audience struct {
	Role   project.Role    `json:"role,omitempty"`
	To     []chat.PersonID `json:"to,omitempty"`
	State  State           `json:"state"`
	Holder chat.PersonID   `json:"holder,omitempty"`
	Self   bool            `json:"self,omitempty"`
}

// Audience returns the message's.
func (m *Message) Audience() Audience {
	return Audience{Role: m.ToRole, To: m.To, State: m.State, Holder: m.Holder, Self: m.Interaction == SelfMessage}
}

// message returns one that waits for everyone whom any message of the audience waits for.
func (a Audience) message() *Message {
	m := &Message{ToRole: a.Role, To: a.To, State: a.State, Holder: a.Holder}
	if a.Self {
		m.Interaction = SelfMessage
	}
	return m
}

// Inbox lists the messages in these projects that wait for the person, oldest first.
func (s Service) Inbox(ctx context.Context, visible project.Projects, people *chat.People, person chat.PersonID) ([]*Message, error) {
	waits := func(m *Message, library *project.Library) bool {
		if !m.reaches(&library.Project, person) {
			return false
		}
		m.Follow(&library.Project, people)
		return m.WaitsFor(person)
	}
	open, err := s.Repo.OpenMessagesFor(ctx, visible.IDs(), func(in project.ID, a Audience) bool { return waits(a.message(), visible.Project(in)) })
	return slices.DeleteFunc(open, func(m *Message) bool {
		library := visible.Project(m.Project)
		return !waits(m, library) || library.Item(m.Item) == nil
	}), err
}
