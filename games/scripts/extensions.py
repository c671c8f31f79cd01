"""Where higher packages give scripts their events, their functions and the things that they can read."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from games.engine.models import Game
from games.engine.registry import Registry
from games.engine.settings.definitions import Family, Settings
from games.language.run.values import Value
from games.language.vocabulary import Event, Field

# A value, or a function that gives it when it is first read.
Row = dict[str, Value]


@dataclass(frozen=True)
class Record:
    """A type of numbered thing that scripts can read and cannot change, such as a proposal."""

    fields: Mapping[str, Field]
    # Given some numbers, or None for all, it gives their rows by number.
    load: Callable[[Game, Collection[int] | None], Mapping[int, Row]]
    # The name by which a script lists them, if it can.
    class_name: str = ""


@dataclass(frozen=True)
class Addition:
    """What a family of settings adds to the vocabulary. `parts` gives some of a `Vocabulary`'s fields, by name."""

    family: Family[Any]
    parts: Callable[[Settings], dict[str, Any]]


RECORDS: Registry[str, Record] = Registry("type that scripts read")
GAME_FIELDS: Registry[str, tuple[Field, Callable[[Game], Value]]] = Registry("field of the game")
EVENTS: Registry[str, Event] = Registry("event for scripts")
# What `@before` can name.
GUARDED: Registry[str, Event] = Registry("action that scripts guard")
ADDITIONS: Registry[str, Addition] = Registry("addition to the vocabulary")
