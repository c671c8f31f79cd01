import pytest
from django.test import Client

from games.engine import limits
from games.push import encryption
from games.push.models import Device
from nomicsite.accounts.deletion import delete_account
from tests.factories import PASSWORD
from tests.push.phones import DEVICES, devices_of, phone_of, subscribed, work
from tests.push.service import encoded
from tests.table import Table

PAGE = "/inbox/devices/"
FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:130.0) Gecko/130.0 Firefox/130.0"


def signed_in(name, browser=None):
    browser = browser or Client(headers={"User-Agent": FIREFOX})
    assert browser.post("/accounts/login/", {"login": name, "password": PASSWORD}).status_code == 302
    return browser


def turned_on(browser, player, service):
    phone = subscribed(player, service)
    assert browser.post(PAGE, phone.fields | {"kinds": ["talk"]}).status_code == 302
    return phone


def reached(club, *phones):
    club.says("ada", "@bob")
    work()
    return [bool(phone.take()) for phone in phones]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("endpoint", "ftp://push.test/"),
        ("endpoint", "https://push.test/".ljust(limits.PUSH_URL_CHARACTERS + 1, "a")),
        ("p256dh", encoded(b"\4" + b"\1" * 64)),
        ("p256dh", "é"),
        ("auth", encoded(b"short")),
        ("auth", "a"),
        ("kinds", ["gossip"]),
    ],
)
def test_a_bad_subscription_is_refused_by_its_field(club, service, field, value):
    answer = club.bob.api.post(DEVICES, subscribed(club.bob, service).fields | {field: value}, format="json")
    assert (answer.status_code, list(answer.json()["errors"]), Device.objects.count()) == (400, [field], 0)


def test_an_address_inside_the_sites_network_is_refused_unless_the_operator_allows_it(club, service, settings):
    settings.WEBHOOK_NETWORKS = []
    answer = club.bob.api.post(DEVICES, subscribed(club.bob, service).fields, format="json")
    assert (answer.status_code, Device.objects.count()) == (400, 0)
    assert "127.0.0.1 is not a public address" in answer.text


def test_an_account_has_only_so_many_devices_and_one_added_again_takes_its_own_place(club, service):
    phones = [phone_of(club.bob, service) for _ in range(limits.DEVICES)]
    assert club.bob.api.post(DEVICES, phones[0].fields, format="json").status_code == 201
    refused = club.bob.client.post(PAGE, subscribed(club.bob, service).fields)
    assert refused.status_code == 409
    assert "10 devices at the most" in refused.text
    assert len(devices_of(club.bob)) == limits.DEVICES


def test_a_subscription_is_never_shown_again(club, service):
    phone = phone_of(club.bob, service)
    shown = club.bob.api.get(DEVICES).text + club.bob.client.get(PAGE).text
    assert [value for value in phone.fields.values() if value in shown] == []


def test_a_browser_is_named_and_turning_it_on_again_leaves_one_device(club, service):
    browser = signed_in("bob")
    old, new = turned_on(browser, club.bob, service), turned_on(browser, club.bob, service)
    assert [device["name"] for device in devices_of(club.bob)] == ["Firefox on Android"]
    assert reached(club, old, new) == [False, True]


def test_the_button_for_a_test_sends_one_and_keeps_what_was_ticked(club, service):
    phone = phone_of(club.bob, service)
    club.bob.client.post(f"{PAGE}{devices_of(club.bob)[0]['id']}/", {"kinds": ["due"], "test": ""})
    work()
    assert (phone.take(), devices_of(club.bob)[0]["kinds"]) == (["This is a test, and it has arrived."], ["due"])


def test_with_push_off_this_device_can_still_be_removed_but_not_tested(club, service, settings):
    browser = signed_in("bob")
    turned_on(browser, club.bob, service)
    settings.SENDS_PUSH = False
    page = browser.get(PAGE).text
    assert ("Turn off" in page, "Send a test" in page) == (True, False)


def test_the_inbox_offers_push_to_a_player_with_something_due_whom_nothing_can_reach(db, service, settings):
    def is_offered():
        return "No reminder can reach you" in table.bob.client.get("/inbox/").text

    table = Table("blank", practice=False).join("ada", "bob")
    settings.SENDS_MAIL = False
    assert not is_offered()
    table.ada.proposes()
    assert is_offered()
    settings.SENDS_PUSH = False
    assert not is_offered()
    settings.SENDS_PUSH = True
    phone_of(table.bob, service)
    assert not is_offered()


def test_signing_out_stops_that_device_alone_even_in_a_later_session(club, service):
    browser, other = signed_in("bob"), turned_on(signed_in("bob"), club.bob, service)
    phone = turned_on(browser, club.bob, service)
    del browser.cookies["sessionid"]
    signed_in("bob", browser)
    assert reached(club, phone, other) == [True, True]
    browser.post("/accounts/logout/")
    assert reached(club, phone, other) == [False, True]


def test_a_device_stops_when_someone_else_signs_in_there(club, service):
    browser = signed_in("bob")
    phone = turned_on(browser, club.bob, service)
    del browser.cookies["sessionid"]
    signed_in("cy", browser)
    assert reached(club, phone) == [False]


def test_a_new_password_stops_every_device_but_the_one_where_it_was_set(club, service):
    browser, other = signed_in("bob"), turned_on(signed_in("bob"), club.bob, service)
    phone = turned_on(browser, club.bob, service)
    new = {"oldpassword": PASSWORD, "password1": "a newer one 42", "password2": "a newer one 42"}
    assert browser.post("/accounts/password/change/", new).status_code == 302
    assert reached(club, phone, other) == [True, False]
    assert Device.objects.count() == 1


def test_deleting_an_account_takes_its_devices_and_what_was_waiting_is_not_sent(club, service):
    phone_of(club.bob, service)
    club.says("ada", "@bob")
    delete_account(club.bob.caller.user)
    work()
    assert (Device.objects.count(), service.requests) == (0, 0)


def test_the_signing_key_follows_from_the_secret_key_alone(club, service, settings):
    phone = phone_of(club.bob, service)
    settings.SECRET_KEY = "the key of a backup"
    # Every subscription that players have made depends on this staying as it is.
    pinned = "BKwWNTSSpAoRegMh6QyQFEol2Vtqw6Vy9o-xBmqzkLt6XJgPV2HlXvNRkIIuGu6uFcC_a0W57eex4s2rtyZ1pik"
    assert encryption.public_key() == pinned
    assert (reached(club, phone), service.requests, Device.objects.count()) == ([False], 0, 0)
