"""In the files of `cases`, each script follows `=== its name`, and what is expected of it follows `---`."""

import re
from pathlib import Path

import pytest

from games.inventions.recipes.script_trial import Trial
from games.scripts.programs import script_in_words
from tests.language.farm import FARM, mistakes_in, settings_with
from tests.table import Table


def cases(file):
    text = (Path(__file__).parent / "cases" / file).read_text()
    found = re.findall(r"(?ms)^=== (.*?)\n(.*?)^---\n(.*?)(?=^=== |\Z)", text)
    assert len(found) == text.count("\n---\n")
    return [pytest.param(script, expected.strip(), id=name) for name, script, expected in found]


def told(script):
    return "\n".join(f"{each.line}: {each.message}" for each in mistakes_in(script))


def read_back(script):
    assert not mistakes_in(script)
    return script_in_words(script, settings_with(script))


def tried(script):
    assert not mistakes_in(script)
    game = Table("blank", FARM).join("ada", "bob").game
    result = Trial(game, settings_with(script), "it", game.members.get(name="ada")).run({})
    return f"Refused: {result.refusal}" if result.refusal else "\n".join(result.changes)


@pytest.mark.parametrize(("script", "expected"), cases("mistakes.txt"))
def test_a_mistake_is_told_with_its_line(script, expected):
    assert told(script) == expected


@pytest.mark.parametrize(("script", "expected"), cases("read_backs.txt"))
def test_a_script_is_read_back(script, expected):
    assert read_back(script) == expected


@pytest.mark.parametrize(("script", "expected"), cases("runs.txt"))
def test_a_script_runs(db, script, expected):
    assert tried(script) == expected
