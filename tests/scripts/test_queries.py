import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.scripts.market import market_with, perform

SCRIPT = """
@action("Sow")
def sow(me, count: Whole):
    for n in range(count):
        Crop(owner=members[n % len(members)])

@action("Survey")
def survey(me):
    game.pot = sum(crop.owner.coins for crop in Crop.all()) + sum(member.coins for member in members)
"""


def queries_with(newcomers, crops):
    table = market_with(SCRIPT)
    table.join(*(f"player{number}" for number in range(newcomers)))
    perform(table.ada, "sow", count=crops)
    with CaptureQueriesContext(connection) as made:
        perform(table.ada, "survey")
    assert str(10 * (crops + newcomers + 2)) in table.said().replace(",", "")
    return len(made)


@pytest.mark.slow
def test_reading_every_member_and_thing_takes_no_more_queries_in_a_larger_game(db):
    assert queries_with(newcomers=198, crops=2000) == queries_with(newcomers=1, crops=5)
