package intent

import (
	"slices"

	"larkgate/internal/fold"
	"larkgate/internal/intent/tag"
)

// lead is what separates a clause from the one before.
type lead int

const (
	afterSpace     lead = iota // only a space, a bracket or nothing at all
	afterConnector             // "then", "and", "but"
	afterComma
	afterStop
	afterBullet
)

// clause is a stretch of a message that asks for one thing at most.
type clause struct {
	// ts are its tokens, without fillers.
	ts tokens
	// start and end span it, leading fillers included.
	start, end int
	lead       lead
	// joined is set when a connector introduces it, whatever else does.
	joined, contrast bool
	// afterwards is set when it is to wait for what came before.
	afterwards bool
	// thereupon is set when what came before may be an event, and not a step.
	thereupon bool
	// announced is set when the clause before it ends with a colon.
	announced bool
	// asks is set when it ends with a question mark.
	asks bool
}

// soft reports whether the clause may be the rest of a title.
func (c clause) soft() bool { return c.lead <= afterConnector }

// splitter cuts tokens into clauses. It cuts generously, since the parser
// joins a clause that asks for nothing back onto the title before it.
type splitter struct {
	folded  []rune
	clauses []clause
	current clause
	// begun is set once the current clause has a start, if only from a filler.
	begun bool
	// withinTrigger is set between the halves of a trigger.
	withinTrigger bool
}

// maxClause bounds the tokens of one clause, and with it the cost of any rule.
const maxClause = 48

func split(ts tokens, folded []rune) []clause {
	s := splitter{folded: folded, current: clause{lead: afterStop}}
	for i, t := range ts {
		switch {
		case s.withinTrigger:
			s.append(t)
		case t.is(tag.QuestionMark):
			s.current.asks = true
			s.cut(afterStop)
		case t.is(tag.Stop):
			s.cut(afterStop)
		case t.is(tag.Bullet):
			s.cut(afterBullet)
		case t.is(tag.Comma):
			s.cut(afterComma)
		case t.is(tag.Paren):
			s.cut(afterSpace)
		case t.is(tag.Then, tag.But, tag.Afterwards) && s.connects(t, ts.at(i+1)):
			// "批了再改" waits, as "批了之后改" does.
			waits := t.is(tag.Again) && !t.latin && ts.at(i-1).is(tag.Le, tag.Pass)
			s.cut(afterConnector)
			s.current.thereupon = waits || t.is(tag.Afterwards)
			s.current.joined = true
			s.current.contrast = s.current.contrast || t.is(tag.But)
			s.current.afterwards = s.current.afterwards || t.is(tag.Afterwards)
		default:
			if s.separates(ts.at(i-1), t, ts.at(i+1)) {
				s.cut(afterSpace)
			}
			s.append(t)
		}
	}
	s.cut(afterStop)
	return s.clauses
}

func (s *splitter) cut(next lead) {
	if len(s.current.ts) > 0 {
		s.clauses = append(s.clauses, s.current)
		s.current = clause{announced: s.current.ts.last().is(tag.Colon)}
	}
	s.current.lead, s.current.asks, s.begun = max(s.current.lead, next), false, false
}

func (s *splitter) append(t *token) {
	s.withinTrigger = t.is(tag.TriggerOpen) || s.withinTrigger && !t.is(tag.TriggerEnd) && len(s.current.ts) < maxClause
	if t.is(tag.Particle, tag.Thanks) {
		return
	}
	if !s.begun {
		s.current.asks = t.is(tag.Filler) && t.is(tag.Auxiliary) // "anything due tomorrow"
		s.current.start, s.begun = t.start, true
	}
	s.current.end = t.end
	if !t.is(tag.Filler) {
		s.current.ts = append(s.current.ts, t)
	}
}

// connects tells "do this and that" from "T-1 and T-2", and "再看看" from "不用再问".
func (s *splitter) connects(t, next *token) bool {
	previous := s.current.ts.last()
	if previous.is(tag.Or) && !t.latin || (previous.is(tag.Neg, tag.Not, tag.Before) || previous != nil && s.folded[previous.end-1] == '我' && s.current.ts.has(tag.Neg) || previous.is(fields...) && len(s.current.ts) <= 2) && t.is(tag.Again) || s.folded[t.start] == '完' && previous != nil && !t.spaced {
		return false
	}
	for _, kind := range [][]tag.Tag{{tag.Item}, {tag.Person, tag.Me}, {tag.Ordinal}, {tag.Quoted}, nouns} {
		if t.is(tag.And) && previous.is(kind...) && next.is(kind...) {
			return false
		}
	}
	return true
}

var (
	nouns   = []tag.Tag{tag.Task, tag.Requirement, tag.Source, tag.Project}
	targets = []tag.Tag{tag.Item, tag.Ordinal, tag.Candidate, tag.It}
	fields  = []tag.Tag{
		tag.TitleField, tag.AssigneeField, tag.DueField, tag.PriorityField, tag.StatusField, tag.NoteField,
		tag.DescriptionField, tag.SummaryField, tag.EvidenceField, tag.URLField, tag.ReasonField, tag.CheckField,
	}
	// expectant words are never the last of a clause.
	expectant = append([]tag.Tag{
		tag.Colon, tag.Ba, tag.Det, tag.De, tag.To, tag.For, tag.At, tag.Is, tag.By, tag.Set, tag.Give, tag.Let, tag.Postpone, tag.Named,
		tag.Rename, tag.And, tag.Or, tag.Polite, tag.Only, tag.Direct, tag.TurnInto, tag.Grant, tag.Muse,
	}, fields...)
	transitive = []tag.Tag{tag.Create, tag.Connect, tag.Delete, tag.Look, tag.Close, tag.Bind, tag.Unbind, tag.Archive, tag.Approve, tag.Reject, tag.Send, tag.Trigger}
	amending   = []tag.Tag{tag.Set, tag.Give, tag.Postpone, tag.Advance, tag.Close, tag.Reopen, tag.Resume, tag.Rename, tag.Unassign}
)

// separates decides whether a new clause starts at t with no punctuation.
// In Chinese a space often stands for a comma, but not where what came before
// is plainly unfinished.
func (s *splitter) separates(raw, t, next *token) bool {
	sofar := s.current.ts
	previous := sofar.last()
	switch {
	case previous == nil, t.is(tag.Address) && len(sofar) < maxClause:
		return false
	case len(sofar) >= maxClause:
		return true
	case t.spaced && !t.latin && len(sofar) > 2 && sofar.at(len(sofar)-2).is(tag.Neg) && !previous.is(tag.Direct, tag.Ba, tag.Only):
		return true // "草稿先别给" is finished, whatever its last word
	case t.spaced && !t.latin && t.is(tag.Neg) && sofar.at(len(sofar)-2).is(tag.Direct):
		return true // as is "直接改"
	case previous.is(expectant...) && !previous.is(tag.Le) && (!previous.is(tag.DueField) || !sofar.at(len(sofar)-2).is(tag.Date, tag.Before)), t.is(tag.De, tag.And, tag.Or, tag.Inside, tag.Colon):
		return false
	case t.is(tag.Item) || t.is(tag.Ba) && next.is(tag.Item):
		// A second item after a finished change starts a second change.
		if sofar.has(tag.Item) && (sofar.has(amending...) || sofar.has(tag.Delete, tag.For)) {
			return true
		}
	}
	switch {
	case !t.spaced || fold.IsLatin(s.folded[t.start]) && fold.IsLatin(s.folded[raw.end-1]):
		return false
	case fold.IsLatin(s.folded[t.start]) && s.folded[raw.end-1] < 0x80, s.english():
		return false
	case sofar.has(tag.Ba) && sofar[sofar.index(tag.Ba):].idle(slices.Concat(targets, nouns, []tag.Tag{tag.Word, tag.Quoted, tag.Person})...):
		return false // 把 and its object await their verb
	case previous.is(tag.Number, tag.Question) && (t.is(tag.Number, tag.Word) || t.is(nouns...)) && !previous.is(tag.Ma):
		return false
	case previous.is(tag.Word) && (fold.IsLatin(s.folded[t.start]) || fold.IsLatin(s.folded[previous.end-1])):
		return false
	case previous.is(nouns...) && t.is(tag.Item):
		return false
	case previous.is(transitive...) && !sofar.has(targets...) && !sofar.has(nouns...) && !sofar.has(tag.Word) && !t.is(tag.Neg, tag.Only, tag.TalkOnly):
		return false
	}
	return !s.subjectOnly()
}

// english reports whether the clause so far is in English, where spaces mean nothing.
func (s *splitter) english() bool {
	latin := 0
	for _, t := range s.current.ts.without(tag.Item, tag.Person, tag.NamedProject, tag.Word, tag.Quoted, tag.URL, tag.Colon, tag.Number) {
		if !fold.IsLatin(s.folded[t.start]) {
			return false
		}
		latin++
	}
	return latin > 1
}

// subjectOnly reports whether the clause so far names things and says nothing of them.
func (s *splitter) subjectOnly() bool {
	sofar := s.current.ts
	if sofar.has(tag.Item) && sofar.has(tag.Person, tag.Me) {
		return false
	}
	return len(sofar) == 1 && sofar[0].is(tag.Neg, tag.Task, tag.Requirement, tag.Source) ||
		sofar.all(tag.Item, tag.NamedProject, tag.Person, tag.Ordinal, tag.URL, tag.It, tag.That, tag.Project, tag.Ba, tag.For, tag.At, tag.And, tag.Inside, tag.Polite, tag.Let, tag.De)
}
