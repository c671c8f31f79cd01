"""Plays the sub-game of docs/sub-games.md. It is run in a process that has the app installed."""

import json

from games.archive.exports.exporter import export
from games.archive.exports.verification import parsed
from games.presets.imports import import_for_accounts
from tests.table import Table


def test_the_bell_is_played_shown_exported_and_stopped(db, client):
    table = Table("belfry").join("ada", "bob")
    assert "After one day of silence" in table.read("rules/1/")["text"]
    table.keeper.does("load-dice", rolls=[4, 2])
    assert table.ada.does("bell-ring") == {"loudness": 4}
    assert table.ada.is_refused("bell-ring").rule == "1"
    assert "Ring the bell" in table.bob.sees()
    assert table.bob.client.post(table.url("actions/bell-ring/")).status_code == 302
    assert "bob rang 2." in table.ada.sees("bell/")
    assert "/api/v1/games/{slug}/actions/bell-ring/" in client.get("/api/v1/schema/").json()["paths"]

    import_for_accounts(parsed(json.dumps(export(table.game, secrets=True)).encode()), "moved")
    moved = Table.of("moved")
    assert moved.read("bell/")["results"] == [{"member": "ada", "loudness": 4}, {"member": "bob", "loudness": 2}]
    moved.wait(days=1)
    assert moved.said() == "The bell is silent, and bob wins it."

    table.amend({"bell.silence": None})
    assert table.ada.is_refused("bell-ring").code == "not_in_force"
    assert table.read("deadlines/")["results"] == []
