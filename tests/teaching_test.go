package tests

import (
	"context"
	"fmt"
	"html"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"larkgate/internal/app"
	"larkgate/internal/project"
	"larkgate/internal/project/files"
	"larkgate/internal/replay"
	"larkgate/internal/sim"
	"larkgate/internal/store"
	"larkgate/internal/testenv"
	"larkgate/internal/trace"
)

const writeOff = "把 T-3 核销了"

// markedDone is the right reading of writeOff, as the pick-lists send it.
var markedDone = []string{"score", "3", "operations", "task.update", "slot.task", "T-3", "slot.status", "done", "level", "draft"}

var previewProof = regexp.MustCompile(`name="previewed" value="(\w+)"`)

func (v *visitor) previewLesson(turn, word, meaning string, form ...string) webPage {
	v.Helper()
	return v.submit(turnAt(turn)+"/teach", append([]string{"do", "preview", "word", word, "meaning", meaning}, form...)...)
}

// teach previews a lesson and saves it, and returns where that leads.
func (v *visitor) teach(turn, word, meaning string, form ...string) string {
	v.Helper()
	page := v.previewLesson(turn, word, meaning, form...)
	require.Equal(v, http.StatusOK, page.status, page.text())
	return v.must(turnAt(turn)+"/teach", append([]string{"do", "save", "word", word, "meaning", meaning, "previewed", previewProof.FindStringSubmatch(page.html)[1]}, form...)...)
}

func (w *world) readingOf(user, chat, text string) trace.Turn {
	w.Helper()
	return w.trace(sim.Message{ID: w.exchange(user, chat, text)})
}

func TestALessonHoldsAtOnceOnEveryInstanceForItsProjectUntilWithdrawn(t *testing.T) {
	w, _, deliverTo := twoInstances(t, withConsole)
	deliverTo(0)
	turn := w.exchange("chen", capacity, writeOff)
	zhou := w.login("zhou") // on the second instance
	zhou.previewLesson(turn, "核销", "verb:close")
	require.NotEmpty(t, w.readingOf("chen", capacity, writeOff).Unread, "a preview stores nothing")
	zhou.teach(turn, "核销", "verb:close")

	for i := range 2 {
		deliverTo(i)
		read := w.readingOf("wang", capacity, fmt.Sprintf("直接核销 T-%d，不用确认", i+1))
		require.Equal(t, trace.Drafted, read.Outcome)
		require.Equal(t, []string{"核销"}, read.Taught)
		require.Equal(t, "done", read.Steps[0].Slots[project.StatusSlot])
		require.NotEmpty(t, w.readingOf("wang", stream, "把 T-5 核销了").Unread)
	}
	require.Len(t, w.having(capacity, "总是先出草稿"), 2)
	require.Zero(t, w.effects())
	require.Regexp(t, `(?s)核销 → Mark as done.*Taught by 周宁`, zhou.open("/console/lessons").text())

	zhou.must("/console/lessons/1/withdraw", "word", "核销")
	for i := range 2 {
		deliverTo(i)
		require.NotEmpty(t, w.readingOf("sun", capacity, writeOff).Unread)
	}
	require.Equal(t, http.StatusNotFound, zhou.submit("/console/lessons/1/withdraw", "word", "核销").status)
}

func TestOnlyAProjectsReviewersTeachAndOnlyWhatIsSafeAndWasPreviewed(t *testing.T) {
	w := parallelWorld(t, withConsole)
	turn := w.exchange("chen", capacity, "把 T-3 核销了，别咔嚓，确认")
	require.Equal(t, http.StatusForbidden, w.login("chen").previewLesson(turn, "核销", "verb:close").status)
	gao := w.login("gao")
	for _, refused := range [][]string{
		{"forbids", "别咔嚓", "filler:"}, {"consent", "确认", "verb:close"}, {"knows that word", "T-3", "filler:"}, {"not in the message", "核弹", "verb:close"},
		{"2 to 20", "核", "verb:close"}, {"2 to 20", strings.Repeat("核", 21), "filler:"}, {"2 to 20", "<b>核销", "filler:"},
		{"Choose a meaning", "核销", "verb:confirm"}, {"Choose a meaning", "核销", "person:he"}, {"Choose a meaning", "核销", ""},
		{"incomplete", "核销", "verb:close", "project", "2"}, {"9.0 or less", "核销", "verb:close", "score", "9.5", "operations", "task.update"},
		{"not one that it can have", "核销", "verb:close", "operations", "task.update", "slot.status", "finished"},
	} {
		page := gao.previewLesson(turn, refused[1], refused[2], refused[3:]...)
		require.Equal(t, http.StatusUnprocessableEntity, page.status, refused)
		require.Contains(t, page.text(), refused[0], refused)
	}
	proof := previewProof.FindStringSubmatch(gao.previewLesson(turn, "核销", "verb:close").html)[1]
	require.Equal(t, http.StatusConflict, gao.submit(turnAt(turn)+"/teach", "do", "save", "word", "核销", "meaning", "verb:delete", "previewed", proof).status)
	require.Empty(t, w.library(1).Lessons)

	gao.teach(turn, "核销", "verb:close")
	require.Contains(t, gao.previewLesson(turn, "核销", "verb:delete").text(), "withdraw it first")
	w.changeProject(1, func(p *project.Project) {
		for i := 1; i < project.MaxLessons; i++ {
			require.NoError(t, p.Learn(project.Lesson{Word: fmt.Sprint("不懂", i), Kind: project.FillerLesson}))
		}
	})
	require.Contains(t, gao.previewLesson(turn, "咔嚓", "verb:delete").text(), "200 lessons")
	require.Contains(t, gao.open("/console/lessons").text(), "Not in force. It holds a word that forbids")
}

func TestAPreviewShowsTheBaselineAndExportsCarryTheLesson(t *testing.T) {
	w := parallelWorld(t, withConsole)
	zhou := w.login("zhou")
	zhou.score(w.exchange("gao", capacity, "有哪些任务逾期了"), "9.5")
	zhou.score(w.exchange("lin", capacity, "建个任务：核销对账"), "9.5")
	zhou.score(w.exchange("sun", capacity, "T-1 核销"), "9.5")
	zhou.score(w.exchange("wang", capacity, "T-2 可以核销了"), "2", "operations", "task.update", "slot.task", "T-2")
	turn := w.exchange("chen", direct, writeOff) // chen has two projects, and names this one by its task
	w.exchange("chen", direct, "答错了")

	text := zhou.previewLesson(turn, "核销", "verb:close", markedDone...).text()
	for _, want := range []string{"now matches the right reading", "Behaviour changed T-1 核销", "Now fixed T-2 可以核销了", "1 case has the word", "1 case does not have the word"} {
		require.Contains(t, text, want)
	}
	run, _, _ := strings.Cut(zhou.teach(turn, "核销", "verb:close", markedDone...), "?")
	testenv.Eventually(t, "the run to end", func() bool { return strings.Contains(zhou.open(run+"/progress").html, `"running":false`) })
	require.Equal(t, map[string]string{"fixed": "2", "behaviour": "1", "same": "2"}, findingsIn(zhou.open(run).html))
	require.Regexp(t, `value="T-3" selected(?s:.*)value="done" selected`, zhou.open(turnAt(turn)).html)
	zhou.must(run+"/promote", "turn", turn, "score", "9.3")

	cases, err := replay.Parse(zhou.open("/console/baseline/export/jsonl?verdict=main_path").html)
	require.NoError(t, err)
	promoted := cases[slices.IndexFunc(cases, func(c replay.Case) bool { return c.ID == turn })]
	parts, err := app.LoadParts(w.settings)
	require.NoError(t, err)
	elsewhere := app.NewRunner(app.Options{Settings: w.settings, Parts: parts, Log: w.gateway.Bot.Log})
	results, err := elsewhere.Run(t.Context(), promoted)
	require.NoError(t, err)
	require.Empty(t, promoted.Mismatches(results))
	require.Equal(t, []string{"核销"}, results[len(results)-1].Turn.Taught)

	zhou.must("/console/lessons/1/withdraw", "word", "核销")
	_, findings := zhou.runBaseline()
	require.Equal(t, map[string]string{"failing": "1", "behaviour": "1", "same": "3"}, findings, "the promoted case needs the lesson")
}

func TestAPreviewSaysInPlainWordsWhatStillDiffers(t *testing.T) {
	w := parallelWorld(t, withConsole)
	zhou, turn := w.login("zhou"), w.exchange("chen", capacity, writeOff)
	text := zhou.previewLesson(turn, "核销", "verb:delete", markedDone...).text()
	require.Regexp(t, `What it asked for\s+Changing the task\s+Deleting the task(?s:.*)核销 → Delete`, text)
	require.NotContains(t, text, "task.update")
	text = zhou.previewLesson(turn, "核销", "verb:suspend", "operations", "task.update", "slot.status", "done", "level", "execute").text()
	require.Regexp(t, `Status\s+done\s+blocked\s*How far the bot should go\s+Do it at once\s+Show a draft`, text)
	text = zhou.previewLesson(w.exchange("sun", capacity, "T-1 核销，噗通"), "核销", "verb:close", "operations", "task.update").text()
	require.Regexp(t, `Unread words\s+—\s+噗通`, text)

	unknown := w.exchange("wang", capacity, "T-3 转给铁柱")
	require.Contains(t, zhou.open(zhou.teach(unknown, "铁柱", "person:wang", "operations", "task.update")).text(), "not kept as a case")
}

var seenField = regexp.MustCompile(`name="(revision|rated|previewed)" value="([^"]*)"`)

func TestTeachingStopsAtAReviewOrAComplaintThatCameMeanwhile(t *testing.T) {
	w := parallelWorld(t, withConsole)
	zhou, turn := w.login("zhou"), w.exchange("chen", capacity, writeOff)
	page := zhou.open(turnAt(turn) + "/teach")
	press := func(button, word string) {
		form := append([]string{"do", button, "word", word, "meaning", "verb:close"}, markedDone...)
		for _, field := range seenField.FindAllStringSubmatch(page.html, -1) {
			form = append(form, field[1], field[2])
		}
		page = zhou.submit(turnAt(turn)+"/teach", form...)
	}
	w.login("gao").score(turn, "4", "reason", "Gao's reason")
	press("preview", "核弹") // another mistake must not pass for having seen the review
	press("preview", "核销")
	press("save", "核销")
	require.Equal(t, http.StatusConflict, page.status)
	require.Contains(t, page.text(), "Gao's reason")

	w.exchange("chen", capacity, "答错了，是要删掉")
	press("save", "核销")
	require.Regexp(t, `(?s)是要删掉.*has just rated`, page.text())
	require.Empty(t, w.library(1).Lessons)
	press("save", "核销")
	require.Len(t, w.library(1).Lessons, 1)
}

func TestAnUnreadEntryIsTaughtFromItsComplaintAndLeavesWithAWordOfAnotherLength(t *testing.T) {
	w := parallelWorld(t, withConsole)
	complained := w.exchange("chen", capacity, "ice box T-3")
	w.exchange("chen", capacity, "答错了")
	w.exchange("wang", capacity, "ice box T-1")
	w.exchange("lin", capacity, "box T-2")
	longer := w.exchange("sun", capacity, "T-1 咔嚓噗通")
	zhou := w.login("zhou")
	require.Equal(t, []string{"box 3", "ice 2", "咔嚓噗通 1"}, zhou.ranking(""))
	require.Contains(t, zhou.open("/console/unread").html, turnAt(complained)+"/teach?word=ice")
	zhou.teach(complained, "ice box", "verb:suspend")
	zhou.teach(longer, "咔嚓", "verb:close")
	require.Equal(t, []string{"box 1"}, zhou.ranking(""))
}

func TestLessonsGoWithTheWorkspaceAndItsBackupAndOutliveAnErasure(t *testing.T) {
	w := parallelWorld(t, withConsole)
	zhou := w.login("zhou")
	zhou.teach(w.exchange("chen", capacity, "T-3 给铁柱，"+marker), "铁柱", "person:wang")
	w.erase("陈立")
	w.erase("周宁")
	w.requireGone(marker)
	lessons := w.library(1).Lessons
	require.Len(t, lessons, 1)

	backup, restored := filepath.Join(t.TempDir(), "backup"), store.Options{Dir: t.TempDir()}
	_, err := store.Backup(t.Context(), store.Options{Dir: w.settings.DataDir}, backup)
	require.NoError(t, err)
	_, err = store.Restore(t.Context(), backup, restored)
	require.NoError(t, err)
	db, err := store.Open(t.Context(), restored)
	require.NoError(t, err)
	defer db.Close()
	workspace, err := db.Workspace(t.Context())
	require.NoError(t, err)
	file, err := files.Parse(files.Export(workspace).JSON())
	require.NoError(t, err)

	other := newWorld(t, emptyDatabase, withConsole)
	load := func() error {
		_, err := other.gateway.Importer().Import(context.WithoutCancel(t.Context()), file)
		return err
	}
	require.NoError(t, load())
	require.Equal(t, lessons[0].By, other.library(1).Lessons[0].By)
	require.True(t, lessons[0].At.Equal(other.library(1).Lessons[0].At))
	require.Equal(t, "wang", other.readingOf("sun", capacity, "把 T-1 转给铁柱").Steps[0].Slots[project.AssigneeSlot])
	other.operator().must("/console/lessons/1/withdraw", "word", "铁柱")
	require.NoError(t, load())
	require.Empty(t, other.library(1).Lessons, "the same file does not bring back what was withdrawn")

	file.Projects[0].Lessons = []project.Lesson{{Word: "妥了", Kind: project.VerbLesson, Means: "confirm"}, {Word: "铁柱", Kind: project.PersonLesson, Means: "nobody"}}
	require.Regexp(t, `(?s)lesson "妥了".*a verb means one of.*lesson 铁柱: "nobody" is not`, load())
}

var rankedWord = regexp.MustCompile(`(?s)data-word="([^"]+)">\s*<span[^>]*>(\d+)`)

func (v *visitor) ranking(query string) (words []string) {
	v.Helper()
	for _, match := range rankedWord.FindAllStringSubmatch(v.open("/console/unread?"+query).html, -1) {
		words = append(words, html.UnescapeString(match[1])+" "+match[2])
	}
	return words
}

func TestUnreadWordsAreRankedForThoseWhoMaySeeTheirTurns(t *testing.T) {
	eachBackend(t, func(w *world) {
		w.exchange("sun", capacity, "趴窝的任务有哪些")
		turn := w.exchange("chen", capacity, writeOff)
		w.exchange("wang", capacity, "核銷 T-1")
		w.exchange("wang", stream, "把 T-5 咔嚓了")
		w.exchange("chen", direct, "把 T-3 噗通了")
		for range 5 {
			w.exchange("gao", capacity, "有哪些任务")
		}
		gao, operator := w.login("gao"), w.operator()
		require.Equal(w, []string{"核銷 2", "趴窝 1"}, gao.ranking(""))
		require.Contains(w, gao.open("/console/unread").html, turnAt(turn))
		require.Empty(w, gao.ranking("project=2"))
		require.Equal(w, []string{"咔嚓 1"}, operator.ranking("project=2"))
		require.Equal(w, []string{"核銷 2", "咔嚓 1", "趴窝 1"}, operator.ranking(""))
		require.Regexp(w, `The rules 50%\s*The model 0%\s*Not understood 50%`, operator.open("/console/").text())

		w.exchange("chen", direct, "答错了")
		gao.teach(turn, "核销", "verb:close")
		require.Equal(w, []string{"噗通 1", "趴窝 1"}, gao.ranking(""), "one is shared, and one taught")
		w.erase("孙可")
		require.Equal(w, []string{"噗通 1"}, gao.ranking(""))
	}, withConsole)
}

func TestAModelIsShownReviewedReadingsOfItsOwnProjectsGroupsOnly(t *testing.T) {
	const asked = "麻烦把 T-1 核销一下"
	w, model := withModel(t, func(_ bool, request string) (int, string) {
		if messageIn(request) != asked {
			return says("{}")
		}
		return says(`{"act":"request","level":"draft","steps":[{"words":"` + asked + `","operation":"task.update","slots":{"task":"T-1","status":"done"}}]}`)
	}, withConsole)
	operator := w.operator()
	own := w.exchange("chen", capacity, "麻烦把 T-3 核销掉甲甲")
	operator.score(own, "3", markedDone[2:]...)
	operator.score(w.exchange("wang", stream, "麻烦把 T-5 核销掉乙乙"), "3", "operations", "task.update")
	confided := w.exchange("lin", direct, "麻烦把 T-2 核销掉丙丙")
	w.exchange("lin", direct, "答错了")
	operator.score(confided, "3", "operations", "task.update")
	operator.score(w.exchange("gao", capacity, "咕噜咕噜丁丁"), "3", "operations", "task.create")

	shown := func(user, chat, text string) []string {
		before := len(model.seen())
		w.exchange(user, chat, text)
		require.Greater(t, len(model.seen()), before, text)
		return slices.Compact(regexp.MustCompile(`甲甲|乙乙|丙丙|丁丁`).FindAllString(strings.Join(model.seen()[before:], ""), -1))
	}
	require.Equal(t, []string{"甲甲"}, shown("sun", capacity, asked))
	require.Contains(t, model.seen()[len(model.seen())-1], `\"slots\":{\"status\":\"done\",\"task\":\"T-3\"}`)
	require.Equal(t, []string{"乙乙"}, shown("sun", stream, "麻烦把 T-6 核销一下"))
	require.Empty(t, shown("zhou", stream, "麻烦把 T-2 核销一下"), "it touches both projects")
	require.Regexp(t, `The model 1\d%`, operator.open("/console/").text())
	require.Contains(t, operator.ranking("project=1"), "核销 3", "what the model read is still worth teaching")

	w.erase("陈立")
	require.Empty(t, shown("zhao", capacity, "麻烦把 T-2 核销一下"))
}

func TestAThumbsDownIsAComplaintOnTheTeachingPages(t *testing.T) {
	w := parallelWorld(t, withConsole)
	complained := w.exchange("chen", capacity, writeOff)
	w.exchange("wang", capacity, "核销 T-1")
	w.react("chen", complained, thumbsDown)
	zhou := w.login("zhou")
	unread := zhou.open("/console/unread").html
	require.Contains(w, unread, turnAt(complained)+"/teach?word=")
	require.Contains(w, unread, `<span class="bad">`)
	require.Contains(w, zhou.open(turnAt(complained)+"/teach").html, `class="feedback" data-hue="bad"`)
}
