"""Carrying out adopted proposals, and holding back the changes of those that depend on others."""

from collections.abc import Collection

from games.engine.actions.turn import Turn
from games.engine.text.words import capitalised, listed
from games.proposals.models import ChangeStatus, Hold, Proposal, Status
from games.proposals.procedure.awaited_rules import link_to_the_stored_rules
from games.proposals.procedure.dependencies import Standing, dependencies_of, standing_of, unfinished_graph
from games.proposals.vote_kinds import KINDS


def carry_out(turn: Turn, decided: Proposal, yet_to_come: Collection[int] = ()) -> None:
    """`yet_to_come` are the numbers of those on its ballot that have still to be carried out."""
    if decided.status == Status.ADOPTED and decided.depends_on:
        _set_hold(decided, Hold.WAITING)
        _say_what_it_waits_for(turn, decided, yet_to_come)
    elif decided.status == Status.ADOPTED:
        _make_its_changes(turn, decided)


def release_one(turn: Turn, yet_to_come: Collection[int] = ()) -> bool:
    """The earliest held proposal that has nothing left to wait for. Gives whether there was one."""
    held = turn.game.proposals.filter(hold=Hold.WAITING).order_by("number")
    waiting_for = dict(held.values_list("number", "depends_on"))
    awaited = {*yet_to_come, *unfinished_graph(turn.game)} if waiting_for else set()
    for number, depends_on in waiting_for.items():
        if awaited.isdisjoint(depends_on):
            _release(turn, held.get(number=number))
            return True
    return False


def _set_hold(proposal: Proposal, hold: str) -> None:
    proposal.hold = hold
    proposal.save(update_fields=["hold"])


def _make_its_changes(turn: Turn, proposal: Proposal) -> None:
    KINDS[proposal.kind].carry_out(turn, proposal)
    link_to_the_stored_rules(proposal)


def _awaited(proposal: Proposal, yet_to_come: Collection[int]) -> list[Proposal]:
    dependencies = dependencies_of(proposal)
    return [each for each in dependencies if each.number in yet_to_come or standing_of(each) is Standing.AWAITED]


def _say_what_it_waits_for(turn: Turn, proposal: Proposal, yet_to_come: Collection[int]) -> None:
    if awaited := _awaited(proposal, yet_to_come):
        turn.note(f"The changes of {proposal} wait for {listed(awaited)}.")


def _release(turn: Turn, proposal: Proposal) -> None:
    dependencies = dependencies_of(proposal)
    failed = [each for each in dependencies if standing_of(each) is Standing.FAILED]
    name = capitalised(str(proposal))
    if failed:
        _set_hold(proposal, Hold.WAIVED)
        pending = proposal.changes.filter(status=ChangeStatus.PENDING)
        pending.update(status=ChangeStatus.WAIVED, settled_post=turn.post.number)
        turn.note(f"{name} depended on {listed(failed)}, which did not take effect, so its changes are waived.")
    else:
        _set_hold(proposal, "")
        turn.note(f"{name} depended on {listed(dependencies)}, and now takes effect.")
        _make_its_changes(turn, proposal)


def lift_hold(proposal: Proposal) -> None:
    """For a correction. Changes that were waived for want of another proposal are pending again."""
    if proposal.hold == Hold.WAIVED:
        proposal.changes.filter(status=ChangeStatus.WAIVED).update(status=ChangeStatus.PENDING, settled_post=None)
    _set_hold(proposal, "")


def hold_again(proposal: Proposal) -> None:
    """For an adopted proposal, once the outcome of one that it depends on is in question."""
    lift_hold(proposal)
    _set_hold(proposal, Hold.WAITING)
