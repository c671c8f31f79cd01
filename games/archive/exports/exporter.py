"""A game as an export, in three passes that can be made at different times and in different processes.

`parts` takes one moment of the game, `rendered` turns each part into text, and `pieces` joins those into the file.
"""

import hashlib
import io
import json
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from games.archive import snapshots
from games.archive.exports import verification
from games.archive.snapshots import FrozenRows
from games.engine.models import Game
from games.engine.record import hashes, staged_games
from games.engine.record.export_sections import PLACE, SECTIONS, Rows, as_written
from games.engine.record.game_tables import Table, rows_of
from games.engine.time import overdue

GAME = "slug name preset visibility practice founded_at started_at started_post paused_at past_pauses archived clock loaded_dice"
Row = dict[str, Any]
Keys = dict[Table, dict[Any, Any]]
_as_line = json.JSONEncoder(sort_keys=True).encode


def key_of(table: Rows, row: Row, place: int) -> Any:
    if table.key == PLACE:
        return place
    return row[table.key[0]] if len(table.key) == 1 else [row[name] for name in table.key]


class _RowWriter:
    def __init__(self, table: Rows, keys: Keys, *, secrets: bool) -> None:
        fields: list[Any] = [table.model._meta.get_field(name) for name in table.columns.split()]
        self.getters = {each.name: table.written.get(each.name) or attrgetter(each.attname) for each in fields}
        self.links = {each.name: each for each in fields if each.is_relation}
        self.public = None if secrets else table.public
        self.keys = keys

    def row(self, stored: Any) -> Row | None:
        """None for one that a reader may not have."""
        stand_ins = self.public(stored) if self.public else {}
        if stand_ins is None:
            return None
        row = {name: as_written(value_of(stored)) for name, value_of in self.getters.items()}
        row |= {name: self.keys[link.related_model][row[name]] for name, link in self.links.items() if row[name]}
        return row | dict(stand_ins)

    def keys_cited_by(self, frozen: FrozenRows) -> Keys:
        cited: Keys = defaultdict(dict)
        for link in self.links.values():
            for pk in filter(None, frozen.column(link.attname)):
                cited[link.related_model][pk] = self.keys[link.related_model][pk]
        return dict(cited)


@dataclass
class Head:
    """The export's first part."""

    fields: Row
    posts: int


@dataclass
class Lines:
    """Some rows of one table, each as its line of the file and as the checksum has it."""

    section: str
    table_name: str
    rows: list[tuple[str, bytes]]


@dataclass
class Batch(ABC):
    """Some rows of one table, as they were at the export's moment."""

    section: str
    table_name: str

    @property
    def table(self) -> Rows:
        return SECTIONS[self.section].table_named(self.table_name)

    @abstractmethod
    def rows(self) -> Iterator[Row]: ...


@dataclass
class ReadyBatch(Batch):
    ready: list[Row]

    def rows(self) -> Iterator[Row]:
        return iter(self.ready)


@dataclass
class FrozenBatch(Batch):
    frozen: FrozenRows
    keys: Keys
    secrets: bool

    def rows(self) -> Iterator[Row]:
        writer = _RowWriter(self.table, self.keys, secrets=self.secrets)
        return filter(None, map(writer.row, self.frozen.thawed()))


@dataclass
class AttachedRow(Batch):
    """A row whose attachments, which are large and never change, have yet to be read."""

    row: Row
    stored: Any

    def rows(self) -> Iterator[Row]:
        yield {name: attachment.read(self.stored) for name, attachment in self.table.attachments.items()} | self.row


def _batches(game: Game, section: str, table: Rows, keys: Keys, *, secrets: bool) -> Iterator[Batch]:
    writer = _RowWriter(table, keys, secrets=secrets)
    unwritten = [name for name in table.derived if name.endswith("html")]
    may_need_other_rows = table.key or table.public or table.written or table.attachments
    if table.fixed or not may_need_other_rows:
        for frozen in snapshots.frozen(game, table.model, without=unwritten):
            yield FrozenBatch(section, table.name, frozen, writer.keys_cited_by(frozen), secrets)
        return
    stored = rows_of(game, table.model).defer(*unwritten)
    own = keys.setdefault(table.model, {})
    ready = []
    for each in (stored.select_related(*table.related) if table.related else stored).iterator(snapshots.BATCH):
        row = writer.row(each)
        if row is None:
            continue
        if table.key:
            own[each.pk] = key_of(table, row, len(own) + 1)
        if table.attachments:
            yield AttachedRow(section, table.name, row, snapshots.detached(each))
            continue
        ready.append(row)
        if len(ready) == snapshots.BATCH:
            yield ReadyBatch(section, table.name, ready)
            ready = []
    if ready:
        yield ReadyBatch(section, table.name, ready)


def parts(game_id: int, *, secrets: bool) -> Generator[Head | str | Batch, None, None]:
    """Read them all in one snapshot. With `secrets`, they have what is sealed or hidden too. They never have the seed."""
    game = snapshots.game_between_turns(game_id)
    own = {name: as_written(getattr(game, name)) for name in GAME.split()}
    yield Head({"format": verification.FORMAT, "version": verification.VERSION, "game": own}, game.last_post)
    keys = Keys()
    for place, (name, section) in enumerate(SECTIONS.items()):
        yield f'{"," if place else ""}\n  "{name}": {{"version": {section.version}'
        for table in section.tables:
            yield f',\n   "{table.name}": ['
            yield from _batches(game, name, table, keys, secrets=secrets)
            yield "]"
        yield "}"


def rendered(parts: Iterable[Head | str | Batch]) -> Iterator[Head | str | Lines]:
    for part in parts:
        if not isinstance(part, Batch):
            yield part
            continue
        rows = ((_as_line(row), hashes.canonical(row)) for row in part.rows())
        for some in staged_games.in_batches(rows, lambda row: len(row[0])):
            yield Lines(part.section, part.table_name, some)


def pieces(parts: Iterable[Head | str | Lines]) -> Iterator[str]:
    """A row goes on a line, with its keys in order, so that two exports can be compared with `diff`."""
    head: Row = {}
    sums: dict[tuple[str, str], Any] = defaultdict(hashlib.sha256)
    for part in parts:
        match part:
            case Head():
                head = part.fields
                yield json.dumps(head).removesuffix("}") + ',\n "sections": {'
            case Lines():
                table = part.section, part.table_name
                yield ",\n    " if table in sums else "\n    "
                yield ",\n    ".join(line for line, _ in part.rows)
                sums[table].update(b"".join(canonical for _, canonical in part.rows))
            case _:
                yield part
    sections = {}
    for name, section in SECTIONS.items():
        tables = {table.name: sums[name, table.name].hexdigest() for table in section.tables}
        sections[name] = {"version": section.version} | tables
    checksum = verification.checksum(head | {"sections": sections})
    yield f'}},\n "checksum": "{checksum}"}}\n'


def write(game: Game, out: Callable[[str], object], *, secrets: bool) -> None:
    """The snapshot has ended before anything is written, so `out` may be as slow as it likes."""
    overdue.up_to_date(game)
    for piece in pieces(rendered(snapshots.taken(parts(game.pk, secrets=secrets)))):
        out(piece)


def if_short(game: Game, most_characters: int) -> str | None:
    """A reader's download, or None as soon as it proves longer than that."""
    text = io.StringIO()
    with snapshots.snapshot(), closing(parts(game.pk, secrets=False)) as own:
        for piece in pieces(rendered(own)):
            text.write(piece)
            if text.tell() > most_characters:
                return None
    return text.getvalue()


def as_file(game: Game, *, secrets: bool) -> str:
    write(game, (file := io.StringIO()).write, secrets=secrets)
    return file.getvalue()


def export(game: Game, *, secrets: bool) -> dict[str, Any]:
    """As `verify` and `storing` take it."""
    return dict(json.loads(as_file(game, secrets=secrets)))
