"""Joining, by right, by approval or by invitation; and leaving."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated

from games.engine.actions.definitions import ADMISSION, Admission, Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.models import Member, Standing, Visibility
from games.engine.schema.annotations import Ask, Period, Prose
from games.engine.text.words import stamp
from games.engine.time.dues import DueKind
from games.members.admission.seat_claims import claim
from games.members.events import ApplicantAnswered, KeepersChanged, MemberJoined, MemberLeft
from games.members.models import Invitation

ANSWERING = DueKind("admission")
Applicant = Annotated[Member, Ask(options=lambda seat: seat.game.members.filter(standing=Standing.ASKING))]
OtherMember = Annotated[Member, Ask(options=lambda seat: seat.game.members.current().exclude(name=seat.name))]


@dataclass(frozen=True)
class Joined:
    status: str


def admission_of(seat: Seat) -> Admission:
    """How this one may join."""
    welcome = seat.member is not None and (seat.member.invited or seat.member.keeper)
    return Admission.OPEN if welcome else seat.settings.get(ADMISSION) or Admission.OPEN


def _may_join(seat: Seat) -> bool:
    waiting = (
        seat.member is not None and seat.member.standing == Standing.ASKING and admission_of(seat) is not Admission.OPEN
    )
    return not seat.is_member and not waiting and admission_of(seat) is not Admission.INVITATION


@action("Join the game", by=Role.ANYONE, offered=_may_join, in_pause=True)
def join(turn: Turn) -> Joined:
    """Become a member, or ask to, where a keeper must approve."""
    member = turn.actor
    if member.is_member:
        raise turn.refusal(ADMISSION, "You are a member already.", "already_a_member")
    match admission_of(turn):
        case Admission.INVITATION:
            raise turn.refusal(ADMISSION, "This game is by invitation. Ask a keeper for a link.", "not_invited")
        case Admission.APPROVAL if member.standing == Standing.ASKING:
            raise turn.refusal(ADMISSION, "You have asked already, and a keeper has yet to answer.", "already_asked")
        case Admission.APPROVAL:
            member.standing = Standing.ASKING
            member.save(update_fields=["standing"])
            turn.did("asked to join")
            _ask_the_keepers(turn, member)
        case _:
            turn.did("joined the game")
            enrol(turn, member)
    return Joined(member.status)


def _ask_the_keepers(turn: Turn, applicant: Member) -> None:
    keepers = turn.game.members.filter(keeper=True)
    ANSWERING.set(turn, applicant.name, f"Admit or decline {applicant}", ["members"], None, of=keepers)


@on(KeepersChanged)
def ask_todays_keepers(turn: Turn, _: KeepersChanged) -> None:
    for applicant in turn.game.members.filter(standing=Standing.ASKING).order_by("pk"):
        _ask_the_keepers(turn, applicant)


def stop_asking(turn: Turn, member: Member) -> None:
    if member.standing == Standing.ASKING:
        member.standing = Standing.VISITOR if member.joined_post is None else Standing.LEFT
        member.save(update_fields=["standing"])
        ANSWERING.clear(turn, member.name)


def enrol(turn: Turn, member: Member) -> None:
    first_time = member.joined_post is None
    member.standing = Standing.MEMBER
    member.joined_at = turn.now
    member.joined_post = turn.post.number
    member.save(update_fields=["standing", "joined_at", "joined_post"])
    ANSWERING.clear(turn, member.name)
    turn.emit(MemberJoined(member, first_time))


@action(in_pause=True)
def resign(turn: Turn) -> None:
    """Leave the game. Your open votes are dropped, and you can no longer win what is in play.

    Unless you are a keeper, a private game is then closed to you, and to come back you must join as any newcomer does.
    """
    turn.did("resigned")
    if turn.game.visibility == Visibility.PRIVATE and not turn.actor.keeper:
        turn.note(f"{turn.actor} can no longer read this private game.")
    unenrol(turn, turn.actor)


def unenrol(turn: Turn, member: Member) -> None:
    member.standing = Standing.LEFT
    member.holiday_post = None
    member.inactive = False
    # An invitation is spent by leaving: to read a private game or to come back, they need what anyone else would.
    member.invited = False
    member.save(update_fields=["standing", "holiday_post", "inactive", "invited"])
    member.dues.exclude(kind=ANSWERING.name).delete()
    turn.emit(MemberLeft(member))


def _check_asking(turn: Turn, member: Member) -> None:
    if member.standing != Standing.ASKING:
        raise turn.refusal(ADMISSION, f"{member} is not asking to join.", "not_asking")


def _anyone_is_asking(seat: Seat) -> bool:
    return seat.game.members.filter(standing=Standing.ASKING).exists()


@action(by=Role.KEEPER, offered=_anyone_is_asking)
def admit(turn: Turn, member: Applicant) -> None:
    """Let in someone who has asked to join."""
    _check_asking(turn, member)
    turn.did(f"admitted {member}")
    turn.emit(ApplicantAnswered(member, admitted=True))
    enrol(turn, member)


@action(by=Role.KEEPER, offered=_anyone_is_asking)
def decline(turn: Turn, member: Applicant, reason: Prose = "") -> None:
    """Turn down someone who has asked to join."""
    _check_asking(turn, member)
    stop_asking(turn, member)
    turn.did(f"declined to admit {member}")
    turn.emit(ApplicantAnswered(member, admitted=False))


@action("Make an invitation link", by=Role.KEEPER)
def invite(turn: Turn, valid_for: Annotated[Period, Ask(label="Good for")] = timedelta(days=7)) -> None:
    """Make a link that lets anyone who has it join, until it expires. Only keepers can see it."""
    invitation = Invitation.objects.create(game=turn.game, post=turn.post.number, expires_at=turn.now + valid_for)
    turn.did(f"made an invitation link, good until {stamp(invitation.expires_at)}")


def _has_seat_links(seat: Seat) -> bool:
    return seat.game.invitations.filter(expires_at__gt=seat.now).exclude(seat=None).exists()


@action("Cancel the invitation links", by=Role.KEEPER)
def cancel_invitations(
    turn: Turn,
    seat_links: Annotated[
        bool,
        Ask(
            label="Cancel the links to unclaimed seats too",
            help="Otherwise they go on working. Each is for one player who was brought in from elsewhere.",
            shown=_has_seat_links,
        ),
    ] = False,
) -> None:
    """Stop every invitation link from working. Those who have used one stay."""
    if seat_links:
        turn.game.invitations.all().delete()
        turn.did("cancelled the invitation links, and the links to unclaimed seats")
    else:
        turn.game.invitations.filter(seat=None).delete()
        turn.did("cancelled the invitation links")


@action("Accept the invitation", by=Role.ANYONE, offered=lambda _: False, in_pause=True)
def accept_invitation(
    turn: Turn, token: Annotated[str, Ask(secret=True, widget="hidden")], only_watch: bool = False
) -> None:
    """Use an invitation link, to join or only to watch."""
    member = turn.actor
    invitation = turn.game.invitations.filter(token=token, expires_at__gt=turn.now).first()
    if invitation is None:
        raise turn.refusal(ADMISSION, "This invitation has expired. Ask a keeper for a new one.", "invitation_expired")
    if member.is_member:
        raise turn.refusal(ADMISSION, "You are a member already.", "already_a_member")
    if invitation.seat:
        stop_asking(turn, member)
        claim(turn, invitation.seat)
        return
    member.invited = True
    member.save(update_fields=["invited"])
    turn.did("accepted an invitation to watch" if only_watch else "joined the game by invitation")
    if not only_watch:
        enrol(turn, member)
