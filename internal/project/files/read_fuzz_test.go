package files_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/project/files"
)

// FuzzWorkspace requires that a file which is accepted can be written out, and reads back the same.
func FuzzWorkspace(f *testing.F) {
	f.Add(`people: [{id: lin, name: 林悦, open_id: ou_lin}]
projects:
  - id: 1
    name: 虚构项目
    roles: {admin: [lin]}
    milestones: [{name: S1, start: 2026-12-01, due: 2026-12-14}]
    lessons: [{word: 核销, kind: verb, means: close}]
    tasks:
      - {id: T-1, title: 甲, assignee: lin, due: 2026-12-25, labels: [后端], milestone: S1, estimate: 3}
      - {id: T-2, title: "乙\t", parent: T-1, depends_on: [T-1], status: blocked}
`)
	f.Add(`{"people":[{"id":"lin","name":"\ud83d\ude00"}],"projects":[{"id":1,"name":"a","tasks":[{"id":"T-1","title":"b"}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		file, err := files.Parse(text)
		if err != nil || file.CheckAlone() != nil {
			return
		}
		again, err := files.Parse(file.JSON())
		require.NoError(t, err)
		require.Equal(t, file.JSON(), again.JSON())
	})
}
