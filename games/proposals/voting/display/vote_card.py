"""What a proposal's page shows of its vote."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from typing import Any

from games.ledger import amounts
from games.ledger.declarations.trackers import called
from games.pages.forms import ActionForm
from games.pages.visits import Visit
from games.proposals.list_lines import lines_of
from games.proposals.models import Ballot, Choice, Proposal
from games.proposals.procedure.fields import FieldReader
from games.proposals.settings import CLOSES_EARLY_WHEN, QUORUM, STRENGTH, WEIGHT
from games.proposals.vote_kinds import KINDS
from games.proposals.voting import expected_close, tally, vote_counter
from games.proposals.voting.actions import choices_open, vote
from games.proposals.voting.display.endorsements_in_words import endorsement_lines, members_to_endorse
from games.proposals.voting.display.terms_in_words import Term, TermWriter
from games.proposals.voting.secret_terms import reads_a_secret
from games.proposals.voting.vote_counter import VoteCounter
from games.proposals.voting.weights import is_weighed


def _timing(seat: Visit, proposal: Proposal) -> dict[str, Any]:
    queue = expected_close.queue_of(seat.game) if expected_close.is_queued(proposal) else []
    ahead = queue[: queue.index(proposal)] if proposal in queue else []
    return {"line": lines_of(seat, [proposal])[0], "just_ahead": ahead[-1] if ahead else None}


def terms_of(proposal: Proposal, writer: TermWriter) -> list[Term]:
    """Each in a sentence of its own, with its rule: run together, one's `or` would seem to reach into the next."""
    first, *others = vote_counter.threshold_settings(proposal)
    leads = [("It passes when", first)]
    leads += [("It must also be so that", each) for each in others]
    leads += [("There is a quorum when", QUORUM), ("It closes early when", CLOSES_EARLY_WHEN)]
    leads += [("At the close, each ballot weighs", STRENGTH)]
    return [writer.term(lead, proposal.terms, setting) for lead, setting in leads if setting in proposal.terms]


def _names_used(terms: list[Term]) -> dict[str, str]:
    used = {name for term in terms for name in term.formula.names}
    return {name: meaning for name, meaning in tally.MEANINGS.items() if name in used}


def vote_card(seat: Visit, proposal: Proposal, fields: FieldReader) -> dict[str, Any]:
    counter = VoteCounter(seat.game, seat.now, for_readers=True)
    ballots = proposal.ballots.all()
    own = next((ballot for ballot in ballots if ballot.member == seat.member), None)
    choices, bar = choices_open(seat, proposal, counter)
    needs = KINDS[proposal.kind].needs
    counted = None if proposal.is_secret else counter.count(proposal)
    terms = terms_of(proposal, TermWriter(seat.settings, counted, fields.values(proposal)))
    buttons = [choice for choice in choices if choice is not Choice.ENDORSE]
    context: dict[str, Any] = {
        "choices": [(choice, "pressed" if own and own.choice == choice else "") for choice in buttons],
        "to_endorse": members_to_endorse(seat) if Choice.ENDORSE in choices else [],
        "endorsing": ActionForm(seat, vote),
        "endorsed": own and own.endorses,
        "bar": bar,
        "stands_still": needs and not seat.runs(needs),
        "terms": terms,
        "names": _names_used(terms),
        "voters": [ballot.member for ballot in ballots],
    }
    if WEIGHT in proposal.terms and STRENGTH not in proposal.terms:
        context["weight"] = called(seat.settings, proposal.terms[WEIGHT])
    if proposal.is_open:
        context |= _timing(seat, proposal)
    if proposal.is_open and choices:
        context["own_weight"] = _own_weight(seat, proposal, counter)
    if counted is not None:
        context["sides"] = _sides(proposal, counter, counted)
        context["endorsements"] = endorsement_lines(proposal, counter)
    if counted is not None and proposal.is_open:
        context |= _outlook(seat, proposal, counted)
    return context


def _own_weight(seat: Visit, proposal: Proposal, counter: VoteCounter) -> str:
    weight = counter.weights.of(proposal, seat.member.pk) if seat.member else None
    return "" if weight is None else amounts.figures(weight)


def _sides(proposal: Proposal, counter: VoteCounter, counted: tally.Tally) -> list[dict[str, Any]]:
    """Yes, no and abstain, each with its voters and its stretch of the bar, in percent."""
    counts = {"yes": counted.yes, "no": counted.no, "abstain": counted.abstain}
    whole = counted.yes + counted.no + counted.abstain
    if not is_weighed(proposal):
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


def _outlook(seat: Visit, proposal: Proposal, counted: tally.Tally) -> dict[str, Any]:
    """It is of the close, by when a formula that waits for the hours has had them."""
    if vote_counter.hangs_on_a_secret(proposal):
        return {"hangs_on_a_secret": True, "weights_are_secret": reads_a_secret(proposal, STRENGTH)}
    period = proposal.terms[KINDS[proposal.kind].period]
    at_close = replace(counted, hours_open=tally.hours(period))
    thresholds = vote_counter.thresholds(proposal)
    quorum = vote_counter.worked_out(proposal, QUORUM)
    # The faults are taken before the formulas are tried on counts that have not happened.
    outlook = {"outlook": tally.outcome(at_close, thresholds, quorum), "faults": list(seat.game.formula_faults)}
    if not is_weighed(proposal):
        return outlook | {"needed": tally.yeses_needed(at_close, thresholds, quorum)}
    return outlook | {
        "ballots_needed": tally.ballots_needed(at_close, quorum),
        "weight_needed": tally.weight_needed(at_close, thresholds),
    }
