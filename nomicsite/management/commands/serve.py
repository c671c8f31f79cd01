import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections

from nomicsite import database, environment
from nomicsite.server import processes

DEFAULT_BIND = "127.0.0.1:8000"
EVERY_ADDRESS = ("0.0.0.0", "::")  # noqa: S104


class Command(BaseCommand):
    help = "Migrates, then runs the web server and the worker until stopped."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--bind", default=DEFAULT_BIND, metavar="HOST:PORT")
        parser.add_argument("--only", choices=("web", "worker"), help="Run one without the other.")

    def handle(self, *_: Any, bind: str, only: str | None, **__: Any) -> None:
        host, port = _address(bind, listen=only != "worker")
        # Read here, so that a bad value is told once and not by a child that keeps dying.
        processes.web_workers()
        database.migrate()
        connections.close_all()
        if not settings.SITE_URL and not environment.items("NOMICSITE_HOSTS"):
            os.environ["NOMICSITE_HOSTS"] = "*" if host in EVERY_ADDRESS else f"{bind.rpartition(':')[0]},{host}"
        where = "" if only == "worker" else f" at {settings.SITE_URL or f'http://{bind}'}/"
        self.stdout.write(f"Nomicsite is starting{where}, with its data in {settings.DATA_DIR}. Ctrl-C stops it.")
        self.stdout.flush()
        processes.become_the_supervisor(only or "web,worker", host, str(port))


def _address(bind: str, *, listen: bool) -> tuple[str, int]:
    name, _, port = bind.rpartition(":")
    if not (name and port.isdecimal() and 0 < int(port) < 65_536):
        raise CommandError(f"--bind takes HOST:PORT, such as 127.0.0.1:8000, and not {bind!r}.")
    try:
        found = socket.getaddrinfo(name.strip("[]"), int(port), type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        if listen:
            # The server shares a port that is taken, without a word.
            socket.create_server(address[:2], family=family).close()
    except (OSError, UnicodeError) as error:
        raise CommandError(f"Cannot listen on {bind}: {getattr(error, 'strerror', error)}.") from None
    return str(address[0]), int(port)
