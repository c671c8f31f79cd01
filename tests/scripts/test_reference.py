"""docs/scripts.md names all that the language has, and each piece of script that it quotes is checked and run."""

import re
from pathlib import Path

import pytest

from games.engine.settings.definitions import Settings
from games.inventions.recipes.script_trial import Trial
from games.language import periods, vocabulary
from games.scripts.programs import program_of
from tests.language.farm import FARM
from tests.table import Table

PAGE = (Path(__file__).parents[2] / "docs" / "scripts.md").read_text()
QUOTED = re.findall("`([^`]+)`", re.sub("(?s)```.*?```", "", PAGE))
SETTINGS = FARM | {"office.treasurer": {"title": "Treasurer"}, "proposals.schedule": "turns"}
SCENE = """
def go(player: Member):
    player.coins += 1

def ripen(crop: Crop):
    crop.ripe = True

def it(me):
    items = [1, 2, 3]
    prices = {"rye": 3}
    text = "a line"
    crop = Crop(owner=me)
    card = Card(owner=me)
    proposal = Proposal.first()
"""
ACTION_OPTIONS = ("who", "every", "per", "times", "group")
MOTION_OPTIONS = ("among", "within", "otherwise", "support", "objections", "majority")
HEADS = {"action": "me", "when": "member", "every": "", 'before("action': "me, name", "before": "me, proposal"}


def as_a_script(quoted):
    """None for what is only a name, a sign, a route or a setting."""
    option = quoted.partition("=")[0]
    if quoted.startswith("@") and "(" in quoted:
        parameters = next(taken for start, taken in HEADS.items() if quoted.startswith(f"@{start}"))
        return f"{SCENE}\n{quoted}\ndef other({parameters}):\n    pass"
    if option in ACTION_OPTIONS and option != quoted:
        often = "" if option in ("every", "per") else ', per="day"'
        return f'{SCENE}\n@action("Go", {quoted}{often})\ndef other(me):\n    pass'
    if option in MOTION_OPTIONS and option != quoted:
        return f'{SCENE}    ask("Shall we?", go, me, {quoted})'
    if re.match(r"(list|dict)\[|(one|some)_of\(", quoted):
        return f"{SCENE}\ndef other(me, chosen: {quoted.replace('items', 'members')}):\n    pass"
    if re.match(r"""[\w"{(\[]""", quoted) and re.search(r"""[(\[]|\w\.\w|^\{|^f"| if """, quoted):
        is_a_name = quoted in ("game.time_zone", "script.<name>") or quoted.startswith(("GET", "POST"))
        return None if is_a_name else f"{SCENE}    result = [{quoted}]"
    return None


@pytest.fixture
def table(db):
    return Table("blank", SETTINGS).join("ada", "bob")


@pytest.mark.slow
def test_each_piece_of_script_passes_the_check_and_runs(table):
    table.keeper.does("correct-rules", changes=[{"kind": "enact", "title": "A", "text": "B"}], reason="A second.")
    table.ada.proposes()
    game = table.game
    ada = game.members.get(name="ada")
    scripts = {quoted: script for quoted in QUOTED if (script := as_a_script(quoted))}
    assert len(scripts) > 100
    for quoted, script in scripts.items():
        settings = Settings([*game.settings.rows, ["script.it", script, "2"]])
        assert not program_of(settings).mistakes, quoted
        assert Trial(game, settings, "it", ada).run({}).refusal is None, quoted


def test_it_names_every_function_method_field_event_and_type(table):
    known = program_of(table.game.settings).vocabulary
    declared = {key.partition(".")[2] for key in FARM} | {"ripe", "sort", "rank"}
    fields = {name for of_a_type in known.fields.values() for name in of_a_type} - declared - {"members"}
    dotted = [*fields, *vocabulary.TIME_FIELDS, *vocabulary.ANY_METHOD, *vocabulary.LIST_METHODS, *vocabulary.FINDERS]
    wanted = [f".{name}" for name in dotted]
    wanted += [f"{name}(" for name in (*known.signatures, *vocabulary.IRREGULAR)]
    wanted += [f"`{event}`" for event in known.events if not event.endswith(" changed")]
    wanted += [f'@before("{action}")' for action in known.actions]
    wanted += [f"`{name}`" for name in vocabulary.INPUT_TYPES]
    wanted += [f'"{period}"' for period in periods.PERIODS]
    assert [each for each in wanted if each not in PAGE] == []
