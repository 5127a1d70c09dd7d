package bot

import (
	"context"
	"errors"
	"strings"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/project/answer"
	"larkgate/internal/queue"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
	"larkgate/session"
)

// move turns a button of an item's card into a request by whoever clicked it. That asks for
// no more than they could type, and waits its turn in the conversation as a message would.
func (c *click) move(ctx context.Context) error {
	item := c.visible.Item(project.ItemID(strings.TrimPrefix(c.Value.Subject, answer.MoveSubject)))
	if item == nil {
		c.says = phrase.Of("move.gone")
		return nil
	}
	asked, err := c.tx.Turn(ctx, c.Value.Nonce)
	if err != nil && !errors.Is(err, trace.ErrNotFound) {
		return err
	}
	if err := c.answerLike(ctx, asked); err != nil {
		return err
	}
	step, possible := answer.Move(c.Value.Action).Step(item, c.speaker.ID)
	if !possible {
		c.says, c.trace.Outcome = phrase.Of("move.outdated"), trace.Unchanged
		return nil
	}
	// A chat counts as a group unless the turn that asked was in it, and says otherwise.
	here := chat.Conversation{Chat: c.Chat}
	if asked.Conversation.Chat == c.Chat {
		here = asked.Conversation
	}
	e := chat.Event{Kind: chat.Pressed, ID: c.ID + "/move", Tenant: c.Tenant, Conversation: here, Sender: c.Operator, At: c.Now, Message: c.Card, Text: c.Value.Action}
	c.tx.Enqueue(queue.NewJob(queue.Inbox, e.Lane(), e.ID, action.Followup{Event: e, Steps: []action.Step{step}, Lang: c.trace.Lang}))
	c.touches(item.Project)
	c.tone, c.says, c.trace.Outcome, c.trace.Led = chat.Success, phrase.Of("move.asked"), trace.Answered, e.ID
	if writes(step) {
		c.says = phrase.Of("move.drafting")
	}
	return nil
}

// pressed answers or drafts the step that a button stood for.
func (t *turn) pressed(ctx context.Context, e action.Followup) error {
	if err := t.loadState(ctx); err != nil {
		return err
	}
	if t.trace.Lang == "" {
		t.trace.Lang = e.Lang
	}
	// The card may be in a direct chat that is not known as one, and the toast has answered already.
	t.trace.Click, t.redirected = e.Text, true
	step := e.Steps[0]
	if t.visible.Project(step.Project) == nil {
		t.trace.Outcome = trace.Denied
		t.tell(phrase.Of("refusal.not_member"))
		return nil
	}
	if writes(step) {
		return t.propose(ctx, boundary.Limits{}, step)
	}
	t.describe(boundary.Limits{}, e.Steps)
	t.memory.Last = &session.Request{Turn: t.event.ID, Steps: e.Steps}
	return t.answer(ctx, e.Steps, nil)
}
