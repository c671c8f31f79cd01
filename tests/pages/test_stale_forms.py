"""A form that was shown for one turn, round or game is not taken for a later one."""

import html
import re

import pytest

from tests.apto.boards import playing
from tests.berserkers import berserker
from tests.forms import hidden_inputs
from tests.inventions.house import TREASURER, house
from tests.mornington.board import correct, started
from tests.scrabble.bag import bag, deal, play
from tests.table import Table, round_zero

pytestmark = pytest.mark.django_db


class OpenForm:
    def __init__(self, player, action, **typed):
        self.player, self.typed = player, typed
        self.url = player.table.url(f"actions/{action}/") if "/" not in action else action
        self.read(player.client.get(self.url))
        self.url = self.url.partition("?")[0]

    def read(self, page):
        self.hidden = {"seen": hidden_inputs(page.text)["seen"]}

    def send(self):
        return self.player.client.post(self.url, self.hidden | self.typed)

    def is_stale(self, why):
        """It is refused once, and the page that says so can send it."""
        before, page = self.player.table.game.last_post, self.send()
        assert (page.status_code, self.player.table.game.last_post) == (409, before)
        assert why in re.sub("<[^>]*>", "", page.text)
        self.read(page)
        assert self.send().status_code == 302
        return page.text


def check_draft(form):
    sent = form.hidden | form.typed | {"checking": form.url.split("/")[-2]}
    answer = form.player.client.post(form.player.table.url("check-draft/"), sent)
    assert answer.status_code in (200, 204)
    return re.sub("<[^>]*>", "", answer.text)


def test_a_mornington_turn_outlasts_talk_and_not_its_turn():
    table = started()
    form = OpenForm(table.ada, table.url("mornington/"), text="Pass [LV+1]")
    table.bob.does("say", text="Hurry up.")
    assert form.send().status_code == 302
    assert "turn. See" in form.send().text
    table.wait(hours=36)
    assert "Pass [LV+1]</textarea>" in form.is_stale("drafted for an earlier turn")


def test_a_mornington_turn_after_a_correction_and_leaving_after_a_new_game():
    table = started()
    turn, leaving = OpenForm(table.ada, "mornington-move", text="Pass"), OpenForm(table.ada, "mornington-leave")
    correct(table, players={"ada": {"station": "Oval"}})
    turn.is_stale("set up afresh")
    table.bob.does("mornington-leave")
    table.ada.does("mornington-enter", home="Oval")
    leaving.is_stale("entered another game")


def test_the_speakers_correction_does_not_undo_a_turn_that_its_page_had_not_seen():
    table = started()
    link = html.unescape(re.search(r'href="([^"]*)">Correct the document', table.keeper.sees("mornington/"))[1])
    table.ada.does("mornington-move", text="Hornchurch [LV+2] [Dropping Red on Upminster Bridge]")
    OpenForm(table.keeper, link, reason="A slip", packages="Oval").is_stale("has changed since")


def test_passing_a_turn_to_propose():
    table = Table("classic").join("ada", "bob")
    form = OpenForm(table.ada, "pass-turn")
    for name in ("ada", "bob"):
        table[name].does("pass-turn")
    form.is_stale("for an earlier turn")


def test_passing_at_scrabble(table):
    deal(table, "ada", "CATS")
    deal(table, "bob", bag(table))
    form = OpenForm(table.bob, "scrabble-pass")
    play(table.ada, "CAT", "H8")
    form.is_stale("A word has been played")


def test_the_forms_of_a_round():
    table = round_zero(["ada", "bob"])
    correction = OpenForm(table.keeper, "correct-judge", member="bob", reason="A slip")
    table.judged("ada")
    table.wait_until(8)
    first_rule = OpenForm(table.bob, "post-fantasy-rule", text="Birds.", new_round="on")
    table.judged("judy", new_round=True)
    table.wait_until(16)
    first_rule.is_stale("Round 1 has begun")
    correction.is_stale("Round 2 has begun")


def test_a_fantasy_rule_is_not_posted_unawares_after_another_or_after_its_round():
    table = round_zero(["ada", "bob", "cy"])
    early, late = (OpenForm(table[name], "post-fantasy-rule", text="Birds.") for name in ("ada", "cy"))
    table.judged("bob", "contradictory")
    assert check_draft(early) == ""
    table.judged("judy")
    assert check_draft(early) == "Since you began, there is more for your rule to obey: FR 0.2."
    early.is_stale("more for your rule to obey")
    table.wait_until(30)
    assert check_draft(late).startswith("Round 0 has ended since you began")
    late.typed["new_round"] = "on"
    late.is_stale("Round 0 has ended")


def test_a_draft_is_told_of_a_pause_and_an_unfinished_one_of_nothing_else(table):
    form = OpenForm(table.ada, "post-fantasy-rule", text="")
    table.bob.posts()
    assert check_draft(form) == ""
    table.keeper.does("pause", reason="Holidays.")
    assert check_draft(form).startswith("This game is paused.")


@pytest.mark.slow
def test_abandoning_a_game_of_apto():
    table = playing()
    form = OpenForm(table.keeper, "apto-abandon", reason="Idle")
    table.keeper.does("apto-abandon", reason="Idle")
    table.ada.does("apto-open")
    form.is_stale("Another game of aPTo! has opened")


def test_a_vote_in_an_election():
    table = house(TREASURER, members=("ada", "bob"))
    table.ada.does("stand", office="treasurer")
    table.wait(days=3)
    form = OpenForm(table.bob, "vote-in-election", office="treasurer", candidate="ada")
    table.wait(days=3)
    table.ada.does("resign-office", office="treasurer")
    table.ada.does("stand", office="treasurer")
    table.wait(days=3)
    form.is_stale("for an earlier election")


def test_a_ballot_whose_proposal_was_held_over_and_edited():
    table = berserker(3)
    number = table.ada.proposes()
    table.wait_until(8)
    form = OpenForm(table.bob, table.url("ballot/"), **{f"vote-{number}": "yes"})
    check = form.hidden | form.typed | {"checking": "vote-on-ballot"}
    table.cy.does("say", text="Vote wisely.")
    before = table.game.last_post
    assert (table.bob.client.post(form.url, check).status_code, table.game.last_post) == (204, before)
    table.wait_until(11)
    table.ada.does("edit-proposal", proposal=number, title="Something else")
    table.wait_until(18)
    assert "has been edited since you read it" in table.bob.client.post(form.url, check).text
    form.is_stale("has been edited since you read it")
