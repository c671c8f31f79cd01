"""What a keeper does about proposals: declaring or correcting an outcome, and settling a change that waits."""

from enum import Enum
from typing import Annotated

from games.engine import limits
from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.listeners import on
from games.engine.schema.annotations import Ask, Prose
from games.engine.text.words import capitalised
from games.ledger.events import ValuesChanged
from games.ledger.store import store_of, values_changed
from games.proposals.changes import waiting_changes
from games.proposals.changes.enactment import enact
from games.proposals.changes.undo import undo
from games.proposals.models import Change, ChangeStatus, Proposal, Status
from games.proposals.procedure import holds
from games.proposals.procedure.awaited_rules import link_to_the_stored_rules
from games.proposals.procedure.dependencies import Standing, dependants_of, standing_of
from games.proposals.schedules.ballot_close import hold_over
from games.proposals.schedules.current_schedule import put_forward
from games.proposals.settings import SCHEDULE, Schedule
from games.proposals.vote_kinds import KINDS
from games.proposals.voting import scores
from games.proposals.voting.life_cycle import decide
from games.rulebook.changes.corrections import correct_rules
from games.rulebook.events import RulesCorrected

AnyProposal = Annotated[
    Proposal, Ask(options=lambda seat: seat.game.proposals.defer("text", "html").order_by("-number"))
]


class Outcome(Enum):
    ADOPTED = "adopted"
    REJECTED = "rejected"
    NO_QUORUM = "no_quorum"


class Settlement(Enum):
    AS_OFFERED = "as_offered"
    RETRY = "try_again"
    DONE = "done"
    WAIVED = "waived"


WAYS = {
    Settlement.AS_OFFERED: "Accept the wording that the clerk offers",
    Settlement.RETRY: "Have the clerk try again",
    Settlement.DONE: "It has been done by hand",
    Settlement.WAIVED: "Waive it",
}


def _counted(seat: Seat) -> list[Proposal]:
    return list(seat.game.proposals.filter(status=Status.WAITING).exclude(counted_as="").order_by("number"))


Counted = Annotated[Proposal, Ask(options=_counted)]


@action("Declare an outcome", by=Role.KEEPER, offered=lambda seat: bool(_counted(seat)))
def declare(turn: Turn, proposal: Counted, outcome: Outcome, reason: Prose = "") -> None:
    """Say how a counted vote came out, where the rules leave that to a keeper."""
    if not proposal.counted_as:
        raise turn.refusal(None, f"{capitalised(str(proposal))} is not waiting to be declared.", "not_counted")
    status = Status(outcome.value)
    turn.did(f"declared the outcome of {proposal}: {status.label.lower()}")
    if status != proposal.counted_as:
        turn.note(f"By the clerk's count it would have been: {Status(proposal.counted_as).label.lower()}.")
    if status is Status.NO_QUORUM and proposal.terms.get(SCHEDULE) is Schedule.BATCH:
        hold_over(turn, proposal)
        put_forward(turn, proposal)
    else:
        decide(turn, proposal, status)


@action("Correct a vote's outcome", by=Role.KEEPER, offered=lambda seat: seat.game.proposals.exists())
def correct_outcome(turn: Turn, proposal: AnyProposal, outcome: Outcome, reason: Prose) -> None:
    """Change how a vote came out, or close one now. Scores follow, and its changes are made or undone."""
    if KINDS[proposal.kind].beyond_keepers:
        raise turn.refusal(None, "No keeper can correct the members' vote on a keeper.", "beyond_keepers")
    was = Status(proposal.status)
    status = Status(outcome.value)
    if was is status:
        raise turn.refusal(None, f"That is the outcome of {proposal} already.", "no_change")
    turn.did(f"corrected the outcome of {proposal}")
    turn.corrected("the outcome", was.label.lower(), status.label.lower())
    as_of = scores.first_decided_in(proposal)
    store = store_of(turn)
    with store.unreported() as taken_back:
        scores.take_back(store, proposal)
    _take_back_its_changes(turn, proposal)
    decide(turn, proposal, status, as_of=as_of)
    scores.note_the_totals(turn)
    turn.emit(values_changed(taken_back))


def _take_back_its_changes(turn: Turn, proposal: Proposal) -> None:
    """Adopted proposals that depend on it go first, from last to first, and then wait for its new outcome."""
    dependants = [each for each in dependants_of(proposal, at_any_remove=True) if each.status == Status.ADOPTED]
    if len(dependants) > limits.DEPENDANTS:
        detail = (
            f"{len(dependants)} adopted proposals depend on {proposal}, and one correction can take back only "
            f"{limits.DEPENDANTS}. Correct the latest of them first, or correct the rules themselves."
        )
        raise turn.refusal(None, detail, "too_many_dependants")
    for dependant in reversed(dependants):
        if standing_of(dependant) is Standing.CARRIED_OUT:
            turn.note(f"{capitalised(str(dependant))} depends on it, so its changes are taken back too.")
            undo(turn, dependant)
        holds.hold_again(dependant)
    if standing_of(proposal) is Standing.CARRIED_OUT:
        undo(turn, proposal)
    holds.lift_hold(proposal)


def _waiting(turn: Turn, proposal: Proposal, position: int) -> Change:
    change = proposal.changes.filter(position=position).first()
    if change is None:
        raise Malformed.at("change", message=f"{capitalised(str(proposal))} has no change {position}.")
    if change.status != ChangeStatus.NEEDS_KEEPER:
        raise turn.refusal(None, f"{capitalised(str(change))} is not waiting for a keeper.", "not_waiting")
    return change


def _settle(turn: Turn, change: Change, progress: ChangeStatus) -> None:
    change.status = progress
    change.settled_post = turn.posts[0].number
    change.save(update_fields=["status", "settled_post"])
    turn.corrected(str(change), "waiting for a keeper", progress.value)


def _with_waiting_changes(seat: Seat) -> list[Proposal]:
    return list(seat.game.proposals.filter(changes__status=ChangeStatus.NEEDS_KEEPER).distinct().order_by("number"))


def _ways_to_settle(seat: Seat) -> list[tuple[str, str]]:
    waiting = Change.objects.filter(proposal__game=seat.game, status=ChangeStatus.NEEDS_KEEPER)
    has_an_offer = any(map(waiting_changes.offered_wording, waiting.select_related("proposal", "rule")))
    ways = dict(WAYS)
    if not has_an_offer:
        del ways[Settlement.AS_OFFERED]
    return [(way.value, label) for way, label in ways.items()]


Unfinished = Annotated[Proposal, Ask(options=_with_waiting_changes)]
Position = Annotated[int, Ask(least=1, help="Its place in the proposal, from 1.")]


@action("Settle a waiting change", by=Role.KEEPER, offered=lambda seat: bool(_with_waiting_changes(seat)))
def settle_change(
    turn: Turn,
    proposal: Unfinished,
    change: Position,
    how: Annotated[
        Settlement,
        Ask(widget="radio", options=_ways_to_settle, help="A change that is waived takes its settings with it."),
    ],
    reason: Prose,
) -> None:
    """Deal with a change that the clerk could not make."""
    waiting = _waiting(turn, proposal, change)
    turn.did(f"settled {waiting}")
    match how:
        case Settlement.AS_OFFERED:
            _accept_the_offer(turn, waiting)
        case Settlement.RETRY:
            _try_again(turn, waiting)
        case Settlement.DONE:
            _settle(turn, waiting, ChangeStatus.APPLIED)
        case Settlement.WAIVED:
            _settle(turn, waiting, ChangeStatus.WAIVED)
            waiting_changes.take_back_what_applied(turn, waiting)
            turn.emit(ValuesChanged())


def _accept_the_offer(turn: Turn, waiting: Change) -> None:
    wording = waiting_changes.offered_wording(waiting)
    if wording is None:
        raise turn.refusal(None, f"The clerk has no wording to offer for {waiting}.", "nothing_offered")
    _settle(turn, waiting, ChangeStatus.APPLIED)
    waiting_changes.accept(turn, waiting, wording)


def _try_again(turn: Turn, waiting: Change) -> None:
    waiting.asked = waiting_changes.yet_to_be_made(waiting)
    enact(turn, waiting.proposal, [waiting])
    if waiting.problem:
        # The problem quotes the change's own words.
        cause = "" if waiting.proposal.hidden else f" {waiting.problem}"
        raise turn.refusal(None, f"It still cannot be made.{cause}", "still_waiting")
    link_to_the_stored_rules(waiting.proposal)
    turn.corrected(str(waiting), "waiting for a keeper", "applied")
    turn.emit(ValuesChanged())


correct_rules.also_takes(
    "proposal",
    Annotated[Proposal | None, Ask(help="With `change`: the waiting change that this settles.", widget="hidden")],
)
correct_rules.also_takes("change", Annotated[Position | None, Ask(widget="hidden")])


@on(RulesCorrected)
def settle_what_it_was_for(turn: Turn, _: RulesCorrected) -> None:
    proposal = turn.given.get("proposal")
    position = turn.given.get("change")
    if bool(proposal) != bool(position):
        raise Malformed.at("change", message="Give both the proposal and its change, or neither.")
    if proposal and position:
        _settle(turn, _waiting(turn, proposal, position), ChangeStatus.APPLIED)
