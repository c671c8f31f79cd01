"""The place of a visit is hidden with its turn's post, and the visitor can still be made late."""

from tests.hiding.readers import download, hide, unhide
from tests.mornington.board import correct, started


def test_the_place_leaves_the_game_state_with_its_post(db):
    table = started()
    correct(table, players={"ada": {"tokens": {"bronze": 6}}})
    table.ada.does("mornington-move", text="Pass [Visiting Rudewords]")
    post = table.game.last_post
    hide(table, post)
    shown = [table.bob.sees("mornington/"), table.read("mornington/"), download(table)]
    assert "Rudewords" not in str(shown)
    unhide(table, post)
    assert table.read("mornington/")["players"]["ada"]["visiting"] == "Rudewords"
    hide(table, post)
    table.bob.does("mornington-move", text="Pass [Late Arrival from Hidden by a keeper]")
    assert table.read("mornington/")["players"]["ada"]["delayed"]
