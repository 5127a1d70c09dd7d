package intent

import (
	"slices"

	"larkgate/internal/fold"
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
		case t.is(tagAsks):
			s.current.asks = true
			s.cut(afterStop)
		case t.is(tagStop):
			s.cut(afterStop)
		case t.is(tagBullet):
			s.cut(afterBullet)
		case t.is(tagComma):
			s.cut(afterComma)
		case t.is(tagParen):
			s.cut(afterSpace)
		case t.is("then", "but", "afterwards") && s.connects(t, ts.at(i+1)):
			// "批了再改" waits, as "批了之后改" does.
			waits := t.is("again") && !t.latin && ts.at(i-1).is("le", "pass")
			s.cut(afterConnector)
			s.current.thereupon = waits || t.is("afterwards")
			s.current.joined = true
			s.current.contrast = s.current.contrast || t.is("but")
			s.current.afterwards = s.current.afterwards || t.is("afterwards")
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
		s.current = clause{announced: s.current.ts.last().is(tagColon)}
	}
	s.current.lead, s.current.asks, s.begun = max(s.current.lead, next), false, false
}

func (s *splitter) append(t *token) {
	s.withinTrigger = t.is(tagTriggerOpen) || s.withinTrigger && !t.is(tagTriggerEnd) && len(s.current.ts) < maxClause
	if t.is("particle", "thanks") {
		return
	}
	if !s.begun {
		s.current.asks = t.is("filler") && t.is("auxiliary") // "anything due tomorrow"
		s.current.start, s.begun = t.start, true
	}
	s.current.end = t.end
	if !t.is("filler") {
		s.current.ts = append(s.current.ts, t)
	}
}

// connects tells "do this and that" from "T-1 and T-2", and "再看看" from "不用再问".
func (s *splitter) connects(t, next *token) bool {
	previous := s.current.ts.last()
	if previous.is("or") && !t.latin || (previous.is("neg", "not", "before") || previous != nil && s.folded[previous.end-1] == '我' && s.current.ts.has("neg") || previous.is(fields...) && len(s.current.ts) <= 2) && t.is("again") || s.folded[t.start] == '完' && previous != nil && !t.spaced {
		return false
	}
	for _, kind := range [][]tag{{tagItem}, {tagPerson, "me"}, {tagOrdinal}, {tagQuoted}, nouns} {
		if t.is("and") && previous.is(kind...) && next.is(kind...) {
			return false
		}
	}
	return true
}

var (
	nouns   = []tag{"task", "requirement", "source", "project"}
	targets = []tag{tagItem, tagOrdinal, tagCandidate, "it"}
	fields  = []tag{
		"title_field", "assignee_field", "due_field", "priority_field", "status_field", "note_field",
		"description_field", "summary_field", "evidence_field", "url_field", "reason_field", "check_field",
	}
	// expectant words are never the last of a clause.
	expectant = append([]tag{
		tagColon, "ba", "det", "de", "to", "for", "at", "is", "by", "set", "give", "let", "postpone", "named",
		"rename", "and", "or", "polite", "only", "direct", "turn_into", "grant", "muse",
	}, fields...)
	transitive = []tag{"create", "connect", "delete", "look", "close", "bind", "unbind", "archive", "approve", "reject", "send", tagTrigger}
	amending   = []tag{"set", "give", "postpone", "advance", "close", "reopen", "resume", "rename", "unassign"}
)

// separates decides whether a new clause starts at t with no punctuation.
// In Chinese a space often stands for a comma, but not where what came before
// is plainly unfinished.
func (s *splitter) separates(raw, t, next *token) bool {
	sofar := s.current.ts
	previous := sofar.last()
	switch {
	case previous == nil, t.is(tagAddress) && len(sofar) < maxClause:
		return false
	case len(sofar) >= maxClause:
		return true
	case t.spaced && !t.latin && len(sofar) > 2 && sofar.at(len(sofar)-2).is("neg") && !previous.is("direct", "ba", "only"):
		return true // "草稿先别给" is finished, whatever its last word
	case t.spaced && !t.latin && t.is("neg") && sofar.at(len(sofar)-2).is("direct"):
		return true // as is "直接改"
	case previous.is(expectant...) && !previous.is("le") && (!previous.is("due_field") || !sofar.at(len(sofar)-2).is(tagDate, "before")), t.is("de", "and", "or", "inside", tagColon):
		return false
	case t.is(tagItem) || t.is("ba") && next.is(tagItem):
		// A second item after a finished change starts a second change.
		if sofar.has(tagItem) && (sofar.has(amending...) || sofar.has("delete", "for")) {
			return true
		}
	}
	switch {
	case !t.spaced || fold.IsLatin(s.folded[t.start]) && fold.IsLatin(s.folded[raw.end-1]):
		return false
	case fold.IsLatin(s.folded[t.start]) && s.folded[raw.end-1] < 0x80, s.english():
		return false
	case sofar.has("ba") && sofar[sofar.index("ba"):].idle(slices.Concat(targets, nouns, []tag{tagWord, tagQuoted, tagPerson})...):
		return false // 把 and its object await their verb
	case previous.is(tagNumber, "question") && (t.is(tagNumber, tagWord) || t.is(nouns...)) && !previous.is("ma"):
		return false
	case previous.is(tagWord) && (fold.IsLatin(s.folded[t.start]) || fold.IsLatin(s.folded[previous.end-1])):
		return false
	case previous.is(nouns...) && t.is(tagItem):
		return false
	case previous.is(transitive...) && !sofar.has(targets...) && !sofar.has(nouns...) && !sofar.has(tagWord) && !t.is("neg", "only", "talk_only"):
		return false
	}
	return !s.subjectOnly()
}

// english reports whether the clause so far is in English, where spaces mean nothing.
func (s *splitter) english() bool {
	latin := 0
	for _, t := range s.current.ts.without(tagItem, tagPerson, tagProject, tagWord, tagQuoted, tagURL, tagColon, tagNumber) {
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
	if sofar.has(tagItem) && sofar.has(tagPerson, "me") {
		return false
	}
	return len(sofar) == 1 && sofar[0].is("neg", "task", "requirement", "source") ||
		sofar.all(tagItem, tagProject, tagPerson, tagOrdinal, tagURL, "it", "that", "project", "ba", "for", "at", "and", "inside", "polite", "let", "de")
}
