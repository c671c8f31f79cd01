import pytest

from tests.secrets.cards import Cards


@pytest.fixture
def cards(db):
    return Cards()
