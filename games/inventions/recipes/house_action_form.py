"""The proposal editor's form for a house action.

It asks in other terms than the setting has: "take away" stands for a negative `add`, and one list says both whose
tracker and which. A draft is the setting's value as it was typed, before any check.
"""

from typing import Any

from django.http import QueryDict
from rest_framework.exceptions import ValidationError

from games.engine.schema.annotations import field_for, serializer_of
from games.engine.settings.definitions import Settings
from games.engine.text.words import Titles
from games.inventions.house_actions.definitions import HOUSE_ACTIONS, TARGET, HouseAction, Input, Whose
from games.inventions.house_actions.descriptions import action_in_words
from games.inventions.house_actions.formula_descriptions import negated
from games.inventions.house_actions.validation import Declarations
from games.inventions.recipes.controls import choices_of, generic_controls, named_trackers
from games.inventions.settings import CLERK, MEMBER, Fault
from games.language.describe.grammar import spaced
from games.ledger.declarations.trackers import Tracker
from games.pages import form_data
from games.pages.controls import Control, Controls
from games.proposals.editor.own_forms import OWN_FORMS, OwnForm, as_name

Draft = dict[str, Any]

TEXT_FIELD = field_for(str, default="")
OPERATIONS = {
    "add": "Add",
    "subtract": "Take away",
    "set": "Set it to",
    "give": "Put in an item",
    "take": "Take out an item",
}


class HouseActionForm(OwnForm):
    template = "inventions/action_form.html"

    def read(self, data: QueryDict, path: str) -> Any:
        fields = serializer_of(HouseAction)().fields
        plain_fields = {name: field for name, field in fields.items() if name not in ("inputs", "effects")}
        draft = form_data.read_form(plain_fields, data, f"{path}.")
        rows = [_read_effect(data, row) for row in form_data.rows(data, f"{path}.effects")]
        effects = [effect for effect in rows if effect]
        if inputs := _read_inputs(data, path, effects):
            draft["inputs"] = inputs
        draft["effects"] = effects
        return draft

    def drawn(self, maker: Controls, value: Any, path: str, settings: Settings) -> dict[str, Any]:
        draft = value or {}
        declared = Declarations(settings)
        _put_errors_beside_their_fields(maker, draft, path, declared)

        controls = generic_controls(maker, HouseAction, draft, path, leave_out=("who", "inputs", "effects"))
        controls["title"].help = "The words on its button, such as Buy hats."
        controls["every"].label = "How often"
        controls["every"].help = "The wait between uses. Empty, there is none. The clerk needs one."
        controls["when"].help = "Such as coins >= 10. Empty, it is always allowed."
        controls["who"] = _who_control(maker, draft, path, declared)
        controls["numbers"] = _numbers_control(maker, draft, path)
        controls["target"] = Control(
            f"{path}.target", "checkbox", "They choose another member: the target", value=_has_target(draft)
        )

        # The last row is blank, so that one more effect can be typed.
        effects: list[Any] = [*(draft.get("effects") or ()), {}]
        trackers = named_trackers(settings)
        rows = [_effect_row(maker, effect, f"{path}.effects.{index}", trackers) for index, effect in enumerate(effects)]
        controls["effects"] = maker.one(TEXT_FIELD, None, f"{path}.effects")
        return {"controls": controls, "effects": rows, "names": readable_names(draft, declared, in_effect=True)}

    def as_a_rule(self, name: str, value: HouseAction, titles: Titles) -> tuple[str, str]:
        return value.title, f"{value.title}. {action_in_words(value, titles)}"


def number_inputs(draft: Draft) -> list[str]:
    return [name for name in draft.get("inputs") or () if name != TARGET]


def _has_target(draft: Draft) -> bool:
    return TARGET in (draft.get("inputs") or ())


def readable_names(draft: Draft, declared: Declarations, *, in_effect: bool) -> list[str]:
    """The names that a formula of the draft can read. Only an effect can read the roll."""
    can_read_roll = in_effect and bool(draft.get("dice"))
    return declared.readable_names(number_inputs(draft), target=_has_target(draft), dice=can_read_roll)


def _read_inputs(data: QueryDict, path: str, effects: list[dict[str, str]]) -> dict[str, str]:
    inputs = {}
    for typed in data.get(f"{path}.inputs", "").split(","):
        if words := typed.strip():
            inputs[as_name(words) or words] = Input.NUMBER.value
    changes_the_target = any(effect.get("of") == TARGET for effect in effects)
    if data.get(f"{path}.target") or changes_the_target:
        inputs[TARGET] = Input.MEMBER.value
    return inputs


def _read_effect(data: QueryDict, row: str) -> dict[str, str] | None:
    """Gives None for a row that was left blank."""
    operation = data.get(f"{row}.does", "").strip()
    amount = data.get(f"{row}.amount", "").strip()
    chosen_tracker = data.get(f"{row}.tracker", "").strip()
    condition = data.get(f"{row}.if", "").strip()
    if not (amount or chosen_tracker or condition):
        return None
    if operation == "subtract" and amount:
        amount = negated(amount)
    if operation == "subtract" or operation not in OPERATIONS:
        operation = "add"
    whose, _, tracker = chosen_tracker.rpartition(":")
    effect = {"tracker": tracker, operation: amount}
    if whose:
        effect["of"] = whose
    if condition:
        effect["if"] = condition
    return effect


def _put_errors_beside_their_fields(maker: Controls, draft: Draft, path: str, declared: Declarations) -> None:
    """The door names only the first fault that takes other settings to see, and puts it at the whole setting."""
    other_errors = [(place, message) for place, message in maker.errors if place != path]
    if len(other_errors) < len(maker.errors):
        faults = _faults_of_draft(draft, declared)
        if faults:
            maker.errors = other_errors + [(f"{path}.{fault.field}", fault.cause) for fault in faults]
    maker.errors = [(_control_for(place, path), message) for place, message in maker.errors]


def _faults_of_draft(draft: Draft, declared: Declarations) -> list[Fault]:
    try:
        house_action = serializer_of(HouseAction)().run_validation(draft)
    except ValidationError:
        return []
    return list(declared.faults_of_action(house_action))


def _control_for(place: str, path: str) -> str:
    """An effect's `of` has no control of its own, because it is chosen with the tracker."""
    if place.startswith(f"{path}.effects.") and place.endswith(".of"):
        return f"{place.removesuffix('.of')}.tracker"
    return place


def _who_control(maker: Controls, draft: Draft, path: str, declared: Declarations) -> Control:
    chosen = draft.get("who") or ""
    # Choosing the default sends nothing, unless the rule already states it.
    any_member = MEMBER if chosen == MEMBER else ""
    labels = {any_member: "Any member", CLERK: "The clerk, for each active member"}
    labels |= {name: f"The {office.title}" for name, office in declared.offices.items()}
    control = maker.one(TEXT_FIELD, None, f"{path}.who")
    control.label = "Who does it"
    control.choices = choices_of(labels, chosen)
    return control


def _numbers_control(maker: Controls, draft: Draft, path: str) -> Control:
    control = maker.one(TEXT_FIELD, ", ".join(number_inputs(draft)), f"{path}.inputs")
    control.label = "Numbers that they choose"
    control.help = "A name for each, such as count, with commas between."
    return control


def _effect_row(maker: Controls, effect: Draft, row: str, trackers: dict[str, Tracker]) -> dict[str, Any]:
    operation = next((name for name in OPERATIONS if effect.get(name) is not None), "add")
    subtracted = _subtracted(effect)
    amount = maker.one(TEXT_FIELD, subtracted or effect.get(operation), f"{row}.amount", f"{row}.{operation}")
    amount.widget = "formula"
    amount.label = "How much, or which item"
    condition = maker.one(TEXT_FIELD, effect.get("if"), f"{row}.if")
    condition.widget = "formula"
    condition.label = "Only if"
    return {
        "name": row,
        "tracker": _tracker_control(maker, effect, row, trackers),
        "does": _operation_control(row, "subtract" if subtracted else operation),
        "amount": amount,
        "only_if": condition,
    }


def _subtracted(effect: Draft) -> str | None:
    """What `add` takes away, if writing it back would give the same formula."""
    added = str(effect.get("add") or "")
    without_minus = added[1:]
    without_minus_and_brackets = added[2:-1]
    for amount in (without_minus, without_minus_and_brackets):
        if amount and negated(amount) == added:
            return amount
    return None


def _operation_control(row: str, operation: str) -> Control:
    """Adding is sent as nothing, so that an untouched row is wholly blank."""
    labels = {("" if name == "add" else name): label for name, label in OPERATIONS.items()}
    chosen = "" if operation == "add" else operation
    return Control(f"{row}.does", "select", "What happens", choices=choices_of(labels, chosen))


def _tracker_control(maker: Controls, effect: Draft, row: str, trackers: dict[str, Tracker]) -> Control:
    """Each choice is sent as `whose:tracker`. The actor is left unsaid, unless the rule already states it."""
    whose = effect.get("of") or ""
    actor = whose if whose == Whose.ACTOR.value else ""
    owners = {actor: "Their", Whose.TARGET.value: "The target's", Whose.GAME.value: "The game's"}
    labels = {"": "Choose…"}
    for owner, possessive in owners.items():
        is_the_game = owner == Whose.GAME.value
        for name, tracker in trackers.items():
            if tracker.is_counted and tracker.is_games == is_the_game:
                labels[f"{owner}:{name}"] = f"{possessive} {spaced(name)}"
    chosen = f"{whose}:{effect['tracker']}" if effect.get("tracker") else ""
    control = maker.one(TEXT_FIELD, None, f"{row}.tracker")
    control.label = "Tracker"
    control.choices = choices_of(labels, chosen)
    return control


ACTION_FORM = HouseActionForm()
OWN_FORMS[HOUSE_ACTIONS.prefix] = ACTION_FORM
