entry.halted: "程序之间来往次数已到上限，{who} 已被停下"
