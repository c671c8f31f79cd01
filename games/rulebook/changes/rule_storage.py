"""Loading the stored rules into a draft of the rulebook, and writing that draft's steps back."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.events import SettingsChanged
from games.engine.models import Game
from games.engine.settings.definitions import MECHANISMS, Settings, faults
from games.rulebook import deferred_html, history, precedence
from games.rulebook.changes.base import kind_of
from games.rulebook.changes.draft_rulebook import (
    Change,
    DraftRule,
    DraftRulebook,
    Step,
    TargetRule,
    numbers_named,
)
from games.rulebook.models import Rule
from games.rulebook.settings import MOST_MUTABLE
from games.rulebook.text.setting_phrases import Phrase

# The fields that a draft rule has in common with a stored one.
SHARED = [each.name for each in dataclasses.fields(DraftRule) if each.name != "key"]
CORRECTION = "Administrative Review"
# Each package that writes rules' words adds a function here. It is given a game, and then what a PhraseSource is.
PHRASE_SOURCES: list[Callable[[Game, str, Any, Any], Iterable[Phrase]]] = []


def _phrases(game: Game, key: str, old: Any, new: Any) -> Iterator[Phrase]:
    for source in PHRASE_SOURCES:
        yield from source(game, key, old, new)


def load_draft(
    game: Game, changes: Sequence[Change], keys: Iterable[int] = (), also: Iterable[object] = ()
) -> DraftRulebook:
    """Only the rules that carry settings, those that the changes name, and those with these keys or numbers."""
    kinds = [kind_of(change) for change in changes]
    standing = game.rules.filter(in_force=True).values("pk", *SHARED)
    rules = standing
    if not any(kind.reads_every_rule for kind in kinds):
        named = {*map(str, also), *numbers_named(changes)}
        # This is a union because an OR makes the databases read every rule.
        rules = standing.filter(has_settings=True).union(
            standing.filter(number__in=named), standing.filter(pk__in=list(keys)), all=True
        )
    book = DraftRulebook({values["number"]: _draft_rule(values) for values in rules})
    book.phrase_source = functools.partial(_phrases, game)
    if any(kind.needs_a_number for kind in kinds):
        # Repealed rules count, so that their numbers go on leading to their histories.
        book.next_number = game.rules.highest() + 1
    if MOST_MUTABLE in game.settings:
        book.most_mutable = game.settings[MOST_MUTABLE]
        book.other_mutable = standing.filter(mutable=True).exclude(number__in=book.rules).count()
    return book


def settings_of(book: DraftRulebook) -> Settings:
    return Settings(precedence.in_force(book.rules.values()))


def _draft_rule(values: dict[str, Any]) -> DraftRule:
    return DraftRule(values["pk"], **{name: values[name] for name in SHARED})


def target_of(book: DraftRulebook, change: Change) -> TargetRule | None:
    """The stored rule that the change names, if it names one."""
    rule = book.rules.get(change.get("rule", ""))
    if rule is None or rule.key <= 0:
        return None
    return TargetRule(rule.key, rule.text)


def new_faults(before: Settings, after: Settings) -> list[tuple[str, str]]:
    known = set(faults(before))
    return [fault for fault in faults(after) if fault not in known]


def check_settings(book: DraftRulebook, changes: Sequence[Change]) -> None:
    """Each setting is tried as if it were in force, since one that is outranked today may not be tomorrow."""
    given = {}
    positions = {}
    for position, change in enumerate(changes):
        for key, value in change.get("settings", {}).items():
            given[key] = value
            positions[key] = position
    rows = {row[0]: row for row in settings_of(book).rows}
    rows |= {key: [key, value, ""] for key, value in given.items() if value is not None}
    for key, cause in faults(Settings(rows.values())):
        if given.get(key) is not None:
            raise Malformed.at("changes", positions[key], "settings", key, message=cause)


def write(turn: Turn, steps: Sequence[Step], cause: str) -> dict[int, Rule]:
    """Returns the stored rules by the keys that they had in the draft. The caller then puts the settings in force."""
    rules = turn.game.rules.in_bulk([step.after.key for step in steps if step.after.key > 0])
    for step in steps:
        if step.before is None:
            rules[step.after.key] = Rule(game=turn.game)
        rule = rules[step.after.key]
        if rule.text != step.after.text:
            rule.html = deferred_html.html_of(turn, step.after.text)
        for name in SHARED:
            setattr(rule, name, getattr(step.after, name))
        history.record(turn, rule, _event(step, cause))
    return rules


def reverse(turn: Turn, made: Sequence[Step], cause: str) -> str:
    """Takes back all of these steps or none of them. Returns what stopped it, or "" if nothing did."""
    numbers = {rule.number for step in made for rule in step.rules}
    stored = turn.game.rules.filter(number__in=numbers).order_by("-pk").values("pk", *SHARED)
    rules = {values["pk"]: _draft_rule(values) for values in stored}
    steps = []
    for step in reversed(made):
        now = _still_as(step.after, rules.values())
        if now is None:
            return f"Rule {step.after.number} has changed since."
        if step.before is None:
            back = dataclasses.replace(now, in_force=False)
        else:
            back = dataclasses.replace(step.before, key=now.key, revision=now.revision + 1)
            others = [rule for rule in rules.values() if rule.in_force and rule.key != now.key]
            if any(rule.number == back.number for rule in others):
                return f"There is another rule {back.number} now."
        rules[now.key] = back
        steps.append(Step("Restored" if back.in_force else "Repealed", now, back))
    write(turn, steps, cause)
    if steps:
        turn.note(all_in_brief(steps))
    return ""


def _still_as(left: DraftRule, rules: Iterable[DraftRule]) -> DraftRule | None:
    """The rule that stands just as a step left it, whatever its key and its count of revisions."""
    for rule in rules:
        if dataclasses.replace(rule, key=left.key, revision=left.revision) == left:
            return rule
    return None


def as_cause(rule: Rule | DraftRule) -> str:
    return f"Rule {rule.number}/{rule.revision}"


def _event(step: Step, cause: str) -> str:
    if step.event == "Amended" and step.before and as_cause(step.before) == cause:
        return "Self-amended"
    event = step.event
    if event == "Amended" and cause == CORRECTION:
        event = "Altered"
    if step.before and step.before.number != step.after.number:
        if event != "Renumbered":
            event += " and renumbered"
        event += f" from {as_cause(step.before)}"
    return f"{event} by {cause}"


def in_brief(step: Step) -> str:
    before, after = step.before, step.after
    if before is None:
        return f"Rule {after.number} is enacted."
    if step.event == "Renumbered":
        return f"Rule {before.number} is now rule {after.number}."
    done = step.event.lower()
    if step.event == "Transmuted":
        done = "made mutable" if after.mutable else "made immutable"
    if before.number == after.number:
        return f"Rule {before.number} is {done}."
    return f"Rule {before.number} is {done}, and is now rule {after.number}."


def all_in_brief(steps: Sequence[Step]) -> str:
    """A sentence for each step, with none said twice."""
    sentences = [in_brief(step) for step in steps]
    return " ".join(dict.fromkeys(sentences))


def put_in_force_and_tell(turn: Turn) -> None:
    before = turn.settings
    post = turn.post
    history.put_in_force(turn)
    change = SettingsChanged(before, turn.settings)
    for mechanism in filter(change.stops, MECHANISMS.values()):
        post.notes.append(f"No rule now provides for {mechanism.name}.")
