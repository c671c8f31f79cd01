"""An adopted change that waits for a keeper: flagging its rule, offering other words for it, and waiving it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from games.engine.actions.turn import Turn
from games.engine.models import Game
from games.engine.settings.definitions import Settings
from games.engine.text.words import capitalised
from games.proposals.changes import dry_run
from games.proposals.models import Change, ChangeStatus, Status
from games.rulebook import unconfirmed
from games.rulebook.changes import rule_storage
from games.rulebook.changes.corrections import show_before_and_after
from games.rulebook.changes.draft_rulebook import DESCRIBED, DraftRule, Step
from games.rulebook.merging import checks
from games.rulebook.merging.values import has_parts, merged
from games.rulebook.models import Rule

WORDING = ("kind", "rule", "text", "edits", "settings_fit")
# Each is given a change whose edits no longer fit, and gives a whole text for its rule that says the same, or "".
WORDING_SOURCES: list[Callable[[Change, Rule], str]] = []


def _rules_that_they_are_for(game: Game) -> Iterator[tuple[int, str]]:
    changes = Change.objects.filter(proposal__game=game, status=ChangeStatus.NEEDS_KEEPER, rule__in_force=True)
    rows = changes.order_by("proposal__number", "position").values_list("rule", "position", "proposal__number")
    for rule, position, number in rows:
        yield rule, f"change {position} of proposal {number}"


unconfirmed.SOURCES.append(_rules_that_they_are_for)


def yet_to_be_made(change: Change) -> dict[str, Any]:
    """What it asks, less any part that applied while its edits waited. That part may have been amended since."""
    if change.status != ChangeStatus.NEEDS_KEEPER or not change.effects:
        return dict(change.asked)
    left = {name: value for name, value in change.asked.items() if name in WORDING}
    if dry_run.steps_from_effects(change.effects)[0].changes_settings:
        # These are the words that go with those settings.
        left["settings_fit"] = True
    return left


def offered_wording(change: Change) -> Step | None:
    """What accepting the wording on offer would do to its rule, if there is any."""
    if change.status != ChangeStatus.NEEDS_KEEPER or change.rule is None or not change.rule.in_force:
        return None
    for source in WORDING_SOURCES:
        if text := source(change, change.rule):
            return _revision_of(change.rule, text=text)
    return None


def accept(turn: Turn, change: Change, wording: Step) -> None:
    _write(turn, change, wording)
    change.effects = (change.effects or []) + dry_run.steps_as_effects([wording])
    change.save(update_fields=["effects"])


def take_back_what_applied(turn: Turn, change: Change) -> None:
    """Its settings applied while its edits waited. Whatever has been changed again since stays as it is."""
    rule = change.rule
    if rule is None or not rule.in_force or not change.kind.edits_a_rule or change.effects is None:
        return
    adopted = Change.objects.filter(rule=rule, proposal__status=Status.ADOPTED, effects__isnull=False).select_related(
        "proposal"
    )
    in_order = list(adopted.order_by("proposal__decided_post", "proposal__number", "position"))
    place = in_order.index(change)
    values = _values_of(vars(rule))
    for name in _values_of(change.asked):
        earlier = [each for each in in_order[:place] if name in _values_of(each.asked)]
        later = [each for each in in_order[place + 1 :] if name in _values_of(each.asked)]
        standing = [each for each in later if each.status != ChangeStatus.WAIVED]
        made = _value_made(change, name)
        if values.get(name) == made and not standing:
            values[name] = _value_without(change, earlier, name)
        elif has_parts(name, made):
            values[name] = _with_its_parts_taken_back(turn, change, standing, name, values.get(name))
    described = {name: values.pop(name) for name in DESCRIBED}
    settings = {key: value for key, value in values.items() if value is not None}
    step = _revision_of(rule, **described, settings=settings)
    if _values_of(vars(step.after)) != _values_of(vars(rule)):
        _write(turn, change, step)
        rule_storage.put_in_force_and_tell(turn)


def _values_of(rule_or_change: dict[str, Any]) -> dict[str, Any]:
    """All that applies without the edits. A setting's key has a dot in it, so it is no other part's name."""
    described = {name: rule_or_change[name] for name in DESCRIBED if name in rule_or_change}
    return described | dict(rule_or_change.get("settings", {}))


def _value_without(change: Change, earlier: list[Change], name: str) -> Any:
    """The value that it replaced, unless that came from a change which has been waived since."""
    value = _value_replaced(change, name)
    for other in reversed(earlier):
        is_waived = other.status == ChangeStatus.WAIVED
        was_settled_since = (other.settled_post or 0) > (change.proposal.decided_post or 0)
        if not (is_waived and was_settled_since) or _value_made(other, name) != value:
            break
        value = _value_replaced(other, name)
    return value


def _with_its_parts_taken_back(turn: Turn, change: Change, later: list[Change], key: str, current: Any) -> Any:
    """The current value stays if a later change has touched the same parts, has voted for them too, or needs them."""
    value, overlaps = merged(key, _value_made(change, key), current, _value_replaced(change, key))
    if overlaps or value is None or checks.why_unreadable(key, value):
        return current
    for other in later:
        seen = (other.settings_seen or {}).get(key)
        if merged(key, seen, value, other.asked["settings"][key]).value != value:
            return current
    without = Settings([key, value, None] if row[0] == key else row for row in turn.settings.rows)
    return current if rule_storage.new_faults(turn.settings, without) else value


def _value_made(change: Change, name: str) -> Any:
    """It is not what the change gave, if that was merged."""
    return _values_of(change.effects[0]["after"] if change.effects else change.asked).get(name)


def _value_replaced(change: Change, name: str) -> Any:
    """A change with no effects asked for what the rule had already."""
    return _values_of(change.effects[0]["before"] if change.effects else change.asked).get(name)


def _revision_of(rule: Rule, **changed: Any) -> Step:
    before = DraftRule(rule.pk, **{name: getattr(rule, name) for name in rule_storage.SHARED})
    return Step("Amended", before, replace(before, revision=before.revision + 1, **changed))


def _write(turn: Turn, change: Change, step: Step) -> None:
    rule_storage.write(turn, [step], f"{rule_storage.CORRECTION} of {capitalised(str(change.proposal))}")
    show_before_and_after(turn, [step])
