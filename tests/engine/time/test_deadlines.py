import dataclasses
import itertools
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone
from django_q.brokers import get_broker
from django_q.exceptions import TimeoutException
from django_q.models import OrmQ, Schedule
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import limits, summaries
from games.engine.errors import Malformed, Refusal
from games.engine.infra import task_queue, tasks
from games.engine.models import Game
from games.engine.time import deadlines, overdue
from games.rounds.models import Verdict
from tests.lengths import length
from tests.table import Table, day

pytestmark = pytest.mark.django_db

NAMES = ("judy", "ada", "bob", "cy")
MOVES = ("post", "post", "post", "judge", "judge", "overrule", "go-on-holiday", "select-stand-in", "resign", "join")
STEPS = st.tuples(
    st.sampled_from(NAMES),
    st.sampled_from(MOVES),
    st.sampled_from(["valid", *Verdict.values]),
    st.sampled_from([0, 0, 1, 2, 3, 9]),
)


def make_move(table, name, move, verdict):
    round = table.game.rounds.latest_round()
    rule = round.fantasy_rules.last()
    if move == "post":
        table[name].posts(
            new_round=round.is_over and verdict == "valid", round=round.number if verdict != "valid" else None
        )
    elif move == "judge" and rule and rule.judge:
        table[rule.judge.name].does("judge", fantasy_rule=rule.number, verdict=verdict)
    elif move == "overrule" and rule:
        table.vote(table[name].does("propose-overrule", fantasy_rule=rule.number, verdict=verdict)["number"], [name])
    elif move not in ("judge", "overrule"):
        table[name].does(move)


def played(story, pieces):
    table = Table(settings={"members.inactive_after": "P10D"}).join(*NAMES)
    Game.objects.filter(pk=table.row.pk).update(seed="5e" * 32)
    table.wait_until(1)
    refusals = []
    for name, move, verdict, days in story:
        try:
            make_move(table, name, move, verdict)
        except (Refusal, Malformed) as refusal:
            refusals.append(refusal.code)
        for _ in range(pieces if days else 0):
            table.wait(days=days / pieces)
        game = table.game
        assert game.summaries == summaries.recomputed(game, set(summaries.SUMMARIES))
    posts = table.game.posts.exclude(action="advance-clock").filter(number__gt=1).order_by("number")
    told = list(posts.values_list("at", "author__name", "action", "headline", "text", "notes"))
    assert "deadline-failed" not in [post[2] for post in told]
    return told, refusals, list(table.game.deadlines.values_list("kind", "subject", "at"))


@pytest.mark.slow
@pytest.mark.soak
@settings(max_examples=length(5, 200))
@given(st.lists(STEPS, min_size=12, max_size=12))
def test_one_long_wait_equals_many_short_ones_and_the_summaries_keeps_up(story):
    assert played(story, pieces=1) == played(story, pieces=3)


def test_effects_are_dated_at_their_deadlines_and_times_never_decrease(table):
    table.ada.posts()
    table.wait_until(100)
    posts = list(table.game.posts.order_by("number"))
    assert [post.at for post in posts if post.action in ("judging-ends", "round-ends")] == [day(3), day(7)]
    assert all(first.at <= second.at for first, second in itertools.pairwise(posts))


def test_the_clock_only_goes_forwards_and_stops_at_its_limit(table, monkeypatch):
    assert "only goes forwards" in table.keeper.errs("advance-clock", to=day(-1).isoformat())["to"]
    monkeypatch.setattr(limits, "DEADLINES_PER_ADVANCE", 1)
    table.wait_until(100)
    assert (table.game.now(), table.status("ada")) == (day(7), "active")


@pytest.fixture
def waiting(time_machine):
    """A real game whose first round is due now, with no worker running."""
    time_machine.move_to(day(0), tick=False)
    table = Table(practice=False).join("ada")
    time_machine.move_to(day(1), tick=False)
    return table


def test_a_refusal_does_not_undo_the_deadline_that_it_settled(waiting):
    with pytest.raises(Refusal):
        waiting.ada.does("join")
    assert waiting.row.rounds.get().started_at == day(1)


def test_a_system_clock_that_is_put_back_dates_no_post_earlier(waiting, time_machine):
    waiting.ada.does("say", text="Now.")
    time_machine.move_to(day(0.5), tick=False)
    waiting.ada.does("say", text="Later.")
    assert waiting.row.posts.latest("number").at == day(1)


def break_deadline(monkeypatch, name, error):
    kind = deadlines.KINDS[name]

    def settle(turn, subject):
        kind.settle(turn, subject)
        raise error

    monkeypatch.delitem(deadlines.KINDS, name)
    monkeypatch.setitem(deadlines.KINDS, name, dataclasses.replace(kind, settle=settle))


def test_a_deadline_that_raises_is_undone_and_announced_and_play_goes_on(table, monkeypatch):
    break_deadline(monkeypatch, "round-ends", ValueError())
    draws = table.game.draws_made
    table.wait_until(7)
    assert 'could not settle the deadline "Round 0 ends, if nothing changes"' in table.said()
    assert (table.round()["ended_at"], table.game.draws_made) == (None, draws)
    table.wait_until(28)
    assert (table.status("ada"), table.game.posts.count()) == ("inactive", table.game.last_post)
    assert table.game.deadlines.get(kind="round-ends").failed_post


def test_a_deadline_that_keeps_timing_out_is_set_aside(waiting, monkeypatch):
    monkeypatch.setattr(overdue, "LONGEST_SECONDS", -1)
    for _ in range(overdue.MOST_TIMEOUTS - 1):
        assert overdue.settle_a_batch(waiting.row.pk).is_overdue(day(1))
    assert not overdue.settle_a_batch(waiting.row.pk).is_overdue(day(1))
    assert "could not settle the deadline" in waiting.said()
    assert not waiting.row.rounds.exists()


def test_a_deadline_that_the_worker_cuts_off_once_is_tried_again(waiting, monkeypatch):
    with monkeypatch.context() as patch:
        break_deadline(patch, "start-delay-ends", TimeoutException())
        assert overdue.settle_a_batch(waiting.row.pk).is_overdue(day(1))
    assert waiting.round()["judge"] == "ada"


def test_a_database_outage_is_a_503_and_the_deadline_is_tried_again(waiting, monkeypatch):
    with monkeypatch.context() as patch:
        break_deadline(patch, "start-delay-ends", OperationalError())
        assert waiting.ada.api.get(f"/api/v1{waiting.url()}").json()["status"] == 503
    assert waiting.round()["judge"] == "ada"


def test_django_q_hands_out_a_task_only_once_its_lock_has_passed(time_machine):
    time_machine.move_to(day(0), tick=False)
    Schedule.objects.all().delete()
    task_queue.run_at(day(1), "games.engine.infra.tasks.wake", 1)
    time_machine.move_to(day(1) - timedelta(seconds=1), tick=False)
    assert not get_broker().dequeue()
    time_machine.shift(1.001)
    assert len(get_broker().dequeue()) == 1


def test_a_wake_up_may_run_twice_and_arranges_the_next(waiting):
    tasks.wake(waiting.row.pk)
    tasks.wake(waiting.row.pk)
    assert waiting.row.rounds.count() == 1
    assert OrmQ.objects.filter(lock=day(8)).count() == 1


def test_the_sweep_finds_a_game_whose_wake_up_was_lost(waiting):
    OrmQ.objects.all().delete()
    tasks.sweep()
    assert ("games.engine.infra.tasks.wake", (waiting.row.pk,), timezone.now()) in [
        (row.func(), row.args(), row.lock) for row in OrmQ.objects.all()
    ]


def test_the_next_deadline_is_right_whichever_members_silence_is_put_off(db):
    table = Table("blank", settings={"members.inactive_after": "P10D"}).join("ada", "bob", "cy")
    for name in ("cy", "ada", "ada", "bob", "cy", "bob"):
        table.wait(days=1)
        table[name].does("say", text="Here.")
        game = table.game
        first = game.deadlines.first()
        assert (game.next_deadline_at, game.next_deadline) == (first.at, first.label)
        assert game.deadlines.get(subject=name).at == game.clock + timedelta(days=10)


def test_a_game_whose_row_names_a_deadline_that_is_gone_plays_on(table):
    table.game.deadlines.all().delete()
    table.wait(days=30)
    table.ada.does("say", text="Still here.")
    assert table.game.next_deadline == "ada becomes inactive"
