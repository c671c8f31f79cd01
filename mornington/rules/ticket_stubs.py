"""Ticket Stubs: one to a station, for the first player to ask."""

from dataclasses import dataclass

from mornington.play.terms import Illegal, Term
from mornington.play.turn import Action, Play
from mornington.rules.categories import is_in

STUBS = Term[str]("stub_category", str, "Category of the stations that have Stubs")


@dataclass(frozen=True)
class GetStub(Action):
    kind = "Getting a Stub"
    pattern = r"Getting (?:a )?Stub"
    example = "Getting Stub"
    needs = (STUBS,)

    def __str__(self) -> str:
        return self.example

    def apply(self, play: Play) -> None:
        station = play.piece.station
        if play.way:
            raise Illegal(STUBS, "A Stub goes with a Pass.")
        if not is_in(play.rules, station, play.rules[STUBS]):
            raise Illegal(STUBS, f"{station} is not in the category {play.rules[STUBS]}.")
        if station in play.state.stubs_taken:
            raise Illegal(STUBS, f"The Stub at {station} has been taken.")
        play.state.stubs_taken += (station,)
        play.piece.stubs += (station,)
        play.says(f"{play.piece.name} has the Stub of {station}")
