"""Playing a turn. Nothing here changes the state that it is given."""

from collections import Counter
from dataclasses import replace

from mornington.play.document import Document
from mornington.play.terms import Illegal, Rules
from mornington.play.turn import Order, Phase, Play, check_track, run
from mornington.rules.movement import moves
from mornington.rules.ranks import ranked
from mornington.rules.turns import TURNS, hand_over
from mornington.tube.network import Way


def play(state: Document, rules: Rules, name: str, order: Order) -> Play:
    """The whole turn, before it is handed over. Raises Illegal, or a Slip for a name that is nobody's."""
    begun = begin(state, rules, name, order)
    if order.station is None:
        return finish(begun, None)
    check_free_to_move(begun)
    legal: list[tuple[list[int], Play]] = []
    refusals: list[Illegal] = []
    for way in moves.ways_meant(begun):
        try:
            moved = move(begun, way)
            legal.append((_cost(begun, moved), conclude(moved)))
        except Illegal as refusal:
            refusals.append(refusal)
    if not legal:
        raise refusals[0]
    lines = list(dict.fromkeys(each.way.line for _, each in legal if each.way))
    if len(lines) > 1:
        choices = " or ".join(f"{order.station} ({line})" for line in lines)
        raise Illegal(TURNS, f"More than one line would do, so name yours: {choices}.", "which_line")
    cheapest = min(legal, key=lambda each: each[0])[1]
    cheapest.order = replace(order, line=lines[0])
    return cheapest


def forced_pass(state: Document, rules: Rules) -> Play:
    forced = _open(state, rules, str(state.turn), Order(), forced=True)
    run(Phase.COSTS, forced)
    run(Phase.CLOSING, forced)
    return forced


def after(played: Play) -> Document:
    """The state in which the next player finds the game."""
    state = played.state.copy()
    hand_over(state)
    return state


def begin(state: Document, rules: Rules, name: str, order: Order) -> Play:
    """As far as the Move."""
    if name != state.turn:
        whose = f"It is {state.turn}'s turn" + ("." if state.piece_of(name) else ", and you are not in this game.")
        raise Illegal(TURNS, whose, "not_your_turn")
    for action in order.actions:
        if not rules.have(*action.needs):
            raise Illegal(TURNS, f"No rule of this game provides for {action.kind}.", "no_such_action")
    for kind, count in Counter(action.kind for action in order.actions).items():
        if count > 1:
            raise Illegal(TURNS, f"Each kind of action is allowed once a turn, and this has {kind} {count} times.")
    begun = _open(state, rules, name, order)
    for action in order.actions:
        if action.before_the_move:
            action.apply(begun)
    return begun


def check_free_to_move(begun: Play) -> None:
    """Raises Illegal if the player must Pass whatever station they name, so that no refusal suggests another."""
    run(Phase.CHECKS, begun.copy())


def finish(begun: Play, way: Way | None) -> Play:
    return conclude(move(begun, way))


def move(begun: Play, way: Way | None) -> Play:
    """The Move and its costs, on a copy, since several ways may be tried."""
    moved = begun.copy()
    moved.way = way
    run(Phase.CHECKS, moved)
    if way:
        check_track(moved, way)
        moved.piece.station, moved.piece.line, moved.piece.moved_here = way.end, way.line, True
    run(Phase.COSTS, moved)
    return moved


def conclude(moved: Play) -> Play:
    run(Phase.EARNINGS, moved)
    for action in moved.order.actions:
        if not action.before_the_move:
            action.apply(moved)
    run(Phase.CLOSING, moved)
    return moved


def _open(state: Document, rules: Rules, name: str, order: Order, *, forced: bool = False) -> Play:
    own, before = state.copy(), state.named(name)
    opened = Play(rules, own, own.named(name), before, order, forced, last_line=before.line)
    run(Phase.OPENING, opened)
    return opened


def _cost(begun: Play, moved: Play) -> list[int]:
    """What a Move cost, with the most valuable colour first."""
    return [begun.piece.tokens[colour] - moved.piece.tokens[colour] for colour in reversed(ranked(begun.rules))]
