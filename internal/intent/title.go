package intent

import (
	"slices"
	"unicode"

	"larkgate/internal/action"
	"larkgate/internal/intent/tag"
)

// body is free text with what surrounds it. No word inside the text is read
// as a request, a negation or a cue.
type body struct {
	title      tokens
	start, end int
	// around are the tokens before and after it: attributes and cues.
	around tokens
	// place is an unknown name given as the project.
	place *token
	// announced is set when a colon or a naming word introduced it.
	announced bool
}

// longestTail is the most tokens of attributes and cues sought after a title.
const longestTail = 14

// bodyOf finds the title in what follows an opening.
func (p *parser) bodyOf(c clause, o opening) body {
	zone, start := c.ts[o.end:], c.ts[o.end-1].end
	var b body
	for i, t := range zone[:min(len(zone), longestTail)] {
		introduces := t.is(tag.Colon, tag.Named, tag.TitleField) && !zone.at(i-1).is(tag.DueField, tag.AssigneeField, tag.PriorityField)
		if introduces && i == 2 && zone[0].is(tag.At) && zone[1].latin && p.looksLikeName(zone[1]) { // "a task in Payroll: …"
			b.place, b.announced, start, zone = zone[1], true, t.end, zone[3:]
			break
		}
		if (introduces || t.is(tag.Quoted)) && p.explained(zone[:i].without(tag.New, tag.About, tag.De, tag.Number), true) {
			for zone.at(i).is(tag.Colon, tag.Named, tag.TitleField, tag.Is) {
				start, i = zone[i].end, i+1
			}
			b.around, b.announced, zone = zone[:i].without(tag.Colon, tag.Named, tag.TitleField), introduces, zone[i:]
			break
		}
	}
	if !b.announced && !zone.at(0).is(tag.Quoted) {
		if p.explained(zone, false) || len(zone) == 2 && zone[0].is(tag.Want) && zone[1].is(tag.Create) { // "有个新需求要提"
			return body{around: zone}
		}
		n := p.leadingAttributes(zone)
		b.around = zone[:n]
		for zone.at(n).is(tag.About, tag.Deliver) && n+1 < len(zone) && (n > 0 || zone[n].is(tag.About)) {
			n++
		}
		if n > 0 {
			start, zone = zone[n-1].end, zone[n:]
		}
	}
	text := p.textOf(zone, start, c.end, b.announced)
	text.around, text.place = slices.Concat(b.around, text.around), b.place
	return text
}

// textOf parts the tokens into free text and the attributes and cues after it.
func (p *parser) textOf(ts tokens, start, end int, announced bool) body {
	b := body{title: ts, start: start, end: end, announced: announced}
	if ts.at(0).is(tag.Person) && ts.at(1).is(tag.Do) && len(ts) > 2 && !ts[2].is(tag.De) { // "小冯做盘点"
		b = p.textOf(ts[2:], ts[1].end, end, announced)
		b.around = slices.Concat(ts[:2], b.around)
		return b
	}
	if ts.at(0).is(tag.Quoted) && (len(ts) == 1 || p.explained(ts[1:], true)) {
		b.title, b.around = ts[:1], ts[1:]
		return b
	}
	for k := max(1, len(ts)-longestTail); k < len(ts); k++ {
		if p.startsTail(ts[k:], announced) {
			b.title, b.around, b.end = ts[:k], ts[k:], ts[k-1].end
			break
		}
	}
	if len(b.title) > 0 {
		for b.start < b.title[0].start && slices.Contains([]rune(" 吧啊呀哈呗:"), p.folded[b.start]) {
			b.start++
		}
	}
	return b
}

// startsTail reports whether a title ends before these tokens. Attributes must
// be marked as such, and an announced title keeps any cue that is not set off from it.
func (p *parser) startsTail(ts tokens, announced bool) bool {
	first := ts[0]
	// A space means something beside a Chinese word: "清理镜像 p1".
	setOff := first.spaced && (!first.latin || first.is(priorityTags...) && p.folded[first.start-2] > unicode.MaxASCII)
	marked := first.is(tag.For, tag.Give, tag.By, tag.At, tag.To, tag.AssigneeField, tag.DueField, tag.PriorityField, tag.URL, tag.URLField) ||
		first.is(tag.Date) && len(ts) > 1 || first.is(tag.Person) && ts.at(1).is(tag.Do) || first.is(priorityTags...) && ts.at(1).is(tag.PriorityField)
	if first.is(tag.De, tag.Le, tag.Det, tag.And, tag.Is, tag.That) && !first.is(tag.At) {
		return false
	}
	found, rest := p.cuesIn(ts)
	if len(found) > 0 {
		// A lone noun such as 推荐 or "suggestions" ends many an honest title.
		spoken := len(ts) > 1 && (first.is(tag.Neg, tag.Only, tag.You, tag.Muse, tag.Go, tag.For, tag.If) || setOff) || first.is(tag.Go, tag.TalkOnly, tag.Muse, tag.If)
		return (!announced || setOff) && (spoken || marked) && p.explained(ts, setOff)
	}
	if first.is(tag.Ma, tag.Polite, tag.Suffice, tag.Waive) && rest.idle(tag.Waive) {
		return !announced || first.is(tag.Polite)
	}
	return (marked || setOff) && p.onlyAttributes(ts, setOff)
}

// leadingAttributes counts the tokens of "给小王" or "周五前" before a title.
func (p *parser) leadingAttributes(ts tokens) int {
	for n := min(len(ts)-1, 8); n > 0; n-- {
		lead := ts[:n]
		if lead[0].is(tag.For, tag.Let, tag.Give, tag.At, tag.To, tag.Date) && !ts[n].is(tag.De) && lead.last().is(tag.Person, tag.Me, tag.NamedProject, tag.Date, tag.Before, tag.Do, tag.Deliver) &&
			p.onlyAttributes(lead, false) {
			return n
		}
	}
	return 0
}

// explained reports whether the tokens are all cues, attributes and glue.
func (p *parser) explained(ts tokens, lax bool) bool {
	found, rest := p.cuesIn(ts)
	if len(found) > 0 {
		return p.attributesIn(rest, lax).rest.idle(asideWords...)
	}
	return p.attributesIn(rest, lax).rest.idle(tag.Waive, tag.Neg, tag.Not, tag.ConnectAlone)
}

// fill sets a slot to a body's text. "Two tasks: A and B" fills two parts.
func (p *parser) fill(pt *part, slot action.Slot, b body) {
	if n := len(b.title.only(tag.And)); pt.siblings > 0 && n > 0 && n <= pt.siblings {
		i := b.title.index(tag.And)
		pt.set(slot, p.words(b.title[:i]))
		if rest := b.title[i+1:]; len(rest) > 0 {
			p.fill(p.sibling(pt), slot, body{title: rest, start: rest[0].start, end: b.end})
		}
		return
	}
	if len(b.title) == 1 && b.title[0].is(tag.Quoted) {
		pt.set(slot, p.value(b.title[0]))
		return
	}
	pt.set(slot, p.span(b.start, b.end))
	if len(b.around) == 0 || b.around.last().start < b.start {
		pt.open, pt.openAt = slot, b.start
	}
}

// sibling starts the next of several promised items, with the attributes they share.
func (p *parser) sibling(pt *part) *part {
	next := p.addPart(pt.Operation)
	next.Project, next.people, next.called = pt.Project, pt.people, pt.called
	next.Slots = pt.Slots.With(pt.slotFor(action.Title), "").With(pt.slotFor(action.Note), "")
	if pt.listed && pt.assignedInTitle {
		next.Slots, next.people = next.Slots.With(action.Assignee, ""), nil
	}
	next.siblings, pt.siblings, pt.open = pt.siblings-1, 0, ""
	return next
}

// textField is a field given free text: "标题改成…", "add a note: …".
type textField struct {
	marker      *token
	head, after tokens
	value       body
}

func (p *parser) fieldIn(c clause) (textField, bool) {
	i := c.ts.index(tag.TitleField, tag.Rename, tag.NoteField, tag.DescriptionField, tag.SummaryField)
	if i < 0 || c.ts[:i].has(tag.Colon) && !c.ts[:i].has(targets...) {
		return textField{}, false
	}
	marker, j := c.ts[i], i+1
	for c.ts.at(j).is(tag.To, tag.At, tag.For, tag.Task, tag.Requirement) && c.ts[j:min(j+3, len(c.ts))].has(tag.Item) ||
		c.ts.at(j).is(tag.Item, tag.It, tag.Ordinal) && (!c.ts[j].is(tag.Title) || marker.is(tag.Rename)) {
		j++
	}
	for c.ts.at(j).is(tag.Direct, tag.Polite, tag.Again, tag.Or, tag.Want) && c.ts[j:].has(tag.Set) {
		j++
	}
	named := j
	for !c.ts.at(j-1).is(tag.Colon) && (c.ts.at(j).is(tag.Colon) || j == named && c.ts.at(j).is(tag.Set, tag.Is, tag.To, tag.Named, tag.Attach) ||
		j == named+1 && c.ts.at(j).is(tag.To, tag.Named) && c.ts[named].end-c.ts[named].start != 2) {
		j++
	}
	value := c.ts[j:]
	announced := j > named || value.at(0).is(tag.Quoted)
	asked := !c.ts.at(j-1).is(tag.Colon) && (value.has(tag.Question) || c.ts[:i].has(tag.Question, tag.Look))
	bare := (marker.is(tag.NoteField) || marker.is(tag.DescriptionField) && p.lastWrite() != nil) && (i == 0 || c.ts[:named].has(targets...)) &&
		!value.at(0).is(tag.Clear, tag.De, tag.Look, tag.ToMe, tag.Progress)
	if len(value) == 0 || asked || !announced && !bare {
		return textField{}, false
	}
	b := p.textOf(value, c.ts[j-1].end, c.end, true)
	if !marker.is(tag.TitleField, tag.Rename) && !value[0].is(tag.Quoted) {
		b = body{title: value, start: c.ts[j-1].end, end: c.end, announced: true} // a note may well end with a day
	}
	return textField{marker: marker, head: c.ts[:j], after: b.around, value: b}, true
}
