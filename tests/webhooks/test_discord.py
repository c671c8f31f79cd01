"""Messages in Discord's format, and what is made of Discord's answers."""

import json
import re
from datetime import timedelta

import pytest

from games.webhooks import retries
from games.webhooks import tasks as webhooks_tasks
from tests.table import DAY_ZERO
from tests.webhooks.hooks import add, log, work


def test_a_notice_in_discord_says_whose_it_is_and_by_when_unless_it_was_taken_back(club, receiver):
    hook = add(club.ada, receiver, sends="notices", format="discord")
    club.bob.does("say", text="@ada is a goose")
    under_way = webhooks_tasks.begin(hook["id"])
    club.keeper.does("hide", post=club.game.last_post, reason="Abuse.")
    club.bob.does("say", text="@ada @everyone sorry")
    club.bob.proposes()
    under_way.record(retries.Answer(204))
    time = int((DAY_ZERO + timedelta(days=3)).timestamp())
    work()
    assert [body["content"].split("\n-#")[0] for body in receiver.bodies] == [
        "**For ada:** bob mentioned you\n> @\u200bada @\u200beveryone sorry",
        f"**For ada:** Vote on proposal 1, by <t:{time}:f>",
    ]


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
    found, wait = retries.DISCORD.next_step(answer, tries=1, now=DAY_ZERO)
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
