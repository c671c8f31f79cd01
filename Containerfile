# docs/deploying.md says how to build and run this.
FROM docker.io/library/debian:trixie-slim AS base
# PostgreSQL's client is for `backup` and `restore`. It must be no older than the server in compose.yaml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*

FROM base AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3-venv \
    && python3 -m venv /opt/uv \
    && /opt/uv/bin/pip install uv
COPY . /source
ENV UV_PROJECT_ENVIRONMENT=/opt/nomicsite
RUN /opt/uv/bin/uv sync --project /source --python /usr/bin/python3 --locked --no-dev --no-editable --no-cache

FROM base
RUN groupadd --gid 10001 nomicsite \
    && useradd --uid 10001 --gid 10001 --home-dir /data --no-create-home nomicsite \
    && install -d -o nomicsite -g nomicsite -m 700 /data
COPY --from=build /opt/nomicsite /opt/nomicsite
ENV PATH=/opt/nomicsite/bin:/usr/bin:/bin LANG=C.UTF-8 NOMICSITE_DATA_DIR=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# The first start, and the first after an upgrade, migrate before they answer.
HEALTHCHECK --interval=30s --timeout=10s --start-period=5m CMD ["python", "-m", "nomicsite.server.health_check", "8000"]
ENTRYPOINT ["nomicsite"]
CMD ["serve", "--bind", "0.0.0.0:8000"]
