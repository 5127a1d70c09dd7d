package herald

import (
	"context"
	"fmt"
	"slices"

	"larkgate/internal/collab"
	"larkgate/internal/diagnosis"
	"larkgate/internal/outbox"
	"larkgate/internal/phrase"
	"larkgate/internal/plan"
	"larkgate/internal/signal"
	"larkgate/internal/work"
)

// Draw implements outbox.Desk.
func (h *Herald) Draw(ctx context.Context, key outbox.CardKey) (card outbox.Card, drawing outbox.Drawing, err error) {
	m, err := h.Begin(ctx)
	if err != nil {
		return card, drawing, err
	}
	err = h.Store.Read(ctx, func(tx work.Tx) error {
		copies, err := tx.Cards(ctx, key.Subject)
		i := slices.IndexFunc(copies, func(c outbox.Card) bool { return c.CardKey == key })
		if err != nil || i < 0 {
			return fmt.Errorf("finding card %s: %w", key, err)
		}
		card = copies[i]
		if id, ok := plan.ParseID(key.Subject); ok {
			drawing, err = h.drawPlan(ctx, tx, m, id, card)
		} else if id, ok := collab.ParseID(key.Subject); ok {
			drawing, err = h.drawMessage(ctx, tx, m, id, card)
		} else if id, ok := diagnosis.ParseID(key.Subject); ok {
			drawing, err = h.drawRun(ctx, tx, m, id)
		} else if burst, ok := signal.ParseBurst(key.Subject); ok {
			drawing, err = h.drawBurst(ctx, tx, m, burst)
		}
		return err
	})
	return card, drawing, err
}

func (h *Herald) drawPlan(ctx context.Context, tx work.Tx, m work.Moment, id plan.ID, card outbox.Card) (outbox.Drawing, error) {
	p, err := tx.Plan(ctx, id)
	if err != nil {
		return outbox.Drawing{}, err
	}
	decisions, err := tx.Decisions(ctx, id)
	view := plan.View{Plan: p, Decisions: decisions, Approver: card.Decides}
	return outbox.Drawing{
		Reply: h.Wording.Voice(p.Lang, m.People, m.Now).Plan(view, &m.Project(p.Project).Project),
		Lang:  p.Lang, Version: p.Version, Revision: p.Revision, Fleeting: p.State == plan.Running,
	}, err
}

func (h *Herald) drawMessage(ctx context.Context, tx work.Tx, m work.Moment, id collab.ID, card outbox.Card) (outbox.Drawing, error) {
	message, err := tx.Message(ctx, id)
	if err != nil {
		return outbox.Drawing{}, err
	}
	message.Follow(&m.Project(message.Project).Project, m.People)
	ledger, err := tx.Entries(ctx, message.Item)
	return outbox.Drawing{
		Reply: h.Wording.Voice(message.Lang, m.People, m.Now).RoleMessage(message, ledger, &m.Project(message.Project).Project, card.Viewer),
		Lang:  message.Lang, Version: message.Version,
	}, err
}

// Commit implements outbox.Desk.
func (h *Herald) Commit(ctx context.Context, ended *outbox.Ending, finish func(outbox.Repo) error) (err error) {
	n := news{Herald: h}
	if ended != nil {
		if n.Moment, err = h.Begin(ctx); err != nil {
			return err
		}
	}
	return h.Store.Write(ctx, func(tx work.Tx) error {
		if n.tx = tx; ended != nil && ended.Card.Decides {
			if err := n.ended(ctx, *ended); err != nil {
				return err
			}
		}
		return finish(tx)
	})
}

func (n news) ended(ctx context.Context, e outbox.Ending) error {
	if id, ok := collab.ParseID(e.Card.Subject); ok {
		m, err := n.tx.Message(ctx, id)
		if err != nil {
			return err
		}
		return n.messageEnded(ctx, m, e.Card.Viewer, e.Failure)
	}
	id, _ := plan.ParseID(e.Card.Subject)
	if e.Failure == "" {
		return nil
	}
	p, err := n.tx.Plan(ctx, id)
	if err == nil {
		n.key = e.Card.String()
		n.tellRequester(p, "undelivered", undelivered(n.People, p, e.Card.Viewer))
	}
	return err
}

// Say implements outbox.Desk.
func (h *Herald) Say(lang phrase.Lang, p phrase.Phrase) string {
	return h.Wording.Voice(lang, nil, h.Clock()).Say(p)
}
