"""Each recipe is voted in and played. A test's name begins with its recipe's."""

import re

import pytest

from games.proposals.recipes.definitions import RECIPES
from tests.inventions.recipes.kitchen import COINS, Kitchen

pytestmark = pytest.mark.django_db
FREELY = {"pace": "freely"}
HATS = {"kind.hat": {"title": "Hat", "transferable": True}}


def test_every_recipe_has_its_test_here():
    tested = {name.removeprefix("test_").partition("__")[0] for name in globals()}
    assert len(RECIPES) >= 20
    assert set(RECIPES) - tested == set()


def test_currency__pays_its_wages_on_the_day_and_can_be_given():
    game = Kitchen().adopts(("currency", {"title": "Gold bars", "start": "4", "schedule": "Friday", "at": "9.30"}))
    assert "Every Friday at 09:30, each active member gains 5 gold bars." in game.read("rules/2/")["text"]
    game.wait(hours=21, minutes=29)
    game.ada.does("transfer", tracker="gold_bars", to="bob", amount=1)
    assert game.have("gold_bars") == [3, 5, 4]
    game.wait(minutes=1)
    assert game.have("gold_bars") == [8, 10, 9]


def test_wages__can_be_paid_in_things():
    game = Kitchen(HATS).adopts(("wages", {"amount": "2", "amount_of": "kind.hat", "schedule": "interval"}))
    game.wait(days=6)
    assert game.own("hat") == [4, 4, 4]


def test_reward__is_claimed_once_a_day_with_a_word_on_the_deed():
    game = Kitchen().adopts(("reward", {"earned": "by_a_deed"}))
    game.use("ada", "claim_the_reward", what_you_did="An ode to hats.")
    assert "An ode to hats." in game.said()
    assert "and next at" in game.refusal("ada", "claim_the_reward", what_you_did="Another.")
    assert game.have("points") == [2, 0, 0]


def test_tax__goes_to_the_poorest():
    game = Kitchen(COINS).adopts(("tax", {"percent": "25", "fate": "poorest"}))
    game.gives("ada", 19)
    game.gives("bob", -3)
    game.wait(days=4)
    assert game.have() == [25, 11, 10]


def test_income__is_paid_for_each_thing_that_another_recipe_sold():
    game = Kitchen().adopts(("shop", {"wares.1.what_thing": "Mill"}), "income")
    game.use("ada", "buy_a_mill")
    game.use("ada", "buy_a_mill")
    game.wait(days=4)
    assert game.have() == [8, 10, 10]


def test_shop__keeps_to_its_prices_its_stock_and_its_shared_pace():
    wares = {"wares": "1 2", "wares.1.most_in_all": "1", "wares.2.what": "new_number", "wares.2.price": "4"}
    game = Kitchen().adopts(("shop", wares | {"wares.2.most_each": "2", "pace": "day"}))
    game.use("ada", "buy_a_hat")
    assert "and next at" in game.refusal("ada", "buy_points")
    assert "only 1 hat" in game.refusal("bob", "buy_a_hat")
    assert "past 2 points" in game.refusal("bob", "buy_points", how_many=3)
    game.use("bob", "buy_points", how_many=2)
    assert (game.have(), game.have("points"), game.own("hat")) == ([7, 2, 10], [0, 2, 0], [1, 0, 0])


def test_shop__gives_no_credit_in_a_currency_that_can_go_below_zero():
    game = Kitchen({"tracker.points": {"start": 2}}).adopts("shop")
    assert "You do not have 3 points." in game.refusal("ada", "buy_a_hat")


def test_auction__repays_the_outbid_and_sells_once():
    game = Kitchen().adopts("auction")
    game.use("ada", "bid_for_the_crown", bid=4)
    game.wait(hours=23)
    assert "more than 4" in game.refusal("bob", "bid_for_the_crown", bid=4)
    assert "enough coins" in game.refusal("bob", "bid_for_the_crown", bid=11)
    game.use("bob", "bid_for_the_crown", bid=6)
    game.wait(hours=23, minutes=59)
    assert (game.have(), game.own("crown")) == ([10, 4, 10], [0, 0, 0])
    game.wait(minutes=1)
    assert game.own("crown") == [0, 1, 0]
    assert "is over" in game.refusal("cy", "bid_for_the_crown", bid=9)


def test_exchange__takes_all_of_its_ingredients_or_none():
    costs = {"costs": "1 2", "costs.2.amount": "2", "costs.2.amount_of": "kind.hat"}
    game = Kitchen().adopts("shop", ("exchange", costs))
    game.use("ada", "buy_a_hat")
    assert "2 hats" in game.refusal("ada", "make_a_sword")
    game.use("ada", "buy_a_hat")
    game.use("ada", "make_a_sword")
    assert (game.have()[0], game.own("hat")[0], game.own("sword")[0]) == (0, 0, 1)


def test_trade__needs_a_yes_and_the_goods_still_there():
    game = Kitchen().adopts("shop", "board", "trade")
    game.use("ada", "buy_a_hat")
    game.use("bob", "buy_a_tile", x=2, y=2)
    assert "Offer something" in game.refusal("ada", "offer_a_trade", partner="bob")
    assert "cy does not own" in game.refusal("ada", "offer_a_trade", partner="cy", tiles_wanted=[2])
    game.use("ada", "offer_a_trade", partner="bob", hats_offered=1, coins_offered=2, tiles_wanted=[2])
    question = "ada offers bob 2 coins and 1 hat, in return for Tile (thing 2)."
    assert (game.read("motions/1/")["question"], game.own("hat")) == (question, [1, 0, 0])
    game.answer("bob")
    assert (game.have(), game.own("hat"), game.own("tile")) == ([5, 9, 10], [0, 1, 0], [1, 0, 0])
    game.use("bob", "offer_a_trade", partner="cy", hats_offered=1, coins_wanted=5)
    game.bob.does("give-thing", thing=1, to="ada")
    game.answer("cy")
    assert (game.read("motions/2/")["status"], game.have()) == ("failed", [5, 9, 10])


def test_duel__moves_the_stake_to_whoever_is_drawn():
    game = Kitchen().adopts("duel")
    game.use("ada", "challenge_to_a_duel", opponent="bob")
    assert game.have() == [10, 10, 10]
    game.answer("bob")
    assert game.have() == {"ada": [13, 7, 10], "bob": [7, 13, 10]}[game.drawn()[0]]


def test_event__is_the_one_that_the_die_gives():
    game = Kitchen().adopts(("event", {"events.2.whom": "most"}))
    game.gives("bob", 20)
    expected = [10, 30, 10]
    game.wait(days=4)
    for _ in range(4):
        news, changes = {1: ("A good harvest", [2, 2, 2]), 2: ("A storm", [0, -3, 0])}[game.rolled()]
        expected = [had + change for had, change in zip(expected, changes, strict=True)]
        assert (game.have(), news in game.said()) == (expected, True)
        game.wait(weeks=1)


def test_wager__pays_by_the_dice():
    game = Kitchen().adopts(("wager", FREELY | {"most": "2", "odds": "3"}))
    assert "highest stake is 2" in game.refusal("ada", "wager", stake=3)
    for _ in range(4):
        before = game.have()[0]
        game.use("ada", "wager", stake=2)
        assert game.have()[0] - before == (4 if game.rolled(2) >= 8 else -2)


def test_dice__never_waive_a_cost_in_things():
    game = Kitchen().adopts("shop", ("dice", FREELY | {"cost_of": "kind.hat"}))
    assert "You do not have 1 hat." in game.refusal("ada", "try_your_luck")
    assert game.drawn() == []
    game.use("ada", "buy_a_hat")
    game.use("ada", "try_your_luck")
    assert (game.own("hat")[0], game.have()[0]) == (0, 11 if game.rolled() >= 5 else 7)


def test_lottery__gives_the_jackpot_to_a_ticket():
    game = Kitchen().adopts(("lottery", {"most": "2"}))
    for who in ("ada", "ada", "bob"):
        game.use(who, "buy_a_lottery_ticket")
    assert "as many tickets" in game.refusal("ada", "buy_a_lottery_ticket")
    game.wait(days=2)
    assert game.have() == {"ada": [12, 8, 10], "bob": [6, 14, 10]}[game.drawn()[0]]
    assert (game.have("lottery_tickets"), game.read("game-values/")) == ([0, 0, 0], {"jackpot": 0})


def test_theft__takes_no_more_than_the_victim_can_lose():
    game = Kitchen({"tracker.coins": {"start": 10, "min": 10}}).adopts(("theft", {"dice": "3d6"}))
    assert "nothing to steal" in game.refusal("ada", "pick_a_pocket", victim="bob")
    game.gives("bob", 2)
    game.use("ada", "pick_a_pocket", victim="bob")
    assert game.have() == [12, 10, 10]


def hand(game, who):
    return {
        thing["number"]: thing["fields"]["name"]
        for thing in game[who].reads(f"things/?kind=card&owner={who}")["results"]
    }


def test_cards__are_drawn_in_secret_played_in_public_and_go_back_into_the_deck():
    deck = {"cards": "1 3", "cards.1.copies": "2", "cards.3.copies": "1", "most": "3"}
    game = Kitchen().adopts(("cards", FREELY | deck))
    game.use("ada", "draw_cards")
    game.use("ada", "draw_cards")
    assert (sorted(hand(game, "ada").values()), hand(game, "bob")) == (["Plague", "Windfall", "Windfall"], {})
    assert game.bob.reads("things/")["results"] == []
    assert "Windfall" not in game.said(2)
    assert "hand is full" in game.refusal("ada", "draw_cards")
    plague = next(number for number, name in hand(game, "ada").items() if name == "Plague")
    game.use("ada", "play_a_card", card=plague)
    assert ("ada plays Plague." in game.said(), game.have()) == (True, [10, 8, 8])
    game.use("bob", "draw_cards")
    assert list(hand(game, "bob").values()) == ["Plague"]
    game.use("ada", "play_a_card", card=min(hand(game, "ada")))
    assert game.have() == [13, 8, 8]


def test_cards__can_be_an_ordinary_pack():
    game = Kitchen().adopts(("cards", {"deck": "ordinary", "at_once": "5"}))
    game.use("ada", "draw_cards")
    game.use("bob", "draw_cards")
    assert len({*hand(game, "ada").values(), *hand(game, "bob").values()}) == 10
    assert game.read("kinds/")["results"][0]["unowned"] == 42


def test_cards__can_be_given_away_if_the_rule_says_so():
    game = Kitchen().adopts(("cards", {"gifts": "on"}))
    game.use("ada", "draw_cards")
    card = min(hand(game, "ada"))
    game.ada.does("give-thing", thing=card, to="bob")
    assert list(hand(game, "bob")) == [card]


def test_board__sells_each_square_once():
    game = Kitchen().adopts(("board", {"width": "3"}))
    game.use("ada", "buy_a_tile", x=3, y=8)
    assert "taken" in game.refusal("bob", "buy_a_tile", x=3, y=8)
    assert "off the board" in game.refusal("bob", "buy_a_tile", x=4, y=1)
    assert (game.have(), game.own("tile")) == ([7, 10, 10], [1, 0, 0])


def test_walking__stays_on_the_games_own_board_and_takes_empty_squares():
    game = Kitchen().adopts(("board", {"width": "2"}), "walking")
    assert "off the board" in game.refusal("ada", "walk", direction="north")
    game.use("ada", "walk", direction="east")
    game.use("bob", "walk", direction="east")
    assert "and next at" in game.refusal("ada", "walk", direction="south")
    game.wait(hours=12)
    assert "off the board" in game.refusal("ada", "walk", direction="east")
    game.use("bob", "walk", direction="south")
    assert (game.have("x"), game.have("y"), game.own("tile")) == ([2, 2, 1], [1, 2, 1], [1, 1, 0])


def test_crops__are_harvested_only_when_ripe():
    game = Kitchen().adopts(("crops", {"most": "2"}))
    game.use("ada", "plant_a_crop")
    game.wait(days=1)
    game.use("ada", "plant_a_crop")
    assert "no room" in game.refusal("ada", "plant_a_crop")
    assert "no ripe crop" in game.refusal("ada", "harvest_your_crops")
    game.wait(days=2)
    game.use("ada", "harvest_your_crops")
    assert (game.have()[0], game.own("crop")[0]) == (11, 1)


def test_trophy__changes_hands_and_pays_its_last_owner():
    game = Kitchen().adopts(("trophy", {"paid_on": "on"}))
    game.use("ada", "seize_the_crown")
    game.use("bob", "seize_the_crown")
    assert (game.have(), game.own("crown")) == ([10, 5, 10], [0, 1, 0])


def test_award__needs_the_support_of_a_third_member():
    game = Kitchen().adopts("award")
    game.use("ada", "name_a_member", member="bob", reason="A fine pun.")
    assert game.read("motions/1/")["among"] == ["cy"]
    game.answer("cy")
    assert game.have("points") == [0, 5, 0]


def test_award__as_a_fine_takes_what_there_is_if_nobody_objects():
    game = Kitchen(COINS).adopts(("award", {"does": "loses", "amount": "50", "consent": "objections"}))
    game.use("ada", "name_a_member", member="bob", reason="A bad pun.")
    game.use("bob", "name_a_member", member="ada", reason="Spite.")
    game.answer("cy", "no")
    game.wait(days=2)
    assert game.have() == [10, 0, 10]


def test_treasurer__is_elected_adjusts_and_is_paid():
    game = Kitchen(COINS).adopts(("treasurer", {"salary": "yes", "schedule": "Thursday"}))
    game.bob.does("stand", office="treasurer")
    game.wait(days=7)
    game.bob.does("adjust-as-officer", office="treasurer", tracker="coins", member="cy", amount=-1, reason="A fee.")
    assert game.have() == [10, 13, 9]


def test_teams__are_kept_even():
    game = Kitchen().adopts(("teams", {"teams": "1 2 3"}))
    for who in ("ada", "bob", "cy"):
        game.use(who, "join_a_team")
    assert sorted(game.have("team")) == ["Blue", "Green", "Red"]
    assert "already" in game.refusal("ada", "join_a_team")


def test_mark__freezes_a_member_until_it_wears_off():
    game = Kitchen().adopts("mark", "shop")
    game.use("ada", "make_someone_cursed", target="bob")
    assert "while you are cursed" in game.refusal("bob", "buy_a_hat")
    game.wait(days=2)
    game.use("bob", "buy_a_hat")
    assert game.have() == [8, 7, 10]


def a_proposal(game, who):
    return game[who].proposes({"kind": "enact", "title": "Tea", "text": "There is tea."})


def test_authors__gain_and_lose_by_the_outcome():
    game = Kitchen(COINS).adopts(("authors", {"loss": "2"}))
    game.vote(a_proposal(game, "cy"), no=["ada"])
    game.carry(a_proposal(game, "bob"))
    assert game.have() == [10, 13, 8]


def test_voters__are_paid_once_however_often_they_vote():
    game = Kitchen().adopts("voters")
    number = a_proposal(game, "ada")
    game.vote(number, no=["ada"], abstain=["bob"])
    game.carry(number)
    assert game.have() == [11, 11, 10]


def test_fee__cannot_shut_a_poor_member_out():
    game = Kitchen().adopts(("fee", {"amount": "6"}))
    a_proposal(game, "ada")
    change = {"kind": "enact", "title": "Cake", "text": "There is cake."}
    assert "6 coins" in game.ada.is_refused("propose", title="Cake", changes=[change]).detail
    game.wait(days=3)
    a_proposal(game, "ada")
    assert game.have() == [4, 10, 10]


def test_swear_jar__hears_whole_words_in_any_case():
    game = Kitchen().adopts(("swear_jar", {"words": "Drat, чёрт"}))
    for who, text in (("ada", "DRAT, and drat!"), ("bob", "Ах, Чёрт."), ("cy", "A quadratic.")):
        game[who].does("say", text=text)
    assert game.have() == [9, 9, 10]


def test_victory__uses_the_games_own_currency_and_leaves_another_way_to_win_alone():
    game = Kitchen({"tracker.gold": {"title": "Gold"}}).adopts("victory", ("victory", {"target": "20"}))
    assert list(game.read("scores/")["ada"]) == ["gold"]
    game.gives("ada", 19, "gold")
    game.gives("bob", 20, "gold")
    game.gives("bob", 1, "gold")
    assert game.winners == ["bob"]
    game.gives("bob", 29, "gold")
    assert game.winners == ["bob", "bob"]


def test_owning__a_crown_wins():
    game = Kitchen().adopts(("shop", {"wares.1.what_thing": "Crown"}), "owning")
    assert game.read("rules/3/")["text"] == "A member wins when they own a crown."
    game.use("bob", "buy_a_crown")
    assert game.winners == ["bob"]


def test_owning__beside_another_way_to_win_is_claimed():
    game = Kitchen().adopts("trophy", "victory", "owning")
    assert "1 crown" in game.refusal("ada", "win_with_a_crown")
    game.use("ada", "seize_the_crown")
    game.use("ada", "win_with_a_crown")
    assert (game.winners, game.own("crown")) == (["ada"], [0, 0, 0])


def test_buy_a_win__spends_the_price():
    game = Kitchen().adopts("buy_a_win")
    game.gives("cy", 41)
    assert "50 coins" in game.refusal("ada", "claim_victory")
    game.use("cy", "claim_victory")
    assert (game.winners, game.have()) == (["cy"], [10, 10, 1])


def test_seasons__crown_the_leaders_and_start_again():
    game = Kitchen(COINS).adopts("seasons")
    game.gives("ada", 2)
    game.gives("cy", 2)
    game.wait(weeks=8)
    assert (game.winners, game.have()) == (["ada", "cy"], [10, 10, 10])


def test_when_if_then__as_a_button_takes_its_cost_whatever_the_roll():
    conditions = {"conditions": "1 2 3", "conditions.1.test": "chance", "conditions.2.test": "pays"}
    conditions |= {"conditions.3.test": "weekday", "conditions.3.day": "Friday"}
    game = Kitchen(COINS).adopts(("when_if_then", FREELY | conditions | {"when": "button", "effects.1.whom": "others"}))
    assert game.read("rules/2/")["text"] == (
        'When a member presses "Press the button", if it is a Friday, they can pay 3 coins (which they then do) '
        "and a roll of 1d2 gives 1, then each other member gains 1 coin."
    )
    assert "Friday" in game.refusal("ada", "press_the_button")
    game.wait(days=1)
    for _ in range(3):
        game.use("ada", "press_the_button")
    hits = game.drawn(3).count("1")
    assert game.have() == [1, 10 + hits, 10 + hits]
    assert "cannot pay" in game.refusal("ada", "press_the_button")


@pytest.mark.slow
def test_when_if_then__hears_each_occasion():
    occasions = ("schedule", "joined", "proposed", "adopted", "defeated", "voted", "said", "reached", "won")
    counting = {"effects.1.amount_of": "new_number", "effects.1.amount_of_start": "0", "target": "11"}
    recipes = [
        ("when_if_then", counting | {"when": each, "effects.1.amount_of_number": f"N{each}"}) for each in occasions
    ]
    game = Kitchen(COINS | {"victory.when": "coins >= 20"}).adopts(*recipes)
    game.join("dee")
    game.vote(a_proposal(game, "cy"), no=["ada"])
    game.carry(a_proposal(game, "bob"))
    game.bob.does("say", text="Tea, please.")
    game.gives("cy", 10)
    game.wait(days=1)
    assert {each: game.have(f"n{each}") for each in occasions} == {
        "schedule": [1, 1, 1],
        "joined": [0, 0, 0],
        "proposed": [0, 1, 1],
        "adopted": [0, 1, 0],
        "defeated": [0, 0, 1],
        "voted": [2, 0, 0],
        "said": [0, 1, 0],
        "reached": [0, 0, 1],
        "won": [0, 0, 1],
    }
    assert game.read("scores/")["dee"]["njoined"] == 1


def test_board__opens_its_form_from_an_empty_square():
    game = Kitchen().adopts(("board", {"width": "2", "height": "1"}))
    game.use("ada", "buy_a_tile", x=1, y=1)
    assert "buy_a_tile/?inputs.x" not in game.keeper.sees("state/")
    page = game.bob.sees("state/")
    assert re.findall(r"buy_a_tile/\?(inputs[^\"]*)", page) == ["inputs.x=2&amp;inputs.y=1"]


def test_a_new_rule_is_not_said_to_outrank_itself():
    game = Kitchen()
    number = game.ada.proposes(*game.written("shop"))
    assert "outranks" not in game.bob.sees(f"proposals/{number}/")
