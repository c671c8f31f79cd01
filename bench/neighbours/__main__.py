"""Each scene has a site and a process of its own, with default settings. The quiet waits are taken once it is over."""

import pkgutil
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from statistics import median

from bench import hosting
from bench.neighbours.bystander import Bystander
from bench.neighbours.scenes import SCENES

WARM_UP_SECONDS = 2
QUIET_SECONDS = 5
MEDIAN_TARGET, WORST_TARGET = 5, 100


def after(seconds: float) -> Callable[[], bool]:
    stops = time.monotonic() + seconds
    return lambda: time.monotonic() >= stops


def site_is_at_rest() -> bool:
    from django.utils import timezone

    from games.engine.jobs.models import Job, JobStatus
    from games.engine.models import Game

    behind = Game.objects.filter(practice=False, next_deadline_at__lte=timezone.now())
    return not behind.exists() and not Job.objects.filter(status=JobStatus.RUNNING).exists()


def play(name: str) -> None:
    with hosting.temporary_site():
        bystander = Bystander()
        disturbance = SCENES[name]()
        with hosting.serving(NOMICSITE_RATE_LIMITS="on") as server, ThreadPoolExecutor(1) as beside:
            bystander.waits(server, until=after(WARM_UP_SECONDS))
            began = time.monotonic()
            outcome = beside.submit(disturbance, server)
            disturbed = bystander.waits(server, until=lambda: outcome.done() and site_is_at_rest())
            took = time.monotonic() - began
            quiet = bystander.waits(server, until=after(QUIET_SECONDS))
    usual = median(disturbed.pages) / median(quiet.pages)
    worst_page = max(disturbed.pages) / median(quiet.pages)
    worst_reply = max(disturbed.replies) / median(quiet.replies)
    holds = usual <= MEDIAN_TARGET and max(worst_page, worst_reply) <= WORST_TARGET
    title = (SCENES[name].__doc__ or name).splitlines()[0]
    print(f"{name}: {title} In {took:.0f} s: {outcome.result()}.")
    print(
        f"  The median page x{usual:.1f}, the worst page x{worst_page:.0f}, the worst reply x{worst_reply:.0f}: "
        f"{'holds' if holds else 'MISSES'}. "
        f"Quiet, a page takes {1000 * median(quiet.pages):.0f} ms and a reply {1000 * median(quiet.replies):.0f} ms."
    )


def main(names: list[str]) -> None:
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if module.name.endswith("_scenes"):
            import_module(f"bench.neighbours.{module.name}")
    if unknown := set(names) - SCENES.keys():
        sys.exit(f"There is no scene called {unknown.pop()}. There are: {', '.join(SCENES)}.")
    if len(names) == 1:
        play(names[0])
        return
    command = [sys.executable, "-m", "bench.neighbours"]
    if failed := [name for name in names or SCENES if subprocess.run([*command, name], check=False).returncode]:
        sys.exit(f"These scenes did not finish: {', '.join(failed)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
