# Runs REPLICAS of each service, with HAProxy on the public port. It needs Compose 2.24 or later.
x-replicas: &replicas
  replicas: ${REPLICAS:-2}

services:
  proxy:
    image: haproxy:3.0.11-alpine
    user: haproxy
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local
    ports: ["${SHOP_BIND:-127.0.0.1}:${SHOP_PORT:-8080}:8080"]
    mem_limit: 1g
    ulimits:
      nofile: 131072
    volumes: ["./infra/compose/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:8080/q/health/ready"]
      interval: 5s
      start_period: 1m
    depends_on:
      gateway: {condition: service_healthy}

  gateway:
    deploy: *replicas
    ports: !reset []
    environment:
      SECKILL_INVENTORY_SERVICE: dns:inventory-service:8081
      SECKILL_ORDER_SERVICE: dns:order-service:8082
      # Docker's networks. External traffic enters only through the proxy.
      SECKILL_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      # Long enough for the proxy to detect the shutdown.
      QUARKUS_SHUTDOWN_DELAY: 7S

  inventory-service:
    deploy: *replicas
    environment:
      # Quarkus substitutes the container's host name.
      SECKILL_ADVERTISED_ADDRESS: $${HOSTNAME}:8081
      SECKILL_ORDER_SERVICE: dns:order-service:8082

  order-service:
    deploy: *replicas
