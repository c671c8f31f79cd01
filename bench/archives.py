"""Export, verify, import and a practice copy of a long game, against one a tenth of its length.

Each runs in a process of its own, for its processor time and its peak memory. The games have one season of
play and the rest is talk. With `--played` they are those of `scaling`, which take much longer to build.
"""

import argparse
import dataclasses
import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import django
from django.core.management import call_command
from django.db import connection, transaction

from bench.hosting import temporary_site

JOBS = ("export", "verify", "import", "copy")


def _job(name: str, slug: str, file: Path) -> Callable[[], object]:
    from games.engine.actions.door import Caller
    from games.engine.models import Game
    from games.presets.practice_copies import copy_for_practice
    from nomicsite.accounts.models import User

    def export() -> None:
        with file.open("w") as out:
            call_command("export", slug, stdout=out)

    return {
        "export": export,
        "verify": lambda: call_command("verify", file),
        "import": lambda: call_command("import", file, slug=f"{slug}-again"),
        "copy": lambda: copy_for_practice(Game.objects.get(slug=slug), Caller(User.named_or_new("keeper")), {}),
    }[name]


def _time_transactions(lengths: list[float]) -> None:
    """On SQLite the longest is how long any other writer may have to wait."""
    enter, leave, began = transaction.Atomic.__enter__, transaction.Atomic.__exit__, [0.0]

    def entering(block: Any) -> None:
        if not connection.in_atomic_block:
            began[0] = time.process_time()
        enter(block)

    def leaving(block: Any, *raised: Any) -> None:
        leave(block, *raised)
        if not connection.in_atomic_block:
            lengths.append(time.process_time() - began[0])

    transaction.Atomic.__enter__, transaction.Atomic.__exit__ = entering, leaving  # type: ignore[assignment, method-assign]


def _megabytes() -> float:
    """Linux's figure from getrusage starts at that of the parent process."""
    if (status := Path("/proc/self/status")).exists():
        return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def measure(name: str, slug: str, file: Path) -> None:
    django.setup()
    job, lengths = _job(name, slug, file), [0.0]
    _time_transactions(lengths)
    held, began = _megabytes(), time.process_time()
    job()
    print(json.dumps([time.process_time() - began, _megabytes() - held, max(lengths)]))


def compare(*, talk: bool) -> None:
    with temporary_site() as folder:
        from bench import big_game

        found = {}
        for slug, size in (("short", big_game.TENTH), ("long", big_game.FULL)):
            shrunk = dataclasses.replace(big_game.TENTH, posts=size.posts, seasons=1) if talk else size
            posts, file = big_game.build(shrunk, slug).game.last_post, folder / f"{slug}.json"
            for name in JOBS:
                command = [sys.executable, "-m", "bench.archives", "--measure", name, slug, str(file)]
                seconds, megabytes, longest = json.loads(subprocess.check_output(command).splitlines()[-1])
                found[name, slug] = seconds / posts
                print(
                    f"{name} {posts:,} posts ({file.stat().st_size / 2**20:.0f} MB): {seconds:.1f} s, "
                    f"{megabytes:.0f} MB more memory, longest transaction {longest:.2f} s",
                    flush=True,
                )
        ratios = ", ".join(f"{name} {found[name, 'long'] / found[name, 'short']:.2f}" for name in JOBS)
        print(f"Time for each post, long game against short, on {connection.vendor}: {ratios}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--played", action="store_true")
    parser.add_argument("--measure", nargs=3, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    measure(*asked.measure[:2], Path(asked.measure[2])) if asked.measure else compare(talk=not asked.played)
