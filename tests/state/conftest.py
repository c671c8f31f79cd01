import pytest

from tests.state.island import Island


@pytest.fixture
def island(db):
    return Island()
