"""However week 35's vote goes, the game can be played. `make soak` tries all 2,048 ways, not a sample."""

import json
import random

import pytest

from games.engine.models import Game
from games.engine.settings.definitions import faults
from mornington.play import choices, referee
from mornington.play.document import Document
from mornington.play.tokens import Colour
from mornington.settings import MORNINGTON
from mornington.tube.network import STATIONS
from tests.lengths import length
from tests.mornington.board import BALLOT, Board, after_the_vote, started

pytestmark = pytest.mark.soak

WAYS = 2 ** len(BALLOT)
VOTES = length([0, WAYS - 1, *random.Random(35).sample(range(WAYS), 8)], range(WAYS))
TURNS = 24
CENTRAL = sorted(name for name, station in STATIONS.items() if len(station.lines) > 2)
NEEDED = {setting.key for setting in MORNINGTON.needs}
REPEALABLE = [key for key in after_the_vote(BALLOT)[0].stored if key.startswith("mornington.") and key not in NEEDED]


def adopted_in(vote):
    return {number for place, number in enumerate(BALLOT) if vote >> place & 1}


@pytest.mark.parametrize("vote", VOTES)
def test_every_edit_applies_but_those_that_224_forestalls(vote):
    adopted = adopted_in(vote)
    settings, waiting = after_the_vote(adopted)
    assert waiting == (adopted & {228, 229} if 224 in adopted else set())
    assert list(faults(settings)) == []


@pytest.mark.parametrize("vote", VOTES)
def test_random_play_always_has_a_legal_turn_and_no_debt(vote):
    play_at_random(random.Random(vote), TURNS, adopted=adopted_in(vote))


@pytest.mark.parametrize("key", REPEALABLE)
def test_play_goes_on_whichever_setting_is_repealed(key):
    play_at_random(random.Random(key), length(4, 5 * TURNS), repealed=[key])


@pytest.mark.slow
def test_the_map_and_its_routes_open_whichever_setting_is_repealed(db):
    table, rows = started(), after_the_vote(BALLOT)[0].rows
    Game.objects.update(settings_in_force=rows)
    table.ada.does("mornington-move", text="Pass")
    for key in REPEALABLE:
        Game.objects.update(settings_in_force=[row for row in rows if row[0] != key])
        assert "Legal Moves" in table.bob.sees("mornington/"), key
        assert table.read("mornington/")["turn"] == "bob", key


def play_at_random(chance, turns, **rules):
    board = Board(homes=dict(zip(("ada", "[bob]", "cy to go"), chance.sample(CENTRAL, 3), strict=True)), **rules)
    # One rich player reaches the dear actions, and the poor ones meet the refusals.
    board["ada"].tokens = dict.fromkeys(Colour, 8)
    if board.state.time:
        board.at(f"{chance.choice(['Saturday', 'Sunday'])} {chance.randrange(6, 24):02}00")
    for _ in range(turns):
        if chance.random() < 0.1:
            board.forces_a_pass()
        listed = chance.choice(choices.legal_moves(board.state, board.rules))
        for _ in range(chance.randrange(3)):
            by_kind = {action.kind: played for action, played in choices.further_actions(board.state, listed)}
            assert by_kind.keys().isdisjoint(action.kind for action in listed.order.actions)
            listed = chance.choice([listed, *by_kind.values()])
        typed = board.tries(str(listed.order))
        assert (typed.state, typed.way) == (listed.state, listed.way), str(listed.order)
        board.state = referee.after(typed)
        assert min(count for piece in board.state.pieces for count in piece.tokens.values()) >= 0
        assert Document.read(json.loads(json.dumps(board.state.written()))) == board.state
        if board.state.winner:
            break
