"""Who holds each office, and what a holder may do."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from games.engine.actions.definitions import action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed
from games.engine.models import Game, Member
from games.engine.record.post_words import WORDS
from games.engine.schema.annotations import Ask, Prose
from games.engine.summaries import Facts, summary
from games.engine.text import markup
from games.engine.text.words import listed
from games.inventions.models import RUNNING, Election, Tenure, with_votes
from games.inventions.offices.definitions import OFFICES, Office, offices_in_force
from games.ledger import amounts
from games.ledger.actions import Whose, check_amount, check_holder
from games.ledger.declarations.trackers import TRACKERS, Tracker, tracker_named
from games.ledger.declarations.value_rules import AnyValue, title_of
from games.ledger.declarations.value_types import Holds
from games.ledger.store import store_of
from games.members.office_holders import HOLDER_FINDERS, Holder


def holders(game: Game) -> dict[str, Member]:
    return {tenure.office: tenure.member for tenure in game.tenures.filter(held=True).select_related("member")}


@HOLDER_FINDERS.add
def _holder_of(game: Game, name: str) -> Holder | None:
    office = offices_in_force(game.settings).get(name)
    member = holders(game).get(name)
    return Holder(office.title, member) if office and member else None


@dataclass(frozen=True)
class OfficeHolding:
    name: str
    office: Office
    rule: str | None
    tenure: Tenure | None
    election: Election | None


def office_holdings(game: Game) -> list[OfficeHolding]:
    offices = offices_in_force(game.settings)
    if not offices:
        return []
    tenures = {each.office: each for each in game.tenures.filter(held=True).select_related("member")}
    elections = {each.office: each for each in with_votes(game.elections.filter(status__in=RUNNING))}
    return [
        OfficeHolding(name, office, game.settings.rule(OFFICES[name]), tenures.get(name), elections.get(name))
        for name, office in offices.items()
    ]


@summary
def the_offices(game: Game) -> Facts:
    return {
        each.name: {
            "holder": each.tenure and each.tenure.member.name,
            "election": each.election and each.election.number,
            "status": each.election and str(each.election.status),
            "candidates": [member.name for member in each.election.voters] if each.election else [],
        }
        for each in office_holdings(game)
    }


def offices_held(seat: Seat) -> list[str]:
    return [name for name, facts in the_offices.of(seat.game).items() if seat.name and facts["holder"] == seat.name]


def office_named(seat: Seat, name: str) -> Office:
    declared = offices_in_force(seat.settings)
    if name not in declared:
        known = f"It has {listed(declared)}." if declared else "It has none yet."
        raise Malformed.at("office", message=f"This game has no office {name}. {known}")
    return declared[name]


def titled(seat: Seat, names: list[str] | None = None) -> list[tuple[str, str]]:
    offices = offices_in_force(seat.settings)
    return [(name, office.title) for name, office in offices.items() if names is None or name in names]


HeldOffice = Annotated[str, Ask(options=lambda seat: titled(seat, offices_held(seat)))]


def check_holds(turn: Turn, name: str) -> Office:
    office = office_named(turn, name)
    if holders(turn.game).get(name) != turn.actor:
        raise turn.refusal(OFFICES[name], f"Only the {office.title} can do this.", "not_the_holder")
    return office


def _in_their_charge(seat: Seat) -> list[tuple[str, str]]:
    names = {name for office in offices_held(seat) for name in seat.settings[OFFICES[office]].trackers or ()}
    return [(name, title_of(name, each)) for name, each in seat.settings.all_of(TRACKERS).items() if name in names]


def _keeps_more_than_numbers(seat: Seat) -> bool:
    return any(seat.settings[TRACKERS[name]].holds is not Holds.NUMBER for name, _ in _in_their_charge(seat))


@action("Adjust a tracker", offered=lambda seat: bool(_in_their_charge(seat)))
def adjust_as_officer(
    turn: Turn,
    office: HeldOffice,
    tracker: Annotated[str, Ask(options=_in_their_charge)],
    member: Whose = None,
    amount: Annotated[Decimal | None, Ask(help="It is added, so a negative one takes away.")] = None,
    value: Annotated[
        AnyValue,
        Ask(
            label="New value",
            help="For what is not a number. For a list, its items with commas between.",
            shown=_keeps_more_than_numbers,
        ),
    ] = None,
    *,
    reason: Prose,
) -> None:
    """Change a tracker that your office has charge of, in public and with a reason."""
    office_named(turn, office)
    declared = tracker_named(turn.settings, tracker)
    check_holder(declared, tracker, member)
    if amount is not None and value is not None:
        raise Malformed.at("value", message="Give an amount to add or a new value, and not both.")
    adds = amount is not None or (value is None and declared.holds is Holds.NUMBER)
    store = store_of(turn)
    try:
        after = None if adds else declared.read(value, store.referents)
    except ValueError as error:
        raise Malformed.at("value", message=str(error)) from None
    title = store.called(tracker)
    has = store.count(member, tracker)
    added = check_amount(declared, tracker, amount, added_to=has) if adds else 0
    held = check_holds(turn, office)
    if tracker not in (held.trackers or ()):
        raise turn.refusal(OFFICES[office], f"The {held.title} has no charge of {title}.", "not_in_their_charge")
    rule = turn.settings.rule(OFFICES[office])
    why = f"Adjusted by the {held.title}"
    by = f" by {amounts.signed(added)}" if adds else ""
    turn.did(f"adjusted {member or 'the game'}'s {title}{by}, as {held.title} under rule {rule}")
    before = store.cited(member, tracker)
    if after is None:
        store.add_exactly(member, tracker, added, rule, why)
    else:
        store.set_typed(member, tracker, after, rule, why)
    if WORDS in turn.post.input:
        turn.post.text = f"{_new_words(declared, turn.post.input[WORDS])}\n\n{reason}"
        turn.note(f"It was {before}.")
    else:
        turn.note(f"It was {before}, and is now {store.cited(member, tracker)}.")


def _new_words(tracker: Tracker, words: list[str]) -> str:
    """In Markdown. Of a list, only the items that it lacked: the rest are kept in the posts that gave them."""
    lead = "New in the list" if tracker.holds is Holds.LIST else "It is now"
    return f"{lead}: {', '.join(f'**{markup.literal(word)}**' for word in words)}"
