import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from tests.changes import enact
from tests.table import Table, round_zero

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def empty_cache():
    cache.clear()


@pytest.fixture
def table(db):
    return round_zero()


@pytest.fixture
def hats(db):
    """A blank game of three, with a rule 50 to quarrel over."""
    table = Table("blank").join("ada", "bob", "cy")
    table.carry(table.ada.proposes(enact("50", "Red hats are worn.\n\nRed shoes are not.", "Hats")))
    return table


@pytest.fixture
def tables_stated_anew(monkeypatch):
    """As a forger of an export would state them, with the hashes to match. Only the import's own checks are then left."""
    monkeypatch.setattr("games.archive.exports.verify_standing.faults", lambda *_: iter(()))
    monkeypatch.setattr("games.archive.exports.verify_numbered.CHECKS", ())
