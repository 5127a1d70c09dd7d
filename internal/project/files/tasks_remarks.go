package files

import (
	"slices"
	"strings"

	"larkgate/internal/project"
)

// Remark is a cell that has no field.
type Remark struct{ Heading, Text string }

func (r Remark) String() string {
	if r.Heading == "" {
		return r.Text
	}
	return r.Heading + ": " + r.Text
}

// remark makes comments of what no earlier import has put into one.
func (t *MergedTask) remark(stored func() (map[project.ItemID][]project.Change, error)) error {
	said := map[string]bool{}
	if t.was != nil {
		t.now.Remarks = slices.Clone(t.was.Remarks)
		for _, d := range t.was.Remarks {
			said[d] = true
		}
	}
	if t.After.Deleted {
		return nil
	}
	var lines []string
	for _, remark := range t.row.Rest {
		line := remark.String()
		if d := digest(line); !said[d] {
			said[d], t.now.Remarks, lines = true, append(t.now.Remarks, d), append(lines, line)
		}
	}
	t.Comments = comments(strings.Join(lines, "\n"))
	if t.Before == nil || t.was != nil || len(t.Comments) == 0 {
		return nil
	}
	// A task that came in a workspace file has its comments, but no record.
	all, err := stored()
	t.Comments = slices.DeleteFunc(t.Comments, func(text string) bool {
		return slices.ContainsFunc(all[t.Before.ID], func(c project.Change) bool { return c.Comment == text })
	})
	return err
}

// comments cuts a text into as many as it takes, at a line's end where one is near.
func comments(text string) (parts []string) {
	for rest := []rune(text); len(rest) > 0; {
		end := min(len(rest), project.MaxText)
		for i := end - 1; end < len(rest) && i > project.MaxText/2; i-- {
			if rest[i] == '\n' {
				end = i
				break
			}
		}
		if part := strings.TrimSpace(string(rest[:end])); part != "" {
			parts = append(parts, part)
		}
		rest = rest[end:]
	}
	return parts
}
