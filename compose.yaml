services:
  passgo:
    build: .
    command: ["passgo", "serve", "--host", "0.0.0.0", "--workers", "2"]
    ports: ["8000:8000"]
    environment:
      REDIS_URL: redis://redis:6379
      PASSGO_API_KEYS: ${PASSGO_API_KEYS:-}
    depends_on:
      redis:
        condition: service_healthy
    stop_grace_period: 25s
    restart: unless-stopped

  redis:
    image: redis:7.4-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes: ["games:/data"]
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  games:
