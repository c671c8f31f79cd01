"""Whether the changes of one proposal leave a rule's settings known to fit its words."""

from collections.abc import Sequence

from games.rulebook.changes.draft_rulebook import DraftRule, Step


def drifted(steps: Sequence[Step]) -> list[DraftRule]:
    """The rules that get new words and keep their settings, with nobody saying that those still fit."""
    first = {step.after.key: step.before for step in reversed(steps)}
    last = {step.after.key: step.after for step in steps}
    found = []
    for key, is_vouched_for in _verdicts(steps).items():
        before, after = first[key], last[key]
        if before and not is_vouched_for and after.in_force and after.settings and before.text != after.text:
            found.append(after)
    return found


def confirmed(steps: Sequence[Step]) -> list[DraftRule]:
    """The rules that were unconfirmed, and that these steps confirm."""
    last = {step.after.key: step.after for step in steps}
    vouched_for = [last[key] for key, is_vouched_for in _verdicts(steps).items() if is_vouched_for]
    return [rule for rule in vouched_for if rule.unconfirmed and rule.in_force]


def _verdicts(steps: Sequence[Step]) -> dict[int, bool]:
    """By a rule's key. New settings answer for all the proposal's words, and a claim for those that come before it."""
    verdicts = {}
    for step in steps:
        if step.claims_a_fit:
            verdicts[step.after.key] = True
        elif step.rewords and not step.keeps_the_sense:
            verdicts[step.after.key] = False
    return verdicts | {step.after.key: True for step in steps if step.revises_settings}
