"""The network as a drawing: its tracks, stations and labels, which are the same in every game."""

import functools
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from mornington.tube.network import DATA, LINES, STATIONS

Point = tuple[float, float]

WIDTH, HEIGHT = DATA["size"]
LANE = 5
CORNER = 12
GAP = 14
LINE_HEIGHT = 14
# From the top of a line of text to its baseline.
ASCENT = 11.5


@dataclass(frozen=True)
class Stop:
    name: str
    x: int
    y: int
    # The sides that the label and the pieces are on, as -1, 0 or 1 across and down.
    side: tuple[int, int]
    marks_side: tuple[int, int]
    wrap: bool

    @property
    def lines(self) -> tuple[str, ...]:
        return STATIONS[self.name].lines

    @property
    def rail(self) -> bool:
        return STATIONS[self.name].rail

    @property
    def anchor(self) -> str:
        return ("end", "middle", "start")[self.side[0] + 1]

    @property
    def label(self) -> list[tuple[int, int, str]]:
        """Each line of it, with where it is written."""
        across, down = self.side
        rows = _halved(self.name) if self.wrap else [self.name]
        gap = GAP * (0.75 if across and down else 1)
        top = self.y + down * gap - LINE_HEIGHT * len(rows) * (1 - down) / 2
        return [
            (round(self.x + across * gap), round(top + ASCENT + LINE_HEIGHT * at), row) for at, row in enumerate(rows)
        ]


def _halved(name: str) -> list[str]:
    words = name.split()
    splits = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    return min(splits, key=lambda rows: max(map(len, rows)))


def _side(compass: str) -> tuple[int, int]:
    return ("e" in compass) - ("w" in compass), ("s" in compass) - ("n" in compass)


STOPS = {
    name: Stop(
        name, facts["at"][0], facts["at"][1], _side(facts["label"]), _side(facts["marks"]), facts.get("wrap", False)
    )
    for name, facts in DATA["stations"].items()
}


def course(one: str, other: str) -> list[Point]:
    """From a station to the next, round any bends."""
    bends = DATA["bends"].get(one, {}).get(other) or DATA["bends"].get(other, {}).get(one, [])[::-1]
    return [(STOPS[one].x, STOPS[one].y), *((x, y) for x, y in bends), (STOPS[other].x, STOPS[other].y)]


def _towards(start: Point, end: Point, distance: float) -> Point:
    part = min(distance / math.dist(start, end), 0.5)
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def path(points: Sequence[Point], corner: float = CORNER) -> str:
    """SVG path data, with the corners rounded."""

    def at(point: Point) -> str:
        return f"{round(point[0], 1):g} {round(point[1], 1):g}"

    turns = (
        f"L{at(_towards(here, before, corner))}Q{at(here)} {at(_towards(here, after, corner))}"
        for before, here, after in zip(points, points[1:], points[2:], strict=False)
    )
    return f"M{at(points[0])}{''.join(turns)}L{at(points[-1])}"


def _shifted(points: list[Point], by: float) -> list[Point]:
    """The same course, so far to one side."""
    normals = [((a[1] - b[1]) / math.dist(a, b), (b[0] - a[0]) / math.dist(a, b)) for a, b in pairwise(points)]
    shifted = []
    for (x, y), one, other in zip(points, normals[:1] + normals, normals + normals[-1:], strict=True):
        mitre = by / (1 + one[0] * other[0] + one[1] * other[1])
        shifted.append((x + (one[0] + other[0]) * mitre, y + (one[1] + other[1]) * mitre))
    return shifted


@functools.cache
def _lanes() -> dict[tuple[str, frozenset[str]], str]:
    """Each line's own lane between each pair of stations."""
    sharing = defaultdict(list)
    for code, line in LINES.items():
        for pair in dict.fromkeys(frozenset(pair) for route in line.routes for pair in pairwise(route)):
            sharing[pair].append(code)
    lanes = {}
    for pair, codes in sharing.items():
        points = course(*sorted(pair, key=lambda name: (STOPS[name].x, STOPS[name].y)))
        for lane, code in enumerate(codes):
            lanes[code, pair] = path(_shifted(points, LANE * (lane - (len(codes) - 1) / 2)))
    return lanes


def track(code: str, stations: Iterable[str]) -> str:
    """Path data for a line's lane along a journey."""
    return "".join(_lanes()[code, frozenset(pair)] for pair in pairwise(stations))


def tracks() -> dict[str, str]:
    return {code: "".join(data for (line, _), data in _lanes().items() if line == code) for code in LINES}


def river() -> str:
    return path(DATA["river"], corner=3 * CORNER)


def view_of(names: Iterable[str], least: Point = (760, 560), margin: int = 90) -> str:
    """A `viewBox` that holds these stations."""
    xs, ys = zip(*((STOPS[name].x, STOPS[name].y) for name in names), strict=True)
    width, height = max(max(xs) - min(xs) + 2 * margin, least[0]), max(max(ys) - min(ys) + 2 * margin, least[1])
    return f"{(min(xs) + max(xs) - width) / 2:.0f} {(min(ys) + max(ys) - height) / 2:.0f} {width:.0f} {height:.0f}"
