"""An abandoned game must not grow for ever, nor take for ever to catch up. Its scripts rest until a member posts."""

from dataclasses import dataclass

from games.engine.actions.turn import Turn
from games.engine.events import MemberActed
from games.engine.listeners import on
from games.engine.models import Game
from games.engine.summaries import Facts, summary
from games.engine.time.resting import latest_post_by_a_member
from games.language import limits
from games.scripts.models import UnwatchedWork


@dataclass(frozen=True)
class ScriptsWoke:
    """Whatever fell due while they rested has lost its deadline, and needs another."""


@summary
def resting_scripts(game: Game) -> Facts:
    return {"resting": True} if UnwatchedWork.objects.filter(game=game, resting=True).exists() else {}


def is_resting(turn: Turn) -> bool:
    return turn.settling and bool(resting_scripts.of(turn.game))


def count_unwatched_work(turn: Turn, steps: int) -> None:
    """For a turn that settled a deadline."""
    game = turn.game
    work, _ = UnwatchedWork.objects.get_or_create(game=game)
    if latest := latest_post_by_a_member(game, after=work.since_post):
        work.since_post = latest
        work.steps = 0
    work.steps += steps
    is_tired = work.steps >= limits.STEPS_UNWATCHED
    if not is_tired and game.last_post - work.since_post >= limits.POSTS_UNWATCHED:
        posts = game.posts.filter(number__gt=work.since_post, author=None).count() + len(turn.posts)
        is_tired = posts >= limits.POSTS_UNWATCHED
    if is_tired and not work.resting:
        work.resting = True
        turn.announce("Nobody has posted for a long while, so the rules' scripts rest until someone does.")
        resting_scripts.outdate(turn)
    work.save()


@on(MemberActed)
def wake(turn: Turn, _: MemberActed) -> None:
    if resting_scripts.of(turn.game):
        UnwatchedWork.objects.filter(game=turn.game).update(resting=False)
        resting_scripts.outdate(turn)
        turn.note("The rules' scripts wake.")
        turn.emit(ScriptsWoke())
