# Two instances, on ports 2024 and 2025 of this machine's loopback. See docs/serving.md.
name: planact

x-instance: &instance
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    PLANACT_API_KEYS: ${PLANACT_API_KEYS:?set it to NAME:KEY,NAME:KEY}
    PLANACT_DATABASE_URL: postgresql://planact:${DATABASE_PASSWORD:?set it to letters and digits}@postgres/planact
    PLANACT_REDIS_URL: redis://redis
    PLANACT_OLLAMA_HOST: http://host.docker.internal:11434
    PLANACT_BASE_URL: ${PLANACT_BASE_URL:-}
    PLANACT_MODEL: ${PLANACT_MODEL:-}
    PLANACT_PARALLEL_STEPS: ${PLANACT_PARALLEL_STEPS:-}
    OPENAI_API_KEY: ${OPENAI_API_KEY:-}
  extra_hosts: ["host.docker.internal:host-gateway"]
  # Shared, since any instance may take any user's run.
  volumes: ["files:/data"]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  stop_grace_period: 30s
  restart: unless-stopped

services:
  first:
    <<: *instance
    ports: ["127.0.0.1:2024:2024"]

  second:
    <<: *instance
    ports: ["127.0.0.1:2025:2024"]

  postgres:
    image: postgres:18
    environment:
      POSTGRES_USER: planact
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?set it to letters and digits}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "planact"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:8
    command: ["redis-server", "--appendonly", "yes"]
    volumes: ["redis:/data"]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  files:
  postgres:
  redis:
