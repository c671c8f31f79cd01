"""The proposal editor, with recipes among its changes."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, QueryDict

from games.engine.actions.definitions import Action
from games.engine.errors import Malformed
from games.engine.text import markup
from games.pages.visits import Visit
from games.proposals.editor.form import KIND_FIELD, Editor
from games.proposals.editor.rows import Row
from games.proposals.recipes import matching_blanks, reopening, writing
from games.proposals.recipes.definitions import FILLINGS, RECIPES, Purpose
from games.proposals.recipes.rows import RecipeRow
from games.rulebook.changes.base import CHANGE_KINDS, ChangeKind


class RecipeEditor(Editor):
    def __init__(self, seat: Visit, action: Action, values: dict[str, Any], kinds: Iterable[type[ChangeKind]]) -> None:
        super().__init__(seat, action, values, kinds)
        self._reopen_from(0)

    def _reopen_from(self, first: int) -> None:
        stored = list(self.rows)
        for place, row in enumerate(stored[first:], first):
            self.rows[place] = reopening.reopened(self.foundation.settings, row, stored[:place] + stored[place + 1 :])
        writing.write_all(self.foundation.settings, self.rows)

    def put_first(self, rows: list[Row]) -> None:
        """A rule that a recipe runs opens as its blanks, as it does when it is chosen from the menu."""
        reopened = [reopening.reopened(self.foundation.settings, row, self.rows) for row in rows]
        super().put_first(reopened)
        writing.write_all(self.foundation.settings, self.rows)

    def read(self, data: QueryDict) -> None:
        super().read(data)
        sent = [KIND_FIELD.fullmatch(name) for name in data if data[name] in CHANGE_KINDS]
        positions = sorted({int(match[1]) for match in sent if match})
        renamed: dict[str, str] = {}
        for place, (row, position) in enumerate(zip(self.rows, positions, strict=False)):
            prefix = f"changes.{position}."
            drawn_as = data.getlist(f"{prefix}keys")
            if len(drawn_as) == len(row.settings):
                renamed |= {old: new for old, new in zip(drawn_as, row.settings, strict=True) if old != new}
            self.rows[place] = RecipeRow.sent(row, data, prefix)
        writing.write_all(self.foundation.settings, self.rows, renamed)

    def rearrange(self, request: HttpRequest) -> None:
        data = request.POST or request.GET
        before = list(self.rows)
        if recipe := RECIPES.get(data.get("start", "")):
            self.rows.append(RecipeRow.new(recipe))
            self.values.setdefault("title", "A new rule" if recipe.purpose is Purpose.ANYTHING else recipe.title)
        elif "recipe_button" in data:
            self._press(*str(data["recipe_button"]).split()[:4])
        else:
            super().rearrange(request)
        if "recipe_button" in data or len(self.rows) != len(before):
            self._reopen_from(len(before))

    def _press(self, button: str = "", position: str = "", path: str = "", number: str = "") -> None:
        for place, row in enumerate(self.rows):
            if str(place) != position:
                continue
            if button == "again":
                self.rows[place] = reopening.as_a_recipe(row) or row
            elif button == "run":
                self._run_by_a_recipe(place)
            elif button == "by_hand" and isinstance(row, RecipeRow):
                self.rows[place] = row.as_plain()
            elif button == "row" and isinstance(row, RecipeRow):
                row.add_or_remove(path, number)

    def _run_by_a_recipe(self, place: int) -> None:
        row = self.rows[place]
        recipe = RECIPES.get(self.data.get(f"changes.{place}.new_recipe", ""))
        if recipe is None:
            self.hint = "Choose the recipe that is to run the rule."
        elif not row.can_take_a_recipe:
            self.hint = "A recipe can run only a rule that has no other, and whose settings you have not changed."
        else:
            self.rows[place] = RecipeRow.instead_of(row, recipe, keeps_words=True)

    def make_the_ticked_edits(self) -> None:
        before = [dict(row.settings) for row in self.rows]
        super().make_the_ticked_edits()
        for row, settings in zip(self.rows, before, strict=True):
            if row.settings != settings:
                matching_blanks.follow_the_figures(self.foundation.settings, row)

    @property
    def unnamed_setting_error(self) -> Malformed | None:
        """Like a setting with no name, a wrong blank is a fault that the action itself would never see."""
        for position, row in enumerate(self.rows):
            if isinstance(row, RecipeRow) and row.first_error:
                return Malformed.at("changes", position, "blanks", message=row.first_error)
        return super().unnamed_setting_error

    @property
    def wordings(self) -> list[tuple[int, str, str, bool]]:
        """For each recipe: its place, what is wrong with its blanks, its words as HTML, and whether the rule keeps its own."""
        found = []
        for place, row in enumerate(self.rows):
            if isinstance(row, RecipeRow):
                html = markup.rendered(row.rule.text, self.seat.game)
                found.append((place, row.first_error, html, row.keeps_words))
        return found

    @property
    def drawn_rows(self) -> list[dict[str, Any]]:
        drawn = super().drawn_rows
        for place, error, html, _ in self.wordings:
            drawn[place] |= {"error": error, "html": html}
        return drawn

    def gather(self) -> dict[str, Any]:
        values = super().gather()
        values["changes"] += [row.change() for row in reopening.followers(self.seat.game, self.rows)]
        return values

    @property
    def addable_settings(self) -> list[tuple[str, list[tuple[str, str]]]]:
        groups = []
        for heading, settings in super().addable_settings:
            groups.append((heading, [(key, label) for key, label in settings if key != FILLINGS.prefix]))
        return groups
