"""Seats whose accounts have been deleted. An archived game cannot change, so it keeps them until it is taken out."""

from games.engine.actions.turn import Turn
from games.engine.models import Game, Member, Standing
from games.members.admission.actions import stop_asking, unenrol
from games.members.events import KeepersChanged

# `past_members` finds stored notes by their words, so these cannot change.
NO_FURTHER_PART = "has been deleted, so they have no further part in the game."


def note_of_release(name: str) -> str:
    return f"The account of {name} {NO_FURTHER_PART}"


def is_abandoned(game: Game, member: Member) -> bool:
    """A puppet has no account either, nor has a seat that waits for its player."""
    return member.user_id is None and not member.claimable and not game.practice


def has_a_keeper(game: Game) -> bool:
    """One who can sign in."""
    return game.members.filter(keeper=True, user__is_active=True).exists()


def release_abandoned_seats(turn: Turn) -> None:
    for member in turn.game.members.filter(user=None).order_by("pk"):
        if is_abandoned(turn.game, member):
            _release(turn, member)


def _release(turn: Turn, member: Member) -> None:
    if member.keeper or member.standing in (Standing.MEMBER, Standing.ASKING):
        turn.note(note_of_release(member.name))
    if member.keeper:
        member.keeper = False
        member.save(update_fields=["keeper"])
        turn.emit(KeepersChanged(member))
    stop_asking(turn, member)
    if member.is_member:
        unenrol(turn, member)
