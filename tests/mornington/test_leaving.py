"""What a leaver does to the counts that go round the table."""

import pytest

from mornington.rules import turns
from tests.mornington.board import plain

THREE = ("ada", "bob", "cy")


@pytest.mark.parametrize(("leaver", "still_to_come"), [("ada", 2), ("bob", 1), ("cy", 1)])
def test_a_leavers_forced_passes_do_not_hasten_the_lapse(leaver, still_to_come):
    board = plain(homes=THREE)
    for _ in range(7):
        board.forces_a_pass()
    turns.remove(board.state, leaver)
    for _ in range(still_to_come):
        assert not turns.why_lapsed(board.state, board.rules)
        board.forces_a_pass()
    assert turns.why_lapsed(board.state, board.rules)


@pytest.mark.parametrize(("leaver", "runs_on"), [("ada", False), ("bob", True)])
def test_a_cascade_ends_when_the_only_player_yet_to_pass_leaves(leaver, runs_on):
    board = plain(homes=THREE).place("ada", "Arnos Grove", "PD", 1)
    board.plays("Bounds Green [Parks and Greens Cascade]", "Pass", "Pass")
    turns.remove(board.state, leaver)
    assert bool(board.state.cascade) == runs_on


def test_a_game_never_lapses_for_silence_once_that_rule_is_repealed():
    board = plain(repealed=["mornington.idle_circuits"])
    for _ in range(20):
        board.forces_a_pass()
    assert turns.why_lapsed(board.state, board.rules) is None
