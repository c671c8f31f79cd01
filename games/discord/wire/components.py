"""Buttons, menus and a form's inputs, each cut to what Discord takes."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import Any

from django.conf import settings

from games.discord.wire import limits
from games.webhooks.discord_text import cut

Component = dict[str, Any]
# A value, and its label.
Choice = tuple[str, str]


class Type(IntEnum):
    ROW = 1
    BUTTON = 2
    MENU = 3
    TEXT_INPUT = 4
    TEXT = 10
    LABEL = 18


class Look(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    GREEN = 3
    RED = 4
    LINK = 5


def custom_id(verb: str, *arguments: object) -> str:
    """What Discord hands back, and `Interaction.verb` and `arguments` read."""
    return ":".join([verb, *map(str, arguments)])


def line(text: str, most: int) -> str:
    """Discord refuses an empty label."""
    return cut(" ".join(str(text).split()), most) or "…"


def row(*components: Component) -> Component:
    return {"type": Type.ROW, "components": list(components)}


def button(label: str, name: str, look: Look = Look.PLAIN) -> Component:
    return {"type": Type.BUTTON, "style": look, "label": line(label, limits.BUTTON_LABEL), "custom_id": name}


def url_of(path: str) -> str:
    return f"{settings.SITE_URL}{path}"


def link(label: str, path: str) -> Component:
    url = url_of(path)
    if len(url) > limits.BUTTON_URL:
        url = settings.SITE_URL
    return {"type": Type.BUTTON, "style": Look.LINK, "label": line(label, limits.BUTTON_LABEL), "url": url}


def menu(name: str, choices: Sequence[Choice], chosen: Collection[str] = ()) -> Component:
    options = [
        {"value": value, "label": line(label, limits.CHOICE), "default": value in chosen} for value, label in choices
    ]
    return {"type": Type.MENU, "custom_id": name, "options": options}


def menu_rows(name: str, prompt: str, choices: Sequence[Choice], most: int) -> list[Component]:
    """As many menus as the choices need, up to `most`. Each has its place as its id's last argument."""
    rows = []
    for start in range(0, min(len(choices), most * limits.CHOICES), limits.CHOICES):
        one = menu(custom_id(name, start), choices[start : start + limits.CHOICES])
        rows.append(row(one | {"placeholder": "More…" if start else prompt}))
    return rows


def text_input(name: str, value: str, *, is_long: bool, most: int) -> Component:
    box = {"type": Type.TEXT_INPUT, "custom_id": name, "style": 2 if is_long else 1, "max_length": most}
    return box | {"value": value} if value else box


def labelled(label: str, hint: str, component: Component) -> Component:
    made = {"type": Type.LABEL, "label": line(label, limits.INPUT_LABEL), "component": component}
    return made | {"description": line(hint, limits.INPUT_HINT)} if hint else made


def text(markdown: str) -> Component:
    return {"type": Type.TEXT, "content": cut(markdown, limits.MESSAGE)}
