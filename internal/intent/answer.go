package intent

import (
	"slices"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/session"
)

// answer reads the message as the answer to the bot's open questions. Only a
// message that is plainly something else keeps its fresh reading.
func (r *reader) answer(fresh Reading) Reading {
	last, said := r.in.Pending.Last, r.all.without("comma", "stop").bare()
	if options := last.Open[0].Options; len(said) == 1 && len(last.Open) == 1 && said[0].is("number", "ordinal") && said[0].n >= 1 && said[0].n <= len(options) {
		r = r.planner.newReader(r.in.saying(options[said[0].n-1].Says))
		said = r.all.without("comma", "stop").bare()
	}
	r.requests = r.inherit(last.Steps)
	for _, q := range last.Open {
		if req := r.requests[min(q.Step, len(r.requests)-1)]; !asksProject(q) {
			req.questions = append(req.questions, q)
		}
	}
	if r.all.has("withdrawal", "cancel") && len(said.unread().without("withdrawal", "cancel", "retract", "neg", "it", "create", "misspoke")) == 0 {
		return Reading{Act: Drop}
	}

	var aliases []Alias
	insists := false
	wholeRequest := fresh.Act != OffTopic && len(fresh.Words(false)) == 0
	switch {
	case len(said) == 0, said.has("dunno") && len(said.unread().without("dunno")) == 0: // the questions stay open
	case said.all("yes", "skip_it", "confirm", "it", "le", "polite", "is", "de") && slices.ContainsFunc(last.Open, takesAYes):
		for _, req := range r.requests {
			req.questions = slices.DeleteFunc(req.questions, takesAYes)
		}
		insists = slices.ContainsFunc(last.Open, func(q session.Question) bool { return q.About == session.Collision })
	case r.answerWithValues(said, &aliases):
	case !r.answerWithText(fresh, wholeRequest):
		return fresh
	}
	reading := r.finish()
	reading.Amends, reading.Insists, reading.Aliases = last.Amends, insists, aliases
	reading.Limits, reading.stated = reading.Limits.Under(restrictionsOf(last)), reading.stated.Under(restrictionsOf(last))
	reading.Limits.Wish = min(max(reading.Limits.Wish, last.Limits.Wish), boundary.Draft)
	return reading
}

// answerWithValues takes an answer made of names, days and IDs. Each fills a
// slot only if exactly one open question could mean it.
func (r *reader) answerWithValues(said tokens, aliases *[]Alias) bool {
	said.mark(false)
	if said.has("create") && said.has("task", "requirement", "source") && !said.has("named_project") || r.all.has("question_mark") {
		return false
	}
	type gap struct {
		req *request
		session.Question
	}
	fits := map[*token][]gap{}
	for _, req := range r.requests {
		for _, q := range req.questions {
			f := req.field(q.Slot)
			for _, t := range said {
				names := q.Slot == req.op.Target && !takesAYes(q) && t.is("item", "ordinal") || q.Slot == project.NameSlot && t.is("candidate")
				if names || f != nil && t.is(f.values...) && (!t.is("me") || !said.has("person", "misspoke")) {
					fits[t] = append(fits[t], gap{req, q})
				}
			}
			if q.About == session.WhoIs { // "小王是@王小川" says the unknown name again
				said.where(func(t *token) bool { return r.words(tokens{t}) == q.Words }).mark(true)
			}
		}
	}
	named := r.takeProject(said)
	placed := named != nil && slices.ContainsFunc(r.in.open(), asksProject)
	rest := said.unread().where(func(t *token) bool { return fits[t] == nil }).without(answerWords...)
	if len(rest) > 0 || len(fits) == 0 && !placed {
		return false
	}
	for _, req := range r.requests {
		if placed && req.Target() == "" {
			req.Project = named.project
		}
	}
	for i, t := range said {
		if len(fits[t]) != 1 || said.at(i-1).is("is_not", "not") {
			continue
		}
		switch g, refs := fits[t][0], r.references(tokens{t}); {
		case t.is("candidate"):
			g.req.set(project.NameSlot, t.entry().Candidate)
		case g.Slot != g.req.op.Target:
			v := value{field: g.req.field(g.Slot), words: slices.Concat(said.only("postpone", "advance"), tokens{t})}
			r.fill(g.req, v)
			r.shareAnswer(g.req, v)
			if g.About == session.WhoIs && len(t.people) <= 1 && !r.knownName(g.Words) {
				*aliases = append(*aliases, Alias{Person: chat.PersonID(g.req.Slots[g.Slot]), Name: g.Words})
			}
		case refs[0].item != nil:
			r.aimAt(g.req, refs[0])
		}
	}
	return true
}

// answerWords may stand around an answer: "就放直播复盘那个项目", "改到周五之前".
var answerWords = []part{
	"project", "wrong", "misspoke", "is_not", "before", "by", "set", "give", "do", "named", "create", "create_weak", "turn_into", "task", "put", "using", "postpone",
	"advance", "deliver", "send", "assignee_field", "due_field", "priority_field", "evidence_field", "url_field", "role_word",
}

func (r *reader) knownName(name string) bool {
	return slices.ContainsFunc(r.in.People.All(), func(person chat.Person) bool { return slices.Contains(person.Names(), name) })
}

// answerWithText takes the message as the text that was asked for, whatever it
// holds, or as the change that was. It reports false if it is neither.
func (r *reader) answerWithText(fresh Reading, wholeRequest bool) bool {
	var gaps []*freeText
	for _, req := range r.requests {
		for _, q := range req.questions {
			if f := req.field(q.Slot); f != nil && (f.isText() || f.Slot == project.EvidenceSlot) {
				gaps = append(gaps, &freeText{requests: []*request{req}, slot: q.Slot, announced: true})
			}
		}
	}
	if len(gaps) == 0 {
		return r.answerWithChange()
	}
	// A question that the rules read whole is a new one. So is a write, in place of a title.
	isLine := project.FieldOf(gaps[0].slot).Type == project.LineType
	asks := r.asks(r.all.without("stop")) && !slices.ContainsFunc(fresh.Steps, func(s action.Step) bool { return s.Operation != action.QueryAnswer })
	commands := slices.ContainsFunc(fresh.Steps, writes) && (len(fresh.Questions) == 0 || r.phrase("indefinite", r.all).found()) && (isLine || r.all.has("colon")) || fresh.Act == Limit && !fresh.Inert && fresh.Limits.Said(boundary.ForbidDraft, boundary.AdviceOnly)
	if wholeRequest && (asks || commands || fresh.Act == Help) {
		return false
	}
	oneStep := gaps[0].requests[0] == gaps[len(gaps)-1].requests[0]
	if !oneStep && len(gaps) != len(r.clauses) {
		return true // text that fits several questions fills none
	}
	if !isLine {
		gaps[0].requests[0].set(gaps[0].slot, r.words(r.all))
		return true
	}
	for i, c := range r.clauses {
		if i == 0 || i < len(gaps) && (!oneStep || !r.standsAlone(c, gaps[i].requests[0])) {
			r.closeText()
			r.pending, r.current = gaps[i], gaps[i].requests
			r.takePhrase("names_it", c.ts)
			if free := c.ts.free(); len(free) > 0 {
				r.pending.pieces = []clause{{ts: free}}
			}
			continue
		}
		r.readClause(c)
	}
	r.closeText()
	r.settleOthers()
	return true
}

// answerWithChange reads "改成完成" or "给小王" as going on with the one open request.
func (r *reader) answerWithChange() bool {
	steps := len(r.requests)
	if r.asked() != 1 || !r.requests[0].writes() || r.all.has("item") {
		return false
	}
	r.current = r.requests
	before := r.requests[0].Step
	for _, c := range r.clauses {
		r.readClause(c)
	}
	r.closeText()
	r.settleOthers()
	return len(r.requests) == steps && !r.requests[0].Same(before)
}
