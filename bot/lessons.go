package bot

import (
	"context"

	"larkgate/boundary"
	"larkgate/internal/intent"
	"larkgate/internal/trace"
	"larkgate/internal/txn"
	"larkgate/render/phrase"
)

func taughtWords(reading intent.Reading) (words []string) {
	for _, l := range reading.Lessons {
		words = append(words, l.Word)
	}
	return words
}

// taughtNotes tells someone who said to go ahead why they get a draft.
func taughtNotes(reading intent.Reading, r intent.Resolved) []phrase.Phrase {
	if len(reading.Lessons) == 0 || reading.Limits.Wish != boundary.Execute || r.Control.EffectiveLevel != boundary.Draft {
		return nil
	}
	return []phrase.Phrase{phrase.Of("notice.taught").Nest("words", quoted(taughtWords(reading))...)}
}

// noteStrange records what the rules could not read. A direct message that they made nothing of
// belongs to the projects that it names, whose reviewers can then teach its words if it is rated.
func (t *turn) noteStrange(in intent.Input, rules intent.Reading) {
	t.trace.Strange = rules.Strange()
	if rules.Act == intent.OffTopic && in.Group == "" {
		t.trace.Scope = t.trace.Scope.With(t.bot.Planner.Named(in)...)
	}
}

// withTeaching adds, for a model, what the reviewers of the project in hand have taught.
// A message that touches two projects, by its words or by its group, gets no examples from either.
func (t *turn) withTeaching(ctx context.Context, in intent.Input, rules intent.Reading) intent.Input {
	in.Lessons = rules.Lessons
	about := trace.Scope{}.With(t.bot.Planner.Named(in)...).With(rules.Project, in.ChatProject)
	for _, step := range rules.Steps {
		about = about.With(step.Project)
	}
	if len(about) != 1 || t.visible.Project(about[0]) == nil {
		return in
	}
	all, err := txn.Get(ctx, t.bot.Store, func(tx Tx) ([]intent.Example, error) { return tx.Examples(ctx, about[0]) })
	if err != nil { // without them the model only knows less
		t.bot.Log.Warn("no examples for the model", "turn", t.event.ID, "error", err)
	}
	in.Examples = intent.Resembling(in.Text, all)
	return in
}
