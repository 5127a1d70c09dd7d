package bot

import (
	"context"
	"slices"
	"strings"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/intent"
	"larkgate/internal/outbox"
	"larkgate/internal/project"
	"larkgate/internal/project/answer"
	"larkgate/internal/signal"
	"larkgate/internal/text/fold"
	"larkgate/internal/txn"
	"larkgate/session"
)

const (
	// alertSpan is how far back a question can reach for an alert.
	alertSpan = 30 * 24 * time.Hour
	// alertInView is how long after an alert was shown a bare "why?" is about it.
	alertInView = time.Hour
	// maxEchoed is how many of a project's signals lend their words to the reading of a message.
	maxEchoed = 50
)

// recentAlerts returns the lines of the signals that a message may speak of:
// the project's or, where that is not known, those of all the speaker's.
func (t *turn) recentAlerts(ctx context.Context, in project.ID) (lines []string) {
	projects := t.visible.IDs()
	if t.visible.Project(in) != nil {
		projects = []project.ID{in}
	}
	for _, s := range t.signalsOf(ctx, projects, answer.Recent, maxEchoed) {
		lines = append(lines, s.Line())
	}
	return lines
}

// signalsOf returns each project's latest n signals, as far as they can be read.
func (t *turn) signalsOf(ctx context.Context, projects []project.ID, span time.Duration, n int) (all []signal.Signal) {
	for _, id := range projects {
		signals, err := txn.Get(ctx, t.bot.Store, func(tx Tx) ([]signal.Signal, error) { return tx.Signals(ctx, id, t.Now.Add(-span), n) })
		if err != nil {
			t.bot.Log.Warn("signals not read; the message is understood without them", "turn", t.event.ID, "error", err)
			break
		}
		all = append(all, signals...)
	}
	return all
}

// quotesAlert reports whether the quoted message shows a signal of one of the speaker's projects.
func (t *turn) quotesAlert(ctx context.Context) bool {
	if t.quote == "" {
		return false
	}
	return len(signal.Quoted(t.quote, t.signalsOf(ctx, t.visible.IDs(), alertSpan, answer.MaxSignals))) > 0
}

// alertMeant returns the signal that a question of cause is about, or nil.
func (t *turn) alertMeant(ctx context.Context, step action.Step) (*signal.Signal, error) {
	var recent, posted []signal.Signal
	err := t.read(ctx, func(tx Tx) (err error) {
		recent, err = tx.Signals(ctx, step.Project, t.Now.Add(-alertSpan), answer.MaxSignals)
		if err != nil {
			return err
		}
		// Nobody means an alert that came after they wrote.
		recent = slices.DeleteFunc(recent, func(s signal.Signal) bool { return s.Received.After(t.byOurClock(t.event.At).Add(intent.ClockSkew)) })
		posted, err = t.postedHere(ctx, tx, step.Project, recent)
		return err
	})
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(recent, func(s signal.Signal) bool { return s.Ref() == step.Query.Signal }); at >= 0 {
		return &recent[at], nil
	}
	question := step.Query.Symptom
	named := t.namedItems(step)
	if t.quote != "" && len(named) == 0 {
		return signal.Shown{Signals: signal.Quoted(t.quote, recent), InView: true}.Meant(question), nil
	}
	aboutWork := slices.ContainsFunc(step.Query.Items, func(id project.ItemID) bool { return !t.isSource(id) })
	if aboutWork && !signal.PointedAt(question) {
		return nil, nil
	}
	shown := t.lastShown(posted, recent)
	if at := slices.IndexFunc(named, t.isSource); at >= 0 {
		shown.Signals = slices.DeleteFunc(recent, func(s signal.Signal) bool { return s.Source != named[at] })
	}
	return shown.Meant(question), nil
}

func (t *turn) isSource(id project.ItemID) bool {
	item := t.visible.Item(id)
	return item != nil && item.Kind == project.Source
}

// namedItems leaves out the items of a question that only "this" or "it" brought in.
func (t *turn) namedItems(step action.Step) []project.ItemID {
	said := fold.String(step.Query.Symptom)
	return slices.DeleteFunc(slices.Clone(step.Query.Items), func(id project.ItemID) bool {
		item := t.visible.Item(id)
		if item == nil {
			return true
		}
		named := strings.Contains(said, fold.String(string(id))) || strings.Contains(said, fold.String(item.Title))
		return !named
	})
}

// postedHere returns those of the signals that are on a source's latest card in this chat.
func (t *turn) postedHere(ctx context.Context, tx Tx, in project.ID, signals []signal.Signal) ([]signal.Signal, error) {
	bursts := map[project.ItemID]time.Time{}
	for _, source := range t.Project(in).Select(project.Source, nil) {
		intake, err := tx.Intake(ctx, source.ID)
		if err != nil {
			return nil, err
		}
		copies, err := tx.Cards(ctx, intake.Burst.String())
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(copies, func(card outbox.Card) bool { return card.To.Chat == t.event.Conversation.Chat }) {
			bursts[source.ID] = intake.Burst.Start
		}
	}
	return slices.DeleteFunc(slices.Clone(signals), func(s signal.Signal) bool {
		start, posted := bursts[s.Source]
		return !posted || s.Received.Before(start) || s.Received.Sub(start) >= signal.BurstLength
	}), nil
}

// lastShown returns the signals that the speaker saw last here: posted to the chat,
// listed for them or investigated. Where they saw none, it is the project's own.
func (t *turn) lastShown(posted, recent []signal.Signal) signal.Shown {
	last, at := recent, time.Time{}
	if len(posted) > 0 {
		last, at = posted, posted[0].Received
	}
	for _, list := range []session.List{t.memory.Shown, t.memory.Investigated} {
		listed := slices.DeleteFunc(slices.Clone(recent), func(s signal.Signal) bool {
			return !slices.ContainsFunc(list.Entries, func(e session.Entry) bool { return e.Signal == s.Ref() })
		})
		if len(listed) > 0 && list.At.After(at) {
			last, at = listed, list.At
		}
	}
	return signal.Shown{Signals: last, InView: t.Now.Sub(at) < alertInView}
}
