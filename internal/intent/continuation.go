package intent

import (
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/intent/tag"
	"larkgate/session"
)

// continues gives a clause to the write before it, as its title, the rest of
// its title, or its text. It reports whether it did.
func (p *parser) continues(c clause) bool {
	pt := p.lastWrite()
	if last := p.lastPart(); pt == nil || last != pt && (last.facts == nil || last.facts.topical()) {
		return false
	}
	if pt.awaiting != "" && pt.announced && c.lead != afterBullet && !c.ts.at(0).is(fields...) && !p.pureCue(c.ts) {
		p.entitle(pt, c)
		return true
	}
	if colon := c.ts.index(tag.Colon); pt.awaiting != "" && colon > 0 && colon+1 < len(c.ts) && p.pureCue(c.ts[:colon]) { // "…, no need to confirm: the title"
		p.applyAround(pt, body{around: c.ts[:colon]})
		pt.announced = true
		p.entitle(pt, clause{ts: c.ts[colon+1:], start: c.ts[colon].end, end: c.end})
		return true
	}
	if pt.awaiting != "" && p.putsOffTitle(c) || pt.siblings > 0 && c.ts.has(tag.Named, tag.TitleField) && c.ts.has(tag.Wh) ||
		pt.awaiting == action.Name && c.ts.last().is(tag.De) && c.ts.all(tag.SignalLike, tag.De, tag.Is) { // "webhook的" is its kind
		return true
	}
	if pt.awaiting != "" && len(c.ts) > 1 && c.ts[0].is(tag.TurnInto) && c.ts.last().is(nouns...) && c.ts[1:len(c.ts)-1].all(tag.Det, tag.New) && creates(c.ts.last()) == pt.Operation {
		return true // "…… 作为信号源" says again what is made
	}
	if pt.awaiting != "" && c.ts.has(tag.Create) && c.ts.has(tag.You, tag.Polite) && c.ts.idle(tag.Create) {
		return true // "你帮我录一下" asks once more
	}
	passes := slices.Contains([]string{"review_result", "confirmation_result"}, pt.Slots[action.Interaction])
	if c.thereupon && passes || p.standsAlone(c, pt) {
		return false
	}
	if pt.Slots[action.Interaction] != "review_feedback" { // which may well say "先别上线"
		p.noteMargin(margin{clause: c, spare: c.ts, follows: pt, text: true})
	}
	field, isField := p.fieldIn(c)
	runsOn := pt.Slots[pt.slotFor(action.Note)] != "" && c.soft() && !c.contrast && c.ts[0].is(tag.We, tag.Third, tag.It) // "…is full and we can't deploy"
	switch {
	case pt.open != "" && pt.open != action.Title && pt.open != action.Name && c.lead <= afterComma && !c.ts[0].is(fields...) && c.ts.has(tag.Word):
		pt.set(pt.open, p.span(pt.openAt, c.end)) // a description runs on past its commas
	case isField && p.explained(c.ts[:slices.Index(c.ts, field.marker)], false):
		return false
	case pt.Operation == action.RoleMessageSend:
		p.addMessageText(pt, c)
	case pt.awaiting != "":
		if p.onlyAttributes(c.ts, !pt.inherited) || p.explained(c.ts, false) || c.ts.last().is(tag.Colon) {
			return false
		}
		p.entitle(pt, c)
	case !pt.Operation.Makes() && pt.Operation != action.ProjectCreate && pt.open == "", pt.inherited:
		return false
	case p.onlyAttributes(c.ts.without(tag.It), true) || c.ts.idle():
		return false
	case pt.siblings > 0, pt.listed && c.lead == afterBullet:
		pt.siblings = max(pt.siblings, 1)
		next := p.sibling(pt)
		next.awaiting = next.slotFor(action.Title)
		p.entitle(next, c)
	case pt.open != "" && c.soft() && !p.asksSeparately(c):
		b := p.textOf(c.ts, c.start, c.end, true)
		b.start, b.title = pt.openAt, append(tokens{c.ts[0]}, b.title...)
		slot := pt.open
		pt.open = ""
		p.fill(pt, slot, b)
		p.applyAround(pt, b)
	case c.joined && !runsOn || c.lead == afterBullet || c.ts.last().is(tag.Colon) || !pt.Operation.Makes() && pt.Operation != action.ProjectCreate:
		return false
	default:
		// A remark after a title is kept, as the note.
		pt.open = ""
		p.noteMargin(margin{clause: c, spare: c.ts, follows: pt})
		pt.apply(p.attributesIn(c.ts, false))
		pt.append(action.Note, p.span(c.start, c.end))
	}
	return true
}

// putsOffTitle reports whether a clause speaks of the title and gives none: "名字我还没想好".
func (p *parser) putsOffTitle(c clause) bool {
	first, s := c.ts[0], p.unplaced(c, c.ts)
	if first.is(tag.TitleField, tag.Named, tag.DescriptionField, tag.Elaborate) {
		return !c.ts.has(tag.Colon, tag.Quoted) && !c.ts.at(1).is(tag.Is, tag.Named) && (s.signs.has(tag.Unsaid) || c.ts.has(tag.Later, tag.Me, tag.Not))
	}
	const brief = 4 // unknown characters
	return s.signs.has(tag.Unsaid) && (&facts{ts: c.ts}).strangeness() <= brief && !c.ts.has(tag.Item, tag.Create, tag.Draft, tag.Muse, tag.Neg)
}

// asksSeparately reports whether a connector marks the clause as one more
// request, though not one that the grammar knows: "顺便帮我订个会议室".
func (p *parser) asksSeparately(c clause) bool { return c.joined && c.ts.has(tag.Polite) }

func (p *parser) entitle(pt *part, c clause) {
	ts, start := c.ts, c.start
	// "任务是…" and "叫…" only introduce the title.
	for len(ts) > 1 && !pt.announced && (ts[0].is(tag.Named, tag.Is, tag.Colon) || ts[0].is(nouns...) && ts[1].is(tag.Is, tag.Named, tag.Colon)) {
		ts, start = ts[1:], ts[0].end
	}
	slot := pt.awaiting
	var lead tokens
	if n := p.leadingAttributes(ts); slot == action.Title && n > 0 && !pt.announced {
		lead, ts, start = ts[:n], ts[n:], ts[n-1].end
	} else if slot == action.Title && c.lead == afterBullet && ts[0].is(tag.Person) && len(ts) > 1 && (ts[1].spaced || ts[1].is(tag.Colon)) {
		lead, ts, start = ts[:1], ts[1:], ts[0].end
	}
	b := p.textOf(ts, start, c.end, pt.announced || pt.inherited)
	b.around, pt.listed = slices.Concat(lead, b.around), c.lead == afterBullet && pt.Operation.Makes()
	if slot != action.Title && slot != action.Name {
		b = body{title: ts, start: start, end: c.end}
	}
	pt.assignedInTitle = b.around.has(tag.Person)
	p.fill(pt, slot, b)
	pt.inherited = false
	p.applyAround(pt, b)
}

func (p *parser) applyAround(pt *part, b body) {
	found, rest := p.cuesIn(b.around)
	p.cues = append(p.cues, found...)
	p.noteProject(rest)
	pt.apply(p.attributesIn(rest, true))
}

// standsAlone reports whether a clause is a request, question or limit of its
// own. The nearer it is to a title, the plainer it must be about that.
func (p *parser) standsAlone(c clause, pt *part) bool {
	if found, _ := p.cuesIn(c.ts); pt.Operation == action.RoleMessageSend && c.ts[0].is(tag.CheckField, tag.Next, tag.Date) && !c.ts.has(tag.Again, tag.Waive) && !found.restrict() {
		return false // "重点看分组是否合理" is for the recipient
	}
	if p.addressesBot(c) || commandsChange(c) && c.lead >= afterComma && pt.awaiting == "" && pt.Operation.Makes() || c.ts[0].is(tag.Retract) {
		return true
	}
	reporting := p.reporting
	s := p.analyse(c)
	p.reporting = reporting

	inTitle := c.soft() && !c.joined && (pt.open != "" || pt.awaiting != "") || pt.inherited && pt.awaiting != ""
	if r := s.request; r != nil {
		switch {
		case r.amendsPart, r.operation.Tool() != "" && pt.awaiting != "" && !c.joined:
			return false
		case r.operation == action.RoleMessageSend && pt.Operation == action.RoleMessageSend:
			// After a verdict, "改完再提交审核" is part of what the verdict says.
			next := r.interaction != pt.Slots[action.Interaction] && (pt.inherited || c.joined && pt.Slots[action.Interaction] != "review_feedback")
			return r.complete && !sameItem(r.refs, pt) || s.negated || next
		case pt.Operation == action.RoleMessageSend && !c.joined && !s.negated:
			other := c.ts.has(tag.Item) && !sameItem(r.refs, pt) && c.lead >= afterComma
			return r.complete && (r.operation.Makes() && c.ts.has(tag.Det) || other)
		case inTitle:
			return r.complete && (c.ts.has(tag.Item) && !c.ts.has(tag.Title) || c.ts.has(nouns...) && (c.ts.has(tag.Det) || s.negated && pt.awaiting == "")) ||
				s.negated && !r.complete || c.ts.has(tag.Direct) && c.ts.idle(tag.CreateAlone)
		}
		return r.complete || !c.soft() || s.negated
	}
	f := p.factsIn(c, s.rest)
	f.fault = f.fault && (c.joined || pt.Operation.Spec().Amends) // "排查登录失败" makes a fine title
	if (pt.awaiting != "" || pt.listed && c.lead == afterBullet) && !f.questioned && !c.joined && (c.ts[0].is(tag.Let, tag.Person) || c.lead == afterBullet) {
		return false // "让小王把数据拉出来" is work for him
	}
	if pt.awaiting == action.Title && !pt.inherited && !f.questioned && !c.joined && c.ts.has(tag.Word) && !c.ts.has(tag.Item, tag.Polite) && !c.ts.has(libraryWords...) {
		return false // "建个任务，盘点探头" gives the title, though an item's is like it
	}
	if inTitle {
		return f.asked && f.topical() && (f.questioned || pt.inherited) && (pt.inherited || len(f.items) > 0 || c.asks)
	}
	return f.asked && f.topical() && (pt.Operation != action.RoleMessageSend || c.joined && f.questioned)
}

func sameItem(refs []reference, pt *part) bool {
	return len(refs) == 1 && (refs[0].item != nil && refs[0].item.ID == pt.Target() || refs[0].from != nil && refs[0].from == pt.from)
}

// noteLeftover records a clause that looks like one more request but could not be read.
func (p *parser) noteLeftover(c clause) {
	listed := (c.joined && !c.contrast || c.lead == afterBullet) && (c.ts.has(tag.Word) || c.ts.has(fields...) && c.ts.has(amending...)) && !c.ts.last().is(tag.Colon)
	// So does one that has a verb and an item which the message never comes back to.
	item := c.ts.first(tag.Item)
	dropped := item != nil && !c.ts.has(tag.Le, tag.Did, tag.Past) && c.ts.has(slices.Concat(amending, []tag.Tag{tag.Delete, tag.WrapUp, tag.Send})...) &&
		!slices.Equal(p.lastItem.items, item.items)
	if listed || dropped || commandsChange(c) && p.lastWrite() != nil {
		p.leftovers = append(p.leftovers, p.span(c.start, c.end))
	}
}

// commandsChange reports whether a clause has the shape of a change: "把那谁的任务改一下".
func commandsChange(c clause) bool {
	verb := c.ts.first(slices.Concat(amending, []tag.Tag{tag.Delete, tag.SendReview})...)
	if verb == nil || c.asks || c.ts.has(tag.Neg, tag.Not, tag.Past, tag.Item) {
		return false
	}
	commands := c.ts.has(tag.Ba) || c.ts[0].is(tag.Have) || c.joined || c.ts.trim(tag.Le, tag.Det).last() == verb
	return commands && (c.ts.has(nouns...) || c.ts.has(tag.That) && c.ts[0].is(tag.Have, tag.That)) && !c.ts.has(fields...)
}

func missing(slot action.Slot) session.Question {
	return session.Question{About: session.MissingSlot, Slot: slot}
}
