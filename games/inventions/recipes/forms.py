"""The proposal editor's forms for a tracker, an office and a victory condition."""

from typing import Any

from django.http import QueryDict

from games.engine.schema.annotations import serializer_of
from games.engine.settings.definitions import Settings
from games.engine.text.words import Titles, listed
from games.inventions.house_actions.formula_descriptions import Naming, condition_in_words
from games.inventions.offices.definitions import OFFICES, Office
from games.inventions.recipes import value_controls
from games.inventions.recipes.controls import choices_of, generic_controls, named_trackers
from games.language.formulas import Formula
from games.ledger.declarations.trackers import TRACKERS, Tracker, formula_names
from games.ledger.declarations.value_rules import title_of
from games.ledger.life_cycle import victory
from games.pages import form_data
from games.pages.controls import Controls
from games.proposals.editor.own_forms import OWN_FORMS, UNNAMED, OwnForm

OWNER_LABELS = {"member": "Each member has one", "game": "The game has one, such as a pot"}


class TrackerForm(OwnForm):
    template = "inventions/tracker_form.html"
    SWITCHES = ("transferable", "resets", "forfeited", "open")
    RARER = ("late_start", "decimals", "listed", "forfeited", "forfeited_to")

    def read(self, data: QueryDict, path: str) -> Any:
        value = form_data.read_form(serializer_of(Tracker)().fields, data, f"{path}.")
        return value_controls.with_its_floor(value, data, path)

    def drawn(self, maker: Controls, value: Any, path: str, settings: Settings) -> dict[str, Any]:
        # A tracker that is stored with nothing said of it is an empty table, and one just added has no value at all.
        is_new = value == "" or (not value and path.rpartition(".")[2].startswith(UNNAMED))
        value = value_controls.for_the_form(dict(value or {}))
        controls = generic_controls(maker, Tracker, value, path)
        value_controls.fit_value_controls(controls, value, path, settings, is_new=is_new)
        value_controls.offer_choices(controls["of"], OWNER_LABELS, value.get("of"), default="member")
        for name in self.SWITCHES:
            value_controls.as_checkbox(controls[name], value, name)
        controls["title"].help = "Such as Coins, Hats or Rucksack."
        return {
            "controls": controls,
            # An empty box would read as "not said", and so look like an amendment.
            "said_no": [controls[name].name for name in self.SWITCHES if value.get(name) is False],
            "rarer": [controls[name] for name in self.RARER],
            "rarer_open": any(controls[name].errors or controls[name].value for name in self.RARER),
        }

    def as_a_rule(self, name: str, value: Tracker, titles: Titles) -> tuple[str, str]:
        title = title_of(name, value)
        return title, f"{title}. {value.in_words(titles)}"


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

    def as_a_rule(self, name: str, value: Office, titles: Titles) -> tuple[str, str]:
        return f"The {value.title}", value.in_words(titles)


class VictoryForm(OwnForm):
    template = "inventions/victory_form.html"

    def read(self, data: QueryDict, path: str) -> Any:
        return data.get(path, "")

    def drawn(self, maker: Controls, value: Any, path: str, settings: Settings) -> dict[str, Any]:
        control = maker.one(victory.WHEN.field, value, path)
        names = formula_names(settings)
        control.help = f"It can use {listed(names)}." if names else "It needs a tracker to read: add one first."
        return {"control": control}

    def as_a_rule(self, name: str, value: Formula, titles: Titles) -> tuple[str, str]:
        return "Winning", f"A member wins when {condition_in_words(value, Naming((), titles))}."


OWN_FORMS[TRACKERS.prefix] = TrackerForm()
OWN_FORMS[OFFICES.prefix] = OfficeForm()
OWN_FORMS[victory.WHEN.key] = VictoryForm()
