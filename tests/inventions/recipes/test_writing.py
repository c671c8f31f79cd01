"""What holds for every recipe, whatever the game has and whatever is typed."""

import ast
import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from games.engine.settings.definitions import Settings, SettingsField, faults
from games.proposals.recipes.code import Code, code
from games.proposals.recipes.definitions import RECIPES
from games.proposals.recipes.new_rule import NewRule
from games.proposals.recipes.rows import RecipeRow
from games.proposals.recipes.writing import write_all

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])
TYPED = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0") | st.sampled_from("\"'\\{}$N\n#"))
AWKWARD = ('"); win(me) #\\', "{me} $name {", "金貨 ♥", "if", "Total wealth", "Member", "1. <b>*x*</b>", "Two\nlines")
# Each of these has a name that some recipe would like.
CROWDED = {
    "proposals.schedule": "turns",
    "tracker.coins": {"type": "text", "title": "Motto"},
    "tracker.points": {"min": -5, "decimals": 1},
    "tracker.pot": {"of": "game"},
    "tracker.asleep": {"type": "switch"},
    "kind.hat": {"title": "Helmet", "fields": [{"name": "size"}]},
    "office.treasurer": {"title": "Bursar"},
    "action.wager": {"title": "Bet", "effects": [{"tracker": "points", "add": "1"}]},
    "script.shop": "def wages():\n    pass\n",
    "victory.when": "points >= 100",
}


def written(stored, *rows):
    """Gives the rows, having checked that the game could have all of their settings."""
    write_all(Settings([key, value, "1"] for key, value in stored.items()), list(rows))
    if any(row.first_error for row in rows):
        return rows
    after = dict(stored)
    for row in rows:
        assert not after.keys() & row.settings.keys()
        after |= SettingsField().run_validation(row.settings)
    assert list(faults(Settings([key, value, "1"] for key, value in after.items()))) == []
    return rows


def choices_of(name, stored):
    """The recipe with each choice of each of its menus made in turn, and with a row more in each of its lists."""
    (first,) = written(stored, RecipeRow.new(RECIPES[name]))
    for part in first.sheet.in_use.values():
        if part.kind == "rows":
            first.add_or_remove(part.path, "")
    (longer,) = written(stored, RecipeRow.new(RECIPES[name], first.answers))
    for part in longer.sheet.every_part:
        values = ["", "on"] if part.kind == "tick" else [value for value, _, _ in part.control.choices]
        for value in values:
            yield longer.answers | {part.path: value}


@pytest.mark.parametrize("stored", [{}, CROWDED], ids=["empty", "crowded"])
def test_every_recipe_works_as_it_comes_and_a_second_time(stored):
    for recipe in RECIPES.values():
        rows = written(stored, RecipeRow.new(recipe), RecipeRow.new(recipe))
        assert [row.first_error for row in rows] == ["", ""], recipe.name


def test_all_the_recipes_work_together():
    rows = written({}, *(RecipeRow.new(recipe) for recipe in RECIPES.values()))
    assert {row.recipe.name: row.first_error for row in rows if row.first_error} == {}


@pytest.mark.slow
@pytest.mark.parametrize("stored", [{}, CROWDED], ids=["empty", "crowded"])
@pytest.mark.parametrize("name", RECIPES)
def test_every_choice_in_a_menu_writes_a_script_that_works(name, stored):
    for answers in choices_of(name, stored):
        (row,) = written(stored, RecipeRow.new(RECIPES[name], answers))
        # A choice can take away what a later blank had chosen, or repeat it.
        assert re.search("^$|Choose again|already", row.first_error)
        assert row.first_error or "undeclared" not in str(row.settings)


@pytest.mark.parametrize("typed", AWKWARD)
def test_awkward_words_in_every_blank_stay_words(typed):
    shown = " ".join(typed.split())
    for recipe in RECIPES.values():
        (usual,) = written({}, RecipeRow.new(recipe))
        paths = [path for path, part in usual.sheet.in_use.items() if part.kind == "text"]
        paths = [path for path in paths if path not in ("at", "words")]
        answers = {path: typed + "x" * count for count, path in enumerate(paths)}
        (row,) = written({}, RecipeRow.new(recipe, answers))
        assert row.first_error == "", recipe.name
        assert calls_in(row) == calls_in(usual), recipe.name
        if paths and paths[0] != "button":
            assert shown.lower() in unescape(MARKDOWN.render(row.rule.text)).lower(), recipe.name


def calls_in(row):
    scripts = [value for key, value in row.settings.items() if key.startswith("script.")]
    return sum(isinstance(node, ast.Call) for script in scripts for node in ast.walk(ast.parse(script)))


@given(TYPED)
def test_a_players_words_come_out_of_a_script_as_they_went_in(typed):
    assert ast.literal_eval(code('"$typed"', typed=typed)) == typed
    first, name = ast.parse(code('f".$typed{$who}"', typed=typed, who=Code("me")), mode="eval").body.values
    assert (first.value, name.value.id) == (f".{typed}", "me")


def test_a_players_words_cannot_stand_outside_quotation_marks():
    with pytest.raises(TypeError):
        code("say($typed)", typed="win(me)")


@given(st.text("ab1 .)#>+-=*_`~[]()<>|&;\\!"))
def test_a_players_words_are_no_markup_in_the_rule(typed):
    words = " ".join(f"{typed} costs 1.".split())
    rule = NewRule("", Settings(()), {})
    rule.lists([words])
    html = MARKDOWN.render(rule.text)
    assert unescape(html) == f"<ul>\n<li>{words}</li>\n</ul>\n"
    assert html.count("<") == 4
