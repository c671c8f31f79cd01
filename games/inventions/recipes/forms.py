"""The proposal editor's forms for a tracker, an office and a victory condition."""

from typing import Any

from django.http import QueryDict

from games.engine.schema.annotations import serializer_of
from games.engine.settings.definitions import Settings
from games.engine.settings.formulas import Formula
from games.engine.text.words import listed
from games.inventions.house_actions.formula_descriptions import condition_in_words
from games.inventions.offices.definitions import OFFICES, Office
from games.inventions.recipes.controls import choices_of, generic_controls, named_trackers
from games.ledger import victory
from games.ledger.trackers import TRACKERS, Tracker, formula_names, title_of
from games.pages import form_data
from games.pages.controls import Control, Controls
from games.proposals.editor.own_forms import OWN_FORMS, OwnForm

TYPE_LABELS = {"number": "A number", "list": "A list of items", "choice": "One of some choices", "text": "A text"}
OWNER_LABELS = {"member": "Each member has one", "game": "The game has one, such as a pot"}


def _offer_choices(control: Control, labels: dict[str, str], chosen: str | None, default: str) -> None:
    """Choosing the default sends nothing, unless the rule already states it, so that it is no amendment."""
    if chosen != default:
        labels = {("" if value == default else value): label for value, label in labels.items()}
    control.choices = choices_of(labels, chosen or "")
    control.help = ""


class TrackerForm(OwnForm):
    template = "inventions/tracker_form.html"
    SWITCHES = ("transferable", "resets", "forfeited")
    RARER = ("late_start", "decimals", "choices", "forfeited", "forfeited_to")

    def read(self, data: QueryDict, path: str) -> Any:
        return form_data.read_form(serializer_of(Tracker)().fields, data, f"{path}.")

    def drawn(self, maker: Controls, value: Any, path: str, settings: Settings) -> dict[str, Any]:
        value = dict(value or {})
        if isinstance(value.get("start"), list):
            value["start"] = ", ".join(value["start"])
        controls = generic_controls(maker, Tracker, value, path)
        for name in self.SWITCHES:
            controls[name].widget = "checkbox"
            controls[name].value = value.get(name) is True
        _offer_choices(controls["type"], TYPE_LABELS, value.get("type"), default="number")
        _offer_choices(controls["of"], OWNER_LABELS, value.get("of"), default="member")
        controls["title"].help = "Such as Coins, Hats or Rucksack."
        return {
            "controls": controls,
            # An empty box would read as "not said", and so look like an amendment.
            "said_no": [controls[name].name for name in self.SWITCHES if value.get(name) is False],
            "rarer": [controls[name] for name in self.RARER],
            "rarer_open": any(controls[name].errors or controls[name].value for name in self.RARER),
        }

    def as_a_rule(self, name: str, value: Tracker) -> tuple[str, str]:
        title = title_of(name, value)
        return title, f"{title}. {value.in_words()}"


class OfficeForm(OwnForm):
    template = "inventions/office_form.html"

    def read(self, data: QueryDict, path: str) -> Any:
        return form_data.read_form(serializer_of(Office)().fields, data, f"{path}.")

    def drawn(self, maker: Controls, value: Any, path: str, settings: Settings) -> dict[str, Any]:
        value = value or {}
        controls = generic_controls(maker, Office, value, path)
        chosen = value.get("trackers") or []
        titles = {name: title_of(name, tracker) for name, tracker in named_trackers(settings).items()}
        # The chosen come first, so that an untouched form keeps their order.
        labels = {name: name for name in chosen} | titles
        trackers = controls["trackers"]
        trackers.widget = "checkboxes"
        trackers.help = "Each adjustment is a post, with a reason."
        trackers.choices = choices_of(labels, *chosen)
        controls["title"].help = "Such as Treasurer."
        return {"controls": controls}

    def as_a_rule(self, name: str, value: Office) -> tuple[str, str]:
        return f"The {value.title}", value.in_words()


class VictoryForm(OwnForm):
    template = "inventions/victory_form.html"

    def read(self, data: QueryDict, path: str) -> Any:
        return data.get(path, "")

    def drawn(self, maker: Controls, value: Any, path: str, settings: Settings) -> dict[str, Any]:
        control = maker.one(victory.WHEN.field, value, path)
        names = formula_names(settings)
        control.help = f"It can use {listed(names)}." if names else "It needs a tracker to read: add one first."
        return {"control": control}

    def as_a_rule(self, name: str, value: Formula) -> tuple[str, str]:
        return "Winning", f"A member wins when {condition_in_words(value)}."


OWN_FORMS[TRACKERS.prefix] = TrackerForm()
OWN_FORMS[OFFICES.prefix] = OfficeForm()
OWN_FORMS[victory.WHEN.key] = VictoryForm()
