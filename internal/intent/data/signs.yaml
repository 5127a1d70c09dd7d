# Signs that a write may not be meant. They are sought in the words that the
# grammar could not place, even inside a longer Chinese word, and never in a
# title. The longest entry wins. A sign can only hold a message back.
signs:
  # Entries that only look as if they held a sign.
  harmless: >-
    不好意思, 对不起, 不然, 要不然, 否则, 不错, 没错, 没问题, 特别, 分别, 级别, 区别, 识别, 类别, 个别, 别人, 别忘, 不要忘, 别漏, 不得不,
    不能不, 不管, 无论, 不同, 非常, 未来, 等级, 等于, 等等, 能不能, 可不可以, 能否, 可否, 好不好, 行不, 不过, 最后, 然后, 随后, 往后,
    延后, 落后, 售后, 会议, 开会, 例会, 周会, 晨会, 会上, 机会, 一会, 别客气, 不用谢, 尽可能, 别拖, 别等, 不用等, 不等, 别搞错, 别弄错,
    稍后, 会后, 为了防止, 别再拖, 及时, 刚才, 按时, 准时, 暂时, 同时, 小时, 超时, 临时, 随时, 有时间的时候, 等你有空,
    don't forget, dont forget, do not forget, when you can, when you get a chance,
    when you have a moment, when you have a sec, when you have a minute, when you get a sec, when you get a minute,
    when you get a moment, when you have time, when possible, after all, will you, no rush, no hurry, no worries, no problem,
    not urgent, no later than, don't wait, may i

  # In the clause of a write: it is denied, doubted or weighed.
  doubt: >-
    不, 没, 别, 勿, 莫, 甭, 未必, 无需, 无法, 并非, 绝非, 不同意, 反对, 拒绝, 否决, 懒得, 怕, 防止, 以防, 以免, 小心, 误删, 难道, 何必, 何苦,
    干嘛, 凭什么, 恨不得, 真想, 但愿, 可能, 大概, 估计, 兴许, 似乎, 好像, 可惜, 后悔, 后果, 影响, 风险, 代价, 方案, 是留, 留还是, 还是留,
    or keep, 与其, 被,
    not, no, never, nobody, neither, nor, cannot, can't, cant, won't, wouldn't, couldn't, shouldn't, mustn't, isn't, aren't, wasn't,
    doesn't, didn't, against, oppose, object, refuse, hate, regret, forgot, hope, afraid, might, may, probably, possibly, instead of,
    rather than, consequences, impact, risk, risky, silly, he'll, she'll, they'll, before i, before we
  # In the clause of a write: the speaker will see to it.
  oneself: 我自己, 亲自, myself, ourselves, i'll, we'll
  # Anywhere before a write, or in its clause: the words are a rehearsal, or a record of someone else's.
  frame: >-
    模拟一下, 演练, 演示一下, 推演, 论证, 点评, 想象, 假定, 假使, 纪要, 写着, 写的是, 写道, 记着, 截图, 聊天记录, 这句话, imagine, simulate,
    dry run, convince, say we, say i, minutes say, reads, it says, in theory
  # At the start of a clause, or within that of a write: the write waits for something.
  condition: >-
    等, 了就, 待到, 只有, 前提, 条件是, 倘若, 除非, 如果, 假如, 要是, 万一, 一旦, 若, if, when, whenever, once, after, as soon as, as long as,
    provided, providing, assuming, in case, unless, only if, only when, only after, subject to, on condition
  # Of those, the ones that may instead say why an item is blocked or late.
  waiting: 等
  # At the end of what comes before a write, to the same effect.
  sequel: 后, 以后, 之后, 的话, 的时候, 时, 才, 才能, 才可以
  # Anywhere: the write is put off, regretted or taken back.
  deferral: >-
    改天, 哪天, 到时候, 过两天, 过几天, 过阵子, 迟早, 早晚, 将来, 再说, 再定, 再议, 待定, 不是现在, 还不是时候, 没拍板, 没定, 没想好, 没想清楚,
    按兵不动, 缓缓, 缓一缓, 放一放, 先放着, 先搁着, 先等等, 收回, 才怪, 说说, 想想, 嘴上, 口头, 当真, 当回事, 心里有数, 有个数, 等我通知,
    等我消息, 等我信, 听我口令, someday, some day, eventually, at some point, one day, not yet, not now, not today, not just yet,
    or not, nah, no way, hold that, hold your, hold off, hold on, hold fire, hang on, sit tight, stand by, stand down, park it,
    park that, leave it, take that back, take it back, undecided, haven't decided, just an idea, just saying, verbal, on my signal,
    为时过早, 还早, 晚点再, 八字, 不太对, 不太好, 这样不好, 不放心, 不太放心, 顾虑, 舍不得, 心里没底, 唠唠, 说道说道, 动口, gut feeling,
    floating, chatting, in principle, nothing formal, nothing official

  # In a remark beside a write: the bot is told not to do something.
  prohibition: >-
    别, 别动, 别碰, 不要动, 不许动, 不准动, 不要, 甭, 勿, 先不, 暂不, 暂时不, 不用, 不必, 无需, 不需要, 不许, 不准, 用不着, 没必要, 免了,
    don't, dont, do not, no need
  # Beside a prohibition: it is about the request itself.
  provisional: >-
    先, 暂, 先不, 暂不, 暂时不, 急着, 现在, 系统, 库里, 表单, 流程, 正式, 真的, 任何, 什么都, 啥都, 啥也, yet, for now, anything, system, actually
  # Beside a prohibition: it is about something else.
  elsewhere: >-
    别的, 其他, 其它, 其余, 剩下, 通知, 打扰, 提醒, 催, 解释, 回复, 太, 指派, 分配, 派人, 啰嗦, 磨叽, 废话, assign,
    else, other, others, the rest, notify, ping, tell, explain, worry, too

  # After a go-ahead: the person wants a say after all.
  oversight: >-
    点头, 确认, 看了, 看过, 看完, confirm, okay, 同意, 批准, 过目, 瞄, 瞅, 看看, 看一, 看下, 核对, 等等, 等一下, 稍等, 慢着, 且慢, approval, approve, sign-off, review, look,
    see, check, wait, first
  # What comes before these is a reason, and what follows is the request.
  therefore: 所以, 因此, 于是, 那就, 干脆, 只好, 只能, so
  # These introduce what a request is for.
  purpose: 针对, 为了, 为了防止, 关于, 围绕, 基于, 按照, 根据, regarding, as discussed, as agreed
  # What follows these is a reason.
  because: 因为, 由于, 毕竟, 免得, 省得, because, since, cause, as it, as he, as she, as we, as they, so that, so we, so it
  # In a limit: "I am only asking", which a question of fact keeps to.
  asking: 问, 好奇, 打听, 了解, 知道, ask, asking, curious, wondering, question
  # Beside a limit that comes with no request: it is for more than this message.
  scope: >-
    以后, 之后, 往后, 今后, 此后, 从这, 从今, 从现在, 从此, 开始, 今天, 今日, 今晚, 这周, 本周, 群里, 这个群, 这里, 这儿, 对话, 会话, 聊天, 直到, 之前, 期间, 一阵,
    一段, 永远, 始终, 长期, 默认, 每, 所有, 全程, 凡是, 统统, 通通, 规矩, 记住, 下面, 待会, 等会, today, tonight, this week, chat, conversation,
    thread, session, until, till, from now, from here, onward, onwards, forward, rest of, every, ever, default, rule, remember, a while,
    keep, stay, mode, next few, 模式, 保持, 约定, 说好, 节前, 年前, 另行通知, 下午, 再也, whatever, switch to, stop, no more, anymore, never
  # Of those, the ones that make advice a limit.
  mode: 模式, mode
  # Beside a word for "from now on": the bot is to advise and no more.
  counsel: 嘴, 军师, 参谋, 顾问, 说说, 主意, 别动, 别碰, 不要动, 不许动, 不准动, 少给我, advisory, advisor, adviser, consultant, hands off, hands-off
  # After a draft, with nothing else asked: it is called off.
  withdrawal: >-
    留着, 不算, 反悔, 改主意, 发错, 手滑, 点错, 作罢, 拉倒, keep it, leave it, changed my mind, not an order, disregard, take that back,
    take it back, my mistake
  # With a "why": a fault to diagnose, whatever has it.
  failure: >-
    报错, 出错, 错误, 失败, 超时, 异常, 故障, 挂了, 挂掉, 宕机, 崩, 卡顿, 变慢, 很慢, 这么慢, 打不开, 登不上, 连不上, 用不了, 收不到, 发不出, 没反应,
    不生效, 不工作, 白屏, 闪退, 丢单, 丢数据, 延迟, 飙升, latency, spike, spiking,
    fail, fails, failed, failing, failure, error, errors, erroring, timeout, timeouts, timing out,
    times out, crash, crashes, crashing, crashed, broken, is down, went down, outage, so slow, not working, 500, 502, 503, 504
  # In place of a title: there is none yet.
  unsaid: >-
    没想好, 没想, 没定, 待定, 再想, 再说, 再补, 再告诉, 告诉你, 发你, 发给你, 给你, 你猜, 随便, 你看着, 你来定, 你定, 不知道, 忘了, tbd, tba,
    to follow, to come, no name, no title, haven't, not sure, don't know, tell you, send you, let you know, whatever
