"""Carrying out an adopted proposal's changes, in order, with nothing guessed."""

from games.engine import limits
from games.engine.actions.turn import Turn
from games.engine.listeners import on
from games.engine.text.words import capitalised, counted
from games.proposals import settings as terms
from games.proposals.changes import dry_run
from games.proposals.events import Deciding
from games.proposals.models import Change, ChangeStatus, Proposal, Status
from games.proposals.vote_kinds import AMENDMENT, Kind
from games.rulebook.changes import confirmation, rule_storage
from games.rulebook.changes.base import Adoption
from games.rulebook.changes.draft_rulebook import CONFIRMED, Step
from games.rulebook.models import Rule


def enact(turn: Turn, proposal: Proposal, changes: list[Change] | None = None) -> None:
    """Makes the proposal's pending changes. If `changes` are given, makes only those, which have been tried before."""
    changes = changes or [change for change in proposal.changes.all() if change.status == ChangeStatus.PENDING]
    if not changes:
        return
    partly_made = _change_the_rules(turn, proposal, changes)
    # The rest comes after the rules, so that a proposal can fill a tracker that it declares itself.
    for change in changes:
        if not change.problem:
            change.problem = change.kind.apply(turn, adoption_of(proposal, change))
        change.status = ChangeStatus.NEEDS_KEEPER if change.problem else ChangeStatus.APPLIED
        change.settled_post = turn.post.number
        change.save(update_fields=["rule", "rule_text", "manners", "effects", "problem", "status", "settled_post"])
        if change.problem:
            turn.note(f"Change {change.position} of {proposal} waits for a keeper.")
    with_new_settings = [step.after.number for step in partly_made if step.changes_settings]
    for number in dict.fromkeys(with_new_settings):
        turn.note(f"Rule {number} has its old words with new settings, and is unconfirmed meanwhile.")


def adoption_of(proposal: Proposal, change: Change) -> Adoption:
    return Adoption(
        proposal=str(proposal),
        number=proposal.number,
        rule=proposal.terms.rule(terms.PASSES_WHEN),
        steps=dry_run.steps_from_effects(change.effects or []),
        post=change.settled_post,
    )


def _change_the_rules(turn: Turn, proposal: Proposal, changes: list[Change]) -> list[Step]:
    """Tries every change on one draft and stores that. Returns the steps of the changes that were made only in part."""
    standing = dry_run.load_draft(turn.game, changes, [proposal.number])
    book = dry_run.copy_for_proposal(turn.game, standing, proposal.number)
    steps: list[Step] = []
    partly_made: list[tuple[Change, Step]] = []
    for change, outcome in zip(changes, dry_run.attempt_all(book, changes).outcomes, strict=True):
        steps += outcome.steps
        if outcome.problem and outcome.steps:
            partly_made.append((change, outcome.steps[0]))
        done_before = change.effects if change.status == ChangeStatus.NEEDS_KEEPER else None
        change.effects = (done_before or []) + dry_run.steps_as_effects(outcome.steps)
        change.problem = outcome.problem
        if outcome.fault == "merge":
            change.effects = None
    cause = capitalised(str(proposal))
    rules = rule_storage.write(turn, steps, cause)
    for change, step in partly_made:
        if change.rule_id is None:
            # It was written for the proposal's own new rule, which has only now been stored.
            change.rule = rules[step.after.key]
            change.rule_text = step.after.text
    if steps:
        # One post closes a whole ballot, so there each note must name its proposal.
        lead = f"{cause}: " if proposal.on_ballot else ""
        turn.note(lead + _in_brief(turn, steps))
    _mark_what_is_confirmed(turn, steps, rules)
    if any(rule.settings for step in steps for rule in step.rules):
        rule_storage.put_in_force_and_tell(turn)
    return [step for _, step in partly_made]


def _in_brief(turn: Turn, steps: list[Step]) -> str:
    if sum(map(len, turn.post.notes)) < limits.NOTES_CHARACTERS:
        return rule_storage.all_in_brief(steps)
    changed = {step.after.key for step in steps}
    return f"It changes {counted(len(changed), 'rule')}, as its page shows."


def _mark_what_is_confirmed(turn: Turn, steps: list[Step], rules: dict[int, Rule]) -> None:
    for rule in confirmation.drifted(steps):
        rule_storage.set_unconfirmed(rules[rule.key], True)
        turn.note(
            f"Rule {rule.number} has new words and its old settings, "
            "so it is unconfirmed until a vote or a keeper says that they still fit."
        )
    said_already = {step.after.key for step in steps if step.event == CONFIRMED}
    for rule in confirmation.confirmed(steps):
        rule_storage.set_unconfirmed(rules[rule.key], False)
        if rule.key not in said_already:
            turn.note(f"Rule {rule.number} is confirmed.")


@on(Deciding)
def keep_what_might_have_been(turn: Turn, deciding: Deciding) -> None:
    """A failed proposal's page goes on showing its diffs, whatever becomes of the rules."""
    failed = {}
    for proposal in deciding.proposals:
        if proposal.status != Status.ADOPTED:
            failed[proposal.number] = [change for change in proposal.changes.all() if change.effects is None]
    every_change = [change for changes in failed.values() for change in changes]
    if not every_change:
        return
    standing = dry_run.load_draft(turn.game, every_change, list(failed))
    for number, changes in failed.items():
        book = dry_run.copy_for_proposal(turn.game, standing, number)
        for change, outcome in zip(changes, dry_run.attempt_all(book, changes).outcomes, strict=True):
            change.effects = dry_run.steps_as_effects(outcome.steps)
    Change.objects.bulk_update(every_change, ["effects"])


AMENDING = Kind(
    AMENDMENT,
    terms.PROPOSALS,
    terms.PERIOD,
    terms.PASSES_WHEN,
    enact,
    template="proposals/changes.html",
    other_terms=(
        terms.SCHEDULE,
        terms.TRANSMUTES_WHEN,
        terms.QUORUM,
        terms.CLOSES_EARLY_WHEN,
        terms.WEIGHT,
        terms.STRENGTH,
        terms.RESOLUTION,
        terms.SECRET,
        terms.AUTHORS_VOTE,
        terms.AUTHORS_NO,
        terms.VETO,
        terms.FOLLOWING,
        terms.ENDORSEMENTS,
        terms.ALSO_NEEDS,
    ),
)
