"""No page, route or action makes more queries as a game grows. `python -m bench.scaling` times the same tour."""

import pytest
from django.core.cache import cache
from django.db import connection, transaction

from bench.big_game import Size, build
from bench.tour import tour
from bench.tour.lists import WHOLE_GAME
from bench.tour.routes import missed
from tests.lengths import length

SMALLER = Size(posts=100, rules=25, members=10, seasons=1, proposals_a_season=2)
LARGER = Size(posts=200, rules=40, members=20, seasons=2, proposals_a_season=2)


def is_next_batch(sql, before):
    """SQLite takes a long bulk insert in batches, and an export reads a long table in them."""
    inserts = "), (" in before and sql.partition("VALUES")[0] == before.partition("VALUES")[0]
    reads = " IN (%s, %s" in before and sql.partition(" IN (")[0] == before.partition(" IN (")[0]
    return inserts or reads


def queries_of(stop):
    made = []

    def count(execute, sql, *more):
        if made and is_next_batch(sql, made[-1]):
            made[-1] = sql
        # Whether the worker must be woken sooner depends on the game's other deadlines, and not on its size.
        elif not sql.startswith('INSERT INTO "django_q_ormq"'):
            made.append(sql)
        return execute(sql, *more)

    with transaction.atomic():
        with connection.execute_wrapper(count):
            stop.make()
        transaction.set_rollback(not stop.kept)
    return len(made)


def toured(size):
    """The quick run counts the stops that the tour cannot do without, and one in four of the others."""
    step = length(4, 1)
    # The two games have the same keys, so the second would find what was kept for the first.
    cache.clear()
    with transaction.atomic():
        stops = enumerate(tour(build(size)))
        counted = [(stop, queries_of(stop) if stop.kept or at % step == 0 else 0) for at, stop in stops]
        transaction.set_rollback(True)
    return counted


@pytest.mark.slow
@pytest.mark.soak
def test_nothing_makes_more_queries_in_a_larger_game(db, settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    pairs = list(zip(toured(SMALLER), toured(LARGER), strict=True))
    assert missed([stop for (stop, _), _ in pairs]) == [], "Give each a stop in bench/tour."
    grown = {stop.name: (few, many) for (stop, few), (_, many) in pairs if many > few}
    assert {name: counts for name, counts in grown.items() if name not in WHOLE_GAME} == {}
