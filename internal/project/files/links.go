package files

import (
	"context"
	"errors"
	"slices"
	"strings"

	"larkgate/internal/project"
)

// links walks one kind of reference between items.
type links struct {
	// key is what a file calls the reference.
	key  string
	from func(*project.Item) []project.ItemID
	find func(project.ItemID) (*project.Item, error)

	// walking is true for the items on the path, and false for those that are done with.
	walking  map[project.ItemID]bool
	path     []string
	problems *Problems
}

func parentOf(item *project.Item) []project.ItemID {
	if item.Parent == "" {
		return nil
	}
	return []project.ItemID{item.Parent}
}

func dependenciesOf(item *project.Item) []project.ItemID { return item.DependsOn }

// checkLinks runs once the file is merged, since a reference may lead to a
// stored item that the file does not list, and a cycle may run through one.
func (r *run) checkLinks(ctx context.Context) error {
	items := byID(r.merged)
	find := func(id project.ItemID) (*project.Item, error) {
		if items[id] == nil {
			items[id] = project.Projects(r.stored.Libraries).Item(id)
		}
		if items[id] == nil {
			item, err := r.tx.Item(ctx, id)
			if err != nil {
				return nil, err
			}
			items[id] = &item
		}
		return items[id], nil
	}
	if err := walkLinks(r.merged, find, &r.problems); err != nil {
		return err
	}
	return r.problems.Err()
}

// walkLinks follows the parents and the dependencies of these items.
func walkLinks(items []*project.Item, find func(project.ItemID) (*project.Item, error), problems *Problems) error {
	for _, l := range []links{{key: "parent", from: parentOf}, {key: "depends_on", from: dependenciesOf}} {
		l.find, l.walking, l.problems = find, map[project.ItemID]bool{}, problems
		for _, item := range items {
			if err := l.walk(item); err != nil {
				return err
			}
		}
	}
	return nil
}

// cycle is a path of links that ends where it began.
type cycle struct {
	key  string
	path []string
}

func newCycle(key string, path []string) cycle {
	const most = 10
	shown := slices.Clone(path[:min(len(path), most)])
	if len(path) > most {
		shown = append(shown, "…")
	}
	return cycle{key, append(shown, path[0])}
}

func (c cycle) Error() string {
	return c.key + " goes round in a cycle: " + strings.Join(c.path, " → ")
}

// walk ends at an item that was deleted in chat: the file that names it must still import.
func (l *links) walk(item *project.Item) error {
	id := string(item.ID)
	onPath, seen := l.walking[item.ID]
	if onPath {
		*l.problems = append(*l.problems, newCycle(l.key, l.path[slices.Index(l.path, id):]))
	}
	if seen || item.Deleted {
		return nil
	}
	l.walking[item.ID], l.path = true, append(l.path, id)
	for _, target := range l.from(item) {
		next, err := l.find(target)
		switch {
		case errors.Is(err, project.ErrNotFound):
			l.problems.Addf("%s: %q under %s is not the id of any item", id, target, l.key)
		case err != nil:
			return err
		case next.Project != item.Project:
			l.problems.Addf("%s: %s under %s is in project %d, and a link cannot leave project %d", id, target, l.key, next.Project, item.Project)
		case next.Kind == project.Source:
			l.problems.Addf("%s: %s under %s is a signal source, not a task or a requirement", id, target, l.key)
		default:
			if err := l.walk(next); err != nil {
				return err
			}
		}
	}
	l.walking[item.ID], l.path = false, l.path[:len(l.path)-1]
	return nil
}
