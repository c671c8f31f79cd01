"""An export as a game again: verified, validated, rendered anew, and stored whole or not at all."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any

from django.db import DataError, IntegrityError

from games.archive.exports import columns, verification
from games.archive.exports.errors import InvalidExport
from games.archive.exports.exporter import GAME, key_of
from games.archive.exports.reader import is_a_list
from games.engine import summaries
from games.engine.actions.game_lock import finish, locked
from games.engine.actions.turn import Turn
from games.engine.jobs.stages import Piece, Stage, in_one_piece
from games.engine.models import Game
from games.engine.record import staged_games
from games.engine.record.export_sections import AFTER_IMPORT, SECTIONS, NewColumns, Rows, Section, as_written
from games.engine.record.game_tables import Table, rows_of
from games.engine.schema.fields import for_message
from games.engine.settings.definitions import Settings
from games.rulebook import precedence

CHECKING = "It is checking the record."
STORING = "It is storing the game."
FINISHING = "It is working out what follows from the record."
# To find any of a table's keys, the database sorts them all.
KEYS_AT_ONCE = 20_000
# For the progress bar: what each kind of work takes for a row, against storing it.
THREAD_WEIGHT = 0.1
CHECK_WEIGHT = 0.025
FINISHING_WEIGHT = 0.15


def _pauses(pauses: Any) -> bool:
    moments = [columns.moment(each) for start, end in pauses for each in (start, end)]
    return moments == sorted(moments)


THE_GAME = Rows(
    "game",
    Game,
    GAME,
    shapes={
        "past_pauses": _pauses,
        "loaded_dice": lambda dice: columns.fits(dice, list[int]) and all(1 <= each <= 6 for each in dice),
    },
)


class StoredKeys:
    """Finds a row that has been stored by the key with which the file links to it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._by_table: dict[Table, dict[str, int]] = {}

    def find(self, model: Table, key: Any) -> int:
        """Raises KeyError."""
        if model not in self._by_table:
            self._by_table[model] = {json.dumps(each): pk for pk, each in self._keys_in(model).items()}
        return self._by_table[model][json.dumps(key)]

    def _keys_in(self, model: Table) -> dict[int, Any]:
        table = next(table for section in SECTIONS.values() for table in section.tables if table.model is model)
        fields: list[Any] = [each for each in model._meta.concrete_fields if each.name in table.key]
        cited = {each.name: self._keys_in(each.related_model) for each in fields if each.is_relation}
        keys = {}
        for place, stored in enumerate(rows_of(self.game, model).values("pk", *(each.name for each in fields)), 1):
            row = {name: as_written(value) for name, value in stored.items()}
            row |= {name: parents.get(stored[name]) for name, parents in cited.items()}
            keys[stored["pk"]] = key_of(table, row, place)
        return keys


def _row(table: Rows, given: Any, where: str, keys: StoredKeys) -> Any:
    names = table.columns.split()
    expected = {*names, *table.attachments}
    if not isinstance(given, dict) or set(given) != expected:
        odd = sorted(set(given) ^ expected) if isinstance(given, dict) else names
        raise InvalidExport(f"In {where}, {for_message(odd[0])} is missing or does not belong.")
    values = {}
    for name in names:
        column: Any = table.model._meta.get_field(name)
        try:
            if column.is_relation:
                absent = given[name] is None and column.null
                values[column.attname] = None if absent else keys.find(column.related_model, given[name])
            else:
                values[name] = columns.read(column, given[name])
            if name in table.shapes and not columns.fits(given[name], table.shapes[name]):
                raise ValueError
        except (ValueError, KeyError):
            raise InvalidExport(f"In {where}, {name} cannot be {for_message(json.dumps(given[name]))}.") from None
    row = table.model(**values)
    for name, attachment in table.attachments.items():
        try:
            attachment.store(row, given[name])
        except ValueError:
            raise InvalidExport(f"In {where}, the {name} is not one that this site could have made.") from None
    return row


def _older_versions(section: Section, given: Any) -> range:
    version = given.get("version") if isinstance(given, dict) else None
    if type(version) is not int or version < 1:
        raise InvalidExport(f"Its section {section.name} has no version.")
    if version > section.version:
        raise InvalidExport(
            f"Its section {section.name} was made by a newer Nomicsite (version {version}, and this one reads up to {section.version})."
        )
    return range(version, section.version)


class CurrentSection:
    """A section of the file, as today's version has it."""

    def __init__(self, section: Section, given: Any) -> None:
        upgrades = [section.upgrades[older] for older in _older_versions(section, given)]
        self.row_by_row = [upgrade for upgrade in upgrades if isinstance(upgrade, NewColumns)]
        if self.row_by_row != upgrades:
            self.row_by_row = []
            given = {name: list(rows) if is_a_list(rows) else rows for name, rows in given.items()}
            for upgrade in upgrades:
                given = upgrade(given)
        if unknown := set(given) - {"version", *(table.name for table in section.tables)}:
            raise InvalidExport(
                f"Its section {section.name} has {for_message(min(unknown))}, which this site does not know."
            )
        for table in section.tables:
            if not is_a_list(given.get(table.name)):
                raise InvalidExport(f"It lacks its list of {table.name}.")
        self.tables: dict[str, Sequence[Any]] = given

    def rows(self, table: str, start: int) -> Iterator[Any]:
        for place in range(start, len(self.tables[table])):
            row = self.tables[table][place]
            for upgrade in self.row_by_row:
                row = upgrade.upgraded(table, row)
            yield row


class Import:
    """Go through its `stages`, and then `reveal` it. Each raises InvalidExport.

    A new one, with the same `found`, can take up where another left off.
    """

    def __init__(self, export: dict[str, Any], slug: str, key: Callable[[], int], found: dict[str, Any]) -> None:
        self.export = export
        self.slug = slug
        # It gives the stand-in's key, and is not called until the file has been verified.
        self.key = key
        self.found = found
        sections = export.get("sections")
        self.given = sections if isinstance(sections, dict) else {}
        # A section that is absent belongs to a feature that came after the export was made.
        self.sections = [section for name, section in SECTIONS.items() if name in self.given]

    def stages(self) -> list[Stage]:
        counts = {table.model: self._count(section, table) for section in self.sections for table in section.tables}
        rows = sum(counts.values())
        stages = [in_one_piece("thread", CHECKING, rows * THREAD_WEIGHT, self._verify_the_thread)]
        for name, check in verification.further_checks(self.export).items():
            stages.append(in_one_piece(f"verify {name}", CHECKING, rows * CHECK_WEIGHT, check))
        stages.append(in_one_piece("versions", CHECKING, 0, self._check_the_versions))
        for section in self.sections:
            for table in section.tables:
                store = partial(self._store, section, table)
                stages.append(Stage(f"store {section.name}.{table.name}", STORING, counts[table.model], store))
        for model in dict.fromkeys(AFTER_IMPORT.values()):
            count = counts.get(model, 0)
            follow = partial(self._follow, model, count)
            stages.append(Stage(f"follow {model._meta.label}", FINISHING, count * FINISHING_WEIGHT, follow))
        for section in self.sections:
            stages.append(in_one_piece(f"check {section.name}", FINISHING, 0, partial(self._check, section)))
        return stages

    def _count(self, section: Section, table: Rows) -> int:
        """The file has yet to be checked, so any part of it may be of the wrong type."""
        given = self.given[section.name]
        rows = given.get(table.name) if isinstance(given, dict) else None
        return len(rows) if rows is not None and is_a_list(rows) else 0

    def _verify_the_thread(self) -> None:
        if unknown := set(self.given) - set(SECTIONS):
            raise InvalidExport(
                f"It has a section {for_message(min(unknown))}, from a newer Nomicsite or a sub-game that this site lacks."
            )
        findings = verification.verify_thread(self.export)
        self.found.update(last_post=findings.posts, last_hash=findings.last_hash, draws_made=findings.draws)

    def _check_the_versions(self) -> None:
        for section in self.sections:
            CurrentSection(section, self.given[section.name])

    @cached_property
    def _game(self) -> Game:
        made: Game = _row(THE_GAME, self.export.get("game"), "the game", StoredKeys(Game()))
        made.pk, made.slug = self.key(), self.slug
        for column, value in self.found.items():
            setattr(made, column, value)
        return made

    @cached_property
    def _whole_game(self) -> Game:
        """Once all its rows are stored."""
        made = self._game
        made.clock = max(made.clock, made.posts.get(number=made.last_post).at)
        made.settings_in_force = precedence.in_force(made.rules.filter(in_force=True, has_settings=True))
        made.settings = Settings(made.settings_in_force)
        return made

    def _store(self, section: Section, table: Rows, place: int) -> Iterator[Piece]:
        current = CurrentSection(section, self.given[section.name])
        keys = StoredKeys(self._game)

        def characters_in(given: Any) -> int:
            # An attachment takes time to read, however few bytes it has.
            return staged_games.BATCH_CHARACTERS if table.attachments else len(str(given))

        for batch in staged_games.in_batches(current.rows(table.name, place), characters_in):
            rows = [_row(table, given, f"row {at} of {table.name}", keys) for at, given in enumerate(batch, place + 1)]
            for row in rows:
                _derive(table, row, self._game)
            place += len(rows)
            yield Piece(place, place / len(current.tables[table.name]), partial(_add, table, rows))

    def _follow(self, model: Table, count: int, place: int) -> Iterator[Piece]:
        game = self._whole_game
        functions = [function for function, table in AFTER_IMPORT.items() if table is model]
        pages = [column.name for column in model._meta.concrete_fields if column.name.endswith("html")]
        stored = rows_of(game, model)
        while keys := list(stored.values_list("pk", flat=True)[place : place + KEYS_AT_ONCE]):
            for start in range(0, len(keys), staged_games.BATCH):
                batch = model._default_manager.filter(pk__in=keys[start : start + staged_games.BATCH])
                rows = list(batch.defer(*pages).order_by("pk"))
                with _holding_together():
                    for function in functions:
                        function(game, rows)
                place += len(rows)
                yield Piece(place, place / max(count, place))

    def _check(self, section: Section) -> None:
        with _holding_together():
            section.check(self._whole_game)

    def reveal(self) -> Game:
        """Call it in a transaction. It adds no post: the game's next one commits to its new seed."""
        staged_games.reveal(self._whole_game)
        with locked(self._whole_game.pk) as game:
            try:
                finish(Turn(game, game.clock, stale_summaries=set(summaries.SUMMARIES), deadlines_moved=True))
            except (LookupError, TypeError, ValueError, AttributeError):
                raise InvalidExport(
                    "It does not hold together: its tables are of no game that could have been played."
                ) from None
        return game


def _derive(table: Rows, row: Any, game: Game) -> None:
    if hasattr(row, "game_id"):
        row.game = game
    for name, work_out in table.derived.items():
        if work_out:
            setattr(row, name, work_out(row, game))


def _add(table: Rows, rows: list[Any]) -> None:
    try:
        staged_games.add(rows)
    except (IntegrityError, DataError):
        raise InvalidExport(f"Two of its {table.name} are the same, or one cannot be stored.") from None


@contextmanager
def _holding_together() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InvalidExport(f"It does not hold together: {error}.") from None
