"""Whether a house action can work under the other settings, and if not, which field is at fault."""

from collections.abc import Iterator

from games.engine import limits
from games.engine.settings.definitions import Settings, settings_check
from games.engine.text.words import listed
from games.inventions.house_actions.definitions import HOUSE_ACTIONS, ROLL, Effect, HouseAction, Whose
from games.inventions.offices.definitions import OFFICES
from games.inventions.settings import CLERK, MEMBER, Fault
from games.language.formulas import Formula
from games.ledger.declarations.trackers import TRACKERS, Tracker, formula_names
from games.ledger.declarations.value_types import Holds
from games.scripts.formulas import can_read_a_secret, fault_in
from games.scripts.programs import program_of


class Declarations:
    """The trackers, offices and house actions that some settings declare, against which a house action is checked."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.trackers: dict[str, Tracker] = settings.all_of(TRACKERS)
        self.offices = settings.all_of(OFFICES)
        self.actions = settings.all_of(HOUSE_ACTIONS)
        self.clerks_actions = [name for name, house_action in self.actions.items() if house_action.is_clerks]
        self._tracker_names = formula_names(settings)

    def readable_names(self, number_inputs: list[str], *, target: bool, dice: bool) -> list[str]:
        """The names that a formula of such an action can read."""
        names = list(number_inputs)
        if dice:
            names.append(ROLL)
        names += self._tracker_names
        if target:
            names += [f"target_{name}" for name in self._tracker_names if name in self.trackers]
        return names

    def faults_of_action(self, house_action: HouseAction) -> Iterator[Fault]:
        if house_action.office and house_action.office not in self.offices:
            allowed = listed([MEMBER, CLERK, *self.offices], "or")
            yield Fault("who", f"There is no office {house_action.office}. Say {allowed}.")
        inputs = house_action.number_inputs
        for name in inputs:
            if name in self.trackers:
                yield Fault("inputs", f"A tracker is called {name} too. Give the input another name.")
        if house_action.dice and ROLL in self.trackers:
            yield Fault("dice", "A tracker is called roll, so the effects could not read the dice.")
        if house_action.when:
            names = self.readable_names(inputs, target=house_action.has_target, dice=False)
            yield from formula_faults("when", house_action.when, names, self.settings)
        names = self.readable_names(inputs, target=house_action.has_target, dice=bool(house_action.dice))
        for index, effect in enumerate(house_action.effects):
            for field, cause in self._faults_of_effect(effect):
                yield Fault(f"effects.{index}.{field}", cause)
            for field, formula in effect.formulas.items():
                yield from formula_faults(f"effects.{index}.{field}", formula, names, self.settings)

    def _faults_of_effect(self, effect: Effect) -> Iterator[Fault]:
        name = effect.tracker
        tracker = self.trackers.get(name)
        if tracker is None:
            yield Fault("tracker", f"No rule declares a tracker {name}.")
            return
        if tracker.is_games and effect.whose is not Whose.GAME:
            yield Fault("of", f"The tracker {name} is the game's own, and no member's.")
        if not tracker.is_games and effect.whose is Whose.GAME:
            yield Fault("of", f"The tracker {name} is each member's, and not the game's.")
        if effect.give:
            yield from _item_faults("give", effect.give, name, tracker)
        elif effect.take:
            yield from _item_faults("take", effect.take, name, tracker)
        elif tracker.holds is not Holds.NUMBER:
            yield Fault("add" if effect.add else "set", f"The tracker {name} is not a number.")

    def first_fault(self, house_action: HouseAction) -> Fault | None:
        return next(self.faults_of_action(house_action), None)

    def why_stopped(self, name: str) -> str | None:
        """Proposals that pass together can overrun a limit that each kept to. Then the earliest rules' actions go on."""
        house_action = self.actions[name]
        place = list(self.actions).index(name) + 1
        place_among_clerks = self.clerks_actions.index(name) + 1 if house_action.is_clerks else 0
        if too_many := _over_the_limit(place, place_among_clerks):
            return too_many
        fault = self.first_fault(house_action)
        return fault.cause if fault else None


def _item_faults(field: str, item: str, tracker_name: str, tracker: Tracker) -> Iterator[Fault]:
    if tracker.holds is not Holds.LIST:
        yield Fault(field, f"The tracker {tracker_name} is not a list, so it holds no items.")
        return
    try:
        tracker.item(item)
    except ValueError as error:
        yield Fault(field, str(error))


def formula_faults(
    field: str, formula: Formula, names: list[str], settings: Settings, about: str | None = "me"
) -> Iterator[Fault]:
    if ROLL in formula.names and ROLL not in names:
        if field == "when":
            yield Fault(
                field, "The dice are rolled only once the action is allowed, so only its effects can read roll."
            )
        else:
            yield Fault(field, "This action has no dice, so there is no roll.")
        return
    if fault := fault_in(formula, settings, names, about):
        yield Fault(field, fault)


def reaches_a_secret(settings: Settings, house_action: HouseAction) -> bool:
    if house_action.is_flat:
        return False
    inputs = house_action.number_inputs
    names = Declarations(settings).readable_names(inputs, target=house_action.has_target, dice=bool(house_action.dice))
    return any(can_read_a_secret(formula, settings, names, "me") for formula in house_action.all_formulas)


def _over_the_limit(actions: int, clerks_actions: int) -> str | None:
    if actions > limits.HOUSE_ACTIONS:
        return f"A game can have {limits.HOUSE_ACTIONS} house actions at the most."
    if clerks_actions > limits.CLERK_ACTIONS:
        return f"The clerk can have {limits.CLERK_ACTIONS} actions at the most."
    return None


@settings_check
def _house_actions_can_work(settings: Settings) -> Iterator[tuple[str, str]]:
    declared = Declarations(settings)
    for name, house_action in declared.actions.items():
        clerks_actions = len(declared.clerks_actions) if house_action.is_clerks else 0
        fault = _over_the_limit(len(declared.actions), clerks_actions) or declared.first_fault(house_action)
        if fault:
            yield HOUSE_ACTIONS[name].key, str(fault)
        elif any(each.name == name for script in program_of(settings).scripts.values() for each in script):
            yield HOUSE_ACTIONS[name].key, f"A script has a function called {name} already. Choose another name."
