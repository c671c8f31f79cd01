"""What a player could do. Each choice is tried by the referee, so the list cannot disagree with the rules."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from mornington.play import referee
from mornington.play.document import Document
from mornington.play.terms import Illegal, Rules
from mornington.play.turn import ACTIONS, Action, Order, Play
from mornington.rules import packages
from mornington.rules.movement import velocity
from mornington.tube.network import Way, ways


def legal_moves(state: Document, rules: Rules, first: tuple[Action, ...] = ()) -> list[Play]:
    """A Pass, then every Move at every LV within reach. `first` are actions other than LV to put before each."""
    found = [referee.play(state, rules, str(state.turn), Order(actions=first))]
    for change in velocity.within_reach(rules, found[0].before):
        begun = referee.begin(state, rules, str(state.turn), Order(actions=first + change))
        open_ways = ways(begun.piece.station, begun.piece.velocity)
        for way in open_ways:
            found += _taking(begun, way, _via(way, open_ways))
    return found


def why_held(state: Document, rules: Rules) -> Illegal | None:
    """What makes the player Pass, if it is so wherever they would go: a late train, or a closed station."""
    name = str(state.turn)
    try:
        referee.check_free_to_move(referee.begin(state, rules, name, Order(state.named(name).station)))
    except Illegal as illegal:
        return illegal
    return None


def _via(way: Way, others: tuple[Way, ...]) -> str | None:
    """A station that tells this way from another to the same place. One with none of its own is the direct way."""
    rivals = {station for other in others if other != way and str(other) == str(way) for station in other.stations}
    own = [station for station in way.passed if station not in rivals]
    return own[len(own) // 2] if rivals and own else None


def _taking(begun: Play, way: Way, via: str | None) -> list[Play]:
    actions = begun.order.actions
    for more in packages.ways_in(begun, way):
        with contextlib.suppress(Illegal):
            return [referee.finish(replace(begun, order=Order(way.end, way.line, via, actions + more)), way)]
    return []


def further_actions(state: Document, played: Play) -> Iterator[tuple[Action, Play]]:
    """The actions that could be added to a legal turn, each with the turn that it would make."""
    used = {action.kind for action in played.order.actions}
    for kind in ACTIONS:
        if kind.kind not in used and played.rules.have(*kind.needs):
            for action in kind.options(played):
                order = replace(played.order, actions=(*played.order.actions, action))
                with contextlib.suppress(Illegal):
                    yield action, referee.play(state, played.rules, played.piece.name, order)
