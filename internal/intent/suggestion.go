package intent

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/text/fold"
	"larkgate/session"
)

// Suggestion is a model's reading of a message, as the model wrote it. It is
// untrusted. Its values are the person's words, which code resolves.
type Suggestion struct {
	// Act is one of suggestedActs, and Level how far the person wants to go.
	Act   string `json:"act"`
	Level string `json:"level"`
	// Lasting is set when the level is to hold for later messages too.
	Lasting bool            `json:"lasting"`
	Project string          `json:"project"`
	Steps   []SuggestedStep `json:"steps"`
	// Background are the words that ask for nothing, and Unread those that the model could not place.
	Background []string `json:"background"`
	Unread     []string `json:"unread"`
}

// SuggestedStep is one request, with the words that make it.
type SuggestedStep struct {
	Words     string        `json:"words"`
	Operation action.Code   `json:"operation"`
	Slots     action.Slots  `json:"slots"`
	Query     *action.Query `json:"query"`
}

// The acts that a model can find. None of them is consent, or lifts a limit.
const (
	actRequest  = "request"
	actAmend    = "amend"
	actWithdraw = "withdraw"
	actRemark   = "remark"
	actOther    = "other"
)

var suggestedActs = []string{actRequest, actAmend, actWithdraw, actRemark, actOther}

// Consults reports whether a model could add to the reading.
func (r Reading) Consults() bool {
	halfRead := slices.ContainsFunc(r.Questions, func(q session.Question) bool { return q.About == session.UnreadableSlot })
	return (len(r.Unread) > 0 || halfRead) && r.Act != Outside && r.Act != FindTasks
}

// Adopt returns the reading that a suggestion leads to, or why it does not hold
// up. The limits that the rules read bind it, and it never passes a draft.
func (p *Planner) Adopt(in Input, rules Reading, s Suggestion) (Reading, error) {
	in = p.withQuote(in)
	in.Lessons = rules.Lessons
	r := p.newReader(in)
	r.points = rules.Points
	r.operations = slices.Concat(r.everyTool(), p.operations)
	g := grounder{reader: r, context: fold.String(in.context())}
	var level boundary.Level
	if level.UnmarshalText([]byte(s.Level)) != nil || level == 0 || !slices.Contains(suggestedActs, s.Act) || len(s.Steps) > maxRequests {
		return rules, errors.New("its act, level or number of steps is not one of those offered")
	}
	if err := g.project(s.Project); err != nil {
		return rules, err
	}
	for i, step := range s.Steps {
		if err := g.step(step); err != nil {
			return rules, fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	r.unread = g.unaccounted(rules, s)
	if len(r.requests) > 0 && slices.ContainsFunc(r.unread, func(span Span) bool { return !span.Aside }) {
		r.requests[0].askRemainder()
	}

	reading := r.finish()
	reading.ByModel, reading.literal, reading.Lang = true, false, rules.Lang
	reading.Limits = r.limitsFor(rules, s, level, reading.Steps)
	reading.Inert, reading.Open = rules.Inert && len(r.requests) == 0, false
	reading.Project = cmp.Or(reading.Project, rules.Project)
	reading.Lessons = rules.Lessons
	if len(rules.Lessons) > 0 && !reading.within(rules.Project) {
		return rules, errors.New("it takes one project's lessons to another")
	}
	r.settleAct(&reading, rules, s)
	reading.bound(in)
	return reading, nil
}

// limitsFor tightens the limits that the rules read by the level that the model heard.
func (r *reader) limitsFor(rules Reading, s Suggestion, level boundary.Level, steps []action.Step) boundary.Limits {
	limits := rules.stated
	asksWrite := slices.ContainsFunc(steps, writes)
	advises := slices.ContainsFunc(steps, func(step action.Step) bool {
		return step.Query != nil && (slices.Contains(adviceTopics, step.Query.Topic) || step.Query.Topic == action.OpenQuestion && level == boundary.Recommendation)
	})
	if len(steps) > 0 && !asksWrite { // whether a question is one for advice is the model's to say
		limits.Cues = slices.DeleteFunc(slices.Clone(limits.Cues), func(c boundary.Cue) bool { return isMusing(c) || c.Kind == boundary.AdviceOnly })
		level = boundary.Status
	}
	wary := s.Act == actOther && slices.ContainsFunc(r.clauses, r.hedges)
	if level == boundary.Recommendation || advises && !asksWrite || level == boundary.Status && (asksWrite || s.Act == actOther) || wary {
		limits = limits.Under(boundary.Read([]boundary.Cue{{Kind: boundary.Musing, Words: r.words(r.all[:min(len(r.all), maxEdge)])}}))
	}
	if asksWrite {
		limits.Forbidden = slices.Concat(limits.Forbidden, rules.inert)
	}
	for _, refused := range rules.refused {
		if slices.ContainsFunc(steps, refused.rulesOut) {
			limits = limits.Under(boundary.Read([]boundary.Cue{{Kind: boundary.ForbidWorkflow, Words: refused.mused, Workflow: refused.op.Workflow}}))
		}
	}
	limits.Lasting = limits.Lasting || s.Lasting && limits.Restricts() && s.Act == actRemark
	return limits
}

// rulesOut reports whether a step is the write that was refused. "别给小王" leaves
// other changes to that item open.
func (refused *request) rulesOut(step action.Step) bool {
	if step.Operation != refused.Operation || step.Target() != refused.Target() {
		return false
	}
	for slot, value := range refused.Slots {
		if slot != refused.op.Target && step.Slots[slot] == value {
			return true
		}
	}
	return !refused.op.Amends || len(refused.Slots) == 1
}

// hedges reports whether a clause muses, sets a condition or forbids something.
func (r *reader) hedges(c clause) bool {
	c.ts.mark(false)
	r.takeCues(c.ts) // the 不用 of 不用确认 forbids nothing
	forbids := r.phrase("forbids", c.ts).found() && c.ts.unread().has("neg") && !r.all.has("first_see", "draft")
	return forbids || r.phrase("conditional", c.ts).found() || c.ts.has("muse", "talk_only")
}

// settleAct says what becomes of the live draft, and of a message with no steps.
func (r *reader) settleAct(reading *Reading, rules Reading, s Suggestion) {
	draft := r.in.Draft
	switch {
	case reading.Act == TooMany || reading.Act == Outside:
	case len(reading.Steps) > 0:
		sameShape := slices.EqualFunc(reading.Steps, draft, func(a, b action.Step) bool {
			return a.Operation == b.Operation && a.Project == b.Project && a.Target() == b.Target()
		})
		reading.Amends = s.Act == actAmend && sameShape && reading.Limits.Ceiling != boundary.Recommendation
		reading.Replaces = len(draft) > 0 && !reading.Amends && (s.Act == actAmend || s.Act == actWithdraw || rules.Replaces)
	case s.Act == actWithdraw && len(r.in.open()) > 0:
		reading.Act = Drop
	case s.Act == actWithdraw || s.Act == actRemark:
		reading.Act, reading.Replaces = Limit, len(draft) > 0 && (s.Act == actWithdraw || rules.Replaces)
		reading.Inert = reading.Inert || s.Act == actRemark && !reading.Limits.Restricts()
	default:
		reading.Act, reading.Open, reading.Unread = OffTopic, true, []Span{{Words: r.words(r.all)}}
	}
}

// unaccounted returns the words that the model says it could not place, and
// those that the rules left and it passed over too.
func (g grounder) unaccounted(rules Reading, s Suggestion) (unread []Span) {
	covered := make([]bool, len(g.folded))
	quoted := slices.Concat(s.Background, s.Unread, []string{s.Project})
	for _, step := range s.Steps {
		quoted = append(quoted, step.Words)
		quoted = slices.AppendSeq(quoted, maps.Values(step.Slots))
	}
	for _, words := range quoted {
		from, to := g.find(words)
		for i := from; i < to; i++ {
			covered[i] = true
		}
	}
	for _, span := range rules.Unread {
		from, to := g.find(span.Words)
		missed := g.all.where(func(t *token) bool { return t.is("word") && t.start >= from && t.end <= to && !covered[t.start] })
		if len(missed) > 0 {
			unread = append(unread, span)
		}
	}
	for _, words := range s.Unread {
		if from, to := g.find(words); to > from {
			unread = append(unread, Span{Words: string(g.text[from:to])})
		}
	}
	return unread
}

// find returns where the words stand in the message, or an empty span.
func (g grounder) find(words string) (from, to int) {
	words = fold.String(strings.TrimSpace(words))
	before, _, found := strings.Cut(string(g.folded), words)
	if !found {
		return 0, 0
	}
	from = len([]rune(before))
	return from, from + len([]rune(words))
}

// context is all the text that a model's values may come from.
func (in *Input) context() string {
	texts := []string{in.Text, in.Quote, string(in.Speaker), string(in.Pending.Focus)}
	steps := in.Draft
	if in.Pending.Last != nil {
		steps = slices.Concat(steps, in.Pending.Last.Steps)
	}
	for _, turn := range in.Recent {
		texts, steps = append(texts, turn.Text), slices.Concat(steps, turn.Steps)
	}
	for _, step := range steps {
		texts = slices.AppendSeq(texts, maps.Values(step.Slots))
		if step.Query != nil {
			texts = append(texts, fmt.Sprint(step.Query.Items, step.Query.Where))
		}
	}
	for _, entry := range in.Pending.Shown.Entries {
		texts = append(texts, string(entry.Item), entry.Candidate)
	}
	for _, q := range in.open() {
		for _, option := range q.Options {
			texts = append(texts, option.Says)
		}
	}
	return strings.Join(texts, "\n")
}
