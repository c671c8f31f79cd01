"""Which proposals depend on which, and how each stands. One depends only on earlier ones, so there are no circles."""

from collections.abc import Collection, Iterable, Mapping
from enum import Enum

from games.engine.models import Game
from games.proposals.models import UNDECIDED, UNFINISHED, Change, Proposal, Status

# The columns in which a change records the rule that its author saw, as they are when that is left out.
NOTHING_SEEN = {"rule_text": "", "settings_seen": None, "effects": None}


class Standing(Enum):
    """Of a proposal, as those that depend on it see it."""

    AWAITED = "awaited"
    CARRIED_OUT = "carried_out"
    FAILED = "failed"


def standing_of(proposal: Proposal) -> Standing:
    if proposal.is_unfinished:
        return Standing.AWAITED
    if proposal.status == Status.ADOPTED and not proposal.hold:
        return Standing.CARRIED_OUT
    return Standing.FAILED


def dependencies_of(proposal: Proposal) -> list[Proposal]:
    if not proposal.depends_on:
        return []
    named = proposal.game.proposals.filter(number__in=proposal.depends_on)
    return list(named.defer("text", "html").order_by("number"))


def dependants_of(proposal: Proposal, *, at_any_remove: bool = False) -> list[Proposal]:
    later = proposal.game.proposals.filter(number__gt=proposal.number).exclude(depends_on=[])
    reached = {proposal.number}
    found = []
    for each in later.defer("text", "html").order_by("number"):
        if reached.intersection(each.depends_on):
            found.append(each)
            if at_any_remove:
                reached.add(each.number)
    return found


def unfinished_graph(game: Game) -> dict[int, list[int]]:
    """What each proposal depends on, for those whose changes may yet be made."""
    return dict(game.proposals.filter(UNFINISHED).values_list("number", "depends_on"))


def awaited_by(numbers: Iterable[int], graph: Mapping[int, list[int]]) -> list[int]:
    """Those of them that are in the graph, and all there that those depend on, earliest first."""
    found = set()
    to_visit = list(numbers)
    while to_visit:
        number = to_visit.pop()
        if number in graph and number not in found:
            found.add(number)
            to_visit += graph[number]
    return sorted(found)


def undecided_behind(proposal: Proposal) -> list[Proposal]:
    """Those that it depends on, at any remove, and that have yet to be decided. The earliest is first."""
    awaited = awaited_by(proposal.depends_on, unfinished_graph(proposal.game))
    return list(proposal.game.proposals.filter(number__in=awaited, status__in=UNDECIDED).order_by("number"))


def changes_to_build_on(game: Game, numbers: Collection[int]) -> dict[int, list[Change]]:
    """By proposal, earliest first. A hidden one's are left out, or a preview would show its words."""
    if not numbers:
        return {}
    awaited = awaited_by(numbers, unfinished_graph(game))
    changes = Change.objects.filter(proposal__game=game, proposal__number__in=awaited, proposal__hidden=False)
    found: dict[int, list[Change]] = {}
    for change in changes.select_related("proposal").order_by("proposal__number", "position"):
        found.setdefault(change.proposal.number, []).append(change)
    return found


def builds_on_hidden_words(proposal: Proposal) -> bool:
    """If so, what its changes record of the rules that their author saw may repeat those words."""
    if not proposal.depends_on or standing_of(proposal) is Standing.CARRIED_OUT:
        return False
    graph = dict(proposal.game.proposals.filter(number__lt=proposal.number).values_list("number", "depends_on"))
    hidden = proposal.game.proposals.filter(number__in=awaited_by(proposal.depends_on, graph), hidden=True)
    return any(standing_of(each) is not Standing.CARRIED_OUT for each in hidden)
