package render

import (
	"maps"
	"slices"
	"time"

	"larkgate/cards/reply"
	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/handoff"
	"larkgate/internal/project"
	"larkgate/internal/project/answer"
	"larkgate/internal/trace"
	"larkgate/render/phrase"
	"larkgate/session"
)

// Specimen is one reply in one state, drawn from fictional data.
type Specimen struct {
	// Group is the kind of reply, and Name the state within it.
	Group, Name string
	Reply       reply.Reply
	// Keys are the texts that it uses.
	Keys []string
}

// exhibit is a specimen yet to be drawn.
type exhibit struct {
	name string
	draw func() reply.Reply
}

// sample is a voice with a fictional project to speak of.
type sample struct {
	Voice
	project *project.Project
	// task and other are titles, and reason a remark.
	task, other, reason string
}

var sampleTime = time.Date(2026, 12, 23, 10, 0, 0, 0, time.UTC)

func (c *Catalog) sample(lang phrase.Lang) sample {
	words := [7]string{"陈立", "林悦", "赵敏", "测试产能警告", "清理过期镜像", "扩容测试执行机", "配额还没批下来"}
	if lang == phrase.English {
		words = [7]string{"Chen", "Lin", "Zhao", "Capacity Alert", "Purge old images", "Add test runners", "The quota is not approved yet"}
	}
	people := chat.NewPeople([]chat.Person{{ID: "chen", Name: words[0]}, {ID: "lin", Name: words[1]}, {ID: "zhao", Name: words[2]}})
	roles := map[project.Role][]chat.PersonID{project.Admin: {"lin"}, "developer": {"chen"}, project.Reviewer("development"): {"zhao"}}
	return sample{c.Voice(lang, people, sampleTime), &project.Project{ID: 1, Name: words[3], Roles: roles}, words[4], words[5], words[6]}
}

// Gallery draws every kind of card in every state, and the forms that an answer takes.
func (c *Catalog) Gallery(lang phrase.Lang) []Specimen {
	s := c.sample(lang)
	s.used = map[string]bool{}
	var all []Specimen
	add := func(group string, exhibits []exhibit) {
		for _, e := range exhibits {
			clear(s.used)
			drawn := e.draw()
			all = append(all, Specimen{Group: group, Name: e.name, Reply: drawn, Keys: slices.Sorted(maps.Keys(s.used))})
		}
	}
	add("plans", s.plans())
	add("answers", s.plainReplies())
	add("messages", s.roleMessages())
	add("evidence", s.evidence())
	return all
}

// Sample words one text with fictional values for its placeholders.
func (c *Catalog) Sample(lang phrase.Lang, key string) reply.Reply {
	s := c.sample(lang)
	person, item := s.people.Name("chen"), "T-7 "+s.task
	values := map[string]string{
		"who": person, "person": person, "owner": person, "people": s.people.Name("lin"), "admins": s.people.Name("lin"), "project": s.project.Name,
		"where": s.project.Name, "what": item, "item": item, "id": "T-7", "plan": "P-12", "message": "M-3", "note": s.reason, "why": s.reason,
		"role": s.Say(project.Role("developer").Label()), "due": "2026-12-25", "until": "2027-01-22", "at": s.clock(sampleTime), "priority": "P1",
		"n": "3", "total": "9", "done": "3", "doing": "3", "blocked": "1", "todo": "2", "cancelled": "1", "overdue": "1", "open": "4", "pressing": "1",
		"days": "5", "step": "2", "need": "1", "limit": "8", "percent": "40", "minutes": "10", "seconds": "5",
	}
	p := phrase.Of(key)
	for _, name := range c.Placeholders(key) {
		value, known := values[name]
		if !known {
			value = "‹" + name + "›"
		}
		p = p.With(name, value)
	}
	return s.Text(p)
}

func (s sample) plainReplies() []exhibit {
	drawn := func(retrieval trace.Retrieval, a answer.Answer) func() reply.Reply {
		a.Retrieval = retrieval
		return func() reply.Reply { return s.Answer(a) }
	}
	chen := s.people.Name("chen")
	facts := answer.Answer{
		Lead: phrase.Of("answer.list").Count("n", 1).Nest("things", phrase.Of("answer.noun.task").Count("n", 1)).
			With("where", s.project.Name).Nest("filters", phrase.Of("filter.overdue")),
		Points: []answer.Point{{
			Title:  phrase.Text("T-2 " + s.other),
			Detail: phrase.Of("value.details").Nest("details", phrase.Of("status.blocked"), phrase.Text(chen), phrase.Of("fact.overdue").With("due", "2026-12-18").Count("days", 5)),
		}},
	}
	advice := answer.Answer{Lead: phrase.Of("advice.next"), Tail: []phrase.Phrase{phrase.Of("notice.nothing_changed")}, Points: []answer.Point{
		{Title: phrase.Text("T-2 " + s.other), Detail: phrase.Of("why.blocked").With("note", s.reason).With("owner", chen)},
		{Title: phrase.Text("T-7 " + s.task), Detail: phrase.Of("why.due_soon").With("due", "2026-12-25").Count("days", 2).With("owner", chen)},
	}}
	ask := func(key string, group bool, options ...session.Option) func() reply.Reply {
		return func() reply.Reply { return s.Question([]phrase.Phrase{phrase.Of(key)}, options, "sample", group) }
	}
	say := func(key string) func() reply.Reply { return func() reply.Reply { return s.Text(phrase.Of(key)) } }
	options := []session.Option{{Label: s.project.Name, Says: s.project.Name}, {Label: "Atlas", Says: "Atlas"}}
	return []exhibit{
		{"facts", drawn(trace.LibraryOnly, facts)},
		{"advice", drawn(trace.LibraryOnly, advice)},
		{"verified", drawn(trace.Verified, advice)},
		{"unverified", drawn(trace.VerifierBlocked, advice)},
		{"question", ask("ask.missing.title", true)},
		{"choice", ask("ask.project", false, options...)},
		{"choice_in_group", ask("ask.project", true, options...)},
		{"outsider", s.Outsider},
		{"off_topic", func() reply.Reply {
			return s.Text(phrase.Of("notice.off_topic").Nest("words", Quoted([]string{s.reason})...))
		}},
		{"welcome", say("welcome")},
		{"help", say("help")},
	}
}

func (s sample) roleMessages() []exhibit {
	draw := func(interaction handoff.Interaction, state handoff.State, ledger ...handoff.Entry) func() reply.Reply {
		m := &handoff.Message{
			ID: 3, Item: "T-7", ItemTitle: s.task, Interaction: interaction, State: state,
			From: "chen", FromRole: "developer", To: []chat.PersonID{"zhao"}, ToRole: project.Reviewer("development"), Holder: "zhao",
		}
		part := func(slot action.Slot, key string) action.Change {
			return action.Change{Slot: slot, After: phrase.Of("message."+string(interaction)+"."+key).With("item", "T-7 "+s.task).With("id", "T-7")}
		}
		m.Parts = []action.Change{
			part(project.SummarySlot, "summary"), {Slot: project.EvidenceSlot, After: phrase.Text("https://git.example.com/qa/pull/41")},
			part(project.ExpectedSlot, "expected"), part(project.CheckSlot, "check"), part(project.HowToReplySlot, "reply"),
		}
		return func() reply.Reply { return s.RoleMessage(m, ledger, s.project, "zhao") }
	}
	var exhibits []exhibit
	for _, interaction := range []handoff.Interaction{
		handoff.ReviewRequest, handoff.ReviewFeedback, handoff.ReviewResult, handoff.ConfirmationRequest, handoff.ConfirmationResult, handoff.Handoff,
		handoff.InfoRequest, handoff.InfoResponse, handoff.Escalation, handoff.CompletionNotice, handoff.SelfMessage, handoff.CollaborationRequest,
	} {
		exhibits = append(exhibits, exhibit{string(interaction), draw(interaction, handoff.Open)})
	}
	return append(exhibits,
		exhibit{"accepted", draw(handoff.Handoff, handoff.Accepted, handoff.Entry{Kind: handoff.Blocker, Message: 3, By: "zhao", Text: s.reason})},
		exhibit{"escalated", draw(handoff.ReviewRequest, handoff.Open, handoff.Entry{Kind: handoff.Escalated, Message: 3})},
		exhibit{"answered", draw(handoff.ReviewRequest, handoff.Closed)},
	)
}
