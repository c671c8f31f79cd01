"""Giving, and the keepers' corrections."""

from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from games.engine.actions.definitions import Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Member
from games.engine.record.post_words import is_quote
from games.engine.schema.annotations import Ask, Prose
from games.ledger import amounts
from games.ledger.declarations.trackers import TRACKERS, Tracker, TrackerName, called, tracker_named
from games.ledger.declarations.value_rules import AnyValue, title_of
from games.ledger.declarations.value_types import Holds
from games.ledger.life_cycle.victory import WHEN, crown
from games.ledger.quotes import GIVEN_BY
from games.ledger.store import store_of
from games.members.admission.actions import OtherMember
from games.rulebook.models import Rule

Whose = Annotated[Member | None, Ask(help="Leave it out for a tracker of the game's own.")]
Cited = Annotated[Rule, Ask(label="Under rule")]


def _transferable(seat: Seat) -> list[tuple[str, str]]:
    trackers = seat.settings.all_of(TRACKERS)
    return [(name, title_of(name, each)) for name, each in trackers.items() if each.transferable]


def _has_lists_to_give(seat: Seat) -> bool:
    return any(each.transferable and each.holds is Holds.LIST for each in seat.settings.all_of(TRACKERS).values())


def check_amount(
    tracker: Tracker, name: str, amount: Decimal | None, *path: str | int, added_to: Fraction = Fraction(0)
) -> Decimal:
    """An amount is not too precise if it rids `added_to` of digits that an amendment has left there."""
    try:
        if tracker.holds is not Holds.NUMBER:
            raise ValueError(f"{tracker.title or name} is not a number, so nothing can be added to it.")
        if amount is None:
            raise ValueError("Say how much.")
        total = added_to + Fraction(amount)
        if amounts.rounded(total, tracker.places) != total:
            tracker.check_precision(amount)
    except ValueError as error:
        raise Malformed.at(*path, "amount", message=str(error)) from None
    return amount


def check_holder(tracker: Tracker, name: str, member: Member | None, *path: str | int) -> None:
    if tracker.is_games != (member is None):
        whose = "the game's own, and no member's" if tracker.is_games else "each member's: say whose"
        raise Malformed.at(*path, "member", message=f"{tracker.title or name} is {whose}.")
    if member and member.joined_post is None:
        raise Malformed.at(*path, "member", message=f"{member} has never been a member.")


@action("Give", offered=lambda seat: bool(_transferable(seat)))
def transfer(
    turn: Turn,
    tracker: Annotated[str, Ask(label="What", options=_transferable)],
    to: OtherMember,
    amount: Decimal | None = None,
    item: Annotated[str | None, Ask(help="In place of an amount, for a list.", shown=_has_lists_to_give)] = None,
    text: Annotated[Prose, Ask(label="A word with it")] = "",
) -> None:
    """Give some of what you have to another member."""
    declared = tracker_named(turn.settings, tracker)
    setting = TRACKERS[tracker]
    title = called(turn.settings, tracker)
    if declared.holds is Holds.LIST and (item is None or amount is not None):
        raise Malformed.at("item", message=f"{title} is a list: name an item, and no amount.")
    if declared.holds is Holds.NUMBER and item is not None:
        raise Malformed.at("item", message=f"{title} is a number: give an amount, and no item.")
    store = store_of(turn)
    has = store.count(turn.actor, tracker)
    if declared.holds is Holds.NUMBER and check_amount(declared, tracker, amount, added_to=-has) <= 0:
        raise Malformed.at("amount", message="A gift must be more than 0: it cannot be negative.")
    if not declared.transferable:
        raise turn.refusal(setting, f"{title_of(tracker, declared)} cannot be given away.", "not_transferable")
    if to == turn.actor or not to.is_member:
        raise turn.refusal(setting, "A gift must go to another member.", "not_another_member")
    if amount is None:
        _give_an_item(turn, tracker, str(item), to)
        return
    if amount > has:
        raise store.refusal(
            tracker, f"You have {amounts.of(has, title)}, so you cannot give {amounts.figures(amount)}."
        )
    rule = turn.settings.rule(setting)
    store.add_exactly(turn.actor, tracker, -amount, rule, f"Given to {to}")
    store.add_exactly(to, tracker, amount, rule, f"{GIVEN_BY}{turn.actor}")
    turn.did(f"gave {amounts.of(amount, title)} to {to}")


def _give_an_item(turn: Turn, tracker: str, item: str, to: Member) -> None:
    store = store_of(turn)
    rule = turn.settings.rule(TRACKERS[tracker])
    given = store.take(turn.actor, tracker, item, rule, f"Given to {to}") or ""
    store.give(to, tracker, given, rule, f"{GIVEN_BY}{turn.actor}")
    cited = store.cited_word(turn.actor, tracker, given)
    turn.did(f"gave {to} an item of {store.called(tracker)}: {cited}")
    if is_quote(given):
        # The giver only named it, and a copy here would outlast the hiding of the post that it came from.
        turn.post.input["item"] = cited


def _has_trackers(seat: Seat) -> bool:
    return bool(seat.settings.all_of(TRACKERS))


@action("Add to a score", by=Role.KEEPER, offered=_has_trackers)
def adjust(
    turn: Turn,
    tracker: TrackerName,
    amount: Annotated[Decimal, Ask(help="It is added, so a negative one takes away.")],
    rule: Cited,
    reason: Prose,
    member: Whose = None,
) -> None:
    """Correct a score or another number, citing the rule that calls for it."""
    declared = tracker_named(turn.settings, tracker)
    check_holder(declared, tracker, member)
    title = called(turn.settings, tracker)
    turn.did(f"adjusted {member or 'the game'}'s {title} by {amounts.signed(amount)}, under {rule}")
    store = store_of(turn)
    before = store.count(member, tracker)
    check_amount(declared, tracker, amount, added_to=before)
    store.add_exactly(member, tracker, amount, rule.number, "A keeper's correction")
    turn.corrected(title, amounts.figures(before), amounts.figures(store.count(member, tracker)))


@action("Set a value", by=Role.KEEPER, offered=_has_trackers)
def set_tracker(
    turn: Turn,
    tracker: TrackerName,
    rule: Cited,
    reason: Prose,
    member: Whose = None,
    value: Annotated[AnyValue, Ask(help="For a list, its items with commas between.")] = "",
) -> None:
    """Correct any tracker by giving its whole value."""
    declared = tracker_named(turn.settings, tracker)
    check_holder(declared, tracker, member)
    store = store_of(turn)
    try:
        after = declared.read(value, store.referents)
    except ValueError as error:
        raise Malformed.at("value", message=str(error)) from None
    turn.did(f"set {member or 'the game'}'s {store.called(tracker)}, under {rule}")
    before = store.cited(member, tracker)
    store.set_typed(member, tracker, after, rule.number, "A keeper's correction", quoted=False)
    turn.corrected(store.called(tracker), before, store.cited(member, tracker))


@action("Declare a winner", by=Role.KEEPER, offered=lambda seat: WHEN in seat.settings)
def declare_winner(turn: Turn, member: Member, rule: Cited, reason: Prose) -> None:
    """Record a win that a rule gives and the clerk cannot see. Scores start again, as after any win."""
    if not member.is_member:
        raise Malformed.at("member", message=f"{member} is not a member.")
    turn.did(f"declared {member} the winner, under {rule}")
    turn.post.badge = "correction"
    crown(turn, [member], rule.number, f"under {rule}")
