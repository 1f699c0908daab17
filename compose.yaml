services:
  passgo:
    build: .
    command: ["passgo", "serve", "--host", "0.0.0.0", "--workers", "2"]
    ports: ["${PORT:-8000}:8000"]
    environment:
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
