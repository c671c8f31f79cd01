"""Taking back a change by hand. An undo is itself a change by hand, which can be undone in its turn."""

from collections.abc import Collection
from fractions import Fraction
from typing import Annotated

from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed, Refusal
from games.engine.schema.annotations import Ask
from games.ledger.declarations.trackers import TRACKERS
from games.ledger.declarations.value_rules import ValueRules, title_of
from games.ledger.declarations.value_types import Holds, Stored
from games.ledger.life_cycle import resets
from games.ledger.models import Entry
from games.ledger.store import store_of
from games.state.by_hand import notes
from games.state.by_hand.rights import Reason, begin_change, check_is_public, may_change_a_thing, may_change_a_value
from games.state.kinds import KINDS, Kind, kind_in_force
from games.state.models import HandChange, ThingVersion
from games.state.starting_values import missing_fields
from games.state.store import things_of


def not_yet_undone(seat: Seat, posts: Collection[int]) -> dict[int, HandChange]:
    """By post, those among these that are changes by hand, still stand, and are not beyond this reader's rights."""
    changes = seat.game.hand_changes.filter(post__in=posts)
    changes = changes.exclude(post__in=seat.game.hand_changes.filter(undoes__in=posts).values("undoes"))
    return {change.post: change for change in changes if seat.is_keeper or not change.is_correction}


@action(
    "Undo", by=Role.ANYONE, in_pause=True, offered=lambda seat: may_change_a_value(seat) or may_change_a_thing(seat)
)
def undo(turn: Turn, post: Annotated[int, Ask(label="The post's number", least=1)], reason: Reason) -> None:
    """Take back a change that someone made by hand, or an undo."""
    if post >= turn.post.number:
        raise Malformed.at("post", message=f"This game has no post {post}.")
    change = undoable(turn, post)
    if entry := turn.game.entries.filter(post=post, reason=change.reason).select_related("member").first():
        _undo_value(turn, change, entry)
    elif version := turn.game.thing_versions.filter(post=post, reason=change.reason).first():
        _undo_thing(turn, change, version)
    else:
        raise turn.refusal(None, f"Post {post} changed nothing, so there is nothing to undo.", "no_change")


def undoable(seat: Seat, post: int) -> HandChange:
    """Raises a Refusal unless it is a change by hand that still stands, and is within this player's rights."""
    change = seat.game.hand_changes.filter(post=post).first()
    if change is None:
        raise seat.refusal(None, f"Post {post} was not a change by hand, so it cannot be undone.", "not_by_hand")
    if undone := seat.game.hand_changes.filter(undoes=post).first():
        raise seat.refusal(None, f"Post {post} has been undone already, by {undone}.", "undone_already")
    if change.is_correction and not seat.is_keeper:
        raise seat.refusal(None, f"Post {post} is a keeper's correction, which only a keeper can undo.", "correction")
    return change


def _changed_since(change: HandChange, what: str, later: int, rule: str | None) -> Refusal:
    detail = f"{what} has changed since {change}, most lately in post {later}. Undo that first, or change it by hand."
    return Refusal(detail, "changed_since", rule)


def _check_allowed(turn: Turn, rules: ValueRules, value: Stored, what: str, rule: str | None) -> None:
    """An amendment may have changed the value's type, its choices or its bounds."""
    shown = store_of(turn).quotes.shown_value(value)
    is_out_of_bounds = isinstance(shown, Fraction) and rules.bounded(shown) != shown
    if is_out_of_bounds or not rules.can_keep(shown):
        raise Refusal(f"{what} can no longer be what it was before that post.", "no_longer_allowed", rule)


def _is_the_same(turn: Turn, one: Stored, other: Stored) -> bool:
    """The same words may have been typed again in another post."""
    quotes = store_of(turn).quotes
    return quotes.typed_value(one) == quotes.typed_value(other)


def _undo_value(turn: Turn, change: HandChange, entry: Entry) -> None:
    store = store_of(turn)
    member, name = entry.member, entry.tracker
    tracker = store.trackers.get(name)
    title = title_of(name, tracker)
    if tracker is None or tracker.is_games != (member is None):
        raise turn.refusal(None, f"No rule keeps that {title} now, so {change} cannot be undone.", "not_in_force")
    own = begin_change(turn, TRACKERS[name], title, is_amount=change.is_amount, undoes=change)
    rule = turn.settings.rule(TRACKERS[name])
    whose = f"{member or 'The game'}'s {title}"
    history = turn.game.entries.filter(member=member, tracker=name)
    before = store.cited(member, name)
    if change.is_amount and tracker.holds is Holds.NUMBER:
        if cause := resets.wiped_since(turn.game, member, name, change.post):
            raise Refusal(f"There is nothing left to take back, since {cause}.", "changed_since", rule)
        store.add_exactly(member, name, -entry.change, rule, own.reason)
    else:
        if not _is_the_same(turn, entry.value, store.stored(member, name)):
            raise _changed_since(change, whose, history.latest("pk").post, rule)
        earlier = history.filter(pk__lt=entry.pk).last()
        # A number that starts as 0 has no entry for its start.
        restored = earlier.value if earlier else Fraction(0)
        _check_allowed(turn, tracker, restored, whose, rule)
        store.set(member, name, restored, rule, own.reason)
    turn.did(f"undid {change}, which changed {notes.whose(turn, member, title)}")
    notes.tell_of_value(turn, title, before, store.stored(member, name), store.cited(member, name))


def _undo_thing(turn: Turn, change: HandChange, left: ThingVersion) -> None:
    """`left` is the thing as the post left it."""
    store = things_of(turn)
    history = turn.game.thing_versions.filter(number=left.number)
    earlier = history.filter(pk__lt=left.pk).last()
    now = store.latest(history.latest("pk"))
    check_is_public(turn, left)
    check_is_public(turn, now)
    kind = kind_in_force(turn.settings, now.kind)
    own = begin_change(turn, KINDS[now.kind], title_of(now.kind, kind), undoes=change)
    rule = turn.settings.rule(KINDS[now.kind])
    cited = now.cited(turn.game)
    if now.destroyed != left.destroyed or not _is_as_it_was_left(turn, earlier, left, now):
        raise _changed_since(change, f"The {cited}", now.post, rule)

    if earlier is None or earlier.destroyed:
        store.destroy(now, rule, own.reason)
        turn.did(f"undid {change}, so the {cited} is gone")
    elif left.destroyed:
        store.restore(now, missing_fields(now, kind or Kind()), rule, own.reason)
        turn.did(f"undid {change}, so the {cited} is back")
    else:
        fields = {name: earlier.stored(name) for name in _changed_fields(earlier, left)}
        for field in (kind and kind.fields) or ():
            if field.name in fields:
                _check_allowed(turn, field, fields[field.name], field.label, rule)
        owner = now.owner if earlier.owner_id == left.owner_id else earlier.owner
        notes.tell_of_edit(turn, now, store.change(now, owner, fields, rule, own.reason))
        turn.did(f"undid {change}, which changed the {cited}")


def _changed_fields(earlier: ThingVersion, later: ThingVersion) -> list[str]:
    return [name for name in earlier.fields if earlier.fields[name] != later.fields[name]]


def _is_as_it_was_left(turn: Turn, earlier: ThingVersion | None, left: ThingVersion, now: ThingVersion) -> bool:
    """Of an edit, only what it changed matters. Making or destroying a thing changes all of it."""
    if earlier is None or earlier.destroyed or left.destroyed:
        names, has_a_new_owner = list(left.fields), True
    else:
        names, has_a_new_owner = _changed_fields(earlier, left), earlier.owner_id != left.owner_id
    if has_a_new_owner and now.owner_id != left.owner_id:
        return False
    return all(_is_the_same(turn, left.stored(name), now.stored(name)) for name in names)
