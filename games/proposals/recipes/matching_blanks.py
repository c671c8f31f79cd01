"""A recipe's blanks follow a figure that the editor has changed in its rule's words and settings."""

import itertools
from collections.abc import Iterator

from games.engine.settings.definitions import Settings
from games.proposals.editor.rows import Row
from games.proposals.recipes.definitions import FILLINGS, RECIPES, filling_in
from games.proposals.recipes.rows import RecipeRow
from games.proposals.recipes.writing import around
from games.rulebook.text import figures

# Each try writes the whole recipe.
MOST_TRIES = 32


def follow_the_figures(base: Settings, row: Row) -> None:
    """It takes only blanks from which the recipe writes just these settings. With none, the rule is now one written by hand."""
    filling = filling_in(row.settings)
    if filling is None:
        return
    for answers in itertools.islice(_with_new_figures(filling.blanks or {}, row), MOST_TRIES):
        plain = row.as_plain() if isinstance(row, RecipeRow) else row
        tried = RecipeRow.instead_of(
            plain, RECIPES[filling.recipe], answers=answers, keeps_words=bool(filling.keeps_words)
        )
        tried.write(around(base, tried, []))
        differing = [key for key, value in tried.settings.items() if row.settings.get(key) != value]
        if not tried.first_error and all(key.startswith(f"{FILLINGS.prefix}.") for key in differing):
            row.settings = tried.settings
            if isinstance(row, RecipeRow):
                row.answers, row.sheet, row.rule = tried.answers, tried.sheet, tried.rule
            return


def _with_new_figures(blanks: dict[str, str], row: Row) -> Iterator[dict[str, str]]:
    """Several blanks may have an old figure, so it gives each choice of them, the fewest first."""
    changes = []
    for old, new in row.changed_figures:
        for path, answer in blanks.items():
            if changed := figures.with_another(answer, old, new):
                changes.append((path, changed))
    for count in range(1, len(changes) + 1):
        for chosen in itertools.combinations(changes, count):
            yield blanks | dict(chosen)
