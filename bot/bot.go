// Package bot is the turn: it takes what a person said or clicked, works out
// how far they want it to go, and goes exactly that far.
package bot

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/auth"
	"larkgate/internal/chat"
	"larkgate/internal/diagnosis"
	"larkgate/internal/handoff"
	"larkgate/internal/intent"
	"larkgate/internal/material"
	"larkgate/internal/outbox"
	"larkgate/internal/outbox/livecard"
	"larkgate/internal/plan"
	"larkgate/internal/plan/rollout"
	"larkgate/internal/project"
	"larkgate/internal/project/answer"
	"larkgate/internal/project/command"
	"larkgate/internal/project/files"
	"larkgate/internal/queue"
	"larkgate/internal/relay"
	"larkgate/internal/signal"
	"larkgate/internal/tools"
	"larkgate/internal/trace"
	"larkgate/internal/txn"
	"larkgate/render"
	"larkgate/render/phrase"
	"larkgate/session"
)

// Directory is what the bot asks Feishu.
type Directory interface {
	// Self returns the bot's own ID. It is cheap once it has succeeded.
	Self(ctx context.Context) (chat.OpenID, error)
	// KnownSelf returns that ID if it is known already, without asking.
	KnownSelf() chat.OpenID
	// ClockLead returns how far Feishu's clock is ahead of ours, without asking.
	ClockLead() time.Duration
	Members(ctx context.Context, group chat.ID) ([]chat.User, error)
	Name(ctx context.Context, id chat.OpenID) (string, error)
}

// Model is a language model. Nothing that it returns is trusted.
type Model interface {
	// Suggest reads a message of which the rules left something unread.
	Suggest(ctx context.Context, purpose trace.Purpose, brief intent.Brief) (intent.Suggestion, error)
	// Phrase answers a question in prose, from the facts alone. If grew is not
	// nil, it is given all that has been said so far, as that grows.
	Phrase(ctx context.Context, purpose trace.Purpose, question string, facts []string, lang phrase.Lang, grew func(string)) (string, error)
	// Summarise sums material up, ActionItems finds what is to be done in it, and Title names a task that is made of it.
	Summarise(ctx context.Context, purpose trace.Purpose, passages []intent.Passage, lang phrase.Lang) (string, error)
	ActionItems(ctx context.Context, purpose trace.Purpose, passages []intent.Passage) ([]intent.ActionItem, error)
	Title(ctx context.Context, purpose trace.Purpose, passages []intent.Passage, pictures [][]byte, lang phrase.Lang) (string, error)
}

// Bot handles turns. Its fields are set once, before it is used.
type Bot struct {
	project.Snapshots
	Store    txn.Store[Tx]
	Feishu   Directory
	Material material.Reader
	Gates    Gates
	Planner  *intent.Planner
	Sources  signal.Catalog
	Wording  *render.Catalog
	Sessions session.Keeper
	Commands []command.Command
	Topics   map[action.Topic]answer.Source
	Batch    rollout.Policies
	Tools    tools.Box
	Relays   relay.Backends
	// Model is nil when there is none.
	Model Model
	// Streams is nil when answers are not streamed.
	Streams *Streams
	// Web is where outside evidence comes from, and Searches whether it has a search engine.
	Web       signal.Web
	Searches  bool
	Diagnosis diagnosis.Policy
	// Replaying is set where no Feishu waits for a click's answer, so that a clicked card is patched at once.
	Replaying bool
	// ConsoleURL is where people reach the console, if they can.
	ConsoleURL string
	// Observe sees each turn once it has committed.
	Observe func(trace.Turn)
	Log     *slog.Logger
}

// Receive stores an event. Once it returns nil, the event may be acknowledged:
// it will be handled once, in order with its sender's others in that conversation.
func (b *Bot) Receive(ctx context.Context, e chat.Event) error {
	if e.Kind == chat.Said && !e.Conversation.Direct {
		// Until the bot knows who it is, any mention may be of it.
		self := b.Feishu.KnownSelf()
		mentionsOthers := self != "" && !e.Mentions(self)
		if len(e.People) == 0 || mentionsOthers {
			return nil
		}
	}
	return b.Store.Write(ctx, func(tx Tx) error {
		return enqueue(ctx, tx, e)
	})
}

// enqueue puts an event in the lane of the person whose messages it must keep its place among.
func enqueue(ctx context.Context, tx Tx, e chat.Event) error {
	switch e.Kind {
	case chat.Recalled: // Feishu names neither the author nor the topic
		lane, err := tx.LaneOf(ctx, queue.Inbox, string(e.Message))
		if err != nil {
			return err
		}
		tx.Enqueue(queue.NewJob(queue.Inbox, cmp.Or(lane, e.Lane()), e.ID, e))
	case chat.Joined: // each is enrolled before their first message is read
		for _, joiner := range e.People {
			own := e
			own.ID, own.Sender, own.People = e.ID+"/"+string(joiner.OpenID), joiner.OpenID, []chat.User{joiner}
			tx.Enqueue(queue.NewJob(queue.Inbox, own.Lane(), own.ID, own))
		}
	default:
		tx.Enqueue(queue.NewJob(queue.Inbox, e.Lane(), e.ID, e))
	}
	return nil
}

// Handle implements queue.Handler for the inbox. A turn computes outside any
// transaction, then commits its state, its trace and its replies in one.
func (b *Bot) Handle(ctx context.Context, lease queue.Lease) error {
	var e action.Followup // an event from Feishu is one with no steps
	if err := lease.Decode(&e); err != nil {
		return fmt.Errorf("reading event: %w", err)
	}
	t, err := b.begin(ctx, e.Event)
	if err != nil {
		return err
	}
	switch e.Kind {
	case chat.Said, chat.Chosen:
		err = t.listen(ctx, lease.Age)
	default:
		err = t.notice(ctx, e)
	}
	if err != nil {
		return fmt.Errorf("answering %s: %w", e.ID, err)
	}
	return t.commit(ctx, func(tx Tx) { tx.Finish(lease) })
}

// GiveUp implements queue.Handler. The person hears that their message failed.
func (b *Bot) GiveUp(ctx context.Context, lease queue.Lease) error {
	var e chat.Event
	readable := lease.Decode(&e) == nil
	return b.Store.Write(ctx, func(tx Tx) error {
		tx.Bury(lease, lease.Failure)
		if readable && (e.Kind == chat.Said || e.Kind == chat.Chosen) {
			// Its language may be the very thing that could not be worked out.
			text := b.Wording.Voice(phrase.Chinese, nil, b.Clock()).Text(phrase.Of("notice.failed"))
			text.Typed = b.Wording.Voice(phrase.English, nil, b.Clock()).Say(phrase.Of("notice.failed"))
			outbox.Say(tx, e.ID+"/failed", outbox.Delivery{To: e.ReplyAddress()}, text)
		}
		return nil
	})
}

// Tx is what this package uses of a transaction.
type Tx interface {
	outbox.Repo
	trace.Repo
	diagnosis.Repo
	relay.Repo
	auth.Repo
	auth.PassRepo
	material.Repo
	files.Values
	// LaneOf returns the lane of the job with this key, or "" if none is remembered.
	LaneOf(ctx context.Context, name queue.Name, key string) (string, error)
	Plan(ctx context.Context, id plan.ID) (*plan.Plan, error)
	PlansOfTurn(ctx context.Context, turn string) ([]*plan.Plan, error)
	LivePlans(ctx context.Context, projects []project.ID) ([]*plan.Plan, error)
	Decisions(ctx context.Context, id plan.ID) ([]plan.Record, error)
	Count(ctx context.Context, id project.ID, m rollout.Measure) error
	Thread(ctx context.Context, item project.ItemID) ([]*handoff.Message, error)
	Entries(ctx context.Context, item project.ItemID) ([]handoff.Entry, error)
	People(ctx context.Context) (*chat.People, error)
	SavePerson(ctx context.Context, person chat.Person) error
	Project(ctx context.Context, id project.ID) (project.Project, error)
	Examples(ctx context.Context, in project.ID) ([]intent.Example, error)
	SaveProject(ctx context.Context, project *project.Project) error
	Intake(ctx context.Context, source project.ItemID) (signal.Intake, error)
	Received(ctx context.Context, source project.ItemID, from, until time.Time, n int) (int, []signal.Signal, error)
	Signals(ctx context.Context, in project.ID, since time.Time, n int) ([]signal.Signal, error)
	// ReviseTurn stores what has since come of a turn.
	ReviseTurn(ctx context.Context, revised trace.Turn) error
	ConversationState(ctx context.Context, conversation string, person chat.PersonID) (session.ConversationState, error)
	SaveConversationState(ctx context.Context, conversation string, person chat.PersonID, state session.ConversationState) error

	// Click passes a press to the live card that it names.
	Click(ctx context.Context, m project.Snapshot, press livecard.Press) (livecard.Response, error)
	// Draw returns a copy of a live card as it should look now.
	Draw(ctx context.Context, m project.Snapshot, shown outbox.Card) (outbox.Drawing, error)
	Handoffs(now time.Time) handoff.Service
	Plans(now time.Time) plan.Service
	// PlansAmong is Plans for a turn that has met people whom it is yet to store.
	PlansAmong(people *chat.People, now time.Time) plan.Service
}
