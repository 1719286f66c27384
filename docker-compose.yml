# PostgreSQL and Redis on loopback, for running Pitbook on real servers: see docs/operations.md.
services:
  postgres:
    image: postgres:18
    environment:
      POSTGRES_DB: pitbook
      POSTGRES_USER: pitbook
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      test: ["CMD", "pg_isready", "-U", "pitbook"]
      interval: 5s

  redis:
    image: redis:8
    # Nothing to keep: unscored answers are in the database, and get queued again.
    command: ["redis-server", "--save", ""]
    ports: ["127.0.0.1:6379:6379"]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  postgres:
