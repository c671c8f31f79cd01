"""Where the ring's squares are drawn. A small ring is a circle, and a large one is folded so that no square shrinks."""

import math
from dataclasses import dataclass

# From the middle of one square to the next.
PITCH = 72
LARGEST_CIRCLE = 24
SMALLEST_RADIUS = 120
COLUMNS = 10


@dataclass(frozen=True)
class Track:
    width: int
    height: int
    # The middles of the squares, clockwise from Start.
    places: list[tuple[int, int]]
    # Half way from each square to the next, with the direction of travel in degrees.
    arrows: list[tuple[int, int, int]]
    # Of the circle, if it is one.
    radius: int | None = None


def track(size: int) -> Track:
    """`size` is even."""
    return _circle(size) if size <= LARGEST_CIRCLE else _folded(size)


def _circle(size: int) -> Track:
    radius = max(SMALLEST_RADIUS, math.ceil(PITCH / 2 / math.sin(math.pi / size)))
    middle = radius + PITCH * 2 // 3

    def at(position: float) -> tuple[int, int]:
        angle = math.tau * position / size
        return round(middle + radius * math.sin(angle)), round(middle - radius * math.cos(angle))

    arrows = [(*at(each + 0.5), round(360 * (each + 0.5) / size)) for each in range(size)]
    return Track(2 * middle, 2 * middle, [at(each) for each in range(size)], arrows, radius)


def _folded(size: int) -> Track:
    """A comb: out and back along each pair of rows, and home up the first column."""
    teeth = math.ceil(size / 2 / COLUMNS)
    length, longer = divmod(size // 2 - teeth, teeth)
    cells = [(0, 0)]
    for tooth in range(teeth):
        columns = range(1, length + (tooth < longer) + 1)
        cells += [(column, 2 * tooth) for column in columns] + [(column, 2 * tooth + 1) for column in reversed(columns)]
    cells += [(0, row) for row in range(2 * teeth - 1, 0, -1)]
    margin = PITCH * 5 // 8
    places = [(margin + column * PITCH, margin + row * PITCH) for column, row in cells]
    arrows = [
        ((x + next_x) // 2, (y + next_y) // 2, round(math.degrees(math.atan2(next_y - y, next_x - x))))
        for (x, y), (next_x, next_y) in zip(places, places[1:] + places[:1], strict=True)
    ]
    return Track(max(x for x, _ in places) + margin, max(y for _, y in places) + margin, places, arrows)
