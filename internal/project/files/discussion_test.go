package files_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/testenv"
)

func discussed(pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(edited("title: 二", `title: 二, followers: [chen, lin], comments: [
          {by: lin, at: 2026-12-21 9:30, text: 先看日志}, {by: chen, at: 2026-12-21T18:00:00+08:00, text: "+1"}, {by: chen, at: 2026-12-21T10:00:00Z, text: "+1"}]`))
}

func TestCommentsAndFollowersRoundTripAndWhatTheChatDidStands(t *testing.T) {
	withTeam(t, func(s site) {
		require.Equal(s, files.Report{Added: 5, Unchanged: 7}, s.load(discussed()))
		require.Equal(s, files.Report{Unchanged: 12}, s.load(discussed()))
		require.Contains(s, s.export(), `"at": "2026-12-21T09:30:00+01:00"`, "in the file's zone")
		require.Empty(s, s.item("T-2").Updated)

		item := *s.item("T-2")
		require.NoError(s, s.Store.Write(s.Context(), func(tx files.Tx) error {
			return errors.Join(
				tx.AddComment(s.Context(), item, "日志没问题", project.Origin{By: "chen", At: time.Date(2026, 12, 22, 8, 0, 0, 123456789, time.UTC)}),
				tx.Unfollow(s.Context(), project.Follower{Item: "T-2", Person: "chen"}))
		}))
		changed := s.export()
		require.Contains(s, changed, "日志没问题")
		s.load(discussed())
		require.Equal(s, changed, s.export())
		require.Equal(s, files.Report{Unchanged: 12}, s.load(changed))
		s.exportsWhole()

		require.Equal(s, 1, s.load(team).Changed)
		require.NotContains(s, s.export(), "followers")
		require.Contains(s, s.export(), "先看日志")
	})
}

func TestAFileDoesNotBringBackErasedWords(t *testing.T) {
	s := open(t, testenv.Backend{Dir: t.TempDir()})
	s.load(team)
	require.NoError(t, s.Store.Write(t.Context(), func(tx files.Tx) error {
		origin := project.Origin{By: "lin", At: time.Date(2026, 12, 21, 8, 30, 0, 0, time.UTC)}
		erased := project.Change{Project: 1, Item: "T-2", Kind: project.Commented, Origin: origin}
		return tx.ImportItems(t.Context(), 1, []project.Save{{Comments: []project.EncodedChange{erased.Encode()}}})
	}))
	s.load(discussed())
	require.Equal(t, 2, strings.Count(s.export(), `"by"`))
	require.NotContains(t, s.export(), "先看日志")
}

func TestAWrongCommentOrFollowerNamesTheCause(t *testing.T) {
	s := open(t, testenv.Backend{Dir: t.TempDir()})
	for text, cause := range map[string]string{
		discussed("by: lin", "by: wu"):                    `(T-2), comment 1: "wu" is not the id of anyone`,
		discussed("by: lin, ", ""):                        "it needs its author",
		discussed("[chen, lin]", "wu"):                    `"wu" is not the id of anyone`,
		discussed("2026-12-21 9:30", "昨天"):                `"昨天" is not one certain time`,
		discussed("timezone: Europe/Berlin", ""):          "in a file that has a timezone",
		discussed("先看日志", strings.Repeat("长", 1001)):      "up to 1000 characters",
		discussed("text: 先看日志", "txt: 先看日志"):              "txt",
		discussed("name: 四", "name: 四, followers: [lin]"): "only tasks and requirements",
	} {
		_, err := s.try(text)
		require.ErrorContains(t, err, cause)
		require.Empty(t, s.stored().Libraries)
	}
}
