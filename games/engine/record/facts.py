"""What a post vouches for, so that its hash covers the tables too. docs/record.md describes it for other programs.

Play states these facts and `verify` checks an export against them, so both take their form from here.
"""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from games.engine.record.hashes import canonical

# Tables whose rows cite a post and never change, with the columns that it vouches for.
BOOKS = {
    "entries": "member tracker change_millionths millionths words rule reason",
    "wins": "member",
    "history": "number title text category mutable precedence settings in_force revision event date has_wording",
}
SEALED, VISIBILITY = "sealed", "post {}"
VERDICT = "FR {}"
WORDING, OPENING, COUNT, OUTCOME = "wording {}", "opening {}", "count {}", "outcome {}"


def digest(*parts: Any) -> str:
    return hashlib.sha256(canonical(parts)).hexdigest()


def with_row(so_far: str, book: str, row: Mapping[str, Any]) -> str:
    """The digest of a post's rows in a book, with one more. The row is as an export writes it."""
    return digest(so_far, [row[name] for name in BOOKS[book].split()])


def wording(title: str, text: str, changes: Sequence[Mapping[str, Any]]) -> str:
    return digest(title, text, changes)
