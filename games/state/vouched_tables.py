"""The tables of the state that posts' hashes cover. `verify` reads this too, so it imports no Django."""

from collections.abc import Mapping
from typing import Any

from games.engine.record.facts import vouched_table

VERSIONS = vouched_table(
    "things",
    section="state",
    title="changes to things",
    columns=("number", "kind", "owner", "fields", "destroyed", "rule", "reason"),
)
# A version with one of these as its `secrecy` is covered by its post's seal.
SEALED = ("secret", "unsealed")
HAND_CHANGES = vouched_table(
    "hand_changes", section="state", title="changes by hand", columns=("is_correction", "is_amount", "undoes")
)


def is_sealed(version: Mapping[str, Any]) -> bool:
    return version.get("secrecy") in SEALED
