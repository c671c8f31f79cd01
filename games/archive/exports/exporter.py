"""A game as an export, read from one snapshot."""

import io
import json
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Any

from games.archive.exports import columns, verification
from games.archive.snapshots import snapshot
from games.engine.models import Game
from games.engine.record.export_sections import PLACE, SECTIONS, Rows
from games.engine.record.game_tables import Table, game_tables
from games.engine.time import overdue

GAME = "slug name preset visibility practice founded_at started_at started_post paused_at past_pauses archived clock loaded_dice"
BATCH = 500
Keys = dict[Table, dict[Any, Any]]
_as_line = json.JSONEncoder(sort_keys=True).encode


def key_of(table: Rows, row: dict[str, Any], place: int) -> Any:
    if table.key == PLACE:
        return place
    return row[table.key[0]] if len(table.key) == 1 else [row[name] for name in table.key]


def _rows(game: Game, table: Rows, keys: Keys, *, secrets: bool) -> Iterator[dict[str, Any]]:
    fields: list[Any] = [table.model._meta.get_field(name) for name in table.columns.split()]
    getters = {each.name: table.written.get(each.name) or attrgetter(each.attname) for each in fields}
    links = {each.name: each.related_model for each in fields if each.is_relation}
    stored = table.model._default_manager.filter(**{game_tables()[table.model]: game}).order_by("pk")
    stored = stored.defer(*(name for name in table.derived if name.endswith("html")))
    own = keys.setdefault(table.model, {})
    for each in (stored.select_related(*table.related) if table.related else stored).iterator(BATCH):
        stand_ins = {} if secrets or table.public is None else table.public(each)
        if stand_ins is None:
            continue
        row = {name: columns.written(value_of(each)) for name, value_of in getters.items()}
        row |= {name: keys[model][row[name]] for name, model in links.items() if row[name]}
        if table.key:
            own[each.pk] = key_of(table, row, len(own) + 1)
        yield row | dict(stand_ins)


def write(game: Game, out: Callable[[str], object], *, secrets: bool) -> None:
    """With `secrets`, it has what is sealed or hidden too. It never has the seed.

    A row goes on a line, with its keys in order, so that two exports can be compared with `diff`.
    """

    def listed(rows: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        for place, row in enumerate(rows):
            out(f"{',' if place else ''}\n    {_as_line(row)}")
            yield row

    overdue.up_to_date(game)
    with snapshot():
        game, keys, sums = Game.objects.get(pk=game.pk), Keys(), dict[str, dict[str, Any]]()
        own = {name: columns.written(getattr(game, name)) for name in GAME.split()}
        head = {"format": verification.FORMAT, "version": verification.VERSION, "game": own}
        out(json.dumps(head).removesuffix("}") + ',\n "sections": {')
        for name, section in SECTIONS.items():
            out(f'{"," if sums else ""}\n  "{name}": {{"version": {section.version}')
            sums[name] = {"version": section.version}
            for table in section.tables:
                out(f',\n   "{table.name}": [')
                sums[name][table.name] = verification.sum_of_rows(listed(_rows(game, table, keys, secrets=secrets)))
                out("]")
            out("}")
    checksum = verification.checksum(head | {"sections": sums})
    out(f'}},\n "checksum": "{checksum}"}}\n')


def as_file(game: Game, *, secrets: bool) -> str:
    write(game, (file := io.StringIO()).write, secrets=secrets)
    return file.getvalue()


def export(game: Game, *, secrets: bool) -> dict[str, Any]:
    """As `verify` and `storing` take it."""
    return dict(json.loads(as_file(game, secrets=secrets)))
