import json
import socket
from datetime import timedelta

import pytest
from django_q.models import OrmQ

from games.push import tasks
from games.push.models import Device, Push
from games.webhooks import http_client
from tests.notices.club import Club, run_the_queue
from tests.push.phones import devices_of, phone_of, work
from tests.secrets.cards import FACES, Cards
from tests.table import day

MENTION = "ada mentioned you"


def mention(club):
    club.says("ada", "The password is nightingale, @bob.")
    run_the_queue()


def test_a_reminder_arrives_with_its_deadline_and_lasts_no_longer(club, service):
    phone = phone_of(club.bob, service, kinds=["reminder"])
    club.ada.proposes(title="Hats")
    club.wait(days=3, seconds=-1)
    assert phone.messages == []
    club.wait(hours=6, seconds=1)
    [message] = phone.messages
    assert message["body"].startswith("Reminder: Vote on proposal 1")
    assert (message["title"], message["url"]) == (club.game.name, club.game.url("proposal", 1))
    assert (message["until"], message["ttl"], message["urgency"]) == (day(4).isoformat(), 18 * 3600, "high")
    club.wait(hours=1)
    work()
    assert service.requests == 1


def test_a_message_has_none_of_a_posts_words_and_goes_to_each_of_its_readers_devices(club, service):
    phone, laptop, others = phone_of(club.bob, service), phone_of(club.bob, service), phone_of(club.cy, service)
    mention(club)
    assert "nightingale" not in json.dumps(phone.messages)
    assert (phone.take(), laptop.take(), others.take()) == ([MENTION], [MENTION], [])
    assert [device["reached_at"] for device in devices_of(club.bob)] == [day(0).strftime("%Y-%m-%dT%H:%M:%SZ")] * 2


def test_a_secret_card_is_in_no_message_not_even_its_owners(db, clock, service):
    cards = Cards(practice=False)
    phones = [phone_of(cards[name], service) for name in ("bob", "cy")]
    cards.press("bob", "offer", card=cards.card("bob"), to="cy")
    run_the_queue()
    cards.press("cy", "write", name=f"{cards.face('bob')} @bob", rank=1)
    run_the_queue()
    sent = json.dumps([phone.messages for phone in phones])
    assert [face for face in FACES if face in sent] == []
    assert [phone.take() for phone in phones] == [[], ["Answer motion 1"]]


def test_the_site_names_itself_by_its_address_or_else_by_the_host_that_the_player_used(club, service, settings):
    phone = phone_of(club.bob, service)
    mention(club)
    settings.SITE_URL = "https://nomic.example.org"
    mention(club)
    assert [message["contact"] for message in phone.messages] == ["https://testserver", settings.SITE_URL]


def test_only_the_chosen_kinds_are_sent(club, service):
    phone = phone_of(club.bob, service, kinds=["due"])
    mention(club)
    assert club.bob.api.put(phone.route, {"kinds": ["talk"]}, format="json").json()["kinds"] == ["talk"]
    club.ada.proposes()
    mention(club)
    assert phone.take() == [MENTION]


def test_what_is_waiting_goes_as_one_message_that_leads_to_the_inbox(club, service):
    phone = phone_of(club.bob, service)
    for _ in range(3):
        club.says("ada", "@bob")
    assert [row.task["func"] for row in OrmQ.objects.all()].count("games.push.tasks.send") == 1
    run_the_queue()
    assert [(each["body"], each["url"]) for each in phone.messages] == [(f"{MENTION}, and 2 more notices", "/inbox/")]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda club: club.bob.api.post("/api/v1/notices/read/"),
        lambda club: club.bob.does("vote", proposal=1, choice="yes"),
        lambda club: club.keeper.does("ban", member="bob", reason="Spam."),
    ],
    ids=["read", "done", "banned"],
)
def test_nothing_is_sent_that_has_been_read_or_done_or_is_no_longer_theirs_to_see(club, service, meanwhile):
    phone_of(club.bob, service)
    club.ada.proposes()
    assert Push.objects.filter(waiting=True).count() == 1
    meanwhile(club)
    work()
    assert (service.requests, Push.objects.filter(waiting=True).count()) == (0, 0)


def test_the_longest_name_and_headline_fit_in_a_message(db, clock, service):
    club = Club.blank(clock, name="\N{OWL}" * 200)
    phone = phone_of(club.bob, service)
    club.says("ada", "@bob")
    club.bob.caller.user.notices.update(headline="\N{OWL}" * 5000)
    run_the_queue()
    assert phone.take() == ["\N{OWL}" * 300]


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(club, service, status):
    phone_of(club.bob, service).answers.append((status, {}))
    mention(club)
    assert devices_of(club.bob) == []


def test_a_failure_is_shown_and_tried_again_when_the_service_asks(club, service):
    phone = phone_of(club.bob, service)
    phone.answers.append((429, {"Retry-After": "90"}))
    mention(club)
    assert devices_of(club.bob)[0]["fault"] == "Its answer was 429."
    club.wait(seconds=89)
    assert phone.take() == []
    club.wait(seconds=1)
    assert (phone.take(), devices_of(club.bob)[0]["fault"]) == ([MENTION], "")


def test_a_message_is_given_up_after_a_day_and_the_device_is_kept(club, service):
    phone = phone_of(club.bob, service)
    phone.answers.append((500, {}))
    mention(club)
    club.clock.shift(timedelta(days=1, seconds=1))
    work()
    assert (phone.take(), Push.objects.count()) == ([], 0)
    mention(club)
    assert phone.take() == [MENTION]


def test_a_try_that_was_lost_is_made_again_and_no_second_worker_makes_it_meanwhile(club, service):
    phone = phone_of(club.bob, service)
    club.says("ada", "@bob")
    device = Device.objects.get()
    assert tasks.begin(device)
    assert tasks.begin(device) is None
    club.clock.shift(timedelta(minutes=2))
    work()
    assert phone.take() == [MENTION]


def test_more_devices_than_one_task_takes_are_all_reached(club, service, monkeypatch):
    monkeypatch.setattr(tasks, "DEVICES_AT_ONCE", 1)
    phones = [phone_of(club.bob, service) for _ in range(3)]
    mention(club)
    assert [phone.take() for phone in phones] == [[MENTION]] * 3


def test_a_redirect_is_not_followed(club, service):
    phone, elsewhere = phone_of(club.bob, service), phone_of(club.cy, service)
    phone.answers.append((307, {"Location": elsewhere.endpoint}))
    mention(club)
    assert (service.requests, devices_of(club.bob)[0]["fault"]) == (1, "Its answer was 307.")


def test_a_name_is_looked_up_once_and_not_called_if_it_leads_inside(club, service, settings, monkeypatch):
    phone_of(club.bob, service, endpoint=f"http://push.test:{service.server_port}/")
    looked_up, real = [], socket.getaddrinfo

    def look_up(host, *rest, **named):
        looked_up.append(host)
        return real("127.0.0.1", *rest, **named)

    monkeypatch.setattr(http_client.socket, "getaddrinfo", look_up)
    allowed, settings.WEBHOOK_NETWORKS = settings.WEBHOOK_NETWORKS, []
    mention(club)
    assert service.requests == 0
    assert devices_of(club.bob)[0]["fault"].startswith("push.test is not a public address")
    looked_up.clear()
    settings.WEBHOOK_NETWORKS = allowed
    club.wait(seconds=5)
    assert (service.requests, looked_up.count("push.test")) == (1, 1)


def test_the_service_refuses_a_message_for_another_sites_key(club, service):
    phone = phone_of(club.bob, service)
    phone.site_key = phone.fields["p256dh"]
    mention(club)
    assert (phone.take(), devices_of(club.bob)[0]["fault"]) == ([], "Its answer was 403.")


def test_with_push_off_nothing_is_sent_and_no_device_is_added(club, service, settings):
    phone = phone_of(club.bob, service)
    club.says("ada", "@bob")
    settings.SENDS_PUSH = False
    mention(club)
    assert service.requests == 0
    assert club.bob.api.post("/api/v1/notices/devices/", phone.fields, format="json").json()["code"] == "push_is_off"
    assert "has turned off notices to devices" in club.bob.client.get("/inbox/devices/").text
