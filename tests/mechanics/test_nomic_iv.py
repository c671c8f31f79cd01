"""Mechanics of dmouscher's Nomic IV, but for its card games."""

import pytest

from tests.mechanics.play import Play

COLOURS = ["red", "orange", "yellow", "green", "blue", "violet", "pink", "brown", "black", "white"]


@pytest.mark.parametrize(
    ("text", "ends", "points"),
    [("Ban hats.", "passes", 3), ("Ban hats.", "fails", -1), ("Ban caps.", "passes", 1), ("Ban caps.", "fails", 0)],
)
def test_an_idea_is_drawn_and_its_owner_paid(text, ends, points):
    game = Play("Turns", "Asking for ideas")
    game.refused("bob", "ask_for_ideas")
    game.do("ada", "ask_for_ideas")
    game.do("bob", "offer_idea", words="Ban hats.")
    game.refused("cy", "offer_idea", words="Ban hats.")
    game.wait(hours=12)
    getattr(game, ends)("ada", text=text)
    assert game.each("points") == [0, points, 0]
    game.wait(hours=12)
    game.refused("bob", "ask_for_ideas")


@pytest.fixture
def puck():
    """Ada and Eve are the team of the frost, and Bob, Cy and Dee those of the hex, the lure and the fever."""
    game = Play("Turns", players="ada bob cy dee")
    game.adopt("The puck")
    assert sorted(game.each("team")) == [1, 2, 3, 4]
    game.join("eve")
    for who, team in {"ada": 2, "bob": 1, "cy": 3, "dee": 4, "eve": 2}.items():
        if game.of(who, "team") != team:
            game.set(who, team=team)
    return game


@pytest.mark.slow
def test_teams_pull_the_puck_to_their_corner(puck):
    puck.set(puck_x=399, puck_y=397)
    number = puck.bob.proposes()
    puck.vote(number, yes=["ada"])
    assert puck.value("puck_x", "puck_y") == (398, 398)
    puck.vote(number, no=["eve", "ada"])
    assert (puck.value("puck_x", "puck_y"), puck.each("points")) == ((0, 0), [35, 0, 0, 0])
    puck.close(number)
    puck.vote(puck.cy.proposes(), yes=["ada", "eve"])
    assert puck.value("puck_x", "puck_y") == (0, 0)
    puck.do("ada", "offer_swap", partner="bob")
    puck.answer("bob")
    puck.do("ada", "offer_swap", partner="cy")
    assert (puck.answer("cy"), puck.each("team")) == ("failed", [1, 2, 3, 4])


def test_a_team_votes_for_its_power_and_waits(puck):
    def strike(who, *targets, allies=()):
        puck.do(who, "call_for_power", targets=list(targets))
        return puck.answer(who, *allies)

    assert strike("ada", "dee") == "open"
    assert puck.answer("eve") == "carried"
    assert strike("ada", "dee", allies=["eve"]) == "failed"
    strike("dee", "bob")
    assert strike("bob", "cy") == "failed"
    strike("bob", "cy", "ada")
    assert puck.value("puck_x", "puck_y") == (-4 - 5 + 15, -5 + 4 - 12)
    strike("cy", "bob")
    assert puck.fields("team", "lured") == [0, 0, 2, 0]
    assert [ready[5:10] for ready in puck.fields("team", "ready")] == ["03-14", "03-09", "03-09", "03-17"]


def test_a_hex_turns_a_power_back_and_a_lure_takes_a_pull(puck):
    puck.set("cy", hexed=True)
    puck.do("cy", "call_for_power", targets=["ada"])
    puck.answer("cy")
    assert (puck.fields("team", "lured"), puck.of("cy", "hexed")) == ([0, 0, 2, 0], False)
    puck.edit(1, fields={"lured": 1})
    puck.bob.proposes()
    assert puck.value("puck_x", "puck_y") == (4 - 1, 5 - 1)


def test_in_part_random_words_make_a_temporary_rule():
    game = Play("Turns", "Found words")
    game.next_turn()
    assert [len(words) for words in game.each("words")] == [5, 0, 0]
    words = game.of("ada", "words")
    game.refused("ada", "make_saying", text=f"The {words[0]} {words[1]}.")
    game.do("ada", "make_saying", text=f"The {' '.join(words[:3])}.")
    game.do("bob", "challenge", saying=1)
    assert game.answer("bob") == "open"
    game.next_turn()
    assert (game.fields("saying", "standing"), len(game.of("ada", "words"))) == ([True], 2)


def test_an_emoji_is_changed_once_in_a_circuit():
    game = Play("Turns", "Emoji", players="ada bob")
    assert "keep one" in game.refused("ada", "change_emoji", drop="🙂")
    game.do("ada", "change_emoji", add="🦆", drop="🙂")
    game.next_turn()
    game.refused("ada", "change_emoji", add="🎩")
    game.next_turn()
    game.do("ada", "change_emoji", add="🎩")
    assert game.of("ada", "emoji") == ["🦆", "🎩"]


def test_a_vote_to_remove_an_emoji_closes_with_the_turn():
    game = Play("Turns", "Emoji", "Removing an emoji")
    game.do("bob", "change_emoji", add="🦆")
    game.do("ada", "call_for_removal", emoji="🦆")
    game.refused("ada", "call_for_removal", emoji="🎩")
    for who in game.players:
        game.do(who, "vote_on_removal", removal=1, agree=who != "bob")
    number = game.ada.proposes()
    game.wait(hours=18)
    assert "too late" in game.refused("cy", "call_for_removal", emoji="🎩")
    game.close(number)
    assert game.of("bob", "emoji") == ["🙂"]
    assert "removed" in game.refused("cy", "change_emoji", add="🦆")


def test_shakespeare_and_prose_are_rewarded_on_ones_honour():
    game = Play("Turns", "Honours")
    game.do("ada", "quote", line="Exit, pursued by a bear.", play="The Winter's Tale")
    game.do("ada", "indulge", prose="It was a dark night.")
    assert game.of("ada", "points", "beans") == (5, 10)
    assert "dark night" in game.said()


@pytest.mark.slow
def test_a_duel_of_battleships():
    game = Play("Battleships", settings={"proposals.turn_period": "P1D"})
    game.do("ada", "challenge", rival="bob")
    game.answer("bob")
    game.do("cy", "challenge", rival="bob")
    assert game.answer("bob") == "failed"
    assert "within the grid" in game.refused("ada", "hide_ship", ship="carrier", x=7, y=1, upright=False)
    for who in ("ada", "bob"):
        for x, ship in enumerate(game.of(who, "unplaced"), 1):
            game.do(who, "hide_ship", ship=ship, x=x, y=1, upright=True)
    assert game.ada.reads("things/?kind=hull&owner=bob")["results"] == []
    squares = [(10, 10)] + [(hull["x"], hull["y"]) for hull in game.things("hull", "bob")]
    for count, (x, y) in enumerate(squares):
        if count and count % 2 == 0:
            game.refused("ada", "fire", x=x, y=y)
            game.do("bob", "fire", x=9, y=9)
            game.next_turn()
        if count == 2:
            assert game.fields("shot", "icon", "ada") == ["X", "O"]
        game.do("ada", "fire", x=x, y=y)
    assert (game.each("points"), game.each("rival")) == ([2, 0, 0], [None] * 3)


def test_a_duellist_who_is_idle_for_three_turns_forfeits():
    game = Play("Battleships")
    game.do("ada", "challenge", rival="bob")
    game.answer("bob")
    game.next_turn(3)
    game.set("ada", idle_turns=0)
    assert game.each("points") == [0, 0, 0]
    game.next_turn()
    assert game.each("points") == [2, 0, 0]


def test_an_order_waits_for_four_quiet_hours_and_can_be_redirected_or_copied():
    game = Play("Points", "Stacks")
    game.do("ada", "tax", victim="bob")
    game.wait(hours=3)
    game.do("bob", "respond", verb="copy", targets=[2])
    game.do("bob", "respond", verb="redirect", targets=[2], victim="cy")
    game.wait(hours=3, minutes=59)
    assert game.each("points") == [0, 0, 0]
    game.wait(minutes=1)
    assert game.each("points") == [1, 0, -1]
    game.wait(hours=4)
    assert (game.each("points"), game.things("order")) == ([1, 1, -2], [])


@pytest.mark.parametrize("verb", ["block", "remove"])
def test_an_order_against_two_stacks_merges_them(verb):
    game = Play("Points", "Stacks")
    game.do("ada", "tax", victim="bob")
    game.do("cy", "tax", victim="bob")
    game.do("cy", "tax", victim="ada", stack=3)
    game.do("bob", "respond", verb=verb, targets=[2, 4])
    assert game.fields("order", "stack") == [1] * 4
    game.wait(hours=4)
    assert (game.each("points"), game.things("stack")) == ([-1, 0, 1], [])


def test_to_propose_is_to_vote_yes_until_one_changes_it():
    game = Play("Turns", "The author's vote")
    assert game.close(game.ada.proposes()) == "adopted"
    number = game.bob.proposes()
    game.vote(number, abstain=["bob"])
    assert game.close(number) == "rejected"


def test_to_abstain_is_to_take_part_on_neither_side():
    game = Play("Turns", "Abstaining")
    number = game.ada.proposes()
    game.vote(number, yes=["ada"], abstain=["bob", "cy"])
    assert game.proposal(number)["status"] == "adopted"


@pytest.mark.parametrize(("roll", "status"), [(1, "adopted"), (2, "rejected"), (3, "rejected")])
def test_the_robot_rolls_once_on_a_tie(rolls, roll, status):
    game = Play("The casting vote")
    rolls += [roll, 1]
    number = game.ada.proposes()
    game.vote(number, yes=["ada"], no=["bob"], abstain=["cy", "cy"])
    assert (game.close(number), rolls) == (status, [1])


def test_swearing_at_the_robot_costs_a_point():
    game = Play("Manners")
    for who, text in [("ada", "Drat that @Robot!"), ("bob", "Drat."), ("cy", "The robot is darning.")]:
        game[who].does("say", text=text)
    assert game.each("points") == [-1, 0, 0]


@pytest.mark.slow
def test_the_accused_is_frozen_tried_fined_bailed_and_cleared_on_appeal():
    game = Play("Turns", "Trials", "Stink", players="ada bob cy dee eve judy")
    game.carry(game.ada.proposes({"kind": "run", "script": 'appoint("moderator", member("judy"))'}))
    game.do("cy", "accuse", accused="ada", charge="Smuggling")
    assert game.answer("bob", "cy", "dee", "eve") == "carried"
    assert game.fields("seat", "owner") == ["eve"]
    assert "on trial" in game.refused("ada", "besmirch", victim="bob")
    assert "under way" in game.refused("judy", "accuse", accused="bob", charge="Piracy")
    game.refused("ada", "rest_my_case")
    game.do("judy", "rest_my_case")
    game.do("ada", "rest_my_case")
    game.wait(days=4, minutes=-1)
    game.refused("eve", "find_guilty", fine=5)
    game.wait(minutes=1)
    game.do("eve", "find_guilty", fine=5, term=30, bail=2)
    game.wait(days=1)
    assert "held" in game.refused("ada", "besmirch", victim="bob")
    game.do("ada", "pay_bail")
    game.do("ada", "besmirch", victim="bob")
    assert game.of("ada", "points") == -8
    # Or she might be drawn for the windfall when the circuit ends.
    game.do("dee", "besmirch", victim="ada")
    game.do("ada", "appeal_verdict", trial=1, grounds="It was only tea.")
    assert game.answer("bob", "cy") == "carried"
    assert sorted(game.fields("seat", "owner")) == ["bob", "cy", "dee"]
    game.wait(days=6)
    game.do("bob", "find_guilty", fine=9)
    game.wait(days=1)
    assert (game.fields("trial", "guilty"), game.of("ada", "points")) == ([False], -3)


def test_stink_is_bought_washed_off_and_drawn_each_circuit(rolls):
    game = Play("Turns", "Stink")
    assert game.each("stinky") == [False] * 3
    game.do("ada", "besmirch", victim="bob")
    game.refused("bob", "besmirch", victim="cy")
    game.do("bob", "wash")
    game.do("bob", "besmirch", victim="ada")
    game.do("cy", "besmirch", victim="bob")
    rolls.append(4)
    game.next_turn(3)
    assert (game.each("points"), game.each("stinky")) == ([-1, -2, 3], [True] * 3)


def test_in_part_marbles_are_traded_lost_regained_and_cashed_in():
    game = Play("Turns", "Marbles", settings={"members.holidays": True})
    assert [len(marbles) for marbles in game.each("marbles")] == [9, 9, 9]
    game.set("ada", marbles=COLOURS[:9])
    game.set("bob", marbles=["white"])
    game.set("cy", marbles=[])
    assert "lost your marbles" in game.refused("cy", "gamble")
    game.set("cy", points=3)
    game.do("ada", "offer_marbles", partner="bob", given="-", wanted="white")
    assert game.answer("bob") == "failed"
    game.set("bob", marbles=["white", "red"])
    game.do("ada", "offer_marbles", partner="bob", given="-", wanted="white")
    game.answer("bob")
    game.do("ada", "cash_in")
    game.do("ada", "spend_pearl", face=6)
    game.do("ada", "gamble")
    assert game.each("points") == [8, 0, 0]
    game.bob.does("go-on-holiday")
    game.next_turn()
    assert [len(marbles) for marbles in game.each("marbles")] == [0, 2, 0]
