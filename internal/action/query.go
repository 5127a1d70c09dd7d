package action

import "larkgate/internal/project"

// Topic is what a reading step is about.
type Topic string

// Topics of fact.
const (
	Overview     Topic = "overview"
	Tasks        Topic = "tasks"
	OneItem      Topic = "item"
	Requirements Topic = "requirements"
	Sources      Topic = "sources"
	Signals      Topic = "signals" // what the sources have sent lately
	Team         Topic = "team"
	Projects     Topic = "projects"
	Chain        Topic = "chain"       // where an item stands between roles
	ToolLookup   Topic = "tool_lookup" // a call to a team's tool that only reads
	Cause        Topic = "cause"
)

// Topics of advice.
const (
	AdviseSources  Topic = "advise_sources"
	AdviseNext     Topic = "advise_next"
	AdviseCapacity Topic = "advise_capacity"
	AdviseRisk     Topic = "advise_risk"
	AdviseItem     Topic = "advise_item"
	AdviseWrite    Topic = "advise_write"
	// OpenQuestion is one that only a model can put to the facts.
	OpenQuestion Topic = "open_question"
)

// Query is a question to the project library. Empty fields filter nothing.
type Query struct {
	Topic  Topic              `json:"topic"`
	Items  []project.ItemID   `json:"items,omitempty"`
	People []project.PersonID `json:"people,omitempty"`
	Role   project.Role       `json:"role,omitempty"`

	Status     project.Status   `json:"status,omitempty"`
	Priority   project.Priority `json:"priority,omitempty"`
	Open       bool             `json:"open,omitempty"`
	Overdue    bool             `json:"overdue,omitempty"`
	OnTime     bool             `json:"on_time,omitempty"`
	Unassigned bool             `json:"unassigned,omitempty"`
	DueFrom    project.Date     `json:"due_from,omitempty"`
	DueTo      project.Date     `json:"due_to,omitempty"`
	// Everywhere is set when the question spans all of the asker's projects.
	Everywhere bool `json:"everywhere,omitempty"`

	// Count is how many entries were asked for, and Offset how many were shown before.
	Count  int `json:"count,omitempty"`
	Offset int `json:"offset,omitempty"`
	// Writes are the blocked writes to advise on.
	Writes []Step `json:"writes,omitempty"`
}
