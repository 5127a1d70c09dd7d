# Example Prometheus rules, for a scrape job named larkgate. Every instance
# reports the same queues and quota, so those are taken with max, not sum.
groups:
  - name: larkgate
    rules:
      - alert: LarkgateDown
        expr: up{job="larkgate"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
      - alert: LarkgateDatabaseDown
        expr: larkgate_database_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot reach its database, and acknowledges nothing."
      - alert: LarkgateDatabaseNotWritable
        expr: larkgate_database_writable == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot write to its database, which may be full or read-only, and refuses events."
      - alert: LarkgateWritesRefused
        expr: increase(larkgate_database_writes_refused_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "The database refused writes of {{ $labels.instance }}. Its disk may be nearly full."
      - alert: LarkgateClockIsWrong
        expr: abs(larkgate_clock_ahead_seconds) > 5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The clock of {{ $labels.instance }} is {{ $value | humanizeDuration }} off Feishu's, so reminders come early or late."
      - alert: LarkgateRepliesAreLate
        expr: max by (queue) (larkgate_queue_age_seconds{queue=~"inbox|plans|events|outbox"}) > 60
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "A job has waited over a minute in the {{ $labels.queue }} queue. Look for 'job failed' in the log."
      - alert: LarkgateJobsAreFailing
        expr: sum by (queue) (rate(larkgate_retries_total[5m])) > 0.2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Jobs of the {{ $labels.queue }} queue keep failing."
      - alert: LarkgateJobSetAside
        expr: max by (queue) (delta(larkgate_dead_letters[30m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "A job of the {{ $labels.queue }} queue was set aside. The console shows why."
      - alert: LarkgateQuotaNearlySpent
        expr: max(larkgate_quota_used / larkgate_quota_limit) >= 0.8
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of this month's Feishu calls are spent. Streaming and polling have stopped."
      - alert: LarkgateModelSpend
        expr: sum(increase(larkgate_model_tokens_total[1h])) > 2e6
        labels: {severity: info}
        annotations:
          summary: "The model used {{ $value | humanize }} tokens in the last hour."
