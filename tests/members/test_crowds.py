"""What touches every member loads no row for each."""

from collections import Counter

import pytest
from django.db.models.signals import post_init

from games.engine.models import Member
from tests.factories import UserFactory
from tests.table import Table

pytestmark = pytest.mark.django_db
CROWD = 25
SCORES = {"tracker.points": {}, "victory.when": "points > 99"}


def crowded(table):
    table.keeper.does("import-players", text="\n".join(["Name", *(f"Player {number}" for number in range(CROWD))]))
    return table


def most_rows_of_a_table(step):
    made = Counter()

    def count(sender, instance, **_):
        is_loaded = instance.pk is not None
        made[sender] += is_loaded

    post_init.connect(count)
    try:
        step()
    finally:
        post_init.disconnect(count)
    return max(made.values())


def test_a_turn_is_passed_a_member_drawn_and_rules_brought_in():
    table = Table("blank", SCORES | {"proposals.schedule": "turns", "scoring.turn_component": "1"})
    crowded(table.join("ada", "bob")).ada.does("pass-turn")
    assert "The part of Player 11's score that is set each turn: 1." in table.said(2)
    for step in (
        lambda: table.bob.does("pass-turn"),
        lambda: table.bob.does("draw-member", reason="Who makes the tea?"),
        lambda: table.keeper.does("import-rules", text="90. Tea\n\nTea is made.\n\n91. Cake\n\nCake is cut.\n"),
    ):
        assert most_rows_of_a_table(step) < CROWD


@pytest.mark.slow
def test_a_round_begins(table):
    crowded(table).judged("ada")
    table.keeper.does("correct-eligibility", member="bob", until="2031-03-20T12:00Z", reason="So that he wins.")
    table.wait(days=7)
    assert most_rows_of_a_table(lambda: table.ada.posts(new_round=True)) < CROWD
    assert list(table.round(1)["eligibility"]) == [
        each.name for each in table.game.members.current().exclude(name="bob")
    ]
    assert (table.cy.dues, table.bob.dues) == (["Post a valid fantasy rule to stay eligible"], ["Judge FR 1.1"])


def test_a_practice_games_page_loads_no_seat_that_has_an_account():
    table = Table("blank")
    for number in range(CROWD):
        Member.objects.create(game=table.row, name=f"Player {number}", user=UserFactory())
    assert most_rows_of_a_table(lambda: table.keeper.sees("actions/load-dice/")) < CROWD
