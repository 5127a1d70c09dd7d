package intent

import (
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/intent/tag"
)

// settleDraft decides whether the speaker's live draft outlasts the message.
// Withdrawing one too many costs a sentence, so a doubt goes against the draft.
func (p *parser) settleDraft(b *Bundle) {
	defer func() { b.Open = b.Open && !b.Replaces && b.Act != Decide }()
	switch {
	case len(p.in.Draft) == 0:
	case p.disowns(*b):
		if b.Replaces = true; b.Act != Request {
			b.Act, b.Unsure = Limit, false
		}
	case !b.Replaces && !b.Inert && p.namesNothing(*b) && slices.ContainsFunc(p.clauses, p.withdraws):
		b.Act, b.Steps, b.Questions, b.Unsure, b.Decision = Decide, nil, nil, false, Decision{Action: "cancel"}
	default:
		b.Replaces = b.Replaces || takesBack(*b, p.in.Draft)
	}
}

func (p *parser) namesNothing(b Bundle) bool {
	musing := b.Act == Request && len(b.Steps) == 1 && b.Steps[0].Query != nil && b.Steps[0].Query.Topic == action.AdviseNext && !p.has(tag.Question, tag.Next)
	return b.Act == OffTopic || b.Act == Hesitate || musing
}

// withdraws reports whether a clause calls something off, and does not say what.
func (p *parser) withdraws(c clause) bool {
	if c.asks || c.ts.has(tag.Question) {
		return false
	}
	words := []tag.Tag{tag.Cancel, tag.Undo, tag.Retract, tag.SkipIt, tag.Wrong, tag.Draft, tag.It, tag.Past}
	const short = 5 // tokens
	return c.ts.has(tag.Cancel, tag.Undo, tag.SkipIt) && c.ts.idle(words...) ||
		len(c.ts) <= short && !c.ts.at(0).is(tag.Neg) && p.unplaced(c, c.ts).signs.has(tag.Withdrawal)
}

// disowns reports whether the message says that the live draft was not asked
// for, and turns to nothing else. Whatever more it says, the draft goes.
func (p *parser) disowns(b Bundle) bool {
	if len(p.in.Draft) == 0 || b.Act == Decide || b.Amends || b.Limits.Lasting {
		return false
	}
	elsewhere := slices.ContainsFunc(p.all.only(tag.Item), func(t *token) bool {
		return !slices.ContainsFunc(p.in.Draft, func(step action.Step) bool { return slices.Contains(t.items, step.Target()) })
	})
	if elsewhere || slices.ContainsFunc(Resolve(b).Steps, writes) {
		return false
	}
	reconsiders := p.has(tag.Retract) || p.all.at(0).is(tag.Neg, tag.Wavering) && p.has(tag.Neg, tag.Only)
	limited := b.Limits.Said(boundary.AdviceOnly) || reconsiders && b.Limits.Said(boundary.Musing)
	return p.has(tag.Deny, tag.Misread) || limited && !slices.ContainsFunc(b.Steps, p.changesSubject)
}

// changesSubject reports whether a step is about something other than the live draft.
func (p *parser) changesSubject(step action.Step) bool {
	if step.Query != nil && step.Query.Topic == action.AdviseNext {
		return p.has(tag.Next, tag.Question, tag.How)
	}
	return !slices.ContainsFunc(p.in.Draft, func(drafted action.Step) bool {
		if step.Query != nil {
			return slices.Contains(step.Query.Items, drafted.Target())
		}
		return step.Same(drafted) || step.Operation == drafted.Operation && step.Slots[action.Title] == "" && (step.Target() == "" || step.Target() == drafted.Target())
	})
}

// takesBack reports whether the message rules out the very write that the live draft holds.
func takesBack(b Bundle, draft []action.Step) bool {
	if len(draft) != 1 || b.Limits.Lasting || !b.Limits.Said(boundary.AdviceOnly, boundary.ForbidDraft, boundary.ForbidWorkflow) {
		return false
	}
	if b.Act == Limit {
		return len(b.Limits.Forbidden) == 0 || slices.Contains(b.Limits.Forbidden, draft[0].Operation.Spec().Workflow)
	}
	return slices.ContainsFunc(b.Steps, func(step action.Step) bool {
		about := step.Target() == draft[0].Target() && step.Slots[action.Title] == "" && step.Operation == draft[0].Operation
		return about && !b.Diagnostics.Control.Allows(step.Operation.Spec().Workflow) ||
			step.Query != nil && b.Limits.Said(boundary.AdviceOnly) && slices.Contains(step.Query.Items, draft[0].Target())
	})
}

// retargeted reads "不对，是T-4" as the draft's change, for another item.
func (p *parser) retargeted(said tokens) (Bundle, bool) {
	last, items := p.in.Pending.Last, said.only(tag.Item)
	if len(p.in.Draft) != 1 || p.in.Draft[0].Target() == "" || last == nil || !p.has(tag.Wrong) || p.has(tag.QuestionMark) ||
		!said.idle(tag.Item, tag.Wrong, tag.Retract, tag.Task) {
		return Bundle{}, false
	}
	items = slices.DeleteFunc(items, func(t *token) bool { return slices.Contains(t.items, p.in.Draft[0].Target()) })
	if len(items) != 1 {
		return Bundle{}, false
	}
	if before := said.before(items[0]).last(); before.is(tag.Wrong) && !before.is(tag.Retract) && p.folded[before.start] == '不' {
		return Bundle{}, false // "不是T-4" does not say which it is
	}
	parts := partsOf(p.in.Draft)
	if !p.retarget(parts[0], p.choose(items[0].items, p.value(items[0]))) {
		return Bundle{}, false
	}
	p.parts = parts
	b := p.assemble()
	b.Limits, b.Replaces = restrictionsOf(last), true
	return b, true
}

// messageLabels are the words that head a part of a role message.
var messageLabels = labels{
	{tag.Blocked, action.Blockers}, {tag.CheckField, action.Check}, {tag.ExpectedField, action.Expected},
	{tag.Info, action.Background}, {tag.ReasonField, action.Blockers},
}

// amendedMessage reads a follow-up that gives a drafted role message another
// recipient, more evidence, or the text of one of its parts.
func (p *parser) amendedMessage(said tokens) (Bundle, bool) {
	if len(p.in.Draft) != 1 || p.in.Draft[0].Operation != action.RoleMessageSend || len(said) < 2 {
		return Bundle{}, false
	}
	parts := partsOf(p.in.Draft)
	pt, label := parts[0], messageLabels.of(said[0])
	recipient := said.only(tag.Role, tag.Person).last()
	switch {
	case label != "" && len(said) > 2 && said[1].is(tag.Colon):
		pt.set(label, p.span(said[1].end, len(p.text)))
	case p.has(tag.QuestionMark):
		return Bundle{}, false
	case said.has(tag.URL) && said.idle(tag.URL, tag.EvidenceField, tag.Attach):
		for _, link := range said.only(tag.URL) {
			pt.set(action.Evidence, p.value(link))
		}
	case recipient != nil && said.has(tag.Set, tag.Give, tag.Send, tag.For, tag.Let) && said.idle(tag.Role, tag.Person, tag.Set, tag.Give, tag.Send, tag.Wrong, tag.Retract, tag.Review):
		pt.Slots = pt.Slots.With(action.ToRole, "").With(action.Person, "").With(action.Routed, "")
		if recipient.is(tag.Person) {
			p.name(pt, action.Person, recipient)
		} else if recipient.role != "reviewer" {
			pt.set(action.ToRole, string(recipient.role))
		}
	default:
		return Bundle{}, false
	}
	p.parts, p.amends = parts, true
	return p.assemble(), true
}
