import pytest

from tests.scripts.market import market_with


@pytest.fixture
def market(db):
    return market_with()
