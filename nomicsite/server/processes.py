"""The processes of `serve`: `python -m nomicsite.children ROLE HOST PORT`. The supervisor's sets up no Django."""

import gc
import sys
from importlib import import_module

from nomicsite import data, environment
from nomicsite.server.supervisor import Child, die_with_the_supervisor, supervise


def web_workers() -> int:
    return environment.count("NOMICSITE_WEB_WORKERS", 1)


def command(role: str, host: str, port: str) -> list[str]:
    return [sys.executable, "-m", "nomicsite.server.processes", role, host, port]


def run_web_server(host: str, port: int) -> None:
    from granian import Granian  # noqa: PLC0415
    from granian.constants import Interfaces  # noqa: PLC0415
    from granian.log import LogLevels  # noqa: PLC0415

    Granian(
        "nomicsite.asgi:application",
        address=host,
        port=port,
        interface=Interfaces.ASGINL,
        websockets=False,
        workers=web_workers(),
        # It counts idle connections too, and every open page keeps one.
        backpressure=4096,
        backlog=4096,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
    ).serve()


def run_cluster() -> None:
    import django  # noqa: PLC0415
    from django.core.management import call_command  # noqa: PLC0415

    django.setup()
    # A task's links need every view. Loaded before the fork and left out of collections, they stay shared.
    import_module("nomicsite.urls")
    gc.freeze()
    call_command("qcluster")


def main(role: str, host: str, port: str) -> None:
    if role in ("web", "worker"):
        die_with_the_supervisor()
        run_web_server(host, int(port)) if role == "web" else run_cluster()
    else:
        names = role.removeprefix("supervise:").split(",")
        # A restore may bring another key, and each process reads it only once.
        supervise([Child(name, command(name, host, port)) for name in names], basis=data.stored_key)


if __name__ == "__main__":
    main(*sys.argv[1:])
