"""A change in the editor whose words and settings a recipe writes."""

import contextlib
from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict
from rest_framework.exceptions import ValidationError

from games.engine import limits
from games.engine.models import Game
from games.engine.schema.annotations import Prose, field_for
from games.engine.settings.definitions import Settings, declared
from games.pages.controls import Controls
from games.proposals.editor.rows import Row
from games.proposals.recipes.blanks import Blanks, Sheet, is_a_row_number
from games.proposals.recipes.definitions import FILLINGS, RECIPES, Filling, Recipe, filling_in
from games.proposals.recipes.new_rule import FUNCTION, NewRule
from games.rulebook.changes.base import CHANGE_KINDS

OWN_WORDS = field_for(Prose, name="more words of your own", default="")


@dataclass(kw_only=True)
class RecipeRow(Row):
    recipe: Recipe
    answers: dict[str, str] = field(default_factory=dict)
    # Left empty, it is the recipe's.
    own_title: str = ""
    # They follow the recipe's words.
    own_words: str = ""
    # The recipe only runs the rule, whose title and text stay as the players wrote them.
    keeps_words: bool = False
    # Those that its settings and functions had when the page was drawn, or when it was last written.
    names: dict[str, str] = field(default_factory=dict)
    # These two are from its last writing.
    sheet: Sheet = field(default_factory=lambda: Sheet({}))
    rule: NewRule = field(default_factory=lambda: NewRule("", Settings(()), {}))

    @classmethod
    def new(cls, recipe: Recipe, answers: dict[str, str] | None = None) -> "RecipeRow":
        return cls(CHANGE_KINDS["enact"], recipe=recipe, answers=dict(answers or {}))

    @classmethod
    def instead_of(cls, row: Row, recipe: Recipe, **more: Any) -> "RecipeRow":
        copies: dict[str, Any] = {"values": dict(row.values), "settings": dict(row.settings)}
        return cls(**vars(row) | copies, recipe=recipe, **more)

    @classmethod
    def sent(cls, row: Row, data: QueryDict, prefix: str) -> Row:
        """`row` has read the ordinary controls. It is given back if the form has no recipe there."""
        recipe = RECIPES.get(data.get(f"{prefix}recipe", ""))
        if recipe is None or not (row.kind.makes_a_rule or row.base):
            return row
        return cls.instead_of(
            row,
            recipe,
            answers=_under(data, f"{prefix}blanks."),
            names=_under(data, f"{prefix}named."),
            own_title=" ".join(str(row.values.get("title", "")).split()),
            own_words=data.get(f"{prefix}own_words", "").replace("\r\n", "\n").strip(),
            keeps_words=f"{prefix}keeps_words" in data,
        )

    def as_plain(self) -> Row:
        own = vars(self)
        return Row(**{name: own[name] for name in vars(Row(self.kind))})

    @property
    def carried(self) -> dict[str, Any]:
        """The settings that the rule has in force, if this amends one."""
        return dict(self.base["settings"]) if self.base else {}

    @property
    def enacted(self) -> Filling:
        return filling_in(self.carried) or Filling(self.recipe.name)

    @property
    def owned(self) -> set[str]:
        """The keys of those settings in force that the recipe wrote, and so may write again."""
        return {key for key in keys_of(self.enacted.names or {}).values() if key in self.carried}

    def write(self, around: Settings) -> None:
        self.sheet = Sheet(self.answers)
        rule = self.rule = NewRule(self.recipe.title, around, self.enacted.names or {})
        self.recipe.write(Blanks(self.sheet, self.sheet.parts), rule)
        rule.declare_script(self.recipe.name)
        self.answers = self.answers | self.sheet.answers
        blanks = {path: self.answers[path] for path in self.sheet.in_use}
        filling: dict[str, Any] = {"recipe": self.recipe.name, "blanks": blanks}
        if self.keeps_words:
            filling["keeps_words"] = True
        rule.declare(FILLINGS.prefix, "all", filling, self.recipe.name)
        filling["names"] = rule.names
        # A value or a kind that it no longer speaks of stays, since members may hold some and other rules may use it.
        dropped = {key: None for key in self.owned if not isinstance(self.carried[key], dict)}
        self.settings = self.carried | dropped | {key: _stored(key, value) for key, value in rule.settings.items()}
        if self.keeps_words:
            return
        self.values["title"] = self.own_title or rule.title
        self.values["text"] = "\n\n".join(filter(None, [rule.text, self.own_words]))
        self.values.pop("edits", None)

    def follow(self, renamed: dict[str, str]) -> None:
        """Keeps its menus on the same settings, which now have these other keys."""
        for path in self.sheet.menus:
            self.answers[path] = " ".join(renamed.get(each, each) for each in self.answers[path].split())

    def add_or_remove(self, path: str, number: str) -> None:
        """Removes that row of a list, or with no number adds one."""
        if path not in self.sheet.answers:
            return
        numbers = self.answers[path].split()
        if number:
            self.answers[path] = " ".join(each for each in numbers if each != number)
            return
        # A new row takes no number that an old one had, or it would take over that row's things too.
        used = numbers + (self.enacted.blanks or {}).get(path, "").split()
        used += [each[len(path) + 1 :].partition(".")[0] for each in self.answers if each.startswith(f"{path}.")]
        last = max((int(each) for each in used if is_a_row_number(each)), default=0)
        self.answers[path] = " ".join([*numbers, str(last + 1)])

    def catch_up(self, game: Game) -> None:
        """Its words are written afresh each time, so they are always measured from those that its author began with."""

    @property
    def first_error(self) -> str:
        for path, message in self.sheet.errors.items():
            return f"{self.sheet.in_use[path].control.label}: {message}"
        return ""

    @property
    def heading(self) -> str:
        return f"{super().heading}: {self.recipe.title}" if self.base or self.keeps_words else self.recipe.title

    def drawn(self, maker: Controls, position: int, in_force: Settings) -> dict[str, Any]:
        bare = self.as_plain()
        bare.settings = {}
        bare.values = self.values if self.keeps_words else self.values | {"title": self.own_title}
        drawn = bare.drawn(maker, position, in_force)
        prefix = drawn["prefix"]
        self.sheet.place(f"{prefix}blanks.", keys_of(self.names))
        drawn |= {"row": self, "template": "proposals/recipes/row.html"}
        if self.keeps_words:
            return drawn | {"errors": [message for message in drawn["errors"] if message != self.first_error]}
        title, *others = drawn["controls"]
        title.label = "The rule's title"
        title.help = f"Left empty, it is: {self.rule.title}"
        own_words = maker.one(OWN_WORDS, self.own_words, f"{prefix}own_words")
        own_words.help = "They go at the end of the rule. The clerk cannot read them, so the players keep to them."
        errors = drawn["errors"] + [message for control in others for message in control.errors]
        return drawn | {
            "errors": [message for message in errors if message != self.first_error],
            "details": [title, own_words, *drawn["details"]],
            "details_open": drawn["details_open"] or bool(title.errors or self.own_words),
        }


def keys_of(names: dict[str, str]) -> dict[str, str]:
    """By role, the key of each setting among a recipe's names."""
    keys = {}
    for role, name in names.items():
        family = role.partition(".")[0]
        if family != FUNCTION:
            keys[role] = f"{family}.{name}"
    return keys


def _under(data: QueryDict, prefix: str) -> dict[str, str]:
    """A box that is ticked, or several, come after a hidden field of the same name."""
    found = {}
    for name in [name for name in data if name.startswith(prefix)][: limits.LIST_ITEMS * 5]:
        found[name.removeprefix(prefix)] = " ".join(" ".join(data.getlist(name)).split())
    return found


def _stored(key: str, value: Any) -> Any:
    with contextlib.suppress(ValidationError):
        return declared(key).stored(value)
    return value
