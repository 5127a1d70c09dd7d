package intent

import (
	"slices"
	"strings"
	"unicode/utf8"

	"larkgate/boundary"
	"larkgate/internal/action"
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
	case noun.is("task"):
		return action.TaskCreate
	case noun.is("requirement"):
		return action.RequirementCreate
	case noun.is("source"):
		return action.SourceOnboard
	}
	return action.ProjectCreate
}

var articles = []tag{"det", "new", "several", "le", "de", "turn_into", "to", "for", "draft", "that", tagNumber}

// openingIn finds the first opening, with its noun if it has one.
func (p *parser) openingIn(ts tokens) (opening, bool) {
	for j, noun := range ts {
		if noun.is(tagColon) && ts[:j].has(fields...) {
			break
		}
		next := ts.at(j + 1)
		if !noun.is(nouns...) || next.is(tagItem) && !next.is(tagTitle) || next.is("listing", "progress") ||
			next.is("de") && !ts[j:].has("draft") && !ts[j:].has(fields...) && j > 0 && ts[j-1].is("create") ||
			noun.is("project") && ts[j+1:min(j+4, len(ts))].has("task", "requirement") && !next.is(tagColon, "named") {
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
		if count := o.material.at(0); count.is(tagNumber) {
			o.count = count.n
		}
		if o.material = p.describing(o.material); len(o.material) == 0 {
			o.material = p.fronted(ts[:v], ts[v].is("turn_into") || ts[v+1:j].has("turn_into"))
		}
		return o, o.operation != action.ProjectCreate || !ts[v+1:j].has(tagPerson, "that") && !ts[v].is("turn_into")
	}

	before, after := ts[:j].without(tagProject, "project", "for", "at", "inside", tagPerson), ts[j+1:]
	switch v := after.index("create", "connect"); {
	case noun.is("project") && !ts.at(j-1).is("new"):
	case ts.at(j-1).is("new") && before.idle("new", "draft", tagNumber) && !after.at(0).is("question", "de") && (!after.last().is("le") || after.has(tagColon) || after[0].spaced),
		ts.at(j-1).is("new") && before.has("have") && after.at(0).is(tagColon) && !after.has(tagItem, "question"),
		j == 0 && p.heads(noun, after),
		j == 0 && after.at(0).is("is", "named") && len(after) > 1 && !after.has("question", tagItem) && p.mentioned("draft", noun) && p.lastWrite() == nil,
		len(after) == 1 && after[0].is(tagQuoted) && !after[0].is(tagItem) && p.mentioned("create_alone", noun) && p.lastWrite() == nil,
		before.idle(tagNumber) && after.trim("polite").at(0).is(tagColon) && !after.at(1).is(tagItem):
		if o.verb = noun; before.has(tagNumber) {
			o.count = before.first(tagNumber).n
		}
		return o, true
	case after.at(0).is(tagQuoted) && !after[0].is(tagItem) && v > 0 && after[1:v].idle("neg"):
		o.verb, o.end, o.material = after[v], j+v+2, after[:1] // "需求「…」直接建"
		return o, true
	case j == 1 && ts[0].is("det") && p.lastWrite() != nil && p.lastWrite().Operation.Makes() && len(after) > 0:
		o.verb = noun // "…plus a task “…”"
		return o, true
	case v >= 0 && v <= 2 && after[:v].all("neg", "not", "polite", "direct", "want") && !after[v].is("create_weak") && !before.has(tagItem, "question") &&
		(v > 0 || after[v+1:].trim("le").at(0).is(tagColon) || after.at(v+1).is("det") && after[v+2:].trim(tagColon).index(fields...) != 0):
		o.verb, o.end = after[v], j+v+2 // the noun comes first: "需求先别提"
		return o, true
	}
	return o, false
}

// heads reports whether a noun, with any attributes, is a heading for a title: "todo for me: …".
func (p *parser) heads(noun *token, after tokens) bool {
	colon := after.index(tagColon)
	plural := p.folded[noun.end-1] == 's'
	return colon > 0 && !plural && !after.has(tagItem, "question") && !p.has(tagAsks) && p.explained(after[:colon].without(tagNumber), false)
}

// verbBefore returns the index of the verb that makes the noun at j, or -1.
func (p *parser) verbBefore(ts tokens, j int) int {
	found := -1
	for v := j - 1; v >= 0 && j-v <= 14; v-- {
		t, next := ts[v], ts[v+1]
		if t.is(tagColon, "question") || t.is(tagItem) && !t.is(tagTitle) && !next.is("de") || t.is(fields...) && v >= j-2 {
			break
		}
		counted := next.is("det", "new", "several", tagNumber)
		switch {
		case next.is("de"):
		case t.is("connect") && ts[j].is("source"),
			t.is("create") && (counted || next.is("le", "for", tagPerson) && ts[v+1:j].has("det")),
			t.is("create") && !t.is("create_weak") && (v == j-1 || v == j-2 && next.is("that") && next.latin && p.has(tagColon) || t.is("create_alone") || ts[v+1:j].has("turn_into")):
			if counted || v == 0 {
				return v
			}
			found = v
		case t.is("turn_into") && found < 0 && ts[v+1:j].all("det", "new") && !ts[j].is("todo"):
			found = v
		}
	}
	return found
}

// describing trims what stands between a verb and its noun down to the description.
func (p *parser) describing(ts tokens) tokens {
	if ts = ts.trim(articles...); p.onlyAttributes(ts, true) || ts.all(targets...) && !ts.has(tagTitle) {
		return nil
	}
	return ts
}

// fronted returns a description that comes before the verb: "把X记成任务", "X这事建个任务".
func (p *parser) fronted(ts tokens, transforms bool) tokens {
	if i := ts.index("ba", "for"); i >= 0 {
		ts = ts[i+1:]
	} else if matter := p.first("matter"); !transforms && (matter == nil || len(ts) == 0 || matter.start != ts.last().end) {
		return nil
	}
	_, ts = p.cuesIn(ts)
	ts = ts.trim("direct", "polite", "that", "again", "create", "de", "want", "me")
	if !ts.has(tagWord, tagQuoted, tagTitle, tagURL, "signal_like") || len(ts) == 1 && p.looksLikeName(ts[0]) || ts.has(tagProject) || ts[0].is(tagPerson) {
		return nil
	}
	return ts
}

// elidedOpening finds an opening with no noun: "建一个：…", "接入Jenkins告警", "安排小陈…".
func (p *parser) elidedOpening(ts tokens) (opening, bool) {
	for v, t := range ts {
		after := ts[v+1:]
		o := opening{verb: t, end: v + 1, elided: true}
		if after.at(0).is("det") {
			o.end++
		}
		switch {
		case t.is(tagColon):
			return o, false
		case after.at(0).is("de") || ts[:v].has(tagOrdinal, tagCandidate) || after.at(0).is(tagOrdinal, tagCandidate, "it"):
		case t.is("connect_alone"), t.is("connect") && (ts.has("signal_like", tagURL) || p.mentioned("source", t) && after.at(0).is("det")):
			o.operation, o.material = action.SourceOnboard, p.fronted(ts[:v], false)
			return o, !after.trim("det").at(0).is(tagOrdinal, tagCandidate, "it")
		case t.is("create_alone") && !ts.has("draft") && (after.idle() || after.trim("det").at(0).is(tagColon, tagQuoted, "named")),
			t.is("create_alone") && after.at(0).is("det") && p.lastWrite() != nil && p.lastWrite().Operation.Makes(),
			t.is("create") && !t.is("create_weak") && !ts.has("draft") && ts[:v].idle() && after.trim("det").at(0).is(tagColon):
			o.operation = p.impliedCreation(t)
			return o, true
		case after.at(0).is(tagPerson) && after.has(tagWord) && !ts.has(targets...) && p.delegates(t, ts):
			o.operation, o.end = action.TaskCreate, v+2
			return o, true
		}
	}
	return opening{}, false
}

// delegates reports whether a verb before a name gives that person work:
// "安排小陈…", or "让小王…" with a day.
func (p *parser) delegates(verb *token, ts tokens) bool {
	return verb.is("arrange") || verb.is("let") && ts.has(tagDate) && !ts.has("question", "review", "confirm", "neg") && len(p.parts) == 0 && !p.has(tagItem)
}

func (p *parser) mentioned(noun tag, before *token) bool {
	t := p.first(noun)
	return t != nil && t.start < before.start
}

// impliedCreation is what "建一个" makes: the kind last spoken of, else a task.
func (p *parser) impliedCreation(verb *token) action.Code {
	for _, t := range slices.Backward(p.all) {
		if t.start < verb.start && t.is("task", "requirement") {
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
		if refs, _ := p.referencesIn(head.only(tagOrdinal, tagCandidate)); o.operation == action.SourceOnboard && len(refs) > 0 {
			p.onboard(refs)
			return
		}
		if p.noteProject(b.around); b.place != nil {
			p.nearlyNamed(b.place)
		}
		pt := p.lastWrite()
		restates := pt != nil && pt.Operation.Makes() && (!titled && (o.elided && o.operation == pt.Operation || o.verb.is("turn_into")) ||
			pt.awaiting != "" && pt.Operation == o.operation && !c.joined && c.lead != afterBullet)
		if !restates {
			pt = p.addPart(o.operation)
		}
		pt.Operation, pt.siblings = o.operation, max(o.count-1, 0)
		p.focus = []reference{{from: pt}}

		_, plain := p.cuesIn(head.without("polite"))
		plain = slices.DeleteFunc(plain, func(t *token) bool { return t.is("me") }) // "给我建个任务" names no assignee
		if o.verb.is("let") && o.elided {
			plain = plain[max(slices.Index(plain, o.verb), 0):]
		} else if v := slices.IndexFunc(plain, func(t *token) bool { return t.start >= o.verb.start }); v >= 0 {
			if plain[:v].has(tagItem) && plain[:v].has(amending...) {
				p.leftovers = append(p.leftovers, p.words(plain[:v]))
			}
			pt.apply(p.attributesIn(plain[v:].without(nouns...).without("new", "create", "connect"), true))
			plain = plain[:v]
		}
		pt.apply(p.attributesIn(plain, false))
		_, around := p.cuesIn(b.around)
		pt.apply(p.attributesIn(around, true))
		if link := o.material.first(tagURL); link != nil {
			pt.set(action.Evidence, p.value(link))
			o.material = o.material.without(tagURL).trim(articles...)
		}
		p.title(pt, o, b)
		if i := head.index("on_behalf"); i >= 0 && head.at(i+1).is(tagPerson) && pt.Operation == action.TaskCreate && pt.Slots[action.Assignee] == "" {
			p.name(pt, action.Assignee, head[i+1])
		}
		if first := p.all[0]; first.is(tagMention) && pt.Operation == action.TaskCreate && pt.Slots[action.Assignee] == "" {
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
	case pt.Slots[slot] == "" && p.in.Quote != "" && p.has("it", "that"):
		line, _, _ := strings.Cut(strings.TrimSpace(p.in.Quote), "\n")
		pt.set(slot, string([]rune(line)[:min(utf8.RuneCountInString(line), action.MaxTitle)]))
	case pt.Slots[slot] == "" && p.aside != nil && p.has("him") && pt.Operation == action.TaskCreate && p.aside.ts[0].is(tagPerson) && p.aside.ts.has("want"):
		p.titleFromDuty(pt, *p.aside)
	case pt.Slots[slot] == "" && p.aside != nil && (o.verb.is("turn_into") || o.elided):
		ts := p.aside.ts
		if ts[0].is(tagMention) && len(ts) > 1 {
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
	want := c.ts.index("want")
	if lead := p.attributesIn(c.ts[:want], true); lead.rest.idle() {
		pt.apply(lead)
		pt.set(action.Title, p.span(c.ts[want].end, c.end))
	}
}

// pickedCandidate reads "接第一个" and "把第一个整理成草稿" after a recommendation.
func (p *parser) pickedCandidate(refs []reference, ts tokens, found cues) *request {
	verb := ts.first("connect", "create", "turn_into", "want")
	recommended := len(refs) > 0 && refs[0].candidate != nil
	asks := verb.is("connect", "turn_into") || verb != nil && !ts.has(tagWord) || found.has(boundary.WantDraft, boundary.GoAhead)
	// Under a limit, only naming one asks for no more than before.
	limited := p.in.Pending.Last != nil && p.in.Pending.Last.Limits.Said(boundary.ForbidDraft, boundary.AdviceOnly) && !p.has("draft", "connect", "go")
	switch {
	case recommended && (asks || ts.idle("make") && !limited):
	case len(refs) > 0 && refs[0].kind() == "" && ts.has("connect_alone"):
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
