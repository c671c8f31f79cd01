"""Whatever befalls a game with polls, boxes, elections, motions and timers running, its export still verifies."""

import json

import pytest

from games.archive.exports.exporter import as_file
from games.engine.actions.game_lock import locked
from games.engine.jobs import waiting
from games.engine.time import overdue
from games.language import limits
from games.presets.imports import import_for_accounts
from games.scripts import runs
from nomicsite.accounts.deletion import delete_account
from tests.archive.exports.test_doctoring_questions import BEGGING, POLL, assert_is_sound, played
from tests.changes import amend as amendment
from tests.changes import enact
from tests.hiding.readers import imported
from tests.inventions.house import TREASURER, amend, house
from tests.proposals.schedules import ballots
from tests.secrets.cards import Cards
from tests.table import Table, day

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

FEES = """
@when("proposal adopted")
def ask_for_a_fee(proposal):
    ask("A fee?", pay, proposal.author)
    after(days(30), pay, proposal.author)

def pay(member: Member):
    member.coins += 1
"""


def copied(table):
    return Table.of(table.keeper.api.post(f"/api/v1/games/{table.slug}/copies/").json()["slug"])


def downloaded(table):
    return imported(as_file(table.game, secrets=False).encode())


def exported_by_the_operator(table):
    return Table.of(import_for_accounts(json.loads(as_file(table.game, secrets=True)), "moved").slug)


MOVES = pytest.mark.parametrize("move", [copied, downloaded, exported_by_the_operator])


def deadlines_of(table):
    return [f"{deadline.kind}:{deadline.subject}" for deadline in table.game.deadlines.all()]


def assert_plays_out(table):
    assert_is_sound(table)
    table.wait(days=60)
    table.ada.does("say", text="All is over.")
    assert_is_sound(table)
    assert not table.game.deadlines.exclude(failed_post=None).exists()


@MOVES
def test_after_a_move_with_hidden_questions_and_answers(move):
    table = played()
    for action in ("open-poll", "vote-in-poll", "open-box", "seal", "perform"):
        for post in table.game.posts.filter(action=action).order_by("-number")[:2]:
            table.keeper.does("hide", post=post.number, reason="Rude.")
    moved = move(table)
    moved.keeper.does("say", text="We have moved.")
    assert_is_sound(moved)
    moved.cy.does("vote-in-poll", poll=4, option="Option 1")
    moved.cy.does("seal", box=2, text="Five coins.")
    assert_plays_out(moved)
    assert_plays_out(table)


@MOVES
def test_after_a_move_with_sealed_values(move):
    moved = move(Cards().hide_secrets_everywhere())
    moved.cy.does("perform", name="show_all")
    assert_is_sound(moved)
    moved.cy.does("answer", motion=1, choice="yes")
    assert_plays_out(moved)


def test_after_a_ban_a_pause_and_moved_deadlines():
    table = played()
    table.bob.does("stand", office="treasurer")
    table.keeper.does("pause")
    table.keeper.does("ban", member="bob", reason="Rude.")
    assert_is_sound(table)
    table.wait(days=5)
    table.keeper.does("resume")
    for deadline in deadlines_of(table):
        table.keeper.does("move-deadline", deadline=deadline, to=day(12).isoformat(), reason="Sooner.")
    assert_plays_out(table)


def test_after_the_office_and_the_script_are_repealed():
    table = played()
    table.bob.does("stand", office="treasurer")
    amend(table, {"office.treasurer": None, "script.begging": None})
    assert_plays_out(table)


def test_after_scripts_rest_and_wake(monkeypatch):
    monkeypatch.setattr(limits, "POSTS_UNWATCHED", 0)
    table = played()
    table.bob.does("perform", name="beg")
    table.wait(days=60)
    assert "scripts rest" in table.said(10)
    table.ada.does("open-poll", **POLL, secret=True, closes_at=day(80).isoformat())
    assert "scripts wake" in table.said(10)
    table.ada.does("say", text="What fell due meanwhile has run.")
    assert_plays_out(table)


def test_after_deadlines_fail_and_are_waived(monkeypatch):
    table = played()
    table.ada.does("answer", motion=2, choice="yes")
    table.cy.does("answer", motion=2, choice="yes")
    with monkeypatch.context() as broken:
        broken.setattr(runs, "calling", None)
        table.wait(days=60)
    assert_is_sound(table)
    first, *others = deadlines_of(table)
    table.keeper.does("retry-deadline", deadline=first)
    assert_is_sound(table)
    for deadline in others:
        table.keeper.does("waive-deadline", deadline=deadline, reason="Never mind.")
    assert_plays_out(table)


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_after_a_ballot_that_closes_a_piece_at_a_time(is_interrupted, monkeypatch):
    monkeypatch.setattr(waiting, "wait_for", lambda job, seconds: job)
    table = ballots.with_rules({"script.fees": FEES})
    table.wait_until(1)
    for change in (enact("60", settings=TREASURER), amendment("60", settings={"office.treasurer": None}), enact("61")):
        table.ada.proposes(change, depends_on=[1] if change["kind"] == "amend" else [])
    table.wait_until(7)
    table.ada.does("vote-on-ballot", votes=dict.fromkeys("123", "yes"))
    monkeypatch.setattr(overdue, "WORK_SECONDS", 0)
    while not table.row.elections.exists():
        with locked(table.row.pk) as game:
            assert overdue.settle_overdue(game, day(14), most=1) or game.is_in_mid_turn
    assert game.is_in_mid_turn
    if is_interrupted:
        table.keeper.does("pause")
    monkeypatch.undo()
    if is_interrupted:
        table.keeper.does("resume")
    table.wait_until(15)
    assert (table.game.timers.count(), table.game.elections.get().status) == (3, "cancelled")
    assert_plays_out(table)


def test_after_an_account_is_deleted():
    table = house(TREASURER | {"script.begging": BEGGING}, members=("ada", "bob", "cy"), practice=False)
    table.ada.does("open-poll", **POLL, closes_at=day(1).isoformat())
    table.ada.does("perform", name="beg")
    table.bob.does("vote-in-poll", poll=1, option="Owl")
    table.bob.does("answer", motion=1, choice="yes")
    table.bob.does("stand", office="treasurer")
    table.ada.does("propose-keeper", member="bob")
    delete_account(table.bob.caller.user)
    assert_is_sound(table)


def test_after_a_round_is_reopened_and_a_rule_is_posted_for_an_old_one(table):
    table.judged("ada")
    wrong = table.judged("bob", "illegal")
    table.wait(days=30)
    assert table.round()["ended_at"]
    table.cy.posts(round=0)
    assert_is_sound(table)
    table.keeper.does("correct-verdict", fantasy_rule=wrong, verdict="valid", reason="It was fine.")
    assert_is_sound(table)
    winner = table.round()["next_judge"]
    author = next(name for name in ("ada", "bob", "cy") if name != winner)
    table[author].posts(new_round=True)
    table.judy.posts(round=0)
    assert_is_sound(table)
    table.overrule(wrong, "illegal")
    table.cy.does("resign")
    assert_plays_out(copied(table))
    assert_plays_out(downloaded(table))
