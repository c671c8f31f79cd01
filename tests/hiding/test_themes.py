"""A round's theme goes with the post that gave it, and comes back with it."""

from tests.hiding.readers import hide, unhide


def test_only_the_latest_post_speaks_for_the_theme(table):
    table.judy.does("set-theme", theme="Owls")
    first = table.game.last_post
    hide(table, first)
    assert table.round()["theme"] == ""
    unhide(table, first)
    assert table.round()["theme"] == "Owls"
    table.judy.does("set-theme", theme="Larks")
    hide(table, first)
    unhide(table, first)
    assert table.round()["theme"] == "Larks"
