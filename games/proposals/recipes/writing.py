"""The recipes among an editor's rows are written together, since each can use what the others declare."""

from collections.abc import Mapping
from typing import Any

from games.engine.settings.definitions import Settings
from games.proposals.editor.rows import Row
from games.proposals.recipes.rows import RecipeRow, keys_of

# Two are enough, unless a row takes over a name that a later one has only just given up.
MOST_ROUNDS = 4


def write_all(base: Settings, rows: list[Row], renamed: Mapping[str, str] | None = None) -> None:
    """`base` is what the proposal builds on. `renamed` has the new keys of the settings that the other forms have renamed."""
    recipes = {place: row for place, row in enumerate(rows) if isinstance(row, RecipeRow)}
    if not recipes:
        return
    changes = [declared_by(row) for row in rows]
    renamed = dict(renamed or {})
    for _ in range(MOST_ROUNDS):
        before = list(changes)
        for place, row in recipes.items():
            row.write(around(base, row, changes[:place] + changes[place + 1 :]))
            changes[place] = declared_by(row)
            renamed |= _renamed_by(row)
        if changes == before and not renamed:
            break
        for row in recipes.values():
            row.follow(renamed)
        renamed = {}


def declared_by(row: Row) -> dict[str, Any]:
    """None stands for a setting that it drops."""
    return {key: None for key, value in row.settings.items() if value is None} | row.readable


def around(base: Settings, row: RecipeRow, others: list[dict[str, Any]]) -> Settings:
    stored = dict(base.stored)
    for changed in others:
        stored |= changed
    owned = row.owned
    return Settings([key, value, None] for key, value in stored.items() if value is not None and key not in owned)


def _renamed_by(row: RecipeRow) -> dict[str, str]:
    old, new = keys_of(row.names), keys_of(row.rule.names)
    row.names = row.rule.names
    return {old[role]: key for role, key in new.items() if old.get(role, key) != key}
