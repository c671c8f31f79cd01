"""A proposal's changes, tried against the game as it stands before they are stored."""

import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from rest_framework.exceptions import ValidationError

from games.engine.errors import Malformed
from games.engine.models import Game
from games.engine.settings.definitions import Settings
from games.proposals.changes import dry_run
from games.proposals.changes.fields import as_stored, read_changes
from games.proposals.models import Change, maker_of
from games.proposals.settings import BRACES
from games.rulebook.changes import previews, rule_storage
from games.rulebook.changes.base import Trial, kind_of
from games.rulebook.changes.draft_rulebook import DraftRulebook, Outcome

COMMENT = re.compile(r"(?<![^\S\n])[^\S\n]*\{[^{}]*\}")


class Validated(NamedTuple):
    """The changes as unsaved rows, how each would go today, and warnings for their author."""

    rows: list[Change]
    outcomes: list[Outcome]
    warnings: list[str]


def _without_comments(given: dict[str, Any]) -> dict[str, Any]:
    """`given` is a change or one of its edits. Braces that an edit found in the rule are the rule's own, and stay."""
    cleaned = dict(given)
    for name in ("text", "new"):
        if name in given and "{" not in given.get("old", ""):
            cleaned[name] = COMMENT.sub("", given[name]) or given[name]
    if "edits" in given:
        cleaned["edits"] = [_without_comments(edit) for edit in given["edits"]]
    return cleaned


def validated(
    game: Game,
    changes: list[Any] | None,
    number: int | None,
    *,
    strict: bool = True,
    revising: Sequence[Change] = (),
    depends_on: Collection[int] = (),
) -> Validated:
    """`number` is the proposal's, if it has one yet. If `strict`, a change that cannot work raises a DoorError."""
    given = changes or []
    asked = as_stored(given)
    if game.settings.get(BRACES):
        asked = [change if kind_of(change).is_for_a_keeper else _without_comments(change) for change in asked]
    standing = dry_run.draft_to_build_on(game, depends_on, asked, number)
    book = dry_run.copy_for_proposal(game, standing, number)
    rows = []
    outcomes = []
    for position, change in enumerate(asked):
        # A number that an earlier change has freed means the rule that the author was reading under it.
        read_in = book if change.get("rule") in book.rules else standing
        row = _row(position + 1, change, read_in)
        outcome = _first_attempt(book, row, revising)
        row.manners = list(outcome.manners)
        change.update(row.kind.pinned(outcome))
        if strict and row.kind.changes_rules:
            row.kind.check(Trial(game, position, given[position], book, outcome))
        rows.append(row)
        outcomes.append(outcome)
    if strict:
        rule_storage.check_settings(book, asked)
        # The other kinds are made after all the changes to the rules, so they are checked against the finished draft.
        for position, row in enumerate(rows):
            if not row.kind.changes_rules:
                row.kind.check(Trial(game, position, given[position], book, outcomes[position]))
    before = rule_storage.settings_of(standing) if standing.proposals_tried else game.settings
    return Validated(rows, outcomes, previews.warnings(before, book, outcomes))


def _first_attempt(book: DraftRulebook, row: Change, revising: Sequence[Change]) -> Outcome:
    """Notes in the row what its author saw.

    A value that a new revision repeats still dates from the earlier one, or it would undo all that has been adopted
    since. If it overlaps any of that, its author is taken to insist on it.
    """
    repeated = {}
    for earlier in revising:
        for key, seen in (earlier.settings_seen or {}).items():
            given = earlier.asked.get("settings", {}).get(key)
            if earlier.rule_id == row.rule_id and (key, given) in row.asked.get("settings", {}).items():
                repeated[key] = seen
    row.settings_seen = repeated or None
    outcome = dry_run.attempt(book, row)
    if outcome.fault == "merge":
        row.settings_seen = None
        outcome = dry_run.attempt(book, row)
    if outcome.settings_found:
        row.settings_seen = {**outcome.settings_found, **(row.settings_seen or {})}
    return outcome


def settings_after(game: Game, asked: list[dict[str, Any]], depends_on: Collection[int] = ()) -> Settings:
    """As these changes would leave them, with each that they give counted as in force."""
    book = dry_run.copy_for_proposal(game, dry_run.draft_to_build_on(game, depends_on, asked), None)
    for position, change in enumerate(asked, 1):
        dry_run.attempt(book, _row(position, change, book))
    rows = {row[0]: row for row in rule_storage.settings_of(book).rows}
    for change in asked:
        for key, value in change.get("settings", {}).items():
            if value is not None and rows.get(key, [key, None])[1] != value:
                rows[key] = [key, value, None]
    return Settings(rows.values())


def _row(position: int, asked: dict[str, Any], book: DraftRulebook) -> Change:
    row = Change(position=position, asked=asked)
    rule = book.rules.get(asked.get("rule", ""))
    if rule is None:
        return row
    if rule.key > 0:
        row.rule_id = rule.key
    row.rule_made_by = maker_of(rule.key)
    if row.target and ("text" in asked or "edits" in asked):
        row.rule_text = rule.text
    return row


def tried_as_brought_in(game: Game, number: int, changes: list[dict[str, Any]]) -> Validated:
    """A change that cannot be made is let in, to wait for a keeper. One that cannot even be read raises Malformed."""
    try:
        return validated(game, read_changes(game, changes), number, strict=False)
    except ValidationError as error:
        raise Malformed.of(error, f"Proposal {number}") from None
