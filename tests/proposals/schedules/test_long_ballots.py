"""A ballot closes in as many transactions as it needs, and nobody can tell how many that was."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.archive.exports import exporter
from games.archive.exports.verification import verify
from games.engine import limits
from games.engine.actions.game_lock import locked
from games.engine.errors import CatchingUp
from games.engine.jobs import waiting
from games.engine.models import Game
from games.engine.time import overdue
from games.notices.models import Notice
from games.proposals.changes import enactment
from games.rulebook import history
from tests.changes import amend, enact
from tests.proposals.schedules.ballots import (
    BALLOTS,
    all_that_it_left,
    close,
    everywhere,
    of_rules,
    of_scripts,
    voted_on,
    with_rules,
)
from tests.table import Table, day

pytestmark = pytest.mark.django_db


def verified(table):
    return verify(json.loads(b"".join(table.keeper.client.get(table.url("export/"), follow=True))))


def settle_one(table):
    with locked(table.row.pk) as game:
        overdue.settle_overdue(game, day(14), most=1)
    return Game.objects.get(pk=table.row.pk)


@pytest.fixture
def piecemeal(monkeypatch):
    monkeypatch.setattr(overdue, "WORK_SECONDS", 0)


@pytest.mark.slow
@pytest.mark.parametrize("name", BALLOTS)
def test_a_piece_at_a_time_is_the_same_as_all_at_once(name, monkeypatch):
    whole, pieces = BALLOTS[name](), BALLOTS[name]()
    monkeypatch.setattr(overdue, "WORK_SECONDS", 1000)
    close(whole)
    monkeypatch.setattr(overdue, "WORK_SECONDS", 0)
    # The pieces are no deadlines of the game's, and do not count towards a move of the clock.
    monkeypatch.setattr(limits, "DEADLINES_PER_ADVANCE", 3)
    with CaptureQueriesContext(connection) as queries:
        close(pieces)
    assert sum('"suspended_turn" =' in query["sql"] for query in queries) > 3
    assert all_that_it_left(pieces) == all_that_it_left(whole)
    assert "could not settle" not in pieces.said(10)
    assert Game.objects.get(pk=pieces.row.pk).suspended_turn is None
    verified(pieces)


@pytest.mark.slow
def test_a_reader_never_sees_a_ballot_that_is_half_closed(piecemeal):
    table = of_rules()
    assert settle_one(table).is_in_mid_turn
    with pytest.raises(CatchingUp):
        exporter.if_short(table.row, 10**6)
    assert "open" not in {each["status"] for each in table.read("proposals/")["results"]}


@pytest.mark.slow
def test_a_pause_in_the_middle_loses_nothing(piecemeal, monkeypatch):
    monkeypatch.setattr(waiting, "wait_for", lambda job, seconds: job)
    table = of_scripts()
    while not table.row.proposals.filter(changes__status="applied").exists():
        settle_one(table)
    table.keeper.does("pause")
    while Game.objects.get(pk=table.row.pk).suspended_turn:
        settle_one(table)
    said = table.said(12)
    assert (
        said.index("Week 2 is over") < said.index("paused the game") < said.index("goes on with the ballot of week 2")
    )
    assert said.count("Hurrah") == 16
    assert not table.game.proposals.filter(status="adopted", changes__status="pending").exists()
    verified(table)


@pytest.fixture
def broken(piecemeal, monkeypatch):
    """The second of three proposals meets a fault in the site."""
    table = with_rules({})
    for old, new in (("Red", "Blue"), ("hats", "caps"), ("worn", "borne")):
        table.ada.proposes(everywhere(old, new))
    voted_on(table)
    adoption_of = enactment.adoption_of
    with monkeypatch.context() as patch:
        patch.setattr(
            enactment, "adoption_of", lambda each, change: 1 / (each.number - 2) and adoption_of(each, change)
        )
        close(table)
    return table


def test_a_fault_keeps_what_was_done_and_a_keeper_can_have_the_rest_tried_again(broken):
    assert "Proposal 1: Rule 50 is amended." in broken.said(2)
    assert 'could not settle the deadline "The ballot of week 2 is counted and carried out"' in broken.said()
    assert broken.read("rules/50/")["text"] == "Blue hats are worn on day 50."
    verified(broken)
    broken.keeper.does("retry-deadline", deadline="ballot-goes-on-closing:weekly/2/1")
    assert broken.read("rules/50/")["text"] == "Blue caps are borne on day 50."
    assert broken.read("schedule/")["turn"] == 3
    verified(broken)


def test_a_keeper_can_waive_the_rest(broken):
    broken.keeper.does("waive-deadline", deadline="ballot-goes-on-closing:weekly/2/1", reason="We will do it by hand.")
    assert broken.game.suspended_turn is None
    assert not broken.game.deadlines.exists()


def queries_of(do, table):
    with CaptureQueriesContext(connection) as queries:
        do(table)
    return len(queries)


def change_the_schedule(schedule):
    change = amend("1", settings={"proposals.schedule": schedule})
    return lambda table: table.keeper.does("correct-rules", changes=[change], reason="As agreed.")


@pytest.mark.parametrize(
    ("waits", "do"),
    [
        (0, lambda table: table.wait_until(7)),
        (0, change_the_schedule("rolling")),
        (0, change_the_schedule("queue")),
        (7, change_the_schedule("rolling")),
        (7, change_the_schedule(None)),
        (7, lambda table: table.ada.does("resign")),
    ],
)
def test_what_is_done_to_every_proposal_takes_no_more_queries_for_more_of_them(waits, do):
    counts = []
    for size in (3, 7):
        table = with_rules({"proposals.authors_vote_assumed": True, "proposals.closes_early_when": "yes > 2"})
        for _ in range(size):
            table.ada.proposes()
        table.wait_until(waits)
        counts.append(queries_of(do, table))
    assert counts[0] == counts[1]


def ballot_text(count):
    return "\n\n".join(
        f'Proposal {900 + each} - Hats\n\nAmend rule 50 by replacing "Red" with "Blue".' for each in range(count)
    )


def test_proposals_that_are_brought_in_are_tried_before_the_game_is_locked():
    counts = []
    for size in (2, 6):
        table = with_rules({})
        with CaptureQueriesContext(connection) as queries:
            table.keeper.does("import-proposals", text=ballot_text(size))
        statements = [query["sql"] for query in queries]
        locking = next(place for place, statement in enumerate(statements) if statement.startswith("SAVEPOINT"))
        counts.append(len(statements) - locking)
        assert table.proposal(900)["changes"][0]["problem"] == ""
    assert counts[0] == counts[1]


def test_they_are_refused_if_the_rules_change_meanwhile(monkeypatch):
    table = with_rules({})
    stamps = iter(range(2))
    monkeypatch.setattr(history, "stamp", lambda _: next(stamps))
    assert table.keeper.is_refused("import-proposals", text=ballot_text(1)).code == "rules_changed"


def test_a_game_has_only_so_many_undecided_proposals(monkeypatch):
    monkeypatch.setattr(limits, "UNFINISHED_PROPOSALS", 2)
    table = with_rules({})
    first = table.ada.proposes()
    assert table.keeper.is_refused("import-proposals", text=ballot_text(2)).code == "too_many_proposals"
    table.bob.proposes()
    assert "2 undecided proposals at the most" in table.cy.is_refused("propose", title="More").detail
    table.ada.does("withdraw", proposal=first)
    table.cy.proposes()


def test_only_so_many_wait_for_one_proposal_or_are_taken_back_with_it(monkeypatch):
    monkeypatch.setattr(limits, "DEPENDANTS", 2)
    table = Table("blank").join("ada")
    first = table.ada.proposes()
    second = table.ada.proposes(depends_on=[first])
    third = table.ada.proposes(depends_on=[second])
    assert "3 would wait for proposal 1" in table.ada.errs("propose", title="More", depends_on=[third])["depends_on"]
    table.vote(second, yes=["ada"]), table.vote(third, yes=["ada"]), table.carry(first)
    last = table.carry(table.ada.proposes(depends_on=[third]))
    correction = {"outcome": "rejected", "reason": "Out of order."}
    assert table.keeper.is_refused("correct-outcome", proposal=first, **correction).code == "too_many_dependants"
    table.keeper.does("correct-outcome", proposal=last, **correction)
    table.keeper.does("correct-outcome", proposal=first, **correction)


def test_notes_that_have_grown_very_long_only_count_the_rules(monkeypatch):
    monkeypatch.setattr(limits, "NOTES_CHARACTERS", 50)
    table = with_rules({})
    table.ada.proposes(everywhere("Red", "Blue")), table.ada.proposes(everywhere("hats", "caps"), enact())
    close(voted_on(table))
    assert "Rule 53 is amended.\nProposal 2: It changes 5 rules, as its page shows." in table.said(2)


def test_a_short_rule_counts_as_a_row_to_rewrite(monkeypatch):
    monkeypatch.setattr(limits, "REWRITTEN_CHARACTERS", 4 * limits.REWRITTEN_A_RULE)
    table = with_rules({})
    table.ada.proposes(everywhere("Red", "Blue"))
    assert "rewrite 2,000" in str(table.ada.errs("propose", title="More", changes=[everywhere("Red", "Blue"), enact()]))


def test_a_leavers_many_inactive_proposals_are_withdrawn_a_few_to_a_post(monkeypatch):
    monkeypatch.setattr(limits, "WITHDRAWN_AT_ONCE", 2)
    table = Table("blank").join("ada", "bob")
    for _ in range(5):
        table.ada.proposes(active=False)
    table.ada.does("resign")
    assert table.row.proposals.filter(status="withdrawn").count() == 2
    assert table.game.proposals.filter(status="withdrawn").count() == 5
    assert table.said() == "ada has left more proposals behind.\nTheir inactive proposal 5 is withdrawn."


def test_very_many_votes_that_open_at_once_are_all_due_but_only_the_first_are_notices(monkeypatch):
    monkeypatch.setattr(limits, "DUES_TOLD", 2)
    table = Table("blank", practice=False).join("ada")
    table.keeper.does("import-proposals", text=ballot_text(3))
    told = Notice.objects.filter(kind="due", user__username="ada").order_by("pk")
    assert [notice.headline for notice in told] == ["Vote on proposal 900", "Vote on proposal 901"]
    assert len(table.ada.dues) == 3


def test_hiding_takes_no_more_queries_for_all_that_was_hidden_before():
    table = Table("blank").join("ada")

    def hide_a_new_post(table):
        table.ada.does("say", text="Rude words.")
        table.keeper.does("hide", post=table.game.last_post, reason="Abuse.")

    _, second, third = (queries_of(hide_a_new_post, table) for _ in range(3))
    assert second == third


def test_once_formulas_have_taken_many_steps_the_later_votes_run_their_full_period(monkeypatch):
    table = Table("blank", {"proposals.closes_early_when": "len(Proposal.all()) > 0 and hours_open >= 24"}).join("ada")
    first, second = table.ada.proposes(), table.ada.proposes()
    assert table.proposal(first)["expected_close"] == table.proposal(second)["expected_close"] == "2031-03-04T12:00:00Z"
    monkeypatch.setattr(limits, "EARLY_CLOSE_STEPS", 0)
    table.join("bob")
    assert table.proposal(first)["expected_close"] == "2031-03-04T12:00:00Z"
    assert table.proposal(second)["expected_close"] == table.proposal(second)["closes_at"]
