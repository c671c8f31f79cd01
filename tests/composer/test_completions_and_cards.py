import pytest
from django.test import Client

from tests.changes import enact
from tests.table import Table


@pytest.fixture
def club(db):
    return Table("aptomic").join("ada", "bob", "Lady Adair", "_cy_")


def offered(player, word):
    found = player.client.get(player.table.url("completions/"), {"word": word}).json()
    return [each["value"] for each in found["results"]]


def test_names_that_begin_so_come_first_and_nobody_is_offered_their_own_or_a_banned_one(club):
    assert offered(club.bob, "@AD") == ["@ada", "@Lady Adair"]
    assert offered(club.ada, "@ad") == ["@Lady Adair"]
    club.keeper.does("ban", member="Lady Adair", reason="Spam.")
    assert offered(club.bob, "@ad") == ["@ada"]
    assert offered(club.bob, "@%") == []


def test_a_completed_name_is_shown_as_it_is_spelt(club):
    [name] = offered(club.ada, "@cy")
    club.ada.does("say", text=f"{name} hello")
    assert club.game.posts.latest("number").html == "<p>@_cy_ hello</p>"


def test_rules_and_proposals_are_found_by_number_or_title_unless_hidden(club):
    club.ada.proposes(title="More Herons")
    assert offered(club.bob, "#heron") == ["proposal 1"]
    assert offered(club.bob, "#7")[:2] == ["rule 7a", "rule 7b"]
    everything = offered(club.bob, "#")
    assert (len(everything), everything[-1]) == (8, "proposal 1")
    club.keeper.does("hide", post=club.game.proposals.get().post, reason="Rude.")
    assert offered(club.bob, "#heron") == []


@pytest.mark.parametrize("word", ["#4E14", "#4e14", "#4E"])
def test_a_rules_number_is_found_in_either_case(club, word):
    club.ada.proposes(enact(number="4E14"), enact(number="4E1400"))
    club.carry(1)
    assert offered(club.bob, word) == ["rule 4E14", "rule 4E1400"]


def test_a_card_has_what_a_proposal_would_do_until_it_is_hidden(club):
    club.ada.proposes(enact(title="Herons nest"), title="More herons", text="They are *tall*.")
    card = club.bob.sees("proposals/1/card/")
    assert [words for words in ("More herons", "<em>tall</em>", "By ada", "Herons nest") if words not in card] == []
    club.carry(1)
    assert "Adopted" in club.bob.sees("proposals/1/card/")
    club.keeper.does("hide", post=club.game.proposals.get().post, reason="Rude.")
    assert "eron" not in club.bob.sees("proposals/1/card/")


def test_a_card_shows_the_rule_that_its_link_leads_to(club):
    title = club.game.rules.numbered("3").title
    assert title in club.ada.sees("rules/3/card/")
    assert title in club.ada.sees("rules/3-5/card/")
    assert Client().get(club.url("rules/999/card/")).status_code == 404


def test_only_a_form_that_was_taken_tells_the_browser_to_forget_its_draft(club):
    client = club.ada.client
    assert "sent" not in client.post(club.url(), {"key": "1-2", "text": "Hello", "preview": "text"}).cookies
    assert "sent" not in client.post(club.url(), {"key": "1-2", "text": "Hello", "reply_to": "999"}).cookies
    assert client.post(club.url(), {"key": "1-2", "text": "Hello"}).cookies["sent"].value == "1-2"
