global:
  scrape_interval: 5s
  scrape_timeout: 5s
  evaluation_interval: 5s

rule_files: [alerts.yml]

# In the compose stack, a service's name resolves to one address per replica.
scrape_configs:
  - job_name: gateway
    metrics_path: /q/metrics
    dns_sd_configs:
      - {names: [gateway], type: A, port: 9464, refresh_interval: 5s}
  - job_name: inventory-service
    metrics_path: /q/metrics
    dns_sd_configs:
      - {names: [inventory-service], type: A, port: 9464, refresh_interval: 5s}
  - job_name: order-service
    metrics_path: /q/metrics
    dns_sd_configs:
      - {names: [order-service], type: A, port: 9464, refresh_interval: 5s}
