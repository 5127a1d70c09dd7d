package intent

import (
	"cmp"
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/intent/tag"
	"larkgate/internal/project"
	"larkgate/session"
)

// removal reads "删掉T-4" and "disconnect that source".
func (p *parser) removal(refs []reference, ts tokens, kind project.Kind) *request {
	verb := ts.first(tag.Delete)
	complete := len(refs) > 0 || kind != ""
	if verb == nil || ts.at(slices.Index(ts, verb)+1).is(tag.De) || ts.has(fields...) && p.matches("clear", ts) ||
		!complete && (ts[slices.Index(ts, verb):].has(tag.Word) || ts.has(tag.Ba) && ts.has(tag.Word) || len(p.focus) == 0 && !ts.idle(tag.Delete, tag.Neg, tag.Not)) {
		return nil
	}
	unplaced := kind == "" && len(refs) == 1 && refs[0].doubt.About == session.WhichItem && refs[0].doubt.Words == "" && ts.before(verb).has(tag.Word)
	colon := ts.index(tag.Colon) // "T-1的反馈：对照组要剔除" deletes no task
	if unplaced || colon >= 0 && ts[colon:].before(verb).has(tag.Word) || !complete && len(p.focus) == 0 && verb.is(tag.Cancel) || p.matches("priority", ts) {
		return nil
	}
	switch {
	case len(refs) > 0:
	case kind != "" && ts.has(tag.Word, tag.Quoted, tag.SignalLike):
		refs = []reference{{doubt: session.Question{About: session.UnknownItem, Words: p.words(ts.only(tag.Word, tag.Quoted, tag.SignalLike))}}}
	case kind != "" && (len(p.implied()) == 0 || p.implied()[0].kind() != kind || ts.has(tag.Det, tag.Several)):
		refs = []reference{{doubt: session.Question{About: session.WhichItem}}}
	default:
		refs = p.implied()
	}
	// Nobody asks to make or change a thing and delete it at once.
	last := p.lastWrite()
	if refs[0].from != nil || last != nil && last.Operation.Spec().Amends && sameItem(refs, last) && !p.retracting && p.lastItem == p.first(tag.Item) {
		refs = []reference{{doubt: session.Question{About: session.WhichItem}}}
	}
	operationFor := func(ref reference) action.Code {
		if ref.kind() == project.Source || ref.kind() == "" && kind == project.Source {
			return action.SourceRemove
		}
		return action.TaskDelete
	}
	return &request{operation: operationFor(refs[0]), verb: verb, refs: refs, complete: complete, spare: ts, loose: ts.has(tag.Word, tag.Neg, tag.Not), add: func() {
		p.focus = refs
		for _, ref := range refs {
			pt := p.addPart(operationFor(ref))
			if ref.kind() == project.Requirement || ref.kind() == "" && kind == project.Requirement {
				pt.doubts = append(pt.doubts, session.Question{About: session.Unsupported, Slot: action.Task})
				continue
			}
			pt.aim(ref)
		}
	}}
}

// changesIn reads the changes that the tokens ask for, including those that a
// verb implies: to close is to mark done.
func (p *parser) changesIn(ts tokens, aimed, lax bool) attributes {
	a := p.attributesIn(ts, lax)
	imply := func(slot action.Slot, value string, verb tag.Tag) {
		if a.rest.has(verb) && a.slots[slot] == "" && (aimed || a.rest.idle(verb)) {
			a.slots[slot], a.rest = value, a.rest.without(verb)
		}
	}
	imply(action.Status, string(project.Done), tag.Close)
	imply(action.Status, string(project.Todo), tag.Reopen)
	imply(action.Status, string(project.Doing), tag.Resume)
	imply(action.Assignee, action.Cleared, tag.Unassign)

	if aimed && !a.found() {
		p.readImplied(&a)
	}

	// "T-1 done" and "完成T-1" ask; "T-1做完了" only tells.
	status := a.rest.first(statusTags...)
	if status == nil && p.aside != nil && !a.found() && a.rest.has(tag.Set) && a.rest.idle(tag.Set, tag.StatusField, tag.Briefly) && !p.aside.ts.has(tag.Not) {
		status, a.fromNews = p.aside.ts.first(statusTags...), true // "T-1做完了，帮我更新下"
	}
	if aimed && status != nil && a.slots[action.Status] == "" && !ts.has(tag.Not) && (a.rest.has(tag.Set) && a.rest.first(tag.Set).start > status.start ||
		!ts.has(tag.Le, tag.Is, tag.Past) && p.folded[status.start] != '已' && (a.rest.idle(statusTags...) || a.rest.has(tag.Set))) {
		a.slots[action.Status], a.rest = string(statusOf(status)), a.rest.without(statusTags...)
	}
	if i := a.rest.index(tag.Postpone); aimed && i >= 0 && !a.found() && !a.rest.at(i+1).is(tag.Le, tag.De) && !ts.has(tag.Why, tag.Is) {
		doubt := session.Question{About: session.UnreadableSlot, Slot: action.Due, Words: p.words(a.rest[i+1:].trim(glue...))}
		if doubt.Words == "" {
			doubt = missing(action.Due)
		}
		a.doubts = append(a.doubts, doubt)
	}
	return a
}

// readImplied reads a value that comes with a verb which the grammar lacks.
func (p *parser) readImplied(a *attributes) {
	ts := a.rest
	if len(ts.only(tag.Word)) > 1 || ts.has(tag.Question, tag.Look, tag.Le, tag.Past, tag.Did, tag.Why, tag.Progress) || !p.has(tag.Item, tag.Ordinal) {
		return
	}
	// An English command starts with its verb, and "to Wang" goes with too many verbs.
	if verb := ts.first(tag.Word); verb != nil && verb.latin && (verb != ts[0] || verb.start > cmp.Or(p.first(tag.Item), p.first(tag.Ordinal)).start || ts.has(tag.Person)) {
		return
	}
	for _, name := range []string{"new_priority", "new_due", "new_assignee", "extension"} {
		from, to, ok := p.find(name, ts)
		value := ts[from:to].first(slices.Concat(priorityTags, []tag.Tag{tag.Date, tag.Person})...)
		switch {
		case !ok:
			continue
		case value.is(tag.Date):
			p.readDue(a, value, false, name == "extension")
		case value.is(tag.Person):
			p.readAssignee(a, value)
		case p.folded[value.start] == 'p' && (!ts[from].is(tag.Is) || ts.has(tag.Want)):
			a.slots[action.Priority] = string(priorityOf(value))
		default:
			continue
		}
		a.rest, a.implied = ts.cut(from, to), true
		return
	}
}

// shown are the things that "给我" asks to see, and not to own.
var shown = []tag.Tag{tag.EvidenceField, tag.URLField, tag.NoteField, tag.DescriptionField, tag.StatusField, tag.DueField, tag.Progress, tag.Listing, tag.Info, tag.Look, tag.Chain}

// amendment reads a change: to the items named, else to the write just asked
// for, else to the speaker's live draft, else to the item in focus.
func (p *parser) amendment(refs []reference, ts tokens, field textField) *request {
	last := p.lastWrite()
	// An item named since the last write is what the clause is about.
	movedOn := last != nil && len(p.focus) == 1 && p.focus[0].item != nil && !last.Operation.Makes() && !sameItem(p.focus, last)
	// With no "then", a change to what is being made is part of making it.
	ofLast := len(refs) == 1 && last != nil && refs[0].from == last && !p.has(tag.Then, tag.Afterwards)
	unborn := len(refs) == 0 && last != nil && !movedOn || ofLast
	aimed := len(refs) > 0 || len(p.focus) > 0
	corrects := len(p.in.Draft) > 0 && len(refs) == 0 && (p.retracting || p.has(tag.Wrong)) && !ts.has(tag.NamedProject)
	a := p.changesIn(ts, aimed, unborn && last.Operation.Makes() || corrects)
	verb := ts.first(slices.Concat(amending, []tag.Tag{tag.For, tag.Let, tag.Attach, tag.Clear})...)
	hasText := field.marker != nil
	// "截止得改一下" names the field and leaves the value to be asked for.
	named := slotOf(ts.first(tag.DueField, tag.AssigneeField, tag.PriorityField, tag.TitleField, tag.Rename))
	unvalued := named != "" && !a.found() && !hasText && (aimed || ts.has(tag.Ba) && len(p.in.Draft) == 0) && ts.has(tag.Set, tag.Rename) && !ts.has(tag.Le)
	if unvalued {
		a.doubts = append(a.doubts, missing(named))
	}
	stated := a.found() || hasText
	linkOnly := len(a.slots) == 1 && a.slots[action.Evidence] != "" && !ts.has(tag.Attach, tag.EvidenceField) && !unborn

	switch {
	case verb.is(tag.For) && verb.latin && !unborn && !ts.has(amending...): // "pull up T-2 for me"
		return nil
	case len(a.slots) == 0 && slices.Equal(a.people, []project.PersonID{p.in.Speaker}) && !hasText && a.rest.has(shown...): // "链接甩我一下"
		return nil
	case linkOnly, !stated && (len(refs) == 0 || !verb.is(tag.Set) || ts.has(tag.Le, tag.Look, tag.Progress, tag.Why) && !ts.has(tag.StatusField)):
		return nil
	case len(refs) == 1 && refs[0].doubt.About == session.WhichItem && refs[0].doubt.Words == "" && a.rest.has(tag.Word) && !p.has(tag.Task),
		!stated && ts.last().is(tag.Set) && ts.at(len(ts)-2).is(tag.Want) && len(p.clauses) > 1, // "T-1得改，退回"
		len(refs) == 0 && !hasText && !withoutStray(a.rest, verb, aimed).idle(tag.Set, tag.Postpone, tag.Advance, tag.Give, tag.Back, tag.New, tag.Neg, tag.Not, tag.Task, tag.Wrong, tag.CreateAlone, tag.StatusField, tag.AssigneeField, tag.DueField, tag.PriorityField):
		return nil
	case len(refs) == 0 && !unborn && !aimed && verb == nil && !ts.has(fields...) && len(p.in.Draft) == 0:
		return nil
	case verb == nil && !hasText && !unborn && len(p.in.Draft) == 0 && p.alreadySo(refs, a):
		return nil
	case len(refs) > 0 && verb == nil && !hasText && a.rest.has(tag.Word) && !ts.has(fields...) && !a.implied:
		return nil // "T-1周五前怕是做不完" gives a day, but asks for no change
	}
	if verb == nil {
		verb = ts.at(0)
	}
	r := &request{operation: action.TaskUpdate, verb: verb, refs: refs, complete: len(refs) > 0, spare: a.rest, values: a, loose: a.rest.has(tag.Word, tag.Neg, tag.Not, tag.Date) && !hasText}
	change := func(pt *part) {
		if unvalued && pt.Slots[named] != "" && !p.amends {
			return // "小王来接T-1，改下负责人" has given the value already
		}
		pt.apply(a)
		if named == action.Title && !hasText && len(a.doubts) > 0 {
			pt.awaiting = action.Title
		}
		if hasText {
			p.fill(pt, pt.slotFor(slotOf(field.marker)), field.value)
		}
	}

	switch {
	case hasText && len(refs) == 0 && (ts.has(tag.Project, tag.NamedProject) || p.folded[field.marker.start] == '项') && (last == nil || last.Operation != action.ProjectCreate):
		r.operation, r.complete = action.ProjectUpdate, true
		r.add = func() { change(p.addPart(action.ProjectUpdate)) }
	case unborn && p.fits(last, a, hasText):
		r.operation, r.amendsPart = last.Operation, true
		r.add = func() {
			for _, pt := range p.parts {
				if pt == last || pt.Operation == last.Operation && slices.ContainsFunc(p.focus, func(ref reference) bool { return sameItem([]reference{ref}, pt) }) {
					change(pt)
				}
			}
		}
	case p.amendsDraft(refs, ts):
		r.add = func() { p.amendDraft(a, hasText, change) }
	default:
		if len(refs) == 0 {
			r.refs = p.implied()
		}
		r.operation = updates(r.refs[0])
		r.add = func() {
			if a.fromNews && len(refs) == 0 {
				p.updateFromNews()
			}
			p.update(r.refs, change)
		}
	}
	return r
}

// withoutStray drops the short unknown word that ends "换孙可上" or "改成P3放着".
func withoutStray(ts tokens, verb *token, aimed bool) tokens {
	if word := ts.only(tag.Word); aimed && verb != nil && len(word) == 1 && word[0].start > verb.start && word[0].end-word[0].start <= 2 {
		return ts.without(tag.Word)
	}
	return ts
}

// alreadySo reports whether the values are those that the one item in question has.
func (p *parser) alreadySo(refs []reference, a attributes) bool {
	if len(refs) == 0 {
		refs = p.implied()
	}
	item := refs[0].item
	if len(refs) > 1 || item == nil || len(a.doubts) > 0 || a.shift != 0 || len(a.people) > 0 && !slices.Contains(a.people, item.Assignee) {
		return false
	}
	present := action.Slots{action.Status: string(item.Status), action.Due: string(item.Due), action.Priority: string(item.Priority)}
	for slot, value := range a.slots {
		if present[slot] != value {
			return false
		}
	}
	return true
}

// fits reports whether a part has a slot for each of the changes.
func (p *parser) fits(pt *part, a attributes, hasText bool) bool {
	if pt.Operation == action.RoleMessageSend || len(a.people) > 0 && !pt.takes(action.Assignee) || hasText && pt.slotFor(action.Title) == "" {
		return false
	}
	for slot := range a.slots {
		if pt.slotFor(slot) == "" {
			return false
		}
	}
	return true
}

func updates(ref reference) action.Code {
	if ref.kind() == project.Requirement {
		return action.RequirementUpdate
	}
	return action.TaskUpdate
}

// update makes one step for each item, however many clauses change it.
func (p *parser) update(refs []reference, change func(*part)) {
	p.focus = refs
	for _, ref := range refs {
		operation := updates(ref)
		i := slices.IndexFunc(p.parts, func(pt *part) bool {
			return pt.Operation == operation && !pt.inherited && sameItem([]reference{ref}, pt)
		})
		if i >= 0 {
			change(p.parts[i])
			continue
		}
		pt := p.addPart(operation)
		if ref.kind() == project.Source || ref.candidate != nil {
			pt.doubts = append(pt.doubts, session.Question{About: session.Unsupported, Slot: action.Task})
		} else {
			pt.aim(ref)
		}
		change(pt)
	}
}

// updateFromNews gives every item that the message told of its new status.
func (p *parser) updateFromNews() {
	for _, c := range p.news[:min(len(p.news), maxParts)] {
		refs, _ := p.referencesIn(c.ts.only(tag.Item))
		p.update(refs, func(pt *part) { pt.set(action.Status, string(statusOf(c.ts.first(statusTags...)))) })
	}
	p.news = nil
}

// amendsDraft reports whether a change is to the draft that was just shown:
// it names no item, or calls the draft "it".
func (p *parser) amendsDraft(refs []reference, ts tokens) bool {
	if len(p.in.Draft) == 0 || slices.ContainsFunc(p.parts, (*part).hasSubject) && !p.amends || len(p.focus) > 0 || p.has(tag.Item, tag.Ordinal) {
		return false
	}
	return len(refs) == 0 || p.has(tag.It) || pointsAt(p.all) && !ts.has(tag.Word)
}

// amendDraft changes the one step of the draft that the change fits.
func (p *parser) amendDraft(a attributes, hasText bool, change func(*part)) {
	if !p.amends {
		p.amends, p.parts = true, partsOf(p.in.Draft)
	}
	fitting := slices.DeleteFunc(slices.Clone(p.parts), func(pt *part) bool { return !p.fits(pt, a, hasText) })
	if len(fitting) == 1 {
		change(fitting[0])
		return
	}
	p.parts[0].doubts = append(p.parts[0].doubts, session.Question{About: session.WhichStep})
}

func partsOf(steps []action.Step) []*part {
	parts := make([]*part, len(steps))
	for i, step := range steps {
		parts[i] = &part{Step: step}
		if step.TargetFrom > 0 && step.TargetFrom <= i {
			parts[i].from = parts[step.TargetFrom-1]
		}
	}
	return parts
}
