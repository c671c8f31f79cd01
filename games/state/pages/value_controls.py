"""The control in which a player types a value of any type, and the reading of what they typed."""

from typing import Any

from django.utils import timezone

from games.ledger.declarations.value_rules import ValueRules
from games.ledger.declarations.value_types import Holds, ThingValue, TimeValue, Value, value_as_json, value_in_words
from games.pages.controls import Control
from games.state.pages.snapshot import Snapshot
from games.state.reading import THINGS_OFFERED


def as_typed(value: Value) -> str:
    """What its control holds to begin with."""
    match value:
        case list():
            return "\n".join(value)
        case TimeValue(at) if at:
            return f"{timezone.localtime(at):%Y-%m-%dT%H:%M}"
        case ThingValue(number) if number:
            return str(number)
    return "" if value_as_json(value) in (None, "") else value_in_words(value)


def as_sent(rules: ValueRules, typed: str) -> Any:
    """As the API would have been sent it."""
    if rules.holds is Holds.LIST:
        return [item.strip() for item in typed.splitlines() if item.strip()]
    return typed.strip()


def select(control: Control, choices: list[tuple[str, str]]) -> Control:
    """What was chosen stays on offer, so that a draft comes back whole."""
    labels = dict(choices)
    labels.setdefault(control.value, control.value)
    control.widget = "menu"
    control.choices = [(value, label, value == control.value) for value, label in labels.items()]
    return control


def member_choices(state: Snapshot) -> list[tuple[str, str]]:
    return [("", "Nobody"), *((member.name, member.name) for member in state.values.members)]


def control_for(state: Snapshot, rules: ValueRules, name: str, label: str, typed: str, errors: list[str]) -> Control:
    control = Control(name, "line", label, value=typed, errors=errors)
    match rules.holds:
        case Holds.NUMBER:
            control.widget = "number"
        case Holds.TIME:
            control.widget = "time"
            control.help = f"In {timezone.get_current_timezone_name()} time."
        case Holds.LIST:
            control.widget = "lines"
            control.help = "One to a line."
        case Holds.CHOICE:
            select(control, [(choice, choice) for choice in rules.choices or ()])
        case Holds.SWITCH:
            select(control, [("no", "No"), ("yes", "Yes")])
        case Holds.MEMBER:
            select(control, member_choices(state))
        case Holds.THING:
            _offer_things(state, control, str(rules.kind))
    return control


def _offer_things(state: Snapshot, control: Control, kind: str) -> None:
    things = list(state.things.all().filter(kind=kind)[: THINGS_OFFERED + 1])
    if len(things) > THINGS_OFFERED:
        control.widget = "number"
        control.help = f"The number of a {state.kind_title(kind)}, or empty for none."
        return
    select(control, [("", "Nothing"), *((str(each.number), state.things.label(each)) for each in things)])
