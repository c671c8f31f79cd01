"""How open votes follow what happens around them: members coming and going, and amendments."""

from collections import defaultdict

from games.engine.actions.turn import Turn
from games.engine.events import Finishing, SettingsChanged
from games.engine.listeners import on
from games.engine.models import Due
from games.engine.text.words import stamp
from games.ledger.events import ValuesChanged
from games.members.events import MemberJoined, MemberLeft, PresenceChanged
from games.proposals.models import Proposal, Status
from games.proposals.settings import (
    CLOSES_EARLY_WHEN,
    STRENGTH,
    WEIGHT,
)
from games.proposals.vote_kinds import AMENDMENT, KINDS
from games.proposals.voting import expected_close
from games.proposals.voting.life_cycle import VOTING, keep_own_clock, move_the_queue_up, stop_clock, time_the_close


def _running(turn: Turn) -> list[Proposal]:
    open_ones = turn.game.proposals.filter(status=Status.OPEN).only(
        "game", "number", "kind", "stored_terms", "on_ballot", "opened_at", "opened_post", "closes_at"
    )
    running = []
    for proposal in open_ones.order_by("number"):
        needs = KINDS[proposal.kind].needs
        if needs is None or turn.runs(needs):
            running.append(proposal)
    return running


@on(MemberLeft, order=2)
def drop_a_leavers_votes(turn: Turn, left: MemberLeft) -> None:
    ballots = left.member.ballots.filter(proposal__status=Status.OPEN)
    if left.member.banned:
        # Or a keeper could win a vote on themselves by banning its voters.
        ballots = ballots.exclude(proposal__kind__in=[kind.name for kind in KINDS.values() if kind.beyond_keepers])
    numbers = [str(number) for number in ballots.values_list("proposal__number", flat=True)]
    dues = list(VOTING.rows(turn).filter(subject__in=numbers))
    for due in dues:
        due.excused = [name for name in due.excused if name != left.member.name]
    Due.objects.bulk_create(dues, update_conflicts=True, unique_fields=["id"], update_fields=["excused"])
    ballots.delete()


@on(MemberJoined, order=1)
@on(MemberLeft, order=2)
@on(PresenceChanged)
@on(ValuesChanged)
def look_again_at_early_closes(turn: Turn, event: object) -> None:
    if isinstance(event, ValuesChanged) and WEIGHT not in turn.settings:
        return
    early = [each for each in _running(turn) if CLOSES_EARLY_WHEN in each.terms]
    time_the_close(turn, *(each for each in early if each.on_ballot or not expected_close.is_queued(each)))
    if any(expected_close.is_queued(each) for each in early):
        move_the_queue_up(turn, KINDS[AMENDMENT])


@on(Finishing)
def look_again_where_formulas_read_the_game(turn: Turn, finishing: Finishing) -> None:
    """A strength, or a formula that is not flat, can be changed by any post."""
    when = turn.settings.get(CLOSES_EARLY_WHEN)
    if when and turn.posts and (STRENGTH in turn.settings or not when.is_flat):
        look_again_at_early_closes(turn, finishing)


def _reopen(turn: Turn, proposals: list[Proposal]) -> None:
    """Each has its period afresh, and keeps its ballots and the terms under which they were cast."""
    by_close = defaultdict(list)
    for proposal in proposals:
        closes_at = turn.in_(proposal.terms[KINDS[proposal.kind].period])
        proposal.on_ballot = None
        proposal.opened_at = turn.now
        proposal.closes_at = closes_at
        by_close[closes_at].append(proposal.pk)
        turn.note(f"The vote on {proposal} runs again, on its own terms, until {stamp(closes_at)}.")
    for closes_at, keys in by_close.items():
        Proposal.objects.filter(pk__in=keys).update(on_ballot=None, opened_at=turn.now, closes_at=closes_at)
    keep_own_clock(turn, *proposals)


@on(SettingsChanged)
def stop_and_start_with_the_rules(turn: Turn, change: SettingsChanged) -> None:
    for kind in KINDS.values():
        votes = turn.game.proposals.filter(kind=kind.name, status=Status.OPEN).defer("text", "html").order_by("number")
        if kind.needs and change.starts(kind.needs):
            _reopen(turn, list(votes))
        elif kind.needs and change.stops(kind.needs):
            # One that closes at this very instant is counted with the vote that stopped them.
            stop_clock(turn, *votes.exclude(closes_at=turn.now))
