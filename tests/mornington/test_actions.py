"""The base game's actions."""

import pytest

from mornington.tube.spelling import Slip
from tests.mornington.board import Board, plain


def meeting(board=None, **tokens):
    """Ada can reach Bob at Arnos Grove."""
    return (board or plain()).place("ada", "Oakwood", "PD", 2, red=1).place("bob", "Arnos Grove", "VC", 5, **tokens)


def test_a_shunt_stops_both_and_takes_a_token():
    board = meeting(silver=1, blue=1)
    assert board.tries("Arnos Grove [Shunting BOB to Wood Green]").piece.tokens["silver"] == 1
    assert board.refuses("Arnos Grove [Shunting bob to Wood Green taking Gold]", "no Gold") == "1010"
    board.plays("Arnos Grove [Shunting bob to Wood Green (PD) taking Blue]")
    assert (board["bob"].station, board["bob"].line, board["bob"].velocity, board["ada"].velocity) == (
        "Wood Green",
        "PD",
        0,
        0,
    )
    assert (board.tokens("ada"), board.tokens("bob")) == ({"blue": 1, "red": 1}, {"silver": 1})


def test_a_shunt_goes_as_a_move_would():
    board = meeting()
    assert board.refuses("Arnos Grove [Shunting bob to Bounds Green]", "takes an LV of 1") == "1010"
    assert board.refuses("Southgate [LV-1] [Shunting bob to Bounds Green]", "must end at Arnos Grove") == "1010"
    assert board.refuses("Arnos Grove [Shunting ada to Wood Green]") == "1010"
    with pytest.raises(Slip, match="Did you mean bob"):
        board.tries("Arnos Grove [Shunting bobb to Wood Green]")
    board.state.blocks["Bounds Green"] = "bob"
    assert board.refuses("Arnos Grove [Shunting bob to Wood Green]", "blocked") == "1011"


def test_a_shunt_needs_speed_and_its_line_where_two_would_do():
    board = plain().place("ada", "Victoria", "DS").place("bob", "Victoria")
    assert board.refuses("Pass [Shunting bob to Sloane Square]", "which is 0") == "1010"
    assert board.refuses("Pass [LV+1] [Shunting bob to Sloane Square]", "Name the shunt's line") == "1010"


def test_nobody_is_shunted_to_the_goal_or_from_dollis_hill():
    board = plain().place("ada", "Warren Street", "NT", 1).place("bob", "Euston")
    assert board.refuses("Euston (NT) [Shunting bob to Mornington Crescent (NT)]") == "1010"
    board.place("ada", "Neasden", "JL", 1).place("bob", "Dollis Hill")
    assert board.refuses("Dollis Hill [Shunting bob to Neasden]", "Dollis Hill") == "1010"


def test_a_terminus_does_not_pay_one_who_was_shunted_there():
    board = plain().place("ada", "Arnos Grove", "PD", 2).place("bob", "Oakwood")
    assert board.plays("Oakwood [Shunting bob to Cockfosters]", "Pass").tokens["gold"] == 0


def test_a_block_lasts_until_its_owners_next_turn_begins():
    board = plain().place("ada", "Bank", "CN", 1, red=1).place("bob", "Tower Hill", "DS", 1)
    assert board.refuses("Pass [Blocking Tower Hill]", "not next to") == "1011"
    board.plays("Pass [Blocking Monument]")
    assert board.refuses("Monument (DS)") == board.refuses("Cannon Street (DS) [LV+1]") == "1011"
    board.forces_a_pass()
    assert board.state.blocks == {}
    assert board.refuses("Pass [Blocking Monument]", "costs 1 Red, and you have no Red") == "1011"


def test_neither_the_goal_nor_an_occupied_station_can_be_blocked():
    board = plain().place("ada", "Euston", red=1).place("bob", "Camden Town")
    assert (
        board.refuses("Pass [Blocking Mornington Crescent]") == board.refuses("Pass [Blocking Camden Town]") == "1011"
    )


def test_stacks_are_built_and_raided_in_passing():
    board = (
        plain().place("ada", "Oakwood", "PD", 3, red=1).place("bob", "Southgate", "PD", 2).stack("Arnos Grove", "gold")
    )
    for station in ("Southgate", "Bounds Green", "Oakwood"):
        assert board.refuses(f"Bounds Green [Dropping Red on {station}]") == "1012"
    assert board.refuses("Bounds Green [Dropping Blue on Arnos Grove]") == "1012"
    board.plays("Bounds Green [Dropping Red on Arnos Grove]", "Bounds Green [Claiming a token from Arnos Grove]")
    assert (board.tokens("bob"), board.state.stacks) == ({"red": 1}, {"Arnos Grove": ("gold",)})
    board.plays("Oakwood [Claiming a token from Arnos Grove]")
    assert board.state.stacks == {}
    assert board.refuses("Southgate [Claiming a token from Arnos Grove]", "no stack") == "1012"


def test_stacks_are_limited_in_height_and_number():
    board = plain(most_stacks=1).place("ada", "Oakwood", "PD", 3, red=1).stack("Southgate", *["red"] * 6)
    assert board.refuses("Bounds Green [Dropping Red on Southgate]", "6 high") == "1012"
    assert board.refuses("Bounds Green [Dropping Red on Arnos Grove]", "1 stacks") == "1012"


def test_a_hat_pays_from_the_turn_after_it_is_claimed():
    board = plain().place("ada", "Arnos Grove", "PD", 1)
    assert board.refuses("Pass [Claiming Hat: Verdant]") == board.refuses("Pass [Claiming Hat: Holy]") == "1062"
    assert board.plays("Bounds Green [Claiming Hat: verdant]").tokens["blue"] == 0
    assert board.plays("Pass", "Wood Green").tokens["blue"] == 1
    board.plays("Pass")
    assert board.refuses("Pass [Claiming Hat: Verdant]", "already") == "1062"


def test_the_oldest_hat_that_one_may_own_is_stolen():
    board = plain().place("ada", "West Ruislip", red=2).place("bob", "West Ruislip")
    board.plays(
        *["Pass [Claiming Hat: Compass]"] * 2,
        "Pass",
        "Pass [Claiming Hat: Terminus]",
        "Pass",
        "Pass [Claiming Hat: Overground]",
    )
    assert board.refuses("Pass [Knocking Hat off bob]", "[Stealing Hat from bob]") == "1062"
    assert [hat.category for hat in board.plays("Pass [Stealing Hat from bob]").hats] == ["Compass", "Terminus"]
    assert ([hat.category for hat in board["bob"].hats], board["ada"].tokens["red"]) == (["Compass", "Overground"], 1)


def test_a_knocked_hat_remembers_its_station():
    board = Board().place("ada", "West Ruislip", red=1).place("bob", "West Ruislip", red=1)
    board.plays("Pass [Claiming Hat: Compass]")
    assert board.refuses("Pass [Stealing Hat from ada]") == "1062"
    assert board.refuses("Pass [Claiming Hat: Overground] [Knocking Hat off ada]", "no Hat that you may own") == "1062"
    assert (
        board.refuses("Pass [Knocking Hat off ada] [Claiming Hat: Overground]", "from West Ruislip already") == "1062"
    )


def test_a_station_has_one_stub():
    board = plain().place("ada", "Tooting Bec", "NT", 1).place("bob", "Balham")
    assert board.refuses("Pass [Getting Stub]") == board.refuses("Balham [Getting Stub]") == "1028"
    assert board.plays("Balham", "Pass [Getting Stub]").stubs == ("Balham",)
    assert board.refuses("Pass [Getting Stub]", "taken") == "1028"


def cascade():
    board = plain().place("ada", "Arnos Grove", "PD", 1, blue=2).place("bob", "Southgate", "PD", 1, blue=1)
    assert board.refuses("Southgate [Parks and Greens Cascade]") == "1023"
    board.plays("Bounds Green [Parks and Greens Cascade]")
    return board


def test_a_cascade_takes_blue_and_then_drives_the_player():
    board = cascade()
    assert board.plays("Oakwood").tokens["blue"] == 0
    assert board.refuses("Wood Green [Parks and Greens Cascade]", "already") == "1023"
    assert board.plays("Wood Green").tokens["blue"] == 2
    assert board.refuses("Cockfosters", "no Blue") == "1023"
    assert board.moves == ["Pass", "Arnos Grove (PD) [LV+1]", "Bounds Green (PD) [LV+2]", "Wood Green (PD) [LV+3]"]


def test_whoever_ends_a_cascade_has_their_own_losses_back():
    board = cascade()
    assert board.refuses("Oakwood [Terminating Cascade]") == "1023"
    board.plays("Oakwood", "Pass", "Arnos Grove [LV+1]", "Arnos Grove [Terminating Cascade]")
    assert (board.state.cascade, board["ada"].tokens["blue"], board["bob"].tokens["blue"]) == (None, 2, 0)


def test_a_cascade_ends_when_all_have_passed_in_a_row():
    board = cascade()
    board.plays("Pass", "Wood Green", "Pass")
    assert board.state.cascade
    board.forces_a_pass()
    assert (board.state.cascade, board["ada"].tokens["blue"]) == (None, 1)
