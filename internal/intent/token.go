package intent

import (
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/dates"
	"larkgate/internal/intent/tag"
	"larkgate/internal/project"
	"larkgate/session"
)

// meaning is every way that a piece of text can be read. Context picks one.
type meaning struct {
	tags tag.Mask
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

func (m *meaning) merge(other meaning) {
	m.tags.Join(&other.tags)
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
	start, end int
	// spaced is set when a space comes before it.
	spaced bool
	// latin is set when it starts with a Latin letter or a digit.
	latin bool
}

// is reports whether the token plays any of the parts. A nil token plays none.
func (t *token) is(tags ...tag.Tag) bool {
	if t == nil {
		return false
	}
	for _, wanted := range tags {
		if t.tags.Has(wanted) {
			return true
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

func (ts tokens) index(tags ...tag.Tag) int {
	for i, t := range ts {
		if t.is(tags...) {
			return i
		}
	}
	return -1
}

func (ts tokens) first(tags ...tag.Tag) *token { return ts.at(ts.index(tags...)) }

func (ts tokens) has(tags ...tag.Tag) bool { return ts.index(tags...) >= 0 }

// all reports whether every token plays one of the parts.
func (ts tokens) all(tags ...tag.Tag) bool {
	return !slices.ContainsFunc(ts, func(t *token) bool { return !t.is(tags...) })
}

func (ts tokens) only(tags ...tag.Tag) (found tokens) {
	for _, t := range ts {
		if t.is(tags...) {
			found = append(found, t)
		}
	}
	return found
}

// without may return the run itself.
func (ts tokens) without(tags ...tag.Tag) tokens {
	if !ts.has(tags...) {
		return slices.Clip(ts)
	}
	return slices.DeleteFunc(slices.Clone(ts), func(t *token) bool { return t.is(tags...) })
}

// tags returns every part that any of the tokens plays.
func (ts tokens) tags() (all tag.Mask) {
	for _, t := range ts {
		all.Join(&t.tags)
	}
	return all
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
func (ts tokens) trim(tags ...tag.Tag) tokens {
	for ts.at(0).is(tags...) {
		ts = ts[1:]
	}
	for ts.last().is(tags...) {
		ts = ts[:len(ts)-1]
	}
	return ts
}

// glue is the parts that hold a clause together and ask for nothing.
var glue = []tag.Tag{
	tag.Polite, tag.Remember, tag.Want, tag.Can, tag.Me, tag.You, tag.We, tag.De, tag.Le, tag.Ba, tag.Det, tag.Several, tag.And, tag.Or, tag.To, tag.For, tag.At,
	tag.Is, tag.That, tag.Only, tag.Suffice, tag.Yes, tag.Again, tag.Let, tag.Ma, tag.Inside, tag.Direct, tag.Lasting, tag.Greeting, tag.Have, tag.Colon,
}

// idle reports whether nothing but glue, or one of these parts, is left.
func (ts tokens) idle(also ...tag.Tag) bool {
	return !slices.ContainsFunc(ts, func(t *token) bool { return !t.is(also...) && !t.is(glue...) })
}
