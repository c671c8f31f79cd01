"""Polls, boxes, elections, motions and timers: each is sound after every change to it, and none can be doctored."""

import json
import lzma
from pathlib import Path

import pytest

from games.archive.exports import verification, verify_numbered, verify_standing
from games.archive.exports.exporter import export
from games.engine.actions.turn import Turn
from games.engine.record import table_facts
from tests.archive.doctoring import File, assert_each_is_caught
from tests.inventions.house import TREASURER, house
from tests.secrets.cards import Cards
from tests.table import day

pytestmark = pytest.mark.django_db

BEGGING = """
@action("Beg")
def beg(me):
    ask("May I have coins?", pay, me, 2, majority=True, within=days(2))
    after(days(30), pay, me, 1)

def pay(member: Member, amount: Whole):
    member.coins += amount
"""
POLL = {"title": "  Which   bird? ", "options": [" Wren", "Owl  "]}


def a_game():
    return house(TREASURER | {"script.begging": BEGGING}, members=("ada", "bob", "cy", "dee"))


def story(table):
    """It pauses after each step, and leaves one of each kind ended and one running."""
    for secret in (False, True):
        yield table.ada.does("open-poll", **POLL, secret=secret, closes_at=day(1).isoformat())
    yield table.ada.does("open-box", title="Bids", closes_at=day(1).isoformat())
    yield table.ada.does("perform", name="beg")
    for name in ("ada", "bob", "cy", "dee"):
        yield table[name].does("stand", office="treasurer")
    for name in ("bob", "bob", "dee"):
        yield table[name].does("vote-in-poll", poll=1, option="Wren")
        yield table[name].does("vote-in-poll", poll=2, option="Owl")
        yield table[name].does("seal", box=1, text="Three coins.")
        yield table[name].does("answer", motion=1, choice="yes")
    yield table.dee.does("resign")
    yield table.wait_until(3)
    yield table.ada.does("vote-in-election", office="treasurer", candidate="cy")
    yield table.cy.does("stand-down", office="treasurer")
    yield table.ada.does("vote-in-election", office="treasurer", candidate="bob")
    yield table.wait_until(6)
    yield table.bob.does("resign-office", office="treasurer")
    for secret in (False, True):
        yield table.ada.does("open-poll", **POLL, secret=secret, closes_at=day(20).isoformat())
    yield table.ada.does("open-box", title="More bids", closes_at=day(20).isoformat())
    yield table.bob.does("vote-in-poll", poll=3, option="Owl")
    yield table.bob.does("vote-in-poll", poll=4, option="Owl")
    yield table.bob.does("seal", box=2, text="Four coins.")
    yield table.bob.does("perform", name="beg")
    yield table.cy.does("answer", motion=2, choice="no")


def played():
    table = a_game()
    list(story(table))
    return table


def assert_is_sound(table):
    for secrets in (False, True):
        made = export(table.game, secrets=secrets)
        verification.verify(made)
        assert verify_standing.what_is_not_covered(made) == ""


@pytest.mark.slow
def test_an_export_is_sound_after_every_step():
    table = a_game()
    for _ in story(table):
        assert_is_sound(table)
    for action, given in (("cancel-poll", {"poll": 4}), ("cancel-box", {"box": 2}), ("cancel-motion", {"motion": 2})):
        table.keeper.does(action, **given, reason="Enough.")
        assert_is_sound(table)
    for action in ("hide", "unhide"):
        table.keeper.does(action, post=table.game.polls.get(number=3).post, reason="Rude.")
        assert_is_sound(table)
    table.wait_until(40)
    table.ada.does("say", text="The timers have run.")
    assert_is_sound(table)


ONE, TWO = {"number": 1}, {"number": 2}
DOCTORINGS = [
    (lambda file: file.set("motions", ONE, status="failed"), "motion 1 is not as its last post"),
    (lambda file: file.set("motions", TWO, answers={"cy": "yes"}), "motion 2 is not as its last post"),
    (lambda file: file.set("motions", TWO, among=["ada"]), "motion 2 is not as its last post"),
    (lambda file: file.set("motions", TWO, carries_by="objections"), "motion 2 is not as its last post"),
    (lambda file: file.set("motions", TWO, values=[]), "motion 2 is not as its last post"),
    (lambda file: file.set("motions", TWO, values=None, is_sealed=True), "motion 2 is not as its last post"),
    (lambda file: file.set("motions", TWO, is_sealed=True), "motion 2 is not as its last post"),
    (lambda file: file.drop("motions", **ONE), "motion 1 is missing"),
    (lambda file: file.add("motions", **file.rows("motions")[0] | {"number": 3}), "motion 3 is not as its last post"),
    (lambda file: file.add("timers", **file.rows("timers")[0] | {"number": 3, "post": 0}), "timer 3 is not as"),
    (lambda file: file.set("timers", ONE, function="beg"), "timer 1 is not as its last post"),
    (lambda file: file.set("timers", ONE, values=file.rows("timers")[1]["values"]), "timer 1 is not as its last post"),
    (lambda file: file.drop("timers", **ONE), "timer 1 is missing"),
    (lambda file: file.set("elections", ONE, winner="ada"), "election 1 is not as its last post"),
    (lambda file: file.set("elections", TWO, status="voting"), "election 2 is not as its last post"),
    (lambda file: file.add("candidates", election=2, member="ada", post=3), "election 2 is not as its last post"),
    (lambda file: file.set("election_votes", {}, candidate=1), "election 1 is not as its last post"),
    (lambda file: file.drop("elections", **TWO), "election 2 is missing"),
    (lambda file: file.set("poll_votes", {"question": 2}, option=1), "poll 2 is not as its last post"),
    (lambda file: file.drop("poll_votes", question=3), "poll 3 is not as its last post"),
    (lambda file: file.set("polls", {"number": 4}, secret=False), "poll 4 is not as its last post"),
    (lambda file: file.set("polls", {"number": 3}, options=["Owl", "Wren"]), "poll 3 is not what was asked"),
    (lambda file: file.set("poll_votes", {"question": 4}, member="cy"), "cy's answer in poll 4 is not one"),
    (lambda file: file.set("boxes", ONE, status="open"), "box 1 is not as its last post"),
    (lambda file: file.drop("sealed_entries", question=1), "box 1 is not as its last post"),
    (
        lambda file: file.set("sealed_entries", {"question": 2}, post=file.rows("sealed_entries")[0]["post"]),
        "bob's answer in box 2 is not one",
    ),
]


def test_none_can_be_doctored():
    assert_each_is_caught(export(played().game, secrets=True), DOCTORINGS)


def test_games_that_were_stored_with_these_digests_still_verify():
    """Play and `verify` share the digests' code, so only a stored file shows a change to it. Never make this one again."""
    for stored in json.loads(lzma.decompress((Path(__file__).parent / "vouched-games.json.xz").read_bytes())):
        verification.verify(stored)
        assert verify_standing.what_is_not_covered(stored) == ""


def test_those_from_before_posts_vouched_for_them_are_owned_up_to_and_covered_once_they_change(monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(Turn, "vouch", lambda *_: None)
        earlier.setattr(table_facts, "state_changes", lambda _: None)
        table = played()
    table.ada.does("answer", motion=2, choice="no")
    made = export(table.game, secrets=False)
    verification.verify(made)
    assert verify_standing.what_is_not_covered(made).startswith("11 of its polls, boxes, elections")

    first = next(
        post["number"] for post in File(made).rows("posts") if verify_numbered.STATED_SINCE_THEN in post["facts"]
    )
    doctorings = [
        (lambda file: file.set("motions", TWO, answers={}), "motion 2 is not as its last post"),
        (lambda file: file.set("timers", ONE, post=first), "timer 1 is not as its last post"),
    ]
    assert_each_is_caught(made, doctorings)


def test_no_digest_gives_away_a_sealed_value_and_unsealing_it_leaves_the_export_sound():
    table = Cards().hide_secrets_everywhere()
    download = export(table.game, secrets=False)
    assert [row["values"] for name in ("timers", "motions") for row in File(download).rows(name)] == [None, None]
    assert_is_sound(table)
    table.press("cy", "show_all")
    assert_is_sound(table)
