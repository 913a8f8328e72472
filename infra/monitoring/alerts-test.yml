# promtool test rules alerts-test.yml
rule_files: [prometheus/alerts.yml]
evaluation_interval: 10s

tests:
  - name: a rush in which most shoppers lose raises nothing
    interval: 10s
    input_series:
      - {series: 'seckill_ready{job="gateway", instance="a"}', values: 1x30}
      - {series: 'seckill_ready{job="gateway", instance="b"}', values: 0x30}
      - {series: 'seckill_ready{job="inventory-service"}', values: 1x30}
      - {series: 'seckill_ready{job="order-service"}', values: 1x30}
      - {series: 'seckill_answers_total{outcome="sold-out"}', values: 0+100000x30}
      - {series: 'seckill_answers_total{outcome="unavailable"}', values: 0+100x30}
      - {series: 'seckill_answer_seconds_bucket{le="0.524288"}', values: 0+1000x30}
      - {series: 'seckill_answer_seconds_bucket{le="+Inf"}', values: 0+1000x30}
      - {series: seckill_sales_unrecorded, values: 0x30}
      - {series: seckill_backlog_age_seconds, values: 5x30}
      - {series: 'seckill_audits_total{result="balanced"}', values: 0+1x30}
      - {series: 'seckill_audits_total{result="unbalanced"}', values: 0x30}
      - {series: seckill_sales_unreadable, values: 0x30}
      - {series: seckill_sales_rebuilt, values: 0x30}
      - {series: seckill_lock_handovers_total, values: 0 1x29}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 5m, exp_samples: []}

  - name: each fault raises its alert
    interval: 10s
    input_series:
      - {series: 'seckill_ready{job="gateway"}', values: 0x30}
      - {series: 'seckill_ready{job="inventory-service"}', values: 1x30}
      - {series: 'seckill_answers_total{outcome="ordered"}', values: 0+1000x30}
      - {series: 'seckill_answers_total{outcome="unavailable"}', values: 0+20x30}
      - {series: 'seckill_answer_seconds_bucket{le="1.048576"}', values: 0+900x30}
      - {series: 'seckill_answer_seconds_bucket{le="2.097152"}', values: 0+1000x30}
      - {series: 'seckill_answer_seconds_bucket{le="+Inf"}', values: 0+1000x30}
      - {series: seckill_sales_unrecorded, values: 1x30}
      - {series: seckill_backlog_age_seconds, values: 0+10x30}
      - {series: 'seckill_audits_total{result="unbalanced"}', values: 0x20 1x9}
      - {series: seckill_sales_unreadable, values: 1x30}
      - {series: seckill_sales_rebuilt, values: 1x30}
      - {series: seckill_lock_handovers_total, values: 0+5x30}
    promql_expr_test:
      - expr: sum by (alertname, job) (ALERTS{alertstate="firing"})
        eval_time: 5m
        exp_samples:
          - {labels: '{alertname="SeckillServiceDown", job="order-service"}', value: 1}
          - {labels: '{alertname="SeckillCannotSell"}', value: 1}
          - {labels: '{alertname="SeckillOrdersFail"}', value: 1}
          - {labels: '{alertname="SeckillSlowAnswers"}', value: 1}
          - {labels: '{alertname="SeckillNotRecording"}', value: 1}
          - {labels: '{alertname="SeckillBacklogOld"}', value: 1}
          - {labels: '{alertname="SeckillAuditUnbalanced"}', value: 1}
          - {labels: '{alertname="SeckillSaleUnreadable"}', value: 1}
          - {labels: '{alertname="SeckillSaleRebuilt"}', value: 1}
          - {labels: '{alertname="SeckillLockUnsteady"}', value: 1}
