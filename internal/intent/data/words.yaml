# The words of the grammar, by the part they play. Entries are separated by
# commas and matched longest first, in Simplified characters and lower case.
# A word may play several parts. phrases.yaml combines the parts.
words:
  # Words that only look as if they held a shorter entry.
  plain: >-
    搞不定, 匹配, 适配, 搭配, 多维表格, 级别, 特别, 区别, 识别, 类别, 个别, 性别, 告别, 别人, 别名, 构建, 搭建, 建设, 建模, 重建, 接口, 接收, 接受, 连接, 接近, 间接,
    加班, 参加, 加密, 加载, 加速, 加固, 加油, 更加, 提速, 提升, 提高, 前提, 提取, 提炼, 执行机, 执行器, 执行结果, 执行时间, 执行顺序,
    自动, 手动, 活动, 动态, 启动, 联动, 滚动, 互动, 主动, 抖动, 波动, 推动, 动画, 不到位, 不然, 不同, 不了, 不上, 不下来, 不动,
    不稳定, 不少, 不管, 不过来, 没法, 开场, 开头, 开会, 开关, 开始时间, 开源, 资源, 来源, 电源, 源码, 源头, 标准, 目标, 指标, 改进,
    改造, 改版, 改善, 整改, 转码, 轮转, 转化, 转换, 记录仪, 日记, 笔记, 登录, 发布, 发版, 发现, 发生, 触发, 并发, 合并, 并行, 酒吧,
    说明书, 小说, 高频, 高光, 高峰, 高可用, 中间, 中心, 中文, 低代码, 降低, 下载, 下单, 线下, 上下游, 出错, 导出, 输出, 出现, 超出,
    弹幕, 弹窗, 弹性, 模拟, 虚拟, 业务, 生活, 灵活, 激活, 要点, 重要, 主要, 摘要, 概要, 审核意见, 评审意见, 推荐算法, 推荐系统,
    推荐位, 意见反馈, 用户意见, 到位, 对照, 对齐, 对账, 校验, 申请, 邀请, 给力, 个人, 个性化, 叫醒, 呼叫, 写作, 做法, 成本, 成功,
    集成, 延迟率, 在线, 把握, 再现, 和平, 饱和, 就绪, 都市, 等级, 过滤, 过程, 通过率, 问卷, 了解, 目的, 真实, 群众, 集群, 交互, 交易,
    交流, 关键, 关系, 推送, 推广, 推进, 换行, 切换, 替换, 交换, 放假, 回放, 播放, 归因, 回归, 归类, 派生, 分层, 分析报告, 数据分析,
    情绪分析, 需求文档, 任务队列, 定时任务, 行业, 运行, 银行, 可用, 可视化, 招聘, 招生, 招商, 招标, 聊天, 群聊记录, 提示词, 提示音,
    延迟高, 开发环境, 产品文档, 产品线, 监听, 听众, 打听, 听你的, 直接上级, 直接原因, 直接影响, 收到, 进来, 来过, 推来, 推过来, 报过,
    停下来, 停止, 中止, 终止, 暂停, 打住, 停下, 叫停, 停, 调查, 跑, 会, 没有意义, 没意义, 算, 算是, 求, 拉上, 配额, 配比, 配色, 订单,
    预订, 修订, 订正, 需求方, 升学, 计算, 预算, 算法, 算力, 结算, 核算, 冲突, 冲刺, 缓冲, 悬浮, 盯盘, 不是这个意思, 不是这意思,
    不是那个意思, 没这个意思, 没那个意思, 理解错, 误会, 会错意, 想多了, 期望, 期望动作, 展开, 上手, 用, 使用, 选, 点不了, 没法点,
    点不开, 看不了, 懒得点, 懒得看, 没空看, 没空点, 详细, 细说, 具体, 细讲, 那谁, 那啥, 那什么, 那个谁, 那个啥, 某个, 某人, 修改意见,
    回答, 替, 并非, 反映, 反馈, 待会, 待会儿, 决定, 稳定, 规定, 制定, 锁定, 固定, 特定, 预定, 注定, 认定, 定义, 定时, 定期, 定位,
    定价, 定制, 协定, 强调, 调研, 调试, 调度, 调用, 空调, 设备, 设计, 设施, 超标, 达标, 鼠标, 坐标, 兑换, 换算, 改天, 改日, 不行,
    不可, 不成, 眼看, 看来, 看起来, 看样子, 定稿, 文稿, 投稿, 约稿, 发稿, 稿费, 讲稿, 改稿, 几晚, 几轮, 几遍, recent, latest, came in,
    come in, received, fired, firing, halt, diagnosis, diagnosing, investigation, investigating, analysis, looking, digging,
    searching, will, is going to, are going to, plans to, intends to, ping, reviewed, looked at, loop in, rope in, not what i meant,
    not what i asked, misunderstood, expected, expected action, use, using, with, can't click, can't tap, elaborate, expand on,
    more about, more on, explain, review comment, review comments, review feedback, answer, respond to, 草稿箱, 等于, 非常, 未来,
    售后, 会议, 例会, 周会, 晨会, 机会, 及时, 按时, 准时, 小时, 临时, 随时, 时长, 时段, 实时, 时区, 后端, 后台, 前端, 前台, 后续版本,
    平台, 别墅, 中台, 下游, 上游, 要求书, 点击, 节点, 站点, 地点, 缺点, 难点, 热点, 点赞, 埋点, 试点, 网点, 条款, 条件, 条码, 成员表,
    本地, 版本, 脚本, 样本, 文本, 成果, 成绩, 行程, 行为, 对象, 对比, 人才, 才艺, 被动, 比例, 比赛, 比率, 排队, 排班, 排名, 记账,
    开户, 发票, 发货, 发送, 出差, 出库, 提现, 加工, 改动量, 下班, 上班, 能力, 功能, 性能, 产能, 智能, 可能性, 得分, 获得, 到账, 到货,
    过夜, 作业, 制作, 合作方, 里程, 公里, 去重, 将来时, 看板, 保留, 必要, 主任, 上传, 上架, 线上, 第二页, 第一页, 第三节, 问题, 讲解,
    讲课
  # Dropped before matching.
  filler: >-
    凡, 所属, 上面, 上边, 一下, 一下下, 一下子, 先, 就, 也, 都, 暂时, 暂且, 现在, 目前, 当前, 这边, 那边, 这块, 那块, 那就, 那么, 其实, 千万, 务必, 一定,
    单独, 赶紧, 赶快, 马上, 立刻, 立即, 稍微, 简单, 到底, 究竟, 任何, 东西, 哎, 诶, 欸, 嗯, 额, 呃, 哦对, 对了, 话说, 打扰, 大家好,
    老师, 同学, 这事儿, 这事, 这个事, 这件事, 事情, 顺带一提, 另, 还, 又是, 真是, 确实, 正好, 刚好, 干脆, 的事, 的事儿, 的事情,
    这档子事, 那事儿, 那件事, 总是, 老是, 最近, 掉, 感觉, 总觉得, 近期, 近来, 这次, 这回, 进去, the, any, anything, yet, for now, now,
    right now, currently, quick, quickly, really, kindly, hey, um, btw, though, at all, of, its, 's, some, both, actually, up, asap,
    right away, immediately, here, oh, ah, well, so, uh, hmm, pretty, very, still, today's, over here, such, accordingly, out, over,
    otherwise, recently, lately, this time, atm, rn, at the moment, too, as well, while you're at it, real quick, pronto, 等下,
    不好意思, 对不起, 抱歉, 打扰了, 打扰一下, 哎呀, 那啥, 就是说, 这样, 这么, 这样子, 统一, 一并, 一概, 一律, 这头, 那头, 这儿, 那儿,
    这里, 那里, 正式, 重新, 尽快, 眼下, 现阶段, 这会儿, 此刻, 目前为止, 到目前, 的话呢, 嘿, 喂, 唉, 啊对, 进行一下, 一次, 一遍, 一哈,
    现, 哈啰, 好了, 行了, 得了, 敬请, 特此, 兹, 拟请, 谨, 相应, 对应, 上述, sorry, fyi, ok so, alright, instead, also, tho, then,
    formally, officially, at present, so far, anymore, along, ahead, 稍后, 早啊, 那一套, 那一步, 这一步, 这道, 流程上, 我确定,
    now that, finally, 到今天为止, 迄今, 迄今为止, 至今, 插一句, 顺嘴问一句, 顺便问下, 顺便问一句, 问一嘴, 那步, 一声, 放着, 一块儿,
    为止吧, 哎呦, 那什么, 怎么说呢, 然后呢, like, you know, okay so, 均, 皆, 这个事情, 那个事情, 这件事情, 请即, 即, 便, 则, 亦, 亦可,
    就此, 另行, 随即, 及早, 尽早, 早点儿, 抓紧, 速, 速速, 快点, 麻溜, 顺道, 捎带, 稍稍, 略, 简要地, 大体, 基本, 那种, 这种, 一类,
    之类, 之类的, 好吧, 行吧, 得嘞, 哦哦, 哦对了, 啊对了, 对对, 嗯对, 是这样, 是这样的, 那个那个, 这个这个, 跟你说, 你瞧, 劳烦, 有劳,
    我司, 我方, 本次, 此次, 当下, 如今, 现今, 截至今日, 截至今天, overall, either, basically, simply, anyway, anyways, okay then,
    go on and, by the way, heads up, quick q, quick question, one more thing, as of today, as of now, in the system, in the tracker,
    予以, 终于, 总算, 再行, 嗨嗨, 这一, 🎉, 彻底, 永久, 完全, 现需, 唔, 系统里头, 从系统里, 才刚, 而家, 不好意思啊, 就一问, 我就一问,
    级, 麻溜儿, 即刻, 环节, 步骤, 事先, 授权, 现授权, 放心大胆, 那一下, feel free to, outright, 从列表里, 从列表中, 从任务列表里,
    从任务列表中, from the list, from the task list, 任务列表中, 任务列表里, 需求列表中, backlog里, 就完事儿了, 就完了, 就中, 予,
    从系统里头, 会后, 从系统中, 从系统
  # Dropped too, and trimmed from the end of a title.
  particle: >-
    吧, 啊, 呀, 哈, 呗, 哦, 噢, 喔, 啦, 嘛, 咯, 喽, 哟, 哇, 呐, 来着, 🙏, ✅, 👍, 👌, 🤝, 😊, 🙂, 💪, 嘞, 噻, 撒, 捏, 吖, 咧, 嘿, 耶,
    哩, 嗷, 昂, 噢噢, 哟喂, 咩, 吼, 惹, 滴, 咗, 喏, 中不, 好伐
  thanks: 谢谢, 谢谢你, 多谢, 感谢, 谢啦, 谢了, 辛苦, 辛苦了, 辛苦啦, 拜托, thanks, thank you, thx, cheers, ty
  greeting: >-
    你好, 您好, 嗨, 哈喽, 早上好, 早安, 下午好, 晚上好, 在吗, hi, hello, morning, good morning, good afternoon, 早, 老铁, 亲, 小助手,
    机器人, 侬好, 大佬好, bot, dear, folks
  help: >-
    帮助, 怎么用, 如何使用, 使用说明, 能做什么, 能干什么, 能干嘛, 会什么, 会做什么, 你是谁, 有什么功能, help, what can you do,
    who are you
  polite: >-
    请, 麻烦, 麻烦你, 有空的话, 方便的话, 可以的话, if you can, if possible, 劳驾, 烦请, 帮我, 帮忙, 替我, 帮, 帮我们, 请你, 能不能,
    能否, 可不可以, 可否, 能帮, 方便, 好吗, 行吗, 可以吗, 好不好, 行不, 好么, 如果可以, 如果可以的话, 如果方便, 如果方便的话,
    有空的时候, 方便的时候, 抽空, please, pls, plz, can you, could you, would you, will you, can u, help me, would you mind, can we,
    could we, can i get, can i have, when you get a chance, when you can, when you have a moment, if you could, if you don't mind,
    could i get, could i have, may i have, 可以把, 能把, 是否可以, 是否能, 可以帮我, 可以帮忙, 能帮忙, 能帮我, 劳烦, 有劳, 烦劳, 恳请,
    望, 请协助, 请帮忙, 协助我, 辛苦你, 拜托你, mind, do me a favor and, any chance you can, any chance you could, 唔该, 帮手, 帮人家,
    帮俺, 替咱, 代为, 现申请, 申请将, 给咱们, 帮咱们, 给咱, 帮咱
  remember: >-
    别忘了, 别忘记, 不要忘了, 不要忘记, 别忘, 别漏了, 记得, 不得不, 不能不, 别让我忘了, 免得忘了, 别又忘了, 别再忘了, 可别忘了,
    don't forget to, dont forget to, do not forget to, remember to, be sure to, make sure to, don't let me forget, so i don't forget,
    before i forget, 记着别漏了, 千万记着, 千万记得, 记着, don't forget, do not forget, 记住
  want: >-
    想, 想要, 要, 需要, 得, 打算, 准备, 希望, 必须, 不能少, 不能省, 少不了, 不可少, want, want to, wanna, need, need to, needs,
    i'd like, i'd like to, would like to, have to, let's, lets, gotta, plan to, going to, needed, required, necessary, 需, 须, 应,
    拟请
  will: 会, will, is going to, are going to, plans to, intends to, would like to
  have: 有, 还有, 这有, 这里有, there is, there's, got
  can: 可以, 能, 可, can, could, ready to, ready for
  able: 能不能, 能否, 可不可以, 可否

  me: 我, 我自己, 自己, 本人, 俺, i, me, myself, i'm, im, i'll, i am, i've
  mine: 归我管, 归我负责, 我的, 我名下, 我手上, 我手里, 我手头, 我负责, my, mine, my plate, assigned to me, under my name
  to_me: 给我, 归我, 算我的, 算我头上, 给我自己, 给自己, 给本人, assigned to me, 供我
  we: 我们, 咱们, 咱, 大家, 团队, we, us, our, we're, team
  you: 你, 您, you, your, you'd, u, 侬
  third: 他, 她, 他们, 她们, 有人, 老板, 领导, 同事, he, she, they, someone, somebody, boss, manager, 客户, 对方
  him: 他, 她, him, her
  it: 它, 它们, 这条, 那条, 这项, 那项, 刚才那个, 刚刚那个, it, them, that one, this one, drop it, 其, 该任务, 此任务
  matter: 这事, 这事儿, 这件事, 这个事, 的事, 的事儿, 的事情, 这档子事, 那事儿, 那件事
  that: 这个, 那个, 这, 那, 该, 此, 本, this, that
  de: 的, 之
  le: 了, 过, 开始了, 上手了
  ever: 过
  ba: 把, 将, 可以把, 能把
  det: 个, 一个, 一条, 条, 一项, 一份, 一张, 一路, 下, 点, 些, 一些, 一点, a, an, one, another, 见个, 建各, 键个, 份, 一
  several: 几个, 几类, 几种, 几条, 这几个, 这几条, 下面几个, 以下几个, 以下, 如下, a few, a couple of, several, these, the following
  new: 新, 新的, new
  and: 和, 跟, 与, 及, &, +, and
  or: 还是, 或者, 或, or, versus, vs
  except: >-
    除了, 除开, except, other than, apart from, besides, excluding, 不算, 排除, 排除掉, 去掉, 刨去, 不含, 不包括, 除去, 非, 不看, non,
    but not, without, exclude, 刨掉, 刨除, 除掉, 剔掉, 不要算, 别算, 除, leave out, leaving out, drop out
  then: >-
    然后, 再, 另外, 顺便, 顺手, 顺带, 并且, 并, 同时, 以及, 接着, 此外, 之后, 随后, 完了再, 还要, 另一个是, 一个是, 完了, 还有就是,
    再就是, 外加, 回头, and, then, and then, also, and also, plus, after that, afterwards, 而且, 且, 其一, 其二, 其三, 其四, 首先,
    其次, 一是, 二是, 三是, 第一, 第二, 第三, 再者, 再有, 另外还, 最后再, secondly, lastly, so, first of all, firstly, first
  afterwards: >-
    之后, 建好后, 建好之后, 建完后, 改完后, 改好后, 完了再, 完成后, 做完后, 执行后, 建完再, 改完再, 删完再, 删完后, 弄完再, 弄完后,
    完了, after that, afterwards, once done, once that's done, when done
  again: 再, 又, 再次, again
  but: 但, 但是, 不过, 可是, 然而, but, however, 只不过
  to: 到, 至, 为, 成, 作, 去, to, as, into, until, till, back to, up to
  for: 给, for, 为
  on_behalf: 帮, 替
  at: 在, 往, 向, 从, in, under, on, at, from, 于, 自
  inside: 下面, 里, 里面, 中, 底下, 下
  is: 是, 就是, 系, is, are, be, =, should be, will be
  by: by, before, no later than, on, 最晚, 最迟, 不晚于, 赶在, 限, 限于, 务必于, 须于, 需于, 应于
  before: 前, 之前, 以前, 内, 之内, 以内, 为止
  per: 按, 按照, 照, 根据, 采纳, per, based on, following, take, 依, 依照, 依据
  using: 用, 使用, 选, use, using, with

  task: >-
    大活, subtask, subtasks, sub-task, 任务, 任物, 仁务, 待办, 待办事项, 代办, 工作项, 活, 活儿, 事项, 工单任务, 小任务, 子任务, 待办项, 行动项, 任务池, 任务单, task,
    tasks, todo, todos, to-do, ticket, tickets, action item, work item, action items, job, chore, to do item, issue, 人务, 任伍, 认务
  work: >-
    工作, 做什么, 做啥, 忙什么, 忙啥, 干什么, 干啥, 干嘛, 手上, 手头, 手里, 名下, 在忙, 要做的, 要干的, 要交的, 忙些, 负责哪,
    负责什么, 负责啥, 扛着, 背着, 头上, 身上, 我名下, 我手上, 我手里, 我手头, work, working on, workload, plate, busy with,
    assigned to me, my plate, 在干啥, 在干嘛, 在搞啥, 在搞什么, 在弄啥, 在弄什么, 在干什么, 在忙啥, 在忙什么, 在做啥, 在做什么, 欠啥,
    doing right now, 手里头, 手里边, 手头上, 手底下, have to do, got to do, need to do
  requirement: 需求, 需球, 须求, 需求池, 需求单, requirement, requirements, feature request, req, user story
  source: >-
    信号源, 信息源, 数据源, 讯号源, 信号来源, 告警源, 订阅源, 信号原, 源, 外部信号, 信号, 监控源, 消息源, 情报源, 外部源, 告警来源,
    输入源, 信源, signal source, signal sources, source, sources, signal, signals, data source, feed, feeds
  project: 项目, 专案, 项目组, 这项目, 那项目, project, projects, 项目名, 项目名称
  group: 群, 群聊, 本群, 群组, group, chat, channel
  role_word: 角色, 身份, role, roles, permission, access
  team: 成员, 有哪些人, 分工, 人员, 都谁在, 都有哪些人, 有谁参与, members, who is on the team, who's on the team, 都有谁

  create: >-
    发表, 建, 新建, 创建, 建立, 新增, 增加, 添加, 加, 开, 新开, 记, 记录, 登记, 录, 录入, 提, 提出, 提交, 立, 起草, 拟, 草拟, 写, 生成,
    安排, 派, 发起, 布置, 新加, 新提, 新起, 新立, 加上, 添, 追加, 增设, 开立, 建好, 记下, 记上, 弄上, 记一笔, 记个事, 记个事儿,
    记件事, 建上, create, add, file, raise, submit, draft, set up, put in, jot down, note down, creating, adding, filing, opening,
    making, raising, logging, spin up, throw in, register, queue up, write up, kick off, prep, prepare, 落一下, 录进去, 见个, 建各,
    键个, 创见, 新见, 形成, 增补, 下达, 加入, 列入
  # Verbs that mean creating only before "a": "open a task", not "open tasks".
  create_weak: >-
    来, 排, 列, 挂, 起, 整, 搞, 弄, 补, 插, 塞, 甩, 丢, 发, 出, 做, 来做, open, log, start, make, write, need, track, record, enter,
    put, can i get, can i have, i'd like, would like, want, could i get, could i have, may i have, we could use, 搭, 连, 配
  # Verbs that mean creating even when the noun is left out.
  create_alone: 建, 新建, 创建, 建上, create, creating
  turn_into: >-
    建成, 记成, 记为, 做成, 转成, 整理成, 列为, 立为, 提成, 写成, 变成, 加到, 加进, 加入, 作为, 当, 当作, 当成, 登记成, 登记为, 录成,
    记录成, 加成, 开成, 立成, 落成, 提为, 转为, as, into
  arrange: 安排
  connect: >-
    接, 接入, 接进来, 接进, 接上, 对接, 订阅, 配, 配置, 引入, 纳入, 接通, 连上, 挂上, 挂进来, 加进来, 拉进来, 打通, 接成, 接为, 订,
    订一下, 订上, onboard, onboarding, connect, connecting, hook up, hooking up, wire up, plug in, integrate, integrating,
    subscribe to, bring in, plug, hook, pipe in, pull in, subscribe, wire in
  signal_like: >-
    告警, 报警, 警报, 日志, 监控, 评论, 工单, 公告, 弹幕, 推送, 预警, webhook, rss, alert, alerts, alarms, logs, monitoring, events,
    incidents
  alert: 告警, 报警, 警报, 预警, alert, alerts, alarm, alarms, incidents
  # What a source sends, and also a short name for the source itself.
  signal: 信号, 外部信号, signal, signals
  recent: >-
    最近, 近期, 近来, 最新, 这两天, 这几天, 收到, 进来, 来过, 推来, 推过来, 报过, recent, recently, lately, latest, came in, come in,
    received, fired, firing
  connect_alone: 接入, 接进来, onboard, onboarding
  delete: >-
    删, 删除, 删掉, 删去, 移除, 移掉, 去掉, 下掉, 下线, 撤掉, 干掉, 清掉, 拿掉, 停用, 停掉, 断开, 摘掉, 退订, 踢,
    踢出, 移出, 撤销, 解除, 撤, 撤了, 撤下, 下架, 下了, 拿下, 清除, 抹掉, 废掉, 废弃, 扔掉, 丢掉, 去除, 剔除, 关停, 停了, 摘了, 摘除,
    断掉, 解绑掉, 清了, 毙了, 毙掉, 铲掉, 铲了, 扔了, 废了, 销毁, 注销, 取消订阅, 断了, 清理掉, delete, deleting, remove, removing,
    drop, dropping, get rid of, disconnect, disconnecting, unhook, kill, trash, scrap, revoke, offboard, unsubscribe, discard, ditch,
    nuke, erase, retire, unplug, take down, axe, bin, wipe, toss, junk, scratch, be deleted, be removed, 删喽, 山除, 珊除, 予以删除,
    删脱, 删咗
  set: >-
    放回, 改, 改成, 改为, 改到, 改回, 改至, 改作, 修改, 更改, 更新, 变更, 调, 调整, 调到, 调成, 调为, 设, 设为, 设成, 设置, 设定, 定, 定在,
    定为, 置为, 置成, 标, 标成, 标为, 标记, 标上, 换, 换成, 换为, 换到, 挪, 挪到, 移到, 放到, 切到, 切成, 转为, 转成, 变成, 变为,
    提到, 提为, 升到, 升为, 升成, 降到, 降为, 降成, 恢复, 打回到, 编辑, 放宽, 放宽到, 宽限到, 置, 置回, 调回, 切回, 退回到, 拉回,
    拖到, 弄成, 搞成, 整成, 算作, 记作, 标作, 打成, 挂成, 升级到, 提升到, 调高到, 调低到, 填成, 改回去, 提成, 拉到, 抬到, 顶到, 提至,
    升至, 降至, 调至, 设置成, 设置为, 定成, 拨到, 改判, 扭成, 翻成, 改一改, 更一下, 更下, →, set, setting, mark, marking, change,
    changing, update, updating, move, moving, make, switch, put, bump, raise, lower, flag, edit, flip, downgrade, shift, turn,
    bump up, ->, =>, deprioritize, deprioritise, reprioritize, 降, 升, 改下, 调下, be marked, be set, be moved, be changed,
    be updated, 指定为, 指定, 上调为, 下调为, 上调, 下调, 上调到, 下调到, 上调至, 下调至, 变更为, 更新为, 记为, 改由, 换由, 调整为,
    revert to, revert back to, 提升至, 提升为, 提高到, 提高至, 提高为, 降低到, 降低至, 降低为, 转由, 改派为, 切换为, 切换到, 切换成,
    修改为, 修改成, 更改为, 设定为, 登记为, 标注为, 恢复为, 恢复成, 重置为, 重置, 定于, 弄回, 改下成, 扒拉到, 挪一下, 调一下, 更换,
    标记为, 核定为, 写成, 改做, 压到, raised, raised to, lowered to, replace, 转做, 修订为, 改改
  give: >-
    转给, 交给, 派给, 分给, 指派, 指派给, 分配, 分配给, 改给, 换给, 丢给, 甩给, 划给, 挪给, 转派, 改派, 转到, 转交, 转交给, 移交,
    移交给, 安排给, 挂到, 过给, 给到, 拨给, 塞给, 扔给, 推给, 让给, 调给, 指给, 指定给, 分派给, 派发给, 换人给, 划到, 落到, 归,
    assign, assigned, assigning, reassign, reassigning, give, giving, hand, hand over, transfer, pass, delegate, route, reallocate,
    goes to, go to, should go to, be assigned, be reassigned, 交由, 交予, 责成
  give_short: 转, 派, 甩, 分, 划, 丢
  let: 让, 叫, 由, 找, 请, 换, 安排, 喊, 叫上, let, have, ask, get
  do: >-
    做, 来, 负责, 来做, 来负责, 跟, 跟进, 处理, 接, 接手, 来接, 来跟, 搞, 来搞, 认领, 领了, 领走, 顶上, 包了, 来弄, 来干, 来跟进,
    来处理, 接管, 盯, 接着干, 接着做, 接着弄, 接着搞, take, takes, own, owns, handle, handles, do, take over, pick up, picks up, 牵头,
    担任, 承担, 管, 主导, 经办, 执行人是, 办理, 盯着, 跟一下, 落实
  count_as: 算, 算是, 记
  postpone: >-
    延, 延期, 延后, 延到, 延长, 顺延, 推迟, 推到, 推后, 往后推, 往后挪, 往后延, 后移, 延迟, 改期, 往后放, 往后调, 往后拖, 往后顺延,
    延一下, 延至, 推至, 挪后, 展期, 宽限, 缓到, 顺到, 往后顺, 延个期, 押后到, 拖后, postpone, postponing, push, pushing, push back,
    extend, extending, defer, reschedule, delay, slip, push out, move out, kick, punt, bump back, roll over, 续到, 续期, 续, 顺延至,
    顺延到, 宽限到, 缓, 再缓
  advance: 提前, 往前提, 往前挪, bring forward, pull in
  close: >-
    关闭, 关掉, 关了, 勾掉, 结掉, 完成掉, 打勾, 结了, 结单, 销掉, 划掉, 收掉, 打个勾, 打上勾, 关单, 勾了, 勾上, 关一下, 关下, 结一下,
    勾一下, 销一下, 收一下, close, closing, complete, finish, resolve, check off, tick off, wrap up, close out, tick it off,
    check it off, cross it off, cross off, close it out, wrap it up, be closed, 打个完成, 打完成, 点个完成, 点完成
  reopen: 重开, 重新打开, reopen
  resume: 解除阻塞, 取消阻塞, 解除卡点, 恢复推进, 开始推进, unblock, resume, start on, start working on, start work on, begin
  clear: 清空, 去掉, 清除, 取消, 移除, 删掉, clear, remove, unset
  unassign: unassign, 取消指派, 取消分配
  attach: >-
    挂, 附, 附上, 补, 补充, 加, 加上, 添加, 贴, 关联, 写, 记, 留, 写上, 填, 填上, 记上, 加一句, 补一句, attach, add, link, leave,
    补充证据, 补证据, 设定, 设置, 设, 追加, 列入, 录入, 放, 放到, 填写, 添
  rename: >-
    改名, 更名, 重命名, 改叫, 改个名, 改个名字, 换个名, 换个名字, 换个标题, 改个标题, rename, retitle, 重新命名, 重新命名为, 命名为,
    换个名儿, 改个名儿
  named: >-
    叫, 叫做, 名为, 名叫, 题为, 内容是, 内容, 主题, 名称用, 名称就用, 名字用, 名字就用, 标题用, 标题就用, called, named, titled,
    entitled, saying
  about: 做, 去做, 来做, 关于, 用来, 用于, 是, 就是, 去, to, about, for, re, on, that, is
  bind: 绑定, 绑, 绑到, 关联, bind, link
  unbind: 解绑, 取消绑定, 解除绑定, unbind, unlink
  archive: 归档, 封存, archive
  grant: >-
    授予, 赋予, 任命, 设为, 设成, 加为, 加入, 加进, 加到, 拉进, 拉入, 添加, 加, 当, 担任, 升为, 改成, 改为, 设置, 作为, 做, 升, 提拔,
    提拔为, 提升为, 升级为, 升成, 拉到, grant, make, add, give, appoint, promote, invite, set

  title_field: 标题, 题目, 名字, 名称, 任务名, 任务名称, 项目名, 项目名称, title, name, 任务名字, 名儿
  assignee_field: >-
    负责的人, 负责人, 责任人, 经办人, 执行人, 处理人, 直接负责人, 直接责任人, owner, assignee, owned by, 付责人, 复责人, 负则人, 归属人
  due_field: >-
    end on, to end, 计划完成日期, 计划完成时间, 结束日期, 结束时间, 结束日, end date, ends, ending, 截止, 截至, 截止时间, 截止日期, 截止日, 到期, 到期时间, 到期日, 期限, 交期, 完成时间, ddl, deadline, due, due date, eta,
    deadlines, due dates, 截至日期, 截至时间, 节制日期, 结止, 截只, 完成期限, 完成日期, 交付日期, 交付时间, 截止期限, 最后期限,
    才到期, falls due, fall due, 届满, deadline日期, 完成时限, 时限
  priority_field: 优先级, 优先度, 优, priority, prio, 优先及, 优先极, 有限级, 优先集
  status_field: 状态, status, state
  note_field: 备注, 附注, note, notes, remark
  description_field: 描述, 说明, 详情, 正文, description, desc, details
  summary_field: 简介, 介绍, 概述, 项目目标, 目标是, summary, goal
  evidence_field: >-
    证据, 证据链接, 链接, 材料, 附件, evidence, link, pr, proof, 补充证据, 补证据, 佐证, 佐证材料, 代码链接, pr链接, pr link, 依据
  url_field: 地址, 网址, rss, atom, url, address
  deliver: >-
    修复, 修好, 交, 交付, 完成, 做完, 搞定, 要, 给我, 弄完, 出, 上线, 结束, 给, 给到, done, finish, 要交的, ship, 提交, deliver, land, delivered,
    办结

  todo: >-
    没动工, 还没动工, 未动工, 待办, 未开始, 没开始, 还没开始, 待处理, 待开始, 未启动, 未完成, todo, to do, to-do, not started, not yet started, unstarted,
    backlog, not done, 没开张, 还没动, 没动手, 没动工, 未动工, 待启动, 没启动, 尚未开始, 尚未启动
  doing: >-
    还在做, 还在搞, 进行中, 在做, 正在做, 处理中, 开发中, 在进行, 正在进行, 执行中, 已开始, 开工, 在搞, 在弄, 在推进, 推进中, 在跑, 做着, 开始做,
    正在搞, 在干, 进行, 开搞, 动工, 开干, 开做, 上手了, 开始了, 开始搞, 开始弄, 开始干, 着手, doing, in progress, in-progress, wip,
    started, ongoing, underway, active, working, 进行种, 近行中, 进行钟, 正干着, 干着, 在进行中, 正在做的
  blocked: >-
    阻塞, 已阻塞, 阻塞中, 受阻, 卡住, 卡着, 被卡, 卡在, 卡点, 卡了, 挂起, 堵塞, 卡壳, 卡死, 推不动, 堵住, 堵着, 停滞, 受卡, 被挡,
    搁浅, block, blocked, blocker, blockers, blocking, stuck, on hold, 动不了, 卡着动不了, 走不动, 做不下去, 组塞, 阻赛, 主塞, 祖塞,
    卡着不动, 卡住不动
  done: >-
    完成, 已完成, 做完, 干完, 搞定, 完结, 结束, 做好, 弄完, 搞完, 完工, 收工, 交差, 已经收尾, 已收尾, 已收口, 已关闭, 关掉的, 关闭的,
    交掉, 交完, 交过的, done, complete, completed, finished, closed, resolved, 修完, 修好, 修掉, 修复的, 已修复, 解决掉, 解决的, 写完, fixed, 完事, 完事儿, wrapped up,
    wrapped, shipped, 结了, 结掉的, 办结, 完毕, 已办结, 完成了的, 弄好, 搞好, 办完, 办好, 整完
  open: >-
    待修复, 遗留, 留下来, 没收尾的, leftover, left over, carried over, 没完成, 未完成, 没修, 没修完, 没修好, 未修复, 没解决, 未解决, 没做完, 没干完, 没搞完, 还剩, 剩下, 剩余, 没结束, 未结, 在途, 没交, 未交, 没做, 没干, 没弄完, 没写完, 未写完,
    没收尾, 没关, 欠着, 没收口, 没了结, 没搞定, 没完的, 没完事, 待完成, 还差, open, remaining, left, unfinished, outstanding, pending,
    not done, incomplete, on the hook for, still to do, 没完, 没搞完的, 未结束, 未办结, 在办, 未了, 尚未完成, 待完结, 没办, 没办完,
    还开着
  overdue: >-
    过期, 逾期, 超期, 过期的, 过期了, 过期任务, 延期, 延误, 拖期, 超时, 晚了, 过点, 超了期, 拖了, 拖延, 误期, 脱期, 落后, 滞后, 没按时,
    过期, 到点了, 到期了, 已到期, 晚于, overdue, late, past due, behind, slipping, delayed, delay, 愈期, 逾其, 预期了, 于期,
    past-due, 未能按期, 未按期, 该交没交, 拖过期, 过点儿, 逾期未完成, 未按时, 拖过期限, slipped
  beyond: 超出, 过了, 超过, 超了, 错过, past, missed, beyond, 拖过, 过, miss, missing the
  unassigned: >-
    没人负责, 无人负责, 没有负责人, 未分配, 没分配, 没人做, unassigned, no owner, 没主, 没主儿, 无主, 没人管, 没人认领, 没人接,
    没人领, 未指派, 没指派, 未认领, 没着落, 待分配, 待认领, 待指派, 未落实责任人, 没分出去, 没派出去, up for grabs, ownerless,
    unowned, unclaimed
  p0: p0, 最高, 紧急, 加急, 最急, 最紧急, urgent, critical, highest, top, p0s
  p1: p1, 高, high, p1s
  p2: p2, 中, 普通, 一般, medium, normal, p2s
  p3: p3, 低, 最低, low, lowest, p3s
  urgent: 加急, 提优, 拉满, 置顶, expedite

  neg: >-
    不应该, 不应当, 别, 不要, 不许, 不准, 禁止, 勿, 请勿, 莫, 憋, 先不, 暂不, 暂时不, 不想, 不可以, 不能, 不得, 不急着, 不着急, 别急着, 不忙着, 没到,
    还没到, 不是要, 不是让你, 没让你, 没叫你, 不是叫你, 不打算, 并不是要, 不允许, 严禁, 暂缓, 不用, 不必, 不需要, 无需, 无须, 毋须,
    甭, 没必要, 用不着, 免, 跳过, 省去, 省掉, 🚫, ❌, ⛔, 🙅, 先甭, 别先, 不许再, 不劳, 切勿, 休要, 不让, 不希望, 不急于, 不着急要,
    别忙, 别忙着, 不忙, 不准备, 暂且不, 用不上, 犯不着, 犯不上, 不是想, 没想, 没说要, 没打算, 省得, 免得, 不给, 唔使, 唔好, 不是说,
    不是说要, 没要你, 谁让你, 少来, 少给我, 少整, 不劳驾, no, don't, dont, do not, never, hold off, hold off on, avoid, stop,
    not asking you to, not asking for, not ready to, not ready for, refrain from, let's not, no need, no need to, no need for,
    without, skip, skipping, don't need, don't need to, don't bother, needn't, pls no, don't want, do not want, no point,
    hold back on, refrain, rather not, zero, nothing, not saying, didn't ask, did not ask, never asked, didn't want, didn't say,
    didn't tell you, spare me, forget, forget about, too soon for, too early for, no more, 略过, 免去, 覅, 表给我, 先不用, 先不要,
    暂不用, 先不必, 暂时不用, 暂时不要, 毋需, 不消, 不须, 勿需, 切莫, 不宜, 免予, 免于, 先不了, 不需, 勿用, 不经, 不走, 可不经, 别走,
    禁出
  deny: >-
    不是说, 不是说要, 不是要, 不是想, 不是让你, 不是叫你, 没让你, 没叫你, 没说要, 并不是要, 没要你, 谁让你, not saying,
    not asking you to, didn't ask, did not ask, never asked, didn't want, didn't say, didn't tell you
  # Prohibitions that say a step can be left out, not that it must be.
  needless: >-
    不用, 不必, 不需要, 无需, 无须, 毋须, 甭, 没必要, 用不着, 免, 跳过, 省去, 省掉, no, no need, no need to, no need for, without,
    skip, skipping, don't need, don't need to, don't bother, needn't, 略过, 免去, 不劳, 先不用, 暂不用, 先不必, 暂时不用, 毋需, 不消,
    不须, 勿需, 免予, 免于, 不予, 不需, 勿用, 不经, 不走, 可不经, 别走
  # Negates only the very next word.
  not: >-
    不, 没, 没有, 未, 尚未, 👎, not, won't, haven't, hasn't, didn't, shouldn't, isn't, can't, cant, isnt, hasnt, havent, didnt, wont,
    arent, aren't, doesn't, doesnt, wasn't, 尚无, 暂无, 还没有
  must: 不行, 不可, 不成
  instead_of: instead of, rather than, 而不是, 而非
  is_not: 而不是, 而非, 不是, 并非, not this, not that, not
  unable: 点不了, 没法点, 点不开, 看不了, 懒得点, 懒得看, 没空看, 没空点, can't click, can't tap, 没办法, 没法子
  waive: >-
    免了, 省了, 算了, 缓缓, 缓一缓, 放一放, 放放, 再说, 以后再说, 回头再说, 不急, 省省, 押后, 搁着, 搁置, 等等再说, 不着急, 不急着,
    先等等, 等一等, 拉倒, not needed, not necessary, unnecessary, can wait, later, not yet, not now, on hold for now, 暂缓, 免谈
  # Of those, the ones that do away with a step and do not put it off.
  spared: 免了, 省了, 省省, not needed, not necessary, unnecessary, 从免, 免去
  later: 等会, 等会儿, 待会, 待会儿, 回头, later, 等下, 晚, 晚点, 迟, 多
  draft: >-
    草稿, 草案, 草搞, 起草, 草拟, 拟, 拟稿, 稿, 稿子, 卡片, 确认卡, 弹卡, 出卡, 预览, 稿件草案, 草案稿, 底稿, 初稿, 拟草, 起个草,
    打草稿, 单子, 确认单, 出单, draft, drafts, drafting, card, cards, preview, 草高, 草告, 操稿, cao gao, caogao, darft, drfat, draf,
    draught, 弹卡片, 出卡片
  make: >-
    出, 生成, 产生, 写, 弹, 走, 落, 做, 发, 整, 弄, 搞, 打, 来, 起, 整理, 整理成, 创建, 建, generate, produce, prepare, make, create,
    write, write up, pop
  run: >-
    执行, 动手, 动, 落库, 入库, 写库, 写入, 生效, 操作, 改动, 真动, 真做, 实施, 落地, 提交, 真的, 真, 实际, execute, executing,
    execution, apply, applying, run, running, touch, touching, changes, commit, act, action, save, do it
  direct: 直接, 径直, directly, straight, straight away, go ahead and, go ahead, 径行, 迳行, 直截, 干脆直接, outright, 尽管, 当场
  at_once: 马上, 立刻, 立即, 即刻, right away, right now, immediately, straight away
  go: >-
    直接执行, 立即执行, 马上执行, 立刻执行, 直接做, 直接干, 直接办, 直接搞, 直接来, 直接上, 直接弄, 直接生效, 直接落库, 立即生效,
    直接操作, 直接处理, 照办, 放手去做, 一步到位, 直接落, 直接整, 直接走, 直接搞定, 马上办, 立刻办, 立刻生效, 马上生效, 即刻生效,
    即刻执行, 你看着办, 放心做, 别废话, 别磨叽, 不废话, 立马生效, 改就完了, 干就完了, 建就完了, 删就完了, 立马执行, 立马办,
    just do it, do it now, do it right away, go ahead, go for it, make it so, execute now, execute it, execute immediately,
    execute directly, apply it now, ship it, do it immediately, just do, just go ahead, right this second, no questions asked,
    run it now, apply immediately, apply directly, 直接办理, 径行办理, 直接保存, 直接写入, consider it confirmed
  confirm: 确认, 确定, 二次确认, confirm, confirmed, confirming, confirmation, double-check, double check, 确人, 缺认
  ask: >-
    问, 询问, 请示, 问我, 请示我, 找我, 等我, 征求, 过问, 打招呼, 问一下, 问下, 问问, 过我, 经过我, ask, asking, check with,
    checking with, checking, prompt, questions asked, bother me, ping me, wait for me, 经, 经由, 征询, 回询, 核对, 问来问去, 打听,
    打听打听, 了解一下, find out from, check back, checking back, ask first
  look: >-
    看, 看看, 看下, 看一下, 看一眼, 过目, 过一眼, 过一下, 瞅瞅, 瞧瞧, 查, 查查, 查下, 查看, 查询, 列一下, 列下, 列出, 列出来, 列列,
    列表, 清单, 发我, 告诉我, 汇报, 同步, 汇总, 盘点, 总结, 问下, 问一下, 请问, 想知道, 显示, 展示, 拉一下, 捋一下, 过一遍, 讲讲,
    说说, 说下, 瞄一眼, 瞄下, 瞅一眼, 瞅下, 康康, 看哈, 拉下, 拉个, 拉出来, 报一下, 捞一下, 盘一下, 理一下, 梳理, 罗列, 列给我,
    发一下, 贴一下, 介绍下, 详情, 明细, 翻一下, 调出, 捋捋, 盘盘, 盘一盘, show, show me, list, see, look, view, tell me, check,
    display, pull up, summarize, summarise, give me, walk me through, catch me up, fill me in, bring up, details on, remind me what,
    overview of, 列, 告知, 列明, 说一下, 讲一下, 报下, 介绍, 简述, 概述, 汇报下, 通报一下, 说明一下, 查阅一下, 调取, 调阅, 检查一下,
    核查, 核对一下, 统计一下, 整理一下, 扒一下, 扒拉, 搂一眼, 扫一眼, 过下, 甩我, 丢我, 报给我, 发给我, 同步下, 同步一下, check on,
    look at, run through, run me through, read out, gimme, lemme see, 看眼, 翻翻, 瞅眼, 瞧一下, 瞧下, 列示, 出示, 筛选, 筛选出,
    筛一下, 筛出, 过滤出, 找出, 挑出, 简要说明, filter, pull, 指出, 简报, 作简报, enumerate, read me, 查明, 核对, 核查一下, 透露,
    摆出来, 唠, sync, 给出, 提供, 知悉, 获悉, 敢问, telling me, name the, 摆一摆
  listing: 清单, 列表, 明细, 汇总, 盘点, 总结, list, 名单, 一览, 一览表, 台账表, 明细表
  vet: >-
    过目, 把关, 复核, 预览, 过一眼, 看一眼, 过一下, 过一遍, 把把关, 把个关, 审阅, 瞧一眼, 瞅一眼, 瞄一眼, 审一下, 核一下, 看下, 看看
  click: 再点, 点一遍, 点一次, 点按钮, 点确认, 点来点去, click, clicking, tap
  first_see: >-
    先给我看, 先让我看, 我先看, 先给我过, 给我过一眼, 让我过目, 给我过目, 我确认后, 我确认了再, 等我确认, 我看过再, 看完再,
    先让我确认, 先跟我确认, 先问我, 要我确认, 让我确认, 给我确认, 改之前先问我, 动手前先问我, 没我点头, 等我点头, 等我看过, 等我看完,
    let me see, let me review, let me check, let me confirm, show me first, show it to me, ask me first, check with me first,
    run it by me, until i confirm, for my review, confirm with me, ask me before, check with me before, until i've seen,
    until i have seen, until i see, until i've reviewed, until i review, until i approve, until i've checked, before i've seen,
    等我确认了再, 等我看了再, 等我点头再
  only: >-
    只, 仅, 只要, 只是, 仅仅, 光, 纯, 单纯, 就要, 就想, 只想, 只需, 只需要, 就是想, 不过是想, 无非是想, 只不过, only, just, purely,
    merely, stick to, keep to, 只留, 只看, 只列, 只保留, 只关心, 只在乎, only care about, just care about
  suffice: 就行, 就好, 即可, 就得了, 就够, 就可以, 就成, 而已, 罢了, 就完事, only, is enough, is fine, will do
  talk_only: >-
    打个比方, 打比方, 举个例子, 举例而已, 假设而已, hypothetically, just an example,
    光说不做, 只说不做, 纯咨询, 纯讨论, 仅讨论, 仅供参考, 只是问问, 就是问问, 就问问, 随便问问, 随口一问, 随口问问, 随口一说,
    只是说说, 就是说说, 只是想想, 只是好奇, 纯好奇, 问问而已, 说说而已, 口头, 纸上谈兵, 先聊聊, 先讨论, 就是想问问, 只是想问问,
    就想问问, 只是问一下, 就问一下, 只是问下, 就是问下, 问问罢了, 随便说说, 随便聊聊, 顺口一问, 顺嘴一提, 就一说, 只是提一嘴,
    只是探讨, 只是打听, 只是了解, 只是咨询, 只动嘴, 动嘴不动手, 光聊, 纸面上, 只是假设, 只读, 别当真, 想问一下而已, 就那么一说,
    那么一说, 这么一说, 随口说说, 随口一提, 随便一说, 就是一说, 提一嘴, 只是想了解, 只想了解, 就想了解, 只是想知道, just asking,
    only asking, just wondering, only wondering, just curious, hypothetically, thinking out loud, just a question, just brainstorming,
    just talk, i was only asking, i was just asking, just a thought, just exploring, talk only, read-only, words only, didn't mean,
    wasn't asking, was just thinking, only thinking, just thinking, just musing, just floating, advice-only, 动动嘴, 动动嘴皮子,
    只出主意, 头脑风暴, hands off, hands-off, 光说就行, 说说就好, 讲讲就好, 说说就行, 讲讲就行, 聊聊就好, draft-free, 就唠唠, 咱就唠唠
  advice: >-
    建议, 健议, 建意, 意见, 看法, 想法, 思路, 主意, 方向, 参考, 利弊, 得失, 优缺点, 参谋, 支招, 支个招, 指点, 办法, 讨论, 聊聊, 商量,
    探讨, 咨询, 推荐, 评估, 分析, 把把关, 点子, 高见, 见解, 观点, 判断一下, 指导, 指个, 提示, 好处, 坏处, 优劣, 出招, 招, 聊一聊,
    探探, 解法, 对策, 招数, 高招, 妙招, 良策, 路子, 法子, 军师, advice, advise, suggestion, suggestions, suggest, recommend,
    recommendation, recommendations, opinion, thoughts, ideas, your take, pros and cons, discuss, guidance, input, tips, talk,
    feedback, your view, views, trade-offs, tradeoffs, pointers, options, brainstorm, assess, assessment, think through,
    think it through, sanity check, advisory, two cents, 参考意见, 建议意见, 优劣势, 影响分析, option, idea, take on, 荐, 方案说下
  examine: 分析, 评估, 判断一下, assess
  recommend: 推荐, recommend, 荐
  muse: >-
    要不要, 该不该, 是不是该, 是不是应该, 是不是可以, 是不是要, 是不是得, 是否应该, 是否该, 是否需要, 是否要, 需不需要, 用不用,
    应不应该, 有必要, 有没有必要, 值不值, 值不值得, 值得, 划算, 你觉得, 你认为, 你看呢, 你怎么看, 怎么看, 你说呢, 如果是你, 你会,
    比较好, 更好, 哪个好, 好一点, 好些, 合适, 适合, 合不合适, 稳妥, 靠谱, 可行, 妥不妥, 合理, 纠结, 犹豫, 在想, 琢磨, 寻思, 考虑,
    拿不准, 想想, 怎么办, 咋办, 怎么排, 会怎样, 会怎么样, 会不会, 有什么影响, 有啥影响, 该怎么, 应该怎么, 该如何, 该先, 应该先,
    先做哪, 先搞哪, 先干哪, 先做什么, 先做啥, 先搞啥, 优先做, 怎么才能, 要不, 好点, 好一些, 会好, 好不好做, 行不行, 妥吗, 明智,
    必要吗, 有意义, 咋整, 咋弄, 咋搞, 怎么弄, 怎么搞, 怎么处理, 该咋, 该干, 该做, 要紧, 出出主意, 拿个主意, 啥看法, 没想好, 没决定,
    不确定, 拿不定, 思考, 掂量, 权衡, 设想, 是不是没必要, 要是你, 换你, 换作你, 依你看, 照你看, 最该, 最应该, 当务之急, 也许, 或许,
    说不定, 没准, 草率, 太草率, 是不对的, 是不行的, 不妥, 不太好, 不合适, 咋破, 怎么破, 怎么整, 如何是好, 有救, 还有救, 轻重缓急,
    有用吗, 还有用吗, 留不留, 删不删, 建不建, 改不改, 接不接, 提不提, 哪个先, 先哪个, 先弄哪, 利大, 弊大, 何去何从, 可取, 恰当,
    怎么想, 对不对, 咋安排, 怎么安排, 入手, 下手, 可以优化, 可以改进, 能改进, 能优化, 拿捏, 妥当, 比较妥当, 为好, 为宜, 做些什么,
    做点什么, 做点啥, 干点啥, 干点什么, 好呢, should we, should i, shall we, should, do you think, what do you think, worth,
    worthwhile, wondering, wonder, good idea, bad idea, make sense, makes sense, what if, what would, would it be, better, best,
    considering, thinking about, thinking of, ought to, not sure if, not sure whether, how should, would you do, is it wise, debating,
    wise, sensible, reasonable, advisable, is it a good, too early, toying with, not sure, tempted to, mulling, weigh in, what to do,
    which is better, would it help, how would you, do we need, do we really need, maybe we, might want, smartest, focus on,
    most important, perhaps, maybe, a mistake, unwise, too hasty, how do we, how can we, yay or nay, any objections, your call,
    or not, do you reckon, you reckon, 好还是, 留着还是, 还是留着, 哪个比较, 合不合理, 靠不靠谱, 好不好呢, 妥否, 是否合适, 是否合理,
    是否妥当, 是否可行, 是否值得, 是否有必要, 可行性, 意下如何, 有何建议, 有何看法, 怎么选, 如何取舍, 取舍, 砍哪个, 保哪个, 先保,
    抓哪, 划不划算, 应当, 是否应当, 依你之见, 依您之见, 您认为, 您觉得, 您看, 是不是最好, 不如, 何不, 要么, ought, ought we to, 宜,
    是否宜, 最宜, 应对之策, 指教, 赐教, 好不好呀, 有没有问题, help me decide, how do you feel about, 怎么prioritize, 换了是你,
    比较有用, 最好放, is there a case for, 该不该留
  if: >-
    如果, 假如, 假设, 要是, 万一, 若, 的话, 一旦, 只要他, 除非, if, suppose, supposing, assuming, once, as soon as, provided that,
    unless, 倘若, 假使, 若是, 要不是, in case, only if, only when, only after, subject to, contingent on, on condition, as long as,
    provided, providing, depending on, pending approval
  retract: >-
    算了, 不对, 等一下, 改主意, 想了想, 我改口, 说错了, 等等, 哦不, 噢不, 啊不, 开玩笑, 开玩笑的, 逗你的, 逗你玩, 当我没说,
    on second thought, on second thoughts, never mind, nevermind, scratch that, no wait, changed my mind, forget that, forget it,
    just kidding, kidding, jk, actually no
  lasting: >-
    接下来, 以后, 今后, 往后, 后面, 后续, 之后都, 从现在起, 从现在开始, 从今天起, 从今往后, 一律, 一直, 每次, 这段时间, 在我说之前,
    这之后, 此后, 打今儿起, 即日起, 从此, 往下, 后边, 这几天, 这一阵, 直到我, 除非我, 在我说可以之前, 在我说行之前, 在我同意之前,
    我没说之前, 今天之内, 不管我说什么, 整个对话, 本次对话, 这两天, 今天之后, 今天开始, 在这个群里, from now on, from here on,
    going forward, until i say, until further notice, always, for the rest, in future, in the future, henceforth, for the time being,
    for now on, from this point, until i tell you, for the rest of today, unless i say, for this whole conversation,
    for this conversation, until i say otherwise, until i say so, for the rest of this chat, for the rest of the day
  lift: >-
    恢复正常, 恢复默认, 恢复原样, 解除限制, 限制解除, 取消限制, 限制取消, 去掉限制, 不限制, 不用限制, 解禁, 照常, 正常来, 恢复吧,
    放开吧, 放开限制, 可以正常, 正常模式, 正常处理, 不用只给建议了, 限制撤了, 限制作废, 回到正常, 可以动手了, 可以改了, 可以建了,
    可以执行了, back to normal, lift the limit, lift the restriction, lift that, remove the limit, remove the restriction,
    no more limits, drop the restriction, normal mode, as usual, lift it, you can draft again, drafts are fine again, resume drafting,
    drafts are allowed again, drafts are ok again
  limit_word: 限制, 约束, limit, restriction, rule
  yes: >-
    好, 好的, 好啊, 好呀, 好嘞, 好滴, 行, 可以, 是, 是的, 对, 对的, 没问题, 没错, 同意, 就这样, 就这么办, 就它, 妥, 中, 成, 执行,
    提交, 继续, 👌, 👍, ✅, 嗯嗯, 好滴呀, 得嘞, 可, 阔以, 没毛病, 准了, 就按这个, 就按这个来, 就这么定, 就这么着, 照这个来, 来吧,
    搞起, 走起, 通过, 就这么建, 就这么改, 就这么弄, 就这么搞, 冲, 整吧, 看着没问题, 可以的, 没意见, ok, okay, k, yes, yep, yeah, yup,
    y, sure, fine, alright, lgtm, looks good, sounds good, do it, proceed, go, correct, okk, okok, go for it, that works, perfect,
    great, approved, affirmative, looks right, looks fine, all good, 无误, 内容无误, 核对无误, 信息无误, 没有问题, 内容没问题, 准确,
    正确, 妥了, 可以了, 没啥问题
  briefly: 一下, 下, 👎, 🤔, ❓
  # Words that make a yes less than plain.
  wavering: >-
    先, 暂时, 暂且, 还, 感觉, 目前, 额, 呃, hmm, um, uh, well, for now, i'll, can you, could you, will you, would you, wait, 等下
  dunno: >-
    不知道, 不清楚, 没想好, 还没想好, 等一下, 稍等, 等会, 等会儿, 我想想, no idea, not sure, hold on, one sec, dunno, 先想想, 想想先,
    let me think
  cancel: >-
    取消, 算了, 撤回, 撤销, 作废, 放弃, 不要了, 不用了, 不弄了, 不搞了, 不做了, 撤了, 撤掉, 先不了, 不了, 作罢, 取消掉, 撤回来,
    撤销掉, 作废掉, 当我没说, 收回, cancel, never mind, nevermind, forget it, abort, discard, withdraw, scratch that, drop it, nope,
    nah, call it off, scrap that, forget that
  halt: 停, 停下, 停下来, 停止, 停掉, 停了, 中止, 终止, 暂停, 打住, 叫停, stop, halt
  # What can be running, and so be stopped.
  inquiry: >-
    诊断, 排查, 分析, 查, 调查, 跑, diagnosis, diagnosing, investigation, investigating, analysis, looking, checking, digging,
    searching, running, run
  approve: 批准, 同意, 通过, 审批, approve, approved, approving, approval
  reject: 驳回, 拒绝, 不同意, 不批, 否决, reject, decline, deny
  retry: 重试, retry
  proceed: 继续, continue
  undo: 撤销, 回滚, 撤回, 撤销掉, 撤回来, 改回去, undo, revert, roll back
  wrong: >-
    不是, 错了, 搞错, 弄错, 说错, 说错了, 选错, 不对, 应该是, 我是说, 我说的是, 指的是, 换成, 换到, 改成, 改到, 放到, 挪到, 建到,
    记错, 发错, 建错, 放错, 串了, 口误, 我指的是, 我要的是, 其实是, 应该在, 应该放, 应该建在, 是想, 写错, 打错, 填错, wrong, i meant,
    i mean, not this, not that, meant, instead, should be, sorry, oops, move, my bad, my mistake, rather, should go in, belongs in
  # Said of a draft that was never wanted.
  misread: >-
    不是这个意思, 不是这意思, 不是那个意思, 没这个意思, 没那个意思, 理解错, 误会, 会错意, 想多了, not what i meant, not what i asked,
    misunderstood
  more: >-
    还有呢, 还有吗, 还有么, 还有没有, 还有别的, 别的呢, 其他的呢, 其它的呢, 其他呢, 更多, 下一页, 继续, 再来, 再多, 换一批, 然后呢,
    还有别的吗, 别的还有吗, 再说几个, 再给几个, 接着说, 往下翻, 后面的呢, 剩下的呢, 多给点, 多来点, 多说点, 再想几个, 再想想别的,
    再列几个, 还有其他的吗, 就这些吗, 就这些, 下一批, 翻页, 还有其他的, 还有其它的, 还有别的么, 有别的吗, 有其他的吗, more, what else,
    anything else, any others, next page, next, go on, the rest, keep going, a few more, others, any other, any more, another

  say: >-
    说, 说过, 说了, 讲, 提到, 提过, 表示, 要求, 建议, 提议, 觉得, 认为, 原话, 的意思是, 发消息, 留言, 讲过, 说要, 说让, 说是, 喊,
    嚷嚷, 交代, 吩咐, 念叨, 提了一嘴, 回复说, 的原话, 在群里说, 催, 叫我们, 让我们, said, says, told, tells, mentioned, suggested,
    suggests, asked, wrote, thinks, wants, proposed, was saying, was like, said to, told me, told us, claims, keeps saying
  hearsay: >-
    听说, 据说, 会上说, 群里说, 邮件里说, 文档里写, 原话是, 转述, 转发, 传话, 转告, 比如说, 例如, 举个例子, 翻译, 假装, according to,
    i heard, apparently, rumor has it, fwd, forwarded, quote, for example, for instance, translate, pretend, 比如
  hear: 听, heard, 听取, 听听, 想听
  past: 已经, 已, 刚, 刚才, 刚刚, 之前, 早就, 上次, 前几天, 那天, 曾经, already, earlier, previously, ago, just now, last time
  nearly: 本来, 原本, 本想, 差点, 差一点, 险些, was going to, were going to, was about to, almost, nearly
  # English verbs whose very form is past.
  did: >-
    created, added, made, filed, opened, logged, deleted, removed, dropped, marked, changed, updated, moved, reassigned, pushed,
    postponed, onboarded, connected, submitted, renamed, escalated, did, was, were, has been, have been, provided
  question: >-
    吗, 么, 呢, 什么, 啥, 哪, 哪些, 哪个, 哪位, 哪里, 哪儿, 哪天, 多少, 几, 几个, 几号, 谁, 怎么样, 咋样, 怎样, 如何, 有没有, 是否,
    是不是, 了没, 了吗, 没有呢, 什么时候, 啥时候, 多久, 对吧, 是吧, 对吗, 是吗, 对不对, 怎么想, what, what's, whats, which, who,
    who's, whose, when, when's, where, where's, how, how's, how many, is there, are there, whether, 哪几个, 哪几条, 哪几项, 哪几件,
    几条, 几项, 几件, 哪一个, 哪条, 哪项, 哪一项, 哪一条, 有那些, 何时, 多少个, 何人, 有无, 还有啥, 该找谁, 都有谁, whos, hows,
    wheres, whens, whatre, 啥情况, 啥进度, 啥局面, 啥样, 到哪了, 到哪儿了, 怎么样了, 咋样了, 哪几位, 是否有, 归谁, 在干啥, 在干嘛, 在搞啥,
    在搞什么, 在弄啥, 在弄什么, 在干什么, 在忙啥, 在忙什么, 在做啥, 在做什么, 欠啥, 干啥, 做啥, 忙啥, 忙什么, 干什么, 做什么, 谁的,
    what's holding, whats holding, right, 还有没有, 何种, 何日, 为何时, 是何时, 哪一位, 啥子, 啥人, 木有, 伐, 否, 百分之多少, 多少天,
    几天, 咩, 点样, 几多, 有冇, 啥地步, 哪儿了, 有没得, 没得, p几, 几张, 哪几样, 完成率, 是谁的, any update on, any updates on,
    any news on
  ma: 吗, 么, 呢, right
  who: 谁, 归谁, 哪位, who, who's, 该找谁, 都有谁, whos, 哪几位, 哪一位, 啥人, 边个
  when: 什么时候, 啥时候, 哪天, 几号, when
  wh: 啥, 什么, 干啥, 做啥, 干什么, 做什么, 干嘛
  even: 都, 也
  whether: 是不是, 是否, whether
  auxiliary: is, are, was, were, did, does, do, has, have, any, anything
  how: 怎么, 如何, 怎样, 咋, how to, how do i, how can i, how do we, how can we
  why: >-
    为什么, 为啥, 为何, 怎么回事, 咋回事, 原因, 根因, 诊断, 排查, 卡在哪, 症结, 问题出在, 怎么还没, 怎么这么, 咋还没, 咋这么, 怎么会,
    咋就, 凭啥, 因为啥, 因为什么, 啥原因, 什么导致, 导致, 根源, 病根, 瓶颈, 查因, 定位一下, 复盘一下, 怎么搞的, 咋搞的, 怎么卡, 卡哪,
    怎么一直, 咋一直, 怎么又, 咋又, 出在哪, 差在哪, 输在哪, 慢在哪, 堵在哪, 把脉, 把把脉, 体检, 毛病, 啥毛病, 问题在哪, 哪出了问题,
    哪里出了问题, 哪儿出了问题, 找原因, 查原因, 找找原因, 查查原因, 查下原因, 查一下原因, 分析原因, 定位问题, 是啥问题, 是什么问题,
    怎么就, 怎会, 根子, why, root cause, cause, reason, diagnose, investigate, what went wrong, how come, what caused, what's causing,
    dig into, look into, figure out why, bottleneck, troubleshoot, what's wrong, whats wrong, what is wrong, going wrong, what gives,
    post-mortem, postmortem, debug, underlying cause, slowing, 问题到底出在哪, holding back, holding it up, what is holding,
    what's holding, whats holding, 缘由, 说明原因, 说明缘由, 说明理由
  # Those that ask for a diagnosis whatever its subject.
  diagnose: >-
    诊断, 排查, 查因, 查原因, 找原因, 找找原因, 查查原因, 查下原因, 查一下原因, 分析原因, 根因, 定位问题, 定位一下, diagnose,
    investigate, root cause, troubleshoot, debug
  progress: >-
    进度, 进展, 情况, 状态, 现状, 概况, 概览, 总览, 近况, 动态, 状况, 整体, 全貌, 怎么样了, 咋样了, 啥样, 咋个样, 到哪了, 到哪儿了,
    大盘, 全局, 战况, 啥情况, 局面, 啥局面, 形势, 健康, 健康度, 到啥程度, 啥进度, 几成, 盘子, 眉目, 有眉目, progress, status,
    overview, rundown, summary, update, updates, stand, stands, going, recap, state, lay of the land, big picture, how are things,
    how are we doing, snapshot, headline, where are we, where we are, where do we stand, how far along, tl;dr, tldr, sitrep, on track,
    lowdown, the deal, 速览, 完成度, 完成率, 地步, 总体状况, health, 进度概要, 完成情况, 进行到, 推进情况, 执行情况, 得咋样, 得怎么样,
    得如何
  chain: >-
    到哪一步, 到哪步, 哪一步, 走到哪, 流转, 审核记录, 审核进度, 审到哪, 在谁手上, 在谁那, 台账, review status, review history, ledger,
    hand-off history, 推到哪一步
  capacity: >-
    有空, 空闲, 有余力, 有精力, 最闲, 比较闲, 最忙, 太忙, 负载, 工作量, 人手, 忙不过来, 带宽, 谁来, 给谁, 派给谁, has room, bandwidth,
    has capacity, spare capacity, free, available, overloaded, least busy, who should, extra work, something extra, best person
  risk: >-
    风险, 隐患, 来不及, 赶不上, 危险, 要注意, 担心, 要爆, 爆雷, 翻车, 要黄, 悬, risk, risks, risky, at risk, worry, worried,
    in danger, on fire, red flags, concerns
  slow: >-
    慢, 拖, 拖到现在, 交付, 延迟, 赶不上, 进展慢, 卡, 这么久, 那么久, 这么长时间, 这么多天, 这么晚, 这么慢, 那么慢, slow, slowly,
    stalled, 慢半拍
  so_much: 这么久, 那么久, 这么长时间, 这么多天, 这么晚, 这么慢, 那么慢
  next: >-
    下一步, 接下来, 优先, 先做, 先搞, 先干, 重点, 排期, 优先级, 先做哪, 先搞哪, 先干哪, 先做什么, 先做啥, 先搞啥, 优先做, 轻重缓急,
    next, first, tackle, focus, prioritize, prioritise, priority, priorities, 先抓, 先抓哪, 下一阶段, 工作重点
  everywhere: 所有项目, 全部项目, 各项目, 各个项目, 跨项目, 每个项目, all projects, all my projects, across projects, every project
  recite: 复述, 重复, 赘述, recite, repeat, restate
  elaborate: 展开, 详细, 细说, 具体, 讲讲, 说说, 细讲, elaborate, expand on, more about, more on, explain

  review: 审核, 评审, 复审, 审, 审查, 审阅, 复核, 验收, review, reviews, reviewing, re-review, code review, 审合, 神核, 申核, 自行复核
  send: >-
    提交, 提, 送, 发, 交, 发起, 申请, 走, 等待, 待, 重新提交, 再次提交, 拿去, 递, 呈, 转, 推, 丢, 送去, 发给, 送给, 提给, submit,
    submitting, resubmit, send, sending, request, put, ready for, awaiting, pass along, put up
  request: 请求, 求, 要求, ping
  reviewed: reviewed, looked at
  send_review: 送审, 提审, 报审, 待审, 求审, 请审, 过审核, 走审核, 走评审, 发审
  pass: >-
    通过, 过了, 没问题, 合格, 过审, 审过了, 放行, 可以过, 给过, 予以通过, 结论通过, 结论是通过, pass, passed, passes, approved,
    approve, ok, lgtm, accepted, looks good, good to go, passing, passing the
  fail: >-
    不通过, 未通过, 没通过, 没过, 不过关, 不合格, 不予通过, 过不了, 不给过, 不能过, 没审过, 通不过, 不达标, failed, fails, fail,
    rejected, not approved, did not pass, didn't pass, doesn't pass, does not pass
  send_back: >-
    退回, 打回, 返修, 返工, 驳回, 补证据, 补充证据, 退给, 打回去, 退回去, 回炉, 重做, 重改, 发回, 审核不过, 评审不过, 复审不过,
    send back, sent back, kick back, return, reject, rework, request changes, changes requested, needs more evidence, bounce,
    needs rework, needs changes, sending back
  review_note: 评审意见, 审核意见, 修改意见, 评审反馈, 审核反馈, review comment, review comments, review feedback
  back: back, 往后
  handover: 交接, 交接给, 转交执行, 交付给, 交棒, 接力, 转手, hand off, handoff, hand-off, handing off
  off: off
  supply: 补充, 补上, 补齐, 补全, 澄清, provide, clarify, supply
  supplied: 已补充, 已经补充, 补充好, 补充完, 补好, 已补上, 已补齐, 已更新, 已经更新, supplied
  lack: 缺, 缺少, 缺乏, 不全, 不足, 不够, 更多, missing, more, lacks, lacking
  info: 信息, 上下文, 背景, 资料, 细节, info, information, context, details
  escalate: >-
    上报, 升级给, 升级到管理员, 往上报, 向上反馈, 升级处理, 报给管理员, 捅上去, 反馈给管理员, 找管理员, 捅给, 捅到, 报上去, 往上捅,
    往上反映, 向上汇报, 反映给, escalate, escalating, escalation, raise to, flag up, kick upstairs
  raise_with: 反映, 反馈, 汇报, 请示, 升级, flag, raise
  intervene: 介入, 出面, 协调, step in, intervene
  impasse: 流程不清, 权限不够, 权限不足, 没权限, 没有权限
  wrap_up: >-
    收口, 收尾, 归档, 结项, 进入下一阶段, 完成通知, 完结通知, 收工, 结案, archive, close out, next stage, next phase,
    completion notice, ready to close
  notify: >-
    通知, 告知, 告诉, 回复, 知会, 答复, 说一声, 讲一声, 知会一声, 通知一声, 通报, 周知, 报个信, 回一下, 回下, notify, tell, inform,
    reply to, know
  reply: 答复, 回复, 回答, 回一下, 回下, reply to, answer, respond to
  self_note: >-
    自查, 后续复核, 稍后复核, 拆分下一步, 自检, 给自己留, 给我自己留, 备忘消息, 给我自己发, 给自己发, note to self,
    self-check, self message, 留个话, 留句话, 给本人留言, 备忘
  together: >-
    配合, 协作, 协同, 协助, 联合处理, 联合, 一起, 合作, 支援, 帮衬, 搭把手, 搭个手, 联调, 一块, 联手, 一块儿, collaborate,
    collaboration, cooperate, work with, work together, pair with, pair, assist, help with, help out, team up, chip in, collab,
    sync with, 对一下, 对接一下, 协作请求, support
  bring_in: 拉上, 叫上, 喊上, loop in, rope in
  sign_off: 拍板, 拍个板, sign off, sign-off, signed off, signs off, signs off on, 点头, signing off, passing
  meets: 是否符合, 符不符合, 是不是符合, 有没有达到, 是否满足, meets, 符合
  reason_field: 原因, 理由, 因为, 问题是, 阻塞点, reason, because
  check_field: 验收标准, 验收条件, 重点看, 主要看, 检查点, 结束条件, acceptance, acceptance criteria, focus on, end condition
  expected_field: 期望, 期望动作, 分工, expected, expected action
  until: 就算结束, 算结束, 为止, 就结束, 即结束, 就算完, 才算, 直到, until, done when, ends when

  skip_it: 不用管, 忽略, 跳过, 其他不管, 只做这些, ignore, skip, ignore it, ignore that
  provisional: >-
    先, 暂, 暂时, 暂且, 先不, 暂不, 暂时不, 先甭, 别先, 不急着, 别急着, 不着急, 急着, 现阶段, 这会儿, 真的, 任何, 系统, 系统里, 库里,
    yet, for now, anything, hold off, hold off on, just yet, actually, at this point, 先不用, 先不要, 暂不用, 先不必, 暂时不用,
    暂时不要
  joking: 哈哈, 哈哈哈, 嘿嘿, 呵呵, 嘻嘻, hhh, hhhh, lol, lmao, haha, 狗头, 🤔
  condition: 待到, 只有, 前提, 前提是, 条件是, 视情况, when, whenever, after, 只要
  waiting: 等, 等待, 待, 在等, 等着, waiting on, waiting for, wait for, blocked by, 等候
  sequel: 后, 以后, 之后, 的时候, 时, 才, 才能, 才可以, 后再, 了再
  doubt: >-
    未必, 绝非, 不同意, 反对, 懒得, 怕, 难道, 何必, 何苦, 凭什么, 恨不得, 真想, 但愿, 可能, 大概, 估计, 兴许, 似乎, 好像, 可惜, 后悔,
    后果, 影响, 代价, 与其, 不得, 没必要, nobody, neither, nor, cannot, wouldn't, couldn't, mustn't, against, oppose, refuse, regret,
    hope, afraid, may, probably, possibly, instead of, rather than, consequences, impact, out of the question, doubt, might
  oneself: 亲自, 自己来删, myself, ourselves, i'll, we'll
  frame: >-
    模拟一下, 演示一下, 推演, 想象, 假定, 写着, 写的是, 写道, 这句话, 示例, 举例, imagine, simulate, dry run, say we, say i, reads,
    it says, in theory
  deferral: >-
    改天, 改日, 到时候, 过两天, 过几天, 过阵子, 迟早, 早晚, 将来, 再说, 再定, 再议, 待定, 不是现在, 还不是时候, 没拍板, 没想清楚,
    按兵不动, 缓缓, 缓一缓, 放一放, 先放着, 先搁着, 先等等, 等我通知, 等我消息, 等我信, 听我口令, 为时过早, 晚点再, 不太对, 不放心,
    说道说道, 慢着, 且慢, 稍等, 再想想, 再考虑, someday, some day, eventually, at some point, one day, not yet, not now, not today,
    not just yet, or not, no way, hold that, hold on, hold fire, hang on, sit tight, stand by, stand down, park it, park that,
    undecided, haven't decided, just an idea, just saying, wait, in principle, 还没定
  withdrawal: >-
    收回, 才怪, 不算数, 反悔, 改主意, 发错, 发错群, 发错人, 点错, 作罢, 拉倒, 骗你的, 别当真, 说着玩, 闹着玩, 当没看见, keep it,
    leave it, changed my mind, not an order, disregard, take that back, take it back, wrong chat, wrong group, wrong window,
    ignore that, nah, 手滑了
  misspoke: >-
    错了, 搞错, 弄错, 说错, 说错了, 选错, 不对, 应该是, 我是说, 我说的是, 指的是, 记错, 建错, 放错, 口误, 我指的是, 我要的是, 其实是,
    应该在, 应该放, 应该建在, 写错, 打错, 填错, 更正, wrong, i meant, i mean, meant, oops, my bad, my mistake, correction,
    should go in, belongs in, 说岔, 说岔了, 放错地儿, 串了, 不对不对, 更正一下, 应为, 纠正, 纠正一下
  elsewhere: 别的, 其他, 其它, 其余, 剩下, 通知, 打扰, 提醒, 催, 解释, 太, 啰嗦, else, other, others, the rest, notify, ping, worry
  because: >-
    因为, 由于, 毕竟, 免得, 省得, 不然, 否则, 要不然, 为了, 针对, 鉴于, because, since, so that, regarding, as discussed, as agreed
  therefore: 所以, 因此, 于是, 只好, 只能, 故
  scope: >-
    之后, 从这, 从今, 从现在, 开始, 今日, 群里, 对话, 会话, 直到, 期间, 一阵, 永远, 始终, 长期, 默认, 全程, 凡是, 规矩, 记住, 模式,
    保持, 约定, 节前, 年前, 另行通知, 再也, tonight, conversation, thread, session, until, till, from now, from here, onward, onwards,
    rest of, every, ever, default, rule, a while, stay, mode, whatever, switch to, no more, anymore, never, stop
  only_asks: >-
    只是问问, 就是问问, 就问问, 就是想问问, 只是想问问, 就想问问, 只是问一下, 就问一下, 只是问下, 就是问下, 只是想了解, 只想了解,
    就想了解, 只是想知道, just asking, only asking, just curious, just wondering, just a question
  counsel: >-
    怎么办, 咋办, 咋整, 怎么排, 你觉得, 你怎么看, 如果是你, 出出主意, 拿个主意, 先做哪, 先搞哪, 先干哪, 先做什么, 先做啥, 先搞啥,
    优先做, 该先, 应该先, 当务之急, 轻重缓急, 如何是好, what to do, focus on, should we, shall we, 依你看, 照你看, 最该, 最应该,
    你认为, 你说呢, 换你, 要是你, 先保, 哪个先, 先哪个, 先弄哪, 入手, 下手, 怎么安排, 咋安排, what would, how would you, would you do,
    do you think, should i, 砍哪个, 保哪个, 抓哪, 如何取舍, 有何建议, 有何看法, 怎么选, 您认为, 您觉得, 依你之见, 依您之见, 宜, 最宜,
    应对之策, 换了是你, help me decide, 精力, 紧着, 往哪儿压, 先啃
  failure: >-
    报错, 出错, 错误, 失败, 超时, 异常, 故障, 挂掉, 宕机, 崩, 卡顿, 变慢, 很慢, 打不开, 登不上, 连不上, 用不了, 收不到, 发不出,
    没反应, 不生效, 不工作, 白屏, 闪退, 丢单, 丢数据, 延迟, 飙升, latency, spike, spiking, fail, fails, failed, failing, failure,
    error, errors, timeout, timeouts, timing out, crash, crashes, crashing, crashed, broken, is down, went down, outage, not working,
    挂了
  bug: bug, bugs, 缺陷, defect, defects
  ordinary: 普通任务
  type_field: 类型, type
  cancelled: 已取消, 被取消, 取消的, 取消状态, cancelled, canceled, 不做了, 不搞了
  call_off: 砍掉, 砍了, 作废, 作废掉, 取消, 取消掉, cancel, call off
  suspend: 挂起, put on hold
  time_field: 时间, 日期, date, 日子
  label_field: 标签, label, labels, tag, tags, tagged, labelled, labeled
  estimate_field: 估工作量, 估工时, 估过点, 估过, 工作量估算, re-estimate, 重估, 重新估, 估, 估算, 预估, 估了, 估分, story point, sp, estimated, 估点, 估时, 工时, 点数, 故事点, estimate, estimates, story points, points
  sprint: sprints, milestones, 冲刺, 迭代, 里程碑, sprint, milestone, iteration
  current: 这期, 本期, 本, 当前, current, this
  following: 下, 下个, 下一个, 下一, next
  preceding: 上, 上个, 上一个, 上一, last, previous
  subtask: 下级任务, 下级, sub-task, 子项, child, child task, 子任务, subtask, subtasks, sub-tasks, children
  under: 下边, 之下, below, beneath, 下面, 底下, under
  under_next: below, beneath, under # these come before the upper item, and 下面 after it
  depend: dependency, dependent on, 依赖项, 依赖关系, 依赖, 依赖于, depend, depends, depend on, depends on, depending on
  prerequisite: 前置依赖, 前置条件, prerequisite, blocker, 前置, 前置任务, dependencies, prerequisites
  vague_priority: 高, 中, 低, 普通, 一般, 最高, 最低, top, high, medium, normal, low, highest, lowest
  through: 一直到, 到, 至, through, thru, to
  open_ended: >-
    负责人, 截止, 截止日期, 截止时间, 优先级, 状态, 标题, 名字, 备注, 描述, ddl, deadline, due, 叫, 由, 不, 没, 别, 不要, 除了,
    关键词, 关键字, 搜, 搜索, 搜一下, 搜下, 带, 含, 包含
  from: 从, 由, from
  over: over
  myself: 我自己, 自己, 本人, 给我自己, 给自己, myself
  unchanged: 不变, 不动, 照旧, 保持不变, unchanged, keep, stays
  empty: >-
    空, 为空, 空着, 空的, 留空, 置空, 无, empty, blank, none, unset, 还没定, 没定, 未定, 没填, 未填, 没写, 没设, 未设, 未设定, 未设置
  earlier: 早, 早点, earlier, sooner
  number_of: 俩, 这俩, 两个, 这两个, 三个, 这三个, both
  these: 以上全部, 以上所有, 以上这些, 上述, 上述任务, 以上任务, 上面这些, 上面几个, all of those, all of these, all those, all these, the above, 这几个, 这些, 这几条, 这几项, 那几个, 那些, 它们, 这俩, 这两个, 这三个, these, those, them, all of them
  all: 所有, 全部, 全, 全都, 都, 统统, 全量, all, every, everything, 均, 皆, 所有的
  both: 同时, 既, 又, 而且, 并且, 且, both
  including: 包括, 含, 连, including, include
  among: >-
    其中, 里面, 里头, 这里面, 这些里, 这些里面, 那里面, 当中, 这些, 这几个, 里边, of those, of these, of them, among those,
    among them, those, these, 这里头, 那里头, 这当中, 这其中, 这里边, 这些当中, 这些中
  besides: 以外, 之外, 除外, 外
  above: 大于, 超过, 高于, 多于, 超, >, over, above, more than, greater than, higher than, longer than
  below: 小于, 低于, 少于, 不到, <, below, under, less than, lower than, fewer than
  at_least: 至少, 不低于, 不少于, 大于等于, >=, at least
  at_most: 至多, 不高于, 不超过, 小于等于, <=, at most
  or_more: 以上, 及以上, 或以上, 往上, or higher, or above, and above, and up, or more, or more urgent
  or_less: 以下, 及以下, 或以下, or lower, or below, and below, or less, or less urgent
  than: 比
  higher: 高, 更高, 急
  lower: 低, 更低
  highest: 最高, 最大, 最多, 最急, 最紧急, highest, biggest, largest, most urgent
  lowest: 最低, 最小, 最少, lowest, smallest
  most: 最多, most, the most
  longest: 最久, 天数最多, 时间最长, 最长, 最严重, 最厉害, longest
  earliest: 最早, 最先, 最快, 最老, earliest, soonest, first, oldest, next, 最靠前, 最近的, nearest
  latest: 最晚, 最迟, 最后, 最远, latest, last, furthest, furthest out, furthest-out, farthest, 最靠后
  newest: 最新, newest
  soon: 快, 快要, 即将, 马上, 临近, 最近, 近期, soon, coming, upcoming, coming up
  sort: 排, 排序, 排一下, 排个序, 排列, 排下, sort, sorted, order, ordered, rank
  grouped: 分组, 分, 分类, 分布, 分一下, group, grouped, break down, breakdown
  tally: 多少, 几个, 几条, 数量, 个数, 统计, 数一下, 总数, 任务数, how many, count, number of, 数目, 几张, 计数
  each: 每, 每个, 各, 各个, each, per
  everyone: 每个人, 每人, 各人, 大家各自, everyone, each person
  nobody: 没人, 无人, 没有人, nobody, no one
  created: 新报, 报上来, 新建, 创建, 建, 新增, 新提, 提, 新加, 加, 新开, 建立, 录入, 登记, created, added, filed, opened, raised
  updated: 碰, 碰过, 动弹, 更新, 动, 动静, 改动, 变动, 动过, 变化, 进展, updated, touched, changed, update, updates, activity
  related: >-
    有关, 相关, 关于, 涉及, 有关系, related to, relating to, related, about, regarding, mentioning, 沾边, 沾边的, 有关联, 相关联
  search: 搜, 搜索, 搜一下, 搜下, 搜搜, 查找, 检索, search, search for, find, look for, look up
  keyword: 关键词, 关键字, keyword
  contain: 带, 带有, 含, 含有, 包含, 提到, contain, contains, containing, with, mention, mentions, mentioning, matching
  with: 带, 打, 标了, 标着, 标有, 带有, with
  since: 以来, 起, since
  after: 后, 之后, 以后, after, later than
  within: 内, 之内, 以内, within
  between: 之间, 期间, between, 介于
  today: 今天, 今日, today
  which: 哪些, 那些, 哪几个, 哪几条, 哪几项, 哪几件, 哪些个, which, 有那些
  narrow: 筛, 再筛, narrow, narrow down, filter down
  which_one: 哪个, 哪条, 哪一个, 哪一条, 哪几个, 哪几条, which one, which ones
  how_is: 怎么样, 咋样, 如何, 怎样, how's, hows
  put: >-
    排在, 转入, 移至, 挪至, 调入, 排至, 并入, 放至, 放, 放在, 放到, 放进, 建在, 建到, 记在, 记到, 挂在, 挂到, 加到, 归到, put, 排到, 排进, 放入, 排入, 归入, 归属, 归属于, 划入, 纳入, 建于,
    属于, 算到, 算在
  another: 一个是, 另一个是, 另一个, 一个叫, 另一个叫, 还有一个是, 还有一个叫
  of_priority: 优先级, priority
  degree: 太, 很, 挺, 有点, 比较, 非常, 特别, 实在, 真, 超, 蛮, 好多, too, quite, a bit, very, 最
  anything: 任何, 东西, 啥的, 什么的, anything
  chatter: >-
    stale, carries, 保留, 连续, 一共, 总共, 分别, 具体, 大概, 大致, 手里边, 压着, 挂着, 排着, 堆着, 着, 剩, 处于, 属于, 呈, 管, 弄, 写, 干, 忙, 推进, 显示,
    系统里, 事, 事儿, 件, 项, 位, 人, 边, 方面, 一眼, 出来, 起来, 捞, 找, 找找, 告知, 了解, 知道, 问问, 记得, 忘了, 还在, 正在, 仍,
    仍然, 尚, 依然, 被, 所, 中的, 做到, 到哪, 啥的, 程度, 阶段, 情形, 样, 一份, 简要, 简单说, 汇报一下, 查阅, 核实, 提供, 给出, 列举,
    整理, 输出, 截至目前, 截止目前, 各项, 工作量, 归谁, 来的, been, being, there, got, get, getting, has, have, had, having, i, am,
    coming along, looking, look like, like, things, thing, stuff, items, item, ones, one, on, with, about, sitting, marked, listed,
    under, know, see, currently, exactly, else, total, in total, altogether, happening, going on, at, these days, responsible for,
    in charge of, 躺着, 躺, 住, 块, 哪块, 路, 摊, 那摊, 份, 在案, 加起来, 定的, 讲的, 报给, 拆, 拆了, 排了, 'd, person, side, facts,
    跑到, 走到, 连, 连着, 攒, 攒了, 挂, 排给, anyone, someone, 一句, 几句, 手头上, 摊子, 这摊子, 念, 念一遍, 念念, 里头, 这里头, 瞅,
    数数, 算算, 存在, 承担, 欠, 量, 涉及到, 设有, 现有, 已有, 在办, 担任, 出任, 充当, 负责的, 承接, 承办, 经手, 主责, 在管, 在弄,
    盯着, 跟着, 管着, 扛, 揽, 待着, 放着的, 留着的, 包含哪些, 涵盖, 方面的, 层面, 总体, 总的, 总计, 共计, 合计, 累计, 目前有, 现存,
    在册, 各自, 逐个, 逐一, 挨个, 一个个, 条目, 项数, 详细, 那位, 同学们, 小伙伴, 家伙, 情况如何, 咋, 儿, 嘞, 得咋样, 怎样了, 多少了,
    啥了, 一步, 哪步, 阶段了, handling, handles, owning, running, leading, covering, driving it, looking after, taking care of,
    assigned, supposed to, expected to, meant to, anybody, everybody, folks, people, guys, current, whole, entire, full, brief, short,
    little, bit, picture, situation, shape, along with, left to do, remain, remains, exist, exists, tracked, logged, on the list,
    on the board, at present, 上, 共, 跑, 谁那, 在谁那, 补补课, in flight, under my name, 结果, 两位, 几位, 落在, 落到, 翻翻, 看眼,
    their, 有些, 些个, 该不会, 会不会有, 逐条, 好奇, 天数, 忙活, 者, falls, fall, 只留, 才到, 留, 写的是, 写着啥, 那一栏, 一栏, 一档,
    档, 级别, 等级, 所处, 业已, 预定, 预定于, 所附, 经办, 具有, 一职, 完整, 全体, 拢共, 玩意, 玩意儿, 那玩意儿, 这阵子, 鼓捣, 张罗,
    活路, 大伙, 大伙儿, 大家伙儿, 兄弟, 大佬, 搁那儿, 算是, 离, 记不清, 记不清了, 不记得, 想不起来, 先生, 女士, 同志, 老师们, level,
    days, presently, curious, happen to, holding, holds, hold, hooked up, as we speak, has been, have been, carry, feeding, may,
    thus far, stand at, telling, sitting on, stuck with, 被标记为, 推到哪, 没太搞明白, 没搞明白, 不太清楚, 挂了, 提过
  still: 还是
  shortfall: 不完, 不过来, 来不及, 赶不上, 不够, 不了, 推不动, 做不完, 弄不完, 干不完, won't make it, can't make it
  unsaid: 没想好, 还没想好, 再想, 再补, 再告诉你, 告诉你, 发你, 随便, tbd, tba, to follow, haven't decided, will tell you, 还没定
  haste: >-
    赶时间, 着急, 急, 很急, 挺急, 比较急, 急用, 在开车, 开车呢, 在路上, 在开会, 开会呢, 在外面, 不方便, 没空, in a hurry, in a rush,
    driving, in a meeting, 点不了确认, 点不了卡片, 没空点确认, 没办法
  wavers: hmm
  # Words for a draft that a title may well hold.
  everyday: card, cards, preview, 卡片, 预览, 单子, 稿, 稿子, 初稿, 底稿, 拟, 出单
  thereupon: 就, 那就
  moreover: 还有
  characters: 字, 俩字, 两个字, 三个字, 这个词, 字样, 字眼, 关键词, 关键字
  interjection: 哎, 诶, 欸, 嗯, 呃, 额, 哦, 唉, 哎呀, 喂, oh, um, uh, hmm, well
  detail: 内容, 信息, 概要, 细节, 结果, 答案, 名字, info, information, details, detail, 天, name
  suffix: 着, 儿, 住, 被, 子
  what_about: what about, how about
  measure: 位, 件, 项, 事, 人, 摊
  # Words for advice that other requests use too.
  mere_talk: >-
    讨论, 聊聊, 商量, 探讨, 聊一聊, 参考, 方向, 提示, 招, 咨询, 分析, 评估, 指导, discuss, talk, feedback, input, options, option,
    views, assess, assessment
  unhurried: 不急, 不着急, 不急着, no rush, no hurry
  in_order: 从高到低, 由高到低, 从早到晚, 从近到远, 先后, 顺序, 依次, highest first, soonest first
  best: 最稳, 最好, 最合适, 最划算, 最有用, 好使, 为先, 最佳, 最优, 最靠谱, most useful, most valuable, 更有用, 比较有用
  tag_question: 好伐, 行不行, 成不成, 咋样, 怎么样, 如何
  # The only filler and linking words that may stand in a go-ahead or a consent.
  courtesy: >-
    一下, 一下下, 一下子, 就, 也, 都, 现在, 这边, 那边, 这块, 那块, 那就, 那么, 务必, 一定, 赶紧, 赶快, 哎, 诶, 欸, 嗯, 额, 呃, 哦对,
    对了, 打扰, 大家好, 这事儿, 这事, 这个事, 这件事, 干脆, 掉, 这次, 这回, 进去, 的事, 的事儿, 任何, 不好意思, 不好意思啊, 打扰了,
    打扰一下, 那啥, 就是说, 这样, 这么, 这儿, 那儿, 这里, 那里, 正式, 重新, 尽快, 嘿, 喂, 啊对, 一哈, 现, 好了, 行了, 敬请, 特此, 兹,
    拟请, 谨, 我确定, 请即, 即, 便, 随即, 抓紧, 速, 速速, 快点, 麻溜, 麻溜儿, 好吧, 行吧, 得嘞, 哦哦, 哦对了, 啊对了, 对对, 嗯对,
    那个那个, 这个这个, 劳烦, 有劳, 本次, 此次, 予以, 予, 现需, 唔, 级, 环节, 步骤, 那一步, 这一步, 那步, 这道, 那一套, 现授权,
    放心大胆, 就完事儿了, 就完了, 就中, 那一下, 先, 确实, 终于, 总算, 🎉, 一声, 那什么, 然后, 再, 另外, 顺便, 顺手, 顺带, 并且, 并,
    同时, 以及, 且, the, any, now, right now, quick, quickly, really, kindly, hey, um, btw, of, its, 's, up, asap, here, oh, ah, well,
    so, uh, out, over, this time, rn, too, as well, real quick, pronto, alright, ok so, okay so, okay then, also, formally,
    officially, ahead, along, simply, go on and, by the way, feel free to, outright, and, in the system, in the tracker, anything,
    first, 再行, 从系统中, 从系统, 从系统里
  # These ask how something used to be.
  formerly: 原来, 原先, 原本, 原定, 当时, 以前, 最初, 上一任, previously, originally, used to, 之前
  going_well: 顺利, 正常, 还好, doing well, moving, progressing
  append: 加上, 补上, 追加, 添上, append

# What people call each role. A project's own roles are known by their key too.  # Structure
  tagging: 打, 打上, 贴, 贴上, 加, 加上, 添加, 增加, 新增, 补, 补上, 追加, 挂, 挂上, 带上, 标上, 添, add, apply, tag, label
  parent_field: 父任务, 上级, 上级任务, 父级, 父需求, 所属需求, 关联需求, parent, parent task
  link: 关联, 关联到, 链接到, 挂接到, link
  split: 拆, 拆成, 拆为, 拆出, 拆分, 拆分成, 拆分为, 分成, split, break
  schedule: 挪去, push, bump, 排去, 拉进, 挪进, 移入, 移进, 塞进, 提到, 留到, 滚到, 结转到, schedule, slot, pull, roll, carry
  start_field: 开始, 开始日期, 开始时间, 起始, 起始日期, 启动, start, starts, starting, start date, begins
  then_start: 才能开始, 才可以开始, 再开始, 才开始, 才能做, 才能动, 才能开工, 才能搞, 才能继续, 再做, 才行
  blocks: 挡着, 挡住, 挡, blocks, blocking, is blocking
  descending: 高的在前, 最高的在前, 大的在前, 从大到小, 由大到小, 从高到低, 由高到低, 从多到少, 从晚到早, 从新到旧, 降序, 倒序, 倒着, highest first, largest first, biggest first, newest first, latest first, descending
  ascending: 最早的放前面, 早的在前, 最早的在前, 从小到大, 由小到大, 从低到高, 由低到高, 从少到多, 从早到晚, 从近到远, 从旧到新, 升序, lowest first, smallest first, oldest first, soonest first, ascending
  topmost: top
  relative: that
  wake: 叫, 喊
  lead_in: to, that, about, regarding, of
  at_time: at, on, for, 在, 于
  day_before: 前一天, the day before
  occasion: before, after, in, at, during, 前, 之前, 后, 之后, 上
  no_longer: 不再, no longer, doesn't need to, does not need to
  in_bulk: 批量, 一次性, 整体, 挨个, 逐个, in bulk, bulk, batch
  minutes: 决议, 会议决议, 据此, takeaways, action item, follow-ups, 纪要, 会议纪要, 会议记录, 结论, 记录, 内容, 上面, 上述, 参会, 参会人, minutes, notes, meeting notes, attendees, action items
  # Names for material, and the words around them.
  talk_noun: 话题, 帖子, 聊天记录, 聊天, 对话, 讨论, 转发, 合并转发, thread, conversation, chat, discussion, forward, topic
  shown_noun: >-
    截图, 图片, 图, 照片, 文件, 附件, 文档, 文章, 链接, 消息, 卡片, 告警, 报警, 这段话, 这句话, 文字, screenshot, picture, image, photo, file, attachment,
    doc, document, page, wiki, link, message, card, alert, text
  document: 文档, 文章, 链接, doc, document, page, wiki, link
  notes_noun: 纪要, 会议纪要, 会议记录, 妙记, minutes, meeting notes, transcript, action items
  contents: 内容, 问题, 要点
  upward: 这张, 那张, 这段, 那段, 这篇, 那篇, 这段话, 这句话, 上面, 上述, 以上, 上边, 刚才, 引用, above
  basis: 根据, 按照, 针对, 基于, based on
  mentioned: 提到, mentioned, in, of
  summarise: 总结, 概括, 归纳, 摘要, 小结, summarize, summarise, sum up, sum this up, sum it up, sum that up, summary, recap, tl;dr, tldr
  attaches: 附到, 传到, 存到, 存为, 留作
  onto: 上, as
  several_tasks: tasks
  decided: 决定, 经讨论, 已定, 定了, 敲定, 结论是, 达成一致, decided, agreed, decision
  report_field: 复现步骤, 重现步骤, 复现路径, 复现, 操作步骤, 预期, 预期结果, 期望结果, 实际结果, 现象, 环境, 版本, steps, steps to reproduce, repro, repro steps, actual, environment

  # Reminders
  remind: ping me, 提醒, 闹钟, 提个醒, remind, reminder
  nudge: 催, 催催, 催办, 催一催, 催促, 敲打, nudge, chase, poke, chase up, ping

  # History and reports
  comment: 评论, 留言, 留个言, 留句言, 评一句, 评论区, comment, comments, commented
  follow: 关注, 订阅, 加关注, 盯一下, follow, watch, subscribe, subscribe to, subscribe me to
  unfollow: 取消关注, 取关, 取消订阅, 退订, 不再关注, unfollow, unwatch, unsubscribe, unsubscribe from, unsubscribe me from, stop following, stop watching
  history: 历史, 历史记录, 变更记录, 变更历史, 修改记录, 修改历史, 改动记录, 操作记录, 更新记录, history, change history, change log, changelog, timeline
  times: 几次, 多少次, 几回, how many times, how often
  doing_what: 干了啥, 干了什么, 干了些啥, 做了啥, 做了什么, 做了些什么, 忙了啥, 改了啥, 改了什么, 发生了什么, 发生了啥, what happened, what changed, what has changed, what's changed
  affect: 影响, 影响到, 波及, 连累, 拖累, 牵连, affect, affects, affected, impact, impacted, hold up, holds up, holding up
  stand_up: 站会, 晨会, 早会, 每日站会, 日报, 站会报告, standup, stand-up, stand up, daily standup, daily report
  zone: >-
    pst, pdt, pt, est, edt, cst, cet, cest, gmt, utc, jst, kst, sgt, bst, aest, pacific time, eastern time, london time, tokyo time,
    美西时间, 美东时间, 美国时间, 太平洋时间, 伦敦时间, 英国时间, 欧洲时间, 东京时间, 日本时间, 纽约时间, 硅谷时间, 当地时间
  day_off: 节假日, 假期, 法定节假日, 休息日, 双休日, weekends, holidays
  weekly: 周报, 项目周报, 周总结, 项目汇报, 进度汇报, 项目报告, 进度报告, weekly report, weekly summary, weekly update, status report
  burn_down: 燃尽图, 燃尽, 燃尽曲线, 迭代报告, burndown, burn-down, burn down, burndown chart, burn-down chart, sprint report
  load: 负载, 负荷, 工作负载, 工作量, load, workload
  export: 导出, 导一下, 导成, 导个, 导一份, 下载, export, download
  workbook: excel, xlsx, 表格, excel表, excel表格, excel文件, 电子表格, spreadsheet, excel file, workbook
  in_time: 来得及, 来不来得及, 赶得上, 赶不赶得上, 做得完, 搞得完, 干得完, 完得成, 来得及做完, on track, on schedule
  punctual: 按时, 按期, 准时, 如期, on time, in time

roles:
  admin: 管理员, 管理端, 项目管理员, admin, admins, administrator
  member: 成员, 普通成员, member
  product: 产品, 产品经理, 产品同学, 产品方, pm, product, product manager, product owner
  developer: 开发, 研发, 开发者, 开发人员, 工程师, developer, developers, dev, devs, development, engineering, engineer
  experimenter: 实验员, experimenter, experimenters
  analyst: 分析员, 分析师, analyst, analysts
  reviewer: 审核员, 审核人, 评审人, reviewer, reviewers
  reviewer.project: 项目审核, 项目审核员, project review, project reviewer
  reviewer.requirement: 需求审核, 需求审核员, 需求评审, requirement review, requirement reviewer, requirements review
  reviewer.development: 开发审核, 开发审核员, 研发审核, 代码审核, 开发评审, development review, development reviewer, dev review, dev reviewer
  reviewer.experiment: 实验审核, 实验审核员, 实验评审, experiment review, experiment reviewer
  reviewer.case_analysis: 案例分析审核, 案例审核, 案例分析审核员, case analysis review, case analysis reviewer
  reviewer.design: 设计审核, 设计评审, 设计审核员, design review, design reviewer
  reviewer.data: 数据审核, 数据审核员, data review, data reviewer

# What a Chinese name or nickname starts with, for noticing one that is not yet known.
name_starts: 小老阿大王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤
