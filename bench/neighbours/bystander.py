"""A member of another game, who reads its thread and replies."""

import itertools
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from bench import talk
from bench.hosting import Server
from bench.talk import Browser

POSTS = 200
PAGES_A_REPLY = 3
GAP_SECONDS = 0.05


@dataclass
class Waits:
    pages: list[float] = field(default_factory=list)
    replies: list[float] = field(default_factory=list)


class Bystander:
    def __init__(self) -> None:
        self.path = talk.game_of(talk.conversation(POSTS)).get_absolute_url()
        self.sessions = [talk.session_of(name) for name in talk.PLAYERS]

    def waits(self, server: Server, until: Callable[[], bool]) -> Waits:
        """The members take turns, so that none meets a rate limit."""
        waits = Waits()
        for browser in itertools.cycle([Browser(server, session) for session in self.sessions]):
            reply = browser.send(f"{self.path}?write=say", text="A few words.", key=secrets.token_hex())
            pages = []
            for _ in range(PAGES_A_REPLY):
                time.sleep(GAP_SECONDS)
                pages.append(browser.get(self.path))
            if reply.status != 302 or any(page.status != 200 for page in pages):
                raise RuntimeError(f"The bystander got {reply.status} and {[page.status for page in pages]}.")
            waits.replies.append(reply.seconds)
            waits.pages += [page.seconds for page in pages]
            if until():
                break
        return waits
