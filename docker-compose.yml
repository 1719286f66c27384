# See docs/deployment.md. Both passwords go into a URL, so use letters and digits.
x-environment: &environment
  DATABASE_URL: &application postgres://pitbook_app:${APP_PASSWORD:?choose a password for the application's role}@postgres/pitbook
  REDIS_URL: redis://redis/0
  PITBOOK_HOSTS: ${PITBOOK_HOSTS:-}
  PITBOOK_TIME_ZONE: ${PITBOOK_TIME_ZONE:?name the casino's time zone, such as America/Los_Angeles}
  PITBOOK_LOG_FORMAT: json
  # With no value here, these come from .env if they are set there.
  PITBOOK_HTTPS:
  PITBOOK_GAMING_DAY_STARTS:
  PITBOOK_SHIFTS:

x-pitbook: &pitbook
  build: .
  environment: *environment
  volumes: ["data:/data", "checkpoints:/checkpoints"]
  restart: unless-stopped
  cap_drop: [ALL]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  postgres:
    image: postgres:18
    environment:
      POSTGRES_DB: pitbook
      POSTGRES_USER: pitbook
      POSTGRES_PASSWORD: ${OWNER_PASSWORD:?choose a password for the database's owner}
    volumes: ["postgres:/var/lib/postgresql"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, pitbook]
      interval: 5s

  redis:
    image: redis:8
    # Nothing to keep: all work is in the database, and gets queued again.
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  # The only one with the owner's password. It also makes the role that the others use.
  migrate:
    <<: *pitbook
    command: [pitbook, migrate, --no-input]
    environment:
      <<: *environment
      DATABASE_URL: postgres://pitbook:${OWNER_PASSWORD}@postgres/pitbook
      PITBOOK_APP_DATABASE_URL: *application
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *pitbook
    command: [pitbook, serve, --site-only, --host, 0.0.0.0, --port, "8000"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health/database/')"]

  worker:
    <<: *pitbook
    command: [celery, -A, casino, worker, -Q, "scoring,seals", -c, "2", -l, info]
    healthcheck: &signing
      # A fresh checkpoint shows that the schedule, Redis and this worker all did their part.
      test: [CMD-SHELL, 'test -n "$$(find $$PITBOOK_CHECKPOINT_DIR/latest.json -mmin -5)"']
      start_period: 90s

  audit-worker:
    <<: *pitbook
    command: [celery, -A, casino, worker, -Q, audits, -c, "2", --prefetch-multiplier, "1", -l, info]
    healthcheck:
      test: [CMD, python, -c, "import os, redis; redis.from_url(os.environ['REDIS_URL']).ping()"]

  schedule:
    <<: *pitbook
    command: [celery, -A, casino, beat, -l, info]
    healthcheck: *signing

volumes:
  postgres:
  data:
  checkpoints:
