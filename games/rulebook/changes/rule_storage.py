"""Loading the stored rules into a draft of the rulebook, and writing that draft's steps back."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from django.db.models import QuerySet

from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.events import SettingsChanged
from games.engine.models import Game
from games.engine.settings.definitions import MECHANISMS, Settings, faults
from games.rulebook import deferred_html, history, numbers, precedence
from games.rulebook.changes.base import kind_of
from games.rulebook.changes.draft_rulebook import (
    CONFIRMED,
    Change,
    DraftRule,
    DraftRulebook,
    Step,
    numbers_named,
)
from games.rulebook.merging import checks
from games.rulebook.models import Rule, has_number
from games.rulebook.settings import MOST_MUTABLE
from games.rulebook.text.setting_phrases import Phrase

# The fields that a draft rule has in common with a stored one, and with a line of its history.
SHARED = [each.name for each in dataclasses.fields(DraftRule) if each.name not in ("key", "unconfirmed")]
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
    rules = standing = _standing(game)
    if not any(kind.reads_every_rule for kind in kinds):
        named = {*map(str, also), *numbers_named(changes)}
        # This is a union because an OR makes the databases read every rule.
        rules = standing.filter(has_settings=True).union(
            standing.filter(has_number(*named)), standing.filter(pk__in=list(keys)), all=True
        )
    return _draft_of(game, rules, needs_a_number=any(kind.needs_a_number for kind in kinds))


def load_whole_draft(game: Game) -> DraftRulebook:
    return _draft_of(game, _standing(game), needs_a_number=True)


def _standing(game: Game) -> "QuerySet[Rule, Any]":
    rows: QuerySet[Rule, Any] = Rule.objects.filter(game=game, in_force=True).values("pk", "unconfirmed", *SHARED)
    return rows


def _draft_of(game: Game, rules: Iterable[dict[str, Any]], *, needs_a_number: bool) -> DraftRulebook:
    book = DraftRulebook({values["number"]: _draft_rule(values) for values in rules})
    book.phrase_source = functools.partial(_phrases, game)
    book.why_unreadable = checks.why_unreadable
    if needs_a_number:
        # Repealed rules count, so that their numbers go on leading to their histories.
        book.next_number = game.rules.highest() + 1
    if MOST_MUTABLE in game.settings:
        book.most_mutable = game.settings[MOST_MUTABLE]
        book.other_mutable = _standing(game).filter(mutable=True).exclude(number__in=list(book.rules)).count()
    return book


def settings_of(book: DraftRulebook) -> Settings:
    return Settings(precedence.in_force(book.rules.values()))


def _draft_rule(values: dict[str, Any]) -> DraftRule:
    return DraftRule(values["pk"], unconfirmed=values["unconfirmed"], **{name: values[name] for name in SHARED})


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
    lines = []
    for step in steps:
        if step.before is None:
            rules[step.after.key] = Rule(game=turn.game)
        rule = rules[step.after.key]
        if rule.text != step.after.text:
            rule.html = deferred_html.html_of(turn, step.after.text)
        for name in SHARED:
            setattr(rule, name, getattr(step.after, name))
        lines.append(history.record_later(turn, rule, _event(step, cause)))
        if _takes_or_frees_a_number(step):
            rule.save()
    history.save_together(rules.values(), lines)
    return rules


def _takes_or_frees_a_number(step: Step) -> bool:
    """Such steps must be saved in their order, since two rules in force cannot share a number even for a moment."""
    before, after = step.before, step.after
    return before is None or (before.number, before.in_force) != (after.number, after.in_force)


def set_unconfirmed(rule: Rule, unconfirmed: bool) -> None:
    if rule.unconfirmed != unconfirmed:
        rule.unconfirmed = unconfirmed
        rule.save(update_fields=["unconfirmed"])


def reverse(turn: Turn, made: Sequence[Step], cause: str) -> str:
    """Takes back all of these steps or none of them. Returns what stopped it, or "" if nothing did."""
    touched = {rule.number for step in made for rule in step.rules}
    stored = turn.game.rules.filter(has_number(*touched)).order_by("-pk").values("pk", "unconfirmed", *SHARED)
    rules = {values["pk"]: _draft_rule(values) for values in stored}
    steps = []
    for step in reversed(made):
        now = _still_as(step.after, rules.values())
        if now is None:
            return f"Rule {step.after.number} has changed since."
        if step.before is None:
            back = dataclasses.replace(now, in_force=False)
        elif step.event == CONFIRMED:
            back = dataclasses.replace(now, unconfirmed=step.before.unconfirmed)
        else:
            back = dataclasses.replace(step.before, key=now.key, revision=now.revision + 1)
            others = [rule for rule in rules.values() if rule.in_force and rule.key != now.key]
            if any(numbers.same(rule.number, back.number) for rule in others):
                return f"There is another rule {back.number} now."
        rules[now.key] = back
        steps.append(Step("Restored" if back.in_force else "Repealed", now, back))
    written = write(turn, steps, cause)
    for key, rule in written.items():
        if rules[key].unconfirmed is not None:
            set_unconfirmed(rule, bool(rules[key].unconfirmed))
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
