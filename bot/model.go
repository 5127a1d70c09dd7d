package bot

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/intent"
	"larkgate/internal/outbox"
	"larkgate/internal/project"
	"larkgate/internal/project/answer"
	"larkgate/internal/trace"
	"larkgate/internal/txn"
	"larkgate/render/phrase"
	"larkgate/session"
)

// thinking is how long a person waits for a model before getting a sign of life.
const thinking = 3 * time.Second

// maxFacts bounds the items that a model is shown.
const maxFacts = 60

// maxRecent is how many of the speaker's earlier turns a model is shown, and maxRecentText how much of each.
const maxRecent, maxRecentText = 3, 500

// consult has the model read the message. It cannot go beyond the limits that the rules read.
func (t *turn) consult(ctx context.Context, in intent.Input, rules intent.Reading) intent.Reading {
	t.trace.Lang = rules.Lang
	defer t.signOfLife(ctx)()
	in.Recent = t.recentTurns(ctx)
	suggestion, err := askModel(t, rules.Project, trace.Purpose{Component: trace.Understanding, Round: 1}, func(p trace.Purpose) (intent.Suggestion, error) {
		return t.bot.Model.Suggest(ctx, p, t.bot.Planner.Brief(in))
	})
	if err != nil {
		t.bot.Log.Warn("the model gave no reading", "turn", t.event.ID, "error", err)
		return rules
	}
	reading, err := t.bot.Planner.Adopt(in, rules, suggestion)
	if err != nil {
		t.bot.Log.Debug("the model's reading does not hold up", "turn", t.event.ID, "error", err)
	}
	return reading
}

// recentTurns returns the speaker's last messages here, but for any about a project that they have since left.
func (t *turn) recentTurns(ctx context.Context) (recent []intent.Turn) {
	id := t.state.Turn
	for range maxRecent {
		earlier, err := txn.Get(ctx, t.bot.Store, func(tx Tx) (trace.Turn, error) { return tx.Turn(ctx, id) })
		if err != nil || t.Now.Sub(earlier.At) > session.TTL {
			break // without them the model only knows less
		}
		visible := !slices.ContainsFunc(earlier.Steps, func(s action.Step) bool { return s.Project != 0 && t.visible.Project(s.Project) == nil })
		if earlier.Text != "" && visible {
			turn := intent.Turn{Text: phrase.Clip(earlier.Text, maxRecentText), Outcome: string(earlier.Outcome), Steps: earlier.Steps}
			recent = slices.Insert(recent, 0, turn)
		}
		id = earlier.Previous
	}
	return recent
}

// openEnded are the topics that a model may word.
var openEnded = []action.Topic{action.OpenQuestion, action.AdviseNext, action.AdviseItem, action.AdviseWrite}

// phrase has a model word an open-ended answer. The rules' own points stay
// below it, as does a line saying that nothing was done, whatever it claims. It
// returns the card that the answer has been growing in, if there is one.
func (t *turn) phrase(ctx context.Context, step action.Step, a *answer.Answer) (stream *outbox.Stream) {
	library := t.visible.Project(step.Project)
	if t.bot.Model == nil || library == nil || !slices.Contains(openEnded, step.Query.Topic) {
		return nil
	}
	shown := sync.OnceFunc(t.signOfLife(ctx))
	defer shown()
	t.phrased++
	var grew func(string)
	// Advice on a write must not be read without the line that says nothing was done.
	if step.Query.Topic != action.AdviseWrite {
		var stop func() *outbox.Stream
		grew, stop = t.streamInto(ctx, t.reach(step), shown)
		defer func() { stream = stop() }()
	}
	facts := append(t.facts(library), t.voice().In(t.reach(step)).Answer(*a).String())
	prose, err := askModel(t, step.Project, trace.Purpose{Component: trace.Phrasing, Round: t.phrased}, func(p trace.Purpose) (string, error) {
		return t.bot.Model.Phrase(ctx, p, t.trace.Text, facts, t.trace.Lang, grew)
	})
	if err != nil {
		t.bot.Log.Warn("the model gave no answer", "turn", t.event.ID, "error", err)
		a.Tail = append(a.Tail, phrase.Of("notice.model_failed"))
		return stream
	}
	if step.Query.Topic == action.OpenQuestion {
		*a = answer.Answer{Presentation: a.Presentation}
	}
	a.Prose = prose
	if !slices.ContainsFunc(a.Tail, func(p phrase.Phrase) bool { return p.Key == "notice.nothing_changed" }) {
		a.Tail = append(a.Tail, phrase.Of("notice.nothing_changed"))
	}
	return stream
}

// facts lists what a model may know: one project that the asker is a member of.
func (t *turn) facts(library *project.Library) []string {
	facts := []string{
		fmt.Sprintf("today: %s (%s)", project.DateOf(t.Now), t.Now.Weekday()),
		fmt.Sprintf("asker: %s", t.speaker.ID),
		fmt.Sprintf("project: %s. %s", library.Name, library.Summary),
	}
	members := library.Members()
	for _, id := range members[:min(len(members), maxFacts)] {
		facts = append(facts, fmt.Sprintf("person %s: %s %v", id, t.people.Name(id), library.RolesOf(id)))
	}
	open := slices.DeleteFunc(slices.Clone(library.Items), func(item *project.Item) bool { return !item.Open() })
	for _, item := range open[max(0, len(open)-maxFacts):] {
		facts = append(facts, fmt.Sprintf("%s %s: status=%s assignee=%s due=%s note=%s", item.Kind, item.Label(), item.Status, item.Assignee, item.Due, item.Note))
	}
	if t.quote != "" {
		facts = append(facts, "quoted message: "+t.quote)
	}
	return facts
}

// signOfLife tells the person that an answer is coming, unless the function it
// returns is called first. The key keeps that to once a message.
func (t *turn) signOfLife(ctx context.Context) (stop func()) {
	to, text := t.event.ReplyAddress(), t.voice().Text(phrase.Of("notice.thinking"))
	sent := make(chan struct{})
	timer := time.AfterFunc(thinking, func() {
		defer close(sent)
		err := t.bot.Store.Write(ctx, func(tx Tx) error {
			outbox.Say(tx, t.event.ID+"/thinking", outbox.Delivery{To: to}, text)
			return nil
		})
		if err != nil {
			t.bot.Log.Warn("no sign of life sent", "turn", t.event.ID, "error", err)
		}
	})
	return func() {
		if !timer.Stop() {
			<-sent
		}
	}
}
