"""What one game puts on the map."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from games.sdk import listed
from mornington.play.document import Document, Piece
from mornington.play.terms import Rules
from mornington.play.week import GameTime
from mornington.rules import token_running
from mornington.rules.movement.walkways import walks
from mornington.rules.timetable.closures import closed
from mornington.rules.timetable.peak_sections import idle_sections
from mornington.tube import diagram
from mornington.tube.diagram import STOPS, Stop

HUES = (5, 0, 3, 6, 1, 4, 7, 2)
MARK = 24
COIN = 7


@dataclass(frozen=True)
class Mark:
    kind: str
    title: str
    hue: int = 0
    initials: str = ""
    # Each is a colour, and how far down it is drawn.
    coins: list[tuple[str, int]] = field(default_factory=list)


@dataclass(frozen=True)
class Cluster:
    """All that stands at one station, in a row beside it."""

    stop: Stop
    marks: list[Mark]

    @property
    def placed(self) -> list[tuple[Mark, int, int]]:
        across, down = self.stop.marks_side
        return [(mark, MARK * (across + (across or 1) * at), down * MARK) for at, mark in enumerate(self.marks)]


def hues(state: Document) -> dict[str, int]:
    """By place in the order of play, so that no two of the first eight are alike."""
    return {piece.name: HUES[place % len(HUES)] for place, piece in enumerate(state.pieces)}


def initials(name: str) -> str:
    words = "".join(letter if letter.isalnum() else " " for letter in name).split()
    return (words[-1][:2] if words else "?").title()


def clusters(state: Document) -> list[Cluster]:
    hue, marks = hues(state), defaultdict(list)
    for piece in state.pieces:
        kind = "piece to-play" if piece.name == state.turn else "piece"
        marks[piece.station].append(
            Mark(kind, f"{piece.name}, at LV {piece.velocity}", hue[piece.name], initials(piece.name))
        )
    for piece in state.pieces:
        marks[piece.home].append(Mark("home", f"{piece.name}'s Home", hue[piece.name]))
    for station in state.packages:
        marks[station].append(Mark("package", "A Suspect Package"))
    for station, stack in state.stacks.items():
        coins = [(colour.value, COIN * (len(stack) - 2 * height - 2) // 2) for height, colour in enumerate(stack)]
        marks[station].append(
            Mark("stack", f"A stack, from the bottom: {listed(each.label for each in stack)}", coins=coins)
        )
    return [Cluster(STOPS[station], found) for station, found in marks.items()]


def paying_termini(rules: Rules, piece: Piece | None) -> list[Stop]:
    """Those that would still pay this piece, or a new one."""
    piece = piece or Piece("", "", "")
    return [stop for name, stop in STOPS.items() if token_running.pays(rules, piece, name)]


def drawn(state: Document, rules: Rules, time: GameTime | None) -> dict[str, Any]:
    """`time` is the Game Time for which closures are shown."""
    return {
        "clusters": clusters(state),
        "blocks": [(STOPS[station], owner) for station, owner in state.blocks.items()],
        "closed": [STOPS[station] for station in sorted(closed(rules, time))],
        "idle": [(each.way, diagram.track(each.way.line, each.way.stations)) for each in idle_sections(rules, time)],
        "walks": [diagram.path(diagram.course(*walk)) for walk in walks(rules)],
    }
