"""What Discord sends when someone uses a command, a button or a form."""

import json
from dataclasses import dataclass, field
from enum import IntEnum, IntFlag
from typing import Any

from games.discord.wire.replies import PRIVATE
from games.engine.schema.fields import UNSTORABLE
from games.webhooks.discord import SNOWFLAKE

# An id begins with the milliseconds since the start of 2015.
FIRST_ID_SECONDS = 1_420_070_400
THREAD_TYPES = (10, 11, 12)


class Kind(IntEnum):
    PING = 1
    COMMAND = 2
    PRESS = 3
    COMPLETION = 4
    FORM = 5


class Permission(IntFlag):
    ADMINISTRATOR = 1 << 3
    MANAGE_CHANNELS = 1 << 4
    VIEW_CHANNEL = 1 << 10
    SEND_MESSAGES = 1 << 11
    SEND_MESSAGES_IN_THREADS = 1 << 38

    def allows(self, needed: "Permission") -> bool:
        return Permission.ADMINISTRATOR in self or needed in self


@dataclass(frozen=True)
class Place:
    """The channel or the thread in which it happened. Outside a server it has no guild."""

    id: str = ""
    guild: str = ""
    name: str = ""
    # For a thread, the channel that it is in.
    parent: str = ""
    # What the person may do there, and what the site's bot may.
    permissions: Permission = Permission(0)  # noqa: RUF009
    bots_permissions: Permission = Permission(0)  # noqa: RUF009


@dataclass(frozen=True)
class Interaction:
    kind: Kind
    id: str = ""
    token: str = field(default="", repr=False)
    user: str = ""
    place: Place = Place()
    # The command's name, or the id that we gave the button, the menu or the form.
    name: str = ""
    options: dict[str, str] = field(default_factory=dict)
    # The option that is being typed.
    focused: str = ""
    # What was picked in a message's menu.
    picked: list[str] = field(default_factory=list)
    # What a form holds, by the id of each input.
    filled: dict[str, list[str]] = field(default_factory=dict)
    is_on_a_private_message: bool = False

    @property
    def made_at(self) -> float:
        """In seconds, by Discord's clock."""
        return FIRST_ID_SECONDS + (int(self.id) >> 22) / 1000

    @property
    def verb(self) -> str:
        return self.name.partition(":")[0]

    @property
    def arguments(self) -> list[str]:
        return self.name.split(":")[1:]


def read(body: bytes) -> Interaction:
    """Raises ValueError."""
    try:
        return _interaction(json.loads(body))
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("This is not an interaction.") from error


def _interaction(sent: dict[str, Any]) -> Interaction:
    kind = Kind(sent["type"])
    if kind is Kind.PING:
        return Interaction(kind)
    data = sent["data"]
    options = data.get("options", [])
    inputs = [label["component"] for label in data.get("components", []) if "component" in label]
    return Interaction(
        kind=kind,
        id=_id(sent["id"]),
        token=str(sent["token"]),
        user=_id(sent.get("member", sent)["user"]["id"]),
        place=_place(sent),
        name=_text(data.get("name") or data["custom_id"]),
        options={option["name"]: _text(option.get("value", "")) for option in options},
        focused=next((option["name"] for option in options if option.get("focused")), ""),
        picked=[_text(value) for value in data.get("values", [])],
        filled={each["custom_id"]: _given(each) for each in inputs},
        is_on_a_private_message=bool(sent.get("message", {}).get("flags", 0) & PRIVATE),
    )


def _place(sent: dict[str, Any]) -> Place:
    if "guild_id" not in sent:
        return Place()
    channel = sent.get("channel", {})
    return Place(
        id=_id(channel.get("id") or sent["channel_id"]),
        guild=_id(sent["guild_id"]),
        name=_text(channel.get("name") or ""),
        parent=_id(channel["parent_id"]) if channel.get("type") in THREAD_TYPES else "",
        permissions=Permission(int(sent["member"].get("permissions", 0))),
        bots_permissions=Permission(int(sent.get("app_permissions", 0))),
    )


def _given(component: dict[str, Any]) -> list[str]:
    if "values" in component:
        return [_text(value) for value in component["values"] or ()]
    return [_text(component.get("value") or "")]


def _id(value: Any) -> str:
    if not SNOWFLAKE.fullmatch(value):
        raise ValueError("This is not one of Discord's ids.")
    return str(value)


def _text(value: Any) -> str:
    """Discord can cut an emoji in half, and no database would take that."""
    return UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", str(value))
