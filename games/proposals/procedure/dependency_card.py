"""What the pages say of the proposals that one depends on."""

from dataclasses import dataclass

from games.engine.text.words import listed
from games.proposals.list_lines import Line
from games.proposals.models import Hold, Proposal, Status
from games.proposals.procedure.dependencies import Standing, dependencies_of, standing_of


@dataclass(frozen=True)
class DependencyCard:
    words: str
    lines: list[Line]
    failed: bool


def dependency_card(proposal: Proposal) -> DependencyCard | None:
    named = dependencies_of(proposal)
    if not named:
        return None
    failed = [each for each in named if standing_of(each) is Standing.FAILED]
    lines = [Line(each, _label(each)) for each in named]
    return DependencyCard(_in_words(proposal, named, failed), lines, bool(failed))


def _label(proposal: Proposal) -> str:
    if proposal.hold:
        return f"adopted, but {proposal.hold}"
    return Status(proposal.status).label.lower()


def _in_words(proposal: Proposal, named: list[Proposal], failed: list[Proposal]) -> str:
    awaited = [each for each in named if standing_of(each) is Standing.AWAITED]
    if not (proposal.is_undecided or proposal.hold):
        return f"It depended on {listed(named)}."
    if failed:
        waived = "are waived" if proposal.hold == Hold.WAIVED else "will be waived, whatever its own vote"
        return f"It depends on {listed(failed)}, which did not take effect. So its changes {waived}."
    if not awaited:
        return f"It depends on {listed(named)}, and has nothing left to wait for."
    lead = "It is adopted, and its changes wait" if proposal.hold else "If it is adopted, its changes wait"
    condition = "that takes" if len(awaited) == 1 else "all of those take"
    return f"{lead} for {listed(awaited)}. They are made if {condition} effect, and are otherwise waived."
