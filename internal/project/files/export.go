package files

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"larkgate/internal/chat"
	"larkgate/internal/project"
)

// Export returns the stored workspace with a file's keys.
func Export(w *project.Workspace) File {
	f := File{People: []Person{}, Projects: []Project{}}
	if w.Zone != nil {
		f.Timezone = w.Zone.String()
	}
	for _, p := range w.People.All() {
		f.People = append(f.People, Person{p.ID, p.Name, p.Aliases, p.OpenID, p.Email, p.Mobile, p.Owner, p.Agent, p.Left})
	}
	for _, library := range w.Libraries {
		// A reference to an item that the project lacks could not be imported.
		absent := func(id project.ItemID) bool { return id == "" || library.Item(id) == nil }
		p := Project{
			ID: ID(library.ID), Name: library.Name, Aliases: library.Aliases, Summary: library.Summary, Archived: library.Archived,
			Chats: library.Chats, EnrolChats: library.EnrolChats, Routes: library.Routes, EntryPoints: library.EntryPoints, Digest: library.Digest,
			Milestones: exportedMilestones(library), Lessons: library.Lessons,
			Roles: map[project.Role]List[chat.PersonID]{}, Tasks: []Item{}, Requirements: []Item{}, Sources: []Item{},
		}
		for role, holders := range library.Roles {
			p.Roles[role] = holders
		}
		for _, s := range library.Items {
			item := Item{
				ID: s.ID, SourceID: s.SourceID, Status: s.Status, Due: s.Due, Priority: s.Priority, Evidence: s.Evidence,
				Discipline: s.Discipline, Reviewer: s.Reviewer, Authors: s.Authors, Review: s.Review, Kind: s.SourceKind, URL: s.URL,
				Type: s.Type, Labels: s.Labels, Milestone: s.Milestone, Values: exportedValues(s.Values),
				Created: s.Created, Updated: s.Updated, Completed: s.Completed,
				DependsOn: slices.DeleteFunc(slices.Clone(s.DependsOn), absent),
			}
			if !absent(s.Parent) {
				item.Parent = s.Parent
			}
			switch s.Kind {
			case project.Task:
				item.Title, item.Assignee, item.Note = s.Title, s.Assignee, s.Note
				p.Tasks = append(p.Tasks, item)
			case project.Requirement:
				item.Title, item.Owner, item.Description = s.Title, s.Assignee, s.Note
				p.Requirements = append(p.Requirements, item)
			case project.Source:
				item.Name, item.Owner, item.Note = s.Title, s.Assignee, s.Note
				p.Sources = append(p.Sources, item)
			}
		}
		f.Projects = append(f.Projects, p)
	}
	return f
}

// unprintable matches what JSON allows in a text, but would not come back through [Parse] unless it is escaped.
var unprintable = regexp.MustCompile(`[\x{7f}-\x{9f}\x{feff}\x{fffe}\x{ffff}]`)

// JSON returns the file as export prints it.
func (f File) JSON() string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(f) // plain data always encodes
	return unprintable.ReplaceAllStringFunc(out.String(), func(c string) string { return fmt.Sprintf(`\u%04x`, []rune(c)[0]) })
}

// exportedMilestones adds, without days, those that are no longer listed but still hold an item.
func exportedMilestones(library *project.Library) []project.Milestone {
	all, seen := slices.Clone(library.Milestones), map[string]bool{"": true}
	for _, item := range library.Items {
		if seen[item.Milestone] {
			continue
		}
		seen[item.Milestone] = true
		if _, listed := FindMilestone(all, item.Milestone); !listed {
			all = append(all, project.Milestone{Name: item.Milestone})
		}
	}
	return all
}
