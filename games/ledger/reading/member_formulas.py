"""A formula about a member, worked out for all of them at once."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from games.engine.models import Game, Member
from games.engine.registry import Registry
from games.engine.settings.definitions import Setting
from games.language.formulas import Formula
from games.ledger import amounts
from games.ledger.declarations.value_types import count_of, from_column
from games.ledger.reading.values import Values

# Handed a game, the setting of a formula that is not flat, and that formula, it gives the formula's value for a member
# and their flat names. Scripts are above the ledger, and register it here.
InGame = Callable[[Game, Setting[Formula], Formula], Callable[[Member, Mapping[str, Fraction]], Fraction]]
READERS_OF_THE_GAME: Registry[InGame, InGame] = Registry("reader of the game for formulas")


class Reading(NamedTuple):
    """What the formula reads and gives for some members, by key, whose values are alike."""

    values: dict[str, Fraction]
    result: Fraction
    members: list[int]


def for_everyone(game: Game, setting: Setting[Formula]) -> list[Reading]:
    """A setting that no rule carries gives 0."""
    formula = game.settings.get(setting) or Formula.parse("0")
    if formula.is_flat:
        return _flat_for_everyone(game, formula)
    [in_game] = READERS_OF_THE_GAME
    value_for = in_game(game, setting, formula)
    values = Values(game)
    totals = values.for_formula(None, formula.names)
    readings = []
    for member in values.members:
        read = totals | values.for_formula(member, formula.names.difference(totals))
        readings.append(Reading(read, value_for(member, read), [member.pk]))
    return readings


def _flat_for_everyone(game: Game, formula: Formula) -> list[Reading]:
    """It reads bare numbers, and only those that the formula names, since a game may have hundreds of members."""
    values = Values(game)
    members_own = [name for name, tracker in values.trackers.items() if not tracker.is_games]
    own = [name for name in members_own if name in formula.names]
    totalled = {f"total_{name}": name for name in members_own if f"total_{name}" in formula.names}
    held = _counts(game, {*own, *totalled.values()})
    members = list(game.members.current().values_list("pk", flat=True))
    shared = values.for_formula(None, formula.names.difference(totalled))
    for total, name in totalled.items():
        millionths = sum(held.get((member, name), 0) for member in members)
        shared[total] = amounts.unscaled(millionths)
    alike = defaultdict(list)
    for member in members:
        counts = tuple(held.get((member, name), 0) for name in own)
        alike[counts].append(member)
    readings = []
    for counts, keys in alike.items():
        read = shared | dict(zip(own, map(amounts.unscaled, counts), strict=True))
        readings.append(Reading(read, formula.value(read), keys))
    return readings


def _counts(game: Game, names: set[str]) -> dict[tuple[int | None, str], int]:
    """In millionths, by the holder's key and the tracker's name."""
    rows = game.holdings.filter(tracker__in=names).values_list("member", "tracker", "millionths", "words")
    counts: dict[tuple[int | None, str], int] = {}
    for member, name, millionths, words in rows:
        counts[member, name] = millionths if words is None else amounts.scaled(count_of(from_column(words)))
    return counts
