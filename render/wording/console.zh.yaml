# Ratings, and the way into the console
card.erased: "（内容已删除）"
decision.erase: "内容已删除，草稿随之撤回"
feedback.good: "谢谢。这轮问答已作为好评交给评审人员。"
feedback.wrong: "抱歉。这轮问答连同你的补充已交给评审人员。"
feedback.nothing: "这里还没有我给你的回答可以评价。"
feedback.reacted: "抱歉。你点了 👎，评审人员会看到那一轮对话。在他们评分之前取消 👎，它就仍只有你能看到。"
console.link: "你的控制台登录链接，{minutes} 分钟内有效，只能用一次，请勿转发：\n{link}"
console.no_address: "我没有对外地址，给不了链接。请部署者设置 LARKGATE_PUBLIC_URL。"
