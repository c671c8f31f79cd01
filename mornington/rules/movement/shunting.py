"""Shunting: sending on another player, at whose station one's Move has ended."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from mornington.play.terms import Illegal, StationName, Term
from mornington.play.tokens import Colour, first_tokens
from mornington.play.turn import Action, Play, check_track
from mornington.rules.movement.moves import ways_to
from mornington.rules.ranks import ranked
from mornington.rules.victory import GOAL
from mornington.tube.network import Way, ways
from mornington.tube.spelling import station_and_line

SHUNTING = Term[bool]("shunting", bool, "Players may shunt one another")
SPOILS = Term[int]("shunt_spoils", int, "Tokens that a shunter takes")
SAFE = Term[list[str]]("safe_stations", list[StationName], "Stations from which nobody is shunted")


@dataclass(frozen=True)
class Shunt(Action):
    who: str
    station: str
    line: str | None
    taking: Colour | None = None

    kind = "Shunting"
    pattern = r"Shunting (.+) to (.+?)(?:,? taking (?:an? |1 |one )?(\w+))?"
    example = "Shunting bob to Moorgate (NT)"
    needs = (SHUNTING,)

    @classmethod
    def read(cls, *groups: Any) -> Self:
        who, destination, taking = groups
        return cls(who, *station_and_line(destination), taking and Colour.named(taking))

    def __str__(self) -> str:
        line, taking = f" ({self.line})" if self.line else "", f" taking {self.taking.label}" if self.taking else ""
        return f"Shunting {self.who} to {self.station}{line}{taking}"

    @classmethod
    def options(cls, play: Play) -> Iterable[Action]:
        for other in play.others:
            if other.station == play.piece.station:
                # The most valuable is taken unasked.
                lesser = [colour for colour in ranked(play.rules) if other.tokens[colour]][:-1]
                for station, line in destinations(play):
                    yield from (cls(other.as_typed, station, line, taking) for taking in (None, *lesser))

    def apply(self, play: Play) -> None:
        other = play.state.named(self.who)
        if other is play.piece:
            raise Illegal(SHUNTING, "You cannot shunt yourself.")
        way = self.way_for(play, other.name, other.station)
        if self.taking and not other.tokens[self.taking]:
            raise Illegal(SHUNTING, f"{other.name} has no {self.taking.label} token to take.")
        other.put_at(way.end)
        other.line, other.velocity, play.piece.velocity = way.line, 0, 0
        play.says(f"{other.name} is shunted to {way}, and both LVs become 0")
        order = [*([self.taking] if self.taking else []), *reversed(ranked(play.rules))]
        spoils = first_tokens(other.tokens, play.rules.get(SPOILS) or 0, order)
        play.earns(play.loses(spoils, "Being shunted", other), "Shunting")

    def way_for(self, play: Play, name: str, start: str) -> Way:
        """The way that whatever lies at `start` is sent."""
        if not start == play.move_ended_at == play.piece.station:
            raise Illegal(SHUNTING, f"To shunt {name}, your Move must end at {start}.")
        if start in (play.rules.get(SAFE) or ()):
            raise Illegal(SAFE, f"Nothing can be shunted from {start}.")
        if self.station == play.rules[GOAL]:
            raise Illegal(SHUNTING, f"Nothing can be shunted to {self.station}.")
        if not play.piece.velocity:
            raise Illegal(SHUNTING, "A shunt goes as many stops as your LV, which is 0.")
        clear, refusals = {}, []
        for way in ways_to(SHUNTING, start, self.station, self.line, play.piece.velocity):
            try:
                check_track(play, way)
                clear[way.line] = way
            except Illegal as refusal:
                refusals.append(refusal)
        if len(clear) > 1:
            raise Illegal(SHUNTING, f"Name the shunt's line: {' or '.join(map(str, clear.values()))}.", "which_line")
        if not clear:
            raise refusals[0]
        return clear.popitem()[1]


def destinations(play: Play, start: str | None = None) -> list[tuple[str, str]]:
    return list(dict.fromkeys((way.end, way.line) for way in ways(start or play.piece.station, play.piece.velocity)))
