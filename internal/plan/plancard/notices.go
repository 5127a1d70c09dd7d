package plancard

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/outbox"
	"larkgate/internal/plan"
	"larkgate/internal/project"
	"larkgate/internal/queue"
	"larkgate/render"
	"larkgate/render/phrase"
)

func about(p *plan.Plan, key string) phrase.Phrase {
	return phrase.Of(key).With("plan", p.ID.String()).Nest("what", render.Headline(p))
}

func undelivered(people *chat.People, p *plan.Plan, to chat.PersonID) phrase.Phrase {
	return about(p, "notice.card_undelivered").With("person", people.Name(to))
}

// tellRequester writes to the plan's home. An agent has none, so the admin who
// confirmed its plan hears in its place, or all of them until one has.
func (c Card) tellRequester(ctx context.Context, p *plan.Plan, key string, lines ...phrase.Phrase) {
	say := func(key string, to chat.Address, lang phrase.Lang) {
		outbox.Say(c.Outbox, c.key+"/"+key, outbox.Delivery{To: to, Lang: lang, About: p.ID.String()}, c.Voice(lang).Text(lines...))
	}
	if !p.Proposal.ByAgent {
		say(key, p.Home, p.Lang)
		return
	}
	for _, id := range c.Deciders(p.Project) {
		admin, _ := c.People.Get(id)
		to := chat.Address{User: admin.OpenID}
		if to.User == p.Home.User {
			to = p.Home // they confirmed in words, which this answers
		}
		if hears := p.Proposal.Sponsor == "" || p.Proposal.Sponsor == id; hears && to.User != "" {
			say(key+"/"+string(id), to, c.LanguageOf(ctx, id, p.Lang))
		}
	}
}

// settled tells the requester how it ended, unless they are looking at the
// card, and releases the questions that waited for it.
func (c Card) settled(ctx context.Context, p *plan.Plan, state plan.State) error {
	c.release(p)
	if state == plan.Expired {
		c.tellRequester(ctx, p, "expired", about(p, "notice.expired"))
		return nil
	}
	if !p.Announce || p.Proposal.ByAgent && p.Proposal.OwnStep { // the agent asks, and each admin's card shows it
		return nil
	}
	decisions, err := c.Tx.Decisions(ctx, p.ID)
	if err != nil || len(decisions) == 0 {
		return err
	}
	var lines []phrase.Phrase
	last := decisions[len(decisions)-1]
	decided := func(key string) phrase.Phrase {
		return phrase.Of(key).With("plan", p.ID.String()).Nest("what", render.HeadlineOf(p, last.Steps)).With("who", c.People.Name(last.By))
	}
	switch last.Kind {
	case plan.Approve:
		lines = append(lines, decided("notice.approved"))
	case plan.Reject:
		lines = append(lines, decided("notice.rejected"))
		if last.Reason != "" {
			lines = append(lines, phrase.Of("value.field").Nest("label", phrase.Of("card.reason")).With("value", last.Reason))
		}
	default:
	}
	lines = append(lines, c.Voice(p.Lang).Outcome(p)...)
	if len(lines) > 0 {
		c.tellRequester(ctx, p, "outcome", lines...)
	}
	return nil
}

// concerned lists who is to fetch again: those who decide, and the agents that a notice could not reach.
func (c Card) concerned(p *plan.Plan) []chat.PersonID {
	people := append(slices.Clone(p.Approvers), p.Requester)
	if p.Proposal.ByAgent {
		people = append(people, c.Deciders(p.Project)...)
	}
	for _, n := range p.Numbers(plan.Applied) {
		for _, notice := range p.Step(n).Receipt.Result.Notices {
			if person, _ := c.People.Get(notice.To); person.Agent {
				people = append(people, notice.To)
			}
		}
	}
	slices.Sort(people)
	return slices.Compact(people)
}

// A folded notice has so many lines, and then names so many more items.
const (
	foldedLines = 8
	foldedItems = 30
)

// tellConcerned sends each person whom these steps concern one message.
func (c Card) tellConcerned(ctx context.Context, p *plan.Plan, numbers []int) {
	lines, items := map[chat.PersonID][]phrase.Phrase{}, map[chat.PersonID][]action.ItemID{}
	for _, n := range numbers {
		result := p.Step(n).Receipt.Result
		for _, notice := range result.Notices {
			lines[notice.To] = append(lines[notice.To], notice.Text)
			if len(lines[notice.To]) > foldedLines && result.Item != "" {
				items[notice.To] = append(items[notice.To], result.Item)
			}
		}
	}
	for _, to := range slices.Sorted(maps.Keys(lines)) {
		c.Tell(ctx, p.Lang, c.key+"/concerned", folded(c.People.Name(p.Requester), lines[to], slices.Compact(items[to])), to)
	}
}

func folded(who string, lines []phrase.Phrase, rest []action.ItemID) phrase.Phrase {
	n := len(lines)
	if n == 1 {
		return lines[0]
	}
	if len(rest) > foldedItems {
		rest = append(rest[:foldedItems], "…")
	}
	if n > foldedLines {
		lines = append(lines[:foldedLines], phrase.Of("notice.folded_more").Count("n", n-foldedLines).Nest("items", phrase.Texts(rest)...))
	}
	return phrase.Of("notice.folded").With("who", who).Count("n", n).Nest("lines", lines...)
}

// release has the plan's conversation answer the reads whose writes are now done.
func (c Card) release(p *plan.Plan) {
	requester, _ := c.People.Get(p.Requester)
	for i, step := range p.Afterwards {
		receipt := p.Step(step.TargetFrom).Receipt
		if receipt == nil {
			continue
		}
		query := *step.Query
		namesNothing := len(query.Items) == 0 && query.Topic == action.Overview
		if namesNothing && p.Step(step.TargetFrom).Operation.Makes() {
			query.Topic, query.Items = action.OneItem, []project.ItemID{receipt.Ref.Item}
			step.Query = &query
		}
		step.TargetFrom = 0
		e := chat.Event{
			Kind: chat.Deferred, ID: fmt.Sprintf("%s/%s/afterwards/%d", p.Turn, p.ID, i), Tenant: p.Tenant, Conversation: p.Conversation,
			Sender: requester.OpenID, At: c.Now, Message: p.Home.ReplyTo,
		}
		c.Outbox.Enqueue(queue.NewJob(queue.Inbox, e.Lane(), e.ID, action.Followup{Event: e, Steps: []action.Step{step}}))
	}
}
