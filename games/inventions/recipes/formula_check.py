"""Checks a formula of the proposal editor as it is typed."""

import re
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from games.engine.actions.rate_limits import Rate
from games.engine.schema.fields import FormulaField
from games.engine.settings.definitions import SETTINGS, Settings
from games.engine.settings.formulas import Formula
from games.inventions.house_actions import descriptions
from games.inventions.house_actions.definitions import ROLL, TARGET
from games.inventions.house_actions.validation import Scope, formula_faults
from games.inventions.recipes.forms import ACTION_FORM
from games.ledger import victory
from games.ledger.trackers import formula_names
from games.pages.visits import Visit, game_page
from games.proposals.actions import propose
from games.proposals.editor.form import Editor

CHECKS = Rate("checks of a formula", 240, 60, "a minute")
SETTING = r"changes\.[0-9]+\.settings\."
OF_AN_ACTION = re.compile(rf"(?P<path>{SETTING}action\.\w+)\.(?:when|(?P<row>effects\.[0-9]+)\.(?P<field>amount|if))")


def _verdict(text: str, field: str, names: list[str], given: list[str], *, is_condition: bool) -> dict[str, Any]:
    found: dict[str, Any] = {"names": [(name, descriptions.name_in_words(name, given)) for name in names]}
    if not text.strip():
        return found
    try:
        formula = Formula.parse(text)
    except ValueError as error:
        return found | {"fault": str(error)}
    if fault := next(formula_faults(field, formula, names), None):
        return found | {"fault": fault.cause}
    return found | {
        "words": (descriptions.condition_in_words if is_condition else descriptions.amount_in_words)(formula, given)
    }


def _checked(data: QueryDict, name: str, settings: Settings) -> dict[str, Any]:
    text = data.get(name, "")
    if part := OF_AN_ACTION.fullmatch(name):
        if part["field"] == "amount" and data.get(f"{part['path']}.{part['row']}.does") in ("give", "take"):
            return {}
        value = ACTION_FORM.read(data, part["path"])
        names = ACTION_FORM.names(value, Scope(settings), in_effect=bool(part["row"]))
        given = [ROLL, *(each for each in value.get("inputs", ()) if each != TARGET)]
        return _verdict(text, part["field"] or "when", names, given, is_condition=part["field"] != "amount")
    setting = SETTINGS.get(re.sub(f"^{SETTING}", "", name))
    if setting is None or not isinstance(setting.field, FormulaField):
        return {}
    if setting.field.names is None:
        return _verdict(text, "", formula_names(settings), [], is_condition=setting is victory.WHEN)
    # These names are no trackers', and the field's own help explains them.
    names = list(setting.field.names)
    found = _verdict(text, "", names, names, is_condition=False)
    return {"names": [(name, name) for name in names], "fault": found.get("fault"), "sound": "words" in found}


@require_POST
@game_page
def check_formula(request: HttpRequest, seat: Visit) -> HttpResponse:
    """It is sent the whole editor, since a formula may name a tracker that the same proposal declares."""
    if seat.member is None:
        raise Http404
    CHECKS.spend(request.user.pk)
    editor = Editor(seat, propose, {}, ())
    editor.read(request.POST)
    found = _checked(request.POST, request.POST.get("formula", ""), editor.settings)
    return render(request, "inventions/formula_check.html", found)
