"""Giving the site a mail address, and what it is then good for."""

import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from games.notices.mail import mailer
from nomicsite.accounts.models import User
from tests.factories import PASSWORD, UserFactory
from tests.notices.club import SITE, run_the_queue, work


def link_in(mail):
    return re.search(rf"{SITE}(/\S+)", mail.text)[1]


def sign_up(name, **more):
    browser = Client(headers={"Host": "localhost"})
    response = browser.post(
        "/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more}
    )
    assert response.status_code == 302
    return browser


@pytest.fixture
def with_mail(db, clock, smtp, settings):
    settings.ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"


@pytest.mark.slow
def test_an_address_is_optional_and_resets_a_password_only_once_confirmed(with_mail, smtp, clock):
    sign_up("bob")
    smtp.stop()
    browser = sign_up("ada", email="Ada@example.org")
    asked = Client().post("/accounts/password/reset/", {"email": "ada@example.org"}, follow=True)
    assert "never confirmed is sent nothing" in asked.text
    work()
    smtp.start()
    clock.shift(timedelta(minutes=1))
    work()
    (confirming,) = smtp.take()
    assert "Is <strong>ada@example.org</strong> the address of <strong>ada<" in browser.get(link_in(confirming)).text
    assert "ada@example.org</strong>" in browser.post(link_in(confirming), follow=True).text
    assert "no longer good" in browser.get(link_in(confirming)).text

    forgetful = Client(headers={"Host": "localhost"})
    assert "Send the link" in forgetful.get("/accounts/password/reset/").text
    assert "on its way" in forgetful.post("/accounts/password/reset/", {"email": "ADA@example.org"}, follow=True).text
    run_the_queue()
    (resetting,) = smtp.take()
    form = forgetful.get(link_in(resetting)).url
    assert "Set the password" in forgetful.get(form).text
    twice = {"password1": "another example phrase", "password2": "another example phrase"}
    assert "Your password is set" in forgetful.post(form, twice, follow=True).text
    assert User.objects.get(username="ada").check_password("another example phrase")


def test_an_address_can_be_added_changed_and_removed(with_mail, smtp):
    browser = sign_up("ada")
    for address in ("first@example.org", "second@example.org"):
        assert "Unconfirmed" in browser.post("/accounts/email/", {"email": address, "action_add": ""}, follow=True).text
        run_the_queue()
        browser.post(link_in(smtp.take()[0]))
        assert mailer.address_of(User.objects.get()) == address
    browser.post("/accounts/email/", {"email": address, "action_remove": ""})
    assert not EmailAddress.objects.exists()


def test_another_players_address_is_neither_given_away_nor_taken(with_mail, smtp):
    EmailAddress.objects.create(user=UserFactory(username="bob"), email="bob@example.org", verified=True, primary=True)
    browser = sign_up("mallory", email="bob@example.org")
    run_the_queue()
    for mail in smtp.take():
        browser.post(link_in(mail))
    assert [each.user.username for each in mailer.confirmed_addresses()] == ["bob"]


def test_a_site_with_no_mail_asks_for_no_address(db):
    assert 'name="email"' not in Client().get("/accounts/signup/").text
    assert "This site sends no mail" in sign_up("ada").get("/accounts/email/", follow=True).text
