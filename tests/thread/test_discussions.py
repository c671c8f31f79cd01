import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.archive.exports.exporter import export
from games.presets.imports import import_for_accounts
from games.thread.discussions.filing import file_all_posts
from tests.changes import amend, enact
from tests.secrets.cards import Cards
from tests.table import Table


@pytest.fixture
def club(db):
    """Ada's proposal 1 is open."""
    table = Table("blank", practice=False).join("ada", "bob", "cy")
    table.ada.proposes(enact("50", "Hats are worn.", "Hats"))
    return table


def about(table, topic):
    posts = table.read(f"posts/?about={topic}")["results"]
    return [post["headline"] or post["text"] for post in posts]


def discussion_in(page):
    return page[page.index('id="discussion"') :]


def marks_in(page):
    return {
        topic: int(count) for count, topic in re.findall(r"(\d+) new<span[^>]*> in the discussion of ([^<]+)", page)
    }


def filed(game):
    rows = game.discussion_posts.order_by("post", "pk").values_list("post", "topic", "part", "author__name")
    return list(rows), list(game.posts.order_by("number").values_list("about", "edits", "edited_by"))


def test_talk_its_replies_and_the_moves_on_a_proposal_are_its_discussion(club):
    club.bob.does("say", text="Too dear.", about="Proposal  1")
    club.cy.does("say", text="Lovely weather.")
    club.ada.does("say", text="It is cheap.", reply_to=club.game.last_post - 1)
    club.cy.does("say", text="As for the rules", reply_to=club.game.last_post, about="rule 1")
    club.cy.does("vote", proposal=1, choice="no")
    assert about(club, "proposal 1") == ["made proposal 1", "Too dear.", "It is cheap.", "voted no on proposal 1"]
    assert about(club, "rule 1") == ["As for the rules"]
    shown = discussion_in(club.bob.sees("proposals/1/"))
    assert ["Too dear." in shown, "weather" in shown, "Why not?" in shown] == [True, False, False]
    assert club.read(f"posts/{club.game.last_post}/")["about"] == "proposal 1"
    assert "on proposal 1</a>" in club.bob.sees()


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("proposal 99", "no proposal 99"),
        ("proposal one", "no proposal one"),
        ("proposal 99999999999999999999", "no proposal 9"),
        ("FR 0.1", "no fantasy rule 0.1"),
        ("rule %", "no rule %"),
        ("12", 'such as "proposal 12"'),
        ("hat 1", 'such as "proposal 12"'),
    ],
)
def test_a_topic_that_the_game_lacks_is_refused(club, typed, message):
    assert message in club.bob.errs("say", text="What?", about=typed)["about"]
    answer = club.bob.api.get(f"/api/v1/games/{club.slug}/posts/", {"about": typed})
    assert (answer.status_code, message in answer.text.replace('\\"', '"')) == (400, True)


@pytest.mark.slow
def test_a_fantasy_rule_has_its_verdict_and_its_overrule(table):
    table.overrule(table.judged("ada", "inconsistent"), "valid")
    table.bob.does("say", text="Good.", about="FR 0.1")
    posted, judged, proposed, decided, said = about(table, "fantasy rule 0.1")
    assert (posted, judged, said) == ("posted FR 0.1", "judged FR 0.1 inconsistent", "Good.")
    assert [proposed, decided] == [about(table, "proposal 1")[at] for at in (0, -1)]
    assert "Good." in discussion_in(table.cy.sees("fantasy-rules/0.1/"))


def test_a_correction_to_many_rules_is_folded_under_each_and_open_in_the_thread(club):
    rules = [enact(str(number), settings={f"tracker.goods{number}": {}}) for number in range(60, 70)]
    club.keeper.does("correct-rules", changes=rules, reason="Moving in")
    in_sight, folded = discussion_in(club.bob.sees("rules/65/")).split('<details class="long">')
    assert ("Moving in" in in_sight, "is enacted" in in_sight) == (True, False)
    assert folded.partition("</details>")[0].count("is enacted") == 10
    assert '<details class="long">' not in club.bob.sees()


def test_a_short_correction_and_long_talk_are_not_folded(club):
    club.keeper.does("correct-rules", changes=[enact("60")], reason="Forgotten")
    club.bob.does("say", text="I like it. " * 100, about="rule 60")
    shown = discussion_in(club.bob.sees("rules/60/"))
    assert ("is enacted" in shown, '<details class="long">' in shown) == (True, False)


def test_a_rule_keeps_its_discussion_when_renumbered_and_its_successor_starts_afresh(hats):
    hats.ada.does("say", text="On hats.", about="rule 50")
    hats.keeper.does("correct-rules", changes=[{"kind": "renumber", "rule": "50", "to": "60"}], reason="Tidying")
    hats.bob.does("say", text="Still on hats.", about="rule 50")
    hats.keeper.does("correct-rules", changes=[enact("50", "Shoes.", "Shoes")], reason="Forgotten")
    hats.cy.does("say", text="On shoes.", about="rule 50")
    assert [each for each in about(hats, "rule 60") if "hats" in each or "shoes" in each] == [
        "On hats.",
        "Still on hats.",
    ]
    assert about(hats, "rule 50") == ["corrected the rules", "On shoes."]
    assert "On hats." in discussion_in(hats.cy.sees("rules/60/"))


def test_using_a_rule_is_not_about_it_and_a_motion_has_its_asking_and_its_answers(db):
    cards = Cards(faces=("Zephyr", "Quagga"))
    cards.press("bob", "offer", card=cards.card("bob"), to="cy")
    cards.cy.does("answer", motion=1, choice="yes")
    assert [each[:14] for each in about(cards, "motion 1")] == ['used "Offer a ', "said yes to mo"]
    assert not cards.game.discussion_posts.filter(topic__startswith="rule").exists()


def test_a_secret_thing_has_no_discussion_until_it_is_revealed(db):
    cards = Cards(faces=("Zephyr", "Quagga"))
    number = cards.card("ada")
    cards.ada.does("give-thing", thing=number, to="cy")
    assert not cards.game.discussion_posts.exists()
    assert "is secret" in cards.cy.errs("say", text="Mine", about=f"thing {number}")["about"]
    assert 'id="discussion"' not in cards.cy.sees(f"things/{number}/")
    for asked in (number, 99):
        assert cards.bob.errs("say", text="?", about=f"thing {asked}") == {"about": f"This game has no thing {asked}."}
        assert cards.bob.api.get(f"/api/v1/games/{cards.slug}/posts/?about=thing+{asked}").status_code == 400
        assert cards.bob.client.get(cards.url(f"discussions/thing/{asked}/")).status_code == 404
    cards.press("cy", "play", card=number)
    cards.bob.does("say", text="A fine card.", about=f"thing {number}")
    assert about(cards, f"thing {number}") == ["A fine card."]
    assert "A fine card." in discussion_in(cards.ada.sees(f"things/{number}/"))


def test_the_reply_box_posts_to_the_thread_and_keeps_a_refused_draft(club):
    address = club.url("discussions/proposal/1/")
    assert f'action="{address}#composer"' in club.bob.sees("proposals/1/")
    sent = club.bob.client.post(address, {"text": "Too dear."})
    assert sent.url == club.url(f"proposals/1/#post-{club.game.last_post}")
    refused = club.bob.client.post(address, {"text": "A long thought", "reply_to": 999})
    assert (refused.status_code, "A long thought</textarea>" in refused.text) == (400, True)
    assert "Sign in</a> to join the discussion" in Client().get(club.url("proposals/1/")).text


@pytest.mark.slow
def test_a_long_discussion_is_paged_and_a_link_finds_an_early_post(club):
    first = club.game.last_post + 1
    for count in range(55):
        club[("ada", "bob")[count % 2]].does("say", text=f"Point {count}.", about="proposal 1")
    page = club.cy.sees("proposals/1/")
    assert ["Point 4." in page, "Point 5." in page, f"?before={first + 5}" in page] == [False, True, True]
    assert "Point 0." in club.cy.sees(f"discussions/proposal/1/?post={first}")


def test_a_list_marks_the_others_comments_until_the_page_is_opened(club):
    club.bob.does("say", text="Too dear.", about="proposal 1")
    club.cy.does("vote", proposal=1, choice="no", comment="Bob is right.")
    club.bob.does("vote", proposal=1, choice="no")
    club.bob.does("say", text="Abuse", about="proposal 1")
    club.keeper.does("hide", post=club.game.last_post, reason="Abuse")
    club.bob.does("say", text="And this rule?", about="rule 1")
    assert marks_in(club.ada.sees("proposals/")) == {"proposal 1": 2}
    assert marks_in(club.bob.sees("proposals/")) == {"proposal 1": 1}
    assert marks_in(club.ada.sees("rules/")) == {"rule 1": 1}
    club.ada.client.get(club.url("proposals/1/"), headers={"For-Panel": "yes"})
    assert "said unread" in club.ada.sees("proposals/1/")
    assert marks_in(club.ada.sees("proposals/")) == {}
    club.dee.does("join")
    club.cy.does("say", text="Welcome.", about="proposal 1")
    assert marks_in(club.ada.sees("proposals/")) == marks_in(club.dee.sees("proposals/")) == {"proposal 1": 1}


def test_the_marks_of_a_list_take_the_same_queries_however_many_there_are(club):
    client, counts = club.cy.client, []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            client.get(club.url("proposals/"))
        counts.append(sum("games_discussion" in query["sql"] for query in queries))
        club.bob.does("say", text="Hm.", about=f"proposal {club.bob.proposes(amend('1', title='First'))}")
    assert counts == [2, 2]


def test_an_import_works_out_the_same_discussions_and_edits(club):
    club.bob.does("say", text="Abuse", about="proposal 1")
    abuse = club.game.last_post
    club.ada.does("say", text="Stop thta.", reply_to=abuse)
    for text in ("Stop that", "Stop that."):
        club.ada.does("edit-post", post=abuse + 1, text=text)
    club.cy.does("vote", proposal=1, choice="yes", comment="Aye.")
    club.keeper.does("hide", post=abuse, reason="Abuse")
    assert filed(import_for_accounts(export(club.game, secrets=False), "moved")) == filed(club.game)


def test_old_posts_are_filed_as_new_ones_are_and_keep_their_hashes(table):
    table.overrule(table.judged("ada", "inconsistent"), "valid")
    table.bob.does("say", text="Good.", reply_to=table.game.last_post)
    game = table.game
    before = filed(game), list(game.posts.order_by("number").values_list("hash"))
    game.discussion_posts.all().delete()
    game.posts.update(about="")
    file_all_posts(game)
    assert (filed(game), list(game.posts.order_by("number").values_list("hash"))) == before


def test_a_long_ballots_results_are_folded_under_each_of_its_proposals(db):
    table = Table("blank", {"proposals.schedule": "weekly", "proposals.period": "P7D"}).join("ada")
    for _ in range(15):
        table.ada.proposes()
    table.wait_until(14)
    folded = discussion_in(table.ada.sees("proposals/2/")).partition("Read the whole announcement")[2]
    assert "Proposal 15" in folded.partition("</details>")[0]
    assert "Read the whole announcement" not in table.ada.sees()
