# Needs two secrets, in the environment or in .env. See docs/operations.md.
name: astrogate

x-confined: &confined
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  logging:
    driver: local

x-astrogate: &astrogate
  <<: *confined
  build: .
  # Not a tmpfs, since large exports are put together here.
  volumes: [/tmp]
  networks: [default, store]
  depends_on:
    redis:
      condition: service_healthy

x-environment: &environment
  REDIS_URL: redis://redis:6379/0
  REDIS_PASSWORD: ${REDIS_PASSWORD:?Set it to a long random text}
  ASTROGATE_QUOTA_BYTES: ${ASTROGATE_QUOTA_BYTES:-}
  ASTROGATE_WEBHOOK_ALLOW: ${ASTROGATE_WEBHOOK_ALLOW:-}
  ASTROGATE_LOG_LEVEL: ${ASTROGATE_LOG_LEVEL:-}

x-probe: &probe
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 60s

services:
  api:
    <<: *astrogate
    # The metrics port is not published: only containers on this network can reach it.
    command: [api, --host, 0.0.0.0, --port, "8420", --processes, "2", --metrics-port, "8421"]
    environment:
      <<: *environment
      ASTROGATE_ADMIN_TOKEN: ${ASTROGATE_ADMIN_TOKEN:?Set it to a long random text}
      ASTROGATE_RATE_LIMIT: ${ASTROGATE_RATE_LIMIT:-}
      ASTROGATE_KEEP_ALIVE_SECONDS: ${ASTROGATE_KEEP_ALIVE_SECONDS:-}
    ports: ["${PUBLISH_ON:-127.0.0.1:8420}:8420"]
    healthcheck:
      <<: *probe
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8420/readyz')"]

  worker:
    <<: *astrogate
    command: [worker]
    environment:
      <<: *environment
      ASTROGATE_PROBE_PORT: "8421"
    healthcheck:
      <<: *probe
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8421/readyz')"]

  # Only with COMPOSE_PROFILES=discord. See docs/discord.md.
  discord:
    <<: *astrogate
    profiles: [discord]
    command: [discord]
    environment:
      <<: *environment
      ASTROGATE_DISCORD_TOKEN: ${ASTROGATE_DISCORD_TOKEN:-}
      ASTROGATE_URL: http://api:8420
      ASTROGATE_PROBE_PORT: "8421"
    healthcheck:
      <<: *probe
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8421/readyz')"]

  redis:
    <<: *confined
    image: redis:7.2-alpine
    user: redis
    command:
      - redis-server
      - --port
      - "6379"
      - --dir
      - /data
      - --requirepass
      - ${REDIS_PASSWORD:?Set it to a long random text}
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --maxmemory
      - ${REDIS_MAXMEMORY:-1gb}
      - --maxmemory-policy
      - noeviction
      - --repl-diskless-sync-delay
      - "0"
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?Set it to a long random text}
    volumes: ["redis:/data"]
    networks: [store]
    healthcheck:
      <<: *probe
      interval: 2s
      test: [CMD-SHELL, "redis-cli -p 6379 ping | grep -q PONG"]

networks:
  store:
    internal: true

volumes:
  redis:
