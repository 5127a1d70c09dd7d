package bot

import (
	"context"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/intent"
	"larkgate/internal/material"
	"larkgate/internal/project"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
)

// summarise has the model sum material up. Its words are only shown, so nothing in the material can act through them.
func (t *turn) summarise(ctx context.Context, reading intent.Reading) {
	if t.bot.Model == nil {
		t.decline(phrase.Of("material.summary_needs_model"))
		return
	}
	passages, err := t.gather(ctx, reading.Wanted)
	if err != nil {
		t.decline(material.Explain(err))
		return
	}
	defer t.signOfLife(ctx)()
	summary, err := askModel(t, reading.Project, onMaterial, func(p trace.Purpose) (string, error) {
		return t.bot.Model.Summarise(ctx, p, passages, t.trace.Lang)
	})
	if err != nil {
		t.modelFailed(err)
		return
	}
	var about project.ID
	if t.confidential {
		about = private
	}
	t.send(about, t.voice().Summary(summary, append(t.takeRemarks(), phrase.Of("material.summary_by_model"))...))
}

// findTasks drafts the things to do that material holds.
func (t *turn) findTasks(ctx context.Context, in intent.Input, asked intent.Reading) error {
	if len(asked.Unread) > 0 {
		t.trace.Outcome = trace.Clarify
		t.tell(append(unreadNotes(asked), phrase.Of("material.ask_plainly"))...)
		return nil
	}
	passages, err := t.gather(ctx, asked.Wanted)
	if err != nil {
		t.decline(material.Explain(err))
		return nil
	}
	t.searched = true
	reading, err := t.tasksIn(ctx, in, asked, passages)
	switch {
	case err != nil:
		t.modelFailed(err)
	case reading.Act == intent.FindTasks && t.bot.Model == nil:
		t.decline(phrase.Of("material.prose_needs_model"))
	case reading.Act == intent.FindTasks:
		t.tell(append([]phrase.Phrase{phrase.Of("material.no_tasks")}, t.takeRemarks()...)...)
	case reading.Act != intent.Request:
		t.acknowledge(reading)
	default:
		dated := slices.ContainsFunc(reading.Steps, func(step action.Step) bool { return step.Slots[project.DueSlot] != "" })
		if dated && passages[0].At.IsZero() && asked.Wanted.Pasted == "" {
			t.remarks = append(t.remarks, phrase.Of("material.days_from_today"))
		}
		resolved := intent.Resolve(reading)
		t.record(reading, resolved)
		return t.request(ctx, reading, resolved)
	}
	return nil
}

// tasksIn asks the model where there is one. Otherwise only lists can be read.
func (t *turn) tasksIn(ctx context.Context, in intent.Input, asked intent.Reading, passages []intent.Passage) (intent.Reading, error) {
	if t.bot.Model == nil {
		t.remarks = append(t.remarks, phrase.Of("material.only_lists"))
		return t.bot.Planner.ListedTasks(in, asked, passages), nil
	}
	defer t.signOfLife(ctx)()
	items, err := askModel(t, asked.Project, onMaterial, func(p trace.Purpose) ([]intent.ActionItem, error) {
		return t.bot.Model.ActionItems(ctx, p, passages)
	})
	if err != nil {
		return intent.Reading{}, err
	}
	reading, unfounded := t.bot.Planner.FoundTasks(in, asked, passages, items)
	if unfounded > 0 {
		t.remarks = append(t.remarks, phrase.Of("material.unfounded").Count("n", unfounded))
	}
	return reading, nil
}

// decline says why a request about material was not carried out.
func (t *turn) decline(why phrase.Phrase) {
	t.trace.Unread = []string{phrase.Clip(t.trace.Text, maxSpan)}
	t.tell(why)
}

func (t *turn) modelFailed(err error) {
	t.bot.Log.Warn("the model did not read the material", "turn", t.event.ID, "error", err)
	t.decline(phrase.Of("material.model_failed"))
}

// takeRemarks returns what is still to be said about the material.
func (t *turn) takeRemarks() []phrase.Phrase {
	remarks := t.remarks
	t.remarks = nil
	return remarks
}
