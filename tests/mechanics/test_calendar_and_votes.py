"""The edges of what these mechanics lean on: months, a member's own turn, and ending a vote or a rule."""

import pytest

from tests.mechanics.play import Play
from tests.table import Table

MONTHLY = """
@action("Claim", per="month")
def claim(me):
    me.points += 1

@every("month 09:00")
def pay():
    member("bob").points += 1
"""
TURNS = """
@when("member's turn began")
def begin(member):
    game.log.append(f"{member} begins")

@when("member's turn ended")
def end(member):
    game.log.append(f"{member} ends")

@when("circuit ended")
def circuit():
    game.log.append("round")
"""
GUILLOTINE = """
@action("Guillotine")
def guillotine(me):
    for proposal in Proposal.all():
        close_voting(proposal)

@when("vote cast")
def veto(member, proposal):
    if member in proposal.no_voters:
        close_voting(proposal)
"""


def test_a_month_begins_on_its_first_day_in_the_games_zone():
    game = Play("Points", settings={"script.it": MONTHLY, "game.time_zone": "Asia/Tokyo"})
    game.do("ada", "claim")
    game.wait_until(28, hours=3, minutes=-1)
    game.refused("ada", "claim")
    game.wait(minutes=1)
    game.do("ada", "claim")
    assert game.each("points") == [2, 0, 0]
    game.wait(hours=9)
    assert game.each("points") == [2, 1, 0]


def test_scripts_hear_whose_turn_begins_and_ends():
    game = Play(
        "Turns", players="ada bob", settings={"script.it": TURNS, "tracker.log": {"of": "game", "type": "list"}}
    )
    game.next_turn(2)
    assert game.value("log") == ["ada begins", "ada ends", "bob begins", "bob ends", "round", "ada begins"]


def test_a_script_ends_an_open_vote_and_leaves_a_vote_on_a_keeper():
    game = Play(settings={"script.it": GUILLOTINE})
    vetoed, carried = game.ada.proposes(), game.ada.proposes()
    on_a_keeper = game.ada.does("propose-keeper", member="bob")["number"]
    game.vote(vetoed, no=["bob"])
    game.vote(carried, yes=["bob"])
    assert [game.proposal(number)["status"] for number in (vetoed, carried)] == ["rejected", "open"]
    game.do("ada", "guillotine")
    assert [game.proposal(number)["status"] for number in (carried, on_a_keeper)] == ["adopted", "open"]
    assert game.bob.dues == [f"Vote on proposal {on_a_keeper}"]


def test_a_proposal_that_is_being_made_was_made_now():
    script = '@before("propose")\ndef check(me, proposal):\n    require(proposal.made_at == now)'
    game = Table("blank", {"script.it": script}, practice=False).join("ada")
    assert game.ada.proposes() == 1


@pytest.mark.slow
def test_an_amnesty_ends_after_a_week():
    game = Play()
    game.adopt("An amnesty")
    game.set("ada", points=-5)
    game.wait(days=7, minutes=-1)
    game.do("ada", "forgive")
    assert game.of("ada", "points") == 0
    game.wait(minutes=1)
    assert [rule["number"] for rule in game.read("rules/")["results"]] == ["1"]


@pytest.mark.slow
def test_a_jailed_member_misses_one_turn():
    game = Play("Jail")
    game.do("ada", "jail", prisoner="bob")
    game.ada.does("pass-turn")
    game.bob.is_refused("pass-turn")
    for who in ("cy", "ada", "bob"):
        game[who].does("pass-turn")
