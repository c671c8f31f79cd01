"""The tables from a command's name, or the first word of a button's id, to the function that answers it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from games.discord.visitors import Visitor
from games.discord.wire.components import Choice
from games.discord.wire.interactions import Permission
from games.discord.wire.replies import Message, Modal
from games.engine.registry import Registry

Handler = Callable[[Visitor], Message | Modal]
TEXT_OPTION = 3
IN_A_SERVER = 0


@dataclass(frozen=True)
class Option:
    name: str
    description: str
    required: bool = False
    # Gives all that could be meant. The player is shown those that match what they have typed.
    choices: Callable[[Visitor], Iterable[Choice]] | None = None
    most: int = 200

    def for_discord(self) -> dict[str, Any]:
        return {
            "type": TEXT_OPTION,
            "name": self.name,
            "description": self.description,
            "required": self.required,
            "autocomplete": self.choices is not None,
            "max_length": self.most,
        }


@dataclass(frozen=True)
class Command:
    name: str
    description: str
    options: Sequence[Option]
    handler: Handler
    # Discord lists it only for those who have this.
    needs: Permission | None

    def for_discord(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "description": self.description,
            "options": [option.for_discord() for option in self.options],
            "default_member_permissions": str(self.needs.value) if self.needs else None,
            "contexts": [IN_A_SERVER],
            "integration_types": [IN_A_SERVER],
        }


@dataclass(frozen=True)
class Press:
    handler: Handler
    # Whether its answer takes the place of the private message that it is on.
    replaces: bool


COMMANDS: Registry[str, Command] = Registry("slash command")
PRESSES: Registry[str, Press] = Registry("button in Discord")


def command(
    name: str, description: str, *options: Option, needs: Permission | None = None
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        COMMANDS[name] = Command(name, description, options, handler, needs)
        return handler

    return register


def pressed(verb: str, *, replaces: bool = False) -> Callable[[Handler], Handler]:
    """For a button, a menu or a form. Its verb stays in old messages, so it cannot be renamed."""

    def register(handler: Handler) -> Handler:
        PRESSES[verb] = Press(handler, replaces)
        return handler

    return register
