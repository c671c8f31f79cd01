"""Scripts that repeal rules, hand the turn on, and read what a proposal would change."""

import pytest

from tests.changes import amend, enact, repeal, transmute
from tests.scripts.market import perform
from tests.table import Table

pytestmark = pytest.mark.django_db

POINTS = {"tracker.points": {}}
TURNS = {"proposals.schedule": "turns", "proposals.turn_period": "P1D", "tracker.jailed": {"type": "switch"}}
AXE = '@action("Axe")\ndef axe(me, rule: Text):\n    repeal(rule)'
SUNSET = """
@action("Claim")
def claim(me):
    me.points += 1
    lapse()

def lapse():
    repeal_this_rule()
"""
JAIL = """
@when("member's turn began")
def miss_a_turn(member):
    if member.jailed:
        skip_turn()

@action("Usurp")
def usurp(me):
    give_turn(me)
    say(f"Turn {game.turn} of circuit {game.circuit} is cut short.")
"""


def with_rules(table, *scripts):
    rules = [enact(settings={f"script.part{place}": script}) for place, script in enumerate(scripts)]
    table.keeper.does("correct-rules", changes=rules, reason="To set the scene.")
    return table


def in_force(table):
    return [rule.number for rule in table.game.rules.standing()]


def mover(table):
    return next(name for name in ("ada", "bob", "cy") if "It is your turn to propose" in table[name].dues)


def jail(table, *names):
    for name in names:
        table.keeper.does("update", tracker="jailed", member=name, value=True, reason="To set the scene.")


def test_a_rule_repeals_itself_once_its_action_is_done():
    table = with_rules(Table("blank", POINTS).join("ada", "bob"), SUNSET)
    perform(table.ada, "claim")
    assert table.read("scores/")["ada"]["points"] == 1
    assert in_force(table) == ["1"]
    assert "Rule 2 repeals itself." in table.said()
    assert table.game.rules.numbered("2").history.last().event == "Repealed by Rule 2"
    table.bob.errs("perform", name="claim")


def test_this_rule_is_the_one_whose_script_has_the_line():
    calling = '@action("Go")\ndef go(me):\n    lapse()'
    table = with_rules(Table("blank", POINTS).join("ada"), SUNSET, calling)
    perform(table.ada, "go")
    table.read("rules/")
    assert in_force(table) == ["1", "3"]


def test_only_a_mutable_rule_in_force_is_repealed():
    table = with_rules(Table("blank").join("ada"), AXE)
    table.keeper.does("correct-rules", changes=[transmute("1"), enact()], reason="To set the scene.")
    assert "No rule in force" in table.ada.is_refused("perform", name="axe", inputs={"rule": "9"}).detail
    perform(table.ada, "axe", rule="1")
    table.read("rules/")
    assert "Rule 1 is immutable" in table.said()
    perform(table.ada, "axe", rule="3")
    table.read("rules/")
    assert (in_force(table), "Rule 3 is repealed, under rule 2." in table.said()) == (["1", "2"], True)


def test_a_run_that_is_refused_repeals_nothing():
    table = with_rules(Table("blank").join("ada"), AXE + '\n    require(rule != "2")')
    table.ada.is_refused("perform", name="axe", inputs={"rule": "2"})
    table.read("rules/")
    assert in_force(table) == ["1", "2"]


def test_jailed_members_are_skipped_and_the_circuit_still_comes_round():
    table = Table("blank", TURNS | {"script.jail": JAIL}).join("ada", "bob", "cy")
    jail(table, "bob", "cy")
    table.ada.does("pass-turn")
    assert mover(table) == "ada"
    assert "in circuit 2" in table.said()


def test_someone_has_the_turn_even_if_a_script_would_skip_everyone():
    table = Table("blank", TURNS | {"script.jail": JAIL}).join("ada", "bob", "cy")
    jail(table, "ada", "bob", "cy")
    table.ada.does("pass-turn")
    assert "10 deep" in table.said()
    assert table[mover(table)].proposes() == 1


def test_the_order_goes_on_from_a_member_who_is_given_the_turn():
    table = Table("blank", TURNS | {"script.jail": JAIL}).join("ada", "bob", "cy")
    perform(table.bob, "usurp")
    assert "Turn 1 of circuit 1 is cut short." in table.said(2)
    table.ada.is_refused("propose", title="Too late")
    table.bob.does("pass-turn")
    assert mover(table) == "cy"


def test_a_game_without_turns_has_none_to_give():
    table = Table("blank", {"tracker.jailed": {"type": "switch"}, "script.jail": JAIL}).join("ada")
    assert "nobody's turn" in table.ada.is_refused("perform", name="usurp").detail


def test_a_script_reads_what_a_proposal_would_change_and_hears_of_its_withdrawal():
    script = """
@when("proposal made")
def describe(proposal):
    say(f"{proposal.enacts} new; {proposal.amends} amended; {proposal.repeals} gone; {proposal.closes_at - now}")

@when("proposal withdrawn")
def fine(proposal):
    proposal.author.points -= 1
"""
    table = with_rules(Table("blank", POINTS).join("ada"), script)
    number = table.ada.proposes(enact(), enact(), amend("1", title="First"), repeal("2"))
    assert "2 new; 1 amended; 2 gone; 3 days" in table.said()
    table.ada.does("withdraw", proposal=number)
    assert table.read("scores/")["ada"]["points"] == -1
