"""Seats that came from elsewhere. A player claims theirs by its own link, never by a matching name."""

from datetime import timedelta
from typing import Annotated

from django.db.models import Q, QuerySet

from games.engine.actions.definitions import Role, action
from games.engine.actions.turn import Turn
from games.engine.events import MemberActed
from games.engine.models import Game, Member
from games.engine.schema.annotations import Ask, Period
from games.engine.summaries import Facts, summary
from games.engine.text.words import counted, stamp
from games.members.events import KeepersChanged
from games.members.models import Invitation

TIME_TO_CLAIM = timedelta(weeks=4)


def seats_to_claim(game: Game) -> QuerySet[Member]:
    """Only of those who played or kept. A link to a visitor's or an applicant's would admit whom nobody approved."""
    took_part = Q(joined_post__isnull=False) | Q(keeper=True)
    return game.members.filter(took_part, claimable=True, banned=False).order_by("pk")


@summary
def unclaimed(game: Game) -> Facts:
    return {"any": True} if game.members.filter(claimable=True).exists() else {}


def invite_to(turn: Turn, seats: list[Member], valid_for: timedelta) -> None:
    unclaimed.outdate(turn)
    Invitation.objects.filter(seat__in=seats).delete()
    expires_at = turn.now + valid_for
    Invitation.objects.bulk_create(
        Invitation(game=turn.game, post=turn.posts[0].number, seat=seat, expires_at=expires_at) for seat in seats
    )
    if seats:
        turn.note(f"Keepers have a link to each unclaimed seat, good until {stamp(expires_at)}.")


@action(
    "Make new links to the unclaimed seats",
    by=Role.KEEPER,
    offered=lambda seat: seats_to_claim(seat.game).exists(),
)
def invite_to_seats(turn: Turn, valid_for: Annotated[Period, Ask(label="Good for")] = TIME_TO_CLAIM) -> None:
    """Make a link for each seat that waits for its player, in place of any made before. They are on the Members page."""
    seats = list(seats_to_claim(turn.game))
    if not seats:
        raise turn.refusal(None, "Every seat has been claimed.", "no_seats")
    turn.did(f"made links to {counted(len(seats), 'unclaimed seat')}")
    invite_to(turn, seats, valid_for)


def claim(turn: Turn, seat: Member) -> None:
    """The actor becomes that seat, with their bots and any right to keep. What they said as a visitor stays under their old name."""
    visitor = turn.actor
    if seat.banned:
        raise turn.refusal(None, f"{seat} is banned from this game.", "banned")
    if visitor.joined_post is not None:
        raise turn.refusal(
            None, f"You have played here as {visitor}, so you cannot take another seat.", "already_seated"
        )
    seat.user_id, seat.claimable, seat.invited = visitor.user_id, False, True
    seat.keeper |= visitor.keeper
    visitor.mandates.update(member=seat)
    if visitor.posts.exists():
        turn.game.members.filter(pk=visitor.pk).update(user=None, keeper=False)
        turn.note(f"They were here before as {visitor}.")
    else:
        visitor.delete()
    seat.save(update_fields=["user", "keeper", "claimable", "invited"])
    turn.game.invitations.filter(seat=seat).delete()
    turn.member = turn.posts[0].author = seat
    unclaimed.outdate(turn)
    turn.did("claimed their seat")
    turn.emit(MemberActed(seat, turn.cause))
    if visitor.keeper:
        turn.emit(KeepersChanged(visitor))
