from datetime import timedelta

import pytest
from bs4 import BeautifulSoup

from games.archive.exports.exporter import export
from games.archive.exports.verification import verify
from tests.berserkers import berserker
from tests.inventions.house import house
from tests.secrets.cards import FACES, Cards
from tests.table import Table

BELL = """
@action("Ring the bell")
def ring(me):
    say("Dong.")
"""


@pytest.fixture
def club(db):
    table = Table("blank", {"script.bell": BELL}).join("ada", "bob", "cy")
    table.ada.proposes()
    return table


def last(table, count):
    posts = table.read(f"posts/?after={table.game.last_post - count}")["results"]
    return [(post["author"], post["action"], post["text"]) for post in posts]


def test_a_comment_is_the_text_of_its_move(club):
    club.bob.does("vote", proposal=1, choice="no", comment="Too **dear**.")
    club.dee.does("join", comment="Hello.")
    club.cy.does("vote", proposal=1, choice="no", comment="")
    assert last(club, 3) == [("bob", "vote", "Too **dear**."), ("dee", "join", "Hello."), ("cy", "vote", "")]
    assert "<strong>dear</strong>" in club.ada.sees("proposals/1/")
    assert "comment" in club.bob.errs("say", text="One", comment="Two")


def test_a_script_speaks_apart_from_a_comment_so_that_neither_passes_for_the_other(club):
    page = club.bob.client.post(club.url("house/ring/"), {"comment": "Ding.", "next": club.url("state/")}, follow=True)
    comment, spoken = last(club, 2)
    assert (comment, spoken[0], spoken[2].endswith("Dong.")) == (("bob", "perform", "Ding."), None, True)
    assert "Dong." in page.text


def test_a_move_that_has_words_of_its_own_is_followed_by_its_comment(club):
    club.bob.proposes(comment="I am not sure of this.")
    assert last(club, 2) == [("bob", "propose", "**A proposal**\n\nWhy not?"), ("bob", "say", "I am not sure of this.")]
    assert club.read(f"posts/{club.game.last_post}/")["about"] == "proposal 2"


def test_a_comment_on_a_secret_ballot_is_public_and_the_ballot_is_not(club):
    club.amend({"proposals.secret_ballots": True})
    number = club.ada.proposes()
    assert "Add a public comment" in club.bob.sees(f"proposals/{number}/")
    club.bob.does("vote", proposal=number, choice="no", comment="I have my reasons.")
    _, ballot, comment = club.cy.reads(f"posts/?about=proposal+{number}")["results"]
    assert (ballot["sealed"], ballot["input"], comment["text"]) == (True, {}, "I have my reasons.")
    assert "choice" not in comment["input"]
    assert verify(export(club.game, secrets=False)).withheld == 1


def test_a_comment_on_a_sealed_action_is_public_and_its_inputs_are_not(db):
    cards = Cards(faces=("Zephyr", "Quagga"))
    cards.ada.does("perform", name="write", inputs={"name": "Vortex", "rank": 1}, comment="Guess.")
    [post] = cards.bob.reads(f"posts/?after={cards.game.last_post - 1}")["results"]
    assert (post["text"], "Vortex" in str(post)) == ("Guess.", False)


def test_a_comment_does_not_become_a_verdicts_reason_when_its_post_is_shown_again(table):
    table.judge(table.ada.posts(), comment="Ha.")
    verdict = table.game.last_post
    for action in ("hide", "unhide"):
        table.keeper.does(action, post=verdict, reason="Testing")
    assert table.fantasy_rule("0.1")["reason"] == ""


def test_a_refused_vote_keeps_its_comment_in_sight(club):
    club.ada.does("withdraw", proposal=1)
    page = club.bob.client.post(club.url("actions/vote/"), {"proposal": 1, "choice": "no", "comment": "My reasons"})
    assert page.status_code == 409
    assert '<details class="comment" open>' in page.text
    assert "My reasons</textarea>" in page.text


def sends_with_a_comment(player, page, label):
    """Follows the link beside a button, and sends the form there as it stands, but for its comment."""
    link = BeautifulSoup(page, "html.parser").find("a", {"aria-label": f"With a comment: {label}"})
    box = BeautifulSoup(player.client.get(link["href"]).text, "html.parser").select_one("details.comment[open]")
    form = box.find_parent("form")
    sent = {each["name"]: each.get("value", "on") for each in form.select("input[type=hidden], input[checked]")}
    sent |= {each.find_parent("select")["name"]: each["value"] for each in form.select("option[selected]")}
    return player.client.post(form["action"], sent | {"comment": "Here goes."})


def test_a_one_tap_button_leads_to_its_move_with_a_comment(db):
    table = Table(practice=False).join("ada")
    assert sends_with_a_comment(table.bob, table.bob.sees(), "Join the game").status_code == 302
    answer = sends_with_a_comment(table.ada, table.ada.sees("members/"), "Go on holiday")
    assert answer["Location"] == table.url("members/")
    assert last(table, 2) == [("bob", "join", "Here goes."), ("ada", "go-on-holiday", "Here goes.")]


def test_a_button_that_says_no_still_says_no_with_a_comment(db):
    table = berserker(2)
    number = table.ada.proposes()
    for label, is_active in (("Make it inactive", False), ("Make it active", True)):
        sends_with_a_comment(table.ada, table.ada.sees(f"proposals/{number}/"), label)
        assert table.game.proposals.get(number=number).active is is_active
        assert last(table, 1) == [("ada", "set-active", "Here goes.")]


def test_a_card_in_a_hand_is_played_with_a_comment(db):
    cards = Cards(faces=FACES[:2])
    sends_with_a_comment(cards.ada, cards.ada.sees("state/"), "Play a card")
    assert cards.hand("ada") == []
    assert "Here goes." in [text for _, _, text in last(cards, 2)]


def test_the_practice_clock_offers_no_comment(club):
    assert "With a comment: +1 day" not in club.keeper.sees()
    assert "+1 day" in club.keeper.sees()


def test_a_sealed_entrys_page_takes_a_public_comment(db):
    table = house(members=("ada", "bob"))
    table.bob.does("open-box", title="Guesses", closes_at=(table.game.now() + timedelta(days=1)).isoformat())
    assert "Add a public comment" in table.ada.sees("boxes/1/")
    table.ada.client.post(table.url("boxes/1/"), {"text": "Forty-two.", "comment": "I am sure."})
    thread = table.bob.sees()
    assert ("I am sure." in thread, "Forty-two." in thread) == (True, False)
