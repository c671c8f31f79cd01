"""Deleting an account. Its seats keep their names and posts, so each game's record still holds."""

import contextlib

from django.db import transaction

from games.engine import player_names
from games.engine.actions import door
from games.engine.actions.door import Caller
from games.engine.actions.game_lock import finish, locked
from games.engine.actions.rate_limits import Rate
from games.engine.actions.turn import Turn
from games.engine.errors import Forbidden, Malformed, Refusal
from games.engine.models import Game, Member, Standing
from games.engine.time import overdue
from games.members.admission.actions import resign, stop_asking
from games.proposals.choosing_keepers import step_down
from games.webhooks.handover import release_webhooks
from nomicsite.accounts.models import User

CONFIRMATIONS = Rate("tries at deleting an account", 10, 3600, "an hour")


def delete_account(user: User) -> None:
    """Raises CatchingUp, if a game is. The account then stands, and a second try takes up where this one stopped."""
    while True:
        # The slow part is done one game at a time, so that little is left for when all are locked at once.
        games = _give_up_seats(user)
        with transaction.atomic():
            _lock(games, user)
            if set(user.seats.values_list("game", flat=True)) <= games:
                _give_up_seats(user)
                release_webhooks(user)
                user.delete()
                return


def _lock(games: set[int], user: User) -> None:
    """Games before the account, as in any action, so that the two cannot wait for each other.

    With its games locked, nobody can change the account's seats or give it a notice. With its own row locked, any
    other request that would add a row in its name waits, and then fails whole: see `is_deleted`.
    """
    list(Game.objects.select_for_update(no_key=True).filter(pk__in=games).order_by("pk").values("pk"))
    list(User.objects.select_for_update().filter(pk=user.pk).values("pk"))


def is_deleted(user: User) -> bool:
    """For a request that signed in, and then failed in the database."""
    return not User.objects.filter(pk=user.pk).exists()


def _give_up_seats(user: User) -> set[int]:
    """Gives the keys of their games."""
    seats = list(user.seats.select_related("game").order_by("game"))
    for member in seats:
        # Its game may be deleted meanwhile.
        with contextlib.suppress(Game.DoesNotExist):
            _give_up(member, user)
    return {member.game_id for member in seats}


def _give_up(member: Member, user: User) -> None:
    for action, applies in ((resign, member.is_member), (step_down, member.keeper)):
        # An archived game stays as it is, and releases the seat if it is ever taken out of the archive.
        with contextlib.suppress(Refusal, Forbidden):
            if applies and not member.game.archived:
                door.act(member.game, Caller(user, rate_limited=False), action, {})
    if member.standing == Standing.ASKING and not member.game.archived:
        _drop_request(member)
    member.mandates.all().delete()


def _drop_request(member: Member) -> None:
    """Or a keeper might admit a player who is not there."""
    while True:
        overdue.catch_up(member.game_id)
        with locked(member.game_id) as game:
            turn = Turn(game, game.now(), cause="account-deleted")
            if game.is_overdue(turn.now):
                continue
            if asking := game.members.filter(pk=member.pk, standing=Standing.ASKING).first():
                stop_asking(turn, asking)
                turn.announce(f"{member} is no longer asking to join.")
                finish(turn)
            return


def check_confirmation(user: User, name: str, password: str) -> None:
    """An account that was made on the command line has no password to give."""
    CONFIRMATIONS.spend(user.pk)
    if player_names.folded(name) != player_names.folded(user.username):
        raise Malformed.at("name", message=f"This account is called {user.username}.")
    if user.has_usable_password() and not user.check_password(password):
        raise Malformed.at("password", message="That is not your password.")
