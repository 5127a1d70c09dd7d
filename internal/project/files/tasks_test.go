package files_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/project/files/grid"
	"larkgate/internal/project/files/table"
	"larkgate/internal/testenv"
	"larkgate/internal/text/textfile"
	"larkgate/render"
	"larkgate/render/phrase"
)

var today = time.Date(2026, 12, 23, 10, 0, 0, 0, time.UTC)

// tryTable imports a table into project 1. It words the notes, or the problems as an error.
func (s site) tryTable(text string, rules ...string) (report files.Report, notes string, err error) {
	wording, err := render.Load()
	require.NoError(s, err)
	say := func(lines []phrase.Phrase) string {
		return wording.Voice(phrase.English, nil, today).Say(phrase.Of("value.details").Nest("details", lines...))
	}
	mapping, err := table.ParseMapping(rules)
	require.NoError(s, err)
	g, err := grid.Read([]byte(text), table.Reader{Mapping: mapping}.Judge)
	require.NoError(s, err)
	err = s.Store.Write(s.Context(), func(tx files.Tx) error {
		p, projectErr := tx.Project(s.Context(), 1)
		im, err := table.Prepare(s.Context(), tx, p, g, table.Options{Mapping: mapping, Overwrite: s.Overwrite}, today)
		if err := errors.Join(projectErr, err); err != nil {
			return err
		}
		if len(im.Problems) > 0 {
			return errors.New(say(phrase.Each(im.Problems, func(p table.Problem) phrase.Phrase { return p.Why })))
		}
		report, notes = im.Merged.Report(), say(slices.Concat(im.AllNotes(), im.Merged.Renamed(), im.Merged.Reopened(), im.Merged.Unsure))
		return im.Merged.Store(s.Context(), tx, project.Origin{At: today, Via: project.ViaImport})
	})
	return report, notes, err
}

func (s site) loadTable(text string, rules ...string) files.Report {
	s.Helper()
	report, _, err := s.tryTable(text, rules...)
	require.NoError(s, err)
	return report
}

// imported describes the tasks that the team's file did not bring.
func (s site) imported() (lines []string) {
	for _, i := range s.stored().Libraries[0].Select(project.Task, func(i *project.Item) bool { return i.ID != "T-1" && i.ID != "T-2" }) {
		line := fmt.Sprint(i.Label(), " ", i.Status)
		for _, f := range project.Fields {
			if f.Get == nil || slices.Contains([]string{"id", "title", "status", "keyword", "updated"}, string(f.Slot)) {
				continue
			}
			if value := f.Get(i); value != f.Get(&project.Item{}) {
				line += fmt.Sprintf(" %s=%s", f.Slot, strings.ReplaceAll(value, "\n", "|"))
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func (s site) comments(id project.ItemID) (texts []string) {
	f := files.Export(s.stored())
	require.NoError(s, s.Store.Read(s.Context(), func(tx files.Tx) error { return f.AddDiscussion(s.Context(), tx) }))
	for _, task := range f.Projects[0].Tasks {
		for _, c := range task.Comments {
			if task.ID == id {
				texts = append(texts, c.Text)
			}
		}
	}
	return texts
}

func teamSite(t *testing.T) site {
	s := open(t, testenv.Backend{Dir: t.TempDir()})
	s.load(team)
	return s
}

func TestOtherTrackersExportsImportAsTheyAre(t *testing.T) {
	for name, want := range map[string]struct {
		tasks   []string
		of      project.ItemID
		comment string
	}{
		"jira": {[]string{
			"PAY-1 Refunds todo assignee=lin due=2027-01-15 priority=P1 created=2026-11-02",
			"PAY-2 Callback times out, twice todo type=bug assignee=chen priority=P0 note=Steps:|1. Pay|2. Refund labels=backend|live parent=PAY-1 depends_on=PAY-3 milestone=Sprint 12 estimate=3 created=2026-11-03",
			"PAY-3 Sign the callback done priority=P3 parent=PAY-2 milestone=Sprint 11 estimate=0.5 created=2026-11-03 completed=2026-12-01",
			"PAY-4 Fax receipts cancelled priority=P3 created=2026-11-04",
			"PAY-5 Rate table doing priority=P2 created=2026-11-04",
		}, "PAY-2", "Sprint: Sprint 11, Sprint 12\nIssue id: 10002\nProject key: PAY\nReporter: 林悦\nComment: 04/Nov/26 9:00 AM;lin;Seen again\nComment: 05/Nov/26 9:00 AM;chen;On it\nStatus Category: To Do"},
		"tapd": {[]string{
			"T-3 退款流程改版 doing assignee=chen due=2026-12-25 priority=P1 note=分两期上线 labels=支付|改版 milestone=迭代12 estimate=8 created=2026-11-02",
			"T-4 退款原因下拉框 done assignee=chen due=2026-12-18 priority=P2 parent=T-3 milestone=迭代12 estimate=2 created=2026-11-03 completed=2026-12-17",
			"T-5 回归测试 todo priority=P3 created=2026-11-03",
			"T-6 传真回执 cancelled priority=P3 created=2026-11-04",
		}, "T-4", "ID: 1001202\n处理人: 陈立;林悦;\n需求类别: 需求\n预计开始: 2026-12-14\n创建人: 林悦"},
		"zentao": {[]string{
			"T-3 对账脚本 doing assignee=chen due=2026-12-28 priority=P1 note=每天凌晨跑 milestone=十二月迭代 created=2026-12-10",
			"T-4 回归测试 todo priority=P3 milestone=十二月迭代 created=2026-12-10",
			"T-5 压测环境 done due=2026-12-15 priority=P3 milestone=十二月迭代 created=2026-12-09 completed=2026-12-14",
			"T-6 传真回执 cancelled priority=P2 milestone=十二月迭代 created=2026-12-09",
			"T-7 旧版下线 cancelled assignee=lin priority=P2 milestone=十二月迭代 created=2026-12-09",
		}, "T-4", "编号: 214\n任务类型: 测试\n最初预计: 0工时\n由谁创建: 林悦"},
		"bitable": {[]string{
			"T-3 门店物料 doing assignee=lin due=2027-01-08 priority=P0 note=先做华东",
			"T-4 海报定稿 done assignee=chen due=2026-12-18 priority=P1 parent=T-3 completed=2026-12-17",
			"T-5 易拉宝比价 blocked due=2026-12-20 priority=P2 parent=T-3",
		}, "T-3", "任务执行人: 林悦,陈立\n开始日期: 2026/12/14\n是否延期: ✅ 正常"},
		"feishu-tasks": {[]string{
			"T-3 年会筹备 todo assignee=lin due=2027-01-20 created=2026-12-01",
			"T-4 订场地 done assignee=chen due=2026-12-10 note=两百人 parent=T-3 created=2026-12-01 completed=2026-12-09",
		}, "T-3", "关注人: 陈立\n创建人: 林悦\n所属清单: 行政\n自定义分组: 进行中的事"},
	} {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile("testdata/" + name + ".csv")
			require.NoError(t, err)
			withTeam(t, func(s site) {
				require.Equal(s, files.Report{Added: len(want.tasks)}, s.loadTable(string(data)))
				require.Equal(s, want.tasks, s.imported())
				require.Equal(s, []string{want.comment}, s.comments(want.of))
				exported := s.export()
				require.Equal(s, files.Report{Unchanged: len(want.tasks)}, s.loadTable(string(data)))
				require.Equal(s, exported, s.export())

				moved := open(s.T, testenv.Backend{Dir: s.TempDir()})
				moved.load(exported)
				require.Equal(s, exported, moved.export())
				if strings.Contains(exported, "source_id") {
					require.Equal(s, files.Report{Unchanged: len(want.tasks)}, moved.loadTable(string(data)), "the export keeps each row's identity")
				}
			})
		})
	}
}

func TestARowIsKnownByItsSourcesID(t *testing.T) {
	s := teamSite(t)
	s.loadTable("编号,任务名称,状态\n101,回归测试,已完成\n102,登录页,进行中")
	require.Equal(t, files.Report{Added: 1, Changed: 1}, s.loadTable("编号,任务名称,状态\n102,登录页改版,进行中\n201,回归测试,未开始"))
	require.Equal(t, files.Report{Added: 1}, s.loadTable("Bug编号,Bug标题\n101,白屏"), "bugs have numbers of their own")
	require.Equal(t, []string{"T-3 回归测试 done", "T-4 登录页改版 doing", "T-5 回归测试 todo", "T-6 白屏 todo type=bug"}, s.imported())

	s.loadTable("ID,标题,创建时间\n7,甲,2026-01-05")
	require.Equal(t, files.Report{Added: 1}, s.loadTable("ID,标题,创建时间\n7,乙,2026-03-09"), "another tracker's 7")
	require.Equal(t, files.Report{Changed: 1}, s.loadTable("ID,标题,创建时间\n7,丙,2026-03-09"))
	require.Equal(t, "甲丙", s.item("T-7").Title+s.item("T-8").Title)
}

func TestNumbersThatCountRowsProveNothingAlone(t *testing.T) {
	s := teamSite(t)
	s.loadTable("编号,任务,状态\n1,登录,完成\n2,注册,完成\n3,回归测试,完成")
	require.Equal(t, files.Report{Changed: 1, Unchanged: 2}, s.loadTable("编号,任务,状态\n1,登录,完成\n2,注册页,完成\n3,回归测试,完成"), "a rename")
	require.Equal(t, files.Report{Added: 1, Unchanged: 3}, s.loadTable("编号,任务,状态\n1,设计,完成\n2,登录,完成\n3,注册页,完成\n4,回归测试,完成"), "a row is put in")
	require.Equal(t, files.Report{Added: 4}, s.loadTable("编号,任务,状态\n1,支付,待办\n2,退款,待办\n3,对账,待办\n4,回归测试,待办"), "the next sprint")
	require.Equal(t, project.Done, s.item("T-5").Status)
}

func TestATitleChangesOnlyATaskOfTheSameTable(t *testing.T) {
	withTeam(t, func(s site) {
		const rows = "title,priority\n周报,\n周报,\n二,P1\n一,\n"
		report, notes, err := s.tryTable(rows)
		require.NoError(s, err)
		require.Equal(s, files.Report{Added: 3, Unchanged: 1}, report)
		require.Contains(s, notes, "row 4: T-2 has the same title but did not come from this table")
		require.Empty(s, s.item("T-2").Priority)

		s.inChat("T-3", func(_ *project.Project, i *project.Item) { i.Title = "改了名" })
		s.inChat("T-4", func(_ *project.Project, i *project.Item) { i.Deleted = true })
		require.Equal(s, files.Report{Unchanged: 4}, s.loadTable(rows))
		require.Equal(s, files.Report{Changed: 1, Unchanged: 3}, s.loadTable(strings.Replace(rows, "P1", "P2", 1)))
		require.Equal(s, []string{"T-3 改了名 todo", "T-5 二 todo priority=P2"}, s.imported())
	})
	s := teamSite(t)
	s.loadTable("任务,状态\n甲,\n乙,\n丙,\n丁,")
	s.loadTable("任务,状态\n甲,\n乙,\n丙,")
	require.Equal(t, files.Report{Changed: 1, Unchanged: 3}, s.loadTable("任务,状态\n甲,\n乙,\n丙,\n丁,完成"), "a row that was away for a while")
	s.loadTable("任务,迭代,状态\n回归测试,S1,完成")
	require.Equal(t, files.Report{Added: 1}, s.loadTable("任务,迭代,状态\n回归测试,S2,待办"))
}

func TestWhatAnEarlierReleaseImportedIsNotDoubled(t *testing.T) {
	s := teamSite(t)
	require.NoError(t, s.Store.Write(t.Context(), func(tx files.Tx) error {
		return tx.SetValue(t.Context(), `imported/table/1/"二" #1`, `{"id":"T-2","project":1,"kind":"task","version":0,"title":"二","status":"todo"}`)
	}))
	require.Equal(t, files.Report{Changed: 1}, s.loadTable("编号,任务,状态\n88,二,进行中"))
	require.Equal(t, files.Report{Changed: 1}, s.loadTable("编号,任务,状态\n88,贰,进行中", "编号=source_id"))
	require.Equal(t, "贰", s.item("T-2").Title)
}

func TestATableSpeaksOnlyForItsOwnColumns(t *testing.T) {
	withTeam(t, func(s site) {
		s.loadTable("id,title,priority\nT-1,一,P1")
		want := *s.item("T-1")
		require.Equal(s, files.Report{Unchanged: 1}, s.loadTable("id,title\nT-1,一"))
		require.Equal(s, files.Report{Changed: 1}, s.loadTable("id,title,priority\nT-1,一,P2"))

		s.Overwrite = true
		s.loadTable("id,title,due\nT-1,一,2027-03-01")
		want.Due, want.Priority, want.Version = "2027-03-01", "P2", want.Version+2
		require.Equal(s, want, *s.item("T-1"))
	})
}

func TestATableThatClashesWithTheProjectChangesNothing(t *testing.T) {
	s := teamSite(t)
	before := s.export()
	for text, cause := range map[string]string{
		"id,title,依赖\nT-1,一,新的\n,新的,T-1": "cycle: T-1 → #3 → T-1",
		"id,title\nT-9,新的\nT-1,别的":       "row 3: T-1 is already “一”",
		"id,title\nR-1,三":                "row 2: R-1 is taken",
	} {
		_, _, err := s.tryTable(text)
		require.ErrorContains(t, err, cause)
		require.Equal(t, before, s.export())
	}
	require.Equal(t, files.Report{Added: 1}, s.loadTable("id,title\nT-1,别的", "id=source_id"))
	require.Equal(t, files.Report{Added: 2}, s.loadTable("id,title\n,甲\nT-4,乙"))
	require.Equal(t, []string{"T-3 别的 todo", "T-4 乙 todo", "T-5 甲 todo"}, s.imported())
}

func TestALongDescriptionIsKeptWholeAndLaterRemarksAreAdded(t *testing.T) {
	s := teamSite(t)
	long := strings.Repeat("很长的描述。", 400)
	s.loadTable("问题关键字,概要,描述,评论,评论\nPAY-1,退款," + long + ",甲,")
	require.Len(t, []rune(s.item("PAY-1").Note), project.MaxText)
	require.Equal(t, "描述: "+long+"\n评论: 甲", strings.Join(s.comments("PAY-1"), ""))
	require.Equal(t, files.Report{Changed: 1}, s.loadTable("问题关键字,概要,描述,评论,评论\nPAY-1,退款,"+long+",甲,乙"))
	require.Equal(t, []string{"评论: 乙"}, s.comments("PAY-1")[3:])
}

func TestATeamIsAskedOnce(t *testing.T) {
	s := teamSite(t)
	s.loadTable("任务,阶段,备注\n甲,联调中,内部", "阶段=status", "status:联调中=doing", "备注=ignore")
	s.loadTable("任务,阶段,备注\n乙,联调中,公开")
	require.Equal(t, []string{"T-3 甲 doing", "T-4 乙 doing note=公开"}, s.imported())
}

func TestALargeExportIsReadBack(t *testing.T) {
	f := files.File{Projects: []files.Project{{ID: 1, Name: "甲"}}}
	for n := range table.MaxTasks {
		f.Projects[0].Tasks = append(f.Projects[0].Tasks, files.Item{
			ID: project.ItemID(fmt.Sprint("T-", n+1)), Title: "任务\u007f", Status: project.Todo, Labels: []string{"a, b", "c"}, Values: map[string]files.Value{"estimate": {Text: "3"}},
			Comments: []files.Comment{{Imported: true, At: "2026-12-23T10:00:00Z", Text: "编号: 1"}},
		})
	}
	text := f.JSON()
	require.ErrorIs(t, textfile.YAML(text, &files.File{}), textfile.ErrTooManyValues)
	read, err := files.Parse(text)
	require.NoError(t, err)
	require.True(t, text == read.JSON())

	_, err = files.Parse(strings.Replace(text, `"status"`, `"state"`, 1))
	require.ErrorContains(t, err, `unknown field "state"`)
}

func TestJSONMayEscapeAnEmoji(t *testing.T) {
	f, err := files.Parse(`{"people": [{"id": "a", "name": "\ud83d\ude00"}]}`)
	require.NoError(t, err)
	require.Equal(t, "😀", f.People[0].Name)
}

func TestAnErrorDoesNotEchoAHugeValue(t *testing.T) {
	s, huge := teamSite(t), strings.Repeat("长", 100_000)
	for text, cause := range map[string]string{edited("doing", huge): "is not a status", edited("discipline: data", "estimate: "+huge): "estimate is a number"} {
		_, err := s.try(text)
		require.ErrorContains(t, err, cause)
		require.Less(t, len(err.Error()), 1500)
	}
}
