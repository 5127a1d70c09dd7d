package files_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/project"
	"larkgate/internal/project/files"
)

const (
	numbered = "编号,任务,负责人,状态 "
	plain    = "任务,负责人,状态 "
)

// lines makes a table of rows that are parted by spaces.
func lines(rows string) string { return strings.ReplaceAll(rows, " ", "\n") }

func TestAnotherTableOverwritesNothing(t *testing.T) {
	for name, c := range map[string]struct{ first, second, says string }{
		"blank days of creation": {
			"编号,任务,负责人,状态,创建日期 1,登录页,,已完成, 2,回归测试,,已完成, 3,支付,,已完成,",
			"编号,任务,负责人,状态,创建日期 1,退款,,未开始, 2,回归测试,,未开始, 3,对账,,未开始,", "T-4 “回归测试” has the same title",
		},
		"one shared title":   {numbered + "1,登录页,, 2,回归测试,, 3,支付,,", numbered + "1,退款,, 2,回归测试,陈立, 3,对账,,", "T-3 “登录页” came with the same ID"},
		"one shared number":  {numbered + "11,登录,陈立, 12,支付,陈立,", numbered + "12,写手册,林悦,已完成", "T-4 “支付” came with the same ID"},
		"stories and a task": {"编号,需求名称,负责人,状态 11,登录,, 12,支付,,", numbered + "12,写手册,林悦,已完成", ""},
		"made on one day":    {"编号,需求名称,创建日期 21,登录,2026-12-01 22,支付,2026-12-01", "编号,任务名称,创建日期 21,登录,2026-12-01 22,压测,2026-12-01", ""},
		"other headings":     {"ID,标题,创建日期,来源 21,登录,2026-12-01,", "ID,标题,创建日期,工时 21,压测,2026-12-01,", "same ID"},
		"the next sprint": {
			numbered + "1,需求评审,,已完成 2,登录页开发,,已完成 3,回归测试,,已完成", numbered + "1,需求评审,,未开始 2,支付页开发,,未开始 3,回归测试,,未开始", "earlier round",
		},
		"numbered from the bottom": {numbered + "2,回归测试,,已完成 1,评审,,已完成", numbered + "2,回归测试,,未开始 1,评审,,未开始", "earlier round"},
		"one finished row":         {plain + "评审,,已完成 登录,,已完成 回归测试,陈立,已完成", plain + "回归测试,林悦,未开始", "earlier round"},
		"one open row":             {plain + "评审,, 登录,, 回归测试,陈立,", plain + "回归测试,林悦,", "earlier round"},
		"a table of one row":       {plain + "回归测试,陈立,已完成", plain + "回归测试,林悦,未开始", "earlier round"},
		"alike sprints":            {plain + "评审,,已完成 登录,,已完成 回归测试,,进行中", plain + "评审,,未开始 支付,,未开始 回归测试,,未开始", "earlier round"},
		"alike plans":              {"任务,截止 评审,2026-12-01 登录,2026-12-05 回归测试,2026-12-09", "任务,截止 评审,2027-01-01 支付,2027-01-05 回归测试,2027-01-09", "earlier round"},
	} {
		t.Run(name, func(t *testing.T) {
			s, first, second := teamSite(t), lines(c.first), lines(c.second)
			s.loadTable(first)
			before, rows := s.imported(), strings.Count(second, "\n")
			report, notes, err := s.tryTable(second)
			require.NoError(t, err)
			require.Equal(t, files.Report{Added: rows}, report)
			require.Contains(t, notes, c.says)
			require.Equal(t, before, s.imported()[:len(before)])
			require.Equal(t, files.Report{Unchanged: rows}, s.loadTable(second))
			require.Equal(t, files.Report{Unchanged: len(before)}, s.loadTable(first))
		})
	}
}

func TestAlikeNumberedTablesThatNobodyHasStartedOverwriteNothing(t *testing.T) {
	const sprints = "编号,任务,负责人,迭代 "
	for name, c := range map[string]struct {
		first, second string
		want          files.Report
	}{
		"another feature": {numbered + "1,评审,, 2,登录页开发,, 3,回归,,", numbered + "1,评审,, 2,支付页开发,, 3,回归,,", files.Report{Added: 1, Unchanged: 2}},
		"other people":    {numbered + "1,评审,林悦, 2,登录,陈立, 3,回归,陈立,", numbered + "1,评审,林悦, 2,支付,陈立, 3,回归,林悦,", files.Report{Added: 2, Unchanged: 1}},
		"another sprint":  {sprints + "1,评审,,S1 2,开发,陈立,S1 3,回归,,S1", sprints + "1,评审,,S2 2,开发,林悦,S2 3,回归,,S2", files.Report{Added: 3}},
	} {
		t.Run(name, func(t *testing.T) {
			s, first, second := teamSite(t), lines(c.first), lines(c.second)
			s.loadTable(first)
			before := s.imported()
			report, notes, err := s.tryTable(second)
			require.NoError(t, err)
			require.Equal(t, c.want, report)
			require.Contains(t, notes, "T-4", "it names the task that it left alone")
			require.Equal(t, before, s.imported()[:3])
			require.Equal(t, files.Report{Unchanged: 3}, s.loadTable(second))
			s.loadTable(first)
			require.Equal(t, before, s.imported()[:3])
		})
	}
	s := teamSite(t)
	s.loadTable(lines(numbered + "1,评审,, 2,登录,, 3,回归,,"))
	require.Zero(t, s.loadTable(lines(numbered+"1,评审,, 2,认证,, 3,回归,,"), "编号=source_id").Added, "the person vouches for the numbers")
	require.Equal(t, "认证", s.item("T-4").Title)
}

func TestALaterEditionUpdatesItsTasks(t *testing.T) {
	for name, c := range map[string]struct {
		first, second string
		want          files.Report
		says          string
	}{
		"IDs that start at 1": {numbered + "1,登录页,, 2,回归测试,,", numbered + "2,回归测试二轮,, 3,新的,,", files.Report{Added: 1, Changed: 1}, "row 2 renames T-4 from “回归测试” to “回归测试二轮”"},
		"one renamed":         {numbered + "1,登录,, 2,支付,陈立, 3,对账,,", numbered + "1,登录,, 2,收银台,林悦,进行中 3,对账,,", files.Report{Changed: 1, Unchanged: 2}, "renames T-4"},
		"one reopened":        {numbered + "1,登录,,完成 2,支付,,完成", numbered + "1,登录,,完成 2,支付,,进行中", files.Report{Changed: 1, Unchanged: 1}, "row 3 reopens T-4 “支付”"},
		"a tracker's, all renamed": {
			"编号,任务名称,状态,创建日期 1,登录,完成,2026-12-01 2,支付,,2026-12-02", "编号,任务名称,状态,创建日期 1,认证,进行中,2026-12-01 2,收银台,完成,2026-12-02", files.Report{Changed: 2}, "reopens T-3",
		},
		"a long ID":      {numbered + "1001201,登录,,完成", numbered + "1001201,认证,林悦,", files.Report{Changed: 1}, "renames T-3"},
		"an edited copy": {plain + "评审,,完成 登录,陈立, 支付,, 旧的,,", plain + "评审,,完成 登录,林悦,进行中 支付,,完成 新的,,", files.Report{Added: 1, Changed: 2, Unchanged: 1}, ""},
		"a finished row": {plain + "评审,,完成 登录,,完成 支付,,", plain + "评审,,完成 登录,, 支付,,完成", files.Report{Added: 1, Changed: 1, Unchanged: 1}, "T-4 “登录” has the same title"},
	} {
		t.Run(name, func(t *testing.T) {
			s, second := teamSite(t), lines(c.second)
			s.loadTable(lines(c.first))
			report, notes, err := s.tryTable(second)
			require.NoError(t, err)
			require.Equal(t, c.want, report)
			require.Contains(t, notes, c.says)
			require.Equal(t, files.Report{Unchanged: strings.Count(second, "\n")}, s.loadTable(second))
		})
	}
}

func TestTheNextRoundsEditsGoToItsOwnTasks(t *testing.T) {
	s := teamSite(t)
	s.loadTable(lines(plain + "评审,,完成 登录,,完成 回归,,完成"))
	s.loadTable(lines(plain + "评审,, 登录,, 回归,,"))
	require.Equal(t, files.Report{Changed: 3}, s.loadTable(lines(plain+"评审,,完成 登录,,完成 回归,,进行中")))
	require.Equal(t, files.Report{Added: 1, Unchanged: 2}, s.loadTable(lines(plain+"评审,,完成 登录,, 回归,,进行中")))
	require.Equal(t, files.Report{Changed: 1, Unchanged: 2}, s.loadTable(lines(plain+"评审,,完成 登录,,完成 回归,,进行中")))
	require.Equal(t, project.Done, s.item("T-5").Status)
	require.Equal(t, project.Done, s.item("T-9").Status)
}

func TestTasksFinishedInChatAreNotTheNextSprints(t *testing.T) {
	s, first := teamSite(t), lines(numbered+"1,评审,, 2,登录,, 3,回归,,")
	s.loadTable(first)
	for _, id := range []project.ItemID{"T-3", "T-4", "T-5"} {
		s.inChat(id, func(_ *project.Project, i *project.Item) { i.Status = project.Done })
	}
	require.Equal(t, files.Report{Unchanged: 3}, s.loadTable(first))
	require.Equal(t, files.Report{Added: 3}, s.loadTable(strings.Replace(first, "登录", "支付", 1)))
}

func TestAnotherTableWithTheSameKeysIsRefused(t *testing.T) {
	s := teamSite(t)
	s.loadTable(lines(numbered + "RW-1,登录,,完成 RW-2,回归,,完成"))
	_, _, err := s.tryTable(lines(numbered + "RW-1,退款,, RW-2,回归,,"))
	require.ErrorContains(t, err, "RW-1 is already “登录”")
	require.Equal(t, files.Report{Changed: 1, Unchanged: 1}, s.loadTable(lines(numbered+"RW-1,认证,,完成 RW-2,回归,,完成")))
}
