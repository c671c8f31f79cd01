"""A site of a benchmark's own, and its server on loopback."""

import contextlib
import http.client
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import django
import psycopg

PATIENCE_SECONDS = 120


@contextlib.contextmanager
def database(name: str) -> Iterator[str]:
    """The address of a new database on DATABASE_URL's server, which is dropped afterwards. Empty for SQLite."""
    server = os.environ.get("DATABASE_URL", "")
    if not server:
        yield ""
        return
    name = f"bench_{name}_{os.getpid()}"
    with psycopg.connect(server, autocommit=True) as link:
        link.execute(f'CREATE DATABASE "{name}"')
    try:
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(server, autocommit=True) as link:
            link.execute(f'DROP DATABASE "{name}" WITH (FORCE)')


@contextlib.contextmanager
def temporary_site() -> Iterator[Path]:
    """Sets Django up on an empty site, for this process and its children. Import models only inside it."""
    with tempfile.TemporaryDirectory(prefix="nomicsite-bench-") as folder, database("site") as address:
        os.environ.update(
            NOMICSITE_DATA_DIR=folder,
            DATABASE_URL=address,
            NOMICSITE_RATE_LIMITS="off",
            DJANGO_SETTINGS_MODULE="nomicsite.settings",
        )
        django.setup()
        from nomicsite.database import migrate

        migrate()
        yield Path(folder)


@dataclass
class Server:
    process: "subprocess.Popen[bytes]"
    port: int

    def answers(self, path: str) -> bool:
        with contextlib.suppress(OSError), contextlib.closing(self.connect()) as link:
            link.request("GET", path)
            return link.getresponse().status == 200
        return False

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextlib.contextmanager
def running(command: list[str], port: int, ready_at: str | None, **env: str) -> Iterator[Server]:
    server = Server(subprocess.Popen(command, env=os.environ | env, stdout=subprocess.DEVNULL), port)
    try:
        gives_up = time.monotonic() + PATIENCE_SECONDS
        while ready_at and not server.answers(ready_at):
            if server.process.poll() is not None or time.monotonic() > gives_up:
                raise RuntimeError(f"{' '.join(command)} did not start.")
            time.sleep(0.05)
        yield server
    finally:
        server.process.terminate()
        server.process.wait()


def serving(only: str | None = None, **env: str) -> contextlib.AbstractContextManager[Server]:
    """`nomicsite serve`, on the temporary site."""
    port = free_port()
    command = [sys.executable, "-m", "nomicsite", "serve", "--bind", f"127.0.0.1:{port}"]
    return running(command + (["--only", only] if only else []), port, None if only == "worker" else "/healthz", **env)
