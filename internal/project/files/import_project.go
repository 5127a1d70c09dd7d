package files

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"larkgate/internal/project"
	"larkgate/internal/text/fold"
)

// projectImport is what becomes of one of a file's projects.
type projectImport struct {
	batch
	// before is nil for a new project.
	before  *project.Project
	after   project.Project
	changed bool
	// items and the batch's saves have one entry for each item of the file.
	items []mergedItem
	// followed and unfollowed are the changes to the items' followers.
	followed, unfollowed []project.Follower
	// rerecorded is set where the file says anything new of the project or its items.
	rerecorded bool
}

// mergedItem is what becomes of one of a file's items.
type mergedItem struct {
	// file is the item as the file has it, and was as the last import's had. That is nil if there was none.
	file, was *project.Item
	// before is nil for a new item.
	before, after *project.Item
	changed       bool
	kept          []string
}

func (r *run) project(ctx context.Context, listed Project, ids renaming, mark project.Mark) error {
	file := listed.stored()
	for _, holders := range file.Roles {
		for i, id := range holders {
			holders[i] = ids.of(id)
		}
	}
	file.Lessons = ids.lessons(listed.Lessons)
	key := listed.key()
	was, imported, err := base[project.Project](r, key)
	if err != nil {
		return err
	}
	p := &projectImport{batch: batch{mark: mark}, after: file}
	m, records := merge{overwrite: r.Overwrite}, len(r.records)
	if library := project.Projects(r.stored.Libraries).Project(file.ID); library != nil {
		if !imported && !r.Overwrite && fold.String(library.Name) != fold.String(file.Name) {
			return fmt.Errorf("%s is already %q: give %q another id, or import with --overwrite", key, library.Name, file.Name)
		}
		p.before, p.after, p.stored = &library.Project, m.project(library.Project, was, file), library.Items
	}
	if len(p.after.Lessons) > project.MaxLessons {
		return fmt.Errorf("%s would have %d lessons, with those already taught: %w", key, len(p.after.Lessons), project.ErrTooManyLessons)
	}
	r.milestones = p.after.Milestones
	for _, step := range []func(context.Context, *projectImport, Project, renaming) error{r.items, r.comments, r.followers} {
		if err := step(ctx, p, listed, ids); err != nil {
			return err
		}
	}
	r.dropMilestones(p, was.Milestones, file.Milestones)
	p.changed = settle(r, key, m, p.before, p.after, file)
	p.rerecorded = len(r.records) > records
	r.projects = append(r.projects, p)
	return r.wording(ctx, file.ID, listed.Wording)
}

func (r *run) items(ctx context.Context, p *projectImport, listed Project, ids renaming) error {
	var named []project.ItemID
	for k, entries := range listed.inOrder() {
		for _, entry := range entries {
			item := entry.stored(p.after.ID, kinds[k])
			item.Assignee, item.Reviewer = ids.of(item.Assignee), ids.of(item.Reviewer)
			for i, author := range item.Authors {
				item.Authors[i] = ids.of(author)
			}
			if milestone, known := FindMilestone(r.milestones, item.Milestone); known {
				item.Milestone = milestone.Name
			}
			p.items, named = append(p.items, mergedItem{file: &item}), append(named, item.ID)
		}
	}
	stored := byID(p.stored)
	if err := findOthers(ctx, r.tx, stored, named); err != nil {
		return err
	}
	p.saves = make([]project.Save, len(p.items))
	for at := range p.items {
		item := &p.items[at]
		key := string(item.file.ID)
		was, imported, err := base[project.Item](r, key)
		if err != nil {
			return err
		}
		if imported {
			item.was = &was
		}
		if err := r.mergeItem(p, at, stored[item.file.ID]); err != nil {
			return err
		}
		r.checkPlaced(item.before, was, *item.file, *item.after)
		r.merged = append(r.merged, item.after)
		r.record(key, string(item.file.Encode()))
	}
	return nil
}

// mergeItem merges one of the file's items with the stored one, which may be nil.
func (r *run) mergeItem(p *projectImport, at int, stored *project.Item) error {
	item := &p.items[at]
	file, m := *item.file, merge{overwrite: r.Overwrite}
	merged := file
	switch {
	case stored == nil:
	case stored.Project != file.Project || stored.Kind != file.Kind:
		return fmt.Errorf("%s is already a %s of project %d: give %q another id", stored.ID, stored.Kind, stored.Project, file.Title)
	case item.was != nil:
		merged = m.item(*stored, *item.was, file)
	case !r.Overwrite && fold.String(stored.Title) != fold.String(file.Title):
		return fmt.Errorf("%s is already %q: give %q another id, or import with --overwrite", stored.ID, stored.Title, file.Title)
	default:
		merged = m.item(*stored, project.Item{}, file)
	}
	item.before, item.after, item.kept = stored, &merged, m.kept
	item.changed = stored == nil || differ(stored, &merged)
	var save project.Save
	if item.changed {
		save = project.SaveOf(stored, &merged, r.origin)
	}
	save.Comments = p.saves[at].Comments
	p.saves[at] = save
	return nil
}

// storeProject holds only a project that it has something to write to.
func (r *run) storeProject(ctx context.Context, tx Tx, p *projectImport) error {
	if !p.changed && !p.rerecorded && p.empty() && len(p.followed)+len(p.unfollowed) == 0 {
		return nil
	}
	now, err := tx.Project(ctx, p.after.ID)
	exists := !errors.Is(err, project.ErrNotFound)
	switch {
	case exists && err != nil:
		return err
	case exists != (p.before != nil), exists && p.changed && differ(p.before, &now), exists && !slices.Equal(p.before.Milestones, now.Milestones):
		return project.ErrMoved
	case p.changed:
		if err := tx.SaveProject(ctx, &p.after); err != nil {
			return err
		}
	}
	changed, err := p.catchUp(ctx, tx, func(at int, now *project.Item) error { return r.mergeItem(p, at, now) })
	if err != nil {
		return err
	}
	for _, item := range changed {
		if now.FindMilestone(item.Milestone) >= 0 && p.after.FindMilestone(item.Milestone) < 0 {
			return project.ErrMoved // it was put into a milestone that the file removes
		}
	}
	err = tx.ImportItems(ctx, p.after.ID, p.saves)
	for i := 0; err == nil && i < len(p.unfollowed); i++ {
		err = tx.Unfollow(ctx, p.unfollowed[i])
	}
	for i := 0; err == nil && i < len(p.followed); i++ {
		err = tx.Follow(ctx, p.followed[i])
	}
	return err
}
