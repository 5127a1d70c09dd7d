entry.halted: "{who} was stopped at the limit of messages between agents"
