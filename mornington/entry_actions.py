"""Entering, starting and leaving a game."""

from typing import Annotated

from games.sdk import Ask, MemberLeft, Seat, Turn, action, listed, on
from mornington.life_cycle import call_the_player, go_on, store
from mornington.models import Match, Status, latest_match
from mornington.play.document import Document
from mornington.play.terms import Illegal
from mornington.rules import turns
from mornington.settings import MORNINGTON, SINGLE, Station, refusal, rules_of
from mornington.summaries import players, status

ENTRY = SINGLE[turns.FEWEST_PLAYERS.name]


def _may_start(seat: Seat) -> bool:
    entered = players(seat)
    return status(seat) == Status.ENTERING and seat.name in entered and len(entered) >= seat.settings[ENTRY]


@action(
    "Enter the game",
    needs=MORNINGTON,
    offered=lambda seat: status(seat) != Status.PLAYING and seat.name not in players(seat),
)
def mornington_enter(
    turn: Turn,
    home: Annotated[
        Station,
        Ask(label="Home Station", help="You start there, and the others pay a toll to enter it.", example="Angel"),
    ],
) -> None:
    """Enter the next game of Mornington Crescent, by naming a Home Station."""
    match = latest_match(turn.game)
    if match and match.status == Status.PLAYING:
        raise turn.refusal(ENTRY, f"Game {match.number} is being played. Enter the next when it is over.", "under_way")
    if match is None or match.is_over:
        match = Match(game=turn.game, number=match.number + 1 if match else 1, document=Document().written())
    try:
        turns.enter(match.state, rules_of(turn.settings), turn.actor.name, home)
    except Illegal as illegal:
        raise refusal(turn, illegal) from None
    turn.did(f"entered {match}, with {home} as Home")
    store(turn, match, match.state)


@action("Start the game", needs=MORNINGTON, offered=_may_start)
def mornington_start(turn: Turn) -> None:
    """Start the game of Mornington Crescent with those who have entered. Nobody can enter after that."""
    match = latest_match(turn.game)
    if match is None or match.status != Status.ENTERING:
        raise turn.refusal(ENTRY, "No game is waiting to start.", "nothing_to_start")
    try:
        turns.start(match.state, rules_of(turn.settings), turn.actor.name)
    except Illegal as illegal:
        raise refusal(turn, illegal) from None
    match.status = Status.PLAYING
    turn.did(f"started {match}")
    turn.note(f"The order of play is {listed(piece.name for piece in match.state.pieces)}.")
    store(turn, match, match.state)
    call_the_player(turn, match)


def _entered_since(turn: Turn, seen: int) -> str | None:
    if turn.game.posts.filter(number__gt=seen, action=mornington_enter.name, author=turn.actor).exists():
        return "You have entered another game since this form was shown to you."
    return None


@action("Leave the game", needs=MORNINGTON, offered=lambda seat: seat.name in players(seat), stale=_entered_since)
def mornington_leave(turn: Turn) -> None:
    """Take your piece off the map, for the rest of this game of Mornington Crescent. You stay a member of the nomic."""
    match = _match_of(turn, turn.actor.name)
    if match is None:
        raise turn.refusal(ENTRY, "You have no piece on the map.", "not_entered")
    turn.did(f"left {match}")
    _remove(turn, match, turn.actor.name)


@on(MemberLeft)
def remove_a_leavers_piece(turn: Turn, left: MemberLeft) -> None:
    if status(turn) and (match := _match_of(turn, left.member.name)):
        turn.note(f"{left.member}'s piece is taken off the map.")
        _remove(turn, match, left.member.name)


def _match_of(turn: Turn, name: str) -> Match | None:
    match = latest_match(turn.game)
    return match if match and not match.is_over and match.state.piece_of(name) else None


def _remove(turn: Turn, match: Match, name: str) -> None:
    had_the_turn = match.state.turn == name
    turns.remove(match.state, name)
    if match.status == Status.PLAYING:
        go_on(turn, match, match.state, new_turn=had_the_turn)
    else:
        store(turn, match, match.state)
