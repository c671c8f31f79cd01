"""Whether a house action or an office can work under the other settings, and if not, which field is at fault."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine import limits
from games.engine.settings.definitions import Settings, settings_check
from games.engine.settings.formulas import Formula
from games.engine.text.words import listed
from games.inventions.house_actions.definitions import (
    CLERK,
    HOUSE_ACTIONS,
    MEMBER,
    OFFICES,
    ROLL,
    Effect,
    HouseAction,
    Office,
    Whose,
)
from games.ledger.trackers import TRACKERS, Holds, Tracker, formula_names


class Fault(NamedTuple):
    # Dotted, as in `effects.0.add`.
    field: str
    cause: str

    def __str__(self) -> str:
        return f"{self.cause} (In the field {self.field}.)"


class Scope:
    """What the settings declare."""

    def __init__(self, settings: Settings) -> None:
        self.trackers: dict[str, Tracker] = settings.all_of(TRACKERS)
        self.offices, self.actions = settings.all_of(OFFICES), settings.all_of(HOUSE_ACTIONS)
        self.chores = [name for name, house in self.actions.items() if house.is_clerks]
        self._names = formula_names(settings)

    def names(self, numbers: list[str], *, target: bool, dice: bool) -> list[str]:
        """What a formula can read."""
        targets = [f"target_{name}" for name in self._names if target and name in self.trackers]
        return [*numbers, *[ROLL] * dice, *self._names, *targets]

    def faults_of_action(self, house: HouseAction) -> Iterator[Fault]:
        if house.office and house.office not in self.offices:
            yield Fault(
                "who", f"There is no office {house.office}. Say {listed([MEMBER, CLERK, *self.offices], 'or')}."
            )
        for name in house.numbers:
            if name in self.trackers:
                yield Fault("inputs", f"A tracker is called {name} too. Give the input another name.")
        if house.dice and ROLL in self.trackers:
            yield Fault("dice", "A tracker is called roll, so the effects could not read the dice.")
        if house.when:
            yield from formula_faults(
                "when", house.when, self.names(house.numbers, target=house.has_target, dice=False)
            )
        names = self.names(house.numbers, target=house.has_target, dice=bool(house.dice))
        for at, effect in enumerate(house.effects):
            for field, cause in self._faults_of_effect(effect):
                yield Fault(f"effects.{at}.{field}", cause)
            for field, formula in effect.formulas.items():
                yield from formula_faults(f"effects.{at}.{field}", formula, names)

    def _faults_of_effect(self, effect: Effect) -> Iterator[Fault]:
        name, tracker = effect.tracker, self.trackers.get(effect.tracker)
        if tracker is None:
            yield Fault("tracker", f"No rule declares a tracker {name}.")
            return
        if tracker.is_games != (effect.whose is Whose.GAME):
            whose = "the game's own, and no member's" if tracker.is_games else "each member's, and not the game's"
            yield Fault("of", f"The tracker {name} is {whose}.")
        if item := effect.give or effect.take:
            field = "give" if effect.give else "take"
            try:
                if tracker.holds is not Holds.LIST:
                    raise ValueError(f"The tracker {name} is not a list, so it holds no items.")
                tracker.item(item)
            except ValueError as error:
                yield Fault(field, str(error))
        elif tracker.holds is not Holds.NUMBER:
            yield Fault("add" if effect.add else "set", f"The tracker {name} is not a number.")

    def faults_of_office(self, office: Office) -> Iterator[Fault]:
        for name in office.trackers or ():
            if name not in self.trackers:
                yield Fault("trackers", f"No rule declares a tracker {name}.")

    def why_stopped(self, name: str) -> str | None:
        """Proposals that pass together can overrun a limit that each kept to. The actions of the earliest rules go on."""
        house = self.actions[name]
        crowded = _crowding(list(self.actions).index(name) + 1, self.chores.index(name) + 1 if house.is_clerks else 0)
        return crowded or next((fault.cause for fault in self.faults_of_action(house)), None)


def formula_faults(field: str, formula: Formula, names: list[str]) -> Iterator[Fault]:
    if ROLL in formula.names and ROLL not in names:
        early = "The dice are rolled only once the action is allowed, so only its effects can read roll."
        yield Fault(field, early if field == "when" else "This action has no dice, so there is no roll.")
        return
    try:
        formula.check_names(names)
    except ValueError as error:
        yield Fault(field, str(error))


def _crowding(actions: int, chores: int) -> str | None:
    if actions > limits.HOUSE_ACTIONS:
        return f"A game can have {limits.HOUSE_ACTIONS} house actions at the most."
    if chores > limits.CLERK_ACTIONS:
        return f"The clerk can have {limits.CLERK_ACTIONS} actions at the most."
    return None


@settings_check
def _inventions_can_work(settings: Settings) -> Iterator[tuple[str, str]]:
    scope = Scope(settings)
    for name, house in scope.actions.items():
        crowded = _crowding(len(scope.actions), len(scope.chores) if house.is_clerks else 0)
        if fault := crowded or next(scope.faults_of_action(house), None):
            yield HOUSE_ACTIONS[name].key, str(fault)
    for name, office in scope.offices.items():
        key = OFFICES[name].key
        if name in (MEMBER, CLERK):
            yield key, f"An office cannot be called {name}. Choose another name."
        if len(scope.offices) > limits.OFFICES:
            yield key, f"A game can have {limits.OFFICES} offices at the most."
        yield from ((key, str(fault)) for fault in scope.faults_of_office(office))
