"""Which rule an instruction names: by its number, its title, or both."""

import functools
import re
import string
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping

from games.engine.text.words import listed
from games.proposals.reader.grammar import Fields
from games.rulebook import numbers

DASHED = re.compile("([0-9]+)-([0-9]+)")
MOST_SUGGESTED = 4


class Unclear(Exception):
    """The words fit a phrase, but do not say just one thing."""


class UnknownRule(Unclear):
    """The words name no rule, or more than one."""

    def __init__(self, number: str | None, name: str) -> None:
        self.number = number
        self.name = name


def _key(title: str) -> str:
    """Case and signs do not count, so the tag `%active-players` is the title "Active Players"."""
    return " ".join(re.findall(r"[^\W_]+", title.casefold()))


def _checked(number: str) -> str:
    if not numbers.is_plain(number):
        raise Unclear
    return number


class RuleNames:
    def __init__(self, titles: Mapping[str, str], claimed: Callable[[], Collection[str]] = tuple) -> None:
        """`titles` has those of the rules in force, by number. It is empty where there is no game to look in."""
        self._titles = titles
        self._numbers = {number.lower() for number in titles}
        self._find_claimed = claimed
        # An instruction may be read more than once, and must be given the same number each time.
        self._given: dict[tuple[str | None, str | None, str | None, str], str] = {}
        self._titled: dict[str, list[str]] = defaultdict(list)
        for number, title in titles.items():
            self._titled[_key(title)].append(number)

    @functools.cached_property
    def _claimed(self) -> set[str]:
        return {number.lower() for number in self._find_claimed()}

    def named_in(self, fields: Fields) -> str | None:
        """None if they name no rule. Beside a number, a name that is no rule's title is only a description."""
        number, titled = fields.get("rule"), self._titled.get(_key(fields.get("name", "")), [])
        if "must_be_in_force" in fields and str(number).lower() not in self._numbers:
            raise UnknownRule(number, "")
        if "name" not in fields:
            return number
        if number is None and len(titled) == 1:
            return titled[0]
        if number is None or (titled and not any(numbers.same(number, each) for each in titled)):
            raise UnknownRule(number, fields["name"])
        return str(number)

    def explanation_of(self, unknown: UnknownRule) -> str:
        """For the author, who alone can say which rule is meant."""
        if not unknown.name:
            return f"There is no rule {unknown.number}."
        titled = self._titled.get(_key(unknown.name))
        if unknown.number:
            return f'Rule {unknown.number} does not have the title "{unknown.name}". Give the number alone, or the title alone.'
        if titled:
            return f'Several rules have the title "{unknown.name}". Give a number: {self._choice_among(titled)}.'
        advice = f'No rule has the title "{unknown.name}". Give its number'
        if similar := self._with_a_title_like(unknown.name):
            return f"{advice}, such as {self._choice_among(similar)}."
        return f"{advice}."

    def _with_a_title_like(self, name: str) -> list[str]:
        """Those whose title is a part of the name, or has all of it."""
        words = set(_key(name).split())
        similar = []
        for key, titled in self._titled.items():
            own = set(key.split())
            if own and words and (own <= words or words <= own):
                similar += titled
        return sorted(similar, key=numbers.order)

    def _choice_among(self, rules: list[str]) -> str:
        return listed([f"rule {number} ({self._titles[number]})" for number in rules[:MOST_SUGGESTED]], "or")

    def range_in(self, fields: Fields, *, is_plural: bool) -> list[str] | None:
        """The rules of "Rules 5 to 7" or "Rules 5-7". None if the words give no range. Raises Unclear."""
        first, last = str(fields.get("rule", "")), fields.get("last_rule")
        if last is None:
            dashed = DASHED.fullmatch(first)
            if not (dashed and is_plural) or any(DASHED.fullmatch(number) for number in self._numbers):
                return None
            first, last = dashed.groups()
        if not (first.isdigit() and last.isdigit() and {first, last} <= self._numbers and int(first) < int(last)):
            raise Unclear
        start, end = numbers.order(first), numbers.order(str(int(last) + 1))
        among = [number for number in self._numbers if start <= numbers.order(number) < end]
        # Whether a range takes in 7a or 7.1 is for a person to say.
        if not all(number.isdigit() for number in among):
            raise Unclear
        return sorted(among, key=int)

    def number_placed_by(self, fields: Fields, text: str) -> str | None:
        """For a new rule that is to go beside another, or under it. None if the words give no place. Raises Unclear."""
        neighbour = self._neighbour(fields, "after")
        follower = self._neighbour(fields, "before")
        parent = self._neighbour(fields, "under")
        asked = neighbour, follower, parent, text
        if asked in self._given:
            return self._given[asked]
        if neighbour:
            number = self._number_after(neighbour)
        elif follower:
            number = self._number_before(follower)
        elif parent:
            number = self._number_under(parent)
        else:
            return None
        self._claimed.add(number.lower())
        self._given[asked] = number
        return number

    def _number_under(self, parent: str) -> str:
        children = [each for each in self._numbers | self._claimed if numbers.ancestors(each)[:1] == [parent]]
        last = max((numbers.order(each)[-1].value for each in children), default=0)
        return _checked(f"{parent}.{last + 1}")

    def _neighbour(self, fields: Fields, relation: str) -> str | None:
        own = {name.partition(".")[2]: value for name, value in fields.items() if name.startswith(f"{relation}.")}
        number = self.named_in(own)
        if number and number.lower() not in self._numbers:
            raise UnknownRule(number, "")
        return number and _checked(number)

    def _number_after(self, neighbour: str) -> str:
        """6.3 after 6.2, or 6.2a if there is a 6.3 already or another new rule has claimed that number."""
        stem = neighbour.rstrip(string.ascii_lowercase)
        parent, dot, last = stem.rpartition(".")
        letter = neighbour.removeprefix(stem)
        next_letters = string.ascii_lowercase.partition(letter)[2] if letter else string.ascii_lowercase
        later = [numbers.order(each) for each in self._numbers if neighbour not in numbers.ancestors(each)]
        later = [order for order in later if order > numbers.order(neighbour)]
        for number in (f"{parent}{dot}{int(last) + 1}", *(stem + each for each in next_letters)):
            if number.lower() not in self._claimed and all(numbers.order(number) < order for order in later):
                return _checked(number)
        raise Unclear

    def _number_before(self, follower: str) -> str:
        """6.2 before 6.3, or 6.2a if there is a 6.2 already or another new rule has claimed that number."""
        stem = follower.rstrip(string.ascii_lowercase)
        if stem == follower:
            parent, dot, last = follower.rpartition(".")
            stem = f"{parent}{dot}{int(last) - 1}"
            # Only the players can decide that their rules count from 0.
            if int(last) <= 1 and stem not in self._numbers:
                raise Unclear
        ceiling = numbers.order(follower)
        earlier = [order for order in map(numbers.order, self._numbers) if order < ceiling]
        floor = max(earlier, default=[])
        for number in (stem, *(stem + letter for letter in string.ascii_lowercase)):
            if number not in self._claimed and floor < numbers.order(number) < ceiling:
                return _checked(number)
        raise Unclear

    def is_misnamed(self, fields: Fields) -> bool:
        """Whether the rule with that number is known to have another title."""
        is_known = str(fields.get("rule")).lower() in self._numbers
        return is_known and "name" in fields and _key(fields["name"]) not in self._titled
