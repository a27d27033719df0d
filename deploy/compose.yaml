# docs/operators/production.md says how to start this. POSTGRES_PASSWORD goes into a URL, so use only letters and digits.
name: planetwars

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    DATABASE_URL: postgres://planetwars:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/planetwars
    REDIS_URL: redis://redis:6379/0
  volumes: ["home:/data"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
  init: true
  restart: unless-stopped
  stop_grace_period: 30s

services:
  web:
    <<: *site
    command: web --host 0.0.0.0
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 60s

  worker:
    <<: *site
    command: worker --queue default

  background:
    <<: *site
    command: worker --queue background --processes 2
    cpu_shares: 256

  scheduler:
    <<: *site
    command: scheduler

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: planetwars
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, planetwars]
      interval: 3s
      retries: 20
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # It holds nothing that the database cannot restore.
    restart: unless-stopped

volumes:
  home:
  postgres:
