package intent

import (
	"slices"
	"strings"
	"unicode/utf8"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/intent/tag"
)

// opening is the start of a request to make something: "建个任务", "add a source".
type opening struct {
	operation action.Code
	verb      *token
	// end is the index of the first token after it.
	end int
	// material describes the thing within the opening: "加一个〈补跑对照组〉的任务".
	material tokens
	count    int
	// elided is set when the noun is left out.
	elided bool
}

// head returns the tokens that may hold cues, negation and attributes.
func (o opening) head(ts tokens) tokens {
	return slices.DeleteFunc(slices.Clone(ts[:o.end]), func(t *token) bool { return slices.Contains(o.material, t) })
}

func creates(noun *token) action.Code {
	switch {
	case noun.is(tag.Task):
		return action.TaskCreate
	case noun.is(tag.Requirement):
		return action.RequirementCreate
	case noun.is(tag.Source):
		return action.SourceOnboard
	}
	return action.ProjectCreate
}

var articles = []tag.Tag{tag.Det, tag.New, tag.Several, tag.Le, tag.De, tag.TurnInto, tag.To, tag.For, tag.Draft, tag.That, tag.Number}

// openingIn finds the first opening, with its noun if it has one.
func (p *parser) openingIn(ts tokens) (opening, bool) {
	for j, noun := range ts {
		if noun.is(tag.Colon) && ts[:j].has(fields...) {
			break
		}
		next := ts.at(j + 1)
		if !noun.is(nouns...) || next.is(tag.Item) && !next.is(tag.Title) || next.is(tag.Listing, tag.Progress) ||
			next.is(tag.De) && !ts[j:].has(tag.Draft) && !ts[j:].has(fields...) && j > 0 && ts[j-1].is(tag.Create) ||
			noun.is(tag.Project) && ts[j+1:min(j+4, len(ts))].has(tag.Task, tag.Requirement) && !next.is(tag.Colon, tag.Named) {
			continue
		}
		if o, ok := p.openingAt(ts, j); ok {
			return o, true
		}
	}
	return p.elidedOpening(ts)
}

func (p *parser) openingAt(ts tokens, j int) (opening, bool) {
	noun := ts[j]
	o := opening{operation: creates(noun), end: j + 1}
	if v := p.verbBefore(ts, j); v >= 0 {
		o.verb, o.material = ts[v], ts[v+1:j]
		if count := o.material.at(0); count.is(tag.Number) {
			o.count = count.n
		}
		if o.material = p.describing(o.material); len(o.material) == 0 {
			o.material = p.fronted(ts[:v], ts[v].is(tag.TurnInto) || ts[v+1:j].has(tag.TurnInto))
		}
		return o, o.operation != action.ProjectCreate || !ts[v+1:j].has(tag.Person, tag.That) && !ts[v].is(tag.TurnInto)
	}

	before, after := ts[:j].without(tag.NamedProject, tag.Project, tag.For, tag.At, tag.Inside, tag.Person), ts[j+1:]
	switch v := after.index(tag.Create, tag.Connect); {
	case noun.is(tag.Project) && !ts.at(j-1).is(tag.New):
	case ts.at(j-1).is(tag.New) && before.idle(tag.New, tag.Draft, tag.Number) && !after.at(0).is(tag.Question, tag.De) && (!after.last().is(tag.Le) || after.has(tag.Colon) || after[0].spaced),
		ts.at(j-1).is(tag.New) && before.has(tag.Have) && after.at(0).is(tag.Colon) && !after.has(tag.Item, tag.Question),
		j == 0 && p.heads(noun, after),
		j == 0 && after.at(0).is(tag.Is, tag.Named) && len(after) > 1 && !after.has(tag.Question, tag.Item) && p.mentioned(tag.Draft, noun) && p.lastWrite() == nil,
		len(after) == 1 && after[0].is(tag.Quoted) && !after[0].is(tag.Item) && p.mentioned(tag.CreateAlone, noun) && p.lastWrite() == nil,
		before.idle(tag.Number) && after.trim(tag.Polite).at(0).is(tag.Colon) && !after.at(1).is(tag.Item):
		if o.verb = noun; before.has(tag.Number) {
			o.count = before.first(tag.Number).n
		}
		return o, true
	case after.at(0).is(tag.Quoted) && !after[0].is(tag.Item) && v > 0 && after[1:v].idle(tag.Neg):
		o.verb, o.end, o.material = after[v], j+v+2, after[:1] // "需求「…」直接建"
		return o, true
	case j == 1 && ts[0].is(tag.Det) && p.lastWrite() != nil && p.lastWrite().Operation.Makes() && len(after) > 0:
		o.verb = noun // "…plus a task “…”"
		return o, true
	case v >= 0 && v <= 2 && after[:v].all(tag.Neg, tag.Not, tag.Polite, tag.Direct, tag.Want) && !after[v].is(tag.CreateWeak) && !before.has(tag.Item, tag.Question) &&
		(v > 0 || after[v+1:].trim(tag.Le).at(0).is(tag.Colon) || after.at(v+1).is(tag.Det) && after[v+2:].trim(tag.Colon).index(fields...) != 0):
		o.verb, o.end = after[v], j+v+2 // the noun comes first: "需求先别提"
		return o, true
	}
	return o, false
}

// heads reports whether a noun, with any attributes, is a heading for a title: "todo for me: …".
func (p *parser) heads(noun *token, after tokens) bool {
	colon := after.index(tag.Colon)
	plural := p.folded[noun.end-1] == 's'
	return colon > 0 && !plural && !after.has(tag.Item, tag.Question) && !p.has(tag.QuestionMark) && p.explained(after[:colon].without(tag.Number), false)
}

// verbBefore returns the index of the verb that makes the noun at j, or -1.
func (p *parser) verbBefore(ts tokens, j int) int {
	found := -1
	for v := j - 1; v >= 0 && j-v <= 14; v-- {
		t, next := ts[v], ts[v+1]
		if t.is(tag.Colon, tag.Question) || t.is(tag.Item) && !t.is(tag.Title) && !next.is(tag.De) || t.is(fields...) && v >= j-2 {
			break
		}
		counted := next.is(tag.Det, tag.New, tag.Several, tag.Number)
		switch {
		case next.is(tag.De):
		case t.is(tag.Connect) && ts[j].is(tag.Source),
			t.is(tag.Create) && (counted || next.is(tag.Le, tag.For, tag.Person) && ts[v+1:j].has(tag.Det)),
			t.is(tag.Create) && !t.is(tag.CreateWeak) && (v == j-1 || v == j-2 && next.is(tag.That) && next.latin && p.has(tag.Colon) || t.is(tag.CreateAlone) || ts[v+1:j].has(tag.TurnInto)):
			if counted || v == 0 {
				return v
			}
			found = v
		case t.is(tag.TurnInto) && found < 0 && ts[v+1:j].all(tag.Det, tag.New) && !ts[j].is(tag.Todo):
			found = v
		}
	}
	return found
}

// describing trims what stands between a verb and its noun down to the description.
func (p *parser) describing(ts tokens) tokens {
	if ts = ts.trim(articles...); p.onlyAttributes(ts, true) || ts.all(targets...) && !ts.has(tag.Title) {
		return nil
	}
	return ts
}

// fronted returns a description that comes before the verb: "把X记成任务", "X这事建个任务".
func (p *parser) fronted(ts tokens, transforms bool) tokens {
	if i := ts.index(tag.Ba, tag.For); i >= 0 {
		ts = ts[i+1:]
	} else if matter := p.first(tag.Matter); !transforms && (matter == nil || len(ts) == 0 || matter.start != ts.last().end) {
		return nil
	}
	_, ts = p.cuesIn(ts)
	ts = ts.trim(tag.Direct, tag.Polite, tag.That, tag.Again, tag.Create, tag.De, tag.Want, tag.Me)
	if !ts.has(tag.Word, tag.Quoted, tag.Title, tag.URL, tag.SignalLike) || len(ts) == 1 && p.looksLikeName(ts[0]) || ts.has(tag.NamedProject) || ts[0].is(tag.Person) {
		return nil
	}
	return ts
}

// elidedOpening finds an opening with no noun: "建一个：…", "接入Jenkins告警", "安排小陈…".
func (p *parser) elidedOpening(ts tokens) (opening, bool) {
	for v, t := range ts {
		after := ts[v+1:]
		o := opening{verb: t, end: v + 1, elided: true}
		if after.at(0).is(tag.Det) {
			o.end++
		}
		switch {
		case t.is(tag.Colon):
			return o, false
		case after.at(0).is(tag.De) || ts[:v].has(tag.Ordinal, tag.Candidate) || after.at(0).is(tag.Ordinal, tag.Candidate, tag.It):
		case ts[:v].has(tag.It) && len(p.focus) > 0 && p.focus[0].candidate != nil: // "第二个不错，按它接入"
		case t.is(tag.ConnectAlone), t.is(tag.Connect) && (ts.has(tag.SignalLike, tag.URL) || p.mentioned(tag.Source, t) && after.at(0).is(tag.Det)):
			o.operation, o.material = action.SourceOnboard, p.fronted(ts[:v], false)
			return o, !after.trim(tag.Det).at(0).is(tag.Ordinal, tag.Candidate, tag.It)
		case t.is(tag.CreateAlone) && !ts.has(tag.Draft) && (after.idle() || after.trim(tag.Det).at(0).is(tag.Colon, tag.Quoted, tag.Named)),
			t.is(tag.CreateAlone) && after.at(0).is(tag.Det) && p.lastWrite() != nil && p.lastWrite().Operation.Makes(),
			t.is(tag.Create) && !t.is(tag.CreateWeak) && !ts.has(tag.Draft) && ts[:v].idle() && after.trim(tag.Det).at(0).is(tag.Colon):
			o.operation = p.impliedCreation(t)
			return o, true
		case after.at(0).is(tag.Person) && after.has(tag.Word) && !ts.has(targets...) && p.delegates(t, ts):
			o.operation, o.end = action.TaskCreate, v+2
			return o, true
		}
	}
	return opening{}, false
}

// delegates reports whether a verb before a name gives that person work:
// "安排小陈…", or "让小王…" with a day.
func (p *parser) delegates(verb *token, ts tokens) bool {
	return verb.is(tag.Arrange) || verb.is(tag.Let) && ts.has(tag.Date) && !ts.has(tag.Question, tag.Review, tag.Confirm, tag.Neg) && len(p.parts) == 0 && !p.has(tag.Item)
}

func (p *parser) mentioned(noun tag.Tag, before *token) bool {
	t := p.first(noun)
	return t != nil && t.start < before.start
}

// impliedCreation is what "建一个" makes: the kind last spoken of, else a task.
func (p *parser) impliedCreation(verb *token) action.Code {
	for _, t := range slices.Backward(p.all) {
		if t.start < verb.start && t.is(tag.Task, tag.Requirement) {
			return creates(t)
		}
	}
	if last := p.in.Pending.Last; last != nil && len(last.Steps) == 1 && last.Steps[0].Operation.Makes() {
		return last.Steps[0].Operation
	}
	return action.TaskCreate
}

// creation is the request that an opening and its body make.
func (p *parser) creation(c clause, o opening, b body) *request {
	titled := len(b.title) > 0 || len(o.material) > 0
	r := &request{operation: o.operation, verb: o.verb, complete: titled || !o.elided, titled: titled}
	r.spare = p.attributesIn(o.head(c.ts).before(o.verb), false).rest
	r.add = func() {
		head := o.head(c.ts)
		if refs, _ := p.referencesIn(head.only(tag.Ordinal, tag.Candidate)); o.operation == action.SourceOnboard && len(refs) > 0 {
			p.onboard(refs)
			return
		}
		if p.noteProject(b.around); b.place != nil {
			p.nearlyNamed(b.place)
		}
		pt := p.lastWrite()
		restates := pt != nil && pt.Operation.Makes() && (!titled && (o.elided && o.operation == pt.Operation || o.verb.is(tag.TurnInto)) ||
			pt.awaiting != "" && pt.Operation == o.operation && !c.joined && c.lead != afterBullet)
		if !restates {
			pt = p.addPart(o.operation)
		}
		pt.Operation, pt.siblings = o.operation, max(o.count-1, 0)
		p.focus = []reference{{from: pt}}

		_, plain := p.cuesIn(head.without(tag.Polite))
		plain = plain.without(tag.Me) // "给我建个任务" names no assignee
		if o.verb.is(tag.Let) && o.elided {
			plain = plain[max(slices.Index(plain, o.verb), 0):]
		} else if v := slices.IndexFunc(plain, func(t *token) bool { return t.start >= o.verb.start }); v >= 0 {
			if plain[:v].has(tag.Item) && plain[:v].has(amending...) {
				p.leftovers = append(p.leftovers, p.words(plain[:v]))
			}
			pt.apply(p.attributesIn(plain[v:].without(nouns...).without(tag.New, tag.Create, tag.Connect), true))
			plain = plain[:v]
		}
		pt.apply(p.attributesIn(plain, false))
		_, around := p.cuesIn(b.around)
		pt.apply(p.attributesIn(around, true))
		if link := o.material.first(tag.URL); link != nil {
			pt.set(action.Evidence, p.value(link))
			o.material = o.material.without(tag.URL).trim(articles...)
		}
		p.title(pt, o, b)
		if i := head.index(tag.OnBehalf); i >= 0 && head.at(i+1).is(tag.Person) && pt.Operation == action.TaskCreate && pt.Slots[action.Assignee] == "" {
			p.name(pt, action.Assignee, head[i+1])
		}
		if first := p.all[0]; first.is(tag.Mention) && pt.Operation == action.TaskCreate && pt.Slots[action.Assignee] == "" {
			p.name(pt, action.Assignee, first) // a message that opens with someone's name is addressed to them
		}
	}
	return r
}

// title gives a new part its title, or leaves it waiting for one.
func (p *parser) title(pt *part, o opening, b body) {
	slot := pt.slotFor(action.Title)
	switch {
	case len(b.title) > 0:
		p.fill(pt, slot, b)
	case len(o.material) > 0:
		pt.set(slot, p.words(o.material))
	case pt.Slots[slot] == "" && p.in.Quote != "" && p.has(tag.It, tag.That):
		line, _, _ := strings.Cut(strings.TrimSpace(p.in.Quote), "\n")
		pt.set(slot, string([]rune(line)[:min(utf8.RuneCountInString(line), action.MaxTitle)]))
	case pt.Slots[slot] == "" && p.aside != nil && p.has(tag.Him) && pt.Operation == action.TaskCreate && p.aside.ts[0].is(tag.Person) && p.aside.ts.has(tag.Want):
		p.titleFromDuty(pt, *p.aside)
	case pt.Slots[slot] == "" && p.aside != nil && (o.verb.is(tag.TurnInto) || o.elided):
		ts := p.aside.ts
		if ts[0].is(tag.Mention) && len(ts) > 1 {
			ts = ts[1:] // the one addressed, who gets the task
		}
		n := p.leadingAttributes(ts)
		pt.apply(p.attributesIn(ts[:n], false))
		pt.set(slot, p.words(ts[n:]))
	}
	if pt.Slots[slot] == "" || len(b.title) == 0 && b.announced {
		pt.awaiting, pt.announced = slot, b.announced
	}
}

// titleFromDuty reads "小王周五前要把闪退修掉" as the task that is then asked for him.
func (p *parser) titleFromDuty(pt *part, c clause) {
	want := c.ts.index(tag.Want)
	if lead := p.attributesIn(c.ts[:want], true); lead.rest.idle() {
		pt.apply(lead)
		pt.set(action.Title, p.span(c.ts[want].end, c.end))
	}
}

// pickedCandidate reads "接第一个" and "把第一个整理成草稿" after a recommendation.
func (p *parser) pickedCandidate(refs []reference, ts tokens, found cues) *request {
	verb := ts.first(tag.Connect, tag.Create, tag.TurnInto, tag.Want)
	recommended := len(refs) > 0 && refs[0].candidate != nil
	asks := verb.is(tag.Connect, tag.TurnInto) || verb != nil && !ts.has(tag.Word) || found.has(boundary.WantDraft, boundary.GoAhead)
	// Under a limit, only naming one asks for no more than before.
	limited := p.in.Pending.Last != nil && p.in.Pending.Last.Limits.Said(boundary.ForbidDraft, boundary.AdviceOnly) && !p.has(tag.Draft, tag.Connect, tag.Go)
	switch {
	case recommended && (asks || ts.idle(tag.Make) && !limited):
	case len(refs) > 0 && refs[0].kind() == "" && ts.has(tag.ConnectAlone):
	default:
		return nil
	}
	return &request{operation: action.SourceOnboard, verb: verb, complete: true, spare: ts, add: func() { p.onboard(refs) }}
}

func (p *parser) onboard(refs []reference) {
	for _, ref := range refs {
		pt := p.addPart(action.SourceOnboard)
		if ref.candidate == nil {
			ref.doubt.Slot = action.Name
			pt.awaiting = action.Name
			if ref.doubt.About != "" {
				pt.doubts = append(pt.doubts, ref.doubt)
			}
			continue
		}
		pt.set(action.Name, ref.candidate.Candidate)
		if pt.Project == 0 {
			pt.Project = ref.candidate.Project
		}
	}
}
