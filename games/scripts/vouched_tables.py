"""What posts' hashes cover of timers and motions. `verify` reads this too, so it imports no Django."""

from collections.abc import Mapping
from typing import Any

from games.engine.record.facts import digest

TIMER_COLUMNS = ("post", "function")
MOTION_COLUMNS = (
    "post",
    "rule",
    "asker",
    "question",
    "among",
    "answers",
    "carries_by",
    "needed",
    "function",
    "otherwise",
    "status",
    "decided_post",
)


def digest_of_waiting(row: Mapping[str, Any], columns: tuple[str, ...], *, is_sealed: bool) -> str:
    """Sealed values are left out, since a digest would let anyone try guesses at them."""
    values = None if is_sealed else row["values"]
    return digest([row[column] for column in columns], values)
