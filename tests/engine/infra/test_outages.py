"""The parts of recovering that need no real server. tests/faults has the rest."""

import dataclasses
import errno
import sqlite3
from unittest.mock import Mock

import psycopg
import pytest
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import OperationalError
from django_q.models import OrmQ

from games.engine.actions import door
from games.engine.infra import outages, task_queue, tasks
from games.engine.models import Due, Game
from games.engine.time import deadlines, overdue
from tests.table import Table, day

DRAFT = "A reply that took a long while to write, and must not be lost."


@pytest.fixture(autouse=True)
def no_outage_so_far():
    yield
    outages.record_recovery()


def sqlites_error(*statements):
    link = sqlite3.connect(":memory:")
    with pytest.raises(sqlite3.OperationalError) as raised:
        link.executescript(";".join(statements))
    link.close()
    return raised.value


def wrapped(cause):
    error = OperationalError(*cause.args)
    error.__cause__ = cause
    return error


def test_an_outage_is_told_from_a_statement_that_can_never_work():
    full = sqlites_error("PRAGMA max_page_count = 1", "CREATE TABLE hats (colour)")
    rolling_back = sqlites_error("ROLLBACK TO nowhere")
    assert not outages.cause_of(wrapped(rolling_back))
    rolling_back.__context__ = wrapped(full)
    assert outages.cause_of(wrapped(rolling_back)) == "database or disk is full"
    assert outages.cause_of(wrapped(psycopg.errors.AdminShutdown("terminating\nmore"))) == "terminating"
    assert not outages.cause_of(wrapped(psycopg.errors.ProgramLimitExceeded("index row too large")))
    assert outages.cause_of(OSError(errno.ENOSPC, "No space"))
    assert not outages.cause_of(FileNotFoundError(errno.ENOENT, "No such file"))


@pytest.mark.parametrize("failing", [(door, "_act_under_lock"), (SessionMiddleware, "process_response")])
def test_a_page_keeps_its_draft_through_an_outage_in_the_view_or_around_it(table, monkeypatch, failing):
    client = table.ada.client
    client.raise_request_exception = False
    monkeypatch.setattr(*failing, Mock(side_effect=OperationalError("gone")))
    answer = client.post(table.url(), {"text": DRAFT, "key": "one"})
    assert (answer.status_code, answer["Retry-After"]) == (503, "2")
    assert DRAFT in answer.content.decode()


@pytest.fixture
def waiting(transactional_db, time_machine):
    time_machine.move_to(day(0), tick=False)
    table = Table(practice=False).join("ada")
    time_machine.move_to(day(1), tick=False)
    return table


def test_a_task_waits_out_an_outage_and_logs_two_lines(waiting, monkeypatch, caplog):
    failures, settle = [OperationalError("gone")] * 3, overdue.settle_overdue

    def flaky(*given):
        if failures:
            raise failures.pop()
        return settle(*given)

    monkeypatch.setattr(outages, "RETRY_SECONDS", 0)
    monkeypatch.setattr(overdue, "settle_overdue", flaky)
    tasks.wake(waiting.row.pk)
    assert waiting.row.rounds.count() == 1
    assert [line.partition(",")[0] for line in caplog.messages] == ["The database failed", "The database works again"]


def leave_a_row_with_no_member(turn):
    Due.objects.create(game=turn.game, member_id=10**6, page=[], since=turn.now)


def leave_what_cannot_be_stored(turn):
    turn.game.past_pauses = None


@pytest.mark.parametrize("fault", [leave_a_row_with_no_member, leave_what_cannot_be_stored])
def test_a_deadline_that_fails_only_as_it_is_committed_is_set_aside_too(waiting, monkeypatch, fault):
    kind = dataclasses.replace(deadlines.KINDS["start-delay-ends"], settle=lambda turn, _: fault(turn))
    monkeypatch.delitem(deadlines.KINDS, kind.name)
    monkeypatch.setitem(deadlines.KINDS, kind.name, kind)
    tasks.wake(waiting.row.pk)
    assert waiting.row.deadlines.get(kind=kind.name).failed_post
    assert "could not settle" in waiting.said()
    waiting.ada.does("say", text="Play goes on.")


def test_the_sweep_arranges_the_next_wake_up_when_a_reader_settled_the_one_that_was_lost(waiting):
    assert waiting.round()["judge"] == "ada"
    OrmQ.objects.all().delete()
    tasks.sweep()
    tasks.wake(*OrmQ.objects.get().args())
    assert OrmQ.objects.filter(lock=day(8)).exists()


def test_a_game_that_is_ahead_of_the_clock_is_woken_at_once_for_what_is_due_by_its_own(waiting):
    game = Game(pk=waiting.row.pk, clock=day(2), next_deadline_at=day(2))
    task_queue.schedule_wake_up(game)
    assert OrmQ.objects.latest("pk").lock == day(1)


def test_a_long_outage_is_told_again_each_minute_and_its_task_is_left_to_the_queue(waiting, monkeypatch, caplog):
    monkeypatch.setattr(task_queue, "PATIENCE_SECONDS", -1)
    monkeypatch.setattr(outages, "REMINDER_SECONDS", -1)
    monkeypatch.setattr(overdue, "settle_overdue", Mock(side_effect=wrapped(psycopg.InterfaceError("closed"))))
    for _ in range(2):
        tasks.wake(waiting.row.pk)
    assert caplog.messages[-1] == "The database is still failing, 2 times so far: closed"
    assert not waiting.row.deadlines.exclude(failed_post=None).exists()
