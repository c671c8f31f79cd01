"""What a release's scripts mean: games of the cookbook's rules, each as its settings, its moves and how it came out.

Run as a program, it plays `tests/mechanics`, and writes those games' settings and moves to the file that it is given.
"""

import json
import sys
from pathlib import Path
from unittest import mock

import pytest

MECHANICS = Path(__file__).parents[1] / "mechanics"
LISTS = ("scores/", "game-values/", "things/", "motions/", "offices/")


def outcome_of(game):
    """With one seed, so that every draw falls the same way in every release."""
    from games.engine.errors import DoorError
    from tests.table import Table

    with mock.patch("secrets.token_hex", lambda length: "5e" * length):
        table = Table("blank", game["settings"], slug=game["slug"])
    refusals = []
    for name, action, data in game["moves"]:
        try:
            table[name].does(action, **data)
            refusals.append(None)
        except DoorError as error:
            refusals.append(error.code)
    return {
        "refusals": refusals,
        "winners": [win.member.name for win in table.game.wins.all()],
        "secrets": {each.name: table[each.name].reads("things/") for each in table.game.members.current()},
        **{path: table.read(path) for path in LISTS},
    }


class Recorder:
    """A plug-in for pytest."""

    def __init__(self):
        self.games = []

    @pytest.fixture(autouse=True)
    def record(self, monkeypatch):
        from tests.table import Player, Table

        found, does = Table.__init__, Player.does

        def record_founding(table, preset, settings, *, practice=True):
            found(table, preset, settings, practice=practice)
            table.moves = []
            # Only a practice game has a clock that its moves set.
            if practice:
                self.games.append({"slug": f"scripted-{len(self.games)}", "settings": settings, "moves": table.moves})

        def record_move(player, action, /, **data):
            player.table.moves.append([player.name, action, data])
            return does(player, action, **data)

        monkeypatch.setattr(Table, "__init__", record_founding)
        monkeypatch.setattr(Player, "does", record_move)


if __name__ == "__main__":
    recorder = Recorder()
    if failure := pytest.main(["-q", str(MECHANICS)], plugins=[recorder]):
        sys.exit(failure)
    Path(sys.argv[1]).write_text(json.dumps(recorder.games))
