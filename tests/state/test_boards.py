"""Where a board opens, which boards there are, and what fits on a square."""

import re

import pytest

from games.state.pages.squares import icon_of
from tests.state.island import Island
from tests.table import Table

PLACES = {"tracker.x": {"open": True}, "tracker.y": {}}


def board_with(field):
    return {"kind.plot": {"open": True, "fields": [{"name": "x"}, {"name": "y"}, {"name": "board"} | field]}}


def boards(page):
    """Each one's name, with a star for the one that is shown."""
    found = re.findall(r'<a data-view href="[^"]+" (aria-current="true")?>([^<]+)', page)
    return [name + "*" * bool(is_shown) for is_shown, name in found]


def test_a_large_board_opens_on_its_things(island):
    island.plot(name="Corner", x=2, y=38)
    island.plot(name="Other corner", x=39, y=1)
    assert 'aria-label="2, 38: ada&#x27;s Corner"' in island.bob.sees("kinds/plot/board/")


def test_every_choice_has_a_board_before_anything_is_on_it(db):
    island = Island(board_with({"type": "choice", "choices": ["sky", "land", "sea"]}))
    island.plot(board="sea")
    assert boards(island.ada.sees("state/")) == ["sky", "land", "sea*"]
    assert "new/?x=0&amp;y=0&amp;board=land" in island.ada.sees("state/?plot.board=land")


def test_a_member_sees_the_board_that_they_stand_on_even_if_it_is_empty(db):
    island = Island(board_with({}) | PLACES | {"tracker.board": {"open": True}})
    island.plot()
    island.update("board", value=10)
    assert boards(page := island.ada.sees("state/")) == ["Board 0", "Board 10*"]
    assert 'aria-label="0, 0: ada"' in page
    assert boards(island.bob.sees("state/")) == ["Board 0*", "Board 10"]


def test_boards_by_a_switch_are_named_in_words(db):
    island = Island(board_with({"type": "switch", "title": "Below"}))
    island.plot(board=True)
    island.plot(board=False)
    assert boards(island.ada.sees("state/")) == ["Below: no*", "Below: yes"]


def test_on_a_crowded_square_the_reader_is_on_top_and_the_rest_are_counted(db):
    island = Island(PLACES).join("dee", "eve")
    pieces = re.findall(r'<g class="piece.*>([^<]+)</text>', island.eve.sees("kinds/plot/board/"))
    assert pieces == ["+3", "A", "E"]


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("🌲🌲🌲", "🌲"),
        ("👩🏽\u200d🔧 at work", "👩🏽\u200d🔧"),
        ("🇫🇷🇩🇪", "🇫🇷"),
        ("1\ufe0f\u20e32", "1\ufe0f\u20e3"),
        ("Дерево", "Дер"),
        ("Castle", "Cas"),
        ("######", "###"),
        ("", ""),
    ],
)
def test_an_icon_is_cut_to_fit_its_square(typed, drawn):
    assert icon_of(typed) == drawn


def test_a_square_is_marked_until_the_discussions_of_its_things_are_read(island):
    under, over = island.plot(name="Under", x=2, y=2), island.plot(name="Over", x=2, y=2)
    island.plot(name="Quiet", x=3, y=2)
    earlier = island.game.last_post
    for number in (under, under, over):
        island.ada.does("say", text="Whose is it?", about=f"thing {number}")
    reader = island.keeper

    def marks(query=""):
        page = reader.sees(f"kinds/plot/board/{query}")
        found = re.findall(r'aria-label="(\d+, \d+): [^"]*with (\d+) new comment', page)
        assert page.count('<circle class="unread"') == len(found)
        return found

    assert marks() == [("2, 2", "3")]
    assert marks(f"?as_of={earlier}") == []
    assert "2 new" in reader.client.get(island.url(f"things/{under}/"), headers={"For-Panel": "yes"}).text
    reader.sees(f"things/{under}/")
    assert marks() == [("2, 2", "1")]
    reader.sees(f"things/{over}/")
    assert marks() == []


def test_a_board_of_few_squares_is_drawn_small(db):
    page = Table("blank", {"kind.plot": {"fields": [{"name": "x"}, {"name": "y"}]}}).join("ada").ada.sees("state/")
    assert int(re.search(r'<svg viewBox="[^"]+" width="(\d+)"', page)[1]) < 300
