// Package files reads and writes workspace files, and merges them into the
// stored library.
package files

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/text/fold"
)

// File is a workspace file. docs/workspace.md describes it.
type File struct {
	Timezone string    `json:"timezone,omitempty" yaml:"timezone"`
	People   []Person  `json:"people" yaml:"people"`
	Projects []Project `json:"projects" yaml:"projects"`

	// Wording is the installation's.
	Wording []Override `json:"wording,omitempty" yaml:"wording"`

	// digest is that of the bytes that it was read from, if any.
	digest string
}

// Person is someone in a file.
type Person struct {
	ID      chat.PersonID `json:"id" yaml:"id"`
	Name    string        `json:"name,omitempty" yaml:"name"`
	Aliases List[string]  `json:"aliases,omitempty" yaml:"aliases"`
	OpenID  chat.OpenID   `json:"open_id,omitempty" yaml:"open_id"`
	Email   string        `json:"email,omitempty" yaml:"email"`
	Mobile  string        `json:"mobile,omitempty" yaml:"mobile"`
	Owner   bool          `json:"owner,omitempty" yaml:"owner"`
	Agent   bool          `json:"agent,omitempty" yaml:"agent"`
	Left    bool          `json:"left,omitempty" yaml:"left"`
}

// Project is a project in a file.
type Project struct {
	ID           ID                                   `json:"id" yaml:"id"`
	Name         string                               `json:"name" yaml:"name"`
	Aliases      List[string]                         `json:"aliases,omitempty" yaml:"aliases"`
	Summary      string                               `json:"summary,omitempty" yaml:"summary"`
	Archived     bool                                 `json:"archived,omitempty" yaml:"archived"`
	Chats        List[chat.ID]                        `json:"chats,omitempty" yaml:"chats"`
	EnrolChats   List[chat.ID]                        `json:"enrol_chats,omitempty" yaml:"enrol_chats"`
	Roles        map[project.Role]List[chat.PersonID] `json:"roles" yaml:"roles"`
	Routes       []project.Route                      `json:"routes,omitempty" yaml:"routes"`
	EntryPoints  map[project.Role]string              `json:"entry_points,omitempty" yaml:"entry_points"`
	Digest       project.Digest                       `json:"digest,omitempty" yaml:"digest"`
	Milestones   []project.Milestone                  `json:"milestones,omitempty" yaml:"milestones"`
	Lessons      []project.Lesson                     `json:"lessons,omitempty" yaml:"lessons"`
	Tasks        []Item                               `json:"tasks" yaml:"tasks"`
	Requirements []Item                               `json:"requirements" yaml:"requirements"`
	Sources      []Item                               `json:"signal_sources" yaml:"signal_sources"`
	Wording      []Override                           `json:"wording,omitempty" yaml:"wording"`
}

// Item is a task, requirement or signal source in a file. A requirement has an
// owner and a description, and a source a name, where a task has an assignee, a
// note and a title.
type Item struct {
	ID          project.ItemID       `json:"id" yaml:"id"`
	SourceID    string               `json:"source_id,omitempty" yaml:"source_id"`
	Title       string               `json:"title,omitempty" yaml:"title"`
	Name        string               `json:"name,omitempty" yaml:"name"`
	Assignee    chat.PersonID        `json:"assignee,omitempty" yaml:"assignee"`
	Owner       chat.PersonID        `json:"owner,omitempty" yaml:"owner"`
	Status      project.Status       `json:"status,omitempty" yaml:"status"`
	Due         project.Date         `json:"due,omitempty" yaml:"due"`
	Priority    project.Priority     `json:"priority,omitempty" yaml:"priority"`
	Note        string               `json:"note,omitempty" yaml:"note"`
	Description string               `json:"description,omitempty" yaml:"description"`
	Evidence    Texts                `json:"evidence,omitempty" yaml:"evidence"`
	Type        project.Type         `json:"type,omitempty" yaml:"type"`
	Labels      List[string]         `json:"labels,omitempty" yaml:"labels"`
	Parent      project.ItemID       `json:"parent,omitempty" yaml:"parent"`
	DependsOn   List[project.ItemID] `json:"depends_on,omitempty" yaml:"depends_on"`
	Milestone   string               `json:"milestone,omitempty" yaml:"milestone"`
	Created     project.Date         `json:"created,omitempty" yaml:"created"`
	Updated     project.Date         `json:"updated,omitempty" yaml:"updated"`
	Completed   project.Date         `json:"completed,omitempty" yaml:"completed"`
	Comments    []Comment            `json:"comments,omitempty" yaml:"comments"`
	Followers   List[chat.PersonID]  `json:"followers,omitempty" yaml:"followers"`
	Discipline  string               `json:"discipline,omitempty" yaml:"discipline"`
	Reviewer    chat.PersonID        `json:"reviewer,omitempty" yaml:"reviewer"`
	Authors     []chat.PersonID      `json:"authors,omitempty" yaml:"authors"`
	Review      string               `json:"review,omitempty" yaml:"review"`
	Kind        project.SourceKind   `json:"kind,omitempty" yaml:"kind"`
	URL         string               `json:"url,omitempty" yaml:"url"`
	// Values are the other keys, each of which must be a plain field.
	Values map[string]Value `json:"-" yaml:",inline"`
}

// Texts is a YAML list, or a single value in place of one.
type Texts []string

// UnmarshalYAML implements yaml.Unmarshaler.
func (t *Texts) UnmarshalYAML(node *yaml.Node) error {
	values := []string{node.Value}
	if node.Kind != yaml.ScalarNode {
		if err := node.Decode(&values); err != nil {
			return err
		}
	}
	for _, value := range values {
		value = strings.TrimSpace(value)
		if value != "" {
			*t = append(*t, value)
		}
	}
	return nil
}

// Separators part the names in a list.
const Separators = ",，、;；"

// List is Texts that are names or IDs. A comma between two, which YAML heeds
// only in brackets and only in its narrow form, parts them unless they are quoted.
type List[T ~string] []T

// UnmarshalYAML implements yaml.Unmarshaler.
func (l *List[T]) UnmarshalYAML(node *yaml.Node) error {
	entries := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		entries = node.Content
	}
	for _, entry := range entries {
		var value string
		if err := entry.Decode(&value); err != nil {
			return err
		}
		for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return entry.Style == 0 && strings.ContainsRune(Separators, r) }) {
			part = strings.TrimSpace(part)
			if part != "" {
				*l = append(*l, T(part))
			}
		}
	}
	return nil
}

// ID is a project's ID, quoted or not.
type ID project.ID

// UnmarshalYAML implements yaml.Unmarshaler.
func (id *ID) UnmarshalYAML(node *yaml.Node) error {
	n, err := strconv.ParseInt(strings.TrimSpace(fold.String(node.Value)), 10, 32)
	if err != nil || n < 1 {
		return fmt.Errorf("line %d: a project's id is a whole number from 1, not %q", node.Line, node.Value)
	}
	*id = ID(n)
	return nil
}

func (p Project) byKind() map[project.Kind][]Item {
	return map[project.Kind][]Item{project.Task: p.Tasks, project.Requirement: p.Requirements, project.Source: p.Sources}
}

var kinds = []project.Kind{project.Task, project.Requirement, project.Source}

func (p Project) stored() project.Project {
	stored := project.Project{
		ID: project.ID(p.ID), Name: strings.TrimSpace(p.Name), Aliases: p.Aliases, Summary: strings.TrimSpace(p.Summary), Archived: p.Archived,
		Chats: p.Chats, EnrolChats: p.EnrolChats, Routes: p.Routes, EntryPoints: p.EntryPoints, Digest: p.Digest,
	}
	for role, holders := range p.Roles {
		for _, id := range holders {
			stored.Grant(id, role)
		}
	}
	for _, m := range p.Milestones {
		stored.Milestones = append(stored.Milestones, project.Milestone{Name: strings.TrimSpace(m.Name), Start: storedDay(m.Start), Due: storedDay(m.Due)})
	}
	sortMilestones(stored.Milestones)
	return stored
}

var hasYear = regexp.MustCompile(`\d{4}`)

// storedDay leaves what is not one certain day as it is, for the check to name.
func storedDay(written project.Date) project.Date {
	if _, exact := written.Time(); exact || !hasYear.MatchString(string(written)) {
		return written
	}
	if day, ok := ReadDate(string(written), time.Time{}); ok {
		return day
	}
	return written
}

func storedID(written project.ItemID) project.ItemID {
	return project.ItemID(strings.ToUpper(fold.String(strings.TrimSpace(string(written)))))
}

// Distinct keeps the first spelling of each label.
func Distinct(labels []string) (kept []string) {
	for _, label := range labels {
		if !slices.ContainsFunc(kept, func(other string) bool { return fold.String(other) == fold.String(label) }) {
			kept = append(kept, label)
		}
	}
	return kept
}

func (i Item) stored(in project.ID, kind project.Kind) project.Item {
	item := project.Item{
		ID: storedID(i.ID), SourceID: strings.TrimSpace(i.SourceID), Project: in, Kind: kind,
		Title: strings.TrimSpace(cmp.Or(i.Title, i.Name)), Assignee: cmp.Or(i.Assignee, i.Owner), Due: storedDay(i.Due),
		Status: cmp.Or(ReadStatus(string(i.Status)), i.Status), Priority: cmp.Or(ReadPriority(string(i.Priority)), i.Priority),
		Note: strings.TrimSpace(cmp.Or(i.Note, i.Description)), Evidence: i.Evidence, Discipline: i.Discipline, Reviewer: i.Reviewer, Authors: i.Authors, Review: i.Review,
		SourceKind: project.SourceKind(strings.ToLower(string(i.Kind))), URL: i.URL,
		Type: cmp.Or(ReadType(string(i.Type)), i.Type).Stored(), Parent: storedID(i.Parent), Milestone: strings.TrimSpace(i.Milestone),
		Created: storedDay(i.Created), Updated: storedDay(i.Updated), Completed: storedDay(i.Completed),
	}
	for key, value := range i.Values {
		if f := project.FieldOf(action.Slot(key)); f.On != nil && value.Text != "" {
			f.Write(&item, value.read(f))
		}
	}
	item.Labels = Distinct(i.Labels)
	for _, id := range i.DependsOn {
		id = storedID(id)
		if !slices.Contains(item.DependsOn, id) {
			item.DependsOn = append(item.DependsOn, id)
		}
	}
	switch {
	case kind == project.Task:
		item.Status = cmp.Or(item.Status, project.Todo)
	case kind == project.Source && item.URL != "":
		item.SourceKind = cmp.Or(item.SourceKind, project.Feed)
	case kind == project.Source:
		item.SourceKind = cmp.Or(item.SourceKind, project.Webhook)
	}
	return item
}
