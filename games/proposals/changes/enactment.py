"""Carrying out an adopted proposal's changes, in order, with nothing guessed."""

from decimal import Decimal

from games.engine.actions.turn import Turn
from games.engine.errors import Refusal
from games.engine.listeners import on
from games.engine.text.words import capitalised
from games.ledger import amounts
from games.ledger.book import ledger
from games.ledger.trackers import TRACKERS, Holds
from games.ledger.victory import crown
from games.proposals import settings as terms
from games.proposals.changes import dry_run
from games.proposals.events import Deciding
from games.proposals.kinds import AMENDMENT, Kind
from games.proposals.models import Change, ChangeStatus, Proposal, Status
from games.rulebook.changes import draft_rulebook, rule_storage
from games.rulebook.changes.draft_rulebook import Step


def enact(turn: Turn, proposal: Proposal, changes: list[Change] | None = None) -> None:
    """With `changes`, only those, which have been tried before."""
    changes = changes or [change for change in proposal.changes.all() if change.status == ChangeStatus.PENDING]
    if not changes:
        return
    book = dry_run.under(turn.game, dry_run.book_for(turn.game, changes, [proposal.number]), proposal.number)
    lead = f"{capitalised(str(proposal))}: " if proposal.on_ballot else ""
    steps: list[Step] = []
    partly_made: list[tuple[Change, Step]] = []
    for change in changes:
        outcome = dry_run.attempt(book, change)
        steps += outcome.steps
        if outcome.problem and outcome.steps:
            partly_made.append((change, outcome.steps[0]))
        done_before = (change.effects or []) if change.status == ChangeStatus.NEEDS_KEEPER else []
        change.effects, change.problem = done_before + dry_run.stored(outcome.steps), outcome.problem
    rules = rule_storage.write(turn, steps, capitalised(str(proposal)))
    for change, step in partly_made:
        if change.rule_id is None:
            # It was written for the proposal's own new rule, which has only now been stored.
            change.rule, change.rule_text = rules[step.after.key], step.after.text
    if steps:
        turn.note(lead + " ".join(dict.fromkeys(map(rule_storage.in_brief, steps))))
    for sheet in draft_rulebook.drifted(steps):
        rules[sheet.key].unconfirmed = True
        rules[sheet.key].save(update_fields=["unconfirmed"])
        turn.note(
            f"Rule {sheet.number} has new words and its old settings, so it is unconfirmed until a keeper has looked."
        )
    if any(step.after.settings or (step.before and step.before.settings) for step in steps):
        rule_storage.put_in_force_and_tell(turn)
    # After the rules, so that a proposal can fill a tracker that it declares itself.
    for change in changes:
        change.problem = change.problem or _other_change(turn, proposal, change)
        change.status, change.settled_post = (
            ChangeStatus.NEEDS_KEEPER if change.problem else ChangeStatus.APPLIED,
            turn.post.number,
        )
        change.save(update_fields=["rule", "rule_text", "manners", "effects", "problem", "status", "settled_post"])
        if change.problem:
            turn.note(f"Change {change.position} of {proposal} waits for a keeper.")
    for number in dict.fromkeys(step.after.number for _, step in partly_made if step.changes_settings):
        turn.note(f"Rule {number} has its old words with new settings, and is unconfirmed meanwhile.")


def _other_change(turn: Turn, proposal: Proposal, change: Change) -> str:
    """Gives what stopped it, if anything did."""
    asked = change.asked
    if asked["kind"] in draft_rulebook.KINDS:
        return ""
    if asked["kind"] == "by_hand":
        return "It is left to a keeper."
    if asked["kind"] == "adjust":
        return adjust(turn, proposal, change, Decimal(asked["amount"]), capitalised(str(proposal)))
    if (winner := turn.game.members.current().named(asked["member"]).first()) is None:
        return f"{asked['member']} is not a member."
    crown(turn, [winner], turn.settings.rule(terms.SCHEDULE), f"by {proposal}")
    return ""


def adjust(turn: Turn, proposal: Proposal, change: Change, amount: Decimal, reason: str) -> str:
    """Gives what stopped it, if anything did."""
    asked, name = change.asked, change.asked["tracker"]
    member = turn.game.members.current().named(asked["member"]).first() if "member" in asked else None
    if "member" in asked and member is None:
        return f"{asked['member']} is not a member."
    tracker = turn.settings.all_of(TRACKERS).get(name)
    if tracker is None or tracker.holds is not Holds.NUMBER or tracker.is_games != (member is None):
        return f"There is no such number as {name} now."
    try:
        tracker.check_precision(amount)
        with ledger(turn, quietly=True) as book:
            book.add(member, name, amount, proposal.terms.rule(terms.PASSES_WHEN), reason)
    except (Refusal, ValueError) as error:
        return str(error)
    turn.note(f"{member or 'The game'}: {amounts.signed(amount)} {name}.")
    return ""


@on(Deciding)
def keep_what_might_have_been(turn: Turn, deciding: Deciding) -> None:
    """A failed proposal's page goes on showing its diffs, whatever becomes of the rules."""
    failed = {
        each.number: [change for change in each.changes.all() if change.effects is None]
        for each in deciding.proposals
        if each.status != Status.ADOPTED
    }
    if everything := [change for changes in failed.values() for change in changes]:
        standing = dry_run.book_for(turn.game, everything, list(failed))
        for number, changes in failed.items():
            book = dry_run.under(turn.game, standing, number)
            for change in changes:
                change.effects = dry_run.stored(dry_run.attempt(book, change).steps)
        Change.objects.bulk_update(everything, ["effects"])


AMENDING = Kind(
    AMENDMENT,
    terms.PROPOSALS,
    terms.PERIOD,
    terms.PASSES_WHEN,
    enact,
    template="proposals/changes.html",
    other_terms=(
        *(terms.SCHEDULE, terms.TRANSMUTES_WHEN, terms.QUORUM, terms.CLOSES_EARLY_WHEN, terms.WEIGHT, terms.RESOLUTION),
        *(terms.SECRET, terms.AUTHORS_VOTE, terms.AUTHORS_NO, terms.VETO, terms.FOLLOWING, terms.ALSO_NEEDS),
    ),
)
