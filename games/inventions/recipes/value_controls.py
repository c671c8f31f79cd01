"""The controls that say what a value may hold, which the forms for a tracker and for a kind of thing share."""

from typing import Any

from django.http import QueryDict

from games.engine.settings.definitions import Settings
from games.inventions.recipes.controls import choices_of
from games.ledger.declarations.value_rules import title_of
from games.pages.controls import Control
from games.proposals.editor.own_forms import is_unnamed
from games.state.kinds import KINDS

TYPE_LABELS = {
    "number": "A number",
    "text": "A text",
    "choice": "One of some choices",
    "list": "A list of items",
    "switch": "Yes or no",
    "member": "A member",
    "time": "A date and time",
    "thing": "A thing",
}
BELOW_ZERO = "below_zero"


def offer_choices(control: Control, labels: dict[str, str], chosen: str | None, default: str) -> None:
    """Choosing the default sends nothing, unless the rule already states it, so that it is no amendment."""
    if chosen != default:
        labels = {("" if value == default else value): label for value, label in labels.items()}
    control.widget = "menu"
    control.choices = choices_of(labels, chosen or "")
    control.help = ""


def as_checkbox(control: Control, value: dict[str, Any], name: str) -> None:
    control.widget = "checkbox"
    control.value = value.get(name) is True


def for_the_form(value: dict[str, Any]) -> dict[str, Any]:
    """A list's starting value is typed on one line."""
    if isinstance(value.get("start"), list):
        return value | {"start": ", ".join(value["start"])}
    return value


def with_its_floor(value: dict[str, Any], data: QueryDict, path: str) -> dict[str, Any]:
    """A number stops at 0 unless its author says otherwise, or a member with no money could go on buying."""
    is_number = value.get("type", "number") == "number"
    if is_number and not data.get(f"{path}.{BELOW_ZERO}"):
        return {"min": "0"} | value
    if value.get("min") == "0":
        return {name: each for name, each in value.items() if name != "min"}
    return value


def fit_value_controls(
    controls: dict[str, Control], value: dict[str, Any], path: str, settings: Settings, *, is_new: bool
) -> None:
    """Turns the generic controls for a value's rules into those that the forms show."""
    offer_choices(controls["type"], TYPE_LABELS, value.get("type"), default="number")
    kinds = settings.all_of(KINDS)
    titles = {name: title_of(name, kind) for name, kind in kinds.items() if not is_unnamed(KINDS[name].key)}
    controls["kind"].widget = "select"
    controls["kind"].choices = choices_of(titles, value.get("kind") or "")
    controls["kind"].help = ""
    controls["start"].help = ""
    controls["choices"].help = "One to a line."
    is_number = value.get("type", "number") == "number"
    has_no_floor = value.get("min") is None or str(value["min"]).startswith("-")
    can_go_below = is_number and has_no_floor and not is_new
    controls[BELOW_ZERO] = Control(f"{path}.{BELOW_ZERO}", "checkbox", "It can go below zero", value=can_go_below)
