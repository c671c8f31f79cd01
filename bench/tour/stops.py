import functools
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.test import Client
from django.urls import resolve

from bench.big_game import Club
from games.engine.time import clock
from nomicsite.accounts.tokens import new_token

GAME = "/games/<slug:slug>/"


@dataclass
class Stop:
    """One request."""

    club: Club
    client: Client
    method: str
    path: str
    data: dict[str, Any] | None = None
    # Tells apart two stops at one route.
    case: str = ""
    kept: bool = False
    title: str = ""
    # Sent as a form's `file`, in place of any data.
    file: bytes = b""

    @functools.cached_property
    def route(self) -> str:
        return f"/{resolve(self.path.partition('?')[0]).route}"

    @property
    def is_api(self) -> bool:
        return self.path.startswith("/api/")

    @property
    def name(self) -> str:
        short = self.route.replace(f"/api/v1{GAME}", "api:").replace(GAME, "game:")
        short = short.replace("<number:", "<").replace("<slug:", "<").replace("<str:", "<")
        return (self.title or f"{self.method} {short}") + (f", {self.case}" if self.case else "")

    def make(self) -> tuple[int, bytes]:
        with clock.held_at(self.club.now):
            if self.file:
                response = self.client.post(self.path, {"file": io.BytesIO(self.file)})
            elif self.method == "POST" and not self.is_api:
                response = self.client.post(self.path, self.data)
            else:
                body = "" if self.method == "GET" else json.dumps(self.data or {})
                response = self.client.generic(self.method, self.path, body, "application/json")
            content = response.getvalue()
        if response.status_code >= 400:
            raise RuntimeError(f"{self.name} answered {response.status_code}: {content[:500]!r}")
        return response.status_code, content


class Guide:
    """Makes the stops. A path that does not begin with a slash is under the game."""

    def __init__(self, club: Club) -> None:
        self.club, self.slug, self.do = club, club.row.slug, club.do
        self.client = functools.cache(self._client)
        self._forms: set[str] = set()

    def _client(self, who: str, api: bool) -> Client:
        user = self.club.user(who)
        if api:
            return Client(headers={"Host": "localhost", "Authorization": f"Bearer {new_token(user, 'tour')}"})
        client = Client(headers={"Host": "localhost"})
        client.force_login(user)
        return client

    def ask(self, who: object, method: str, path: str, data: Any = None, **more: Any) -> Stop:
        path = path if path.startswith("/") else f"/games/{self.slug}/{path}"
        return Stop(self.club, self.client(str(who), path.startswith("/api/")), method, path, data, **more)

    def page(self, who: object, path: str, case: str = "") -> Stop:
        return self.ask(who, "GET", path, case=case)

    def api(self, who: object, method: str, path: str, data: Any = None, **more: Any) -> Stop:
        return self.ask(who, method, f"/api/v1/games/{self.slug}/{path}", data, **more)

    def both(self, who: object, path: str, case: str = "") -> list[Stop]:
        return [self.page(who, path, case), self.api(who, "GET", path, case=case)]

    def tries(self, who: object, action: str, case: str = "", /, **data: Any) -> Iterator[Stop]:
        """The action's form, the first time, and then the action, which is undone."""
        return self._action(who, action, data, case=case)

    def plays(self, who: object, action: str, case: str = "", /, **data: Any) -> Iterator[Stop]:
        return self._action(who, action, data, case=case, kept=True)

    def _action(self, who: object, action: str, data: dict[str, Any], **more: Any) -> Iterator[Stop]:
        if action not in self._forms:
            self._forms.add(action)
            yield self.ask(who, "GET", f"actions/{action}/", title=f"form {action}")
        yield self.api(who, "POST", f"actions/{action}/", data, title=f"action {action}", **more)

    def amend(self, settings: dict[str, Any]) -> None:
        """Each in the rule that carries it, or else in rule 1."""
        carriers, by_rule = {key: rule for key, _, rule in self.club.game.settings.rows}, dict[str, Any]()
        for key, value in settings.items():
            by_rule.setdefault(carriers.get(key, "1"), {})[key] = value
        changes = [{"kind": "amend", "rule": rule, "settings": each} for rule, each in by_rule.items()]
        self.do("keeper", "correct-rules", changes=changes, reason="For the tour.")

    def latest(self, rows: str) -> Any:
        return getattr(self.club.game, rows).latest("number")

    def others(self, share: int) -> list[str]:
        """One in `share` of the members, leaving out the regulars."""
        return self.club.names[4:][: self.club.size.members // share]
