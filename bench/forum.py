"""Nomicsite against django-machina: reading a long thread's last page, and replying to it.

Both have the same talk, on DATABASE_URL's PostgreSQL, under the same server. They take turns, and each page is read
just after a new post, which it must show. The last line is JSON.
"""

import contextlib
import json
import math
import os
import random
import secrets
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from bench import hosting, talk
from bench.talk import Answer, Browser

POSTS, PAGE = 10_000, 50
WARM_UP, ROUNDS = 20, 100
THREADS = 4
PEER = "django-machina==1.3.1"
UV = Path(__file__).parents[1] / ".tools/bin/uv"


@dataclass(frozen=True)
class Site:
    name: str
    browsers: dict[str, Browser]
    reply: Callable[[Browser, str], Answer]
    # Given how many replies have been added, the address of the last page, and of the last that is full.
    last_page: Callable[[int], str]
    full_page: Callable[[int], str]


@contextlib.contextmanager
def nomicsite(posts: list[tuple[str, str]]) -> Iterator[Site]:
    path = talk.game_of(posts).get_absolute_url()
    with hosting.serving(NOMICSITE_RATE_LIMITS="on") as server:
        yield Site(
            "Nomicsite",
            {name: Browser(server, talk.session_of(name)) for name in talk.PLAYERS},
            lambda browser, text: browser.send(f"{path}?write=say", text=text, key=secrets.token_hex()),
            lambda _: path,
            lambda _: path,
        )


@contextlib.contextmanager
def machina(posts: list[tuple[str, str]], folder: Path) -> Iterator[Site]:
    python = str(folder / "peer/bin/python")
    same = [f"{name}=={version(name)}" for name in ("django", "granian", "psycopg", "psycopg-binary")]
    subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, folder / "peer"], check=True)
    subprocess.run([UV, "pip", "install", "--quiet", "--python", python, PEER, *same], check=True)
    with hosting.database("forum") as address:
        env = {
            "PYTHONPATH": str(Path(__file__).with_name("machina")),
            "DJANGO_SETTINGS_MODULE": "forum_site",
            "FORUM_DATABASE_URL": address,
            "FORUM_FOLDER": str(folder / "attachments"),
        }
        made = json.loads(
            subprocess.check_output(
                [python, "-m", "forum_filling"], input=json.dumps(posts).encode(), env=os.environ | env
            )
        )
        port = hosting.free_port()
        command = [python, "-m", "granian", "--interface=wsgi", f"--port={port}", f"--blocking-threads={THREADS}"]
        with hosting.running(
            [*command, "--backpressure=4096", "forum_wsgi:application"], port, "/forum/", **env
        ) as server:
            yield Site(
                "django-machina",
                {name: Browser(server, session) for name, session in made["sessions"].items()},
                lambda browser, text: browser.send(made["reply"], subject="Re: A game", content=text),
                lambda added: f"{made['page']}?page={math.ceil((len(posts) + added) / PAGE)}",
                lambda added: f"{made['page']}?page={(len(posts) + added) // PAGE}",
            )


def race(sites: list[Site]) -> dict[tuple[str, str], float]:
    """The median milliseconds of each site's page and reply."""
    chance, taken = random.Random(0), defaultdict(list)
    for added in range(1, WARM_UP + ROUNDS + 1):
        mark = f"Remark {added} ends here."
        text, (writer, reader, other) = f"{talk.remark(chance)} {mark}", chance.sample(talk.PLAYERS, 3)
        for site in sites:
            reply = site.reply(site.browsers[writer], text)
            shown = site.browsers[other].get(site.last_page(added))
            # A forum's last page is often short. Ours never is, so both are timed on 50 posts.
            page = site.browsers[reader].get(site.full_page(added))
            if (reply.status, page.status) != (302, 200) or mark.encode() not in shown.body:
                raise RuntimeError(f"{site.name} did not take or show a reply: {reply.status}, {page.status}.")
            if added > WARM_UP:
                taken[site.name, "page"].append(page.seconds)
                taken[site.name, "reply"].append(reply.seconds)
    return {which: 1000 * statistics.median(seconds) for which, seconds in taken.items()}


def main() -> None:
    if not os.environ.get("DATABASE_URL"):
        sys.exit("This needs PostgreSQL. Set DATABASE_URL, or run it under .ci/with-postgres.")
    posts = talk.conversation(POSTS)
    with hosting.temporary_site() as folder, nomicsite(posts) as ours, machina(posts, folder) as peer:
        took = race([ours, peer])
    ratios = {}
    for what in ("page", "reply"):
        own, other = took[ours.name, what], took[peer.name, what]
        print(f"A {what}: {own:.1f} ms, against {peer.name}'s {other:.1f} ms.")
        ratios[f"{what}_ratio"] = round(other / own, 2)
    print(json.dumps(ratios))


if __name__ == "__main__":
    main()
