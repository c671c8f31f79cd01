import pytest

from games.engine.jobs import waiting
from games.engine.time import overdue


@pytest.fixture
def impatient(monkeypatch):
    """A batch is one deadline, and no request waits for a job. So a job moves only when the test takes its steps."""
    monkeypatch.setattr(overdue, "WORK_SECONDS", 0)
    monkeypatch.setattr(waiting, "wait_for", lambda job, seconds: job)
