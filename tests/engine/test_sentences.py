"""The clerk's sentences end once, and name no field."""

import pytest

from games.engine.text.words import one_stop
from tests.changes import amend, enact
from tests.table import Table


@pytest.mark.parametrize(
    ("joined", "read"),
    [
        ("It goes to Ada Jr.. See rule 4.", "It goes to Ada Jr. See rule 4."),
        ("Ada joined aPTo!.", "Ada joined aPTo!"),
        ("It is called Why?.", "It is called Why?"),
        ("It is called Wait....", "It is called Wait..."),
        ('It reads "Wear a hat.".', 'It reads "Wear a hat."'),
        ("Wait... for 1..3 and ../up.", "Wait... for 1..3 and ../up."),
    ],
)
def test_only_a_second_ending_is_dropped(joined, read):
    assert one_stop(joined) == read


def test_a_refusal_that_ends_on_a_name_has_one_stop(table):
    assert table.keeper.errs("ban", member="Bob Jr.", reason="Spam.") == {
        "member": "This game has no player called Bob Jr."
    }


def test_a_typed_move_is_refused_without_its_fields_name(table):
    detail = table.ada.is_refused("say", text="**QUEER** Z99").detail
    assert detail.startswith("That reads as a move, which cannot be made. A square is")


def test_a_setting_that_is_told_in_sentences_ends_a_note_once(db):
    table = Table("blank", {"tracker.coins": {"start": 1}})
    table.keeper.does("correct-rules", changes=[amend("1", settings={"tracker.coins": {"start": 2}})], reason="More.")
    assert "below zero, now Each member has a whole number, starting as 2, and it can go below zero." in table.said()
    assert ".." not in table.said()


def test_a_correction_that_quotes_a_whole_sentence_ends_once(db):
    table = Table("blank")
    table.keeper.does("correct-rules", changes=[enact("60")], reason="More.")
    assert 'Its words: was nothing, now "A rule."' in table.said().splitlines()


def test_the_clerks_news_ends_once_on_a_name_with_its_own_stop(db):
    table = Table("classic").join("Ada Jr.", "bob")
    table.vote(table["Ada Jr."].proposes(), yes=["Ada Jr.", "bob"])
    assert "= 10 points to Ada Jr.\n" in table.said(2)
