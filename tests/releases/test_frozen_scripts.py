"""A script that a game voted in under one release does the same under every later one."""

import pytest

from tests.language.test_cases import tried
from tests.releases.comparing import losses
from tests.releases.scripted_games import outcome_of
from tests.releases.test_promises import RELEASES, read

# Release 0.1.0 had no scripts. `test_old_language.py` holds its formulas.
LANGUAGES = {each.name: read(each, "language") for each in RELEASES if each.name != "0.1.0"}

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def each_of(part, named_by):
    return [
        pytest.param(case, id=f"{release} {case[named_by]}")
        for release, language in LANGUAGES.items()
        for case in language[part]
    ]


@pytest.mark.parametrize("run", each_of("runs", "name"))
def test_a_script_gives_what_it_gave(run):
    assert tried(run["script"]) == run["result"]


@pytest.mark.parametrize("game", each_of("games", "slug"))
def test_a_game_of_scripts_comes_out_as_it_did(game):
    assert list(losses(game["outcome"], outcome_of(game))) == []
