package files

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/text/fold"
	"larkgate/render/phrase"
)

// Comment is one of an item's comments in a file.
type Comment struct {
	By chat.PersonID `json:"by,omitempty" yaml:"by"`
	// Imported is set, in place of an author, on what a table had no field for.
	Imported bool   `json:"imported,omitempty" yaml:"imported"`
	At       string `json:"at" yaml:"at"`
	Text     string `json:"text" yaml:"text"`
}

// Time reads when it was written. A time with no offset is in the zone, which is nil if the file names none.
func (c Comment) Time(zone *time.Location) (time.Time, error) {
	written := strings.NewReplacer("T", " ", "/", "-").Replace(strings.ToUpper(fold.String(strings.TrimSpace(c.At))))
	for _, layout := range []string{"2006-1-2 15:04:05", "2006-1-2 15:04"} {
		for _, offset := range []string{"Z07:00", " Z07:00", "Z0700", " Z0700"} {
			if at, err := time.Parse(layout+offset, written); err == nil {
				return at, nil
			}
		}
		if zone == nil {
			continue
		}
		if at, err := time.ParseInLocation(layout, written, zone); err == nil {
			return at, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not one certain time: write it as 2026-12-21T15:04:00+08:00, or as 2026-12-21 15:04 in a file that has a timezone", c.At)
}

func (c Comment) check(zone *time.Location) error {
	switch text := strings.TrimSpace(c.Text); {
	case c.By == "" && !c.Imported:
		return errors.New("it needs its author under by")
	case text == "" || utf8.RuneCountInString(text) > project.MaxText:
		return fmt.Errorf("it needs a text of up to %d characters", project.MaxText)
	}
	_, err := c.Time(zone)
	return err
}

// zone is nil if the file names none, or one that does not exist.
func (f File) zone() *time.Location {
	if f.Timezone == "" {
		return nil
	}
	zone, _ := time.LoadLocation(f.Timezone) // the check names a wrong one
	return zone
}

// commentsIn returns each item's comments, the oldest first.
func commentsIn(ctx context.Context, tx project.History, in project.ID) (map[project.ItemID][]project.Change, error) {
	changes, err := tx.Changes(ctx, project.ChangeFilter{Project: in, Kinds: []project.ChangeKind{project.Commented}})
	comments := map[project.ItemID][]project.Change{}
	for _, c := range slices.Backward(changes) {
		comments[c.Item] = append(comments[c.Item], c)
	}
	return comments, err
}

type following map[project.ItemID][]chat.PersonID

func followersIn(ctx context.Context, tx Tx, in project.ID) (following, error) {
	all, err := tx.FollowersIn(ctx, in)
	followers := following{}
	for _, f := range all {
		followers[f.Item] = append(followers[f.Item], f.Person)
	}
	return followers, err
}

// AddDiscussion gives each item its followers, and those of its comments that have not been erased.
func (f *File) AddDiscussion(ctx context.Context, tx Tx) error {
	for _, p := range f.Projects {
		comments, err := commentsIn(ctx, tx, project.ID(p.ID))
		if err != nil {
			return err
		}
		followers, err := followersIn(ctx, tx, project.ID(p.ID))
		if err != nil {
			return err
		}
		for _, items := range [][]Item{p.Tasks, p.Requirements} {
			for i := range items {
				item := &items[i]
				item.Followers = followers[item.ID]
				for _, c := range comments[item.ID] {
					if c.Comment != "" {
						item.Comments = append(item.Comments, Comment{By: c.By, Imported: c.Via == project.ViaImport, At: c.At.Format(time.RFC3339Nano), Text: c.Comment})
					}
				}
			}
		}
	}
	return nil
}

// comments adds those that are not stored yet. It changes and removes none, and tells nobody.
func (r *run) comments(ctx context.Context, p *projectImport, listed Project, ids renaming) error {
	entries := slices.Concat(listed.Tasks, listed.Requirements)
	if !slices.ContainsFunc(entries, func(i Item) bool { return len(i.Comments) > 0 }) {
		return nil
	}
	stored, err := commentsIn(ctx, r.tx, p.after.ID)
	if err != nil {
		return err
	}
	for i, entry := range entries {
		item, save := p.items[i].after, &p.saves[i]
		unmatched := stored[item.ID]
		for _, comment := range entry.Comments {
			at, _ := comment.Time(r.zone) // it has been checked
			c := commentOn(item, project.Origin{By: ids.of(comment.By), At: at}, strings.TrimSpace(comment.Text))
			if comment.Imported {
				c.Via = project.ViaImport
			}
			// One whose words were erased counts as stored, so that a file cannot bring them back.
			twin := slices.IndexFunc(unmatched, func(s project.Change) bool {
				return s.By == c.By && s.At.UnixMilli() == at.UnixMilli() && (s.Comment == c.Comment || s.Comment == "")
			})
			if twin >= 0 {
				unmatched = slices.Delete(unmatched, twin, twin+1)
				r.Unchanged++
				continue
			}
			r.Added++
			save.Comments = append(save.Comments, c.Encode())
		}
	}
	return nil
}

func commentOn(item *project.Item, origin project.Origin, text string) project.Change {
	return project.Change{Project: item.Project, Item: item.ID, Kind: project.Commented, Origin: origin, Title: item.Title, Assignee: item.Assignee, Comment: text}
}

// followers merges each item's as a set, so whoever stopped following in chat is not put back.
func (r *run) followers(ctx context.Context, p *projectImport, listed Project, ids renaming) error {
	record, _, err := base[following](r, listed.followersKey())
	if err != nil {
		return err
	}
	stored, err := followersIn(ctx, r.tx, p.after.ID)
	if err != nil {
		return err
	}
	if record == nil {
		record = following{}
	}
	for i, entry := range slices.Concat(listed.Tasks, listed.Requirements) {
		id := p.items[i].file.ID
		var file []chat.PersonID
		for _, person := range entry.Followers {
			file = append(file, ids.of(person))
		}
		r.setFollowers(p, id, stored[id], members(&merge{overwrite: r.Overwrite}, stored[id], record[id], file))
		record[id] = file
		if file == nil {
			delete(record, id)
		}
	}
	r.record(listed.followersKey(), encode(record))
	return nil
}

func (r *run) setFollowers(p *projectImport, item project.ItemID, stored, merged []chat.PersonID) {
	for _, person := range stored {
		if !slices.Contains(merged, person) {
			r.Changed++
			p.unfollowed = append(p.unfollowed, project.Follower{Item: item, Person: person})
		}
	}
	for _, person := range merged {
		if slices.Contains(stored, person) {
			r.Unchanged++
		} else {
			r.Added++
			p.followed = append(p.followed, project.Follower{Item: item, Person: person, Lang: phrase.Chinese})
		}
	}
}
