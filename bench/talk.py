"""A long thread of made-up talk, and browsers that are signed in to read it."""

import gzip
import random
import secrets
import select
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from bench.hosting import Server

if TYPE_CHECKING:
    from games.engine.models import Game

PLAYERS = [f"example{number}" for number in range(20)]
WORDS = """the a of to and that is it for not on with as I you we this but be if or any every each may must would
rule vote turn point judge round player proposal valid amend repeal enact ballot score token reading clause later
first same game before after because think says means counts cannot already still agree unless otherwise""".split()  # noqa: SIM905


def remark(chance: random.Random) -> str:
    """About 60 words. One in three has some Markdown, and one in five cites a rule."""

    def sentence() -> str:
        return " ".join(chance.choices(WORDS, k=chance.randint(6, 18))).capitalize() + "."

    paragraphs = [" ".join(sentence() for _ in range(chance.randint(1, 4))) for _ in range(chance.randint(1, 3))]
    if chance.random() < 1 / 3:
        paragraphs.insert(0, chance.choice(["> {}", "**{}**", "- {}"]).format(sentence()))
    if chance.random() < 1 / 5:
        paragraphs[-1] += f" See rule {chance.randint(1, 9)}."
    return "\n\n".join(paragraphs)


def conversation(posts: int) -> list[tuple[str, str]]:
    chance = random.Random(posts)
    return [(PLAYERS[at % len(PLAYERS)], remark(chance)) for at in range(posts)]


def game_of(talk: list[tuple[str, str]]) -> "Game":
    """aPTomic in its first round, with this talk after the founding and the joining."""
    from django.db import connection

    from games.engine.actions import door
    from games.engine.actions.definitions import ACTIONS
    from games.engine.actions.game_lock import finish, locked
    from games.engine.actions.turn import Turn
    from games.engine.time import overdue
    from games.presets.founding import found
    from nomicsite.accounts.models import User

    callers = [door.Caller(User.named_or_new(name)) for name in PLAYERS]
    game = found(callers[0], {"name": "A game", "preset": "aptomic", "settings": {"game.start_delay": "PT2S"}})
    for caller in callers:
        door.act(game, caller, ACTIONS["join"], {})
    time.sleep(2)
    members = {member.name: member for member in overdue.catch_up(game.pk).members.all()}
    with locked(game.pk) as game:
        turn = Turn(game, game.now())
        for name, text in talk:
            post = turn.begin_post(members[name], "say")
            post.text, post.input = text, {"text": text}
        finish(turn)
    connection.cursor().execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "ANALYZE")
    return game


def session_of(name: str) -> str:
    from django.test import Client

    from nomicsite.accounts.models import User

    client = Client()
    client.force_login(User.named_or_new(name))
    return str(client.session.session_key)


@dataclass(frozen=True)
class Answer:
    seconds: float
    status: int
    size: int
    body: bytes


class Browser:
    """It keeps its connection, and takes gzip. Only the wait for the whole answer is timed."""

    def __init__(self, server: Server, session: str = "") -> None:
        self.link, self.csrf = server.connect(), secrets.token_hex(16)
        cookies = f"sessionid={session}; csrftoken={self.csrf}; zone=Europe%2FLondon"
        self.headers = {"Cookie": cookies, "Accept-Encoding": "gzip"}

    def get(self, path: str) -> Answer:
        return self._ask("GET", path, None, {})

    def send(self, path: str, **form: str) -> Answer:
        body = urlencode(form | {"csrfmiddlewaretoken": self.csrf}).encode()
        return self._ask("POST", path, body, {"Content-Type": "application/x-www-form-urlencoded"})

    def _ask(self, method: str, path: str, body: bytes | None, headers: dict[str, str]) -> Answer:
        # The server hangs up on a connection that has been idle.
        if self.link.sock is None or select.select([self.link.sock], [], [], 0)[0]:
            self.link.close()
            self.link.connect()
        began = time.perf_counter()
        self.link.request(method, path, body, self.headers | headers)
        response = self.link.getresponse()
        sent = response.read()
        seconds = time.perf_counter() - began
        packed = response.getheader("Content-Encoding") == "gzip"
        return Answer(seconds, response.status, len(sent), gzip.decompress(sent) if packed else sent)
