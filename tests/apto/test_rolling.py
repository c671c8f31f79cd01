import pytest

from tests.apto.boards import hold, playing, put, roll, says, standing

pytestmark = pytest.mark.django_db


def test_one_roll_in_each_interval_and_start_scores_once_a_roll():
    table = playing(valid_rules=0)
    assert roll(table, "ada", 6) == (0, 3)
    table.wait(days=1, seconds=-1)
    assert table.ada.is_refused("apto-roll").rule == "12b"
    assert "apto-roll" not in table.ada.offers
    table.wait(seconds=1)
    assert "apto-roll" in table.ada.offers
    assert roll(table, "ada", 1) == (1, 3)


@pytest.mark.slow
def test_each_effect_of_an_event_square():
    table = playing()
    for instruction, die, expected in [
        (says("move", squares=2), 1, (3, 0)),
        (says("move", squares=-1), 1, (0, 0)),
        (says("move", squares=-2), 1, (3, 0)),
        (says("move", squares=4), 1, (1, 3)),
        (says("move", squares=3), 5, (0, 3)),
        (says("go_to_start"), 1, (0, 0)),
        (says("points", points=-2), 1, (1, -2)),
        (says("take_card"), 1, (1, 0)),
        (says("text"), 1, (1, 0)),
    ]:
        table.keeper.does("apto-rewrite-square", square=1, reason="Trying each", **instruction)
        put(table, "ada", square=0, points=0, wait="PT0S")
        assert roll(table, "ada", die) == expected, instruction


def test_an_effect_triggers_the_next_event_square_but_none_twice():
    table = playing(says("move", squares=2), valid_rules=1)
    assert roll(table, "ada", 1) == (1, 3)
    assert table.said().count("move on 2 squares") == 2


def test_rolling_again_clears_the_wait_and_missing_a_roll_doubles_it():
    table = playing(says("roll_again"))
    roll(table, "ada", 1)
    table.keeper.does("apto-rewrite-square", square=1, reason="Next", **says("miss_roll"))
    roll(table, "ada", 4)
    table.wait(days=2, seconds=-1)
    table.ada.is_refused("apto-roll")
    table.wait(seconds=1)
    assert roll(table, "ada", 1) == (2, 3)


def test_a_pause_does_not_count_towards_the_wait():
    table = playing()
    roll(table, "ada", 2)
    table.keeper.does("pause", reason="A break")
    table.wait(days=3)
    table.keeper.does("resume")
    assert table.ada.is_refused("apto-roll").code == "must_wait"
    table.wait(days=1)
    assert roll(table, "ada", 1) == (3, 0)


def test_a_swap_triggers_and_scores_nothing():
    table = playing(says("swap"))
    assert (roll(table, "ada", 1), standing(table, "cy")) == ((0, 0), (1, 0))


@pytest.mark.slow
def test_a_card_leaves_the_list_is_played_once_and_restarts_the_wait():
    table = playing(says("take_card"))
    assert table.bob.is_refused("apto-add-card", **says("swap")).code == "not_a_player"
    assert table.cy.is_refused("apto-add-card", **says("points", points=4)).rule == "12b"
    card = table.cy.does("apto-add-card", **says("move", squares=3))["id"]
    roll(table, "ada", 1)
    state = table.read("apto/")
    assert (state["cards"], [each["id"] for each in state["players"]["ada"]["cards"]]) == ([], [card])
    assert table.cy.is_refused("apto-play-card", card=card).code == "not_your_card"
    table.wait(hours=23)
    table.ada.does("apto-play-card", card=card)
    assert standing(table, "ada") == (0, 3)
    assert table.ada.is_refused("apto-play-card", card=card).code == "not_your_card"
    table.wait(hours=23)
    assert table.ada.is_refused("apto-roll").code == "must_wait"


@pytest.mark.slow
def test_hiding_the_post_that_added_a_card_hides_its_words():
    table = playing()
    table.cy.does("apto-add-card", **says("swap", "Something rude."))
    table.keeper.does("hide", post=table.game.last_post, reason="Rude")
    assert "Something rude" not in table.ada.sees("apto/") + table.ada.sees()


@pytest.mark.slow
def test_the_winning_points_win_at_once_before_the_square_can_take_any_away():
    table = playing(says("points", points=-3))
    put(table, "ada", points=27)
    roll(table, "ada", 5)
    state = table.read("apto/")
    assert (state["status"], state["winner"], state["players"]) == ("won", "ada", {})
    assert table.cy.is_refused("apto-roll").code == "not_open"
    assert "ada won" in table.cy.sees("apto/games/1/")


@pytest.mark.slow
def test_lowering_the_winning_points_can_end_the_game():
    table = playing()
    put(table, "cy", points=12)
    table.amend({"apto.points_to_win": 10})
    assert table.read("apto/")["winner"] == "cy"


@pytest.mark.slow
def test_a_rule_scores_once_for_a_square_and_roll_and_a_card_counts_as_a_roll():
    table = playing()
    roll(table, "ada", 2)
    first = table.judged("ada", new_round=True, claims_square=True)
    table.judged("judy")
    second = table.judged("ada", claims_square=True)
    assert standing(table, "ada") == (2, 3)
    table.judge(first, "illegal")
    assert standing(table, "ada") == (2, 3)
    table.judge(second, "illegal")
    assert standing(table, "ada") == (2, 0)
    table.judge(first)
    table.ada.does("apto-play-card", card=hold(table, "ada", says("text")))
    table.judged("ada", claims_square=True)
    assert standing(table, "ada") == (2, 6)


@pytest.mark.slow
def test_the_judges_answer_outranks_the_claim_and_the_square_is_the_one_at_posting():
    table = playing()
    roll(table, "ada", 2)
    number = table.ada.posts(new_round=True)
    put(table, "ada", square=0)
    table.judge(number, abides_by_square=True)
    table.judge(number)
    assert standing(table, "ada") == (0, 3)
    roll(table, "cy", 3)
    denied = table.judge(table.cy.posts(claims_square=True), abides_by_square=False)
    assert standing(table, "cy") == (3, 0)
    table.keeper.does("apto-correct-claim", fantasy_rule=denied, abides=True, reason="It plainly does")
    assert standing(table, "cy") == (3, 3)
    table.judged("ada", claims_square=True)
    assert standing(table, "ada") == (0, 3)


def test_a_win_stands_when_its_rule_falls():
    table = playing(settings={"apto.points_to_win": 3})
    roll(table, "ada", 2)
    table.judge(table.judged("ada", new_round=True, claims_square=True), "illegal")
    assert table.read("apto/")["winner"] == "ada"


@pytest.mark.slow
def test_the_composer_shows_the_square_and_the_judges_page_asks_about_it():
    table = playing()
    assert "claims_square" not in table.ada.sees("?write=post-fantasy-rule")
    roll(table, "ada", 3)
    composer = table.ada.sees("?write=post-fantasy-rule").partition('id="composer"')[2]
    assert "Number 2 of the <em>first</em> round." in composer
    assert 'name="claims_square"' in composer
    number = table.ada.posts(new_round=True)
    bench = table.bob.client.get(table.url(f"fantasy-rules/{number}/judge/"), follow=True)
    assert (bench.text.count('name="abides_by_square"'), "ada does not claim" in bench.text) == (1, True)
    answer = {"verdict": "valid", "abides_by_square": "yes"}
    assert "ada scores 3 points in aPTo!" in table.bob.client.post(bench.request["PATH_INFO"], answer).text
    assert standing(table, "ada") == (3, 0)


def test_a_keeper_can_add_a_player_and_abandon_the_game():
    table = playing()
    put(table, "bob", square=2)
    assert "was Start, now FR 0.1" in table.said()
    assert standing(table, "bob") == (2, 0)
    table.keeper.does("apto-abandon", reason="Nobody is rolling")
    assert "apto-open" in table.ada.offers


def test_a_correction_that_makes_no_sense_is_refused_with_the_cause():
    table = playing()
    card, keeper, why = hold(table, "ada", says("swap")), table.keeper, {"reason": "No."}
    assert keeper.is_refused("apto-correct", member="keeper", points=1, **why).code == "not_a_member"
    assert "playing already" in keeper.errs("apto-correct", member="ada", **why)["member"]
    assert keeper.is_refused("apto-move-card", card=card, holder="bob", **why).code == "not_a_player"
    assert "not an Event Square" in keeper.errs("apto-rewrite-square", square=2, **says("swap"), **why)["square"]
    assert keeper.is_refused("apto-rewrite-square", square=1, **says("points", points=4), **why).code == "too_strong"
    assert keeper.is_refused("apto-correct-claim", fantasy_rule="0.1", abides=True, **why).code == "no_square"
    keeper.does("apto-abandon", **why)
    table.ada.does("apto-open")
    assert keeper.is_refused("apto-move-card", card=card, **why).code == "old_card"


def test_a_lone_player_swaps_with_nobody_and_the_list_of_cards_can_fill(monkeypatch):
    table = playing(says("swap"))
    table.cy.does("resign")
    assert (roll(table, "ada", 1), "no other player to swap with" in table.said()) == ((1, 0), True)
    monkeypatch.setattr("apto.actions.LIST_ITEMS", 1)
    table.ada.does("apto-add-card", **says("swap"))
    assert table.ada.is_refused("apto-add-card", **says("swap")).code == "list_full"


@pytest.mark.parametrize(
    ("kind", "played_after", "rolls_after"),
    [("text", 1, 48), ("text", 30, 54), ("miss_roll", 1, 72)],
)
def test_a_card_never_shortens_the_wait_of_a_missed_roll(kind, played_after, rolls_after):
    table = playing(says("miss_roll"))
    card = hold(table, "ada", says(kind))
    roll(table, "ada", 1)
    table.wait(hours=played_after)
    table.ada.does("apto-play-card", card=card)
    table.wait(hours=rolls_after - played_after, seconds=-1)
    assert table.ada.is_refused("apto-roll").code == "must_wait"
    table.wait(seconds=1)
    assert roll(table, "ada", 1) == (2, 0)


def test_only_a_card_that_says_to_roll_again_ends_the_wait():
    table = playing(says("miss_roll"))
    roll(table, "ada", 1)
    table.ada.does("apto-play-card", card=hold(table, "ada", says("roll_again")))
    assert roll(table, "ada", 1) == (2, 0)
