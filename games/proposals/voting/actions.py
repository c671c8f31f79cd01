"""What members do in a vote: cast a ballot, withdraw, veto."""

from typing import Annotated

from django.db.models import QuerySet

from games.engine.actions.definitions import action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed, Refusal
from games.engine.models import Member
from games.engine.schema.annotations import Ask, Prose
from games.engine.text.words import capitalised, counted
from games.members.admission.actions import OtherMember
from games.proposals.events import VoteMoved
from games.proposals.models import UNDECIDED, Ballot, Choice, Proposal, ScheduleState, Status
from games.proposals.scripting import proposal_ref
from games.proposals.settings import (
    AUTHORS_NO,
    CLOSES_EARLY_WHEN,
    ENDORSEMENTS,
    FOLLOWING,
    NEWCOMERS_VOTE,
    PROPOSALS,
    SCHEDULE,
    VETO,
)
from games.proposals.summaries import schedule_summary
from games.proposals.vote_kinds import AMENDMENT, KINDS
from games.proposals.voting.display.outcome_reasons import VETOED
from games.proposals.voting.life_cycle import VOTING, decide, time_the_close
from games.proposals.voting.vote_counter import VoteCounter
from games.scripts.agenda import run_guards, tell_scripts
from games.scripts.world.player_words import member_ref

CAST = {
    Choice.YES: "voted yes on",
    Choice.NO: "voted no on",
    Choice.ABSTAIN: "abstained on",
    Choice.FOLLOW: "follows the leader on",
}


def check_in_play(seat: Seat, proposal: Proposal) -> None:
    kind = KINDS[proposal.kind]
    if seat.game.paused_at and not kind.beyond_keepers:
        raise seat.refusal(None, "This game is paused, and this vote with it.", "paused")
    if kind.needs and not seat.runs(kind.needs):
        raise seat.refusal(None, f"No rule of this game provides for {kind.needs.name}.", "not_in_force")


def check_may_vote(seat: Seat, proposal: Proposal) -> None:
    check_in_play(seat, proposal)
    period = KINDS[proposal.kind].period
    if proposal.status == Status.WAITING and not proposal.counted_as:
        raise seat.refusal(period, f"The vote on {proposal} is not open yet.", "vote_closed")
    time_is_up = (proposal.closes_at or seat.now) <= seat.now and not seat.game.paused_at
    if time_is_up or not proposal.is_open:
        raise seat.refusal(period, f"The vote on {proposal} is over.", "vote_closed")
    if seat.member and proposal.is_too_new(seat.member.joined_post):
        raise seat.refusal(NEWCOMERS_VOTE, f"The vote on {proposal} opened before you joined.", "joined_too_late")


def choices_open(seat: Seat, proposal: Proposal, counter: VoteCounter) -> tuple[list[Choice], str]:
    """How this one may vote, or else what bars them from an open vote."""
    try:
        check_may_vote(seat, proposal)
    except Refusal as refusal:
        return [], refusal.detail if proposal.is_open else ""
    if not seat.is_member:
        return [], ""
    choices = [Choice.YES, Choice.NO, Choice.ABSTAIN, Choice.FOLLOW]
    if not proposal.terms.get(FOLLOWING) or counter.leader == seat.member:
        choices.remove(Choice.FOLLOW)
    if proposal.terms.get(ENDORSEMENTS):
        choices.append(Choice.ENDORSE)
    return choices, ""


def _has_a_leader_to_follow(turn: Turn, proposal: Proposal) -> bool:
    return bool(proposal.terms.get(FOLLOWING)) and turn.actor != ScheduleState.of(turn.game).leader


def _check_whom_it_endorses(choice: Choice, member: Member | None, *path: str) -> None:
    if choice is Choice.ENDORSE and member is None:
        raise Malformed.at(*path, message="Choose the member to endorse.")
    if choice is not Choice.ENDORSE and member is not None:
        raise Malformed.at(*path, message="Only an endorsement names a member. Leave this out, or choose to endorse.")
    if member and not member.is_member:
        raise Malformed.at(*path, message=f"{member} is not a member.")


def _cast(turn: Turn, proposal: Proposal, choice: Choice, endorses: Member | None) -> None:
    check_may_vote(turn, proposal)
    if choice is Choice.ENDORSE and not proposal.terms.get(ENDORSEMENTS):
        cited = ENDORSEMENTS if ENDORSEMENTS in proposal.terms else None
        raise turn.refusal(cited, f"A ballot on {proposal} cannot endorse another member's.", "no_endorsements")
    if choice is Choice.FOLLOW and not _has_a_leader_to_follow(turn, proposal):
        cited = FOLLOWING if FOLLOWING in proposal.terms else None
        raise turn.refusal(cited, "You have no leader's vote to follow.", "no_leader")
    # No script can keep a member from voting on a keeper.
    if not KINDS[proposal.kind].beyond_keepers:
        run_guards(turn, "vote", proposal_ref(proposal))
        tell_scripts(turn, "vote cast", member_ref(turn.actor), proposal_ref(proposal))
    own = turn.posts[0]
    ballot = Ballot(proposal=proposal, member=turn.actor, choice=choice, endorses=endorses, post=own.number)
    Ballot.objects.bulk_create(
        [ballot],
        update_conflicts=True,
        unique_fields=["proposal", "member"],
        update_fields=["choice", "endorses", "post", "assumed"],
    )
    if proposal.is_secret:
        own.sealed = True
        proposal.sealed_posts.append(own.number)
        proposal.save(update_fields=["sealed_posts"])


def _withdraws(turn: Turn, proposal: Proposal, choice: Choice) -> bool:
    return (
        choice is Choice.NO
        and proposal.author == turn.actor
        and not proposal.on_ballot
        and bool(proposal.terms.get(AUTHORS_NO))
    )


def _to_vote_on(seat: Seat) -> list[Proposal]:
    unpaused = [kind.name for kind in KINDS.values() if kind.beyond_keepers or not seat.game.paused_at]
    votes = seat.game.proposals.filter(status=Status.OPEN, kind__in=unpaused).order_by("number")
    joined = seat.member.joined_post if seat.member else None
    briefly = votes.only("game", "number", "title", "stored_terms", "opened_post")
    return [proposal for proposal in briefly if not proposal.is_too_new(joined)]


def _ways_to_vote(seat: Seat) -> list[tuple[str, str]]:
    proposals = _to_vote_on(seat)
    choices = [Choice.YES, Choice.NO, Choice.ABSTAIN]
    if any(each.terms.get(FOLLOWING) for each in proposals) and ScheduleState.of(seat.game).leader != seat.member:
        choices.append(Choice.FOLLOW)
    if any(each.terms.get(ENDORSEMENTS) for each in proposals):
        choices.append(Choice.ENDORSE)
    return [(choice.value, choice.label) for choice in choices]


def _may_endorse(seat: Seat) -> bool:
    return any(proposal.terms.get(ENDORSEMENTS) for proposal in _to_vote_on(seat))


Open = Annotated[Proposal, Ask(options=_to_vote_on)]


@action(offered=lambda seat: bool(_to_vote_on(seat)), in_pause=True)
def vote(
    turn: Turn,
    proposal: Open,
    choice: Annotated[Choice, Ask(widget="radio", options=_ways_to_vote)],
    revision: Annotated[
        int | None,
        Ask(help="The revision that you read. If it has been edited since, the vote is refused.", widget="hidden"),
    ] = None,
    member: Annotated[
        OtherMember | None,
        Ask(label="Whom you endorse", help="Your ballot counts as theirs does at the close.", shown=_may_endorse),
    ] = None,
) -> None:
    """Vote on a proposal. Your last vote counts."""
    _check_whom_it_endorses(choice, member, "member")
    if revision is not None and not 1 <= revision <= proposal.revision:
        raise Malformed.at("revision", message=f"{capitalised(str(proposal))} has no revision {revision}.")
    if revision not in (None, proposal.revision):
        raise turn.refusal(
            SCHEDULE,
            f"{capitalised(str(proposal))} has been edited since you read it. Read it again, and then vote.",
            "edited",
        )
    _cast(turn, proposal, choice, member)
    if _withdraws(turn, proposal, choice):
        turn.posts[0].sealed = False
        turn.did(f"voted no on their own {proposal}, which withdraws it")
        decide(turn, proposal, Status.WITHDRAWN)
        return
    if proposal.is_secret:
        turn.did(f"cast a secret ballot on {proposal}")
    elif member:
        turn.did(f"endorsed {member} on {proposal}")
    else:
        turn.did(f"{CAST[choice]} {proposal}")
    VOTING.excuse(turn, proposal.number, turn.actor)
    if proposal.on_ballot or CLOSES_EARLY_WHEN in proposal.terms:
        time_the_close(turn, proposal)


def _edited_since(turn: Turn, seen: int) -> str | None:
    """A proposal that is held over can be edited before the next ballot."""
    for proposal in turn.given["votes"]:
        if any(post > seen for post in proposal.edit_posts):
            return f"{capitalised(str(proposal))} has been edited since you read it."
    return None


@action(
    "Cast your ballot",
    needs=PROPOSALS,
    offered=lambda seat: bool(schedule_summary.of(seat.game).get("on_the_ballot")),
    stale=_edited_since,
)
def vote_on_ballot(
    turn: Turn,
    votes: Annotated[dict[Proposal, Choice], Ask(help="A choice for each proposal, by its number.")],
    members: Annotated[
        dict[Proposal, Member] | None,
        Ask(help="For each choice that is `endorse`, whom it endorses.", shown=_may_endorse, example={}),
    ] = None,
) -> None:
    """Vote on several proposals of the ballot at once."""
    if not votes:
        raise Malformed.at("votes", message="Vote on at least one proposal.")
    cast = sorted(votes.items(), key=lambda vote: vote[0].number)
    endorsed = members or {}
    for proposal in votes | endorsed:
        choice = votes.get(proposal, Choice.ABSTAIN)
        _check_whom_it_endorses(choice, endorsed.get(proposal), "members", str(proposal.number))
    for proposal, choice in cast:
        if proposal.is_open and not proposal.on_ballot:
            raise turn.refusal(
                SCHEDULE, f"{capitalised(str(proposal))} is not on the ballot. Vote on it by itself.", "not_on_ballot"
            )
        _cast(turn, proposal, choice, endorsed.get(proposal))
    turn.did(f"voted on {counted(len(cast), 'proposal')} of the ballot")
    if not turn.posts[0].sealed:
        for choice in CAST:
            if numbers := [str(proposal) for proposal, chosen in cast if chosen is choice]:
                turn.note(f"{choice.label}: {', '.join(numbers)}.")
        for proposal, member in endorsed.items():
            turn.note(f"Endorses {member}: {proposal}.")
    turn.emit(VoteMoved(cast[0][0]))


def check_own(seat: Seat, proposal: Proposal) -> None:
    """Its author can still change it."""
    check_in_play(seat, proposal)
    period = KINDS[proposal.kind].period
    if proposal.author is None or proposal.author != seat.member:
        raise seat.refusal(period, f"Only its author can change or withdraw {proposal}.", "not_the_author")
    if not proposal.is_undecided or proposal.counted_as:
        raise seat.refusal(period, f"The vote on {proposal} is over.", "decided")
    if proposal.on_ballot:
        raise seat.refusal(
            SCHEDULE, f"{capitalised(str(proposal))} is on the ballot, and must stay as it is.", "on_the_ballot"
        )


def own_undecided(seat: Seat) -> QuerySet[Proposal]:
    """Those that `check_own` lets through."""
    if not (seat.member and seat.member.pk):
        return seat.game.proposals.none()
    own = seat.game.proposals.filter(status__in=UNDECIDED, author=seat.member, on_ballot=None, counted_as="")
    return own.order_by("number")


def has_own_undecided(seat: Seat) -> bool:
    return own_undecided(seat).exists()


Own = Annotated[Proposal, Ask(options=own_undecided)]


@action(offered=has_own_undecided)
def withdraw(turn: Turn, proposal: Own) -> None:
    """Take back your own proposal before it is decided."""
    check_own(turn, proposal)
    turn.did(f"withdrew {proposal}")
    decide(turn, proposal, Status.WITHDRAWN)


def _to_veto(seat: Seat) -> list[Proposal]:
    votes = seat.game.proposals.filter(status=Status.OPEN, kind=AMENDMENT).defer("text", "html").order_by("number")
    return [proposal for proposal in votes if proposal.terms.get(VETO)]


Vetoable = Annotated[Proposal, Ask(options=_to_veto)]


@action(
    needs=PROPOSALS,
    offered=lambda seat: bool(seat.settings.get(VETO)) and schedule_summary.of(seat.game).get("leader") == seat.name,
)
def veto(turn: Turn, proposal: Vetoable, reason: Prose = "") -> None:
    """As the leader, reject an open proposal, whatever its votes."""
    if not proposal.is_open:
        raise turn.refusal(VETO, f"The vote on {proposal} is not open.", "vote_closed")
    if proposal.kind != AMENDMENT or not proposal.terms.get(VETO):
        raise turn.refusal(VETO, f"Nobody can veto {proposal}.", "no_veto")
    if turn.actor != ScheduleState.of(turn.game).leader:
        raise turn.refusal(VETO, "Only the leader can veto.", "not_the_leader")
    turn.did(f"vetoed {proposal}")
    decide(turn, proposal, Status.REJECTED)
    if proposal.author_id:
        turn.mark(proposal.post, badge=VETOED)
