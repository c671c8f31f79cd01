from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from nomicsite.accounts.models import User
from tests.factories import UserFactory


@pytest.fixture
def ada(client, db):
    client.force_login(user := UserFactory(username="ada"))
    return user


def reader(client):
    return client.get("/manual/").wsgi_request.user.username


def test_three_queries_read_the_session_its_account_and_their_unread_count(client, ada, django_assert_num_queries):
    with django_assert_num_queries(3):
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


def test_a_new_session_clears_away_the_expired(client, ada, time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=91))
    browser = Client()
    browser.force_login(UserFactory(username="bob"))
    assert [session.session_key for session in Session.objects.all()] == [browser.session.session_key]
