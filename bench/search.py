"""What a search costs at 10,000 posts and at 100,000, through the API: `python -m bench.search`."""

import itertools
import random
import time
from functools import partial
from string import ascii_lowercase
from typing import Any

from bench.hosting import temporary_site

SIZES = (10_000, 100_000)
REPEATS = 9
COMMON = ["the", "of", "a", "to", "is", "rule", "that", "not"]
WORDS = COMMON + ["".join(letters) + "k" for letters in itertools.product(ascii_lowercase, repeat=3)]
# By Zipf's law, as in prose.
WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
SEARCHES = {
    "a common word": "the",
    "a rare word": WORDS[9000],
    "an absent word": "nightingale",
    "a common and a rare word": f"the {WORDS[9000]}",
    "a common phrase": '"of the"',
    "an absent phrase of common words": '"not that rule is to a of the"',
    "a common word without itself": "the -the",
}


def fill(games: list[Any], count: int, chance: random.Random) -> None:
    """Nine posts in ten go to the first game. They are not hashed, which no search looks at."""
    from django.db import connection

    from games.engine.models import Post

    def post(game: Any) -> Post:
        game.last_post += 1
        text = " ".join(chance.choices(WORDS, cum_weights=WEIGHTS, k=chance.randint(5, 55)))
        return Post(game=game, number=game.last_post, at=game.clock, action="say", text=text, html=f"<p>{text}</p>")

    for _ in range(count // 1000):
        Post.objects.bulk_create(post(games[0] if number % 10 else chance.choice(games[1:])) for number in range(1000))
    if connection.vendor == "postgresql":
        # As autovacuum would have by now.
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def milliseconds(path: str, words: str) -> float:
    """The least, since other work on the machine can only add to it."""
    from django.test import Client

    ask, times = partial(Client(headers={"Host": "localhost"}).get, path, {"q": words}), []
    for _ in range(REPEATS):
        began = time.perf_counter()
        if (status := ask().status_code) != 200:
            raise RuntimeError(f"{path} answered {status}.")
        times.append(time.perf_counter() - began)
    return 1000 * min(times)


def measure() -> None:
    from games.engine.actions.door import Caller
    from games.presets.founding import found
    from nomicsite.accounts.models import User

    caller, chance = Caller(User.named_or_new("bench")), random.Random(1)
    games = [found(caller, {"name": f"Bench {number}", "preset": "blank"}) for number in range(11)]
    paths = ["/api/v1/search/", *(f"/api/v1/games/{game.slug}/search/" for game in games[:2])]
    times = []
    for before, size in itertools.pairwise((0, *SIZES)):
        fill(games, size - before, chance)
        times.append({name: [milliseconds(path, words) for path in paths] for name, words in SEARCHES.items()})
    print(f"ms at {SIZES[0]:,} → {SIZES[1]:,} posts: the site; a game with 90% of them; one with 1%")
    for name in SEARCHES:
        pairs = zip(times[0][name], times[1][name], strict=True)
        print(f"{name:33}", *(f"{small:6.1f} →{large:6.1f} (x{large / small:.1f})" for small, large in pairs))


if __name__ == "__main__":
    with temporary_site():
        measure()
