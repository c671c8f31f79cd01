"""What members and keepers do about offices: stand, vote, resign and appoint."""

from dataclasses import dataclass
from typing import Annotated

from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Member
from games.engine.schema.annotations import Ask, Prose
from games.engine.text.words import listed
from games.inventions.models import Candidate, Stage
from games.inventions.offices.definitions import OFFICES
from games.inventions.offices.elections import (
    ELECTIONS,
    drop_candidate,
    end_election,
    install,
    open_election,
    running_election,
    vacate,
)
from games.inventions.offices.holders import (
    HeldOffice,
    check_holds,
    holders,
    office_named,
    offices_held,
    the_offices,
    titled,
)
from games.inventions.polls.vouching import vouch_for
from games.members.events import Appointed


@dataclass(frozen=True)
class Stood:
    election: int


def _is_elected(seat: Seat, name: str) -> bool:
    return office_named(seat, name).is_elected


def offices_to_stand_for(seat: Seat) -> list[tuple[str, str]]:
    names = []
    for name, facts in the_offices.of(seat.game).items():
        takes_candidates = not facts["holder"] and facts["status"] != Stage.VOTING
        if takes_candidates and seat.name not in facts["candidates"] and _is_elected(seat, name):
            names.append(name)
    return titled(seat, names)


def _offices_stood_for(seat: Seat) -> list[tuple[str, str]]:
    names = [name for name, facts in the_offices.of(seat.game).items() if seat.name in facts["candidates"]]
    return titled(seat, names)


def _offices_to_vote_for(seat: Seat) -> list[tuple[str, str]]:
    names = [name for name, facts in the_offices.of(seat.game).items() if facts["status"] == Stage.VOTING]
    return titled(seat, names)


@action("Stand for office", offered=lambda seat: bool(offices_to_stand_for(seat)))
def stand(
    turn: Turn,
    office: Annotated[str, Ask(options=offices_to_stand_for)],
    text: Annotated[Prose, Ask(label="Why they should vote for you")] = "",
) -> Stood:
    """Be a candidate for an office. If it is vacant and no election is running, this opens one."""
    title = office_named(turn, office).title
    setting = OFFICES[office]
    if not _is_elected(turn, office):
        raise turn.refusal(setting, f"The {title} is appointed, so there is no election.", "not_elected")
    if holder := holders(turn.game).get(office):
        raise turn.refusal(setting, f"{holder} is {title}, so there is no election.", "not_vacant")
    election = running_election(turn.game, office) or open_election(turn, office)
    if election is None:
        raise turn.refusal(None, "No rule gives a time to vote, so no election can be held.", "not_in_force")
    if election.status != Stage.STANDING:
        raise turn.refusal(setting, f"The time to stand in {election} is over.", "too_late")
    if election.candidates.filter(member=turn.actor).exists():
        raise turn.refusal(setting, f"You are standing in {election} already.", "already_standing")
    Candidate.objects.create(election=election, member=turn.actor, post=turn.post.number)
    vouch_for(turn, election)
    the_offices.outdate(turn)
    turn.did(f"stands for {title} in {election}")
    return Stood(election.number)


@action("Stand down", offered=lambda seat: bool(_offices_stood_for(seat)))
def stand_down(turn: Turn, office: Annotated[str, Ask(options=_offices_stood_for)]) -> None:
    """Stop being a candidate. Those who voted for you can vote again."""
    title = office_named(turn, office).title
    election = running_election(turn.game, office)
    candidate = election.candidates.filter(member=turn.actor).first() if election else None
    if candidate is None:
        raise turn.refusal(OFFICES[office], f"You are not standing for {title}.", "not_standing")
    drop_candidate(turn, candidate)
    turn.did(f"stood down from {election}")


def _candidates(seat: Seat) -> list[Member]:
    names = set()
    for facts in the_offices.of(seat.game).values():
        names.update(facts["candidates"])
    return list(seat.game.members.current().filter(name__in=names))


CandidateInput = Annotated[Member, Ask(options=_candidates)]


def _meant_for_an_earlier_election(turn: Turn, seen: int) -> str | None:
    election = running_election(turn.game, turn.given["office"])
    if election and not election.candidates.filter(post__lte=seen).exists():
        return f"That was for an earlier election, and {election} is being held now."
    return None


@action(
    "Vote in an election", offered=lambda seat: bool(_offices_to_vote_for(seat)), stale=_meant_for_an_earlier_election
)
def vote_in_election(
    turn: Turn,
    office: Annotated[str, Ask(options=_offices_to_vote_for)],
    candidate: CandidateInput,
) -> None:
    """Vote for one of the candidates for an office. Your last vote counts."""
    title = office_named(turn, office).title
    election = running_election(turn.game, office)
    if election is None:
        raise turn.refusal(OFFICES[office], f"The vote for {title} is not open.", "vote_closed")
    if election.status != Stage.VOTING:
        detail = f"The vote for {title} is not open yet: members are still standing."
        raise turn.refusal(OFFICES[office], detail, "vote_closed")
    chosen = election.candidates.filter(member=candidate).first()
    if chosen is None:
        standing = listed(election.candidates.select_related("member"))
        raise turn.refusal(OFFICES[office], f"{candidate} is not standing. The candidates: {standing}.", "not_standing")
    ELECTIONS.record_answer(turn, election, candidate=chosen)
    turn.did(f"voted for {candidate} as {title} in {election}")


@action("Resign the office", offered=lambda seat: bool(offices_held(seat)))
def resign_office(turn: Turn, office: HeldOffice, text: Annotated[Prose, Ask(label="A word with it")] = "") -> None:
    """Give up an office and stay a member. If it is elected, the clerk opens an election."""
    title = check_holds(turn, office).title
    turn.did(f"resigned as {title}")
    vacate(turn, office)
    open_election(turn, office)


@action("Correct who holds an office", by=Role.KEEPER, offered=lambda seat: bool(titled(seat)))
def set_office_holder(
    turn: Turn,
    office: Annotated[str, Ask(options=titled)],
    reason: Prose,
    member: Annotated[
        Member | None, Ask(help="Leave it out to make the office vacant. An election follows, if it is elected.")
    ] = None,
) -> None:
    """Put a member in an office for a fresh term, or make it vacant. Any election for it is cancelled."""
    title = office_named(turn, office).title
    before = holders(turn.game).get(office)
    if member and not member.is_member:
        raise Malformed.at("member", message=f"{member} is not a member.")
    if member:
        turn.did(f"made {member} {title}")
    elif _is_elected(turn, office):
        turn.did(f"called a new election for {title}")
    else:
        turn.did(f"made the office of {title} vacant")
    turn.corrected(title, before or "vacant", member or "vacant")
    vacate(turn, office)
    if election := running_election(turn.game, office):
        end_election(turn, election, Stage.CANCELLED)
        turn.note(f"That cancels {election}.")
    if member:
        install(turn, office, member)
        turn.emit(Appointed(member, f"now {title}", ("house",)))
    else:
        open_election(turn, office)
