"""An export as a game again: verified, validated, rendered anew, and stored whole or not at all."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DataError, IntegrityError, transaction

from games.archive.exports import columns, verification
from games.archive.exports.exporter import GAME, Keys, key_of
from games.archive.exports.verification import InvalidExport
from games.engine import summaries
from games.engine.actions.game_lock import finish, locked
from games.engine.actions.turn import Turn
from games.engine.models import Game
from games.engine.record import staged_games
from games.engine.record.export_sections import SECTIONS, Rows, Section
from games.engine.record.staged_games import BATCH
from games.engine.schema.fields import for_message
from games.engine.settings.definitions import Settings
from games.rulebook import precedence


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


def _row(table: Rows, given: Any, where: str, keys: Keys) -> Any:
    names = table.columns.split()
    if not isinstance(given, dict) or set(given) != set(names):
        odd = sorted(set(given) ^ set(names)) if isinstance(given, dict) else names
        raise InvalidExport(f"In {where}, {for_message(odd[0])} is missing or does not belong.")
    values = {}
    for name in names:
        column: Any = table.model._meta.get_field(name)
        try:
            if column.is_relation:
                absent = given[name] is None and column.null
                values[column.attname] = None if absent else keys[column.related_model][json.dumps(given[name])]
            else:
                values[name] = columns.read(column, given[name])
            if name in table.shapes and not columns.fits(given[name], table.shapes[name]):
                raise ValueError
        except (ValueError, KeyError):
            raise InvalidExport(f"In {where}, {name} cannot be {for_message(json.dumps(given[name]))}.") from None
    return table.model(**values)


def _store(game: Game, table: Rows, given: Any, keys: Keys) -> None:
    if not isinstance(given, list):
        raise InvalidExport(f"It lacks its list of {table.name}.")
    own = keys.setdefault(table.model, {})
    for start in range(0, len(given), BATCH):
        batch = list(enumerate(given[start : start + BATCH], start + 1))
        rows = [_row(table, each, f"row {place} of {table.name}", keys) for place, each in batch]
        for row in rows:
            if hasattr(row, "game_id"):
                row.game = game
            for name, work_out in table.derived.items():
                if work_out:
                    setattr(row, name, work_out(row, game))
        try:
            staged_games.add(rows)
        except (IntegrityError, DataError):
            raise InvalidExport(f"Two of its {table.name} are the same, or one cannot be stored.") from None
        if table.key:
            own |= {
                json.dumps(key_of(table, each, place)): row.pk for (place, each), row in zip(batch, rows, strict=True)
            }


def _current(section: Section, given: Any) -> dict[str, Any]:
    version = given.get("version") if isinstance(given, dict) else None
    if type(version) is not int or version < 1:
        raise InvalidExport(f"Its section {section.name} has no version.")
    if version > section.version:
        raise InvalidExport(
            f"Its section {section.name} was made by a newer Nomicsite (version {version}, and this one reads up to {section.version})."
        )
    for older in range(version, section.version):
        given = section.upgrades[older](given)
    if unknown := set(given) - {"version", *(table.name for table in section.tables)}:
        raise InvalidExport(
            f"Its section {section.name} has {for_message(min(unknown))}, which this site does not know."
        )
    return dict(given)


@contextmanager
def storing(export: dict[str, Any], slug: str) -> Iterator[Game]:
    """Gives the game inside the short transaction that reveals it. Raises InvalidExport, or Malformed for a taken address.

    It adds no post: the game's next one commits to its new seed.
    """
    if unknown := set(export["sections"] if isinstance(export.get("sections"), dict) else ()) - set(SECTIONS):
        raise InvalidExport(
            f"It has a section {for_message(min(unknown))}, from a newer Nomicsite or a sub-game that this site lacks."
        )
    found = verification.verify(export)
    # A section that is absent belongs to a feature that came after the export was made.
    sections = [
        (section, _current(section, export["sections"][name]))
        for name, section in SECTIONS.items()
        if name in export["sections"]
    ]
    made: Game = _row(THE_GAME, export.get("game"), "the game", {})
    made.slug, made.last_post, made.last_hash, made.draws_made = slug, found.posts, found.last_hash, found.draws
    with staged_games.staged() as made.pk:
        keys = Keys()
        for section, given in sections:
            for table in section.tables:
                _store(made, table, given.get(table.name), keys)
        made.clock = max(made.clock, made.posts.get(number=made.last_post).at)
        made.settings_in_force = precedence.in_force(made.rules.filter(in_force=True, has_settings=True))
        made.settings = Settings(made.settings_in_force)
        for section, _ in sections:
            try:
                section.check(made)
            except ValueError as error:
                raise InvalidExport(f"It does not hold together: {error}.") from None
            section.complete(made)
        with transaction.atomic():
            staged_games.reveal(made)
            with locked(made.pk) as game:
                _take_up(game)
            yield game


def _take_up(game: Game) -> None:
    try:
        finish(Turn(game, game.clock, stale_summaries=set(summaries.SUMMARIES), deadlines_moved=True))
    except (LookupError, TypeError, ValueError, AttributeError):
        raise InvalidExport(
            "It does not hold together: its tables are of no game that could have been played."
        ) from None
