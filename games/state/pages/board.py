"""A kind whose things have an `x` and a `y`, drawn as a board, one region at a time."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import Count, Max, Min, QuerySet
from django.http import QueryDict

from games.engine.models import Member
from games.ledger.declarations.trackers import is_members_number
from games.ledger.declarations.value_types import Holds, value_in_words
from games.pages.query_strings import as_signed_number
from games.pages.template_tags import initials
from games.state.kinds import KINDS
from games.state.models import Secrecy, ThingVersion
from games.state.pages import regions
from games.state.pages.moves import page_for_squares
from games.state.pages.regions import SPANS, Stretch
from games.state.pages.snapshot import Snapshot
from games.state.pages.squares import Square, colour_of, icon_of, words_of
from games.state.readable_columns import board_key

# In the picture's own units: a square, and the margin that holds the axes' numbers.
SQUARE = 10
MARGIN = 6
# At the most, or a board of few squares would be drawn huge.
PIXELS_A_UNIT = 8
BOARDS_OFFERED = 100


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
        self._keys = self._board_keys()
        self.key = self._chosen_board()
        self._standing = self._members_standing()
        self.width = self._extent("x", [x for x, _ in self._standing])
        self.height = self._extent("y", [y for _, y in self._standing])
        self.span = regions.nearest_span(self._number("span"), max(self.width.length, self.height.length))
        first_x, first_y = self._readers_square() or self._where_the_things_are()
        self.across = self.width.window(self._number("x", first_x), self.span)
        self.down = self.height.window(self._number("y", first_y), self.span)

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
        return {row["board"]: row for row in rows}

    def _board_of(self, member: Member) -> str | None:
        """None unless members have a tracker `board`, and so stand on one board each."""
        tracker = self.state.values.trackers.get("board")
        if not self._has_several or tracker is None or tracker.is_games:
            return None
        return board_key(self.state.values.value(member, "board"))

    def _members(self) -> list[Member]:
        """Those who can stand on a board, with the reader first."""
        values = self.state.values
        for axis in ("x", "y"):
            if not is_members_number(values.settings, axis):
                return []
        return sorted(values.members, key=lambda member: member.name != self.state.seat.name)

    def _board_keys(self) -> list[str]:
        """Every choice has a board from the start. Any other value has one once a thing or a member is there."""
        if not self._has_several:
            return [""]
        declared = self.kind.by_name["board"]
        choices = list(declared.choices or ()) if declared.holds is Holds.CHOICE else []
        in_use = set(self._extents)
        for member in self._members():
            if (key := self._board_of(member)) is not None:
                in_use.add(key)
        keys = choices + sorted(in_use.difference(choices), key=_board_order)
        return keys or [board_key(declared.starting_value())]

    def _chosen_board(self) -> str:
        """The one that was asked for, or else the reader's own, or else the first that has things."""
        wanted = [self.asked.get(f"{self.name}.board")]
        wanted += [self._board_of(member) for member in self._members() if member.name == self.state.seat.name]
        wanted += [key for key in self._keys if key in self._extents]
        return next((key for key in wanted if key is not None and key in self._keys), self._keys[0])

    def _members_standing(self) -> dict[tuple[int, int], list[str]]:
        values = self.state.values
        standing = defaultdict(list)
        for member in self._members():
            if self._board_of(member) in (None, self.key):
                square = (round(values.count(member, "x")), round(values.count(member, "y")))
                standing[square].append(member.name)
        return dict(standing)

    def _readers_square(self) -> tuple[int, int] | None:
        for square, names in self._standing.items():
            if self.state.seat.name in names:
                return square
        return None

    def _things_here(self) -> QuerySet[ThingVersion]:
        return self._things().filter(board=self.key) if self._has_several else self._things()

    def _where_the_things_are(self) -> tuple[int | None, int | None]:
        """The oldest one's square, which stays put as others are made. The middle of a large board may be empty."""
        oldest = self._things_here().order_by("number").values_list("x", "y").first()
        return oldest or next(iter(self._standing), (None, None))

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
    def most_pixels_across(self) -> int:
        return (MARGIN + SQUARE * self.across.length) * PIXELS_A_UNIT

    @property
    def is_whole(self) -> bool:
        return (self.across, self.down) == (self.width, self.height)

    @property
    def columns(self) -> list[tuple[int, int]]:
        return _axis_labels(self.across)

    @property
    def rows(self) -> list[tuple[int, int]]:
        return _axis_labels(self.down)

    def squares(self, unread: Mapping[int, int]) -> list[Square]:
        """`unread` is how many comments the reader has yet to see, by the number of the thing that they are about."""
        squares = {}
        for row, y in enumerate(self.down.squares):
            for column, x in enumerate(self.across.squares):
                square = Square(x, y, MARGIN + SQUARE * column, MARGIN + SQUARE * row)
                square.members = self._standing.get((x, y), [])
                squares[x, y] = square
        things = self._things_here().filter(x__range=(self.across.first, self.across.last))
        things = things.filter(y__range=(self.down.first, self.down.last))
        piles = dict(things.values("x", "y").annotate(top=Max("pk"), count=Count("*")).values_list("top", "count"))
        for thing in self.state.game.thing_versions.filter(pk__in=piles).select_related("owner"):
            self._put(thing, piles[thing.pk], squares[thing.x or 0, thing.y or 0])
        if unread and not self.state.as_of:
            discussed = things.filter(number__in=unread).exclude(secrecy=Secrecy.SECRET)
            for number, across, down in discussed.values_list("number", "x", "y"):
                squares[across or 0, down or 0].unread += unread[number]
        action_page = page_for_squares(self.state, self.name)
        is_open = self.state.is_open(KINDS[self.name])
        for square in [square for square in squares.values() if not square.url]:
            if action_page:
                square.url = f"{action_page}?inputs.x={square.x}&inputs.y={square.y}"
            elif is_open:
                square.url = self._url_of("make-thing", square)
        return list(squares.values())

    def _put(self, thing: ThingVersion, count: int, square: Square) -> None:
        square.things = count
        square.title = self.state.things.title(thing)
        square.owner = thing.owner.name if thing.owner else ""
        square.icon = icon_of(words_of(thing, self.kind, "icon")) or initials(
            words_of(thing, self.kind, "name") or self.title
        )
        square.colour = colour_of(words_of(thing, self.kind, "colour"))
        square.url = self.state.url("thing", thing.number) if count == 1 else self._url_of("kind", square)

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
        if len(self._keys) < 2:
            return []
        keys = self._keys[:BOARDS_OFFERED]
        return [(self._board_title(key), self._view(board=key, x="", y=""), key == self.key) for key in keys]

    def _board_title(self, key: str) -> str:
        declared = self.kind.by_name["board"]
        if not key:
            return f"No {declared.label.lower()}"
        if declared.holds is Holds.SWITCH:
            return f"{declared.label}: {value_in_words(declared.read(key))}"
        return f"{declared.label} {key}" if declared.holds in (Holds.NUMBER, Holds.THING) else key


def _board_order(key: str) -> tuple[int, str]:
    """Board 9 comes before board 10."""
    return len(key) if key.isdigit() else 0, key.casefold()


def _axis_labels(stretch: Stretch) -> list[tuple[int, int]]:
    """Each number, with where the middle of its square is."""
    return [(number, MARGIN + SQUARE * place + SQUARE // 2) for place, number in enumerate(stretch.squares)]
