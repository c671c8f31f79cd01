import re
from html import unescape

import pytest

from nomicsite.accounts.models import User
from tests.changes import amend, enact
from tests.notices.club import give_address, told, work
from tests.secrets.cards import FACES, Cards

HEADING = "While you were away"


def missed(player, after):
    digest = player.reads(f"away/?after={after}")
    return {part: [line["text"] for line in digest[part]] for part in ("own", "decided", "rules")}


def card_in(player, page):
    address = re.search(r'class="card away".*?hx-get="([^"]+)"', page, re.DOTALL)[1]
    return unescape(player.client.get(address, headers={"HX-Request": "true"}).text)


@pytest.mark.slow
def test_it_says_what_was_decided_how_the_rules_changed_and_what_became_of_ones_own(hats):
    hats.amend({"tracker.coins": {"start": 10}})
    own = hats.bob.proposes(title="Mine")
    left = hats.game.last_post
    hats.carry(hats.ada.proposes(amend("50", text="Blue hats are worn."), title="Blue"))
    hats.keeper.does("correct-rules", changes=[amend("50", text="Green hats are worn.")], reason="A slip")
    hats.keeper.does("adjust", tracker="coins", member="bob", amount=-3, rule="1", reason="A fine")
    lines = missed(hats.bob, left)
    assert lines["own"] == [f"Your proposal {own}, “Mine”, was rejected", "Your coins: −3, now 7"]
    assert lines["decided"] == [f"Proposal {own + 1}, “Blue”, was adopted"]
    [line] = hats.bob.reads(f"away/?after={left}")["rules"]
    assert line["text"].startswith("Rule 50, “Hats”: ")
    change = hats.bob.client.get(line["url"]).text
    assert ("<del>Red" in change, "<ins>Green" in change, "Blue" in change) == (True, True, False)
    assert missed(hats.bob, hats.game.last_post) == {"own": [], "decided": [], "rules": []}


@pytest.mark.slow
def test_it_gives_verdicts_and_the_end_of_a_round(table):
    left = table.game.last_post
    table.judged("ada")
    table.judged("bob", "inconsistent")
    table.wait(days=30)
    lines = missed(table.bob, left)
    assert lines["own"][0] == "Your FR 0.2 is inconsistent"
    assert lines["decided"][0] == "FR 0.1, by ada, is valid"
    assert lines["decided"][1].startswith("Round 0 ended")


@pytest.mark.slow
def test_it_only_counts_secret_things_and_only_for_their_holder(db):
    cards = Cards(faces=FACES[:2])
    left, played = cards.game.last_post, cards.face("bob")
    cards.press("ada", "sharpen", card=cards.card("ada"), name="Vortex")
    cards.wait(days=1)
    assert missed(cards.ada, left)["own"] == []
    cards.ada.does("give-thing", thing=cards.card("ada"), to="cy")
    cards.press("bob", "play", card=cards.card("bob"))
    assert missed(cards.ada, left)["own"] == ["You no longer have 1 secret thing"]
    assert missed(cards.cy, left)["own"] == ["You gained 1 secret thing"]
    assert missed(cards.bob, left)["own"][-1] == f"Your {played} changed"
    assert missed(cards.keeper, left) == {"own": [], "decided": [], "rules": []}


def test_a_hidden_title_is_not_repeated(hats):
    left = hats.game.last_post
    hats.ada.does("withdraw", proposal=hats.ada.proposes(title="Abuse"))
    hats.keeper.does("hide", post=left + 1, reason="Rude")
    assert missed(hats.bob, left)["decided"] == ["Proposal 2, “Hidden by a keeper”, was withdrawn"]


def test_the_thread_and_the_inbox_greet_one_for_whom_a_move_has_waited_eight_hours(club):
    for player in (club.bob, club.cy):
        player.sees()
    club.ada.proposes()
    club.wait(hours=8, seconds=-1)
    assert HEADING not in club.cy.sees()
    club.wait(seconds=1)
    assert "Vote on proposal 1" in card_in(club.bob, club.bob.client.get("/inbox/").text)
    assert "Vote on proposal 1" in card_in(club.bob, club.bob.sees())
    club.wait(minutes=59)
    assert HEADING in club.bob.sees()
    club.wait(minutes=1)
    assert HEADING not in club.bob.sees()


def test_the_greeting_can_be_dismissed_and_a_little_talk_brings_none(club):
    club.bob.sees()
    club.says("ada", "Good night.")
    club.wait(days=1)
    assert HEADING not in club.bob.sees()
    club.ada.proposes()
    club.wait(days=1)
    address = re.search(r'action="([^"]*/away/\d+/)"', club.bob.sees())[1]
    assert HEADING not in club.bob.client.post(address, follow=True).text


def test_daily_mail_says_the_same_once_even_with_no_other_notice(club, smtp):
    give_address(club.bob)
    club.bob.api.put("/api/v1/notices/mail/", {"mail": "daily"}, "json")
    work()
    club.keeper.does("correct-rules", changes=[enact("50", "Hats are worn.", "Hats")], reason="Forgotten")
    club.ada.does("withdraw", proposal=club.ada.proposes(title="Shoes"))
    club.wait(days=1)
    (mail,) = smtp.take()
    assert mail["Subject"] == f"[A test] {HEADING}"
    for lines in missed(club.bob, club.game.members.named("bob").get().joined_post).values():
        assert all(f"- {line}" in mail.text for line in lines)
    assert ("“Shoes”, was withdrawn" in mail.text, "Rule 50, “Hats”" in mail.text) == (True, True)
    club.wait(days=1)
    assert smtp.take() == []


def test_daily_mail_leaves_out_what_has_been_read(club, smtp):
    give_address(club.bob)
    club.bob.api.put("/api/v1/notices/mail/", {"mail": "daily"}, "json")
    work()
    club.ada.does("withdraw", proposal=club.ada.proposes())
    club.bob.sees()
    club.wait(days=1)
    assert smtp.take() == []


def test_a_proposals_author_hears_of_comments_on_it(club):
    club.ada.proposes()
    club.cy.does("vote", proposal=1, choice="no")
    club.bob.does("vote", proposal=1, choice="no", comment="Too dear.")
    club.says("ada", "It is cheap.", about="proposal 1")
    assert told(club.ada, "reply") == ["bob commented on your proposal 1"]


@pytest.mark.slow
def test_its_times_are_in_the_readers_zone_on_the_page_and_in_mail(club, smtp):
    give_address(club.bob)
    club.bob.api.put("/api/v1/notices/mail/", {"mail": "daily"}, "json")
    User.objects.filter(username="bob").update(time_zone="Asia/Tokyo")
    work()
    left = club.game.last_post
    for title in ("Tea at 2031-03-03 16:00 UTC", "Tea at 2031-13-40 16:00 UTC"):
        club.ada.does("withdraw", proposal=club.ada.proposes(title=title))
    assert re.search(r"Tea at <time[^>]*>Tue 4 Mar( 2031)?, 01:00</time>", club.bob.sees(f"away/{left}/"))
    club.wait(days=1)
    (mail,) = smtp.take()
    assert "Tea at Tuesday 4 March, 01:00 JST" in mail.text
    assert "Tea at 2031-13-40 16:00 UTC" in mail.text
