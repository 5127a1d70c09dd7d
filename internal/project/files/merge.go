package files

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"larkgate/internal/chat"
	"larkgate/internal/project"
)

// merge brings a file's changes into what is stored. The base is the file as it
// was last imported, so what the file did not change is left alone, and a field
// that both sides changed keeps the stored value.
type merge struct {
	// overwrite lets the file win every time.
	overwrite bool
	// fields are the only ones that the file speaks for. Nil means all.
	fields []string
	// kept names the fields where the file's change was not taken.
	kept []string
}

func (m *merge) covers(name string) bool { return m.fields == nil || slices.Contains(m.fields, name) }

func same[T any](a, b T) bool {
	va, vb := reflect.ValueOf(a), reflect.ValueOf(b)
	if kind := va.Kind(); (kind == reflect.Slice || kind == reflect.Map) && va.Len()+vb.Len() == 0 {
		return true // nil and empty alike
	}
	return reflect.DeepEqual(a, b)
}

func field[T any](m *merge, name string, stored *T, base, file T) {
	switch {
	case !m.covers(name), same(*stored, file):
	case m.overwrite, same(*stored, base):
		*stored = file
	case !same(base, file):
		m.kept = append(m.kept, name)
	}
}

// members merges a set: what the file added is added, and what it removed is removed.
func members[T comparable](m *merge, stored, base, file []T) []T {
	if m.overwrite {
		base = stored
	}
	merged := slices.DeleteFunc(slices.Clone(stored), func(v T) bool { return slices.Contains(base, v) && !slices.Contains(file, v) })
	for _, v := range file {
		if !slices.Contains(base, v) && !slices.Contains(merged, v) {
			merged = append(merged, v)
		}
	}
	return merged
}

func (m *merge) person(stored, base, file chat.Person) chat.Person {
	field(m, "name", &stored.Name, base.Name, cmp.Or(file.Name, stored.Name))
	field(m, "open_id", &stored.OpenID, base.OpenID, cmp.Or(file.OpenID, stored.OpenID))
	field(m, "email", &stored.Email, base.Email, file.Email)
	field(m, "mobile", &stored.Mobile, base.Mobile, file.Mobile)
	field(m, "owner", &stored.Owner, base.Owner, file.Owner)
	field(m, "agent", &stored.Agent, base.Agent, file.Agent)
	field(m, "left", &stored.Left, base.Left, file.Left)
	stored.Aliases = members(m, stored.Aliases, base.Aliases, file.Aliases)
	return stored
}

func (m *merge) project(stored, base, file project.Project) project.Project {
	field(m, "name", &stored.Name, base.Name, file.Name)
	field(m, "summary", &stored.Summary, base.Summary, file.Summary)
	field(m, "archived", &stored.Archived, base.Archived, file.Archived)
	field(m, "routes", &stored.Routes, base.Routes, file.Routes)
	field(m, "entry_points", &stored.EntryPoints, base.EntryPoints, file.EntryPoints)
	field(m, "digest", &stored.Digest, base.Digest, file.Digest)
	stored.Milestones = m.milestones(stored.Milestones, base.Milestones, file.Milestones)
	stored.Lessons = m.lessons(stored.Lessons, base.Lessons, file.Lessons)
	stored.Aliases = members(m, stored.Aliases, base.Aliases, file.Aliases)
	stored.Chats = members(m, stored.Chats, base.Chats, file.Chats)
	stored.EnrolChats = members(m, stored.EnrolChats, base.EnrolChats, file.EnrolChats)

	roles := stored.Roles
	stored.Roles = nil
	for _, role := range slices.Concat(slices.Collect(maps.Keys(roles)), slices.Collect(maps.Keys(file.Roles))) {
		for _, id := range members(m, roles[role], base.Roles[role], file.Roles[role]) {
			stored.Grant(id, role)
		}
	}
	return stored
}

func (m *merge) item(stored, base, file project.Item) project.Item {
	before := stored
	field(m, "source_id", &stored.SourceID, base.SourceID, cmp.Or(file.SourceID, stored.SourceID))
	field(m, "title", &stored.Title, base.Title, file.Title)
	field(m, "assignee", &stored.Assignee, base.Assignee, file.Assignee)
	field(m, "status", &stored.Status, base.Status, file.Status)
	field(m, "due", &stored.Due, base.Due, file.Due)
	field(m, "priority", &stored.Priority, base.Priority, file.Priority)
	field(m, "note", &stored.Note, base.Note, file.Note)
	field(m, "discipline", &stored.Discipline, base.Discipline, file.Discipline)
	field(m, "reviewer", &stored.Reviewer, base.Reviewer, file.Reviewer)
	field(m, "review", &stored.Review, base.Review, file.Review)
	field(m, "kind", &stored.SourceKind, base.SourceKind, file.SourceKind)
	field(m, "url", &stored.URL, base.URL, file.URL)
	field(m, "type", &stored.Type, base.Type, file.Type)
	field(m, "parent", &stored.Parent, base.Parent, file.Parent)
	field(m, "milestone", &stored.Milestone, base.Milestone, file.Milestone)
	for _, f := range project.Fields {
		if value := stored.Values[f.Slot]; f.On != nil {
			field(m, string(f.Slot), &value, base.Values[f.Slot], file.Values[f.Slot])
			if value != stored.Values[f.Slot] {
				f.Set(&stored, value)
			}
		}
	}
	if stored.Status != before.Status {
		stored.Completed, base.Completed = "", "" // that day belonged to the old status
	}
	m.days(&stored, base, file)
	if m.covers("labels") {
		stored.Labels = Distinct(members(m, stored.Labels, base.Labels, file.Labels))
	}
	if m.covers("depends_on") {
		stored.DependsOn = members(m, stored.DependsOn, base.DependsOn, file.DependsOn)
	}
	if m.covers("evidence") {
		stored.Evidence = members(m, stored.Evidence, base.Evidence, file.Evidence)
	}
	stored.Authors = before.AuthorsAfter(stored, "")
	for _, author := range file.Authors { // a file adds authors, and takes none away
		if !slices.Contains(stored.Authors, author) {
			stored.Authors = append(slices.Clip(stored.Authors), author)
		}
	}
	stored.Deleted = stored.Deleted && !m.overwrite
	return stored
}

// days merges the days that the bot records too, so a file that lacks one does not erase it.
func (m *merge) days(stored *project.Item, base, file project.Item) {
	if !m.overwrite && stored.Updated != base.Updated {
		// Both sides changing the item is no conflict here: the later day is the true one.
		base.Updated, file.Updated = stored.Updated, max(stored.Updated, file.Updated)
	}
	field(m, "created", &stored.Created, base.Created, cmp.Or(file.Created, stored.Created))
	field(m, "updated", &stored.Updated, base.Updated, cmp.Or(file.Updated, stored.Updated))
	if stored.Status == file.Status {
		field(m, "completed", &stored.Completed, base.Completed, cmp.Or(file.Completed, stored.Completed))
	}
}
