"""Erasing all of a game's rows, in transactions so short that no other game notices."""

import functools
import graphlib
import time
from typing import Any

from django.apps import apps
from django.db import models

from games.engine.infra.writers import let_other_writers_in, transaction_in_turn
from games.engine.models import Game
from games.engine.record.game_tables import Table, links

STEP_SECONDS = 0.3
# A row can have a few bytes or a long text to take out of the search index, so a batch's size follows how long the last took.
BATCH_SECONDS = 0.03
FIRST_BATCH = 10
LARGEST_BATCH = 640


@functools.cache
def tables_to_erase() -> dict[Table, str]:
    """Every table that leads to Game, private or not, each with its lookup to the game. Each comes before those it links to."""
    paths: dict[Table, str] = {Game: ""}
    while found := _next_link(paths):
        table, link = found
        paths[table] = f"{link.name}__{paths[link.related_model]}".rstrip("_")
    del paths[Game]
    parents = {table: {link.related_model for link in links(table)} & paths.keys() - {table} for table in paths}
    parents_first = list(graphlib.TopologicalSorter(parents).static_order())
    return {table: paths[table] for table in reversed(parents_first)}


def _next_link(paths: dict[Table, str]) -> tuple[Table, Any] | None:
    """To a table that is already reached. The best is one that every row has, and then the nearest to the game."""
    found = []
    for table in apps.get_models(include_auto_created=True):
        for link in links(table):
            outlives_it = link.remote_field.on_delete is models.SET_NULL
            if table not in paths and link.related_model in paths and not outlives_it:
                found.append((table, link))
    return min(found, key=lambda each: (each[1].null, len(paths[each[1].related_model])), default=None)


def erase_some(game_id: int) -> bool:
    """Says whether the game has wholly gone. Nobody must be able to reach it."""
    stops = None
    for table, path in tables_to_erase().items():
        rows, size = table._base_manager.filter(**{path: game_id}).order_by(), FIRST_BATCH
        while keys := list(rows.values_list("pk", flat=True)[:size]):
            stops = stops or time.monotonic() + STEP_SECONDS
            if _seconds_to_delete(table, keys) < BATCH_SECONDS / 2:
                size = min(2 * size, LARGEST_BATCH)
            if time.monotonic() >= stops:
                return False
            let_other_writers_in()
    with transaction_in_turn():
        # With the row locked, a request that is still adding a row to the game either is seen here or fails whole.
        for game in Game.with_deleted.select_for_update().filter(pk=game_id):
            game.delete()
    return True


def _seconds_to_delete(table: Table, keys: list[Any]) -> float:
    with transaction_in_turn():
        began = time.monotonic()
        table._base_manager.filter(pk__in=keys).only("pk").delete()
        return time.monotonic() - began
