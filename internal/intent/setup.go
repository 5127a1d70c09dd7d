package intent

import (
	"larkgate/internal/action"
	"larkgate/internal/project"
	"larkgate/session"
)

// setUp reads the requests that arrange a project: chats, roles and archiving.
func (p *parser) setUp(ts tokens) *request {
	if ts.has(tagItem, tagOrdinal, "task", "it") {
		return nil
	}
	aboutProject := ts.has("project", tagProject)
	single := func(operation action.Code, verb *token) *request {
		return &request{operation: operation, verb: verb, complete: true, spare: ts.before(verb), add: func() {
			pt := p.addPart(operation)
			pt.set(action.Chat, string(p.in.Group))
			if name := ts.only(tagWord, tagQuoted); operation == action.ChatBind && p.named == nil && len(name) > 0 {
				pt.doubts = append(pt.doubts, session.Question{About: session.UnknownProject, Words: p.words(name)})
			}
		}}
	}
	switch {
	case ts.has("unbind") && (aboutProject || ts.has("group") || ts.idle("unbind")):
		return single(action.ChatUnbind, ts.first("unbind"))
	case ts.has("bind") && (aboutProject || ts.has("group")) && !ts.has(tagURL):
		return single(action.ChatBind, ts.first("bind"))
	case ts.has("archive") && aboutProject:
		return single(action.ProjectArchive, ts.first("archive"))
	}
	return p.roleChange(ts, aboutProject)
}

func (p *parser) roleChange(ts tokens, aboutProject bool) *request {
	role := p.roleIn(ts)
	people := ts.only(tagPerson)
	if len(people) == 0 && (role != "" || aboutProject) && ts.has("grant", "delete", "role_word") {
		for i, t := range ts {
			if p.looksLikeName(t) || t.is("me") && ts.at(i-1).is("ba", "for", "grant") {
				people = append(people, t)
			}
		}
	}
	operation, verb := action.RoleGrant, ts.first("grant", "set", "turn_into")
	switch {
	case len(people) == 0 || len(p.focus) > 0:
		return nil
	case ts.has("delete") && (role != "" || aboutProject || ts.has("role_word")):
		operation, verb = action.RoleRevoke, ts.first("delete")
	case role != "" && verb == nil && ts.has("for") && (ts.has("role_word") || ts.idle(tagPerson, tagRole, tagProject)):
		verb = ts.first("for")
	case verb == nil, role == "" && !ts.has("role_word") && (!aboutProject || !ts.idle(tagPerson, tagProject, "project", "grant", tagWord)):
		return nil
	case role == "" && !ts.has("role_word"):
		role = project.Member
	}
	return &request{operation: operation, verb: verb, complete: true, spare: ts.before(verb), add: func() {
		for _, t := range people {
			pt := p.addPart(operation)
			pt.set(action.Role, string(role))
			p.name(pt, action.Person, t)
		}
	}}
}

// roleIn returns the role named, which may be a new one: "qa 角色".
func (p *parser) roleIn(ts tokens) project.Role {
	if t := ts.only(tagRole).last(); t != nil {
		return t.role
	}
	if i := ts.index("role_word"); ts.at(i-1).is(tagWord, tagQuoted) && !p.looksLikeName(ts[i-1]) {
		return project.Role(p.value(ts[i-1]))
	}
	return ""
}

// name fills a slot with the person that a token names, or asks who that is.
func (p *parser) name(pt *part, slot action.Slot, t *token) {
	switch {
	case t.is(tagPerson):
		pt.people, pt.called = t.people, p.value(t)
		pt.set(slot, string(t.people[0]))
	case t.is("me"):
		pt.set(slot, string(p.in.Speaker))
	default:
		pt.doubts = append(pt.doubts, session.Question{About: session.WhoIs, Slot: slot, Words: p.value(t)})
	}
}
