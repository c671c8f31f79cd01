"""A rule that one proposal would enact, and that a proposal which depends on it would change.

Its number can still change, so it is known by the change that makes it until it is stored.
"""

from collections.abc import Sequence
from dataclasses import replace

from games.proposals.models import Change, Proposal, awaited_key
from games.proposals.procedure.dependencies import dependants_of
from games.rulebook.changes.draft_rulebook import DraftRulebook, Outcome


def mark_new_rules(book: DraftRulebook, number: int, outcomes: Sequence[Outcome]) -> None:
    """Gives each rule that the proposal has just made in the draft the key by which its dependants look for it."""
    keys = {}
    for position, outcome in enumerate(outcomes, 1):
        for step in outcome.steps:
            if step.before is None:
                keys[step.after.key] = awaited_key(number, position)
    for rule in list(book.rules.values()):
        if rule.key in keys:
            book.rules[rule.number] = replace(rule, key=keys[rule.key])


def _awaiting(maker: Proposal) -> list[Change]:
    dependants = dependants_of(maker, at_any_remove=True)
    if not dependants:
        return []
    changes = Change.objects.filter(proposal__in=dependants, rule_made_by__isnull=False)
    return [change for change in changes if change.rule_made_by[0] == maker.number]


def link_to_the_stored_rules(maker: Proposal) -> None:
    """For a proposal whose changes have just been made."""
    awaiting = _awaiting(maker)
    numbers = _numbers_of_new_rules(maker) if awaiting else {}
    for change in awaiting:
        number = numbers.get(change.rule_made_by[1], "")
        if rule := maker.game.rules.filter(in_force=True, number=number).first():
            change.rule = rule
            change.save(update_fields=["rule"])


def _numbers_of_new_rules(maker: Proposal) -> dict[int, str]:
    """By the position of the change that made each. A later change of the same proposal may have renumbered it."""
    numbers: dict[int, str] = {}
    changes = list(Change.objects.filter(proposal=maker))
    latest = max(change.settled_post or 0 for change in changes) if changes else 0
    for change in changes:
        for effect in (change.effects or ()) if change.settled_post == latest else ():
            before, after = effect["before"], effect["after"]
            if before is None:
                numbers[change.position] = after["number"]
            else:
                numbers |= {at: after["number"] for at, number in numbers.items() if number == before["number"]}
    return numbers


def follow_an_edit(maker: Proposal, before: Sequence[Change], after: Sequence[Change]) -> None:
    """A new rule is the same one if it is the only one before and after, or else if it keeps its title."""
    old = [change for change in before if change.kind.makes_a_rule]
    new = [change for change in after if change.kind.makes_a_rule]
    moved = {}
    for change in old:
        alike = [each for each in new if len(old) == len(new) == 1 or each.asked["title"] == change.asked["title"]]
        unmoved = [each for each in alike if each.position == change.position]
        if unmoved or len(alike) == 1:
            moved[change.position] = (unmoved or alike)[0].position
    for change in _awaiting(maker) if old else ():
        # No change is at position 0, so one whose rule has gone finds none.
        change.rule_made_by = [maker.number, moved.get(change.rule_made_by[1], 0)]
        change.save(update_fields=["rule_made_by"])
