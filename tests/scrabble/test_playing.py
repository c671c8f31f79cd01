from functools import partial

from games.engine.actions import door
from games.engine.actions.definitions import ACTIONS
from games.engine.errors import Refusal
from tests.scrabble.bag import bag, deal, give_back, hand, play
from tests.table import race, round_zero


def scores(table, path="scrabble/"):
    return {name: score for name, score in table.read(path)["scores"].items() if score}


def test_there_are_no_turns_refills_or_bonus_for_seven(table):
    deal(table, "ada", "RETAIN?UN")
    assert (play(table.ada, "retains", "h8"), play(table.ada, "RUN", "8H")) == (14, 3)
    state = table.read("scrabble/")
    assert (state["board"][7], state["hands"]["ada"], state["scores"]["ada"]) == (".......RETAINs.", "", 17)
    assert "played RUN at 8H for 3" in table.said()


def test_an_illegal_play_cites_the_rule_and_changes_nothing(table):
    deal(table, "ada", "CATDOG")
    play(table.ada, "CAT", "H8")
    before = table.read("scrabble/")
    refusal = table.ada.is_refused("scrabble-play", word="DOG", at="H9")
    assert (refusal.rule, refusal.code) == ("11", "not_a_word")
    assert "TG (at 8J) cannot be played" in refusal.detail
    assert set(table.ada.errs("scrabble-play", word="D[OG", at="P16")) == {"word", "at"}
    assert table.stranger.is_refused("scrabble-play", word="DOG", at="H9").rule == "2"
    assert table.read("scrabble/") == before


def test_the_rules_can_add_words_bar_them_and_pay_a_bonus(db):
    table = round_zero(
        settings={
            "scrabble.extra_words": ["without"],
            "scrabble.barred_words": ["Tow"],
            "scrabble.seven_tile_bonus": 50,
        }
    )
    deal(table, "ada", "WITHOUT")
    assert "barred" in table.ada.is_refused("scrabble-play", word="TOW", at="H8").detail
    assert play(table.ada, "WITHOUT", "H8") == 78
    assert table.read("scrabble/words/without/")["playable"]


def test_typed_words_count_in_order_all_or_none_and_never_in_a_quotation(table):
    deal(table, "ada", "CAT?Y")
    table.ada.does("say", text="> **CAT** H8\n\n`**CAT** H8`\n\nI might play **CAT** H8, or not.")
    table.ada.does("say", text="**CAT** H8", plain=True)
    assert table.ada.is_refused("say", text="**CAT** H8\n**TYC** 8J").code == "typed_move"
    assert scores(table) == {}
    table.ada.does("say", text="Two:\n**CAT** H8\n**T[R]Y** 8j")
    assert scores(table) == {"ada": 23}


def test_one_exchange_in_each_interval_even_after_rejoining(table):
    deal(table, "ada", "QZ")
    assert "lacks X" in table.ada.is_refused("scrabble-exchange", tiles="x").detail
    table.ada.does("scrabble-exchange", tiles="q")
    assert ("Q" in bag(table), len(hand(table, "ada"))) == (True, 2)
    table.ada.does("resign")
    assert len(bag(table)) == 100
    deal(table.join("ada"), "ada", "Z")
    table.wait(days=1, seconds=-1)
    assert table.ada.is_refused("scrabble-exchange", tiles="Z").code == "must_wait"
    table.wait(seconds=1)
    assert "scrabble-exchange" in table.ada.offers
    table.ada.does("scrabble-exchange", tiles="Z")


def test_the_bag_must_hold_as_many_as_are_exchanged(table):
    deal(table, "ada", "QZ")
    deal(table, "bob", bag(table)[1:])
    assert table.ada.is_refused("scrabble-exchange", tiles="QZ").code == "bag_too_small"
    assert table.ada.is_refused("scrabble-pass").code == "bag_not_empty"


def test_going_out_gains_the_others_hands_and_begins_the_next_game(table):
    deal(table, "ada", "CAT")
    deal(table, "bob", bag(table))
    play(table.ada, "CAT", "H8")
    assert scores(table, "scrabble/games/1/") == {"ada": 192, "bob": -182}
    assert "ada wins" in table.said()
    assert (table.read("scrabble/")["number"], len(bag(table)), scores(table)) == (2, 100, {})


def test_the_game_ends_when_all_who_are_here_have_passed_since_the_last_play(table):
    deal(table, "ada", "CATQ")
    deal(table, "bob", "Z")
    deal(table, "cy", bag(table))
    table.bob.does("scrabble-pass")
    play(table.ada, "CAT", "H8")
    table.ada.does("scrabble-pass")
    assert "Still to pass: bob and cy" in table.said()
    table.bob.does("scrabble-pass")
    assert table.read("scrabble/")["number"] == 1
    table.cy.does("go-on-holiday")
    assert scores(table, "scrabble/games/1/") == {"bob": -10, "cy": -162}


def test_the_scores_are_posted_at_a_rounds_end(table):
    deal(table, "ada", "CAT")
    play(table.ada, "CAT", "H8")
    table.wait(days=7)
    assert "| ada | 10 | 0 |" in table.said()


def test_a_keeper_corrects_tiles_scores_and_words(table):
    deal(table, "ada", "CA?RYZ")
    assert "lacks Z" in table.keeper.is_refused("scrabble-deal", member="bob", tiles="Z", reason="Why not").detail
    assert table.keeper.is_refused("scrabble-deal", member="keeper", tiles="E", reason="Mine").code == "not_a_member"
    assert table.keeper.is_refused("scrabble-return", member="ada", tiles="E", reason="No").code == "missing_tiles"
    assert "Give a score" in str(table.keeper.errs("scrabble-correct", member="ada", reason="Nothing"))
    give_back(table, "ada", "Z")
    assert "was ACRYZ?, now ACRY?" in table.said()
    play(table.ada, "CAT", "H8")
    play(table.ada, "TRY", "8J")
    assert "First take off [T]RY at 8J" in table.keeper.is_refused("scrabble-withdraw", play=1, reason="Rude").detail
    for number in (2, 1):
        table.keeper.does("scrabble-withdraw", play=number, reason="Rude")
    assert table.keeper.is_refused("scrabble-withdraw", play=1, reason="Again").code == "already_withdrawn"
    assert (hand(table, "ada"), scores(table), set("".join(table.read("scrabble/")["board"]))) == ("ACRY?", {}, {"."})
    table.ada.does("scrabble-exchange", tiles="Y")
    table.keeper.does("scrabble-correct", member="ada", score=7, owed=1, clear_wait=True, reason="As agreed")
    table.ada.does("scrabble-exchange", tiles="C")
    assert (scores(table), table.read("scrabble/")["owed"]) == ({"ada": 7}, {"ada": 1})
    table.keeper.does("scrabble-correct", member="ada", owed=0, reason="Forgiven")
    assert (scores(table), table.read("scrabble/")["owed"]) == ({"ada": 7}, {})


def test_two_members_racing_for_a_square_get_one_play_and_one_refusal(transactional_db):
    table = round_zero(("ada", "bob"))
    words = {"ada": "CAT", "bob": "DOG"}
    for name, word in words.items():
        deal(table, name, word)
    plays = [
        partial(door.act, table.row, table[name].caller, ACTIONS["scrabble-play"], {"word": word, "at": "H8"})
        for name, word in words.items()
    ]
    assert sorted(isinstance(outcome, Refusal) for outcome in race(*plays)) == [False, True]
    state = table.read("scrabble/")
    assert {state["board"][7].strip("."), *state["hands"].values()} - {""} in ({"CAT", "DGO"}, {"DOG", "ACT"})


def test_the_page_checks_and_plays_a_word_without_scripts(table):
    deal(table, "ada", "CATS")
    client, page = table.ada.client, table.url("scrabble/")
    assert "<strong>10 points</strong>" in client.post(page, {"word": "cat", "at": "H8", "preview": "word"}).text
    commented = {"word": "cat", "at": "H8", "comment": "Miaow", "preview": "word"}
    assert "<strong>10 points</strong>" in client.post(page, commented).text
    refused = client.post(page, {"word": "tca", "at": "H8"})
    assert (refused.status_code, 'value="tca"' in refused.text, "TCA (at H8)" in refused.text) == (409, True, True)
    assert 'aria-label="H8 C, just played"' in client.post(page, {"word": "cat", "at": "H8"}, follow=True).text
    play(table.ada, "CATS", "H8")
    assert 'aria-label="K8 S' in table.bob.sees("scrabble/games/1/")
    assert 'aria-label="K8 S' not in table.bob.sees("scrabble/games/1/?play=1")


def test_the_look_up_page_gives_a_definition_or_the_reason(table, client):
    assert "web-footed" in client.get(table.url("scrabble/words/?word=geese")).text
    assert "only with a capital" in client.get(table.url("scrabble/words/?word=paris")).text
    assert "<b>" not in client.get(table.url("scrabble/words/?word=<b>%00")).text.lower()
    assert "Members earn tiles" in client.get(table.url("scrabble/")).text
    assert "Only members play" in client.get(table.url("scrabble/check/?word=cat&at=h8")).text


def test_tiles_are_exchanged_by_ticking_them_and_a_refusal_keeps_the_ticks(table):
    deal(table, "ada", "EEQZ")
    client, page = table.ada.client, table.url("scrabble/exchange/")
    assert "Choose at least one" in client.post(page).text
    assert client.post(page, {"tiles": ["Q", "Z"]}).url == table.url("scrabble/")
    assert (len(hand(table, "ada")), {"Q", "Z"} <= set(bag(table))) == (4, True)
    refused = client.post(page, {"tiles": ["E"]})
    assert (refused.status_code, refused.text.count(" checked>")) == (409, 1)


def test_a_keeper_sees_the_hands_while_correcting_them(table):
    deal(table, "ada", "QZ")
    assert "0 points, holding QZ" in table.keeper.client.get(f"/panel/games/game/{table.row.pk}/scrabble-return/").text
