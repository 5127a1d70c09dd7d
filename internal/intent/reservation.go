package intent

import (
	"slices"
	"strings"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/intent/tag"
)

// No list holds every way of saying "don't". So the words around a write are
// not passed over for being unknown: they must be seen to be harmless.

// margin is what a clause says beyond its request, its title and its cues.
type margin struct {
	clause
	spare tokens
	// request is the write that the clause asks for. It is nil for a remark.
	request *request
	// follows is the write that came before the clause, if any.
	follows *part
	cues    cues
	// text is set when the clause may be part of a title or a message.
	text bool
}

// conditional reports whether the clause says "if".
func (m margin) conditional() bool { return m.cues.has(boundary.Musing) && m.ts.has(tag.If) }

// wantsDraft reports whether the clause asks to be shown the write.
func (m margin) wantsDraft() bool { return m.cues.has(boundary.WantDraft, boundary.ForbidExecute) }

// oversees reports whether the signs ask for a say, and do not waive one or tell of one.
func (m margin) oversees(signs tokens) bool {
	return signs.has(tag.Oversight) && !signs.has(tag.Doubt, tag.Prohibition) && !m.cues.has(boundary.GoAhead) && !m.ts.last().is(tag.Le)
}

// awaitsSpeaker reports whether what the clause waits for is the speaker's own
// yes, which a draft asks for anyway.
func (m margin) awaitsSpeaker(s passage) bool {
	return m.spare.has(tag.Me) && s.signs.has(tag.Oversight) && !m.spare.has(tag.Person, tag.Third, tag.Role)
}

// reservation is how far a margin holds the message back.
type reservation int

const (
	unreserved reservation = iota
	showFirst              // nothing runs at once
	askFirst               // nothing is drafted until the person says so
	adviseOnly
)

// noteMargin records a clause's margin. A later reading of the clause replaces an earlier one.
func (p *parser) noteMargin(m margin) {
	if n := len(p.margins); n > 0 && p.margins[n-1].start == m.start {
		p.margins = p.margins[:n-1]
	}
	if len(m.ts) > 0 {
		p.margins = append(p.margins, m)
	}
}

// heedReservations turns the margins of a message with a write into cues and questions.
func (p *parser) heedReservations(b *Bundle) {
	if p.lastWrite() == nil {
		return
	}
	p.cues = append(p.cues, p.labelCues()...)
	wantsDraft := p.cues.has(boundary.WantDraft) || p.cues.has(boundary.ForbidExecute) && p.has(tag.FirstSee)
	for i, m := range p.margins {
		var next margin
		if i+1 < len(p.margins) {
			next = p.margins[i+1]
		}
		var r reservation
		words := p.span(m.start, m.end)
		if m.request != nil {
			r, words = p.weighRequest(m, next, words)
		} else if r = p.weighRemark(m, next); wantsDraft && (!m.cues.has(boundary.WantDraft) || m.cues.has(boundary.ForbidExecute)) {
			r = min(r, showFirst) // whatever is held back, it is not the draft
		}
		switch r {
		case adviseOnly:
			p.cues = append(p.cues, boundary.Cue{Kind: boundary.Musing, Words: words})
		case askFirst:
			if !slices.Contains(p.leftovers, words) {
				p.leftovers = append(p.leftovers, words)
			}
		case showFirst:
			p.cues = append(p.cues, boundary.Cue{Kind: boundary.Unexplained})
		case unreserved:
		}
		b.guarded = b.guarded || r >= askFirst
	}
}

// labelCues reads the "【仅咨询】" that heads a message, though it is written like a quotation.
func (p *parser) labelCues() cues {
	label := p.all.at(0)
	if !label.is(tag.Quoted) || p.folded[label.start] != '【' {
		return nil
	}
	inner := p.within(label)
	if found, _ := inner.cuesIn(inner.said()); found.restrict() {
		return slices.DeleteFunc(found, func(c boundary.Cue) bool { return !(cues{c}).restrict() })
	}
	return nil
}

// weighRequest looks at a write's own clause, and returns the words at issue.
func (p *parser) weighRequest(m, next margin, words string) (reservation, string) {
	s, verb := p.unplaced(m.clause, m.spare), m.request.verb
	if verb == nil {
		verb = m.ts[0]
	}
	from, to := m.core(s, verb)
	core := slices.DeleteFunc(slices.Clone(m.spare), func(t *token) bool { return t.start < from || t.end > to })
	signs, lead := s.between(from, to), core.before(verb)

	waits := s.signs.has(tag.Condition) || m.conditional() || s.endsInSequel(lead) || lead.has(tag.Only) && lead.has(tag.Person)
	if slices.Contains(verdicts, m.request.interaction) {
		waits = waits || next.thereupon || lead.has(tag.Want) && m.request.interaction != "review_feedback" || s.between(verb.end, m.end).has(tag.Sequel)
	}
	doubted := signs.has(tag.Doubt, tag.Deferral) || signs.has(tag.Prohibition) && !signs.has(tag.Elsewhere) && !m.wantsDraft() ||
		signs.has(tag.Oneself) && m.request.interaction == ""
	switch {
	case m.cues.has(boundary.Musing) && (!m.conditional() || m.asks || m.ts.has(tag.Question, tag.Muse)):
		return unreserved, "" // it is a matter for advice anyway
	case waits && m.awaitsSpeaker(s):
		return showFirst, ""
	case waits, doubted, s.signs.has(tag.Frame), p.matches("anothers_will", lead), p.nominal(m.ts, verb):
		return adviseOnly, words
	}
	const slip = 2 // as much unknown text as a stray word has
	if unknown := (facts{ts: m.withoutObject(core).only(tag.Word)}); unknown.strangeness() > slip && !signs.at(0).is(tag.Purpose) {
		return askFirst, p.words(unknown.ts)
	}
	if m.oversees(s.between(verb.end, m.end)) {
		return showFirst, ""
	}
	return unreserved, ""
}

// core returns the span of a write's clause without any heading or reason.
func (m margin) core(s passage, verb *token) (from, to int) {
	from, to = m.start, m.end
	for _, t := range m.spare {
		if t.end <= verb.start && t.is(tag.Colon, tag.Le) {
			from = t.end
		}
	}
	if t := s.between(from, verb.start).only(tag.Therefore).last(); t != nil {
		from = s.start + t.end
	}
	if t := s.between(verb.end, to).first(tag.Because); t != nil {
		to = s.start + t.start
	}
	return from, to
}

// withoutObject leaves out the words that name a part of an item: "T-6的实验结果".
func (m margin) withoutObject(ts tokens) tokens {
	i := m.ts.index(targets...)
	if i < 0 || m.request.verb == nil || m.request.verb.is(tag.Delete) {
		return ts
	}
	after := m.ts[i+1:].before(m.request.verb).trim(tag.De)
	if end := slices.IndexFunc(after, func(t *token) bool { return !t.is(tag.Word) }); end >= 0 {
		after = after[:end]
	}
	return slices.DeleteFunc(slices.Clone(ts), func(t *token) bool { return slices.Contains(after, t) })
}

// nominal reports whether the verb only names the act: "deleting T-3 is…".
func (p *parser) nominal(ts tokens, verb *token) bool {
	first, _, _ := strings.Cut(string(p.folded[verb.start:verb.end]), " ")
	return strings.HasSuffix(first, "ing") && first != "bring" && verb.is(slices.Concat(amending, transitive)...) && !ts.has(tag.Polite, tag.Want)
}

// weighRemark looks at a clause that asks for no write.
func (p *parser) weighRemark(m, next margin) reservation {
	s, f := p.unplaced(m.clause, m.spare), p.factsIn(m.clause, m.spare)
	// After a title, a remark may well describe the work: "…，超时后自动重试".
	describes := m.follows != nil && m.follows.Operation.Makes() && next.request == nil && !m.contrast && !m.spare.has(tag.Me, tag.You, tag.Person)
	waits := !describes && m.conditions(s, next)
	deferred := s.signs.has(tag.Deferral) && !m.spare.has(tag.Item) && !m.spare.has(fields...)
	switch {
	case m.text:
		// Free text is only doubted when it is little more than "not yet".
		const brief = 4
		held := deferred || s.signs.has(tag.Prohibition) && s.signs.has(tag.Provisional) && m.forbids(s)
		if m.follows.Operation == action.RoleMessageSend {
			held = held || next.thereupon && s.signs.at(0).is(tag.Condition) || s.signs.at(0).is(tag.Waiting) && m.spare.has(tag.Me) || m.ts[0].is(tag.You) && m.ts.has(tag.Polite)
		}
		if held && f.strangeness() <= brief && !m.awaitsSpeaker(s) {
			return adviseOnly
		}
	case f.asked && f.standsBesideWrite(), m.cues.has(boundary.Musing) && (f.questioned || m.ts.has(tag.Muse, tag.Advice)):
		return unreserved
	case m.cues.has(boundary.WantDraft) && !m.cues.has(boundary.ForbidExecute) && (s.signs.has(tag.Doubt, tag.Deferral) && !m.awaitsSpeaker(s) || !m.spare.idle(asideWords...) && !p.matches("plain_draft", m.ts) && !p.cues.has(boundary.ForbidExecute)):
		return adviseOnly // "草稿先欠着"
	case m.cues.has(boundary.GoAhead) && m.spare.has(tag.Neg, tag.Not, tag.Past, tag.Did):
		return showFirst // "上次你不用确认就改了"
	case (waits || deferred) && m.awaitsSpeaker(s):
		return showFirst
	case waits, deferred, s.signs.has(tag.Frame) && m.follows == nil:
		return adviseOnly
	case s.signs.has(tag.Prohibition) && m.forbids(s) && !m.wantsDraft():
		return p.weighProhibition(m, s)
	case m.follows == nil:
		return unreserved
	case f.questioned && !m.joined && !m.wantsDraft() && !m.spare.has(tag.Polite, tag.Why, tag.How) && !m.spare.all(tag.Yes, tag.Not, tag.Ma, tag.Can):
		return adviseOnly // "T-2转给小陈，他扛得住吗"
	case (m.contrast || p.instructs(m)) && m.spare.has(tag.Word) && !m.wantsDraft() && !s.signs.has(tag.Elsewhere, tag.Oversight):
		return askFirst
	case m.oversees(s.signs) || m.contrast && !m.spare.idle():
		return showFirst
	}
	return unreserved
}

// instructs reports whether a remark tells the bot to do something: "你先点评两句".
func (p *parser) instructs(m margin) bool {
	first := m.ts[0]
	meanwhile := first.start > m.start && p.folded[first.start-1] == '先' && !m.follows.Operation.Makes()
	return len(m.cues) == 0 && (first.is(tag.You) || first.is(tag.Only) && !m.ts.at(1).is(tag.Can, tag.Have) || first.is(tag.For, tag.Polite) && m.ts.at(1).is(tag.Det, tag.Look, tag.Say) || meanwhile)
}

// weighProhibition looks at a "don't" whose object could not be read.
func (p *parser) weighProhibition(m margin, s passage) reservation {
	hurried := p.cues.has(boundary.GoAhead) && !m.contrast // "别磨蹭，直接改"
	switch {
	case s.signs.has(tag.Provisional) || !m.spare.has(tag.Word) && !hurried:
		return adviseOnly
	case hurried && m.follows == nil:
		return unreserved
	case hurried:
		return showFirst
	}
	return askFirst
}

// conditions reports whether a remark is something that a write waits for.
func (m margin) conditions(s passage, next margin) bool {
	first := s.signs.at(0)
	opens := first.is(tag.Condition) && s.start+first.start <= m.ts[0].start || m.conditional()
	if first.is(tag.Waiting) && !next.joined && !m.conditional() && (next.ts.has(tag.Blocked, tag.Postpone) || m.follows.stalls()) {
		return false // "T-2标阻塞，等审批" gives the reason
	}
	if next.request == nil {
		return opens && m.follows != nil
	}
	return opens || s.endsInSequel(m.spare[max(len(m.spare)-1, 0):]) || next.thereupon && m.follows == nil && !m.spare.has(tag.Look) && len(m.spare) > 0
}

// forbids reports whether a remark's prohibition may be meant for the request.
// "T-3不要了" and "别给小王" are about its subject.
func (m margin) forbids(s passage) bool {
	neg := m.spare.index(tag.Neg)
	if neg < 0 {
		return false
	}
	own := m.spare[:neg].has(tag.We, tag.Me, tag.Third, tag.Person) && m.follows == nil
	given := m.spare.last().is(tag.Le) && (m.follows == nil || m.spare.has(tag.Item, tag.It, tag.That, tag.Task)) || m.spare[neg].is(tag.Want, tag.Needless) && m.spare.has(tag.Item, tag.It)
	return !own && !given && !s.signs.has(tag.Elsewhere) && !m.spare.has(slices.Concat(fields, priorityTags, []tag.Tag{tag.Person, tag.NamedProject, tag.Item, tag.Date})...)
}
