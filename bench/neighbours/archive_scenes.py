"""Long games that are downloaded, uploaded and copied."""

import dataclasses
import io
import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from bench.hosting import Server
from bench.idling import megabytes
from bench.neighbours.scenes import Disturbance, Reply, ask, at_once, does, new_game, scene, statuses, token_of

if TYPE_CHECKING:
    from games.engine.models import Game

T = TypeVar("T")
POSTS = 50_000
STRANGERS = 4
MEGABYTES_TARGET = 50
SAMPLE_SECONDS = 0.25
RETRY_SECONDS = 2


def long_game(posts: int) -> "Game":
    """It has one season of play, and the rest is talk."""
    from bench import big_game

    return big_game.build(dataclasses.replace(big_game.TENTH, posts=posts, seasons=1)).game


def file_of(game: "Game") -> bytes:
    from games.archive.exports.exporter import write

    file = io.BytesIO()
    write(game, lambda piece: file.write(piece.encode()), secrets=False)
    return file.getvalue()


def insist(server: Server, path: str, data: Any = None, token: str = "") -> Reply:
    while (reply := ask(server, path, data, token)).status in (429, 503):
        time.sleep(RETRY_SECONDS)
    return reply


def with_memory(server: Server, work: Callable[[], T]) -> tuple[T, float]:
    """Also the most megabytes that it added to all the site's processes together."""
    before = most = megabytes(server)
    with ThreadPoolExecutor(1) as beside:
        outcome = beside.submit(work)
        while not outcome.done():
            time.sleep(SAMPLE_SECONDS)
            most = max(most, megabytes(server))
    return outcome.result(), most - before


def barely_long_game() -> "Game":
    """Its download is only just a job."""
    from bench import big_game
    from games.archive.exports.views import SHORT_POSTS

    game = new_game("keeper")
    does(game, "keeper", "join")
    game.refresh_from_db()
    big_game.Club(game, dataclasses.replace(big_game.TENTH, posts=100)).talk_until(SHORT_POSTS + 1)
    return game


def downloading(posts: int, strangers: int) -> Disturbance:
    """A site that has just started grows with its first job and its first use of each thread, so that is counted apart."""
    game, first = long_game(posts), barely_long_game()
    size = len(file_of(game))

    def download(server: Server, slug: str) -> tuple[list[Reply], float]:
        one = partial(insist, server, f"/api/v1/games/{slug}/export/")
        return with_memory(server, lambda: at_once([one] * strangers))

    def download_both(server: Server) -> str:
        _, at_first = download(server, first.slug)
        replies, added = download(server, game.slug)
        answers = statuses(replies, [200])
        if {reply.size for reply in replies} != {size}:
            raise RuntimeError(f"The file has {size:,} bytes, and they got {[reply.size for reply in replies]}.")
        verdict = "holds" if added < MEGABYTES_TARGET else "MISSES"
        return (
            f"{answers}, of {size / 1e6:.0f} MB, added {added:.0f} MB of memory, which {verdict}. "
            f"Before that, the site's first download, of 1,000 posts, added {at_first:.0f} MB"
        )

    return download_both


@scene
def four_downloads() -> Disturbance:
    """Four strangers download a game of 50,000 posts."""
    return downloading(POSTS, STRANGERS)


@scene
def a_short_download() -> Disturbance:
    """A stranger downloads a game of 10,000 posts."""
    return downloading(10_000, 1)


@scene
def a_long_download() -> Disturbance:
    """A stranger downloads a game of 100,000 posts."""
    return downloading(100_000, 1)


def making_a_game(path: str, data: Any, source: "Game") -> Disturbance:
    from games.engine.models import Game

    token = token_of("keeper")

    def make(server: Server) -> str:
        reply, added = with_memory(server, partial(insist, server, path, data, token))
        statuses([reply], [201])
        made = Game.objects.get(slug=json.loads(reply.body)["slug"])
        if not made.posts.filter(number=source.last_post, hash=source.last_hash).exists():
            raise RuntimeError("The new game lacks the last post of the old one.")
        return f"a game of {made.posts.count():,} posts added {added:.0f} MB of memory"

    return make


@scene
def a_large_import() -> Disturbance:
    """A game of 50,000 posts is uploaded."""
    game = long_game(POSTS)
    return making_a_game("/api/v1/imports/", file_of(game), game)


@scene
def a_large_copy() -> Disturbance:
    """A keeper makes a practice copy of a game of 50,000 posts."""
    game = long_game(POSTS)
    return making_a_game(f"/api/v1/games/{game.slug}/copies/", {}, game)
