"""Follows docs/record.md with nothing but the API's output and the standard library."""

import hashlib
import json
from datetime import UTC, datetime, timedelta

import pytest

from games.engine.actions import door
from games.engine.actions.definitions import ACTIONS


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


@pytest.mark.slow
def test_a_reader_can_check_every_hash_and_every_draw(table):
    table.ada.does("say", text='Snowman ☃, "quoted"\n\tand 𝄞', reply_to=1)
    table.wait(microseconds=1)
    for _ in range(10):
        table.judged("judy", "illegal")
    table.wait_until(7)
    posts, draws = table.read("posts/")["results"], table.read("draws/")["results"]

    previous = ""
    for post in posts:
        assert post["digest"] == sha(canonical({name: post[name] for name in ("salt", "text", "input")}))
        copied = "number author via action headline notes digest result reply_to commitments facts"
        since = datetime.fromisoformat(post["at"]) - datetime(1970, 1, 1, tzinfo=UTC)
        own = [{key: draw[key] for key in draw if key != "post"} for draw in draws if draw["post"] == post["number"]]
        record = {"version": 1, "previous": previous, "at": since // timedelta(microseconds=1), "draws": own}
        previous = sha(canonical(record | {name: post[name] for name in copied.split()}))
        assert post["hash"] == previous

    promised = posts[0]["commitments"] + [draw["commitment"] for draw in draws]
    assert len(draws) > len(posts[0]["commitments"])
    for draw, promise in zip(draws, promised, strict=False):
        assert sha(draw["secret"]) == promise
        start, left = sha(draw["secret"] + canonical(draw["options"])), list(range(len(draw["options"])))
        steps = range(len(draw["picked"]))
        assert draw["picked"] == [left.pop(int(sha(f"{start}:{step}"), 16) % len(left)) for step in steps]
    assert table.game.seed not in canonical([posts, draws, table.read("")])


def test_a_rehearsal_keeps_nothing_and_gives_away_no_draw(table):
    before = table.game
    posts = door.rehearse(table.row, table.judy.caller, ACTIONS["post-fantasy-rule"], {"text": "Mine."})
    assert "The judge of FR 0.1: still to be drawn." in posts[0].notes
    assert (table.game.last_hash, table.game.draws_made) == (before.last_hash, before.draws_made)
