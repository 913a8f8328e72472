# docker compose up: the shop on http://127.0.0.1:8080, and Grafana on http://127.0.0.1:3000.
# A variable with no value here comes from your shell or from .env. See docs/deployment.md.

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-seckill: &seckill
  <<: *confined
  image: seckill:local
  pull_policy: never
  user: "10001"
  read_only: true
  # Netty unpacks its native library here.
  tmpfs: ["/tmp:exec,mode=1777"]
  mem_limit: ${SERVICE_MEMORY:-1g}
  stop_grace_period: 20s

x-probe: &probe
  interval: 5s
  timeout: 5s
  retries: 3
  start_period: 3m

x-service: &service
  QUARKUS_HTTP_HOST: 0.0.0.0
  QUARKUS_LOG_CONSOLE_JSON_ENABLED: ${QUARKUS_LOG_CONSOLE_JSON_ENABLED:-true}
  QUARKUS_LOG_LEVEL:
  QUARKUS_REDIS_HOSTS: redis://engine:6379
  QUARKUS_REDIS_PASSWORD_FILE: /secrets/engine/password
  SECKILL_SERVICE_SECRET_FILE: /secrets/services/secret
  SECKILL_METRICS_HOST: 0.0.0.0
  SECKILL_METRICS_PORT: "9464"
  SECKILL_JAVA_OPTS:
  SECKILL_LOG_REQUESTS:
  SECKILL_SERVICE_SECRET:
  SECKILL_WAIT_FOR_REPLICAS:

x-database: &database
  QUARKUS_DATASOURCE_JDBC_URL: jdbc:postgresql://postgres:5432/seckill
  QUARKUS_DATASOURCE_USERNAME: seckill
  QUARKUS_DATASOURCE_PASSWORD_FILE: /secrets/postgres/password

x-behind-the-gateway: &behind-the-gateway
  <<: *seckill
  volumes:
    - engine-secrets:/secrets/engine:ro
    - postgres-secrets:/secrets/postgres:ro
    - services-secrets:/secrets/services:ro
  depends_on:
    engine: {condition: service_healthy}
    postgres: {condition: service_healthy}

services:
  secrets:
    <<: *seckill
    build:
      context: .
      dockerfile: infra/Dockerfile
    pull_policy: build
    restart: "no"
    command: [sh, /make-secrets, /secrets/engine, /secrets/postgres, /secrets/services, /secrets/gateway, /secrets/grafana]
    volumes:
      - ./infra/compose/make-secrets:/make-secrets:ro
      - engine-secrets:/secrets/engine
      - postgres-secrets:/secrets/postgres
      - services-secrets:/secrets/services
      - gateway-secrets:/secrets/gateway
      - grafana-secrets:/secrets/grafana

  engine:
    <<: *seckill
    command: [seckill-service, engine, --bind, 0.0.0.0, --dir, /data]
    environment:
      SECKILL_ENGINE_PASSWORD_FILE: /secrets/engine/password
    mem_limit: ${ENGINE_MEMORY:-3g}
    volumes:
      - engine:/data
      - engine-secrets:/secrets/engine:ro
    healthcheck:
      <<: *probe
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/6379"]
    depends_on: &after-secrets
      secrets: {condition: service_completed_successfully}

  postgres:
    <<: *confined
    image: postgres:17.5-bookworm
    user: postgres
    # Enough for the connection pools of 16 replicas of two services.
    # An error's details quote the row, which may hold personal data.
    command: [postgres, -c, max_connections=520, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_DB: seckill
      POSTGRES_USER: seckill
      POSTGRES_PASSWORD_FILE: /secrets/postgres/password
      POSTGRES_INITDB_ARGS: --data-checksums --encoding=UTF8 --locale=C
    mem_limit: 1g
    shm_size: 256m
    volumes:
      - postgres:/var/lib/postgresql/data
      - postgres-secrets:/secrets/postgres:ro
    healthcheck:
      <<: *probe
      test: [CMD, pg_isready, --host=127.0.0.1, --username=seckill]
    depends_on: *after-secrets

  order-service:
    <<: *behind-the-gateway
    command: [seckill-service, order-service]
    environment:
      <<: [*service, *database]
      SECKILL_TIME_ZONE:
      SECKILL_WEBHOOK_ALLOWED_NETWORKS:
    healthcheck:
      <<: *probe
      test: [CMD, curl, -fsS, "http://127.0.0.1:8082/q/health/ready"]

  inventory-service:
    <<: *behind-the-gateway
    command: [seckill-service, inventory-service]
    environment:
      <<: [*service, *database]
      SECKILL_ADVERTISED_ADDRESS: inventory-service:8081
      SECKILL_ORDER_SERVICE: order-service:8082
      SECKILL_ALLOW_LOSSY_STORE:
      SECKILL_MAX_BACKLOG:
    healthcheck:
      <<: *probe
      test: [CMD, curl, -fsS, "http://127.0.0.1:8081/q/health/ready"]

  gateway:
    <<: *seckill
    command: [seckill-service, gateway]
    environment:
      <<: *service
      SECKILL_INVENTORY_SERVICE: inventory-service:8081
      SECKILL_ORDER_SERVICE: order-service:8082
      SECKILL_ADMIN_TOKEN_FILE: /secrets/gateway/admin-token
      SECKILL_PAYMENT_SECRET_FILE: /secrets/gateway/payment-secret
      SECKILL_TOKEN_SECRET_FILE: /secrets/gateway/token-secret
      SECKILL_PUBLIC_URL:
      SECKILL_ADMIN_TOKEN:
      SECKILL_PAYMENT_SECRET:
      SECKILL_TOKEN_SECRET:
      SECKILL_ACCOUNTS:
      SECKILL_ADDRESS_RATE:
      SECKILL_MAX_STREAMS:
      SECKILL_OIDC_AUDIENCE:
      SECKILL_OIDC_ISSUER:
      SECKILL_OIDC_KEYS_URL:
      SECKILL_SHOP_COLOR:
      SECKILL_SHOP_LOGO:
      SECKILL_SHOP_NAME:
      SECKILL_SHOPPER_RATE:
      SECKILL_SIGN_INS_PER_MINUTE:
      SECKILL_TRUSTED_PROXIES:
      SECKILL_WARM_UP_SECONDS:
      QUARKUS_MAILER_FROM:
      QUARKUS_MAILER_HOST:
      QUARKUS_MAILER_PASSWORD:
      QUARKUS_MAILER_PORT:
      QUARKUS_MAILER_START_TLS:
      QUARKUS_MAILER_TLS:
      QUARKUS_MAILER_USERNAME:
    ports: ["${SHOP_BIND:-127.0.0.1}:${SHOP_PORT:-8080}:8080"]
    ulimits:
      nofile: 131072
    volumes:
      - engine-secrets:/secrets/engine:ro
      - services-secrets:/secrets/services:ro
      - gateway-secrets:/secrets/gateway:ro
    healthcheck:
      <<: *probe
      test: [CMD, curl, -fsS, "http://127.0.0.1:8080/q/health/ready"]
    depends_on:
      inventory-service: {condition: service_healthy}
      order-service: {condition: service_healthy}

  prometheus:
    <<: *confined
    image: prom/prometheus:v3.4.2
    user: nobody
    mem_limit: 512m
    volumes:
      - prometheus:/prometheus
      - ./infra/monitoring/prometheus:/etc/prometheus:ro
    healthcheck:
      <<: *probe
      test: [CMD, wget, -qO-, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *confined
    image: grafana/grafana:12.0.2
    user: "472"
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /secrets/grafana/password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/seckill.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    mem_limit: 512m
    volumes:
      - grafana:/var/lib/grafana
      - grafana-secrets:/secrets/grafana:ro
      - ./infra/monitoring/grafana/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./infra/monitoring/grafana/datasources:/etc/grafana/provisioning/datasources:ro
    healthcheck:
      <<: *probe
      test: [CMD, wget, -qO-, "http://127.0.0.1:3000/api/health"]
    depends_on: *after-secrets

volumes:
  engine:
  postgres:
  prometheus:
  grafana:
  engine-secrets:
  postgres-secrets:
  services-secrets:
  gateway-secrets:
  grafana-secrets:
