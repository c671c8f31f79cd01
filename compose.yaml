# The site, PostgreSQL, and Caddy for HTTPS. docs/deploying.md says what to put in .env.
name: nomicsite

services:
  site:
    build:
      context: .
      dockerfile: Containerfile
    env_file: .env
    environment:
      NOMICSITE_URL: https://${NOMICSITE_DOMAIN:?set it in .env to the name of the site, such as nomic.example.org}
      # The engine chooses Caddy's address from these. The site publishes no port, so nothing outside can claim one.
      NOMICSITE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      DATABASE_URL: postgres://nomicsite@database/nomicsite
      # Apart from the URL, in which some characters would have to be escaped.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env to a long random password}
    volumes:
      - site:/data
    networks: [front, back]
    depends_on:
      database:
        condition: service_healthy
    init: true
    # The site gives its own processes 15 seconds to finish.
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  database:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: nomicsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env to a long random password}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C.UTF-8
    volumes:
      - database:/var/lib/postgresql/data
    networks: [back]
    healthcheck:
      # By TCP, since the server that makes a new database listens only on a socket, and then stops.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=nomicsite]
      interval: 5s
      start_period: 2m
    restart: unless-stopped

  proxy:
    image: docker.io/library/caddy:2
    environment:
      NOMICSITE_DOMAIN: ${NOMICSITE_DOMAIN:?set it in .env to the name of the site, such as nomic.example.org}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data
    networks: [front]
    restart: unless-stopped

networks:
  front:
  back:
    internal: true

volumes:
  site:
  database:
  certificates:
