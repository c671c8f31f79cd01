"""Keeping values and things by hand, in public and with a reason."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any

from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Member
from games.engine.record.post_words import keep_sealed_in
from games.engine.schema.annotations import Ask
from games.engine.schema.fields import for_message
from games.engine.text.words import listed
from games.ledger import amounts
from games.ledger.actions import Whose, check_amount, check_holder
from games.ledger.declarations.referents import Referents
from games.ledger.declarations.trackers import TRACKERS, tracker_named
from games.ledger.declarations.value_rules import AnyValue, title_of
from games.ledger.declarations.value_types import Stored, Value, Word
from games.ledger.store import store_of
from games.state.by_hand import conflicts, notes
from games.state.by_hand.conflicts import UnchangedSince
from games.state.by_hand.rights import (
    Reason,
    begin_change,
    check_is_public,
    may_change,
    may_change_a_thing,
    may_change_a_value,
)
from games.state.kinds import KINDS, Kind, kind_in_force, kind_named, kind_options
from games.state.models import ThingVersion
from games.state.store import things_of

Fields = Annotated[dict[str, AnyValue | None] | None, Ask(help="By name.", example={})]


@dataclass(frozen=True)
class ThingMade:
    number: int


def _values_on_offer(seat: Seat) -> list[tuple[str, str]]:
    trackers = seat.settings.all_of(TRACKERS)
    return [(name, title_of(name, each)) for name, each in trackers.items() if may_change(seat, TRACKERS[name])]


def _kinds_on_offer(seat: Seat) -> list[tuple[str, str]]:
    return [(name, title) for name, title in kind_options(seat) if may_change(seat, KINDS[name])]


@action("Update a value", by=Role.ANYONE, in_pause=True, offered=may_change_a_value, stale=conflicts.value_changed)
def update(
    turn: Turn,
    tracker: Annotated[str, Ask(label="Which value", options=_values_on_offer)],
    member: Whose = None,
    value: Annotated[AnyValue | None, Ask(label="New value", help="Null is nobody, or none.")] = None,
    amount: Annotated[Decimal | None, Ask(help="It is added to a number, so a negative one takes away.")] = None,
    unchanged_since: UnchangedSince = None,
    *,
    reason: Reason,
) -> None:
    """Set or add to a value that members keep by hand. A keeper can correct any value in this way."""
    declared = tracker_named(turn.settings, tracker)
    check_holder(declared, tracker, member)
    store = store_of(turn)
    if amount is not None and value is not None:
        raise Malformed.at("value", message="Give a new value or an amount to add, and not both.")
    if amount is None and "value" not in turn.given:
        raise Malformed.at("value", message="Give a new value, or an amount to add.")
    if amount is None:
        try:
            after = declared.read(value, store.referents)
        except ValueError as error:
            raise Malformed.at("value", message=str(error)) from None
        _record_null(turn, "value")
    else:
        check_amount(declared, tracker, amount, added_to=store.count(member, tracker))

    title = title_of(tracker, declared)
    change = begin_change(turn, TRACKERS[tracker], title, is_amount=amount is not None)
    conflicts.check_unchanged(turn, conflicts.value_changed, unchanged_since)
    rule = turn.settings.rule(TRACKERS[tracker])
    whose = notes.whose(turn, member, title)
    before = store.cited(member, tracker)
    if amount is None:
        turn.did(f"set {whose}")
        store.set_typed(member, tracker, after, rule, change.reason)
    else:
        turn.did(f"changed {whose} by {amounts.signed(amount)}")
        store.add_exactly(member, tracker, amount, rule, change.reason)
    notes.tell_of_value(turn, title, before, store.stored(member, tracker), store.cited(member, tracker))


@action("Make a thing", by=Role.ANYONE, in_pause=True, offered=may_change_a_thing)
def make_thing(
    turn: Turn,
    kind: Annotated[str, Ask(options=_kinds_on_offer)],
    owner: Member | None = None,
    fields: Fields = None,
    *,
    reason: Reason,
) -> ThingMade:
    """Make a thing of a kind that members keep by hand. A field that you leave out has its starting value."""
    declared = kind_named(turn.settings, kind)
    _check_owner(owner)
    values = read_fields(declared, fields or {}, store_of(turn).referents)
    change = begin_change(turn, KINDS[kind], title_of(kind, declared))
    rule = turn.settings.rule(KINDS[kind])
    if declared.secret:
        turn.seal_input("fields")
        thing = things_of(turn).make(kind, owner, _sealed(turn, declared, values), rule, change.reason)
        turn.did(f"made a secret {title_of(kind, declared)} for {owner or 'nobody'}")
        return ThingMade(thing.number)
    thing = things_of(turn).make(kind, owner, quoted(turn, declared, values), rule, change.reason)
    made = f"made a new {thing.cited(turn.game)}"
    turn.did(f"{made} for {owner}" if owner else made)
    notes.tell_of_fields(turn, None, thing, values)
    return ThingMade(thing.number)


@action("Change a thing", by=Role.ANYONE, in_pause=True, offered=may_change_a_thing, stale=conflicts.thing_changed)
def edit_thing(
    turn: Turn,
    thing: ThingVersion,
    owner: Annotated[Member | None, Ask(help="Null is nobody. Left out, the owner stays.")] = None,
    fields: Fields = None,
    unchanged_since: UnchangedSince = None,
    *,
    reason: Reason,
) -> None:
    """Change the owner or the fields of a thing that members keep by hand."""
    check_is_public(turn, thing)
    declared = kind_in_force(turn.settings, thing.kind)
    if "owner" not in turn.given and not fields:
        raise Malformed.at("fields", message="Give a new owner, or a field to change.")
    if "owner" not in turn.given:
        owner = thing.owner
    elif owner != thing.owner:
        _check_owner(owner)
    _record_null(turn, "owner")
    if fields and declared is None:
        detail = f"No rule declares the kind {thing.kind} now, so its things' fields cannot change."
        raise turn.refusal(None, detail, "not_in_force")
    values = read_fields(declared or Kind(), fields or {}, store_of(turn).referents)
    change = begin_change(turn, KINDS[thing.kind], title_of(thing.kind, declared))
    conflicts.check_unchanged(turn, conflicts.thing_changed, unchanged_since)
    stored = quoted(turn, declared or Kind(), values, thing)
    after = things_of(turn).change(thing, owner, stored, turn.settings.rule(KINDS[thing.kind]), change.reason)
    turn.did(f"changed the {thing.cited(turn.game)}")
    notes.tell_of_edit(turn, thing, after)


@action("Destroy a thing", by=Role.ANYONE, in_pause=True, offered=may_change_a_thing, stale=conflicts.thing_changed)
def destroy_thing(turn: Turn, thing: ThingVersion, unchanged_since: UnchangedSince = None, *, reason: Reason) -> None:
    """Destroy a thing that members keep by hand. Whatever referred to it becomes none."""
    check_is_public(turn, thing)
    title = title_of(thing.kind, kind_in_force(turn.settings, thing.kind))
    change = begin_change(turn, KINDS[thing.kind], title)
    conflicts.check_unchanged(turn, conflicts.thing_changed, unchanged_since)
    things_of(turn).destroy(thing, turn.settings.rule(KINDS[thing.kind]), change.reason)
    whose = f"{thing.owner}'s" if thing.owner else "the"
    turn.did(f"destroyed {whose} {thing.cited(turn.game)}")


def _check_owner(owner: Member | None) -> None:
    if owner is not None and not owner.is_member:
        raise Malformed.at("owner", message=f"{owner} is not a member.")


def _record_null(turn: Turn, name: str) -> None:
    """A post leaves a null input out, but here null is not the same as absent."""
    if name in turn.given:
        turn.post.input.setdefault(name, None)


def read_fields(kind: Kind, given: Mapping[str, Any], referents: Referents) -> dict[str, Value]:
    """Raises Malformed, with a message beside each field that does not fit."""
    values = {}
    errors = {}
    for name, typed in given.items():
        if name not in kind.by_name:
            known = f"Its fields are {listed(kind.by_name)}." if kind.by_name else "It has no fields."
            errors[for_message(name)] = [f"This kind has no field {for_message(name)}. {known}"]
            continue
        try:
            values[name] = kind.by_name[name].read(typed, referents)
        except ValueError as error:
            errors[name] = [str(error)]
    if errors:
        raise Malformed({"fields": errors})
    return values


def quoted(turn: Turn, kind: Kind, values: Mapping[str, Value], thing: ThingVersion | None = None) -> dict[str, Stored]:
    """The values as they are stored, with the actor's new words kept in their post."""
    stored = {}
    for name, value in values.items():
        before = thing.stored(name) if thing and name in thing.fields else None
        stored[name] = store_of(turn).quoted(kind.by_name[name], value, before)
    return stored


def _sealed(turn: Turn, kind: Kind, values: Mapping[str, Value]) -> dict[str, Stored | Value]:
    """As `quoted`, for a secret thing."""
    post = turn.sealed_post()
    store_of(turn).quotes.add(post)
    stored: dict[str, Stored | Value] = dict(values)
    for name, value in values.items():
        if kind.by_name[name].choices:
            continue
        if isinstance(value, list):
            words: list[Word] = [keep_sealed_in(post, item) for item in value]
            stored[name] = words
        elif value and isinstance(value, str):
            stored[name] = keep_sealed_in(post, value)
    return stored
