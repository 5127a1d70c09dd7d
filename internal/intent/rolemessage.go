package intent

import (
	"slices"
	"strings"

	"larkgate/internal/action"
	"larkgate/internal/project"
)

// interactions are named as their patterns are, and tried in this order.
var interactions = []string{
	"confirmation_result", "review_feedback", "review_result", "confirmation_request", "review_request",
	"info_response", "info_request", "self_message", "handoff", "completion_notice", "escalation", "collaboration_request", "relayed_news", "relayed_trouble", "relayed_answer", "relayed_question",
}

var verdicts = []string{"review_result", "review_feedback", "confirmation_result"}

// unmistakable are the words that ask for a role message even with no item named.
var unmistakable = []tag{"send_review", "review", "escalate", "intervene", "handover", "self_note"}

// isVerdict reports whether the words give a result, which is past by nature.
func isVerdict(ts tokens) bool {
	return ts.has("pass", "fail", "supplied", "supply", "done", "impasse", "lack", "wrap_up")
}

// roleMessage reads "T-1 提交审核" and its like.
func (p *parser) roleMessage(c clause, refs []reference, ts tokens) *request {
	for _, interaction := range interactions {
		from, to, ok := p.find(interaction, ts)
		if word := map[string]tag{"review_result": "pass", "review_feedback": "fail"}[interaction]; !ok && word != "" && len(ts) > 0 && (p.mentioned("review", ts[0]) || p.mentioned("reviewed", ts[0])) {
			from, to, ok = 0, len(ts), len(p.focus) > 0 && p.lastWrite() == nil && ts.has(word) && ts.idle(word, "it") // "我审完了，通过"
		}
		if !ok || ts.at(to).is("de") || interaction == "review_result" && ts.at(from-1).is("send") ||
			interaction == "completion_notice" && ts.last().is("done") && ts.at(len(ts)-2).is("to", "set") {
			continue
		}
		trigger := ts[from:to]
		if trigger.has("together") && !trigger.has(tagRole, tagPerson) && ts[to:].has(slices.Concat(amending, []tag{"delete"})...) {
			continue // "T-1和T-2一块儿删了"
		}
		if role := trigger.first(tagRole); interaction == "handoff" && role != nil && (role.role.Reviews() || role.role == "reviewer") {
			interaction = "review_request" // what is handed to a reviewer is for review
		}
		switch {
		case interaction == "relayed_question" && p.has(tagItem): // "问下开发是谁" asks the bot
			interaction = "info_request"
		case interaction == "relayed_trouble" && ts.first(tagRole).role == project.Admin:
			interaction = "escalation"
		case interaction == "relayed_answer" && p.has(tagItem):
			interaction = "info_response"
		case interaction == "relayed_news" && p.has("done") && p.lastWrite() == nil:
			interaction = "completion_notice"
		case strings.HasPrefix(interaction, "relayed"):
			continue
		}
		complete := len(refs) > 0
		if !complete && len(p.focus) == 0 && !trigger.has(unmistakable...) && !trigger.has(tagRole) && !p.has(tagItem) {
			return nil
		}
		if len(p.focus) == 0 && ts[:from].has(tagWord, "want") && p.has("set") && (p.has(tagItem) && p.first(tagItem).start > c.end ||
			interaction == "review_feedback" && p.first("set").start > c.end && p.has("todo", "doing")) {
			return nil // "模板还得返工，T-4改回进行中" gives a reason
		}
		if !complete {
			refs = p.impliedInMessage()
		}
		verb := trigger.without(tagItem, "it", tagRole, "requirement", "polite", "want", "can").at(0)
		if verb == nil || trigger[0].is("not") {
			verb = trigger[0]
		}
		spare := ts[:from]
		if t := ts.at(to); t != nil && slices.Contains(verdicts, interaction) && p.passage(t.start, p.folded[t.start:min(t.end, t.start+2)]).signs.has("sequel") {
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
	if t := p.first(tagItem); len(p.focus) == 0 && t != nil {
		return []reference{p.choose(t.items, p.value(t))}
	}
	return p.implied()
}

// beforeMessageText cuts off a role message's own text: "T-1退回，原因：不用确认就上线了".
func (p *parser) beforeMessageText(ts tokens) tokens {
	i := ts.index(tagColon, "reason_field", "check_field")
	if i > 0 && !ts[:i].has("notify") && slices.ContainsFunc(interactions, func(name string) bool { return p.matches(name, ts[:i]) }) {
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
		before, after := ts[:i].trim("det").last(), ts.at(i+1)
		addressed := before.is("for", "give", "let", "to", "notify", "handover", "escalate", "send_back", "polite", "together", "and", "ask", "at", "reply", "bring_in", "give_short") ||
			!verdict && (before.is("send", "want") || after.is("review", "intervene", "together", "confirm")) ||
			interaction == "collaboration_request" && i == 0 && t.is(tagRole)
		switch {
		case !addressed || pt.Slots[action.ToRole] != "" || pt.Slots[action.Person] != "":
		case t.is(tagRole) && t.role != "reviewer":
			pt.set(action.ToRole, string(t.role))
		case t.is("requirement") && interaction == "confirmation_request":
			pt.set(action.ToRole, string(project.Product))
		case t.is(tagPerson):
			p.name(pt, action.Person, t)
		}
	}
}

// addTriggerText keeps what the triggering clause says beyond the trigger.
func (p *parser) addTriggerText(pt *part, c clause, trigger tokens) {
	i := slices.Index(c.ts, trigger.last())
	after := c.ts[i+1:].trim(tagColon, "le")
	switch {
	case trigger.has("impasse", "lack"):
		p.addMessageText(pt, c)
	case after.has(tagWord, tagURL, tagQuoted, tagDate, "info"):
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
	for _, link := range c.ts.only(tagURL) {
		pt.set(action.Evidence, p.value(link))
	}
	if t := c.ts.first(tagDate); t != nil && interaction == "self_message" {
		if day, ok := t.date.Day(); ok {
			pt.set(action.Due, string(project.DateOf(day)))
		}
	}

	slot, ts := action.Background, c.ts
	switch {
	case pt.awaiting != "":
		slot = pt.awaiting
	case ts.has("check_field", "until"):
		slot = action.Check
	case interaction == "collaboration_request" && ts.at(0).is(tagRole, tagPerson, "me", "third"):
		slot = action.Expected // each side's part
	case interaction == "review_feedback" || interaction == "escalation":
		slot = action.Blockers
	}
	start := c.start
	for ts.at(0).is("reason_field", "check_field", "is", tagColon) {
		ts, start = ts[1:], ts[0].end
	}
	says := ts.without(tagURL, "evidence_field", "send", "send_back", "review", tagRole, "notify", tagItem)
	if len(says) > 1 || says.has(tagQuoted) || !ts.has(tagURL) && !says.idle() {
		if !says.idle() {
			pt.append(slot, p.span(start, c.end))
		}
	}
	pt.inherited = false
}
