"""What can be voted on. Higher packages register their own kinds, which share the number series."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from games.engine.actions.turn import Turn
from games.engine.registry import Registry
from games.engine.settings.definitions import Mechanism, Setting, Settings
from games.language.formulas import Formula
from games.proposals.models import Proposal
from games.proposals.settings import NEWCOMERS_VOTE

KINDS: Registry[str, "Kind"] = Registry("kind of proposal")
AMENDMENT = "amendment"


@dataclass(frozen=True)
class Kind:
    name: str
    needs: Mechanism | None
    period: Setting[timedelta]
    passes_when: Setting[Formula]
    carry_out: Callable[[Turn, Proposal], None]
    # The part of its page that shows what it would do.
    template: str
    other_terms: tuple[Setting[Any], ...] = ()
    # Rows of settings that stand in for any of its terms that no rule carries.
    fallback: tuple[tuple[str, Any, None], ...] = ()
    # No keeper can pause, move or correct it.
    beyond_keepers: bool = False
    # The settings from which a vote that opens now takes its terms.
    goes_by: Callable[[Turn], Settings] = lambda turn: turn.settings

    def __post_init__(self) -> None:
        KINDS[self.name] = self

    def carried_by(self, settings: Settings) -> Settings:
        return settings.only([self.period, self.passes_when, NEWCOMERS_VOTE, *self.other_terms])

    def terms_under(self, settings: Settings) -> Settings:
        carried = self.carried_by(settings)
        missing = [row for row in self.fallback if row[0] not in carried.stored]
        return Settings([*carried.rows, *missing])


@dataclass(frozen=True)
class Proposed:
    number: int
