"""One-time links, life behind a proxy, and the report of health."""

from datetime import timedelta
from io import StringIO
from ipaddress import ip_network

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django_q.brokers import get_broker
from django_q.models import Schedule

from games.engine.infra import tasks
from nomicsite.accounts.models import User
from nomicsite.http.proxies import client_of
from tests.factories import PASSWORD, UserFactory
from tests.table import DAY_ZERO, Table

pytestmark = pytest.mark.django_db
PROXIES = [ip_network("127.0.0.1"), ip_network("10.0.0.0/8")]


def link(*words):
    said = StringIO()
    call_command(*words, stdout=said, stderr=StringIO())
    return said.getvalue().strip().removeprefix("http://127.0.0.1:8000")


def signs_up(client, name):
    client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})
    return User.objects.filter(username=name).exists()


def test_with_sign_up_closed_an_invitation_lets_one_person_in(settings):
    settings.SIGN_UP_IS_OPEN, first, second, invitation = False, Client(), Client(), link("invite")
    assert ("by invitation" in first.get("/accounts/signup/").text, signs_up(first, "wren")) == (True, False)
    for client in (first, second):
        assert "password1" in client.get(invitation, follow=True).text
    assert [signs_up(first, "<b>"), signs_up(first, "wren"), signs_up(second, "rook")] == [False, True, False]
    assert "no longer good" in Client().get(invitation).text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["invite", "--days", "0"], "from 1 to 3653"),
        (["reset_password", "shut"], "Make it active"),
        (["token", "ada", "--game", "nowhere"], "No game has the address"),
    ],
)
def test_a_command_that_cannot_be_carried_out_says_why(words, cause):
    UserFactory(username="shut", is_active=False)
    with pytest.raises(CommandError, match=cause):
        link(*words)


def test_an_invitation_expires(time_machine):
    time_machine.move_to(DAY_ZERO, tick=False)
    invitation = link("invite", "--days", "2")
    time_machine.shift(timedelta(days=2, seconds=-1))
    assert Client().get(invitation).status_code == 302
    time_machine.shift(1)
    assert Client().get(invitation).status_code == 404


def test_a_link_sets_a_password_once_even_for_an_account_that_had_none():
    User.named_or_new("wren")
    reset, client = link("reset_password", "WREN"), Client()
    client.post(client.get(reset).url, {"password1": PASSWORD, "password2": PASSWORD})
    assert User.objects.get().check_password(PASSWORD)
    assert "password1" not in Client().get(reset, follow=True).text
    with pytest.raises(CommandError, match="No account is called 'rook'"):
        link("reset_password", "rook")


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "client"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
        ("127.0.0.1", "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        ("::ffff:127.0.0.1", "198.51.100.1, 2001:db8::1,10.0.0.2", "2001:db8::1"),
        ("127.0.0.1", "198.51.100.1, unknown", "127.0.0.1"),
        ("127.0.0.1", "", "127.0.0.1"),
    ],
)
def test_only_a_trusted_proxy_can_name_the_client(peer, forwarded_for, client):
    assert client_of(peer, forwarded_for, PROXIES) == client


@pytest.mark.parametrize(("proxies", "neighbour_gets_in"), [(PROXIES, True), ([], False)])
def test_behind_a_trusted_proxy_each_client_has_its_own_limit(settings, proxies, neighbour_gets_in):
    settings.TRUSTED_PROXIES, settings.ACCOUNT_RATE_LIMITS = proxies, {"login": "1/m/ip"}
    form = {"login": UserFactory().username, "password": PASSWORD}

    def gets_in(address):
        return Client().post("/accounts/login/", form, headers={"X-Forwarded-For": address}).status_code == 302

    assert [gets_in(f"203.0.113.{last}") for last in (1, 1, 2)] == [True, False, neighbour_gets_in]


def test_an_https_site_redirects_only_when_its_proxy_says_that_a_request_was_plain(settings):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "https://nomic.example.org", ["nomic.example.org", "localhost"]
    settings.SECURE_SSL_REDIRECT = True
    settings.TRUSTED_PROXIES, client = PROXIES, Client(headers={"Host": "nomic.example.org"})
    plain = client.get("/?a=1", headers={"X-Forwarded-Proto": "http"})
    assert (plain.status_code, plain.url) == (301, "https://nomic.example.org/?a=1")
    assert client.get("/healthz").wsgi_request.is_secure()
    assert not client.get("/healthz", headers={"Host": "localhost"}).wsgi_request.is_secure()


def test_health_says_how_far_behind_the_worker_is_and_stays_200(time_machine):
    def behind():
        answer = Client().get("/healthz")
        assert answer.status_code == 200
        return answer.json()["worker_behind_seconds"]

    time_machine.move_to(DAY_ZERO, tick=False)
    tasks.schedule_sweep()
    Schedule.objects.update(next_run=DAY_ZERO + timedelta(days=1))
    Table(settings={"game.start_delay": "1 hour"}, practice=False)
    assert behind() == 0
    time_machine.shift(timedelta(hours=1, seconds=90))
    assert behind() == 90
    Schedule.objects.update(next_run=DAY_ZERO)
    assert behind() > 3600


def test_a_worker_that_has_just_started_is_not_behind_by_the_time_that_it_was_stopped(transactional_db, time_machine):
    time_machine.move_to(DAY_ZERO, tick=False)
    tasks.schedule_sweep()
    time_machine.shift(timedelta(hours=1))
    get_broker().dequeue()
    time_machine.shift(2)
    health = Client().get("/healthz").json()
    assert (health["status"], health["worker_behind_seconds"]) == ("ok", 2)
