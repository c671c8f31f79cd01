"""Mechanics of the sixth round of Infinite Nomic."""

import pytest

from tests.mechanics.play import Play
from tests.table import day

SATURDAY = 5


@pytest.mark.slow
def test_each_group_proposes_on_its_day_and_is_voted_on_the_next():
    game = Play("Proposal days")
    by_day = dict(zip(game.each("group"), game.players, strict=True))
    early, middle = game[by_day["Monday"]], game[by_day["Wednesday"]]
    assert len(by_day) == 3
    assert "Wednesday" in middle.is_refused("propose", title="Too soon").detail
    number = early.proposes()
    assert "quota" in early.is_refused("propose", title="Another").detail
    middle.is_refused("vote", proposal=number, choice="yes")
    game.wait_until(1.5, minutes=-1)
    game.vote(number, yes=[middle.name])
    game.wait(minutes=1)
    assert game.proposal(number)["status"] == "adopted"
    middle.proposes()
    game.wait_until(7)
    early.proposes()
    early.proposes()
    early.is_refused("propose", title="A third")


def test_an_extra_proposal_is_bought_on_sunday_morning_and_closes_that_day():
    game = Play("Proposal days")
    game.wait_until(6, minutes=-1)
    number = game.ada.proposes()
    assert "has 1 coin," in game.ada.is_refused("propose", title="Another").detail
    game.wait(minutes=1)
    assert "noon" in game.bob.is_refused("propose", title="Too late").detail
    game.vote(number, yes=["bob"])
    game.wait(hours=12)
    assert (game.proposal(number)["status"], game.each("coins")) == ("adopted", [1, 3, 3])


@pytest.mark.slow
def test_a_streak_and_a_days_only_success_are_rewarded_and_a_hundred_points_win():
    game = Play("Money", "Streaks")
    game.vote(game.bob.proposes(), yes=["bob"])
    game.passes("ada")
    game.passes("ada")
    game.fails("ada")
    assert game.each("points") == [4, 0, 0]
    game.passes("ada")
    assert game.of("ada", "points") == 4
    game.set("ada", points=97)
    game.wait(hours=12)
    assert game.winners == ["ada"]


def test_a_success_earns_a_coin_and_a_debtor_cannot_win():
    game = Play("Money")
    game.set("ada", coins=-1, points=100)
    assert game.winners == []
    game.passes("ada")
    assert game.winners == ["ada"]


@pytest.mark.slow
def test_any_mix_is_given_once_a_day():
    game = Play("Money", "The factory", "Gifts")
    game.set("bob", points=76)
    game.set("cy", coins=-1, points=5)
    assert "debt" in game.refused("cy", "give", friend="ada", points=1)
    game.do("bob", "give", friend="ada", points=0, coins=2)
    game.refused("bob", "give", friend="ada", coins=1)
    game.set("ada", points=9)
    assert "too many" in game.refused("ada", "give", friend="bob", points=1)
    game.do("ada", "give", friend="cy", points=4, modules=[game.make("module", "ada")])
    assert (game.each("points"), game.each("coins"), game.fields("module", "owner")) == (
        [5, 76, 9],
        [12, 8, -1],
        ["cy"],
    )


def test_whoever_defaults_on_a_contract_pays():
    game = Play("Contracts")
    game.do("ada", "offer_contract", partner="bob", terms="A poem for a song", deadline=day(2).isoformat())
    game.answer("bob")
    game.not_offered("ada", "release", promise=1)
    game.do("bob", "release", promise=1)
    game.wait_until(2, minutes=-1)
    assert game.each("points") == [0, 0, 0]
    game.wait(minutes=1)
    assert game.each("points") == [15, -20, 0]


def test_only_a_napper_who_does_nothing_else_is_paid():
    game = Play("Money", "The factory", "Naps")
    game.do("cy", "buy", sort="drill")
    for who in game.players:
        game.do(who, "nap")
    game.bob.proposes()
    game.wait(hours=12)
    assert game.each("points") == [1, 0, 0]


@pytest.fixture
def factory():
    return Play("Money", "The factory")


def equip(game, sort):
    game.do("ada", "buy", sort=sort)
    game.do("ada", "equip", module=game.fields("module", "number")[-1])


def test_the_factory_keeps_to_its_week(factory):
    equip(factory, "pointer")
    factory.refused("ada", "equip", module=1)
    assert "weekend" in factory.refused("ada", "collect")
    factory.wait_until(2)
    assert "Tuesday" in factory.refused("bob", "equip", module=factory.make("module", "bob"))
    factory.wait_until(SATURDAY)
    factory.do("ada", "collect")
    factory.refused("ada", "collect")
    factory.wait_until(6.5)
    assert factory.of("ada", "equipped") is None


@pytest.mark.parametrize(
    ("sort", "roll", "points", "coins"),
    [
        (None, 0, 20 + 5 + 15, 10 - 3),
        ("pointer", 0, 20 + 10 + 15, 10 - 2 - 3),
        ("engine", 1, 20 - 5 + 15, 10 - 1 - 3),
        ("engine", 2, 20 + 10 + 15, 10 - 1 - 3),
        ("mint", 0, 20 - 15, 10 - 4 + 3 + 3),
        ("drill", 0, 20 - 2 - 15, 10 - 1 + 2 + 3),
    ],
)
def test_each_module_costs_and_pays(factory, rolls, sort, roll, points, coins):
    factory.set("ada", points=20)
    if sort:
        equip(factory, sort)
    factory.wait_until(SATURDAY)
    factory.not_offered("ada", "collect", boosts=4)
    rolls.append(roll)
    factory.do("ada", "collect", boosts=3)
    assert factory.of("ada", "points", "coins") == (points, coins)


def test_a_ratchet_pays_for_weeks_in_a_row(factory):
    factory.do("ada", "buy", sort="ratchet")

    def work(week):
        factory.wait_until(7 * week + 1)
        factory.do("ada", "equip", module=1)
        factory.wait_until(7 * week + SATURDAY)
        factory.do("ada", "collect")
        return factory.of("ada", "points")

    assert [work(0), work(1), work(2), work(4)] == [0, 2, 6, 6]
    factory.set("ada", ratchet_weeks=11)
    assert (work(5), factory.of("ada", "coins")) == (26, 2)


def test_a_worker_is_hired_on_a_weekday_and_both_gain(factory):
    factory.do("ada", "offer_job", worker="bob")
    assert factory.answer("bob") == "carried"
    factory.do("cy", "offer_job", worker="bob")
    assert factory.answer("bob") == "failed"
    factory.wait_until(SATURDAY)
    factory.do("ada", "offer_job", worker="cy")
    assert factory.answer("cy") == "failed"
    factory.do("ada", "collect")
    assert (factory.each("points"), factory.each("coins")) == ([6, 0, 0], [10, 11, 10])


def test_a_legislator_gains_by_every_success_and_by_its_workers(factory):
    equip(factory, "legislator")
    factory.do("ada", "offer_job", worker="bob")
    factory.answer("bob")
    factory.vote(factory.cy.proposes(), yes=["cy"])
    factory.passes("bob")
    assert factory.each("points") == [2, 0, 0]
    factory.wait_until(SATURDAY)
    factory.do("ada", "collect")
    assert factory.of("ada", "coins") == 10 - 2 + 1


def test_the_top_bid_wins_once_it_is_a_day_old():
    game = Play("An auction")
    game.do("ada", "bid", amount=3)
    game.wait(hours=23)
    game.refused("bob", "bid", amount=3)
    game.do("bob", "bid", amount=4)
    game.wait(hours=23, minutes=59)
    assert game.things("gear") == []
    game.wait(minutes=1)
    assert (game.fields("gear", "owner"), game.each("coins")) == (["bob"], [10, 6, 10])
    assert "sold" in game.refused("cy", "bid", amount=9)


@pytest.mark.parametrize(("opponents", "state"), [(["ada"], "binding"), (["ada", "cy"], "overturned")])
def test_the_most_approved_judges_and_a_ruling_binds_unless_it_is_opposed(opponents, state):
    game = Play("The weekly judge", players="cy ada bob")
    game.do("ada", "approve", candidates=["bob", "cy"])
    game.wait_until(6.5)
    assert game.holder("judge") == "bob"
    case = game.ada.does("call-for-judgment", statement="It is Monday.")["number"]
    game.bob.does("rule-on-case", case=case, ruling="true")
    game.do("bob", "take_a_side", ruling=1, support=True)
    for who in opponents:
        game.do(who, "take_a_side", ruling=1, support=False)
    game.wait(hours=24)
    assert game.fields("ruling", "state") == [state]
