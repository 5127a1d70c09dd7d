package files_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/project/files/grid"
	"larkgate/internal/project/files/table"
	"larkgate/internal/store"
	"larkgate/internal/testenv"
	"larkgate/internal/txn"
)

// interrupted is a store on which something else happens once, between an import's reading and its writing.
type interrupted struct {
	txn.Store[files.Tx]
	meanwhile func()
	// lost, if set, ends each transaction that has stored items, as a crash before its commit would.
	lost error
}

func (i *interrupted) Write(ctx context.Context, write func(files.Tx) error) error {
	if meanwhile := i.meanwhile; meanwhile != nil {
		i.meanwhile = nil
		meanwhile()
	}
	return i.Store.Write(ctx, func(tx files.Tx) error {
		before, _ := tx.Mark(ctx, 1)
		err := write(tx)
		if after, _ := tx.Mark(ctx, 1); err == nil && after != before {
			return i.lost
		}
		return err
	})
}

func (s site) while(meanwhile func()) site {
	s.Store = &interrupted{Store: s.Store, meanwhile: meanwhile}
	return s
}

// commitTable imports a table into project 1 as the command does.
func (s site) commitTable(text string) (im *table.Import, err error) {
	g, err := grid.Read([]byte(text), table.Reader{}.Judge)
	require.NoError(s, err)
	err = files.Retry(func() (err error) {
		im, err = txn.Get(s.Context(), s.Store, func(tx files.Tx) (*table.Import, error) {
			return table.Prepare(s.Context(), tx, s.stored().Libraries[0].Project, g, table.Options{}, today)
		})
		require.NoError(s, err)
		if len(im.Problems) > 0 {
			return errors.New("the table is refused")
		}
		return im.Merged.Commit(s.Context(), s.Store, project.Origin{At: today, Via: project.ViaImport})
	})
	return im, err
}

// manyRows has more than fit into two statements.
func manyRows(priority string) string {
	text := "编号,任务,优先级,来源\n"
	for i := range 123 {
		text += fmt.Sprintf("%d,第%d项,%s,客服%[3]s\n", 1_000_000+i, i, priority)
	}
	return text
}

func withTasks(tasks string) string {
	return "people: [{id: lin, open_id: ou_lin}]\nprojects: [{id: 1, name: 测试产能警告, roles: {admin: lin}, tasks: [" + tasks + "]}]"
}

func TestATableKeepsWhatWasChangedWhileItWasWorkedOut(t *testing.T) {
	withTeam(t, func(s site) {
		im, err := s.while(func() { s.loadTable(manyRows("P2")) }).commitTable(manyRows("P2"))
		require.NoError(s, err)
		require.Equal(s, files.Report{Unchanged: 123}, im.Merged.Report(), "another import of the same table came first")
		require.NoError(s, s.Store.Write(s.Context(), func(tx files.Tx) error {
			return errors.Join(tx.Follow(s.Context(), project.Follower{Item: "T-5", Person: "lin", Lang: "zh"}), tx.Follow(s.Context(), project.Follower{Item: "T-125", Person: "lin", Lang: "zh"}))
		}))

		im, err = s.while(func() {
			s.inChat("T-3", func(_ *project.Project, i *project.Item) { i.Status = project.Doing })
			s.inChat("T-4", func(_ *project.Project, i *project.Item) { i.Priority = "P0" })
		}).commitTable(manyRows("P1"))
		require.NoError(s, err)
		require.Equal(s, files.Report{Changed: 123}, im.Merged.Report())
		require.Equal(s, []string{"T-3 第0项 doing priority=P1", "T-4 第1项 todo priority=P0", "T-5 第2项 todo priority=P1"}, s.imported()[:3])
		require.Equal(s, int64(3), s.item("T-3").Version)
		require.Len(s, im.Merged.Notes, 1, "it says that it kept T-4's priority")
		require.Equal(s, []string{"编号: 1000122\n来源: 客服P2", "来源: 客服P1"}, s.comments("T-125"))

		var news []project.News
		require.NoError(s, s.Store.Write(s.Context(), func(tx files.Tx) (err error) {
			news, err = tx.(*store.Tx).TakeNews(s.Context(), "lin", today, today)
			return err
		}))
		require.Len(s, news, 2)
		for _, n := range news {
			require.Equal(s, []project.Edit{{Field: project.PrioritySlot, Old: "P2", New: "P1"}}, n.Edits)
		}
	})
}

func TestAFileKeepsWhatWasChangedWhileItWasWorkedOut(t *testing.T) {
	withTeam(t, func(s site) {
		s.load(withTasks("{id: W-1, title: 登录}, {id: W-2, title: 支付}"))
		report := s.while(func() {
			s.inChat("W-1", func(p *project.Project, i *project.Item) {
				p.Summary, i.Priority, i.Status = "新的", "P0", project.Doing
			})
		}).load(withTasks("{id: W-1, title: 登录, priority: P2, due: 2027-01-15}, {id: W-2, title: 支付}"))
		require.Equal(s, 1, report.Changed)
		require.Contains(s, strings.Join(report.Notes, ""), "W-1: kept the stored priority")
		require.Equal(s, "W-1 登录 doing due=2027-01-15 priority=P0", s.imported()[0])
		require.Equal(s, "新的", s.stored().Libraries[0].Summary)

		_, err := s.while(func() {
			s.inChat("W-1", func(_ *project.Project, i *project.Item) { i.Parent = "W-2" })
		}).try(withTasks("{id: W-2, title: 支付, parent: W-1}"))
		require.ErrorContains(s, err, "cycle")
		require.Empty(s, s.item("W-2").Parent)

		_, err = s.while(func() {
			s.load("projects: [{id: 9, name: 别的, roles: {admin: lin}, tasks: [{id: W-4, title: 先到}]}]")
		}).try(withTasks("{id: W-3, title: 退款}, {id: W-4, title: 对账}"))
		require.ErrorContains(s, err, "W-4 is already a task of project 9")
		require.Nil(s, s.item("W-3"))
	})
}

func TestAFileKeepsAChangeToAPersonThatCommitsWhileItIsBeingStored(t *testing.T) {
	url, ctx := testenv.Postgres(t), t.Context()
	s := open(t, testenv.Backend{URL: url})
	s.load(team)
	watcher, err := pgx.Connect(ctx, url)
	require.NoError(t, err)
	defer watcher.Close(ctx)

	imported := make(chan error, 1)
	require.NoError(t, s.Store.Write(ctx, func(tx files.Tx) error {
		chen, _ := s.stored().People.Get("chen")
		chen.Left = true
		_, err := tx.Value(ctx, project.PeopleKey)
		require.NoError(t, errors.Join(err, tx.SavePerson(ctx, chen)))
		go func() {
			_, err := s.try(edited("陈立", "陈力"))
			imported <- err
		}()
		testenv.Eventually(t, "the import to wait", func() (waits bool) {
			require.NoError(t, watcher.QueryRow(ctx, `SELECT count(*) > 0 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()`).Scan(&waits))
			return waits
		})
		return nil
	}))
	require.NoError(t, <-imported)
	chen, _ := s.stored().People.Get("chen")
	require.Equal(t, "陈力", chen.Name)
	require.True(t, chen.Left, "they resigned meanwhile")
}

func TestAnImportThatDoesNotCommitLeavesNothing(t *testing.T) {
	withTeam(t, func(s site) {
		before, failing := s.export(), s
		lost := errors.New("the power failed")
		failing.Store = &interrupted{Store: s.Store, lost: lost}
		_, err := failing.commitTable(manyRows("P2"))
		require.ErrorIs(s, err, lost)
		_, err = failing.try(withTasks("{id: W-1, title: 登录}"))
		require.ErrorIs(s, err, lost)
		require.Equal(s, before, s.export())
		require.Equal(s, files.Report{Added: 123}, s.loadTable(manyRows("P2")))
	})
}

// directory is a Feishu that knows these emails.
type directory map[string]chat.OpenID

func (d directory) Find(context.Context, []string, []string) (map[string]chat.OpenID, error) {
	return d, nil
}

func TestOnlyTheLastFileIsRepeatedWithoutBeingParsed(t *testing.T) {
	withTeam(t, func(s site) {
		path := filepath.Join(s.TempDir(), "team.yaml")
		text := strings.Replace(withTasks("{id: W-1, title: 登录}"), "people: [", "people: [{id: new, email: new@example.com}, ", 1)
		require.NoError(s, os.WriteFile(path, []byte(text), 0o600))
		repeat := func() (files.Report, bool) {
			source, err := files.Open(path)
			require.NoError(s, err)
			report, repeated, err := s.Repeat(s.Context(), source)
			require.NoError(s, err)
			return report, repeated
		}
		_, repeated := repeat()
		require.False(s, repeated)
		f, err := files.Read(path)
		require.NoError(s, err)
		_, err = s.Import(s.Context(), f)
		require.NoError(s, err)

		report, repeated := repeat()
		require.True(s, repeated)
		require.Equal(s, "0 added, 0 changed, 4 unchanged", report.String())
		require.Contains(s, report.Notes[0], "new (new@example.com) was not found")
		s.Finder = directory{"new@example.com": "ou_new"}
		report, _ = repeat()
		require.Equal(s, files.Report{Changed: 1, Unchanged: 3}, report)
		report, _ = repeat()
		require.Equal(s, files.Report{Unchanged: 4}, report)

		s.load(withTasks("{id: W-1, title: 登录页}"))
		_, repeated = repeat()
		require.False(s, repeated, "another file has come between")
	})
}
