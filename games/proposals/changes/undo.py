"""Taking back the changes of a proposal that turns out not to have been adopted, with nothing guessed."""

from games.engine.actions.turn import Turn
from games.proposals.changes.enactment import adoption_of
from games.proposals.models import Change, ChangeStatus, Proposal
from games.proposals.vote_kinds import AMENDMENT
from games.rulebook.changes import rule_storage

STAYS = "stays as it is, until a keeper corrects that too"


def undo(turn: Turn, proposal: Proposal) -> None:
    """Undoes the changes from last to first. Those that are undone are made again if the proposal is adopted later."""
    if proposal.kind != AMENDMENT:
        turn.note(f"What it has already changed {STAYS}.")
        return
    changes = list(proposal.changes.order_by("-position"))
    # The rules go last, so that amounts are taken back while the trackers that the proposal declared are still there.
    for change in sorted(changes, key=lambda each: each.kind.changes_rules):
        if obstacle := _take_back(turn, proposal, change):
            turn.note(f"Change {change.position} {STAYS}. {obstacle}")
            if change.status == ChangeStatus.NEEDS_KEEPER:
                change.status = ChangeStatus.WAIVED
                change.settled_post = turn.post.number
        else:
            change.status = ChangeStatus.PENDING
            change.problem = ""
            change.settled_post = None
        change.save(update_fields=["status", "problem", "settled_post"])
    rule_storage.put_in_force_and_tell(turn)


def _take_back(turn: Turn, proposal: Proposal, change: Change) -> str:
    """Returns what stopped it, or "" if nothing did."""
    is_applied = change.status == ChangeStatus.APPLIED
    if is_applied and change.problem:
        return "A keeper made it by hand."
    if not is_applied and not change.effects:
        return ""
    obstacle = change.kind.undo(turn, adoption_of(proposal, change))
    if change.status == ChangeStatus.WAIVED:
        # Waiving it has changed its rule since, by taking back all that could be.
        return ""
    return obstacle
