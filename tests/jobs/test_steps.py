from datetime import timedelta

import pytest
from django.db import OperationalError, transaction
from django_q.exceptions import TimeoutException
from django_q.models import OrmQ

from games.engine.errors import AlreadyWorking, DoorError, Malformed, Refusal
from games.engine.jobs import kinds, steps, waiting
from games.engine.jobs.models import Job
from tests.factories import UserFactory
from tests.jobs.worker import work_to_the_end
from tests.table import day

pytestmark = pytest.mark.django_db


@pytest.fixture
def start(monkeypatch, time_machine):
    """Starts a job whose step is the function given."""
    time_machine.move_to(day(0), tick=False)

    def start(step, tidy=None, **more):
        kind = kinds.JobKind("example", step, tidy, timedelta(hours=1), kinds.LEASE)
        if kind.name in kinds.JOB_KINDS:
            monkeypatch.delitem(kinds.JOB_KINDS, kind.name)
        monkeypatch.setitem(kinds.JOB_KINDS, kind.name, kind)
        return kind.start("An example", **{"scope": UserFactory(username="ada"), "state": {"count": 0}} | more)

    return start


def count_to_three(job):
    job.state["count"] += 1
    if job.state["count"] == 3:
        job.finish("/", count=3)


def raising(error):
    def step(job):
        raise error

    return step


def test_only_one_of_a_kind_runs_for_an_account(start):
    first = start(count_to_three, given={"file": 1})
    assert start(count_to_three, given={"file": 1}) == first
    with pytest.raises(AlreadyWorking):
        start(count_to_three, given={"file": 2})
    assert start(count_to_three, scope=UserFactory(username="bob")) != first
    assert work_to_the_end(first).result == {"count": 3}
    assert start(count_to_three, given={"file": 2}) != first


def test_the_worker_puts_a_job_back_in_the_queue_when_its_turn_is_up(start, monkeypatch):
    monkeypatch.setattr(steps, "TURN_SECONDS", 0)
    job = start(count_to_three)
    OrmQ.objects.all().delete()
    steps.work_on(job.pk)
    assert Job.objects.get().state == {"count": 1}
    assert [row.args() for row in OrmQ.objects.all()] == [(job.pk,)]


@pytest.mark.parametrize("error", [Malformed.at("file", message="It is empty."), Refusal("Not now.", "paused")])
def test_whoever_waits_gets_the_steps_own_error(start, error):
    with pytest.raises(type(error)) as raised:
        waiting.outcome_of(start(raising(error)), in_browser=False)
    assert (raised.value.code, raised.value.for_players) == (error.code, error.for_players)


def test_a_fault_fails_the_job_and_is_logged_but_not_shown(start, caplog):
    with pytest.raises(DoorError) as raised:
        waiting.outcome_of(start(raising(ValueError("inner workings"))), in_browser=False)
    assert raised.value.status == 500
    assert "inner workings" in caplog.text
    assert "inner workings" not in raised.value.detail


def test_an_outage_leaves_the_job_to_be_tried_again(start):
    job = start(raising(OperationalError()))
    with pytest.raises(OperationalError):
        steps.take_a_step(job.pk)
    assert work_to_the_end(start(count_to_three)).pk == job.pk


def test_a_step_that_is_cut_off_waits_out_its_lease_and_in_the_end_fails(start, time_machine):
    job = start(raising(TimeoutException()))
    for _ in range(steps.MOST_TRIES):
        with pytest.raises(TimeoutException):
            steps.take_a_step(job.pk)
        assert not steps.take_a_step(job.pk)
        time_machine.shift(kinds.LEASE)
    assert work_to_the_end(job).status == "failed"


def test_a_step_that_meets_a_cancellation_is_rolled_back(start):
    def step(job):
        kinds.cancel(job)
        with transaction.atomic():
            UserFactory(username="made-too-late")
            job.keep()

    job = work_to_the_end(start(step))
    assert job.status == "cancelled"
    assert not type(UserFactory()).objects.filter(username="made-too-late").exists()


def test_what_a_job_leaves_is_tidied_at_once_if_it_was_cancelled(start):
    tidied = []
    job = start(count_to_three, tidy=lambda job: tidied.append(job.pk) or len(tidied) == 2)
    kinds.cancel(job)
    assert work_to_the_end(job).tidied
    assert tidied == [job.pk, job.pk]


def test_a_job_that_is_done_is_tidied_at_once(start):
    assert work_to_the_end(start(count_to_three, tidy=lambda job: True)).tidied


def test_the_file_with_which_a_job_ended_is_kept_until_the_job_is_forgotten(start, time_machine):
    job = work_to_the_end(start(lambda job: job.finish("/", download=True), tidy=lambda job: True))
    assert not job.tidied
    time_machine.shift(timedelta(hours=1))
    steps.sweep()
    assert work_to_the_end(job).tidied
    steps.sweep()
    assert not Job.objects.exists()


def test_the_sweep_hands_out_a_job_whose_task_was_lost(start):
    job = start(count_to_three)
    OrmQ.objects.all().delete()
    steps.sweep()
    assert [row.args() for row in OrmQ.objects.all()] == [(job.pk,)]
