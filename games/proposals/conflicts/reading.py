"""The conflicts as a reader gets them: from the kept survey, once that has been checked against the game as it stands.

The survey is in the shared cache, so keeping it takes no lock, and a game from an export or an old release needs nothing.
A reader does a little of any work that is left. The rest is a job.
"""

import time
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from django.core.cache import cache

from games.engine.errors import StillWorking
from games.engine.jobs import waiting
from games.engine.jobs.kinds import job
from games.engine.jobs.models import Job
from games.engine.jobs.slices import READERS_SECONDS, STEP_SECONDS
from games.engine.models import Game
from games.engine.time import overdue
from games.proposals.changes.dry_run import DryRun
from games.proposals.conflicts.stamps import Stamps, stamps_of
from games.proposals.conflicts.survey import Survey, Verdict

KEPT_SECONDS = 7 * 24 * 3600
# Raise it whenever a survey's classes change, or a release would give other verdicts.
FORM = 1
# Each time that a program has waited for the job, the game may have moved on.
MOST_WAITS = 3


@dataclass
class Conflicts:
    """Of a survey that is done. Each method takes a proposal's number, and most give other proposals' numbers."""

    survey: Survey

    @cached_property
    def _places(self) -> dict[int, int]:
        return {row.footprint.number: place for place, row in enumerate(self.survey.rows)}

    def _with(self, number: int, *wanted: Verdict) -> list[int]:
        place = self._places.get(number)
        if place is None:
            return []
        rows = self.survey.rows
        verdicts = [*rows[place].verdicts, Verdict.APART, *(row.verdicts[place] for row in rows[place + 1 :])]
        return [other for other, verdict in zip(self._places, verdicts, strict=True) if verdict in wanted]

    def certain(self, number: int) -> list[int]:
        return self._with(number, Verdict.CONFLICT)

    def untried(self, number: int) -> list[int]:
        return self._with(number, Verdict.UNTRIED)

    def sharing_a_setting(self, number: int) -> list[int]:
        return self._with(number, Verdict.SETTING, Verdict.SETTING_AND_SENTENCE)

    def sharing_a_sentence(self, number: int) -> list[int]:
        return self._with(number, Verdict.SENTENCE, Verdict.SETTING_AND_SENTENCE)

    def work_of(self, number: int) -> int:
        return self.survey.rows[self._places[number]].footprint.work

    def problems(self, number: int) -> list[str]:
        """For each of its changes, why it could not be made today, or ""."""
        if number not in self._places:
            return []
        return self.survey.rows[self._places[number]].footprint.problems


def _key(game: Game) -> str:
    return f"conflicts:{FORM}:{game.pk}"


def _as_far_as_it_holds(survey: Survey | None, stamps: Stamps) -> Survey:
    if survey is None or survey.stamp != stamps.rules:
        return Survey(stamps.rules)
    survey.keep_what_holds(stamps.proposals)
    return survey


def _work(game: Game, survey: Survey, stamps: Stamps, seconds: float) -> Survey:
    dry_run = DryRun(game)
    stops = time.thread_time() + seconds
    while not survey.is_done(stamps.proposals):
        survey.do_a_piece(dry_run, stamps.proposals)
        if time.thread_time() >= stops:
            break
    # No lock is held, so some of what it read may have been newer than the stamps.
    now = Game.objects.get(pk=game.pk)
    if now.last_post != game.last_post:
        survey = _as_far_as_it_holds(survey, stamps_of(now))
    if survey.stamp != stamps.rules or now.is_in_mid_turn:
        return Survey(stamps.rules)
    cache.set(_key(game), survey, KEPT_SECONDS)
    return survey


@job("compare-proposals")
def comparing(job: Job) -> None:
    game = Game.objects.get(pk=cast("int", job.game_id))
    stamps = stamps_of(game)
    survey = _as_far_as_it_holds(cache.get(_key(game)), stamps)
    # A game that is behind is about to change, and its next reader will ask again.
    if survey.is_done(stamps.proposals) or game.is_overdue(game.now()):
        job.finish(game.url("proposals"))
        return
    survey = _work(game, survey, stamps, STEP_SECONDS)
    job.report(len(survey.rows) ** 2, len(stamps.proposals) ** 2)


def _look(game: Game) -> Conflicts | Job:
    stamps = stamps_of(game)
    survey = _as_far_as_it_holds(cache.get(_key(game)), stamps)
    if not survey.is_done(stamps.proposals) and not comparing.running(game):
        survey = _work(game, survey, stamps, READERS_SECONDS)
    if survey.is_done(stamps.proposals):
        return Conflicts(survey)
    return comparing.start(f"Comparing the proposals of {game}", scope=game, game=game)


def if_ready(game: Game) -> Conflicts | None:
    """For a page, which can say that the clerk is still comparing them."""
    found = _look(game)
    return found if isinstance(found, Conflicts) else None


def once_ready(game: Game) -> Conflicts:
    """For a program. Raises StillWorking."""
    found = _look(game)
    for _ in range(MOST_WAITS):
        if isinstance(found, Conflicts) or waiting.wait_for(found, waiting.PROGRAM_SECONDS).is_running:
            break
        found = _look(overdue.up_to_date(Game.objects.get(pk=game.pk)))
    if isinstance(found, Job):
        raise StillWorking(found)
    return found
