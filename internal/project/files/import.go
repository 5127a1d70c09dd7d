package files

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/quickjson"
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
	// ValuesOf returns those that are kept under the prefix and these keys, by the keys.
	ValuesOf(ctx context.Context, prefix string, keys []string) (map[string]string, error)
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

// run is one import. A reader works it out, and then one transaction stores it.
type run struct {
	Importer
	Report
	tx     Tx
	origin project.Origin
	stored *project.Workspace
	// was holds what earlier files said, and records what this one says otherwise, by its whole key.
	was, records map[string]string
	// people, projects and overrides are what is to be stored.
	people    []chat.Person
	projects  []*projectImport
	overrides []reworded
	// unreached are the file's people who have no open ID.
	unreached []Person
	// merged holds the file's items as they will be stored.
	merged []*project.Item
	// zone is the file's, or nil. milestones are those of the project in hand, as merged.
	zone       *time.Location
	milestones []project.Milestone
	// problems are those that show only once the file is merged.
	problems Problems
}

// fileRecords is the prefix under which an import keeps what its file said.
const fileRecords = "imported/file/"

// Import loads a workspace file.
func (im Importer) Import(ctx context.Context, f File) (Report, error) { return im.load(ctx, f, 0) }

// load counts so many more entries as unchanged.
func (im Importer) load(ctx context.Context, f File, unchanged int) (Report, error) {
	start := run{Importer: im, zone: f.zone(), Report: Report{Unchanged: unchanged}}
	if err := start.findPeople(ctx, &f); err != nil {
		return Report{}, err
	}
	var r run
	err := Retry(func() error {
		r = start
		r.origin, r.records = project.Origin{At: im.Clock(), Via: project.ViaImport}, map[string]string{}
		if err := im.Store.Read(ctx, func(tx Tx) error { return r.workOut(ctx, tx, f) }); err != nil {
			return err
		}
		if err := r.claimIDs(ctx); err != nil {
			return err
		}
		return im.Store.Write(ctx, func(tx Tx) error { return r.store(ctx, tx, f) })
	})
	return r.Report, err
}

func (r *run) workOut(ctx context.Context, tx Tx, f File) (err error) {
	r.tx = tx
	marks := make([]project.Mark, len(f.Projects))
	for i := 0; err == nil && i < len(marks); i++ {
		marks[i], err = tx.Mark(ctx, project.ID(f.Projects[i].ID))
	}
	if err == nil {
		r.stored, err = r.Load(ctx)
	}
	if err == nil {
		err = f.check(r.stored.People)
	}
	if err == nil {
		r.was, err = tx.ValuesOf(ctx, fileRecords, f.keys())
	}
	if err != nil {
		return err
	}
	ids, err := r.mergePeople(f.People)
	for i := 0; err == nil && i < len(f.Projects); i++ {
		err = r.project(ctx, f.Projects[i], ids, marks[i])
	}
	if err == nil {
		err = r.wording(ctx, override.Installation, f.Wording)
	}
	if err != nil {
		return err
	}
	all := map[project.ID]project.Project{}
	for _, library := range r.stored.Libraries {
		all[library.ID] = library.Project
	}
	for _, p := range r.projects {
		all[p.after.ID] = p.after
	}
	inOrder := slices.SortedFunc(maps.Values(all), func(a, b project.Project) int { return cmp.Compare(a.ID, b.ID) })
	return errors.Join(checkTogether(inOrder), r.checkLinks(ctx))
}

// claimIDs has a short transaction of its own, since every project draws on the same numbers.
func (r *run) claimIDs(ctx context.Context) error {
	var ids []project.ItemID
	for _, p := range r.projects {
		for _, item := range p.items {
			if item.before == nil {
				ids = append(ids, item.file.ID)
			}
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return r.Store.Write(ctx, func(tx Tx) error { return tx.ClaimItemIDs(ctx, ids) })
}

// store holds only what it changes, and returns [project.ErrMoved] if that is no longer as it was read.
func (r *run) store(ctx context.Context, tx Tx, f File) (err error) {
	changesProjects := slices.ContainsFunc(r.projects, func(p *projectImport) bool { return p.changed })
	if len(r.people) > 0 {
		_, err = tx.Value(ctx, project.PeopleKey) // first, as in a turn
	}
	if err == nil && changesProjects {
		_, err = tx.Projects(ctx) // so that names and chats stay unique
	}
	if err == nil && f.Timezone != "" && (r.stored.Zone == nil || r.stored.Zone.String() != f.Timezone) {
		err = tx.SaveZone(ctx, f.Timezone)
	}
	if err == nil {
		err = r.storePeople(ctx, tx)
	}
	for i := 0; err == nil && i < len(r.projects); i++ {
		err = r.storeProject(ctx, tx, r.projects[i])
	}
	if err == nil {
		err = r.storeWording(ctx, tx)
	}
	if err != nil {
		return err
	}
	for _, p := range r.projects {
		for _, item := range p.items {
			r.count(string(item.file.ID), item.kept, item.before == nil, item.changed)
		}
	}
	if changesProjects {
		all, err := tx.Projects(ctx)
		if err := cmp.Or(err, checkTogether(all)); err != nil {
			return err
		}
	}
	r.records[lastFileKey] = encode(lastFile{Digest: f.digest, Entries: r.Added + r.Changed + r.Unchanged - len(r.unreached), Unreached: r.unreached})
	return tx.SetValues(ctx, r.records)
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
		if person.OpenID == "" {
			r.unreached = append(r.unreached, *person)
		}
		if person.Email+person.Mobile == "" {
			r.Notes = append(r.Notes, fmt.Sprintf("%s has no open_id, email or mobile, so the bot cannot reach them", person.ID))
		} else if person.OpenID == "" {
			r.Notes = append(r.Notes, fmt.Sprintf("%s (%s) was not found: %s", person.ID, cmp.Or(person.Email, person.Mobile), why))
		}
	}
	return nil
}

// base returns a record as it was last imported, and whether it ever was.
func base[T any](r *run, key string) (v T, found bool, err error) {
	text := r.was[key]
	if text == "" {
		return v, false, nil
	}
	err = quickjson.Unmarshal([]byte(text), &v)
	return v, true, err
}

// record remembers what the file says under a key.
func (r *run) record(key, text string) {
	if r.was[key] != text {
		r.records[fileRecords+key] = text
	}
}

func encode[T any](v T) string {
	data, _ := json.Marshal(v) // plain data always encodes
	return string(data)
}

// differ reports whether two records would be stored differently.
func differ[T any](a, b *T) bool { return !reflect.DeepEqual(a, b) && encode(a) != encode(b) }

// settle counts a merged record, remembers what the file said, and reports whether it is to be stored.
func settle[T any](r *run, key string, m merge, stored *T, merged, file T) (changed bool) {
	changed = differ(stored, &merged)
	r.count(key, m.kept, stored == nil, changed)
	r.record(key, encode(file))
	return changed
}

func (r *Report) count(key string, kept []string, added, changed bool) {
	if len(kept) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("%s: kept the stored %s, changed since the last import; --overwrite takes the file's", key, strings.Join(kept, ", ")))
	}
	switch {
	case added:
		r.Added++
	case changed:
		r.Changed++
	default:
		r.Unchanged++
	}
}

// renaming maps a file's person IDs to stored ones: someone whom the bot met in
// Feishu first keeps the ID that they have.
type renaming map[chat.PersonID]chat.PersonID

func (r renaming) of(id chat.PersonID) chat.PersonID { return cmp.Or(r[id], id) }

func (r *run) mergePeople(listed []Person) (renaming, error) {
	ids, people := renaming{}, r.stored.People
	for _, p := range listed {
		file := chat.Person{ID: p.ID, Name: p.Name, Aliases: p.Aliases, OpenID: p.OpenID, Email: p.Email, Mobile: p.Mobile, Owner: p.Owner, Agent: p.Agent, Left: p.Left}
		if met, known := people.Identify(p.OpenID); known {
			ids[p.ID], file.ID = met.ID, met.ID
		}
		was, _, err := base[chat.Person](r, p.key())
		if err != nil {
			return nil, err
		}
		var stored *chat.Person
		m, merged := merge{overwrite: r.Overwrite}, file
		if person, known := people.Get(file.ID); known {
			stored, merged = &person, m.person(person, was, file)
		}
		if settle(r, p.key(), m, stored, merged, file) {
			r.people = append(r.people, merged)
		}
	}
	return ids, nil
}

// keys lists those of the records that importing the file needs.
func (f File) keys() (keys []string) {
	for _, p := range f.People {
		keys = append(keys, p.key())
	}
	for _, o := range f.Wording {
		keys = append(keys, overrideName(override.Installation, o))
	}
	for _, p := range f.Projects {
		keys = append(keys, p.key(), p.followersKey())
		for _, o := range p.Wording {
			keys = append(keys, overrideName(project.ID(p.ID), o))
		}
		for _, items := range p.inOrder() {
			for i := range items {
				keys = append(keys, string(storedID(items[i].ID)))
			}
		}
	}
	return keys
}

func (p Project) key() string          { return fmt.Sprintf("project %d", p.ID) }
func (p Project) followersKey() string { return "followers in " + p.key() }
func (p Person) key() string           { return "person " + string(p.ID) }

func (r *run) storePeople(ctx context.Context, tx Tx) error {
	people, err := tx.People(ctx)
	for i := 0; err == nil && i < len(r.people); i++ {
		person := r.people[i]
		then, _ := r.stored.People.Get(person.ID)
		now, _ := people.Get(person.ID)
		if met, known := people.Identify(person.OpenID); differ(&then, &now) || known && met.ID != person.ID {
			return project.ErrMoved
		}
		err = tx.SavePerson(ctx, person)
	}
	return err
}
