import pytest

from games.engine.time import clock
from games.pages.poll_middleware import NO_KEY, REFRESHES, watch_key
from tests.polling import poll
from tests.table import Table


@pytest.mark.parametrize(
    "path", ["", "rounds/0/", "scrabble/", "rules/", "/panel/", "/panel/games/member/", "/inbox/", "/"]
)
def test_a_poll_takes_one_query_until_there_is_a_post(table, path, django_assert_num_queries):
    address, client = path if path.startswith("/") else table.url(path), table.keeper.client
    shown = client.get(address).text
    with django_assert_num_queries(1):
        assert poll(client, address, shown).status_code == 204
    table.ada.posts("Name a bird.")
    fresh = poll(client, address, shown)
    assert fresh.status_code == 200
    assert poll(client, address, fresh.text).status_code == 204


def test_a_poll_settles_a_deadline_that_has_passed(table):
    table.ada.posts("Name a bird.")
    shown = table.bob.sees()
    table.wait(days=3)
    assert "is-valid" not in shown
    assert "is-valid" in poll(table.bob.client, table.url(), shown).text


def test_the_panel_follows_each_of_an_accounts_games_and_no_other(db):
    _, other, unknown = Table(practice=False).join("ada"), Table(practice=False).join("ada"), Table(practice=False)
    client = other.ada.client
    shown = client.get("/panel/").text
    unknown.keeper.does("say", text="Elsewhere.")
    assert poll(client, "/panel/", shown).status_code == 204
    other.keeper.does("say", text="Here.")
    assert poll(client, "/panel/", shown).status_code == 200


def test_a_poll_leaves_a_message_for_the_page_that_it_is_meant_for(table):
    client = table.ada.client
    shown = client.get(table.url("rules/")).text
    client.post(table.url("actions/say/"), {"text": "Hello.", "next": table.url("members/")})
    assert "ada posted." not in poll(client, table.url("rules/"), shown).text
    assert "ada posted." in client.get(table.url("members/")).text


def test_a_key_cannot_be_altered_to_ask_about_another_post_or_game(table):
    key, last = watch_key(table.game), table.game.last_post
    older = watch_key(table.game, last - 1).replace(f"-{last - 1}.", f"-{last}.")
    answers = [table.stranger.client.get("/nowhere/", {"watch": each}) for each in (key, older, "1-1", "", "é")]
    assert [answer.status_code for answer in answers] == [204, 404, 404, 404, 404]


def test_a_form_that_is_sent_to_a_polls_address_is_not_taken_for_one(table):
    sent = table.ada.client.post(table.url(f"?watch={watch_key(table.game)}"), {"text": "Still here."})
    assert (sent.status_code, table.game.posts.latest("number").text) == (302, "Still here.")


def test_a_crowd_is_sent_its_pages_a_few_at_a_time_and_holds_up_no_other_game(table, settings, time_machine):
    other = Table("blank")
    shown, elsewhere = table.bob.sees(), other.keeper.sees()
    table.ada.does("say", text="News.")
    other.keeper.does("say", text="Other news.")
    time_machine.move_to(clock.now(), tick=False)
    settings.RATE_LIMITS = True
    client = table.bob.client
    answers = [poll(client, table.url("clock/"), shown).status_code for _ in range(REFRESHES.most + 2)]
    assert answers == [200] * REFRESHES.most + [429, 429]
    assert poll(other.keeper.client, other.url(), elsewhere).status_code == 200
    assert poll(client, table.url(), client.get(table.url(), {"watch": NO_KEY}).text).status_code == 204
    time_machine.shift(REFRESHES.seconds)
    assert "News." in poll(client, table.url(), shown).text
