"""Who keeps the game. Keepers can name others, and the members have the last word."""

from typing import Annotated

from games.engine.actions.definitions import ACTIONS, Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Member
from games.engine.schema.annotations import Ask, Prose
from games.engine.settings.definitions import Settings
from games.members.admission.abandoned_seats import has_a_keeper, is_abandoned, release_abandoned_seats
from games.members.events import Archiving, Banning, KeepersChanged
from games.proposals.models import KeeperVote, KeeperVoteTerms, Proposal, Status
from games.proposals.settings import PASSES_WHEN, PERIOD, QUORUM, SECRET
from games.proposals.vote_kinds import Kind, Proposed
from games.proposals.voting.opening import enter, open_vote


def _candidates(seat: Seat) -> list[Member]:
    everyone = seat.game.members.filter(banned=False).order_by("name")
    return [member for member in everyone if member.keeper or not is_abandoned(seat.game, member)]


Anyone = Annotated[Member, Ask(label="Who", options=_candidates)]


def _set_keeper(turn: Turn, member: Member, *, keeper: bool) -> None:
    member.keeper = keeper
    # A keeper of a private game who steps down can still read it.
    member.invited = True
    member.save(update_fields=["keeper", "invited"])
    turn.emit(KeepersChanged(member))


def _moves_the_clock(turn: Turn, member: Member) -> bool:
    return turn.game.practice and member.user_id is not None


def _carry_out(turn: Turn, proposal: Proposal) -> None:
    asked = KeeperVote.objects.select_related("member").get(proposal=proposal)
    if not asked.to_keep and _moves_the_clock(turn, asked.member):
        turn.note(f"{asked.member} stays a keeper, since a practice game needs one to move its clock.")
        return
    if asked.to_keep and is_abandoned(turn.game, asked.member):
        turn.note(f"The account of {asked.member} has been deleted, so they cannot be a keeper.")
        return
    if asked.to_keep and asked.member.banned:
        asked.member.banned = False
        asked.member.save(update_fields=["banned"])
    _set_keeper(turn, asked.member, keeper=asked.to_keep)
    turn.note(f"{asked.member} is {'now' if asked.to_keep else 'no longer'} a keeper.")


def _members_own_terms(turn: Turn) -> Settings:
    terms = KeeperVoteTerms.objects.filter(game=turn.game).first()
    return Settings(terms.stored_terms if terms else ())


# It can be held at any time, so it needs terms even in a game that has repealed its own. Each ballot weighs 1,
# since a keeper can adjust a weight.
ON_KEEPERS = Kind(
    "keeper",
    None,
    PERIOD,
    PASSES_WHEN,
    _carry_out,
    template="proposals/keeper_vote.html",
    other_terms=(QUORUM, SECRET),
    fallback=((PERIOD.key, "P3D", None), (PASSES_WHEN.key, "yes > no", None)),
    beyond_keepers=True,
    goes_by=_members_own_terms,
)


@on(SettingsChanged, order=2)
def follow_the_members_alone(turn: Turn, change: SettingsChanged) -> None:
    """Or a keeper could correct the threshold beforehand, and never be removed."""
    if turn.cause in ACTIONS and ACTIONS[turn.cause].by is Role.KEEPER:
        return
    before = ON_KEEPERS.carried_by(change.before)
    after = ON_KEEPERS.carried_by(change.after)
    if before.rows == after.rows:
        return
    kept = _members_own_terms(turn)
    fresh = {key for key in before.stored | after.stored if before.stored.get(key) != after.stored.get(key)}
    # One that only moved to another rule is taken afresh too, for that rule's number.
    fresh |= {key for key, value in after.stored.items() if kept.stored.get(key) == value}
    # A keeper can correct whatever else a formula might read, so the last terms that were flat stay.
    fresh -= {each.key for each in (PASSES_WHEN, QUORUM) if each in after and not after[each].is_flat}
    rows = [row for row in kept.rows if row[0] not in fresh]
    rows += [row for row in after.rows if row[0] in fresh]
    KeeperVoteTerms.objects.update_or_create(game=turn.game, defaults={"stored_terms": rows})


def _check_change(turn: Turn, member: Member, *, to_keep: bool) -> None:
    if member.keeper == to_keep:
        raise turn.refusal(None, f"{member} is {'a keeper already' if to_keep else 'not a keeper'}.", "no_change")
    if to_keep and member.banned:
        raise turn.refusal(None, f"{member} is banned.", "banned")
    if to_keep and is_abandoned(turn.game, member):
        raise turn.refusal(None, f"The account of {member} has been deleted.", "no_account")
    if not to_keep and _moves_the_clock(turn, member):
        raise turn.refusal(None, "A practice game needs its keeper, to move its clock.", "practice")


def _may_call_a_vote(seat: Seat) -> bool:
    """An archived game is its keepers' to resume. With none left, it would otherwise stay archived for ever."""
    return not (seat.game.archived and has_a_keeper(seat.game))


@action("Put it to the members", offered=_may_call_a_vote, in_archive=True)
def propose_keeper(
    turn: Turn,
    member: Anyone,
    remove: Annotated[
        bool, Ask(label="Remove them as a keeper", help="Otherwise the vote is to make them one.")
    ] = False,
    text: Annotated[Prose, Ask(label="Why")] = "",
) -> Proposed:
    """Call a vote to name or remove a keeper. No keeper can pause or correct it."""
    if not _may_call_a_vote(turn):
        raise turn.refusal(None, "This game is archived, so it can only be read.", "archived")
    _check_change(turn, member, to_keep=not remove)
    if KeeperVote.objects.filter(proposal__status=Status.OPEN, member=member).exists():
        raise turn.refusal(None, f"A vote on {member} is open already.", "vote_open")
    aim = f"remove {member} as a keeper" if remove else f"make {member} a keeper"
    proposal = enter(turn, ON_KEEPERS, aim[0].upper() + aim[1:], text)
    KeeperVote.objects.create(proposal=proposal, member=member, to_keep=not remove)
    turn.did(f"made {proposal}, to {aim}")
    open_vote(turn, proposal)
    if turn.game.archived:
        turn.game.archived = False
        turn.note(
            "The game has no keeper, so this takes it out of the archive. It is paused until a keeper resumes it."
        )
        release_abandoned_seats(turn)
    return Proposed(proposal.number)


@action("Name another keeper", by=Role.KEEPER)
def name_keeper(turn: Turn, member: Anyone) -> None:
    """Give someone all of a keeper's powers. Only they or the members can undo it."""
    _check_change(turn, member, to_keep=True)
    last = (
        KeeperVote.objects.filter(member=member, proposal__status=Status.ADOPTED)
        .order_by("proposal__decided_post")
        .last()
    )
    if last and not last.to_keep:
        raise turn.refusal(
            None, f"The members removed {member}, in {last.proposal}, so only they can name them again.", "voted_out"
        )
    _set_keeper(turn, member, keeper=True)
    turn.did(f"named {member} a keeper")


@action("Step down as keeper", by=Role.KEEPER)
def step_down(turn: Turn) -> None:
    """Give up a keeper's powers. If no keeper is left, the members can vote one in."""
    _check_change(turn, turn.actor, to_keep=False)
    _set_keeper(turn, turn.actor, keeper=False)
    turn.did("stepped down as keeper")


@on(Archiving)
def let_the_vote_finish(turn: Turn, _: Archiving) -> None:
    if vote := turn.game.proposals.filter(kind=ON_KEEPERS.name, status=Status.OPEN).first():
        raise turn.refusal(None, f"The members are voting on a keeper, in {vote}. That must finish first.", "vote_open")


@on(Banning)
def let_the_voters_vote(turn: Turn, banning: Banning) -> None:
    """Whoever called the vote or joined since can be banned, or calling one would shelter abuse."""
    member = banning.member
    votes = turn.game.proposals.filter(
        kind=ON_KEEPERS.name, status=Status.OPEN, opened_post__gt=member.joined_post or 0
    )
    vote = votes.exclude(author=member).exclude(ballots__member=member).first()
    if vote and member.is_member:
        detail = f"{member} has yet to vote on a keeper, in {vote}. Until then you can only hide their posts."
        raise turn.refusal(None, detail, "vote_open")
