"""The map's page, with no script."""

import html
import re

import pytest
from django.test import Client

from tests.mornington.board import correct, started
from tests.table import Table

pytestmark = pytest.mark.django_db


def drafts(page):
    return {html.unescape(draft) for draft in re.findall(r'data-draft="([^"]*)"', page)}


def test_a_turn_is_built_by_links_and_shows_its_costs():
    table = started()
    assert drafts(table.bob.sees("mornington/")) == set()
    assert {"Hornchurch (DS) [LV+2]", "Pass [Getting Stub]"} <= drafts(table.ada.sees("mornington/"))
    page = table.ada.sees("mornington/?turn=Hornchurch (DS) [LV%2B2]")
    assert "+1 Bronze" in page
    assert "Hornchurch (DS) [LV+2] [Dropping Red on Upminster Bridge]" in drafts(page)


def test_bought_time_opens_moves_in_the_list():
    table = started()
    correct(table, players={"ada": {"station": "Whitechapel", "velocity": 1}})
    assert "Stepney Green (HC)" not in drafts(table.ada.sees("mornington/"))
    assert "Stepney Green (HC) [Game Time: +0200]" in drafts(
        table.ada.sees("mornington/?turn=Pass [Game Time: %2B0200]")
    )


def test_a_refused_turn_keeps_its_draft_and_links_to_its_rule():
    table = started()
    for who, text, status, words in [
        ("ada", "Hornchurch [LV+1]", 409, "/rules/1005/"),
        ("ada", "Hornchruch", 400, "Did you mean Hornchurch"),
        ("ada", "x" * 1001, 400, "1,000 at the most"),
        ("bob", "Chesham", 409, "/rules/1002/"),
    ]:
        response = table[who].client.post(table.url("mornington/"), {"text": text})
        assert response.status_code == status
        assert text in response.text
        assert words in response.text
    assert table.ada.client.post(table.url("mornington/"), {"text": "Pass", "preview": "text"}).status_code == 200
    assert table.read("mornington/")["turn"] == "ada"


def test_the_map_shows_all_that_stands_on_it_to_anyone():
    table = started()
    correct(table, stacks={"Angel": ["red", "gold"]}, packages=["Oval"], blocks={"Bank": "bob"}, time="Sunday 1200")
    page = html.unescape(Client().get(table.url("mornington/")).text)
    for title in (
        "ada, at LV 0",
        "bob's Home",
        "A stack, from the bottom: Red and Gold",
        "A Suspect Package",
        "Blocked by bob",
        "Closed",
    ):
        assert f"<title>{title}</title>" in page


def test_the_keepers_form_comes_filled_with_what_it_replaces():
    table = started()
    correct(table, stacks={"Angel": ["gold", "red", "red"]}, packages=["Oval"])
    link = html.unescape(re.search(r'href="([^"]*)">Correct the document', table.keeper.sees("mornington/"))[1])
    assert "gold\nred\nred" in table.keeper.client.get(link).text
    form = {
        "reason": "A slip",
        "players.0.key": "ada",
        "players.0.value.tokens.gold": "2",
        "clear": "packages",
        "packages": "Oval",
    }
    form |= {"stacks.0.key": "Angel", "stacks.0.value": "Red\nred"}
    assert table.keeper.client.post(link, form).status_code == 302
    now = table.read("mornington/")
    assert (now["players"]["ada"]["tokens"]["gold"], now["stacks"], now["packages"]) == (
        2,
        {"Angel": ["red", "red"]},
        [],
    )


def test_a_player_is_shown_where_the_price_of_a_win_is_found():
    table = started()
    correct(table, players={"ada": {"station": "Vauxhall"}})

    def starred(page):
        return set(re.findall(r'data-station="([^"]*)"><title>Pays 1 Gold', page))

    page = table.ada.sees("mornington/")
    assert "You are 3 Gold short of a win" in page
    assert re.findall(r'(\w+) <span class="meta">pays 1 Gold next turn', page) == ["Brixton", "Brixton"]
    assert starred(page) & {"Brixton", "Morden", "Edgware", "Vauxhall"} == {"Brixton", "Morden"}
    table.ada.does("mornington-move", text="Brixton [LV+2]")
    table.bob.does("mornington-move", text="Pass")
    assert "You are 2 Gold short of a win" in table.ada.sees("mornington/")
    table.ada.does("mornington-move", text="Pass")
    assert starred(page) - starred(table.ada.sees("mornington/")) == {"Brixton"}


@pytest.mark.parametrize("preset", ["mornington", "mornington-week-35"])
def test_the_threads_card_and_the_map_give_one_game_time(preset):
    def times():
        card = re.search(r"Game Time is (\w+ \d+)", table.bob.sees())[1]
        return {card, re.search(r"Game Time</span> <strong>([^<]*)", table.bob.sees("mornington/"))[1]}

    table, first = started(preset), 6 if preset == "mornington" else 0
    assert times() == {f"Monday {first:02}00"}
    table.ada.does("mornington-move", text="Pass")
    assert times() == {f"Monday {first + 1:02}00"}
    correct(table, time="Monday 2300")
    assert times() == {f"Tuesday {first:02}00"}


@pytest.mark.parametrize(
    ("tokens", "has"),
    [
        ({"bronze": 30}, "no Silver."),
        ({"bronze": 1, "silver": 5}, "only 1 Bronze."),
        ({"bronze": 1}, "no Silver and only 1 Bronze."),
    ],
)
def test_a_refusal_names_the_tokens_that_are_short(tokens, has):
    table = started(settings={"mornington.bonus.move": "nothing"})
    correct(table, players={"ada": {"tokens": tokens}})
    refusal = table.ada.is_refused("mornington-move", text="Hornchurch [LV+2] [Dropping Package at Upminster Bridge]")
    assert f"costs 1 Silver, 2 Bronze, and you have {has}" in refusal.detail


def visited():
    """Ada visits Crewe, in post `visit`, and bob makes her late."""
    table = started()
    correct(table, players={"ada": {"tokens": {"bronze": 6}}})
    table.ada.does("mornington-move", text="pass [visiting Crewe]")
    table.visit = table.game.last_post
    table.bob.does("mornington-move", text="Pass [Late Arrival from CREWE] [LV+1]")
    return table


def shut_in():
    table = started()
    correct(table, players={"ada": {"station": "Temple"}}, time="Sunday 1200")
    return table


def blocked_in():
    table = started()
    correct(table, blocks={"Upminster Bridge": "bob"})
    return table


@pytest.mark.parametrize(
    ("story", "why"),
    [(visited, "Your train is late"), (shut_in, "Temple is closed"), (blocked_in, "No station is open to you")],
)
def test_a_player_who_must_pass_is_told_so_and_not_to_pick_a_station(story, why):
    page = story().ada.sees("mornington/")
    assert re.search(f"{why}[^<]*, so you must Pass", page)
    assert "Pick a" not in page


@pytest.mark.parametrize("story", [visited, shut_in])
def test_a_held_player_is_not_told_how_to_reach_a_station(story):
    assert "you must Pass" in story().ada.is_refused("mornington-move", text="Angel").detail


def test_a_turn_shows_its_place_until_a_keeper_hides_the_post():
    def actions():
        return [turn["actions"] for turn in table.read("mornington/games/1/turns/")["results"]]

    table = visited()
    assert actions() == [["Visiting Crewe"], ["Late Arrival from CREWE", "LV+1"]]
    assert "[Visiting Crewe]" in table.bob.sees("mornington/games/1/")
    assert "played Pass, with a visit, at Monday 0600" in table.said(2)
    assert "[Visiting]" not in table.bob.sees() + table.bob.sees("mornington/")
    table.keeper.does("hide", post=table.visit, reason="Rude")
    assert actions() == [["Visiting"], ["Late Arrival from CREWE", "LV+1"]]


@pytest.mark.slow
def test_the_ballot_shows_no_markdown_escape():
    table = Table("mornington-week-35").join("ada")
    page = table.ada.sees("proposals/229/") + table.ada.sees("ballot/")
    assert ("Terminals 1, 2 &amp; 3" in page, "\\&" in page) == (True, False)


def test_a_practice_game_offers_the_next_seat_even_when_it_is_the_founders_own():
    table = Table("mornington").join("ada", "keeper")
    table.ada.does("mornington-enter", home="Upminster")
    table.keeper.does("mornington-enter", home="Amersham")
    table.ada.does("mornington-start")
    client = table.keeper.client

    def takes_the_seat_offered():
        page = client.get(table.url("mornington/")).text
        [(name, label)] = re.findall(r'name="play_as" value="(\w+)">(Take [^<]+)<', page)
        page = client.post(table.url("seat/"), {"play_as": name, "next": table.url("mornington/")}, follow=True).text
        assert "Your turn" in page
        assert not re.search("Take [^<]+ seat", page)
        return label

    assert takes_the_seat_offered() == "Take ada's seat"
    table.ada.does("mornington-move", text="Pass")
    assert takes_the_seat_offered() == "Take your own seat"
