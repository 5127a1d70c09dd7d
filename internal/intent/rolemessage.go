package intent

import (
	"slices"
	"strings"

	"larkgate/internal/action"
	"larkgate/internal/intent/tag"
	"larkgate/internal/project"
)

// interactions are named as their patterns are, and tried in this order.
var interactions = []string{
	"confirmation_result", "review_feedback", "review_result", "confirmation_request", "review_request",
	"info_response", "info_request", "self_message", "handoff", "completion_notice", "escalation", "collaboration_request", "relayed_news", "relayed_trouble", "relayed_answer", "relayed_question",
}

var (
	verdicts     = []string{"review_result", "review_feedback", "confirmation_result"}
	verdictWords = map[string]tag.Tag{"review_result": tag.Pass, "review_feedback": tag.Fail}
)

// unmistakable are the words that ask for a role message even with no item named.
var unmistakable = []tag.Tag{tag.SendReview, tag.Review, tag.Escalate, tag.Intervene, tag.Handover, tag.SelfNote}

// isVerdict reports whether the words give a result, which is past by nature.
func isVerdict(ts tokens) bool {
	return ts.has(tag.Pass, tag.Fail, tag.Supplied, tag.Supply, tag.Done, tag.Impasse, tag.Lack, tag.WrapUp)
}

// roleMessage reads "T-1 提交审核" and its like.
func (p *parser) roleMessage(c clause, refs []reference, ts tokens) *request {
	for _, interaction := range interactions {
		from, to, ok := p.find(interaction, ts)
		if word := verdictWords[interaction]; !ok && word != tag.None && len(ts) > 0 && (p.mentioned(tag.Review, ts[0]) || p.mentioned(tag.Reviewed, ts[0])) {
			from, to, ok = 0, len(ts), len(p.focus) > 0 && p.lastWrite() == nil && ts.has(word) && ts.idle(word, tag.It) // "我审完了，通过"
		}
		if !ok || ts.at(to).is(tag.De) || interaction == "review_result" && ts.at(from-1).is(tag.Send) ||
			interaction == "completion_notice" && ts.last().is(tag.Done) && ts.at(len(ts)-2).is(tag.To, tag.Set) {
			continue
		}
		trigger := ts[from:to]
		if trigger.has(tag.Together) && !trigger.has(tag.Role, tag.Person) && ts[to:].has(slices.Concat(amending, []tag.Tag{tag.Delete})...) {
			continue // "T-1和T-2一块儿删了"
		}
		if role := trigger.first(tag.Role); interaction == "handoff" && role != nil && (role.role.Reviews() || role.role == "reviewer") {
			interaction = "review_request" // what is handed to a reviewer is for review
		}
		switch {
		case interaction == "relayed_question" && p.has(tag.Item): // "问下开发是谁" asks the bot
			interaction = "info_request"
		case interaction == "relayed_trouble" && ts.first(tag.Role).role == project.Admin:
			interaction = "escalation"
		case interaction == "relayed_answer" && p.has(tag.Item):
			interaction = "info_response"
		case interaction == "relayed_news" && p.has(tag.Done) && p.lastWrite() == nil:
			interaction = "completion_notice"
		case strings.HasPrefix(interaction, "relayed"):
			continue
		}
		complete := len(refs) > 0
		if !complete && len(p.focus) == 0 && !trigger.has(unmistakable...) && !trigger.has(tag.Role) && !p.has(tag.Item) {
			return nil
		}
		if len(p.focus) == 0 && ts[:from].has(tag.Word, tag.Want) && p.has(tag.Set) && (p.has(tag.Item) && p.first(tag.Item).start > c.end ||
			interaction == "review_feedback" && p.first(tag.Set).start > c.end && p.has(tag.Todo, tag.Doing)) {
			return nil // "模板还得返工，T-4改回进行中" gives a reason
		}
		if !complete {
			refs = p.impliedInMessage()
		}
		verb := trigger.without(tag.Item, tag.It, tag.Role, tag.Requirement, tag.Polite, tag.Want, tag.Can).at(0)
		if verb == nil || trigger[0].is(tag.Not) {
			verb = trigger[0]
		}
		spare := ts[:from]
		if t := ts.at(to); t != nil && slices.Contains(verdicts, interaction) && p.passage(t.start, p.folded[t.start:min(t.end, t.start+2)]).signs.has(tag.Sequel) {
			spare = slices.Concat(spare, tokens{t}) // "审核通过后…" gives no verdict
		}
		return &request{operation: action.RoleMessageSend, verb: verb, refs: refs, complete: complete, spare: spare, interaction: interaction, add: func() {
			p.focus = refs
			for _, ref := range refs {
				pt := p.lastWrite()
				if pt == nil || pt.inherited || pt.Slots[action.Interaction] != interaction || !sameItem([]reference{ref}, pt) { // else it is said twice
					pt = p.addPart(action.RoleMessageSend)
					pt.aim(ref)
				}
				pt.set(action.Interaction, interaction)
				p.address(pt, ts)
				p.addTriggerText(pt, c, trigger)
			}
		}}
	}
	return nil
}

// impliedInMessage also looks ahead, since "回复开发：R-1…" names its item late.
func (p *parser) impliedInMessage() []reference {
	if t := p.first(tag.Item); len(p.focus) == 0 && t != nil {
		return []reference{p.choose(t.items, p.value(t))}
	}
	return p.implied()
}

// beforeMessageText cuts off a role message's own text: "T-1退回，原因：不用确认就上线了".
func (p *parser) beforeMessageText(ts tokens) tokens {
	i := ts.index(tag.Colon, tag.ReasonField, tag.CheckField)
	if i > 0 && !ts[:i].has(tag.Notify) && slices.ContainsFunc(interactions, func(name string) bool { return p.matches(name, ts[:i]) }) {
		return ts[:i]
	}
	return ts
}

// address takes the role or person that the words send the message to. A role
// that gives a verdict ("产品确认通过") is its source, not its target.
func (p *parser) address(pt *part, ts tokens) {
	interaction := pt.Slots[action.Interaction]
	verdict := slices.Contains(verdicts, interaction)
	for i, t := range ts {
		before, after := ts[:i].trim(tag.Det).last(), ts.at(i+1)
		addressed := before.is(tag.For, tag.Give, tag.Let, tag.To, tag.Notify, tag.Handover, tag.Escalate, tag.SendBack, tag.Polite, tag.Together, tag.And, tag.Ask, tag.At, tag.Reply, tag.BringIn, tag.GiveShort) ||
			!verdict && (before.is(tag.Send, tag.Want) || after.is(tag.Review, tag.Intervene, tag.Together, tag.Confirm)) ||
			interaction == "collaboration_request" && i == 0 && t.is(tag.Role)
		switch {
		case !addressed || pt.Slots[action.ToRole] != "" || pt.Slots[action.Person] != "":
		case t.is(tag.Role) && t.role != "reviewer":
			pt.set(action.ToRole, string(t.role))
		case t.is(tag.Requirement) && interaction == "confirmation_request":
			pt.set(action.ToRole, string(project.Product))
		case t.is(tag.Person):
			p.name(pt, action.Person, t)
		}
	}
}

// addTriggerText keeps what the triggering clause says beyond the trigger.
func (p *parser) addTriggerText(pt *part, c clause, trigger tokens) {
	i := slices.Index(c.ts, trigger.last())
	after := c.ts[i+1:].trim(tag.Colon, tag.Le)
	switch {
	case trigger.has(tag.Impasse, tag.Lack):
		p.addMessageText(pt, c)
	case after.has(tag.Word, tag.URL, tag.Quoted, tag.Date, tag.Info):
		p.addMessageText(pt, clause{ts: after, start: after[0].start, end: c.end})
	}
	if p.aside != nil && pt.Slots[action.Interaction] == "escalation" {
		p.addMessageText(pt, *p.aside)
	}
}

// addMessageText files a clause under the part of the message that it reads as.
func (p *parser) addMessageText(pt *part, c clause) {
	interaction := pt.Slots[action.Interaction]
	p.address(pt, c.ts)
	for _, link := range c.ts.only(tag.URL) {
		pt.set(action.Evidence, p.value(link))
	}
	if t := c.ts.first(tag.Date); t != nil && interaction == "self_message" {
		if day, ok := t.date.Day(); ok {
			pt.set(action.Due, string(project.DateOf(day)))
		}
	}

	slot, ts := action.Background, c.ts
	switch {
	case pt.awaiting != "":
		slot = pt.awaiting
	case ts.has(tag.CheckField, tag.Until):
		slot = action.Check
	case interaction == "collaboration_request" && ts.at(0).is(tag.Role, tag.Person, tag.Me, tag.Third):
		slot = action.Expected // each side's part
	case interaction == "review_feedback" || interaction == "escalation":
		slot = action.Blockers
	}
	start := c.start
	for ts.at(0).is(tag.ReasonField, tag.CheckField, tag.Is, tag.Colon) {
		ts, start = ts[1:], ts[0].end
	}
	says := ts.without(tag.URL, tag.EvidenceField, tag.Send, tag.SendBack, tag.Review, tag.Role, tag.Notify, tag.Item)
	if len(says) > 1 || says.has(tag.Quoted) || !ts.has(tag.URL) && !says.idle() {
		if !says.idle() {
			pt.append(slot, p.span(start, c.end))
		}
	}
	pt.inherited = false
}
