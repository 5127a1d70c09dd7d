// Package handoff sends formal messages between roles, and keeps them in a
// ledger that is append-only and threaded for each item.
package handoff

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/queue"
	"larkgate/render/phrase"
)

// ID identifies a message within the installation. People see it as "M-3".
type ID int64

func (id ID) String() string { return "M-" + strconv.FormatInt(int64(id), 10) }

// ParseID reads "M-3".
func ParseID(text string) (ID, bool) { return chat.ParseNumbered[ID]("M-", text) }

// State is where a message stands.
type State string

// The states.
const (
	Scheduled State = "scheduled" // a note to oneself, not yet due
	Open      State = "open"
	Accepted  State = "accepted" // one recipient has taken it
	Closed    State = "closed"
)

// Message is one formal message. Its parts never change once it is sent.
type Message struct {
	ID      ID             `json:"id"`
	Project project.ID     `json:"project"`
	Item    project.ItemID `json:"item"`
	// Answers is the message that this one replies to.
	Answers     ID          `json:"answers,omitempty"`
	Interaction Interaction `json:"interaction"`

	From     chat.PersonID   `json:"from"`
	FromRole project.Role    `json:"from_role"`
	ToRole   project.Role    `json:"to_role"`
	To       []chat.PersonID `json:"to"`
	Copied   []chat.PersonID `json:"copied,omitempty"`

	ItemTitle string `json:"item_title"`
	// Parts are the summary, background, evidence, expected action, how to
	// check, blockers and how to reply.
	Parts      []action.Change `json:"parts"`
	EntryPoint string          `json:"entry_point,omitempty"`
	Lang       phrase.Lang     `json:"lang"`
	SentAt     time.Time       `json:"sent_at"`
	// Hops counts the agents' messages on the item since a person last wrote one.
	Hops int `json:"hops,omitempty"`

	State State `json:"state"`
	// Holder is the recipient who accepted it.
	Holder chat.PersonID `json:"holder,omitempty"`
	// WakeAt is when it is next to be delivered, reminded of or escalated.
	WakeAt   time.Time `json:"wake_at,omitzero"`
	Reminded bool      `json:"reminded,omitempty"`
	Version  int64     `json:"version"`
}

// Follow brings the recipients up to date with the project, so that no message
// is stranded: one whose holder has lost the role is open again, and one whose
// recipients have all lost it is for the role's present holders. A note to
// oneself stays one's own.
func (m *Message) Follow(p *project.Project, people *chat.People) {
	if m.Interaction == SelfMessage {
		return
	}
	holders := people.Present(p.Roles[m.ToRole])
	if m.State == Accepted && !slices.Contains(holders, m.Holder) {
		m.State, m.Holder = Open, ""
	}
	if m.State == Open && !slices.ContainsFunc(m.To, func(id chat.PersonID) bool { return slices.Contains(holders, id) }) {
		m.To = append(slices.Clip(m.To), slices.DeleteFunc(holders, func(id chat.PersonID) bool { return id == m.From })...)
	}
}

// reaches reports whether the person still stands where the message was sent.
func (m *Message) reaches(p *project.Project, person chat.PersonID) bool {
	return p.Holds(person, m.ToRole) || m.Interaction == SelfMessage && p.HasMember(person)
}

// WaitsFor reports whether the message is the person's to act on.
func (m *Message) WaitsFor(person chat.PersonID) bool {
	if m.State == Accepted {
		return m.Holder == person
	}
	return m.State == Open && slices.Contains(m.To, person)
}

// Part returns one of the message's parts.
func (m *Message) Part(slot action.Slot) phrase.Phrase {
	for _, part := range m.Parts {
		if part.Slot == slot {
			return part.After
		}
	}
	return phrase.Phrase{}
}

// Standing says where the message stands.
func (m *Message) Standing(people *chat.People) phrase.Phrase {
	if m.State == Closed && m.Holder == "" {
		return phrase.Of("message_state.moot")
	}
	return phrase.Of("message_state."+string(m.State)).With("who", people.Name(m.Holder))
}

// EntryKind is what a ledger entry records.
type EntryKind string

// The kinds of entry.
const (
	Sent          EntryKind = "sent"
	Delivered     EntryKind = "delivered"
	Undeliverable EntryKind = "undeliverable"
	Acknowledged  EntryKind = "ack"
	Concluded     EntryKind = "closed"
	Reminder      EntryKind = "reminded"
	Escalated     EntryKind = "escalated"
	Blocker       EntryKind = "blocker"
	Note          EntryKind = "note"
	Refused       EntryKind = "refused" // an agent tried what its token does not allow
	Halted        EntryKind = "halted"  // an agent met the hop limit
)

// Entry is one line of the ledger.
type Entry struct {
	Kind    EntryKind      `json:"kind"`
	Project project.ID     `json:"project"`
	Item    project.ItemID `json:"item,omitempty"`
	Message ID             `json:"message,omitempty"`
	By      chat.PersonID  `json:"by,omitempty"`
	Text    string         `json:"text,omitempty"`
	At      time.Time      `json:"at"`
}

// Line words the entry.
func (e Entry) Line(people *chat.People) phrase.Phrase {
	return phrase.Of("entry."+string(e.Kind)).With("who", people.Name(e.By)).With("text", e.Text)
}

// ErrNotFound is returned for a message that does not exist.
var ErrNotFound = errors.New("no such message")

// Repo stores messages and the ledger within one transaction.
type Repo interface {
	queue.Publisher
	Message(ctx context.Context, id ID) (*Message, error)
	// Thread lists an item's messages, oldest first.
	Thread(ctx context.Context, item project.ItemID) ([]*Message, error)
	// OpenMessages lists the messages of these projects that are not closed.
	OpenMessages(ctx context.Context, projects []project.ID) ([]*Message, error)
	// OpenMessagesFor lists, oldest first, those whose audience passes the test, and maybe others.
	OpenMessagesFor(ctx context.Context, projects []project.ID, test func(project.ID, Audience) bool) ([]*Message, error)
	// DueMessages lists the messages whose WakeAt has come.
	DueMessages(ctx context.Context, now time.Time) ([]ID, error)
	// SaveMessage stores a message, giving it an ID if it has none.
	SaveMessage(ctx context.Context, m *Message) error
	AppendEntry(ctx context.Context, e Entry) error
	// Entries lists an item's ledger, oldest first.
	Entries(ctx context.Context, item project.ItemID) ([]Entry, error)
}

// The events of a role message.
var (
	SentEvent      = queue.DeclareEvent("message.sent", 1)
	ChangedEvent   = queue.DeclareEvent("message.changed", 1)
	RemindedEvent  = queue.DeclareEvent("message.reminded", 1)
	EscalatedEvent = queue.DeclareEvent("message.escalated", 1)
	BlockedEvent   = queue.DeclareEvent("message.blocked", 1)
)
