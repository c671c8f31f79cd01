from datetime import timedelta

import pytest
from django.utils import timezone

from nomicsite.accounts.models import Session, User
from tests.factories import UserFactory


@pytest.fixture
def ada(client, db):
    client.force_login(user := UserFactory(username="ada"))
    return user


def reader(client):
    return client.get("/manual/").wsgi_request.user.username


def test_one_query_reads_the_session_and_its_account(client, ada, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert reader(client) == "ada"


@pytest.mark.parametrize(
    "change",
    [
        lambda: User.objects.update(password="another"),
        lambda: User.objects.update(is_active=False),
        lambda: User.objects.all().delete(),
        lambda: Session.objects.update(expire_date=timezone.now()),
        lambda: Session.objects.update(session_data="forged"),
    ],
    ids=["new password", "shut", "deleted", "expired", "damaged"],
)
def test_a_session_ends(client, ada, change):
    change()
    assert reader(client) == ""


def test_only_the_signed_data_says_whose_it_is(client, ada):
    Session.objects.update(user=UserFactory(username="bob", password=ada.password))
    assert reader(client) == "ada"


def test_a_new_session_clears_away_the_expired(client, ada, time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=91))
    client.force_login(UserFactory(username="bob"))
    assert [session.user.username for session in Session.objects.all()] == ["bob"]
