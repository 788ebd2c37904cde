# Bivouac behind Caddy, which gets and renews the certificate. From this folder:
#   DOMAIN=games.example.org docker compose up -d --build
name: bivouac

services:
  bivouac:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    environment:
      BIVOUAC_PUBLIC_URL: https://${DOMAIN:?set DOMAIN to the name that players open}
      # No port of this service is published, so only Caddy reaches it from these ranges.
      BIVOUAC_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - games:/data
      - backups:/backups
      - ./scenarios:/etc/bivouac/scenarios:ro
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: bivouac:8080
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  games:
  backups:
  certificates:
