"""All that a run can reach. A game provides it, and so does a test."""

from collections.abc import Mapping, Sequence
from datetime import datetime, tzinfo
from typing import Protocol

from games.language.dice import Dice
from games.language.run.values import Ref, Value


class World(Protocol):
    """Each method may raise a Stop. It checks the values that it is given, since the check may not have known their types."""

    @property
    def now(self) -> datetime: ...

    @property
    def zone(self) -> tzinfo: ...

    def read(self, holder: Ref, name: str) -> Value: ...

    def write(self, holder: Ref, name: str, value: Value) -> None: ...

    def remove(self, holder: Ref, name: str, item: Value) -> None:
        """Takes an item out of a tracker's or a field's list."""

    def lacks(self, what: str) -> None:
        """A list of the script's own has no such item to remove. The world refuses, or else lets the run go on."""

    def find(self, type_name: str, equal: Mapping[str, Value]) -> Sequence[Ref]:
        """Those of a type whose fields have these values, oldest first."""

    def make(self, type_name: str, fields: Mapping[str, Value]) -> Ref: ...

    def title(self, of: Ref) -> str: ...

    def roll(self, dice: Dice) -> int: ...

    def draw(self, options: Sequence[Value], count: int) -> list[Value]: ...

    def call(self, name: str, given: Mapping[str, Value]) -> Value:
        """For `members`, and for each function of the vocabulary that reads or changes the game."""
