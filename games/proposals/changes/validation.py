"""A proposal's changes, tried against the game as it stands before they are stored."""

import re
from typing import Any

from rest_framework.exceptions import ValidationError

from games.engine.actions.seats import Seat
from games.engine.errors import Malformed
from games.engine.models import Game
from games.engine.settings.definitions import Settings
from games.engine.text.words import listed
from games.ledger.actions import check_amount, check_holder
from games.ledger.trackers import tracker_named
from games.proposals.changes import dry_run
from games.proposals.changes.kinds import as_stored, read_changes
from games.proposals.models import Change
from games.proposals.settings import BRACES, MAY_ADJUST
from games.rulebook.changes import previews, rule_storage
from games.rulebook.changes.draft_rulebook import Outcome

COMMENT = re.compile(r"(?<![^\S\n])[^\S\n]*\{[^{}]*\}")


def _without_comments(given: dict[str, Any]) -> dict[str, Any]:
    """Braces that an edit found in the rule are the rule's own, and stay."""
    new = {
        name: COMMENT.sub("", given[name]) or given[name]
        for name in ("text", "new")
        if name in given and "{" not in given.get("old", "")
    }
    edits = {"edits": [_without_comments(edit) for edit in given["edits"]]} if "edits" in given else {}
    return given if given.get("kind") == "by_hand" else given | new | edits


def validated(
    game: Game, changes: list[Any] | None, number: int | None, *, strict: bool = True
) -> tuple[list[Change], list[Outcome], list[str]]:
    """The changes as rows, how each would go today, and warnings. If `strict`, what cannot work raises a DoorError."""
    asked = as_stored(changes)
    if game.settings.get(BRACES):
        asked = [_without_comments(change) for change in asked]
    standing = dry_run.under(game, rule_storage.book_for(game, asked, also=[number]), number)
    book, rows, outcomes = standing.copy(), [], []
    for position, change in enumerate(asked):
        # A number that an earlier change has freed means the rule that the author was reading under it.
        aim = rule_storage.aim_of(book if change.get("rule") in book.sheets else standing, change)
        rows.append(
            Change(
                position=position + 1,
                asked=change,
                rule_id=aim.key if aim else None,
                rule_text=aim.text if aim and ("text" in change or "edits" in change) else "",
            )
        )
        outcomes.append(dry_run.attempt(book, rows[-1]))
        rows[-1].manners = list(outcomes[-1].manners)
        if change["kind"] == "transmute" and outcomes[-1].steps:
            # Its voters are asked about one direction, so two that pass must not undo each other.
            change["mutable"] = outcomes[-1].steps[0].after.mutable
        if strict:
            rule_storage.check(outcomes[-1], change, position)
    if strict:
        rule_storage.check_settings(book, asked)
        for position, given in enumerate(changes or ()):
            _check_other(Seat(game, game.now()), rule_storage.settings_of(book), given, position)
    return rows, outcomes, previews.warnings(game.settings, book, outcomes)


def _check_other(seat: Seat, after: Settings, change: Any, position: int) -> None:
    if change.kind not in ("adjust", "victory"):
        return
    if change.member and not change.member.is_member:
        raise Malformed.at("changes", position, "member", message=f"{change.member} is not a member.")
    if change.kind == "adjust":
        tracker = tracker_named(after, change.tracker, "changes", position, "tracker")
        check_holder(tracker, change.tracker, change.member, "changes", position)
        check_amount(tracker, change.tracker, change.amount, "changes", position)
    allowed = seat.settings.get(MAY_ADJUST)
    if allowed is not None and (change.kind == "victory" or change.tracker not in allowed):
        but = f", but for {listed(allowed)}" if allowed else ""
        raise seat.refusal(MAY_ADJUST, f"A proposal cannot alter the state of the game directly{but}.", "tinkering")


def tried_as_brought_in(
    game: Game, number: int, changes: list[dict[str, Any]]
) -> tuple[list[Change], list[Outcome], list[str]]:
    """A change that cannot be made is let in, to wait for a keeper. One that cannot even be read raises Malformed."""
    try:
        return validated(game, read_changes(game, changes), number, strict=False)
    except ValidationError as error:
        raise Malformed.of(error, f"Proposal {number}") from None
