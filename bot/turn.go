package bot

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"larkgate/boundary"
	"larkgate/cards/reply"
	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/material"
	"larkgate/internal/outbox"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/trace"
	"larkgate/render"
	"larkgate/render/phrase"
	"larkgate/session"
)

// turn gathers what one event or click leads to, until it is committed.
type turn struct {
	bot *Bot
	project.Snapshot
	event   chat.Event
	speaker chat.Person
	visible project.Projects
	// people is the directory with those met in this turn, and learnt those to be stored.
	people *chat.People
	learnt []chat.Person

	// stateLoaded is set once state and memory are loaded, and so are to be saved.
	stateLoaded bool
	state       session.ConversationState
	memory      session.Memory
	// draft is the live plan that a follow-up would change.
	draft *plan.Plan
	// ran is the speaker's last plan, in their first message since it had an effect.
	ran *plan.Plan
	// withdrew is the draft that this turn takes back.
	withdrew *plan.Plan
	quote    string
	late     bool
	// quoteLost is set when Feishu would not show the message replied to.
	quoteLost bool
	// pointed is what [turn.shown] has worked out, and points is set when the words point at something: 这个, "it".
	pointed *shown
	points  bool
	// downloaded is set once the turn has made use of attachments.
	downloaded bool
	// topic is the whole of the topic, once a task is being made of it.
	topic *material.Talk
	// searched is set when the steps are the tasks found in material, and remarks are what is still to be said about that material.
	searched bool
	remarks  []phrase.Phrase
	// confidential is set once a document has been read on the speaker's right.
	confidential bool
	// spokeBefore is when the speaker wrote their previous message here.
	spokeBefore time.Time
	// waited is how long the event has been in the inbox.
	waited time.Duration

	trace   trace.Turn
	started time.Time
	// effects run in order in the committing transaction, which is tx meanwhile.
	effects []func(context.Context) error
	tx      Tx
	sent    int
	// storeErr is a failure of the store while material was being kept. It fails the turn, which is then tried again.
	storeErr error
	// phrased counts the answers that a model has worded.
	phrased int
	// modelBusy is set once the model has had no place for the turn, and saidBusy once a reply says so.
	modelBusy, saidBusy bool
	// moved is set once a decision on a plan has been accepted, even if its steps then failed.
	moved bool
	// resumed is set when the turn goes on with one that has already committed.
	resumed bool
	// redirected is set once the group has been told that the answer went elsewhere.
	redirected bool
}

func (b *Bot) begin(ctx context.Context, e chat.Event) (*turn, error) {
	m, err := b.Begin(ctx)
	if err != nil {
		return nil, err
	}
	t := &turn{bot: b, Snapshot: m, event: e, people: m.People, started: time.Now()}
	t.speaker, _ = m.People.Identify(e.Sender)
	t.visible = m.VisibleTo(t.speaker.ID)
	t.trace = trace.Turn{ID: e.ID, At: m.Now, Conversation: e.Conversation, Person: t.speaker.ID, Message: e.Message}
	t.trace.Outcome = trace.Answered
	t.describe(boundary.Limits{}, []action.Step{{Operation: action.QueryAnswer}})
	return t, nil
}

// describe records steps that no planner has bounded, such as a click's.
func (t *turn) describe(limits boundary.Limits, steps []action.Step) {
	request := boundary.Request{Confidence: 1}
	for _, step := range steps {
		request.Workflows = append(request.Workflows, step.Operation.Spec().Workflow)
		t.trace.About(step.Project)
	}
	t.trace.Boundary, t.trace.Control = boundary.Decide(limits, request)
	t.trace.Describe(steps)
}

// loadState loads what the bot remembers of the speaker in this conversation.
func (t *turn) loadState(ctx context.Context) error {
	err := t.read(ctx, func(tx Tx) (err error) {
		t.state, err = tx.ConversationState(ctx, t.event.Conversation.Key(), t.speaker.ID)
		return err
	})
	if err != nil {
		return err
	}
	t.stateLoaded, t.trace.Lang, t.trace.Previous = true, t.state.Lang, t.state.Turn
	t.memory, err = t.bot.Sessions.Fetch(ctx, t.state.Memory)
	if err != nil {
		t.bot.Log.Warn("memory lost; the bot will ask again", "turn", t.event.ID, "error", err)
	}
	return nil
}

func (t *turn) read(ctx context.Context, read func(Tx) error) error {
	return t.bot.Store.Read(ctx, read)
}

// then adds an effect. Effects added by an effect run after it.
func (t *turn) then(effect func(context.Context) error) { t.effects = append(t.effects, effect) }

func (t *turn) commit(ctx context.Context, finish func(Tx)) error {
	if t.storeErr != nil {
		return fmt.Errorf("keeping the material of %s: %w", t.event.ID, t.storeErr)
	}
	if t.stateLoaded {
		var err error
		t.state.Memory, err = t.bot.Sessions.Keep(ctx, t.memory)
		if err != nil {
			t.bot.Log.Warn("memory not kept; the bot will ask again", "turn", t.event.ID, "error", err)
		}
	}
	err := t.bot.Store.Write(ctx, func(tx Tx) error {
		t.tx = tx
		finish(tx)
		if err := t.savePeople(ctx); err != nil {
			return err
		}
		for i := 0; i < len(t.effects); i++ {
			if err := t.effects[i](ctx); err != nil {
				return err
			}
		}
		if t.stateLoaded {
			t.state.Lang, t.state.Boundary = t.trace.Lang, t.trace.Boundary
			if !t.trace.Aside() && !t.resumed {
				t.state.Turn = t.trace.ID
			}
			if err := tx.SaveConversationState(ctx, t.event.Conversation.Key(), t.speaker.ID, t.state); err != nil {
				return err
			}
		}
		if !t.traced() {
			return nil
		}
		return t.saveTrace(ctx)
	})
	if err != nil {
		return fmt.Errorf("committing %s: %w", t.event.ID, err)
	}
	if t.traced() && !t.resumed {
		t.bot.Observe(t.trace)
	}
	return nil
}

// traced reports whether a person had a part in the turn.
func (t *turn) traced() bool { return t.stateLoaded || t.trace.Click != "" }

// voice has the wording of the chat's project. What is about a project takes that one's instead.
func (t *turn) voice() render.Voice {
	voice := t.bot.Wording.Voice(t.trace.Lang, t.people, t.Now)
	if library := t.BoundTo(t.event.Conversation.Chat); library != nil {
		return voice.In(library.ID)
	}
	return voice
}

func (t *turn) key() string {
	t.sent++
	if t.resumed {
		return t.event.ID + "/resumed/" + strconv.Itoa(t.sent)
	}
	return t.event.ID + "/" + strconv.Itoa(t.sent)
}

// answers returns the turn that the replies belong to. A deferred answer has
// none of its own, and is filed under the message that it quotes.
func (t *turn) answers() string {
	if t.trace.Deferred || !t.traced() {
		return ""
	}
	return t.event.ID
}

// private stands for every project at once: only a direct chat may show it.
const private project.ID = -1

func (t *turn) showsHere(about project.ID) bool {
	if about == 0 || t.event.Conversation.Direct {
		return true
	}
	return !t.confidential && slices.Contains(t.Project(about).Chats, t.event.Conversation.Chat)
}

// addressFor returns where something about a project may be shown. A group that
// is not bound to it learns only that the answer went to the asker.
func (t *turn) addressFor(about project.ID) (chat.Address, *outbox.Delivery) {
	t.touches(about)
	here := t.event.ReplyAddress()
	if t.showsHere(about) {
		return here, nil
	}
	t.trace.Confided = true
	if !t.redirected {
		t.redirected = true
		t.tell(phrase.Of("notice.sent_privately"))
	}
	failed := outbox.Text(here, t.voice().Say(phrase.Of("notice.direct_chat_failed")))
	return chat.Address{User: t.speaker.OpenID}, &failed
}

// send queues a reply that reveals something of a project, or of none.
func (t *turn) send(about project.ID, r reply.Reply) {
	if t.modelBusy && !t.saidBusy {
		t.saidBusy, r.Blocks = true, slices.Concat(r.Blocks, t.voice().Text(phrase.Of("notice.model_busy")).Blocks)
	}
	to, otherwise := t.addressFor(about)
	t.then(func(context.Context) error {
		outbox.Say(t.tx, t.key(), outbox.Delivery{To: to, Turn: t.answers(), Lang: cmp.Or(t.trace.Lang, phrase.Chinese), Else: otherwise}, r)
		return nil
	})
}

// tell replies with lines that reveal nothing of any project.
func (t *turn) tell(lines ...phrase.Phrase) { t.send(0, t.voice().Text(lines...)) }

// show queues a copy of a live card for the speaker.
func (t *turn) show(about project.ID, subject string, decides bool) {
	if decides {
		about = private // an approver's buttons are not for a group
	}
	to, otherwise := t.addressFor(about)
	t.then(func(ctx context.Context) error {
		card := outbox.Card{CardKey: outbox.CardKey{Subject: subject, Copy: t.key()}, To: to, Turn: t.answers(), Viewer: t.speaker.ID, Decides: decides, Lang: t.trace.Lang}
		return outbox.Post(ctx, t.tx, card, otherwise)
	})
}

func (t *turn) principal() plan.Principal {
	return plan.Principal{Person: t.speaker.ID, Tenant: t.event.Tenant, From: &t.event.Conversation}
}
