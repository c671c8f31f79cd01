"""What timers and motions share: a function that is kept with its values, to be run later."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from typing import Any

from games.engine import limits as site_limits
from games.engine.actions.turn import Turn
from games.engine.models import Game
from games.engine.settings.definitions import Settings
from games.language import limits
from games.language.errors import Fault
from games.language.run.budget import Budget
from games.language.run.values import Items, Ref, Value
from games.language.types import KIND
from games.scripts import runs
from games.scripts.models import Motion, MotionStatus, Timer
from games.scripts.world import stored_values
from games.scripts.world.commit import keeper_of_words
from games.scripts.world.draft import Cause, Draft
from games.scripts.world.reader import GameReader


class Waiting:
    """Counts a game's timers and open motions for one run, which may add to them."""

    def __init__(self, draft: Draft) -> None:
        game: Game = draft.reader.game
        self.count = game.timers.count() + game.motions.filter(status=MotionStatus.OPEN).count()

    def add_one(self) -> None:
        self.count += 1
        if self.count > limits.TIMERS_AND_MOTIONS:
            raise Fault(f"A game can have {limits.TIMERS_AND_MOTIONS:,} timers and open motions at the most.")

    def in_words(self) -> list[str]:
        return []

    def carry_out(self, turn: object) -> None:
        """It only counts."""


def as_wait(wait: Value) -> timedelta:
    """At least a minute, so that nothing can keep the clerk from reaching the present."""
    if not isinstance(wait, timedelta):
        raise Fault("A wait must be a length of time, such as days(3).")
    if wait > site_limits.LONGEST_DURATION:
        raise Fault("A timer or a motion can wait ten years at the most.")
    return max(wait, site_limits.SHORTEST_INTERVAL)


def read_values(reader: GameReader, each_written: Iterable[Any]) -> list[Items | None]:
    """The values of some timers or motions, with the words that they quote read in one query.

    None stands for sealed ones, which were left behind when the game was copied.
    """
    written = list(each_written)
    quotes = reader.values.quotes
    quotes.preload_words(stored_values.quotes_in(written))
    return [stored_values.from_json(each, quotes.shown_word) for each in written]


def written_values(turn: Turn, draft: Draft, given: Items) -> Any:
    return stored_values.to_json(given, keeper_of_words(turn, draft, sealed=draft.cause.is_sealed))


def cause_of(settings: Settings, function: str, kept: Timer | Motion) -> Cause:
    """Whatever function is given sealed values, it runs sealed."""
    cause = runs.cause_of(settings, function)
    return replace(cause, is_sealed=cause.is_sealed or kept.is_sealed)


def what_is_gone(reader: GameReader, function: str, given: Items | None, budget: Budget) -> str:
    """Why it can no longer be run, or else nothing."""
    if not reader.program.works(function):
        return "No script has its function in working order now."
    if given is None:
        return "What it is about was secret, and was left behind when the game was copied."
    for part in stored_values.parts_of(given):
        if isinstance(part, Ref) and part.type.startswith(KIND) and reader.rows.get(part, budget) is None:
            # The thing's number is left out, since it may have been secret.
            return "It is about a thing that is gone."
    return ""
