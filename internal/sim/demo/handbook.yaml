# What the demo's agent knows. All of it is fictional. The first entry with a word of the question answers it.
- words: [信用卡]
  source: 支付手册 · 3.2 信用卡（虚构）
  answer: |
    信用卡退款要 **7 到 15 个工作日**，由发卡行入账。

    > 已出账单的，退款会抵扣下一期。

    超过 15 个工作日，请带上 `refund_id` 找支付值班。
- words: [退款, 到账]
  source: 支付手册 · 3.1 退款时效（虚构）
  answer: |
    **结论：**退款原路退回，多数在 3 个工作日内到账。

    | 渠道 | 到账时间 | 手续费 |
    |---|---|---|
    | 余额 | 即时 | 无 |
    | 借记卡 | 1–3 个工作日 | 无 |
    | 信用卡 | 视发卡行 | 不退 |

    ### 查进度

    1. 在订单页复制 `refund_id`
    2. 运行下面的命令，或打开[退款后台](https://pay.example.com/refunds)

    ```sh
    payctl refund status --id R20261223001 --format table
    ```
- words: [卡住, 阻塞, 配额]
  source: 研发手册 · 5 处理阻塞（虚构）
  answer: |
    手册对阻塞的任务有两条要求：

    - 阻塞超过两天，优先级提到 **P0**
    - 每天在站会上同步一次，直到解除
- words: [credit]
  source: Payments handbook · 3.2 Credit cards (fictional)
  answer: |
    A credit card refund takes **7 to 15 working days**, and the issuing bank posts it.

    > If the statement has gone out, the refund is set against the next one.

    After 15 working days, take the `refund_id` to whoever is on call for payments.
- words: [refund]
  source: Payments handbook · 3.1 Refund times (fictional)
  answer: |
    **In short:** a refund goes back the way it was paid, most within 3 working days.

    | Paid by | Arrives | Fee |
    |---|---|---|
    | Balance | at once | none |
    | Debit card | in 1–3 working days | none |
    | Credit card | as the bank decides | not returned |

    ### Checking on one

    1. Copy the `refund_id` from the order's page
    2. Run this, or open the [refunds page](https://pay.example.com/refunds)

    ```sh
    payctl refund status --id R20261223001 --format table
    ```
- words: [blocked, stuck, quota]
  source: Engineering handbook · 5 Blocked tasks (fictional)
  answer: |
    The handbook asks two things for a blocked task:

    - After two days, raise it to **P0**
    - Bring it up at each stand-up until it moves
