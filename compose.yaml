services:
  passgo: &passgo
    build: .
    command: ["passgo", "serve", "--host", "0.0.0.0", "--workers", "2"]
    ports: ["${PORT:-8000}:8000"]
    environment: &settings
      REDIS_URL: redis://redis:6379
      # These are passed on from your shell, or from a file named .env.
      PASSGO_ALLOW_DATA_LOSS: ${PASSGO_ALLOW_DATA_LOSS:-}
      PASSGO_API_KEYS: ${PASSGO_API_KEYS:-}
      PASSGO_APPS: ${PASSGO_APPS:-}
      PASSGO_KEEP_DAYS: ${PASSGO_KEEP_DAYS:-}
      PASSGO_KEEPALIVE_SECONDS: ${PASSGO_KEEPALIVE_SECONDS:-}
      PASSGO_LOCALES: ${PASSGO_LOCALES:-}
      PASSGO_MAX_STREAMS: ${PASSGO_MAX_STREAMS:-}
      PASSGO_METRICS_KEY: ${PASSGO_METRICS_KEY:-}
      PASSGO_RATE_LIMITS: ${PASSGO_RATE_LIMITS:-}
      PASSGO_RULESETS: ${PASSGO_RULESETS:-}
      PASSGO_TRUSTED_PROXIES: ${PASSGO_TRUSTED_PROXIES:-}
    depends_on:
      redis:
        condition: service_healthy
    stop_grace_period: 25s
    restart: unless-stopped

  # For a public server: PASSGO_HOST=games.example.com docker compose up -d caddy
  caddy:
    profiles: [public]
    image: caddy:2-alpine
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      PASSGO_HOST: ${PASSGO_HOST:-localhost}
      PASSGO_ALSO_COMPRESS: text/*
      PASSGO_UPSTREAM: passgo-behind-caddy:8000
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on: [passgo-behind-caddy]
    restart: unless-stopped

  # It has no port of its own, so whatever reaches it from a private address is Caddy.
  passgo-behind-caddy:
    <<: *passgo
    profiles: [public]
    ports: []
    environment:
      <<: *settings
      PASSGO_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

  redis:
    image: redis:7.4-alpine
    command: >-
      redis-server --appendonly yes --appendfsync always
      --maxmemory ${REDIS_MAXMEMORY:-1gb} --maxmemory-policy noeviction
    volumes: ["games:/data"]
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  games:
  certificates:
