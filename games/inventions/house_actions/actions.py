"""Members' use of house actions."""

import copy
import functools
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Annotated

from drf_spectacular.utils import extend_schema_field
from rest_framework.exceptions import ValidationError

from games.engine import limits
from games.engine.actions.definitions import Action, Role, action
from games.engine.actions.seats import Seat
from games.engine.actions.turn import Turn
from games.engine.errors import Malformed, Refusal
from games.engine.events import SettingsChanged
from games.engine.listeners import on
from games.engine.models import Game, Member
from games.engine.schema.annotations import AnyField, Ask, Prose, field_for
from games.engine.schema.fields import StrictSerializer, TextField
from games.engine.schema.references import looked_up_in
from games.engine.settings.descriptions import DESCRIBERS
from games.engine.summaries import Facts, summary
from games.engine.text.words import listed, stamp
from games.inventions.house_actions import formula_descriptions
from games.inventions.house_actions.definitions import HOUSE_ACTIONS, TARGET, HouseAction
from games.inventions.house_actions.descriptions import action_in_words, setting_in_words
from games.inventions.house_actions.effects import Performance, values_before
from games.inventions.house_actions.validation import Declarations
from games.inventions.models import ActionUse
from games.inventions.offices.definitions import OFFICES
from games.inventions.offices.holders import holders, offices_held
from games.inventions.words import how_often, spaced
from games.ledger import amounts
from games.ledger.store import store_of
from games.ledger.trackers import titles_in
from games.ledger.values import Values

DESCRIBERS[HouseAction] = lambda house_action, settings: setting_in_words(house_action, titles_in(settings))

Target = Annotated[Member, Ask(options=lambda seat: seat.game.members.current().exclude(name=seat.name))]
Quantity = Annotated[int, Ask(least=1, help="A whole number, from 1.")]


@extend_schema_field({"oneOf": [{"type": "integer"}, {"type": "string"}]})
class GivenField(TextField):
    """A number or a member's name. The house action's own inputs check it, knowing which."""


Given = Annotated[str, Ask(field=functools.partial(GivenField, most=limits.LINE_CHARACTERS))]


@dataclass(frozen=True)
class Performed:
    roll: int | None


@summary
def house_rules(game: Game) -> Facts:
    """Which actions have stopped, and the uses that members may still be waiting on."""
    declared = Declarations(game.settings)
    stopped = [name for name in declared.actions if declared.why_stopped(name)]
    waits = {
        name: house_action.every
        for name, house_action in declared.actions.items()
        if house_action.every and not house_action.is_clerks
    }
    used: dict[str, dict[str, str]] = {}
    # Past the limit a button shows too soon, and its page says how long is left.
    latest = game.action_uses.filter(name__in=waits).order_by("-at", "-pk")[: limits.NOTICED_WAITS]
    uses = list(latest.values_list("name", "member__name", "at"))
    for name, member, at in uses:
        # By the latest use and not by the clock, so that the summary follows from the tables alone.
        if game.pauses.after(at, waits[name]) > uses[0][2]:
            used.setdefault(name, {})[member] = at.isoformat()
    return {"stopped": stopped, "used": used} if stopped or used else {}


def buttons(seat: Seat) -> dict[str, HouseAction]:
    """The actions that this member could use now, as far as that can be told with no query."""
    facts = house_rules.of(seat.game)
    held = offices_held(seat)

    def is_ready(name: str, house_action: HouseAction) -> bool:
        if house_action.is_clerks or name in facts.get("stopped", ()):
            return False
        if house_action.office and house_action.office not in held:
            return False
        last_use = facts.get("used", {}).get(name, {}).get(seat.name)
        if last_use and house_action.every:
            return seat.game.pauses.after(datetime.fromisoformat(last_use), house_action.every) <= seat.now
        return True

    declared = seat.settings.all_of(HOUSE_ACTIONS)
    return {name: house_action for name, house_action in declared.items() if is_ready(name, house_action)}


class ActionAvailability:
    """Tells what stands between one member and each house action, reading each table once."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.declared = Declarations(seat.settings)
        self.values = Values(seat.game)

    @functools.cached_property
    def _holders(self) -> dict[str, Member]:
        return holders(self.seat.game)

    @functools.cached_property
    def _last_uses(self) -> dict[str, datetime]:
        return dict(self.seat.game.action_uses.filter(member=self.seat.member).values_list("name", "at"))

    def refusal(self, name: str) -> Refusal | None:
        """What would refuse it whatever its inputs."""
        seat = self.seat
        house_action = self.declared.actions[name]
        refusal = functools.partial(seat.refusal, HOUSE_ACTIONS[name])
        if cause := self.declared.why_stopped(name):
            return refusal(f'"{house_action.title}" has stopped. {cause}', "stopped")
        if house_action.is_clerks:
            return refusal(f'Only the clerk does "{house_action.title}".', "the_clerks")
        if seat.member is None or not seat.is_member:
            return None
        if house_action.office and self._holders.get(house_action.office) != seat.member:
            return refusal(
                f"Only the {seat.settings[OFFICES[house_action.office]].title} can do this.", "not_the_holder"
            )
        if house_action.every and name in self._last_uses:
            again = seat.game.pauses.after(self._last_uses[name], house_action.every)
            if again > seat.now:
                often = how_often(house_action.every)
                return refusal(f"You can do this {often}, and next at {stamp(again)}.", "too_soon")
        if house_action.when:
            reading = values_before(self.values, house_action.when.names, seat.member)
            if house_action.when.names <= set(reading) and not house_action.when.holds(reading):
                return _unmet(seat, name, reading)
        return None


def _unmet(seat: Seat, name: str, reading: dict[str, Fraction]) -> Refusal:
    house_action = seat.settings[HOUSE_ACTIONS[name]]
    assert house_action.when is not None  # noqa: S101
    naming = formula_descriptions.Naming(house_action.number_inputs, titles_in(seat.settings))
    condition = formula_descriptions.condition_in_words(house_action.when, naming)
    detail = f'A member can do "{house_action.title}" only if {condition}.'
    facts = []
    for each in sorted(house_action.when.names):
        subject = formula_descriptions.name_in_words(each, naming)
        facts.append(f"{formula_descriptions.with_its_verb(subject)} {amounts.figures(reading[each])}")
    if facts:
        detail += f" Here {listed(facts)}."
    return seat.refusal(HOUSE_ACTIONS[name], detail, "condition_not_met")


def inputs_of(house_action: HouseAction) -> type[StrictSerializer]:
    declared = {TARGET: field_for(Target, name=TARGET)} if house_action.has_target else {}
    declared |= {name: field_for(Quantity, name=spaced(name)) for name in house_action.number_inputs}
    # Not as attributes, which an input called `data` or `errors` would collide with.
    return type("InputsSerializer", (StrictSerializer,), {"get_fields": lambda _: copy.deepcopy(declared)})


def house_action_named(seat: Seat, name: str) -> HouseAction:
    declared = seat.settings.all_of(HOUSE_ACTIONS)
    if name not in declared:
        known = f"It has {listed(declared)}." if declared else "It has none yet."
        raise Malformed.at("name", message=f"This game has no house action {name}. {known}")
    return declared[name]


def _titles(seat: Seat) -> list[tuple[str, str]]:
    return [(name, each.title) for name, each in seat.settings.all_of(HOUSE_ACTIONS).items() if not each.is_clerks]


ActionName = Annotated[str, Ask(label="House action", options=_titles, example="wages")]


@action("Use a house action", offered=lambda seat: bool(buttons(seat)))
def perform(
    turn: Turn,
    name: ActionName,
    inputs: Annotated[dict[str, Given] | None, Ask(help="Its numbers by name, and its target.")] = None,
) -> Performed:
    """Do something that a rule of this game has invented."""
    house_action = house_action_named(turn, name)
    serializer = inputs_of(house_action)()
    try:
        with looked_up_in(turn.game):
            given = serializer.to_internal_value(inputs or {})
    except ValidationError as error:
        raise Malformed.of(error, "inputs") from None
    if inputs:
        turn.post.input["inputs"] = dict(serializer.to_representation(given))
    if refusal := ActionAvailability(turn).refusal(name):
        raise refusal
    setting = HOUSE_ACTIONS[name]
    target = given.pop(TARGET, None)
    if target and (target == turn.actor or not target.is_member):
        raise turn.refusal(setting, "The target must be another member.", "not_another_member")
    rule = turn.settings.rule(setting)
    store = store_of(turn)
    reading = values_before(store, house_action.names_read, turn.actor, target)
    reading |= {key: Fraction(given[key]) for key in given}
    performance = Performance(house_action, rule, turn.actor, reading, target)
    if not performance.is_allowed:
        raise _unmet(turn, name, reading)
    performance.carry_out(store)
    headline = f'used "{house_action.title}"'
    if target:
        headline += f" on {target}"
    if given:
        chosen = ", ".join(f"{spaced(key)} {number}" for key, number in given.items())
        headline += f" ({chosen})"
    turn.did(f"{headline}, under rule {rule}")
    for line in performance.lines or ["Nothing changed."]:
        turn.note(line)
    ActionUse.objects.update_or_create(game=turn.game, member=turn.actor, name=name, defaults={"at": turn.now})
    if house_action.every:
        house_rules.outdate(turn)
    return Performed(performance.roll)


def as_its_own_action(seat: Seat, name: str, house_action: HouseAction) -> Action:
    """`perform`, with the title and the inputs of one house action."""
    fixed_name = Annotated[str, Ask(widget="hidden", options=lambda _: [(name, house_action.title)])]
    fields: dict[str, AnyField] = {"name": field_for(fixed_name, name="name")}
    if house_action.inputs:
        fields["inputs"] = inputs_of(house_action)(label="Inputs")
    return perform.narrowed(house_action.title, action_in_words(house_action, titles_in(seat.settings)), fields)


def _one_for_each(seat: Seat) -> Iterator[Action]:
    availability = ActionAvailability(seat)
    return (
        as_its_own_action(seat, name, house_action)
        for name, house_action in buttons(seat).items()
        if not availability.refusal(name)
    )


perform.entries = _one_for_each


@on(SettingsChanged, order=2)
def say_what_stops(turn: Turn, change: SettingsChanged) -> None:
    before = Declarations(change.before)
    after = Declarations(change.after)
    for name, house_action in after.actions.items():
        was_stopped = name in before.actions and before.why_stopped(name)
        cause = after.why_stopped(name)
        if cause and not was_stopped:
            turn.note(f'"{house_action.title}" stops. {cause}')
        elif was_stopped and not cause:
            turn.note(f'"{house_action.title}" works again.')
    if before.actions or after.actions:
        house_rules.outdate(turn)


def _has_waits(seat: Seat) -> bool:
    return any(each.every and not each.is_clerks for each in seat.settings.all_of(HOUSE_ACTIONS).values())


@action("End a wait for a house action", by=Role.KEEPER, offered=_has_waits)
def end_wait(turn: Turn, name: ActionName, member: Member, reason: Prose) -> None:
    """Let a member use a house action again at once."""
    house_action = house_action_named(turn, name)
    use = turn.game.action_uses.filter(member=member, name=name).first()
    again = turn.after(use.at, house_action.every) if use and house_action.every else None
    if use is None or again is None or again <= (turn.game.paused_at or turn.now):
        raise turn.refusal(HOUSE_ACTIONS[name], f'{member} is not waiting to use "{house_action.title}".', "no_change")
    use.delete()
    house_rules.outdate(turn)
    turn.did(f'ended {member}\'s wait for "{house_action.title}"')
    turn.corrected("their next use", stamp(again), "at once")
