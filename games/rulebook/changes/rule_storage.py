"""The stored rules as a Book to work on, and its steps written back."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from games.engine.actions.turn import Turn
from games.engine.errors import Malformed, Refusal
from games.engine.events import SettingsChanged
from games.engine.models import Game
from games.engine.settings.definitions import MECHANISMS, Settings, faults
from games.rulebook import deferred_html, history, precedence
from games.rulebook.changes.draft_rulebook import (
    Change,
    DraftRule,
    DraftRulebook,
    Outcome,
    Step,
    TargetRule,
    numbers_named,
)
from games.rulebook.models import Rule
from games.rulebook.settings import MOST_MUTABLE
from games.rulebook.text.setting_phrases import Phrase

SHARED = [each.name for each in dataclasses.fields(DraftRule) if each.name != "key"]
CORRECTION = "Administrative Review"
# Each package that writes rules' words adds a function here. It is given a game, and then what a PhraseSource is.
PHRASE_SOURCES: list[Callable[[Game, str, Any, Any], Iterable[Phrase]]] = []


def _phrases(game: Game, key: str, old: Any, new: Any) -> Iterator[Phrase]:
    for source in PHRASE_SOURCES:
        yield from source(game, key, old, new)


def book_for(
    game: Game, changes: Sequence[Change], keys: Iterable[int] = (), also: Iterable[object] = ()
) -> DraftRulebook:
    """Only the rules that carry settings, those that the changes name, and those with these keys or numbers."""
    standing = game.rules.filter(in_force=True).values("pk", *SHARED)
    rules = standing
    if all(change["kind"] != "replace_everywhere" for change in changes):
        named = {*map(str, also), *numbers_named(changes)}
        # A union, since with an OR the databases read every rule.
        rules = standing.filter(has_settings=True).union(
            standing.filter(number__in=named), standing.filter(pk__in=list(keys)), all=True
        )
    book = DraftRulebook({values["number"]: DraftRule(values.pop("pk"), **values) for values in rules})
    book.phrase_source = functools.partial(_phrases, game)
    if any(change["kind"] == "enact" and "number" not in change for change in changes):
        # Repealed rules count, so that their numbers go on leading to their histories.
        book.next_number = game.rules.highest() + 1
    if MOST_MUTABLE in game.settings:
        book.most_mutable = game.settings[MOST_MUTABLE]
        book.other_mutable = standing.filter(mutable=True).exclude(number__in=book.sheets).count()
    return book


def settings_of(book: DraftRulebook) -> Settings:
    return Settings(precedence.in_force(book.sheets.values()))


def aim_of(book: DraftRulebook, change: Change) -> TargetRule | None:
    sheet = book.sheets.get(change.get("rule", ""))
    return TargetRule(sheet.key, sheet.text) if sheet and sheet.key > 0 else None


def check(outcome: Outcome, change: Change, position: int) -> None:
    """A mismatch or a full book is no fault here, since an earlier proposal may supply the words or the room."""
    if outcome.fault == "immutable":
        raise Refusal(outcome.problem, "immutable", change["rule"])
    if outcome.fault == "size":
        raise Malformed.at("changes", position, message=outcome.problem)
    if outcome.fault in ("missing", "taken"):
        field = "rule" if outcome.fault == "missing" else "to" if "to" in change else "number"
        raise Malformed.at("changes", position, field, message=outcome.problem)


def new_faults(before: Settings, after: Settings) -> list[tuple[str, str]]:
    known = set(faults(before))
    return [fault for fault in faults(after) if fault not in known]


def check_settings(book: DraftRulebook, changes: Sequence[Change]) -> None:
    """Each setting is tried as if it were in force, since one that is outranked today may not be tomorrow."""
    given = {
        key: (position, value)
        for position, change in enumerate(changes)
        for key, value in change.get("settings", {}).items()
    }
    rows = {row[0]: row for row in settings_of(book).rows}
    rows |= {key: [key, value, ""] for key, (_, value) in given.items() if value is not None}
    after = Settings(rows.values())
    for key, cause in faults(after):
        if key in given and given[key][1] is not None:
            raise Malformed.at("changes", given[key][0], "settings", key, message=cause)


def write(turn: Turn, steps: Sequence[Step], cause: str) -> dict[int, Rule]:
    """Gives the rules by their sheets' keys. The caller then puts the settings in force."""
    rules = turn.game.rules.in_bulk([step.after.key for step in steps if step.after.key > 0])
    for step in steps:
        rule = rules[step.after.key] = rules[step.after.key] if step.before else Rule(game=turn.game)
        if rule.text != step.after.text:
            rule.html = deferred_html.html_of(turn, step.after.text)
        vars(rule).update({name: getattr(step.after, name) for name in SHARED})
        history.record(turn, rule, _event(step, cause))
    return rules


def as_cause(rule: Rule | DraftRule) -> str:
    return f"Rule {rule.number}/{rule.revision}"


def _event(step: Step, cause: str) -> str:
    if step.event == "Amended" and step.before and as_cause(step.before) == cause:
        return "Self-amended"
    event = "Altered" if step.event == "Amended" and cause == CORRECTION else step.event
    if step.before and step.before.number != step.after.number:
        event = f"{event}{'' if event == 'Renumbered' else ' and renumbered'} from {as_cause(step.before)}"
    return f"{event} by {cause}"


def in_brief(step: Step) -> str:
    before, after = step.before, step.after
    if before is None:
        return f"Rule {after.number} is enacted."
    if step.event == "Renumbered":
        return f"Rule {before.number} is now rule {after.number}."
    done = f"made {'mutable' if after.mutable else 'immutable'}" if step.event == "Transmuted" else step.event.lower()
    return (
        f"Rule {before.number} is {done}{'' if before.number == after.number else f', and is now rule {after.number}'}."
    )


def put_in_force_and_tell(turn: Turn) -> None:
    before, post = turn.settings, turn.post
    history.put_in_force(turn)
    change = SettingsChanged(before, turn.settings)
    for mechanism in filter(change.stops, MECHANISMS.values()):
        post.notes.append(f"No rule now provides for {mechanism.name}.")
