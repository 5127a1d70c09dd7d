package intent

import (
	"larkgate/internal/action"
	"larkgate/internal/intent/tag"
	"larkgate/internal/project"
	"larkgate/session"
)

// setUp reads the requests that arrange a project: chats, roles and archiving.
func (p *parser) setUp(ts tokens) *request {
	if ts.has(tag.Item, tag.Ordinal, tag.Task, tag.It) {
		return nil
	}
	aboutProject := ts.has(tag.Project, tag.NamedProject)
	single := func(operation action.Code, verb *token) *request {
		return &request{operation: operation, verb: verb, complete: true, spare: ts.before(verb), add: func() {
			pt := p.addPart(operation)
			pt.set(action.Chat, string(p.in.Group))
			if name := ts.only(tag.Word, tag.Quoted); operation == action.ChatBind && p.named == nil && len(name) > 0 {
				pt.doubts = append(pt.doubts, session.Question{About: session.UnknownProject, Words: p.words(name)})
			}
		}}
	}
	switch {
	case ts.has(tag.Unbind) && (aboutProject || ts.has(tag.Group) || ts.idle(tag.Unbind)):
		return single(action.ChatUnbind, ts.first(tag.Unbind))
	case ts.has(tag.Bind) && (aboutProject || ts.has(tag.Group)) && !ts.has(tag.URL):
		return single(action.ChatBind, ts.first(tag.Bind))
	case ts.has(tag.Archive) && aboutProject:
		return single(action.ProjectArchive, ts.first(tag.Archive))
	}
	return p.roleChange(ts, aboutProject)
}

func (p *parser) roleChange(ts tokens, aboutProject bool) *request {
	role := p.roleIn(ts)
	people := ts.only(tag.Person)
	if len(people) == 0 && (role != "" || aboutProject) && ts.has(tag.Grant, tag.Delete, tag.RoleWord) {
		for i, t := range ts {
			if p.looksLikeName(t) || t.is(tag.Me) && ts.at(i-1).is(tag.Ba, tag.For, tag.Grant) {
				people = append(people, t)
			}
		}
	}
	operation, verb := action.RoleGrant, ts.first(tag.Grant, tag.Set, tag.TurnInto)
	switch {
	case len(people) == 0 || len(p.focus) > 0:
		return nil
	case ts.has(tag.Delete) && (role != "" || aboutProject || ts.has(tag.RoleWord)):
		operation, verb = action.RoleRevoke, ts.first(tag.Delete)
	case role != "" && verb == nil && ts.has(tag.For) && (ts.has(tag.RoleWord) || ts.idle(tag.Person, tag.Role, tag.NamedProject)):
		verb = ts.first(tag.For)
	case verb == nil, role == "" && !ts.has(tag.RoleWord) && (!aboutProject || !ts.idle(tag.Person, tag.NamedProject, tag.Project, tag.Grant, tag.Word)):
		return nil
	case role == "" && !ts.has(tag.RoleWord):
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
	if t := ts.only(tag.Role).last(); t != nil {
		return t.role
	}
	if i := ts.index(tag.RoleWord); ts.at(i-1).is(tag.Word, tag.Quoted) && !p.looksLikeName(ts[i-1]) {
		return project.Role(p.value(ts[i-1]))
	}
	return ""
}

// name fills a slot with the person that a token names, or asks who that is.
func (p *parser) name(pt *part, slot action.Slot, t *token) {
	switch {
	case t.is(tag.Person):
		pt.people, pt.called = t.people, p.value(t)
		pt.set(slot, string(t.people[0]))
	case t.is(tag.Me):
		pt.set(slot, string(p.in.Speaker))
	default:
		pt.doubts = append(pt.doubts, session.Question{About: session.WhoIs, Slot: slot, Words: p.value(t)})
	}
}
