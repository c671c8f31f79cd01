"""Deleting an account. Its seats keep their names and posts, so each game's record still holds."""

import contextlib

from games.engine import door, names, settling
from games.engine.door import Caller
from games.engine.errors import Forbidden, Malformed, Refusal
from games.engine.locking import finish, locked
from games.engine.models import Member, Standing
from games.engine.rates import Rate
from games.engine.turn import Turn
from games.members.joining import resign, stop_asking
from games.proposals.keepers import step_down
from nomicsite.accounts.models import User

CONFIRMATIONS = Rate("tries at deleting an account", 10, 3600, "an hour")


def delete_account(user: User) -> None:
    """Raises CatchingUp, if a game is. The account then stands, and a second try takes up where this one stopped."""
    # Shut first, so that it joins nothing meanwhile.
    User.objects.filter(pk=user.pk).update(is_active=False)
    try:
        for member in user.seats.select_related("game").order_by("game"):
            _give_up(member, user)
        user.delete()
    except BaseException:
        User.objects.filter(pk=user.pk).update(is_active=user.is_active)
        raise


def _give_up(member: Member, user: User) -> None:
    for action, applies in ((resign, member.is_member), (step_down, member.keeper)):
        # An archived game refuses both, and stays as it was.
        with contextlib.suppress(Refusal, Forbidden):
            if applies:
                door.act(member.game, Caller(user, rate_limited=False), action, {})
    if member.standing == Standing.ASKING and not member.game.archived:
        _drop_request(member)
    member.mandates.all().delete()


def _drop_request(member: Member) -> None:
    """Or a keeper might admit a player who is not there."""
    while True:
        settling.catch_up(member.game_id)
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
    if names.folded(name) != names.folded(user.username):
        raise Malformed.at("name", message=f"This account is called {user.username}.")
    if user.has_usable_password() and not user.check_password(password):
        raise Malformed.at("password", message="That is not your password.")
