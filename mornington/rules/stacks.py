"""Token Stacks, built and raided on the stations that a Move passes through."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from mornington.play.terms import Illegal, Term
from mornington.play.tokens import Colour, Tokens
from mornington.play.turn import Action, AtAStation, Play
from mornington.rules.victory import GOAL
from mornington.tube.spelling import station_and_line

HEIGHT = Term[int]("stack_height", int, "Most tokens in a stack", least=1)
MOST = Term[int]("most_stacks", int, "Most stacks in a game", least=1)


@dataclass(frozen=True)
class DropToken(Action):
    colour: Colour
    station: str

    kind = "Dropping a token"
    pattern = r"Dropping (?:an? |1 )?(?!Package)(\w+)(?: token)? (?:on|at) (.+)"
    example = "Dropping Red on Angel"
    needs = (HEIGHT, MOST)

    @classmethod
    def read(cls, *groups: Any) -> Self:
        return cls(Colour.named(groups[0]), station_and_line(groups[1])[0])

    def __str__(self) -> str:
        return f"Dropping {self.colour.label} on {self.station}"

    @classmethod
    def options(cls, play: Play) -> Iterable[Action]:
        return [cls(colour, station) for station in play.passed for colour in Colour if play.piece.tokens[colour]]

    def apply(self, play: Play) -> None:
        stacks, station = play.state.stacks, self.station
        _check_passed(play, station)
        if station == play.rules[GOAL]:
            raise Illegal(HEIGHT, f"No token can be dropped on {station}.")
        if play.state.at(station):
            raise Illegal(HEIGHT, f"{station} is not empty.")
        if len(stacks.get(station, ())) >= play.rules[HEIGHT]:
            raise Illegal(HEIGHT, f"A stack is {play.rules[HEIGHT]} high at the most.")
        if station not in stacks and len(stacks) >= play.rules[MOST]:
            raise Illegal(MOST, f"A game has {play.rules[MOST]} stacks at the most.")
        play.pays(HEIGHT, f"Dropping a token on {station}", Tokens.of([self.colour]))
        stacks[station] = (*stacks.get(station, ()), self.colour)


@dataclass(frozen=True)
class ClaimToken(AtAStation, Action):
    kind = "Claiming a token"
    pattern = r"Claiming (?:a )?token from (.+)"
    example = "Claiming a token from Angel"
    needs = (HEIGHT, MOST)

    def __str__(self) -> str:
        return f"Claiming a token from {self.station}"

    @classmethod
    def options(cls, play: Play) -> Iterable[Action]:
        return [cls(station) for station in play.passed if station in play.state.stacks]

    def apply(self, play: Play) -> None:
        _check_passed(play, self.station)
        if self.station not in play.state.stacks:
            raise Illegal(HEIGHT, f"There is no stack at {self.station}.")
        *rest, top = play.state.stacks.pop(self.station)
        if rest:
            play.state.stacks[self.station] = tuple(rest)
        play.earns(Tokens.of([top]), f"Claiming a token from {self.station}")


def _check_passed(play: Play, station: str) -> None:
    if station not in play.passed:
        raise Illegal(HEIGHT, f"Your Move does not pass through {station}.")
