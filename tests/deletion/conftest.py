import pytest

from tests.factories import UserFactory
from tests.notices.conftest import clock, club  # noqa: F401
from tests.table import Table
from tests.webhooks.conftest import receiver  # noqa: F401


@pytest.fixture
def practice(db, clock):  # noqa: F811
    return Table("blank", name="Hat practice").join("ada", "bob")


@pytest.fixture
def operator(club):  # noqa: F811
    UserFactory(username="operator", is_staff=True, is_superuser=True)
    return club["operator"]
