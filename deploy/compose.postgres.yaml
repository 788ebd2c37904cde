# Two Bivouac servers on one PostgreSQL, behind Caddy. From this folder, with a password of letters and digits:
#   DOMAIN=games.example.org POSTGRES_PASSWORD=… docker compose -f compose.postgres.yaml up -d --build
# For another server, add a service like `two` and name it in UPSTREAM.
name: bivouac-postgres

services:
  one: &server
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    depends_on:
      postgres: { condition: service_healthy }
    environment:
      BIVOUAC_DB: postgresql://bivouac@postgres/bivouac
      # PostgreSQL needs backups of its own.
      BIVOUAC_BACKUP_DIR: ""
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
      BIVOUAC_PUBLIC_URL: https://${DOMAIN:?set DOMAIN to the name that players open}
      # No port of this service is published, so only Caddy reaches it from these ranges.
      BIVOUAC_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - ./scenarios:/etc/bivouac/scenarios:ro
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  two: *server

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: bivouac
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      # Over TCP, which the image's first start does not open until it is ready.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, bivouac]
      interval: 2s
      retries: 30
    volumes:
      - games:/var/lib/postgresql/data

  caddy:
    extends: { file: compose.yaml, service: caddy }
    environment:
      UPSTREAM: one:8080 two:8080
      HEALTH_CHECK: health_uri /readyz

volumes:
  games:
  certificates:
