// Package intent works out what a message asks for. It is a small grammar:
// fold the text, cut it into tokens and clauses, protect titles and quotes,
// find each clause's act, object and negation, and fill the slots against the
// workspace. It is pure, and its vocabulary is data.
package intent

import (
	"slices"
	"sync/atomic"
	"time"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/fold"
	"larkgate/internal/intent/tag"
	"larkgate/internal/phrase"
	"larkgate/internal/project"
	"larkgate/session"
)

// Input is a message with all that is needed to understand it.
type Input struct {
	// Text shows each mention as "@" and the person's name.
	Text     string
	Mentions []Mention
	// Quote is the text of the message replied to. It can say what "this" is, and requests nothing.
	Quote   string
	Speaker project.PersonID
	// Now is in the workspace's time zone.
	Now, WrittenAt time.Time
	// Lang is used when the message itself shows no language.
	Lang phrase.Lang

	People *project.People
	// Shelf holds the only projects that exist, as far as the speaker knows.
	Shelf project.Shelf
	// Group is the chat, unless it is a direct one, and ChatProject the project it is bound to.
	Group       project.ChatID
	ChatProject project.ID
	// Offers are the team's own tools.
	Offers []action.Offer

	Pending session.Expectation
	// Draft holds the steps of the previous request, if its draft is still live.
	Draft []action.Step
	// Standing is the speaker's lasting limit in this conversation.
	Standing boundary.Limits
	// Ceiling caps the message whatever it says, as when it arrives late.
	Ceiling boundary.Level
}

// Mention is a person picked in Feishu's own list.
type Mention struct {
	Name   string
	Person project.PersonID
}

// Planner reads messages. It is safe for concurrent use.
type Planner struct {
	*grammar
	directory atomic.Pointer[directory]
}

// NewPlanner returns a planner that knows the built-in vocabulary and these additions.
func NewPlanner(extra ...Vocabulary) (*Planner, error) {
	g, err := newGrammar(extra)
	if err != nil {
		return nil, err
	}
	return &Planner{grammar: g}, nil
}

func (p *Planner) directoryOf(people *project.People) *directory {
	d := p.directory.Load()
	if d == nil || d.people != people {
		d = newDirectory(people)
		p.directory.Store(d)
	}
	return d
}

// Plan recognises what the message asks for, and decides its boundary.
func (p *Planner) Plan(in Input) Bundle {
	ps := p.newParser(p.withQuote(in))
	b, ok := ps.wholeMessage()
	if !ok {
		b = ps.parse()
	}
	b.Lang = ps.language()
	if id := ps.likelyProject(); b.Project == 0 && in.Shelf.Project(id) != nil {
		b.Project = id
	}
	ps.markOpen(&b)
	b.bound(in)
	ps.settleDraft(&b)
	return b
}

// withQuote puts the quoted message's item in focus, if it names just one.
func (p *Planner) withQuote(in Input) Input {
	if in.Quote == "" {
		return in
	}
	quoted := in
	quoted.Text = in.Quote
	var ids []project.ItemID
	for _, t := range p.newParser(quoted).all.only(tag.Item) {
		ids = append(ids, t.items...)
	}
	if slices.Sort(ids); len(slices.Compact(ids)) == 1 {
		in.Pending.Focus, in.Draft = ids[0], nil
	}
	return in
}

// language goes by the vocabulary before any title, since names and titles
// are often in the other language.
func (p *parser) language() phrase.Lang {
	for _, ts := range []tokens{p.beforeColon().without(tag.Word), p.all} {
		han, latin := 0, 0
		for _, t := range ts.without(tag.Item, tag.Plan, tag.Person, tag.NamedProject, tag.Quoted, tag.URL, tag.Number, tag.Bullet, tag.Particle) {
			if r := p.folded[t.start]; r >= 0x4e00 && r <= 0x9fff {
				han++
			} else if fold.IsLatin(r) && r > '9' {
				latin++
			}
		}
		switch {
		case han > 0 && 3*han >= latin:
			return phrase.Chinese
		case latin > 1, latin == 1 && han == 0 && ts.has(tag.Close, tag.Undo, tag.Approve, tag.Delete, tag.Look, tag.WrapUp, tag.Halt, tag.Cancel, tag.Reject, tag.Confirm):
			return phrase.English
		}
	}
	if p.in.Lang == "" && p.has(tag.Greeting, tag.Help, tag.Thanks) && fold.IsLatin(p.folded[p.all[0].start]) {
		return phrase.English
	}
	if p.in.Lang == "" {
		return phrase.Chinese
	}
	return p.in.Lang
}

func (p *parser) beforeColon() tokens {
	if i := p.all.index(tag.Colon); i > 0 {
		return p.all[:i]
	}
	return p.all
}
