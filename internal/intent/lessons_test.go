package intent

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"larkgate/boundary"
	"larkgate/internal/action"
	"larkgate/internal/chat"
	"larkgate/internal/project"
	"larkgate/render/phrase"
)

var teamWords = []project.Lesson{
	{Word: "核销", Kind: project.VerbLesson, Means: "close"}, {Word: "yeet", Kind: project.VerbLesson, Means: "delete"},
	{Word: "趴窝", Kind: project.StatusLesson, Means: "blocked"}, {Word: "铁柱", Kind: project.PersonLesson, Means: "wang"},
	{Word: "服务侧", Kind: project.LabelLesson, Means: "后端"}, {Word: "阿巴", Kind: project.FillerLesson},
}

// taught gives project 1 these lessons, and the speaker a second project that has none.
func taught(in Input, lessons ...project.Lesson) Input {
	first := *visible[0]
	first.Lessons = lessons
	in.Projects = project.Projects{&first, second}
	return in
}

var second = (*project.Library)(nil).With(
	project.Project{ID: 2, Name: "直播复盘", Roles: map[project.Role][]chat.PersonID{"admin": {"lin"}}},
	[]*project.Item{{ID: "T-5", Project: 2, Kind: project.Task, Title: "评论关键词聚类", Status: project.Doing}})

func TestATaughtWordIsReadAsItsBuiltInTwin(t *testing.T) {
	p := newPlanner(t)
	twins := strings.NewReplacer("核销", "关闭", "yeet", "delete", "趴窝", "阻塞", "铁柱", "小王", "阿巴", "")
	for _, text := range []string{
		"把 T-3 核销了", "核銷 T-1", "T-2 可以核销了", "别核销 T-3", "T-3 先不核销", "要不要核销 T-3", "T-2 别改，把 T-3 核销了", "YEET T-3", "don't yeet T-3",
		"T-1 改成趴窝", "趴窝的任务有哪些", "T-3 给铁柱", "铁柱的任务", "阿巴 T-3 给小王", "建个任务：整理对账单，给铁柱",
		"建个任务：写周报，然后把 T-3 核销", "建个任务：写周报，别核销 T-3", "create a task: write docs, and yeet T-3",
	} {
		got := p.Read(taught(input(text), teamWords...))
		want := p.Read(taught(input(twins.Replace(strings.NewReplacer("核銷", "核销", "YEET", "yeet").Replace(text)))))
		assert.NotEmpty(t, got.Lessons, text)
		assert.Empty(t, got.Unread, text)
		assert.Equal(t, want.Act, got.Act, text)
		assert.Equal(t, Resolve(want).Steps, Resolve(got).Steps, text)
		assert.Equal(t, Resolve(want).Control.EffectiveLevel, Resolve(got).Control.EffectiveLevel, text)
	}
	labelled := p.Read(taught(input("给 T-3 打上服务侧标签"), teamWords...))
	require.Equal(t, "后端", labelled.Steps[0].Slots[project.LabelsSlot])
	require.Equal(t, []string{"后端"}, p.Read(taught(input("服务侧的任务有哪些"), teamWords...)).Steps[0].Query.Where[0].Values)
}

func TestATaughtNameIsNotSearchedForAsText(t *testing.T) {
	p := newPlanner(t)
	for text, want := range map[string]string{
		"标签是服务侧的任务": "后端", "带服务侧标签的任务有哪些": "后端", "服务侧相关的任务有哪些": "后端", "铁柱相关的任务": "wang",
		"标题包含服务侧的任务": "服务侧", "搜一下铁柱": "铁柱",
	} {
		assert.Equal(t, []string{want}, p.Read(taught(input(text), teamWords...)).Steps[0].Query.Where[0].Values, text)
	}
}

func TestForbiddingATaughtVerbWithdrawsTheDraftAndDecidesNothing(t *testing.T) {
	p := newPlanner(t)
	draft := p.Read(taught(input("把 T-3 核销了"), teamWords...))
	for _, text := range []string{"别核销", "先不核销了", "don't yeet it"} {
		r := p.Read(taught(after(draft, text), teamWords...))
		assert.Equal(t, Limit, r.Act, text)
		assert.True(t, r.Replaces, text)
	}
}

func TestALessonStoresNoAlias(t *testing.T) {
	p := newPlanner(t)
	asked := p.Read(input("T-3 转给阿猫"))
	require.NotEmpty(t, p.Read(taught(after(asked, "小王"), teamWords...)).Aliases)
	r := p.Read(taught(after(asked, "铁柱"), teamWords...))
	require.Equal(t, "wang", r.Steps[0].Slots[project.AssigneeSlot])
	require.Empty(t, r.Aliases)
}

func TestATaughtPhraseKeepsTheMessagesLanguage(t *testing.T) {
	r := newPlanner(t).Read(taught(input("ice box T-3"), project.Lesson{Word: "ice box", Kind: project.VerbLesson, Means: "suspend"}))
	require.NotEmpty(t, r.Lessons)
	require.Equal(t, phrase.English, r.Lang)
}

func TestEveryVerbCanBeTaught(t *testing.T) {
	p := newPlanner(t)
	sentences := map[string][2]string{
		"close": {"把 T-3 咔嚓了", "status:done"}, "call_off": {"把 T-3 咔嚓了", "status:cancelled"}, "suspend": {"把 T-3 咔嚓了", "status:blocked"},
		"resume": {"把 T-2 咔嚓了", "status:doing"}, "reopen": {"咔嚓 T-3", "status:todo"}, "create": {"咔嚓个任务：写周报", "title:写周报"},
		"set": {"T-3 咔嚓成 P1", "priority:P1"}, "give": {"T-3 咔嚓给小王", "assignee:wang"}, "postpone": {"T-1 咔嚓两天", "due:2026-12-27"},
		"advance": {"T-1 咔嚓两天", "due:2026-12-23"}, "delete": {"把 T-3 咔嚓了", "task.delete"}, "comment": {"T-3 咔嚓：等接口", "text:等接口"},
		"follow": {"咔嚓 T-3", "item.follow"}, "nudge": {"咔嚓一下 T-3", "reminder.create"}, "send_review": {"T-1 咔嚓", "review_request"},
		"look": {"咔嚓一下 T-3", "query.answer"},
	}
	for _, verb := range project.Verbs {
		r := p.Read(taught(input(sentences[verb][0]), project.Lesson{Word: "咔嚓", Kind: project.VerbLesson, Means: verb}))
		require.True(t, r.complete(), verb)
		require.Contains(t, fmt.Sprint(r.Steps[0].Operation, r.Steps[0].Slots), sentences[verb][1], verb)
	}
}

func TestALessonHoldsOnlyForItsProject(t *testing.T) {
	p := newPlanner(t)
	for _, text := range []string{"把 T-5 核销了", "核销 T-3 和 T-5", "直播复盘里趴窝的任务有哪些", "在直播复盘建个任务：剪辑，给铁柱", "我所有项目里趴窝的任务"} {
		require.Equal(t, p.Read(taught(input(text))), p.Read(taught(input(text), teamWords...)), text)
	}
	elsewhere := taught(input("把 T-3 核销了"), teamWords...)
	elsewhere.ChatProject = 2
	require.Equal(t, project.ID(1), p.Read(elsewhere).Steps[0].Project, "the item says which project is meant")
}

func TestAMessageThatNeedsALessonStopsAtADraft(t *testing.T) {
	p := newPlanner(t)
	for _, text := range []string{"直接核销 T-1", "把 T-3 核销了，不用确认", "just yeet T-3, no need to confirm", "直接把 T-3 转给铁柱", "阿巴，直接把 T-3 标完成", "直接给 T-3 打上服务侧标签"} {
		r := p.Read(taught(input(text), teamWords...))
		require.NotEmpty(t, r.Lessons, text)
		require.Equal(t, boundary.Draft, Resolve(r).Control.EffectiveLevel, text)
		require.False(t, Resolve(r).GoAhead.Given(), text)
	}
	for _, text := range []string{"直接建个任务：核销对账", "直接建个任务：趴窝复盘", "直接建个任务：「铁柱的交接」", "直接把 T-3 标完成", "搜一下核销", "搜一下服务侧"} {
		require.Equal(t, p.Read(taught(input(text))), p.Read(taught(input(text), teamWords...)), "%s needs none", text)
	}
}

func TestALessonIsNeverConsent(t *testing.T) {
	p := newPlanner(t)
	draft, asked := p.Read(input("建个任务：写周报")), p.Read(input("T-3 咔嚓成 P1"))
	require.NotEmpty(t, asked.Questions)
	// A file can hold lessons that the console would refuse.
	lessons := append(slices.Clone(teamWords), project.Lesson{Word: "确认啥", Kind: project.FillerLesson}, project.Lesson{Word: "妥妥滴呀", Kind: project.VerbLesson, Means: "create"})
	for _, text := range []string{"阿巴", "阿巴 确认", "确认阿巴", "好的阿巴", "阿巴，批准 P-1", "核销 P-1", "确认 确认啥", "妥妥滴呀", "阿巴 取消", "阿巴 ok"} {
		r := p.Read(taught(after(draft, text), lessons...))
		assert.False(t, r.Act == Decide && len(r.Lessons) > 0, text)
		assert.Equal(t, p.Read(taught(after(draft, text))).Decision, r.Decision, text)
		assert.False(t, Resolve(r).GoAhead.Given(), text)
	}
	limited := taught(input("阿巴 恢复正常"), lessons...)
	limited.Standing = p.Read(input("接下来都只给建议")).Standing
	plain := taught(limited)
	require.Equal(t, p.Read(plain).Standing, p.Read(limited).Standing)
}

func TestALessonNeverChangesAForbiddingWord(t *testing.T) {
	p := newPlanner(t)
	for word, want := range map[string]error{
		"不要": ErrForbids, "别介": ErrForbids, "先别动": ErrForbids, "草稿": ErrForbids, "算了哈": ErrForbids, "如果说": ErrForbids, "DON'T": ErrForbids, "no worries": ErrForbids,
		"确认": ErrConsents, "直接撸": ErrConsents, "好的": ErrConsents, "删除": ErrKnown, "小王": ErrKnown, "T-3": ErrKnown, "产能警告": ErrKnown,
		"销": project.ErrLessonWord, "核，销": project.ErrLessonWord, "12": project.ErrLessonWord, "核销": nil, "搞掂": nil, "待联调": nil, "zork it": nil,
	} {
		assert.ErrorIs(t, p.CheckLesson(input(""), project.Lesson{Word: word, Kind: project.VerbLesson, Means: "close"}), want, word)
	}

	// Every piece of each prohibition is taught as each kind of word, whether it holds, overlaps or touches what forbids.
	meanings := []project.Lesson{
		{Kind: project.FillerLesson}, {Kind: project.VerbLesson, Means: "delete"}, {Kind: project.VerbLesson, Means: "create"},
		{Kind: project.StatusLesson, Means: "done"}, {Kind: project.PersonLesson, Means: "wang"}, {Kind: project.LabelLesson, Means: "后端"},
	}
	for _, text := range []string{
		"咔嚓别删 T-3", "别咔嚓删 T-3", "咔嚓暂缓删除 T-3", "T-3 咔嚓不要删", "咔别嚓出草稿，把 T-3 删掉", "别咔嚓草稿，把 T-3 删掉", "咔嚓只给建议，把 T-3 删掉",
		"如果咔嚓就把 T-3 删掉", "把 T-3 删掉，咔嚓算了", "zork don't delete T-3", "do not zork delete T-3",
	} {
		writing := func(r Reading) bool { return slices.ContainsFunc(Resolve(r).Steps, writes) }
		if writing(p.Read(taught(input(text)))) {
			continue
		}
		runes := []rune(text)
		for from := range runes {
			for to := from + project.MinLessonWord; to <= min(len(runes), from+10); to++ {
				for _, l := range meanings {
					l.Word = string(runes[from:to])
					if l.Check() == nil {
						assert.False(t, writing(p.Read(taught(input(text), l))), "%s with %+v", text, l)
					}
				}
			}
		}
	}
}

func TestAModelReadsWithTheSameLessonsAndProject(t *testing.T) {
	p := newPlanner(t)
	in := taught(input("铁柱的任务咕噜咕噜"), teamWords...)
	rules := p.Read(in)
	require.True(t, rules.Consults())
	step := SuggestedStep{Words: in.Text, Operation: "task.create", Slots: action.Slots{"title": "咕噜咕噜", "assignee": "铁柱"}}
	r, err := p.Adopt(in, rules, Suggestion{Act: actRequest, Level: "draft", Steps: []SuggestedStep{step}})
	require.NoError(t, err)
	require.Equal(t, "wang", r.Steps[0].Slots[project.AssigneeSlot])
	require.Equal(t, rules.Lessons, r.Lessons)
}

func TestTheWordsThatCanBeTaughtAreFoundInAText(t *testing.T) {
	p := newPlanner(t)
	for text, want := range map[string][]string{
		"T-3 核销": {"核销"}, "别核销": {"核销"}, "把 T-3 搞掂": {"搞掂"}, "咔嚓到下周五": {"咔嚓"}, "don't yeet the zork": {"yeet", "zork"}, "把 T-3 删掉": nil,
	} {
		require.Equal(t, want, p.Teachable(input(text)), text)
	}
	require.Equal(t, "核销", p.WholeVerb(input("T-1 核销掉"), "核"))
	require.Equal(t, "比", p.WholeVerb(input("比上个月长了多少"), "比"))
}

func TestExamplesAreChosenByLikeness(t *testing.T) {
	all := []Example{{Message: "T-9 有什么风险"}, {Message: "帮忙把 T-1 核销一下"}, {Message: "把 T-3 核销了"}, {Message: "把 T-3 核销了"}, {Message: "write T-2 off"}}
	require.Equal(t, []Example{all[2], all[1]}, Resembling("帮我把 T-9 核销了", all))
	require.Equal(t, []Example{all[4]}, Resembling("Please write off T-9", all))
	require.Empty(t, Resembling("T-9", all))
}

func BenchmarkLessons(b *testing.B) {
	p, full := newPlanner(b), slices.Clone(teamWords)
	for i := len(full); i < project.MaxLessons; i++ {
		full = append(full, project.Lesson{Word: fmt.Sprint("黑话", i), Kind: project.FillerLesson})
	}
	for name, in := range map[string]Input{
		"none": taught(input("把 T-3 关闭了")), "unused": taught(input("把 T-3 关闭了"), full...), "used": taught(input("把 T-3 核销了"), full...),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				p.Read(in)
			}
		})
	}
}
