package bot

import (
	"context"
	"slices"
	"time"

	"larkgate/internal/intent"
	"larkgate/internal/outbox"
	"larkgate/internal/plan"
	"larkgate/internal/queue"
	"larkgate/internal/txn"
	"larkgate/render"
	"larkgate/render/phrase"
)

// receiptWait is how long typed consent waits for a card that is on its way,
// since one can be on show a moment before it is on record.
const receiptWait = 5 * time.Second

// byOurClock converts an event's time, which is by Feishu's clock, for comparing with what the gateway has dated.
func (t *turn) byOurClock(at time.Time) time.Time { return at.Add(-t.bot.Feishu.ClockLead()) }

// unseen returns why a typed word is no consent to the plan as it stands, or
// nothing if it is. A click proves that its card was seen. Words do not, so they
// count only if that revision reached the speaker, whole, before they wrote. Both times are Feishu's.
func (t *turn) unseen(ctx context.Context, view plan.View, kind plan.Kind) (phrase.Phrase, error) {
	if !t.awaitsSpeaker(view, kind) {
		return phrase.Phrase{}, nil // the plan service refuses it, and says why
	}
	copies, err := txn.Get(ctx, t.bot.Store, func(tx Tx) ([]outbox.Card, error) { return tx.Cards(ctx, view.ID.String()) })
	if err != nil {
		return phrase.Phrase{}, err
	}
	copies = slices.DeleteFunc(copies, func(c outbox.Card) bool {
		lacksButtons := kind.OfApprover() && !c.Decides
		return c.Viewer != t.speaker.ID || lacksButtons
	})

	why, onItsWay := phrase.Of("notice.not_delivered").With("plan", view.ID.String()), false
	for _, c := range copies {
		// One revision can be put to its approvers twice, for different steps.
		sameRequest := c.Nonce == view.Nonce || c.Version == view.Version
		current := c.Revision == view.Revision && (!kind.OfApprover() || sameRequest)
		switch {
		case !current:
			onItsWay = onItsWay || !c.Frozen
		case c.Blanked && kind == plan.Approve && render.MasksCall(view.Plan):
			why = phrase.Of("card.masked_call")
		case c.Blanked:
			why = phrase.Of("notice.blanked_consent")
		case c.ShownAt.After(t.event.At.Add(intent.ClockSkew)):
			why = phrase.Of("notice.unseen").Count("seconds", int(c.ShownAt.Sub(t.event.At).Seconds()))
		default:
			return phrase.Phrase{}, nil
		}
	}
	if onItsWay && t.waited < receiptWait {
		return phrase.Phrase{}, queue.Later(max(t.waited/4, 20*time.Millisecond))
	}
	return why, nil
}

// awaitsSpeaker reports whether the decision is the speaker's, and could set something running.
func (t *turn) awaitsSpeaker(view plan.View, kind plan.Kind) bool {
	switch kind {
	case plan.Confirm, plan.Retry:
		return view.Confirms && (view.State == plan.Draft || view.State == plan.Partial)
	case plan.Approve:
		return view.Approver && view.State == plan.AwaitingApproval
	case plan.Happened, plan.NotHappened:
		return view.Approver && view.State == plan.Uncertain
	default:
		return view.Confirms && kind == plan.Undo
	}
}

// listMayBeUnseen reports whether a reply to the speaker's last turn never
// arrived. Their "first one" may then be of an earlier list than the one remembered.
func (t *turn) listMayBeUnseen(ctx context.Context) bool {
	if len(t.memory.Shown.Entries) == 0 {
		return false
	}
	replies, err := txn.Get(ctx, t.bot.Store, func(tx Tx) ([]outbox.Sent, error) { return tx.Replies(ctx, t.state.Turn) })
	return err != nil || slices.ContainsFunc(replies, func(sent outbox.Sent) bool { return sent.Failure != "" })
}
