package intent

import (
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/intent/tag"
	"larkgate/internal/project"
)

// statement is one clause, analysed but not yet acted on.
type statement struct {
	// head is the clause without any title or other free text, and rest is the
	// head without its cues.
	head, rest tokens
	cues       cues
	request    *request
	negated    bool
	// inert is set on words that are reported or past. They request nothing.
	inert bool
}

// request is a write that a clause names.
type request struct {
	operation action.Code
	verb      *token
	refs      []reference
	// complete is set when the clause itself says what to act on.
	complete bool
	// titled is set when it gives the new item's title.
	titled bool
	// loose is set when its clause has words that the grammar could not place.
	loose bool
	// spare are the tokens that it leaves over, without any title or message text.
	spare tokens
	// values are what an update would set.
	values attributes
	// interaction is a role message's.
	interaction string
	// amendsPart is set when it only adds to the write before it.
	amendsPart bool
	// add puts the write among the parser's parts.
	add func()
}

// analyse finds a clause's act, its object and the scope of any negation.
func (p *parser) analyse(c clause) statement {
	s := statement{head: c.ts}
	if colon := c.ts.index(tag.Colon); colon > 0 && c.ts[colon:].has(tag.Question, tag.How, tag.Why, tag.Muse) && !c.ts[:colon].has(tag.Question) {
		c.asks = false // the question mark is the text's
	}
	var trailing tokens
	opening, opens := p.openingIn(c.ts)
	field, hasField := p.fieldIn(c)
	switch trigger := p.triggerIn(c, field); {
	case trigger != nil && !opens:
		s.request, s.head = p.call(c, trigger)
	case opens && (!hasField || opening.verb.start < field.marker.start):
		body := p.bodyOf(c, opening)
		s.head, trailing = opening.head(c.ts), body.around
		s.request = p.creation(c, opening, body)
	case hasField:
		s.head = slices.Concat(field.head, field.after)
	default:
		s.head = p.beforeMessageText(c.ts)
	}

	s.cues, s.rest = p.cuesIn(s.head)
	tail, unexplained := p.cuesIn(trailing)
	s.cues = append(s.cues, tail...)
	if s.request == nil {
		s.request = p.requestIn(c, s.rest, field, s.cues)
	}
	if not := s.head.at(1); s.request != nil && s.head[0].is(tag.Item, tag.Person) && not.is(tag.Not) && not.latin && s.head.at(2) == s.request.verb {
		s.request = nil // "T-3 won't make Friday" has a subject, and so forbids nothing
	}
	if s.request != nil && s.head[0].is(tag.Not) && c.ts.trim(tag.Le).last().is(tag.Must) {
		s.request = nil // nor does "不建个任务不行了"
	}
	if r := s.request; r != nil && r.interaction == "collaboration_request" && !c.asks && !s.head.has(tag.Muse, tag.If) && !s.head.before(r.verb).has(tag.Advice) {
		// "拉开发一起评估" says what they are to do.
		s.cues = slices.DeleteFunc(s.cues, func(c boundary.Cue) bool { return c.Kind == boundary.Musing })
	}
	s.inert = p.reported(c, s)
	if s.request == nil {
		return s
	}

	s.negated = negates(s.rest, s.request.verb) || s.head.has(tag.Deny) || unexplained.last().is(tag.Waive, tag.Neg) || s.rest.last().is(tag.Waive)
	if r := s.request; opens && r.verb.is(tag.Draft) && !slices.Contains(s.rest, r.verb) && s.cues.has(boundary.ForbidDraft) && !r.titled {
		// "不要起草需求" forbids one kind of write, not every draft.
		s.negated, s.cues = true, slices.DeleteFunc(s.cues, func(c boundary.Cue) bool { return c.Kind == boundary.ForbidDraft })
	}
	s.inert = s.inert || p.past(s.head, s.request) && !s.cues.has(boundary.Musing)
	if mood := p.moodOf(c, slices.Concat(s.head, trailing), s); mood == asksFact {
		s.request = nil
	} else if mood == wonders {
		s.cues = append(s.cues, boundary.Cue{Kind: boundary.Musing, Words: p.words(s.head)})
	}
	return s
}

// requestIn tries each kind of write that has no title to protect.
func (p *parser) requestIn(c clause, ts tokens, field textField, found cues) *request {
	refs, rest := p.referencesIn(ts)
	if field.marker != nil {
		return p.amendment(refs, rest, field)
	}
	for _, recognise := range []func() *request{
		func() *request { return p.pickedCandidate(refs, rest, found) },
		func() *request { return p.setUp(ts) },
		func() *request { return p.roleMessage(c, refs, ts) },
		func() *request { return p.removal(refs, rest, kindOf(ts)) },
		func() *request {
			if len(refs) == 0 && rest.idle(tag.ToMe) && found.has(boundary.WantDraft, boundary.Musing, boundary.AdviceOnly) {
				return nil // "草稿给我" assigns nothing
			}
			return p.amendment(refs, rest, field)
		},
	} {
		if r := recognise(); r != nil {
			return r
		}
	}
	return nil
}

// negates reports whether the verb is in the scope of a negation. "不用了"
// closes its own scope, and a bare 不 reaches only the next word.
func negates(ts tokens, verb *token) bool {
	for i, t := range ts {
		if verb != nil && t.start >= verb.start {
			break
		}
		next := ts.at(i + 1)
		if t.is(tag.Neg) && !next.is(tag.Le) || t.is(tag.Not, tag.IsNot) && (next == verb || next.is(tag.Ba, tag.To, tag.For)) {
			return true
		}
	}
	return false
}

// reported reports whether the clause's request is someone else's. A reported
// request carries on to the end of its sentence, or until the speaker asks for
// something in their own voice.
func (p *parser) reported(c clause, s statement) bool {
	ownVoice := s.head.has(tag.Polite, tag.You, tag.Per) || s.head.at(0).is(tag.Me, tag.We) || c.contrast
	if c.lead == afterStop && !c.announced || ownVoice {
		p.reporting = false
	}
	from, to, found := p.find("reported", s.head)
	switch {
	case !found, s.head[from].is(tag.Mention) && s.head.at(from+1).is(tag.Colon), s.head.at(from-1).is(tag.And, tag.For, tag.Let, tag.Give, tag.Per, tag.To, tag.Polite, tag.Notify):
		return p.reporting
	case s.request != nil && s.request.verb != nil && s.request.verb.start < s.head[from].start:
		return p.reporting
	}
	p.reporting = s.request != nil || s.head[to:].idle() && !s.head.at(to).is(tag.De)
	return true
}

// past reports whether the clause tells of a write and does not ask for one.
func (p *parser) past(ts tokens, r *request) bool {
	v := slices.Index(ts, r.verb)
	if told := ts.without(tag.Past); told.at(0).is(tag.Me, tag.We, tag.Third, tag.Person) && told.at(1).is(tag.Did) && r.interaction == "" && !ts.has(tag.Polite) {
		return true // "I updated T-1 on Monday"
	}
	if v > 0 && ts[:v].has(tag.Nearly) || v >= 0 && ts.at(v+1).is(tag.Ever) && ts.has(tag.Remember) {
		return true
	}
	if v < 0 || ts.has(tag.Polite, tag.Remember, tag.Want, tag.Can) || r.operation == action.RoleMessageSend && isVerdict(ts) {
		return false
	}
	if next := ts.at(v + 1); next.is(tag.Ever) || next.is(tag.Le) && ts.at(v+2).is(tag.Det, tag.Number) {
		return true
	}
	if r.verb.is(tag.Overdue) && ts.last().is(tag.Le) && ts.at(len(ts)-2).is(tag.Date) && !ts.has(tag.Ba) {
		return true // "延期三天了"
	}
	narrated := ts.trim(tag.Past, tag.Date).at(0).is(tag.Me, tag.Third, tag.Person, tag.We) && v > 0 && !ts[:v].has(tag.Le, tag.Do)
	if narrated && ts[v:].has(tag.Le) {
		return true
	}
	today := project.DateOf(p.in.Now)
	for i, t := range ts {
		earlier := t.is(tag.Past) || t.is(tag.Date) && !t.date.To.IsZero() && project.DateOf(t.date.To) < today
		if earlier && (i < v && !ts[i:v].has(tag.Le, tag.De, tag.That) || i > v && narrated) {
			return true
		}
	}
	return false
}

type mood int

const (
	commands mood = iota
	wonders       // "删掉T-2吗？" asks whether to
	asksFact      // "T-2删了吗？" asks whether it was
)

// moodOf tells a request from a question about one. "Could you…?" is a request.
func (p *parser) moodOf(c clause, ts tokens, s statement) mood {
	asked := ts.only(tag.Question).without(tag.Ma)
	supposes := c.end < len(p.folded) && p.folded[c.end] == '吧'
	opensAsking := ts[0].is(tag.Auxiliary) && !ts.at(1).is(tag.Not) && (!c.joined || !ts[0].is(tag.Let))
	switch {
	case s.cues.has(boundary.Musing), len(asked) > 0 && (s.cues.restrict() || p.cues.restrict()) && !ts.has(tag.Le):
		return commands
	case s.request.operation == action.RoleMessageSend && ts.has(tag.Polite, tag.Let, tag.Ask) && len(asked) > 0 && asked[0].start > s.request.verb.start:
		return commands // the question is for the recipient
	case !s.request.operation.Writes() && !ts.has(tag.Why):
		return commands // a tool that only reads is there to be asked
	case ts.has(tag.Why) && (s.request.verb == nil || ts.first(tag.Why).start < s.request.verb.start || s.request.operation.Outside()),
		s.request.operation.Outside() && ts.last().is(tag.Le) && !ts.has(tag.Ba, tag.Polite) && !s.negated:
		return asksFact // "为什么删除任务会报错", "重启服务失败了"
	case ts.has(tag.How):
		return wonders
	case supposes && (ts.has(tag.Is) && !ts.has(amending...) || p.folded[c.end-1] == '了' && slices.Contains(verdicts, s.request.interaction)),
		ts.last().is(tag.Ma) && ts.at(len(ts)-2).is(tag.Polite) && len(ts) > 2 && !ts[:len(ts)-2].has(tag.Polite, tag.Can, tag.Ba) && ts.has(tag.Word, tag.Create):
		return asksFact // "是小王负责吧", "接起来麻烦吗"
	case len(asked) > 0 && asked.all(tag.Whether) && s.request.verb.is(slices.Concat(amending, transitive)...) && !ts.has(tag.Le, tag.Past):
		return wonders
	case ts.has(tag.Able) && !ts.has(slices.Concat(amending, transitive, []tag.Tag{tag.For, tag.Let, tag.SendReview, tag.Escalate})...):
		return asksFact // "能不能今天完成" names no change
	case len(asked) > 0, opensAsking, ts.has(tag.Look) && !ts.has(tag.At, tag.Role) && !s.request.complete && len(s.cues) == 0:
		return asksFact
	case !c.asks && !ts.has(tag.Ma), ts.has(tag.Polite, tag.Can), c.lead < afterStop && p.has(tag.Polite):
		return commands
	case ts.has(tag.Le, tag.Is) || !s.request.verb.is(slices.Concat(amending, transitive, []tag.Tag{tag.For, tag.SendReview})...):
		return asksFact
	}
	return wonders
}

// prohibition is a write that the message rules out.
type prohibition struct {
	workflow boundary.Workflow
	words    string
	items    []project.ItemID
	// values are those that it rules out, if it names any: "别给小王".
	values attributes
	// bare is set when it names no object: "先别建".
	bare bool
}

func (p *parser) prohibit(c clause, r *request) {
	if r.amendsPart && c.ts.has(fields...) {
		return // "负责人别改" spares one field, which nothing asked to change
	}
	ban := prohibition{workflow: r.operation.Spec().Workflow, words: p.words(c.ts), values: r.values, bare: !r.complete && !c.ts.has(nouns...)}
	for _, ref := range r.refs {
		if ref.item != nil && (r.complete || r.values.found()) {
			ban.items = append(ban.items, ref.item.ID)
		}
	}
	if len(r.refs) > 0 {
		p.focus = r.refs
	}
	p.prohibitions = append(p.prohibitions, ban)
}

// wantsOther reports whether a part gives the very field another value: "别给小王了，给小陈".
func (ban prohibition) wantsOther(pt *part) bool {
	if assignee := project.PersonID(pt.Slots[action.Assignee]); len(ban.values.people) > 0 {
		return assignee != "" && !slices.Contains(ban.values.people, assignee)
	}
	for slot, value := range ban.values.slots {
		if pt.Slots[slot] == "" || pt.Slots[slot] == value {
			return false
		}
	}
	return len(ban.values.slots) > 0
}

// prohibitionCues turns the prohibitions into cues, now that all the parts are
// known. One that names other items than those asked for forbids nothing, and
// "don't create it, draft it" forbids only the doing.
func (p *parser) prohibitionCues() cues {
	var found cues
	for _, ban := range p.prohibitions {
		spared := len(ban.items) > 0 && p.lastWrite() != nil && !slices.ContainsFunc(p.parts, func(pt *part) bool {
			return pt.Operation.Spec().Workflow == ban.workflow && slices.Contains(ban.items, pt.Target()) && !ban.wantsOther(pt)
		})
		switch {
		case spared:
		case ban.bare && p.cues.has(boundary.WantDraft, boundary.ForbidExecute):
			found = append(found, boundary.Cue{Kind: boundary.ForbidExecute, Words: ban.words})
		default:
			found = append(found, boundary.Cue{Kind: boundary.ForbidWorkflow, Words: ban.words, Workflow: ban.workflow})
		}
	}
	return found
}
