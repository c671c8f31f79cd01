"""A kind's things as a table, which the database sorts, filters and pages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q, QuerySet
from django.db.models.fields.json import KeyTextTransform, KeyTransform
from django.db.models.functions import Lower
from django.http import QueryDict

from games.engine import limits
from games.engine.schema.fields import UNSTORABLE
from games.ledger.declarations.value_types import Holds
from games.pages.query_strings import as_signed_number
from games.state.kinds import Kind, ThingField
from games.state.models import ThingVersion
from games.state.pages.snapshot import Cell, Snapshot

FIRST_ROWS = 8
# No player can have this name, which has no letter or digit.
NOBODY = "-"
# A filter on a field has this before the field's name.
FIELD = "is."
SORTED_AS_WORDS = (Holds.TEXT, Holds.CHOICE, Holds.LIST, Holds.MEMBER, Holds.TIME)


@dataclass(frozen=True)
class ThingRow:
    thing: ThingVersion
    title: str
    url: str
    cells: list[Cell | None]


@dataclass(frozen=True)
class Filter:
    """A menu above the table."""

    name: str
    label: str
    choices: list[tuple[str, str]]
    chosen: str


def table_of(state: Snapshot, kind_name: str, things: Sequence[ThingVersion]) -> dict[str, Any]:
    """A field `name` is no column, since it heads each row."""
    kind = state.things.kinds.get(kind_name)
    if kind:
        names = list(kind.by_name)
    else:
        names = sorted({name for thing in things for name in thing.fields})
    names = [name for name in names if name != "name" or not _is_named(kind)]
    rows = []
    for thing in things:
        cells = state.field_cells(thing)
        url = state.url("thing", thing.number)
        rows.append(ThingRow(thing, state.things.title(thing), url, [cells.get(name) for name in names]))
    columns = []
    for name in names:
        is_number = kind is not None and kind.by_name[name].holds is Holds.NUMBER
        columns.append({"key": name, "title": state.field_title(kind_name, name), "is_number": is_number})
    return {"columns": columns, "rows": rows, "first_key": "name" if _is_named(kind) else "number"}


def _is_named(kind: Kind | None) -> bool:
    return kind is not None and "name" in kind.by_name and kind.by_name["name"].holds in (Holds.TEXT, Holds.CHOICE)


def first_of_each(state: Snapshot, kinds: Iterable[str]) -> list[ThingVersion]:
    """The oldest few of each kind, in one query."""
    wanted = Q(pk__in=[])
    for name in kinds:
        wanted |= Q(pk__in=state.things.all().filter(kind=name).values("pk")[:FIRST_ROWS])
    return list(state.game.thing_versions.filter(wanted).select_related("owner").order_by("number"))


def _typed(asked: QueryDict, name: str) -> str:
    return UNSTORABLE.sub("", asked.get(name, "")).strip()[: limits.LINE_CHARACTERS]


def _menu_of(field: ThingField) -> list[tuple[str, str]]:
    if field.holds is Holds.SWITCH:
        return [("true", "yes"), ("false", "no")]
    if field.holds is Holds.CHOICE:
        return [(choice, choice) for choice in field.choices or ()]
    return []


def filters_of(kind: Kind | None, owners: Iterable[str], asked: QueryDict) -> list[Filter]:
    holders = [(NOBODY, "Nobody"), *((name, name) for name in sorted(owners, key=str.casefold))]
    filters = [Filter("owner", "Owner", holders, _typed(asked, "owner"))]
    for field in (kind and kind.fields) or ():
        if menu := _menu_of(field):
            name = FIELD + field.name
            filters.append(Filter(name, field.label, menu, _typed(asked, name)))
    return filters


def matching(state: Snapshot, kind_name: str, asked: QueryDict) -> QuerySet[ThingVersion]:
    """The things that the reader's filters let through, in the order that they chose."""
    kind = state.things.kinds.get(kind_name) or Kind()
    things = state.things.all().filter(kind=kind_name)
    owner = _typed(asked, "owner")
    if owner == NOBODY:
        things = things.filter(owner=None)
    elif owner:
        things = things.filter(owner__in=state.game.members.named(owner))
    for word in _typed(asked, "q").split():
        things = things.filter(text__icontains=word)
    for place, field in enumerate(kind.fields or ()):
        chosen = _typed(asked, FIELD + field.name)
        if chosen and _menu_of(field):
            things = _with_value(things, f"field_{place}", field, chosen)
    for axis in ("x", "y"):
        at = as_signed_number(asked.get(axis, ""))
        if at is not None:
            things = things.filter(**{axis: at})
    if "board" in asked:
        things = things.filter(board=_typed(asked, "board"))
    key = _sort_key(kind, asked.get("by", ""))
    if "reverse" in asked:
        return things.order_by(key.desc(nulls_last=True), "-number")
    return things.order_by(key.asc(nulls_last=True), "number")


def _with_value(things: QuerySet[ThingVersion], alias: str, field: ThingField, chosen: str) -> QuerySet[ThingVersion]:
    wanted = chosen == "true" if field.holds is Holds.SWITCH else chosen
    return things.alias(**{alias: KeyTransform(field.name, "shown")}).filter(**{alias: wanted})


def _sort_key(kind: Kind, by: str) -> Any:
    if by == "owner":
        return F("owner__folded_name")
    if by not in kind.by_name:
        return F("number")
    if kind.by_name[by].holds in SORTED_AS_WORDS:
        return Lower(KeyTextTransform(by, "shown"))
    return KeyTransform(by, "shown")
