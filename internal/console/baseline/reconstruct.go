package baseline

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"larkgate/internal/console/review"
	"larkgate/internal/diagnosis"
	"larkgate/internal/outbox"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/replay"
	"larkgate/internal/sim/cardjson"
	"larkgate/internal/trace"
)

// likeness is how well a replay matches what happened.
type likeness int

const (
	unlike likeness = iota
	sameBehaviour
	identical
)

// attempt is one way of replaying a turn, and how it came out.
type attempt struct {
	replay.Case
	entries  []review.Entry
	result   replay.Result
	likeness likeness
}

// maxAttempts bounds the search, since a reviewer waits for it.
const maxAttempts = 2 * (maxFollowed + 1)

// reconstruct finds a case that replays as the turn went. Others may have
// changed the project between its turns, so it tries the longest lead-up first,
// from the state at its start and from that at its end, then shorter ones.
func (svc *Service) reconstruct(ctx context.Context, by review.Audience, last review.Entry, seen replay.Observed) (best attempt, err error) {
	chain, err := svc.leadingUp(ctx, by, last)
	if err != nil {
		return best, err
	}
	attempts := 0
search:
	for ; len(chain) > 0; chain = chain[1:] {
		for _, from := range slices.Compact([]int64{chain[0].Seq, last.Seq}) {
			var next attempt
			next, err = svc.try(ctx, chain, from, seen)
			better := best.entries == nil || next.likeness > best.likeness
			if err == nil && better {
				best = next
			}
			attempts++
			triedEnough := best.entries != nil && attempts >= maxAttempts
			if best.likeness == identical || triedEnough {
				break search
			}
		}
	}
	if best.entries == nil {
		return best, err
	}
	best.Baseline = &seen
	if best.likeness != identical {
		return best, nil
	}
	// The replay also shows what others were told, and how much was written.
	seen = best.result.Observed()
	seen.Shape, err = svc.Runner.Shape(ctx, best.Case)
	return best, err
}

func (svc *Service) try(ctx context.Context, entries []review.Entry, from int64, seen replay.Observed) (t attempt, err error) {
	t.entries, t.ID, t.Now = entries, entries[len(entries)-1].ID, entries[0].At
	for _, e := range entries {
		turn, err := svc.script(ctx, e)
		if err != nil {
			return t, err
		}
		t.Turns = append(t.Turns, turn)
	}
	t.Workspace, err = svc.workspaceAt(ctx, from, entries)
	if err != nil {
		return t, err
	}
	if slices.ContainsFunc(entries, readsSignals) {
		t.Signals, err = svc.SignalsAt(ctx, scopeOf(entries), entries[len(entries)-1].At)
		if err != nil {
			return t, err
		}
	}
	results, err := svc.Runner.Run(ctx, t.Case)
	if err != nil {
		return t, err
	}
	t.result = results[len(results)-1]
	t.likeness = likenessOf(seen, t.result.Observed())
	return t, nil
}

func likenessOf(seen, now replay.Observed) likeness {
	lost := func(old replay.Shown) bool {
		return !slices.ContainsFunc(now.Replies, func(s replay.Shown) bool { return s.Words() == old.Words() })
	}
	switch {
	case len(seen.Changes(now)) > 0:
		return unlike
	case slices.ContainsFunc(seen.Replies, lost):
		return sameBehaviour
	}
	return identical
}

// script returns a stored turn as a case's.
func (svc *Service) script(ctx context.Context, e review.Entry) (replay.Turn, error) {
	turn := replay.Turn{User: e.Person, At: e.At, Click: e.Click, N: e.N, Form: e.Form, Quote: e.Quote, Late: e.Late}
	if e.Click == "" {
		// A longer name must be tried before one that it starts with.
		var pairs []string
		for _, m := range slices.SortedFunc(slices.Values(e.Mentions), func(a, b trace.Mention) int { return len(b.Name) - len(a.Name) }) {
			pairs = append(pairs, "@"+m.Name, "@{"+string(m.Person)+"}")
		}
		turn.Text = new(strings.NewReplacer(append([]string{"@{", "@ {"}, pairs...)...).Replace(e.Text))
		if !e.Conversation.Direct {
			turn.Chat, turn.Thread = e.Conversation.Chat, e.Conversation.Thread
		}
	}
	if e.Made != "" {
		turn.IDs = append(turn.IDs, e.Made)
	}
	err := svc.Store.Read(ctx, func(tx Tx) error {
		runs, err := tx.RunsOfTurn(ctx, e.ID)
		if err != nil {
			return err
		}
		if len(runs) > 0 {
			turn.IDs = append(turn.IDs, runs[0].ID.String())
		}
		opened, err := tx.PlansOfTurn(ctx, e.ID)
		if len(opened) > 0 {
			turn.IDs = append(turn.IDs, opened[0].ID.String())
		}
		if err != nil || e.Plan == 0 || e.Outcome != trace.Executed {
			return err
		}
		p, err := tx.Plan(ctx, e.Plan)
		if err == nil {
			turn.IDs = append(turn.IDs, issuedIDs(p)...)
		}
		return err
	})
	return turn, err
}

// issuedIDs lists the first ID of each kind that a plan gave out.
func issuedIDs(p *plan.Plan) (ids []string) {
	for _, step := range p.Steps {
		if step.Receipt == nil {
			continue
		}
		if step.Operation.Makes() {
			ids = append(ids, string(step.Receipt.Ref.Item))
		}
		for _, arg := range step.Receipt.Result.Summary.Args {
			if arg.Name == "message" {
				ids = append(ids, arg.Parts[0].Text)
			}
		}
	}
	slices.SortStableFunc(ids, func(a, b string) int { return project.ItemID(a).Compare(project.ItemID(b)) })
	return slices.CompactFunc(ids, func(a, b string) bool { return project.ItemID(a).Prefix() == project.ItemID(b).Prefix() })
}

// recorded returns what the turn did, with its own replies as they were sent.
func (svc *Service) recorded(ctx context.Context, e review.Entry) (replay.Observed, error) {
	seen := replay.Observe(e.Report)
	var sent []outbox.Sent
	err := svc.Store.Read(ctx, func(tx Tx) (err error) {
		sent, err = tx.Replies(ctx, e.ID)
		return err
	})
	w, workspaceErr := svc.Load(ctx)
	if err := errors.Join(err, workspaceErr); err != nil {
		return seen, err
	}
	if e.Toast != "" {
		seen.Replies = append(seen.Replies, replay.Shown{Reply: replay.Reply{To: string(e.Person), Kind: "toast", Text: e.Toast}})
	}
	for i, s := range sent {
		// A typed confirmation is answered by the news that its plan has run.
		confirms := e.Outcome == trace.Executed && e.Message != "" && s.To.ReplyTo == e.Message && !s.Update && s.At.Sub(e.At) < time.Minute
		if s.Turn == "" && !confirms || s.Failure != "" {
			continue // what followed later may be of another's doing
		}
		s = settled(s, sent[i+1:])
		reader, _ := w.People.Identify(s.To.User)
		for _, m := range s.Messages {
			reply := replay.Reply{To: cmp.Or(string(reader.ID), string(s.To.Chat)), Kind: "text", Text: cardjson.Text(m.Type, m.Content)}
			if m.IsCard() {
				reply.Kind = "card"
			}
			seen.Replies = append(seen.Replies, replay.Shown{Reply: reply, Message: m})
		}
	}
	return seen, nil
}

// settled returns a card as it stood once the work that it shows was done: soon
// for a plan, and whenever that was for a diagnosis.
func settled(first outbox.Sent, later []outbox.Sent) outbox.Sent {
	_, diagnosed := diagnosis.ParseID(first.Subject)
	for _, s := range slices.Backward(later) {
		sameDiagnosis := diagnosed && s.Subject == first.Subject
		updatedSoon := s.ID == first.ID && s.At.Sub(first.At) < time.Minute
		if s.Failure == "" && (sameDiagnosis || updatedSoon) {
			return s
		}
	}
	return first
}
