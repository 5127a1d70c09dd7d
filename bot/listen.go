package bot

import (
	"context"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"larkgate/boundary"
	"larkgate/internal/auth"
	"larkgate/internal/chat"
	"larkgate/internal/intent"
	"larkgate/internal/material"
	"larkgate/internal/plan"
	"larkgate/internal/queue"
	"larkgate/internal/signal"
	"larkgate/internal/trace"
	"larkgate/internal/txn"
	"larkgate/render/phrase"
	"larkgate/session"
)

const (
	// lateAfter is how old a message may be and still run at once.
	lateAfter = 2 * time.Minute
	// ownWrites is how long a message waits for the speaker's last write to
	// land, so that it reads what they just did.
	ownWrites = 2 * time.Second
	// anonymous is how long a group's message waits for the bot to learn its own ID.
	anonymous = time.Hour
)

// listen answers a message: understand, bound, then answer, draft or act.
func (t *turn) listen(ctx context.Context, waited time.Duration) error {
	t.waited = waited
	text, forBot, err := t.addressed(ctx)
	if !forBot {
		return err
	}
	err = t.loadState(ctx)
	if err == nil {
		err = t.recallDraft(ctx)
	}
	if err != nil {
		return err
	}
	// A pasted token or address must not end up in a trace, a title or an export.
	text = auth.Redact(text)
	if t.screen(ctx, text) {
		return nil
	}
	if err := t.hear(ctx, text); err != nil {
		return err
	}
	t.settleMaterial(ctx)
	return nil
}

// hear answers a message that has words.
func (t *turn) hear(ctx context.Context, text string) error {
	if strings.HasPrefix(text, "/") {
		return t.command(ctx, text)
	}

	in := t.input(ctx, text)
	if called, err := t.hearCall(ctx, in); called {
		return err
	}
	if reading, pasted, asked := t.bot.Planner.ReadImport(in, func() intent.TableShown { return t.tableInView(ctx) }); asked {
		return t.importTable(ctx, reading, pasted)
	}
	in = t.withMaterial(ctx, in)
	in.PointsAtAlert, in.QuotesAlert = signal.PointedAt(text), t.quotesAlert(ctx)
	rules := t.bot.Planner.Read(in)
	if t.hearFeedback(in, rules) {
		return nil
	}
	if relayed, err := t.hearFollowUp(ctx, in, rules, nil); relayed {
		return err
	}
	if rules.Points && len(t.visible) > 0 {
		t.trace.Lang = rules.Lang
		in = t.withSource(ctx, in, rules.Borrows)
		rules = t.bot.Planner.Read(in)
	}
	reading := t.understand(ctx, in, rules)
	if relayed, err := t.hearFollowUp(ctx, in, rules, &reading); relayed {
		return err
	}
	keepSymptom(reading.Steps, text)
	resolved := intent.Resolve(reading)
	if resolved.GoAhead.Given() && t.listMayBeUnseen(ctx) {
		t.memory.Shown, in.Pending.Shown = session.List{}, session.List{}
		reading = t.understand(ctx, in, t.bot.Planner.Read(in))
		resolved = intent.Resolve(reading)
	}
	t.record(reading, resolved)
	t.confidential = t.confidential || t.continuesConfidential(reading.Steps)
	if t.missesQuote(reading) {
		t.tellQuoteLost(ctx)
	}
	if reading.Replaces && t.draft != nil && t.memory.Last != nil && t.memory.Last.Turn == t.memory.Draft {
		t.withdrawDraft()
	} else if ran := t.justRan(); reading.Replaces && ran != nil {
		t.tooLateToCorrect(ran)
	}
	if t.meansStop(ctx, reading) {
		reading.Act = intent.Stop
	}
	if t.needsTools(reading) {
		return t.explore(ctx, reading)
	}
	switch reading.Act {
	case intent.Request:
		return t.request(ctx, reading, resolved)
	case intent.Summarise:
		t.summarise(ctx, reading)
		return nil
	case intent.FindTasks:
		return t.findTasks(ctx, in, reading)
	case intent.Decide:
		return t.decide(ctx, reading.Decision)
	case intent.Stop:
		return t.stop(ctx)
	default:
		t.acknowledge(reading)
		return nil
	}
}

// understand completes the rules' reading. A model is asked only if they left
// something unread, and if it fails, their reading stands.
func (t *turn) understand(ctx context.Context, in intent.Input, rules intent.Reading) intent.Reading {
	if rules.Consults() {
		// Signals cost a query, so only words that nothing else explains are held against them.
		in.Alerts = t.recentAlerts(ctx, rules.Project)
		if len(in.Alerts) > 0 {
			rules = t.bot.Planner.Read(in)
		}
	}
	t.noteStrange(in, rules)
	if t.bot.Model == nil || len(t.visible) == 0 || !rules.Consults() {
		return rules
	}
	return t.consult(ctx, t.withTeaching(ctx, in, rules), rules)
}

// addressed returns the message's text if it is meant for the bot.
func (t *turn) addressed(ctx context.Context) (text string, forBot bool, err error) {
	e := t.event
	if e.Kind == chat.Chosen || len(e.People) == 0 {
		return strings.TrimSpace(e.TextFor("")), true, nil
	}
	self := t.bot.Feishu.KnownSelf()
	if self == "" {
		self, err = through(ctx, t, t.bot.Gates.Messages, func() (chat.OpenID, error) { return t.bot.Feishu.Self(ctx) })
	}
	switch {
	case e.Conversation.Direct:
	case err != nil && t.waited < anonymous:
		return "", false, queue.Later(min(max(t.waited/2, 200*time.Millisecond), time.Minute))
	case !e.Mentions(self):
		return "", false, nil
	}
	return e.TextFor(self), true, nil
}

// recallDraft finds what became of the speaker's last draft.
func (t *turn) recallDraft(ctx context.Context) error {
	if t.memory.Draft == "" {
		return nil
	}
	plans, err := txn.Get(ctx, t.bot.Store, func(tx Tx) ([]*plan.Plan, error) { return tx.PlansOfTurn(ctx, t.memory.Draft) })
	if err != nil || len(plans) != 1 {
		return err
	}
	p := plans[0]
	if p.Has(plan.Applied) {
		t.ran = p
	}
	switch {
	case p.State == plan.Running && t.waited < ownWrites:
		return queue.Later(20 * time.Millisecond)
	case p.State.Live():
		t.draft = p
	case len(p.Steps) == 1 && p.Steps[0].Receipt != nil:
		t.memory.Focus, t.memory.Draft = p.Steps[0].Receipt.Ref.Item, ""
	default:
		t.memory.Draft = ""
	}
	return nil
}

// screen answers a message that has no words to read, and reports whether it did.
func (t *turn) screen(ctx context.Context, text string) bool {
	e := t.event
	t.late = e.Kind == chat.Said && (t.Now.Sub(t.byOurClock(e.At)) > lateAfter || e.At.Before(t.state.Latest))
	t.spokeBefore = t.byOurClock(t.state.Latest)
	if e.Kind == chat.Said && e.At.After(t.state.Latest) {
		t.state.Latest = e.At
	}
	if e.Kind == chat.Said && e.Conversation.Direct {
		t.state.DirectChat = e.Conversation.Chat
	}
	switch length := utf8.RuneCountInString(text); {
	case e.Unreadable == "audio":
		t.tell(phrase.Of("material.voice"))
	case e.Unreadable != "":
		t.tell(phrase.Of("notice.unreadable"))
	case length > chat.MaxMessage:
		t.tell(phrase.Of("notice.too_long").Count("length", length).Count("limit", chat.MaxMessage))
	case strings.Contains(text, "\x00"):
		t.tell(phrase.Of("notice.not_text"))
	case t.wordless(ctx, text):
		t.trace.Text = text
		t.offer(ctx)
	case t.onlyTable(ctx, text):
		t.trace.Text = text
		t.offerPasted()
	case length == 0 && t.choseQuote() && t.shown(ctx).Err != nil: // it may have been a file
		t.tellQuoteLost(ctx)
	case length == 0:
		t.tell(phrase.Of("help"))
	case e.Kind == chat.Chosen && (t.memory.Last == nil || t.memory.Last.Turn != e.Answers):
		t.trace.Outcome = trace.Unchanged
		t.tell(phrase.Of("notice.question_gone"))
	default:
		t.trace.Text = text
		return false
	}
	return true
}

func (t *turn) input(ctx context.Context, text string) intent.Input {
	e := t.event
	in := intent.Input{
		Text: text, Speaker: t.speaker.ID, Now: t.Now, WrittenAt: t.byOurClock(e.At), Lang: t.state.Lang,
		Projects: t.visible, Pending: t.memory, Standing: t.state.Standing, Offers: t.bot.Tools.Offers(),
	}
	if t.Staff.Owns(t.speaker) {
		in.Projects = append(in.Projects, t.Orphaned(t.speaker.ID)...)
	}
	if !e.Conversation.Direct {
		in.Group = e.Conversation.Chat
		if library := t.BoundTo(in.Group); library != nil {
			in.ChatProject = library.ID
		}
	}
	if t.late {
		in.Ceiling = boundary.Draft
	}
	if t.draft != nil && t.draft.State == plan.Draft {
		in.Draft = t.draft.Asked()
	}
	for _, person := range e.People {
		if person.OpenID != "" && person.OpenID != t.bot.Feishu.KnownSelf() {
			mention := trace.Mention{Name: person.Name, Person: t.meet(person).ID}
			in.Mentions, t.trace.Mentions = append(in.Mentions, intent.Mention(mention)), append(t.trace.Mentions, mention)
		}
	}
	in.People = t.people
	return t.withQuote(ctx, in)
}

// withQuote adds the message that this one replies to. A topic's root, and what was
// sent just before, were not chosen, so they are read only for words that point at something.
func (t *turn) withQuote(ctx context.Context, in intent.Input) intent.Input {
	held := !t.choseQuote() && t.held() != nil
	in.QuoteIsRoot = t.event.Conversation.Thread != "" && !held
	if t.event.Quoted == "" && !held {
		return in
	}
	t.points = t.bot.Planner.Points(in)
	if !t.choseQuote() && !t.points {
		return in
	}
	s := t.shown(ctx)
	runes := []rune(auth.Redact(s.Talk.Text()))
	t.quote = string(runes[:min(len(runes), chat.MaxMessage)])
	in.Quote, t.quoteLost = t.quote, s.Message != "" && len(s.Talk.Lines) == 0
	if t.quote == "" {
		return in
	}
	t.trace.Quoted = s.Message
	if !s.Talk.Forward { // a forward's words are several people's
		author, _ := t.people.Identify(s.Talk.Lines[0].Author)
		t.trace.QuotedFrom = author.ID
	}
	if held {
		in.Ceiling = boundary.Draft // that "this" means it is a guess
	}
	return in
}

// tellQuoteLost says that the quoted message could not be read, and why, if that is known.
func (t *turn) tellQuoteLost(ctx context.Context) {
	lines := []phrase.Phrase{phrase.Of("notice.quote_unreadable")}
	if refusal, ok := errors.AsType[*material.Refusal](t.shown(ctx).Err); ok {
		lines = append(lines, refusal.Why)
	}
	t.tell(lines...)
}

// missesQuote reports whether the person should hear that their quote could not
// be read. Nobody chose to quote a topic's root, so it is missed only where the message needed it.
func (t *turn) missesQuote(reading intent.Reading) bool {
	needed := len(reading.Questions) > 0 || reading.Act == intent.OffTopic
	return t.quoteLost && (t.event.Conversation.Thread == "" || needed)
}
