from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import limits
from games.engine.errors import Refusal
from games.engine.settings.definitions import SETTINGS
from games.ledger import amounts
from games.ledger.reading import member_formulas
from tests.berserkers import PLAYERS, amend, berserker, values
from tests.table import Table, race

COINS = {"start": 3, "min": 0, "max": 10, "transferable": True}


def keeping(more=None, **trackers):
    declared = {f"tracker.{name}": tracker for name, tracker in trackers.items()}
    return Table("blank", declared | (more or {})).join("ada", "bob")


def winners(table):
    return [win["member"] for win in table.read("wins/")["results"]]


def adjusts(table, member, amount, tracker="coins"):
    table.keeper.does("adjust", member=member, tracker=tracker, amount=amount, rule="1", reason="Owed")


def test_a_bad_gift_is_refused_with_its_cause(db):
    table = berserker(2)
    gift = {"tracker": "subers", "to": "bob"}
    causes = {
        -1: "negative",
        0: "more than 0",
        "0.001": "too precise",
        10**12: "1000000000",
        "NaN": "a number",
        None: "how much",
    }
    for amount, cause in causes.items():
        assert cause in table.ada.errs("transfer", **gift, amount=amount)["amount"]
    assert "no item" in table.ada.errs("transfer", **gift, amount=1, item="laurel")["item"]
    assert "You have 1000 subers" in table.ada.is_refused("transfer", **gift, amount="1000.01").detail
    assert table.ada.is_refused("transfer", tracker="points", to="bob", amount=1).rule == "209"
    for other in ("ada", "keeper"):
        assert table.ada.is_refused("transfer", tracker="subers", to=other, amount=1).code == "not_another_member"


def test_a_gift_that_would_overfill_its_receiver_moves_nothing(db):
    table = keeping(coins=COINS)
    adjusts(table, "bob", 6)
    assert "rise above 10" in table.ada.is_refused("transfer", tracker="coins", to="bob", amount=2).detail
    assert values(table, "coins") == {"ada": 3, "bob": 9}


def test_texts_choices_lists_and_the_games_own(db):
    table = keeping(
        motto={"type": "text"},
        clan={"type": "choice", "choices": ["Bear", "Wolf"]},
        bag={"type": "list", "start": ["Rope", "Rope"], "transferable": True},
        season={"type": "choice", "of": "game", "choices": ["Spring", "Winter"]},
    )
    correction = {"rule": "1", "reason": "So"}
    table.keeper.does("set-tracker", tracker="clan", member="ada", value="wolf", **correction)
    table.keeper.does("set-tracker", tracker="season", value="Winter", **correction)
    assert (
        "not one of Bear or Wolf"
        in table.keeper.errs("set-tracker", tracker="clan", member="ada", value="Elk", **correction)["value"]
    )
    assert set(table.keeper.errs("adjust", tracker="motto", member="ada", amount=1, **correction)) == {"amount"}
    for tracker, member, cause in (
        ("season", "ada", "game's own"),
        ("clan", None, "say whose"),
        ("clan", "keeper", "never"),
    ):
        assert cause in table.keeper.errs("set-tracker", tracker=tracker, member=member, **correction)["member"]
    assert "name an item" in table.ada.errs("transfer", tracker="bag", to="bob", amount=1)["item"]
    table.ada.does("transfer", tracker="bag", to="bob", item="rope")
    assert 'no "Lamp"' in table.ada.is_refused("transfer", tracker="bag", to="bob", item="Lamp").detail
    assert table.read("scores/")["ada"] == {"motto": "", "clan": "Wolf", "bag": ["Rope"]}
    assert table.read("game-values/") == {"season": "Winter"}
    assert all(words in table.ada.sees("scores/") for words in ("Rope, Rope, Rope", "Wolf", "Winter"))
    amend(table, tracker__clan={"type": "choice", "choices": ["Elk", "Wolf"]})
    assert values(table, "clan") == {"ada": "Wolf", "bob": "Elk"}
    table.keeper.does("set-tracker", tracker="bag", member="bob", value=["Rope"] * limits.LIST_ITEMS, **correction)
    assert "is full" in table.ada.is_refused("transfer", tracker="bag", to="bob", item="rope").detail


def test_neither_returning_nor_enacting_again_mints_a_second_start(db):
    table = keeping(coins=COINS)
    table.ada.does("transfer", tracker="coins", to="bob", amount=3)
    table.ada.does("resign")
    table.join("ada")
    amend(table, tracker__coins=None)
    assert (table.read("scores/")["bob"], "its entries" in table.ada.sees("scores/")) == ({}, True)
    assert ">State</a>" in table.ada.sees()
    amend(table, tracker__coins=COINS | {"start": 5})
    assert values(table, "coins") == {"bob": 6, "ada": 0}


def test_a_win_with_no_reset_is_not_won_again_until_it_has_been_lost(db):
    table = keeping({"victory.when": "coins >= 5"}, coins=COINS)
    for amount in (2, 1, -2):
        adjusts(table, "ada", amount)
        assert winners(table) == ["ada"]
    adjusts(table, "ada", 1)
    assert winners(table) == ["ada", "ada"]


def test_the_player_who_starts_play_does_not_win_for_having_nothing_yet(db):
    assert winners(keeping({"victory.when": "coins == 0", "game.members_to_start": 2}, coins=COINS)) == []


def test_one_who_has_qualified_wins_when_the_last_rival_needed_joins(db):
    table = keeping({"victory.when": "coins >= 5", "victory.members_needed": 4}, coins=COINS)
    adjusts(table, "ada", 2)
    table.join("cy")
    assert winners(table) == []
    table.join("dee")
    assert winners(table) == ["ada"]


def test_the_runner_up_wins_when_a_past_winner_falls_behind(db):
    table = keeping({"victory.when": "coins >= 5", "victory.rank": "coins"}, coins=COINS)
    adjusts(table, "ada", 4)
    adjusts(table, "bob", 2)
    assert winners(table) == ["ada"]
    adjusts(table, "ada", -4)
    assert winners(table) == ["ada", "bob"]


def test_a_leaving_or_a_corrected_rule_can_make_a_winner(db):
    table = keeping(
        {"victory.when": "coins == total_coins", "victory.members_needed": 1, "game.members_to_start": 2}, coins=COINS
    )
    table.bob.does("resign")
    assert winners(table) == ["ada"]
    amend(table, victory__when="coins == 3")
    assert winners(table) == ["ada", "ada"]


def test_a_formula_about_everyone_reads_lists_totals_and_the_games_own_and_leaves_out_former_members(db):
    table = keeping(coins=COINS, bag={"type": "list", "start": ["Rope"]}, pot={"of": "game", "start": 100})
    table.join("cy", "dee").dee.does("resign")
    adjusts(table, "bob", 2)
    table.amend({"victory.rank": "game_pot + coins / total_coins + total_bag * bag"})
    found = member_formulas.for_everyone(table.game, SETTINGS["victory.rank"])
    names = dict(table.game.members.values_list("pk", "name"))
    assert [([names[key] for key in each.members], each.result) for each in found] == [
        (["ada", "cy"], 103 + Fraction(3, 11)),
        (["bob"], 103 + Fraction(5, 11)),
    ]


@given(st.integers(0, 10**6), st.integers(0, 60), st.integers(0, 2))
def test_shares_add_up_and_the_author_has_the_least_that_can_be_left_over(points, sharers, places):
    own, each = amounts.shares(Fraction(points, 10**places), sharers, places)
    assert own + sharers * each == Fraction(points, 10**places)
    assert 0 <= (own - each) * 10**places <= sharers


NAMES = st.sampled_from(PLAYERS[:4])
STEPS = st.one_of(
    st.tuples(NAMES, st.sampled_from(["join", "resign"]), st.just({})),
    st.tuples(
        NAMES,
        st.just("transfer"),
        st.fixed_dictionaries(
            {"tracker": st.just("subers"), "to": NAMES, "amount": st.decimals("0.01", 1100, places=2)}
        ),
    ),
    st.tuples(
        NAMES,
        st.just("turn"),
        st.fixed_dictionaries({"no": st.sets(NAMES), "shared_with": st.lists(NAMES, max_size=1)}),
    ),
)


def plays_a_turn(table, author, no, shared_with):
    number = table[author].proposes(shared_with=shared_with)
    table.wait(days=8)
    for member in table.game.members.current():
        table[member.name].does("vote", proposal=number, choice="no" if member.name in no else "yes")
    table.wait(days=2)


@pytest.mark.slow
def test_every_value_is_the_sum_of_its_ledger_and_only_a_win_or_a_newcomer_makes_any(db):
    table = berserker(4)

    @settings(max_examples=5)
    @given(st.lists(STEPS, min_size=8, max_size=14))
    def holds(steps):
        with transaction.atomic():
            for name, action, data in steps:
                try:
                    plays_a_turn(table, name, **data) if action == "turn" else table[name].does(action, **data)
                except Refusal:
                    continue
            sums, made = Counter(), 0
            for entry in table.game.entries.all():
                sums[entry.member_id, entry.tracker] += entry.change
                assert sums[entry.member_id, entry.tracker] == entry.value
                assert entry.rule
                made += entry.change if entry.tracker == "subers" and entry.reason.startswith("Starting") else 0
            held = list(table.game.holdings.all())
            assert [each.value for each in held] == [sums[each.member_id, each.tracker] for each in held]
            money = [each.value for each in held if each.tracker in ("subers", "treasury")]
            assert (sum(money), min(money) >= 0) == (made, True)
            transaction.set_rollback(True)

    holds()


def test_gifts_that_race_spend_no_suber_twice(transactional_db):
    table = berserker(3)

    def gives(giver, to, amount):
        return lambda: table[giver].does("transfer", tracker="subers", to=to, amount=amount)

    spending = race(*(gives("ada", to, "333.34") for to in ("bob", "cy") * 3))
    assert sum(isinstance(each, Refusal) for each in spending) == 4
    race(*(gives(*pair, "0.01") for pair in [("bob", "cy"), ("cy", "bob")] * 3), lambda: table.ada.does("resign"))
    assert sum(Decimal(str(each)) for each in values(table, "subers").values()) == Decimal("2666.68")
    assert table.read("game-values/") == {"treasury": 333.32}


@pytest.mark.parametrize(
    ("tracker", "field"),
    [
        ({"start": 5, "max": 3}, "start"),
        ({"type": "text", "min": 0}, "min"),
        ({"type": "choice"}, "choices"),
        ({"start": "0.5"}, "start"),
        ({"choices": ["Gold"]}, "choices"),
        ({"of": "game", "transferable": True}, "transferable"),
        ({"min": 2, "max": 1}, "max"),
    ],
)
def test_a_tracker_that_contradicts_itself_is_malformed(db, tracker, field):
    change = {"kind": "amend", "rule": "1", "settings": {"tracker.coins": tracker}}
    assert set(keeping().ada.errs("propose", title="Coins", changes=[change])) == {
        f"changes.0.settings.tracker.coins.{field}"
    }


@pytest.mark.parametrize(("places", "asks_for_a_whole"), [(0, True), (2, False)])
def test_what_is_no_number_is_told_to_be_whole_only_where_it_must_be(db, places, asks_for_a_whole):
    table = Table("blank", {"tracker.coins": {"decimals": places, "open": True}}).join("ada")
    errors = table.ada.errs("update", tracker="coins", member="ada", value="lots", reason="Why not?")
    assert ("whole number" in " ".join(errors.values())) == asks_for_a_whole
