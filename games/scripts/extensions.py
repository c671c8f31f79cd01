"""Where higher packages give scripts their events, their functions and the things that they can read."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from games.engine.actions.turn import Turn
from games.engine.models import Game
from games.engine.registry import Registry
from games.engine.settings.definitions import Family, Settings
from games.language.run.values import Ref, Value
from games.language.vocabulary import Event, Field

# A value, or a function that gives it when it is first read.
Row = dict[str, Value]
# In a row, it stands for the time of the post that is still being written, which only the run knows.
THE_PRESENT = object()


@dataclass(frozen=True)
class DeclaredFields:
    """The fields that a game's rules add to a type of record. Scripts can set them."""

    family: Family[Any]
    # Given the turn, the run's draft, and each new value by its holder and name.
    store: Callable[[Turn, Any, Mapping[tuple[Ref, str], Value]], None]


@dataclass(frozen=True)
class Record:
    """A type of numbered thing that scripts can read, such as a proposal. They can change only its declared fields."""

    fields: Mapping[str, Field]
    # Given some numbers, or None for all, it gives their rows by number.
    load: Callable[[Game, Collection[int] | None], Mapping[int, Row]]
    # The name by which a script lists them, if it can.
    class_name: str = ""
    declared: DeclaredFields | None = None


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
