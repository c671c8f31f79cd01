"""The site's answers to an interaction. Every message among them is seen only by whoever asked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import IntEnum
from typing import Any

from games.discord.wire import components, limits
from games.discord.wire.components import Choice, Component
from games.engine.text.markup import STAMP
from games.webhooks.discord_text import cut, length
from games.webhooks.payloads import NO_EMBEDS

# Discord calls such a message ephemeral.
PRIVATE = 1 << 6


class Callback(IntEnum):
    PONG = 1
    MESSAGE = 4
    MESSAGE_LATER = 5
    UPDATE_LATER = 6
    UPDATE = 7
    SUGGESTIONS = 8
    MODAL = 9


def moment(at: datetime, style: str = "f") -> str:
    """Discord shows it in each reader's own zone, or with the style R as the time left."""
    return f"<t:{int(at.timestamp())}:{style}>"


def _in_readers_zone(stamp: re.Match[str]) -> str:
    try:
        return moment(datetime.fromisoformat(stamp["stamp"]).replace(tzinfo=UTC))
    except ValueError:
        return stamp[0]


@dataclass(frozen=True)
class Message:
    """`lines` are Discord's Markdown. They are cut to leave room for the `ending`."""

    lines: Sequence[str]
    rows: Sequence[Component] = ()
    ending: Sequence[str] = ()
    # Words of the player's own that could not be sent, for them to copy.
    typed: str = ""

    def body(self) -> dict[str, Any]:
        ending = cut("".join(f"\n{line}" for line in self.ending), limits.MESSAGE // 2)
        said = re.sub(STAMP, _in_readers_zone, "\n".join(self.lines))
        embeds = [{"title": "What you typed", "description": cut(self.typed, limits.EMBED_DESCRIPTION)}]
        return {
            "content": cut(said, limits.MESSAGE - length(ending)) + ending,
            "components": list(self.rows[: limits.ROWS]),
            "embeds": embeds if self.typed else [],
            "allowed_mentions": {"parse": []},
            "flags": 0 if self.typed else NO_EMBEDS,
        }

    def response(self, *, in_place: bool) -> dict[str, Any]:
        body = self.body()
        if in_place:
            return {"type": Callback.UPDATE, "data": body}
        return {"type": Callback.MESSAGE, "data": body | {"flags": body["flags"] | PRIVATE}}


@dataclass(frozen=True)
class Modal:
    name: str
    title: str
    inputs: Sequence[Component]
    # Discord opens a form only as the first answer. After a deferral this goes instead, with a button that opens it.
    if_late: Message

    def response(self, *, in_place: bool) -> dict[str, Any]:
        title = components.line(self.title, limits.MODAL_TITLE)
        return {"type": Callback.MODAL, "data": {"custom_id": self.name, "title": title, "components": self.inputs}}


@dataclass(frozen=True)
class Suggestions:
    choices: Sequence[Choice] = ()

    def response(self, *, in_place: bool) -> dict[str, Any]:
        fitting = [(value, label) for value, label in self.choices if 0 < length(value) <= limits.CHOICE]
        choices = [
            {"value": value, "name": components.line(label, limits.CHOICE)}
            for value, label in fitting[: limits.CHOICES]
        ]
        return {"type": Callback.SUGGESTIONS, "data": {"choices": choices}}


Reply = Message | Modal | Suggestions


def deferral(*, in_place: bool) -> dict[str, Any]:
    if in_place:
        return {"type": Callback.UPDATE_LATER}
    return {"type": Callback.MESSAGE_LATER, "data": {"flags": PRIVATE}}
