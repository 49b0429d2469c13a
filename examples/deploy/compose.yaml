# Set POSTGRES_PASSWORD and GATEWRIGHT_ADMIN_TOKEN, then: docker compose up
services:
  gatewright:
    build: {context: ../.., dockerfile: examples/deploy/Dockerfile}
    ports: ['127.0.0.1:8484:8484']
    environment:
      GATEWRIGHT_UPSTREAM: https://api.openai.com
      GATEWRIGHT_POLICY: default
      GATEWRIGHT_AUDIT: postgres://gatewright@postgres/gatewright
      GATEWRIGHT_RETENTION: 30d
      GATEWRIGHT_LOG_FORMAT: json
      GATEWRIGHT_ADMIN_TOKEN: ${GATEWRIGHT_ADMIN_TOKEN:?}
      PGPASSWORD: ${POSTGRES_PASSWORD:?}
    depends_on:
      postgres: {condition: service_healthy}
    # Time for open streams to finish.
    stop_grace_period: 2m
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: gatewright
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ['audit:/var/lib/postgresql/data']
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, gatewright]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  audit:
