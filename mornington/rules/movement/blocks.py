"""A Block closes a station until its owner's next turn begins."""

from collections.abc import Iterable
from dataclasses import dataclass

from mornington.play.terms import Illegal, Term
from mornington.play.tokens import Tokens
from mornington.play.turn import Action, AtAStation, Play, on_the_track
from mornington.rules.movement.walkways import adjacent
from mornington.rules.victory import GOAL
from mornington.tube.network import Way

PRICE = Term[Tokens]("cost.block", Tokens, "Cost of a Block")


@dataclass(frozen=True)
class Block(AtAStation, Action):
    kind = "Blocking"
    pattern = r"Blocking (.+)"
    example = "Blocking Angel"
    needs = (PRICE,)

    def __str__(self) -> str:
        return f"Blocking {self.station}"

    @classmethod
    def options(cls, play: Play) -> Iterable[Action]:
        return map(cls, adjacent(play.rules, play.piece.station))

    def apply(self, play: Play) -> None:
        state = play.state
        if self.station not in adjacent(play.rules, play.piece.station):
            raise Illegal(PRICE, f"{self.station} is not next to {play.piece.station}.")
        if self.station == play.rules[GOAL]:
            raise Illegal(PRICE, f"{self.station} cannot be blocked.")
        if state.at(self.station) or self.station in state.packages:
            raise Illegal(PRICE, f"{self.station} is not empty.")
        if self.station in state.blocks:
            raise Illegal(PRICE, f"{self.station} is blocked already.")
        play.pays(PRICE, f"Blocking {self.station}")
        state.blocks[self.station] = play.piece.name


@on_the_track(PRICE)
def stop_at_blocks(play: Play, way: Way) -> None:
    for station in way.entered:
        if owner := play.state.blocks.get(station):
            raise Illegal(PRICE, f"{station} is blocked until {owner}'s next turn.", "blocked")
