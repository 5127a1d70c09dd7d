package project

import (
	"context"
	"errors"
	"slices"

	"larkgate/internal/chat"
)

// ErrNotFound is returned for a project or item that was never stored.
var ErrNotFound = errors.New("not found")

// PeopleKey names the stored value that a transaction holds before it reads a person in order to change them.
const PeopleKey = "directory"

// Repo reads and writes the library within one transaction.
type Repo interface {
	History
	// Project returns a project and, in a writing transaction, holds it until
	// the end: a role checked here cannot be revoked before the commit.
	Project(ctx context.Context, id ID) (Project, error)
	// Projects lists them all and, in a writing transaction, keeps any other
	// caller of Projects waiting: names and chats stay unique.
	Projects(ctx context.Context) ([]Project, error)
	// SaveProject stores a project, giving it an ID if it has none.
	SaveProject(ctx context.Context, project *Project) error
	// Item returns an item, deleted or not.
	Item(ctx context.Context, id ItemID) (Item, error)
	// Items lists a project's living items, in order of ID. They are shared, and must not be changed.
	Items(ctx context.Context, project ID) ([]*Item, error)
	// Referrers lists the living items that have this one as their parent or a dependency, in order of ID.
	Referrers(ctx context.Context, to Item) ([]Item, error)
	// SaveItem stores an item under its next version, giving it an ID if it has none.
	// Like every method that changes an item, it records the [Change] in the item's history.
	SaveItem(ctx context.Context, item *Item, origin Origin) error
	// SetReview moves an item's review state. That leaves its version, and so any consent to change it, as it was.
	SetReview(ctx context.Context, item Item, review string, origin Origin) error
	// AddComment leaves the version too, but counts as the item being updated.
	AddComment(ctx context.Context, item Item, text string, origin Origin) error
	Followers(ctx context.Context, item ItemID) ([]chat.PersonID, error)
	Follow(ctx context.Context, follower Follower) error
	// Unfollow also drops what the person was yet to hear of the item.
	Unfollow(ctx context.Context, follower Follower) error
	People(ctx context.Context) (*chat.People, error)
	SavePerson(ctx context.Context, person chat.Person) error
	// SaveZone stores the name of the workspace's time zone.
	SaveZone(ctx context.Context, name string) error
}

// Staff names, by open ID or person ID, those whom the settings give rights
// over the whole installation.
type Staff struct {
	Owners   []string
	Creators []string
}

// Owns reports whether the person is an owner of the installation.
func (s Staff) Owns(p chat.Person) bool { return !p.Left && (p.Owner || listed(s.Owners, p)) }

// MayCreate reports whether the person may create projects.
func (s Staff) MayCreate(p chat.Person) bool { return s.Owns(p) || !p.Left && listed(s.Creators, p) }

// Deciders lists who approves for a project: its admins or, once they have
// all left, the installation's owners.
func (s Staff) Deciders(p *Project, people *chat.People) []chat.PersonID {
	deciders := people.Present(p.Roles[Admin])
	if len(deciders) > 0 {
		return deciders
	}
	for _, person := range people.All() {
		if s.Owns(person) {
			deciders = append(deciders, person.ID)
		}
	}
	return deciders
}

func listed(list []string, p chat.Person) bool {
	return slices.Contains(list, string(p.ID)) || p.OpenID != "" && slices.Contains(list, string(p.OpenID))
}

// Claimed reports whether the installation has an owner.
func (s Staff) Claimed(people *chat.People) bool {
	return len(s.Owners) > 0 || slices.ContainsFunc(people.All(), s.Owns)
}
