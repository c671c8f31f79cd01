"""How open votes follow what happens around them: members coming and going, and amendments."""

from games.engine.actions.turn import Turn
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.text.words import stamp
from games.ledger.events import ValuesChanged
from games.members.events import MemberJoined, MemberLeft, PresenceChanged
from games.proposals.models import Proposal, Status
from games.proposals.settings import (
    CLOSES_EARLY_WHEN,
    WEIGHT,
)
from games.proposals.vote_kinds import AMENDMENT, KINDS
from games.proposals.voting import expected_close
from games.proposals.voting.life_cycle import (
    VOTING,
    keep_own_clock,
    move_the_queue_up,
    stop_clock,
    time_the_close,
)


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
    for ballot in left.member.ballots.filter(proposal__status=Status.OPEN).select_related("proposal"):
        # Or a keeper could win a vote on themselves by banning its voters.
        if not (left.member.banned and KINDS[ballot.proposal.kind].beyond_keepers):
            VOTING.excuse(turn, ballot.proposal.number, left.member, excused=False)
            ballot.delete()


@on(MemberJoined, order=1)
@on(MemberLeft, order=2)
@on(PresenceChanged)
@on(ValuesChanged)
def look_again_at_early_closes(turn: Turn, event: object) -> None:
    if isinstance(event, ValuesChanged) and WEIGHT not in turn.settings:
        return
    early = [each for each in _running(turn) if CLOSES_EARLY_WHEN in each.terms]
    on_the_ballot = [each for each in early if each.on_ballot]
    alone = [each for each in early if not (each.on_ballot or expected_close.is_queued(each))]
    # Timing one vote of a ballot times them all.
    for proposal in alone + on_the_ballot[:1]:
        time_the_close(turn, proposal)
    if any(expected_close.is_queued(each) for each in early):
        move_the_queue_up(turn, KINDS[AMENDMENT])


def _reopen(turn: Turn, proposal: Proposal) -> None:
    """It has its period afresh, and keeps its ballots and the terms under which they were cast."""
    proposal.on_ballot = None
    proposal.opened_at = turn.now
    closes_at = turn.in_(proposal.terms[KINDS[proposal.kind].period])
    proposal.closes_at = closes_at
    proposal.save(update_fields=["on_ballot", "opened_at", "closes_at"])
    keep_own_clock(turn, proposal)
    turn.note(f"The vote on {proposal} runs again, on its own terms, until {stamp(closes_at)}.")


@on(SettingsChanged)
def stop_and_start_with_the_rules(turn: Turn, change: SettingsChanged) -> None:
    for kind in KINDS.values():
        if kind.needs and (change.stops(kind.needs) or change.starts(kind.needs)):
            for proposal in turn.game.proposals.filter(kind=kind.name, status=Status.OPEN).order_by("number"):
                if change.starts(kind.needs):
                    _reopen(turn, proposal)
                # One that closes at this very instant is counted with the vote that stopped them.
                elif proposal.closes_at != turn.now:
                    stop_clock(turn, proposal)
