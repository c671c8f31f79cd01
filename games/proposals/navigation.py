from typing import Any

from games.engine.actions.seats import Seat
from games.pages.navigation import OWN_PAGES, Card, Offer, Tab
from games.proposals.actions import edit_proposal, propose
from games.proposals.choosing_keepers import propose_keeper
from games.proposals.schedules.turns import pass_turn
from games.proposals.settings import has_a_ballot
from games.proposals.summaries import schedule_summary
from games.proposals.voting.actions import vote_on_ballot
from games.rulebook.changes.corrections import correct_rules
from games.rulebook.models import Rule


def _ways_to_change(seat: Seat, rule: Rule) -> dict[str, Any] | None:
    if seat.game.archived or not rule.in_force:
        return None
    return {"rule": rule, "may_propose": propose.is_offered(seat)}


def _schedule_card(seat: Seat, _: None) -> dict[str, Any] | None:
    facts = schedule_summary.of(seat.game)
    if not facts.get("schedule"):
        return None
    if not (facts["mover"] or facts["leader"] or has_a_ballot(seat.settings)):
        return None
    return {"facts": facts, "has_a_ballot": has_a_ballot(seat.settings)}


Tab("Proposals", "proposals", 50)
Offer(propose, "Proposal", 40, page="propose")
Card("rule", "proposals/ways_to_change.html", _ways_to_change)
Card("unconfirmed-rule", "proposals/confirm_by_vote.html", _ways_to_change)
Card("keepers", "proposals/on_keepers.html", lambda seat, _: {} if propose_keeper.is_offered(seat) else None)
OWN_PAGES.update({propose.name: "propose", edit_proposal.name: "proposals", correct_rules.name: "correct-rules"})
Tab(
    "Ballot",
    "ballot",
    55,
    lambda seat: has_a_ballot(seat.settings) or bool(schedule_summary.of(seat.game).get("past_ballots")),
)
Card("aside", "proposals/schedule_card.html", _schedule_card, position=25)
Card("proposals", "proposals/schedule_card.html", _schedule_card)
Offer(vote_on_ballot, "Ballot", 41, page="ballot")
Offer(pass_turn, "Pass your turn", 42)
OWN_PAGES[vote_on_ballot.name] = "ballot"
