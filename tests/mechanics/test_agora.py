"""Mechanics of Agora's proposals 9332 to 9353."""

from tests.mechanics.play import Play
from tests.table import day


def test_a_proposal_grants_four_cards():
    game = Play("Number cards")
    game.adopt("A grant of cards")
    assert game.fields("card", "digit", "bob") == [0, 1, 4, 4]


def test_a_card_sells_for_its_digit_or_for_ten():
    game = Play("Number cards")
    zero, seven = game.make("card", "ada", digit=0), game.make("card", "ada", digit=7)
    game.not_offered("bob", "sell_card", card=zero)
    game.do("ada", "sell_card", card=zero)
    game.do("ada", "sell_card", card=seven)
    assert (game.of("ada", "pyrite"), game.things("card")) == (17, [])


def test_two_cards_melt_into_one():
    game = Play("Number cards")
    cards = [game.make("card", "ada", digit=digit) for digit in (7, 8, 1)]
    assert "two" in game.refused("ada", "melt", cards=cards)
    game.do("ada", "melt", cards=cards[:2])
    assert (game.of("ada", "spendies"), game.fields("card", "digit")) == (4, [1, 5])
    assert "spendies" in game.refused("ada", "melt", cards=game.fields("card", "number"))


def test_the_weather_kills_or_ripens_each_crop_by_its_variety(rolls):
    game = Play("Crops and weather")
    # A season, a cost, the days to ripen, a hardiness, a vigour and a price.
    rolls += [2, 1, 22, 49, 1, 1]
    rolls += [2, 11, 22, 50, 51, 301]
    rolls += [2, 1, 8, 99, 50, 1]
    rolls += [3, 1, 1, 1, 1, 1]
    for who, name in [("ada", "Frail"), ("bob", "Quick"), ("cy", "Slow"), ("cy", "Late")]:
        game.do(who, "breed", name=name)
    game.not_offered("ada", "plant", variety=4)
    for variety in (1, 2, 3):
        game.do("ada", "plant", variety=variety)
    assert game.of("ada", "pyrite") == 500 - 50 - 60 - 50
    rolls.append(77)
    game.wait_until(6.5)
    assert [(crop["variety"], crop["ripe"]) for crop in game.things("crop")] == [(2, True), (3, False)]
    assert game.value("weather") == 77
    game.do("ada", "harvest", crop=6)
    assert game.of("ada", "pyrite") == 340 + 400
    game.wait_until(10)
    assert game.fields("crop", "ripe") == [True]


def test_the_ruthless_vote_double_and_relent_by_consent_or_after_three_months():
    game = Play("Ruthlessness")
    game.do("ada", "turn_ruthless")
    game.do("bob", "turn_ruthless")
    game.do("bob", "relent")
    game.answer("cy")
    number = game.ada.proposes()
    game.vote(number, yes=["ada"], no=["cy"])
    assert game.close(number) == "adopted"
    assert game.each("ruthless") == [True, False, False]
    game.wait_until(92, minutes=-1)
    game.do("ada", "relent")
    assert game.of("ada", "ruthless")
    game.wait(minutes=1)
    game.do("ada", "relent")
    assert not game.of("ada", "ruthless")


def test_the_boulder_rises_and_rolls_back():
    game = Play("Number cards", "The boulder")
    game.set(slope=5)
    game.do("ada", "push", card=game.make("card", "ada", digit=3))
    game.refused("ada", "push")
    game.do("bob", "push")
    game.wait_until(6.5)
    assert (game.value("height", "slope"), game.things("card")) == ((2, 6), [])
    game.do("ada", "push")
    game.wait(weeks=1)
    assert game.value("height", "slope") == (0, 1)


def test_a_birthday_is_not_the_day_of_joining():
    game = Play("Birthdays")
    assert "no birthday" in game.refused("ada", "claim_gift")
    game.wait_until(365.5, minutes=-1)
    game.refused("ada", "claim_gift")
    game.wait(minutes=1)
    game.do("ada", "claim_gift")
    assert game.of("ada", "points") == 10


def test_a_birthday_is_claimed_once_in_fifteen_days_and_can_be_declared():
    game = Play("Birthdays")
    game.do("ada", "name_first_day", day=day(-365).isoformat())
    game.do("bob", "name_first_day", day=day(-365).isoformat())
    for number, voter in [(1, "bob"), (2, "ada")]:
        game[voter].does("answer", motion=number, choice="yes")
    game.wait_until(14.5, minutes=-1)
    game.do("ada", "claim_gift")
    assert "had this" in game.refused("ada", "claim_gift")
    game.wait(minutes=1)
    game.refused("bob", "claim_gift")
    assert game.each("points") == [10, 0, 0]
