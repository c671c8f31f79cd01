import pytest

from games.archive.exports.exporter import as_file, export
from games.archive.exports.verification import verify
from games.engine import limits
from tests.notices.club import notices, told
from tests.table import Table


@pytest.fixture
def club(db):
    return Table("blank", practice=False).join("ada", "bob", "cy")


def said(table, *versions):
    """Ada says the first, and edits it into each of the others. Gives the post's number."""
    table.ada.does("say", text=versions[0])
    number = table.game.last_post
    for text in versions[1:]:
        table.ada.does("edit-post", post=number, text=text)
    return number


def found(table, word):
    return [hit["number"] for hit in table.read(f"search/?q={word}")["results"]]


def test_pages_show_the_latest_words_once_and_the_history_has_them_all(club):
    number = said(club, "See you on Mundy.", "See you on Munday.", "See you on Monday.")
    page = club.bob.sees()
    assert [page.count(word) for word in ("Mundy", "Munday", "Monday.")] == [0, 0, 1]
    post, edit = club.read(f"posts/{number}/"), club.read(f"posts/{number + 2}/")
    assert (post["text"], post["edited_by"], edit["edits"]) == ("See you on Mundy.", number + 2, number)
    history = club.bob.sees(f"posts/{number}/history/")
    assert "<del>Munday</del><ins>Monday</ins>" in history.replace(".<", "<")
    assert "See you on Mundy." in history
    assert "Mundy" not in club.bob.sees("feed.atom")
    assert verify(export(club.game, secrets=False)).last_hash == club.game.last_hash


def test_a_search_finds_only_the_words_that_stand(club):
    number = said(club, "A herron.", "A heronn.", "A heron.")
    assert [found(club, word) for word in ("herron", "heronn", "heron")] == [[], [], [str(number)]]


def test_talk_can_be_edited_for_a_day_from_its_posting(hats):
    number = said(hats, "One")
    hats.wait(days=1, seconds=-1)
    assert ">Edit</a>" in hats.ada.sees()
    assert ">Edit</a>" not in hats.bob.sees()
    hats.ada.does("edit-post", post=number, text="Two")
    edit = hats.game.last_post
    hats.wait(seconds=1)
    assert {hats.ada.is_refused("edit-post", post=each, text="Three").code for each in (number, edit)} == {"too_late"}
    assert ">Edit</a>" not in hats.ada.sees()


def test_what_cannot_be_edited(club, monkeypatch):
    monkeypatch.setattr(limits, "POST_EDITS", 2)
    number = said(club, "One", "Two")
    assert club.bob.is_refused("edit-post", post=number, text="Mine").code == "not_the_author"
    assert club.ada.is_refused("edit-post", post=number, text="Two").code == "no_change"
    assert "no post 999" in club.ada.errs("edit-post", post=999, text="What")["post"]
    club.ada.does("edit-post", post=number, text="One")
    assert club.ada.is_refused("edit-post", post=number, text="Four").code == "too_many_edits"
    club.ada.does("vote", proposal=club.ada.proposes(), choice="yes", comment="Aye")
    assert club.ada.is_refused("edit-post", post=club.game.last_post, text="Nay").code == "not_talk"


def test_no_move_is_read_from_an_edit_and_a_typed_move_is_not_edited(table):
    table.amend({"scrabble.enabled": True})
    table.keeper.does("scrabble-deal", member="ada", tiles="CATS", reason="A start")
    number = said(table, "Soon", "**CAT** H8")
    assert table.game.posts.latest("number").headline == f"edited post {number}"
    typed = said(table, "**CAT** H8")
    assert table.ada.is_refused("edit-post", post=typed, text="**CATS** H8").code == "not_talk"


def test_hiding_a_post_hides_its_edits_and_showing_it_spares_one_that_was_hidden_by_itself(club):
    number = said(club, "Alpha", "Bravo", "Charlie")
    club.keeper.does("hide", post=number + 2, reason="Rude")
    assert ("Bravo" in club.bob.sees(), found(club, "Bravo"), found(club, "Charlie")) == (True, [str(number)], [])
    club.keeper.does("hide", post=number, reason="All rude")
    texts = [club.bob.sees(path) for path in ("", f"posts/{number}/history/", f"posts/{number}/edit/", "feed.atom")]
    texts += [club.ada.sees(f"posts/{number}/edit/"), str(club.read("posts/")), as_file(club.game, secrets=False)]
    assert not [word for word in ("Alpha", "Bravo", "Charlie") for text in texts if word in text]
    assert verify(export(club.game, secrets=False)).withheld == 3
    assert club.keeper.is_refused("unhide", post=number + 1, reason="Oops").code == "hidden"
    assert club.ada.is_refused("edit-post", post=number, text="Delta").code == "hidden"
    club.keeper.does("unhide", post=number, reason="Not so rude")
    history = club.bob.sees(f"posts/{number}/history/")
    assert ("Bravo" in club.bob.sees(), "Charlie" in history) == (True, False)


def test_an_edit_tells_only_those_whom_it_newly_mentions(club):
    club.cy.does("say", text="Well?")
    club.ada.does("say", text="@bob, helo", reply_to=club.game.last_post)
    number = club.game.last_post
    club.ada.does("edit-post", post=number, text="@bob and @cy and @keeper, hello")
    assert (told(club.bob), told(club.keeper)) == (["ada mentioned you"], ["ada mentioned you"])
    assert told(club.cy) == [f"ada replied to your post {number - 1}"]
    assert "hello" in str(notices(club.bob))
    club.keeper.does("hide", post=number, reason="Noise")
    assert told(club.bob) == told(club.keeper) == []


def test_the_page_opens_with_the_words_that_stand_and_keeps_a_refused_draft(hats):
    number = said(hats, "One", "Two")
    address = hats.url(f"posts/{number}/edit/")
    assert "Two</textarea>" in hats.ada.client.get(address).text
    assert "Only its author" in hats.bob.client.get(address).text
    assert hats.ada.client.post(address, {"text": "Three"}).url == hats.url(f"posts/{number}/")
    hats.wait(days=1)
    refused = hats.ada.client.post(address, {"text": "Four"})
    assert (refused.status_code, "Four</textarea>" in refused.text) == (409, True)
