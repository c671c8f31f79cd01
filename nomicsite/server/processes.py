"""The processes of `serve`: `python -m nomicsite.server.processes ROLES HOST PORT`.

The supervisor loads the site once and forks the web server and the worker, so that they share most of their memory.
"""

import functools
import gc
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import NoReturn

import django
from django.core.management import call_command

from nomicsite import data, environment
from nomicsite.server.supervisor import Child, Ending, supervise


def web_workers() -> int:
    return environment.count("NOMICSITE_WEB_WORKERS", 1)


def become_the_supervisor(roles: str, host: str, port: str) -> NoReturn:
    """A new interpreter takes this one's place. It reads the settings afresh, and holds nothing that migrating left."""
    os.execv(sys.executable, [sys.executable, "-m", "nomicsite.server.processes", roles, host, port])  # noqa: S606


def load_the_site() -> None:
    django.setup()
    # A task's links need every view, so the worker has them too.
    import_module("nomicsite.urls")
    # A collection writes to whatever it looks at, and memory that is written to is no longer shared.
    gc.freeze()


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
    # On macOS a child is not forked, and has loaded nothing yet.
    load_the_site()
    call_command("qcluster")


def main(roles: str, host: str, port: str) -> None:
    key = data.stored_key()
    # Nearly all that is loaded stays, so collecting meanwhile would only take time.
    gc.disable()
    load_the_site()
    gc.enable()
    work: dict[str, Callable[[], None]] = {
        "web": functools.partial(run_web_server, host, int(port)),
        "worker": run_cluster,
    }
    children = [Child(role, work[role]) for role in roles.split(",")]
    # A restore may bring another key, and the settings read it only once.
    if supervise(children, is_outdated=lambda: data.stored_key() != key) is Ending.OUTDATED:
        become_the_supervisor(roles, host, port)


if __name__ == "__main__":
    main(*sys.argv[1:])
