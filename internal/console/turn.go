package console

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"larkgate/boundary"
	"larkgate/cards"
	"larkgate/internal/chat"
	"larkgate/internal/console/review"
	"larkgate/internal/diagnosis"
	"larkgate/internal/outbox"
	"larkgate/internal/plan"
	"larkgate/internal/relay"
	"larkgate/internal/sim/cardjson"
	"larkgate/internal/text/fold"
	"larkgate/internal/trace"
)

type turnView struct {
	review.Entry
	Verdict verdict
	// Before are the speaker's last turns in the conversation, oldest first.
	Before    []review.Entry
	Replies   []delivery
	Plans     []plan.View
	Runs      []*diagnosis.Run
	Exchanges []*relay.Exchange
	// Tokens is what ModelCalls used.
	Tokens     trace.Tokens
	ModelCalls int
	// Own is set when the visitor wrote it, and Form when they may review it.
	Own  bool
	Form *reviewForm
}

// verdict is what a turn recognised and how far it went.
type verdict struct {
	trace.Turn
	Said        []span
	LevelStates map[boundary.Level]string
}

// span is a stretch of text that stands out or does not.
type span struct {
	Text   string
	Marked bool
}

// delivery is a reply, with whom it went to if that was not the turn's own chat.
type delivery struct {
	outbox.Sent
	Reader chat.PersonID
	After  time.Duration
}

func verdictOf(t trace.Turn) verdict {
	v := verdict{Turn: t, Said: highlight(t.Text, t.Cues), LevelStates: map[boundary.Level]string{}}
	for _, level := range levels {
		state := "unused"
		switch {
		case level == t.Control.EffectiveLevel:
			state = "reached"
		case slices.Contains(t.Control.BlockedLevels, level):
			state = "blocked"
		case level < t.Control.EffectiveLevel:
			state = "passed"
		}
		v.LevelStates[level] = state
	}
	return v
}

// highlight marks the words that set the boundary. Folding keeps each character in its place.
func highlight(text string, cues []boundary.Cue) []span {
	runes, folded := []rune(text), fold.String(text)
	marked := make([]bool, len(runes))
	for _, cue := range cues {
		if before, _, found := strings.Cut(folded, fold.String(cue.Words)); found {
			for i := range utf8.RuneCountInString(cue.Words) {
				marked[utf8.RuneCountInString(before)+i] = true
			}
		}
	}
	var spans []span
	for i, r := range runes {
		if i == 0 || marked[i] != marked[i-1] {
			spans = append(spans, span{Marked: marked[i]})
		}
		spans[len(spans)-1].Text += string(r)
	}
	return spans
}

// entry returns a turn, if the visitor may read it.
func (v *visit) entry(id string) (review.Entry, error) {
	e, err := v.Store.Entry(v.ctx(), id)
	if err == nil && (!v.audience.Sees(e) || e.Aside()) {
		err = review.ErrNotFound
	}
	return e, err
}

func turnPath(id string) string { return "/console/turns/" + url.PathEscape(id) }

func (v *visit) turnPage() error { return v.showTurn(http.StatusOK, nil) }

// showTurn shows the form as it was sent, if it was, and else as the turn was last reviewed.
func (v *visit) showTurn(status int, form *reviewForm) error {
	e, err := v.entry(v.r.PathValue("turn"))
	if err != nil {
		return err
	}
	view := turnView{Entry: e, Verdict: verdictOf(e.Turn), Own: v.audience.Wrote(e), Form: form}
	view.Before, err = v.before(e)
	if err == nil {
		err = v.read(func(tx Tx) error {
			return errors.Join(v.addReplies(tx, &view), v.addPlans(tx, &view), v.addRuns(tx, &view))
		})
	}
	if err == nil && form == nil && v.audience.Reviews(e) {
		view.Form, err = v.storedForm(e.ID)
	}
	if err != nil {
		return err
	}
	section := "turns"
	if v.r.FormValue("queue") != "" {
		section = "review"
	}
	return show(v, status, section, "turn", view)
}

func (v *visit) before(e review.Entry) (earlier []review.Entry, err error) {
	const most, within = 3, time.Hour
	for len(earlier) < most && e.Previous != "" {
		previous, err := v.entry(e.Previous)
		tooOld := err == nil && e.At.Sub(previous.At) > within
		if errors.Is(err, review.ErrNotFound) || tooOld {
			break
		} else if err != nil {
			return nil, err
		}
		earlier, e = slices.Insert(earlier, 0, previous), previous
	}
	return earlier, nil
}

func (v *visit) addReplies(tx Tx, view *turnView) error {
	sent, err := tx.Replies(v.ctx(), view.ID)
	for i, s := range sent {
		reader, _ := v.People.Identify(s.To.User)
		// Of a card's updates, the last stands for all.
		superseded := s.Update && slices.ContainsFunc(sent[i+1:], func(later outbox.Sent) bool { return later.ID == s.ID })
		toAnother := reader.ID != "" && reader.ID != view.Person
		hidden := toAnother && !v.audience.Reviews(view.Entry)
		// A chat can hold several copies of a card, which all get the same update.
		repeats := s.Update && slices.ContainsFunc(view.Replies, func(d delivery) bool { return showsTheSame(d.Sent, s) })
		if superseded || hidden || repeats {
			continue
		}
		if reader.ID == view.Person && view.Conversation.Direct {
			reader.ID = ""
		}
		view.Replies = append(view.Replies, delivery{Sent: s, Reader: reader.ID, After: s.At.Sub(view.At)})
	}
	return err
}

func showsTheSame(a, b outbox.Sent) bool {
	return a.To.Receiver() == b.To.Receiver() && a.Failure == b.Failure && slices.EqualFunc(a.Messages, b.Messages, func(a, b cards.Message) bool {
		return cardjson.Text(a.Type, a.Content) == cardjson.Text(b.Type, b.Content)
	})
}

func (v *visit) addPlans(tx Tx, view *turnView) error {
	plans, err := tx.PlansOfTurn(v.ctx(), view.ID)
	if err == nil && len(plans) == 0 && view.Plan != 0 {
		plans = make([]*plan.Plan, 1)
		plans[0], err = tx.Plan(v.ctx(), view.Plan)
	}
	for i := 0; err == nil && i < len(plans); i++ {
		shown := plan.View{Plan: plans[i]}
		if v.audience.Reviews(view.Entry) {
			shown.Decisions, err = tx.Decisions(v.ctx(), shown.ID)
		} else {
			shown, err = tx.Plans(v.Now).View(v.ctx(), shown.ID, v.principal())
		}
		if errors.Is(err, plan.ErrNotFound) {
			err = nil
			continue
		}
		view.Plans = append(view.Plans, shown)
	}
	return err
}

func (v *visit) addRuns(tx Tx, view *turnView) (err error) {
	view.Runs, err = tx.RunsOfTurn(v.ctx(), view.ID)
	if err != nil {
		return err
	}
	view.Exchanges, err = tx.ExchangesOfTurn(v.ctx(), view.ID)
	if err != nil {
		return err
	}
	calls, err := tx.ModelCalls(v.ctx(), view.ID)
	for _, call := range calls {
		view.Tokens, view.ModelCalls = view.Tokens.Plus(call.Tokens), view.ModelCalls+1
	}
	return err
}

func (v *visit) principal() plan.Principal {
	return plan.Principal{Person: v.person.ID, Tenant: v.tenant}
}

// rate is the asker's own rating, as they could give it in chat.
func (v *visit) rate() error {
	e, err := v.entry(v.r.PathValue("turn"))
	rating, known := map[string]trace.Rating{"up": trace.ThumbsUp, "down": trace.ThumbsDown}[v.field("rating")]
	switch {
	case err != nil:
		return err
	case !v.audience.Wrote(e):
		return refusal{http.StatusForbidden, "refused.not_yours"}
	case e.Confidential:
		return refusal{http.StatusForbidden, "refused.confidential"}
	case !known || utf8.RuneCountInString(v.field("note")) > trace.MaxNote:
		return refusal{http.StatusBadRequest, "refused.form"}
	}
	err = v.write(func(tx Tx) error {
		return tx.Rate(v.ctx(), e.ID, trace.Feedback{Rating: rating, Note: v.field("note"), At: v.Now})
	})
	if err != nil {
		return err
	}
	return v.redirect(turnPath(e.ID) + "?done=rated")
}
