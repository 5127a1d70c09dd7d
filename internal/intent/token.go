package intent

import (
	"cmp"
	"math"
	"slices"

	"larkgate/internal/chat"
	"larkgate/internal/intent/dates"
	"larkgate/internal/project"
	"larkgate/session"
)

// part is a role that a word can play: a list in words.yaml, or one of lexerParts.
type part string

// lexerParts are given by the lexer. "word" is one that nothing knows.
var lexerParts = []part{
	"word", "item", "title", "described", "person", "mention", "role", "named_project", "candidate", "label", "milestone", "date", "duration",
	"name", "step", "narrative", "url", "quoted", "ordinal", "number", "plan", "colon", "comma", "stop", "bullet", "question_mark", "emoji",
	"many", "fresh", "known", "time", "reminder_id", "points", "heading", "lower_item", "upper_item", "former",
}

// everyday are the parts whose words stay unknown words too, unless a rule reads them: 周报 may be part of any title.
// So does a word that only a pattern quotes.
var everyday = []part{
	"plain", "stand_up", "weekly", "burn_down", "history", "export", "workbook", "affect", "minutes", "follow", "unfollow", "report_field", "decided", "times", "split", "load", "remind", "nudge", "occasion", "zone", "day_off",
	"talk_noun", "shown_noun", "document", "notes_noun", "contents", "upward", "basis", "mentioned", "summarise", "attaches", "several_tasks", "onto",
}

// Words that change no meaning. A pattern passes over glue, and stops at the rest.
var (
	glue = []part{
		"filler", "particle", "thanks", "greeting", "polite", "remember", "want", "me", "you", "we", "de", "ba", "det", "that",
		"to", "for", "at", "is", "inside", "direct", "again", "suffice", "matter", "to_me",
	}
	harmless = slices.Concat(glue, []part{"and", "then", "le", "colon", "but", "have", "can", "only", "let", "yes", "therefore", "question_mark"})
)

// These three lists are long, and each token is looked up in them.
var isGlue, isHarmless, isEveryday = among(glue), among(harmless), among(everyday)

func among(parts []part) func(part) bool {
	set := map[part]bool{}
	for _, p := range parts {
		set[p] = true
	}
	return func(p part) bool { return set[p] }
}

// sketch is a hash of some parts, so that most words and patterns need not be compared.
type sketch [4]uint64

var everything = sketch{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}

// bit is a part's place in a sketch. It looks at three letters only, as it is asked for thousands of times a message.
func (p part) bit() uint8 {
	return uint8(len(p))*73 + p[0]*29 + p[len(p)/2]*7 + p[len(p)-1] //nolint:gosec // it is meant to wrap around
}

func sketchOf(parts []part) (s sketch) {
	for _, p := range parts {
		bit := p.bit()
		s[bit/64] |= 1 << (bit % 64)
	}
	return s
}

func (s *sketch) meets(o *sketch) bool { return s[0]&o[0]|s[1]&o[1]|s[2]&o[2]|s[3]&o[3] != 0 }

// meaning is every way that a piece of text can be read. Context picks one.
type meaning struct {
	parts []part
	// sketched is the sketch of the parts, or zero until it is asked for.
	sketched sketch
	// people and items hold more than one where the name is shared.
	people  []chat.PersonID
	items   []project.ItemID
	project project.ID
	role    project.Role
	// listed and days are large, and few words have them.
	listed *session.Entry
	days   *dates.Match
	// name is a label or a milestone as the project spells it, or an amount as it was written.
	name string
	// n is a number, or an ordinal's place (negative from the end), and
	// through is the last place of a run such as "the first two".
	n, through int
}

func playing(parts ...part) meaning { return meaning{parts: parts} }

func (m *meaning) add(parts ...part) {
	for _, p := range parts {
		if !slices.Contains(m.parts, p) {
			m.parts, m.sketched = append(slices.Clip(m.parts), p), sketch{}
		}
	}
}

func (m *meaning) drop(parts ...part) {
	m.parts = slices.DeleteFunc(slices.Clone(m.parts), func(p part) bool { return slices.Contains(parts, p) })
	m.sketched = sketch{}
}

func (m *meaning) sketch() *sketch {
	if s := &m.sketched; s[0]|s[1]|s[2]|s[3] == 0 {
		*s = sketchOf(m.parts)
	}
	return &m.sketched
}

func (m *meaning) merge(other meaning) {
	m.add(other.parts...)
	m.people, m.items = slices.Concat(m.people, other.people), slices.Concat(m.items, other.items)
	m.project, m.role, m.name = max(m.project, other.project), max(m.role, other.role), max(m.name, other.name)
	m.n, m.through = m.n+other.n, m.through+other.through
	m.listed, m.days = cmp.Or(other.listed, m.listed), cmp.Or(other.days, m.days)
}

// entry returns the entry of the last list that it names, or a zero one.
func (m *meaning) entry() session.Entry {
	if m.listed == nil {
		return session.Entry{}
	}
	return *m.listed
}

// date returns the days that it names, or a zero match.
func (m *meaning) date() dates.Match {
	if m.days == nil {
		return dates.Match{}
	}
	return *m.days
}

// token is a piece of the message. start and end count characters.
type token struct {
	meaning
	start, end int
	// spaced is set when a space comes before it, and latin when it starts with a Latin letter or a digit.
	spaced, latin bool
	// glue and harmless say whether it is on those lists.
	glue, harmless bool
	// read is set once a rule has accounted for it.
	read bool
	// barred is set on one that no pattern may match.
	barred bool
	// inText is set on the words of a title, a note or the like.
	inText bool
}

// is reports whether the token plays any of the parts. A nil token plays none.
func (t *token) is(parts ...part) bool {
	if t == nil {
		return false
	}
	own := t.sketch()
	for _, p := range parts {
		if bit := p.bit(); own[bit/64]&(1<<(bit%64)) != 0 && slices.Contains(t.parts, p) {
			return true
		}
	}
	return false
}

func (t *token) isLatin() bool { return t != nil && t.latin }

// tokens is a run of tokens.
type tokens []*token

// at returns nil outside the run, so that neighbours need no bounds check.
func (ts tokens) at(i int) *token {
	if i < 0 || i >= len(ts) {
		return nil
	}
	return ts[i]
}

func (ts tokens) last() *token { return ts.at(len(ts) - 1) }

func (ts tokens) index(parts ...part) int {
	return slices.IndexFunc(ts, func(t *token) bool { return t.is(parts...) })
}

func (ts tokens) first(parts ...part) *token { return ts.at(ts.index(parts...)) }

func (ts tokens) has(parts ...part) bool { return ts.index(parts...) >= 0 }

func (ts tokens) where(test func(*token) bool) (found tokens) {
	for i, t := range ts {
		if test(t) {
			if found == nil {
				found = make(tokens, 0, len(ts)-i)
			}
			found = append(found, t)
		}
	}
	return found
}

func (ts tokens) only(parts ...part) tokens {
	return ts.where(func(t *token) bool { return t.is(parts...) })
}

func (ts tokens) without(parts ...part) tokens {
	return ts.where(func(t *token) bool { return !t.is(parts...) })
}

// all reports whether every token plays one of the parts.
func (ts tokens) all(parts ...part) bool {
	return !slices.ContainsFunc(ts, func(t *token) bool { return !t.is(parts...) })
}

// free returns the tokens that no rule has read.
func (ts tokens) free() tokens { return ts.where(func(t *token) bool { return !t.read }) }

// unread returns those of them that could change the meaning.
func (ts tokens) unread() tokens {
	return ts.where(func(t *token) bool { return !t.read && !t.harmless })
}

// bare returns the run without the words that only soften it.
func (ts tokens) bare() tokens { return ts.without("filler", "particle", "thanks", "question_mark") }

func (ts tokens) before(t *token) tokens {
	return ts.where(func(own *token) bool { return own.start < t.start })
}

func (ts tokens) after(t *token) tokens {
	return ts.where(func(own *token) bool { return own.start > t.start })
}

func (ts tokens) between(first, last *token) tokens { return ts.after(first).before(last) }

// indexIn returns the place, in the whole run, of the first of these tokens that plays one of the parts.
func (ts tokens) indexIn(whole tokens, parts ...part) int {
	return slices.Index(whole, ts.first(parts...))
}

func (ts tokens) mark(read bool) {
	for _, t := range ts {
		t.read = read
	}
}

// take reads the free tokens that play one of the parts, and returns them.
func (ts tokens) take(parts ...part) tokens {
	found := ts.where(func(t *token) bool { return !t.read && t.is(parts...) })
	found.mark(true)
	return found
}

// size counts characters, a Latin word as two.
func (ts tokens) size() (n int) {
	for _, t := range ts {
		if t.latin {
			n += 2
		} else {
			n += t.end - t.start
		}
	}
	return n
}

func (ts tokens) sketch() (s sketch) {
	for _, t := range ts {
		own := t.sketch()
		s[0], s[1], s[2], s[3] = s[0]|own[0], s[1]|own[1], s[2]|own[2], s[3]|own[3]
	}
	return s
}
