"""Checks a formula of the proposal editor as it is typed."""

import re
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from games.engine.actions.rate_limits import Rate
from games.engine.schema.annotations import ask_of
from games.engine.schema.fields import FormulaField
from games.engine.settings.definitions import SETTINGS, Settings
from games.engine.text.words import NO_TITLES
from games.inventions.house_actions.definitions import ROLL
from games.inventions.house_actions.formula_descriptions import (
    Naming,
    amount_in_words,
    condition_in_words,
    name_in_words,
)
from games.inventions.house_actions.validation import Declarations, formula_faults
from games.inventions.recipes.house_action_form import ACTION_FORM, number_inputs, readable_names
from games.language.formulas import Formula
from games.ledger.declarations.trackers import formula_names, titles_in
from games.ledger.life_cycle import victory
from games.pages.visits import Visit, game_page
from games.proposals.actions import propose
from games.proposals.recipes.editor import RecipeEditor

CHECK_RATE = Rate("checks of a formula", 240, 60, "a minute")
# How the name of a setting's control begins, as in `changes.0.settings.victory.when`.
SETTING_PREFIX = r"changes\.[0-9]+\.settings\."
# The control of a house action's condition, or of the amount or the condition in one row of its effects.
ACTION_CONTROL = re.compile(
    rf"(?P<path>{SETTING_PREFIX}action\.\w+)\.(?:when|(?P<row>effects\.[0-9]+)\.(?P<field>amount|if))"
)


def _check(
    text: str,
    field: str,
    names: list[str],
    naming: Naming,
    settings: Settings,
    about: str | None = "me",
    *,
    is_condition: bool,
) -> dict[str, Any]:
    """Gives the names that the formula may read, and either its fault or what it says in words."""
    found: dict[str, Any] = {"names": [(name, name_in_words(name, naming)) for name in names]}
    if not text.strip():
        return found
    try:
        formula = Formula.parse(text)
    except ValueError as error:
        return found | {"fault": str(error)}
    if fault := next(formula_faults(field, formula, names, settings, about), None):
        return found | {"fault": fault.cause}
    describe = condition_in_words if is_condition else amount_in_words
    return found | {"words": describe(formula, naming)}


def _check_in_house_action(data: QueryDict, text: str, control: re.Match[str], settings: Settings) -> dict[str, Any]:
    path = control["path"]
    row = control["row"]
    field = control["field"] or "when"
    if field == "amount" and data.get(f"{path}.{row}.does") in ("give", "take"):
        # The box holds the name of an item, which is no formula.
        return {}
    draft = ACTION_FORM.read(data, path)
    names = readable_names(draft, Declarations(settings), in_effect=bool(row))
    naming = Naming([ROLL, *number_inputs(draft)], titles_in(settings))
    return _check(text, field, names, naming, settings, is_condition=field != "amount")


def _check_in_setting(text: str, key: str, settings: Settings) -> dict[str, Any]:
    setting = SETTINGS.get(key)
    if setting is None or not isinstance(setting.field, FormulaField):
        return {}
    if setting.field.names is None:
        return _check(
            text,
            "",
            formula_names(settings),
            Naming((), titles_in(settings)),
            settings,
            is_condition=setting is victory.WHEN,
        )
    # These names belong to no tracker, and the field's own help explains them.
    names = list(setting.field.names)
    found = _check(text, "", names, Naming(names, NO_TITLES), settings, ask_of(setting.field).about, is_condition=False)
    return {"names": [(name, name) for name in names], "fault": found.get("fault"), "sound": "words" in found}


def _check_control(data: QueryDict, name: str, settings: Settings) -> dict[str, Any]:
    text = data.get(name, "")
    if control := ACTION_CONTROL.fullmatch(name):
        return _check_in_house_action(data, text, control, settings)
    key = re.sub(f"^{SETTING_PREFIX}", "", name)
    return _check_in_setting(text, key, settings)


def settings_in_the_editor(request: HttpRequest, seat: Visit) -> Settings:
    """A check is sent the whole editor, since what is typed may name something that the same proposal declares."""
    if seat.member is None:
        raise Http404
    CHECK_RATE.spend(request.user.pk)
    editor = RecipeEditor(seat, propose, {}, ())
    editor.read(request.POST)
    return editor.settings


@require_POST
@game_page
def check_formula(request: HttpRequest, seat: Visit) -> HttpResponse:
    settings = settings_in_the_editor(request, seat)
    found = _check_control(request.POST, request.POST.get("formula", ""), settings)
    return render(request, "inventions/formula_check.html", found)
