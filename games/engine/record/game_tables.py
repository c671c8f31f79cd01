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
    paths: dict[Table, str] = {Game: ""}
    public = [table for table in apps.get_models(include_auto_created=True) if not getattr(table, "private", False)]
    owners = [
        (table, link)
        for table in public
        for link in links(table)
        if not link.null and link.remote_field.on_delete is models.CASCADE
    ]
    while found := [(table, link) for table, link in owners if table not in paths and link.related_model in paths]:
        for table, link in found:
            paths.setdefault(table, f"{link.name}__{paths[link.related_model]}".rstrip("_"))
    del paths[Game]
    parents = {table: {link.related_model for link in links(table) if link.related_model in paths} for table in paths}
    return {table: paths[table] for table in graphlib.TopologicalSorter(parents).static_order()}
