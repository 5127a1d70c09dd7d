package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/outbox"
	"larkgate/internal/outbox/livecard"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/project/answer"
	"larkgate/internal/project/ops"
	"larkgate/internal/queue"
	"larkgate/internal/trace"
	"larkgate/render"
	"larkgate/render/phrase"
)

// click is a turn that a button started.
type click struct {
	*turn
	chat.Click
	tone chat.ToastTone
	says phrase.Phrase
	// blanked is set if the clicked card had parts masked, or how it arrived is not on record yet.
	blanked bool
	// clicked is the copy of a live card that was pressed, if one was.
	clicked *outbox.Card
	// runWithin is how long the click may spend on running a plan.
	runWithin time.Duration
}

// runWithin leaves time for a second try before the click's deadline.
const runWithin = time.Second

// Click answers a button press. It does not queue: it is one transaction, in
// which a short plan also runs. Nothing in the button's value is trusted;
// authority comes from the operator alone.
func (b *Bot) Click(ctx context.Context, in chat.Click) chat.ClickAnswer {
	answer, err := b.click(ctx, in, runWithin)
	if err != nil && ctx.Err() == nil {
		// Feishu never tries again. It may only have lost a deadlock, or the plan may need a worker's patience.
		answer, err = b.click(ctx, in, 0)
	}
	if err != nil {
		b.Log.Error("click failed", "click", in.ID, "error", err)
		return chat.ClickAnswer{Toast: b.faultToast()}
	}
	return answer
}

func (b *Bot) click(ctx context.Context, in chat.Click, runWithin time.Duration) (response chat.ClickAnswer, err error) {
	t, err := b.begin(ctx, chat.Event{ID: in.ID, Tenant: in.Tenant, Sender: in.Operator, Conversation: chat.Conversation{Chat: in.Chat}})
	if err != nil {
		return response, err
	}
	c := &click{turn: t, Click: in, tone: chat.Warning, says: phrase.Of("verdict.hidden"), runWithin: runWithin}
	t.trace.Click, t.trace.Form, t.trace.Outcome = in.Value.Action, in.Form, trace.Denied
	t.trace.N, _ = strconv.Atoi(in.Value.N)
	// A click does not say what kind of chat it is in. It counts as private unless that is known.
	t.trace.Conversation.Direct = t.BoundTo(in.Chat) == nil

	planID, onPlan := plan.ParseID(in.Value.Subject)
	switch {
	case in.Operator == "":
	case in.HoldsNUL():
		c.says = phrase.Of("notice.not_text")
	case onPlan:
		t.then(func(ctx context.Context) error { return c.onPlan(ctx, planID) })
	case strings.HasPrefix(in.Value.Subject, answer.MoveSubject):
		t.then(c.move)
	case strings.HasPrefix(in.Value.Subject, answer.FileSubject):
		t.then(c.openFile)
	case in.Value.Action == "choose":
		t.then(c.choose)
	case in.Value.Action == "request_access":
		c.requestAccess(ctx)
	case in.Value.Action == chat.UnknownAction:
		t.then(c.redraw)
	default:
		t.then(c.onCard)
	}
	t.then(func(ctx context.Context) (err error) {
		if response.Toast, err = c.toast(ctx); err != nil {
			return err
		}
		card, err := c.newCard(ctx)
		response.Card = card.Content
		if card.Receipt != "" {
			response.Left = func(ctx context.Context) { b.answered(ctx, card.Receipt) }
		}
		return err
	})
	err = t.commit(ctx, func(Tx) {})
	return response, err
}

// answered notes that a click's answer has left in time. Without the note, its card counts as not shown until it is patched.
func (b *Bot) answered(ctx context.Context, receipt string) {
	at := b.Clock().Add(b.Feishu.ClockLead())
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), outbox.ClickDeadline)
	defer cancel()
	if err := b.Store.Write(ctx, func(tx Tx) error { return outbox.Answered(ctx, tx, receipt, at) }); err != nil {
		b.Log.Warn("a click's answer not noted; its card will be patched", "error", err)
	}
}

// newCard returns the clicked card as it now stands, for the answer to carry. Whoever was denied gets none.
func (c *click) newCard(ctx context.Context) (outbox.Answer, error) {
	if c.clicked == nil || c.bot.Replaying {
		return outbox.Answer{}, nil
	}
	click := outbox.Click{ID: c.ID, Card: *c.clicked, Moved: c.moved}
	if (c.moved || c.trace.Outcome != trace.Denied) && c.clicked.Message == c.Card {
		drawing, err := c.tx.Draw(ctx, c.Snapshot, *c.clicked)
		if err != nil {
			return outbox.Answer{}, err
		}
		click.Drawing = &drawing
	}
	return outbox.Clicked(ctx, c.tx, click)
}

// touch finds the clicked card, and reports whether it is one of the subject's
// own. A copy whose ID is not on record yet may be it.
func (c *click) touch(ctx context.Context) (bool, error) {
	if c.Console {
		return true, nil
	}
	copies, err := c.tx.Cards(ctx, c.Value.Subject)
	if err != nil {
		return false, err
	}
	i := slices.IndexFunc(copies, func(card outbox.Card) bool { return card.Message == c.Card })
	if i < 0 {
		i = slices.IndexFunc(copies, func(card outbox.Card) bool { return card.Message == "" && !card.Frozen })
	}
	if i < 0 {
		return false, nil
	}
	c.trace.Conversation.Direct = copies[i].To.User != ""
	c.blanked = copies[i].Blanked || copies[i].Message == ""
	c.clicked = &copies[i]
	return true, nil
}

func (c *click) onPlan(ctx context.Context, id plan.ID) error {
	// The plan is held first, as everywhere, so that no two transactions deadlock.
	p, err := c.tx.Plan(ctx, id)
	if errors.Is(err, plan.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	if own, err := c.touch(ctx); err != nil || !own {
		return err
	}
	if plan.Kind(c.Value.Action) == plan.Approve && c.blanked && render.MasksCall(p) {
		c.says, c.trace.Lang = phrase.Of("card.masked_call"), p.Lang
		return nil
	}
	revision, _ := strconv.Atoi(c.Value.Revision)
	d := plan.Decision{
		Kind: plan.Kind(c.Value.Action), Reason: strings.TrimSpace(c.Form["reason"]),
		By:   plan.Principal{Person: c.speaker.ID, Tenant: c.Tenant},
		Seen: plan.Seen{Revision: revision, Digest: c.Value.Digest, Nonce: c.Value.Nonce}, RunWithin: c.runWithin,
	}
	n := c.trace.N

	var ruling plan.Ruling
	stuck := false // the card is outdated, yet no change to the plan will have it drawn again
	switch c.Value.Action {
	case "edit", "back":
		ruling, err = c.tx.Plans(c.Now).ShowForm(ctx, id, d.By, d.Seen, n)
		d.Kind = plan.Kind(c.Value.Action + "_form")
	case "save":
		d.Kind = plan.Edit
		ruling, err = c.save(ctx, p, d, n)
	case "enrol":
		d.Kind = plan.Confirm
		ruling, err = c.enrol(ctx, p, d)
	case "tick", "untick":
		ruling, err = c.tx.Plans(c.Now).Select(ctx, id, d.By, d.Seen, n, c.Value.Action == "tick")
	case "confirm", "exclude":
		d.Kind, d.Exclusive, d.Select = plan.Confirm, c.Value.Action == "exclude", p.Offered()
		if c.Value.Steps != render.Selection(p) {
			stuck = d.Seen == p.Seen()
			d.Seen = plan.Seen{} // the card did not show this selection, so it is outdated
		}
		ruling, err = c.decideOn(ctx, id, d)
	default:
		ruling, err = c.decideOn(ctx, id, d)
	}
	if err != nil {
		return err
	}
	c.conclude(ruling)
	c.says = c.verdictOf(ruling, d.Kind)
	if ruling.Verdict != plan.Hidden {
		c.trace.Lang = p.Lang
	}
	if ruling.Verdict == plan.Accepted {
		c.tone, c.says = chat.Success, c.says.Count("step", n)
	}
	if c.moved && ruling.Plan.Has(plan.Failed) && d.Kind.Runs() {
		c.tone = chat.Warning
	}
	if stuck && ruling.Verdict == plan.Outdated {
		return c.redraw(ctx)
	}
	return nil
}

// onCard passes the click to the live card that it names.
func (c *click) onCard(ctx context.Context) error {
	r, err := c.tx.Click(ctx, c.Snapshot, livecard.Press{Value: c.Value, By: c.speaker.ID, Form: c.Form})
	if err != nil || r.Outcome == "" {
		return err
	}
	c.says, c.trace.Outcome, c.trace.Lang = r.Says, r.Outcome, cmp.Or(r.Lang, c.trace.Lang)
	c.trace.Subject, c.trace.Made = r.Moved, r.Made
	if r.Outcome == trace.Executed || r.Outcome == trace.Cancelled {
		c.tone = chat.Success
	}
	c.touches(r.Project)
	if r.Step != nil {
		c.describe(boundary.Limits{Wish: boundary.Execute}, []action.Step{*r.Step})
	}
	_, err = c.touch(ctx)
	return err
}

// choose turns a question's button into the message that it stands for. The
// words come from the stored turn, and only its author can pick them.
func (c *click) choose(ctx context.Context) error {
	asked, err := c.tx.Turn(ctx, c.Value.Subject)
	if errors.Is(err, trace.ErrNotFound) {
		return nil
	}
	n := c.trace.N
	offered := 1 <= n && n <= len(asked.Options)
	if err != nil || asked.Person != c.speaker.ID || !offered {
		return err
	}
	e := chat.Event{
		Kind: chat.Chosen, ID: trace.ChoiceID(asked.ID), Tenant: c.Tenant, Conversation: asked.Conversation, Sender: c.Operator,
		At: c.Now.Add(c.bot.Feishu.ClockLead()), Message: asked.Message, Text: asked.Options[n-1].Says, Answers: asked.ID, SenderTenant: c.OperatorTenant,
	}
	c.trace.Lang = asked.Lang
	if _, err := c.tx.Turn(ctx, e.ID); err == nil {
		c.says, c.trace.Outcome = phrase.Of("verdict.answered"), trace.Unchanged
		return nil
	}
	c.tx.Enqueue(queue.NewJob(queue.Inbox, e.Lane(), e.ID, e))
	c.trace.Led = e.ID
	c.tone, c.says, c.trace.Outcome = chat.Success, phrase.Of("verdict.chosen").With("label", asked.Options[n-1].Label), trace.Answered
	return nil
}

// requestAccess asks the admins of this group's project to let the operator in.
// The click is the requester's consent.
func (c *click) requestAccess(ctx context.Context) {
	library := c.BoundTo(c.Chat)
	if library == nil {
		return
	}
	c.touches(library.ID)
	if library.HasMember(c.speaker.ID) {
		c.says, c.trace.Outcome = phrase.Of("verdict.already_member"), trace.Unchanged
		return
	}
	c.meetSpeaker(ctx)
	c.then(func(ctx context.Context) error {
		if err := c.answerIn(ctx, ""); err != nil {
			return err
		}
		service, p := c.tx.Plans(c.Now), c.newPlan(library.ID)
		p.Home = chat.Address{User: c.Operator}
		err := service.Prepare(ctx, p, []action.Step{{Operation: ops.AccessRequest, Project: library.ID, Slots: action.Slots{project.ChatSlot: string(c.Chat)}}})
		if action.AsRefusal(err) != nil {
			return nil
		}
		live, liveErr := c.tx.LivePlans(ctx, []project.ID{library.ID})
		if err := errors.Join(err, liveErr); err != nil {
			return err
		}
		c.tone, c.says, c.trace.Outcome = chat.Success, phrase.Of("verdict.access_requested"), trace.Unchanged
		askedAlready := slices.ContainsFunc(live, func(other *plan.Plan) bool {
			return other.Requester == c.speaker.ID && other.State == plan.AwaitingApproval
		})
		if askedAlready {
			return nil
		}
		p, err = service.Open(ctx, p)
		if err != nil {
			return err
		}
		c.trace.Outcome = trace.AwaitingApproval
		_, err = service.Decide(ctx, p.ID, plan.Decision{Kind: plan.Confirm, By: plan.Principal{Person: c.speaker.ID, Tenant: c.Tenant}, Seen: p.Seen()})
		return err
	})
}

// redraw answers a click that cannot be taken as the card stands, such as one
// that an earlier version drew. It decides nothing, and makes the card usable.
func (c *click) redraw(ctx context.Context) error {
	card, found, err := c.tx.CardShownAs(ctx, c.Card)
	if err != nil || !found {
		return err
	}
	c.says, c.trace.Outcome = phrase.Of("verdict.redrawn"), trace.Unchanged
	c.trace.Conversation.Direct, c.clicked = card.To.User != "", &card
	return outbox.Mend(ctx, c.tx, card.Subject, c.ID)
}
