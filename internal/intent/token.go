package intent

import (
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/dates"
	"larkgate/internal/project"
	"larkgate/session"
)

// tag is a part that a word plays. Most are named in data/words.yaml; the
// lexer adds those below.
type tag string

const (
	tagWord      tag = "word" // text that the vocabulary does not know
	tagItem      tag = "item"
	tagPlan      tag = "plan"
	tagPerson    tag = "person"
	tagRole      tag = "role"
	tagProject   tag = "named_project"
	tagCandidate tag = "candidate" // a signal source that was just recommended
	tagDate      tag = "date"
	tagURL       tag = "url"
	tagQuoted    tag = "quoted"
	tagOrdinal   tag = "ordinal"
	tagNumber    tag = "number"
	tagColon     tag = "colon"

	tagComma  tag = "comma"
	tagStop   tag = "stop"
	tagAsks   tag = "question_mark"
	tagBullet tag = "bullet"
	tagParen  tag = "paren"
)

var lexerTags = []tag{
	tagWord, tagItem, tagPlan, tagPerson, tagRole, tagProject, tagCandidate,
	tagDate, tagURL, tagQuoted, tagOrdinal, tagNumber, tagColon,
}

// meaning is every way that a piece of text can be read. Context picks one.
type meaning struct {
	tags []tag
	// people and items hold more than one where the name is shared.
	people  []project.PersonID
	items   []project.ItemID
	project project.ID
	role    project.Role
	entry   session.Entry
	date    dates.Match
	offer   *action.Offer
	// n is a number, or an ordinal's place (negative from the end), and
	// through is the last place of a run such as "the first two".
	n, through int
}

func (m *meaning) add(t tag) {
	if !slices.Contains(m.tags, t) {
		m.tags = append(slices.Clip(m.tags), t)
	}
}

func (m *meaning) merge(other meaning) {
	for _, t := range other.tags {
		m.add(t)
	}
	m.people, m.items = slices.Concat(m.people, other.people), slices.Concat(m.items, other.items)
	m.project, m.role, m.n, m.through = max(m.project, other.project), max(m.role, other.role), m.n+other.n, m.through+other.through
	if other.entry != (session.Entry{}) {
		m.entry = other.entry
	}
	if other.date.Length > 0 {
		m.date = other.date
	}
}

// token is a piece of the message. start and end count characters.
type token struct {
	meaning
	// set holds the same tags, for patterns.
	set        tagSet
	start, end int
	// spaced is set when a space comes before it.
	spaced bool
	// latin is set when it starts with a Latin letter or a digit.
	latin bool
}

// is reports whether the token plays any of the parts. A nil token plays none.
func (t *token) is(tags ...tag) bool {
	if t == nil {
		return false
	}
	for _, own := range t.tags {
		for _, wanted := range tags {
			// Names mostly differ in length or first letter, which spares the comparison.
			if len(own) == len(wanted) && own[0] == wanted[0] && own == wanted {
				return true
			}
		}
	}
	return false
}

// tokens is a run of tokens. Methods never change it.
type tokens []*token

// at returns nil outside the run, so that neighbours need no bounds check.
func (ts tokens) at(i int) *token {
	if i < 0 || i >= len(ts) {
		return nil
	}
	return ts[i]
}

func (ts tokens) last() *token { return ts.at(len(ts) - 1) }

func (ts tokens) index(tags ...tag) int {
	return slices.IndexFunc(ts, func(t *token) bool { return t.is(tags...) })
}

func (ts tokens) first(tags ...tag) *token { return ts.at(ts.index(tags...)) }

func (ts tokens) has(tags ...tag) bool { return ts.index(tags...) >= 0 }

// all reports whether every token plays one of the parts.
func (ts tokens) all(tags ...tag) bool {
	return !slices.ContainsFunc(ts, func(t *token) bool { return !t.is(tags...) })
}

func (ts tokens) only(tags ...tag) (found tokens) {
	for _, t := range ts {
		if t.is(tags...) {
			found = append(found, t)
		}
	}
	return found
}

func (ts tokens) without(tags ...tag) tokens {
	return slices.DeleteFunc(slices.Clone(ts), func(t *token) bool { return t.is(tags...) })
}

// before returns the tokens that come before t in the message.
func (ts tokens) before(t *token) tokens {
	if i := slices.IndexFunc(ts, func(own *token) bool { return own.start >= t.start }); i >= 0 {
		return ts[:i]
	}
	return ts
}

// cut returns the run without ts[from:to].
func (ts tokens) cut(from, to int) tokens { return slices.Concat(ts[:from], ts[to:]) }

// trim drops tokens that play one of the parts from both ends.
func (ts tokens) trim(tags ...tag) tokens {
	for ts.at(0).is(tags...) {
		ts = ts[1:]
	}
	for ts.last().is(tags...) {
		ts = ts[:len(ts)-1]
	}
	return ts
}

// glue is the parts that hold a clause together and ask for nothing.
var glue = []tag{
	"polite", "remember", "want", "can", "me", "you", "we", "de", "le", "ba", "det", "several", "and", "or", "to", "for", "at",
	"is", "that", "only", "suffice", "yes", "again", "let", "ma", "inside", "direct", "lasting", "greeting", "have", tagColon,
}

// idle reports whether nothing but glue, or one of these parts, is left.
func (ts tokens) idle(also ...tag) bool {
	return !slices.ContainsFunc(ts, func(t *token) bool { return !t.is(also...) && !t.is(glue...) })
}
