package bot

import (
	"context"
	"errors"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/phrase"
	"larkgate/internal/present"
	"larkgate/internal/project"
	"larkgate/internal/work"
	"larkgate/session"
)

func (t *turn) presenter() present.Presenter {
	return present.Presenter{Shelf: t.shelf, Directory: t.people, Catalog: t.bot.Sources, Now: t.Now, Lang: t.trace.Lang}
}

// answer replies to reading steps from the library. The notes end the last reply.
func (t *turn) answer(ctx context.Context, steps []action.Step, notes []phrase.Phrase) error {
	for i, step := range steps {
		if step.Project != 0 && t.shelf.Project(step.Project) == nil {
			t.tell(phrase.Of("refusal.not_member"))
			continue
		}
		presenter := t.presenter()
		if q := step.Query; q.Topic == action.Chain && len(q.Items) > 0 && t.shelf.Item(q.Items[0]) != nil {
			err := t.read(ctx, func(tx work.Tx) error {
				var threadErr, ledgerErr error
				presenter.Thread, threadErr = tx.Thread(ctx, q.Items[0])
				presenter.Ledger, ledgerErr = tx.Entries(ctx, q.Items[0])
				return errors.Join(threadErr, ledgerErr)
			})
			if err != nil {
				return err
			}
		}
		a := presenter.Answer(step)
		if i == len(steps)-1 {
			a.Tail = append(a.Tail, notes...)
		}
		t.phrase(ctx, step, &a)
		t.remember(a)
		t.send(t.reach(step), t.voice().Answer(a))
	}
	return nil
}

// reach returns the project that an answer shows, or private if it shows several.
func (t *turn) reach(step action.Step) project.ID {
	shown := append([]action.Step{step}, step.Query.Writes...)
	for _, id := range step.Query.Items {
		if item := t.shelf.Item(id); item != nil {
			shown = append(shown, action.Step{Project: item.Project})
		}
	}
	for _, other := range shown {
		if other.Project != step.Project || step.Project == 0 {
			return private
		}
	}
	return step.Project
}

// remember keeps what "the second one" and "it" now refer to.
func (t *turn) remember(a present.Answer) {
	t.trace.Presentation = &a.Presentation
	if len(a.Entries) > 0 {
		list := session.List{Entries: a.Entries, First: a.First, At: t.Now}
		// A later page continues the list, so "the first" is still number 1.
		if shown := t.expect.Shown; a.First > 1 && a.First == shown.First+len(shown.Entries) {
			list.Entries, list.First = slices.Concat(shown.Entries, a.Entries), shown.First
		}
		t.expect.Shown, t.expect.Focus = list, ""
	}
	if a.Focus != "" {
		t.expect.Focus, t.expect.Draft = a.Focus, ""
	}
}
