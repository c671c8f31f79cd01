"""Suspect Packages: dropped, shunted and detonated."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from mornington.play.terms import Illegal, Term
from mornington.play.tokens import Tokens, first_tokens
from mornington.play.turn import Action, AtAStation, Play, on_the_track
from mornington.rules.movement.shunting import SHUNTING, Shunt, destinations
from mornington.rules.movement.walkways import walks
from mornington.rules.ranks import ranked
from mornington.rules.victory import GOAL
from mornington.tube.network import Way, within
from mornington.tube.spelling import station_and_line

MOST = Term[int]("most_packages", int, "Most Suspect Packages in a game")
RADIUS = Term[int]("blast_radius", int, "Stops that a blast reaches")
SACRIFICE = Term[int]("blast_sacrifice", int, "Tokens lost by each player in a blast")
DROP_PRICE = Term[Tokens]("cost.package", Tokens, "Cost of dropping a Suspect Package")
BLAST_PRICE = Term[Tokens]("cost.detonation", Tokens, "Cost of detonating a Suspect Package")
PACKAGES = (MOST, RADIUS, SACRIFICE)
NAME = "Suspect Package"


@dataclass(frozen=True)
class DropPackage(AtAStation, Action):
    kind = "Dropping a Package"
    pattern = r"Dropping (?:a )?(?:Suspect )?Package (?:at|on) (.+)"
    example = "Dropping Package at Angel"
    needs = PACKAGES

    def __str__(self) -> str:
        return f"Dropping Package at {self.station}"

    @classmethod
    def options(cls, play: Play) -> Iterable[Action]:
        return map(cls, play.passed)

    def apply(self, play: Play) -> None:
        state, station = play.state, self.station
        if station not in play.passed:
            raise Illegal(MOST, f"Your Move does not pass through {station}.")
        if station == play.rules[GOAL] or any(piece.home == station for piece in state.pieces):
            raise Illegal(MOST, f"No Package can be dropped at {play.rules[GOAL]}, or at anyone's Home.")
        if state.at(station) or station in state.packages:
            raise Illegal(MOST, f"{station} is not empty.")
        if len(state.packages) >= play.rules[MOST]:
            raise Illegal(MOST, f"A game has {play.rules[MOST]} Suspect Packages at the most.")
        play.pays(DROP_PRICE, "Dropping a Package")
        state.packages += (station,)
        play.says(f"A Suspect Package lies at {station}")


@dataclass(frozen=True)
class Detonate(Action):
    station: str | None

    kind = "Detonating a Package"
    pattern = r"Detonating (?:a |the )?(?:Suspect )?Package(?: at (.+))?"
    example = "Detonating Package at Angel"
    needs = PACKAGES

    @classmethod
    def read(cls, *groups: Any) -> Self:
        return cls(groups[0] and station_and_line(groups[0])[0])

    def __str__(self) -> str:
        return "Detonating Package" + f" at {self.station}" * bool(self.station)

    @classmethod
    def options(cls, play: Play) -> Iterable[Action]:
        return map(cls, play.state.packages)

    def apply(self, play: Play) -> None:
        state, rules = play.state, play.rules
        meant = [station for station in state.packages if self.station in (None, station)]
        if not meant:
            raise Illegal(MOST, f"There is no Suspect Package{f' at {self.station}' if self.station else ''}.")
        if len(meant) > 1:
            raise Illegal(MOST, f"Say which Package, with [Detonating Package at {meant[0]}] or the like.")
        play.pays(BLAST_PRICE, "Detonating a Package")
        play.says(f"The Package at {meant[0]} goes off")
        state.packages = tuple(station for station in state.packages if station != meant[0])
        blast = within(meant[0], rules[RADIUS], walks(rules))
        for station in sorted(blast.intersection(state.stacks)):
            del state.stacks[station]
            play.says(f"The stack at {station} is destroyed")
        for piece in state.pieces:
            if piece.station in blast:
                lost = first_tokens(piece.tokens, rules[SACRIFICE], [*piece.sacrifices, *ranked(rules)])
                play.loses(lost, "Caught in the blast", piece)


@dataclass(frozen=True)
class ShuntPackage(Shunt):
    pattern = Shunt.pattern.replace("(.+)", f"(?:the )?({NAME})", 1)
    example = f"Shunting {NAME} to Bank (NT)"
    needs = (SHUNTING, *PACKAGES)  # type: ignore[assignment]

    @classmethod
    def options(cls, play: Play) -> Iterable[Action]:
        return [cls(NAME, *each) for each in destinations(play) if play.piece.station in play.state.packages]

    def apply(self, play: Play) -> None:
        here = play.move_ended_at
        if here not in play.state.packages:
            # A player may have taken the name.
            if any(other.name.casefold() == NAME.casefold() for other in play.others):
                return super().apply(play)
            raise Illegal(MOST, f"There is no Suspect Package at {here}.")
        if self.taking:
            raise Illegal(MOST, "A Suspect Package has no token to take.")
        way = self.way_for(play, f"the {NAME}", here)
        play.state.packages = tuple(way.end if station == here else station for station in play.state.packages)
        play.piece.velocity = 0
        return play.says(f"The {NAME} is shunted to {way.end}, and {play.piece.name}'s LV becomes 0")


@on_the_track(*PACKAGES)
def stop_at_packages(play: Play, way: Way) -> None:
    shunting = way is play.way and any(isinstance(action, Shunt) for action in play.order.actions)
    for station in way.passed if shunting else way.entered:
        if station in play.state.packages:
            raise Illegal(
                MOST, f"A Suspect Package blocks {station}. Only a Move that shunts can end there.", "blocked"
            )


def ways_in(play: Play, way: Way) -> list[tuple[Action, ...]]:
    """The actions, one of which a Move must have to end where it does."""
    if way.end in play.state.packages and play.rules.have(*ShuntPackage.needs):
        return [(ShuntPackage(NAME, *each),) for each in destinations(play, way.end)]
    return [()]
