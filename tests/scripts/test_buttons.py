import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.pages.poll_middleware import NO_KEY, watch_key
from tests.polling import key_in
from tests.scripts.market import market_with, perform
from tests.table import Table

COSTLY = """
@action("Ponder")
def ponder(me):
    require(sum(a for a in range(150) for b in range(150)) > 0)
    me.points += 1

@action("Brood")
def brood(me):
    require(sum(a for a in range(1000) for b in range(1000)) > 0)

@action("Spend")
def spend(me):
    require(me.coins > 0)

@action("Tip")
def tip(me, whom: one_of(others(me))):
    whom.coins += 1
"""


def entries(player):
    return [each["title"] for each in player.reads("actions/")["results"] if each["name"] == "perform"]


@pytest.mark.slow
def test_a_button_that_uses_up_the_pages_steps_takes_no_other_with_it(db):
    table = market_with(COSTLY)
    assert entries(table.ada) == ["Ponder", "Brood", "Spend", "Tip"]
    assert "has a fault" not in table.ada.sees("state/")
    assert "+1 point (" in table.ada.sees("house/ponder/")
    assert "more than the 100,000 steps" in table.ada.sees("house/brood/")


def test_a_count_for_each_turn_says_so_if_the_game_has_no_turns(db):
    table = market_with('@action("Move", per="turn")\ndef move(me):\n    me.points += 1')
    perform(table.ada, "move")
    assert "next when the game has turns" in table.ada.is_refused("perform", name="move").detail


def composer(player, path=""):
    """Each house action's title, and why it is barred, if it is."""
    offers = player.sees(path).partition('id="offers"')[2].partition("</nav>")[0]
    links = re.findall(r'(?:house/\w+/|#house-actions)"(?: class="is-barred" title="(.*?)")?>(.*?)</a>', offers)
    return {title: why_not or None for why_not, title in links}


def deeds(*conditions):
    each = '@action("Deed {0}")\ndef deed{0}(me):\n    require({1}, "Not now.")\n'
    return "".join(each.format(number, condition) for number, condition in enumerate(conditions))


def thread_queries(table):
    client = table.ada.client
    client.get(table.url())
    with CaptureQueriesContext(connection) as made:
        client.get(table.url())
    return len(made)


def test_the_thread_leaves_the_composers_conditions_to_its_first_poll(db):
    table = market_with(deeds("me.coins > 0", "me.stinky"))
    wage = {"title": "Wage", "when": "coins > 10", "effects": [{"tracker": "coins", "add": "1"}]}
    table.amend({"action.wage": wage})
    plain = market_with('@action("Wave")\ndef wave(me):\n    pass', slug="plain")
    assert thread_queries(table) == thread_queries(plain)
    assert (key_in(table.ada.sees()), key_in(plain.ada.sees())) == (NO_KEY, watch_key(plain.game))
    news = f"?watch={NO_KEY}"
    worked_out = composer(table.ada, news)
    assert "only if their coins are more than 10" in worked_out.pop("Wage")
    assert worked_out == {"Deed 0": None, "Deed 1": "Not now. See rule 1."}
    assert key_in(table.ada.sees(news)) == watch_key(table.game)


def test_live_buttons_take_the_room_of_barred_ones_and_the_state_tab_has_the_rest(db):
    table = market_with(deeds(*["me.stinky"] * 4, *["me.coins"] * 7))
    assert list(composer(table.ada, f"?watch={NO_KEY}")) == [
        "Deed 0",
        *(f"Deed {number}" for number in range(4, 11)),
        "More actions",
    ]
    assert 'id="house-actions"' in table.ada.sees("state/")


def test_a_form_says_what_an_empty_input_stands_for_and_when_there_is_nothing_to_choose(db):
    table = market_with('@action("Sell")\ndef sell(me, crops: some_of(Crop.all()), price: Whole = 3):\n    pass')
    form = table.ada.sees("house/sell/")
    assert "A whole number, from 0. If you leave it empty: 3." in form
    assert "You have none to choose from just now." in form


@pytest.mark.parametrize("menu", ["one_of(Crop.all(owner=me))", "Crop"])
def test_a_button_is_not_live_while_its_menu_is_empty(db, menu):
    plant = '@action("Plant")\ndef plant(me):\n    Crop(owner=me)\n'
    table = market_with(f'{plant}@action("Sell")\ndef sell(me, crop: {menu}):\n    destroy(crop)')
    assert "nothing to choose for &quot;Crop&quot;" in composer(table.ada, f"?watch={NO_KEY}")["Sell"]
    assert "nothing to choose" in table.ada.sees("house/sell/")
    assert "house/sell/" not in table.ada.sees("state/")
    assert entries(table.ada) == ["Plant"]
    perform(table.ada, "plant")
    assert composer(table.ada, f"?watch={NO_KEY}") == {"Plant": None, "Sell": None}
    assert entries(table.ada) == ["Plant", "Sell"]


def test_an_action_on_another_member_is_not_live_until_there_is_one(db):
    effects = [{"tracker": "coins", "add": "1", "of": "target"}]
    settings = {"tracker.coins": {}, "action.tip": {"title": "Tip", "inputs": {"target": "member"}, "effects": effects}}
    table = Table("blank", settings).join("ada")
    assert "nothing to choose" in composer(table.ada, f"?watch={NO_KEY}")["Tip"]
    table.join("bob")
    assert composer(table.ada, f"?watch={NO_KEY}") == {"Tip": None}


def test_one_of_anything_is_singular(db):
    table = market_with('@action("Swap")\ndef swap(me):\n    me.coins -= 1\n    me.points += 2')
    perform(table.ada, "swap")
    assert "\N{MINUS SIGN}1 coin (now" in table.said()
    assert "+2 points (now" in table.said()


def test_an_action_that_only_sets_off_a_trigger_does_not_say_that_nothing_changed(db):
    table = market_with(
        '@action("Wave")\ndef wave(me):\n    pass\n@when("action used")\ndef count(member, name):\n    game.pot += 1'
    )
    perform(table.ada, "wave")
    assert table.said().splitlines()[1:] == ["Under rule 1, the game: +1 pot (now 1)."]
