"""A turn under way, and the three ways in which a mechanism takes part: an action, a phase, a bar on the track."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Self

from games.sdk import Registry
from mornington.play.document import Document, Piece
from mornington.play.terms import Illegal, Rules, Term
from mornington.play.tokens import Colour, Tokens
from mornington.tube.network import Way
from mornington.tube.spelling import station_and_line

ACTIONS: Registry[type["Action"], type["Action"]] = Registry("action in brackets")


class Action(ABC):
    """What stands in one pair of brackets. A subclass is a frozen dataclass, which `str` writes as it is typed."""

    # Each kind is allowed once a turn.
    kind: ClassVar[str]
    pattern: ClassVar[str]
    example: ClassVar[str]
    needs: ClassVar[tuple[Term[Any], ...]]
    before_the_move: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        ACTIONS.add(cls)

    @classmethod
    def read(cls, *groups: Any) -> Self:
        """From the groups of `pattern`. Raises a Slip."""
        return cls(*groups)

    @classmethod
    def options(cls, play: "Play") -> Iterable["Action"]:
        """Those worth trying at this point in a turn. They need not be legal."""
        return [cls()]

    @property
    def on_record(self) -> str:
        """As it is kept where a keeper cannot hide it, so with none of the player's own words."""
        return str(self)

    @abstractmethod
    def apply(self, play: "Play") -> None: ...


@dataclass(frozen=True)
class AtAStation:
    """Mixed into an action that names one station and nothing else."""

    station: str

    @classmethod
    def read(cls, *groups: Any) -> Self:
        return cls(station_and_line(groups[0])[0])


@dataclass(frozen=True)
class Order:
    """A turn as its player gives it. With no station it is a Pass."""

    station: str | None = None
    line: str | None = None
    via: str | None = None
    actions: tuple[Action, ...] = ()

    @property
    def move(self) -> str:
        return (self.station or "Pass") + f" ({self.line})" * bool(self.line) + f" via {self.via}" * bool(self.via)

    def __str__(self) -> str:
        return " ".join([self.move, *(f"[{action}]" for action in self.actions)])


@dataclass(frozen=True)
class Effect:
    """A line of the turn's account. A negative count is a loss."""

    text: str
    player: str = ""
    tokens: Tokens = field(default_factory=lambda: Tokens({}))

    def __str__(self) -> str:
        changes = ", ".join(f"{count:+} {colour.label}" for colour, count in self.tokens.counts.items())
        return f"{self.text}: {self.player} {changes.replace('-', '−')}." if changes else f"{self.text}."


@dataclass
class Play:
    """`state` is the turn's own copy, so a refusal changes nothing."""

    rules: Rules
    state: Document
    piece: Piece
    # The piece as the turn began.
    before: Piece
    order: Order
    forced: bool = False
    # None for a Pass.
    way: Way | None = None
    # The line that the player counts as being on.
    last_line: str | None = None
    effects: list[Effect] = field(default_factory=list)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.state, twin.effects = self.state.copy(), list(self.effects)
        twin.piece = twin.state.named(self.piece.name)
        return twin

    @property
    def others(self) -> list[Piece]:
        return [piece for piece in self.state.pieces if piece is not self.piece]

    @property
    def passed(self) -> tuple[str, ...]:
        return self.way.passed if self.way else ()

    @property
    def move_ended_at(self) -> str:
        return self.way.end if self.way else self.before.station

    @property
    def net(self) -> dict[Colour, int]:
        """What the turn does to its own player's tokens."""
        changes = {colour: self.piece.tokens[colour] - self.before.tokens[colour] for colour in Colour}
        return {colour: change for colour, change in changes.items() if change}

    def says(self, text: str) -> None:
        self.effects.append(Effect(text))

    def earns(self, tokens: Tokens | None, why: str, piece: Piece | None = None) -> None:
        piece = piece or self.piece
        if tokens:
            for colour, count in tokens.counts.items():
                piece.tokens[colour] += count
            self.effects.append(Effect(why, piece.name, tokens))

    def loses(self, tokens: Tokens, why: str, piece: Piece | None = None) -> Tokens:
        """As much as they have, which it gives back."""
        lost = tokens.up_to((piece or self.piece).tokens)
        self.earns(lost.times(-1), why, piece)
        return lost

    def pays(self, term: Term[Any], why: str, price: Tokens | None = None) -> None:
        """The price is the term's own unless given, and nothing if the term is not in force."""
        price = self.rules.get(term) if price is None else price
        if not price:
            return
        if short := price.shortage(self.piece.tokens):
            raise Illegal(term, f"{why} costs {price}, and you have {short}.", "cannot_pay")
        self.loses(price, why)


class Phase(Enum):
    OPENING = auto()
    # The actions that come before the Move apply here.
    CHECKS = auto()
    COSTS = auto()
    EARNINGS = auto()
    # The other actions apply here.
    CLOSING = auto()


Step = Callable[[Play], None]
Bar = Callable[[Play, Way], None]
# Each of these gives the terms that the step or bar needs.
STEPS: Registry[tuple[Phase, Step], tuple[Term[Any], ...]] = Registry("step of a turn")
BARS: Registry[Bar, tuple[Term[Any], ...]] = Registry("bar on the track")


def during(phase: Phase, *needs: Term[Any]) -> Callable[[Step], Step]:
    """A Forced Pass has no checks and no earnings."""

    def register(step: Step) -> Step:
        STEPS[phase, step] = needs
        return step

    return register


def on_the_track(*needs: Term[Any]) -> Callable[[Bar], Bar]:
    """Raises Illegal for a way that cannot be taken, whether by a Move, a shunt or a Strile."""

    def register(bar: Bar) -> Bar:
        BARS[bar] = needs
        return bar

    return register


def run(phase: Phase, play: Play) -> None:
    for (its_phase, step), needs in STEPS.items():
        if its_phase is phase and play.rules.have(*needs):
            step(play)


def check_track(play: Play, way: Way) -> None:
    for bar, needs in BARS.items():
        if play.rules.have(*needs):
            bar(play, way)
