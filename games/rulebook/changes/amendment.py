"""Amending one rule in a draft of the rulebook: its settings, its words, and the words that follow its settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from games.engine import limits
from games.rulebook import precedence
from games.rulebook.changes.draft_rulebook import (
    CONFIRMED,
    DESCRIBED,
    Change,
    DraftRule,
    DraftRulebook,
    Manners,
    Outcome,
    Step,
    TargetRule,
)
from games.rulebook.merging import settings as merging
from games.rulebook.merging.settings import Seen
from games.rulebook.text import edits, setting_phrases
from games.rulebook.text.setting_phrases import Phrase


def confirm(book: DraftRulebook, rule: DraftRule) -> Outcome:
    """This changes nothing in the rule, so an immutable one can be confirmed too."""
    if not (rule.unconfirmed or rule.key in book.reworded):
        return Outcome()
    return Outcome((Step(CONFIRMED, rule, rule, claims_a_fit=True),))


def amend(
    book: DraftRulebook,
    rule: DraftRule,
    change: Change,
    target: TargetRule | None,
    manners: Manners | None,
    seen: Seen | None,
) -> Outcome:
    if refused := book.refusal_if_immutable(rule):
        return refused
    given = change.get("settings", {})
    book.count_search(str(given) if seen else "")
    settled = merging.amended(rule, given, seen, book.why_unreadable)
    if settled.problem:
        return Outcome(problem=settled.problem, fault="merge")
    found = {key: rule.settings.get(key) for key in given}
    outcome = _amend(book, rule, change, target, manners, settled.settings)
    outcome = replace(outcome, settings_found=found, merges=tuple(settled.merges))
    if outcome.problem:
        return outcome
    claims_a_fit = bool(change.get("settings_fit"))
    revises_settings = given != {key: (seen or {}).get(key, found[key]) for key in given}
    if outcome.steps:
        own = replace(outcome.steps[0], claims_a_fit=claims_a_fit, revises_settings=revises_settings)
        return replace(outcome, steps=(own, *outcome.steps[1:]))
    if claims_a_fit or revises_settings:
        return replace(outcome, steps=confirm(book, rule).steps)
    return outcome


def _amend(
    book: DraftRulebook,
    rule: DraftRule,
    change: Change,
    target: TargetRule | None,
    manners: Manners | None,
    settings: Mapping[str, Any],
) -> Outcome:
    described = {name: change[name] for name in DESCRIBED if name in change}
    amended = replace(rule, **described, settings=settings)
    edited = _edit(book, rule, change, target, manners)
    outcome = Outcome(manners=tuple(edited.manners))
    others: list[DraftRule] = []
    if edited.problem:
        outcome = replace(outcome, problem=f"Rule {rule.number}: {edited.problem}", fault="text")
    else:
        amended, unworded = _with_words_for_its_settings(book, rule, replace(amended, text=edited.text))
        others = _others_reworded(book, rule, amended)
        if edited.text == rule.text:
            outcome = replace(outcome, unworded=unworded)
    book.count_rewrite(max(rule.text, amended.text, key=len), amended.settings)
    if amended == rule:
        return outcome
    changed = {name: getattr(amended, name) for name in (*DESCRIBED, "text", "settings")}
    steps = [book.revise("Amended", rule, **changed)]
    for other in others:
        step = book.revise("Amended", book.rules[other.number], text=other.text, number=other.number)
        steps.append(replace(step, keeps_the_sense=True))
    return replace(outcome, steps=tuple(steps))


def _edit(
    book: DraftRulebook, rule: DraftRule, change: Change, target: TargetRule | None, manners: Manners | None
) -> edits.Attempt:
    text = change.get("text", rule.text)
    seen_by_voters = text
    if target and "text" not in change:
        seen_by_voters = target.text
    elif target and rule.text not in (target.text, text):
        return edits.Attempt(rule.text, problem="Its text has changed since this whole new text was written.")
    how = book.new_edit_manners if manners is None else edits.AsProposed(seen_by_voters, manners)
    return edits.attempt(text, change.get("edits", ()), limits.POST_CHARACTERS, how, book.count_search)


def _phrases(book: DraftRulebook, key: str, before: DraftRule, after: DraftRule) -> list[Phrase]:
    if book.phrase_source is None or key not in after.settings:
        return []
    return list(book.phrase_source(key, before.settings[key], after.settings[key]))


def _reworded(book: DraftRulebook, rule: DraftRule, found: list[Phrase]) -> DraftRule:
    book.count_search(rule.text)
    text = setting_phrases.reworded(rule.text, found)
    return replace(rule, text=text) if len(text) <= limits.POST_CHARACTERS else rule


def _with_words_for_its_settings(
    book: DraftRulebook, before: DraftRule, after: DraftRule
) -> tuple[DraftRule, tuple[str, ...]]:
    """Also gives the keys of the changed settings for which it has none of the site's words."""
    unworded = []
    for key in _changed_keys(before, after):
        found = _phrases(book, key, before, after)
        reworded = replace(_reworded(book, after, found), title=setting_phrases.retitled(after.title, found))
        if reworded == after:
            unworded.append(key)
        after = reworded
    return after, tuple(unworded)


def _others_reworded(book: DraftRulebook, before: DraftRule, after: DraftRule) -> list[DraftRule]:
    """The rules that name the value of a setting which this one carries, with their words for its new value."""
    others: dict[str, DraftRule] = {}
    keys = _changed_keys(before, after)
    if not keys:
        return []
    carriers = {key: number for key, _, number in precedence.in_force(book.rules.values())}
    for key in keys:
        in_context = [each for each in _phrases(book, key, before, after) if each.before or each.after]
        found = [replace(each, needs_both_sides=True) for each in in_context]
        if carriers[key] != before.number or not found:
            continue
        for rule in book.open_to_change():
            if rule.settings and key not in rule.settings:
                others[rule.number] = _reworded(book, others.get(rule.number, rule), found)
    changed = [rule for number, rule in others.items() if rule != book.rules[number]]
    for rule in changed:
        book.count_rewrite(rule.text, rule.settings)
    return changed


def _changed_keys(before: DraftRule, after: DraftRule) -> list[str]:
    """The keys of the settings that the rule carried already, and that now have another value or none."""
    return [key for key, value in sorted(before.settings.items()) if after.settings.get(key) != value]
