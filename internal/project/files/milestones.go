package files

import (
	"cmp"
	"fmt"
	"slices"

	"larkgate/internal/project"
	"larkgate/internal/text/fold"
)

// FindMilestone returns the one of this name, whatever its case and spaces.
func FindMilestone(list []project.Milestone, name string) (project.Milestone, bool) {
	if name == "" {
		return project.Milestone{}, false
	}
	if i := slices.IndexFunc(list, func(m project.Milestone) bool { return m.Name == name }); i >= 0 {
		return list[i], true // as nearly always, and far quicker than folding each name
	}
	p := project.Project{Milestones: list}
	if i := p.FindMilestone(name); i >= 0 {
		return list[i], true
	}
	return project.Milestone{}, false
}

func sortMilestones(list []project.Milestone) {
	const undated = "9" // after every day
	slices.SortStableFunc(list, func(a, b project.Milestone) int {
		return cmp.Compare(cmp.Or(a.Start, a.Due, undated), cmp.Or(b.Start, b.Due, undated))
	})
}

// milestones merges them one by one, by name. It removes none: that waits until the items are merged.
func (m *merge) milestones(stored, base, file []project.Milestone) []project.Milestone {
	var merged []project.Milestone
	for _, have := range stored {
		if want, listed := FindMilestone(file, have.Name); listed {
			was, _ := FindMilestone(base, have.Name)
			have = m.milestone(have, was, want)
		}
		merged = append(merged, have)
	}
	for _, want := range file {
		_, isStored := FindMilestone(stored, want.Name)
		was, imported := FindMilestone(base, want.Name)
		switch {
		case isStored:
		case !imported || m.overwrite:
			merged = append(merged, want)
		case was != want:
			m.kept = append(m.kept, fmt.Sprintf("milestones, which no longer have %q", want.Name))
		}
	}
	if !slices.Equal(merged, stored) {
		sortMilestones(merged)
	}
	return merged
}

func (m *merge) milestone(stored, base, file project.Milestone) project.Milestone {
	merged, of := stored, fmt.Sprintf(" of the milestone %q", stored.Name)
	field(m, "name"+of, &merged.Name, base.Name, file.Name)
	field(m, "start"+of, &merged.Start, base.Start, file.Start)
	field(m, "due"+of, &merged.Due, base.Due, file.Due)
	if checkMilestone(merged) != nil { // one side moved the start past the other's end
		m.kept = append(m.kept, "days"+of)
		return stored
	}
	return merged
}

// dropMilestones removes those that left the file, unless one was changed since or still holds an item.
func (r *run) dropMilestones(p *projectImport, base, file []project.Milestone) {
	left := func(m project.Milestone) bool {
		_, listed := FindMilestone(file, m.Name)
		return !listed && (r.Overwrite || slices.Contains(base, m))
	}
	if !slices.ContainsFunc(p.after.Milestones, left) {
		return
	}
	var merged []*project.Item
	for _, item := range p.items {
		merged = append(merged, item.after)
	}
	items := project.Projects(r.stored.Libraries).Project(p.after.ID).With(p.after, merged).Items
	var kept []project.Milestone
	for _, m := range p.after.Milestones {
		if left(m) {
			at := slices.IndexFunc(items, func(item *project.Item) bool { return fold.String(item.Milestone) == fold.String(m.Name) })
			if at < 0 {
				continue
			}
			r.Notes = append(r.Notes, fmt.Sprintf("project %d: kept the milestone %q, since %s is in it", p.after.ID, m.Name, items[at].ID))
		}
		kept = append(kept, m)
	}
	p.after.Milestones = kept
}

// checkPlaced refuses a milestone that the project lacks. A file that has not changed may
// go on naming one that is gone, as long as that moves nothing.
func (r *run) checkPlaced(stored *project.Item, base, file, merged project.Item) {
	if _, known := FindMilestone(r.milestones, file.Milestone); known || file.Milestone == "" {
		return
	}
	if stored == nil || file.Milestone != base.Milestone || merged.Milestone != stored.Milestone {
		r.problems.Addf("%s: %q is not the name of a milestone of project %d: list it under milestones", file.ID, file.Milestone, file.Project)
	}
}
