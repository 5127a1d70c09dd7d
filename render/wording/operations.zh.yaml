# What the gateway tells those who run it.
quota.nearly_spent: "本月飞书 API 调用已达 {used} 次，额度为 {limit} 次。流式更新和轮询已暂停，剩余额度留给回复。若套餐额度更高，请调大 LARKGATE_MONTHLY_QUOTA。"
doctor.title: "larkgate 自检"
doctor.ask: "请点一下按钮，确认卡片点击能到达网关。"
doctor.button: "测试"
doctor.received: "点击已收到。"
