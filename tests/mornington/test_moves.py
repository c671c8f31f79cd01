"""The base game's Moves and its token table."""

from tests.mornington.board import Board, plain


def test_players_start_at_home_and_the_later_ones_have_speed():
    board = plain(homes=("ada", "bob", "cy"))
    assert [(each.station, each.velocity) for each in board.state.pieces] == [
        ("Upminster", 0),
        ("Amersham", 3),
        ("Beckton", 3),
    ]
    assert board.tokens("cy") == {"black": 3, "blue": 3, "red": 3}


def test_velocity_has_its_limits():
    board = plain().place("ada", "Bank", "CN", 9)
    for text in ("Pass [LV+2]", "Pass [LV-4]", "Pass [LV=3]", "St. Paul's [LV=0]"):
        assert board.refuses(text) == "1004"
    assert board.refuses("Pass [LV+1] [LV-1]", "once a turn") == "1002"
    assert board.plays("Pass [LV=0]", "Pass", "Pass").velocity == 0
    assert board.plays("Pass").velocity == 3
    assert board.refuses("Pass [LV-1]", "from 0 to 10") == "1004"


def test_a_lowered_limit_slows_a_moving_piece():
    board = plain(most_lv=2).place("ada", "Bank", "CN", 9)
    assert "Chancery Lane (CN)" in board.moves
    assert board.plays("Chancery Lane").velocity == 2


def test_a_move_that_misses_says_what_it_would_take():
    board = plain().place("ada", "Bank", "CN", 1, black=1)
    assert board.refuses("Holborn (CN)", "takes an LV of 3, and yours would be 1") == "1005"
    assert board.refuses("Holborn (NT)", "not on the Northern line") == "1005"
    assert board.refuses("Monument", "No one route") == "1005"
    assert board.refuses("Bank", "Pass") == "1005"


def test_the_line_may_be_left_out_only_where_one_is_legal():
    board = plain().place("ada", "Victoria", "DS", 1, black=1)
    assert board.refuses("Sloane Square", "Sloane Square (DS) or Sloane Square (CL)") == "1002"
    assert board.place("ada", "Victoria", "DS", 1).plays("Sloane Square").line == "DS"


def test_the_first_line_is_free_and_a_pass_keeps_it_so():
    board = plain().place("ada", "Stockwell", None, 1)
    board.plays("Pass", "Pass", "Oval")
    assert board.tokens("ada") == {"black": 1}


def test_the_clerk_takes_the_cheaper_route_unless_told():
    board = plain(homes={"ada": "Epping", "bob": "Angel", "cy": "Borough"})
    board.place("ada", "Camden Town", "NT", 10, silver=3)
    assert "Charing Cross" in board.tries("Kennington").passed
    assert board.tries("Kennington (NT) via Bank").piece.tokens["silver"] == 1
    assert board.refuses("Kennington via Oval") == "1005"
    assert "Bank" in board.tries("Kennington [Dropping Silver on Bank]").passed
    board.state.blocks["Waterloo"] = "bob"
    assert "Bank" in board.tries("Kennington").passed


def test_a_toll_is_paid_only_by_those_who_have_it():
    board = plain().place("ada", "Chalfont & Latimer", "MT", 1)
    assert board.plays("Amersham").tokens["silver"] == 0


def test_interchanges_and_compass_stations_pay_for_a_move_and_not_a_pass():
    board = plain().place("ada", "Plaistow", "DS", 1)
    board.plays("West Ham")
    assert board.tokens("ada") == {"blue": 1, "red": 1}
    board.plays("Pass", "Pass")
    assert board.tokens("ada") == {"black": 1, "blue": 1, "red": 1}


def test_earnings_come_after_the_moves_costs_and_before_the_actions():
    board = Board().place("ada", "Euston", "NT", 1, bronze=3, silver=2, gold=2)
    assert board.refuses("Mornington Crescent [Exchanging 2 Silver for 1 Gold]", "costs 3 Gold") == "1007"
    assert board.refuses("Pass [Exchanging 3 Bronze for 1 Silver]", "no such rate") == "1007"
    board.plays("Pass [Exchanging 4 Bronze for 1 Silver]")
    assert board.tokens("ada") == {"black": 1, "silver": 3, "gold": 2}


def test_a_terminus_pays_once_and_not_on_a_forced_pass():
    board = plain().place("ada", "Oakwood", "PD", 1)
    board.plays("Cockfosters", "Pass")
    board.forces_a_pass()
    assert board.tokens("ada") == {}
    assert board.plays("Pass", "Oakwood").tokens["gold"] == 1
    assert board.plays("Pass", "Cockfosters", "Pass", "Pass").tokens["gold"] == 1


def test_some_termini_pay_nothing():
    assert plain().plays("Pass").tokens["gold"] == 0
    assert plain().place("ada", "Burnt Oak", "NT", 1).plays("Edgware", "Pass", "Pass").tokens["gold"] == 0
    assert plain().place("ada", "Tower Hill", "CL", 1).plays("Aldgate", "Pass", "Pass").tokens["gold"] == 0
    board = plain(repealed=["mornington.unpaid_termini"]).place("ada", "Burnt Oak", "NT", 1)
    assert board.plays("Edgware", "Pass", "Pass").tokens["gold"] == 1


def test_only_a_move_that_ends_there_wins():
    board = plain().place("ada", "Warren Street", "NT", 3, gold=1)
    assert board.tries("Camden Town").state.winner is None
    board.plays("Mornington Crescent [LV-1]")
    assert (board.state.winner, board.state.turn, board.tokens("ada")) == ("ada", None, {})


def test_the_listing_has_every_lv_within_reach_and_only_what_can_be_paid_for():
    board = plain().place("ada", "Stockwell", "VC", 0)
    assert board.moves == [
        *("Pass", "Vauxhall (VC) [LV+1]", "Brixton (VC) [LV+1]", "Pimlico (VC) [LV+2]", "Brixton (VC) [LV+2]"),
        *("Victoria (VC) [LV+3]", "Brixton (VC) [LV+3]"),
    ]


def test_an_action_that_the_vote_did_not_bring_in_is_refused_under_the_rule_on_turns():
    for action in ("Visiting Crewe", "Game Time: +0100", "Detonating Package", "Striling to Angel"):
        assert plain().refuses(f"Pass [{action}]", "No rule of this game provides") == "1002"


def test_a_move_of_the_wrong_length_is_told_the_nearest_that_would_do():
    board = plain().place("ada", "Temple", "CL", 2)
    assert board.refuses("Embankment (CL)", "takes an LV of 1, and yours would be 2") == "1005"


def test_a_turn_says_what_it_does_to_its_players_tokens():
    played = plain().place("ada", "Bank", "CN", 1, red=3, blue=2).tries("Pass [Blocking Monument]")
    assert (played.net["red"], "blue" in played.net) == (-1, False)
