"""Looking up the members and things that values refer to."""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cached_property

from games.engine import player_names
from games.engine.models import Game, Member
from games.engine.registry import Registry
from games.ledger.value_types import ThingValue


@dataclass(frozen=True)
class FoundThing:
    kind: str
    title: str


# Handed a game, some numbers, and a post (or None for now), it gives by number those things that existed then.
ThingFinder = Callable[[Game, Set[int], int | None], Mapping[int, FoundThing]]
# Things belong to `games.state`, which is above the ledger and registers its finder here.
THING_FINDERS: Registry[ThingFinder, ThingFinder] = Registry("finder of things")


class Referents:
    """It reads the members once, and each thing once. With `as_of`, things are as they were after that post."""

    def __init__(self, game: Game, as_of: int | None = None) -> None:
        self.game = game
        self.as_of = as_of
        self._things: dict[int, FoundThing | None] = {}

    @cached_property
    def _members(self) -> dict[str, Member]:
        return {member.folded_name: member for member in self.game.members.current()}

    def member(self, name: str) -> Member | None:
        """Only a current one."""
        return self._members.get(player_names.folded(name))

    def preload(self, values: Iterable[object]) -> None:
        """Reads the things that these values refer to in one query, for a caller that will ask for each."""
        numbers = {value.number for value in values if isinstance(value, ThingValue) and value.number}
        wanted = numbers - self._things.keys()
        if not wanted:
            return
        self._things |= dict.fromkeys(wanted)
        for find in THING_FINDERS:
            self._things |= find(self.game, wanted, self.as_of)

    def thing(self, number: int) -> FoundThing | None:
        self.preload([ThingValue(number)])
        return self._things.get(number)

    def forget_thing(self, number: int) -> None:
        """For one that has just changed."""
        self._things.pop(number, None)

    def resolved(self, value: ThingValue, kind: str | None) -> ThingValue:
        """The value with its thing's title, or none if that thing is destroyed or is no longer of the kind wanted.

        The stored number is left alone, so that undoing a thing's destruction also restores all that referred to it.
        """
        found = self.thing(value.number) if value.number else None
        if found is None or (kind is not None and found.kind != kind):
            return ThingValue()
        return ThingValue(value.number, found.title)
