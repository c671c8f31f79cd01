"""What a new password does to a lock-out and to tokens."""

from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command
from django.test import Client

from nomicsite.accounts import rate_limits
from nomicsite.accounts.tokens import new_token
from tests.factories import PASSWORD, UserFactory

NEW = "another example phrase"
TWICE = {"password1": NEW, "password2": NEW}


@pytest.fixture
def ada(db):
    return UserFactory(username="Ada")


def open_a_reset_link(browser):
    call_command("reset_password", "ada", stdout=(said := StringIO()), stderr=StringIO())
    return browser.get(urlsplit(said.getvalue().strip()).path).url


def works(token):
    return Client().get("/api/v1/tokens/", headers={"Authorization": f"Bearer {token}"}).status_code == 200


def test_a_reset_lifts_the_lock_out(ada, client, settings):
    settings.ACCOUNT_RATE_LIMITS = rate_limits.FOR_ALLAUTH
    tries = [client.post("/accounts/login/", {"login": "ADA", "password": "a guess"}).status_code for _ in range(6)]
    assert tries == [200] * 5 + [429]
    client.post(open_a_reset_link(client), TWICE)
    assert client.post("/accounts/login/", {"login": "ada", "password": NEW}).status_code == 302


def test_signing_in_often_locks_nobody_out_and_forgives_the_slips_before_it(ada, settings):
    settings.ACCOUNT_RATE_LIMITS = rate_limits.FOR_ALLAUTH
    typed = [*["a slip"] * 4, PASSWORD] * 2 + [PASSWORD] * 6
    tries = [Client().post("/accounts/login/", {"login": "ada", "password": each}).status_code for each in typed]
    assert tries == [302 if each == PASSWORD else 200 for each in typed]


@pytest.mark.parametrize("keep", [False, True])
def test_a_reset_revokes_the_tokens_unless_they_are_kept(ada, client, keep):
    token, others = new_token(ada, "My bot"), new_token(UserFactory(username="bob"), "His bot")
    form = open_a_reset_link(client)
    assert "You have 1 token: &quot;My bot&quot;." in client.get(form).text
    done = client.post(form, TWICE | ({"keep_tokens": "on"} if keep else {}), follow=True)
    assert (works(token), "tokens are revoked" in done.text, works(others)) == (keep, not keep, True)


@pytest.mark.parametrize("revoke", [False, True])
def test_a_change_of_password_revokes_them_if_asked(ada, client, revoke):
    token = new_token(ada, "My bot")
    client.force_login(ada)
    assert "each goes on working" in client.get("/accounts/password/change/").text
    client.post("/accounts/password/change/", TWICE | {"oldpassword": PASSWORD, "revoke_tokens": revoke})
    assert works(token) != revoke
