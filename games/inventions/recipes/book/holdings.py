"""What a member can have some of: a number such as coins, or things of one kind. Recipes treat the two alike."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar

from games.language.describe import grammar
from games.language.vocabulary import class_name
from games.proposals.recipes.blanks import LARGEST
from games.proposals.recipes.code import Code, code, joined

ME = Code("me")
MEMBER = Code("member")
# Only the start of an ordinary title is a capital.
ORDINARY = re.compile(r"[A-Z][a-z][a-z '-]*")
Amount = int | Code


def in_a_sentence(title: str) -> str:
    return title.lower() if ORDINARY.fullmatch(title) else title


def one_of(title: str) -> str:
    """What one is called. A title that may not be English is left as it is."""
    return grammar.singular(title.lower()) if ORDINARY.fullmatch(title) else title


def many_of(title: str) -> str:
    return grammar.plural(title.lower()) if ORDINARY.fullmatch(title) else title


def with_an_article(noun: str) -> str:
    return f"an {noun}" if re.match("[aeio]|u(?!ni|s[aeu])", noun.lower()) else f"a {noun}"


@dataclass(frozen=True)
class Holding(ABC):
    """Each method that gives Code takes the members as Code too, such as `me`."""

    name: Code
    title: str
    # The most that a recipe hands over at once.
    most: ClassVar[int]

    @property
    def one(self) -> str:
        return one_of(self.title)

    @property
    @abstractmethod
    def many(self) -> str: ...

    def words(self, amount: int) -> str:
        return f"1 {self.one}" if amount == 1 else f"{amount:,} {self.many}"

    @abstractmethod
    def count(self, who: Code) -> Code: ...

    @abstractmethod
    def count_in_all(self) -> Code: ...

    @abstractmethod
    def gain(self, who: Code, amount: Amount) -> Code: ...

    @abstractmethod
    def lose(self, who: Code, amount: Amount) -> Code: ...

    @abstractmethod
    def move(self, giver: Code, taker: Code, amount: Amount) -> Code: ...

    def spare(self, who: Code) -> Code:
        """What can be taken from them. It is below 0 for a debtor."""
        return self.count(who)

    def forfeit(self, who: Code, amount: Amount) -> Code:
        """For a run that can still be refused, as `lose` would have it be if they had too few."""
        return self.lose(who, amount)

    def need(self, amount: Amount, who: Code = ME) -> Code:
        """A number may have no floor, and things have none, so a price is always checked first."""
        wanted = self.words(amount) if isinstance(amount, int) else f"enough {self.many}"
        template = 'require($count >= $amount, f"{$who} does not have $wanted.")'
        if who == ME:
            template = 'require($count >= $amount, "You do not have $wanted.")'
        return code(template, count=self.count(who), amount=amount, who=who, wanted=wanted)

    def pay(self, amount: Amount, who: Code = ME) -> Code:
        if amount == 0:
            return Code()
        return joined([self.need(amount, who), self.lose(who, amount)])


@dataclass(frozen=True)
class Number(Holding):
    # The least that a member can have, if there is one.
    least: Code | None
    start: Code
    most = LARGEST

    @property
    def many(self) -> str:
        return in_a_sentence(self.title)

    def count(self, who: Code) -> Code:
        return code("$who.$name", who=who, name=self.name)

    def count_in_all(self) -> Code:
        return code("sum(player.$name for player in members)", name=self.name)

    @property
    def has_a_reserve(self) -> bool:
        return self.least is not None and Decimal(self.least) > 0

    def spare(self, who: Code) -> Code:
        if self.least and self.has_a_reserve:
            return code("$count - $least", count=self.count(who), least=self.least)
        return self.count(who)

    def forfeit(self, who: Code, amount: Amount) -> Code:
        if self.least is None:
            return self.lose(who, amount)
        room = self.count(who)
        if Decimal(self.least):
            room = code("$count - $least", count=room, least=self.least)
        return self.lose(who, code("min($amount, $room)", amount=amount, room=room))

    def gain(self, who: Code, amount: Amount) -> Code:
        return code("$count += $amount", count=self.count(who), amount=amount)

    def lose(self, who: Code, amount: Amount) -> Code:
        return code("$count -= $amount", count=self.count(who), amount=amount)

    def move(self, giver: Code, taker: Code, amount: Amount) -> Code:
        return joined([self.lose(giver, amount), self.gain(taker, amount)])

    def start_again(self, who: Code) -> Code:
        return code("$count = $start", count=self.count(who), start=self.start)


@dataclass(frozen=True)
class Things(Holding):
    # Whether one can differ from another.
    has_fields: bool = False
    most = 50

    @property
    def many(self) -> str:
        return many_of(self.title)

    @property
    def kind(self) -> Code:
        return Code(class_name(self.name))

    def owned(self, who: Code) -> Code:
        return code("$kind.all(owner=$who)", kind=self.kind, who=who)

    def count(self, who: Code) -> Code:
        return code("len($owned)", owned=self.owned(who))

    def count_in_all(self) -> Code:
        return code("len($kind.all())", kind=self.kind)

    def gain(self, who: Code, amount: Amount) -> Code:
        if amount == 1:
            return code("$kind(owner=$who)", kind=self.kind, who=who)
        return code("for turn in range($amount):\n    $kind(owner=$who)", kind=self.kind, who=who, amount=amount)

    def lose(self, who: Code, amount: Amount) -> Code:
        return code("for thing in $owned[:$amount]:\n    destroy(thing)", owned=self.owned(who), amount=amount)

    def move(self, giver: Code, taker: Code, amount: Amount) -> Code:
        template = "for thing in $owned[:$amount]:\n    thing.owner = $taker"
        return code(template, owned=self.owned(giver), amount=amount, taker=taker)
