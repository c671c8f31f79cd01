"""The one door. Pages, the panel, the API and the demo all change a game through `act`.

A transaction settles or acts, never both, so a refusal cannot undo a deadline.
"""

import time
from dataclasses import dataclass
from typing import Any

from django.db import IntegrityError, transaction

from games.engine.actions import rate_limits, request_memo, seats
from games.engine.actions.definitions import Action, Role
from games.engine.actions.game_lock import finish, locked
from games.engine.actions.idempotency import IdempotentRequest
from games.engine.actions.turn import Turn
from games.engine.errors import CatchingUp, DoorError
from games.engine.events import MemberActed
from games.engine.models import Account, Game, Post
from games.engine.text import markup
from games.engine.time import overdue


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


@request_memo.for_one_action()
def act(game: Game, caller: Caller, action: Action, data: Any) -> Post:
    """Gives the action's post. Raises a DoorError."""
    if caller.rate_limited:
        rate = rate_limits.PRACTICE_ACTIONS if game.practice else rate_limits.ACTIONS
        rate.spend(caller.user.pk)
    once = IdempotentRequest.of(caller.user, caller.key, game.pk, caller.play_as, caller.act_for, action.name, data)
    prepared: dict[str, Any] = {}
    if action.prepare:
        if first := once.first_answer():
            return first
        prepared = _prepared(game, caller, action, data)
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
    given, _ = action.checked(game, data)
    action.check_in_play(turn)
    return action.prepare(turn.game, given)


def _act_under_lock(
    game_id: int, caller: Caller, action: Action, data: Any, prepared: dict[str, Any], once: IdempotentRequest | None
) -> list[Post]:
    gives_up = time.monotonic() + overdue.PATIENCE_SECONDS
    while time.monotonic() < gives_up:
        with locked(game_id) as game:
            turn = _turn(game, caller, action)
            if not game.is_overdue(turn.now):
                if once:
                    _perform(turn, action, data, prepared, caller.seen)
                    once.remember(turn.posts[0])
                else:
                    turn.rehearsal = True
                    _perform(turn, action, data, prepared, seen=None)
                    transaction.set_rollback(True)
                return turn.posts
        overdue.catch_up(game_id)
    raise CatchingUp


def _turn(game: Game, caller: Caller, action: Action) -> Turn:
    seat = seats.seat_of(game, caller.user, caller.play_as, caller.act_for)
    turn = Turn(game, seat.now, seat.member, cause=action.name, mandate=seat.mandate)
    action.check_right(turn)
    return turn


def _perform(turn: Turn, action: Action, data: Any, prepared: dict[str, Any], seen: int | None) -> None:
    turn.given, recorded = action.checked(turn.game, data)
    action.check_in_play(turn)
    action.check_fresh(turn, seen)
    if turn.actor.pk is None:
        seats.take_seat(turn.actor)
    post = turn.begin_post(turn.actor, action.name)
    if turn.mandate:
        post.via = turn.mandate.bot.username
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
