"""Looking up the members and things that values refer to."""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cached_property

from games.engine import player_names
from games.engine.models import Game, Member
from games.engine.record.post_words import QuotedPosts
from games.engine.registry import Registry
from games.ledger.declarations.value_types import ThingValue


@dataclass(frozen=True)
class FoundThing:
    kind: str
    title: str


# Handed a game, some numbers, a post (or None for now) and a reader, it gives by number those things that existed then
# and that the reader may see.
ThingFinder = Callable[[Game, Set[int], int | None, Member | None], Mapping[int, FoundThing]]
# Things belong to `games.state`, which is above the ledger and registers its finder here.
THING_FINDERS: Registry[ThingFinder, ThingFinder] = Registry("finder of things")


class Referents:
    """It reads the members once, and each thing once. With `as_of`, things are as they were after that post.

    It finds a secret thing only for the `reader` who owns it.
    """

    def __init__(self, game: Game, as_of: int | None = None, reader: Member | None = None) -> None:
        self.game = game
        self.as_of = as_of
        self.reader = reader
        self._seals = QuotedPosts(game)
        self._things: dict[int, FoundThing | None] = {}

    @cached_property
    def _members(self) -> dict[str, Member]:
        return {member.folded_name: member for member in self.game.members.current()}

    def member(self, name: str) -> Member | None:
        """Only a current one."""
        return self._members.get(player_names.folded(name))

    def preload(self, values: Iterable[object]) -> None:
        """Reads the things that these values refer to in one query, for a caller that will ask for each."""
        references = [value for value in values if isinstance(value, ThingValue)]
        self._seals.load(value.quote for value in references if value.quote)
        numbers = {number for value in references if (number := number_in(value, self._seals))}
        wanted = numbers - self._things.keys()
        if not wanted:
            return
        self._things |= dict.fromkeys(wanted)
        for find in THING_FINDERS:
            self._things |= find(self.game, wanted, self.as_of, self.reader)

    def thing(self, number: int) -> FoundThing | None:
        self.preload([ThingValue(number)])
        return self._things.get(number)

    def forget_thing(self, number: int) -> None:
        """For one that has just changed."""
        self._things.pop(number, None)

    def forget_things(self) -> None:
        self._things.clear()

    def resolved(self, value: ThingValue, kind: str | None) -> ThingValue:
        """The value with its thing's title, or none if that thing is destroyed or is no longer of the kind wanted.

        The stored number is left alone, so that undoing a thing's destruction also restores all that referred to it.
        """
        number = number_in(value, self._seals)
        found = self.thing(number) if number else None
        if found is None or (kind is not None and found.kind != kind):
            # A secret one reads the same whether or not it has been destroyed, which would tell what it was.
            return ThingValue(sealed_in=value.sealed_in)
        return ThingValue(number, found.title)


def number_in(value: ThingValue, seals: QuotedPosts) -> int | None:
    """Even that of a secret thing."""
    return seals.sealed_number(value.quote) if value.quote else value.number
