"""A kind whose things have an `x` and a `y`, drawn as a board, one region at a time."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from django.db.models import Count, Max, Min, QuerySet
from django.http import QueryDict

from games.engine.text.words import listed
from games.ledger.value_types import Holds, value_in_words
from games.pages.query_strings import as_signed_number
from games.pages.template_tags import initials
from games.state.kinds import KINDS
from games.state.models import ThingVersion
from games.state.pages import regions
from games.state.pages.regions import SPANS, Stretch
from games.state.pages.snapshot import Snapshot
from games.state.readable_columns import board_key

# In the picture's own units: a square, and the margin that holds the axes' numbers.
SQUARE = 10
MARGIN = 6
BOARDS_OFFERED = 100
PIECES_ON_A_SQUARE = 3
ICON_LETTERS = 3
# One emoji can be several characters, joined.
ICON_CHARACTERS = 8
COLOUR = re.compile("[a-z]{3,20}|#[0-9a-f]{3}|#[0-9a-f]{6}")


@dataclass
class Square:
    x: int
    y: int
    # Where it is in the picture.
    left: int
    top: int
    url: str = ""
    # These are of its newest thing, which lies on top.
    title: str = ""
    owner: str = ""
    icon: str = ""
    colour: str = ""
    things: int = 0
    members: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        """All that its picture shows, in words."""
        parts = []
        if self.things:
            parts.append(f"{self.owner}'s {self.title}" if self.owner else self.title)
        if self.things > 1:
            parts.append(f"{self.things - 1} more")
        parts += self.members
        return f"{self.x}, {self.y}: {listed(parts) if parts else 'empty'}"

    @property
    def is_dark(self) -> bool:
        return (self.x + self.y) % 2 == 1

    @property
    def pieces(self) -> list[tuple[str, str]]:
        """The members who are drawn on it, each with how far across."""
        return [(name, f"{7.6 - 2.6 * place:g}") for place, name in enumerate(self.members[:PIECES_ON_A_SQUARE])]


class Board:
    """Its view is in the query string, as `<kind>.x`, `.y`, `.span` and `.board`, since a page can have several."""

    def __init__(self, state: Snapshot, name: str, asked: QueryDict) -> None:
        self.state = state
        self.name = name
        self.asked = asked
        self.kind = state.things.kinds[name]
        self.title = state.kind_title(name)
        self.url = state.game.url("board", name)
        self._has_several = "board" in self.kind.by_name
        self._extents = self._extents_by_board()
        self.key = self._chosen_board()
        self._standing = self._members_standing()
        self.width = self._extent("x", [x for x, _ in self._standing])
        self.height = self._extent("y", [y for _, y in self._standing])
        self.span = regions.nearest_span(self._number("span"), max(self.width.length, self.height.length))
        own_x, own_y = self._readers_square()
        self.across = self.width.window(self._number("x", own_x), self.span)
        self.down = self.height.window(self._number("y", own_y), self.span)

    def _number(self, part: str, otherwise: int | None = None) -> int | None:
        number = as_signed_number(self.asked.get(f"{self.name}.{part}", ""))
        return otherwise if number is None else number

    def _things(self) -> QuerySet[ThingVersion]:
        return self.state.things.all().filter(kind=self.name).order_by()

    def _extents_by_board(self) -> dict[str, Any]:
        ends = {"x_first": Min("x"), "x_last": Max("x"), "y_first": Min("y"), "y_last": Max("y")}
        if not self._has_several:
            return {"": self._things().aggregate(**ends)}
        rows = self._things().values("board").annotate(**ends)
        return {row["board"]: row for row in sorted(rows, key=lambda row: _board_order(row["board"]))}

    def _chosen_board(self) -> str:
        if not self._has_several:
            return ""
        asked = self.asked.get(f"{self.name}.board")
        if asked in self._extents:
            return asked
        return next(iter(self._extents), board_key(self.kind.by_name["board"].starting_value()))

    def _members_standing(self) -> dict[tuple[int, int], list[str]]:
        """Those who also have a tracker `board` stand only on that one."""
        values = self.state.values
        own = {name: tracker for name, tracker in values.trackers.items() if not tracker.is_games}
        if not all(axis in own and own[axis].holds is Holds.NUMBER for axis in ("x", "y")):
            return {}
        standing = defaultdict(list)
        for member in values.members:
            if self._has_several and "board" in own and board_key(values.value(member, "board")) != self.key:
                continue
            square = (round(values.count(member, "x")), round(values.count(member, "y")))
            standing[square].append(member.name)
        return dict(standing)

    def _readers_square(self) -> tuple[int | None, int | None]:
        for square, names in self._standing.items():
            if self.state.seat.name in names:
                return square
        return None, None

    def _extent(self, axis: str, stood_on: list[int]) -> Stretch:
        ends = self._extents.get(self.key, {})
        taken = [end for end in (ends.get(f"{axis}_first"), ends.get(f"{axis}_last")) if end is not None]
        declared = self.kind.by_name[axis]
        least = None if declared.min is None else int(declared.min)
        most = None if declared.max is None else int(declared.max)
        return regions.extent(taken + stood_on, least, most)

    # What the template draws

    @property
    def box(self) -> str:
        return f"0 0 {MARGIN + SQUARE * self.across.length} {MARGIN + SQUARE * self.down.length}"

    @property
    def is_whole(self) -> bool:
        return (self.across, self.down) == (self.width, self.height)

    @property
    def columns(self) -> list[tuple[int, int]]:
        return _axis_labels(self.across)

    @property
    def rows(self) -> list[tuple[int, int]]:
        return _axis_labels(self.down)

    def squares(self) -> list[Square]:
        squares = {}
        for row, y in enumerate(self.down.squares):
            for column, x in enumerate(self.across.squares):
                square = Square(x, y, MARGIN + SQUARE * column, MARGIN + SQUARE * row)
                square.members = self._standing.get((x, y), [])
                squares[x, y] = square
        things = self._things().filter(x__range=(self.across.first, self.across.last))
        things = things.filter(y__range=(self.down.first, self.down.last))
        if self._has_several:
            things = things.filter(board=self.key)
        piles = dict(things.values("x", "y").annotate(top=Max("pk"), count=Count("*")).values_list("top", "count"))
        for thing in self.state.game.thing_versions.filter(pk__in=piles).select_related("owner"):
            self._put(thing, piles[thing.pk], squares[thing.x or 0, thing.y or 0])
        if self.state.is_open(KINDS[self.name]):
            for square in squares.values():
                square.url = square.url or self._url_of("make-thing", square)
        return list(squares.values())

    def _put(self, thing: ThingVersion, count: int, square: Square) -> None:
        square.things = count
        square.title = self.state.things.title(thing)
        square.owner = thing.owner.name if thing.owner else ""
        square.icon = _icon(self._words(thing, "icon")) or initials(self._words(thing, "name") or self.title)
        colour = self._words(thing, "colour").replace(" ", "").lower()
        square.colour = colour if COLOUR.fullmatch(colour) else ""
        square.url = self.state.url("thing", thing.number) if count == 1 else self._url_of("kind", square)

    def _words(self, thing: ThingVersion, name: str) -> str:
        value = thing.value(name) if name in self.kind.by_name and name in thing.fields else ""
        return value_in_words(value) if isinstance(value, Fraction) or (value and isinstance(value, str)) else ""

    def _url_of(self, page: str, square: Square) -> str:
        on_this_board = {"board": self.key} if self._has_several else {}
        return self.state.url(page, self.name, x=square.x, y=square.y, **on_this_board)

    # The links that change the view

    def _view(self, **changed: object) -> str:
        view = {"x": self.across.middle, "y": self.down.middle, "span": self.span} | changed
        query = self.asked.copy()
        for part, value in view.items():
            query[f"{self.name}.{part}"] = str(value)
        return f"?{query.urlencode()}#board-{self.name}"

    @property
    def moves(self) -> list[tuple[str, str, str]]:
        """Each has its words, its sign, and its link, which is empty if the view can go no further that way."""
        x = self.across.middle
        y = self.down.middle
        step = self.span // 2
        closer = [span for span in SPANS if span < self.span]
        wider = [span for span in SPANS if span > self.span and not self.is_whole]
        moves = [
            ("Left", "←", self.across.first > self.width.first, {"x": x - step}),
            ("Up", "↑", self.down.first > self.height.first, {"y": y - step}),
            ("Down", "↓", self.down.last < self.height.last, {"y": y + step}),
            ("Right", "→", self.across.last < self.width.last, {"x": x + step}),
            ("Zoom out", "−", bool(wider), {"span": min(wider, default=0)}),
            ("Zoom in", "+", bool(closer), {"span": max(closer, default=0)}),
        ]
        return [(words, sign, self._view(**view) if can else "") for words, sign, can, view in moves]

    @property
    def others(self) -> list[tuple[str, str, bool]]:
        """If there are several boards: each one's name, its link, and whether it is the one shown."""
        if len(self._extents) < 2:
            return []
        keys = list(self._extents)[:BOARDS_OFFERED]
        return [(self._board_title(key), self._view(board=key, x="", y=""), key == self.key) for key in keys]

    def _board_title(self, key: str) -> str:
        declared = self.kind.by_name["board"]
        if not key:
            return f"No {declared.label.lower()}"
        return f"{declared.label} {key}" if declared.holds in (Holds.NUMBER, Holds.THING) else key


def _board_order(key: str) -> tuple[int, str]:
    """Board 9 comes before board 10."""
    return len(key) if key.isdigit() else 0, key.casefold()


def _axis_labels(stretch: Stretch) -> list[tuple[int, int]]:
    """Each number, with where the middle of its square is."""
    return [(number, MARGIN + SQUARE * place + SQUARE // 2) for place, number in enumerate(stretch.squares)]


def _icon(words: str) -> str:
    return words[:ICON_LETTERS] if words[:1].isalnum() and words.isascii() else words[:ICON_CHARACTERS]
