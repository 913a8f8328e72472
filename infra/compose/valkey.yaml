# Runs Valkey in place of our engine, under the same name and on a volume of its own.
services:
  engine:
    image: valkey/valkey:8.1.2-bookworm
    pull_policy: missing
    user: valkey
    # Without maxmemory it would be killed at the container's limit, and again at each start.
    command:
      - sh
      - -ec
      - |
        echo "requirepass $$(cat /secrets/engine/password)" >/tmp/valkey.conf
        exec valkey-server /tmp/valkey.conf --appendonly yes --appendfsync always --save '' \
          --maxmemory ${VALKEY_MAXMEMORY:-1500mb}
    volumes: ["valkey:/data"]

volumes:
  valkey:
