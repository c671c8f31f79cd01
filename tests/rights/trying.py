"""Sends a request as someone, notes what came of it, and takes it all back."""

import random
import re
from dataclasses import dataclass
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from django.core.cache import cache
from django.db import connection
from django.test import Client

from games.engine.models import Game
from tests.lengths import length
from tests.rights import markup
from tests.rights.rights import INSIDERS
from tests.rights.scene import undone

WRITE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)')
# That someone has been by is not a change.
TRACES = {"django_session", "games_bookmark", "games_discussionbookmark"}
OPERATORS_GAMES = ("/admin/games/game/", "/api/v1/operator/games/")


class Writes:
    """The tables that were written to, leaving out whatever was rolled back."""

    def __init__(self):
        self.log = []

    def __call__(self, execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith("SAVEPOINT"):
            self.log.append(sql)
        elif sql.startswith("ROLLBACK TO "):
            del self.log[self.log.index(sql.removeprefix("ROLLBACK TO ")) :]
        elif (write := WRITE.match(sql)) and (context["cursor"].rowcount or "RETURNING" in sql):
            self.log.append(write[1])
        return result

    @property
    def tables(self):
        return {each for each in self.log if not each.startswith("SAVEPOINT")} - TRACES


@dataclass
class Outcome:
    response: object
    changed: set

    @property
    def status(self):
        """Being sent to sign in is a browser's 401."""
        return 401 if re.match(r"/\w+/login/", self.response.get("Location", "")) else self.response.status_code

    def __str__(self):
        said = re.search(r'(?s)("detail":|class="(?:problem|error)[^>]*>)(.{0,200})', self.response.text)
        return (
            f"{self.status}, changing {sorted(self.changed) or 'nothing'} {' '.join(said[2].split()) if said else ''}"
        )


class Attempt(NamedTuple):
    who: str
    may: bool
    private: bool = False
    way: str = ""

    @property
    def is_shut_out(self):
        return self.private and self.who not in INSIDERS

    def __str__(self):
        return f"{self.who}{' in private' if self.private else ''}"


def share_of(attempts, seed):
    """All of them for `make soak`. Otherwise one that is allowed, one for each insider who is not, and two outsiders'."""

    def kind(each):
        if each.may and not each.is_shut_out:
            return "allowed"
        return each.who if each.who in ("member", "judge", "keeper") else each.is_shut_out

    shuffled = random.Random(seed).sample(attempts, len(attempts))
    return length(list({kind(each): each for each in shuffled}.values()), attempts)


class Trials:
    """Gathers every fault, so that one run shows them all."""

    def __init__(self, scene):
        self.scene, self.client, self.faults = scene, Client(), {}
        # Where the forms of all the pages seen so far are sent.
        self.forms = set()

    def fault(self, what, attempt, words):
        self.faults.setdefault(f"{what}: {words}", []).append(str(attempt))

    def report(self):
        return "\n".join(f"{fault} ({', '.join(dict.fromkeys(who))})" for fault, who in self.faults.items())

    def send(self, attempt, method, path, data=None):
        scene, who, api = self.scene, attempt.who, path.startswith("/api/")
        # Whoever is signed out carries the keeper's key to the other door, where it must count for nothing.
        cookies = scene.cookies.get(("keeper" if who == "signed-out" else None) if api else who)
        token = scene.tokens.get(who if api else "keeper" if who == "signed-out" else None)
        self.client.cookies = SimpleCookie({key: each.value for key, each in (cookies or {}).items()})
        asked = {"headers": {"Authorization": f"Bearer {token}"} if token else {}}
        if api and method != "GET":
            asked["content_type"] = "application/octet-stream" if isinstance(data, bytes) else "application/json"
        with undone():
            if attempt.private:
                Game.objects.filter(slug=scene.slug).update(visibility="private")
            with connection.execute_wrapper(writes := Writes()):
                response = getattr(self.client, method.lower())(path, data, **asked)
        cache.clear()
        if response.get("Content-Type") == "image/webp":
            # What follows reads every answer as text.
            response.content = response.content.decode("latin-1")
        for form in re.findall(r'<form[^>]* method="post"[^>]*>', response.text) if markup.is_html(response) else ():
            target = re.search(r' action="([^"]*)', form)
            self.forms.add(urlsplit(urljoin(path, target[1] if target else "")).path)
        for fault in (*markup.faults_in(response), *self._leaks(attempt, f"{path} {data}", response)):
            self.fault(f"{method} {path}", attempt, fault)
        return Outcome(response, writes.tables)

    def _leaks(self, attempt, asked, response):
        """Whoever sends a secret may be shown it again, and a link that is its own key may name its game."""
        for secret, holders in self.scene.secrets.items():
            if secret in response.text and attempt.who not in holders and secret not in asked:
                yield f"it shows {secret}"
        if (
            attempt.is_shut_out
            and "Nightingales" in response.text
            and not (attempt.who == "operator" and asked.startswith(OPERATORS_GAMES))
            and not re.search("/invitations/|/join/.*-|/calendars/|Nightingales", asked)
        ):
            yield "it shows the private game's name"

    def check_hidden(self, what, attempt, method, path, data):
        found = self.send(attempt, method, path, data)
        elsewhere = path.replace(f"/{self.scene.slug}/", "/no-such-game/")
        missing = 404 if found.status == 404 else self.send(attempt, method, elsewhere, data).status
        if found.changed or found.status < 400 or found.status != missing:
            self.fault(what, attempt, f"got {found}, where no game at all gives {missing}")
