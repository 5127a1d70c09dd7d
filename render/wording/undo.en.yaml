notice.already_ran: "{plan} ({what}) has already run, and this correction does not take it back."
notice.how_to_undo: "To take it back, say “undo {plan}”."
refusal.not_undoable: "{plan} cannot be undone. Only a single task change that ran at once can, once and within 24 hours. Tell me what to change it back to."
