"""Only on PostgreSQL can these catch a missing lock on the game's row."""

from dataclasses import replace
from functools import partial

import pytest

from games.engine.actions import door
from games.engine.actions.definitions import ACTIONS
from games.engine.errors import Malformed, Refusal
from games.engine.infra import tasks
from games.engine.time import overdue
from games.presets.founding import found
from tests.table import Table, day, race, round_zero

pytestmark = pytest.mark.django_db(transaction=True)


def attempt(table, caller, action, **data):
    return partial(door.act, table.row, caller, ACTIONS[action], data)


def test_racing_posts_have_no_gaps_and_one_authors_racing_rules_make_one():
    table = round_zero()
    first, ada = table.game.last_post + 1, table.ada.caller
    posts = race(*[attempt(table, ada, "say", text="Snap.")] * 6)
    assert sorted(post.number for post in posts) == list(range(first, first + 6))
    rules = race(*[attempt(table, ada, "post-fantasy-rule", text="Snap.")] * 6)
    assert sum(isinstance(each, Refusal) for each in rules) == 5


def test_a_key_that_races_itself_acts_once():
    table, other = Table(practice=False), Table(practice=False)
    ada = replace(table.ada.caller, key="one")
    assert {post.number for post in race(*[attempt(table, ada, "say", text="Once.")] * 6)} == {2}
    both = race(*[attempt(each, replace(ada, key="two"), "say", text="Once.") for each in (table, other)])
    assert sum(isinstance(each, Malformed) for each in both) == 1
    games = race(*[partial(found, replace(ada, key="three"), {"name": "Twins", "preset": "aptomic"})] * 3)
    assert {game.slug for game in games} == {"twins"}


def test_readers_and_workers_that_race_settle_a_deadline_once(time_machine):
    time_machine.move_to(day(0))
    table = Table(practice=False).join("ada", "bob")
    time_machine.move_to(day(2))
    race(*[partial(overdue.catch_up, table.row.pk), partial(tasks.wake, table.row.pk)] * 3)
    assert list(table.game.posts.filter(author=None).values_list("action", flat=True)) == ["start-delay-ends"]
