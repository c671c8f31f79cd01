"""Only the browser's call to its maker's push service is replaced. The service worker and its notifications are real."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.processes import eventually
from tests.push.conftest import service  # noqa: F401
from tests.push.phones import devices_of, subscribed, work
from tests.table import Table

pytestmark = [pytest.mark.browser, pytest.mark.slow]
SUBSCRIBE_ON_LOOPBACK = """
const { endpoint, ...keys } = %s;
const subscription = { toJSON: () => ({ endpoint, keys }), unsubscribe: async () => localStorage.removeItem("key_used") };
PushManager.prototype.getSubscription = async () => (localStorage.key_used ? subscription : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.key_used = applicationServerKey;
  return subscription;
};
"""
SHOWN = "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map((each) => [each.title, each.body, each.data.url])"


@pytest.fixture
def table(transactional_db):
    return Table("blank", practice=False, name="Owls").join("ada", "bob")


@pytest.fixture
def phone(table, service):  # noqa: F811
    return subscribed(table.bob, service)


def at_the_devices(person, phone, **context):
    bob = person("bob", **PHONE, **context)
    bob.page.add_init_script(SUBSCRIBE_ON_LOOPBACK % json.dumps(phone.fields))
    bob.page.goto("/inbox/")
    bob.follows("Devices")
    return bob


def hand_to_the_service_worker(page, message):
    tools, registrations = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")
    [first, *_] = eventually(lambda: page.wait_for_timeout(50) or registrations, 20)
    sent = {"origin": first["scopeURL"], "registrationId": first["registrationId"], "data": json.dumps(message)}
    tools.send("ServiceWorker.deliverPushMessage", sent)


def test_a_player_turns_notices_on_is_shown_one_and_turns_them_off(person, table, phone):
    bob = at_the_devices(person, phone, permissions=["notifications"], timezone_id="Asia/Tokyo")
    bob.finds_no_barrier()
    bob.page.get_by_label("Replies and mentions").uncheck()
    bob.presses("Turn on notices here")
    expect(bob.page.get_by_role("button", name="Send a test")).to_be_in_viewport()
    bob.finds_no_barrier()
    assert bob.page.evaluate("localStorage.key_used") == phone.site_key
    assert devices_of(table.bob)[0]["kinds"] == ["due", "reminder", "result", "other"]

    table.ada.proposes()
    work()
    [message] = phone.messages
    hand_to_the_service_worker(bob.page, message | {"until": "2030-01-01T20:30:00+00:00"})
    [[title, body, url]] = eventually(lambda: bob.page.evaluate(SHOWN), 20)
    assert (title, url) == ("Owls", table.game.url("proposal", 1))
    assert body.startswith("Vote on proposal 1\nBy Wednesday")
    assert body.endswith("05:30")

    assert not bob.page.goto(url).from_service_worker
    assert bob.page.evaluate("caches.keys()") == []
    bob.page.goto("/inbox/devices/")
    bob.presses("Turn off")
    expect(bob.page.get_by_role("button", name="Turn on notices here")).to_be_visible()
    assert devices_of(table.bob) == []


def test_a_browser_that_has_dropped_its_subscription_offers_to_begin_again(person, table, phone):
    bob = at_the_devices(person, phone, permissions=["notifications"])
    bob.presses("Turn on notices here")
    expect(bob.page.get_by_role("button", name="Send a test")).to_be_visible()
    bob.page.evaluate("localStorage.clear()")
    bob.page.reload()
    expect(bob.page.get_by_text("has stopped taking this site's notices")).to_be_visible()
    bob.presses("Turn on notices here")
    expect(bob.page.get_by_role("button", name="Send a test")).to_be_visible()
    assert len(devices_of(table.bob)) == 1


def test_a_browser_that_refuses_says_what_to_do(person, table, phone):
    bob = at_the_devices(person, phone, permissions=[])
    bob.presses("Turn on notices here")
    expect(bob.page.get_by_text("has not allowed this site to show notices")).to_be_visible()
    assert devices_of(table.bob) == []


def test_chromium_finds_nothing_against_installing_the_site(person):
    page = person().page
    page.goto("/")
    tools = page.context.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    found = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # Each test's browser is a private window, from which nothing can be installed.
    assert [each["errorId"] for each in found] == ["in-incognito"]
