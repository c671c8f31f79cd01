"""The number that each rule of a text would have in a game."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from games.archive.readers.rulesets.sections import ReadRule
from games.engine.models import Game
from games.rulebook import numbers
from games.rulebook.models import Rule

Place = tuple[int, ...]


def for_rules(game: Game, rules: list[ReadRule], standing: Mapping[str, Rule]) -> list[str]:
    """`standing` has the rules in force that share a number or a title with any of them."""
    known = _with_namesakes(rules, standing)
    if len(known) < len(rules):
        free = _FreeNumbers(game, rules, known)
        known |= {at: free.for_place(rule.place) for at, rule in enumerate(rules) if at not in known}
    # A rule that is replaced keeps the case of its number.
    return [standing[number].number if number in standing else number for _, number in sorted(known.items())]


def _with_namesakes(rules: list[ReadRule], standing: Mapping[str, Rule]) -> dict[int, str]:
    """By position. An unnumbered rule takes the number of its namesake, so that a second import adds no copies."""
    known = {at: rule.number for at, rule in enumerate(rules) if rule.number}
    given = {number.lower() for number in known.values()}
    namesakes = defaultdict(list)
    for each in sorted(standing.values(), key=lambda each: each.order):
        if not each.settings and each.number.lower() not in given:
            namesakes[each.title, each.category].append(each.number)
    unnumbered = defaultdict(list)
    for at, rule in enumerate(rules):
        if not rule.number:
            unnumbered[rule.title or "", rule.category or ""].append(at)
    for name, positions in unnumbered.items():
        # Several of one name are paired in order, but only if the game has just as many.
        if len(positions) == len(namesakes[name]):
            known.update(zip(positions, namesakes[name], strict=True))
    return known


class _FreeNumbers:
    """A rule that is nested in another takes the next free number under that one's: 5.4 after 5.3."""

    def __init__(self, game: Game, rules: list[ReadRule], known: dict[int, str]) -> None:
        self._by_place = {rules[at].place: number for at, number in known.items() if rules[at].place}
        # A heading with no text is no rule, so its number shows only in those under it.
        for place, number in list(self._by_place.items()):
            ancestors = numbers.ancestors(number)
            if len(ancestors) == len(place) - 1:
                for steps, ancestor in enumerate(ancestors, 1):
                    self._by_place.setdefault(place[:-steps], ancestor)
        used = [*game.rules.values_list("number", flat=True), *known.values(), *self._by_place.values()]
        self._taken = {number.lower() for number in used}
        self._wholes = itertools.count(max(map(numbers.whole, used), default=0) + 1)
        self._counts: dict[str, Iterator[int]] = defaultdict(lambda: itertools.count(1))

    def for_place(self, place: Place) -> str:
        if not place:
            return str(next(self._wholes))
        if place not in self._by_place:
            self._by_place[place] = self._under(self.for_place(place[:-1])) if place[:-1] else self.for_place(())
        return self._by_place[place]

    def _under(self, parent: str) -> str:
        candidates = (f"{parent}.{count}" for count in self._counts[parent])
        number = next(each for each in candidates if each.lower() not in self._taken)
        is_too_deep = not re.fullmatch(numbers.PATTERN, number)
        return self.for_place(()) if is_too_deep else number
