package project

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/quickjson"
)

// MaxKey is the most characters before an ID's hyphen, as in Jira's PAY2027-1.
const MaxKey = 32

// MaxSourceID is the most bytes that another tracker's ID may have.
const MaxSourceID = 100

// The kinds of item.
const (
	Task        Kind = "task"
	Requirement Kind = "requirement"
	Source      Kind = "signal_source"
)

// PrefixOf returns what the IDs of new items of a kind start with.
func PrefixOf(k Kind) string {
	return map[Kind]string{Task: "T-", Requirement: "R-", Source: "S-"}[k]
}

// Status is how far a task or requirement has come.
type Status string

// The statuses.
const (
	Todo      Status = "todo"
	Doing     Status = "doing"
	Blocked   Status = "blocked"
	Done      Status = "done"
	Cancelled Status = "cancelled"
)

// Type tells a bug from other work.
type Type string

// The types of task. One with no type is ordinary.
const (
	Ordinary Type = "task"
	Bug      Type = "bug"
)

// Stored returns the type as an item holds it. The ordinary one is left empty,
// so that two ordinary tasks never differ in it.
func (t Type) Stored() Type {
	if t == Ordinary {
		return ""
	}
	return t
}

// Priority runs from "P0", the most urgent, to "P3".
type Priority string

// Date is a calendar day written YYYY-MM-DD, so dates compare as text.
type Date string

// DateOf returns the day of t in t's own zone.
func DateOf(t time.Time) Date { return Date(t.Format(time.DateOnly)) }

// Time returns midnight UTC of the day, and whether the date is a real one.
func (d Date) Time() (time.Time, bool) {
	t, err := time.Parse(time.DateOnly, string(d))
	return t, err == nil
}

// Plus returns the date that many days later.
func (d Date) Plus(days int) Date {
	t, _ := d.Time()
	return DateOf(t.AddDate(0, 0, days))
}

// DaysSince counts the days from earlier to d.
func (d Date) DaysSince(earlier Date) int {
	to, _ := d.Time()
	from, _ := earlier.Time()
	return int(to.Sub(from).Hours() / 24)
}

// SourceKind is how a signal source delivers.
type SourceKind string

// The kinds of signal source.
const (
	Webhook SourceKind = "webhook"
	Feed    SourceKind = "feed"
)

// Item is a task, a requirement or a signal source. They share one type since
// people refer to, list and hand over all three alike.
type Item struct {
	ID      ItemID `json:"id"`
	Project ID     `json:"project"`
	Kind    Kind   `json:"kind"`
	// Version rises with every change, so that consent can be tied to one.
	Version int64 `json:"version"`
	Deleted bool  `json:"deleted,omitempty"`
	// Made is zero for an item that was imported.
	Made time.Time `json:"made,omitzero"`
	// SourceID is what the tracker or the Bitable that it came from calls it.
	SourceID string `json:"source_id,omitempty"`

	Title    string        `json:"title"`
	Assignee chat.PersonID `json:"assignee,omitempty"` // a requirement's owner
	Status   Status        `json:"status,omitempty"`
	Due      Date          `json:"due,omitempty"`
	Priority Priority      `json:"priority,omitempty"`
	Note     string        `json:"note,omitempty"` // a requirement's description
	Evidence []string      `json:"evidence,omitempty"`

	Type      Type     `json:"type,omitempty"`
	Labels    []string `json:"labels,omitempty"`
	Parent    ItemID   `json:"parent,omitempty"`
	DependsOn []ItemID `json:"depends_on,omitempty"`
	Milestone string   `json:"milestone,omitempty"`
	// Values holds the fields that need no property of their own. Change it only through [Field.Write].
	Values action.Slots `json:"values,omitempty"`
	// Created, Updated and Completed are empty where the day is not known.
	Created   Date `json:"created,omitempty"`
	Updated   Date `json:"updated,omitempty"`
	Completed Date `json:"completed,omitempty"`

	// Discipline picks the reviewing role. Reviewer is asked where that gives no one role.
	Discipline string        `json:"discipline,omitempty"`
	Reviewer   chat.PersonID `json:"reviewer,omitempty"`
	// Authors have worked on the item, and so cannot pass it, whoever has it now.
	Authors []chat.PersonID `json:"authors,omitempty"`
	// Review is where the item stands between roles.
	Review string `json:"review,omitempty"`

	SourceKind SourceKind `json:"source_kind,omitempty"`
	URL        string     `json:"url,omitempty"`
}

// Encode returns the item as a plan carries it, which is without looking inside.
func (i Item) Encode() json.RawMessage {
	data, _ := json.Marshal(i) // plain data always encodes
	return data
}

// Decode reads what [Item.Encode] returns.
func Decode(data json.RawMessage) (item Item, err error) {
	err = json.Unmarshal(data, &item)
	return item, err
}

// UnmarshalJSON dates an item that was stored with only the moment of its
// making. That moment keeps the offset of the workspace's zone.
func (i *Item) UnmarshalJSON(data []byte) error {
	type plain Item
	err := quickjson.Unmarshal(data, (*plain)(i))
	if i.Created == "" && !i.Made.IsZero() {
		i.Created = DateOf(i.Made)
	}
	return err
}

// Label names the item for a reader.
func (i *Item) Label() string { return string(i.ID) + " " + i.Title }

// Open reports whether work on the item remains.
func (i *Item) Open() bool { return !i.Status.Finished() }

// Finished reports whether it is done or cancelled.
func (s Status) Finished() bool { return s == Done || s == Cancelled }

// Overdue reports whether the item is open past its due date.
func (i *Item) Overdue(today Date) bool { return i.Open() && i.Due != "" && i.Due < today }

// AuthorsAfter returns the item's authors once a person has changed it. Its assignee
// becomes one by passing it on, or when it is moved or reset after work had begun.
func (i Item) AuthorsAfter(changed Item, by chat.PersonID) []chat.PersonID {
	begun := i.Status != "" && i.Status != Todo || len(i.Evidence) > 0
	moved, reset := changed.Assignee != i.Assignee, changed.Status == Todo && i.Status != Todo
	worked := moved && by == i.Assignee || begun && (moved || reset)
	if !worked || i.Assignee == "" || slices.Contains(i.Authors, i.Assignee) {
		return i.Authors
	}
	return append(slices.Clip(i.Authors), i.Assignee)
}

// Copy is a task's counterpart in Feishu's task centre, as it was last written.
type Copy struct {
	Item    ItemID `json:"item"`
	Project ID     `json:"project"`
	// GUID is empty until Feishu is known to have made it. Attempted is when it was first asked to.
	GUID      string    `json:"guid,omitempty"`
	Attempted time.Time `json:"attempted"`

	Summary  string      `json:"summary"`
	Due      Date        `json:"due,omitempty"`
	Assignee chat.OpenID `json:"assignee,omitempty"`
	Done     bool        `json:"done,omitempty"`
	// Description lists the fields that Feishu has no place for. DependsOn are the items whose copies it is linked to.
	Description string   `json:"description,omitempty"`
	DependsOn   []ItemID `json:"depends_on,omitempty"`
	// Unsure is set while a call to complete or reopen it may or may not have taken effect.
	Unsure bool `json:"unsure,omitempty"`
	// Gone is set once either side has deleted it.
	Gone bool `json:"gone,omitempty"`
	// Refused is the item's version that Feishu would not take.
	Refused int64 `json:"refused,omitempty"`
}

// Exists reports whether Feishu is known to have it.
func (c Copy) Exists() bool { return c.GUID != "" && !c.Gone }

// Copies stores them within one transaction.
type Copies interface {
	Copies(ctx context.Context, in ID) ([]Copy, error)
	SaveCopy(ctx context.Context, c Copy) error
}
