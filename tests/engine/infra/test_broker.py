"""The queue's own recovery. tests/faults does the same to real workers."""

from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django_q.models import OrmQ, Schedule

from games.engine.infra import broker, outages, task_queue, tasks
from games.engine.infra.broker import Broker
from tests.table import day


@pytest.fixture
def queue(db, time_machine, monkeypatch):
    """One that has swept once, and handed that sweep out."""
    time_machine.move_to(day(1), tick=False)
    monkeypatch.setattr(broker.time, "sleep", Mock())
    monkeypatch.setattr(broker, "scheduler", Mock())
    Schedule.objects.all().delete()
    tasks.schedule_sweep()
    Schedule.objects.update(next_run=day(1))
    queue = Broker()
    queue.dequeue()
    yield queue
    outages.record_recovery()


def test_a_new_worker_sweeps_once_and_again_when_the_clock_goes_back(queue, time_machine, monkeypatch, caplog):
    queue.dequeue()
    monkeypatch.setattr(broker, "CLOCK_CHECK_SECONDS", 0)
    queue.dequeue()
    assert broker.scheduler.call_count == 1
    time_machine.move_to(day(1) - timedelta(hours=3), tick=False)
    queue.dequeue()
    assert broker.scheduler.call_count == 2
    assert "The clock has gone back by about 2 hours 59 minutes" in caplog.text


def test_after_an_outage_it_sweeps_for_what_it_missed(queue, monkeypatch):
    with monkeypatch.context() as away:
        away.setattr(Broker, "_take", Mock(side_effect=OperationalError("gone")))
        assert queue.dequeue() == []
    queue.dequeue()
    assert broker.scheduler.call_count == 2


def test_a_task_that_cannot_be_crossed_off_stays_queued(queue, monkeypatch):
    task = queue.enqueue("a task")
    with monkeypatch.context() as away:
        away.setattr(broker, "_drop_a_broken_connection", Mock(side_effect=OperationalError("gone")))
        queue.delete(task)
    assert OrmQ.objects.filter(pk=task).exists()
    queue.delete(task)
    assert not OrmQ.objects.filter(pk=task).exists()


def test_a_fault_of_the_programs_is_not_waited_out(queue, monkeypatch):
    monkeypatch.setattr(broker, "_drop_a_broken_connection", Mock(side_effect=KeyError))
    for attempt in (queue.dequeue, lambda: queue.delete(1), task_queue.waits_out_outages(lambda: {}["missing"])):
        with pytest.raises(KeyError):
            attempt()
