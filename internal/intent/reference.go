package intent

import (
	"slices"
	"time"
	"unicode/utf8"

	"larkgate/internal/action"
	"larkgate/internal/fold"
	"larkgate/internal/intent/tag"
	"larkgate/internal/project"
	"larkgate/session"
)

// ClockSkew is how far Feishu's clock and ours may differ when deciding
// whether something was shown before a message was written.
const ClockSkew = 2 * time.Second

// maxOptions is the most answers that a question offers.
const maxOptions = 5

// reference is what some words point at: a stored item, a recommended signal
// source, the result of an earlier part, or else a doubt.
type reference struct {
	item      *project.Item
	candidate *session.Entry
	from      *part
	doubt     session.Question
}

func (r reference) kind() project.Kind {
	switch {
	case r.item != nil:
		return r.item.Kind
	case r.from != nil:
		return r.from.Operation.Spec().Acts
	}
	return ""
}

func kindOf(ts tokens) project.Kind {
	switch noun := ts.first(tag.Task, tag.Requirement, tag.Source); {
	case noun.is(tag.Task):
		return project.Task
	case noun.is(tag.Requirement):
		return project.Requirement
	case noun.is(tag.Source):
		return project.Source
	}
	return ""
}

// referencesIn resolves the items that the tokens name, and returns the other tokens.
func (p *parser) referencesIn(ts tokens) (refs []reference, rest tokens) {
	if ts.has(tag.Except) && ts.has(tag.Item) {
		return []reference{{doubt: session.Question{About: session.WhichItem}}}, ts.without(tag.Except, tag.Item, tag.Task, tag.De, tag.Ba, tag.Word)
	}
	for i, t := range ts {
		switch {
		case t.is(tag.Item):
			refs = append(refs, p.choose(t.items, p.value(t)))
		case t.is(tag.Candidate):
			refs = append(refs, reference{candidate: &t.entry})
		case t.is(tag.Ordinal) && !ts.at(i-1).is(tag.Postpone, tag.To, tag.By, tag.DueField):
			for n := t.n; n <= max(t.n, t.through) && (n == t.n || t.n > 0); n++ {
				refs = append(refs, p.entry(n, p.value(t)))
			}
		case t.is(tag.It):
		default:
			rest = append(rest, t)
		}
	}
	if len(refs) == 0 {
		refs, rest = p.described(rest)
	}
	if len(refs) == 0 && (ts.has(tag.It) || pointsAt(ts)) {
		refs = p.implied()
	}
	if len(refs) > 1 {
		rest = rest.without(tag.And)
	}
	if len(refs) > 0 {
		rest = rest.without(tag.That, tag.De, tag.Ba, tag.Requirement, tag.Source)
		rest = slices.DeleteFunc(slices.Clone(rest), func(t *token) bool { return t.is(tag.Task) && !t.is(tag.Todo) })
	}
	return refs, rest
}

// pointsAt reports whether the tokens say "this task" or "把这个…".
func pointsAt(ts tokens) bool {
	i := ts.index(tag.That)
	next := ts.at(i + 1)
	return i >= 0 && (next.is(tag.Task, tag.Requirement, tag.Source, tag.Delete, tag.De) || next.is(amending...))
}

// implied returns what a clause is about when it does not say: what the
// message named last, else what the bot showed last.
func (p *parser) implied() []reference {
	if len(p.focus) > 0 {
		return p.focus
	}
	if item := p.quotedItem(); item != nil {
		return []reference{{item: item}}
	}
	if item := p.in.Shelf.Item(p.in.Pending.Focus); item != nil {
		return []reference{{item: item}}
	}
	if len(p.in.Pending.Shown.Entries) == 1 {
		return []reference{p.entry(p.in.Pending.Shown.First, "")}
	}
	return []reference{{doubt: session.Question{About: session.WhichItem}}}
}

// quotedItem returns the one item whose ID stands in the message's first quotation.
func (p *parser) quotedItem() *project.Item {
	quote := p.first(tag.Quoted)
	if quote == nil || quote.end-quote.start > action.MaxTitle || p.has(tag.Create) {
		return nil
	}
	if named := p.within(quote).all.only(tag.Item).without(tag.Title); len(named) == 1 {
		return p.in.Shelf.Item(named[0].items[0])
	}
	return nil
}

// entry resolves an ordinal against the list last shown, if the person could
// have seen that list when they wrote.
func (p *parser) entry(n int, words string) reference {
	shown := p.in.Pending.Shown
	i := n - shown.First
	if n < 0 {
		i = len(shown.Entries) + n
	}
	if i < 0 || i >= len(shown.Entries) || shown.At.After(p.in.WrittenAt.Add(ClockSkew)) {
		return reference{doubt: session.Question{About: session.NoSuchEntry, Words: words}}
	}
	if entry := shown.Entries[i]; entry.Candidate != "" {
		return reference{candidate: &entry}
	}
	return p.choose([]project.ItemID{shown.Entries[i].Item}, string(shown.Entries[i].Item))
}

// choose picks among the items that share a name, preferring the project in hand.
func (p *parser) choose(ids []project.ItemID, words string) reference {
	var items, here []*project.Item
	home := p.likelyProject()
	for _, id := range ids {
		if item := p.in.Shelf.Item(id); item != nil {
			if items = append(items, item); item.Project == home {
				here = append(here, item)
			}
		}
	}
	if len(here) > 0 {
		items = here
	}
	switch len(items) {
	case 0:
		return reference{doubt: session.Question{About: session.UnknownItem, Words: words}}
	case 1:
		return reference{item: items[0]}
	}
	doubt := session.Question{About: session.WhichItem, Words: words}
	for _, item := range items[:min(len(items), maxOptions)] {
		doubt.Options = append(doubt.Options, session.Option{Label: item.Label(), Says: string(item.ID)})
	}
	return reference{doubt: doubt}
}

// described finds an item from part of its title: "看板那个任务". Words that
// are not marked as naming an item must match at greater length.
func (p *parser) described(ts tokens) ([]reference, tokens) {
	for from := 0; from < len(ts); from++ {
		if !ts[from].is(tag.Word, tag.Quoted, tag.SignalLike) && !withinWord(ts, from) {
			continue
		}
		to := from + 1
		for ts.at(to).is(tag.Word, tag.SignalLike, tag.Run, tag.Advice, tag.Review, tag.Overdue) && !ts.at(to).is(tag.Postpone) || withinWord(ts, to) {
			to++
		}
		words := ts[from:to]
		after := ts[to:].trim(tag.De)
		marked := words[0].is(tag.Quoted) || after.at(0).is(tag.That, tag.Task, tag.Requirement, tag.Source) ||
			ts.at(from-1).is(tag.That, tag.Task, tag.Requirement, tag.Source) || p.has(tag.Matter) && p.first(tag.Matter).start == words.last().end
		if ids := p.search(fold.String(p.words(words)), kindOf(ts), marked); len(ids) > 0 {
			return []reference{p.choose(ids, p.words(words))}, ts.cut(from, to)
		}
		if p.searches++; after.at(0).is(tag.That) && after.at(1).is(tag.Task, tag.Requirement, tag.Source) {
			return []reference{{doubt: session.Question{About: session.UnknownItem, Words: p.words(words)}}}, ts.cut(from, to)
		}
		from = to
	}
	return nil, ts
}

// withinWord reports whether a one-character word is only the start of an
// unknown one, as 分 is in 分组.
func withinWord(ts tokens, i int) bool {
	t, next := ts.at(i), ts.at(i+1)
	return next.is(tag.Word) && next.start == t.end && t.end-t.start == 1 && !t.is(glue...) && !t.is(tag.Delete, tag.Set, tag.Neg, tag.Not, tag.Look)
}

// maxSearches bounds how often one message scans the titles.
const maxSearches = 12

// search lists the items whose titles hold the words or, failing that, most of them.
func (p *parser) search(words string, kind project.Kind, marked bool) []project.ItemID {
	pieces := fold.Fragments(words)
	enough := len(pieces) >= 3 || len(pieces) == 2 && words[0] < utf8.RuneSelf
	if len(pieces) == 0 || !marked && !enough || p.searches >= maxSearches {
		return nil
	}
	var ids []project.ItemID
	best := max((len(pieces)*3+4)/5, 1) // three fifths, rounded up
	for _, library := range p.in.Shelf {
		for i, key := range library.Keys {
			if kind != "" && library.Items[i].Kind != kind {
				continue
			}
			score := 0
			for j, piece := range pieces {
				if score+len(pieces)-j < best {
					break
				}
				if fold.Contains(key, piece) {
					score++
				}
			}
			if score > best {
				best, ids = score, nil
			}
			if score == best {
				ids = append(ids, library.Items[i].ID)
			}
		}
	}
	return ids
}
