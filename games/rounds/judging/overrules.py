"""An overrule is a kind of proposal: a vote to change a verdict."""

from typing import Annotated

from games.engine.actions.definitions import action
from games.engine.actions.turn import Turn
from games.engine.record import facts
from games.engine.schema.annotations import Ask, Prose
from games.engine.settings.descriptions import FORMULA_READERS
from games.proposals.models import Proposal
from games.proposals.vote_kinds import Kind, Proposed
from games.proposals.voting.display.terms_in_words import condition_in_words
from games.proposals.voting.opening import enter, open_vote
from games.rounds.judging.verdicts import give_verdict
from games.rounds.models import FantasyRule, Overrule, Verdict
from games.rounds.round_end import reckon
from games.rounds.settings import OVERRULE_PASSES_WHEN, OVERRULE_PERIOD, OVERRULES
from games.rounds.summaries import current_round


def _carry_out(turn: Turn, proposal: Proposal) -> None:
    overrule = Overrule.objects.select_related("fantasy_rule__round", "fantasy_rule__author").get(proposal=proposal)
    rule = overrule.fantasy_rule
    rule.round.game = turn.game
    if rule.verdict_given == overrule.verdict:
        turn.note(f"{rule} is {overrule.verdict} already, and its judge can no longer change that.")
    else:
        turn.note(f"The verdict on {rule} was {rule.verdict_given}, and is now {overrule.verdict}.")
    give_verdict(turn, rule, Verdict(overrule.verdict), f"Overruled by {proposal}.", overruled=True)
    reckon(turn, rule.round)


OVERRULE = Kind(
    "overrule", OVERRULES, OVERRULE_PERIOD, OVERRULE_PASSES_WHEN, _carry_out, template="rounds/overrule.html"
)


@action(
    "Propose an overrule", needs=OVERRULES, offered=lambda seat: bool(current_round.of(seat.game).get("any_judged"))
)
def propose_overrule(
    turn: Turn,
    fantasy_rule: FantasyRule,
    verdict: Annotated[Verdict, Ask(label="The verdict it should have")],
    text: Annotated[Prose, Ask(label="Why")] = "",
) -> Proposed:
    """Put a verdict to the members' vote."""
    if fantasy_rule.awaits_judgment:
        raise turn.refusal(OVERRULE_PERIOD, f"{fantasy_rule} has no verdict to overrule yet.", "not_judged")
    if fantasy_rule.too_late:
        detail = f"{fantasy_rule} is Irrelevant by its time alone. To reopen the round, overrule a verdict from before its end."
        raise turn.refusal(OVERRULE_PERIOD, detail, "after_the_end")
    if verdict is fantasy_rule.verdict:
        detail = f"{fantasy_rule} is {verdict} already. Choose the verdict that it should have instead."
        raise turn.refusal(OVERRULE_PERIOD, detail, "no_change")
    proposal = enter(turn, OVERRULE, f"Declare {fantasy_rule} {verdict}", text)
    Overrule.objects.create(proposal=proposal, fantasy_rule=fantasy_rule, verdict=verdict)
    key = [fantasy_rule.round.number, fantasy_rule.position]
    turn.vouch(facts.OVERRULE, proposal.number, facts.digest(key, verdict.value))
    turn.did(f"made {proposal}, to declare {fantasy_rule} {verdict}")
    open_vote(turn, proposal)
    return Proposed(proposal.number)


FORMULA_READERS[OVERRULE_PASSES_WHEN] = condition_in_words
