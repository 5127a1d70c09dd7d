package bot

import (
	"context"
	"slices"
	"strings"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/internal/project/answer"
	"larkgate/internal/signal"
	"larkgate/render/phrase"
	"larkgate/session"
)

func (t *turn) presenter() answer.Presenter {
	return answer.Presenter{Projects: t.visible, Asker: t.speaker.ID, Tenant: t.event.Tenant, Directory: t.people, Catalog: t.bot.Sources, Now: t.Now, Lang: t.trace.Lang}
}

// answer replies to reading steps. The notes end the last reply.
func (t *turn) answer(ctx context.Context, steps []action.Step, notes []phrase.Phrase) (err error) {
	for i, step := range steps {
		var own []phrase.Phrase
		if i == len(steps)-1 {
			own = notes
		}
		switch {
		case step.Project != 0 && t.visible.Project(step.Project) == nil:
			t.tell(phrase.Of("refusal.not_member"))
		case step.Query.Topic == action.Cause:
			err = t.diagnose(ctx, step, own)
		case step.Query.Topic == action.ToolLookup:
			err = t.lookUp(ctx, step, own)
		default:
			err = t.present(ctx, step, own)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// present answers one question from the library.
func (t *turn) present(ctx context.Context, step action.Step, notes []phrase.Phrase) error {
	a, err := t.lookInto(ctx, step)
	if err != nil {
		return err
	}
	if err := t.corroborate(ctx, step, &a); err != nil {
		return err
	}
	file, err := t.export(step, &a)
	if err != nil {
		return err
	}
	if a.Sheet != nil {
		a.Sheet.Turn = t.event.ID
	}
	if len(a.Awaited) > 0 && (!t.event.Conversation.Direct || len(a.Awaited) > maxCards) {
		a.Tail, a.Awaited = append(a.Tail, phrase.Of("mine.cards")), nil
	}
	a.Tail = append(a.Tail, notes...)
	stream := t.phrase(ctx, step, &a)
	t.remember(a)
	about := t.reach(step)
	if a.Private {
		about = private
	}
	worded := t.voice().In(about).Answer(a)
	if stream != nil {
		t.finishStream(stream, about, worded)
	} else {
		t.send(about, worded)
	}
	t.attach(about, file)
	for _, card := range a.Awaited {
		t.show(private, card.Subject, card.Approver)
	}
	return nil
}

// lookInto asks the topic's own source, if it has one, and else the library.
func (t *turn) lookInto(ctx context.Context, step action.Step) (answer.Answer, error) {
	if source := t.bot.Topics[step.Query.Topic]; source != nil {
		return source(ctx, t.presenter(), step)
	}
	return t.presenter().Answer(step), nil
}

// reach returns the project that an answer shows, or private if it shows several.
func (t *turn) reach(step action.Step) project.ID {
	if step.Query.Everywhere && len(t.visible) > 1 {
		return private
	}
	shown := append([]action.Step{step}, step.Query.Writes...)
	for _, id := range step.Query.Items {
		if item := t.visible.Item(id); item != nil {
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

// maxTraced is how many of an answer's items its trace holds.
const maxTraced = 1000

// remember keeps what "the second one" and "it" now refer to.
func (t *turn) remember(a answer.Answer) {
	t.trace.Presentation, t.trace.Items = &a.Presentation, append(t.trace.Items, a.Result[:min(len(a.Result), maxTraced)]...)
	if len(a.Entries) > 0 {
		list := session.List{Entries: a.Entries, First: a.First, At: t.Now}
		// A later page continues the list, so "the first" is still number 1.
		if shown := t.memory.Shown; a.First > 1 && a.First == shown.First+len(shown.Entries) {
			list.Entries, list.First = slices.Concat(shown.Entries, a.Entries), shown.First
		}
		t.memory.Shown, t.memory.Focus = list, ""
	}
	if len(a.Entries) == 0 && a.Focus == "" && a.Goal == "" { // the older list is no longer what the person has before them
		t.memory.Shown, t.memory.Focus = session.List{}, ""
	}
	if a.Focus != "" {
		t.memory.Focus, t.memory.Draft = a.Focus, ""
	}
}

// verifyWithin is how long advice waits for outside evidence.
const verifyWithin = 3 * time.Second

// corroborate adds outside evidence to advice. A search engine is sent only
// names from the catalog of sources, never a project's own words.
func (t *turn) corroborate(ctx context.Context, step action.Step, a *answer.Answer) error {
	library := t.visible.Project(step.Project)
	if a.Goal == "" || library == nil {
		return nil
	}
	feeds := library.Select(project.Source, func(s *project.Item) bool { return s.SourceKind == project.Feed })
	searches := t.bot.Searches && step.Query.Topic == action.AdviseSources
	if len(feeds) == 0 && !searches {
		return nil
	}
	in := signal.Inquiry{Context: library.Summary}
	for _, point := range a.Points {
		in.Points = append(in.Points, t.voice().In(library.ID).Say(point.Title))
	}
	if searches {
		in.Public = strings.Join(in.Points[:min(len(in.Points), 3)], " ")
	}
	err := t.read(ctx, func(tx Tx) error {
		for _, feed := range feeds {
			intake, err := tx.Intake(ctx, feed.ID)
			if err != nil {
				return err
			}
			if intake.Failure != "" {
				in.FeedFailed = true
				continue
			}
			_, entries, err := tx.Received(ctx, feed.ID, t.Now.Add(-signal.Fresh), t.Now.Add(time.Minute), signal.MaxEntries)
			in.Entries = slices.Concat(in.Entries, entries)
			if err != nil {
				return err
			}
		}
		return nil
	})
	ctx, cancel := context.WithTimeout(ctx, verifyWithin)
	defer cancel()
	if leave, err := t.bot.Gates.Web.Enter(ctx, t.party(0)); err == nil {
		defer leave()
	} else {
		cancel() // the answer then says that nothing could be fetched
	}
	a.Cite(signal.Verify(ctx, t.bot.Web, in, t.Now))
	return err
}
