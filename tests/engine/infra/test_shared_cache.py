from functools import partial

import pytest
from django.core.cache import cache, caches
from django.db import connection

from games.engine.actions import rate_limits
from games.engine.errors import TooOften
from games.engine.infra import shared_cache, tasks
from tests.table import day, race

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def the_sites_own_cache(settings, transactional_db, time_machine):
    time_machine.move_to(day(0), tick=False)
    settings.RATE_LIMITS = True
    if connection.vendor == "postgresql":
        settings.CACHES = {"default": {"BACKEND": "games.engine.infra.shared_cache.InPostgreSQL"}}
    shared_cache.shared.put_in_place()
    cache.clear()


def test_of_requests_that_race_exactly_the_limit_get_through_and_one_takes_a_lock():
    rate = rate_limits.Rate("tries", 5, 60, "a minute")
    assert sum(not isinstance(each, TooOften) for each in race(*[partial(rate.spend, 1)] * 12)) == 5
    assert race(*[lambda: cache.add("lock", True)] * 8).count(True) == 1


def test_a_check_is_one_statement_and_clocks_that_differ_do_not_reset_a_count(time_machine, monkeypatch):
    rate, statements, run = rate_limits.Rate("tries", 1, 60, "a minute"), [], shared_cache.shared.run
    monkeypatch.setattr(caches["default"], "run", lambda *given: statements.append(given) or run(*given))
    rate.spend(1)
    time_machine.shift(-1)
    rate.spend(1)
    time_machine.shift(1)
    with pytest.raises(TooOften):
        rate.spend(1)
    assert len(statements) == 3


def test_a_value_lasts_its_time_and_the_sweep_then_removes_it(time_machine):
    cache.set("brief", [1.5], 10)
    cache.set("lasting", "first", 10)
    cache.set("lasting", "second", None)
    assert cache.add("lock", 1, 10)
    assert (cache.get("brief"), cache.add("lock", 2, 10)) == ([1.5], False)
    time_machine.shift(10)
    assert (cache.get("brief", "gone"), cache.add("lock", 2, 10), cache.get("lock")) == ("gone", True, 2)
    assert (cache.delete("lock"), cache.delete("lock")) == (True, False)
    tasks.sweep()
    assert (shared_cache.shared.run("SELECT count(*) FROM shared_cache"), cache.get("lasting")) == ([1], "second")
