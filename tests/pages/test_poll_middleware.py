import re
from html import unescape

import pytest

from games.pages.poll_middleware import watch_key


def poll_on(page):
    return unescape(re.search(r'hx-get="([^"]*watch=[^"]+)"', page)[1])


@pytest.mark.parametrize("page", ["", "rounds/0/", "scrabble/"])
def test_a_poll_takes_one_query_until_there_is_a_post(table, page, django_assert_num_queries):
    poll, client = poll_on(table.bob.sees(page)), table.bob.client
    with django_assert_num_queries(1):
        assert client.get(poll).status_code == 204
    table.ada.posts("Name a bird.")
    fresh = client.get(poll)
    assert fresh.status_code == 200
    assert client.get(poll_on(fresh.text)).status_code == 204


def test_a_poll_settles_a_deadline_that_has_passed(table):
    table.ada.posts("Name a bird.")
    poll, client = poll_on(table.bob.sees()), table.bob.client
    table.wait(days=3)
    assert "valid" in client.get(poll).text


def test_a_key_cannot_be_altered_to_ask_about_another_post_or_game(table):
    key, last = watch_key(table.game), table.game.last_post
    older = watch_key(table.game, last - 1).replace(f"-{last - 1}.", f"-{last}.")
    answers = [table.stranger.client.get("/nowhere/", {"watch": each}) for each in (key, older, "1-1", "", "é")]
    assert [answer.status_code for answer in answers] == [204, 404, 404, 404, 404]


def test_a_form_that_is_sent_to_a_polls_address_is_not_taken_for_one(table):
    sent = table.ada.client.post(table.url(f"?watch={watch_key(table.game)}"), {"text": "Still here."})
    assert (sent.status_code, table.game.posts.latest("number").text) == (302, "Still here.")
