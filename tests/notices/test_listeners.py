"""What a player is told of: verdicts, outcomes, cases, mentions and replies."""

from datetime import timedelta

import pytest

from games.thread import mentions
from tests.notices.club import Club, notices, told
from tests.table import day


@pytest.fixture
def rounds(db, clock):
    club = Club(clock, "aptomic", {"game.start_delay": "1 minute"}).join("judy")
    club.wait(minutes=1)
    return club.join("ada", "bob")


def test_a_judge_hears_of_a_rule_and_its_author_of_the_verdict(rounds):
    number = rounds.ada.posts()
    assert told(rounds.judy)[-1] == "Judge FR 0.1"
    rounds.judge(number, "illegal", reason="It names *no* bird.")
    (verdict,) = [each for each in notices(rounds.ada) if each["kind"] == "verdict"]
    assert (verdict["headline"], verdict["excerpt"]) == ("Your FR 0.1 is illegal", "It names no bird.")
    rounds.keeper.does("hide", post=verdict["post"], reason="Rude.")
    assert "no bird" not in str(notices(rounds.ada)) + rounds.ada.client.get("/inbox/").text


def test_an_author_hears_that_a_keeper_corrected_a_verdict_and_why(rounds):
    number = rounds.ada.posts()
    rounds.judge(number, "illegal")
    rounds.keeper.does("correct-verdict", fantasy_rule=number, verdict="valid", reason="A slip.")
    last = [(each["headline"], each["excerpt"]) for each in notices(rounds.ada) if each["kind"] == "verdict"][-1]
    assert last == ("Your FR 0.1 is valid, by a keeper's correction", "A slip.")


def test_an_author_hears_that_a_keeper_corrected_an_outcome_and_why(club):
    club.ada.proposes()
    club.wait(days=4)
    club.keeper.does("correct-outcome", proposal=1, outcome="adopted", reason="Votes came by post.")
    assert [(each["headline"], each["excerpt"]) for each in notices(club.ada) if each["kind"] == "outcome"] == [
        ("Your proposal 1 is rejected", ""),
        ("Your proposal 1 is adopted, by a keeper's correction", "Votes came by post."),
    ]


def test_a_cases_parties_and_its_judge_hear_of_each_step_that_was_not_their_own(db, clock):
    club = Club(clock, "berserker", {"game.start_delay": "0"}).join("ada", "bob", "cy")
    club.ada.does("call-for-judgment", statement="Bob hummed.", defendants=["bob"])
    club.join("dee")
    club.cy.does("rule-on-case", case=1, ruling="true", reason="I heard it.")
    club.bob.does("appeal", case=1, argument="It was a bee.")
    club.dee.does("rule-on-case", case=1, ruling="false", reason="A bee it was.")
    club.keeper.does("correct-ruling", case=1, ruling="dismissed", reason="No rule forbids it.")
    brought, ruled, appealed, closed, corrected = (
        ("ada brought case 1 against you", "Bob hummed."),
        ("cy ruled on case 1: TRUE. You may appeal", "I heard it."),
        ("bob appealed case 1", "It was a bee."),
        ("Case 1 is closed: FALSE", "A bee it was."),
        ("Case 1 is closed: DISMISSED, by a keeper's correction", "No rule forbids it."),
    )
    assert {
        name: [(each["headline"], each["excerpt"]) for each in notices(club[name]) if each["kind"] == "case"]
        for name in ("ada", "bob", "cy", "dee")
    } == {
        "ada": [ruled, appealed, closed, corrected],
        "bob": [brought, ruled, closed, corrected],
        "cy": [appealed, closed, corrected],
        "dee": [],
    }


def test_a_verdict_by_default_and_the_end_of_eligibility_are_told(rounds):
    rounds.ada.posts()
    rounds.wait(days=3)
    assert told(rounds.ada, "verdict") == ["Your FR 0.1 is valid by default"]
    rounds.clock.move_to(rounds.until("bob") - timedelta(hours=1))
    rounds.wait()
    assert told(rounds.bob, "reminder") == ["Post a valid fantasy rule to stay eligible"]


def test_a_turns_ballot_is_a_due_and_each_proposer_hears_its_outcome(db, clock):
    club = Club(clock, "berserker", {"game.start_delay": "0"}).join("ada", "bob", "cy", "dee")
    number = club.ada.proposes()
    club.wait(days=8)
    assert told(club.bob) == ["Vote on the ballot of turn 1"]
    club.vote(number, yes=["ada", "bob", "cy"])
    club.wait(days=1, hours=12)
    assert [len(told(club[name], "reminder")) for name in ("bob", "dee")] == [0, 1]
    club.wait(hours=12)
    assert told(club.ada, "outcome") == [f"Your proposal {number} is adopted"]


def test_a_sealed_entry_mentions_nobody_and_is_not_found_until_its_box_opens(club):
    box = club.ada.does("open-box", title="Bids", closes_at=day(1).isoformat())["number"]
    club.ada.does("seal", box=box, text="@bob nightingales")
    assert told(club.bob, "mention") == []
    assert "nightingales" not in club.bob.sees("feed.atom")
    assert club.bob.reads("search/?q=nightingales")["results"] == []
    club.wait(days=1)
    assert club.bob.reads("search/?q=nightingales")["results"] != []


def test_mentions_and_replies(club):
    first = club.says("ada", "Hello, @BOB. And @ada, and @nobody.")
    club.says("bob", "Yes, @ada?\n\n> @cy said\n\n`@cy` me@cy https://example.org/@cy @cyril", reply_to=first)
    assert told(club.ada) == [f"bob replied to your post {first}"]
    assert told(club.bob) == ["ada mentioned you"]
    assert told(club.cy) == []
    assert notices(club.bob)[0]["url"] == club.url(f"posts/{first}/")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("@Ada Byron, hello", {"ada byron"}),
        ("@ada byronic", {"ada"}),
        ("(@ada) @bob's @ada (2)!", {"ada", "bob", "ada (2)"}),
        ("@ada.b @bob-x @bob_", set()),
        ("@ada\nbyron", {"ada"}),
        ("@ＡＤＡ.", {"ada"}),
        ("@x " * 50 + "@ada", set()),
    ],
)
def test_the_longest_name_after_an_at_sign_is_meant(text, meant):
    assert mentions.meant(mentions.readings(text), {"ada", "ada byron", "ada (2)", "bob"}) == meant


def test_a_name_is_heard_whatever_markdown_makes_of_it(db, clock):
    known = ["ada", "_ada_", "__ada__", "ada_", "_bob", "J.R.", "*cy*"]
    club = Club(clock, "blank").join(*known)
    meant = {
        "@_ada_, hello": ["_ada_"],
        "@__ada__": ["__ada__"],
        r"@\_ada\_": ["_ada_"],
        "**@_ada_**": ["_ada_"],
        "**@ada** and more": ["ada"],
        "**@ada**s": ["ada"],
        "_@ada_": ["ada"],
        "~~@ada~~": ["ada"],
        "@*ada*": ["ada"],
        "@ada_.": ["ada_"],
        "@_bob and @ada_": ["ada_", "_bob"],
        "Ask @J.R. or @*cy*.": ["J.R.", "*cy*"],
        "`@_ada_`": [],
    }
    posts = {text: club.says("keeper", text) for text in meant}
    heard = {name: {each["post"] for each in notices(club[name])} for name in known}
    assert {text: [name for name in known if post in heard[name]] for text, post in posts.items()} == meant


def test_hiding_a_post_takes_its_notices_back(club):
    club.keeper.does("hide", post=club.says("ada", "@bob is a goose"), reason="Abuse.")
    assert told(club.bob) == []
    assert "unread" not in club.bob.sees().partition("<main")[0]
