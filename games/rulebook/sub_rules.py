"""Which rules lie under which. A rule's number says so: 5.4 is a sub-rule of 5."""

from collections.abc import Iterable

from games.engine.models import Game
from games.rulebook import numbers
from games.rulebook.models import Rule


def depths(listed: Iterable[str]) -> dict[str, int]:
    """For each of these numbers, how many of the others it lies under."""
    present = numbers.ByNumber(dict.fromkeys(listed))
    return {number: sum(each in present for each in numbers.ancestors(number)) for number in present}


def family_of(game: Game, number: str) -> tuple[list[Rule], list[Rule]]:
    """The rules in force that it lies under, and those that lie under it, each in the book's order."""
    above = [each.lower() for each in numbers.ancestors(number)]
    near = game.rules.filter(whole_number=numbers.whole(number)).only("game", "number", "title").standing()
    return (
        [rule for rule in near if rule.number.lower() in above],
        [rule for rule in near if rule.number.lower().startswith(f"{number.lower()}.")],
    )
