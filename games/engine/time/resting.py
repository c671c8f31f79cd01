"""An abandoned game must not grow for ever, so a kind of deadline that keeps coming round rests until a member posts.

The clerk's post is all that records a rest, so it goes with every export and copy.
"""

from games.engine import limits
from games.engine.actions.turn import Turn
from games.engine.events import GameCopied, MemberActed
from games.engine.listeners import on
from games.engine.models import Deadline, Game
from games.engine.summaries import Facts, summary

CLERK_RESTS = "clerk-rests"
# A practice game's keeper does these from outside the game.
NOT_PLAY = ("advance-clock", "load-dice")


def latest_post_by_a_member(game: Game, after: int = 0) -> int | None:
    by_a_member = game.posts.filter(number__gt=after).exclude(author=None).exclude(action__in=NOT_PLAY)
    return by_a_member.order_by("-number").values_list("number", flat=True).first()


@summary
def resting_deadlines(game: Game) -> Facts:
    rests = game.posts.filter(number__gt=latest_post_by_a_member(game) or 0, action=CLERK_RESTS)
    kinds = sorted(str(result.get("deadline")) for result in rests.values_list("result", flat=True))
    return {"kinds": kinds} if kinds else {}


def resting_kinds(game: Game) -> list[str]:
    kinds: list[str] = resting_deadlines.of(game).get("kinds", [])
    return kinds


def has_gone_unwatched(game: Game, deadline: Deadline) -> bool:
    """Each kind is counted by itself, so that quick turns do not hold up a weekly ballot."""
    if game.last_post < limits.RECURRENCES_UNWATCHED:
        return False
    since = latest_post_by_a_member(game) or 0
    if game.last_post - since < limits.RECURRENCES_UNWATCHED:
        return False
    # One deadline may make several posts, which all have its time.
    times = game.posts.filter(number__gt=since, action=deadline.kind).order_by().values("at").distinct()
    return times.count() >= limits.RECURRENCES_UNWATCHED


def rest(turn: Turn, deadline: Deadline) -> None:
    """The deadline stays, and is settled straight after the next member's post."""
    post = turn.announce(
        f'Nobody has posted for a long while, so the clerk rests. "{deadline}" waits until someone does.'
    )
    post.result = {"deadline": deadline.kind}
    resting_deadlines.outdate(turn)


@on(MemberActed)
@on(GameCopied)
def wake(turn: Turn, _: MemberActed | GameCopied) -> None:
    if resting_kinds(turn.game):
        turn.note("The clerk takes up the game's clocks again.")
        resting_deadlines.outdate(turn)
        turn.deadlines_moved = True
