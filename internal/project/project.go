// Package project is the project library: people, projects, and the tasks,
// requirements and signal sources in them.
package project

import (
	"slices"

	"larkgate/internal/action"
	"larkgate/internal/chat"
)

// The core declares these, since steps and plans carry them.
type (
	// ID identifies a project.
	ID = action.ProjectID
	// ItemID identifies a task, a requirement or a signal source.
	ItemID = action.ItemID
	// Kind tells those apart.
	Kind = action.ItemKind
	// Role is what a member is in a project.
	Role = action.Role
)

// The roles that the rules know by name.
const (
	Admin   Role = "admin"
	Member  Role = "member"
	Product Role = "product"
)

// Reviewer returns the role that reviews a discipline.
func Reviewer(discipline string) Role { return Role("reviewer." + discipline) }

// Project is a project without its items.
type Project struct {
	ID       ID                       `json:"id"`
	Name     string                   `json:"name"`
	Aliases  []string                 `json:"aliases,omitempty"`
	Summary  string                   `json:"summary,omitempty"`
	Chats    []chat.ID                `json:"chats,omitempty"`
	Roles    map[Role][]chat.PersonID `json:"roles,omitempty"`
	Archived bool                     `json:"archived,omitempty"`
	// Milestones are in order of their start.
	Milestones []Milestone `json:"milestones,omitempty"`
	// EnrolChats are the bound groups whose later joiners become members.
	EnrolChats []chat.ID `json:"enrol_chats,omitempty"`
	// Routes send role messages elsewhere than the default duties would.
	Routes []Route `json:"routes,omitempty"`
	// EntryPoints hold a link or checklist that messages to a role include.
	EntryPoints map[Role]string `json:"entry_points,omitempty"`
	Digest      Digest          `json:"digest,omitempty"`
	// MirroredBy is the admin who had the tasks copied to Feishu's task centre, while they are.
	MirroredBy chat.PersonID `json:"mirrored_by,omitempty"`
	// Lessons are the words that its reviewers have taught, the oldest first.
	Lessons []Lesson `json:"lessons,omitempty"`
}

// Route is one routing rule. An empty condition matches everything.
type Route struct {
	Interaction string `json:"interaction" yaml:"interaction"`
	Kind        Kind   `json:"kind,omitempty" yaml:"kind"`
	Discipline  string `json:"discipline,omitempty" yaml:"discipline"`
	To          Role   `json:"to" yaml:"to"`
}

// Holds reports whether the person has the role.
func (p *Project) Holds(person chat.PersonID, role Role) bool {
	return slices.Contains(p.Roles[role], person)
}

// HasMember reports whether the person has any role.
func (p *Project) HasMember(person chat.PersonID) bool {
	for _, holders := range p.Roles {
		if slices.Contains(holders, person) {
			return true
		}
	}
	return false
}

// RolesOf lists the person's roles in alphabetical order.
func (p *Project) RolesOf(person chat.PersonID) []Role {
	var roles []Role
	for role := range p.Roles {
		if p.Holds(person, role) {
			roles = append(roles, role)
		}
	}
	slices.Sort(roles)
	return roles
}

// Members lists everyone with a role, in order of ID.
func (p *Project) Members() []chat.PersonID {
	var members []chat.PersonID
	for _, holders := range p.Roles {
		members = append(members, holders...)
	}
	slices.Sort(members)
	return slices.Compact(members)
}

// LostAdmin reports whether one of the admins has left the organisation.
func (p *Project) LostAdmin(people *chat.People) bool {
	return len(people.Present(p.Roles[Admin])) < len(p.Roles[Admin])
}

// Grant gives the person the role, unless they have it.
func (p *Project) Grant(person chat.PersonID, role Role) {
	if p.Roles == nil {
		p.Roles = map[Role][]chat.PersonID{}
	}
	if !p.Holds(person, role) {
		p.Roles[role] = append(p.Roles[role], person)
	}
}

// Revoke takes the role from the person.
func (p *Project) Revoke(person chat.PersonID, role Role) {
	holders := slices.DeleteFunc(slices.Clone(p.Roles[role]), func(id chat.PersonID) bool { return id == person })
	if len(holders) == 0 {
		delete(p.Roles, role)
		return
	}
	p.Roles[role] = holders
}

// Names lists the name and the aliases.
func (p *Project) Names() []string { return append([]string{p.Name}, p.Aliases...) }
