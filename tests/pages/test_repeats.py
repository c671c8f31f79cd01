"""A form that is sent twice with one key, as it is without scripts."""

from datetime import timedelta

import pytest

from tests.filling import Form
from tests.table import Table, day

ROLL = {"dice": "2d6", "reason": "Who pays."}


@pytest.fixture
def table(db, time_machine):
    time_machine.move_to(day(0), tick=False)
    return Table("blank").join("ada")


def sent_again(table, first_key):
    return Form(table.ada.client, table.url("actions/roll/")).press(key=first_key, **ROLL)


def rolls(table):
    return table.game.posts.filter(action="roll").count()


def test_a_double_click_acts_once_and_says_nothing_of_it(table):
    forms = [sent_again(table, "one") for _ in range(2)]
    assert ([form.status for form in forms], rolls(table)) == ([200, 200], 1)


def test_a_page_that_back_brings_up_later_is_handed_back_with_a_new_key(table, time_machine):
    sent_again(table, "one")
    time_machine.shift(timedelta(seconds=11))
    form = sent_again(table, "one")
    assert (form.status, rolls(table)) == (409, 1)
    assert "You sent this before" in form.page
    form.press()
    assert rolls(table) == 2


def test_it_is_no_double_click_once_something_else_has_been_sent(table):
    assert [sent_again(table, key).status for key in ("one", "two", "one")] == [200, 200, 409]
