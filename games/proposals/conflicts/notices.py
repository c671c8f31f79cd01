"""What the pages say of the proposals that one is at odds with."""

from dataclasses import dataclass

from games.engine.text.words import counted, listed
from games.proposals.changes.dry_run import DryRun
from games.proposals.conflicts.reading import Conflicts
from games.proposals.models import Proposal

NAMED = 10
# The characters of work that a page spends on showing how two proposals' words would read together.
MERGING_WORK = 200_000


@dataclass(frozen=True)
class Others:
    """Some proposals, of which only the first few are named."""

    named: list[Proposal]
    more: int

    def __bool__(self) -> bool:
        return bool(self.named)


def in_words(numbers: list[int]) -> str:
    names = [f"proposal {number}" for number in numbers[:NAMED]]
    if len(numbers) > NAMED:
        names.append(counted(len(numbers) - NAMED, "other"))
    return listed(names) if names else ""


def for_a_ballot(conflicts: Conflicts, number: int) -> dict[str, str]:
    return {
        "conflicts": in_words(conflicts.certain(number)),
        "untried": in_words(conflicts.untried(number)),
        "sharing_a_sentence": in_words(conflicts.sharing_a_sentence(number)),
    }


def _others(proposal: Proposal, numbers: list[int]) -> Others:
    named = proposal.game.proposals.filter(number__in=numbers[:NAMED]).only("game", "number", "title", "hidden")
    return Others(list(named.order_by("number")), len(numbers[NAMED:]))


def for_its_page(conflicts: Conflicts, proposal: Proposal) -> dict[str, object]:
    sharing = conflicts.sharing_a_sentence(proposal.number)
    merged = _with_merged_sentences(conflicts, proposal, sharing)
    shown = {other.number for other, _ in merged}
    return {
        "conflicts": _others(proposal, conflicts.certain(proposal.number)),
        "untried": _others(proposal, conflicts.untried(proposal.number)),
        "sharing_a_setting": _others(proposal, conflicts.sharing_a_setting(proposal.number)),
        "merged_sentences": merged,
        "sharing_a_sentence": _others(proposal, [number for number in sharing if number not in shown]),
    }


def _with_merged_sentences(
    conflicts: Conflicts, proposal: Proposal, sharing: list[int]
) -> list[tuple[Proposal, list[str]]]:
    """The first few, each with the sentences that the two would make, unless its words are hidden."""
    others = []
    work = 0
    for other in _others(proposal, sharing).named:
        work += conflicts.work_of(proposal.number) + conflicts.work_of(other.number)
        if work <= MERGING_WORK and not other.hidden:
            others.append(other)
    if not others:
        return []
    dry_run = DryRun(proposal.game, [proposal.number, *(other.number for other in others)])
    return [(other, dry_run.sentences_merged(proposal.number, other.number)) for other in others]
