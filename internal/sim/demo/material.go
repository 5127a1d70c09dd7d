package demo

import (
	"encoding/json"
	"strconv"
	"time"

	"larkgate/internal/sim"
)

// The documents and the argument below are fictional, as the team is.

const sampleNotes = `1. 小王 整理执行机的配额申请材料，周五前
2. 孙可 在看板上加一张排队时长的分布图
3. 陈立 把夜间用例的失败通知接到群里，下周三前`

const sampleTranscript = `林悦
昨晚的回归又排了五十分钟，今天得定个办法。

王小川
配额还没批下来。我明天先把两台闲置的构建机挪过来顶一下。

周宁
那我周五前把告警阈值的说明发给各个团队。`

// sampleArgument is a topic in the lounge, there to be forwarded, quoted and summarized.
var sampleArgument = []struct{ from, text string }{
	{"ou_zhao", "夜间回归的报告邮件连着两天没发出来"},
	{"ou_wang", "看了日志，是附件超过了邮件网关的 20 MB 上限"},
	{"ou_sun", "那就别带附件了，改成发看板的链接吧"},
}

func sampleTable(now time.Time) sim.Table {
	day := func(ahead int) string { return now.AddDate(0, 0, ahead).Format(time.DateOnly) }
	return sim.Table{
		ID: "tblBacklog", Name: "待办",
		Fields: []sim.Field{
			{Name: "任务", Type: sim.TextField}, {Name: "负责人", Type: sim.PersonField}, {Name: "状态", Type: sim.SelectField},
			{Name: "优先级", Type: sim.SelectField}, {Name: "截止日期", Type: sim.DateField}, {Name: "标签", Type: sim.MultiField},
		},
		Rows: [][]string{
			{"执行机镜像瘦身", "ou_wang", "进行中", "P1", day(3), "基础设施"},
			{"不稳定用例自动隔离", "ou_chen", "未开始", "P2", day(10), "用例"},
			{"排队时长周环比", "ou_sun", "未开始", "P3", day(14), "看板,后端"},
		},
	}
}

// addMaterial gives the team something to show the bot, and returns the suggestions that send its links.
func addMaterial(platform *sim.Server, now time.Time) ([]suggestion, error) {
	var argument []sim.Message
	for i, said := range sampleArgument {
		content, err := json.Marshal(map[string]string{"text": said.text})
		if err != nil {
			return nil, err
		}
		argument = append(argument, sim.Message{
			ID: "om_sample" + strconv.Itoa(i+1), ChatID: lounge, ThreadID: "omt_sample", From: said.from,
			Type: "text", Content: string(content), CreatedAt: now.Add(time.Duration(i-len(sampleArgument)) * time.Minute),
		})
	}
	const everyone = "tenant_readable"
	notes := platform.AddDocument(sim.Document{Title: "产能周会纪要（虚构）", Text: sampleNotes, Link: everyone})
	minutes := platform.AddDocument(sim.Document{Kind: "minutes", Title: "排队问题碰头会（虚构）", Text: sampleTranscript, Link: everyone})
	private := platform.AddDocument(sim.Document{Title: "明年的预算（虚构）", Text: "1. 林悦 提交执行机的采购预算\n2. 高远 核对云主机的账单", InWiki: true, Readers: []string{"ou_lin"}})
	base := platform.AddDocument(sim.Document{Kind: "bitable", Title: "产能改进（虚构）", Tables: []sim.Table{sampleTable(now)}, Link: everyone})
	const findTasks, englishFindTasks = "把纪要里的待办建成任务 ", "Create tasks from the action items in "
	return []suggestion{
		{"示例多维表格", base, "Sample Bitable", "Import this table " + base},
		{"示例纪要", findTasks + notes, "Sample notes", englishFindTasks + notes},
		{"示例妙记", "总结一下 " + minutes, "Sample minutes", "Sum this up " + minutes},
		{"只有林悦能读的文档", findTasks + private, "A restricted document", englishFindTasks + private},
	}, platform.Remember(argument)
}
