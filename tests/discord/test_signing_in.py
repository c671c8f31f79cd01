"""Signing in with Discord or GitHub, and linking an account."""

from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
import requests
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialToken
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from allauth.socialaccount.providers.github.views import GitHubOAuth2Adapter
from django.test import Client

from nomicsite import applications
from nomicsite.accounts import sign_up_links
from nomicsite.accounts.models import User
from tests.discord.club import Club
from tests.factories import UserFactory
from tests.site.accounts.test_passwords import TWICE, open_a_reset_link

PROFILE = {"id": "42", "username": "ada", "login": "ada", "name": "A Real Name", "email": "ada@example.org"}
LINKS = "/accounts/3rdparty/"


@pytest.fixture(params=["discord", "github"])
def provider(request, discord, settings, monkeypatch):
    github = applications.GitHubApplication(discord.application, discord.client_secret)
    settings.SOCIALACCOUNT_PROVIDERS = applications.for_allauth(settings.DISCORD, github)
    for adapter in (DiscordOAuth2Adapter, GitHubOAuth2Adapter):
        monkeypatch.setattr(adapter, "authorize_url", f"{discord.url}/oauth2/authorize")
        monkeypatch.setattr(adapter, "access_token_url", f"{discord.url}/oauth2/token")
        monkeypatch.setattr(adapter, "profile_url", f"{discord.url}/users/@me")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    discord.redirects = [f"http://testserver/accounts/{request.param}/login/callback/"]
    discord.profile = PROFILE
    return request.param


def there_and_back(browser, provider, query=""):
    there = browser.post(f"/accounts/{provider}/login/{query}").url
    assert parse_qs(urlsplit(there).query).get("scope") == {"discord": ["identify"], "github": None}[provider]
    return browser.get(requests.get(there, allow_redirects=False, timeout=30).headers["Location"], follow=True)


def signed_in_as(browser):
    return User.objects.filter(pk=browser.session.get("_auth_user_id")).values_list("username", flat=True).first()


def sign_up(browser, provider, name="ada", query=""):
    assert "Choose your name" in there_and_back(browser, provider, query).text
    return browser.post(f"{LINKS}signup/", {"username": name})


def test_a_newcomer_chooses_a_name_and_only_who_they_are_is_kept(provider, client):
    assert f"/accounts/{provider}/login/" in client.get("/accounts/login/").text
    assert sign_up(client, provider, "Adah", "?next=/inbox/").url == "/inbox/"
    user = User.objects.get()
    assert (user.email, user.first_name, user.has_usable_password()) == ("", "", False)
    assert not EmailAddress.objects.exists()
    assert not SocialToken.objects.exists()

    there_and_back(later := Client(), provider)
    assert signed_in_as(later) == "Adah"
    assert SocialAccount.objects.get().extra_data == {"username": "ada"}


def test_the_same_name_or_address_elsewhere_gives_nobody_an_account_here(provider, client):
    ada = UserFactory(username="Ada", email=PROFILE["email"])
    EmailAddress.objects.create(user=ada, email=ada.email, verified=True, primary=True)
    assert "Someone has that name already" in sign_up(client, provider).text
    assert signed_in_as(client) is None


def test_closed_sign_up_lets_in_one_newcomer_for_an_invitation_and_whoever_is_linked(provider, discord, settings):
    settings.SIGN_UP_IS_OPEN = False
    assert "Sign-up is by invitation" in there_and_back(Client(), provider).text
    first, second, link = Client(), Client(), sign_up_links.new_path(timedelta(days=1))
    for number, browser in enumerate((second, first)):
        discord.profile = PROFILE | {"id": str(number)}
        browser.get(link)
        assert "Choose your name" in there_and_back(browser, provider).text
    first.post(f"{LINKS}signup/", {"username": "ada"})
    assert "Sign-up is by invitation" in second.post(f"{LINKS}signup/", {"username": "bob"}).text
    there_and_back(later := Client(), provider)
    assert (signed_in_as(later), User.objects.count()) == ("ada", 1)


def test_a_player_links_an_account_plays_from_it_and_unlinks_it(provider, discord, client):
    club = Club(discord, members=())
    discord.profile = PROFILE | {"id": club.stranger.id}
    client.force_login(UserFactory(username="dee"))
    page = there_and_back(client, provider, "?process=connect").text
    assert "The account is linked." in page
    assert [name for name in ("discord", "github") if f"/accounts/{name}/login/" not in page] == [provider]
    told = club.stranger.runs("say", text="Hello").text
    assert ("**dee** posted." if provider == "discord" else "does not know you yet") in told

    client.post(LINKS, {"account": SocialAccount.objects.get(uid=club.stranger.id).pk})
    assert "does not know you yet" in club.stranger.runs("say", text="Hello").text


def test_an_account_is_linked_to_one_player_who_cannot_lock_themselves_out(provider, client):
    sign_up(client, provider)
    assert "Set a password first" in client.post(LINKS, {"account": SocialAccount.objects.get().pk}).text
    client.force_login(UserFactory(username="bob"))
    assert "linked to another one here" in there_and_back(client, provider, "?process=connect").text
    assert SocialAccount.objects.get().user.username == "ada"


def test_a_shut_account_stays_shut(provider, client):
    sign_up(Client(), provider)
    User.objects.update(is_active=False)
    there_and_back(client, provider)
    assert signed_in_as(client) is None


@pytest.mark.parametrize("keep", [False, True])
def test_a_reset_of_the_password_unlinks_unless_the_links_are_kept(provider, client, keep):
    sign_up(Client(), provider)
    form = open_a_reset_link(client)
    assert "You have linked ada on" in client.get(form).text
    client.post(form, TWICE | ({"keep_links": "on"} if keep else {}))
    assert SocialAccount.objects.exists() == keep


def test_declining_or_a_failure_there_changes_nothing_here(provider, discord, client, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(discord, "profile", None)
        assert "You cancelled that" in there_and_back(client, provider).text
    with monkeypatch.context() as patched:
        patched.setattr(discord, "client_secret", "another")
        assert "That did not work" in there_and_back(client, provider).text
    for adapter in (DiscordOAuth2Adapter, GitHubOAuth2Adapter):
        monkeypatch.setattr(adapter, "profile_url", f"{discord.url}/nowhere")
    assert "That did not work" in there_and_back(client, provider).text
    assert "That did not work" in client.get(f"/accounts/{provider}/login/callback/?code=1&state=2").text
    assert not User.objects.exists()


@pytest.mark.parametrize("name", ["discord", "github"])
def test_with_no_keys_there_is_no_way_there(db, client, name):
    assert name not in client.get("/accounts/login/").text.lower()
    for path in ("", "callback/?code=1"):
        assert client.post(f"/accounts/{name}/login/{path}").status_code == 404


def test_a_site_that_sends_mail_offers_to_take_an_address(provider, client, settings):
    settings.ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
    assert "Mail address (optional)" in there_and_back(client, provider).text
    client.post(f"{LINKS}signup/", {"username": "ada", "email": "chosen@example.org"})
    assert list(EmailAddress.objects.values_list("email", "verified")) == [("chosen@example.org", False)]
