package files

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/text/fold"
	"larkgate/internal/txn"
	"larkgate/render/override"
)

// Finder looks people up in Feishu by email or mobile number.
type Finder interface {
	Find(ctx context.Context, emails, mobiles []string) (map[string]chat.OpenID, error)
}

// Tx is what this package uses of a transaction.
type Tx interface {
	TableTx
	FollowersIn(ctx context.Context, in project.ID) ([]project.Follower, error)
	Overrides(ctx context.Context) ([]override.Override, error)
	SaveOverride(ctx context.Context, o override.Override) error
	Value(ctx context.Context, key string) (string, error)
}

// Importer loads files. An import is all or nothing, and running it again changes nothing.
type Importer struct {
	Store txn.Store[Tx]
	// Load returns the workspace as last committed.
	Load func(context.Context) (*project.Workspace, error)
	// Finder is nil when there is no app to ask.
	Finder Finder
	// Clock dates the changes in the items' history.
	Clock func() time.Time
	// Overwrite lets a file undo what was changed since its last import.
	Overwrite bool
}

// Report says what an import did.
type Report struct {
	Added, Changed, Unchanged int
	// Notes are what the operator should know: people not found, and changes not taken.
	Notes []string
}

func (r Report) String() string {
	return fmt.Sprintf("%d added, %d changed, %d unchanged", r.Added, r.Changed, r.Unchanged)
}

// run is one import's transaction.
type run struct {
	Importer
	Report
	tx Tx
	// merged holds the imported items as they are now stored.
	merged []*project.Item
	// zone is the file's, or nil. milestones are those of the project in hand, as merged.
	zone       *time.Location
	milestones []project.Milestone
	// problems are those that show only once the file is merged.
	problems Problems
}

func (r *run) recordKey(key string) string { return "imported/file/" + key }

func (r *run) origin() project.Origin { return project.Origin{At: r.Clock(), Via: project.ViaImport} }

// Import loads a workspace file.
func (im Importer) Import(ctx context.Context, f File) (Report, error) {
	r := &run{Importer: im, zone: f.zone()}
	if err := r.findPeople(ctx, &f); err != nil {
		return Report{}, err
	}
	err := im.Store.Write(ctx, func(tx Tx) error {
		r.tx = tx
		if _, err := tx.Projects(ctx); err != nil { // one import at a time
			return err
		}
		people, err := tx.People(ctx)
		if err == nil {
			err = f.check(people)
		}
		if err == nil && f.Timezone != "" {
			err = tx.SaveZone(ctx, f.Timezone)
		}
		if err != nil {
			return err
		}
		ids, err := r.people(ctx, f.People, people)
		for i := 0; err == nil && i < len(f.Projects); i++ {
			err = r.project(ctx, f.Projects[i], ids)
		}
		if err == nil {
			err = r.wording(ctx, override.Installation, f.Wording)
		}
		if err != nil {
			return err
		}
		all, err := tx.Projects(ctx)
		return cmp.Or(err, errors.Join(checkTogether(all), r.checkLinks(ctx)))
	})
	return r.Report, err
}

// findPeople fills in the open IDs of those given by email or mobile.
func (r *run) findPeople(ctx context.Context, f *File) error {
	stored, err := r.Load(ctx)
	if err != nil {
		return err
	}
	f.People = slices.Clone(f.People)
	var emails, mobiles []string
	var sought []*Person
	for i := range f.People {
		person := &f.People[i]
		if known, _ := stored.People.Get(person.ID); person.OpenID != "" || known.OpenID != "" || person.Agent {
			continue
		}
		sought = append(sought, person)
		if person.Email != "" {
			emails = append(emails, person.Email)
		}
		if person.Mobile != "" {
			mobiles = append(mobiles, person.Mobile)
		}
	}
	var found map[string]chat.OpenID
	why := "Feishu does not know them by that email or mobile, or they are outside the app's contact range"
	if r.Finder == nil {
		why = "there is no app ID and secret to ask Feishu with"
	} else {
		found, err = r.Finder.Find(ctx, emails, mobiles)
	}
	if err != nil {
		why = "asking Feishu failed: " + err.Error()
	}
	for _, person := range sought {
		person.OpenID = cmp.Or(found[person.Email], found[person.Mobile])
		if person.Email+person.Mobile == "" {
			r.Notes = append(r.Notes, fmt.Sprintf("%s has no open_id, email or mobile, so the bot cannot reach them", person.ID))
		} else if person.OpenID == "" {
			r.Notes = append(r.Notes, fmt.Sprintf("%s (%s) was not found: %s", person.ID, cmp.Or(person.Email, person.Mobile), why))
		}
	}
	return nil
}

// base returns a record as it was last imported, and whether it ever was.
func base[T any](ctx context.Context, r *run, key string) (v T, found bool, err error) {
	text, err := r.tx.Value(ctx, r.recordKey(key))
	if err != nil || text == "" {
		return v, false, err
	}
	err = json.Unmarshal([]byte(text), &v)
	return v, true, err
}

// settle stores a merged record if it differs, and remembers what the file said.
func settle[T any](ctx context.Context, r *run, key string, m merge, stored *T, merged, file T, save func() error) error {
	if len(m.kept) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("%s: kept the stored %s, changed since the last import; --overwrite takes the file's", key, strings.Join(m.kept, ", ")))
	}
	before, _ := json.Marshal(stored) // plain data always encodes
	after, _ := json.Marshal(merged)
	record, _ := json.Marshal(file)
	switch {
	case stored == nil:
		r.Added++
	case string(before) != string(after):
		r.Changed++
	default:
		r.Unchanged++
		save = func() error { return nil }
	}
	return errors.Join(save(), r.tx.SetValue(ctx, r.recordKey(key), string(record)))
}

// renaming maps a file's person IDs to stored ones: someone whom the bot met in
// Feishu first keeps the ID that they have.
type renaming map[chat.PersonID]chat.PersonID

func (r renaming) of(id chat.PersonID) chat.PersonID { return cmp.Or(r[id], id) }

func (r *run) people(ctx context.Context, listed []Person, people *chat.People) (renaming, error) {
	ids := renaming{}
	for _, p := range listed {
		file := chat.Person{ID: p.ID, Name: p.Name, Aliases: p.Aliases, OpenID: p.OpenID, Email: p.Email, Mobile: p.Mobile, Owner: p.Owner, Agent: p.Agent, Left: p.Left}
		if met, known := people.Identify(p.OpenID); known {
			ids[p.ID], file.ID = met.ID, met.ID
		}
		key := "person " + string(p.ID)
		was, _, err := base[chat.Person](ctx, r, key)
		if err != nil {
			return nil, err
		}
		var stored *chat.Person
		m, merged := merge{overwrite: r.Overwrite}, file
		if person, known := people.Get(file.ID); known {
			stored, merged = &person, m.person(person, was, file)
		}
		if err := settle(ctx, r, key, m, stored, merged, file, func() error { return r.tx.SavePerson(ctx, merged) }); err != nil {
			return nil, err
		}
	}
	return ids, nil
}

func (r *run) project(ctx context.Context, listed Project, ids renaming) error {
	file := listed.stored()
	for _, holders := range file.Roles {
		for i, id := range holders {
			holders[i] = ids.of(id)
		}
	}
	file.Lessons = ids.lessons(listed.Lessons)
	key := fmt.Sprintf("project %d", file.ID)
	was, imported, err := base[project.Project](ctx, r, key)
	if err != nil {
		return err
	}
	var stored *project.Project
	m, merged := merge{overwrite: r.Overwrite}, file
	switch p, err := r.tx.Project(ctx, file.ID); {
	case errors.Is(err, project.ErrNotFound):
		if err := r.tx.SaveProject(ctx, &merged); err != nil { // its items need it
			return err
		}
	case err != nil:
		return err
	case !imported && !r.Overwrite && fold.String(p.Name) != fold.String(file.Name):
		return fmt.Errorf("%s is already %q: give %q another id, or import with --overwrite", key, p.Name, file.Name)
	default:
		stored, merged = &p, m.project(p, was, file)
	}
	if len(merged.Lessons) > project.MaxLessons {
		return fmt.Errorf("%s would have %d lessons, with those already taught: %w", key, len(merged.Lessons), project.ErrTooManyLessons)
	}
	r.milestones = merged.Milestones
	for _, step := range []func(context.Context, Project, renaming) error{r.items, r.comments, r.followers} {
		if err := step(ctx, listed, ids); err != nil {
			return err
		}
	}
	if err := r.dropMilestones(ctx, &merged, was.Milestones, file.Milestones); err != nil {
		return err
	}
	if err := settle(ctx, r, key, m, stored, merged, file, func() error { return r.tx.SaveProject(ctx, &merged) }); err != nil {
		return err
	}
	return r.wording(ctx, file.ID, listed.Wording)
}

func (r *run) items(ctx context.Context, listed Project, ids renaming) error {
	for _, kind := range kinds {
		for _, entry := range listed.byKind()[kind] {
			item := entry.stored(project.ID(listed.ID), kind)
			item.Assignee, item.Reviewer = ids.of(item.Assignee), ids.of(item.Reviewer)
			for i, author := range item.Authors {
				item.Authors[i] = ids.of(author)
			}
			if err := r.item(ctx, item); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) item(ctx context.Context, file project.Item) error {
	key := string(file.ID)
	was, imported, err := base[project.Item](ctx, r, key)
	if err != nil {
		return err
	}
	if milestone, known := FindMilestone(r.milestones, file.Milestone); known {
		file.Milestone = milestone.Name
	}
	var stored *project.Item
	m, merged := merge{overwrite: r.Overwrite}, file
	switch item, err := r.tx.Item(ctx, file.ID); {
	case errors.Is(err, project.ErrNotFound):
		if err := r.tx.SaveItem(ctx, &merged, r.origin()); err != nil {
			return err
		}
	case err != nil:
		return err
	case item.Project != file.Project || item.Kind != file.Kind:
		return fmt.Errorf("%s is already a %s of project %d: give %q another id", item.ID, item.Kind, item.Project, file.Title)
	case !imported && !r.Overwrite && fold.String(item.Title) != fold.String(file.Title):
		return fmt.Errorf("%s is already %q: give %q another id, or import with --overwrite", item.ID, item.Title, file.Title)
	default:
		stored, merged = &item, m.item(item, was, file)
	}
	r.checkPlaced(stored, was, file, merged)
	r.merged = append(r.merged, &merged)
	return settle(ctx, r, key, m, stored, merged, file, func() error {
		if stored == nil {
			return nil
		}
		return r.tx.SaveItem(ctx, &merged, r.origin())
	})
}
