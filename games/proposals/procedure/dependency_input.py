"""The input by which an author names the proposals that theirs depends on."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from django.db.models import QuerySet

from games.engine import limits
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.record import facts
from games.engine.schema.annotations import Ask
from games.engine.text.words import capitalised, listed
from games.proposals.models import UNFINISHED, Proposal
from games.proposals.procedure import dependencies
from games.proposals.procedure.dependencies import Standing, standing_of
from games.proposals.vote_kinds import AMENDMENT


def open_to_build_on(seat: Seat) -> QuerySet[Proposal]:
    return seat.game.proposals.filter(UNFINISHED, kind=AMENDMENT, hidden=False).order_by("number")


DependsOn = Annotated[
    list[Annotated[Proposal, Ask(options=open_to_build_on)]] | None,
    Ask(
        label="It depends on",
        help="Its changes are made only if all of these are adopted too, and can build on what they would enact.",
        most=limits.DEPENDENCIES,
        shown=lambda seat: open_to_build_on(seat).exists(),
    ),
]
# For a route that only checks or tries changes.
Awaited = Annotated[list[int] | None, Ask(help="As in `propose`.", most=limits.DEPENDENCIES, example=[])]


def numbers_of(proposal: Proposal, named: Sequence[Proposal]) -> list[int]:
    """Raises Malformed."""
    numbers = sorted({each.number for each in named})
    if numbers and numbers[-1] >= proposal.number:
        message = f"{capitalised(str(proposal))} can depend only on proposals that were made before it."
        raise Malformed.at("depends_on", message=message)
    if not numbers:
        return []
    graph = dependencies.unfinished_graph(proposal.game) | {proposal.number: numbers}
    awaited = dependencies.awaited_by(numbers, graph)
    if len(awaited) > limits.DEPENDENCIES:
        most = f"A proposal can wait for {limits.DEPENDENCIES} others at the most, counting those that they wait for"
        raise Malformed.at("depends_on", message=f"{most}. This would wait for {len(awaited)}.")
    _check_room_behind(awaited, graph)
    return numbers


def _check_room_behind(awaited: list[int], graph: dict[int, list[int]]) -> None:
    """All that wait for a proposal are carried out with it, in one transaction."""
    waiting = Counter(each for named in graph.values() for each in dependencies.awaited_by(named, graph))
    for number in awaited:
        if waiting[number] > limits.DEPENDANTS:
            most = f"Only {limits.DEPENDANTS} proposals can wait for one other, counting those that wait for them"
            raise Malformed.at(
                "depends_on", message=f"{most}. Then {waiting[number]} would wait for proposal {number}."
            )


def save_dependencies(turn: Turn, proposal: Proposal, numbers: list[int]) -> list[str]:
    """Gives warnings for its author."""
    if numbers != proposal.depends_on:
        proposal.depends_on = numbers
        proposal.save(update_fields=["depends_on"])
        turn.vouch(facts.DEPENDENCIES, proposal.number, facts.digest(numbers) if numbers else "")
    named = dependencies.dependencies_of(proposal)
    if named:
        turn.note(f"It depends on {listed(named)}.")
    failed = [each for each in named if standing_of(each) is Standing.FAILED]
    if failed:
        return [f"It depends on {listed(failed)}, which did not take effect, so its changes will be waived."]
    return []
