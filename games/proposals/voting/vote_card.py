"""What a proposal's page shows of its vote."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from typing import Any

from games.language.formulas import Formula
from games.ledger import amounts
from games.ledger.trackers import called
from games.pages.visits import Visit
from games.proposals.list_lines import lines_of
from games.proposals.models import Ballot, Choice, Proposal
from games.proposals.settings import CLOSES_EARLY_WHEN, QUORUM, WEIGHT
from games.proposals.vote_kinds import KINDS
from games.proposals.voting import expected_close, tally, vote_counter
from games.proposals.voting.actions import choices_open
from games.proposals.voting.vote_counter import VoteCounter


def _timing(seat: Visit, proposal: Proposal) -> dict[str, Any]:
    queue = expected_close.queue_of(seat.game) if expected_close.is_queued(proposal) else []
    ahead = queue[: queue.index(proposal)] if proposal in queue else []
    return {"line": lines_of(seat, [proposal])[0], "just_ahead": ahead[-1] if ahead else None}


def _conditions(proposal: Proposal) -> list[tuple[str, Formula, str | None]]:
    """Each in a sentence of its own, with its rule: run together, one's `or` would seem to reach into the next."""
    first, *others = vote_counter.threshold_settings(proposal)
    leads = [("It passes when", first)]
    leads += [("It must also be so that", each) for each in others]
    leads += [("There is a quorum when", QUORUM), ("It closes early when", CLOSES_EARLY_WHEN)]
    terms = proposal.terms
    return [(lead, terms[setting], terms.rule(setting)) for lead, setting in leads if setting in terms]


def _names_used(formulas: list[Formula], counted: tally.Tally | None) -> list[tuple[str, str, str]]:
    """Each with its meaning and, unless the count is secret, its value."""
    used = {name for formula in formulas for name in formula.names}
    names = []
    for name, meaning in tally.MEANINGS.items():
        if name in used:
            value = amounts.figures(amounts.rounded(getattr(counted, name), 2)) if counted else ""
            names.append((name, meaning, value))
    return names


def vote_card(seat: Visit, proposal: Proposal) -> dict[str, Any]:
    counter = VoteCounter(seat.game, seat.now)
    ballots = proposal.ballots.all()
    own = [ballot.choice for ballot in ballots if ballot.member == seat.member]
    choices, bar = choices_open(seat, proposal, counter)
    needs = KINDS[proposal.kind].needs
    conditions = _conditions(proposal)
    counted = None if proposal.is_secret else counter.count(proposal)
    context: dict[str, Any] = {
        "choices": [(choice, "pressed" if choice in own else "") for choice in choices],
        "bar": bar,
        "stands_still": needs and not seat.runs(needs),
        "conditions": conditions,
        "names": _names_used([formula for _, formula, _ in conditions], counted),
        "weight": called(seat.settings, proposal.terms[WEIGHT]) if WEIGHT in proposal.terms else "",
        "voters": [ballot.member for ballot in ballots],
    }
    if proposal.is_open:
        context |= _timing(seat, proposal)
    if counted is not None:
        context["sides"] = _sides(proposal, counter, counted)
        context |= _outlook(proposal, counted)
    return context


def _sides(proposal: Proposal, counter: VoteCounter, counted: tally.Tally) -> list[dict[str, Any]]:
    """Yes, no and abstain, each with its voters and its stretch of the bar, in percent."""
    counts = {"yes": counted.yes, "no": counted.no, "abstain": counted.abstain}
    whole = counted.yes + counted.no + counted.abstain
    if WEIGHT not in proposal.terms:
        yet_to_vote = max(0, int(counted.members - counted.ballots))
        whole += yet_to_vote
    names = defaultdict(list)
    for ballot, choice in counter.choices(proposal):
        names[choice].append(_voter(ballot, counter.weight(proposal, ballot)))
    sides = []
    start = 0.0
    for choice, count in counts.items():
        width = round(float(100 * count / (whole or 1)), 2)
        figures = amounts.figures(count)
        sides.append({"choice": choice, "count": figures, "names": names[choice], "x": round(start, 2), "width": width})
        start += width
    return sides


def _voter(ballot: Ballot, weight: Fraction | None) -> str:
    marks = []
    if weight is not None:
        marks.append(amounts.figures(weight))
    if ballot.assumed:
        marks.append("assumed")
    if ballot.choice == Choice.FOLLOW:
        marks.append("following")
    if not marks:
        return ballot.member.name
    return f"{ballot.member} ({', '.join(marks)})"


def _outlook(proposal: Proposal, counted: tally.Tally) -> dict[str, Any]:
    """It is of the close, by when a formula that waits for the hours has had them."""
    period = proposal.terms[KINDS[proposal.kind].period]
    at_close = replace(counted, hours_open=tally.hours(period))
    thresholds = vote_counter.thresholds(proposal)
    quorum = vote_counter.worked_out(proposal, QUORUM)
    needed = None
    if proposal.is_open and WEIGHT not in proposal.terms:
        needed = tally.yeses_needed(at_close, thresholds, quorum)
    return {"outlook": tally.outcome(at_close, thresholds, quorum), "needed": needed}
