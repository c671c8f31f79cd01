"""How late the worker posts a deadline's result, with nobody visiting: `python bench/lateness.py`."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import django

GAMES = 30


def measure() -> list[float]:
    from django.utils import timezone

    from games.engine.door import Caller
    from games.engine.models import Post
    from games.presets.founding import found
    from nomicsite.accounts.models import User

    caller = Caller(User.named_or_new("bench"))

    def lateness(delays: list[int]) -> list[float]:
        asked = [
            {"name": "Bench", "preset": "aptomic", "settings": {"game.start_delay": f"PT{each}S"}} for each in delays
        ]
        games, late = [found(caller, each) for each in asked], {}
        while len(late) < len(games):
            for game, at in Post.objects.filter(game__in=games, author=None).values_list("game", "at"):
                late.setdefault(game, (timezone.now() - at).total_seconds())
            time.sleep(0.05)
        return list(late.values())

    # The first shows that the worker is up. The rest wait long enough for all to be founded.
    lateness([1])
    return lateness([12 + number % 10 for number in range(GAMES)])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            NOMICSITE_DATA_DIR=folder, NOMICSITE_RATE_LIMITS="off", DJANGO_SETTINGS_MODULE="nomicsite.settings"
        )
        django.setup()
        from nomicsite import database

        database.migrate()
        worker = subprocess.Popen([sys.executable, "-m", "nomicsite", "serve", "--only", "worker"])
        try:
            late = measure()
        finally:
            worker.terminate()
            worker.wait()
    print(f"{len(late)} deadlines: median {statistics.median(late):.2f} s late, worst {max(late):.2f} s.")


if __name__ == "__main__":
    main()
