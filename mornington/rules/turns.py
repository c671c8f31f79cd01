"""Who plays, in what order, and when a game lapses."""

from mornington.play.document import Document, Piece
from mornington.play.terms import Illegal, Rules, Term
from mornington.play.tokens import Tokens
from mornington.play.turn import Phase, Play, during
from mornington.rules.cascade import all_have_passed
from mornington.rules.movement.velocity import MOST_LV
from mornington.rules.victory import GOAL

TURNS = Term[bool]("enabled", bool, "Mornington Crescent is played, turn by turn")
FEWEST_PLAYERS = Term[int]("fewest_players", int, "Players needed for a game", least=1)
STARTING_TOKENS = Term[Tokens]("starting_tokens", Tokens, "Tokens that each player starts with")
FIRST_LV = Term[int]("first_players_lv", int, "LV at which the first player starts")
LATER_LV = Term[int]("later_players_lv", int, "LV at which the others start")
IDLE_CIRCUITS = Term[int]("idle_circuits", int, "Circuits of Forced Passes that make a game lapse", least=1)


def enter(state: Document, rules: Rules, name: str, home: str) -> None:
    if own := state.piece_of(name):
        raise Illegal(FEWEST_PLAYERS, f"You have entered already, from {own.home}.", "already_entered")
    if home == rules[GOAL]:
        raise Illegal(FEWEST_PLAYERS, f"{home} cannot be anyone's Home.", "home_barred")
    for piece in state.pieces:
        if piece.home == home:
            raise Illegal(FEWEST_PLAYERS, f"{home} is {piece.name}'s Home.", "home_taken")
    state.pieces.append(Piece(name, home, home))


def start(state: Document, rules: Rules, name: str) -> None:
    if not state.piece_of(name):
        raise Illegal(FEWEST_PLAYERS, "Only those who have entered can start the game.", "not_entered")
    if len(state.pieces) < rules[FEWEST_PLAYERS]:
        raise Illegal(FEWEST_PLAYERS, f"A game needs {rules[FEWEST_PLAYERS]} players.", "too_few_players")
    for piece in state.pieces:
        piece.tokens |= (rules.get(STARTING_TOKENS) or Tokens({})).counts
        piece.velocity = min(rules.get(FIRST_LV if piece is state.pieces[0] else LATER_LV) or 0, rules[MOST_LV])
    state.turn = state.pieces[0].name


def hand_over(state: Document) -> None:
    names = [piece.name for piece in state.pieces]
    give_turn(state, None if state.winner else names[(names.index(str(state.turn)) + 1) % len(names)])


def give_turn(state: Document, name: str | None) -> None:
    state.turn = name
    _lift_blocks(state, name)


def remove(state: Document, name: str) -> None:
    state.forced_passes -= _forced_passes_of(state, name)
    if state.turn == name:
        hand_over(state)
    state.pieces = [piece for piece in state.pieces if piece.name != name]
    _lift_blocks(state, name)
    if all_have_passed(state):
        state.cascade = None


def _forced_passes_of(state: Document, name: str) -> int:
    """One player's share of the present run, which ends with the turn before this."""
    names = [piece.name for piece in state.pieces]
    now = names.index(state.turn) if state.turn else 0
    return sum(names[(now - back) % len(names)] == name for back in range(1, state.forced_passes + 1))


def _lift_blocks(state: Document, name: str | None) -> None:
    state.blocks = {station: owner for station, owner in state.blocks.items() if owner != name}


def why_lapsed(state: Document, rules: Rules) -> str | None:
    if len(state.pieces) < (rules.get(FEWEST_PLAYERS) or 1):
        return "too few players are left"
    if rules.have(IDLE_CIRCUITS) and state.forced_passes >= rules[IDLE_CIRCUITS] * len(state.pieces):
        return "there has been nothing but Forced Passes"
    return None


@during(Phase.CLOSING)
def count_forced_passes(play: Play) -> None:
    play.state.forced_passes = play.state.forced_passes + 1 if play.forced else 0
