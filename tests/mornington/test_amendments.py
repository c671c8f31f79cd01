"""What the proposals of week 35 bring into play."""

import pytest

from mornington.rules.visits import PLACE_CHARACTERS, AtAPlace
from mornington.tube.spelling import Slip
from tests.mornington.board import Board, plain


def test_time_runs_all_night_until_proposal_232():
    for board, first, next_day in ((plain(), "Monday 0000", "Monday 0000"), (Board(), "Monday 0600", "Monday 0600")):
        board.plays("Pass")
        assert str(board.state.time) == first
        board.at("Sunday 2300").forces_a_pass()
        assert str(board.state.time) == next_day


def test_bought_hours_skip_the_night_and_come_before_earnings():
    board = Board().place("ada", "Plaistow", "DS", 1, blue=2).at("Monday 2100")
    assert board.refuses("West Ham (DS) [Game Time: +0300]") == board.refuses("Pass [Game Time: +0130]") == "1066"
    board.plays("West Ham (DS) [Game Time: +0200]")
    assert str(board.state.time) == "Tuesday 0600"


def test_a_player_in_a_closed_station_must_pass_or_buy_the_morning():
    board = Board().place("ada", "Temple", "DS", 1, blue=1).at("Sunday 2200")
    assert (board.refuses("Embankment (DS)", "must Pass"), board.moves) == ("1065", ["Pass"])
    assert board.plays("Embankment (DS) [Game Time: +0100]").station == "Embankment"


def test_a_closure_can_have_hours():
    board = Board(closures=["shoreditch on saturdays from 0600 to 1200"]).place("ada", "Whitechapel", "EL", 1)
    assert board.at("Saturday 1100").refuses("Shoreditch") == "1065"
    assert board.at("Saturday 1200").tries("Shoreditch").piece.station == "Shoreditch"


def test_peak_hours_include_both_ends():
    board = Board().place("ada", "Rayners Lane", "PD", 1)
    open_at = [hour + 1 for hour in range(5, 23) if "Eastcote (PD)" in board.at(f"Monday {hour:02}00").moves]
    assert open_at == [8, 9, 10, 16, 17, 18]


def test_off_peak_a_player_beyond_whitechapel_counts_as_on_the_district():
    board = Board().place("ada", "Stepney Green", "HC", 1).at("Monday 1200")
    assert board.refuses("Whitechapel (HC)", "Changing to the Hammersmith") == "1007"
    assert board.tries("Mile End").piece.line == "DS"
    assert board.at("Monday 0800").tries("Mile End").piece.line == "HC"


def test_the_last_train_towards_hainault_is_at_2000():
    board = Board().place("ada", "South Woodford", "CN", 2)
    assert board.at("Monday 1900").tries("Roding Valley").piece.station == "Roding Valley"
    assert board.at("Monday 2000").refuses("Roding Valley") == "1065"
    assert board.place("ada", "Fairlop", "CN", 2).tries("Grange Hill").piece.station == "Grange Hill"


def visiting():
    board = Board().place("ada", "Balham", "NT", 1, bronze=5)
    assert board.refuses("Tooting Bec [Visiting Crewe]") == "1064"
    board.plays("Pass [Visiting St. Ives]")
    assert board.tokens("ada") == {"black": 1, "gold": 1}
    return board


def test_a_delay_outlasts_a_forced_pass_and_allows_no_action():
    board = visiting()
    board.plays("Pass [Late Arrival from st ives]")
    board.forces_a_pass()
    board.plays("Pass")
    assert (board.refuses("Pass [LV+1]"), board.moves) == ("1064", ["Pass"])
    assert board.plays("Pass", "Pass", "Tooting Bec").station == "Tooting Bec"


def test_a_late_arrival_from_elsewhere_or_too_late_holds_nobody():
    assert visiting().plays("Pass [Late Arrival from Crewe]", "Tooting Bec").station == "Tooting Bec"
    assert visiting().plays("Pass", "Pass", "Pass [Late Arrival from St Ives]", "Tooting Bec").station == "Tooting Bec"


def test_where_a_package_can_be_dropped():
    board = Board(homes={"ada": "Goodge Street", "bob": "Epping"}).place("bob", "Euston")
    board.place("ada", "Tottenham Court Road", "NT", 5, silver=1, bronze=1)
    for station in ("Goodge Street", "Euston", "Mornington Crescent", "Camden Town"):
        assert board.refuses(f"Camden Town [Dropping Package at {station}]") == "1067"
    assert board.tries("Camden Town [Dropping Package at Warren Street]").state.packages == ("Warren Street",)
    board.state.packages = ("Oval", "Bank", "Angel")
    assert board.refuses("Camden Town [Dropping Package at Warren Street]", "at the most") == "1067"


def test_a_package_is_reached_only_to_shunt_it():
    board = Board().place("ada", "Angel", "NT", 1)
    board.state.packages = ("Old Street",)
    assert board.refuses("Old Street") == board.refuses("Moorgate [LV+1]") == "1067"
    assert "Old Street (NT) [Shunting Suspect Package to Moorgate (NT)]" in board.moves
    assert board.refuses("Old Street [Shunting Suspect Package to Moorgate taking Red]", "no token") == "1067"
    assert board.refuses("Pass [Shunting Suspect Package to Old Street]", "no Suspect Package at Angel") == "1067"
    assert board.refuses("Pass [Detonating Package at Oval]", "no Suspect Package at Oval") == "1067"
    board.plays("Old Street [Shunting Suspect Package to Moorgate (NT)]")
    assert (board.state.packages, board["ada"].velocity, board.tokens("ada")) == (("Moorgate",), 0, {"bronze": 1})


def test_a_player_called_suspect_package_can_be_shunted():
    board = Board(homes={"ada": "Epping", "Suspect Package": "Old Street"}).place("ada", "Angel", "NT", 1)
    board.plays("Old Street [Shunting Suspect Package to Moorgate (NT)]")
    assert board["Suspect Package"].station == "Moorgate"


def test_a_blast_crosses_the_walkway_and_takes_tokens_in_each_players_order():
    board = (
        Board(homes=("ada", "bob", "cy")).stack("Tower Hill", "red").stack("Aldgate East", "red").stack("Temple", "red")
    )
    board.place("ada", "Epping", silver=1, bronze=2).place("bob", "Cannon Street", gold=1, red=1, blue=2).place(
        "cy", "Bank", gold=1
    )
    board["bob"].sacrifices, board.state.packages = ("red",), ("Bank", "Oval")
    assert board.refuses("Pass [Detonating Package]", "Say which") == "1067"
    board.plays("Pass [Detonating Package at Bank]")
    assert (list(board.state.stacks), board.state.packages) == (["Temple"], ("Oval",))
    assert [board.tokens(name) for name in ("ada", "bob", "cy")] == [
        {"black": 1, "bronze": 1},
        {"blue": 1, "gold": 1},
        {},
    ]


def test_a_strile_is_paid_for_as_the_player_says_or_with_the_least():
    board = Board().place("ada", "Cockfosters", "PD", 6, black=1, red=3).at("Sunday 1200")
    assert board.refuses("Turnpike Lane [Striling to Angel]", "identical") == "1068"
    board.stack("Turnpike Lane", "red", "blue").stack("Oval", "blue", "red").stack("Angel", "red", "blue").stack(
        "Temple", "red", "blue"
    )
    assert board.refuses("Turnpike Lane [Striling to Oval]") == "1068"
    assert board.refuses("Turnpike Lane [Striling to Temple]", "closed") == "1065"
    assert board.refuses("Turnpike Lane [Striling to Turnpike Lane]", "cannot Strile") == "1068"
    for payment in ("2 Red", "3 Black", "nothing"):
        assert board.refuses(f"Turnpike Lane [Striling to Angel paying {payment}]") == "1007"
    assert board.tries("Turnpike Lane [Striling to Angel paying 3 Red]").piece.tokens["red"] == 0
    assert (board.plays("Turnpike Lane [Striling to Angel]").station, board.tokens("ada")) == ("Angel", {"red": 2})


def test_a_strile_is_free_once_its_price_is_repealed():
    board = Board(repealed=["mornington.cost.strile"]).place("ada", "Cockfosters", "PD", 6, red=3).at("Sunday 1200")
    board.stack("Turnpike Lane", "red").stack("Angel", "red")
    assert board.plays("Turnpike Lane [Striling to Angel paying nothing]").station == "Angel"


def test_nobody_is_shunted_onto_a_package():
    board = Board(homes={"ada": "Epping", "bob": "Old Street"}).place("ada", "Angel", "NT", 1)
    board.state.packages = ("Moorgate",)
    assert board.refuses("Old Street [Shunting bob to Moorgate (NT)]", "blocks Moorgate") == "1067"


def test_a_late_train_holds_nobody_once_late_arrivals_are_repealed():
    board = Board(repealed=["mornington.cost.late_arrival"]).place("ada", "Angel", "NT", 1)
    board["ada"].delayed = True
    assert board.plays("Old Street").station == "Old Street"


def test_an_unknown_hat_is_answered_with_those_that_there_are():
    assert Board().refuses("Pass [Claiming Hat: Bowler]", "The categories are A to Z, ")


def test_a_place_has_a_name_of_only_so_many_characters():
    longest = "a" * PLACE_CHARACTERS
    assert AtAPlace.read(longest).place == longest
    with pytest.raises(Slip, match="at the most"):
        AtAPlace.read(f"{longest}a")
