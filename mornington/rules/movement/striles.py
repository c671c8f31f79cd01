"""A Strile: a leap at speed between two stations with identical stacks."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from mornington.play.terms import Illegal, Term
from mornington.play.tokens import Colour, Tokens, first_tokens
from mornington.play.turn import Action, Play, check_track
from mornington.rules.ranks import ranked
from mornington.rules.victory import GOAL
from mornington.tube.network import Way
from mornington.tube.spelling import station_and_line

SPEED = Term[int]("strile_lv", int, "A Strile needs an LV above")
PRICE = Term[int]("cost.strile", int, "Cost of a Strile, in tokens of any colours")


@dataclass(frozen=True)
class Strile(Action):
    station: str
    paying: Tokens | None = None

    kind = "Striling"
    pattern = r"Striling to (.+?)(?:,? paying (.+))?"
    example = "Striling to Angel paying 2 Black, 1 Red"
    needs = (SPEED,)

    @classmethod
    def read(cls, *groups: Any) -> Self:
        return cls(station_and_line(groups[0])[0], groups[1] and Tokens.parse(groups[1]))

    def __str__(self) -> str:
        return f"Striling to {self.station}" + ("" if self.paying is None else f" paying {self.paying}")

    @classmethod
    def options(cls, play: Play) -> Iterable[Action]:
        price = play.rules.get(PRICE)
        payments = [None, *(Tokens({colour: price}) for colour in Colour if price)]
        stacks = play.state.stacks
        twins = [station for station, stack in stacks.items() if stack == stacks.get(play.move_ended_at)]
        return [cls(station, paying) for station in twins for paying in payments]

    def apply(self, play: Play) -> None:
        start, stacks = play.move_ended_at, play.state.stacks
        if play.piece.velocity <= play.rules[SPEED]:
            raise Illegal(SPEED, f"A Strile needs an LV above {play.rules[SPEED]}, and yours is {play.piece.velocity}.")
        if self.station in (start, play.rules[GOAL]):
            raise Illegal(SPEED, f"You cannot Strile to {self.station}.")
        if start not in stacks or stacks[start] != stacks.get(self.station):
            raise Illegal(SPEED, f"{start} and {self.station} do not bear identical stacks.")
        check_track(play, Way("", (start, self.station)))
        self._pay(play, play.rules.get(PRICE) or 0)
        play.piece.put_at(self.station)
        play.says(f"{play.piece.name} Striles to {self.station}")

    def _pay(self, play: Play, price: int) -> None:
        paying = first_tokens(play.piece.tokens, price, ranked(play.rules)) if self.paying is None else self.paying
        if paying.total != price:
            have = "you have" if self.paying is None else "that is"
            raise Illegal(PRICE, f"A Strile costs {price} tokens, and {have} {paying.total}.", "cannot_pay")
        play.pays(PRICE, "This Strile", paying)
