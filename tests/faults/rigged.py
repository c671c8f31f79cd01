"""The settings of a server under test: the site's own, with a clock to step, a deadline to break and a job to stall.

All are read from files in the folder that RIGGING names, so that they reach every process at once.
"""

import dataclasses
import os
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.apps import AppConfig
from django.utils import timezone

from nomicsite.settings import *  # noqa: F403
from nomicsite.settings import INSTALLED_APPS

RIGGING = Path(os.environ["RIGGING"])
INSTALLED_APPS = [*INSTALLED_APPS, f"{__name__}.Breakable"]

true_time = time.time
time.time = lambda: true_time() + float((RIGGING / "clock").read_text())
timezone.now = lambda: datetime.fromtimestamp(time.time(), UTC)


class Breakable(AppConfig):
    name = __name__

    def ready(self):
        from games.engine.deletion import deletion
        from games.engine.time.deadlines import KINDS
        from games.notices.mail import mailer

        # Or a reader's second mention would wait minutes for more.
        mailer.TALK_GATHERS = timedelta(0)

        # So that a deleted game's rows go from under the requests that are reading them.
        deletion.GRACE = timedelta(0)

        sound = KINDS["vote-closes"]

        def settle(turn, subject):
            sound.settle(turn, subject)
            if (RIGGING / "broken").read_text() == turn.game.slug:
                raise ZeroDivisionError("rigged")

        del KINDS[sound.name]
        KINDS[sound.name] = dataclasses.replace(sound, settle=settle)
        _let_jobs_be_stalled()


def _let_jobs_be_stalled():
    """Halfway through, as a step is about to save its progress. What it has written by then is not yet committed."""
    from games.engine.jobs import stages
    from games.engine.jobs.models import Job

    # So that even a short job has many steps.
    stages.STEP_SECONDS = 0.01
    keep = Job.keep

    def keep_unless_stalled(job):
        while job.percent >= 50 and (RIGGING / "stall").read_text() == job.kind:
            (RIGGING / "stalled").touch()
            time.sleep(1)
        keep(job)

    Job.keep = keep_unless_stalled
