"""Code that was written against release 0.1.0, and tasks that it queued, find everything where it was."""

import importlib
import pydoc
from pathlib import Path

import pytest
from django_q.models import Schedule

from games import old_names
from games.engine.infra import tasks
from games.notices import tasks as notice_tasks
from games.pictures import tasks as picture_tasks
from games.push import tasks as push_tasks

LINES = (Path(__file__).parent / "offered-by-0.1.0/names.txt").read_text().splitlines()[1:]
OFFERED = [(module, name) for module, names in (line.split(": ") for line in LINES) for name in names.split()]
TASKS = [
    *("games.engine.worker.wake", "games.engine.worker.sweep", "games.notices.worker.remind"),
    *("games.notices.worker.sweep", "games.notices.sending.start", "games.notices.sending.send"),
    "games.webhooks.sending.send",
]


@pytest.mark.parametrize(("module", "name"), OFFERED)
def test_all_that_its_manual_offered_is_at_its_old_address(module, name):
    owner, _, attribute = name.partition(".")
    found = getattr(importlib.import_module(module), owner)
    assert hasattr(found, attribute) if attribute else found is not None


def test_every_alias_leads_to_the_thing_itself():
    for old_module, names, new_module in old_names.ALIASES:
        for name in names.split():
            old, _, new = name.partition(":")
            assert pydoc.locate(f"{old_module}.{old}") is getattr(importlib.import_module(new_module), new or old)


def test_an_old_module_has_no_other_names():
    with pytest.raises(ImportError):
        from games.engine.turn import Tern  # noqa: F401


@pytest.mark.parametrize("path", TASKS)
def test_a_queued_task_is_found_as_the_queue_looks_for_it(path):
    assert pydoc.locate(path).__name__ == path.rpartition(".")[2]


def test_its_schedules_are_pointed_at_todays_tasks(db):
    Schedule.objects.filter(name__in=["sweep", "notices"]).update(func="games.engine.worker.sweep")
    tasks.schedule_sweep()
    notice_tasks.schedule_sweep()
    assert set(Schedule.objects.values_list("func", flat=True)) == {
        f"{each.__name__}.sweep" for each in (tasks, notice_tasks, picture_tasks, push_tasks)
    }
