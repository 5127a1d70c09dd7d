// Package session holds what the bot expects next from one person in one
// conversation: the open question, the list last shown and the last request.
//
// A memory is a convenience. If it is lost the bot asks again; no plan,
// decision or limit depends on it.
package session

import (
	"time"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/render/phrase"
)

// TTL is how long a memory outlives the turn that wrote it.
const TTL = 24 * time.Hour

// Memory is an immutable snapshot. Each turn writes a new one.
type Memory struct {
	// Project is the one last discussed.
	Project action.ProjectID `json:"project,omitempty"`
	// Focus is what "it" refers to.
	Focus action.ItemID `json:"focus,omitempty"`
	// Shown is what "the second one" refers to.
	Shown List `json:"shown,omitzero"`
	// Investigated holds the alert that the last diagnosis was about.
	Investigated List `json:"investigated,omitzero"`
	// Last is what a correction, an answer or "more" refers to.
	Last *Request `json:"last,omitempty"`
	// Draft is the turn that made the draft that a follow-up would change. It is
	// only a reference: the database alone holds the plan.
	Draft string `json:"draft,omitempty"`
	// Material is what the person has just shown, and has yet to say what to do with.
	Material *Material `json:"material,omitempty"`
	// Relay is the agent that a follow-up goes to.
	Relay *Relay `json:"relay,omitempty"`
}

// Relay is the last question to an agent, without its words.
type Relay struct {
	Backend string           `json:"backend"`
	Project action.ProjectID `json:"project"`
	At      time.Time        `json:"at"`
	Limits  boundary.Limits  `json:"limits,omitzero"`
}

// Material is a file, a picture, a forward or a link. Feishu cannot send most of them together with words.
type Material struct {
	// Turn is the last one that was about it, and At when that was written.
	Turn string    `json:"turn"`
	At   time.Time `json:"at"`
	// Message holds it. Fetch is set if that has words to read, as a forward has.
	Message     chat.MessageID    `json:"message"`
	Fetch       bool              `json:"fetch,omitempty"`
	Attachments []chat.Attachment `json:"attachments,omitempty"`
	// Links holds one address a line.
	Links string `json:"links,omitempty"`
}

// List is a numbered list as the person saw it.
type List struct {
	Entries []Entry `json:"entries,omitempty"`
	// First is the number that the first entry was shown with.
	First int       `json:"first,omitempty"`
	At    time.Time `json:"at,omitzero"`
}

// Entry is a stored item, a reminder, or a signal source that was only recommended.
type Entry struct {
	Item      action.ItemID    `json:"item,omitempty"`
	Candidate string           `json:"candidate,omitempty"`
	Reminder  string           `json:"reminder,omitempty"`
	Project   action.ProjectID `json:"project"`
	// Signal is set where the entry is one of a source's signals.
	Signal string `json:"signal,omitempty"`
}

// Request is an earlier request, blocked writes included.
type Request struct {
	// Turn is the ID of the message that made the request.
	Turn   string          `json:"turn"`
	Steps  []action.Step   `json:"steps"`
	Limits boundary.Limits `json:"limits,omitzero"`
	// Amends is set when the steps are changes to the draft.
	Amends bool `json:"amends,omitempty"`
	// Open are the questions about it that the person has yet to answer.
	Open []Question `json:"open,omitempty"`
	// Confidential is set when the steps hold words of a document, which no group may be shown.
	Confidential bool `json:"confidential,omitempty"`
}

// Question is something that the bot must learn before it can go on.
type Question struct {
	About Doubt `json:"about"`
	// Step is the index of the step concerned.
	Step int         `json:"step"`
	Slot action.Slot `json:"slot,omitempty"`
	// Words are the person's own that could not be understood.
	Words string `json:"words,omitempty"`
	// Worded is set when whoever raised the question has also worded it.
	Worded bool `json:"worded,omitempty"`
	// Options are the likely answers, where they are few.
	Options []Option `json:"options,omitempty"`
}

// Option is an answer that can be offered as a button.
type Option struct {
	Label string `json:"label"`
	// Says is the message that choosing it stands for.
	Says string `json:"says"`
}

// Doubt is the kind of thing that a question asks.
type Doubt string

// The doubts.
const (
	MissingSlot    Doubt = "missing"
	UnreadableSlot Doubt = "unreadable"
	WhichProject   Doubt = "project"
	UnknownProject Doubt = "unknown_project"
	WhichItem      Doubt = "item"
	UnknownItem    Doubt = "unknown_item"
	NoSuchEntry    Doubt = "no_entry"
	WhoIs          Doubt = "who"
	WhatChange     Doubt = "change"
	WhichStep      Doubt = "step"
	Remainder      Doubt = "remainder"
	Report         Doubt = "report" // a statement that may or may not be a request
	Unsupported    Doubt = "unsupported"
	UnreadableTime Doubt = "unreadable_time" // of a reminder
	NoneMatch      Doubt = "none_match"      // a filter that picks out nothing to change
	NoMilestone    Doubt = "no_milestone"    // a filter by one that does not exist
	Collision      Doubt = "collision"       // a live plan is in the way
)

// ConversationState is what must not be lost about one person in one conversation.
type ConversationState struct {
	Memory   Ref             `json:"-"` // it has a column of its own
	Standing boundary.Limits `json:"standing,omitzero"`
	// Boundary is the last one that they set.
	Boundary boundary.Interaction `json:"boundary,omitzero"`
	Lang     phrase.Lang          `json:"lang,omitempty"`
	// DirectChat is the conversation's chat, if that is their own with the bot.
	DirectChat chat.ID `json:"direct_chat,omitempty"`
	// Turn is their last one that can be reviewed.
	Turn string `json:"turn,omitempty"`
	// Offered are the turns that made their last multi-step plans, while those may yet be sent again in pieces.
	Offered []string `json:"offered,omitempty"`
	// Latest is when their newest message was written.
	Latest time.Time `json:"latest,omitzero"`
}
