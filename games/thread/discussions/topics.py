"""What a post can be about, and how an input names it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from games.engine import limits
from games.engine.errors import Malformed
from games.engine.models import Game, Member
from games.engine.schema.annotations import Ask
from games.engine.schema.fields import for_message
from games.engine.text.words import listed
from games.rounds.references import fantasy_rule_numbered
from games.rulebook import numbers, past_rulebooks
from games.state.reading import Things

# Given a number as it was typed, gives the number by which that thing goes now, if the game has it.
Finder = Callable[[Game, str], str | None]


def _whole(number: str) -> int:
    """Nothing is numbered 0."""
    return int(number) if re.fullmatch("[0-9]{1,9}", number) else 0


def _among(rows: str) -> Finder:
    def find(game: Game, number: str) -> str | None:
        return str(_whole(number)) if getattr(game, rows).filter(number=_whole(number)).exists() else None

    return find


def _fantasy_rule(game: Game, number: str) -> str | None:
    rule = fantasy_rule_numbered(game, number)
    return rule.number if rule else None


def _rule(game: Game, number: str) -> str | None:
    if not re.fullmatch(numbers.PATTERN, number):
        return None
    rule = game.rules.numbered(number) or past_rulebooks.once_numbered(game, number)
    return rule.number.lower() if rule else None


def _public_thing(game: Game, number: str) -> str | None:
    thing = Things(game).numbered(_whole(number))
    return str(thing.number) if thing else None


@dataclass(frozen=True)
class TopicKind:
    noun: str
    find: Finder

    @property
    def page(self) -> str:
        return self.noun.replace(" ", "-")


KINDS = {
    kind.noun: kind
    for kind in (
        TopicKind("proposal", _among("proposals")),
        TopicKind("fantasy rule", _fantasy_rule),
        TopicKind("rule", _rule),
        TopicKind("case", _among("cases")),
        TopicKind("motion", _among("motions")),
        TopicKind("poll", _among("polls")),
        TopicKind("thing", _public_thing),
    )
}
OTHER_NAMES = {"fr": "fantasy rule", "fantasy-rule": "fantasy rule", "fantasy_rule": "fantasy rule"}


class Topic(NamedTuple):
    noun: str
    number: str

    def __str__(self) -> str:
        return f"{self.noun} {self.number}"

    @classmethod
    def parse(cls, typed: str) -> "Topic":
        """Raises ValueError, in words for the player."""
        noun, _, number = " ".join(typed.lower().split()).rpartition(" ")
        noun = OTHER_NAMES.get(noun, noun)
        if noun not in KINDS:
            raise ValueError(f'Name a {listed(KINDS, "or")} and its number, such as "proposal 12".')
        return cls(noun, number.removeprefix("#"))

    @property
    def page(self) -> tuple[str, str]:
        return KINDS[self.noun].page, self.number

    def found_in(self, game: Game, asker: Member | None = None) -> "Topic":
        """By its present number. Raises Malformed, and says of another's secret thing what it would say of none."""
        if number := KINDS[self.noun].find(game, self.number):
            return self._replace(number=number)
        if asker and self.noun == "thing" and Things(game, reader=asker).numbered(_whole(self.number)):
            raise Malformed.at("about", message="That thing is secret and a post is public, so none can be about it.")
        raise Malformed.at("about", message=f"This game has no {self.noun} {for_message(self.number)}.")


About = Annotated[
    Topic,
    Ask(
        help=f"A {listed(KINDS, 'or')}, with its number.",
        parse=Topic.parse,
        most=limits.TOPIC_CHARACTERS,
        example="rule 1",
    ),
]
