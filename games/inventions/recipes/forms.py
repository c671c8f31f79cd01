"""The proposal editor's forms for a tracker, a house action, an office and a victory condition."""

import contextlib
from types import MappingProxyType
from typing import Any

from django.http import QueryDict
from rest_framework.exceptions import ValidationError

from games.engine.schema.annotations import field_for, serializer_of
from games.engine.settings.definitions import Settings
from games.engine.settings.formulas import Formula
from games.engine.text.words import listed
from games.inventions.house_actions import descriptions
from games.inventions.house_actions.definitions import (
    CLERK,
    HOUSE_ACTIONS,
    MEMBER,
    OFFICES,
    TARGET,
    HouseAction,
    Office,
    Whose,
)
from games.inventions.house_actions.validation import Scope
from games.ledger import victory
from games.ledger.trackers import TRACKERS, Tracker, formula_names, title_of
from games.pages import form_data
from games.pages.controls import Control, Controls
from games.proposals.editor.own_forms import OWN_FORMS, OwnForm, as_name, is_unnamed

LINE = field_for(str, default="")
DOES = {"add": "Add", "subtract": "Take away", "set": "Set it to", "give": "Put in an item", "take": "Take out an item"}


def _plain(maker: Controls, record: type, value: Any, path: str, but: tuple[str, ...] = ()) -> dict[str, Control]:
    """The generic control for each field of a dataclass."""
    fields = serializer_of(record)().fields
    return {
        name: maker.one(each, value.get(name), f"{path}.{name}") for name, each in fields.items() if name not in but
    }


def _choices(labels: dict[str, str], *chosen: str) -> list[tuple[str, str, bool]]:
    """What was chosen stays on offer, so that a draft comes back whole."""
    labels = labels | {each: each.lstrip(":") for each in chosen if each and each not in labels}
    return [(value, label, value in chosen) for value, label in labels.items()]


def _named_trackers(settings: Settings) -> dict[str, Tracker]:
    return {name: each for name, each in settings.all_of(TRACKERS).items() if not is_unnamed(TRACKERS[name].key)}


class TrackerForm(OwnForm):
    template = "inventions/tracker_form.html"
    KINDS = MappingProxyType(
        {
            "type": (
                "number",
                {"number": "A number", "list": "A list of items", "choice": "One of some choices", "text": "A text"},
            ),
            "of": ("member", {"member": "Each member has one", "game": "The game has one, such as a pot"}),
        }
    )
    SWITCHES = ("transferable", "resets", "forfeited")
    RARER = ("late_start", "decimals", "choices", "forfeited", "forfeited_to")

    def read(self, data: QueryDict, path: str) -> Any:
        return form_data.read_all(serializer_of(Tracker)().fields, data, f"{path}.")

    def drawn(self, maker: Controls, value: Any, path: str, settings: Settings) -> dict[str, Any]:
        value = dict(value or {})
        if isinstance(value.get("start"), list):
            value["start"] = ", ".join(value["start"])
        controls = _plain(maker, Tracker, value, path)
        for name in self.SWITCHES:
            controls[name].widget, controls[name].value = "checkbox", value.get(name) is True
        for name, (default, labels) in self.KINDS.items():
            # The default is left unsaid, unless the rule already says it.
            labels = {"" if each == default != value.get(name) else each: label for each, label in labels.items()}
            controls[name].choices, controls[name].help = _choices(labels, value.get(name) or ""), ""
        controls["title"].help = "Such as Coins, Hats or Rucksack."
        return {
            "controls": controls,
            # An empty box would read as "not said", and so look like an amendment.
            "said_no": [controls[name].name for name in self.SWITCHES if value.get(name) is False],
            "rarer": [controls[name] for name in self.RARER],
            "rarer_open": any(controls[name].errors or controls[name].value for name in self.RARER),
        }

    def as_a_rule(self, name: str, value: Tracker) -> tuple[str, str]:
        return title_of(name, value), f"{title_of(name, value)}. {value.in_words()}"


class OfficeForm(OwnForm):
    template = "inventions/office_form.html"

    def read(self, data: QueryDict, path: str) -> Any:
        return form_data.read_all(serializer_of(Office)().fields, data, f"{path}.")

    def drawn(self, maker: Controls, value: Any, path: str, settings: Settings) -> dict[str, Any]:
        controls, chosen = _plain(maker, Office, value or {}, path), (value or {}).get("trackers") or []
        titles = {name: title_of(name, each) for name, each in _named_trackers(settings).items()}
        trackers = controls["trackers"]
        trackers.widget, trackers.help = "checkboxes", "Each adjustment is a post, with a reason."
        # The chosen come first, so that an untouched form keeps their order.
        trackers.choices = _choices({name: titles.get(name, name) for name in chosen} | titles, *chosen)
        controls["title"].help = "Such as Treasurer."
        return {"controls": controls}

    def as_a_rule(self, name: str, value: Office) -> tuple[str, str]:
        return f"The {value.title}", value.description


def _subtracted(effect: dict[str, Any]) -> str | None:
    """What `add` takes away, if writing it back would give the same formula."""
    added = str(effect.get("add") or "")
    return next((each for each in (added[1:], added[2:-1]) if each and descriptions.negated(each) == added), None)


class HouseActionForm(OwnForm):
    """It asks in other terms than the setting has: "take away" for a negative `add`, and one list for whose and what."""

    template = "inventions/action_form.html"
    OWN_WAY = ("who", "inputs", "effects")

    def read(self, data: QueryDict, path: str) -> Any:
        fields = {
            name: each
            for name, each in serializer_of(HouseAction)().fields.items()
            if name not in ("inputs", "effects")
        }
        effects = [effect for row in form_data.rows(data, f"{path}.effects") if (effect := self._effect(data, row))]
        numbers = [each.strip() for each in data.get(f"{path}.inputs", "").split(",") if each.strip()]
        inputs = {as_name(each) or each: "number" for each in numbers}
        if data.get(f"{path}.target") or any(effect.get("of") == TARGET for effect in effects):
            inputs[TARGET] = MEMBER
        return (
            form_data.read_all(fields, data, f"{path}.") | ({"inputs": inputs} if inputs else {}) | {"effects": effects}
        )

    def _effect(self, data: QueryDict, row: str) -> dict[str, str]:
        does, amount, held, only_if = (
            data.get(f"{row}.{name}", "").strip() for name in ("does", "amount", "tracker", "if")
        )
        if not (amount or held or only_if):
            return {}
        whose, _, tracker = held.rpartition(":")
        if does == "subtract":
            does, amount = "add", amount and descriptions.negated(amount)
        optional = {name: typed for name, typed in (("of", whose), ("if", only_if)) if typed}
        return {"tracker": tracker, does if does in DOES else "add": amount, **optional}

    def names(self, value: dict[str, Any], scope: Scope, *, in_effect: bool) -> list[str]:
        inputs = value.get("inputs") or {}
        numbers = [name for name in inputs if name != TARGET]
        return scope.names(numbers, target=TARGET in inputs, dice=in_effect and bool(value.get("dice")))

    def drawn(self, maker: Controls, value: Any, path: str, settings: Settings) -> dict[str, Any]:
        value, scope = value or {}, Scope(settings)
        self._aim_errors(maker, value, path, scope)
        inputs, controls = value.get("inputs") or {}, _plain(maker, HouseAction, value, path, self.OWN_WAY)
        controls["title"].help = "The words on its button, such as Buy hats."
        controls["every"].label = "How often"
        controls["every"].help = "The wait between uses. Empty, there is none. The clerk needs one."
        controls["when"].help = "Such as coins >= 10. Empty, it is always allowed."

        who = controls["who"] = maker.one(LINE, None, f"{path}.who")
        anyone = MEMBER if value.get("who") == MEMBER else ""
        labels = {anyone: "Any member", CLERK: "The clerk, for each active member"}
        labels |= {name: f"The {office.title}" for name, office in scope.offices.items()}
        who.label, who.choices = "Who does it", _choices(labels, value.get("who") or "")
        numbers = controls["numbers"] = maker.one(
            LINE, ", ".join(name for name in inputs if name != TARGET), f"{path}.inputs"
        )
        numbers.label, numbers.help = "Numbers that they choose", "A name for each, such as count, with commas between."
        controls["target"] = Control(
            f"{path}.target", "checkbox", "They choose another member: the target", value=TARGET in inputs
        )

        effects: list[dict[str, Any]] = [*(value.get("effects") or ()), {}]
        rows = [
            self._effect_row(maker, effect, f"{path}.effects.{at}", _named_trackers(settings))
            for at, effect in enumerate(effects)
        ]
        controls["effects"] = maker.one(LINE, None, f"{path}.effects")
        return {"controls": controls, "effects": rows, "names": self.names(value, scope, in_effect=True)}

    def _aim_errors(self, maker: Controls, value: Any, path: str, scope: Scope) -> None:
        """The door names only the first fault that takes other settings to see. Here each goes beside its field."""
        if any(at == path for at, _ in maker.errors):
            with contextlib.suppress(ValidationError):
                if faults := list(scope.faults_of_action(serializer_of(HouseAction)().run_validation(value))):
                    maker.errors = [error for error in maker.errors if error[0] != path]
                    maker.errors += [(f"{path}.{fault.field}", fault.cause) for fault in faults]
        maker.errors = [
            (
                f"{at.removesuffix('.of')}.tracker" if at.startswith(f"{path}.effects.") and at.endswith(".of") else at,
                message,
            )
            for at, message in maker.errors
        ]

    def _effect_row(
        self, maker: Controls, effect: dict[str, Any], row: str, trackers: dict[str, Tracker]
    ) -> dict[str, Any]:
        does = next((name for name in DOES if effect.get(name) is not None), "add")
        subtracted = _subtracted(effect)
        amount = maker.one(LINE, subtracted or effect.get(does), f"{row}.amount", f"{row}.{does}")
        amount.widget, amount.label = "formula", "How much, or which item"
        only_if = maker.one(LINE, effect.get("if"), f"{row}.if")
        only_if.widget, only_if.label = "formula", "Only if"
        whose, labels = effect.get("of") or "", {"": "Choose…"}
        for of, owner in (
            (whose if whose == Whose.ACTOR.value else "", "Their"),
            (TARGET, "The target's"),
            ("game", "The game's"),
        ):
            labels |= {
                f"{of}:{name}": f"{owner} {descriptions.spaced(name)}"
                for name, each in trackers.items()
                if each.is_counted and each.is_games == (of == Whose.GAME.value)
            }
        held = maker.one(LINE, None, f"{row}.tracker")
        held.label, held.choices = (
            "Tracker",
            _choices(labels, f"{whose}:{effect['tracker']}" if effect.get("tracker") else ""),
        )
        # "Add" has no value of its own, so that it is what a blank row shows.
        doings = {"" if name == "add" else name: label for name, label in DOES.items()}
        chosen = "subtract" if subtracted else "" if does == "add" else does
        what = Control(f"{row}.does", "select", "What happens", choices=_choices(doings, chosen))
        return {"name": row, "tracker": held, "does": what, "amount": amount, "only_if": only_if}

    def as_a_rule(self, name: str, value: HouseAction) -> tuple[str, str]:
        return value.title, f"{value.title}. {value.description}"


class VictoryForm(OwnForm):
    template = "inventions/victory_form.html"

    def read(self, data: QueryDict, path: str) -> Any:
        return data.get(path, "")

    def drawn(self, maker: Controls, value: Any, path: str, settings: Settings) -> dict[str, Any]:
        control, names = maker.one(victory.WHEN.field, value, path), formula_names(settings)
        control.help = f"It can use {listed(names)}." if names else "It needs a tracker to read: add one first."
        return {"control": control}

    def as_a_rule(self, name: str, value: Formula) -> tuple[str, str]:
        return "Winning", f"A member wins when {descriptions.condition_in_words(value)}."


ACTION_FORM = HouseActionForm()
OWN_FORMS.update(
    {
        TRACKERS.prefix: TrackerForm(),
        HOUSE_ACTIONS.prefix: ACTION_FORM,
        OFFICES.prefix: OfficeForm(),
        victory.WHEN.key: VictoryForm(),
    }
)
