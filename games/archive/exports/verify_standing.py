"""Whether the tables that change, such as members, deadlines and a sub-game's position, are as a post last stated them."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from games.archive.exports import verify_numbered
from games.archive.exports.verify_tables import ExportedGame, Row
from games.engine.record import facts

DEADLINES = "clock.deadlines"
TABLES_IN_WORDS = {"eligibility": "members' times of eligibility", "floor": "turns"}


def differing_tables(record: ExportedGame) -> Iterator[str]:
    for fact in (facts.TABLE, facts.LATEST):
        for name, stated in record.stated(fact).pairs():
            statement = json.loads(stated)
            section, _, table = name.partition(".")
            if facts.digest_of_rows(_covered(statement, record.rows(section, table))) != statement["digest"]:
                yield name


def _covered(statement: dict[str, Any], rows: Iterable[Row]) -> Iterator[Any]:
    """What its digest was taken of."""
    columns = list(dict.fromkeys(statement["columns"]))
    left_out = {column: set(values) for column, values in statement.get("but", {}).items()}
    only = statement.get("only", {})
    if only:
        yield only
    for row in rows:
        if only.items() <= row.items() and not any(row[column] in values for column, values in left_out.items()):
            yield [row[column] for column in columns]


def faults(export: dict[str, Any], record: ExportedGame) -> Iterator[str]:
    for name in differing_tables(record):
        if name != DEADLINES or not _may_have_settled_one_since(export, record):
            yield f"its {_in_words(name)} are not as its last post left them"


def _in_words(name: str) -> str:
    table = name.partition(".")[2]
    return TABLES_IN_WORDS.get(table, table.replace("_", " "))


def _may_have_settled_one_since(export: dict[str, Any], record: ExportedGame) -> bool:
    """A deadline may be settled with no post, as when a script's timer changes nothing."""
    first = json.loads(record.last_word[facts.TABLE.format(DEADLINES)])["first"]
    reached = export["game"]["paused_at"] or export["game"]["clock"]
    return first is not None and datetime.fromisoformat(first) <= datetime.fromisoformat(reached)


def what_is_not_covered(export: dict[str, Any]) -> str:
    """For an export that has been found sound."""
    record = ExportedGame(export["sections"])
    gaps = []
    if facts.TABLE.format(DEADLINES) not in record.last_word:
        gaps.append("its members, deadlines, cases and sub-games, since all its posts are from release 0.1")
    if DEADLINES in differing_tables(record):
        gaps.append("its deadlines, since one has been settled after its last post")
    if count := verify_numbered.count_from_before(record):
        kinds = "polls, boxes, elections, overrules, motions and timers"
        gaps.append(f"{count:,} of its {kinds}, last changed before posts vouched for those")
    return "; ".join(gaps)
