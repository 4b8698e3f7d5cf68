# A production site on one machine. docs/running/docker.md has the steps.
name: ringside

x-ringside: &ringside
  image: ringside:local
  # The image is built here, and must never be fetched by that name.
  pull_policy: never
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    RINGSIDE_URL: https://${SITE_NAME:?Set SITE_NAME in .env}
    DATABASE_URL: postgres://ringside@postgresql/ringside
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    CELERY_BROKER_URL: redis://redis:6379/0
    # Docker gives Caddy an address in one of these. The site's own port is not published.
    TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  volumes:
    - home:/var/lib/ringside
  logging: &logging
    driver: local

x-worker: &worker
  <<: *ringside
  # The web service migrates the database before it is healthy.
  depends_on:
    web:
      condition: service_healthy
  # A worker finishes the task that it has begun.
  stop_grace_period: 90s

services:
  web:
    <<: *ringside
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile
      args:
        FONTS: ${FONTS:-fonts-noto-core}
    command: serve --host 0.0.0.0 --processes ${WEB_PROCESSES:-2}
    ulimits:
      nofile: 16384
    depends_on:
      postgresql:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      # A big site's upgrade takes minutes.
      start_period: 30m

  bouts:
    <<: *worker
    command: worker bouts

  background:
    <<: *worker
    command: worker background

  beat:
    <<: *worker
    command: beat

  postgresql:
    image: postgres:15-bookworm
    restart: unless-stopped
    command: postgres -c default_toast_compression=lz4
    environment:
      POSTGRES_USER: ringside
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    shm_size: 256mb
    healthcheck:
      # By TCP, since a new server listens on its socket alone while it sets itself up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ringside]
      interval: 5s
      start_period: 1m
    logging: *logging

  redis:
    image: redis:7.2-bookworm
    restart: unless-stopped
    # A sweep covers any lost message, so nothing is saved.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    logging: *logging

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      SITE_NAME: ${SITE_NAME}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ulimits:
      nofile: 65536
    logging: *logging

volumes:
  home:
  database:
  certificates:
