package demo

import "larkgate/internal/sim/chatpage"

// suggestion is a message to try, with its label, in each of the page's languages.
type suggestion struct{ label, text, englishLabel, english string }

// alertCall describes the suggestion that sends no message, but has the sample monitor post an alert.
const alertCall = "POST /signals/…"

func worded(all []suggestion, english bool) (list []chatpage.Suggestion) {
	for _, s := range all {
		if english {
			s.label, s.text = s.englishLabel, s.english
		}
		list = append(list, chatpage.Suggestion{Label: s.label, Text: s.text, Triggers: s.text == alertCall})
	}
	return list
}

func suggestions(chat string) []suggestion {
	switch chat {
	case "oc_capacity":
		return []suggestion{
			{"只要建议", "先别出草稿，只按当前项目情况推荐几个最值得接的外部信号源。", "Advice only", "No draft yet, just recommend a few signal sources for this project."},
			{"升级为草稿", "可以，把第一个整理成接入草稿给我看。", "Make it a draft", "OK, draft the first one for me."},
			{"哪些逾期", "有哪些任务逾期了？", "Overdue", "Which tasks are overdue?"},
			{"站会", "站会", "Stand-up", "Show the stand-up"},
			{"周报", "周报", "Weekly report", "Show me the weekly report"},
			{"燃尽图", "燃尽图", "Burn-down", "Show the burn-down"},
			{"来得及吗", "这个迭代来得及吗", "On track?", "Is this sprint on track?"},
			{"谁改的", "T-2 是谁改成阻塞的", "Who changed it", "Who changed T-2 to blocked?"},
			{"批量改", "把这个迭代还没开始的任务都挪到 Sprint 13", "Bulk change", "Move all todo tasks in this sprint to Sprint 13"},
			{"定个提醒", "明天上午10点提醒我看 T-2", "Reminder", "Remind me to check T-2 tomorrow at 10am"},
			{"一句话三件事", "T-1 标完成，给小王建个任务做回归，再看看还有哪些逾期", "Three at once", `Mark T-1 as done, create a task "Run the regression" for @{ou_wang}, and show what is overdue`},
			{"直接执行", "直接建个任务：清理过期镜像，给@{ou_wang}，周五前，不用确认", "Just do it", `Just create a task "Clean up old images" for @{ou_wang} by Friday, no need to confirm`},
			{"发一条示例告警", alertCall, "Send a sample alert", alertCall},
			{"最近的告警", "最近有什么告警", "Recent alerts", "Show recent alerts"},
			{"为什么延期", "为什么 T-2 延期了", "Why is it late", "Why is T-2 late?"},
			{"提交审核", "T-1 提交审核", "Submit for review", "Submit T-1 for review"},
			{"请产品确认", "T-1 让产品确认", "Ask product", "Ask product to confirm T-1"},
			{"到哪一步了", "T-1 到哪一步了", "Review status", "What is the review status of T-1?"},
		}
	case "oc_stream":
		return []suggestion{
			{"项目进度", "现在进度怎么样？", "Progress", "How is the project going?"},
			{"谁有空", "谁比较有空？", "Who is free", "Who is free?"},
			{"要不要删", "要不要删掉 T-5？别出草稿，只给建议", "Should we?", "Should we delete T-5? No draft, just advise."},
			{"变更记录", "T-6 的变更记录", "History", "Show the history of T-6"},
			{"批量延期", "把没完成的任务都延后两天", "Bulk change", "Postpone all open tasks by two days"},
			{"长期限制", "接下来都只给建议，别出草稿", "Lasting limit", "From now on, advice only. No drafts."},
			{"改截止日期", "T-5 延到下周五", "Move a due date", "Postpone T-5 to next Friday"},
		}
	case lounge:
		return []suggestion{
			{"在未绑定的群里问", "产能警告有哪些任务？", "Ask in an unbound group", "What are the tasks in 产能警告?"},
			{"绑定本群", "绑定本群到直播复盘", "Bind this group", "Bind this group to 直播复盘"},
		}
	}
	return []suggestion{
		{"我的任务", "我手上有哪些任务？", "My tasks", "What are my tasks?"},
		{"今天干啥", "我今天要干啥", "Today", "What's on my plate today?"},
		{"等我决定的", "/plans", "Waiting for me", "/plans"},
		{"我的收件箱", "/inbox", "My inbox", "/inbox"},
		{"我是谁", "/whoami", "Who am I", "/whoami"},
		{"帮助", "/help", "Help", "What can you do?"},
	}
}
