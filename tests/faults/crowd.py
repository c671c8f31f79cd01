"""Clients that play one game over HTTP, and remember what they were told was done."""

import itertools
import json
import random
import secrets
import threading
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from tests.changes import enact
from tests.processes import PATIENCE_SECONDS, eventually

COINS = 1000


class Crowd:
    def __init__(self, site, period="2 seconds", settings=None):
        self.site, self.names = site, list(site.tokens)
        self.keeper, self.slug = self.names[0], f"game-{secrets.token_hex(4)}"
        # The posts that came back with a 201, and the status of every try, with None for no answer.
        self.acknowledged, self.answers, self.proposals = [], [], []
        # The code of each 503.
        self.reasons_to_wait = set()
        self.turns = itertools.count()
        coins = {"start": COINS, "min": 0, "transferable": True}
        settings = {"proposals.period": period, "tracker.coins": coins} | (settings or {})
        game = {"name": "Under strain", "preset": "blank", "slug": self.slug, "settings": settings}
        assert self.insist(self.keeper, "/api/v1/games/", game).status == 201
        for name in self.names:
            self.does(name, "join")

    def send(self, name, path, data=None, key=""):
        """Through each web server in turn."""
        headers = {"Authorization": f"Bearer {self.site.tokens[name]}", "Content-Type": "application/json"}
        server = self.site.web[next(self.turns) % len(self.site.web)]
        if data is None:
            return server.ask("GET", path, None, headers)
        return server.ask("POST", path, json.dumps(data), headers | {"Idempotency-Key": key})

    def insist(self, name, path, data=None):
        """As a careful client does: the same request with the same key, until it is done or refused."""
        key, gives_up = secrets.token_hex(8), time.monotonic() + PATIENCE_SECONDS
        while True:
            answer = self.send(name, path, data, key)
            self.answers.append(answer and answer.status)
            if answer and answer.status != 503:
                assert answer.status in (200, 201, 409, 429), (answer.body, self.site.said())
                return answer
            if answer:
                assert answer.headers["Retry-After"]
                self.reasons_to_wait.add(answer.json()["code"])
            assert time.monotonic() < gives_up, self.site.said()
            time.sleep(0.3)

    def path(self, rest):
        return f"/api/v1/games/{self.slug}/{rest}"

    def does(self, name, action, /, **data):
        answer = self.insist(name, self.path(f"actions/{action}/"), data)
        if answer.status != 201:
            return None
        self.acknowledged.append(answer.json()["post"])
        return self.acknowledged[-1]

    def proposes(self, name):
        post = self.does(name, "propose", title="One more rule", text="Why not?", changes=[enact()])
        if post:
            self.proposals.append(post["result"]["number"])
        return post

    def reads(self, rest):
        return self.insist(self.keeper, self.path(rest)).json()

    def lists(self, rest):
        page = self.reads(rest)
        while page["next"]:
            yield from page["results"]
            page = self.reads(page["next"].partition(self.path(""))[2])
        yield from page["results"]

    def rows(self, table):
        """For `Site.count`."""
        return f"games_{table} WHERE game_id = (SELECT id FROM games_game WHERE slug = '{self.slug}')"

    def _move(self, name, chance):
        other = chance.choice([each for each in self.names if each != name])
        match chance.choices(["say", "transfer", "propose", "vote"], [3, 3, 1, 3])[0]:
            case "say":
                self.does(name, "say", text=f"@{other} the password is word{secrets.token_hex(6)}.")
            case "transfer":
                self.does(name, "transfer", tracker="coins", to=other, amount=chance.randint(1, 9))
            case "vote" if self.proposals:
                self.does(name, "vote", proposal=max(self.proposals), choice=chance.choice(["yes", "yes", "no"]))
            case _:
                self.proposes(name)

    @contextmanager
    def playing(self):
        """Every player plays, each from a seed of their own, until the block ends and their last move is answered."""
        stop = threading.Event()

        def play(name):
            chance = random.Random(name)
            while not stop.wait(0.05):
                self._move(name, chance)

        with ThreadPoolExecutor(len(self.names)) as pool:
            self.players = [pool.submit(play, name) for name in self.names]
            try:
                yield self
            finally:
                stop.set()
        for player in self.players:
            player.result()

    def _wait_for(self, more, count):
        """However slow the machine, so long as the count goes up. A player's failure is raised."""
        enough = count() + more
        while (so_far := count()) < enough:
            eventually(lambda so_far=so_far: count() > so_far or any(each.done() for each in self.players))
            for player in filter(Future.done, self.players):
                player.result()

    def makes(self, moves):
        self._wait_for(moves, lambda: len(self.acknowledged))

    def is_turned_away(self, times):
        self._wait_for(times, lambda: self.answers.count(503))

    def __str__(self):
        return f"{len(self.acknowledged)} actions, {len(self.proposals)} votes closed; answers {dict(Counter(self.answers))}"
