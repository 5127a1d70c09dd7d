package files

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"larkgate/internal/project"
	"larkgate/internal/quickjson"
)

// record is what a table last said of a task. The next import merges against it.
type record struct {
	project.Item
	origin
	// key is what it is stored under, and text how.
	key, text string
}

// origin is what a record holds beside the task. Earlier releases stored none.
type origin struct {
	// Table is the same for the tasks of one table, through all its editions.
	Table string `json:"table,omitempty"`
	// Keyed is set where the row gave the task's ID. Count is a number that it had in place of one.
	Keyed bool   `json:"keyed,omitempty"`
	Count string `json:"count,omitempty"`
	Heading
	// Follows is the task that the row stood for until it was taken for a new one.
	Follows project.ItemID `json:"follows,omitempty"`
	// Remarks holds a digest of each that has become a comment.
	Remarks []string `json:"remarks,omitempty"`
	// Undone is set where the import that made the task was taken back.
	Undone bool `json:"undone,omitempty"`
}

func recordsOf(in project.ID) string { return fmt.Sprintf("imported/table/%d/", in) }

func readRecords(ctx context.Context, tx TableTx, in project.ID) (map[project.ItemID]*record, error) {
	texts, err := tx.ValuesUnder(ctx, recordsOf(in))
	records := make(map[project.ItemID]*record, len(texts))
	for key, text := range texts {
		r, err := decodeRecord(key, text)
		if err != nil {
			return nil, err
		}
		// Earlier releases stored a row with no ID under its title, so a task may have two.
		if other := records[r.ID]; other == nil || r.Keyed || !other.Keyed && key < other.key {
			records[r.ID] = r
		}
	}
	return records, err
}

func decodeRecord(key, text string) (*record, error) {
	r := &record{key: key, text: text}
	err := r.UnmarshalJSON([]byte(text))
	if err == nil {
		err = quickjson.Unmarshal([]byte(text), &r.origin)
	}
	if r.Table == "" { // an earlier release's
		r.Table, r.Keyed = "earlier", key == string(r.ID)
	}
	return r, err
}

func (r *record) encode() string {
	data, _ := json.Marshal(r) // plain data always encodes
	return string(data)
}

func digest(texts ...string) string {
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(strings.Join(texts, "\x00"))))
}

// FormOf names a set of headings.
func FormOf(headings []string) string { return digest(slices.Sorted(slices.Values(headings))...) }

// nameOf names a table that is met for the first time.
func nameOf(table Table) string {
	var names []string
	for _, row := range table.Rows {
		names = append(names, row.Task.Title, row.Task.Milestone, row.Task.SourceID)
	}
	return digest(names...)
}

// A team's rules for reading its tables are kept under this prefix.
func rulesOf(in project.ID) string { return fmt.Sprintf("imported/rules/%d/", in) }

// TableRules returns what a project's earlier imports were told of its columns and values.
func TableRules(ctx context.Context, tx Values, in project.ID) ([]string, error) {
	texts, err := tx.ValuesUnder(ctx, rulesOf(in))
	return strings.FieldsFunc(texts[""], func(r rune) bool { return r == '\n' }), err
}

// SaveTableRules replaces them.
func SaveTableRules(ctx context.Context, tx TableTx, in project.ID, rules []string) error {
	return tx.SetValue(ctx, rulesOf(in), strings.Join(rules, "\n"))
}
