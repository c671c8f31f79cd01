import pytest

from games.archive import snapshots
from games.archive.exports import views
from games.engine.jobs import stages, waiting
from games.engine.record import staged_games

OURS = ("export", "import", "copy")


@pytest.fixture
def long_work(monkeypatch):
    """Any game is long, a step is a few rows, and a job moves only when the test takes its steps."""
    monkeypatch.setattr(views, "SHORT_POSTS", 0)
    monkeypatch.setattr(snapshots, "BATCH", 5)
    monkeypatch.setattr(staged_games, "BATCH", 3)
    monkeypatch.setattr(stages, "STEP_SECONDS", 0)
    wait_for = waiting.wait_for
    # On a slow machine, a test's own move of the clock becomes a job too.
    monkeypatch.setattr(waiting, "wait_for", lambda job, seconds: job if job.kind in OURS else wait_for(job, seconds))
