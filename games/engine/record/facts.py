"""What a post vouches for, so that its hash covers the tables too. docs/record.md describes it for other programs.

Play states these facts and `verify` checks an export against them, so both take their form from here.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.engine.record.hashes import canonical
from games.engine.registry import Registry

SEALED = "sealed"
# Every post that has a seal states this, even with no such rows, so that nobody can tell whether it has any.
SEALED_ROWS = "sealed rows"
VISIBILITY = "post {}"
VERDICT = "FR {}"
WORDING = "wording {}"
FIELDS = "fields {}"
DEPENDENCIES = "dependencies {}"
OPENING = "opening {}"
COUNT = "count {}"
OUTCOME = "outcome {}"
OVERRULE = "overrule {}"
TIMER = "timer {}"
MOTION = "motion {}"
POLL = "poll {}"
BOX = "box {}"
ELECTION = "election {}"
# Of a table that changes. Its value is JSON, which says how it was worked out, so `verify` need not know the table.
TABLE = "table {}"
# The same, of only those rows that belong to the latest row of another table, such as the latest round.
LATEST = "latest {}"


def digest(*parts: Any) -> str:
    return hashlib.sha256(canonical(parts)).hexdigest()


def digest_of_rows(rows: Iterable[Any]) -> str:
    total = hashlib.sha256()
    for row in rows:
        total.update(canonical(row))
    return total.hexdigest()


@dataclass(frozen=True)
class VouchedTable:
    """A table whose rows never change, and each cite a post whose hash covers them."""

    # The table's name in an export, which is also the name of the fact that a post states about it.
    name: str
    section: str
    # What a message calls its rows.
    title: str
    # The columns that are hashed, in order. To change them would make every stored game fail to verify.
    columns: tuple[str, ...]

    def with_row(self, so_far: str, row: Mapping[str, Any]) -> str:
        """The digest of a post's rows in this table, with one more. The row is as an export writes it."""
        return digest(so_far, [row[column] for column in self.columns])


VOUCHED_TABLES: Registry[str, VouchedTable] = Registry("vouched table")


def vouched_table(name: str, *, section: str, title: str, columns: tuple[str, ...]) -> VouchedTable:
    """Declares a table for `Turn.vouch_for_row`, and `verify` then checks an export's rows against their posts."""
    table = VouchedTable(name, section, title, columns)
    VOUCHED_TABLES[name] = table
    return table


def no_sealed_rows(seal_salt: str) -> str:
    """Where the digest of a post's sealed rows starts from."""
    return digest(seal_salt)


def wording(title: str, text: str, changes: Sequence[Mapping[str, Any]]) -> str:
    return digest(title, text, changes)
