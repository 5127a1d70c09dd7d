notice.already_ran: "{plan}（{what}）已经执行过了，这次更正不会把它收回。"
notice.how_to_undo: "要收回，请说「撤销 {plan}」。"
refusal.not_undoable: "{plan} 不能撤销：只有直接执行的单个任务改动，才能在 24 小时内撤销一次。要改回去，请直接说要改成什么。"
