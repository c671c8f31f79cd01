"""Which tables make up a game."""

import functools
import graphlib
from typing import Any

from django.apps import apps
from django.db import models

from games.engine.models import Game

Table = type[models.Model]


def links(table: Table) -> list[Any]:
    return [column for column in table._meta.concrete_fields if column.is_relation]


@functools.cache
def game_tables() -> dict[Table, str]:
    """Every table that hangs from Game and is not `private`, parents first, each with its lookup to the game."""
    paths = _paths_to_the_game()
    parents = {}
    for table in paths:
        parents[table] = {link.related_model for link in links(table) if link.related_model in paths}
    in_order = graphlib.TopologicalSorter(parents).static_order()
    return {table: paths[table] for table in in_order}


def rows_of(game: Game, table: Table) -> models.QuerySet[Any]:
    """In the order in which they were made."""
    return table._default_manager.filter(**{game_tables()[table]: game.pk}).order_by("pk")


def _paths_to_the_game() -> dict[Table, str]:
    paths: dict[Table, str] = {Game: ""}
    owners = _links_to_owners()
    while True:
        reached = [(table, link) for table, link in owners if table not in paths and link.related_model in paths]
        if not reached:
            break
        for table, link in reached:
            path = f"{link.name}__{paths[link.related_model]}"
            paths.setdefault(table, path.rstrip("_"))
    del paths[Game]
    return paths


def _links_to_owners() -> list[tuple[Table, Any]]:
    """A row belongs to another if it cannot be without it."""
    found = []
    for table in apps.get_models(include_auto_created=True):
        if getattr(table, "private", False):
            continue
        for link in links(table):
            if not link.null and link.remote_field.on_delete is models.CASCADE:
                found.append((table, link))
    return found
