apiVersion: 1
providers:
  - name: Seckill
    type: file
    options:
      path: /etc/grafana/provisioning/dashboards
