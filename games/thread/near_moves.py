"""Talk that looks like a move and is not written as one. A page asks before it posts this; the API never reads it."""

import copy
import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from games.engine import limits
from games.engine.actions.definitions import Action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.registry import Registry
from games.thread.talk import Move, Piece, make_moves, moves_in, plain_lines, say

# Given a post's lines, gives the index of each that looks like the move, with the action's input.
Guesser = Callable[[Seat, Sequence[list[Piece]]], Iterable[tuple[int, dict[str, Any]]]]
NEAR_MOVES: Registry[tuple[str, Guesser], tuple[Action, Callable[[Seat], bool], Guesser]] = Registry("near move")


def near_move(move: Action, when: Callable[[Seat], bool]) -> Callable[[Guesser], Guesser]:
    """`when` says whether this player's talk could mean the move. It runs for every post, so it makes no query."""

    def register(guesser: Guesser) -> Guesser:
        NEAR_MOVES[move.name, guesser] = (move, when, guesser)
        return guesser

    return register


def moves_meant(seat: Seat, text: str) -> list[Move]:
    """Every move that the text seems to hold, in order. Empty unless one of them is only a near move."""
    guessers = [
        (move, guess)
        for move, when, guess in NEAR_MOVES.values()
        if (move.needs is None or seat.runs(move.needs)) and when(seat)
    ]
    if not guessers:
        return []
    lines = list(plain_lines(text))
    by_line = [moves_in(seat, [line]) for line in lines]
    typed = list(itertools.chain.from_iterable(by_line))
    unread = [[] if moves else line for line, moves in zip(lines, by_line, strict=True)]
    for move, guess in guessers:
        # One beyond the limit is enough for the post to be refused.
        for index, data in itertools.islice(guess(seat, unread), limits.TYPED_MOVES + 1):
            if (move, data) not in itertools.chain.from_iterable(by_line):
                by_line[index].append((move, data))
    meant = list(itertools.chain.from_iterable(by_line))
    return meant if meant != typed else []


def saying_and_playing(moves: list[Move]) -> Action:
    """`say`, making these moves in place of any that it would read."""

    def function(turn: Turn, **given: Any) -> None:
        say(turn, **given | {"plain": True})
        make_moves(turn, moves)

    def stale(turn: Turn, seen: int) -> str | None:
        return next(filter(None, (move.stale(turn, seen) for move, _ in moves if move.stale)), None)

    confirmed = copy.copy(say)
    # These derive from the function, and must stay those of `say`.
    vars(confirmed).update({name: getattr(say, name) for name in ("description", "inputs", "results")})
    confirmed.function, confirmed.stale = function, stale
    return confirmed
