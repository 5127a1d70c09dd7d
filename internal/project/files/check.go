package files

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"larkgate/internal/chat"
	"larkgate/internal/handoff"
	"larkgate/internal/project"
	"larkgate/internal/text/fold"
)

// Problems gathers everything that is wrong, so that one run shows it all.
type Problems []error

// Addf records one problem.
func (p *Problems) Addf(format string, args ...any) { *p = append(*p, fmt.Errorf(format, args...)) }

// Err returns the first problems as one error, or nil.
func (p Problems) Err() error {
	const most = 20
	if len(p) > most {
		p = append(p[:most:most], fmt.Errorf("and %d more", len(p)-most))
	}
	shown := make([]error, len(p))
	for i, problem := range p {
		shown[i] = brief(problem)
	}
	return errors.Join(shown...)
}

var (
	// itemID is the form that the grammar can find in a message.
	itemID       = regexp.MustCompile(fmt.Sprintf(`^(?:[A-Z][A-Z0-9_]{0,%d}-|[A-Z]{1,8})\d{1,9}$`, project.MaxKey-1))
	reviewStates = []string{"", "in_review", "returned", "passed", "awaiting_confirmation", "confirmed"}
)

// CheckAlone finds what would keep a file out of an empty database.
func (f File) CheckAlone() error {
	if err := f.check(chat.NewPeople(nil)); err != nil {
		return err
	}
	r, items := &run{}, map[project.ItemID]*project.Item{}
	var projects []project.Project
	for _, listed := range f.Projects {
		p := listed.stored()
		projects, r.milestones = append(projects, p), p.Milestones
		for k, entries := range listed.inOrder() {
			for _, entry := range entries {
				item := entry.stored(p.ID, kinds[k])
				r.checkPlaced(nil, project.Item{}, item, item)
				items[item.ID], r.merged = &item, append(r.merged, &item)
			}
		}
	}
	err := walkLinks(r.merged, func(id project.ItemID) (*project.Item, error) {
		if items[id] == nil {
			return nil, project.ErrNotFound
		}
		return items[id], nil
	}, &r.problems)
	return errors.Join(err, checkTogether(projects), r.problems.Err())
}

// check holds a file against itself and the people already stored.
func (f File) check(stored *chat.People) error {
	var problems Problems
	if _, err := time.LoadLocation(f.Timezone); err != nil {
		problems.Addf("timezone: %q is not a zone's name, such as Asia/Shanghai", f.Timezone)
	}
	zone, seen := f.zone(), map[string]bool{}
	once := func(what, value string) {
		if key := what + " " + value; value != "" && seen[key] {
			problems.Addf("%s is there twice", key)
		} else {
			seen[key] = true
		}
	}
	for i, person := range f.People {
		if person.ID == "" {
			problems.Addf("person %d has no id", i+1)
		}
		once("person", string(person.ID))
		once("open_id", string(person.OpenID))
	}
	known := func(where string, id chat.PersonID) {
		if _, ok := stored.Get(id); id != "" && !ok && !seen["person "+string(id)] {
			problems.Addf("%s: %q is not the id of anyone under people", where, id)
		}
	}
	for i, listed := range f.Projects {
		p, where := listed.stored(), fmt.Sprintf("project %d", listed.ID)
		if p.ID == 0 || p.Name == "" {
			problems.Addf("entry %d under projects needs an id and a name", i+1)
			continue
		}
		once("project", fmt.Sprint(p.ID))
		for _, role := range slices.Sorted(maps.Keys(p.Roles)) {
			if err := role.Check(); err != nil {
				problems.Addf("%s: %w", where, err)
			}
			for _, id := range p.Roles[role] {
				known(where+", role "+string(role), id)
			}
		}
		if _, err := p.Digest.Schedules(); err != nil {
			problems.Addf("%s: write digest as a time and days, such as \"09:00 mon-fri\" or \"09:00 mon-fri; 17:00 fri weekly\": %w", where, err)
		}
		for _, route := range p.Routes {
			if !handoff.Interaction(route.Interaction).Known() || route.To.Check() != nil || route.Kind != "" && !slices.Contains(kinds, route.Kind) {
				problems.Addf("%s: a route needs an interaction such as review_request, and a role under to", where)
			}
		}
		checkLessons(where, listed.Lessons, known, &problems)
		if len(p.Milestones) > project.MaxMilestones {
			problems.Addf("%s has over %d milestones", where, project.MaxMilestones)
			continue
		}
		for n, m := range p.Milestones {
			if p.FindMilestone(m.Name) != n {
				problems.Addf("%s, milestone %s is there twice", where, m.Name)
			}
			if err := checkMilestone(m); err != nil {
				problems.Addf("%s, milestone %q: %w", where, m.Name, err)
			}
		}
		for _, kind := range kinds {
			for n, entry := range listed.byKind()[kind] {
				item := entry.stored(p.ID, kind)
				where := fmt.Sprintf("%s, %s %d (%s)", where, kind, n+1, item.ID)
				once("item", string(item.ID))
				known(where, item.Assignee)
				known(where, item.Reviewer)
				for _, person := range slices.Concat(item.Authors, entry.Followers) {
					known(where, person)
				}
				for i, comment := range entry.Comments {
					where := fmt.Sprintf("%s, comment %d", where, i+1)
					known(where, comment.By)
					if err := comment.check(zone); err != nil {
						problems.Addf("%s: %w", where, err)
					}
				}
				if kind == project.Source && len(entry.Comments)+len(entry.Followers) > 0 {
					problems.Addf("%s: only tasks and requirements have comments and followers", where)
				}
				if err := CheckItem(item); err != nil {
					problems.Addf("%s: %w", where, err)
				} else if item.ID == "" {
					problems.Addf("%s: it needs an id, such as %s%d", where, project.PrefixOf(kind), n+1)
				}
			}
		}
	}
	return problems.Err()
}

// IsItemID reports whether an item can have this ID.
func IsItemID(id project.ItemID) bool {
	return itemID.MatchString(string(id)) && id.Prefix() != "P-" && id.Prefix() != "M-"
}

// CheckItem holds an item to the limits that the chat has too.
func CheckItem(item project.Item) error {
	switch {
	case len(item.SourceID) > project.MaxSourceID:
		return fmt.Errorf("its source_id is over %d bytes", project.MaxSourceID)
	case item.ID != "" && !IsItemID(item.ID):
		return fmt.Errorf("%q cannot be an id: use letters and a number, such as T-12 or PAY2027-1, with up to %d characters before the hyphen; P- and M- are taken", item.ID, project.MaxKey)
	case item.Title == "":
		return errors.New("it has no title")
	case strings.ContainsFunc(item.Title, unicode.IsControl):
		return errors.New("its title holds a line break or a control character")
	case utf8.RuneCountInString(item.Title) > project.MaxTitle:
		return fmt.Errorf("its title is over %d characters", project.MaxTitle)
	case utf8.RuneCountInString(item.Note) > project.MaxText:
		return fmt.Errorf("its note is over %d characters", project.MaxText)
	case len(item.Evidence) > project.MaxEvidence:
		return fmt.Errorf("it has over %d pieces of evidence", project.MaxEvidence)
	case item.Status != "" && !slices.Contains(project.Statuses, item.Status):
		return fmt.Errorf("%q is not a status: use todo, doing, blocked, done or cancelled", item.Status)
	case item.Priority != "" && !slices.Contains(project.Priorities, item.Priority):
		return fmt.Errorf("%q is not a priority: use P0 to P3", item.Priority)
	case item.Kind == project.Source && item.SourceKind != project.Webhook && (item.SourceKind != project.Feed || item.URL == ""):
		return errors.New("its kind must be webhook, or feed with a url")
	case !slices.Contains(reviewStates, item.Review):
		return fmt.Errorf("%q is not a review state", item.Review)
	}
	return cmp.Or(checkDays(item.Due, item.Created, item.Updated, item.Completed), checkPlanning(item))
}

func checkPlanning(item project.Item) error {
	switch {
	case item.Type != "" && !slices.Contains(project.FieldOf(project.TypeSlot).Choices, string(item.Type)):
		return fmt.Errorf("%q is not a type: use task or bug", item.Type)
	case max(len(item.Labels), len(item.DependsOn)) > project.MaxListed:
		return fmt.Errorf("it has over %d labels or dependencies", project.MaxListed)
	case slices.ContainsFunc(item.Labels, badName):
		return fmt.Errorf("a label is one line of up to %d characters", project.MaxTitle)
	case item.Completed != "" && item.Open():
		return errors.New("it has a day under completed but is still open: set its status to done, or remove the day")
	}
	return nil
}

func badName(name string) bool {
	return name == "" || utf8.RuneCountInString(name) > project.MaxTitle || strings.ContainsFunc(name, unicode.IsControl)
}

func checkDays(days ...project.Date) error {
	for _, day := range days {
		if day == "" {
			continue
		}
		if _, ok := day.Time(); !ok {
			return fmt.Errorf("%q is not one certain day: write it as YYYY-MM-DD", day)
		}
	}
	return nil
}

func checkMilestone(m project.Milestone) error {
	if badName(m.Name) {
		return fmt.Errorf("it needs a name, on one line of up to %d characters", project.MaxTitle)
	}
	if err := checkDays(m.Start, m.Due); err != nil {
		return err
	}
	if m.Due != "" && m.Due < m.Start {
		return fmt.Errorf("it is due on %s, before its start on %s", m.Due, m.Start)
	}
	return nil
}

// checkTogether holds the projects, as merged, against each other.
func checkTogether(projects []project.Project) error {
	var problems Problems
	chats, names := map[chat.ID]project.ID{}, map[string]project.ID{}
	for _, p := range slices.DeleteFunc(projects, func(p project.Project) bool { return p.Archived }) {
		if len(p.Roles[project.Admin]) == 0 {
			problems.Addf("project %d has no admin: list one under roles", p.ID)
		}
		for _, chat := range p.Chats {
			if other, taken := chats[chat]; taken && other != p.ID {
				problems.Addf("chat %s is bound to projects %d and %d; a chat has one project", chat, other, p.ID)
			}
			chats[chat] = p.ID
		}
		for _, name := range p.Names() {
			if other, taken := names[fold.String(name)]; taken && other != p.ID {
				problems.Addf("projects %d and %d are both called %q", other, p.ID, name)
			}
			names[fold.String(name)] = p.ID
		}
	}
	return problems.Err()
}
