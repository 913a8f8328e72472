# docs/runbook.md has the procedure for each alert.
groups:
  - name: seckill
    rules:
      - alert: SeckillServiceDown
        expr: >-
          absent(seckill_ready{job="gateway"})
          or absent(seckill_ready{job="inventory-service"})
          or absent(seckill_ready{job="order-service"})
        for: 30s
        labels: {severity: critical}
        annotations: {summary: "No {{ $labels.job }} answers"}

      - alert: SeckillCannotSell
        expr: max(seckill_ready{job="gateway"}) == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: No gateway is ready}

      - alert: SeckillOrdersFail
        expr: >-
          sum(rate(seckill_answers_total{outcome=~"unavailable|internal"}[1m]))
          > 0.01 * sum(rate(seckill_answers_total[1m]))
        for: 30s
        labels: {severity: critical}
        annotations: {summary: Over 1% of the answers to Buy are 500 or 503}

      - alert: SeckillSlowAnswers
        expr: histogram_quantile(0.99, sum by (le) (rate(seckill_answer_seconds_bucket[1m]))) > 1
        for: 1m
        labels: {severity: warning}
        annotations: {summary: One answer to Buy in a hundred takes over a second}

      - alert: SeckillNotRecording
        expr: min(seckill_sales_unrecorded) > 0
        for: 30s
        labels: {severity: warning}
        annotations: {summary: order-service or Postgres does not answer}

      - alert: SeckillBacklogOld
        expr: max(seckill_backlog_age_seconds) > 60
        labels: {severity: critical}
        annotations: {summary: Orders have waited for Postgres for over a minute}

      - alert: SeckillAuditUnbalanced
        expr: sum(increase(seckill_audits_total{result="unbalanced"}[5m])) > 0
        labels: {severity: critical}
        annotations: {summary: An audit found that the engine and Postgres differ}

      - alert: SeckillSaleUnreadable
        expr: min(seckill_sales_unreadable) > 0
        for: 30s
        labels: {severity: critical}
        annotations: {summary: The engine cannot show a sale}

      - alert: SeckillSaleRebuilt
        expr: max(seckill_sales_rebuilt) > 0
        labels: {severity: critical}
        annotations: {summary: A sale was rebuilt from Postgres and may have lost orders}

      - alert: SeckillLockUnsteady
        expr: sum(increase(seckill_lock_handovers_total[1m])) > 10
        for: 2m
        labels: {severity: warning}
        annotations: {summary: The locks of sales keep changing hands}
