package intent

import (
	"slices"
	"strings"
	"sync"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/fold"
	"larkgate/internal/intent/tag"
	"larkgate/internal/project"
	"larkgate/session"
)

// parser reads one message, clause by clause, into parts and cues.
type parser struct {
	*grammar
	planner      *Planner
	in           Input
	text, folded []rune
	// source is the text again, and offsets has each character's place in it, so that a span copies nothing.
	source  string
	offsets []int
	all     tokens
	// Every clause asks about the whole message, so present holds all its tags, and firsts the answers so far.
	present  tag.Mask
	firsts   map[tag.Tag]*token
	lastItem *token
	clauses  []clause

	parts        []*part
	cues         cues
	prohibitions []prohibition
	// focus is what the message has named last.
	focus []reference
	// named is the project that the message has named last.
	named *token
	// stranger is what the message calls a project that the speaker does not have.
	stranger string
	// aside is the last clause that asked for nothing; "make that a task" refers to it.
	aside *clause
	// margins are what the clauses say beyond what was understood.
	margins []margin
	// news are the clauses that told of an item's status: "T-1做完了".
	news []clause
	// leftovers are requests that could not be read.
	leftovers []string
	// reporting is set while the words are someone else's, and retracting
	// after "on second thought".
	reporting, retracting bool
	// inert is set once a write has been passed over as reported or past.
	inert bool
	// told is set once any words have been, and offTopic when the one question is about nothing in the project.
	told, offTopic bool
	// amends is set when the message changes the speaker's live draft.
	amends bool
	// insists is set when the message wants a draft despite a collision.
	insists  bool
	aliases  []Alias
	searches int
	// mentionsFailure reads the whole message, so it does that once at most.
	mentionsFailure func() bool
}

func (p *Planner) newParser(in Input) *parser {
	folded := fold.String(in.Text)
	ps := &parser{grammar: p.grammar, planner: p, in: in, text: []rune(in.Text), folded: []rune(folded)}
	ps.source, ps.offsets = string(ps.text), make([]int, 0, len(ps.text)+1)
	for offset := range ps.source {
		ps.offsets = append(ps.offsets, offset)
	}
	ps.offsets = append(ps.offsets, len(ps.source))
	l := lexer{
		text: ps.text, folded: ps.folded, now: in.Now, shelf: in.Shelf,
		tries: []*trie{localNames(in, folded), p.words, p.directoryOf(in.People).names},
	}
	ps.all = l.run()
	if len(in.Offers) > 0 {
		// Which tools exist depends on the project, which the message may name.
		if l.triggers = triggersOf(ps.offered(), folded); len(l.triggers) > 0 {
			ps.all = l.run()
		}
	}
	readInContext(ps.all, ps.folded)
	ps.present, ps.firsts = ps.all.tags(), map[tag.Tag]*token{}
	ps.mentionsFailure = sync.OnceValue(func() bool { return p.passage(0, ps.folded).signs.has(tag.Failure) })
	ps.lastItem = ps.all.only(tag.Item).last()
	ps.clauses = split(ps.all, ps.folded)
	return ps
}

func (p *parser) first(part tag.Tag) *token {
	if p.has(part) && p.firsts[part] == nil {
		p.firsts[part] = p.all.first(part)
	}
	return p.firsts[part]
}

// has reports whether any token of the message plays one of the parts.
func (p *parser) has(tags ...tag.Tag) bool {
	return slices.ContainsFunc(tags, p.present.Has)
}

// read takes one clause through the grammar.
func (p *parser) read(c clause) {
	if p.continuesCall(c) || p.continues(c) {
		return
	}
	if last := p.lastPart(); last != nil {
		last.open = ""
	}
	if c.ts[0].is(tag.Retract) {
		p.retracting, c.ts = true, c.ts[1:]
	}

	if p.corrects(c) {
		return
	}

	s := p.analyse(c)
	if s.inert {
		p.inert, p.told = p.inert || s.request != nil, true
		if c.ts.has(tag.Item) || s.request == nil {
			p.readFacts(c, c.ts, nil)
		}
		return
	}
	p.noteProject(s.head)
	p.retract(s)
	m := margin{clause: c, spare: s.rest, follows: p.lastWrite(), cues: s.cues}
	switch {
	case s.request == nil:
		p.noteMargin(m)
		p.noteCues(c, s, p.readFacts(c, s.rest, s.cues))
	case !s.request.complete && s.request.operation == action.TaskDelete && len(p.focus) == 0 && s.cues.has(boundary.ForbidExecute):
		p.noteCues(c, s, nil) // "不要直接删" says how far to go, not what to delete
	case s.negated && !s.request.operation.Writes():
	case s.negated:
		if s.cues.has(boundary.GoAhead) { // the negation may have been misplaced
			s.cues = append(s.cues, boundary.Cue{Kind: boundary.Unexplained})
		}
		p.prohibit(c, s.request)
		p.noteCues(c, s, nil)
	default:
		m.request, m.spare = s.request, slices.DeleteFunc(slices.Clone(s.request.spare), func(t *token) bool { return !slices.Contains(s.rest, t) })
		p.noteMargin(m)
		before := len(p.parts)
		s.request.add()
		if s.request.loose {
			// Nothing runs at once on a reading that leaves words unexplained.
			s.cues = append(s.cues, boundary.Cue{Kind: boundary.Unexplained})
		}
		if !s.cues.has(boundary.GoAhead) {
			if direct := s.rest.first(tag.Direct); direct != nil {
				s.cues = append(s.cues, boundary.Cue{Kind: boundary.GoAhead, Words: p.value(direct)})
			}
		}
		p.noteCues(c, s, p.parts[min(before, len(p.parts)):])
	}
}

// noteCues records a clause's cues. Musing about a subject of its own is kept
// with that subject, since the rest of the message may be plain requests.
func (p *parser) noteCues(c clause, s statement, subjects []*part) {
	if c.contrast {
		p.cues = append(p.cues, boundary.Cue{Kind: boundary.Contrast})
	}
	if t := lastingIn(s.head, s.cues.restrict() || s.negated); t != nil {
		p.cues = append(p.cues, boundary.Cue{Kind: boundary.Lasting, Words: p.value(t)})
	}
	for _, cue := range s.cues {
		if cue.Kind == boundary.GoAhead && c.asks && s.request == nil {
			continue // "直接改？" asks whether, and is no consent
		}
		if cue.Kind != boundary.Musing || len(subjects) == 0 {
			p.cues = append(p.cues, cue)
			continue
		}
		for _, subject := range subjects {
			subject.mused = append(subject.mused, cue)
		}
	}
}

// corrects reads "不对，是T-3" as another target for the write before it.
func (p *parser) corrects(c clause) bool {
	last := p.lastWrite()
	if !p.retracting && !c.ts.at(0).is(tag.Wrong) || last == nil || last.Target() == "" || len(c.ts.only(tag.Item)) != 1 || !c.ts.idle(tag.Item, tag.Wrong) {
		return false
	}
	refs, _ := p.referencesIn(c.ts)
	if !p.retarget(last, refs[0]) {
		return false
	}
	p.focus, p.retracting = refs, false
	return true
}

// retract lets a clause that follows "on second thought" replace what came before.
func (p *parser) retract(s statement) {
	if !p.retracting || s.request == nil && len(s.cues) == 0 {
		return
	}
	p.retracting = false
	if s.request != nil && s.request.amendsPart {
		return
	}
	p.cues, p.prohibitions, p.margins = append(p.cues, boundary.Cue{Kind: boundary.Retract}), nil, nil
	for _, pt := range p.parts {
		pt.mused = nil
	}
	if last := p.lastWrite(); last != nil && s.request != nil && (s.request.complete || last.Operation == action.TaskDelete) && !s.negated {
		p.parts = slices.DeleteFunc(p.parts, func(pt *part) bool { return pt == last })
		p.focus = slices.DeleteFunc(p.focus, func(r reference) bool { return r.from == last })
	}
}

func (p *parser) noteProject(ts tokens) {
	for i, t := range ts {
		if t.is(tag.NamedProject) && !ts.at(i-1).is(tag.Not, tag.Neg) && (!ts.at(i-1).is(tag.Wrong) || p.folded[ts[i-1].start] != '不') {
			p.named = t
		}
		before, after := ts.at(i-1), ts.at(i+2)
		if t.is(tag.Word) && t.end-t.start >= 2 && ts.at(i+1).is(tag.Project) && ts[i+1].start == t.end &&
			(before.is(tag.At, tag.For) || before == nil && after.is(tag.Progress, tag.De, tag.Inside, tag.Have, tag.Question)) {
			p.nearlyNamed(t)
		}
	}
}

// nearlyNamed takes "产能项目" for the one project whose name holds that word. A
// project that is not the speaker's is asked about, never replaced by the chat's.
func (p *parser) nearlyNamed(t *token) {
	word := string(p.folded[t.start:t.end])
	fitting := slices.DeleteFunc(slices.Clone(p.in.Shelf), func(library *project.Library) bool {
		return !slices.ContainsFunc(library.Names(), func(name string) bool { return fold.Contains(fold.String(name), word) })
	})
	if len(fitting) == 1 {
		p.named = &token{meaning: meaning{tags: tag.Of(tag.NamedProject), project: fitting[0].ID}}
	} else {
		p.stranger = p.value(t)
	}
}

// likelyProject is the project in hand, before any item says otherwise.
func (p *parser) likelyProject() project.ID {
	switch {
	case p.named != nil:
		return p.named.project
	case p.in.ChatProject != 0:
		return p.in.ChatProject
	case p.in.Shelf.Project(p.in.Pending.Project) != nil:
		return p.in.Pending.Project
	case len(p.in.Shelf) == 1:
		return p.in.Shelf[0].ID
	}
	return 0
}

// addPart starts a step, in the project that the message has named so far.
func (p *parser) addPart(operation action.Code) *part {
	pt := &part{Step: action.Step{Operation: operation, Slots: action.Slots{}}}
	if p.named != nil {
		pt.Project = p.named.project
	}
	p.parts = append(p.parts, pt)
	return pt
}

// within returns a parser of a quotation's own words.
func (p *parser) within(quote *token) *parser {
	in := p.in
	in.Text = p.value(quote)
	return p.planner.newParser(in)
}

// said returns the tokens of all the clauses.
func (p *parser) said() (ts tokens) {
	for _, c := range p.clauses {
		ts = append(ts, c.ts...)
	}
	return ts
}

func (p *parser) lastPart() *part {
	if len(p.parts) == 0 {
		return nil
	}
	return p.parts[len(p.parts)-1]
}

func (p *parser) lastWrite() *part {
	for _, pt := range slices.Backward(p.parts) {
		if pt.writes() {
			return pt
		}
	}
	return nil
}

// span returns the original text between two positions, with any bracket that
// it opens closed.
func (p *parser) span(start, end int) string {
	if end < len(p.folded) && p.folded[end] == ')' && slices.Contains(p.folded[start:end], '(') {
		end++
	}
	return strings.TrimSpace(p.source[p.offsets[start]:p.offsets[max(start, end)]])
}

// value returns a token's original text, without its quotes.
func (p *parser) value(t *token) string {
	if t.is(tag.Quoted) {
		return p.span(t.start+1, t.end-1)
	}
	return p.span(t.start, t.end)
}

// words returns the original text of a run of tokens.
func (p *parser) words(ts tokens) string {
	switch len(ts) {
	case 0:
		return ""
	case 1:
		return p.value(ts[0])
	}
	return p.span(ts[0].start, ts.last().end)
}

func remainder(words string) session.Question {
	return session.Question{About: session.Remainder, Words: words}
}
