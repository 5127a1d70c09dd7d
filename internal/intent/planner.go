// Package intent works out what a message asks for, and what of it was not understood.
//
// The rules cut a message into tokens and clauses, and match each clause against
// the operations and fields that package action declares. Every word ends up
// read, harmless or unread. A model may read what the rules left, and both
// readers give a [Reading]. The package is pure, and its vocabulary is data.
package intent

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/text/fold"
	"larkgate/render/phrase"
)

// Planner reads messages. It is safe for concurrent use.
type Planner struct {
	*grammar
	directory atomic.Pointer[directory]
	// titles holds a *titles for each project.ID.
	titles sync.Map
}

// NewPlanner returns a planner that knows the built-in vocabulary and these additions.
func NewPlanner(extra ...Vocabulary) (*Planner, error) {
	g, err := newGrammar(extra)
	if err != nil {
		return nil, err
	}
	return &Planner{grammar: g}, nil
}

// Read reads a message by the rules, and decides its boundary.
func (p *Planner) Read(in Input) Reading {
	r, reading := p.read(p.withQuote(in))
	return r.withLessons(reading)
}

func (p *Planner) read(in Input) (*reader, Reading) {
	r := p.newReader(in)
	reading, ok := r.shortReply()
	if !ok {
		reading = p.restAsArgument(in, r.readClauses())
		if len(in.open()) > 0 {
			reading = p.newReader(in).answer(reading)
		}
	}
	reading.Lang, reading.refused = r.language(), r.refused
	if id := r.likelyProject(); reading.Project == 0 && in.Projects.Project(id) != nil {
		reading.Project = id
	}
	reading.bound(in)
	return r, reading
}

func (p *Planner) newReader(in Input) *reader {
	r := &reader{planner: p, lexer: &lexer{grammar: p.grammar, in: &in, text: []rune(in.Text), folded: []rune(fold.String(in.Text))}}
	r.tries = []*trie{localNames(in), p.words, p.directoryOf(in.People).names}
	for _, library := range in.Projects {
		index := p.titlesOf(library)
		r.titles, r.tries = append(r.titles, index), append(r.tries, index.names)
	}
	if len(in.Lessons) > 0 {
		r.tries = append(r.tries, taughtWords(in.Lessons))
	}
	r.operations = slices.Concat(r.offerTools(), p.operations)
	r.all = r.run()
	r.clauses = split(r.all)
	r.describeItems()
	return r
}

func (p *Planner) directoryOf(people *chat.People) *directory {
	d := p.directory.Load()
	if d == nil || d.people != people {
		d = newDirectory(people)
		p.directory.Store(d)
	}
	return d
}

func (p *Planner) titlesOf(library *project.Library) *titles {
	if len(library.Items) == 0 {
		return titlesOf(library, nil)
	}
	stored, _ := p.titles.Load(library.ID)
	index, _ := stored.(*titles)
	if index == nil || index.library != library {
		index = titlesOf(library, index)
		p.titles.Store(library.ID, index)
	}
	return index
}

// withQuote puts the quoted message's item in focus, if it names just one.
func (p *Planner) withQuote(in Input) Input {
	movedOn := in.QuoteIsRoot && (in.Pending.Focus != "" || len(in.Draft) > 0)
	if in.Quote == "" || movedOn {
		return in
	}
	var ids []project.ItemID
	for _, t := range p.newReader(in.saying(in.Quote)).all.only("item") {
		ids = append(ids, t.items...)
	}
	slices.Sort(ids)
	if len(slices.Compact(ids)) == 1 {
		in.Pending.Focus, in.Draft = ids[0], nil
	}
	return in
}

// language goes by the vocabulary before any colon, since names and titles
// are often in the other language.
func (r *reader) language() phrase.Lang {
	head := r.all
	if colon := r.all.first("colon"); colon != nil {
		head = r.all.before(colon)
	}
	for _, ts := range []tokens{head.without("word"), r.all} {
		words := ts.without("item", "plan", "person", "named_project", "quoted", "url", "number", "bullet", "particle")
		han := len(words.where(func(t *token) bool { return r.folded[t.start] >= 0x4e00 && r.folded[t.start] <= 0x9fff }))
		latin := words.where(func(t *token) bool { return t.latin && r.folded[t.start] > '9' })
		command := latin.has("close", "undo", "approve", "delete", "look", "wrap_up", "halt", "cancel", "reject", "confirm", "summarise")
		switch {
		case han > 0 && 3*han >= len(latin):
			return phrase.Chinese
		case len(latin) > 1, han == 0 && command, han == 0 && r.in.Lang == "" && latin.has("greeting", "help", "thanks", "stand_up", "weekly", "burn_down"):
			return phrase.English
		}
	}
	return cmp.Or(r.in.Lang, phrase.Chinese)
}

// Points reports whether the message has a word that may stand for something outside it: 这个, "it", "why".
func (p *Planner) Points(in Input) bool {
	return p.newReader(in).all.has("it", "that", "matter", "turn_into", "why", "diagnose", "these", "upward", "talk_noun", "shown_noun", "notes_noun", "summarise")
}
