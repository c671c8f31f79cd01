"""Opening a recipe's form again, from a draft, a proposal or a rule in force."""

import json
from typing import Any

from django.http import QueryDict

from games.engine import limits
from games.engine.models import Game
from games.engine.settings.definitions import Settings
from games.pages.controls import Controls
from games.proposals.editor.own_forms import OWN_FORMS, WordlessForm
from games.proposals.editor.rows import Row
from games.proposals.recipes.definitions import FILLINGS, RECIPES, filling_in
from games.proposals.recipes.rows import RecipeRow
from games.proposals.recipes.writing import around, declared_by


def as_a_recipe(row: Row) -> RecipeRow | None:
    filling = filling_in(row.settings)
    if filling is None or isinstance(row, RecipeRow) or not (row.kind.makes_a_rule or row.base):
        return None
    answers = dict(filling.blanks or {})
    return RecipeRow.instead_of(row, RECIPES[filling.recipe], answers=answers, keeps_words=bool(filling.keeps_words))


def reopened(base: Settings, row: Row, others: list[Row]) -> Row:
    """A stored change as its recipe's form, unless that would lose something that was written by hand."""
    recipe_row = as_a_recipe(row)
    if recipe_row is None or "edits" in row.values:
        return row
    # A rule in force was written for the game as it is, and a change for the game as its proposal would leave it.
    for changes in ([declared_by(other) for other in others], []):
        recipe_row.write(around(base, recipe_row, changes))
        rule = recipe_row.rule
        text = str(row.values.get("text", ""))
        is_the_same = all(row.settings.get(key) == recipe_row.settings[key] for key in rule.settings)
        has_more = any(key not in recipe_row.settings for key in row.settings)
        if is_the_same and not has_more and recipe_row.keeps_words:
            return recipe_row
        if is_the_same and not has_more and (text + "\n\n").startswith(rule.text + "\n\n"):
            recipe_row.own_words = text.removeprefix(rule.text).strip()
            if row.values.get("title") != rule.title:
                recipe_row.own_title = str(row.values.get("title", ""))
            return recipe_row
    return row


def followers(game: Game, rows: list[Row]) -> list[Row]:
    """Amendments to the recipes in force that speak of something to which these rows give a new title."""
    retitled = set()
    for row in rows:
        for key, value in row.readable.items():
            old = game.settings.stored.get(key)
            if isinstance(value, dict) and isinstance(old, dict) and value.get("title") != old.get("title"):
                retitled.add(key)
    if not retitled:
        return []
    found: list[Row] = []
    for number in _rules_that_chose(game, retitled):
        is_taken = any(row.values.get("rule") == number for row in rows)
        if not is_taken and len(rows) + len(found) < limits.CHANGES:
            found.append(reopened(game.settings, Row.of(game, {"kind": "amend", "rule": number}), rows))
    recipes = [row for row in found if isinstance(row, RecipeRow)]
    changes = [declared_by(row) for row in rows]
    for row in recipes:
        row.write(around(game.settings, row, changes))
    return [row for row in recipes if not row.first_error and row.change().keys() - {"kind", "rule"}]


def _rules_that_chose(game: Game, keys: set[str]) -> list[str]:
    """Only those that a proposal can amend."""
    numbers = []
    for name, filling in game.settings.all_of(FILLINGS).items():
        if keys.intersection(" ".join((filling.blanks or {}).values()).split()):
            numbers.append(game.settings.rule(FILLINGS[name]))
    rules = game.rules.filter(in_force=True, mutable=True, number__in=numbers)
    return list(rules.order_by("pk").values_list("number", flat=True))


class FillingForm(WordlessForm):
    """In a rule that is being edited by hand, it keeps the blanks, and offers the way back to them."""

    template = "proposals/recipes/way_back.html"

    def read(self, data: QueryDict, path: str) -> Any:
        try:
            return json.loads(data.get(path, ""))
        except (ValueError, RecursionError):
            return ""

    def suggested_name(self, value: Any) -> str:
        return ""

    def drawn(self, maker: Controls, value: Any, path: str, settings: Settings) -> dict[str, Any]:
        filling = filling_in({FILLINGS["any"].key: value})
        return {
            "path": path,
            "kept": json.dumps(value),
            "recipe": filling and RECIPES[filling.recipe],
            "keeps_words": filling and filling.keeps_words,
        }


OWN_FORMS[FILLINGS.prefix] = FillingForm()
