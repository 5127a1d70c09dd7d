package intent

import (
	"cmp"
	"slices"
	"time"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/render/phrase"
	"larkgate/session"
)

// Input is a message with all that is needed to understand it.
type Input struct {
	// Text shows each mention as "@" and the person's name.
	Text     string
	Mentions []Mention
	// Quote is the text of the message replied to. It can say what "this" is, and requests nothing.
	Quote string
	// QuoteIsRoot is set when that is only the first message of the topic.
	QuoteIsRoot bool
	// Source says where the material in view is from, and Title is what a task made of it is called, if not by its first line.
	Source, Title string
	// Chosen is set when the speaker picked a person's message or a file, and Forward when that is a merged forward.
	Chosen, Forward bool
	Speaker         chat.PersonID
	// Now is in the workspace's time zone.
	Now, WrittenAt time.Time
	// Lang is used when the message itself shows no language.
	Lang phrase.Lang

	People *chat.People
	// Projects holds the only projects that exist, as far as the speaker knows.
	Projects project.Projects
	// Group is the chat, unless it is a direct one, and ChatProject the project it is bound to.
	Group       chat.ID
	ChatProject project.ID
	// Offers are the team's own tools.
	Offers []action.Offer

	// Alerts are the lines of recent signals. A "why" that repeats one is about the project.
	Alerts []string
	// PointsAtAlert is set when the text says "this alert" or the like, and QuotesAlert when the quote shows a signal.
	PointsAtAlert, QuotesAlert bool

	// Lessons are those that the text is read with. [Planner.Read] picks them itself, and a model is given the same.
	Lessons []project.Lesson
	// Examples are reviewed readings of messages like this one. Only a model needs them.
	Examples []Example
	// Recent are the speaker's last turns, the latest last. Only a model needs them.
	Recent  []Turn
	Pending session.Memory
	// Draft holds the steps of the previous request, if its draft is still live.
	Draft []action.Step
	// Standing is the speaker's lasting limit in this conversation.
	Standing boundary.Limits
	// Ceiling caps the message whatever it says, as when it arrives late.
	Ceiling boundary.Level
}

// Mention is a person picked in Feishu's own list.
type Mention struct {
	Name   string
	Person chat.PersonID
}

// ClockSkew is how far two times may be off when deciding
// whether something was shown before a message was written.
const ClockSkew = 2 * time.Second

// saying returns the same situation with other words.
func (in *Input) saying(text string) Input {
	other := *in
	other.Text = text
	return other
}

// home returns the project that a message is about unless it names another.
func (in *Input) home() project.ID {
	var last, only project.ID
	if in.Projects.Project(in.Pending.Project) != nil {
		last = in.Pending.Project
	}
	if len(in.Projects) == 1 {
		only = in.Projects[0].ID
	}
	return cmp.Or(in.ChatProject, last, only)
}

// entry returns the n-th entry of the list last shown, if the person could
// have seen that list when they wrote.
func (in *Input) entry(n int) (session.Entry, bool) {
	shown := in.Pending.Shown
	i := n - shown.First
	if n < 0 {
		i = len(shown.Entries) + n
	}
	if i < 0 || i >= len(shown.Entries) || shown.At.After(in.WrittenAt.Add(ClockSkew)) {
		return session.Entry{}, false
	}
	return shown.Entries[i], true
}

// usableTools returns the tools that exist in some project of the speaker's.
func (in *Input) usableTools() []action.Offer {
	return slices.DeleteFunc(slices.Clone(in.Offers), func(o action.Offer) bool { return !slices.ContainsFunc(in.Projects.IDs(), o.In) })
}

// open returns the questions that the bot has put and that are still unanswered.
func (in *Input) open() []session.Question {
	if last := in.Pending.Last; last != nil && len(last.Steps) > 0 {
		return last.Open
	}
	return nil
}
