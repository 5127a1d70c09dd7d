package intent

import (
	"slices"
	"strconv"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/fold"
	"larkgate/internal/intent/tag"
	"larkgate/internal/project"
	"larkgate/session"
)

// maxParts stops the reading of a message that is already too much for one plan.
const maxParts = 4 * action.MaxSteps

// parse reads the message as an answer to the open question if it is one, and
// otherwise as a new request.
func (p *parser) parse() Bundle {
	if b, ok := p.answer(); ok {
		return b
	}
	if len(p.in.Draft) > 0 {
		for _, read := range []func(tokens) (Bundle, bool){p.retargeted, p.amendedMessage, p.amendedCall} {
			if b, ok := read(p.said()); ok {
				return b
			}
		}
	}
	p.readAll()
	if b, ok := p.followUp(); ok {
		return b
	}
	return p.assemble()
}

func (p *parser) readAll() {
	for _, c := range p.clauses {
		if len(p.parts) > maxParts {
			return
		}
		p.read(c)
	}
	// "建个任务X，算了" ends by taking the request back.
	if last := p.lastWrite(); last != nil && p.retracting && p.clauses[len(p.clauses)-1].ts.all(tag.Retract, tag.Le, tag.De, tag.You) {
		p.prohibitions = append(p.prohibitions, prohibition{workflow: last.Operation.Spec().Workflow})
	}
}

// assemble turns the parts into steps and questions.
func (p *parser) assemble() Bundle {
	b := Bundle{Amends: p.amends, Insists: p.insists, Inert: p.inert, Aliases: p.aliases, guarded: p.inert || len(p.prohibitions) > 0}
	if p.aside != nil {
		b.Why = p.span(p.aside.start, min(p.aside.end, p.aside.start+action.MaxTitle))
	}
	for _, pt := range slices.Clone(p.parts) {
		for pt.siblings > 0 && len(p.parts) <= action.MaxSteps {
			pt = p.sibling(pt)
		}
	}
	// "作废，删除" says one thing twice.
	p.parts = slices.CompactFunc(p.parts, func(a, b *part) bool { return a.Target() != "" && a.Same(b.Step) })
	p.scopeMusing()
	p.heedReservations(&b)
	p.cues = append(p.cues, p.prohibitionCues()...)
	if draft := p.all.index(tag.Draft); draft >= 0 && p.all[draft:].has(tag.AtOnce) && p.all[:draft].has(tag.Needless) {
		// Haste alone skips no review, but "skip the draft and do it right away" does.
		p.cues = append(p.cues, boundary.Cue{Kind: boundary.GoAhead, Words: p.value(p.all[draft:].first(tag.AtOnce))})
	}
	if from, to, ok := p.find("skips_draft", p.all); ok && p.all[from].latin {
		p.cues = append(p.cues, boundary.Cue{Kind: boundary.GoAhead, Words: p.words(p.all[from:to])})
	}
	p.noteScope()
	p.settleReads(&b)
	b.Limits = boundary.Read(p.cues)
	if len(p.parts) > action.MaxSteps {
		return Bundle{Act: TooMany, Limits: b.Limits}
	}

	for i, pt := range p.parts {
		if !p.place(pt) {
			return Bundle{Act: Outside, Limits: b.Limits}
		}
		p.complete(pt)
		if pt.from != nil {
			pt.TargetFrom = slices.Index(p.parts, pt.from) + 1
		}
		b.Steps = append(b.Steps, pt.Step)
		for _, q := range pt.doubts {
			// One answer places every step, so the project is asked once.
			if q.Step = i; q.About != session.WhichProject || !slices.ContainsFunc(b.Questions, asksProject) {
				b.Questions = append(b.Questions, q)
			}
		}
		if p.in.Shelf.Project(pt.Project) != nil {
			b.Project = pt.Project
		}
	}
	if write := p.lastWrite(); write != nil {
		for _, words := range p.leftovers {
			q := remainder(words)
			q.Step = slices.Index(p.parts, write)
			b.Questions, b.Unsure = append(b.Questions, q), true
		}
	}
	return b
}

func asksProject(q session.Question) bool {
	return q.About == session.WhichProject || q.About == session.UnknownProject
}

// scopeMusing decides how far musing reaches. Beside plain requests it asks
// for advice on its own subject; otherwise it holds the whole message back.
func (p *parser) scopeMusing() {
	p.dropSettledMusing()
	plain := slices.ContainsFunc(p.parts, func(pt *part) bool { return pt.writes() && len(pt.mused) == 0 })
	plain = plain && !p.cues.has(boundary.ForbidDraft, boundary.AdviceOnly) // then none of them is drafted anyway
	for _, pt := range p.parts {
		sameSubject := pt.facts != nil && slices.ContainsFunc(p.parts, func(other *part) bool { return other.writes() && sameItem(pt.facts.items, other) })
		switch {
		case len(pt.mused) == 0:
		case !plain || sameSubject:
			p.cues = append(p.cues, pt.mused...)
		case pt.writes():
			p.place(pt)
			*pt = part{Step: adviceOn([]action.Step{pt.Step})}
		case pt.facts != nil:
			pt.facts.asked = true
		}
	}
}

// dropSettledMusing forgets the musing that a plain request in the same message answers.
func (p *parser) dropSettledMusing() {
	plainly := func(asks func(*part) bool) bool {
		return slices.ContainsFunc(p.parts, func(pt *part) bool { return pt.writes() && len(pt.mused) == 0 && asks(pt) })
	}
	for i, pt := range slices.Backward(p.parts) {
		if len(pt.mused) == 0 || pt.facts == nil || len(pt.facts.items) != 1 {
			continue
		}
		about := pt.facts.items[0]
		// "第二个看着靠谱，就按它出草稿"
		drafted := about.candidate != nil && p.cues.has(boundary.WantDraft) && plainly(func(other *part) bool {
			return other.Slots[action.Name] == about.candidate.Candidate
		})
		// "R-8 没写怎么处理，找产品补充"
		referred := pt.facts.ts.has(tag.Not) && plainly(func(other *part) bool {
			return other.Slots[action.Interaction] == "info_request" && sameItem(pt.facts.items, other)
		})
		if drafted || referred {
			p.parts = slices.Delete(p.parts, i, i+1)
		}
	}
}

// headsWrite reports whether a clause only introduces a write: "同步下：T-1 改成完成".
func (p *parser) headsWrite(f *facts) bool {
	return !f.questioned && f.ts.at(len(f.ts)-2).is(tag.Colon) && f.ts.last().is(tag.Item) &&
		slices.ContainsFunc(p.parts, func(pt *part) bool { return pt.writes() && sameItem(f.items, pt) })
}

// settleReads keeps the reading parts that ask something, and gives each its query.
func (p *parser) settleReads(b *Bundle) {
	hasWrite := p.lastWrite() != nil
	if !hasWrite {
		p.keepToFacts()
	}
	heldBack := p.cues.has(boundary.Musing, boundary.AdviceOnly, boundary.ForbidDraft) && hasWrite && !p.cues.has(boundary.Retract, boundary.GoAhead)
	var mentioned []*part
	p.parts = slices.DeleteFunc(p.parts, func(pt *part) bool {
		if pt.facts == nil {
			return false
		}
		mentioned = append(mentioned, pt)
		if hasWrite {
			polite := pt.facts.ts.has(tag.Polite) && !pt.facts.ts.has(tag.Question, tag.Look, tag.Why) // a request in the form of a question
			return heldBack || polite || p.headsWrite(pt.facts) || !pt.facts.asked || !pt.facts.standsBesideWrite() && (len(pt.mused) == 0 || !pt.facts.topical())
		}
		return !pt.facts.topical() && !p.seeksAdvice(pt.facts) && (!pt.facts.ts.has(tag.Why, tag.Progress, tag.How) || !p.echoesProject(pt.facts.ts))
	})

	p.offTopic = len(p.parts) == 1 && p.speaksOfOtherThings(p.parts[0])
	for _, pt := range slices.Clone(p.parts) {
		if pt.facts != nil {
			p.settleRead(pt, hasWrite)
		}
	}
	if len(p.parts) == 0 {
		p.smallTalk(b, mentioned)
	}
}

// keepToFacts reads "我就想问下" before a question of fact as ruling out a
// draft, and not as asking for advice.
func (p *parser) keepToFacts() {
	seeksAdvice := func(c boundary.Cue) bool {
		return c.Kind == boundary.Musing || c.Kind == boundary.AdviceOnly && !p.hasSign(c.Words, tag.Asking)
	}
	factual := func(pt *part) bool {
		return pt.facts != nil && pt.facts.questioned && pt.facts.topical() && len(pt.mused) == 0 && !pt.facts.ts.has(tag.Connect, tag.Create, tag.Delete, tag.Set, tag.Give, tag.Can)
	}
	if slices.ContainsFunc(p.cues, seeksAdvice) || !slices.ContainsFunc(p.parts, factual) || p.cues.has(boundary.Lasting) {
		return
	}
	for i, cue := range p.cues {
		if cue.Kind == boundary.AdviceOnly {
			p.cues[i].Kind = boundary.ForbidDraft
		}
	}
	for _, pt := range p.parts {
		if factual(pt) {
			pt.facts.advice = false
		}
	}
}

// seeksAdvice reports whether a request for advice with no known subject is
// still about the project: "有什么建议", but not "推荐一部电影".
func (p *parser) seeksAdvice(f *facts) bool {
	if !f.advice || p.cues.has(boundary.Lasting) {
		return false
	}
	const aside = 8 // as much unknown text as a short remark has
	plain := !f.ts.has(tag.Word) || f.ts.has(tag.We, tag.Next) || p.echoesProject(f.ts)
	return plain || p.likelyProject() != 0 && f.strangeness() <= aside && !p.has(tag.Recommend)
}

// echoesProject reports whether any unknown word is in the summary or a title
// of the project in hand.
func (p *parser) echoesProject(ts tokens) bool {
	library := p.in.Shelf.Project(p.likelyProject())
	if library == nil {
		return false
	}
	texts := append([]string{fold.String(library.Summary)}, library.Keys[max(0, len(library.Keys)-200):]...)
	for _, t := range ts.only(tag.Word, tag.SignalLike)[:min(len(ts.only(tag.Word, tag.SignalLike)), 12)] {
		for _, piece := range fold.Fragments(string(p.folded[t.start:t.end])) {
			if len(piece) > 3 && slices.ContainsFunc(texts, func(text string) bool { return fold.Contains(text, piece) }) {
				return true
			}
		}
	}
	return false
}

func (p *parser) settleRead(pt *part, besideWrite bool) {
	f := pt.facts
	advice := f.advice || !besideWrite && p.cues.has(boundary.Musing, boundary.AdviceOnly)
	if t := f.seeksJudgement(); t != nil && !advice {
		advice = true
		if !besideWrite {
			p.cues = append(p.cues, boundary.Cue{Kind: boundary.Musing, Words: p.value(t)})
		}
	}
	pt.Query = p.query(f, advice)
	if pt.Query.Topic == action.Cause {
		pt.Operation = action.DiagnosisRun
	}
	for _, ref := range f.items {
		switch {
		case ref.item != nil:
			pt.Project = ref.item.Project
		case ref.from != nil:
			pt.from = ref.from
		case ref.candidate != nil:
			pt.Project, pt.Query = ref.candidate.Project, adviceOn([]action.Step{{
				Operation: action.SourceOnboard, Project: ref.candidate.Project, Slots: action.Slots{action.Name: ref.candidate.Candidate},
			}}).Query
		case !advice:
			pt.doubts = append(pt.doubts, ref.doubt)
		}
	}
	if i := slices.Index(p.parts, pt); f.afterwards && pt.from == nil && i > 0 && p.parts[i-1].writes() {
		pt.from = p.parts[i-1]
	}
	if status := f.ts.first(statusTags...); !besideWrite && !advice && !f.asked && !p.inert && len(p.prohibitions) == 0 &&
		status != nil && len(f.items) == 1 && f.items[0].kind() == project.Task && f.items[0].item != nil && f.items[0].item.Status != statusOf(status) &&
		!f.ts.has(tag.Not, tag.Neg) {
		// "T-1做完了" may be news or a request. Ask which.
		*pt = part{Step: action.Step{Operation: action.TaskUpdate, Slots: action.Slots{action.Status: string(statusOf(status))}}}
		pt.aim(f.items[0])
		pt.doubts = append(pt.doubts, session.Question{About: session.Report})
		return
	}
	// "任务和信号源都列一下" is two questions.
	if pt.Query.Topic == action.Sources || pt.Query.Topic == action.Requirements {
		for _, noun := range []tag.Tag{tag.Task, tag.Requirement} {
			if f.ts.has(noun) && f.ts.has(tag.And) && (noun == tag.Task || pt.Query.Topic == action.Sources) {
				other := &part{Step: pt.Step}
				other.Query = p.query(&facts{ts: f.ts.only(noun)}, false)
				p.parts = slices.Insert(p.parts, slices.Index(p.parts, pt), other)
			}
		}
	}
}

// smallTalk names a message that asks for no step.
func (p *parser) smallTalk(b *Bundle, mentioned []*part) {
	const shortReply = 6 // tokens
	strange := slices.ContainsFunc(mentioned, func(pt *part) bool { return pt.facts.ts.has(tag.Word) })
	switch {
	case p.cues.has(boundary.Lasting, boundary.Lift) && (p.cues.restrict() || p.cues.has(boundary.Lift, boundary.ForbidWorkflow)),
		len(p.prohibitions) > 0, p.cues.restrict() && !strange:
		b.Act = Limit
	case p.in.Pending.Last != nil && len(p.in.Pending.Last.Open) > 0 && slices.ContainsFunc(p.clauses, p.withdraws):
		b.Act = Drop
	case p.inert:
		b.Act = Limit
	case p.has(tag.Confirm, tag.Dunno) && !strange, len(p.in.Draft) > 0 && p.has(tag.Yes, tag.Confirm, tag.Dunno, tag.Look) && len(p.all) <= shortReply:
		b.Act = Hesitate
	case p.has(tag.Help) || p.has(tag.How) && p.has(tag.You):
		b.Act = Help
	case p.has(tag.Greeting) && !strange:
		b.Act = Greet
	case p.has(tag.Thanks) && !strange:
		b.Act = Thank
	default:
		b.Act, b.Unsure = OffTopic, true
	}
}

// place gives a part its project. It reports false if the speaker has none to choose from.
func (p *parser) place(pt *part) bool {
	switch {
	case pt.Operation == action.ProjectCreate:
		pt.Project = 0
		return true
	case pt.from != nil && (pt.writes() || pt.Project == 0):
		pt.Project = pt.from.Project
		return true
	case pt.Project == 0 && p.stranger != "" && p.named == nil && len(p.in.Shelf) > 0:
		pt.doubts = append(pt.doubts, session.Question{About: session.UnknownProject, Words: p.stranger, Options: optionsOf(p.in.Shelf)})
		return true
	case pt.Project == 0 && pt.Operation == action.ChatBind && p.named == nil && len(p.in.Shelf) > 1:
		// Binding shows a project to a whole group, so it is never guessed.
	case pt.Project == 0:
		pt.Project = p.siblingProject()
	}
	if offer := p.offerOf(pt); offer != nil && pt.Project == 0 && len(p.hosts(*offer)) == 1 {
		pt.Project = p.hosts(*offer)[0].ID
	}
	if pt.Query != nil && (pt.Query.Everywhere || pt.Query.Topic == action.Projects) {
		pt.Project = 0
		return len(p.in.Shelf) > 0
	}
	if p.in.Shelf.Project(pt.Project) != nil {
		return true
	}
	if len(p.in.Shelf) == 0 || pt.Project != 0 && pt.Project == p.in.ChatProject {
		return false
	}

	doubt := session.Question{About: session.WhichProject}
	if pt.Project != 0 {
		doubt = session.Question{About: session.UnknownProject, Words: strconv.FormatInt(int64(pt.Project), 10)}
	}
	pt.Project = 0
	// An item will bring its project with it.
	aimless := slices.ContainsFunc(pt.doubts, func(q session.Question) bool { return q.Slot == pt.Operation.Spec().Target })
	if !aimless {
		doubt.Options = optionsOf(p.in.Shelf)
		pt.doubts = append(pt.doubts, doubt)
	}
	return true
}

func optionsOf(shelf project.Shelf) (options []session.Option) {
	for _, library := range shelf[:min(len(shelf), maxOptions)] {
		options = append(options, session.Option{Label: library.Name, Says: library.Name})
	}
	return options
}

// siblingProject prefers the project of an item named elsewhere in the message
// to the one last discussed.
func (p *parser) siblingProject() project.ID {
	if p.named == nil && p.in.ChatProject == 0 {
		for _, ref := range p.focus {
			if ref.item != nil {
				return ref.item.Project
			}
		}
		for _, pt := range p.parts {
			if pt.Project != 0 {
				return pt.Project
			}
		}
	}
	return p.likelyProject()
}

// complete settles what needed the project, and asks for what is still missing.
func (p *parser) complete(pt *part) {
	if offer := p.offerOf(pt); offer != nil {
		p.completeCall(pt, *offer)
		return
	}
	if !pt.writes() {
		return
	}
	p.pickPerson(pt)
	if pt.shift != 0 {
		from := project.Date(pt.Slots[action.Due])
		if item := p.in.Shelf.Item(pt.Target()); from == "" && item != nil {
			from = item.Due
		}
		if from == "" {
			pt.doubts = append(pt.doubts, missing(action.Due))
		} else {
			pt.set(action.Due, string(from.Plus(pt.shift)))
		}
	}
	if pt.Operation == action.SourceOnboard {
		pt.set(action.Kind, string(pt.Slots.SourceKind()))
	}
	for _, slot := range pt.Missing() {
		asked := slices.ContainsFunc(pt.doubts, func(q session.Question) bool { return q.Slot == slot })
		if !asked && (pt.from == nil || slot != pt.Operation.Spec().Target) {
			pt.doubts = append(pt.doubts, missing(slot))
		}
	}
	if len(pt.doubts) == 0 && pt.ChangesNothing() {
		pt.doubts = append(pt.doubts, session.Question{About: session.WhatChange})
	}
}

// pickPerson settles a shared name by the project's members, and offers likely
// people for a name that is not known.
func (p *parser) pickPerson(pt *part) {
	library := p.in.Shelf.Project(pt.Project)
	if library == nil {
		return
	}
	slot := action.Person
	if pt.takes(action.Assignee) {
		slot = action.Assignee
	}
	if len(pt.people) > 1 {
		members := slices.DeleteFunc(slices.Clone(pt.people), func(id project.PersonID) bool { return !library.HasMember(id) })
		if pt.Slots = pt.Slots.With(slot, ""); len(members) == 1 {
			pt.set(slot, string(members[0]))
		} else {
			pt.doubts = append(pt.doubts, session.Question{About: session.WhoIs, Slot: slot, Words: pt.called})
		}
	}
	for i, q := range pt.doubts {
		if q.About != session.WhoIs || len(q.Options) > 0 {
			continue
		}
		for _, name := range p.in.People.Names(library.Members()) {
			if sharesSurname(name, q.Words) && len(pt.doubts[i].Options) < maxOptions {
				pt.doubts[i].Options = append(pt.doubts[i].Options, session.Option{Label: name, Says: name})
			}
		}
	}
}

func sharesSurname(name, nickname string) bool {
	runes := []rune(name)
	return len(runes) > 0 && runes[0] >= 0x4e00 && slices.Contains([]rune(nickname), runes[0])
}
