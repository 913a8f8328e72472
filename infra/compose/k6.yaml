# Runs a k6 scenario on demand: docker compose … run --rm k6 spike.js
services:
  k6:
    image: grafana/k6:1.1.0
    profiles: [load]
    user: "12345"
    restart: "no"
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local
    entrypoint:
      - sh
      - -ec
      - |
        export SECKILL_ADMIN_TOKEN=$${SECKILL_ADMIN_TOKEN:-$$(cat /secrets/gateway/admin-token)}
        export SECKILL_PAYMENT_SECRET=$${SECKILL_PAYMENT_SECRET:-$$(cat /secrets/gateway/payment-secret)}
        exec k6 run --no-usage-report "$$@"
      - k6
    command: [spike.js]
    working_dir: /scenarios
    environment:
      SECKILL_URL: http://gateway:8080
      SECKILL_ADMIN_TOKEN:
      SECKILL_PAYMENT_SECRET:
    mem_limit: 2g
    volumes:
      - ./load-tests/k6:/scenarios:ro
      - gateway-secrets:/secrets/gateway:ro
    depends_on:
      gateway: {condition: service_healthy}

  gateway:
    environment:
      # All of the load comes from one address.
      SECKILL_ADDRESS_RATE: "1000000"
