import pytest

from games.scripts import runs
from games.scripts.world.draft import Draft


@pytest.fixture(autouse=True)
def no_script_faults(db, monkeypatch):
    """A trigger's fault is only noted in a post, where a test could miss it."""
    faults = []
    monkeypatch.setattr(runs, "report_fault", lambda turn, cause, fault: faults.append(fault.detail))
    yield
    assert not faults


@pytest.fixture
def rolls(monkeypatch):
    """Add to it to choose the next rolls. A practice game can load only dice of six sides."""
    chosen = []
    roll = Draft.roll

    def loaded(draft, dice):
        fair = roll(draft, dice)
        return chosen.pop(0) if chosen else fair

    monkeypatch.setattr(Draft, "roll", loaded)
    return chosen
