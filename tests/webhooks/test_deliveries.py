"""What is sent, in what order, and what happens when a try fails."""

import re
import threading
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from standardwebhooks import Webhook as Checker
from standardwebhooks import WebhookVerificationError

from games.engine.actions import door
from games.engine.actions.definitions import ACTIONS
from games.engine.models import Game
from games.notices import tasks
from games.webhooks import retries
from games.webhooks import tasks as webhooks_tasks
from games.webhooks.models import Delivery, Webhook
from games.webhooks.retries import LOST_AFTER
from tests.notices.club import notices
from tests.table import Table
from tests.webhooks.hooks import add, ask, log, work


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
    monkeypatch.setattr(webhooks_tasks.calls, "free_threads", threading.Semaphore(0))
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
    under_way.record(retries.Answer(500))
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
