package files

import (
	"context"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"larkgate/internal/project"
	"larkgate/render"
	"larkgate/render/override"
	"larkgate/render/phrase"
)

// maxKey is the most characters that a text's key may have.
const maxKey = 100

// Override is a text of the bot's, reworded in a file.
type Override struct {
	Key       string      `json:"key" yaml:"key"`
	Language  phrase.Lang `json:"language" yaml:"language"`
	Text      string      `json:"text" yaml:"text"`
	Suspended bool        `json:"suspended,omitempty" yaml:"suspended"`
}

func listedOverride(o override.Override) Override {
	return Override{Key: o.Key, Language: o.Lang, Text: o.Text, Suspended: o.Suspended}
}

// AddWording lists each override under its project, those that are not in force too.
func (f *File) AddWording(overrides []override.Override) {
	lists := map[project.ID][]Override{}
	for _, o := range overrides {
		lists[o.Project] = append(lists[o.Project], listedOverride(o))
	}
	f.Wording = lists[override.Installation]
	for i, p := range f.Projects {
		f.Projects[i].Wording = lists[project.ID(p.ID)]
	}
}

func overrideName(in project.ID, o Override) string {
	name := fmt.Sprintf("wording %s (%s)", o.Key, o.Language)
	if in == override.Installation {
		return name
	}
	return fmt.Sprintf("project %d, %s", in, name)
}

func checkWording(in project.ID, listed []Override) error {
	var problems Problems
	seen := map[string]bool{}
	for _, o := range listed {
		name := overrideName(in, o)
		switch {
		case o.Key == "" || utf8.RuneCountInString(o.Key) > maxKey:
			problems.Addf("%s: it needs a key of up to %d characters, such as footer.library", name, maxKey)
		case o.Language != phrase.Chinese && o.Language != phrase.English:
			problems.Addf("%s: its language must be zh or en", name)
		case o.Text == "" || utf8.RuneCountInString(o.Text) > render.MaxText:
			problems.Addf("%s: it needs a text of up to %d characters", name, render.MaxText)
		case seen[name]:
			problems.Addf("%s is there twice", name)
		}
		seen[name] = true
	}
	return problems.Err()
}

// wording merges the overrides of a project or the installation. One that cannot
// be in force is stored all the same, so that an export imports whole.
func (r *run) wording(ctx context.Context, in project.ID, listed []Override) error {
	if len(listed) == 0 {
		return nil
	}
	if err := checkWording(in, listed); err != nil {
		return err
	}
	texts, err := render.Load()
	if err != nil {
		return err
	}
	all, err := r.tx.Overrides(ctx)
	if err != nil {
		return err
	}
	for _, file := range listed {
		name := overrideName(in, file)
		if fault := texts.Check(override.Override{Lang: file.Language, Key: file.Key, Text: file.Text}); fault != nil {
			r.Notes = append(r.Notes, fmt.Sprintf("%s is not in force (%v); the console's Wording page says why", name, fault))
		}
		if err := r.override(in, overrideAmong(all, in, file), file); err != nil {
			return err
		}
	}
	return nil
}

// overrideAmong returns the stored override of the same text, which is zero if there is none.
func overrideAmong(all []override.Override, in project.ID, like Override) Override {
	at := slices.IndexFunc(all, func(o override.Override) bool { return o.Project == in && o.Key == like.Key && o.Lang == like.Language })
	if at < 0 {
		return Override{}
	}
	return listedOverride(all[at])
}

// reworded is an override that an import changes.
type reworded struct {
	in            project.ID
	before, after Override
}

// override merges one. The current one is zero if none is stored.
func (r *run) override(in project.ID, current, file Override) error {
	name := overrideName(in, file)
	was, _, err := base[Override](r, name)
	if err != nil {
		return err
	}
	m, merged, stored := merge{overwrite: r.Overwrite}, current, &current
	field(&m, "text", &merged, was, file)
	if current.Text == "" && merged.Text != "" {
		stored = nil
	}
	if settle(r, name, m, stored, merged, file) {
		r.overrides = append(r.overrides, reworded{in, current, merged})
	}
	return nil
}

func (r *run) storeWording(ctx context.Context, tx Tx) error {
	all, err := tx.Overrides(ctx)
	for i := 0; err == nil && i < len(r.overrides); i++ {
		in, o := r.overrides[i].in, r.overrides[i].after
		if overrideAmong(all, in, o) != r.overrides[i].before {
			return project.ErrMoved
		}
		err = tx.SaveOverride(ctx, override.Override{Project: in, Lang: o.Language, Key: o.Key, Text: o.Text, Suspended: o.Suspended, At: time.Now()})
	}
	return err
}
