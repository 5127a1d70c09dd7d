package project

import (
	"cmp"
	"context"
	"slices"
	"time"

	"larkgate/internal/chat"
	"larkgate/internal/text/fold"
)

// Workspace is an immutable snapshot of everything stored. Turns read it
// without a transaction; writes check the database again.
type Workspace struct {
	People    *chat.People
	Libraries []*Library // in order of project ID
	// Zone is the workspace's own time zone, or nil.
	Zone *time.Location
}

// Library is one project with its items.
type Library struct {
	Project
	// Items are the living items, in order of ID.
	Items []*Item
	// Keys holds each item's folded title, for finding it in a message.
	Keys []string
}

// With returns a library that has this project and these changed items.
// The receiver, which may be nil, is left as it was.
func (l *Library) With(project Project, changed []*Item) *Library {
	var rest Library
	if l != nil {
		rest = *l
	}
	size := len(rest.Items) + len(changed)
	next := &Library{Project: project, Items: make([]*Item, 0, size), Keys: make([]string, 0, size)}
	for _, item := range slices.SortedFunc(slices.Values(changed), func(a, b *Item) int { return a.ID.Compare(b.ID) }) {
		i, found := rest.search(item.ID)
		next.Items, next.Keys = append(next.Items, rest.Items[:i]...), append(next.Keys, rest.Keys[:i]...)
		if found {
			i++
		}
		rest.Items, rest.Keys = rest.Items[i:], rest.Keys[i:]
		if !item.Deleted {
			next.Items, next.Keys = append(next.Items, item), append(next.Keys, fold.String(item.Title))
		}
	}
	next.Items, next.Keys = append(next.Items, rest.Items...), append(next.Keys, rest.Keys...)
	return next
}

func (l *Library) search(id ItemID) (int, bool) {
	return slices.BinarySearchFunc(l.Items, id, func(item *Item, id ItemID) int { return item.ID.Compare(id) })
}

// Item returns the item with this ID, or nil.
func (l *Library) Item(id ItemID) *Item {
	if i, found := l.search(id); found {
		return l.Items[i]
	}
	return nil
}

// Select lists the items of one kind that pass the test. A nil test passes all.
func (l *Library) Select(kind Kind, test func(*Item) bool) []*Item {
	var items []*Item
	for _, item := range l.Items {
		if item.Kind == kind && (test == nil || test(item)) {
			items = append(items, item)
		}
	}
	return items
}

// Projects is the libraries that one person may see.
type Projects []*Library

// VisibleTo returns the living projects that the person is a member of.
// To them, no other project exists.
func (w *Workspace) VisibleTo(id chat.PersonID) Projects {
	if person, _ := w.People.Get(id); person.Left {
		return nil
	}
	var visible Projects
	for _, library := range w.Libraries {
		if !library.Archived && library.HasMember(id) {
			visible = append(visible, library)
		}
	}
	return visible
}

// Orphaned returns the projects that have lost an admin and that the person is
// not in, without their items: enough for an owner to name a new admin.
func (w *Workspace) Orphaned(id chat.PersonID) Projects {
	var visible Projects
	for _, library := range w.Libraries {
		if !library.Archived && !library.HasMember(id) && library.LostAdmin(w.People) {
			visible = append(visible, &Library{Project: Project{ID: library.ID, Name: library.Name, Aliases: library.Aliases}})
		}
	}
	return visible
}

// BoundTo returns the living project that the chat is bound to, or nil.
func (w *Workspace) BoundTo(chat chat.ID) *Library {
	for _, library := range w.Libraries {
		if !library.Archived && slices.Contains(library.Chats, chat) {
			return library
		}
	}
	return nil
}

// Project returns the library with this ID, or nil.
func (s Projects) Project(id ID) *Library {
	for _, library := range s {
		if library.ID == id {
			return library
		}
	}
	return nil
}

// IDs lists the projects' IDs.
func (s Projects) IDs() []ID {
	ids := make([]ID, len(s))
	for i, library := range s {
		ids[i] = library.ID
	}
	return ids
}

// Item returns the item with this ID, or nil.
func (s Projects) Item(id ItemID) *Item {
	for _, library := range s {
		if item := library.Item(id); item != nil {
			return item
		}
	}
	return nil
}

// Snapshot is the workspace and the time as one piece of work sees them.
type Snapshot struct {
	*Workspace
	Now   time.Time
	Staff Staff
}

// Project returns a project, archived or not, or an empty one for ID 0.
func (m Snapshot) Project(id ID) *Library {
	return cmp.Or(Projects(m.Libraries).Project(id), &Library{})
}

// Deciders lists who approves for a project.
func (m Snapshot) Deciders(id ID) []chat.PersonID {
	return m.Staff.Deciders(&m.Project(id).Project, m.People)
}

// Snapshots gives each piece of work its Snapshot.
type Snapshots struct {
	// Load returns the workspace as last committed. It is cheap while nothing has changed.
	Load  func(context.Context) (*Workspace, error)
	Staff Staff
	Clock func() time.Time
	// Zone is the configured time zone. Nil defers to the workspace's, then to Shanghai's.
	Zone *time.Location
}

var shanghai = time.FixedZone("Asia/Shanghai", 8*60*60)

// Begin reads the workspace and the clock. It must not be called within a transaction.
func (s Snapshots) Begin(ctx context.Context) (Snapshot, error) {
	workspace, err := s.Load(ctx)
	if err != nil {
		return Snapshot{}, err
	}
	return Snapshot{Workspace: workspace, Now: s.Clock().In(cmp.Or(s.Zone, workspace.Zone, shanghai)), Staff: s.Staff}, nil
}
