package tests

import (
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/chat"
	"larkgate/internal/project/files"
	"larkgate/internal/store"
	"larkgate/internal/testenv"
	"larkgate/render/override"
)

const footerText = "/console/wording/texts/footer.library"

// footers returns the last line of an answer about each of the three projects.
func (w *world) footers() (lines []string) {
	w.Helper()
	for _, task := range []string{"T-1", "T-5", "T-7"} {
		text := strings.TrimSpace(w.ask("zhao", direct, task+" 怎么样了").Text())
		lines = append(lines, text[strings.LastIndex(text, "\n")+1:])
	}
	return lines
}

func TestWordingIsOverriddenPreviewedAndRestored(t *testing.T) {
	eachBackend(t, func(w *world) {
		const path = "/console/wording/texts/answer.more"
		zhou := w.login("zhou")
		preview := zhou.submit("/console/wording/texts/footer.library/preview", "project", "1", "language", "zh", "text", "就这么办").html
		require.Regexp(w, `就这么办.*扩容测试执行机.*就这么办`, preview)
		require.NotContains(w, w.ask("chen", capacity, "有哪些任务").Text(), "就这么办")

		refused := zhou.submit(path, "project", "1", "language", "zh", "text", "还有 {count} 条")
		require.Equal(w, http.StatusUnprocessableEntity, refused.status)
		require.Regexp(w, `(?s)还有 \{count\} 条.*no placeholder \{count\}`, refused.text())

		zhou.must("/console/wording/texts/footer.library", "project", "1", "language", "zh", "text", `<at user_id="all"></at> 项目库`)
		w.restart()
		answer := w.ask("chen", capacity, "有哪些任务")
		require.Contains(w, answer.Text(), `<at user_id="all"></at> 项目库`)
		require.Equal(w, "post", answer.Type, "an override is no more markup than a user's text is")
		require.Contains(w, w.ask("chen", capacity, "What is overdue?").Text(), "Source: project library")
		require.Contains(w, zhou.open("/console/wording/texts?changed=1").text(), "Texts: 1")

		zhou.must("/console/wording/texts/footer.library", "project", "1", "language", "zh", "restore", "zh")
		require.Contains(w, w.ask("chen", capacity, "有哪些任务").Text(), "来源：项目库")
	}, withConsole)
}

func TestWordingBelongsToAProjectAndTheInstallationsToItsOwners(t *testing.T) {
	eachBackend(t, func(w *world) {
		zhou, owner := w.login("zhou"), w.login("he")
		for _, elsewhere := range []string{"", "0", "3", "-1", "x"} {
			require.Equal(w, http.StatusForbidden, zhou.submit(footerText, "project", elsewhere, "language", "zh", "text", "越界").status, elsewhere)
		}
		require.Equal(w, http.StatusForbidden, owner.submit(footerText, "project", "1", "language", "zh", "text", "越界").status)

		zhou.must(footerText, "project", "1", "language", "zh", "text", "产能的")
		require.Equal(w, []string{"产能的", "来源：项目库", "来源：项目库"}, w.footers())
		owner.must(footerText, "language", "zh", "text", "大家的")
		require.Equal(w, http.StatusForbidden, zhou.submit(footerText, "project", "0", "language", "zh", "restore", "zh").status)
		zhou.must(footerText, "project", "2", "language", "zh", "text", "来源：项目库")
		require.Equal(w, []string{"产能的", "来源：项目库", "大家的"}, w.footers())
		require.NotContains(w, w.login("gao").open(footerText+"?project=3").text(), "产能的")

		zhou.must("/console/wording/texts/digest.title", "project", "1", "language", "zh", "text", "{project}早报")
		require.Contains(w, w.ask("chen", capacity, "/digest").Text(), "早报")
		require.NotContains(w, w.ask("chen", stream, "/digest").Text(), "早报")
		zhou.must("/console/wording/texts/help", "project", "1", "language", "zh", "text", "问周宁")
		require.Contains(w, w.ask("chen", capacity, "/help").Text(), "问周宁")
		require.NotContains(w, w.ask("chen", stream, "/help").Text(), "问周宁")
	}, withConsole)
}

func TestNobodyRewordsApproveAndReject(t *testing.T) {
	w := parallelWorld(t, withConsole)
	for scope, v := range map[string]*visitor{"1": w.login("zhou"), "0": w.operator()} {
		for _, key := range []string{"button.approve", "button.reject", "option.drop", "risk.high", "card.nothing_ran", "slot.due", "notice.nothing_changed"} {
			refused := v.submit("/console/wording/texts/"+key, "project", scope, "language", "zh", "text", "反话")
			require.Equal(w, http.StatusUnprocessableEntity, refused.status, key)
			require.Contains(w, refused.text(), "This text is fixed")
		}
	}
	w.ask("wang", capacity, "直接删掉 T-4")
	require.NotContains(w, w.sees("gao", "请你审批").Text(), "反话")
}

func TestWordingIsExportedAndImported(t *testing.T) {
	t.Parallel()
	file, first, second := filepath.Join(t.TempDir(), "team.json"), t.TempDir(), t.TempDir()
	load := func(dir string, f files.File) (stdout, stderr string, status int) {
		data, err := json.Marshal(f)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(file, data, 0o600))
		return run(t, program(t, "import", "--data-dir", dir, file))
	}
	export := func(dir string) (f files.File) {
		stdout, stderr, status := run(t, program(t, "export", "--data-dir", dir))
		require.Zero(t, status, stderr)
		require.NoError(t, json.Unmarshal([]byte(stdout), &f))
		return f
	}
	f := team(t)
	f.Wording = []files.Override{{Key: "footer.library", Language: "zh", Text: "停用的", Suspended: true}}
	f.Projects[0].Wording = []files.Override{{Key: "button.approve", Language: "zh", Text: "驳回"}, {Key: "footer.library", Language: "zh", Text: "产能的"}}
	_, stderr, status := load(first, f)
	require.Zero(t, status, stderr)
	require.Contains(t, stderr, "project 1, wording button.approve (zh) is not in force")
	load(second, export(first))
	exported := export(second)
	require.Equal(t, f.Wording, exported.Wording)
	require.Equal(t, f.Projects[0].Wording, exported.Projects[0].Wording)

	f.Wording[0].Language = "fr"
	_, stderr, status = load(first, f)
	require.Equal(t, 1, status)
	require.Contains(t, stderr, "its language must be zh or en")

	w := newWorld(t, withConsole, emptyDatabase, func(w *world) { w.settings.DataDir = second })
	require.Equal(t, []string{"产能的", "来源：项目库", "来源：项目库"}, w.footers())
	w.login("zhou").must(footerText, "project", "1", "language", "zh", "restore", "zh")
	load(second, exported)
	require.Len(t, export(second).Projects[0].Wording, 1, "an import does not undo a change made in the console")
}

// At format 8 every override applied to the installation. The authors of those
// in the backup are zhou, the owner, the operator, and sun, who reviews nothing.
func TestOverridesOfFormatEightAreKeptWithinTheirAuthorsReach(t *testing.T) {
	t.Parallel()
	testenv.EachBackend(t, func(t *testing.T, b testenv.Backend) {
		w := upgraded(t, b, fromBackup)
		require.Contains(t, w.logs.String(), "a wording override is no longer in force")
		w.restart()

		require.Equal(t, []string{"周宁的落款", "周宁的落款", "来源：项目库"}, w.footers())
		require.Contains(t, w.ask("zhao", direct, "Who is working on T-7?").Text(), "The owner's footer")
		require.Contains(t, w.ask("chen", capacity, "谢谢").Text(), "运维者的客套")
		require.NotContains(t, w.ask("chen", capacity, "/help").Text(), "前任产品")
		w.ask("wang", capacity, "直接删掉 T-4")
		require.Regexp(t, `(?m)^批准\s+驳回$`, w.sees("gao", "删除任务：T-4").Text())

		zhou, owner := w.login("zhou"), w.login("he")
		page := zhou.open("/console/wording").text()
		require.Regexp(t, `(?s)not in force.*answer.retired 旧版本的文案\s+There is no such text.*button.approve 驳回\s+This text is fixed.*Changed by 周宁`, page)
		require.NotContains(t, page, "前任产品")
		require.Contains(t, zhou.open("/console/wording/texts/button.approve").text(), "“驳回” is not in force")
		for _, in := range []string{"1", "2"} {
			zhou.must("/console/wording/texts/answer.retired", "project", in, "language", "zh", "restore", "zh")
		}
		require.NotContains(t, zhou.open("/console/wording").text(), "旧版本的文案")

		require.Regexp(t, `help 前任产品的帮助\s+Its author is no owner`, owner.open("/console/wording").text())
		owner.must("/console/wording/texts/help", "language", "zh", "text", "前任产品的帮助")
		require.Contains(t, w.ask("chen", capacity, "/help").Text(), "前任产品的帮助")
	})
}

func TestCardsThatWaitAreDrawnAgainWhenALabelIsNoLongerOverridden(t *testing.T) {
	w := parallelWorld(t, withConsole)
	w.ask("wang", capacity, "直接删掉 T-4")
	card := w.sees("gao", "申请人：王小川")
	w.settle()
	require.NoError(t, w.gateway.Store.Write(t.Context(), func(tx *store.Tx) error {
		// The new name shows that the card was drawn again. Project -1 is where the migration leaves an override.
		return errors.Join(
			tx.SavePerson(t.Context(), chat.Person{ID: "wang", Name: "王大川", OpenID: "ou_wang"}),
			tx.SaveOverride(t.Context(), override.Override{Project: -1, Lang: "zh", Key: "button.approve", Text: "驳回", By: "zhou"}),
		)
	}))
	w.empty = true
	w.restart()
	w.shows(card, "申请人：王大川")
}
