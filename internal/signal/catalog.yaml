# The kinds of signal source that the bot can recommend. The setting
# signal_catalog replaces this file.
#   cues:       words in a project's summary or open tasks that call for the kind
#   known_as:   words in the name of a source that the project already has
#   gives:      what the kind tells a team; it ends the reason
#   read_with:  kinds that explain this one's signals, the most useful first
kinds:
  - id: test_results
    name: {zh: 测试执行结果或失败告警, en: Test results and failure alerts}
    gives: {zh: 它能最早暴露失败率、耗时和排队的变化, en: "they are the first to show changes in failure rate, run time and queueing"}
    cues: [测试, 回归, 用例, 冒烟, 质量, 自动化测试, 覆盖率, test, regression, flaky, qa, coverage]
    known_as: [测试, 用例, test]
    read_with: [releases, tickets]
  - id: releases
    name: {zh: 发布与变更记录, en: Release and change records}
    gives: {zh: 它能把指标的波动对应到具体的一次发布或变更, en: "they tie a swing in the figures to the release or change behind it"}
    cues: [发布, 发版, 上线, 版本, 变更, 灰度, 部署, 回滚, 迭代, release, deploy, rollout, rollback]
    known_as: [发布, 发版, 变更, 部署, release, deploy, changelog]
    read_with: [errors, builds]
  - id: tickets
    name: {zh: 工单或异常反馈, en: Tickets and problem reports}
    gives: {zh: 它能补上监控看不到、但已经影响到人的问题, en: "they surface the problems that monitoring misses but people already feel"}
    cues: [工单, 异常, 客服, 投诉, 报障, 售后, 高频问题, 缺陷, ticket, support, complaint, bug]
    known_as: [工单, 客服, 报障, ticket, zendesk, jira, helpdesk]
    read_with: [reviews]
  - id: builds
    name: {zh: 构建与流水线状态, en: Build and pipeline status}
    gives: {zh: 它能指出交付卡在哪一个环节, en: "it shows which stage is holding delivery up"}
    cues: [构建, 流水线, 编译, 持续集成, 打包, 制品, ci, build, pipeline, jenkins]
    known_as: [构建, 流水线, ci, jenkins, build, pipeline, actions]
    read_with: [code, releases]
  - id: code
    name: {zh: 代码仓库动态, en: Repository activity}
    gives: {zh: 它能反映合并请求和评审的真实进度, en: "it shows how merges and reviews are really moving"}
    cues: [代码, 仓库, 重构, 开源, 合并请求, 代码评审, sdk, repository, refactor, open source, pull request]
    known_as: [代码, 仓库, github, gitlab, repository]
    read_with: [builds]
  - id: resources
    name: {zh: 资源与容量监控, en: Resource and capacity metrics}
    gives: {zh: 它能在资源见底之前给出余量和趋势, en: "they show headroom and trend before anything runs out"}
    cues: [容量, 扩容, 配额, 集群, 内存, 磁盘, 负载, 资源, cpu, gpu, cluster, quota, kubernetes, scaling]
    known_as: [容量, 资源, prometheus, grafana, zabbix, alertmanager]
    read_with: [uptime, costs]
  - id: errors
    name: {zh: 线上错误与崩溃上报, en: Error and crash reports}
    gives: {zh: 它能带着堆栈和影响面第一时间报出故障, en: "they report a fault at once, with its stack and its reach"}
    cues: [崩溃, 报错, 错误率, 闪退, 故障, 稳定性, 客户端, crash, error, exception, stability]
    known_as: [崩溃, 错误, 报错, sentry, bugly, crash]
    read_with: [releases, reviews]
  - id: uptime
    name: {zh: 可用性与延迟拨测, en: Uptime and latency probes}
    gives: {zh: 它能从用户一侧确认服务是否可用、是否变慢, en: "they confirm from the user's side whether the service is up and how slow it is"}
    cues: [可用性, 延迟, 超时, 宕机, 网关, 接口, 性能, sla, slo, latency, uptime, outage, api]
    known_as: [拨测, 可用性, uptime, probe, pingdom]
    read_with: [errors, vendors]
  - id: security
    name: {zh: 安全漏洞公告, en: Security advisories}
    gives: {zh: 它能在依赖出现漏洞时尽早提醒, en: "they warn early when a dependency turns out to be vulnerable"}
    cues: [安全, 漏洞, 依赖, 补丁, 渗透, 加密, security, vulnerab, cve, dependenc, patch]
    known_as: [漏洞, 安全, cve, advisor, dependabot]
    read_with: [audit, code]
  - id: audit
    name: {zh: 操作审计日志, en: Audit logs}
    gives: {zh: 它能回答谁在何时改了敏感数据, en: "they say who changed sensitive data, and when"}
    cues: [审计, 权限, 敏感, 薪酬, 隐私, 登录, 账号, audit, permission, payroll, privacy, login]
    known_as: [审计, audit]
    read_with: [regulations]
  - id: data_quality
    name: {zh: 数据校验与对账结果, en: Data checks and reconciliation results}
    gives: {zh: 它能在差异扩散之前发现漏数和错数, en: "they catch missing or wrong records before the gap spreads"}
    cues: [迁移, 迁到, 对账, 核对, 核算, 一致性, 数据质量, 数仓, 报表, 同步, migrat, reconcil, etl, warehouse]
    known_as: [对账, 校验, 数据质量, reconcil]
    read_with: [audit, jobs]
  - id: jobs
    name: {zh: 批处理与定时作业状态, en: Batch and scheduled job status}
    gives: {zh: 它能发现没跑、跑慢或跑错的作业, en: "it shows the jobs that did not run, ran late or went wrong"}
    cues: [批处理, 定时, 调度, 跑批, 离线, 作业, 转码, batch, cron, schedul, airflow]
    known_as: [调度, 跑批, airflow, cron]
    read_with: [data_quality]
  - id: comments
    name: {zh: 社媒评论与弹幕, en: Social comments and live chat}
    gives: {zh: 它能给出观众和用户的原话，以及情绪的拐点, en: "they give the audience's own words, and the moments when the mood turns"}
    cues: [评论, 弹幕, 观众, 舆情, 口碑, 社区, 粉丝, 社媒, comment, audience, social, community, sentiment]
    known_as: [评论, 弹幕, 舆情, 微博, 小红书, comment, twitter, chat]
    read_with: [behaviour]
  - id: media
    name: {zh: 直播回放与内容数据, en: Stream replays and content metrics}
    gives: {zh: 它能把在线人数的起落对到具体的内容片段, en: "they line each rise and fall in viewers up with what was on screen"}
    cues: [直播, 录屏, 视频, 回放, 主播, 播客, stream, video, replay, podcast]
    known_as: [直播, 录屏, 回放, youtube, twitch, 抖音, b站]
    read_with: [comments, behaviour]
  - id: behaviour
    name: {zh: 用户行为与留存数据, en: Usage and retention analytics}
    gives: {zh: 它能定位用户在哪一步离开, en: "they locate the step at which people leave"}
    cues: [留存, 流失, 转化, 漏斗, 埋点, 活跃, 增长, 注册, 实验, retention, churn, funnel, conversion, onboarding, growth]
    known_as: [埋点, 留存, 行为, 神策, analytics, amplitude, mixpanel]
    read_with: [surveys]
  - id: reviews
    name: {zh: 应用商店评价, en: App store reviews}
    gives: {zh: 它能反映新版本在真实用户那里的口碑, en: "they show how each version lands with real users"}
    cues: [应用商店, 评分, 差评, 移动端, app, ios, android, rating, mobile]
    known_as: [应用商店, 评价, app store, google play]
    read_with: [errors]
  - id: surveys
    name: {zh: 问卷与满意度反馈, en: Surveys and satisfaction scores}
    gives: {zh: 它能解释数字背后的原因, en: "they explain the reasons behind the numbers"}
    cues: [问卷, 满意度, 调研, 访谈, 体验, 培训, nps, survey, satisfaction, interview]
    known_as: [问卷, 满意度, nps, survey]
  - id: orders
    name: {zh: 订单与支付事件, en: Order and payment events}
    gives: {zh: 它能直接反映成交、退款和支付失败, en: "they show sales, refunds and failed payments as they happen"}
    cues: [订单, 支付, 退款, 交易, 结算, 下单, 电商, 促销, order, payment, checkout, refund, billing]
    known_as: [订单, 支付, stripe, order, payment]
    read_with: [tickets, supply]
  - id: supply
    name: {zh: 库存与物流状态, en: Stock and shipping status}
    gives: {zh: 它能提前暴露缺货和延误, en: "it shows shortages and delays ahead of time"}
    cues: [库存, 物流, 仓储, 配送, 供应链, 缺货, 采购, inventory, shipping, logistics, stock, delivery]
    known_as: [库存, 物流, inventory, shipping]
    read_with: [orders]
  - id: costs
    name: {zh: 云账单与成本异动, en: Cloud bills and cost anomalies}
    gives: {zh: 它能在月底出账之前发现超支, en: "they catch overspending before the invoice does"}
    cues: [成本, 账单, 预算, 降本, 费用, cost, budget, spend, finops]
    known_as: [账单, 成本, cost, bill]
    read_with: [resources]
  - id: vendors
    name: {zh: 第三方服务状态公告, en: Vendor status pages}
    gives: {zh: 它能分清问题出在自己还是上游, en: "they tell your own faults from those upstream"}
    cues: [第三方, 供应商, 云服务, 上游, 新平台, 外包, vendor, third-party, upstream, saas]
    known_as: [状态页, 平台公告, status page, statuspage, vendor]
  - id: regulations
    name: {zh: 政策与合规更新, en: Policy and compliance updates}
    gives: {zh: 它能让规则变化在生效之前进入排期, en: "they get a change of rules onto the schedule before it takes effect"}
    cues: [合规, 政策, 监管, 法规, 社保, 个税, 税务, 薪酬, complian, regulat, gdpr, tax]
    known_as: [政策, 合规, 法规, regulat]
  - id: market
    name: {zh: 竞品与行业动态, en: Competitor and industry news}
    gives: {zh: 它能提示需要跟进的外部变化, en: "it flags the outside changes worth a response"}
    cues: [竞品, 行业, 市场, 定价, 营销, 品牌, competitor, market, pricing, brand]
    known_as: [竞品, 行业, 新闻, competitor, news]
    read_with: [comments]
