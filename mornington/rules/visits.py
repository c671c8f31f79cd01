"""Visits by British Rail, and the late arrivals that hold a visitor up."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from mornington.play.terms import Illegal, Term
from mornington.play.tokens import Tokens
from mornington.play.turn import Action, Phase, Play, during
from mornington.rules.categories import is_in
from mornington.tube.spelling import Slip, folded

PLATFORMS = Term[str]("visit_category", str, "Category of the stations from which a visit starts")
FARE = Term[Tokens]("cost.visit", Tokens, "Cost of a visit")
BONUS = Term[Tokens]("bonus.visit", Tokens, "Bonus for a visit")
DELAY_PRICE = Term[Tokens]("cost.late_arrival", Tokens, "Cost of a Late Arrival")

# The longest name of a British station has 58 letters.
PLACE_CHARACTERS = 80


@dataclass(frozen=True)
class AtAPlace:
    """The place is the player's own words, so the turn's account leaves it out."""

    place: str
    # What a headline calls the action.
    noun: ClassVar[str]

    @classmethod
    def read(cls, *groups: Any) -> Self:
        if not folded(groups[0]) or len(groups[0]) > PLACE_CHARACTERS:
            raise Slip(f"Name a railway station, in {PLACE_CHARACTERS} characters at the most.")
        return cls(groups[0])

    @property
    def on_record(self) -> str:
        return str(self).removesuffix(self.place).removesuffix(" from ").strip()


@dataclass(frozen=True)
class Visit(AtAPlace, Action):
    kind = "Visiting"
    noun = "a visit"
    pattern = r"Visiting (.+)"
    example = "Visiting Crewe"
    needs = (PLATFORMS, FARE)

    def __str__(self) -> str:
        return f"Visiting {self.place}"

    @classmethod
    def options(cls, play: Play) -> Iterable[Action]:
        return [cls("Crewe")]

    def apply(self, play: Play) -> None:
        if play.way:
            raise Illegal(PLATFORMS, "A visit goes with a Pass.")
        if not is_in(play.rules, play.piece.station, play.rules[PLATFORMS]):
            raise Illegal(PLATFORMS, f"{play.piece.station} is not in the category {play.rules[PLATFORMS]}.")
        play.pays(FARE, "A visit")
        play.earns(play.rules.get(BONUS), "Visiting")
        play.piece.visiting = self.place


@dataclass(frozen=True)
class LateArrival(AtAPlace, Action):
    kind = "A Late Arrival"
    noun = "a Late Arrival"
    pattern = r"Late Arrival from (.+)"
    example = "Late Arrival from Crewe"
    needs = (DELAY_PRICE,)

    def __str__(self) -> str:
        return f"Late Arrival from {self.place}"

    @classmethod
    def options(cls, play: Play) -> Iterable[Action]:
        return dict.fromkeys(cls(other.visiting) for other in play.others if other.visiting and not other.delayed)

    def apply(self, play: Play) -> None:
        play.pays(DELAY_PRICE, "A Late Arrival")
        for other in play.others:
            if other.visiting and folded(other.visiting) == folded(self.place):
                other.delayed = True
                play.says(f"{other.name} is delayed, and must Pass next turn")


@during(Phase.CHECKS)
def come_back(play: Play) -> None:
    if play.piece.delayed and play.rules.have(DELAY_PRICE) and (play.order.station or play.order.actions):
        raise Illegal(DELAY_PRICE, "Your train is late, so you must Pass, with no actions.", "delayed")
    play.piece.visiting, play.piece.delayed = None, False
