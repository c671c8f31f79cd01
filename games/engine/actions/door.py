"""The one door. Pages, the panel, the API and the demo all change a game through `act`.

A transaction settles or acts, never both, so a refusal cannot undo a deadline.
"""

from dataclasses import dataclass
from typing import Any, cast

from django.db import IntegrityError, transaction

from games.engine.actions import rate_limits, request_memo, seats
from games.engine.actions.definitions import COMMENT, Action, Role
from games.engine.actions.game_lock import finish, locked
from games.engine.actions.idempotency import IdempotentRequest
from games.engine.actions.turn import Turn
from games.engine.errors import CatchingUp, DoorError
from games.engine.events import MemberActed
from games.engine.infra.writers import transaction_in_turn
from games.engine.jobs import waiting
from games.engine.jobs.kinds import JobKind
from games.engine.jobs.models import Job
from games.engine.models import Account, Game, Post
from games.engine.text import markup
from games.engine.time import overdue

# Each time that the deadlines have been settled, another may have fallen due.
MOST_TRIES = 10


@dataclass(frozen=True)
class Caller:
    user: Account
    play_as: str | None = None
    key: str = ""
    # The member for whom this account is a bot.
    act_for: str | None = None
    # Off for what the site itself does in an account's name.
    rate_limited: bool = True
    # The game's last post when the form was shown.
    seen: int | None = None
    # The service through which the player acts, such as Discord, for their post to name.
    via: str | None = None
    # A person, who would rather see a long job's progress than wait for its end.
    in_browser: bool = False


class TakesLong(Exception):
    """Raised by an action's `prepare`, to leave the rest to a job. The job ends with `act_at_the_end_of`."""

    def __init__(self, kind: JobKind, title: str, state: dict[str, Any]) -> None:
        super().__init__(title)
        self.kind = kind
        self.title = title
        self.state = state


@request_memo.for_one_action()
def act(game: Game, caller: Caller, action: Action, data: Any) -> Post:
    """Gives the action's post. Raises a DoorError."""
    if caller.rate_limited:
        rate = rate_limits.PRACTICE_ACTIONS if game.practice else rate_limits.ACTIONS
        rate.spend(caller.user.pk)
    once = _request_of(game, caller, action, data)
    prepared: dict[str, Any] = {}
    if action.prepare:
        if first := once.first_answer():
            return first
        try:
            prepared = _prepared(game, caller, action, data)
        except TakesLong as rest:
            return _act_by_a_job(game, caller, data, rest)
    return _act_once(game, caller, action, data, prepared, once)


def _request_of(game: Game, caller: Caller, action: Action, data: Any) -> IdempotentRequest:
    return IdempotentRequest.of(caller.user, caller.key, game.pk, caller.play_as, caller.act_for, action.name, data)


def _act_by_a_job(game: Game, caller: Caller, data: Any, rest: TakesLong) -> Post:
    given = {"data": data, "play_as": caller.play_as, "act_for": caller.act_for}
    state = rest.state | {"key": caller.key, "via": caller.via}
    job = rest.kind.start(rest.title, scope=game, game=game, account=caller.user, given=given, state=state)
    job = waiting.outcome_of(job, in_browser=caller.in_browser)
    return Post.objects.select_related("author", "game").get(game=game, number=job.result["post"])


@request_memo.for_one_action()
def act_at_the_end_of(job: Job, action: Action, prepared: dict[str, Any]) -> None:
    """Does what was asked for when the job began, and finishes the job."""
    game, user, data = cast("Game", job.game), cast("Account", job.account), job.given["data"]
    caller = Caller(user, job.given["play_as"], job.state["key"], job.given["act_for"], via=job.state.get("via"))
    with transaction_in_turn():
        post = _act_once(game, caller, action, data, prepared, _request_of(game, caller, action, data))
        job.finish(f"{game.get_absolute_url()}#post-{post.number}", post=post.number)


def _act_once(
    game: Game, caller: Caller, action: Action, data: Any, prepared: dict[str, Any], once: IdempotentRequest
) -> Post:
    markup.ready(action.prose_in(data), game)
    try:
        return _act_under_lock(game.pk, caller, action, data, prepared, once)[0]
    except (DoorError, IntegrityError):
        # A repeat is rare, so it is looked for only once it has been refused, or its key would not go in again.
        if first := once.first_answer():
            return first
        raise


@request_memo.for_one_action()
def rehearse(game: Game, caller: Caller, action: Action, data: Any) -> list[Post]:
    """The posts that the action would make now. Nothing is kept, and no draw is given away."""
    prepared = _prepared(game, caller, action, data)
    markup.ready(action.prose_in(data), game)
    return _act_under_lock(game.pk, caller, action, data, prepared, once=None)


def _prepared(game: Game, caller: Caller, action: Action, data: Any) -> dict[str, Any]:
    if action.prepare is None:
        return {}
    current = overdue.up_to_date(Game.objects.get(pk=game.pk))
    turn = _turn(current, caller, action)
    given, _ = action.checked(game, data, turn.member)
    action.check_in_play(turn)
    return action.prepare(turn.game, given)


def _act_under_lock(
    game_id: int, caller: Caller, action: Action, data: Any, prepared: dict[str, Any], once: IdempotentRequest | None
) -> list[Post]:
    is_behind = False
    for _ in range(MOST_TRIES):
        with locked(game_id) as game:
            turn = _turn(game, caller, action)
            if is_behind or not game.is_overdue(turn.now):
                if once:
                    _perform(turn, action, data, prepared, caller.seen, caller.via)
                    once.remember(turn.posts[0])
                else:
                    game.is_rehearsing = True
                    _perform(turn, action, data, prepared, seen=None, via=caller.via)
                    transaction.set_rollback(True)
                return turn.posts
        try:
            overdue.catch_up(game_id)
        except CatchingUp:
            if not action.when_behind:
                raise
            is_behind = True
    raise CatchingUp


def _turn(game: Game, caller: Caller, action: Action) -> Turn:
    seat = seats.seat_of(game, caller.user, caller.play_as, caller.act_for)
    turn = Turn(game, seat.now, seat.member, cause=action.name, mandate=seat.mandate)
    action.check_right(turn)
    return turn


def _perform(
    turn: Turn, action: Action, data: Any, prepared: dict[str, Any], seen: int | None, via: str | None
) -> None:
    turn.given, recorded = action.checked(turn.game, data, turn.member)
    action.check_in_play(turn)
    action.check_fresh(turn, seen)
    if turn.actor.pk is None:
        seats.take_seat(turn.actor)
    post = turn.begin_post(turn.actor, action.name)
    post.via = turn.mandate.bot.username if turn.mandate else via
    if action.takes_a_comment:
        turn.comment = recorded.pop(COMMENT, "")
    post.input = recorded
    if action.body:
        post.text = recorded.get(action.body, "")
    if action.by is not Role.PUPPETEER:
        turn.emit(MemberActed(turn.actor, action.name))
    result = action.function(turn, **(_arguments(turn, action) | prepared))
    if action.results:
        post.result = dict(action.results(result).data)
    finish(turn)


def _arguments(turn: Turn, action: Action) -> dict[str, Any]:
    arguments = {}
    for name, value in turn.given.items():
        if name in action.added:
            continue
        # An input that names the actor must see what their acting has just changed.
        arguments[name] = turn.actor if value == turn.actor else value
    return arguments
