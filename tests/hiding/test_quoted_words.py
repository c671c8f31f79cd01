"""Words that a player gives to a tracker or a poll are kept in their post alone, whatever is done with them later."""

import json

import pytest

from games.archive.exports.exporter import as_file
from games.archive.exports.verification import InvalidExport, checksum, verify
from games.engine.actions.door import Caller
from games.presets.practice_copies import copy_for_practice
from tests.hiding.readers import download, hide, imported, places_with, unhide
from tests.inventions.house import doing, has, house
from tests.table import Table, day

HERALD = {
    "tracker.motto": {"type": "text"},
    "tracker.mood": {"type": "choice", "choices": ["calm", "cross"]},
    "tracker.bag": {"type": "list", "start": ["rope"], "transferable": True, "forfeited": True},
    "office.herald": {"title": "Herald", "trackers": ["motto", "bag", "mood"]},
}


@pytest.fixture
def table(db):
    table = house(HERALD | doing({"tracker": "bag", "take": "lamp"}))
    table.keeper.does("set-office-holder", office="herald", member="ada", reason="To begin")
    return table


def herald_sets(table, tracker, value):
    table.ada.does("adjust-as-officer", office="herald", tracker=tracker, member="bob", value=value, reason="Asked")
    return table.game.last_post


def is_gone(word, table):
    file = download(table)
    return places_with(word, table) == [] and word.encode() not in file


@pytest.mark.slow
def test_an_officers_words_show_until_their_post_is_hidden(table):
    post = herald_sets(table, "motto", "Rudewords")
    assert table.said().endswith("It is now: **Rudewords**\n\nAsked\nIt was nothing.")
    everywhere = places_with("Rudewords", table)
    assert {"page ", "page scores/", "page ledger.csv", "route ledger/", "feed", "search"} <= set(everywhere)
    hide(table, post)
    assert is_gone("Rudewords", table)
    assert has(table, "bob", "motto") == "(hidden)"
    unhide(table, post)
    assert places_with("Rudewords", table) == everywhere


@pytest.mark.slow
def test_what_replaces_them_does_not_repeat_them(table):
    first = herald_sets(table, "motto", "Rudewords")
    second = herald_sets(table, "motto", "Rudewords again")
    assert f"It was the words of post {first}." in table.said()
    table.keeper.does("set-tracker", tracker="motto", member="bob", value="Onward", rule="2", reason="Tidying")
    assert f"Motto: was the words of post {second}, now Onward." in table.said()
    hide(table, first)
    hide(table, second)
    assert is_gone("Rudewords", table)
    assert [entry["value"] for entry in table.read("ledger/?member=bob&tracker=motto")["results"]][-3:] == [
        "(hidden)",
        "(hidden)",
        "Onward",
    ]


@pytest.mark.slow
def test_only_the_items_that_a_post_added_are_hidden_wherever_they_go(table):
    post = herald_sets(table, "bag", "rope, Rudewords, lamp")
    table.bob.does("transfer", tracker="bag", to="ada", item="rudewords")
    assert table.said() == f"gave ada an item of bag: the words of post {post}"
    assert has(table, "ada", "bag") == ["rope", "Rudewords"]
    hide(table, post)
    assert (has(table, "ada", "bag"), has(table, "bob", "bag")) == (["rope", "(hidden)"], ["rope", "(hidden)"])
    herald_sets(table, "bag", "(hidden), map")
    table.bob.does("perform", name="go")
    table.ada.does("transfer", tracker="bag", to="bob", item="(hidden)")
    assert has(table, "bob", "bag") == ["map", "(hidden)"]
    table.bob.does("resign")
    assert is_gone("udewords", table)


def test_the_same_value_again_makes_no_entry_and_a_choice_is_the_rules_own_word(table):
    herald_sets(table, "motto", "Onward")
    assert not table.game.entries.filter(post=herald_sets(table, "motto", "Onward")).exists()
    hide(table, herald_sets(table, "mood", "cross"))
    assert has(table, "bob", "mood") == "cross"


@pytest.mark.slow
def test_exports_and_copies_play_on_with_the_words_or_without(table):
    shown = herald_sets(table, "bag", "lamp")
    post = herald_sets(table, "motto", "Rudewords")
    hide(table, post)
    copy = Table.of(copy_for_practice(table.game, Caller(table.owner), {}).slug)
    for other in (imported(download(table)), copy):
        assert (has(other, "bob", "motto"), has(other, "bob", "bag")) == ("(hidden)", ["lamp"])
        assert "Rudewords" not in as_file(other.game, secrets=True)
        verify(json.loads(download(other)))
        hide(other, shown)
        assert has(other, "bob", "bag") == ["(hidden)"]
    whole = imported(as_file(table.game, secrets=True).encode(), "whole")
    unhide(whole, post)
    assert has(whole, "bob", "motto") == "Rudewords"


def test_a_quote_cannot_be_pointed_at_other_words(table):
    first = herald_sets(table, "motto", "Onward")
    herald_sets(table, "motto", "Upward")
    export = json.loads(download(table))
    ledger = export["sections"]["ledger"]
    for row in (*ledger["holdings"], *ledger["entries"]):
        if isinstance(row["words"], dict):
            row["words"]["post"] = first
    with pytest.raises(InvalidExport, match="ledger entries"):
        verify(export | {"checksum": checksum(export)})


@pytest.mark.parametrize("secret", [False, True])
def test_a_hidden_polls_options_are_in_no_vote(table, secret):
    closes = day(1).isoformat()
    table.ada.does("open-poll", title="Which?", options=["Tea", "Rudewords"], closes_at=closes, secret=secret)
    post = table.game.last_post
    table.bob.does("vote-in-poll", poll=1, option="Rudewords")
    table.ada.does("vote-in-poll", poll=1, option="option 2")
    table.wait(days=1)
    assert table.read("polls/1/")["voters"] == {"Tea": [], "Rudewords": ["bob", "ada"]}
    assert "ption 2" in table.bob.sees(f"posts/{post + 1}/record/")
    hide(table, post)
    assert is_gone("Rudewords", table)


def test_a_name_that_the_game_no_longer_has_can_be_hidden(table):
    table.keeper.does("describe-game", name="Rudewords")
    post = table.game.last_post
    assert "Its name is now **Rudewords**." in table.said()
    table.keeper.does("describe-game", name="A club")
    hide(table, post)
    assert is_gone("Rudewords", table)
