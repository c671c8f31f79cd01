"""The state that a page shows: as it is, or as it stood at the post that the reader asked for."""

from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Any

from django.http import HttpRequest
from django.utils.http import urlencode

from games.engine.models import Member
from games.engine.settings.definitions import Setting
from games.ledger import amounts
from games.ledger.declarations.trackers import TRACKERS
from games.ledger.declarations.value_rules import title_of
from games.ledger.declarations.value_types import MemberValue, ThingValue, TimeValue, Value, value_in_words
from games.ledger.reading.past_values import values_as_of
from games.pages.query_strings import query_number
from games.pages.visits import Visit
from games.state.by_hand.rights import may_change_as_a_member
from games.state.models import ThingVersion
from games.state.reading import Things

NOTHING: tuple[Value, ...] = ("", [], MemberValue(), TimeValue(), ThingValue())


@dataclass(frozen=True)
class Cell:
    """One value on a page, with the address of its history."""

    title: str
    value: Value
    url: str
    is_open: bool = False
    # The part of a score that is set each turn.
    turn_part: str = ""

    @property
    def words(self) -> str:
        return value_in_words(self.value)

    @property
    def is_number(self) -> bool:
        return isinstance(self.value, Fraction)

    @property
    def is_empty(self) -> bool:
        return self.value in NOTHING

    @property
    def time(self) -> datetime | None:
        return self.value.at if isinstance(self.value, TimeValue) else None


class Snapshot:
    def __init__(self, request: HttpRequest, seat: Visit) -> None:
        self.seat = seat
        self.game = seat.game
        asked = query_number(request, "as_of")
        self.as_of = asked if asked and asked <= seat.game.last_post else None
        self.values = values_as_of(seat.game, self.as_of, seat.member)
        self.things = Things(seat.game, self.as_of, seat.member)
        self.settings = self.things.settings
        self.context: dict[str, Any] = {"as_of": self.as_of, "state_url": self.url("state")}
        if request.GET.get("as_of") and self.as_of is None:
            self.context["no_such_post"] = True

    def url(self, page: str, *parts: object, **query: str | int) -> str:
        """A link from a page of the past stays in the past."""
        if self.as_of:
            query["as_of"] = self.as_of
        address = self.game.url(page, *parts)
        return f"{address}?{urlencode(query)}" if query else address

    def is_open(self, setting: Setting[Any]) -> bool:
        """Whether the reader can change what it declares, as any member could."""
        return self.as_of is None and may_change_as_a_member(self.seat, setting)

    def cell(self, member: Member | None, name: str) -> Cell:
        held = self.values.holding(member, name)
        turn_part = amounts.figures(amounts.unscaled(held.turn_part)) if held and held.turn_part else ""
        whose = {"member": member.name} if member else {}
        return Cell(
            title_of(name, self.values.trackers[name]),
            self.values.value(member, name),
            self.url("value", name, **whose),
            self.is_open(TRACKERS[name]),
            turn_part,
        )

    def kind_title(self, name: str) -> str:
        return title_of(name, self.things.kinds.get(name))

    def field_title(self, kind_name: str, name: str) -> str:
        kind = self.things.kinds.get(kind_name)
        return title_of(name, kind.by_name.get(name) if kind else None)

    def field_cells(self, thing: ThingVersion) -> dict[str, Cell]:
        url = self.url("thing", thing.number)
        cells = {}
        for name, value in self.things.values(thing).items():
            cells[name] = Cell(self.field_title(thing.kind, name), value, url)
        return cells
