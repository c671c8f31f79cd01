"""A house action as a member meets it, whether a setting declares it or a script does."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Refusal
from games.engine.models import Member
from games.engine.schema.fields import StrictSerializer
from games.engine.settings.definitions import Settings
from games.engine.text.words import capitalised
from games.inventions.house_actions.waits import Wait
from games.language import limits
from games.language.describe.grammar import spaced
from games.language.run.budget import Budget
from games.language.run.values import Ref
from games.scripts.runs import Outcome, Work
from games.scripts.world.draft import Cause, Dealer
from games.scripts.world.posts import TurnDealer
from games.scripts.world.reader import GameReader


class Chooser:
    """One member in front of the game's house actions. All that is worked out for them shares one reading and one budget."""

    def __init__(self, seat: Seat, steps: int = limits.STEPS) -> None:
        self.seat = seat
        self.budget = Budget(steps=limits.STEPS - steps)

    @property
    def is_spent(self) -> bool:
        return self.budget.steps >= limits.STEPS

    @cached_property
    def reader(self) -> GameReader:
        if isinstance(self.seat, Turn):
            return GameReader.of(self.seat)
        return GameReader(self.seat.game, self.seat.now, self.seat.member)

    @property
    def member(self) -> Member | None:
        return self.seat.member if self.seat.is_member else None


@dataclass(frozen=True)
class Chosen:
    """A member's inputs, checked."""

    values: Mapping[str, Any]
    # As the post records them.
    recorded: Mapping[str, Any]
    # What follows the action's title in the post's headline.
    headline: str = ""
    # Inputs in a player's own words, by name, which only the post's text may hold.
    typed: Mapping[str, str] = field(default_factory=dict)


class Playable(ABC):
    name: str
    title: str
    rule: str | None
    # The office whose holder alone may do it, if there is one.
    office: str | None
    wait: Wait
    is_clerks: bool = False
    settings: Settings

    def refusal(self, detail: str, code: str) -> Refusal:
        return Refusal(detail, code, self.rule)

    @property
    @abstractmethod
    def why_stopped(self) -> str | None: ...

    @property
    @abstractmethod
    def description(self) -> str:
        """What it does, in words. A script's has several lines, which are indented as an outline."""

    @property
    def help(self) -> str:
        """Its author's own words about it."""
        return ""

    @property
    def is_sealed(self) -> bool:
        """Whether its inputs are sealed."""
        return False

    @property
    def reaches_a_secret(self) -> bool:
        """If so, it has no preview."""
        return self.is_sealed

    @property
    def has_secret_choices(self) -> bool:
        """Whether the choices that it offers can follow from a secret. Only a member who may use it learns them."""
        return False

    @property
    @abstractmethod
    def has_conditions(self) -> bool:
        """Whether `unmet` has anything to work out."""

    @abstractmethod
    def unmet(self, chooser: Chooser) -> Refusal | None:
        """Its own conditions that refuse the member whatever their inputs."""

    @property
    @abstractmethod
    def needs_a_choice(self) -> bool:
        """Whether it has a menu that must be answered, and that could be empty."""

    @abstractmethod
    def nothing_to_choose(self, chooser: Chooser) -> Refusal | None:
        """If such a menu is empty for this member. Whoever sends a value anyway is told what is wrong with that value."""

    def _empty_menu(self, name: str) -> Refusal:
        return self.refusal(
            f'There is nothing to choose for "{capitalised(spaced(name))}" just now.', "nothing_to_choose"
        )

    @abstractmethod
    def inputs(self, chooser: Chooser) -> StrictSerializer | None: ...

    def inputs_that_take(self, chooser: Chooser, things: Sequence[Ref]) -> dict[Ref, str]:
        """For each of them that it can be used on, the first input that can be given it."""
        return {}

    @property
    def takes_one_value(self) -> bool:
        return False

    @abstractmethod
    def choose(self, chooser: Chooser, given: Any, post: int | None = None) -> Chosen:
        """Raises Malformed, or a Refusal."""

    @abstractmethod
    def work(self, chooser: Chooser, member: Member, chosen: Chosen) -> tuple[Cause, Work]: ...

    def dealer(self, turn: Turn, cause: Cause) -> Dealer:
        return TurnDealer(turn, cause)

    def roll_in(self, chooser: Chooser, chosen: Chosen, outcome: Outcome) -> int | None:
        """The result of `perform`. It may raise a Refusal."""
        return None
