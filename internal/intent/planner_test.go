package intent

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"larkgate/internal/action"
	"larkgate/render/phrase"
)

func TestRecentSignalsAreToldFromTheirSources(t *testing.T) {
	planner := newPlanner(t)
	for topic, texts := range map[action.Topic][]string{
		action.Signals: {
			"最近有什么告警", "这两天有报警吗", "今天有告警没", "看下最新的告警", "最近的告警", "最近收到哪些信号", "客服工单最近有什么告警",
			"信号源最近推过来什么", "any recent alerts?", "show me the latest signals", "did any alerts come in today?", "recent alerts",
		},
		action.List:          {"有哪些信号源", "接了哪些告警源", "最近接了哪些信号源", "list the signal sources", "what signals are connected?"},
		action.AdviseSources: {"推荐几个信号源", "which signal sources should we add?"},
		action.OneItem:       {"排队超时告警怎么样了"},
		action.Cause:         {"最近告警为什么这么多"},
	} {
		for _, text := range texts {
			if b := planner.Read(input(text)); assert.Len(t, b.Steps, 1, text) && assert.NotNil(t, b.Steps[0].Query, text) {
				assert.Equal(t, topic, b.Steps[0].Query.Topic, text)
			}
		}
	}
}

func TestOnlyAWholeMessageStops(t *testing.T) {
	planner := newPlanner(t)
	for _, text := range []string{
		"停", "停停停", "停一下", "停止诊断", "别查了", "不用再查了", "先别分析了", "取消诊断", "把诊断停掉", "停，不查了",
		"stop", "Stop it!", "please stop the diagnosis", "cancel the diagnosis",
	} {
		assert.Equal(t, Stop, planner.Read(input(text)).Act, text)
	}
	for _, text := range []string{"停掉S-1", "别停", "诊断停了吗", "停止诊断？", "建个任务：停止诊断", "stop creating tasks", "don't stop"} {
		assert.NotEqual(t, Stop, planner.Read(input(text)).Act, text)
	}

	drafted, asked := planner.Read(input("建个任务：补文档")), planner.Read(input("建个任务"))
	for _, text := range []string{"取消", "算了"} {
		require.Equal(t, Decision{Action: "cancel"}, planner.Read(after(drafted, text)).Decision)
		require.Equal(t, Drop, planner.Read(after(asked, text)).Act)
	}
}

func TestAMessageWithoutWordsAnswersNoQuestion(t *testing.T) {
	planner := newPlanner(t)
	for _, request := range []string{"建个任务", "给老周建个任务做回归", "把任务标完成", "T-1 截止改到下周", "建5 B&任务000"} {
		asked := planner.Read(input(request))
		require.NotEmpty(t, Resolve(asked).Questions, request)
		for _, nothing := range []string{"", "\u200b", "\ufeff \u200b", "。", "，，", "？"} {
			r := Resolve(planner.Read(after(asked, nothing)))
			require.True(t, len(r.Questions) > 0 || len(writesOf(r.Steps)) == 0, "%q after %s", nothing, request)
		}
	}
}

func TestWillWeMakeItAsksAboutADeadline(t *testing.T) {
	planner := newPlanner(t)
	for text, day := range map[string]string{"will we make it by Jan 15": "2027-01-15", "Will we make it by Friday?": "2026-12-25", "will we make it": "", "are they going to make it by Friday": "2026-12-25"} {
		for _, in := range []Input{input(text), after(planner.Read(input("show T-2")), text)} {
			if b := planner.Read(in); assert.Len(t, b.Steps, 1, text) && assert.NotNil(t, b.Steps[0].Query, text) {
				assert.Equal(t, action.Query{Topic: action.AdviseDeadline, To: day}, *b.Steps[0].Query, text)
				assert.Empty(t, b.Unread, text)
			}
		}
	}
}

func TestAReportsEnglishNameIsEnglishUnlessTheSpeakerWritesChinese(t *testing.T) {
	planner := newPlanner(t)
	for _, text := range []string{"stand-up", "weekly report", "burn-down"} {
		in := input(text)
		assert.Equal(t, phrase.English, planner.Read(in).Lang, text)
		in.Lang = phrase.Chinese
		assert.Equal(t, phrase.Chinese, planner.Read(in).Lang, text)
	}
}
