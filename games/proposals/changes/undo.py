"""Taking back the changes of a proposal that turns out not to have been adopted, with nothing guessed."""

from dataclasses import replace
from decimal import Decimal

from games.engine.actions.turn import Turn
from games.engine.errors import Refusal
from games.engine.text.words import capitalised
from games.ledger import amounts, resets
from games.ledger.book import ledger
from games.ledger.trackers import TRACKERS, Holds
from games.proposals.changes import dry_run
from games.proposals.kinds import AMENDMENT
from games.proposals.models import Change, ChangeStatus, Proposal
from games.proposals.settings import PASSES_WHEN
from games.rulebook.changes import draft_rulebook, rule_storage
from games.rulebook.changes.draft_rulebook import DraftRule, Step

STAYS = "stays as it is, until a keeper corrects that too"


def undo(turn: Turn, proposal: Proposal) -> None:
    """Last first, and each change wholly or not at all. One that is undone is made again if the proposal is adopted."""
    if proposal.kind != AMENDMENT:
        turn.note(f"What it has already changed {STAYS}.")
        return
    changes = list(proposal.changes.order_by("-position"))
    # Amounts first, while the trackers that the proposal declared are still there.
    for change in sorted(changes, key=lambda each: each.asked["kind"] in draft_rulebook.KINDS):
        if obstacle := _take_back(turn, proposal, change):
            turn.note(f"Change {change.position} {STAYS}. {obstacle}")
            if change.status == ChangeStatus.NEEDS_KEEPER:
                change.status, change.settled_post = ChangeStatus.WAIVED, turn.post.number
        else:
            change.status, change.problem, change.settled_post = ChangeStatus.PENDING, "", None
        change.save(update_fields=["status", "problem", "settled_post"])
    rule_storage.put_in_force_and_tell(turn)


def _take_back(turn: Turn, proposal: Proposal, change: Change) -> str:
    """Gives what stopped it, if anything did."""
    kind, is_applied = change.asked["kind"], change.status == ChangeStatus.APPLIED
    if is_applied and change.problem:
        return "A keeper made it by hand."
    if kind in draft_rulebook.KINDS:
        obstacle = _restore_rules(turn, proposal, dry_run.restored(change.effects or []))
        # Waiving it has changed its rule since, by taking back all that could be.
        return "" if change.status == ChangeStatus.WAIVED else obstacle
    if not is_applied:
        return ""
    if kind == "victory":
        return "A win cannot be taken back."
    return _take_back_amount(turn, proposal, change)


def _take_back_amount(turn: Turn, proposal: Proposal, change: Change) -> str:
    """All of it, even if the tracker has lost decimal places since, and none if a win or a forfeit has wiped it."""
    asked, name = change.asked, change.asked["tracker"]
    member = turn.game.members.current().named(asked["member"]).first() if "member" in asked else None
    if "member" in asked and member is None:
        return f"{asked['member']} is not a member."
    tracker = turn.settings.all_of(TRACKERS).get(name)
    if tracker is None or tracker.holds is not Holds.NUMBER or tracker.is_games != (member is None):
        return f"There is no such number as {name} now."
    if cause := resets.wiped_since(turn.game, member, name, change.settled_post or 0):
        return f"Its amount is gone already, since {cause}."
    amount, reason = -Decimal(asked["amount"]), f"The outcome of {proposal} was corrected"
    try:
        with ledger(turn, quietly=True) as book:
            book.add_exactly(member, name, amount, proposal.terms.rule(PASSES_WHEN), reason)
    except Refusal as refusal:
        return str(refusal)
    turn.note(f"{member or 'The game'}: {amounts.signed(amount)} {name}.")
    return ""


def _restore_rules(turn: Turn, proposal: Proposal, made: tuple[Step, ...]) -> str:
    numbers = {sheet.number for step in made for sheet in (step.before, step.after) if sheet}
    rules = turn.game.rules.filter(number__in=numbers).order_by("-pk").values("pk", *rule_storage.SHARED)
    sheets, steps = {values["pk"]: DraftRule(values.pop("pk"), **values) for values in rules}, []
    for step in reversed(made):
        now = next(
            (each for each in sheets.values() if replace(each, key=0, revision=step.after.revision) == step.after), None
        )
        if now is None:
            return f"Rule {step.after.number} has changed since."
        if step.before is None:
            back = replace(now, in_force=False)
        else:
            back = replace(step.before, key=now.key, revision=now.revision + 1)
            if any(each.in_force and each.number == back.number and each.key != now.key for each in sheets.values()):
                return f"There is another rule {back.number} now."
        sheets[now.key] = back
        steps.append(Step("Restored" if back.in_force else "Repealed", now, back))
    rule_storage.write(turn, steps, f"{rule_storage.CORRECTION} of {capitalised(str(proposal))}")
    if steps:
        turn.note(" ".join(dict.fromkeys(map(rule_storage.in_brief, steps))))
    return ""
