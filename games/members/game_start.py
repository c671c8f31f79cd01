"""Play starts when the start delay is over and enough members have joined."""

from datetime import datetime

from games.engine.actions.turn import Turn
from games.engine.events import GameFounded, SettingsChanged
from games.engine.listeners import on
from games.engine.models import Game
from games.engine.text.words import counted, stamp
from games.engine.time.deadlines import Priority, deadline
from games.members.events import GameStarted, MemberJoined
from games.members.settings import MEMBERS_TO_START, START_DELAY


@on(GameFounded)
def wait_for_the_start(turn: Turn, _: GameFounded) -> None:
    if delay := turn.settings.get(START_DELAY):
        start_delay_ends.set(turn, "", turn.in_(delay), "Play starts")
        turn.note(f"Play starts at {stamp(turn.in_(delay))}.")
    else:
        _start_if_ready(turn)


@deadline(Priority.START)
def start_delay_ends(turn: Turn, _: str) -> None:
    if not _start_if_ready(turn):
        turn.announce(f"Play starts as soon as the game has {counted(turn.settings[MEMBERS_TO_START], 'member')}.")


def start_of_play(game: Game) -> datetime | None:
    """None once the start delay is over."""
    return game.deadlines.filter(kind=start_delay_ends.name).values_list("at", flat=True).first()


@on(MemberJoined, order=1)
@on(SettingsChanged, order=1)
def start_once_there_are_enough(turn: Turn, event: MemberJoined | SettingsChanged) -> None:
    founding = isinstance(event, SettingsChanged) and turn.post.number == 1
    if not (founding or turn.game.started_at or start_of_play(turn.game)):
        _start_if_ready(turn)


def _start_if_ready(turn: Turn) -> bool:
    if turn.game.members.current().count() < (turn.settings.get(MEMBERS_TO_START) or 0):
        return False
    turn.game.started_at = turn.now
    turn.game.started_post = turn.posts[0].number if turn.posts else turn.game.last_post
    turn.emit(GameStarted())
    if not turn.posts:
        turn.announce("Play has started.")
    return True
