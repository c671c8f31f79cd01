from games.scripts.motions import actions
from tests.scripts.market import market_with, perform

ASKING = """
@action("Ask")
def put(me, whom: list[Member], count: Whole = 1):
    for n in range(count):
        ask("Agreed?", agreed, me, among=whom, otherwise=refused)

def agreed(asker: Member):
    asker.points += 1

def refused(asker: Member):
    asker.ducks += 1
"""


def test_a_motion_with_nobody_to_ask_fails_in_the_post_that_left_it_so(db):
    table = market_with(ASKING)
    perform(table.ada, "put", whom=[])
    assert table.said().splitlines()[1:] == [
        "Motion 1: Agreed?",
        "Motion 1 fails, since there is nobody to ask.",
        "ada: +1 duck (now 1).",
    ]
    perform(table.ada, "put", whom=["bob"])
    table.bob.does("resign")
    assert "Motion 2 fails, since there is nobody to ask." in table.game.posts.get(action="resign").notes
    assert table.game.posts.order_by("number").last().action == "resign"


def test_a_motion_that_is_due_can_be_answered_however_many_came_after_it(db, monkeypatch):
    monkeypatch.setattr(actions, "MOTIONS_OFFERED", 3)
    table = market_with(ASKING)
    perform(table.ada, "put", whom=["bob"])
    perform(table.bob, "put", whom=["ada"], count=40)
    assert "answer" in table.bob.offers
    thread = table.ada.sees()
    assert (thread.count('value="yes"'), "And 10 more" in thread) == (30, True)


def test_a_due_motion_has_buttons_and_a_way_to_what_a_yes_does_but_not_in_a_pause(db):
    table = market_with(ASKING)
    perform(table.ada, "put", whom=["bob"])
    assert 'value="yes"' in table.bob.sees()
    assert "What a yes does" in table.bob.sees()
    table.keeper.does("pause")
    assert 'value="yes"' not in table.bob.sees()
