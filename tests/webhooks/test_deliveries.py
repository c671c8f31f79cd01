import json
import re
import threading
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django_q.models import OrmQ
from standardwebhooks import Webhook as Checker
from standardwebhooks import WebhookVerificationError

from games.engine import limits
from games.engine.actions import door
from games.engine.actions.definitions import ACTIONS
from games.engine.models import Game
from games.notices import tasks
from games.webhooks import retries
from games.webhooks import tasks as webhooks_tasks
from games.webhooks.delivery_queue import LOST_AFTER
from games.webhooks.models import Delivery, Webhook
from tests.notices.club import notices
from tests.table import DAY_ZERO, Table


@pytest.fixture
def club(db, time_machine):
    time_machine.move_to(DAY_ZERO, tick=False)
    return Table("blank", practice=False).join("ada", "bob")


def ask(player, path="", method="post", **data):
    return getattr(player.api, method)(f"/api/v1{player.table.url()}webhooks/{path}", data or None, format="json")


def add(player, receiver, **data):
    answer = ask(player, url=receiver.url, **data)
    assert answer.status_code == 201, answer.text
    return answer.json()


def work():
    """Runs the queued tasks that are due, as the worker would, but on this thread."""
    while row := next((each for each in OrmQ.objects.filter(lock__lte=timezone.now()) if "webhook" in each.func()), 0):
        row.delete()
        if attempt := webhooks_tasks.begin(*row.args()):
            webhooks_tasks.end(attempt.delivery, attempt.make())


def log(player, hook):
    rows = player.reads(f"webhooks/{hook['id']}/deliveries/")["results"]
    return [(row["progress"], row["tries"], row["status"]) for row in rows]


def verified(secret, body, headers):
    """By the very line that the manual gives."""
    [line] = re.findall(r"`([^`]+)` in Python", (Path(__file__).parents[2] / "docs/bots.md").read_text())
    return eval(line, {"Webhook": Checker, "secret": secret, "body": body, "headers": headers})


def test_each_post_comes_in_order_and_signed(club, receiver):
    hook = add(club.keeper, receiver, for_game=True)
    club.ada.does("say", text="Snowman ☃")
    club.bob.proposes()
    assert receiver.got == []
    work()
    events = [verified(hook["secret"], body, headers) for _, headers, body in receiver.got]
    assert [event["data"]["post"] for event in events] == club.read("posts/?after=3")["results"]
    path, headers, body = receiver.got[0]
    assert (path, events[0]["type"], log(club.keeper, hook)[0]) == (
        "/hook/private-part?x=1",
        "post.created",
        ("delivered", 1, 204),
    )
    with pytest.raises(WebhookVerificationError):
        verified(hook["secret"], body.replace(b"Snowman", b"Showman"), headers)


def test_a_members_webhook_says_what_is_due_from_them(club, receiver):
    add(club.ada, receiver)
    club.bob.proposes()
    work()
    assert [due["label"] for due in receiver.bodies[0]["data"]["due"]] == club.ada.dues != []


def test_a_members_webhook_carries_their_own_notices_once_and_the_games_none(club, receiver, time_machine):
    hook = add(club.ada, receiver, sends="notices")
    club.bob.does("say", text="Hello, @ada and @keeper.")
    club.bob.proposes()
    tasks.remind(club.row.pk)
    time_machine.shift(timedelta(hours=54))
    for _ in range(2):
        tasks.remind(club.row.pk)
    work()
    events = [verified(hook["secret"], body, headers) for _, headers, body in receiver.got]
    assert [event["data"]["notice"] for event in events] == notices(club.ada)
    assert [(event["type"], event["data"]["notice"]["kind"]) for event in events] == [
        ("notice.created", kind) for kind in ("mention", "due", "reminder")
    ]
    assert "Notice: bob mentioned you" in club.ada.sees(f"webhooks/{hook['id']}/")
    assert ask(club.keeper, url=receiver.url, for_game=True, sends="both").status_code == 400
    assert [add(club.keeper, receiver, for_game=own)["sends"] for own in (True, False)] == ["posts", "both"]


def test_a_notice_in_discord_says_whose_it_is_and_by_when_unless_it_was_taken_back(club, receiver):
    hook = add(club.ada, receiver, sends="notices", format="discord")
    club.bob.does("say", text="@ada is a goose")
    under_way = webhooks_tasks.begin(hook["id"])
    club.keeper.does("hide", post=club.game.last_post, reason="Abuse.")
    club.bob.does("say", text="@ada @everyone sorry")
    club.bob.proposes()
    webhooks_tasks.end(under_way.delivery, retries.Answer(204))
    time = int((DAY_ZERO + timedelta(days=3)).timestamp())
    work()
    assert [body["content"].split("\n-#")[0] for body in receiver.bodies] == [
        "**For ada:** bob mentioned you\n> @\u200bada @\u200beveryone sorry",
        f"**For ada:** Vote on proposal 1, by <t:{time}:f>",
    ]


def test_failures_are_tried_again_ever_later_and_then_it_stops(club, receiver, time_machine):
    hook, receiver.answers = add(club.ada, receiver), [(500, {}, b"")] * 10
    club.ada.does("say", text="One.")
    club.ada.does("say", text="Two.")
    work()
    for tries, wait in enumerate(retries.WAITS, 1):
        time_machine.shift(wait - timedelta(seconds=1))
        work()
        assert len(receiver.got) == tries
        time_machine.shift(1)
        work()
    assert len({headers["webhook-id"] for _, headers, _ in receiver.got}) == 1
    assert log(club.ada, hook) == [("failed", 10, 500), ("failed", 0, None)]
    assert "last answer was 500" in club.ada.sees(f"webhooks/{hook['id']}/")

    assert ask(club.ada, f"{hook['id']}/test/").json()["stopped"] == ""
    club.ada.does("say", text="Three.")
    work()
    assert [body["type"] for body in receiver.bodies[10:]] == ["webhook.test", "post.created"]


def test_a_redirect_is_not_followed(club, receiver):
    hook, receiver.answers = add(club.ada, receiver), [(307, {"Location": receiver.url}, b"")]
    club.ada.does("say", text="One.")
    work()
    assert (len(receiver.got), log(club.ada, hook)) == (1, [("waiting", 1, 307)])


@pytest.mark.parametrize(
    ("status", "headers", "body", "step", "seconds"),
    [
        (429, {}, b'{"retry_after": 2.5}', "RETRY", 2.5),
        (429, {"retry-after": "Mon, 03 Mar 2031 12:01:00 GMT"}, b"[]", "RETRY", 60),
        (429, {"retry-after": "9e99"}, b"", "RETRY", 86_400),
        (429, {"retry-after": "nan"}, b'{"retry_after": [1]}', "RETRY", 5),
        (503, {"retry-after": "120"}, b"", "RETRY", 120),
        (204, {"x-ratelimit-remaining": "0", "x-ratelimit-reset-after": "1.5"}, b"", "DONE", 1.5),
        (400, {}, b"", "SKIP", 0),
        (404, {}, b"", "STOP", 0),
        (410, {}, b"", "STOP", 0),
    ],
)
def test_discords_answers_are_heeded(status, headers, body, step, seconds):
    answer = retries.Answer(status, "", headers, body)
    found, wait = retries.next_step(answer, discord=True, tries=1, since=DAY_ZERO, now=DAY_ZERO)
    assert (found.name, wait.total_seconds()) == (step, seconds)


def test_discord_gets_a_short_message_that_mentions_nobody_when_it_is_ready(club, receiver, settings, time_machine):
    settings.SITE_URL, receiver.answers = "https://nomic.example.org", [(429, {}, b'{"retry_after": 30}')]
    add(club.keeper, receiver, for_game=True, format="discord")
    club.ada.does("say", text="@everyone <@&1>\n**The clerk** " + "𝄞" * 3000)
    for seconds, tries in ((0, 1), (29, 1), (1, 2)):
        time_machine.shift(seconds)
        work()
        assert len(receiver.got) == tries
    message = receiver.bodies[1]
    assert 1990 < len(message["content"].encode("utf-16-le")) / 2 <= 2000
    assert (message["allowed_mentions"], re.findall(r"@[\w&]", message["content"])) == ({"parse": []}, [])
    assert "\n> **The clerk**" in message["content"]
    assert message["content"].endswith(f"<https://nomic.example.org{club.url('posts/4/')}>")


def test_discord_is_told_who_is_calling_and_asked_to_report_failure(club, receiver, settings):
    settings.SITE_URL, receiver.url = "https://nomic.example.org", f"{receiver.url}&wait=false&thread_id=7"
    add(club.ada, receiver, format="discord")
    club.ada.does("say", text="One.")
    work()
    [(path, headers, _)] = receiver.got
    assert path == "/hook/private-part?x=1&wait=true&thread_id=7"
    assert re.match(r"DiscordBot \(https://nomic\.example\.org, [\d.]+\)", headers["User-Agent"])


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("https://example.org/@ada/1 ada@example.org", "https://example.org/@ada/1 ada@example.org"),
        ("[a](https://example.org/@ada) @cy", "[a](https://example.org/@ada) @\u200bcy"),
        ("https://example.org/@here x@everyone", "https://example.org/%40here x@\u200beveryone"),
        ("[help](/manual/) `a[1](b)`", "[help](https://nomic.example.org/manual/) `a[1](b)`"),
        ("[it](<rules/1/>) [m](mailto:a@b.org)", "[it](https://nomic.example.org{game}rules/1/) [m](mailto:a@b.org)"),
        ("a " * 900 + "https://example.org/" + "b" * 300, "a " * 900 + "…"),
    ],
    ids=["@", "@ in Markdown", "a call to all", "from the root", "from the game", "cut short"],
)
def test_links_work_in_discord(club, receiver, settings, written, sent):
    settings.SITE_URL = "https://nomic.example.org"
    add(club.ada, receiver, format="discord")
    club.bob.does("say", text=written)
    work()
    assert receiver.bodies[0]["content"].splitlines()[1] == f"> {sent.format(game=club.url())}"


def test_a_link_in_a_notice_is_not_escaped(club, receiver):
    add(club.ada, receiver, sends="notices", format="discord")
    club.bob.does("say", text="@ada a_b https://example.org/@a_b")
    work()
    assert "> @\u200bada a\\_b https://example.org/@a_b\n" in receiver.bodies[0]["content"]


def refusal(code):
    return 400, {}, json.dumps({"code": code, "message": "Their own words"}).encode()


def saved_in(channel):
    return 200, {}, json.dumps({"content": "é" * 2000, "channel_id": channel}).encode()


def test_in_a_forum_a_post_is_started_and_started_again_if_it_is_deleted(club, receiver):
    hook = add(club.ada, receiver, format="discord")
    receiver.answers = [refusal(220001), saved_in("11"), saved_in("11"), refusal(10003), saved_in("22")]
    for text in ("One.", "Two.", "Three.", "Four."):
        club.bob.does("say", text=text)
    work()
    threads = [path.partition("thread_id=")[2] for path, _, _ in receiver.got]
    assert threads == ["", "", "11", "11", "", "22"]
    assert [body.get("thread_name") for body in receiver.bodies] == [None, "A test", None, None, "A test", None]
    assert [progress for progress, _, _ in log(club.ada, hook)] == ["delivered"] * 4


@pytest.mark.parametrize(
    ("codes", "words", "stops"),
    [
        ([220001, 40067], "wants a tag", True),
        ([220001, 220001], "would not start a post", True),
        ([10003], "no such channel or thread", True),
        ([50035], "error code 50035", False),
        (["<b>"], "Discord refused this message.", False),
    ],
)
def test_a_refusal_by_discord_is_explained(club, receiver, codes, words, stops):
    hook, receiver.answers = add(club.ada, receiver, format="discord"), [refusal(code) for code in codes]
    club.bob.does("say", text="One.")
    work()
    page = club.ada.sees(f"webhooks/{hook['id']}/")
    assert (words in page, "Stopped." in page, "Their own words" in page) == (True, stops, False)


@pytest.mark.parametrize("dialect", ["standard", "discord"])
def test_sealed_and_hidden_words_are_not_sent(db, receiver, dialect):
    table = Table("blank", {"proposals.secret_ballots": True}, practice=False).join("ada")
    number = table.ada.proposes()
    add(table.ada, receiver, format=dialect)
    table.ada.does("vote", proposal=number, choice="abstain")
    table.ada.does("say", text="Nightingales")
    table.keeper.does("hide", post=table.game.last_post, reason="Too loud.")
    work()
    assert len(receiver.got) == 3
    assert not re.search("abstain|Nightingales", str(receiver.bodies))


def test_it_stops_when_its_member_may_no_longer_read_the_game(club, receiver):
    hook = add(club.ada, receiver)
    club.keeper.does("describe-game", visibility="private")
    work()
    club.keeper.does("ban", member="ada", reason="An example.")
    work()
    club.bob.does("say", text="At last.")
    assert (len(receiver.got), Delivery.objects.count()) == (1, 2)
    assert Webhook.objects.get(pk=hook["id"]).stopped == "ada may no longer read this game."


def test_a_game_with_none_makes_no_query_for_them_and_a_copy_has_none(club, receiver):
    hook = add(club.ada, receiver)
    copy = club.ada.api.post(f"/api/v1{club.url()}copies/", {}, format="json").json()["slug"]
    door.rehearse(club.row, club.ada.caller, ACTIONS["say"], {"text": "Only trying."})
    assert (Webhook.objects.count(), Delivery.objects.count()) == (1, 0)
    assert ask(club.ada, f"{hook['id']}/", "delete").status_code == 204
    with CaptureQueriesContext(connection) as queries:
        for game in (club.row, Game.objects.get(slug=copy)):
            door.act(game, club.ada.caller, ACTIONS["say"], {"text": "Hello."})
    assert not [query for query in queries if "games_webhook" in query["sql"]]


def test_a_try_that_was_lost_is_made_again_and_a_task_run_twice_sends_once(club, receiver, time_machine):
    hook = add(club.ada, receiver)
    club.ada.does("say", text="One.")
    assert (bool(webhooks_tasks.begin(hook["id"])), webhooks_tasks.begin(hook["id"])) == (True, None)
    time_machine.shift(LOST_AFTER)
    work()
    assert log(club.ada, hook) == [("delivered", 2, 204)]


def test_a_busy_worker_puts_a_try_off_and_a_webhook_rests_after_a_wait(club, receiver, time_machine, monkeypatch):
    hook = add(club.ada, receiver)
    receiver.answers = [(204, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "9"}, b"")]
    club.ada.does("say", text="One.")
    monkeypatch.setattr(webhooks_tasks, "_lines", threading.Semaphore(0))
    webhooks_tasks.send(hook["id"])
    for seconds, got, resting in ((0, 0, False), (2, 1, False), (9, 1, True)):
        time_machine.shift(seconds)
        work()
        assert (len(receiver.got), Webhook.objects.get().next_try_at is None) == (got, resting)


def test_one_that_is_removed_during_a_try_leaves_nothing_behind(club, receiver):
    hook = add(club.ada, receiver)
    club.ada.does("say", text="One.")
    under_way = webhooks_tasks.begin(hook["id"])
    ask(club.ada, f"{hook['id']}/", "delete")
    webhooks_tasks.end(under_way.delivery, retries.Answer(500))
    assert (Webhook.objects.count(), Delivery.objects.count()) == (0, 0)


def test_the_log_keeps_only_the_latest(club, receiver, monkeypatch):
    monkeypatch.setattr(webhooks_tasks, "LOGGED", 2)
    add(club.ada, receiver)
    for _ in range(3):
        club.ada.does("say", text="Again.")
    work()
    assert sorted(Delivery.objects.values_list("post", flat=True)) == [5, 6]


def test_a_slow_receiver_holds_up_neither_the_worker_nor_the_game(transactional_db, receiver):
    table = Table("blank", practice=False)
    hook = add(table.keeper, receiver)
    table.keeper.does("say", text="One.")
    receiver.free.clear()
    webhooks_tasks.send(hook["id"])
    table.keeper.does("say", text="Two.")
    assert log(table.keeper, hook) == [("waiting", 1, None), ("waiting", 0, None)]
    receiver.free.set()
    for thread in threading.enumerate():
        if thread.name == "webhook":
            thread.join()
    work()
    assert log(table.keeper, hook) == [("delivered", 1, 204)] * 2


def test_who_may_add_and_see_one(club, receiver):
    own, games = add(club.ada, receiver), add(club.keeper, receiver, for_game=True)
    assert ask(club.stranger, url=receiver.url).status_code == 403
    assert ask(club.ada, url=receiver.url, for_game=True).status_code == 403
    assert ask(club.keeper, f"{own['id']}/", "delete").status_code == 404
    assert ask(club.bob, f"{games['id']}/deliveries/", "get").status_code == 404
    assert "has a webhook already" in ask(club.ada, url=receiver.url).json()["errors"]["url"][0]
    assert "format" in ask(club.ada, url=receiver.url, format="morse").json()["errors"]
    club.keeper.does("name-keeper", member="bob")
    assert [(hook["id"], "secret" in hook) for hook in club.bob.reads("webhooks/")["results"]] == [(games["id"], False)]
    assert "private-part" not in str(games) + club.keeper.sees(f"webhooks/{games['id']}/")
    statuses = [ask(club.ada, url=f"{receiver.url}{count}").status_code for count in range(limits.WEBHOOKS)]
    assert statuses[-2:] == [201, 409]
    club.ada.does("resign")
    assert ask(club.ada, f"{own['id']}/test/").status_code == 403


def test_the_pages_add_test_and_remove_one(club, receiver):
    client, page = club.ada.client, club.url("webhooks/")
    assert page in club.ada.sees("members/")
    refused = client.post(page, {"url": "gopher://a.test", "format": "standard"})
    assert (refused.status_code, "whole address" in refused.text, "gopher://a.test" in refused.text) == (
        400,
        True,
        True,
    )
    secret = re.search(r'value="(whsec_[^"]+)', client.post(page, {"url": receiver.url, "format": "standard"}).text)[1]
    own = Webhook.objects.get().get_absolute_url()
    client.post(own, {"test": ""})
    work()
    assert Checker(secret).verify(receiver.got[0][2], receiver.got[0][1])["type"] == "webhook.test"
    assert "It answered 204." in client.get(own).text
    assert "no webhook" in client.post(own, {"remove": ""}, follow=True).text
