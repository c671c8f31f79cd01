"""Applicants, winners and those with a new role are told."""

from datetime import timedelta

import pytest

from tests.notices.club import Club, give_address, notices, told

APPROVAL = {"members.admission": "approval"}


@pytest.fixture
def rounds(db, clock):
    club = Club(clock, "aptomic", {"game.start_delay": "1 minute"}).join("judy")
    club.wait(minutes=1)
    return club.join("ada", "bob")


def finish_the_round(club):
    club.clock.move_to(club.until("bob"))
    club.wait()


def test_applicants_hear_the_answer_and_the_admitted_what_is_due(db, clock):
    club = Club(clock, "blank", APPROVAL).join("keeper", "ada", "bob")
    club.keeper.proposes()
    club.keeper.does("admit", member="ada")
    club.keeper.does("decline", member="bob", reason="We are full.")
    assert told(club.ada) == ["You are admitted, and may now play", "Vote on proposal 1"]
    (declined,) = notices(club.bob)
    assert (declined["headline"], declined["excerpt"]) == ("Your request to join is declined", "We are full.")


def test_one_who_is_declined_by_a_private_game_hears_that_and_no_more(db, clock, smtp):
    club = Club(clock, "blank", APPROVAL).join("bob")
    give_address(club.bob)
    club.keeper.does("describe-game", visibility="private")
    club.keeper.does("decline", member="bob", reason="Between ourselves, no.")
    club.wait()
    (mail,) = smtp.take()
    inbox = club.bob.client.get("/inbox/").text
    for shown in (mail.text, inbox):
        assert "Your request to join is declined" in shown
        assert "ourselves" not in shown
        assert club.slug not in shown
    assert [(each["excerpt"], each["url"]) for each in notices(club.bob)] == [("", "/inbox/")]


def test_someone_admitted_to_a_running_round_hears_whether_they_are_eligible(rounds):
    rounds.amend(APPROVAL)
    rounds.join("cy", "dee").keeper.does("admit", member="cy")
    assert told(rounds.cy, "due", "round") == ["Post a valid fantasy rule to stay eligible"]
    rounds.clock.move_to(rounds.until("bob") - timedelta(hours=1))
    for name in ("ada", "bob"):
        rounds.judged(name)
    rounds.wait(hours=1)
    rounds.keeper.does("admit", member="dee")
    assert told(rounds.dee, "due", "round") == [
        "You joined after the opening period of round 0, so you are eligible from the next round"
    ]


def test_a_rounds_winner_and_each_new_judge_are_told_once(rounds):
    assert told(rounds.judy, "role") == ["You are the Judge of round 0"]
    rounds.wait(hours=1)
    rounds.judged("ada")
    finish_the_round(rounds)
    rounds.bob.posts(new_round=True)
    assert told(rounds.ada, "win", "role") == ["You win round 0", "You are the Judge of round 1, once it begins"]
    rounds.keeper.does("correct-judge", member="judy", reason="Ada is away.")
    assert told(rounds.judy, "role")[1:] == ["You are the Judge of round 1"]
    rounds.judy.does("go-on-holiday")
    stand_in = rounds.bob.does("select-stand-in")["judge"]
    assert told(rounds[stand_in], "role")[-1] == "You are standing in for the Judge of round 1"


def test_a_winner_hears_if_the_result_changes(rounds):
    rounds.wait(hours=1)
    number = rounds.judged("ada")
    finish_the_round(rounds)
    rounds.keeper.does("correct-verdict", fantasy_rule=number, verdict="illegal", reason="A slip.")
    assert told(rounds.ada, "win") == [
        "You win round 0",
        "The result of round 0 has changed, and your win no longer stands",
    ]


def test_victors_are_told(db, clock):
    settings = {"tracker.gems": {"start": 0}, "victory.when": "gems >= 3"}
    club = Club(clock, "blank", settings).join("ada", "bob")
    club.keeper.does("adjust", member="ada", tracker="gems", amount=3, rule="1", reason="Found.")
    assert (told(club.ada, "win"), told(club.bob, "win")) == (["You win the game"], [])


def test_the_winner_of_scrabble_is_told(rounds):
    rounds.keeper.does("scrabble-deal", member="ada", tiles="RATE", reason="To begin.")
    rounds.ada.does("scrabble-play", word="RATE", at="H8")
    rounds.keeper.does("scrabble-end", reason="Time is up.")
    (win,) = [each for each in notices(rounds.ada) if each["kind"] == "win"]
    assert (win["headline"], win["url"]) == ("You win Scrabble game 1", rounds.url("scrabble/games/1/"))


def test_the_winner_of_apto_is_told(rounds):
    rounds.wait(hours=1)
    rounds.judged("ada")
    finish_the_round(rounds)
    rounds.amend({"apto.signup_period": "PT1H"})
    rounds.ada.does("apto-open")
    for name in ("ada", "bob"):
        rounds[name].does("apto-join")
    rounds.wait(hours=1)
    rounds.keeper.does("apto-correct", member="bob", points=1000, reason="Miscounted.")
    assert told(rounds.bob, "win") == ["You win aPTo! game 1"]


def test_the_winner_of_mornington_crescent_is_told(db, clock):
    club = Club(clock, "mornington").join("ada", "bob")
    for name, home in (("ada", "Vauxhall"), ("bob", "Pimlico")):
        club[name].does("mornington-enter", home=home)
    club.ada.does("mornington-start")
    club.keeper.does("mornington-correct", winner="bob", reason="He got there by post.")
    club.keeper.does("mornington-correct", to_play="ada", reason="The post was lost.")
    assert told(club.bob, "win") == [
        "You win game 1 of Mornington Crescent",
        "The result of game 1 of Mornington Crescent has changed, and your win no longer stands",
    ]


def test_officers_and_keepers_are_told(db, clock):
    club = Club(clock, "blank", {"office.herald": {"title": "Herald"}}).join("ada", "bob")
    club.ada.does("stand", office="herald")
    club.wait(days=30)
    assert told(club.ada, "win") == ["You win the election for Herald"]
    club.keeper.does("set-office-holder", office="herald", member="bob", reason="Ada is hoarse.")
    club.keeper.does("name-keeper", member="bob")
    club.bob.does("step-down")
    assert told(club.bob, "role") == ["You are now Herald", "You are now a keeper"]
