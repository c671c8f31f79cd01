"""Letting a bot's account act for a member. The door holds the bot to what was given."""

from typing import Annotated

from django.contrib.auth import get_user_model
from django.db.models import QuerySet

from games.engine import limits
from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Forbidden, Malformed
from games.engine.listeners import on
from games.engine.models import Game, Mandate
from games.engine.schema.annotations import Ask
from games.engine.text.words import listed
from games.members.events import MemberLeft


def mandates_in(game: Game) -> QuerySet[Mandate]:
    return Mandate.objects.filter(member__game=game).select_related("member", "bot").order_by("post")


def _own(seat: Seat) -> list[Mandate]:
    return list(mandates_in(seat.game).filter(member=seat.member)) if seat.member and seat.member.pk else []


def _may_give(seat: Seat) -> bool:
    return seat.mandate is None and (seat.is_member or seat.is_keeper)


@action("Let a bot act for you", by=Role.ANYONE, offered=_may_give, in_pause=True)
def let_bot_act(
    turn: Turn,
    bot: Annotated[str, Ask(label="The name of the bot's account", most=limits.NAME_CHARACTERS)],
    as_keeper: Annotated[
        bool, Ask(label="Give it my powers as a keeper too", shown=lambda seat: seat.is_keeper)
    ] = False,
) -> None:
    """Let another account read and play for you in this game, through the API. Each of its posts says "via" and its name."""
    if turn.mandate:
        raise Forbidden("A bot cannot hand on a member's seat, or add to what it was given.")
    if as_keeper and not turn.is_keeper:
        raise Forbidden("Only a keeper can give a bot a keeper's powers.")
    if not _may_give(turn):
        raise turn.refusal(None, "Only a member or a keeper can have a bot. Join the game first.", "not_a_member")
    # Locked, so that the account cannot be deleted before this is saved.
    account = (
        get_user_model().objects.select_for_update(no_key=True).filter(username__iexact=bot, is_active=True).first()
    )
    if account is None or account.pk == turn.actor.user_id:
        raise Malformed.at("bot", message=f'No other account is called "{bot}". A bot needs one of its own.')
    if turn.game.members.filter(user=account, banned=True).exists():
        raise turn.refusal(None, f"{account} is banned from this game.", "banned")
    if turn.actor.mandates.exclude(bot=account).count() >= limits.BOTS:
        raise turn.refusal(None, f"A member can have {limits.BOTS} bots at the most. Revoke one.", "too_many_bots")
    turn.actor.mandates.update_or_create(bot=account, defaults={"as_keeper": as_keeper, "post": turn.post.number})
    turn.did(f"let {account} act for them{', as a keeper too' if as_keeper else ''}")


@action("Revoke a bot", by=Role.ANYONE, offered=lambda seat: not seat.mandate and bool(_own(seat)), in_archive=True)
def revoke_bot(
    turn: Turn, bot: Annotated[str, Ask(options=lambda seat: [(each.bot.username,) * 2 for each in _own(seat)])]
) -> None:
    """Stop a bot from acting for you. What it has done stands."""
    if turn.mandate:
        raise Forbidden("Only the member can revoke a bot.")
    mandate = turn.actor.mandates.filter(bot__username__iexact=bot).first()
    if mandate is None:
        raise Malformed.at("bot", message=f'No bot called "{bot}" acts for you.')
    turn.did(f"stopped {mandate.bot} from acting for them")
    mandate.delete()


@on(MemberLeft)
def dismiss_the_bots(turn: Turn, left: MemberLeft) -> None:
    if bots := [each.bot for each in mandates_in(turn.game).filter(member=left.member)]:
        left.member.mandates.all().delete()
        turn.note(f"{listed(bots)} can no longer act for {left.member}.")
