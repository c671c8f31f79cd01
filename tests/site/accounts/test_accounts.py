import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from nomicsite.accounts.models import User
from tests.factories import PASSWORD

pytestmark = pytest.mark.django_db
PROFILE = "/accounts/profile/"


def run(*words):
    said = StringIO()
    call_command(*words, stdout=said)
    return said.getvalue()


def status_with(token):
    return Client().get("/api/v1/games/", headers={"Authorization": f"Bearer {token}"}).status_code


def test_signing_up_takes_a_free_name_and_a_password():
    for name, status in (("Wren", 302), ("wren", 200), ("clerk", 200), ("a\0", 200), ("<b>", 200)):
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert Client().post("/accounts/signup/", form).status_code == status, name
    assert Client().post("/accounts/login/", {"login": "WREN", "password": PASSWORD}).status_code == 302


def test_times_follow_the_profile_or_else_the_browser(table):
    client = table.ada.client
    for zone, time in (("../nowhere", "12:00"), ("Asia%2FTokyo", "21:00")):
        client.cookies["zone"] = zone
        assert f"Mon 3 Mar 2031, {time}" in client.get(table.url()).text
    client.post(PROFILE, {"time_zone": "America/New_York"})
    assert "valid choice" in client.post(PROFILE, {"time_zone": "Mars"}).text
    assert "Mon 3 Mar 2031, 07:00" in client.get(table.url()).text


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(table):
    client = table.keeper.client
    page = client.post(PROFILE, {"name": "My bot"}).text
    token, key = re.search(r'id="made" readonly value="(\w+)', page)[1], re.search(r'"revoke" value="(\w+)', page)[1]
    stranger = Client()
    stranger.force_login(User.named_or_new("stranger"))
    stranger.post(PROFILE, {"revoke": key})
    assert (status_with(token), token in client.get(PROFILE).text) == (200, False)
    client.post(PROFILE, {"revoke": key})
    assert status_with(token) == 401


def test_the_token_command_makes_the_account():
    assert status_with(run("token", "bot").removesuffix("\n")) == 200
    with pytest.raises(CommandError, match="letters and digits"):
        run("token", "two words")


def test_the_operator_manages_accounts_and_a_deleted_one_keeps_its_posts(table):
    run("createsuperuser", "--noinput", "--username", "operator")
    client = Client()
    client.force_login(User.objects.get(username="operator"))
    added = client.post("/admin/accounts/user/add/", {"username": "new", "password1": PASSWORD, "password2": PASSWORD})
    assert client.get(added.url).status_code == 200
    assert set(re.findall(r"/admin/games/(\w+)/", client.get("/admin/").text)) == {"game"}
    assert client.post(f"/admin/accounts/user/{table.owner.pk}/delete/", {"post": "yes"}).status_code == 302
    assert Client().get(f"/api/v1{table.url('posts/1/')}").json()["author"] == "keeper"
