"""Whether the tables that change, such as members, deadlines and a sub-game's position, are as a post last stated them."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from games.archive.exports.verify_tables import ExportedGame
from games.engine.record import facts

DEADLINES = "clock.deadlines"


def differing_tables(record: ExportedGame) -> Iterator[str]:
    for name, stated in record.stated(facts.TABLE).pairs():
        statement = json.loads(stated)
        columns = list(dict.fromkeys(statement["columns"]))
        left_out = {column: set(values) for column, values in statement.get("but", {}).items()}
        section, _, table = name.partition(".")
        rows = record.rows(section, table)
        kept = (row for row in rows if not any(row[column] in values for column, values in left_out.items()))
        if facts.digest_of_rows([row[column] for column in columns] for row in kept) != statement["digest"]:
            yield name


def faults(export: dict[str, Any], record: ExportedGame) -> Iterator[str]:
    for name in differing_tables(record):
        if name != DEADLINES or not _may_have_settled_one_since(export, record):
            yield f"its {name.partition('.')[2].replace('_', ' ')} are not as its last post left them"


def _may_have_settled_one_since(export: dict[str, Any], record: ExportedGame) -> bool:
    """A deadline may be settled with no post, as when a script's timer changes nothing."""
    first = json.loads(record.last_word[facts.TABLE.format(DEADLINES)])["first"]
    reached = export["game"]["paused_at"] or export["game"]["clock"]
    return first is not None and datetime.fromisoformat(first) <= datetime.fromisoformat(reached)


def what_is_not_covered(export: dict[str, Any]) -> str:
    """For an export that has been found sound."""
    record = ExportedGame(export["sections"])
    if facts.TABLE.format(DEADLINES) not in record.last_word:
        return "its members, deadlines, cases and sub-games, since all its posts are from release 0.1"
    if DEADLINES in differing_tables(record):
        return "its deadlines, since one has been settled after its last post"
    return ""
